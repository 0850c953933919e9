//! Claim: every numbering that qualifies meets these demands on its groups' deviations.
//!
//! A label's *value* is its own deviation, so a group's deviation is the sum of its values. A rule
//! or a goal that does not bound deviations demands nothing, and is judged on whole numberings.

use crate::checked::{Result, add, divide, mul, sub, whole, within};
use crate::problem::{Measure, Problem, Quantity, Rule, Test, Valued};
use crate::shape::Group;

/// The most places in all the demands' groups, counting a place each time.
const MAX_MEMBERS: usize = 3_000_000;

#[derive(Clone, Copy)]
pub(super) enum Cap {
    /// The measure of the deviations is at most this.
    AtMost(Measure, i128),
    /// Every sum of labels is in this range.
    Within(i128, i128),
    /// The squares of the deviations add up to at least this.
    SquaresAtLeast(i128),
}

pub(super) struct Demand<'a> {
    pub(super) groups: Vec<&'a Group>,
    pub(super) cap: Cap,
}

/// That the values add up to zero, then one for each rule, then one for each limit.
pub(super) fn all<'a>(
    problem: &'a Problem,
    everywhere: &'a Group,
    limits: &[i128],
) -> Result<Vec<Demand<'a>>> {
    let exact = Cap::AtMost(Measure::Worst, 0);
    let (mut demands, mut members) = (vec![Demand { groups: vec![everywhere], cap: exact }], 0);
    let mut demand = |groups: Vec<&'a Group>, cap: Option<Cap>| {
        let groups = if cap.is_some() { groups } else { Vec::new() };
        members = groups.iter().fold(members, |members, group| group.len().saturating_add(members));
        demands.push(Demand { groups, cap: cap.unwrap_or(exact) });
        within(members <= MAX_MEMBERS, "its groups")
    };
    for rule in &problem.rules {
        let Rule::Values(Valued { family, is_difference: false }, test) = rule else {
            demand(Vec::new(), None)?;
            continue;
        };
        let cap = match *test {
            Test::Balanced => Some(Cap::AtMost(Measure::Worst, sub(problem.step, 1)?)),
            Test::Within(low, high) => Some(Cap::Within(low, high)),
            _ => None,
        };
        demand(problem.groups(family).iter().collect(), cap)?;
    }
    for (goal, &limit) in problem.goals.iter().zip(limits) {
        let cap = match (goal.quantity, goal.is_maximised) {
            (Quantity::Deviation(measure), false) => Some(Cap::AtMost(measure, limit)),
            (Quantity::Deviation(Measure::Squared), true) => {
                Some(Cap::SquaresAtLeast(sub(0, limit)?))
            }
            _ => None,
        };
        demand(problem.measured(goal).into_iter().map(|(group, _)| group).collect(), cap)?;
    }
    Ok(demands)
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
