//! Joins the parts of a sharded search into the answer of one whole search.

use std::time::Duration;

use dicewright_core::Problem;
use itertools::Itertools;

use crate::count::finish;
use crate::exact::Tree;
use crate::model::{Model, NO_LIMIT, tolerance};
use crate::part::hash_of;
use crate::solve::{Record, rank, root_bounds, solve_knowing};
use crate::{Count, Error, Number, Options, Part, Solution, Status};

/// How long a merge may spend on finding which of the optima one whole run would give.
const REPLAY_TIME: Duration = Duration::from_secs(10);

/// The solution from every part of a sharded [`solve`](crate::solve).
///
/// An unfinished part lends only the bounds that it reached. When the optimum is proven, the
/// numbering is the one that a whole run gives, if that run would meet it in its first seconds.
pub fn merge_solutions(problem: &Problem, parts: &[Part]) -> Result<Solution, Error> {
    let (mut record, _) = join(problem, parts, false)?;
    if record.status(problem) == Status::Optimal {
        let values = record.ticks(problem).into_iter().zip(&record.bounds);
        let optima = values.map(|(value, &bound)| value.min(bound)).collect_vec();
        let Part { seed, start, .. } = parts[0].clone();
        let options = Options { seed, start, time_limit: Some(REPLAY_TIME), ..Options::default() };
        let replay =
            Record { best: solve_knowing(problem, &options, &optima)?.die, ..record.clone() };
        if replay.status(problem) == Status::Optimal {
            record = replay;
        }
    }
    Ok(record.solution(problem, nodes(parts)))
}

/// The count from every part of a sharded [`count`](crate::count) or [`list`](crate::list).
pub fn merge_counts(problem: &Problem, parts: &[Part]) -> Result<Count, Error> {
    let (record, level) = join(problem, parts, true)?;
    let sum = |kind: usize| {
        let counted = parts.iter().zip(&level).filter(|(_, level)| **level);
        Number(counted.flat_map(|(part, _)| &part.counts).map(|counts| &counts[kind].0).sum())
    };
    let counts = match record.goals(problem).iter().all(|goal| goal.proven) {
        true => [0, 1, 2].map(sum),
        false => [(); 3].map(|()| u64::from(record.best.is_some()).into()),
    };
    let exact = parts.iter().all(Part::is_finished);
    Ok(Count { nodes: nodes(parts), ..finish(problem, &record, counts, exact, None) })
}

/// The numberings that the parts listed, in the order of one whole [`list`](crate::list).
/// `lists[i]` goes with `parts[i]`.
pub fn merge_lists(
    problem: &Problem,
    parts: &[Part],
    lists: Vec<Vec<Vec<i64>>>,
) -> Result<Vec<Vec<i64>>, Error> {
    let (_, level) = join(problem, parts, true)?;
    let kept = lists.into_iter().zip(level).filter(|(_, level)| *level);
    let mut all = kept.flat_map(|(list, _)| list).collect_vec();
    for labels in &all {
        problem.admit(labels.clone()).map_err(|error| {
            Error::Merge(format!("a listed numbering is damaged: {error}; run its part again"))
        })?;
    }
    if let Some(model) = Model::new(problem) {
        let tree = Tree::new(&model, None);
        all.sort_by(|a, b| tree.compare(|face| b[face], |face| a[face]));
    }
    Ok(all)
}

fn nodes(parts: &[Part]) -> u64 {
    parts.iter().fold(0, |sum, part| sum.saturating_add(part.nodes))
}

/// What the parts prove together, and whether each one's best is level with the best of all.
fn join(problem: &Problem, parts: &[Part], counting: bool) -> Result<(Record, Vec<bool>), Error> {
    let model = Model::new(problem);
    check_whole(problem, parts, counting)?;
    let records: Vec<Record> = parts.iter().map(|part| read(problem, part)).try_collect()?;
    let found = records.iter().filter(|record| record.best.is_some());
    let best = found.min_by(|a, b| rank(problem, &a.ticks(problem), &b.ticks(problem)));
    let values = best.map(|record| record.ticks(problem)).unwrap_or_default();

    let mut joined = Record::none_exists(problem);
    joined.best = best.and_then(|record| record.best.clone());
    joined.empty = records.iter().all(|record| record.empty);
    for (goal, root) in model.iter().flat_map(root_bounds).enumerate() {
        let bounds = records.iter().map(|record| bound_within(problem, record, goal, &values));
        joined.bounds[goal] = bounds.min().filter(|_| !joined.empty).unwrap_or(0).max(root);
    }
    let is_level = |record: &Record| rank(problem, &record.ticks(problem), &values).is_eq();
    Ok((joined, records.iter().map(is_level).collect()))
}

/// A bound on a goal in one part, among the numberings that keep up with `values` before it.
fn bound_within(problem: &Problem, part: &Record, goal: usize, values: &[i128]) -> i128 {
    if part.empty {
        return NO_LIMIT;
    }
    let own_values = part.ticks(problem);
    for (earlier, (&own, &value)) in own_values.iter().zip(values).enumerate().take(goal) {
        let slack = tolerance(problem.goals()[earlier]);
        if part.bounds[earlier] > value + slack {
            return NO_LIMIT;
        }
        // Its later bounds assume a tighter limit on this goal than the best numbering keeps.
        if own + slack < value {
            return 0;
        }
    }
    part.bounds[goal]
}

fn read(problem: &Problem, part: &Part) -> Result<Record, Error> {
    let damaged = || Error::Merge(format!("part {} is damaged; run it again", part.shard));
    let best = part.best.clone().map(|labels| problem.admit(labels).map_err(|_| damaged()));
    let ticks = |bound: &Number| i128::try_from(&bound.0).ok().filter(|&ticks| ticks < NO_LIMIT);
    let bounds = part.bounds.iter().map(ticks).collect::<Option<Vec<_>>>();
    let bounds = bounds.filter(|bounds| bounds.len() == problem.goals().len());
    Ok(Record { best: best.transpose()?, bounds: bounds.ok_or_else(damaged)?, empty: part.empty })
}

/// Refuses anything but each part of this one search, once.
fn check_whole(problem: &Problem, parts: &[Part], counting: bool) -> Result<(), Error> {
    let refuse = |message: String| Err(Error::Merge(message));
    let Some(first) = parts.first().map(Part::shard) else {
        return refuse("there are no parts to merge; give the result of every shard".into());
    };
    let expected = hash_of(problem);
    for Part { shard, problem, split, counts, .. } in parts {
        if shard.of() != first.of() {
            return refuse(format!(
                "parts {first} and {shard} come from different splits; merge the parts of one run"
            ));
        } else if counts.is_some() != counting {
            return refuse(format!(
                "part {shard} comes from another command; merge solves or counts, not both"
            ));
        } else if *problem != expected {
            return refuse(format!(
                "part {shard} is of another problem; merge the parts of one run"
            ));
        } else if *split != parts[0].split {
            return refuse(format!(
                "parts {first} and {shard} come from releases that split the search differently; run them with one release"
            ));
        }
    }
    if let Some(shard) = parts.iter().map(Part::shard).duplicates_by(|shard| shard.index()).next() {
        return refuse(format!("part {shard} is given twice; give each part once"));
    }
    let given = parts.iter().map(|part| part.shard.index()).sorted().collect_vec();
    let missing =
        (1..=first.of()).filter(|index| given.binary_search(index).is_err()).collect_vec();
    let named = missing.iter().take(8).map(|index| format!("{index}/{}", first.of())).join(", ");
    match missing.len() {
        0 => Ok(()),
        1 => refuse(format!("part {named} is missing; run it and merge again")),
        2..=8 => refuse(format!("parts {named} are missing; run them and merge again")),
        count => {
            refuse(format!("{count} parts are missing, first {named}; run them and merge again"))
        }
    }
}
