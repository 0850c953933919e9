//! Meets the rules, then minimises each goal in turn.

use dicewright_core::Problem;

use crate::exact::Tree;
use crate::instance::{Formulation, Instance};
use crate::record::{Record, Scored};
use crate::run::Run;
use crate::spread::spread_symbols;
use crate::stage::Stage;
use crate::{Error, Options, Solution};

/// A goal that is not proven in time leaves this share of it to the later ones.
const KEPT_FOR_LATER_GOALS: f64 = 0.1;

/// The best numbering of a problem. Among equally good ones, symbols are spread evenly.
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
    let Some(instance) = Instance::new(Formulation::new(problem)) else {
        let record = Record::none_exists(problem);
        return Ok(Solution {
            part: record.part(problem, None, options, 0),
            ..record.solution(problem, 0)
        });
    };
    let tree = Tree::new(&instance, options.shard);
    let mut record = optimise(&tree, &run, start, optima)?;
    if problem.labels().symbols().is_some() && options.shard.is_none() {
        run.allow(1.0);
        spread_symbols(&instance, &run, &mut record)?;
    }
    let part = record.part(problem, Some(&tree), options, run.nodes());
    Ok(Solution { part, ..record.for_the_whole(&instance, options).solution(problem, run.nodes()) })
}

pub(crate) fn admit_start(problem: &Problem, options: &Options) -> Result<Option<Scored>, Error> {
    options
        .start
        .clone()
        .map(|labels| Scored::new(problem, labels).map_err(Error::Start))
        .transpose()
}

pub(crate) fn optimise(
    tree: &Tree,
    run: &Run,
    start: Option<Scored>,
    optima: &[i128],
) -> Result<Record, Error> {
    let (goals, has_symbols) =
        (tree.instance.goals().len(), tree.instance.problem.labels().symbols().is_some());
    let mut record = Record::at_root(tree.instance, start);
    if record.best.is_none() {
        Stage::new(tree, run, None, &mut record).search(None)?;
    }
    for goal in 0..if record.best.is_some() { goals } else { 0 } {
        run.allow(if goal + 1 < goals || has_symbols { 1.0 - KEPT_FOR_LATER_GOALS } else { 1.0 });
        Stage::new(tree, run, Some(goal), &mut record).search(optima.get(goal).copied())?;
        record.bounds[goal] =
            record.bounds[goal].max(optima.get(goal).copied().unwrap_or(i128::MIN));
    }
    Ok(record)
}
