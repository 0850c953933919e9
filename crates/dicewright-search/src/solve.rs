//! Meets the rules, then minimises each goal in turn.

use dicewright_core::{Die, Problem};
use itertools::Itertools;
use num_bigint::BigUint;

use crate::exact::Tree;
use crate::model::{Model, tolerance};
use crate::run::Run;
use crate::stage::Stage;
use crate::{Error, GoalResult, Number, Options, Part, Solution, Status};

/// A goal that is not proven in time leaves this share of it to the later ones.
const KEPT_FOR_LATER_GOALS: f64 = 0.1;

/// The best numbering of a problem.
///
/// A search that finishes gives the same numbering for the same problem, seed and start.
pub fn solve(problem: &Problem, options: &Options) -> Result<Solution, Error> {
    solve_knowing(problem, options, &[])
}

/// As [`solve`], but each goal's search ends as soon as it reaches its entry in `optima`.
pub(crate) fn solve_knowing(
    problem: &Problem,
    options: &Options,
    optima: &[i128],
) -> Result<Solution, Error> {
    let run = Run::new(options);
    let start = admit_start(problem, options)?;
    let Some(model) = Model::new(problem) else {
        let part = Part::blank(problem, None, options);
        return Ok(Solution { part, ..Record::none_exists(problem).solution(problem, 0) });
    };
    let tree = Tree::new(&model, options.shard);
    let record = optimise(&tree, &run, start, optima);
    let part = record.part(&tree, &run);
    Ok(Solution { part, ..record.for_the_whole(&model, options).solution(problem, run.nodes()) })
}

pub(crate) fn admit_start(problem: &Problem, options: &Options) -> Result<Option<Die>, Error> {
    options.start.clone().map(|labels| problem.admit(labels).map_err(Error::Start)).transpose()
}

pub(crate) fn optimise(tree: &Tree, run: &Run, start: Option<Die>, optima: &[i128]) -> Record {
    let goals = tree.model.goals().len();
    let mut record = Record { bounds: root_bounds(tree.model), best: start, empty: false };
    if record.best.is_none() {
        Stage::new(tree, run, None, &mut record).search(None);
    }
    for goal in 0..if record.best.is_some() { goals } else { 0 } {
        run.allow(if goal + 1 < goals { 1.0 - KEPT_FOR_LATER_GOALS } else { 1.0 });
        Stage::new(tree, run, Some(goal), &mut record).search(optima.get(goal).copied());
    }
    record
}

pub(crate) fn root_bounds(model: &Model) -> Vec<i128> {
    model.goals().iter().map(|objective| objective.root_bound(model)).collect()
}

/// What a search has established about the tree, or the shard, that it was given.
#[derive(Clone)]
pub(crate) struct Record {
    /// It has passed the plain scorer.
    pub(crate) best: Option<Die>,
    /// For each goal, in ticks: nothing does better, and keeps up with `best` on earlier goals.
    pub(crate) bounds: Vec<i128>,
    /// Whether it is proven that there is no numbering.
    pub(crate) empty: bool,
}

impl Record {
    pub(crate) fn none_exists(problem: &Problem) -> Self {
        Self { best: None, bounds: vec![0; problem.goals().len()], empty: true }
    }

    /// The value of each goal on the best numbering; none without one.
    pub(crate) fn ticks(&self, problem: &Problem) -> Vec<i128> {
        problem.goals().iter().filter_map(|&goal| self.best.as_ref()?.ticks(goal)).collect()
    }

    /// The rules' limits, then limits that hold the first `goals` goals to their best values.
    pub(crate) fn limits_holding(&self, model: &Model, goals: usize) -> Vec<i128> {
        let ticks = self.ticks(model.problem);
        let held = (0..goals.min(ticks.len())).map(|index| {
            let (ticks, bound) = (ticks[index], self.bounds[index]);
            let slack = tolerance(model.problem.goals()[index]);
            // Ties are measured from the proven least, so that they cannot creep upwards.
            slack + if ticks <= bound + slack { ticks.min(bound) } else { ticks }
        });
        model.rule_limits.iter().copied().chain(held).collect()
    }

    pub(crate) fn goals(&self, problem: &Problem) -> Vec<GoalResult> {
        let ticks = self.ticks(problem);
        let result = |(index, (&goal, &bound)): (usize, (_, &i128))| {
            let value = self.best.as_ref().and_then(|die| die.value(goal));
            let proven = ticks.get(index).is_some_and(|&ticks| ticks <= bound + tolerance(goal));
            let bound = value.filter(|_| proven).unwrap_or(problem.labels().value(goal, bound));
            GoalResult { goal, value, bound, proven }
        };
        problem.goals().iter().zip(&self.bounds).enumerate().map(result).collect()
    }

    pub(crate) fn status(&self, problem: &Problem) -> Status {
        match self.best {
            Some(_) if self.goals(problem).iter().all(|goal| goal.proven) => Status::Optimal,
            Some(_) => Status::Feasible,
            None if self.empty => Status::Infeasible,
            None => Status::Unknown,
        }
    }

    pub(crate) fn is_finished(&self, problem: &Problem) -> bool {
        matches!(self.status(problem), Status::Optimal | Status::Infeasible)
    }

    /// Drops what one shard of several cannot claim for the whole problem.
    pub(crate) fn for_the_whole(&self, model: &Model, options: &Options) -> Self {
        match options.shard {
            Some(shard) if shard.of() > 1 => {
                Self { best: self.best.clone(), bounds: root_bounds(model), empty: false }
            }
            _ => self.clone(),
        }
    }

    pub(crate) fn solution(self, problem: &Problem, nodes: u64) -> Solution {
        let (status, goals) = (self.status(problem), self.goals(problem));
        Solution { status, die: self.best, goals, nodes, part: None }
    }

    pub(crate) fn part(&self, tree: &Tree, run: &Run) -> Option<Part> {
        let problem = tree.model.problem;
        let number = |&bound: &i128| Number(BigUint::from(bound.unsigned_abs()));
        Part::blank(problem, Some(tree), run.options).map(|blank| Part {
            finished: self.is_finished(problem),
            best: self.best.as_ref().map(|die| die.labels().to_vec()),
            empty: self.empty,
            bounds: self.bounds.iter().map(number).collect_vec(),
            nodes: run.nodes(),
            ..blank
        })
    }
}

/// Orders two lists of goal values: the first goal on which they differ decides.
pub(crate) fn rank(problem: &Problem, first: &[i128], second: &[i128]) -> std::cmp::Ordering {
    let mut pairs = problem.goals().iter().zip(first.iter().zip(second));
    let differing = pairs.find(|&(&goal, (a, b))| (a - b).abs() > tolerance(goal));
    differing.map_or(std::cmp::Ordering::Equal, |(_, (a, b))| a.cmp(b))
}
