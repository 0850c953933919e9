//! Joins the parts of a sharded search into the answer of one whole search.

use std::time::Duration;

use dicewright_core::{Goal, Problem};
use itertools::Itertools;

use crate::count::finish;
use crate::exact::Tree;
use crate::instance::{Formulation, Instance, NO_LIMIT};
use crate::number::Counts;
use crate::part::{geometry_hash, problem_hash, stored_offset};
use crate::record::{Record, Scored, rank};
use crate::solve::solve_knowing;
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
        let values = record.costs().iter().copied().zip(&record.bounds);
        let optima = values.map(|(value, &bound)| value.min(bound)).collect_vec();
        let Part { seed, start, .. } = parts[0].clone();
        let options = Options { seed, start, time_limit: Some(REPLAY_TIME), ..Options::default() };
        let found = solve_knowing(problem, &options, &optima)?.die;
        let best = found.and_then(|found| Scored::new(problem, found.labels().to_vec()).ok());
        let replay = Record { best, ..record.clone() };
        if replay.status(problem) == Status::Optimal {
            record = replay;
        }
    }
    Ok(record.solution(problem, nodes(parts)))
}

/// The count from every part of a sharded [`count`](crate::count) or [`list`](crate::list).
pub fn merge_counts(problem: &Problem, parts: &[Part]) -> Result<Count, Error> {
    let (record, level) = join(problem, parts, true)?;
    let mut counts = Counts::default();
    let level_parts = parts.iter().zip(level).filter(|(_, level)| *level);
    level_parts.flat_map(|(part, _)| &part.counts).for_each(|more| counts.add(more));
    // Some stored parts met each numbering of a crystal again as its own mirror image.
    if counts.up_to_rotation > counts.up_to_reflection
        && problem.symmetries().iter().all(|symmetry| !symmetry.mirrors)
    {
        counts.total.0 /= 2_u8;
        counts.up_to_rotation = counts.up_to_reflection.clone();
    }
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
        problem.accept(labels.clone()).map_err(|error| {
            Error::Merge(format!("a listed numbering is damaged: {error}; run its part again"))
        })?;
    }
    if let Some(instance) = Instance::new(Formulation::new(problem)) {
        let tree = Tree::new(&instance, None);
        all.sort_by(|a, b| tree.compare(tree.main_method, |place| b[place], |place| a[place]));
    }
    Ok(all)
}

fn nodes(parts: &[Part]) -> u64 {
    parts.iter().fold(0, |sum, part| sum.saturating_add(part.nodes))
}

/// What the parts prove together, and whether each one's best is level with the best of all.
fn join(problem: &Problem, parts: &[Part], counting: bool) -> Result<(Record, Vec<bool>), Error> {
    let instance = Instance::new(Formulation::new(problem));
    check_whole(problem, parts, counting)?;
    let records: Vec<Record> = parts.iter().map(|part| read(problem, part)).try_collect()?;
    let found = records.iter().filter(|record| record.best.is_some());
    let best = found.min_by(|a, b| rank(problem, a.costs(), b.costs()));
    let values = best.map(Record::costs).unwrap_or_default();

    let mut joined = Record::none_exists(problem);
    joined.best = best.and_then(|record| record.best.clone());
    joined.empty = records.iter().all(|record| record.empty);
    for (goal, root) in
        instance.iter().flat_map(|instance| Record::at_root(instance, None).bounds).enumerate()
    {
        let bounds = records.iter().map(|record| bound_within(problem, record, goal, values));
        joined.bounds[goal] = bounds.min().filter(|_| !joined.empty).unwrap_or(root).max(root);
    }
    let is_level = |record: &Record| rank(problem, record.costs(), values).is_eq();
    Ok((joined, records.iter().map(is_level).collect()))
}

/// A bound on a goal in one part, among the numberings that keep up with `values` before it.
fn bound_within(problem: &Problem, part: &Record, goal: usize, values: &[i128]) -> i128 {
    if part.empty {
        return NO_LIMIT;
    }
    for (earlier, (&own, &value)) in part.costs().iter().zip(values).enumerate().take(goal) {
        let slack = problem.tolerance(problem.goals()[earlier]);
        if part.bounds[earlier] > value + slack {
            return NO_LIMIT;
        }
        // Its later bounds assume a tighter limit on this goal than the best numbering keeps.
        if own + slack < value {
            return -NO_LIMIT;
        }
    }
    part.bounds[goal]
}

fn read(problem: &Problem, part: &Part) -> Result<Record, Error> {
    let damaged = || Error::Merge(format!("part {} is damaged; run it again", part.shard));
    let best = part.best.clone().map(|labels| Scored::new(problem, labels).map_err(|_| damaged()));
    let cost = |(bound, &goal): (&Number, &Goal)| {
        Some(
            i128::try_from(&bound.0).ok().filter(|&stored| stored < NO_LIMIT)?
                - stored_offset(goal),
        )
    };
    let bounds = part.bounds.iter().zip(problem.goals()).map(cost).collect::<Option<Vec<_>>>();
    let bounds = bounds.filter(|_| part.bounds.len() == problem.goals().len());
    Ok(Record { best: best.transpose()?, bounds: bounds.ok_or_else(damaged)?, empty: part.empty })
}

/// Refuses anything but each part of this one search, once.
fn check_whole(problem: &Problem, parts: &[Part], counting: bool) -> Result<(), Error> {
    let refuse = |message: String| Err(Error::Merge(message));
    let Some(first) = parts.first().map(Part::shard) else {
        return refuse("there are no parts to merge; give the result of every shard".into());
    };
    let (expected, expected_geometry) = (problem_hash(problem), geometry_hash(problem));
    let first_symmetry = parts.iter().find_map(|part| part.symmetry.as_ref());
    for Part { shard, problem, geometry, split, symmetry, counts, .. } in parts {
        if shard.of() != first.of() {
            return refuse(format!(
                "parts {first} and {shard} come from different splits; merge the parts of one run"
            ));
        } else if counts.is_some() != counting {
            return refuse(format!(
                "part {shard} comes from another command; merge solves or counts, not both"
            ));
        } else if *problem != expected
            || geometry.as_ref().is_some_and(|hash| *hash != expected_geometry)
        {
            return refuse(format!(
                "part {shard} is of another problem; merge the parts of one run"
            ));
        } else if *split != parts[0].split
            || symmetry.is_some() && symmetry.as_ref() != first_symmetry
        {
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
