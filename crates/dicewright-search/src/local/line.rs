//! The free faces in the order of their values. A move swaps two places in the line, and near
//! places make a small move.

use itertools::Itertools;
use rand::Rng;
use rand::seq::SliceRandom;

use crate::model::{Model, Seat};

/// When slots are pairs, each has two places, as far from one end as from the other.
pub(super) struct Line {
    /// The value at each place, ascending. These never move.
    pub(super) values: Vec<i64>,
    pub(super) faces: Vec<usize>,
    pub(super) seats: Vec<Seat>,
    pub(super) arrangement: Vec<i64>,
    pub(super) paired: bool,
}

impl Line {
    pub(super) fn shuffled(model: &Model, random: &mut impl Rng) -> Self {
        let pinned = model.pinned.iter().map(|level| level.map_or(0, |level| model.values[level]));
        let mut arrangement = pinned.collect_vec();
        let mut slots = model.free_slots().collect_vec();
        slots.shuffle(random);
        for (slot, &value) in slots.into_iter().zip(&model.free_values) {
            arrangement[slot] = if model.paired && random.random() { -value } else { value };
        }
        Self::of(model, &arrangement)
    }

    pub(super) fn of(model: &Model, arrangement: &[i64]) -> Self {
        let free = (0..model.seats.len()).filter(|&f| model.pinned[model.seats[f].slot].is_none());
        // Negating a face's key gives its opposite's, so the line is its own mirror image.
        let key = |&face: &usize| {
            let Seat { slot, sign } = model.seats[face];
            (sign * arrangement[slot], sign * (slot as i64 + 1))
        };
        let faces = free.sorted_by_key(key).collect_vec();
        Self {
            values: model.free_values.clone(),
            seats: faces.iter().map(|&face| model.seats[face]).collect(),
            faces,
            arrangement: arrangement.to_vec(),
            paired: model.paired,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.values.len()
    }

    /// The place of the opposite face, when slots are pairs.
    #[inline(always)]
    pub(super) fn mirror(&self, place: usize) -> usize {
        self.len() - 1 - place
    }

    /// Swaps two places, and returns the two slots with the change to each. If the places are the
    /// two faces of one slot, the second change is zero.
    #[inline(always)]
    pub(super) fn swap(&mut self, a: usize, b: usize) -> [(usize, i64); 2] {
        self.seats.swap(a, b);
        self.faces.swap(a, b);
        if self.paired && a != self.mirror(b) {
            let (a, b) = (self.mirror(a), self.mirror(b));
            self.seats.swap(a, b);
            self.faces.swap(a, b);
        }
        let mut settle = |place: usize| {
            let Seat { slot, sign } = self.seats[place];
            let value = sign * self.values[place];
            (slot, value - std::mem::replace(&mut self.arrangement[slot], value))
        };
        [settle(a), settle(b)]
    }
}
