//! Claim: each variable made here has its value, in any numbering, among those on its list, and
//! those values keep the rows made here.
//!
//! The variables are the label of each place, and the sums, differences and counts of groups.

use std::collections::BTreeMap;

use super::store::{Row, Store, Tables, Term};
use crate::checked::{Result, add, divide, mul, sub, sum, whole};
use crate::meter::Meter;
use crate::problem::Problem;
use crate::shape::Group;

/// A number with more values than this gets no variable.
const MAX_VALUES: i128 = 2048;

/// A number, as variables times coefficients.
pub(super) type Linear = Vec<(usize, i128)>;

pub(super) struct Model<'a, 'm> {
    pub(super) problem: &'a Problem,
    pub(super) store: Store,
    pub(super) meter: &'a mut Meter<'m>,
    tables: Tables,
    /// The sum, or the difference, of each group that has been asked for.
    values: BTreeMap<(Group, bool), Linear>,
}

impl<'a, 'm> Model<'a, 'm> {
    /// The places, with rows for the copies of each label, for their total, and for the pins.
    pub(super) fn new(problem: &'a Problem, meter: &'a mut Meter<'m>) -> Result<Self> {
        let (store, tables, values) = Default::default();
        let mut model = Self { problem, store, meter, tables, values };
        let places = (0..problem.size()).map(|_| model.label()).collect::<Result<Group>>()?;
        for (&label, &copies) in &problem.copies {
            let terms = model.each_is(&places, 1, |held| held == label)?;
            model.row(terms, sub(whole(copies)?, whole(problem.spare)?)?, whole(copies)?)?;
        }
        if problem.spare == 0 {
            model.linear(&added(&places), problem.total, problem.total)?;
        }
        for &(place, label) in &problem.pins {
            model.linear(&[(place, 1)], label, label)?;
        }
        Ok(model)
    }

    /// A variable whose value is one of the labels.
    fn label(&mut self) -> Result<usize> {
        self.store.add_variable(self.problem.copies.keys().copied().collect(), self.meter)
    }

    /// A variable whose value is `low` and some steps, up to `high`, unless there are too many.
    pub(super) fn number(&mut self, low: i128, high: i128, step: i128) -> Result<Option<usize>> {
        let last = divide(sub(high, low)?, step)?.0.max(0);
        if last >= MAX_VALUES {
            return Ok(None);
        }
        let values = (0..=last).map(|steps| add(low, mul(steps, step)?)).collect::<Result<_>>()?;
        self.store.add_variable(values, self.meter).map(Some)
    }

    /// The term that adds some amount for each value of a variable.
    pub(super) fn term(
        &mut self,
        variable: usize,
        amount: impl FnMut(&i128) -> Result<i128>,
    ) -> Result<Term> {
        let amounts = self.store.values(variable).iter().map(amount).collect::<Result<_>>()?;
        Ok((variable, self.store.table(amounts, &mut self.tables, self.meter)?))
    }

    /// Terms that add `weight` for each of some variables whose value passes a test.
    pub(super) fn each_is<'v>(
        &mut self,
        variables: impl IntoIterator<Item = &'v usize>,
        weight: i128,
        test: impl Fn(i128) -> bool,
    ) -> Result<Vec<Term>> {
        let amount = |&value: &i128| Ok(if test(value) { weight } else { 0 });
        variables.into_iter().map(|&variable| self.term(variable, amount)).collect()
    }

    /// Adds a row. A bound that the terms cannot reach is drawn in to the one that they can.
    pub(super) fn row(&mut self, terms: Vec<Term>, low: i128, high: i128) -> Result<()> {
        let (least, most) = self.store.ends(&terms)?;
        self.store.add_row(Row { terms, low: low.max(least), high: high.min(most) }, self.meter)
    }

    pub(super) fn linear(&mut self, number: &[(usize, i128)], low: i128, high: i128) -> Result<()> {
        let term = |&(variable, times)| self.term(variable, |&value| mul(times, value));
        let terms = number.iter().map(term).collect::<Result<_>>()?;
        self.row(terms, low, high)
    }

    /// A group's sum or difference. It is one variable, unless that would have too many values.
    pub(super) fn value(&mut self, group: &Group, is_difference: bool) -> Result<Linear> {
        if let Some(known) = self.values.get(&(group.clone(), is_difference)) {
            return Ok(known.clone());
        }
        let labels = &self.problem.labels;
        let lowest = |count| sum(labels.iter().take(count).copied().map(Ok));
        let highest = |count| sum(labels.iter().rev().take(count).copied().map(Ok));
        let spans =
            labels.windows(group.len()).map(|run| sub(run[run.len().saturating_sub(1)], run[0]));
        let closest = || spans.clone().try_fold(i128::MAX, |least, span| Ok(least.min(span?)));
        let (mut number, low, high) = match is_difference {
            true => (self.spread(group)?, closest()?, sub(highest(1)?, lowest(1)?)?),
            false => (added(group), lowest(group.len())?, highest(group.len())?),
        };
        if let Some(variable) = self.number(low, high, self.problem.label_step)? {
            number.push((variable, -1));
            self.linear(&number, 0, 0)?;
            number = vec![(variable, 1)];
        }
        self.values.insert((group.clone(), is_difference), number.clone());
        Ok(number)
    }

    /// A group's highest label less its lowest. Each is on one side of all its labels, and is held.
    fn spread(&mut self, group: &Group) -> Result<Linear> {
        let (highest, lowest) = (self.label()?, self.label()?);
        for &place in group {
            self.linear(&[(highest, 1), (place, -1)], 0, i128::MAX)?;
            self.linear(&[(place, 1), (lowest, -1)], 0, i128::MAX)?;
        }
        for &label in self.problem.copies.keys() {
            for end in [highest, lowest] {
                self.needs_one(end, label, group, label)?;
            }
        }
        Ok(vec![(highest, 1), (lowest, -1)])
    }

    /// Adds that if a variable has the value `own`, one of some places holds `other`.
    pub(super) fn needs_one(
        &mut self,
        variable: usize,
        own: i128,
        places: &Group,
        other: i128,
    ) -> Result<()> {
        let mut terms = self.each_is(places, 1, |held| held == other)?;
        terms.extend(self.each_is([&variable], -1, |held| held == own)?);
        self.row(terms, 0, i128::MAX)
    }

    /// A variable for how many places of a group hold a label.
    pub(super) fn holders(&mut self, group: &Group, label: i128) -> Result<usize> {
        let most = whole(group.len().min(self.problem.copies[&label]))?;
        let count = self.store.add_variable((0..=most).collect(), self.meter)?;
        let mut terms = self.each_is(group, 1, |held| held == label)?;
        terms.push(self.term(count, |&count| sub(0, count))?);
        self.row(terms, 0, 0)?;
        Ok(count)
    }
}

fn added(group: &Group) -> Linear {
    group.iter().map(|&place| (place, 1)).collect()
}

/// The variable that a number is, if it is one.
pub(super) fn variable(number: &Linear) -> Option<usize> {
    if let [(variable, 1)] = number[..] { Some(variable) } else { None }
}
