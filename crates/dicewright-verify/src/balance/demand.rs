//! Claim: every numbering that qualifies meets these demands on its groups' deviations.
//!
//! A label's *value* is its own deviation, so a group's deviation is the sum of its values. A rule
//! or a goal that does not bound deviations demands nothing, and is judged on whole numberings.

use crate::checked::{Result, add, divide, mul, sub, whole};
use crate::problem::{Goal, Measure, Problem, Quantity, Rule, Test};
use crate::shape::Group;

#[derive(Clone, Copy)]
pub(super) enum Cap {
    /// The measure of the deviations is at most this.
    AtMost(Measure, i128),
    /// Every sum of labels is in this range.
    Within(i128, i128),
    /// The squares of the deviations add up to at least this.
    SquaresAtLeast(i128),
}

pub(super) struct Demand {
    pub(super) groups: Vec<Group>,
    pub(super) cap: Cap,
}

/// That the values add up to zero, then one for each rule, then one for each limit.
pub(super) fn all(problem: &Problem, limits: &[i128]) -> Result<Vec<Demand>> {
    let exact = |groups| Demand { groups, cap: Cap::AtMost(Measure::Worst, 0) };
    let balanced = Cap::AtMost(Measure::Worst, sub(problem.step, 1)?);
    let of_rule = |rule: &Rule| match rule {
        Rule::Values(sums, Test::Balanced) => {
            Demand { groups: problem.groups(&sums.family).clone(), cap: balanced }
        }
        &Rule::Values(ref sums, Test::Within(low, high)) if !sums.is_difference => {
            Demand { groups: problem.groups(&sums.family).clone(), cap: Cap::Within(low, high) }
        }
        _ => exact(Vec::new()),
    };
    let of_goal = |(goal, &limit): (&Goal, &i128)| {
        let cap = match (goal.quantity, goal.is_maximised) {
            (Quantity::Deviation(measure), false) => Cap::AtMost(measure, limit),
            (Quantity::Deviation(Measure::Squared), true) => Cap::SquaresAtLeast(sub(0, limit)?),
            _ => return Ok(exact(Vec::new())),
        };
        let groups = problem.measured(goal).into_iter().map(|(group, _)| group.clone());
        Ok(Demand { groups: groups.collect(), cap })
    };
    let (rules, goals) = (problem.rules.iter().map(of_rule), problem.goals.iter().zip(limits));
    let total = exact(vec![(0..problem.size()).collect()]);
    [total].into_iter().chain(rules).map(Ok).chain(goals.map(of_goal)).collect()
}

/// One deviation that `size` places could have. All others agree with it modulo the step.
fn sample(problem: &Problem, size: usize) -> Result<i128> {
    mul(whole(size)?, problem.deviation(problem.labels[0], 1)?)
}

/// The least size of a deviation of `size` places.
pub(super) fn floor(problem: &Problem, size: usize) -> Result<i128> {
    let remainder = divide(sample(problem, size)?, problem.step)?.1;
    Ok(remainder.min(sub(problem.step, remainder)?))
}

/// The least and the most that a cap allows one deviation of `size` places, if it limits it.
pub(super) fn window(problem: &Problem, cap: Cap, size: usize) -> Result<Option<(i128, i128)>> {
    let step = problem.step;
    let (low, high) = match cap {
        Cap::AtMost(Measure::Squared, most) => (sub(0, most.max(0).isqrt())?, most.max(0).isqrt()),
        Cap::AtMost(Measure::Absolute | Measure::Worst, most) => (sub(0, most)?, most),
        Cap::AtMost(Measure::Misses, ..1) => (sub(1, step)?, sub(step, 1)?),
        Cap::AtMost(Measure::Misses, _) | Cap::SquaresAtLeast(_) => return Ok(None),
        Cap::Within(low, high) => {
            let under = divide(sub(problem.scaled(low, size)?, 1)?, problem.unit)?.0;
            (add(under, 1)?, problem.deviation(high, size)?)
        }
    };
    // Each end moves inwards to the nearest deviation with the right remainder.
    let sample = sample(problem, size)?;
    let (rise, fall) = (divide(sub(sample, low)?, step)?.1, divide(sub(high, sample)?, step)?.1);
    Ok(Some((add(low, rise)?, sub(high, fall)?)))
}
