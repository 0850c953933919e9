//! A range of values for each slot, where any two ranges are nested or apart.
//!
//! The sorted values are the leaves of a binary heap, and a range is a node of it. When slots are
//! pairs the heap holds sizes, and each slot has a sign as well.

use crate::exact::slot_plan::SlotPlan;
use crate::index::Slot;
use crate::instance::Instance;

/// The most slots that it handles. With more, ranges would stay too wide for a bound to bite.
pub(crate) const MAX_BISECTED_SLOTS: usize = 32;

/// The heap's root is 1, and this is its first leaf.
const LEAVES: usize = MAX_BISECTED_SLOTS;

#[derive(Clone, Copy)]
pub(crate) struct Range {
    node: usize,
    /// It is 0 while either sign is possible.
    sign: i8,
}

pub(crate) struct Ranges {
    /// For each node, the lowest and the highest value under it.
    ends: [(i64, i64); 2 * LEAVES],
    /// How many leaves under each node are not owed to a slot that is confined there.
    room: [i8; 2 * LEAVES],
    ranges: Vec<Range>,
    /// The slots by their keys in the last sort, which the next one hardly changes.
    sorted: Vec<(f64, Slot)>,
}

fn ancestors(node: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(node), |&node| (node > 1).then_some(node / 2))
}

impl Ranges {
    /// The widest ranges that the plan's pins allow. The labels must all differ.
    pub(crate) fn new(instance: &Instance, plan: &SlotPlan) -> Self {
        let slots = instance.slots();
        let values = &instance.values[instance.values.len() - slots..];
        let leaf = |position: usize| LEAVES + (2 * position + 1) * LEAVES / (2 * slots);
        let (mut ends, mut room) = ([(i64::MAX, i64::MIN); 2 * LEAVES], [0; 2 * LEAVES]);
        for (position, &value) in values.iter().enumerate() {
            for node in ancestors(leaf(position)) {
                ends[node] = (ends[node].0.min(value), ends[node].1.max(value));
                room[node] += 1;
            }
        }
        let mut ranges = vec![Range { node: 1, sign: i8::from(!instance.paired) }; slots];
        for (&slot, step) in
            plan.order.iter().zip(&plan.steps).filter(|(_, step)| step.start + 1 == step.end)
        {
            let value = instance.values[step.start];
            let sign = if instance.paired && value < 0 { -1 } else { 1 };
            ranges[slot] = Range {
                node: leaf(values.partition_point(|&v| v < i64::from(sign) * value)),
                sign,
            };
        }
        ranges.iter().flat_map(|range| ancestors(range.node)).for_each(|node| room[node] -= 1);
        Self { ends, room, ranges, sorted: instance.all_slots().map(|slot| (0.0, slot)).collect() }
    }

    pub(crate) fn slots(&self) -> usize {
        self.ranges.len()
    }

    /// The lowest and the highest value that a slot may take.
    #[inline(always)]
    pub(crate) fn span(&self, slot: Slot) -> (i64, i64) {
        let (low, high) = self.ends[self.ranges[slot].node];
        match self.ranges[slot].sign {
            0 => (-high, high),
            1 => (low, high),
            _ => (-high, -low),
        }
    }

    /// Narrows a slot to its upper or lower half, and returns its old range. It is `None` if that
    /// half is full.
    pub(crate) fn halve(&mut self, slot: Slot, upper: bool) -> Option<Range> {
        let old = self.ranges[slot];
        if old.sign == 0 {
            self.ranges[slot].sign = if upper { 1 } else { -1 };
        } else {
            let node = 2 * old.node + usize::from(upper == (old.sign > 0));
            (self.room[node] > 0).then_some(())?;
            (self.ranges[slot].node, self.room[node]) = (node, self.room[node] - 1);
        }
        Some(old)
    }

    pub(crate) fn restore(&mut self, slot: Slot, old: Range) {
        let node = std::mem::replace(&mut self.ranges[slot], old).node;
        self.room[node] += i8::from(node != old.node);
    }

    /// The values within the ranges on which the slopes add up to least. The lowest key takes the
    /// highest value that it can, and so on: any other pairing can be bettered by a swap.
    #[inline(always)]
    pub(crate) fn cheapest(&mut self, slopes: &[f64; LEAVES]) -> [f64; LEAVES] {
        for at in 0..self.sorted.len() {
            let slot = self.sorted[at].1;
            let sign = self.ranges[slot].sign;
            let key = if sign == 0 { -slopes[slot].abs() } else { f64::from(sign) * slopes[slot] };
            let mut to = at;
            while to > 0 && self.sorted[to - 1].0 > key {
                self.sorted[to] = self.sorted[to - 1];
                to -= 1;
            }
            self.sorted[to] = (key, slot);
        }
        let (mut room, mut values) = (self.room, [0.0; LEAVES]);
        for &(_, slot) in &self.sorted {
            let Range { mut node, sign } = self.ranges[slot];
            while node < LEAVES {
                node = 2 * node + usize::from(room[2 * node + 1] > 0);
                room[node % (2 * LEAVES)] -= 1;
            }
            let is_negative = sign < 0 || sign == 0 && slopes[slot] > 0.0;
            values[slot] = self.ends[node].0 as f64 * if is_negative { -1.0 } else { 1.0 };
        }
        values
    }
}
