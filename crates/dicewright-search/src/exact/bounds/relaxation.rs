//! A Lagrangian bound on `absolute` or `worst`, over all arrangements within some ranges.
//!
//! For any multipliers s with |s| at most each row's weight, the sizes of the deviations d add up
//! to at least s.d, plus each row's floor times the weight left over. And for any s at all, s.d is
//! at most the total of |s| times the largest size that a limit on `worst` leaves each row. As s.d
//! is linear in the values, sorting gives its least. Every s is sound, and subgradient ascent finds
//! a good one.

use dicewright_core::Measure;
use itertools::Itertools;

use super::ranges::{MAX_BISECTED_SLOTS, Ranges};
use crate::index::Slot;
use crate::instance::{Instance, SAFETY};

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
    /// The size of deviation that costs nothing more: its floor, or all that `worst` allows.
    free: f64,
}

/// By slot.
type Values = [f64; MAX_BISECTED_SLOTS];

impl Row {
    #[inline(always)]
    fn deviation(&self, values: &Values) -> f64 {
        self.terms.iter().map(|&(slot, sign)| sign * values[slot.0 % MAX_BISECTED_SLOTS]).sum()
    }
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
    is_worst: bool,
    /// How much the limit allows above the floors, or for `worst` the most that it allows any row.
    room: f64,
    /// For rounding.
    margin: f64,
    trial: Vec<f64>,
    direction: Vec<f64>,
    pub(crate) work: u64,
}

impl Relaxation {
    /// For the first objective.
    pub(crate) fn new(instance: &Instance, limit: i128) -> Self {
        let objective = &instance.objectives[0];
        let is_worst = objective.minimised_measure() == Some(Measure::Worst);
        let reaches = instance.reaches(&[limit]);
        let rows = objective.weights.iter().map(|&(row, weight)| Row {
            terms: instance.rows[row]
                .terms
                .iter()
                .map(|&(slot, sign)| (slot, sign as f64))
                .collect(),
            weight: weight as f64,
            free: if is_worst { reaches[row] } else { instance.rows[row].floor } as f64,
        });
        let rows = rows.collect_vec();
        let largest = rows.iter().map(|row| row.weight * row.terms.len() as f64).sum::<f64>()
            * instance.norm.sqrt();
        let (trial, direction) = (vec![0.0; rows.len()], vec![0.0; rows.len()]);
        let room = match is_worst {
            true => rows.iter().map(|row| row.free).fold(0.0, f64::max),
            false => (limit - objective.floor) as f64,
        };
        Self { rows, is_worst, room, margin: SAFETY * largest, trial, direction, work: 0 }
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

            let (gain, squares) = match self.is_worst {
                true => self.weigh_largest(&values),
                false => self.weigh_total(&values),
            };
            if gain > self.room + self.margin {
                return true;
            } else if gain > best || best == 0.0 {
                best = gain.max(0.0);
                end.multipliers.copy_from_slice(&self.trial);
            } else {
                damping *= SHRINK;
            }
            let rate = damping * (self.room * OVERSHOOT + 1.0 - gain) / squares.max(1e-9);
            self.step(rate);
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

    /// What the bound on `absolute` has above the floors, and the squared length of the direction
    /// that it sets. It is infinite if s could be stretched to pass the limit.
    #[inline(always)]
    fn weigh_total(&mut self, values: &Values) -> (f64, f64) {
        let (mut gain, mut squares, mut fullest) = (0.0, 0.0, f64::MIN_POSITIVE);
        for ((row, &multiplier), direction) in
            self.rows.iter().zip(&self.trial).zip(&mut self.direction)
        {
            let deviation = row.deviation(values);
            gain += multiplier * deviation - multiplier.abs() * row.free;
            fullest = fullest.max(multiplier.abs() / row.weight);
            *direction = deviation
                - row.free.copysign(if multiplier == 0.0 { deviation } else { multiplier })
                + MOMENTUM * *direction;
            let is_blocked = multiplier * direction.signum() >= row.weight;
            squares += if is_blocked { 0.0 } else { *direction * *direction };
        }
        (if gain > (self.room + self.margin) * fullest { f64::INFINITY } else { gain }, squares)
    }

    /// The same for `worst`. The total of |s| is 1 or 0, so that s.d passes what the rows allow if
    /// the gain passes the room.
    #[inline(always)]
    fn weigh_largest(&mut self, values: &Values) -> (f64, f64) {
        let (mut gain, mut squares) = (0.0, 0.0);
        for ((row, &multiplier), direction) in
            self.rows.iter().zip(&self.trial).zip(&mut self.direction)
        {
            let deviation = row.deviation(values);
            gain += multiplier * deviation + multiplier.abs() * (self.room - row.free);
            let allowed = match multiplier == 0.0 {
                true => deviation.min(row.free).max(-row.free),
                false => row.free.copysign(multiplier),
            };
            *direction = deviation - allowed + MOMENTUM * *direction;
            squares += *direction * *direction;
        }
        (gain, squares)
    }

    #[inline(always)]
    fn step(&mut self, rate: f64) {
        let moves = self.rows.iter().zip(&mut self.trial).zip(&self.direction);
        if self.is_worst {
            // Few rows matter, so a multiplier that would change its sign stops at zero.
            let mut total = f64::MIN_POSITIVE;
            for ((_, multiplier), direction) in moves {
                let next = *multiplier + rate * direction;
                *multiplier = if next * *multiplier < 0.0 { 0.0 } else { next };
                total += multiplier.abs();
            }
            self.trial.iter_mut().for_each(|multiplier| *multiplier /= total);
        } else {
            for ((row, multiplier), direction) in moves {
                *multiplier = (*multiplier + rate * direction).clamp(-row.weight, row.weight);
            }
        }
    }
}
