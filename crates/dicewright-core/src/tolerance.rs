//! How near two moments, or two odds, must be to count as equal.
//!
//! One tick covers floating-point error. The rest is the most that the rounding of the shape's
//! coordinates could do, so a numbering that has a zero moment on the true shape always passes.

use itertools::Itertools;

use crate::labels::ODDS_TICK;
use crate::{Labels, Quantity, Shape};

/// Floating point moves the moment by less than this share of the sum of its terms' lengths.
const NOISE: f64 = 1e-13;

/// A match counts as more than luck when luck would give one less often than this.
const LUCK: f64 = 1e-3;

/// The tolerance in ticks.
pub(crate) fn ticks(shape: &Shape, labels: &Labels, quantity: Quantity) -> i128 {
    let rounding = match quantity {
        Quantity::Deviation(_) | Quantity::Highest | Quantity::Clashes => return 0,
        Quantity::Moment => normal_error(shape) * total_size(labels) / labels.moment_tick(),
        Quantity::Odds => {
            // Each target's vector, less its mean, has a squared length of at most N / 4.
            let targets = labels.values().iter().dedup().count() - 1;
            let squares = (targets * labels.values().len()) as f64 / 4.0;
            shape.all_flaws().map_or(0.0, |span| span.error) * squares / ODDS_TICK
        }
    };
    1 + rounding as i128
}

/// A centred moment no longer than this is zero, with no help from the tolerance.
pub(crate) fn moment_noise(labels: &Labels) -> f64 {
    NOISE * total_size(labels)
}

/// Whether a moment that is within the tolerance, but is more than noise, may be taken for zero.
///
/// On an exact shape it is known not to be. On a rounded one it may, if so few numberings exist
/// that none should land in so small a ball by luck.
pub(crate) fn near_zero_is_zero(shape: &Shape, labels: &Labels) -> bool {
    let log_factorial = |count: usize| libm::lgamma(count as f64 + 1.0);
    let repeats = labels.values().iter().dedup_with_count().map(|(n, _)| log_factorial(n));
    let log_numberings = log_factorial(labels.values().len()) - repeats.sum::<f64>();
    let squares: f64 = labels.values().iter().map(|&x| (labels.centred(x) as f64).powi(2)).sum();
    let radius = normal_error(shape) * total_size(labels);
    let log_share = 3.0 * libm::log(radius / (squares / 3.0).sqrt());
    radius > labels.moment_tick() && log_numberings + log_share < libm::log(LUCK)
}

fn normal_error(shape: &Shape) -> f64 {
    shape.normals().map_or(0.0, |normals| normals.error)
}

fn total_size(labels: &Labels) -> f64 {
    labels.values().iter().map(|&label| labels.centred(label).abs() as f64).sum()
}
