//! The tree that propagation steers: each depth branches where there are fewest ways to go on.
//!
//! That is a slot and its levels, or the last copy of a label and the places that can take it.
//! Either way the branches share no numbering and leave none out. A choice records where it
//! branched, so a paused walk resumes in the same tree even if the limits have tightened.

use super::engine::{Engine, Guard};
use crate::exact::levels::Bits;
use crate::exact::schedule::walk::{Cursor, Effort};
use crate::index::{Level, Slot};

/// A choice is the pivot's number times this, plus a level or a place.
const STRIDE: u32 = 2048;

/// Labels are counted up to this many places, in that many bit planes.
const PLANES: usize = 4;

#[derive(Clone, Copy)]
enum Pivot {
    Slot(Slot),
    Level(Level),
}

pub(crate) struct PropagationCursor<'a, const WORDS: usize> {
    engine: Engine<'a, WORDS>,
    order: &'a [Slot],
    /// Down to this depth it takes the slots in order, and a choice is a level as in the slot tree.
    fixed_depths: usize,
    /// Whether it places the highest label next, where that has one copy left.
    from_the_top: bool,
    path: Vec<(Slot, Level)>,
    is_chosen: Vec<bool>,
    arrangement: Vec<i64>,
    nodes: u64,
}

impl<'a, const WORDS: usize> PropagationCursor<'a, WORDS> {
    pub(crate) fn new(
        engine: Engine<'a, WORDS>,
        order: &'a [Slot],
        fixed_depths: usize,
        from_the_top: bool,
    ) -> Self {
        let (path, is_chosen, arrangement) =
            (vec![Default::default(); order.len()], vec![false; order.len()], vec![0; order.len()]);
        Self { engine, order, fixed_depths, from_the_top, path, is_chosen, arrangement, nodes: 0 }
    }

    fn most_constrained(&mut self) -> Pivot {
        let store = &mut self.engine.store;
        let open = self.order.iter().copied().filter(|&slot| !self.is_chosen[slot]);
        let mut best = (u32::MAX, Slot(0));
        for slot in open.clone() {
            store.work += 2;
            if store.is_filled[slot] {
                return Pivot::Slot(slot);
            }
            let ways = store.domains[slot].len();
            best = if ways < best.0 { (ways, slot) } else { best };
        }
        let top = store.in_stock.ends().1;
        if self.from_the_top && store.stock[top] == 1 && !store.instance.has_spare() {
            return Pivot::Level(top);
        }
        if store.instance.has_spare() || best.0 <= 2 {
            return Pivot::Slot(best.1);
        }
        // Adds up, for all levels at once, how many places can take each.
        let (mut planes, mut many) = ([Bits::<WORDS>::EMPTY; PLANES], Bits::EMPTY);
        for slot in open {
            store.work += 6;
            let second = store.instance.paired.then(|| store.signed(store.domains[slot], true));
            for mut carry in [store.domains[slot]].into_iter().chain(second) {
                for plane in &mut planes {
                    (*plane, carry) = (plane.or(carry).without(plane.and(carry)), plane.and(carry));
                }
                many = many.or(carry);
            }
        }
        let ways = |level: Level| {
            (0..PLANES).map(|bit| u32::from(planes[bit].has(level)) << bit).sum::<u32>()
        };
        let last_copies =
            store.in_stock.without(many).descending().filter(|&level| store.stock[level] == 1);
        let scarcest =
            last_copies.map(|level| (ways(level), level)).min().filter(|found| found.0 < best.0);
        scarcest.map_or(Pivot::Slot(best.1), |(_, level)| Pivot::Level(level))
    }

    fn choose(&mut self, depth: usize, slot: Slot, level: Level) -> bool {
        let store = &self.engine.store;
        if self.is_chosen[slot] || !store.domains[slot].has(level) {
            return false;
        }
        self.nodes += u64::from(!store.is_filled[slot]);
        self.is_chosen[slot] = self.engine.place(slot, level);
        self.path[depth] = (slot, level);
        self.arrangement[slot] = self.engine.store.instance.values[level];
        self.is_chosen[slot]
    }
}

impl<const WORDS: usize> Cursor for PropagationCursor<'_, WORDS> {
    fn advance(&mut self, depth: usize, below: u32) -> Option<u32> {
        let (instance, slots) = (self.engine.store.instance, self.order.len());
        self.engine.is_possible.then_some(())?;
        self.engine.store.work += 10;
        let (pivot, end) = match (below / STRIDE) as usize {
            _ if depth < self.fixed_depths => (Pivot::Slot(self.order[depth]), below),
            _ if below == u32::MAX => (self.most_constrained(), below),
            number if number < slots => (Pivot::Slot(Slot(number)), below % STRIDE),
            number => (Pivot::Level(Level(number - slots)), below % STRIDE),
        };
        let (number, found) = match pivot {
            Pivot::Slot(slot) => {
                let levels = self.engine.store.domains[slot].between(0, end as usize);
                let found = levels.descending().find(|&level| self.choose(depth, slot, level))?;
                (if depth < self.fixed_depths { 0 } else { slot.0 }, found.0)
            }
            Pivot::Level(level) => {
                let found = (0..instance.places().min(end as usize)).rfind(|&place| {
                    let signed = instance.signed_slots[place];
                    self.choose(depth, signed.slot, instance.signed_level(signed.sign, level))
                })?;
                (slots + level.0, found)
            }
        };
        Some(number as u32 * STRIDE + found as u32)
    }

    fn retreat(&mut self, depth: usize, _choice: u32) {
        self.is_chosen[self.path[depth].0] = false;
        self.engine.take_back();
    }

    fn placed(&self, depth: usize) -> Option<(Slot, Level)> {
        Some(self.path[depth])
    }

    fn arrangement(&mut self) -> &[i64] {
        &self.arrangement
    }

    fn effort(&self) -> Effort {
        Effort { nodes: self.nodes, work: self.nodes + self.engine.work() }
    }
}

/// Another tree that places a label at each depth, without the choices that a guard refuses.
pub(crate) struct Guarded<'a> {
    pub(crate) cursor: &'a mut dyn Cursor,
    pub(crate) guard: Box<dyn Guard + 'a>,
}

impl Cursor for Guarded<'_> {
    fn advance(&mut self, depth: usize, mut below: u32) -> Option<u32> {
        loop {
            below = self.cursor.advance(depth, below)?;
            let (slot, level) = self.cursor.placed(depth)?;
            if self.guard.place(slot, level) {
                return Some(below);
            }
            self.cursor.retreat(depth, below);
        }
    }

    fn retreat(&mut self, depth: usize, choice: u32) {
        self.guard.take_back();
        self.cursor.retreat(depth, choice);
    }

    fn placed(&self, depth: usize) -> Option<(Slot, Level)> {
        self.cursor.placed(depth)
    }

    fn arrangement(&mut self) -> &[i64] {
        self.cursor.arrangement()
    }

    fn effort(&self) -> Effort {
        let effort = self.cursor.effort();
        Effort { work: effort.work + self.guard.work(), ..effort }
    }
}
