//! A range of values for each slot, where any two ranges are nested or apart.
//!
//! The sorted values are the leaves of a binary heap, and a range is a node of it. When slots are
//! pairs the heap holds sizes, and each slot has a sign as well.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;
use itertools::Itertools;

use crate::exact::slot_plan::SlotPlan;
use crate::index::Slot;
use crate::instance::Instance;

/// The most slots that it handles. With more, ranges would stay too wide for a bound to bite.
pub(crate) const MAX_BISECTED_SLOTS: usize = 32;

/// The heap's root is 1, and this is its first leaf.
const LEAVES: usize = MAX_BISECTED_SLOTS;

/// By slot.
pub(crate) type Values = [f32; MAX_BISECTED_SLOTS];

#[derive(Clone, Copy)]
pub(crate) struct Range {
    node: usize,
    sign: f32,
}

pub(crate) struct Ranges {
    /// For each node, the lowest and the highest value under it.
    ends: [(i64, i64); 2 * LEAVES],
    /// How many leaves under each node are not owed to a slot that is confined there.
    room: [i8; 2 * LEAVES],
    leaves: Values,
    slots: usize,
    /// By slot. A sign is 0 while either is possible.
    nodes: [usize; LEAVES],
    signs: Values,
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
        let (mut nodes, mut signs) = ([1; LEAVES], [f32::from(!instance.paired); LEAVES]);
        for (&slot, step) in
            plan.order.iter().zip(&plan.steps).filter(|(_, step)| step.start + 1 == step.end)
        {
            let value = instance.values[step.start];
            let sign = if instance.paired && value < 0 { -1 } else { 1 };
            nodes[slot] = leaf(values.partition_point(|&other| other < sign * value));
            signs[slot] = sign as f32;
        }
        nodes[..slots].iter().flat_map(|&node| ancestors(node)).for_each(|node| room[node] -= 1);
        let leaves = std::array::from_fn(|leaf| ends[LEAVES + leaf].0 as f32);
        Self { ends, room, leaves, slots, nodes, signs }
    }

    pub(crate) fn slots(&self) -> usize {
        self.slots
    }

    /// The lowest and the highest value that a slot may take.
    #[inline(always)]
    pub(crate) fn span(&self, slot: Slot) -> (i64, i64) {
        let (low, high) = self.ends[self.nodes[slot]];
        match self.signs[slot] {
            0.0 => (-high, high),
            1.0 => (low, high),
            _ => (-high, -low),
        }
    }

    /// Narrows a slot to its upper or lower half, and returns its old range. It is `None` if that
    /// half is full.
    pub(crate) fn halve(&mut self, slot: Slot, upper: bool) -> Option<Range> {
        let old = Range { node: self.nodes[slot], sign: self.signs[slot] };
        if old.sign == 0.0 {
            self.signs[slot] = if upper { 1.0 } else { -1.0 };
        } else {
            let node = 2 * old.node + usize::from(upper == (old.sign > 0.0));
            (self.room[node] > 0).then_some(())?;
            (self.nodes[slot], self.room[node]) = (node, self.room[node] - 1);
        }
        Some(old)
    }

    pub(crate) fn restore(&mut self, slot: Slot, old: Range) {
        let node = std::mem::replace(&mut self.nodes[slot], old.node);
        self.signs[slot] = old.sign;
        self.room[node] += i8::from(node != old.node);
    }

    /// The least that the slopes times values within the ranges can add up to. The lowest key takes
    /// the highest value that it can, and so on: any other pairing can be bettered by a swap.
    pub(crate) fn least_total(&self, slopes: &[f64; LEAVES]) -> f64 {
        let key = |slot: usize| match self.signs[slot] {
            0.0 => -slopes[slot].abs(),
            sign => f64::from(sign) * slopes[slot],
        };
        let keyed = (0..self.slots).map(|slot| (key(slot), self.nodes[slot]));
        let (mut room, mut total) = (self.room, 0.0);
        for (key, mut node) in keyed.sorted_unstable_by(|a, b| a.0.total_cmp(&b.0)) {
            while node < LEAVES {
                node = 2 * node + usize::from(room[2 * node + 1] > 0);
                room[node] -= 1;
            }
            total += key * self.ends[node].0 as f64;
        }
        total
    }

    /// The values that give that least, in single precision and with few branches.
    #[inline(always)]
    pub(crate) fn cheapest<S: Simd>(&self, simd: S, slopes: &Values) -> Values {
        let (mut keys, mut signs) = ([0; LEAVES], Values::default());
        for slot in 0..LEAVES {
            let (sign, slope) = (self.signs[slot], slopes[slot]);
            signs[slot] = if sign == 0.0 { 1_f32.copysign(-slope) } else { sign };
            // As integers, they keep their order. The slot's number takes the last bits, for ties.
            let bits = (signs[slot] * slope).to_bits().cast_signed();
            keys[slot] = (bits ^ ((bits >> 31) & i32::MAX)) & -(LEAVES as i32) | slot as i32;
        }
        let mut ranks = [0; LEAVES];
        for (ranks, own) in ranks.chunks_exact_mut(16).zip(keys.chunks_exact(16)) {
            let (own, mut below) = (i32x16::from_slice(simd, own), i32x16::splat(simd, 0));
            for &other in &keys[..self.slots] {
                below = own.simd_gt(other).select(below + 1, below);
            }
            below.store_slice(ranks);
        }
        // For each node, the ranks of the slots that are confined to it or have been sent to it.
        let (mut sorted, mut arrived) = ([0; LEAVES + 1], [0_u32; 2 * LEAVES]);
        for (slot, &rank) in ranks[..self.slots].iter().enumerate() {
            sorted[rank as usize % LEAVES] = slot as u8;
            arrived[self.nodes[slot] % (2 * LEAVES)] |= 1 << rank;
        }
        for node in 1..LEAVES {
            let mut lower = arrived[node];
            for _ in 0..self.room[2 * node + 1] {
                lower &= lower.wrapping_sub(1);
            }
            arrived[2 * node] |= lower;
            arrived[2 * node + 1] |= arrived[node] ^ lower;
        }
        let mut sizes = [0.0; LEAVES + 1];
        sorted[LEAVES] = LEAVES as u8;
        for (ranks, &size) in arrived[LEAVES..].iter().zip(&self.leaves) {
            sizes[usize::from(sorted[ranks.trailing_zeros() as usize]).min(LEAVES)] = size;
        }
        std::array::from_fn(|slot| sizes[slot] * signs[slot])
    }
}
