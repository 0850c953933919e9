//! The spacing of a goal's possible values. To beat a value, a numbering must beat it by a whole
//! grain, which shrinks every search and ends some before they start.
//!
//! Sound because any two arrangements differ by a whole number of steps in each slot (adding up
//! to none, unless slots are pairs), and the grain divides the change that each such move makes.

use dicewright_core::Measure;
use itertools::Itertools;
use num_integer::Integer;

use super::{Model, Objective};

/// Every value of the goal is `base` plus a multiple of `size`.
pub(super) struct Grain {
    base: i128,
    size: i128,
}

impl Grain {
    pub(super) fn new(model: &Model, objective: &Objective) -> Self {
        let runs = model.values.iter().zip(&model.copies);
        let ascending = runs.flat_map(|(&value, &n)| std::iter::repeat_n(value, n.into()));
        let sample = ascending.take(model.slots()).collect_vec();
        let over_rows = |change: &dyn Fn(i64, i64) -> i64| {
            let rows = objective.weights.iter();
            rows.fold(0, |size, &(row, n)| change(model.rows[row].floor, n).gcd(&size)).into()
        };
        let size: i128 = match objective.goal.measure() {
            _ if objective.is_moment() => 1,
            Measure::Squared => of_squares(model, objective, &sample),
            Measure::Absolute => over_rows(&|floor, n| n * model.step.gcd(&(2 * floor))),
            Measure::Worst => over_rows(&|floor, _| model.step.gcd(&floor)),
            _ => over_rows(&|_, n| n),
        };
        Self { base: objective.ticks(model, &sample), size: size.max(1) }
    }

    pub(super) fn round_up(&self, ticks: i128) -> i128 {
        ticks + (self.base - ticks).rem_euclid(self.size)
    }

    pub(super) fn round_down(&self, ticks: i128) -> i128 {
        ticks - (ticks - self.base).rem_euclid(self.size)
    }
}

/// The grain of y'Qy. As y'y is fixed, a multiple of the identity may first be taken from Q, and
/// clearing the diagonal often leaves a coarser grain.
fn of_squares(model: &Model, objective: &Objective, sample: &[i64]) -> i128 {
    let slots = model.slots();
    let mut matrix = vec![vec![0_i64; slots]; slots];
    for &(row, weight) in &objective.weights {
        for &(i, a) in &model.rows[row].terms {
            model.rows[row].terms.iter().for_each(|&(j, b)| matrix[i][j] += weight * a * b);
        }
    }
    let step = i128::from(model.step);
    let grain_less = |shift: i64| {
        let entry = |i: usize, j: usize| matrix[i][j] - if i == j { shift } else { 0 };
        let pull = |i| (0..slots).map(|j| i128::from(entry(i, j)) * i128::from(sample[j])).sum();
        let pulls: Vec<i128> = (0..slots).map(pull).collect();
        // A basic move adds a step to slot i and, unless slots are pairs, takes one from slot 0.
        let taken = i64::from(!model.paired);
        let product = |i, j| entry(i, j) + taken * (entry(0, 0) - entry(i, 0) - entry(0, j));
        let pairs = (0..slots).flat_map(|i| (0..=i).map(move |j| (i, j)));
        let crossed = pairs.fold(0, |size, (i, j)| product(i, j).gcd(&size));
        (0..slots).fold(2 * step * step * i128::from(crossed), |size, i| {
            let linear = 2 * step * (pulls[i] - i128::from(taken) * pulls[0]);
            (linear + step * step * i128::from(product(i, i))).gcd(&size)
        })
    };
    let (plain, cleared) = (grain_less(0), grain_less(matrix[0][0]));
    // A grain of 0 means that the value never changes, so any grain is right.
    if cleared == 0 { 4 * objective.ticks(model, sample) + 1 } else { plain.max(cleared) }
}
