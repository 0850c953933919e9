//! Claim: this visits, once, every numbering that meets the demands and keeps the ceilings.
//!
//! It tries every value on every place in turn. It goes no deeper once a full group is outside its
//! window, or the full groups and the floors of the others pass a limit, or the squares so far pass
//! their budget, or a pin or a ceiling is broken.

use std::collections::BTreeSet;

use super::demand::{Cap, Demand, floor, window};
use super::squares::Forms;
use crate::checked::{Result, add, invalid, mul, sub, sum};
use crate::meter::Meter;
use crate::problem::{Measure, Problem};

/// It takes the labels of a numbering, by place.
type Visitor<'a> = &'a mut dyn FnMut(Vec<i128>, &mut Meter) -> Result<()>;

/// What is checked when one place is filled. Other places are given by their depths.
#[derive(Clone, Default)]
struct Step {
    lowest: i128,
    highest: i128,
    ceilings: Vec<usize>,
    /// The groups that it fills.
    groups: Vec<Group>,
    /// The work of adding up those once.
    work: usize,
}

#[derive(Clone)]
struct Group {
    others: Vec<usize>,
    window: Option<(i128, i128)>,
    /// Where a demand adds up costs: its index, its measure and limit, and this group's floor cost.
    charge: Option<(usize, Measure, i128, i128)>,
}

struct Enumeration<'a> {
    problem: &'a Problem,
    squares: &'a Forms,
    steps: &'a [Step],
    /// Each different value, and how many copies of it are unused.
    stock: Vec<(i128, usize)>,
    placed: Vec<i128>,
    /// Each demand's cost, with the groups that are not full at their floors.
    costs: Vec<i128>,
    /// The depth at which each place is filled.
    depth_of: Vec<usize>,
    /// The label that has each value in `stock`.
    labels: Vec<i128>,
    visit: Visitor<'a>,
}

pub(super) fn each(
    problem: &Problem,
    demands: &[Demand],
    order: &[usize],
    ceilings: &[BTreeSet<usize>],
    squares: &Forms,
    visit: Visitor,
    meter: &mut Meter,
) -> Result<()> {
    let value = |label: i128| problem.deviation(label, 1);
    let mut depth_of = vec![0; order.len()];
    order.iter().enumerate().for_each(|(depth, &place)| depth_of[place] = depth);
    let mut steps = vec![Step { highest: i128::MAX, ..Step::default() }; order.len()];
    for (step, &place) in steps.iter_mut().zip(order) {
        // A value that is at least k others is at least the one with k below it.
        let below = ceilings.iter().filter(|above| above.contains(&place)).count();
        step.lowest = value(problem.labels[below])?;
        step.ceilings = ceilings[place].iter().map(|&above| depth_of[above]).collect();
        for &(_, label) in problem.pins.iter().filter(|pin| pin.0 == place) {
            let value = value(label)?;
            (step.lowest, step.highest) = (step.lowest.max(value), step.highest.min(value));
        }
    }
    let mut costs = vec![0; demands.len()];
    for (index, Demand { groups, cap }) in demands.iter().enumerate() {
        for group in groups {
            meter.charge(group.len(), 20)?;
            let (window, mut charge) = (window(problem, *cap, group.len())?, None);
            if let Cap::AtMost(
                measure @ (Measure::Squared | Measure::Absolute | Measure::Misses),
                limit,
            ) = *cap
            {
                let floor = problem.share(measure, floor(problem, group.len())?)?;
                (costs[index], charge) =
                    (add(costs[index], floor)?, Some((index, measure, limit, floor)));
            }
            let is_hopeless = charge.is_some_and(|(.., limit, _)| costs[index] > limit);
            if is_hopeless || window.is_some_and(|(low, high)| low > high) {
                return Ok(());
            }
            let mut others =
                Vec::from_iter(BTreeSet::from_iter(group.iter().map(|&place| depth_of[place])));
            let last = others.pop().ok_or_else(|| invalid("a group is empty"))?;
            steps[last].work = steps[last].work.saturating_add(group.len().div_ceil(4));
            steps[last].groups.push(Group { others, window, charge });
        }
    }
    let stock = problem.copies.iter().map(|(&label, &copies)| Ok((value(label)?, copies)));
    let (stock, labels) = (stock.collect::<Result<_>>()?, problem.copies.keys().copied().collect());
    let (steps, placed) = (&steps[..], Vec::new());
    Enumeration { problem, squares, steps, stock, placed, costs, depth_of, labels, visit }
        .fill(squares.budget, meter)
}

impl Enumeration<'_> {
    /// Fills the next place in every way. `room` is what is left of the squares' budget.
    fn fill(&mut self, room: i128, meter: &mut Meter) -> Result<()> {
        let Some(step) = self.steps.get(self.placed.len()) else {
            let index = |value| self.stock.partition_point(|entry| entry.0 < value);
            let labels = self.depth_of.iter().map(|&depth| self.labels[index(self.placed[depth])]);
            return (self.visit)(labels.collect(), meter);
        };
        meter.charge(1, step.work.saturating_add(self.stock.len()))?;
        let (mut lowest, mut highest) = (step.lowest, step.highest);
        highest =
            step.ceilings.iter().fold(highest, |highest, &above| highest.min(self.placed[above]));
        for group in &step.groups {
            if let Some((low, high)) = group.window {
                let so_far = self.sum_of(group)?;
                (lowest, highest) =
                    (lowest.max(sub(low, so_far)?), highest.min(sub(high, so_far)?));
            }
        }
        let form = self.squares.forms.get(self.placed.len()).map_or(&[0][..], Vec::as_slice);
        let so_far = sum(form.iter().zip(&self.placed).map(|(&a, &b)| mul(a, b)))?;
        let first = self.stock.partition_point(|entry| entry.0 < lowest);
        for index in first..self.stock.partition_point(|entry| entry.0 <= highest) {
            let (value, copies) = self.stock[index];
            let Some(fewer) = copies.checked_sub(1) else { continue };
            let term = add(so_far, mul(form.last().copied().unwrap_or(0), value)?)?;
            let room = sub(room, mul(term, term)?)?;
            if room < 0 {
                continue;
            }
            meter.charge(1, step.work)?;
            if self.charge(step, value, add)? {
                self.stock[index].1 = fewer;
                self.placed.push(value);
                self.fill(room, meter)?;
                self.placed.pop();
                self.stock[index].1 = copies;
            }
            self.charge(step, value, sub)?;
        }
        Ok(())
    }

    fn sum_of(&self, group: &Group) -> Result<i128> {
        sum(group.others.iter().map(|&depth| Ok(self.placed[depth])))
    }

    /// Adds, or takes back, what the groups that a value fills cost above their floors. It says
    /// whether the limits are kept.
    #[inline(always)]
    fn charge(
        &mut self,
        step: &Step,
        value: i128,
        apply: impl Fn(i128, i128) -> Result<i128>,
    ) -> Result<bool> {
        let mut is_within = true;
        for group in &step.groups {
            let Some((demand, measure, limit, floor)) = group.charge else { continue };
            let cost = self.problem.share(measure, add(self.sum_of(group)?, value)?)?;
            self.costs[demand] = apply(self.costs[demand], sub(cost, floor)?)?;
            is_within &= self.costs[demand] <= limit;
        }
        Ok(is_within)
    }
}
