//! The quadratic form that one tabu attempt descends. Attempts weigh the limits differently, as no
//! one weighting suits every problem.

use nalgebra::DMatrix;
use rand::Rng;

use super::Attempt;
use crate::model::{Model, Seat};

/// Numbers in one vector register.
pub(super) const LANES: usize = 8;

pub(super) struct Landscape {
    /// The form, with each row padded to `stride`.
    pub(super) matrix: Vec<f32>,
    pub(super) stride: usize,
    weights: Vec<f64>,
    /// Whether some form is whitened that need not be zero, so that no ceiling holds.
    distorted: bool,
}

impl Landscape {
    pub(super) fn new(attempt: &mut Attempt) -> Self {
        let model = attempt.model;
        let (slots, reaches) = (model.slots(), model.reaches(&attempt.limits));
        let mut sum = DMatrix::<f64>::zeros(slots, slots);
        let (mut weights, mut distorted) = (Vec::new(), false);
        for (index, (objective, &limit)) in model.objectives.iter().zip(&attempt.limits).enumerate()
        {
            let form = objective.form(model);
            let is_goal = attempt.goal.is_some() && index + 1 == attempt.limits.len();
            let most = objective.most_squares(model, limit, &reaches);
            let room = most.min(form.typical_value(model)) - form.least * model.norm;
            let near_miss = (model.step as f64).powi(2) * form.matrix.trace() / slots as f64;
            let mut weight = 1.0 / room.max(near_miss).max(1e-9);
            if is_goal && index > 0 {
                weight *= 2_f64.powi(attempt.random.random_range(-1..9));
            }
            // A goal that is nearly down to zero may well reach it.
            let hopes_for_zero = is_goal && objective.floor == 0 && most < 4.0 * near_miss;
            let must_be_zero = if objective.is_moment() { limit <= 1 } else { most == 0.0 };
            let whitens = must_be_zero || hopes_for_zero && attempt.random.random_bool(0.7);
            distorted |= whitens && !must_be_zero;
            sum += if whitens { form.whitened() } else { &form.matrix } * weight;
            weights.push(weight);
        }
        let stride = slots.next_multiple_of(LANES);
        let matrix = sum.resize_vertically(stride, 0.0).iter().map(|&x| x as f32).collect();
        Self { matrix, stride, weights, distorted }
    }

    /// No arrangement within the limits is higher than this, so none above it needs a check.
    pub(super) fn ceiling(&self, model: &Model, limits: &[i128]) -> f64 {
        let reaches = model.reaches(limits);
        let capped = model.objectives.iter().zip(limits).zip(&self.weights);
        let most = capped.map(|((o, &limit), w)| w * o.most_squares(model, limit, &reaches));
        // The height is tracked in single precision, so it drifts a little.
        if self.distorted { 0.02 } else { most.sum::<f64>() * 1.0001 + 0.002 }
    }

    /// Where a face's slope is, in a gradient that is followed by its negative.
    #[inline(always)]
    pub(super) fn source(&self, seat: Seat) -> u32 {
        (seat.slot + usize::from(seat.sign < 0) * self.stride) as u32
    }

    #[inline(always)]
    pub(super) fn row(&self, slot: usize) -> &[f32] {
        &self.matrix[slot * self.stride..][..self.stride]
    }
}
