//! A Lagrangian bound on the first objective, over all arrangements within some ranges.
//!
//! Scale each row so that the cost is a norm of the deviations d, or its square. For any multipliers
//! s, the norm is at least s.d over the dual norm of s. Under `absolute` only the part of each size
//! above its floor need be counted, and under `worst` only that above what the limit allows. As s.d
//! is linear in the values, sorting gives its least. Every s is sound, and subgradient ascent finds
//! a good one.
//!
//! It works in single precision. No sum has more terms than there are rows or slots, and the sort
//! ignores five bits, which the margin covers twice over.

use dicewright_core::Measure;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};

use super::ranges::{MAX_BISECTED_SLOTS, Ranges, Values};
use crate::instance::Instance;

/// With more, the margin grows and each step is slow.
pub(crate) const MAX_BISECTED_ROWS: usize = 256;

/// The most steps of one ascent. After the first few, it must be this share of the way to go on.
const MAX_STEPS: usize = 10;
const FREE_STEPS: usize = 3;
const PROMISING: f32 = 0.9;

/// Each step is this many of Polyak's, aimed half a step past the limit. It shrinks after a setback.
const FIRST_DAMPING: f32 = 1.7;
const SHRINK: f32 = 0.6;

/// The share of the last direction that the next one keeps.
const MOMENTUM: f32 = 0.5;

/// Rows are taken this many at a time, with empty ones to fill the last batch.
const LANES: usize = 8;
type Lanes = [f32; LANES];

#[derive(Clone, Default)]
struct Batch {
    /// The rows' coefficients, and the same transposed.
    by_row: [Values; LANES],
    by_slot: [Lanes; MAX_BISECTED_SLOTS],
    /// The size of deviation that is not counted.
    free: Lanes,
    multipliers: Lanes,
    direction: Lanes,
}

/// Where a failed ascent leaves off.
#[derive(Clone)]
pub(crate) struct Ascent {
    multipliers: Vec<Lanes>,
    /// The mean of each slot's values over the steps, and their standard deviation.
    pub(crate) means: Values,
    pub(crate) swings: Values,
}

pub(crate) struct Relaxation {
    batches: Vec<Batch>,
    measure: Measure,
    /// The most that the counted part of the norm can be.
    room: f32,
    /// For rounding, when the dual norm of the multipliers is 1.
    margin: f32,
    /// Steps are aimed as if this were added to the room and the bound, since `worst` has no room.
    lift: f32,
    overshoot: f32,
    level: Level,
    pub(crate) work: u64,
}

impl Relaxation {
    pub(crate) fn new(instance: &Instance, limit: i128) -> Self {
        let (objective, reaches) = (&instance.objectives[0], instance.reaches(&[limit]));
        let measure = objective.minimised_measure().unwrap_or(Measure::Absolute);
        let mut batches = vec![Batch::default(); objective.weights.len().div_ceil(LANES)];
        let (mut lengths, mut lift) = (Vec::new(), 0.0_f32);
        for (index, &(id, weight)) in objective.weights.iter().enumerate() {
            let (batch, lane, row) =
                (&mut batches[index / LANES], index % LANES, &instance.rows[id]);
            let (scale, free) = match measure {
                Measure::Squared => ((weight as f32).sqrt(), 0),
                Measure::Worst => (1.0, reaches[id]),
                Measure::Absolute | Measure::Misses => (weight as f32, row.floor),
            };
            for &(slot, sign) in &row.terms {
                batch.by_row[lane][slot] = scale * sign as f32;
                batch.by_slot[slot][lane] = scale * sign as f32;
            }
            batch.free[lane] = scale * free as f32;
            lengths.push(scale * row.terms.len() as f32);
            lift = lift.max(if measure == Measure::Worst { free as f32 } else { 0.0 });
        }
        let (room, length) = match measure {
            Measure::Squared => (
                (limit.max(0) as f32).sqrt(),
                lengths.iter().map(|length| length * length).sum::<f32>().sqrt(),
            ),
            Measure::Worst => (0.0, lengths.iter().copied().fold(0.0, f32::max)),
            Measure::Absolute | Measure::Misses => {
                ((limit - objective.floor) as f32, lengths.iter().sum())
            }
        };
        let largest = instance.values.iter().map(|value| value.abs()).max().unwrap_or(0) as f32;
        let margin = f32::EPSILON * (192 + 4 * lengths.len()) as f32 * length * largest;
        // No norm is larger, and a limit may be too large to work with.
        let room = room.min(length * largest);
        let overshoot = instance.step as f32 / 2.0;
        Self { batches, measure, room, margin, lift, overshoot, level: Level::new(), work: 0 }
    }

    pub(crate) fn start(&self) -> Ascent {
        Ascent {
            multipliers: vec![Lanes::default(); self.batches.len()],
            means: Values::default(),
            swings: Values::default(),
        }
    }

    /// Whether the bound passes the limit. If not, `end` has what the next ascent should start from.
    pub(crate) fn exceeds(&mut self, ranges: &Ranges, start: &Ascent, end: &mut Ascent) -> bool {
        dispatch!(self.level, simd => self.ascend(simd, ranges, start, end))
    }

    #[inline(always)]
    fn ascend<S: Simd>(
        &mut self,
        simd: S,
        ranges: &Ranges,
        start: &Ascent,
        end: &mut Ascent,
    ) -> bool {
        for (batch, &multipliers) in self.batches.iter_mut().zip(&start.multipliers) {
            (batch.multipliers, batch.direction) = (multipliers, Lanes::default());
        }
        (end.means, end.swings) = Default::default();
        let (mut best, mut damping, mut steps) = (0.0, FIRST_DAMPING, 0);
        let aim = self.room + self.lift;
        while steps < MAX_STEPS && (steps < FREE_STEPS || best >= PROMISING * aim) {
            self.work += (2 * self.batches.len() + ranges.slots() / 2) as u64;
            steps += 1;
            let values = ranges.cheapest(simd, &self.slopes());
            for ((mean, swing), value) in end.means.iter_mut().zip(&mut end.swings).zip(values) {
                (*mean, *swing) = (*mean + value, *swing + value * value);
            }
            let (gain, squares) = self.weigh(simd, &values[..ranges.slots()]);
            let norm = self.dual_norm(simd);
            if gain > (self.room + self.margin) * norm {
                return true;
            }
            let gain = gain + self.lift * norm;
            if gain > best || best == 0.0 {
                best = gain.max(0.0);
                self.save(end);
            } else {
                damping *= SHRINK;
            }
            self.step(simd, damping * (aim + self.overshoot - gain) / squares.max(1e-9));
        }
        if best == 0.0 {
            self.save(end);
        }
        for (mean, swing) in end.means.iter_mut().zip(&mut end.swings) {
            *mean /= steps as f32;
            *swing = (*swing / steps as f32 - *mean * *mean).max(0.0).sqrt();
        }
        false
    }

    #[inline(always)]
    fn save(&self, end: &mut Ascent) {
        let kept = end.multipliers.iter_mut().zip(&self.batches);
        kept.for_each(|(kept, batch)| *kept = batch.multipliers);
    }

    /// What one unit in each slot adds to s.d.
    #[inline(always)]
    fn slopes(&self) -> Values {
        let mut slopes = Values::default();
        for batch in &self.batches {
            for (row, multiplier) in batch.by_row.iter().zip(batch.multipliers) {
                slopes.iter_mut().zip(row).for_each(|(slope, entry)| *slope += multiplier * entry);
            }
        }
        slopes
    }

    /// Sets the direction. It gives the counted part of s.d, and the direction's squared length.
    #[inline(always)]
    fn weigh<S: Simd>(&mut self, simd: S, values: &[f32]) -> (f32, f32) {
        let (load, zero) = (|lanes| f32x8::load_array(simd, lanes), f32x8::splat(simd, 0.0));
        let (mut gains, mut squares) = (zero, zero);
        for batch in &mut self.batches {
            let mut sums = zero;
            for (&column, &value) in batch.by_slot.iter().zip(values) {
                sums += load(column) * value;
            }
            let (free, multipliers) = (load(batch.free), load(batch.multipliers));
            gains += multipliers * sums - multipliers.abs() * free;
            let spared = match self.measure {
                Measure::Squared => multipliers * self.room,
                _ => (multipliers.simd_eq(zero))
                    .select(sums.min(free).max(-free), free.copysign(multipliers)),
            };
            let mut direction = sums - spared + load(batch.direction) * MOMENTUM;
            batch.direction = direction.to_array();
            if self.measure == Measure::Absolute {
                let is_blocked = (multipliers * (zero + 1.0).copysign(direction)).simd_ge(1.0);
                direction = is_blocked.select(zero, direction);
            }
            squares += direction * direction;
        }
        (total(gains), total(squares))
    }

    #[inline(always)]
    fn dual_norm<S: Simd>(&self, simd: S) -> f32 {
        let mut all = f32x8::splat(simd, 0.0);
        for batch in &self.batches {
            let sizes = f32x8::load_array(simd, batch.multipliers).abs();
            all = match self.measure {
                Measure::Squared => all + sizes * sizes,
                Measure::Worst => all + sizes,
                Measure::Absolute | Measure::Misses => all.max(sizes),
            };
        }
        let norm = match self.measure {
            Measure::Squared => total(all).sqrt(),
            Measure::Worst => total(all),
            Measure::Absolute | Measure::Misses => all.reduce_max(),
        };
        // Smaller multipliers might underflow.
        norm.max(1e-12)
    }

    /// Moves the multipliers, and brings their dual norm back to 1 or less.
    #[inline(always)]
    fn step<S: Simd>(&mut self, simd: S, rate: f32) {
        let (load, zero) = (|lanes| f32x8::load_array(simd, lanes), f32x8::splat(simd, 0.0));
        for batch in &mut self.batches {
            let next = load(batch.multipliers) + load(batch.direction) * rate;
            let next = match self.measure {
                Measure::Squared => next,
                // Few rows matter, so a multiplier that would change its sign stops at zero.
                Measure::Worst => (next * load(batch.multipliers)).simd_lt(zero).select(zero, next),
                Measure::Absolute | Measure::Misses => next.min(1.0).max(-1.0),
            };
            batch.multipliers = next.to_array();
        }
        if self.measure != Measure::Absolute {
            let scale = self.dual_norm(simd).recip();
            for batch in &mut self.batches {
                batch.multipliers = (load(batch.multipliers) * scale).to_array();
            }
        }
    }
}

/// In a fixed order, so that every machine gets the same.
#[inline(always)]
fn total<S: Simd>(lanes: f32x8<S>) -> f32 {
    let [a, b, c, d, e, f, g, h] = lanes.to_array();
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
