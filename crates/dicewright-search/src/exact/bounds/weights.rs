//! What each capped objective's sum of squares counts for in the ellipsoid. Any weights are sound.

use dicewright_core::Measure;
use itertools::Itertools;
use nalgebra::DMatrix;

use crate::instance::{Instance, MAX_SPECTRAL_SLOTS, NO_LIMIT, Objective};

/// Weights under which each objective fills its share of the radius.
pub(crate) fn usual_weights(instance: &Instance, limits: &[i128]) -> Vec<f64> {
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

/// The weights that give about the shortest axes. They take some dozens of eigenvalue problems.
///
/// Under a tight limit on an earlier goal they often leave a later one no room at all.
pub(crate) fn tightest_weights(instance: &Instance, limits: &[i128]) -> Vec<f64> {
    let squared_axes = |weights: &[f64]| {
        let bends = total_form(instance, weights).symmetric_eigenvalues();
        let least = bends.min();
        let room = total_limit(instance, limits, weights) - least * instance.norm;
        // No axis is longer than an arrangement.
        let squared_axis = |bend: &f64| (room / (bend - least)).min(instance.norm);
        if room < 0.0 { 0.0 } else { bends.iter().map(squared_axis).sum() }
    };
    let mut weights = usual_weights(instance, limits);
    let free = weights.iter().positions(|&weight| weight > 0.0).skip(1).collect_vec();
    let mut least = if free.is_empty() { 0.0 } else { squared_axes(&weights) };
    for (factor, &index) in [4.0, 0.25, 2.0, 0.5, 1.4, 0.7].into_iter().cartesian_product(&free) {
        for _ in 0..10 {
            let mut trial = weights.clone();
            trial[index] *= factor;
            let size = squared_axes(&trial);
            if size >= least {
                break;
            }
            (weights, least) = (trial, size);
        }
    }
    weights
}

/// The weighted total of the forms, in the order of the slots.
pub(super) fn total_form(instance: &Instance, weights: &[f64]) -> DMatrix<f64> {
    let slots = instance.slots();
    let mut matrix = DMatrix::<f64>::zeros(slots, slots);
    for (objective, &weight) in instance.objectives.iter().zip(weights) {
        matrix += &objective.form(instance).matrix * weight;
    }
    if !instance.paired {
        // The values add up to zero, so the square of their total is free to add.
        matrix.add_scalar_mut(10.0 * matrix.trace() / slots as f64);
    }
    matrix
}

/// The most that the weighted total can be under the limits.
pub(super) fn total_limit(instance: &Instance, limits: &[i128], weights: &[f64]) -> f64 {
    let (reaches, capped) = (instance.reaches(limits), instance.objectives.iter().zip(limits));
    let most = capped.map(|(objective, &limit)| objective.most_squares(instance, limit, &reaches));
    most.zip(weights).map(|(most, weight)| most * weight).sum()
}
