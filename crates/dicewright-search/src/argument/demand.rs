//! What a rule or a limit asks of one family's sums, loosened to a polytope.

use std::cmp::Reverse;

use dicewright_core::{Aggregate, Condition, Family, Group, Measure, Problem, Quantity, ValueTest};
use itertools::Itertools;

type Range = (i128, i128);

pub(super) struct Demand<'a> {
    pub(super) family: Family,
    pub(super) groups: &'a [Group],
    shape: Shape,
}

enum Shape {
    /// Each sum is in a range of its own.
    Within(Vec<Range>),
    /// They all differ, in one range.
    Distinct(Range),
    /// Sorted, they rise by a step, in one range.
    Run(i128, Range),
}

impl Demand<'_> {
    /// Sums whose weighted total is no less than that of any that meet the demand. By the
    /// rearrangement inequality, the heaviest take the highest numbers on offer.
    pub(super) fn best_sums(&self, weights: &[i64]) -> Vec<i128> {
        let heaviest = || (0..weights.len()).sorted_by_key(|&group| Reverse(weights[group]));
        let (mut sums, last) = (vec![0; weights.len()], weights.len() as i128 - 1);
        match self.shape {
            Shape::Within(ref ranges) => {
                let end =
                    |(range, &weight): (&Range, &i64)| if weight < 0 { range.0 } else { range.1 };
                return ranges.iter().zip(weights).map(end).collect();
            }
            Shape::Distinct((low, high)) => heaviest().zip(0..).for_each(|(group, rank)| {
                sums[group] = if weights[group] < 0 { low + last - rank } else { high - rank };
            }),
            Shape::Run(step, (low, high)) => {
                let top = if weights.iter().sum::<i64>() < 0 { low + step * last } else { high };
                heaviest().zip(0..).for_each(|(group, rank)| sums[group] = top - step * rank);
            }
        }
        sums
    }
}

/// Those of the rules, and of these limits on the first goals.
pub(super) fn all<'a>(problem: &'a Problem, limits: &[i128]) -> Vec<Demand<'a>> {
    let of_family = |family: Family| {
        let groups = problem.places().groups(family);
        let ranges =
            groups.iter().map(|group| range(problem, limits, family, group.len())).collect_vec();
        let whole =
            ranges.iter().copied().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let tests = problem.rules().iter().filter_map(|rule| rule.test());
        let shapes =
            tests.filter(|test| test.0 == family.into()).filter_map(|(_, test)| match test {
                ValueTest::Equal => Some(Shape::Run(0, whole)),
                ValueTest::Consecutive => Some(Shape::Run(1, whole)),
                ValueTest::Distinct | ValueTest::Progression => Some(Shape::Distinct(whole)),
                ValueTest::Within(..) | ValueTest::Prime => None,
            });
        let shapes = shapes.chain([Shape::Within(ranges)]);
        shapes.map(|shape| Demand { family, groups, shape }).collect_vec()
    };
    problem.families().into_iter().flat_map(of_family).collect()
}

/// What the sum of a group of one size can be, if nothing is known of the others.
fn range(problem: &Problem, limits: &[i128], family: Family, size: usize) -> Range {
    let (set, labels) = (problem.labels(), problem.labels().values());
    let total = |some: &[i64]| i128::from(some.iter().sum::<i64>());
    let any = (total(&labels[..size]), total(&labels[labels.len() - size..]));
    // A sum is that of the lowest label on each place, and so many steps.
    let near_target = |reach: i128| {
        let [lowest, centred] =
            [labels[0], set.centred(labels[0])].map(|x| i128::from(x) * size as i128);
        let sum = |steps: i128| lowest + i128::from(set.step()) * steps;
        let steps = |deviation: i128| deviation.div_euclid(set.centred_step().into());
        (sum(-steps(reach + centred)), sum(steps(reach - centred)))
    };
    let conditions = problem.rules().iter().filter_map(|rule| rule.condition());
    let ruled = conditions.filter(|rule| rule.0 == family).filter_map(|rule| match rule.1 {
        Condition::Balanced => Some(near_target((set.centred_step() - 1).into())),
        Condition::Values(Aggregate::Sum, ValueTest::Within(low, high)) => {
            Some((low.into(), high.into()))
        }
        Condition::Values(..) | Condition::Unlike | Condition::Gap(_) => None,
    });
    let goals = problem.goals().iter().zip(limits);
    let goals = goals
        .filter(|(goal, _)| !goal.is_maximised() && goal.valuations().contains(&family.into()));
    let limited = goals.filter_map(|(goal, &limit)| match goal.quantity() {
        Quantity::Highest => Some((any.0, limit)),
        Quantity::Deviation(Measure::Worst) => Some(near_target(limit)),
        Quantity::Deviation(_) | Quantity::Clashes | Quantity::Moment | Quantity::Odds => None,
    });
    ruled.chain(limited).fold(any, |all, one| (all.0.max(one.0), all.1.min(one.1)))
}
