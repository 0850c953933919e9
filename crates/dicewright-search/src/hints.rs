//! What the search knows that shortens a certificate: an order, symmetries, sums of squares and crowds.
//!
//! The checker validates all of them, so nothing here has to be trusted. A poor hint only makes
//! the check slow.

use std::collections::HashSet;

use dicewright_core::{
    Aggregate, Condition, Die, Family, Measure, Place, Problem, Quantity, Rule, ValueTest,
};
use itertools::Itertools;
use nalgebra::DMatrix;
use serde::Serialize;

use crate::argument::{Argument, refutation};
use crate::exact::{Tree, usual_weights};
use crate::instance::{Formulation, Instance, eigenvalue_range};

/// The most numbers that the symmetries, and that the squares, may take. It keeps a file under 1 MB.
const MOST_NUMBERS: usize = 40_000;

/// What a sum that must be exact weighs, beside the steepest direction of the others.
const EXACT_WEIGHT: f64 = 30.0;

/// No entry of the scaled matrix passes this, so that it fits in 64 bits.
const LARGEST_ENTRY: f64 = 1e18;

/// No scaled total passes this, so that the checker's 128 bits hold it.
const LARGEST_TOTAL: f64 = 1e33;

const SQUARED: Quantity = Quantity::Deviation(Measure::Squared);

/// How a proof can be found and checked quickly.
#[derive(Debug)]
pub struct Hints {
    /// Every place, in the order that the search fills them.
    pub order: Vec<Place>,
    /// The shape's symmetries that keep the problem, or as many as suit a file.
    pub symmetries: Vec<Vec<Place>>,
    /// Other maps that keep it: swaps of places, or of groups, that it cannot tell apart.
    pub swaps: Vec<Vec<Place>>,
    /// For each stage, the squares for an enumeration, if one suits it.
    pub squares: Vec<Option<Squares>>,
    /// For each stage, any labels that need more places apart than there are.
    pub crowds: Vec<Vec<i64>>,
}

/// A stage of a certificate that is proven by enumeration.
#[derive(Debug, Serialize)]
pub struct Squares {
    weights: Vec<i64>,
    shift: i64,
    squares: Vec<Vec<i64>>,
}

/// The hints for showing that `best` is optimal, and with `is_count` for counting its equals; or,
/// without one, for showing that no numbering exists.
pub fn hints(problem: &Problem, best: Option<&Die>, is_count: bool) -> Hints {
    let instance = Instance::untested(Formulation::new(problem));
    let order = match &instance {
        Some(instance) => Tree::new(instance, None).places_in_order(),
        None => problem.places().all().collect(),
    };
    let costs = best.map(|best| problem.costs(best)).unwrap_or_default();
    let below = |goal: usize| [&costs[..goal], &[costs[goal] - 1]].concat();
    let last = (best.is_none() || is_count).then(|| costs.clone());
    let limits = (0..costs.len()).map(below).chain(last).collect_vec();

    let swaps = swaps(problem, &order);
    let fitting = MOST_NUMBERS / (order.len() * (order.len() + 1) / 2);
    let enumeration = |(index, limits): (usize, &Vec<i128>)| {
        let mut goals = problem.goals()[..limits.len()].iter();
        let is_capped = goals.any(|goal| goal.balancing().is_some() || goal.quantity() == SQUARED)
            || problem.rules().iter().any(|rule| capped(rule).is_some());
        // An enumeration cannot use swaps, and would meet every numbering that they relate.
        (is_capped && problem.spare() == 0 && 2 * swaps.len() < order.len()).then(|| {
            let instance = instance.as_ref().filter(|_| index < fitting);
            instance.and_then(|instance| squares(instance, &order, limits)).unwrap_or(Squares {
                weights: vec![0; 1 + problem.rules().len() + limits.len()],
                shift: 0,
                squares: Vec::new(),
            })
        })
    };
    let crowd = |limits: &Vec<i128>| match refutation(problem, limits) {
        Some(Argument::Crowd { labels, .. }) => problem.labels().values()[labels].to_vec(),
        _ => Vec::new(),
    };
    // Two symmetries that first move the same place, to the same place, give the same ceiling.
    let first_move = |map: &Vec<Place>| order.iter().find(|&&p| map[p] != p).map(|&p| (p, map[p]));
    let mut seen = HashSet::new();
    let maps = problem.symmetries().into_iter().skip(1).map(|symmetry| symmetry.images);
    let (first, rest): (Vec<_>, Vec<_>) = maps.partition(|map| seen.insert(first_move(map)));
    Hints {
        symmetries: first.into_iter().chain(rest).take(MOST_NUMBERS / order.len()).collect(),
        squares: limits.iter().enumerate().map(enumeration).collect(),
        crowds: limits.iter().map(crowd).collect(),
        swaps,
        order,
    }
}

/// The family whose deviations a rule caps.
fn capped(rule: &Rule) -> Option<Family> {
    match rule.condition()? {
        (
            family,
            Condition::Balanced | Condition::Values(Aggregate::Sum, ValueTest::Within(..)),
        ) => Some(family),
        _ => None,
    }
}

/// Places that are in the same groups can be swapped. So can two groups of one size, if they are
/// of the only family in use and meet no others. Each is swapped with the last of its kind, so that
/// those which are still empty stay linked as places are filled.
fn swaps(problem: &Problem, order: &[Place]) -> Vec<Vec<Place>> {
    if problem.rules().iter().any(|rule| rule.condition().is_none()) {
        return Vec::new();
    }
    let (places, families) = (problem.places(), problem.families());
    let groups = families.iter().flat_map(|&family| places.groups(family)).collect_vec();
    let mut groups_of = vec![Vec::new(); places.count()];
    for (index, group) in groups.iter().enumerate() {
        group.iter().for_each(|&place| groups_of[place].push(index));
    }
    let is_free = |place: &Place| problem.pins().iter().all(|pin| pin.0 != *place);
    let swap = |a: &[Place], b: &[Place]| {
        let mut map = places.all().collect_vec();
        a.iter().zip(b).for_each(|(a, b)| map.swap(a.0, b.0));
        map
    };
    let twins = order.iter().filter(|place| is_free(place)).map(std::slice::from_ref);
    let twins = twins.into_group_map_by(|place| &groups_of[place[0]]).into_values();
    let is_loose = |place: &Place| is_free(place) && groups_of[*place].len() == 1;
    let met = order.iter().filter_map(|&place| groups_of[place].first()).unique();
    let loose = met.map(|&index| &groups[index][..]);
    let loose = loose.filter(|group| families.len() == 1 && group.iter().all(is_loose));
    let kinds = twins.chain(loose.into_group_map_by(|group| group.len()).into_values()).sorted();
    let with_last = |mut kind: Vec<&[Place]>| {
        let last = kind.pop().unwrap_or_default();
        kind.into_iter().map(|each| swap(each, last)).collect_vec()
    };
    kinds.flat_map(with_last).collect()
}

/// The search's own ellipsoid, on places instead of slots and rounded to whole numbers.
fn squares(instance: &Instance, order: &[Place], limits: &[i128]) -> Option<Squares> {
    let (problem, count) = (instance.problem, order.len());
    let all_limits = [&instance.rule_limits, limits].concat();
    let found = usual_weights(instance, &all_limits);
    let (rule_weights, goal_weights) = found.split_at(instance.rule_limits.len());

    // Each demand's groups, and its weight, which is `None` where its sums are exact.
    let everything = problem.places().all().collect_vec();
    let mut demands = vec![(vec![&everything[..]], None)];
    for rule in problem.rules() {
        let Some(family) = capped(rule) else {
            demands.push((Vec::new(), Some(0.0)));
            continue;
        };
        let groups = problem.places().groups(family).iter().map(AsRef::as_ref).collect_vec();
        let mut objectives = instance.objectives.iter().zip(rule_weights);
        let own = objectives.find(|(objective, _)| objective.expression.groups == groups);
        let is_pairing = instance.paired && own.is_none() && family == Family::Opposite;
        demands.push((groups, (!is_pairing).then_some(own.map_or(0.0, |(_, &weight)| weight))));
    }
    for (((goal, own), &weight), &limit) in
        problem.goals().iter().zip(instance.goals()).zip(goal_weights).zip(limits)
    {
        let sign = match goal.balancing() {
            Some(measure) => f64::from(measure != Measure::Misses || limit <= 0),
            None => -f64::from(goal.quantity() == SQUARED),
        };
        demands.push((own.expression.groups.clone(), Some(sign * weight)));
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
        Some(matrix(&weights(0.0)).diagonal().amax()).filter(|&steepest| steepest > 0.0)?;
    let weights = weights(EXACT_WEIGHT * steepest);
    let most = LARGEST_ENTRY.min(LARGEST_TOTAL / (instance.norm * count as f64));
    let scale =
        most / matrix(&weights).amax().max(weights.iter().fold(0.0, |most, w| w.abs().max(most)));
    let weights = weights.iter().map(|weight| (weight * scale).trunc()).collect_vec();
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
            weights: weights.iter().map(|weight| weight.abs() as i64).collect(),
            shift: shift as i64,
            squares: (0..count).map(form).collect(),
        })
    })
}
