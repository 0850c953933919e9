//! A Lagrangian bound on `absolute`, over all arrangements within some ranges.
//!
//! For any multipliers s with |s| at most each row's weight, the sizes of the deviations d add up
//! to at least s.d, plus each row's floor times the weight left over. That is linear in the values,
//! so sorting gives its least. Every s is sound, and subgradient ascent finds a good one.

use itertools::Itertools;

use super::ranges::{MAX_BISECTED_SLOTS, Ranges};
use crate::index::Slot;
use crate::instance::{Instance, Objective, SAFETY};

/// The most steps of one ascent. After the first few, it must be this share of the way to go on.
const MAX_STEPS: usize = 10;
const FREE_STEPS: usize = 3;
const PROMISING: f64 = 0.8;

/// Each step is this many of Polyak's, aimed this far past the limit. It shrinks after a setback.
const FIRST_DAMPING: f64 = 1.7;
const OVERSHOOT: f64 = 1.03;
const SHRINK: f64 = 0.6;

/// The share of the last direction that the next one keeps.
const MOMENTUM: f64 = 0.5;

struct Row {
    terms: Vec<(Slot, f64)>,
    weight: f64,
    floor: f64,
}

/// Where a failed ascent leaves off.
#[derive(Clone)]
pub(crate) struct Ascent {
    multipliers: Vec<f64>,
    /// The mean of each slot's values over the steps, and their standard deviation.
    pub(crate) means: [f32; MAX_BISECTED_SLOTS],
    pub(crate) swings: [f32; MAX_BISECTED_SLOTS],
}

pub(crate) struct Relaxation {
    rows: Vec<Row>,
    /// How much the limit allows above the floors, with a margin for rounding.
    room: f64,
    trial: Vec<f64>,
    direction: Vec<f64>,
    pub(crate) work: u64,
}

impl Relaxation {
    pub(crate) fn new(instance: &Instance, objective: &Objective, limit: i128) -> Self {
        let rows = objective.weights.iter().map(|&(row, weight)| Row {
            terms: instance.rows[row]
                .terms
                .iter()
                .map(|&(slot, sign)| (slot, sign as f64))
                .collect(),
            weight: weight as f64,
            floor: instance.rows[row].floor as f64,
        });
        let rows = rows.collect_vec();
        let largest = rows.iter().map(|row| row.weight * row.terms.len() as f64).sum::<f64>()
            * instance.norm.sqrt();
        let room = (limit - objective.floor) as f64 + SAFETY * largest;
        Self { trial: vec![0.0; rows.len()], direction: vec![0.0; rows.len()], rows, room, work: 0 }
    }

    pub(crate) fn start(&self) -> Ascent {
        Ascent {
            multipliers: vec![0.0; self.rows.len()],
            means: Default::default(),
            swings: Default::default(),
        }
    }

    /// Whether the bound passes the limit. If not, `end` has what the next ascent should start from.
    pub(crate) fn exceeds(
        &mut self,
        ranges: &mut Ranges,
        start: &Ascent,
        end: &mut Ascent,
    ) -> bool {
        self.trial.copy_from_slice(&start.multipliers);
        self.direction.fill(0.0);
        (end.means, end.swings) = Default::default();
        let (mut best, mut damping, mut steps) = (0.0, FIRST_DAMPING, 0);
        while steps < MAX_STEPS && (steps < FREE_STEPS || best >= PROMISING * self.room) {
            self.work += (self.rows.len() + ranges.slots()) as u64;
            steps += 1;
            let mut slopes = [0.0; MAX_BISECTED_SLOTS];
            for (row, &multiplier) in self.rows.iter().zip(&self.trial) {
                row.terms.iter().for_each(|&(slot, sign)| {
                    slopes[slot.0 % MAX_BISECTED_SLOTS] += sign * multiplier
                });
            }
            let values = ranges.cheapest(&slopes);
            for ((mean, swing), &value) in end.means.iter_mut().zip(&mut end.swings).zip(&values) {
                (*mean, *swing) = (*mean + value as f32, *swing + (value * value) as f32);
            }

            // The gain is what the bound has above the floors. It grows in step with s.
            let (mut gain, mut squares, mut fullest) = (0.0, 0.0, f64::MIN_POSITIVE);
            for ((row, &multiplier), direction) in
                self.rows.iter().zip(&self.trial).zip(&mut self.direction)
            {
                let deviation: f64 = row
                    .terms
                    .iter()
                    .map(|&(slot, sign)| sign * values[slot.0 % MAX_BISECTED_SLOTS])
                    .sum();
                gain += multiplier * deviation - multiplier.abs() * row.floor;
                fullest = fullest.max(multiplier.abs() / row.weight);
                *direction = deviation
                    - row.floor.copysign(if multiplier == 0.0 { deviation } else { multiplier })
                    + MOMENTUM * *direction;
                let is_blocked = multiplier * direction.signum() >= row.weight;
                squares += if is_blocked { 0.0 } else { *direction * *direction };
            }
            if gain > self.room * fullest {
                return true;
            } else if gain > best || best == 0.0 {
                best = gain.max(0.0);
                end.multipliers.copy_from_slice(&self.trial);
            } else {
                damping *= SHRINK;
            }
            let rate = damping * (self.room * OVERSHOOT + 1.0 - gain) / squares.max(1e-9);
            for ((row, multiplier), direction) in
                self.rows.iter().zip(&mut self.trial).zip(&self.direction)
            {
                *multiplier = (*multiplier + rate * direction).clamp(-row.weight, row.weight);
            }
        }
        if best == 0.0 {
            end.multipliers.copy_from_slice(&self.trial);
        }
        for (mean, swing) in end.means.iter_mut().zip(&mut end.swings) {
            *mean /= steps as f32;
            *swing = (*swing / steps as f32 - *mean * *mean).max(0.0).sqrt();
        }
        false
    }
}
