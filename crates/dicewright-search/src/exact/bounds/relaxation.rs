//! Subgradient ascent to multipliers under which the [dual bound](super::dual) passes the limit.
//!
//! It works in single precision. No sum has more terms than there are rows or slots, and the sort
//! ignores five bits, which the margin covers twice over. A bound that is within the margin of the
//! limit is worked out again in double precision.

use dicewright_core::Measure;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};

use super::dual::Dual;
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
    dual: Dual,
    batches: Vec<Batch>,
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
        let dual = Dual::new(instance, limit);
        let mut batches = vec![Batch::default(); dual.rows.len().div_ceil(LANES)];
        for (index, row) in dual.rows.iter().enumerate() {
            let (batch, lane) = (&mut batches[index / LANES], index % LANES);
            for &(slot, entry) in &row.terms {
                (batch.by_row[lane][slot], batch.by_slot[slot][lane]) =
                    (entry as f32, entry as f32);
            }
            batch.free[lane] = row.free as f32;
        }
        let allowed = dual.rows.iter().map(|row| row.free as f32).fold(0.0, f32::max);
        Self {
            batches,
            room: dual.room as f32,
            margin: f32::EPSILON * (192 + 4 * dual.rows.len()) as f32 * dual.largest as f32,
            lift: if dual.measure == Measure::Worst { allowed } else { 0.0 },
            overshoot: instance.step as f32 / 2.0,
            dual,
            level: Level::new(),
            work: 0,
        }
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
            if gain > (self.room + self.margin) * norm
                || gain > (self.room - self.margin) * norm && self.exceeds_precisely(ranges)
            {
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

    #[inline(never)]
    fn exceeds_precisely(&mut self, ranges: &Ranges) -> bool {
        self.work += (self.dual.rows.len() + ranges.slots()) as u64;
        let multipliers = self.batches.iter().flat_map(|batch| batch.multipliers).map(f64::from);
        self.dual.exceeds(ranges, &Vec::from_iter(multipliers.take(self.dual.rows.len())))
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
            let spared = match self.dual.measure {
                Measure::Squared => multipliers * self.room,
                _ => (multipliers.simd_eq(zero))
                    .select(sums.min(free).max(-free), free.copysign(multipliers)),
            };
            let mut direction = sums - spared + load(batch.direction) * MOMENTUM;
            batch.direction = direction.to_array();
            if self.dual.measure == Measure::Absolute {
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
            all = match self.dual.measure {
                Measure::Squared => all + sizes * sizes,
                Measure::Worst => all + sizes,
                Measure::Absolute | Measure::Misses => all.max(sizes),
            };
        }
        let norm = match self.dual.measure {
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
            let next = match self.dual.measure {
                Measure::Squared => next,
                // Few rows matter, so a multiplier that would change its sign stops at zero.
                Measure::Worst => (next * load(batch.multipliers)).simd_lt(zero).select(zero, next),
                Measure::Absolute | Measure::Misses => next.min(1.0).max(-1.0),
            };
            batch.multipliers = next.to_array();
        }
        if self.dual.measure != Measure::Absolute {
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
