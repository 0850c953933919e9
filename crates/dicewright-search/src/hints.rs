//! The hints in a certificate: an order, some symmetries, and a sum of squares for each stage.
//!
//! The checker validates all of them, so nothing here has to be trusted. A poor hint only makes
//! the check slow.

use dicewright_core::{
    Aggregate, Condition, Die, Family, Goal, Measure, Place, Problem, Symmetry, ValueTest,
};
use itertools::Itertools;
use nalgebra::DMatrix;
use serde::Serialize;

use crate::Error;
use crate::exact::{Tree, ellipsoid_weights};
use crate::instance::{Formulation, Instance, eigenvalue_range};

/// The most numbers that the symmetries, and that the squares, may take. It keeps a file under 1 MB.
const MOST_NUMBERS: usize = 40_000;

/// What a sum that must be exact weighs, beside the steepest direction of the others.
const EXACT_WEIGHT: f64 = 30.0;

/// No entry of the scaled matrix passes this, so that it fits in 64 bits.
const LARGEST_ENTRY: f64 = 1e18;

/// No scaled total passes this, so that the checker's 128 bits hold it.
const LARGEST_TOTAL: f64 = 1e33;

/// How a checker can repeat a proof quickly.
#[derive(Debug, Serialize)]
pub struct Hints {
    order: Vec<Place>,
    symmetries: Vec<Vec<Place>>,
    stages: Vec<Squares>,
}

#[derive(Debug, Serialize)]
struct Squares {
    weights: Vec<i64>,
    shift: i64,
    squares: Vec<Vec<i64>>,
}

/// The hints for showing that `best` is optimal or, without one, that no numbering exists.
pub fn hints(problem: &Problem, best: Option<&Die>) -> Result<Hints, Error> {
    let instance = Instance::untested(Formulation::new(problem));
    let order = match &instance {
        Some(instance) => Tree::new(instance, None).places_in_order(),
        None => problem.places().all().collect(),
    };
    let cost = |&goal: &Goal| best?.ticks(goal);
    let costs = problem.goals().iter().filter_map(cost).collect_vec();
    let below = |goal: usize| [&costs[..goal], &[costs[goal] - 1]].concat();
    let limits =
        if best.is_some() { (0..costs.len()).map(below).collect() } else { vec![Vec::new()] };
    let fitting = MOST_NUMBERS / (order.len() * (order.len() + 1) / 2);
    let stage = |(index, limits): (usize, &Vec<i128>)| {
        let found = instance
            .as_ref()
            .filter(|_| index < fitting)
            .and_then(|instance| squares(instance, &order, limits));
        found.unwrap_or(Squares {
            weights: vec![0; 1 + problem.rules().len() + limits.len()],
            shift: 0,
            squares: Vec::new(),
        })
    };
    let stages = limits.iter().enumerate().map(stage).collect();

    // Two symmetries that first move the same place, to the same place, say the same.
    let first_move =
        |map: &Symmetry| order.iter().find(|&&p| map.images[p] != p).map(|&p| (p, map.images[p]));
    let symmetries =
        problem.symmetries().into_iter().skip(1).unique_by(first_move).map(|map| map.images);
    Ok(Hints { symmetries: symmetries.take(MOST_NUMBERS / order.len()).collect(), order, stages })
}

/// The search's own ellipsoid, on places instead of slots and rounded to whole numbers.
fn squares(instance: &Instance, order: &[Place], limits: &[i128]) -> Option<Squares> {
    let (problem, count) = (instance.problem, order.len());
    let all_limits = [&instance.rule_limits, limits].concat();
    let found = ellipsoid_weights(instance, &all_limits);
    let (rule_weights, goal_weights) = found.split_at(instance.rule_limits.len());

    // Each demand's groups, and its weight, which is `None` where its sums are exact.
    let everything = problem.places().all().collect_vec();
    let mut demands = vec![(vec![&everything[..]], None)];
    for (name, condition) in problem.rules().iter().filter_map(|rule| rule.condition()) {
        let groups = problem.places().groups(name).iter().map(AsRef::as_ref).collect_vec();
        let is_capped = matches!(
            condition,
            Condition::Balanced | Condition::Values(Aggregate::Sum, ValueTest::Within(..))
        );
        let own = instance
            .objectives
            .iter()
            .zip(rule_weights)
            .find(|(objective, _)| objective.expression.groups == groups);
        let is_pairing = instance.paired && own.is_none() && name == Family::Opposite;
        let weight = own.filter(|_| is_capped).map_or(0.0, |(_, &weight)| weight);
        demands.push((groups, (!(is_pairing && is_capped)).then_some(weight)));
    }
    for ((goal, &weight), &limit) in instance.goals().iter().zip(goal_weights).zip(limits) {
        let caps_none = goal.minimised_measure() == Some(Measure::Misses) && limit > 0;
        demands.push((goal.expression.groups.clone(), Some(if caps_none { 0.0 } else { weight })));
    }
    let depth_of = (0..count).sorted_by_key(|&depth| order[depth]).collect_vec();
    let matrix = |weights: &[f64]| {
        let mut matrix = DMatrix::<f64>::zeros(count, count);
        for ((groups, _), weight) in demands.iter().zip(weights) {
            for (&a, &b) in groups.iter().flat_map(|group| group.iter().cartesian_product(*group)) {
                // The factor is taken from the last place back, so that each form ends at its depth.
                matrix[(count - 1 - depth_of[a], count - 1 - depth_of[b])] += weight;
            }
        }
        matrix
    };
    let weights = |exact: f64| demands.iter().map(|demand| demand.1.unwrap_or(exact)).collect_vec();
    let steepest =
        Some(matrix(&weights(0.0)).diagonal().max()).filter(|&steepest| steepest > 0.0)?;
    let weights = weights(EXACT_WEIGHT * steepest);
    let most = LARGEST_ENTRY.min(LARGEST_TOTAL / (instance.norm * count as f64));
    let scale = most / matrix(&weights).max();
    let weights = weights.iter().map(|weight| (weight * scale).floor()).collect_vec();
    let matrix = matrix(&weights);

    // Rounding the factor leaves a remainder, and the diagonal must keep enough back to outweigh it.
    let least = eigenvalue_range(&matrix).0;
    let margins =
        std::iter::successors(Some(most.sqrt() + 1e-12 * most), |margin| Some(2.0 * margin));
    margins.take(24).find_map(|margin| {
        let factor = (&matrix - DMatrix::identity(count, count) * (least - margin))
            .cholesky()?
            .unpack()
            .map(f64::round);
        let (shift, noise) = ((least - 2.0 * margin).floor(), 1e-13 * most * count as f64);
        let remainder =
            &matrix - &factor * factor.transpose() - DMatrix::identity(count, count) * shift;
        let dominates =
            |row: usize| 2.0 * remainder[(row, row)] >= remainder.row(row).abs().sum() + noise;
        let form = |depth: usize| {
            (0..=depth).map(|d| factor[(count - 1 - d, count - 1 - depth)] as i64).collect()
        };
        (0..count).all(dominates).then(|| Squares {
            weights: weights.iter().map(|&weight| weight as i64).collect(),
            shift: shift as i64,
            squares: (0..count).map(form).collect(),
        })
    })
}
