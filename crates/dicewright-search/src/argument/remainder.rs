//! The remainder of a family's total.
//!
//! Sound because, where every place is in equally many groups and every label is used, the sums
//! add up to that many times the labels. And n sums that rise by d from a add up to
//! n a + d n (n - 1) / 2.

use dicewright_core::{Aggregate, Problem, Rule, ValueTest};
use itertools::Itertools;
use num_integer::Integer;

use super::Argument;
use crate::instance::covers;

pub(super) fn refute(problem: &Problem) -> Option<Argument> {
    let places = problem.places();
    let argue = |&rule: &Rule| {
        let (valuation, test) = rule.test().filter(|(of, _)| of.aggregate == Aggregate::Sum)?;
        let groups = places.groups(valuation.family);
        let times = covers(places.count(), groups).into_iter().all_equal_value().ok()?;
        let total = i128::from(times) * i128::from(problem.labels().values().iter().sum::<i64>());
        let count = groups.len() as i128;
        let rise = count * (count - 1) / 2;
        let remainder = match test {
            ValueTest::Equal => total % count,
            ValueTest::Consecutive => (total - rise) % count,
            ValueTest::Progression => total % count.gcd(&rise),
            ValueTest::Within(..) | ValueTest::Distinct | ValueTest::Prime => 0,
        };
        (remainder != 0).then_some(Argument::Remainder { rule, total })
    };
    problem.rules().iter().filter(|_| problem.spare() == 0).find_map(argue)
}
