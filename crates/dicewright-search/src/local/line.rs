//! The free places in the order of their values. A move swaps two positions in the line, and near
//! positions make a small move. Spare labels sit on extra places, each with a slot of its own.

use dicewright_core::Place;
use itertools::Itertools;
use rand::Rng;
use rand::seq::SliceRandom;

use crate::index::Slot;
use crate::instance::{Instance, SignedSlot};

/// When slots are pairs, each has two positions, as far from one end as from the other.
pub(super) struct Line {
    /// The value at each position, ascending. These never move.
    pub(super) values: Vec<i64>,
    pub(super) places: Vec<Place>,
    pub(super) signed_slots: Vec<SignedSlot>,
    pub(super) arrangement: Vec<i64>,
    pub(super) paired: bool,
}

impl Line {
    pub(super) fn shuffled(instance: &Instance, random: &mut impl Rng) -> Self {
        let pinned =
            instance.pinned.iter().map(|level| level.map_or(0, |level| instance.values[level]));
        let extra = instance.slots()..instance.slots() + instance.problem.spare();
        let mut arrangement = pinned.chain(extra.clone().map(|_| 0)).collect_vec();
        let mut slots = instance.free_slots().chain(extra.map(Slot)).collect_vec();
        slots.shuffle(random);
        for (slot, &value) in slots.into_iter().zip(&instance.free_values) {
            arrangement[slot] = if instance.paired && random.random() { -value } else { value };
        }
        Self::of(instance, &arrangement)
    }

    pub(super) fn of(instance: &Instance, arrangement: &[i64]) -> Self {
        let mut arrangement = arrangement.to_vec();
        if arrangement.len() < instance.slots() + instance.problem.spare() {
            let mut left = instance.copies.clone();
            arrangement.iter().for_each(|&value| left[instance.level(value)] -= 1);
            let runs = instance.values.iter().zip(left);
            arrangement.extend(
                runs.flat_map(|(&value, copies)| std::iter::repeat_n(value, copies.into())),
            );
        }
        let signed = |place| {
            instance
                .signed_slots
                .get(place)
                .copied()
                .unwrap_or(SignedSlot { slot: Slot(place), sign: 1 })
        };
        let is_free =
            |&place: &usize| instance.pinned.get(signed(place).slot.0).is_none_or(Option::is_none);
        let free = (0..instance.places() + instance.problem.spare()).filter(is_free);
        // Negating a place's key gives its opposite's, so the line is its own mirror image.
        let key = |&place: &usize| {
            let SignedSlot { slot, sign } = signed(place);
            (sign * arrangement[slot], sign * (slot.0 as i64 + 1))
        };
        let places = free.sorted_by_key(key).collect_vec();
        Self {
            values: instance.free_values.clone(),
            signed_slots: places.iter().map(|&place| signed(place)).collect(),
            places: places.into_iter().map(Place).collect(),
            arrangement,
            paired: instance.paired,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    /// The position of the opposite place, when slots are pairs.
    #[inline(always)]
    pub(super) fn mirror(&self, position: usize) -> usize {
        self.len() - 1 - position
    }

    /// Swaps two positions, and returns the two slots with the change to each. If the positions are the
    /// two places of one slot, the second change is zero.
    #[inline(always)]
    pub(super) fn swap(&mut self, a: usize, b: usize) -> [(Slot, i64); 2] {
        self.signed_slots.swap(a, b);
        self.places.swap(a, b);
        if self.paired && a != self.mirror(b) {
            let (a, b) = (self.mirror(a), self.mirror(b));
            self.signed_slots.swap(a, b);
            self.places.swap(a, b);
        }
        let mut settle = |position: usize| {
            let SignedSlot { slot, sign } = self.signed_slots[position];
            let value = sign * self.values[position];
            (slot, value - std::mem::replace(&mut self.arrangement[slot], value))
        };
        [settle(a), settle(b)]
    }
}
