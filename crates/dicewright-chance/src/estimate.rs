//! Chances and means as the rolls give them, with 95% intervals.

use serde::Serialize;
use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF, Normal};

/// The normal deviate that leaves 2.5% on each side.
const Z: f64 = 1.959_963_984_540_054;

/// How often something happened, beside how often it would on a fair die.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Chance {
    /// How often it happened.
    pub count: u64,
    /// That, as a share of the rolls.
    pub chance: f64,
    /// What the true chance may be.
    pub interval: [f64; 2],
    /// Its chance on a fair die.
    pub fair: f64,
}

impl Chance {
    /// With Wilson's interval, which holds up at small counts.
    pub fn new(count: u64, rolls: u64, fair: f64) -> Self {
        Self::reaching(Z, count, rolls, fair)
    }

    /// The same, with an interval of so many standard deviations.
    pub fn reaching(z: f64, count: u64, rolls: u64, fair: f64) -> Self {
        let (hits, rolls) = (count as f64, rolls as f64);
        let reach = z * (hits * (rolls - hits) / rolls + z * z / 4.0).sqrt();
        let end =
            |side: f64| ((hits + z * z / 2.0 + side * reach) / (rolls + z * z)).clamp(0.0, 1.0);
        Self { count, chance: hits / rolls, interval: [end(-1.0), end(1.0)], fair }
    }

    /// Whether its interval lies above the fair chance.
    pub fn is_high(&self) -> bool {
        self.interval[0] > self.fair
    }

    /// Whether it lies below.
    pub fn is_low(&self) -> bool {
        self.interval[1] < self.fair
    }
}

/// The least and the most that a fair die gives an outcome in so many rolls. It keeps all of so
/// many outcomes within theirs at least 19 times in 20.
pub fn luck(fair: f64, rolls: u64, outcomes: usize) -> [f64; 2] {
    let (counts, tail) =
        (Binomial::new(fair.min(1.0), rolls).expect("it is a chance"), 0.025 / outcomes as f64);
    let first = |is_past: &dyn Fn(u64) -> bool| {
        let (mut low, mut high) = (0, rolls);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if is_past(middle) { (low, middle) } else { (middle + 1, high) };
        }
        low as f64
    };
    let (mean, variance) = (fair * rolls as f64, fair * (1.0 - fair) * rolls as f64);
    match variance > 1e4 {
        true => [-1.0, 1.0]
            .map(|side| mean - side * Normal::standard().inverse_cdf(tail) * variance.sqrt()),
        false => {
            [first(&|count| counts.cdf(count) > tail), first(&|count| counts.sf(count) <= tail)]
        }
    }
}

/// The mean and the variance of numbers that each have a weight.
pub fn moments(weighted: impl Iterator<Item = (i64, f64)> + Clone) -> (f64, f64) {
    let total: f64 = weighted.clone().map(|(_, weight)| weight).sum();
    let average = |of: &dyn Fn(f64) -> f64| {
        weighted.clone().map(|(number, weight)| of(number as f64) * weight).sum::<f64>() / total
    };
    let mean = average(&|number| number);
    (mean, average(&|number| (number - mean).powi(2)))
}

/// How far the mean of so many rolls may stray, 19 times in 20.
pub fn margin(variance: f64, rolls: u64) -> f64 {
    Z * (variance / rolls as f64).sqrt()
}

/// The RMS relative error in a die's chances, less what luck adds, and an interval for it.
///
/// Pearson's statistic is the squared length of a vector with unit normal errors, so its root has a
/// standard deviation of at most 1. That makes the interval hold at least 19 times in 20.
pub fn bias(statistic: f64, df: usize, rolls: u64) -> (f64, [f64; 2]) {
    let size = |root: f64, luck: usize| {
        ((root.max(0.0).powi(2) - luck as f64).max(0.0) / rolls as f64).sqrt()
    };
    let root = statistic.sqrt();
    let high = size(root.max((df as f64).sqrt()) + Z, df - 1);
    (size(root, df), [size(root - Z, df - 1).min(size(root, df)), high])
}
