//! The rules and goals, and the score of a numbering.
//!
//! A label's *value* is its distance from the mean, in the largest unit that makes all of those
//! and the step whole. A group's deviation is then the sum of its values, and every cost is whole.

use std::collections::{BTreeSet, BinaryHeap};

use crate::certificate::Certificate;
use crate::checked::{Result, abs, add, divide, ensure, gcd, invalid, mul, sub, sum, whole};
use crate::shape::{Groups, Places};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Measure {
    Squared,
    Absolute,
    Worst,
    Misses,
}

#[derive(Clone, Copy)]
pub(crate) enum Test {
    /// The measure of the deviations is at most this.
    AtMost(Measure, i128),
    /// Every sum of labels is in this range.
    Within(i128, i128),
}

/// A test of some groups.
#[derive(Clone)]
pub(crate) struct Demand {
    pub(crate) groups: Groups,
    pub(crate) test: Test,
}

pub(crate) struct Problem {
    pub(crate) places: Places,
    /// Ascending.
    pub(crate) values: Vec<i128>,
    /// The greatest common divisor of the differences between labels, as a difference of values.
    pub(crate) step: i128,
    /// A value is `count` times a label, less `total`, over `unit`.
    pub(crate) count: i128,
    total: i128,
    pub(crate) unit: i128,
    /// Each is a place and its value.
    pub(crate) pins: Vec<(usize, i128)>,
    pub(crate) rules: Vec<Demand>,
    pub(crate) goals: Vec<(Groups, Measure)>,
}

impl Problem {
    pub(crate) fn new(certificate: &Certificate) -> Result<Self> {
        let question = &certificate.problem;
        let mut places = Places::new(&certificate.shape, &question.on)?;
        question.groups.iter().try_for_each(|(name, groups)| places.add(name, groups))?;
        ensure(
            question.labels.len() == places.corners.len(),
            "there is not one label for each place",
        )?;
        let labels = Vec::from_iter(question.labels.iter().map(|&label| i128::from(label)));
        let (count, total) = (whole(labels.len())?, sum(labels.iter().copied().map(Ok))?);
        let step =
            labels.iter().try_fold(0, |step, &label| gcd(step, sub(label, labels[0])?))?.max(1);
        let unit = gcd(sub(mul(count, labels[0])?, total)?, mul(count, step)?)?;
        let step = divide(mul(count, step)?, unit)?.0;
        let (values, pins, rules, goals) = Default::default();
        let mut problem = Self { places, values, step, count, total, unit, pins, rules, goals };

        problem.values = problem.values_of(&question.labels)?;
        problem.values.sort_unstable();
        for &(place, label) in &question.pins {
            ensure(
                place < labels.len() && question.labels.contains(&label),
                "a pin has a wrong place or label",
            )?;
            problem.pins.push((place, problem.values_of(&[label])?[0]));
        }
        problem.rules =
            question.rules.iter().map(|rule| problem.rule(rule)).collect::<Result<_>>()?;
        problem.goals =
            question.goals.iter().map(|goal| problem.goal(goal)).collect::<Result<_>>()?;
        Ok(problem)
    }

    fn values_of(&self, labels: &[i64]) -> Result<Vec<i128>> {
        labels
            .iter()
            .map(|&label| Ok(divide(self.scaled(label.into(), 1)?, self.unit)?.0))
            .collect()
    }

    /// `unit` times the deviation of a sum of `size` labels.
    fn scaled(&self, sum: i128, size: usize) -> Result<i128> {
        sub(mul(self.count, sum)?, mul(self.total, whole(size)?)?)
    }

    fn family(&self, name: &str) -> Result<Groups> {
        let groups = self.places.families.get(name).filter(|groups| !groups.is_empty());
        groups.cloned().ok_or_else(|| invalid(format!("there is no family {name:?}")))
    }

    fn rule(&self, text: &str) -> Result<Demand> {
        let (name, condition) = text.split_at(text.find([':', '=']).unwrap_or(text.len()));
        let number = |text: &str| {
            text.parse::<i64>().map(i128::from).map_err(|_| invalid("a rule has a wrong number"))
        };
        let test = match condition
            .strip_prefix('=')
            .map(|range| range.split_once("..").unwrap_or((range, range)))
        {
            Some((low, high)) => Test::Within(number(low)?, number(high)?),
            None if condition.is_empty() => Test::AtMost(Measure::Worst, sub(self.step, 1)?),
            None => return Err(invalid(format!("the rule {text:?} is not covered"))),
        };
        Ok(Demand { groups: self.family(name)?, test })
    }

    fn goal(&self, text: &str) -> Result<(Groups, Measure)> {
        let (names, measure) = match text.split_once(':') {
            Some((names, "squared")) => (names, Measure::Squared),
            Some((names, "absolute")) => (names, Measure::Absolute),
            Some((names, "worst")) => (names, Measure::Worst),
            Some((names, "misses")) => (names, Measure::Misses),
            _ => return Err(invalid(format!("the goal {text:?} is not covered"))),
        };
        let families =
            BTreeSet::from_iter(names.split('+')).into_iter().map(|name| self.family(name));
        Ok((families.collect::<Result<Vec<_>>>()?.concat(), measure))
    }

    /// That the values add up to zero, then the rules, then a limit on each of the first goals.
    pub(crate) fn demands(&self, limits: &[i128]) -> Vec<Demand> {
        let total = Demand {
            groups: vec![(0..self.values.len()).collect()],
            test: Test::AtMost(Measure::Worst, 0),
        };
        let goals = self.goals.iter().zip(limits);
        let goals = goals.map(|((groups, measure), &limit)| Demand {
            groups: groups.clone(),
            test: Test::AtMost(*measure, limit),
        });
        [total].into_iter().chain(self.rules.clone()).chain(goals).collect()
    }

    /// A measure's cost, once one more group has this deviation.
    #[inline(always)]
    pub(crate) fn charge(&self, measure: Measure, cost: i128, deviation: i128) -> Result<i128> {
        match measure {
            Measure::Squared => add(cost, mul(deviation, deviation)?),
            Measure::Absolute => add(cost, abs(deviation)?),
            Measure::Worst => Ok(cost.max(abs(deviation)?)),
            Measure::Misses => add(cost, (abs(deviation)? >= self.step).into()),
        }
    }

    /// The least size of a deviation of `size` places. All values agree modulo the step.
    pub(crate) fn floor(&self, size: usize) -> Result<i128> {
        let remainder = divide(mul(whole(size)?, self.values[0])?, self.step)?.1;
        Ok(remainder.min(sub(self.step, remainder)?))
    }

    /// The least and the most that a test allows one deviation of `size` places, if it limits it.
    pub(crate) fn window(&self, test: Test, size: usize) -> Result<Option<(i128, i128)>> {
        let (low, high) = match test {
            Test::AtMost(Measure::Squared, most) => {
                (sub(0, most.max(0).isqrt())?, most.max(0).isqrt())
            }
            Test::AtMost(Measure::Absolute | Measure::Worst, most) => (sub(0, most)?, most),
            Test::AtMost(Measure::Misses, ..1) => (sub(1, self.step)?, sub(self.step, 1)?),
            Test::AtMost(Measure::Misses, _) => return Ok(None),
            Test::Within(low, high) => {
                let under = divide(sub(self.scaled(low, size)?, 1)?, self.unit)?.0;
                (add(under, 1)?, divide(self.scaled(high, size)?, self.unit)?.0)
            }
        };
        // Each end moves inwards to the nearest deviation with the right remainder.
        let sample = mul(whole(size)?, self.values[0])?;
        let (rise, fall) =
            (divide(sub(sample, low)?, self.step)?.1, divide(sub(high, sample)?, self.step)?.1);
        Ok(Some((add(low, rise)?, sub(high, fall)?)))
    }

    /// The cost of each goal, if these are the problem's labels and keep its pins and rules.
    pub(crate) fn score(&self, labels: &[i64], stock: &[i64]) -> Result<Vec<i128>> {
        let sorted = |labels: &[i64]| BinaryHeap::from(labels.to_vec()).into_sorted_vec();
        ensure(sorted(labels) == sorted(stock), "the numbering has other labels than the problem")?;
        let values = self.values_of(labels)?;
        ensure(
            self.pins.iter().all(|&(place, value)| values[place] == value),
            "the numbering breaks a pin",
        )?;
        let deviation = |group: &BTreeSet<usize>| sum(group.iter().map(|&place| Ok(values[place])));
        for Demand { groups, test } in &self.rules {
            for group in groups {
                let (window, found) = (self.window(*test, group.len())?, deviation(group)?);
                ensure(
                    window.is_none_or(|(low, high)| (low..=high).contains(&found)),
                    "the numbering breaks a rule",
                )?;
            }
        }
        let cost = |(groups, measure): &(Groups, Measure)| {
            groups.iter().try_fold(0, |cost, group| self.charge(*measure, cost, deviation(group)?))
        };
        self.goals.iter().map(cost).collect()
    }
}
