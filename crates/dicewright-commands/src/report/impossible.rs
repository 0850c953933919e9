//! What a solution proves cannot be had.

use dicewright_core::{Family, Goal, Labels, Measure, Problem, Rule, Setting};
use dicewright_search::{Solution, Status};
use itertools::Itertools;

use crate::text::argument::{why_none, why_none_lower};

/// A bound must pass a ceiling by this share, as both are rounded.
const MARGIN: f64 = 1e-9;

/// One sentence for each thing that is proven impossible.
pub(super) fn impossible(problem: &Problem, solution: &Solution) -> Vec<String> {
    let given = match (problem.rules(), problem.pins()) {
        ([], []) => "with these labels",
        (_, []) => "under these rules",
        _ => "with these pins and rules",
    };
    if solution.status == Status::Infeasible {
        let is_balance = |rule: &Rule| rule.balancing().is_some();
        let families = problem.rules().iter().filter_map(|&rule| rule.balancing());
        let family = families.max_by_key(|&family| family == Family::Vertex);
        let only_balance = problem.pins().is_empty() && problem.rules().iter().all(is_balance);
        let advice = family.filter(|_| only_balance).map(|family| {
            format!("Perfect balance is impossible. To come as near as can be, make a rule a goal, such as {} {family}:squared.", Setting::Goal)
        });
        return why_none(problem).into_iter().chain(advice).collect();
    }
    let beyond_balance = solution.goals.iter().enumerate().filter(|(_, result)| {
        result.goal.balancing().is_some()
            && result.bound.to_f64() > ceiling(problem, result.goal) * (1.0 + MARGIN)
    });
    let sums = |goal: Goal| goal.families().join(" and ");
    let mut sentences = (beyond_balance.unique_by(|(_, result)| sums(result.goal)))
        .map(|(index, result)| {
            let given =
                if index == 0 { given } else { "while the earlier goals keep their values" };
            format!("Perfect balance of the {} sums is impossible {given}.", sums(result.goal))
        })
        .collect_vec();
    let best =
        solution.die.as_ref().filter(|_| solution.goals.first().is_some_and(|first| first.proven));
    sentences.extend(best.and_then(|best| why_none_lower(problem, best)));
    let ruled = problem.rules().iter().filter_map(|&rule| rule.balancing());
    let goals = problem.goals().iter().filter(|&&goal| goal.balancing().is_some());
    for family in ruled.chain(goals.flat_map(|goal| goal.families())).sorted().dedup() {
        let sizes =
            problem.places().groups(family).iter().map(|group| group.len()).sorted().dedup();
        sentences.extend(sizes.filter_map(|size| between_sums(problem.labels(), family, size)));
    }
    sentences
}

/// Says so if the target of a group of `size` places lies between two sums that it can have.
fn between_sums(labels: &Labels, family: Family, size: usize) -> Option<String> {
    let (target, step) = (labels.target(size), labels.step());
    let lowest = labels.values()[0] * size as i64;
    let rise: i64 = labels.values().iter().map(|label| label - labels.values()[0]).sum();
    let below = lowest + rise * size as i64 / (labels.values().len() as i64 * step) * step;
    (overshoot(labels, size) != 0).then(|| {
        format!(
            "Exact {family} sums of {target} are impossible, so {below} and {} count as balanced.",
            below + step
        )
    })
}

/// How far above its target, in centred units, the nearest possible sum of `size` labels is.
fn overshoot(labels: &Labels, size: usize) -> i64 {
    (labels.centred(labels.values()[0]) * size as i64).rem_euclid(labels.centred_step())
}

/// No numbering whose sums are all balanced has a larger value than this. A balanced sum is one
/// of the two nearest its target, and this takes the farther one every time.
fn ceiling(problem: &Problem, goal: Goal) -> f64 {
    let labels = problem.labels();
    let groups = goal.families().flat_map(|family| problem.places().groups(family));
    let sizes = groups.map(|group| match overshoot(labels, group.len()) {
        0 => 0,
        above => i128::from(above.max(labels.centred_step() - above)),
    });
    let ticks = match goal.balancing() {
        Some(Measure::Squared) => sizes.map(|size| size * size).sum(),
        Some(Measure::Absolute) => sizes.sum(),
        Some(Measure::Worst) => sizes.max().unwrap_or(0),
        Some(Measure::Misses) => 0,
        None => return f64::INFINITY,
    };
    labels.value(goal, ticks).to_f64()
}
