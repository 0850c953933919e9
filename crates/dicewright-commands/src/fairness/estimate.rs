//! Chances and means as the rolls give them, with 95% intervals.

use serde::Serialize;

/// The normal deviate that leaves 2.5% on each side.
const Z: f64 = 1.959_963_984_540_054;

/// How often something happened, beside how often it would on a fair die.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Chance {
    pub(crate) count: u64,
    pub(crate) chance: f64,
    pub(crate) interval: [f64; 2],
    pub(crate) fair: f64,
}

impl Chance {
    /// With Wilson's interval, which holds up at small counts.
    pub(crate) fn new(count: u64, rolls: u64, fair: f64) -> Self {
        let (hits, rolls) = (count as f64, rolls as f64);
        let reach = Z * (hits * (rolls - hits) / rolls + Z * Z / 4.0).sqrt();
        let end =
            |side: f64| ((hits + Z * Z / 2.0 + side * reach) / (rolls + Z * Z)).clamp(0.0, 1.0);
        Self { count, chance: hits / rolls, interval: [end(-1.0), end(1.0)], fair }
    }

    pub(crate) fn is_high(&self) -> bool {
        self.interval[0] > self.fair
    }

    pub(crate) fn is_low(&self) -> bool {
        self.interval[1] < self.fair
    }
}

/// The mean and the variance of numbers that each have a weight.
pub(crate) fn moments(weighted: impl Iterator<Item = (i64, f64)> + Clone) -> (f64, f64) {
    let total: f64 = weighted.clone().map(|(_, weight)| weight).sum();
    let average = |of: &dyn Fn(f64) -> f64| {
        weighted.clone().map(|(number, weight)| of(number as f64) * weight).sum::<f64>() / total
    };
    let mean = average(&|number| number);
    (mean, average(&|number| (number - mean).powi(2)))
}

/// How far the mean of so many rolls may stray, 19 times in 20.
pub(crate) fn margin(variance: f64, rolls: u64) -> f64 {
    Z * (variance / rolls as f64).sqrt()
}

/// The RMS relative error in a die's chances, less what luck adds, and an interval for it.
///
/// Pearson's statistic is the squared length of a vector with unit normal errors, so its root has a
/// standard deviation of at most 1. That makes the interval hold at least 19 times in 20.
pub(crate) fn bias(statistic: f64, df: usize, rolls: u64) -> (f64, [f64; 2]) {
    let size = |root: f64, luck: usize| {
        ((root.max(0.0).powi(2) - luck as f64).max(0.0) / rolls as f64).sqrt()
    };
    let root = statistic.sqrt();
    let high = size(root.max((df as f64).sqrt()) + Z, df - 1);
    (size(root, df), [size(root - Z, df - 1).min(size(root, df)), high])
}
