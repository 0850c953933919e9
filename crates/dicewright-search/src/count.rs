//! Counts and lists numberings.

use std::ops::ControlFlow;

use dicewright_core::Problem;

use crate::argument::refutation;
use crate::enumerate::{Listener, enumerate};
use crate::exact::Tree;
use crate::instance::{Formulation, Instance};
use crate::number::Counts;
use crate::record::Record;
use crate::run::Run;
use crate::solve::{admit_start, optimise};
use crate::{Count, Error, Options, Part, burnside};

/// How many numberings keep the rules or, with goals, how many are optimal.
pub fn count(problem: &Problem, options: &Options) -> Result<Count, Error> {
    search(problem, options, None)
}

/// As [`count`], and calls `each` with one numbering of every class up to reflection: its labels
/// in the order of the places. The order is the same on every run, and memory does not grow with
/// the list.
///
/// `each` may break to end the list. The count is then still exact if it is nearly free to finish.
pub fn list(
    problem: &Problem,
    options: &Options,
    mut each: impl FnMut(&[i64]) -> ControlFlow<()>,
) -> Result<Count, Error> {
    search(problem, options, Some(&mut each))
}

fn search(problem: &Problem, options: &Options, each: Option<Listener>) -> Result<Count, Error> {
    let run = Run::new(options);
    let start = admit_start(problem, options)?;
    let is_open =
        |instance: &Instance| !instance.has_puzzle_rules() || refutation(problem, &[]).is_none();
    let Some(instance) = Instance::new(Formulation::new(problem)).filter(is_open) else {
        let record = Record::none_exists(problem);
        return Ok(finish(
            problem,
            &record,
            Counts::default(),
            true,
            record.part(problem, None, options, 0),
        ));
    };
    let tree = Tree::new(&instance, options.shard);
    let mut record = Record::at_root(&instance, None);
    let mut ready = true;
    if !problem.goals().is_empty() {
        record = optimise(&tree, &run, start, &[])?;
        ready = record.is_finished(problem);
        run.allow(1.0);
    }
    let whole = record.for_the_whole(&instance, options);

    let formula = burnside::count(&instance, &tree.group);
    let (mut counts, mut finished) = (Counts::default(), ready);
    let mut unsettled = !record.is_sure(problem);
    if ready && !record.empty && (each.is_some() || formula.is_none()) {
        let limits = record.limits_holding(&instance, problem.goals().len());
        let found = enumerate(&tree, &run, &limits, each, formula.is_none(), &whole)?;
        (counts, finished, unsettled) =
            (found.counts, found.is_done && !found.has_doubt, found.has_doubt);
    }
    if let Some(formula) = formula {
        // The first shard carries the whole of a count that needs no search.
        let is_first = options.shard.is_none_or(|shard| shard.index() == 1);
        (counts, finished) = (if is_first { formula } else { Counts::default() }, true);
    }
    let part = record
        .part(problem, Some(&tree), options, run.nodes())
        .map(|part| Part { finished, ..part });
    let is_whole = options.shard.is_none_or(|shard| shard.of() == 1);
    Ok(Count {
        nodes: run.nodes(),
        unsettled,
        ..finish(problem, &whole, counts, finished && is_whole, part)
    })
}

pub(crate) fn finish(
    problem: &Problem,
    record: &Record,
    counts: Counts,
    exact: bool,
    part: Option<Part>,
) -> Count {
    let part = part.map(|part| Part { counts: Some(counts.clone()), ..part });
    let goals = record.goals(problem);
    // What was counted may not be optimal. If any numbering exists, though, some optimum does.
    let is_proven = goals.iter().all(|goal| goal.proven);
    let exact = exact && (is_proven || record.empty);
    let Counts { total, up_to_rotation, up_to_reflection } =
        if is_proven { counts } else { Counts::at_least(record.best.is_some()) };
    Count {
        exact,
        unsettled: !record.is_sure(problem),
        total,
        up_to_rotation,
        up_to_reflection,
        goals,
        nodes: 0,
        part,
    }
}
