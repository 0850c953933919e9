//! The tree for large deviations: each depth halves the range of labels that one slot may take.
//!
//! It halves the slot that the relaxation is least sure of, and tries first the half that the
//! relaxation favours. A choice records both, so a paused walk resumes in the same tree.

use crate::exact::bounds::ranges::{MAX_BISECTED_SLOTS, Range, Ranges};
use crate::exact::bounds::relaxation::{Ascent, Relaxation};
use crate::exact::schedule::walk::{Cursor, Effort};
use crate::exact::slot_plan::{Link, SlotPlan};
use crate::index::{Level, Slot};
use crate::instance::Instance;

/// Each slot has its sign settled, and is then halved at most five times.
pub(crate) const DEPTHS_PER_SLOT: usize = 6;

/// A choice is 8 times a slot, plus 4 if its upper half comes first, plus 1 for the first half.
/// This one fills the depths that are left once every range is a single value.
const SETTLED: u32 = 8 * MAX_BISECTED_SLOTS as u32;

/// What a range's width counts for in the choice of a slot, beside its swing.
const WIDTH_WEIGHT: f32 = 0.05;

pub(crate) struct BisectionCursor<'a> {
    instance: &'a Instance<'a>,
    plan: &'a SlotPlan,
    ranges: Ranges,
    relaxation: Relaxation,
    /// The slot that each depth changed, and its range before.
    path: Vec<Option<(Slot, Range)>>,
    /// The state of the ascent on reaching each depth.
    ascents: Vec<Ascent>,
    arrangement: Vec<i64>,
    effort: Effort,
}

impl<'a> BisectionCursor<'a> {
    pub(crate) fn new(instance: &'a Instance, plan: &'a SlotPlan, limit: i128) -> Self {
        let relaxation = Relaxation::new(instance, limit);
        Self {
            instance,
            plan,
            ranges: Ranges::new(instance, plan),
            path: vec![None; DEPTHS_PER_SLOT * instance.slots()],
            ascents: vec![relaxation.start()],
            relaxation,
            arrangement: vec![0; instance.slots()],
            effort: Effort::default(),
        }
    }

    /// Whether the ranges leave room for the plan's rules of symmetry.
    fn may_be_first_of_class(&self) -> bool {
        self.plan.order.iter().zip(&self.plan.steps).all(|(&slot, step)| {
            let (low, high) = self.ranges.span(slot);
            let ceiling = |link: &Link| self.ranges.span(self.plan.order[link.depth]).1;
            let fits = |link: &Link| (if link.negated { -high } else { low }) <= ceiling(link);
            high >= self.instance.values[step.start] && step.ceilings.iter().all(fits)
        })
    }

    /// The choice that all those of a new node are under.
    fn first_choice(&self, depth: usize) -> u32 {
        let Ascent { means, swings, .. } = &self.ascents[depth.min(self.ascents.len() - 1)];
        let mut best = (f32::NEG_INFINITY, SETTLED + 1);
        for &slot in &self.plan.order {
            let (low, high) = self.ranges.span(slot);
            let doubt = swings[slot] + WIDTH_WEIGHT * (high - low) as f32;
            if low < high && doubt > best.0 {
                let leans_up = 2.0 * means[slot] >= (low + high) as f32;
                best = (doubt, 8 * slot.0 as u32 + 4 * u32::from(leans_up) + 2);
            }
        }
        best.1
    }
}

impl Cursor for BisectionCursor<'_> {
    fn advance(&mut self, depth: usize, below: u32) -> Option<u32> {
        self.effort.work += 2 + self.ranges.slots() as u64 / 4;
        self.path[depth] = None;
        let below = if below == u32::MAX { self.first_choice(depth) } else { below };
        if below >= SETTLED {
            return (below > SETTLED && self.may_be_first_of_class()).then_some(SETTLED);
        }
        if self.ascents.len() == depth + 1 {
            self.ascents.push(self.relaxation.start());
        }
        let slot = Slot(below as usize / 8);
        for choice in (below & !3..below).rev() {
            let Some(old) = self.ranges.halve(slot, (choice & 1 > 0) == (choice & 4 > 0)) else {
                continue;
            };
            self.effort.nodes += 1;
            let may_be_first = self.may_be_first_of_class();
            let (before, after) = self.ascents.split_at_mut(depth + 1);
            if may_be_first && !self.relaxation.exceeds(&self.ranges, &before[depth], &mut after[0])
            {
                self.path[depth] = Some((slot, old));
                return Some(choice);
            }
            self.ranges.restore(slot, old);
        }
        None
    }

    fn retreat(&mut self, depth: usize, _choice: u32) {
        if let Some((slot, old)) = self.path[depth] {
            self.ranges.restore(slot, old);
        }
    }

    fn placed(&self, _depth: usize) -> Option<(Slot, Level)> {
        None
    }

    fn arrangement(&mut self) -> &[i64] {
        for slot in self.instance.all_slots() {
            self.arrangement[slot] = self.ranges.span(slot).0;
        }
        &self.arrangement
    }

    fn effort(&self) -> Effort {
        Effort { work: self.effort.work + self.relaxation.work, ..self.effort }
    }
}
