//! Tries every value on every place in turn, looking for a numbering that meets the demands.
//!
//! It goes no deeper once a full group is outside its window, or the full groups and the floors of
//! the others pass a limit, or the squares so far pass their budget, or a ceiling is broken.

use std::collections::BTreeSet;

use crate::checked::{Error, Result, add, invalid, mul, sub, sum};
use crate::problem::{Demand, Measure, Problem, Test};
use crate::squares::Squares;

/// Nodes between one report of progress and the next.
const REPORT_INTERVAL: u64 = 1 << 18;

/// It hears how many values have been placed, and says whether to go on.
type Listener<'a> = &'a mut dyn FnMut(u64) -> bool;

/// What is checked when one place is filled. Other places are given by their depths.
#[derive(Clone, Default)]
struct Step {
    lowest: i128,
    highest: i128,
    ceilings: Vec<usize>,
    /// The groups that it fills.
    groups: Vec<Group>,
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
    squares: &'a Squares,
    steps: &'a [Step],
    /// Each different value, and how many copies of it are unused.
    stock: Vec<(i128, usize)>,
    placed: Vec<i128>,
    /// Each demand's cost, with the groups that are not full at their floors.
    costs: Vec<i128>,
    nodes: u64,
    keep_going: Listener<'a>,
}

/// Fails if any numbering meets the demands.
pub(crate) fn rule_out(
    problem: &Problem,
    demands: &[Demand],
    order: &[usize],
    ceilings: &[BTreeSet<usize>],
    squares: &Squares,
    keep_going: Listener,
) -> Result<()> {
    let mut depth_of = vec![0; order.len()];
    order.iter().enumerate().for_each(|(depth, &place)| depth_of[place] = depth);
    let mut steps = vec![Step { highest: i128::MAX, ..Step::default() }; order.len()];
    for (step, &place) in steps.iter_mut().zip(order) {
        // A value that is at least k others is at least the one with k below it.
        step.lowest =
            problem.values[ceilings.iter().filter(|above| above.contains(&place)).count()];
        step.ceilings = ceilings[place].iter().map(|&above| depth_of[above]).collect();
        for &(_, value) in problem.pins.iter().filter(|pin| pin.0 == place) {
            (step.lowest, step.highest) = (step.lowest.max(value), step.highest.min(value));
        }
    }
    let mut costs = vec![0; demands.len()];
    for (index, Demand { groups, test }) in demands.iter().enumerate() {
        for group in groups {
            let (window, mut charge) = (problem.window(*test, group.len())?, None);
            if let Test::AtMost(
                measure @ (Measure::Squared | Measure::Absolute | Measure::Misses),
                limit,
            ) = *test
            {
                let floor = problem.charge(measure, 0, problem.floor(group.len())?)?;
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
            steps[last].groups.push(Group { others, window, charge });
        }
    }
    let stock = problem.values.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
    Enumeration {
        problem,
        squares,
        steps: &steps,
        stock,
        placed: Vec::new(),
        costs,
        nodes: 0,
        keep_going,
    }
    .fill(squares.budget)
}

impl Enumeration<'_> {
    /// Fills the next place in every way. `room` is what is left of the squares' budget.
    fn fill(&mut self, room: i128) -> Result<()> {
        let Some(step) = self.steps.get(self.placed.len()) else {
            return Err(invalid("a numbering exists that the certificate says does not"));
        };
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
            if self.charge(step, value, add)? {
                self.count_node()?;
                self.stock[index].1 = fewer;
                self.placed.push(value);
                self.fill(room)?;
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
            let cost = self.problem.charge(measure, 0, add(self.sum_of(group)?, value)?)?;
            self.costs[demand] = apply(self.costs[demand], sub(cost, floor)?)?;
            is_within &= self.costs[demand] <= limit;
        }
        Ok(is_within)
    }

    fn count_node(&mut self) -> Result<()> {
        self.nodes = self.nodes.saturating_add(1);
        if self.nodes.is_multiple_of(REPORT_INTERVAL) && !(self.keep_going)(self.nodes) {
            Err(Error::Stopped)
        } else {
            Ok(())
        }
    }
}
