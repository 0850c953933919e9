//! The tree that first halves the ellipsoid's valley down to one cell, and then fills the slots.
//!
//! An arrangement near the wall of a cell may be met in its neighbors too, so it serves no count.

use super::slot_tree::SlotCursor;
use crate::exact::bounds::valley::{Cell, Valley};
use crate::exact::schedule::walk::{Cursor, Effort};
use crate::index::{Level, Slot};

pub(crate) struct CellCursor<'a> {
    valley: &'a Valley,
    /// The cell on reaching each depth.
    cells: Vec<Cell>,
    slots: SlotCursor<'a, 1>,
}

impl<'a> CellCursor<'a> {
    pub(crate) fn new(valley: &'a Valley, slots: SlotCursor<'a, 1>) -> Self {
        Self { valley, cells: vec![valley.whole(); valley.cuts.len() + 1], slots }
    }
}

impl Cursor for CellCursor<'_> {
    #[inline(always)]
    fn advance(&mut self, depth: usize, below: u32) -> Option<u32> {
        if let Some(depth) = depth.checked_sub(self.valley.cuts.len()) {
            return self.slots.advance(depth, below);
        }
        for choice in (0..below.min(2)).rev() {
            if let Some(cell) = self.valley.half(self.cells[depth], depth, choice == 1)
                && self.slots.enter(self.valley, &cell)
            {
                self.cells[depth + 1] = cell;
                return Some(choice);
            }
        }
        None
    }

    #[inline(always)]
    fn retreat(&mut self, depth: usize, choice: u32) {
        if let Some(depth) = depth.checked_sub(self.valley.cuts.len()) {
            self.slots.retreat(depth, choice);
        }
    }

    fn placed(&self, depth: usize) -> Option<(Slot, Level)> {
        self.slots.placed(depth.checked_sub(self.valley.cuts.len())?)
    }

    fn arrangement(&mut self) -> &[i64] {
        self.slots.arrangement()
    }

    #[inline(always)]
    fn effort(&self) -> Effort {
        self.slots.effort()
    }
}
