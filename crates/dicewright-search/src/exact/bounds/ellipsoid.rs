//! The ellipsoid bound, which is Fincke and Pohst's enumeration bound: all capped sums of squares
//! as one form, with one square for each depth.
//!
//! Sound because a numbering within the limits keeps any weighted total of their sums of squares
//! within the same total of their maxima. The Cholesky factor writes that total as squares that
//! each involve only the slots filled so far, so a partial sum never exceeds the whole.

use std::sync::OnceLock;

use nalgebra::DMatrix;

use super::assignment::{AssignmentBound, Block};
use super::valley::Valley;
use super::weights::{tightest_weights, total_form, total_limit};
use crate::index::Slot;
use crate::instance::{Instance, SAFETY, eigenvalue_range};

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
    /// If it has one, the squares are those of the form with its walls, and hold only in a cell.
    pub(crate) valley: Option<Valley>,
    /// The form in depth order, less its constant part.
    matrix: DMatrix<f64>,
    largest_eigenvalue: f64,
    assignment_bounds: Vec<OnceLock<Option<AssignmentBound>>>,
}

impl Ellipsoid {
    pub(crate) fn new(instance: &Instance, order: &[Slot], weights: Vec<f64>) -> Self {
        Self::within(instance, order, weights, None)
    }

    /// The one with the tightest weights, if it leaves no room at all or has a valley.
    pub(crate) fn sharpest(
        instance: &Instance,
        order: &[Slot],
        limits: &[i128],
        may_have_valley: bool,
    ) -> Option<Self> {
        let weights = tightest_weights(instance, limits);
        let most = total_limit(instance, limits, &weights);
        let sharpest = Self::within(instance, order, weights, may_have_valley.then_some(most));
        (sharpest.valley.is_some() || most < sharpest.constant).then_some(sharpest)
    }

    /// Given the `most` that the total can be, it looks for a valley.
    fn within(instance: &Instance, order: &[Slot], weights: Vec<f64>, most: Option<f64>) -> Self {
        let slots = order.len();
        let blocks_per_row = slots.div_ceil(4);
        let mut ellipsoid = Self {
            constant: 0.0,
            pivots: vec![0.0; slots],
            pulls: vec![[0.0; 4]; slots * blocks_per_row],
            blocks_per_row,
            valley: None,
            matrix: DMatrix::zeros(0, 0),
            largest_eigenvalue: 0.0,
            assignment_bounds: (0..slots).map(|_| OnceLock::new()).collect(),
            weights,
        };
        if ellipsoid.weights.iter().any(|&weight| weight > 0.0) {
            ellipsoid.factor(instance, order, most);
        }
        ellipsoid
    }

    /// Fills in the squares. Should the factoring fail they stay zero, and prune nothing.
    fn factor(&mut self, instance: &Instance, order: &[Slot], most: Option<f64>) {
        let (slots, total) = (order.len(), total_form(instance, &self.weights));
        let mut matrix = DMatrix::from_fn(slots, slots, |i, j| total[(order[i].0, order[j].0)]);
        // The sum of their squares is fixed, so the least eigenvalue can move into the constant.
        let (least, largest) = eigenvalue_range(&matrix);
        let shift = least - SAFETY * largest;
        (0..slots).for_each(|i| matrix[(i, i)] -= shift);
        let room = most.map(|most| most - shift * instance.norm);
        let walled = room.and_then(|room| Valley::new(&matrix, instance.norm, room));
        let (valley, walled) = walled.unzip();
        let matrix = walled.unwrap_or(matrix);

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
        let pull = |to, from| pulls[from * 4 * self.blocks_per_row + to];
        self.valley = valley.map(|valley| valley.pulled(&DMatrix::from_fn(slots, slots, pull)));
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
