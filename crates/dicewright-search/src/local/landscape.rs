//! The quadratic form that one tabu attempt descends. Attempts weigh the limits differently, as no
//! one weighting suits every problem.

use nalgebra::DMatrix;
use rand::Rng;

use super::attempt::Attempt;
use super::targets::Targets;
use crate::index::Slot;
use crate::instance::{Instance, SignedSlot};
use crate::stage::PROVABLE_SLOTS;

/// Numbers in one vector register.
pub(super) const LANES: usize = 8;

/// What a small move usually counts for in the goal, beside one in the tightest limit that is held.
/// With much less the search only wanders among numberings that keep the limit, and with much more
/// it never gets back inside it.
const GOAL_SHARE: f64 = 0.035;

/// The same for the next goal, while a large die seeks perfect sums. Those can take most of the time
/// that there is, so the first that are found must already be good for what follows.
const NEXT_GOAL_SHARE: f64 = 0.02;

/// Perfect sums may be too rare to choose among. After this many attempts, half ignore the next goal.
const CHOOSY_ATTEMPTS: u64 = 256;

pub(super) struct Landscape {
    /// The form, with each row padded to `stride`.
    pub(super) matrix: Vec<f32>,
    pub(super) stride: usize,
    /// The height is the form, plus twice these times the values, plus the constant.
    pub(super) linear: Vec<f64>,
    pub(super) constant: f64,
    /// What the rules on sums, and the next goal, may add to the height.
    allowance: f64,
    weights: Vec<f64>,
    /// Whether some form is whitened that need not be zero, so that no ceiling holds.
    distorted: bool,
}

impl Landscape {
    pub(super) fn new(attempt: &mut Attempt, targets: Option<&Targets>) -> Self {
        let instance = attempt.instance;
        let (slots, reaches) = (instance.slots(), instance.reaches(&attempt.limits));
        let mut sum = DMatrix::<f64>::zeros(slots, slots);
        let (mut weights, mut distorted, mut tightest) = (Vec::new(), false, 0.0_f64);
        let near_miss_of =
            |matrix: &DMatrix<f64>| (instance.step as f64).powi(2) * matrix.trace() / slots as f64;
        let mut seeks_zero = false;
        for (index, (objective, &limit)) in
            instance.objectives.iter().zip(&attempt.limits).enumerate()
        {
            let form = objective.form(instance);
            let is_goal = attempt.goal.is_some() && index + 1 == attempt.limits.len();
            let most = objective.most_squares(instance, limit, &reaches);
            let room = most.min(form.typical_value(instance)) - form.least * instance.norm;
            let near_miss = near_miss_of(&form.matrix);
            let mut weight = 1.0 / room.max(near_miss).max(1e-9);
            if is_goal && index > 0 {
                weight = match attempt.random.random_bool(0.8) {
                    true => {
                        tightest * GOAL_SHARE * 2_f64.powf(attempt.random.random_range(-1.2..1.2))
                            / near_miss.max(1e-9)
                    }
                    false => weight * 2_f64.powi(attempt.random.random_range(-1..9)),
                };
            }
            tightest = tightest.max(weight * near_miss);
            // A goal that is nearly down to zero may well reach it.
            let hopes_for_zero = is_goal && objective.floor == 0 && most < 4.0 * near_miss;
            let must_be_zero = most == 0.0
                || objective.expression.tolerance > 0
                    && (0..=objective.expression.tolerance).contains(&limit);
            let whitens = must_be_zero || hopes_for_zero && attempt.random.random_bool(0.7);
            seeks_zero = hopes_for_zero || must_be_zero;
            distorted |= whitens && !must_be_zero;
            sum += if whitens { form.whitened() } else { &form.matrix } * weight;
            weights.push(weight);
        }
        let (mut linear, mut constant, mut allowance) = (vec![0.0; slots], 0.0, 0.0);
        if let Some(targets) = targets {
            let near_miss = near_miss_of(&targets.matrix);
            let weight = 1.0 / targets.ceiling.max(near_miss);
            sum += &targets.matrix * weight;
            linear = targets.linear.iter().map(|entry| entry * weight).collect();
            (constant, allowance) = (targets.constant * weight, targets.ceiling * weight + 0.05);
        }
        let is_choosy = attempt.number < CHOOSY_ATTEMPTS || attempt.number.is_multiple_of(2);
        if let Some(next) = instance.objectives.get(attempt.limits.len())
            && next.is_its_form()
            && seeks_zero
            && is_choosy
            && slots > PROVABLE_SLOTS
        {
            let matrix = &next.form(instance).matrix;
            sum += matrix * (tightest * NEXT_GOAL_SHARE / near_miss_of(matrix).max(1e-9));
            allowance = f64::INFINITY;
        }
        let stride = slots.next_multiple_of(LANES);
        let matrix = sum.resize_vertically(stride, 0.0).iter().map(|&x| x as f32).collect();
        Self { matrix, stride, linear, constant, allowance, weights, distorted }
    }

    /// No arrangement within the limits is higher than this, so none above it needs a check.
    pub(super) fn ceiling(&self, instance: &Instance, limits: &[i128]) -> f64 {
        let reaches = instance.reaches(limits);
        let capped = instance.objectives.iter().zip(limits).zip(&self.weights);
        let most = capped.map(|((o, &limit), w)| w * o.most_squares(instance, limit, &reaches));
        // The height is tracked in single precision, so it drifts a little.
        self.allowance + if self.distorted { 0.02 } else { most.sum::<f64>() * 1.0001 + 0.002 }
    }

    /// Where a place's slope is, in a gradient that is followed by its negative.
    #[inline(always)]
    pub(super) fn source(&self, signed: SignedSlot) -> u32 {
        (signed.slot.0 + usize::from(signed.sign < 0) * self.stride) as u32
    }

    #[inline(always)]
    pub(super) fn row(&self, Slot(slot): Slot) -> &[f32] {
        &self.matrix[slot * self.stride..][..self.stride]
    }
}
