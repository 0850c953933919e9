//! A Lagrangian bound on the first objective, over all arrangements within some ranges.
//!
//! Scale each row so that the cost is a norm of the deviations d, or its square. For any multipliers
//! s, the norm is at least s.d over the dual norm of s. Under `absolute` only the part of each size
//! above its floor need be counted, and under `worst` only that above what the limit allows. As s.d
//! is linear in the values, sorting gives its least. Every s is sound.

use dicewright_core::Measure;
use itertools::Itertools;

use super::ranges::{MAX_BISECTED_SLOTS, Ranges};
use crate::index::{RowId, Slot};
use crate::instance::{Instance, SAFETY};

pub(super) struct Row {
    pub(super) terms: Vec<(Slot, f64)>,
    /// The size of deviation that is not counted.
    pub(super) free: f64,
}

pub(super) struct Dual {
    pub(super) rows: Vec<Row>,
    pub(super) measure: Measure,
    /// The most that the counted part of the norm can be within the limit.
    pub(super) room: f64,
    /// No norm of the deviations is larger.
    pub(super) largest: f64,
}

impl Dual {
    pub(super) fn new(instance: &Instance, limit: i128) -> Self {
        let (objective, reaches) = (&instance.objectives[0], instance.reaches(&[limit]));
        let measure = objective.minimised_measure().unwrap_or(Measure::Absolute);
        let row = |&(id, weight): &(RowId, i64)| {
            let (scale, free) = match measure {
                Measure::Squared => ((weight as f64).sqrt(), 0),
                Measure::Worst => (1.0, reaches[id]),
                Measure::Absolute | Measure::Misses => (weight as f64, instance.rows[id].floor),
            };
            let terms = instance.rows[id].terms.iter();
            let terms = terms.map(|&(slot, sign)| (slot, scale * sign as f64)).collect();
            Row { terms, free: scale * free as f64 }
        };
        let rows = objective.weights.iter().map(row).collect_vec();
        let lengths = rows.iter().map(|row| row.terms.iter().map(|term| term.1.abs()).sum::<f64>());
        let (room, length) = match measure {
            Measure::Squared => ((limit.max(0) as f64).sqrt(), euclidean(lengths)),
            Measure::Worst => (0.0, lengths.fold(0.0, f64::max)),
            Measure::Absolute | Measure::Misses => {
                ((limit - objective.floor) as f64, lengths.sum())
            }
        };
        let sizes = instance.values.iter().map(|value| value.abs());
        let largest = length * sizes.max().unwrap_or(0) as f64;
        Self { rows, measure, room: room.min(largest), largest }
    }

    /// Whether the bound from these multipliers passes the limit.
    pub(super) fn exceeds(&self, ranges: &Ranges, multipliers: &[f64]) -> bool {
        let (mut slopes, mut spared) = ([0.0; MAX_BISECTED_SLOTS], 0.0);
        for (row, multiplier) in self.rows.iter().zip(multipliers) {
            row.terms.iter().for_each(|&(slot, entry)| slopes[slot] += multiplier * entry);
            spared += multiplier.abs() * row.free;
        }
        let sizes = multipliers.iter().map(|multiplier| multiplier.abs());
        let norm = match self.measure {
            Measure::Squared => euclidean(sizes),
            Measure::Worst => sizes.sum(),
            Measure::Absolute | Measure::Misses => sizes.fold(0.0, f64::max),
        };
        ranges.least_total(&slopes) - spared > (self.room + SAFETY * self.largest) * norm
    }
}

fn euclidean(entries: impl Iterator<Item = f64>) -> f64 {
    entries.map(|entry| entry * entry).sum::<f64>().sqrt()
}
