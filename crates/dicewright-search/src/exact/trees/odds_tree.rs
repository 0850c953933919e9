//! The tree for the odds: each depth places one label, from the highest down. A choice is a place.
//!
//! Sound because the sets placed so far have their final cost, and the table or the floors bound
//! the rest. Of each class it keeps the numbering whose places, from the highest label down, read
//! highest: a symmetry that fixes the earlier places must not offer a higher next one.

use dicewright_core::{Place, Symmetry};

use crate::exact::bounds::odds_table::{OddsPlan, OddsTable, Parts, add};
use crate::exact::schedule::walk::{Cursor, Effort};
use crate::index::{Level, Slot};
use crate::instance::Instance;

pub(crate) struct OddsCursor<'a> {
    instance: &'a Instance<'a>,
    plan: &'a OddsPlan,
    table: Option<&'a OddsTable>,
    most: f64,
    /// On reaching each depth: the set's parts, its index, and the cost so far.
    sets: Vec<(Parts, usize, f64)>,
    /// The symmetries that fix every place chosen before each depth.
    fixing: Vec<Vec<&'a Symmetry>>,
    path: Vec<Place>,
    is_filled: Vec<bool>,
    /// How many more slots without a pin each level can fill.
    unpinned: Vec<u16>,
    arrangement: Vec<i64>,
    effort: Effort,
}

impl<'a> OddsCursor<'a> {
    /// It visits the arrangements whose odds are at most `most`, and perhaps others.
    pub(crate) fn new(
        instance: &'a Instance,
        plan: &'a OddsPlan,
        table: Option<&'a OddsTable>,
        group: &'a [Symmetry],
        most: f64,
    ) -> Self {
        let slots = instance.slots();
        let mut unpinned = vec![0; instance.values.len()];
        plan.levels.iter().for_each(|&level| unpinned[level] += 1);
        for &pin in instance.pinned.iter().flatten() {
            unpinned[if instance.paired { pin.max(instance.mirror(pin)) } else { pin }] -= 1;
        }
        let mut fixing = vec![Vec::new(); slots + 1];
        fixing[0] = group[1..].iter().collect();
        Self {
            instance,
            plan,
            table,
            most,
            sets: vec![Default::default(); slots + 1],
            fixing,
            path: vec![Place(0); slots],
            is_filled: vec![false; slots],
            unpinned,
            arrangement: vec![0; slots],
            effort: Effort::default(),
        }
    }

    fn may_take(&self, depth: usize, place: Place) -> bool {
        let (instance, level) = (self.instance, self.plan.levels[depth]);
        let signed = instance.signed_slots[place];
        // The middle label goes on both places of a pair, in whichever slots are left.
        let is_middle = instance.paired && instance.mirror(level) == level;
        let suits = |pin| instance.signed_level(signed.sign, pin) == level;
        !self.is_filled[signed.slot]
            && instance.pinned[signed.slot].map_or(self.unpinned[level] > 0, suits)
            // Equal labels go down in the order of their places, so no numbering comes twice.
            && (depth == 0 || self.plan.levels[depth - 1] != level || place < self.path[depth - 1])
            && match is_middle {
                true => signed.sign > 0,
                false => self.fixing[depth].iter().all(|map| map.images[place] <= place),
            }
    }

    fn mark(&mut self, depth: usize, is_filled: bool) {
        let Some((slot, level)) = self.placed(depth) else { return };
        (self.is_filled[slot], self.arrangement[slot]) = (is_filled, self.instance.values[level]);
        if self.instance.pinned[slot].is_none() {
            let left = &mut self.unpinned[self.plan.levels[depth]];
            *left = if is_filled { *left - 1 } else { *left + 1 };
        }
    }
}

impl Cursor for OddsCursor<'_> {
    fn advance(&mut self, depth: usize, below: u32) -> Option<u32> {
        let (plan, (parts, index, spent)) = (self.plan, self.sets[depth]);
        for place in (0..self.instance.places().min(below as usize)).map(Place).rev() {
            if !self.may_take(depth, place) {
                continue;
            }
            self.effort += Effort { nodes: 1, work: 2 };
            let (parts, index) = (add(&parts, &plan.parts[place]), index + plan.digits[place]);
            let cost = plan.cost(depth + 1, &parts);
            let least =
                self.table.map_or(cost + plan.floors_after[depth + 1], |t| t.least_from(index));
            if spent + least <= self.most {
                (self.sets[depth + 1], self.path[depth]) = ((parts, index, spent + cost), place);
                self.mark(depth, true);
                let kept = self.fixing[depth].iter().filter(|map| map.images[place] == place);
                self.fixing[depth + 1] = kept.copied().collect();
                return Some(place.0 as u32);
            }
        }
        None
    }

    fn retreat(&mut self, depth: usize, _choice: u32) {
        self.mark(depth, false);
    }

    fn placed(&self, depth: usize) -> Option<(Slot, Level)> {
        let signed = self.instance.signed_slots[self.path[depth]];
        Some((signed.slot, self.instance.signed_level(signed.sign, self.plan.levels[depth])))
    }

    fn arrangement(&mut self) -> &[i64] {
        &self.arrangement
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
