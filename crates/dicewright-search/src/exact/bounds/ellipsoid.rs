//! The ellipsoid bound, which is Fincke and Pohst's enumeration bound: all capped sums of squares
//! as one form, with one square for each depth.
//!
//! Sound because a numbering within the limits keeps any weighted total of their sums of squares
//! within the same total of their maxima. The Cholesky factor writes that total as squares that
//! each involve only the slots filled so far, so a partial sum never exceeds the whole.

use std::sync::OnceLock;

use dicewright_core::Measure;
use itertools::Itertools;
use nalgebra::DMatrix;

use super::assignment::{AssignmentBound, Block};
use crate::index::Slot;
use crate::instance::{
    Instance, MAX_SPECTRAL_SLOTS, NO_LIMIT, Objective, SAFETY, eigenvalue_range,
};

pub(crate) struct Ellipsoid {
    /// What each capped objective's sum of squares counts for.
    pub(crate) weights: Vec<f64>,
    /// The part of the total that every arrangement has, less the safety margin.
    pub(crate) constant: f64,
    /// The square at a depth is its pivot times the squared distance from its centre.
    pub(crate) pivots: Vec<f64>,
    /// How far one unit at each depth moves the centres of all later depths, row by row.
    pub(crate) pulls: Vec<Block>,
    pub(crate) blocks_per_row: usize,
    /// The form in depth order, less its constant part.
    matrix: DMatrix<f64>,
    largest_eigenvalue: f64,
    assignment_bounds: Vec<OnceLock<Option<AssignmentBound>>>,
}

/// Weights under which each objective fills its share of the radius. Any are sound.
pub(crate) fn ellipsoid_weights(instance: &Instance, limits: &[i128]) -> Vec<f64> {
    if instance.slots() > MAX_SPECTRAL_SLOTS {
        return vec![0.0; limits.len()];
    }
    let reaches = instance.reaches(limits);
    let capped = || instance.objectives.iter().zip(limits);
    let weight = |(objective, &limit): (&Objective, _)| {
        let form = objective.form(instance);
        let least = form.least * instance.norm;
        let room = objective.most_squares(instance, limit, &reaches) - least;
        // A cap that a random numbering would meet only dilutes the others.
        let binds = room < form.typical_value(instance) - least;
        let finest = 1e-3 * (instance.step as f64).powi(2) + 1e-7 * form.typical_value(instance);
        if binds { form.rank as f64 / room.max(finest) } else { 0.0 }
    };
    let mut weights = capped().map(weight).collect_vec();
    // Failing that, take one whose maximum falls as the rows close.
    if weights.iter().all(|&weight| weight == 0.0) {
        let tightens = |(objective, &limit): (&Objective, &i128)| {
            limit < NO_LIMIT
                && objective.caps_squares()
                && objective.minimised_measure() != Some(Measure::Misses)
        };
        if let Some(index) = capped().position(tightens) {
            weights[index] = 1.0;
        }
    }
    let largest = weights.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    weights.iter().map(|weight| weight / largest).collect()
}

impl Ellipsoid {
    pub(crate) fn new(instance: &Instance, order: &[Slot], weights: Vec<f64>) -> Self {
        let slots = order.len();
        let blocks_per_row = slots.div_ceil(4);
        let mut ellipsoid = Self {
            constant: 0.0,
            pivots: vec![0.0; slots],
            pulls: vec![[0.0; 4]; slots * blocks_per_row],
            blocks_per_row,
            matrix: DMatrix::zeros(0, 0),
            largest_eigenvalue: 0.0,
            assignment_bounds: (0..slots).map(|_| OnceLock::new()).collect(),
            weights,
        };
        if ellipsoid.weights.iter().any(|&weight| weight > 0.0) {
            ellipsoid.factor(instance, order);
        }
        ellipsoid
    }

    /// Fills in the squares. Should the factoring fail they stay zero, and prune nothing.
    fn factor(&mut self, instance: &Instance, order: &[Slot]) {
        let slots = order.len();
        let mut matrix = DMatrix::<f64>::zeros(slots, slots);
        for (objective, &weight) in instance.objectives.iter().zip(&self.weights) {
            let form = &objective.form(instance).matrix;
            matrix +=
                DMatrix::from_fn(slots, slots, |i, j| weight * form[(order[i].0, order[j].0)]);
        }
        if !instance.paired {
            // The values add up to zero, so the square of their total is free to add.
            matrix.add_scalar_mut(10.0 * matrix.trace() / slots as f64);
        }
        // The sum of their squares is fixed, so the least eigenvalue can move into the constant.
        let (least, largest) = eigenvalue_range(&matrix);
        let shift = least - SAFETY * largest;
        (0..slots).for_each(|i| matrix[(i, i)] -= shift);

        let last = slots - 1;
        let reversed = DMatrix::from_fn(slots, slots, |i, j| matrix[(last - i, last - j)]);
        let Some(factor) = reversed.cholesky().map(|cholesky| cholesky.unpack()) else { return };
        let pulls = self.pulls.as_flattened_mut();
        for depth in 0..slots {
            let diagonal = factor[(last - depth, last - depth)];
            self.pivots[depth] = diagonal * diagonal;
            for earlier in 0..depth {
                pulls[earlier * 4 * self.blocks_per_row + depth] =
                    -factor[(last - earlier, last - depth)] / diagonal;
            }
        }
        self.constant = (shift - SAFETY * largest) * instance.norm;
        (self.matrix, self.largest_eigenvalue) = (matrix, largest);
    }

    /// Whether it is near enough to the ellipsoid with these weights to stand in for it.
    pub(crate) fn suits(&self, weights: &[f64]) -> bool {
        let near = |(a, b): (&f64, &f64)| *a <= 1.3 * b && *b <= 1.3 * a;
        self.weights.len() == weights.len() && self.weights.iter().zip(weights).all(near)
    }

    /// The bound on the squares from `depth` on, where it can be of use.
    pub(crate) fn assignment_bound(&self, depth: usize) -> Option<&AssignmentBound> {
        let build = || {
            let size = self.matrix.nrows().checked_sub(depth)?;
            let stride = 4 * self.blocks_per_row;
            let pull = |i, j| self.pulls.as_flattened()[(depth + j) * stride + depth + i];
            let trailing = self.matrix.view((depth, depth), (size, size));
            AssignmentBound::new(trailing, pull, self.largest_eigenvalue)
        };
        self.assignment_bounds[depth].get_or_init(build).as_ref()
    }
}
