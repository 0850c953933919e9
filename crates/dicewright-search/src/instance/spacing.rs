//! The spacing of a goal's possible values. To beat a value, a numbering must beat it by a whole
//! such interval, which shrinks every search and ends some before they start.
//!
//! Sound because any two arrangements differ by a whole number of steps in each slot (adding up
//! to none, unless slots are pairs), and the spacing divides the change that each such move makes.

use dicewright_core::Measure;
use itertools::Itertools;
use num_integer::Integer;

use super::deviations;
use super::encoding::Encoding;
use crate::index::{RowId, Slot};

/// Every cost of the goal is `base` plus a multiple of `size`.
pub(super) struct Spacing {
    base: i128,
    size: i128,
}

impl Spacing {
    /// For a cost that adds up some of these weights.
    pub(super) fn of_weights(weights: impl IntoIterator<Item = i64>) -> Self {
        Self { base: 0, size: weights.into_iter().fold(0, |size, n| n.gcd(&size)).max(1).into() }
    }

    pub(super) fn of_deviations(
        encoding: &Encoding,
        measure: Measure,
        weights: &[(RowId, i64)],
        negated: bool,
    ) -> Self {
        let runs = encoding.values.iter().zip(&encoding.copies);
        let ascending = runs.flat_map(|(&value, &n)| std::iter::repeat_n(value, n.into()));
        let sample = ascending.take(encoding.slots()).collect_vec();
        let sizes =
            weights.iter().map(|&(row, n)| (encoding.rows[row].deviation(&sample).abs(), n));
        let base = deviations::total(measure, encoding.step, sizes);
        let over_rows = |change: &dyn Fn(i64, i64) -> i64| {
            weights
                .iter()
                .fold(0, |size, &(row, n)| change(encoding.rows[row].floor, n).gcd(&size))
                .into()
        };
        let size: i128 = match measure {
            // A spacing of 0 means that the value never changes, so any spacing is right.
            Measure::Squared => of_squares(encoding, weights, &sample).unwrap_or(4 * base + 1),
            Measure::Absolute => over_rows(&|floor, n| n * encoding.step.gcd(&(2 * floor))),
            Measure::Worst => {
                let first = weights.first().map_or(0, |&(row, _)| encoding.rows[row].floor);
                over_rows(&|floor, _| encoding.step.gcd(&(2 * floor)).gcd(&(floor - first)))
            }
            Measure::Misses => over_rows(&|_, n| n),
        };
        Self { base: if negated { -base } else { base }, size: size.max(1) }
    }

    pub(super) fn round_up(&self, ticks: i128) -> i128 {
        ticks + (self.base - ticks).rem_euclid(self.size)
    }

    pub(super) fn round_down(&self, ticks: i128) -> i128 {
        ticks - (ticks - self.base).rem_euclid(self.size)
    }
}

/// The spacing of y'Qy. As y'y is fixed, a multiple of the identity may first be taken from Q, and
/// clearing the diagonal often leaves a coarser spacing.
fn of_squares(encoding: &Encoding, weights: &[(RowId, i64)], sample: &[i64]) -> Option<i128> {
    let slots = encoding.slots();
    let mut matrix = vec![vec![0_i64; slots]; slots];
    for &(row, weight) in weights {
        for &(Slot(i), a) in &encoding.rows[row].terms {
            encoding.rows[row]
                .terms
                .iter()
                .for_each(|&(Slot(j), b)| matrix[i][j] += weight * a * b);
        }
    }
    let step = i128::from(encoding.step);
    let spacing_less = |shift: i64| {
        let entry = |i: usize, j: usize| matrix[i][j] - if i == j { shift } else { 0 };
        let pull = |i| (0..slots).map(|j| i128::from(entry(i, j)) * i128::from(sample[j])).sum();
        let pulls: Vec<i128> = (0..slots).map(pull).collect();
        // A basic move adds a step to slot i and, unless slots are pairs, takes one from slot 0.
        let taken = i64::from(!encoding.paired);
        let product = |i, j| entry(i, j) + taken * (entry(0, 0) - entry(i, 0) - entry(0, j));
        let pairs = (0..slots).flat_map(|i| (0..=i).map(move |j| (i, j)));
        let crossed = pairs.fold(0, |size, (i, j)| product(i, j).gcd(&size));
        (0..slots).fold(2 * step * step * i128::from(crossed), |size, i| {
            let linear = 2 * step * (pulls[i] - i128::from(taken) * pulls[0]);
            (linear + step * step * i128::from(product(i, i))).gcd(&size)
        })
    };
    let (plain, cleared) = (spacing_less(0), spacing_less(matrix[0][0]));
    (cleared != 0).then(|| plain.max(cleared))
}
