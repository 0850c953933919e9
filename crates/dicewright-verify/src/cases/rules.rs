//! Claim: a numbering that keeps a rule, or a limit on a goal, keeps the rows that are made for it.
//!
//! The converse is not needed, as a whole numbering is scored by the definitions. So a row is left
//! out where a number that it needs has no variable.

use std::collections::BTreeSet;

use super::model::{Linear, Model, variable};
use crate::checked::{Result, add, divide, sub, whole};
use crate::problem::{Goal, Measure, Quantity, Rule, Test};
use crate::score::{is_prime, pairs_among};
use crate::shape::Groups;

impl Model<'_, '_> {
    pub(super) fn keep(&mut self, rule: &Rule) -> Result<()> {
        let problem = self.problem;
        let successions = |is_cyclic| {
            let next = move |&label| Some((label, problem.next(label, is_cyclic)?));
            let places = problem.places.neighbors().iter().enumerate();
            places.flat_map(move |place| {
                problem.copies.keys().filter_map(next).map(move |pair| (place, pair))
            })
        };
        match *rule {
            Rule::Values(ref valued, test) => {
                self.test(problem.groups(&valued.family), valued.is_difference, test)?;
            }
            Rule::Gap(ref family, gap) => self.keep_apart(problem.groups(family), gap)?,
            Rule::Spindown => {
                for ((place, neighbors), (label, next)) in successions(false) {
                    self.needs_one(place, label, neighbors, next)?;
                }
            }
            Rule::Apart { is_cyclic } => {
                // Either the place lacks the label, or no neighbor has the next.
                for ((place, neighbors), (label, next)) in successions(is_cyclic) {
                    let all = whole(neighbors.len())?;
                    let mut terms = self.each_is(neighbors, 1, |held| held == next)?;
                    terms.extend(self.each_is([&place], all, |held| held == label)?);
                    self.row(terms, 0, all)?;
                }
            }
        }
        Ok(())
    }

    /// A group holds at most one label from each stretch that is shorter than the gap.
    fn keep_apart(&mut self, groups: &Groups, gap: i128) -> Result<()> {
        let problem = self.problem;
        for &first in problem.copies.keys() {
            let stretch = first..add(first, gap)?;
            if problem.labels.iter().filter(|label| stretch.contains(label)).count() > 1 {
                for group in groups {
                    let terms = self.each_is(group, 1, |held| stretch.contains(&held))?;
                    self.row(terms, 0, 1)?;
                }
            }
        }
        Ok(())
    }

    fn test(&mut self, groups: &Groups, is_difference: bool, test: Test) -> Result<()> {
        let numbers = groups.iter().map(|group| self.value(group, is_difference));
        let numbers = numbers.collect::<Result<Vec<Linear>>>()?;
        for (group, number) in groups.iter().zip(&numbers) {
            match (test, variable(number)) {
                (Test::Within(low, high), _) => self.linear(number, low, high)?,
                (Test::Balanced, _) => {
                    let reach = sub(self.problem.step, 1)?;
                    let (low, high) = self.problem.sums_near_target(reach, group.len())?;
                    self.linear(number, low, high)?;
                }
                (Test::Equal, _) => {
                    let first = numbers[0].iter().map(|&(v, times)| Ok((v, sub(0, times)?)));
                    self.linear(&[number.clone(), first.collect::<Result<_>>()?].concat(), 0, 0)?;
                }
                (Test::Prime, Some(variable)) => {
                    let mut primes = BTreeSet::new();
                    for &value in self.store.values(variable) {
                        primes.extend(is_prime(value, self.meter)?.then_some(value));
                    }
                    let terms = self.each_is([&variable], 1, |value| primes.contains(&value))?;
                    self.row(terms, 1, 1)?;
                }
                _ => {}
            }
        }
        let variables = numbers.iter().map(variable).collect::<Option<Vec<_>>>();
        match (test, variables) {
            (Test::Distinct | Test::Consecutive | Test::Progression, Some(variables)) => {
                self.keep_distinct(&variables, test)
            }
            _ => Ok(()),
        }
    }

    /// No value is taken twice, and all are taken if there are no more values than variables. In a run, each is from the lowest to that plus the run's length,
    /// and they add up to what a run does.
    fn keep_distinct(&mut self, variables: &[usize], test: Test) -> Result<()> {
        let values =
            BTreeSet::from_iter(variables.iter().flat_map(|&v| self.store.values(v)).copied());
        let must_take_all = values.len() <= variables.len();
        for &value in &values {
            let terms = self.each_is(variables, 1, |own| own == value)?;
            self.row(terms, must_take_all.into(), 1)?;
        }
        let (Some(&low), Some(&high)) = (values.first(), values.last()) else { return Ok(()) };
        let (count, rises) = (whole(variables.len())?, sub(whole(variables.len())?, 1)?);
        let longest = match test {
            Test::Consecutive => 1,
            Test::Progression if rises > 0 => divide(sub(high, low)?, rises)?.0,
            _ => return Ok(()),
        };
        let (Some(lowest), Some(step)) = (self.number(low, high, 1)?, self.number(1, longest, 1)?)
        else {
            return Ok(());
        };
        for &variable in variables {
            self.linear(&[(variable, 1), (lowest, -1)], 0, i128::MAX)?;
            self.linear(&[(variable, -1), (lowest, 1), (step, rises)], 0, i128::MAX)?;
        }
        let mut total = Vec::from_iter(variables.iter().map(|&variable| (variable, -1)));
        total.extend([(lowest, count), (step, pairs_among(count)?)]);
        self.linear(&total, 0, 0)
    }

    /// Holds a goal's cost to a limit.
    pub(super) fn limit(&mut self, goal: &Goal, limit: i128) -> Result<()> {
        let (problem, value) = (self.problem, goal.signed(limit)?);
        let mut terms = Vec::new();
        for (group, is_difference) in problem.measured(goal) {
            if goal.quantity == Quantity::Clashes {
                for (&label, _) in problem.copies.iter().filter(|entry| *entry.1 > 1) {
                    let holders = self.holders(group, label)?;
                    terms.push(self.term(holders, |&count| pairs_among(count))?);
                }
                continue;
            }
            let number = self.value(group, is_difference)?;
            let share = |own: i128| match goal.quantity {
                Quantity::Deviation(measure) => {
                    problem.share(measure, problem.deviation(own, group.len())?)
                }
                Quantity::Highest | Quantity::Clashes => Ok(own),
            };
            match (goal.quantity, goal.is_maximised, variable(&number)) {
                (Quantity::Highest, false, _) => self.linear(&number, i128::MIN, value)?,
                (Quantity::Deviation(Measure::Worst), false, _) => {
                    let (low, high) = problem.sums_near_target(value, group.len())?;
                    self.linear(&number, low, high)?;
                }
                (.., None) => return Ok(()),
                // This counts the groups that reach the value, of which there must be one.
                (Quantity::Highest | Quantity::Deviation(Measure::Worst), true, Some(variable)) => {
                    terms.push(self.term(variable, |&own| Ok((share(own)? >= value).into()))?);
                }
                (.., Some(variable)) => terms.push(self.term(variable, |&own| share(own))?),
            }
        }
        match (goal.quantity, goal.is_maximised) {
            (Quantity::Highest | Quantity::Deviation(Measure::Worst), false) => Ok(()),
            (Quantity::Highest | Quantity::Deviation(Measure::Worst), true) => {
                self.row(terms, 1, i128::MAX)
            }
            (_, false) => self.row(terms, i128::MIN, value),
            (_, true) => self.row(terms, value, i128::MAX),
        }
    }
}
