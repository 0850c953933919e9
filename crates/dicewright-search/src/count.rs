//! Counts and lists numberings.
//!
//! The search meets the first numbering of each class. A class whose numbering is kept by k of
//! the g symmetries has g/k members, and it is one class up to rotation if a reflection keeps it,
//! or if the group has none; otherwise it is two.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use dicewright_core::{FaceMap, Problem};

use crate::exact::{Branch, Frontier, Tree};
use crate::model::Model;
use crate::run::{Run, rounds};
use crate::solve::{Record, admit_start, optimise};
use crate::{Count, Error, Number, Options, Part, burnside};

/// How many labels a branch may hold for a list while it waits for the branches before it.
const WAITING_LABELS: usize = 4096;

/// Once a list has been cut short, the count goes on only for this much more work.
const WORK_AFTER_LIST: u64 = 30_000_000;

/// How many numberings keep the rules or, with goals, how many are optimal.
pub fn count(problem: &Problem, options: &Options) -> Result<Count, Error> {
    search(problem, options, None)
}

/// As [`count`], and calls `each` with one numbering of every class up to reflection: its labels
/// in face order. The order is the same on every run, and memory does not grow with the list.
///
/// `each` may break to end the list. The count is then still exact if it is nearly free to finish.
pub fn list(
    problem: &Problem,
    options: &Options,
    mut each: impl FnMut(&[i64]) -> ControlFlow<()>,
) -> Result<Count, Error> {
    search(problem, options, Some(&mut each))
}

type Listener<'a> = &'a mut dyn FnMut(&[i64]) -> ControlFlow<()>;

fn search(problem: &Problem, options: &Options, each: Option<Listener>) -> Result<Count, Error> {
    let run = Run::new(options);
    let start = admit_start(problem, options)?;
    let Some(model) = Model::new(problem) else {
        let part = Part::blank(problem, None, options);
        return Ok(finish(problem, &Record::none_exists(problem), Default::default(), true, part));
    };
    let tree = Tree::new(&model, options.shard);
    let mut record = Record { empty: false, ..Record::none_exists(problem) };
    let mut ready = true;
    if !problem.goals().is_empty() {
        record = optimise(&tree, &run, start, &[]);
        ready = record.is_finished(problem);
    }
    let whole = record.for_the_whole(&model, options);

    let formula = burnside::count(&model, &tree.group);
    let (mut counts, mut finished) = (Default::default(), ready);
    if ready && !record.empty && (each.is_some() || formula.is_none()) {
        let limits = record.limits_holding(&model, problem.goals().len());
        let count_on = formula.is_none();
        (counts, finished) = enumerate(&tree, &run, limits, each, count_on, &whole);
    }
    if let Some(formula) = formula {
        // The first shard carries the whole of a count that needs no search.
        let is_first = options.shard.is_none_or(|shard| shard.index() == 1);
        (counts, finished) = (if is_first { formula } else { Default::default() }, true);
    }
    let part = record.part(&tree, &run).map(|part| Part { finished, ..part });
    let mut count = finish(problem, &whole, counts, finished, part);
    if count.part.as_ref().is_some_and(|part| part.shard.of() > 1) {
        count.exact = false;
    }
    if !count.goals.iter().all(|goal| goal.proven) {
        // What was counted may not be optimal. If any numbering exists, though, some optimum does.
        let least = Number::from(u64::from(whole.best.is_some()));
        [count.total, count.up_to_rotation, count.up_to_reflection] =
            [(); 3].map(|()| least.clone());
    }
    Ok(Count { nodes: run.nodes(), ..count })
}

pub(crate) fn finish(
    problem: &Problem,
    record: &Record,
    counts: [Number; 3],
    exact: bool,
    part: Option<Part>,
) -> Count {
    let part = part.map(|part| Part { counts: Some(counts.clone()), ..part });
    let [total, up_to_rotation, up_to_reflection] = counts;
    let goals = record.goals(problem);
    Count { exact, total, up_to_rotation, up_to_reflection, goals, nodes: 0, part }
}

/// What one branch has found since it was last asked.
#[derive(Default)]
struct Finds {
    counts: [u64; 3],
    /// Whole numberings, end to end, waiting to be listed.
    labels: Vec<i64>,
}

/// The three counts, and whether the search finished. With `count_on`, it goes on counting for a
/// while after `each` has ended the list.
fn enumerate(
    tree: &Tree,
    run: &Run,
    limits: Vec<i128>,
    mut each: Option<Listener>,
    count_on: bool,
    record: &Record,
) -> ([Number; 3], bool) {
    let (model, pruned) = (tree.model, tree.pruned(limits));
    let mut frontier = Frontier::<Finds>::new(tree);
    let (mut counts, mut work_left) = ([0_u128; 3], u64::MAX);
    for work in rounds() {
        let listing = each.is_some();
        let visit = |finds: &mut Finds, arrangement: &[i64]| {
            let Some(sizes) = class_sizes(tree, arrangement) else {
                return ControlFlow::Continue(());
            };
            finds.counts = [0, 1, 2].map(|kind| finds.counts[kind] + sizes[kind]);
            if listing {
                finds.labels.extend(model.labels_of(arrangement));
            }
            match finds.labels.len() < WAITING_LABELS {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        };
        frontier.round(run, work, |branch: &mut Branch<Finds>, budget| {
            if branch.found.labels.len() < WAITING_LABELS {
                pruned.walk(branch, budget, visit);
            }
        });
        work_left = work_left.saturating_sub(work);

        let mut is_due = true;
        for branch in &mut frontier.branches {
            let found = std::mem::take(&mut branch.found.counts);
            counts = [0, 1, 2].map(|kind| counts[kind] + u128::from(found[kind]));
            if is_due || each.is_none() {
                for labels in std::mem::take(&mut branch.found.labels).chunks(model.seats.len()) {
                    if each.as_mut().is_some_and(|each| each(labels).is_break()) {
                        (each, work_left) = (None, if count_on { WORK_AFTER_LIST } else { 0 });
                    }
                }
            }
            is_due &= branch.is_done();
        }
        frontier.branches.retain(|branch| !branch.is_done() || !branch.found.labels.is_empty());
        if frontier.is_done() || work_left == 0 || run.is_over() {
            break;
        }
        run.report(|| (None, record.goals(model.problem), Some(Number(counts[2].into()))));
    }
    (counts.map(|count| Number(count.into())), frontier.is_done())
}

/// What a numbering's class adds to each count, or `None` if it is not the first of its class.
fn class_sizes(tree: &Tree, arrangement: &[i64]) -> Option<[u64; 3]> {
    let value = |face| tree.model.face_value(arrangement, face);
    let (mut keeping, mut kept_by_mirror) = (1, false);
    // Only the identity keeps a numbering with distinct labels, and the search meets no others.
    for map in tree.group[1..].iter().filter(|_| tree.model.has_repeats()) {
        match tree.compare(value, |face| value(map.face(face))) {
            Ordering::Less => return None,
            Ordering::Equal => {
                (keeping, kept_by_mirror) = (keeping + 1, kept_by_mirror | map.mirrors())
            }
            Ordering::Greater => {}
        }
    }
    let has_twin = !kept_by_mirror && tree.group.iter().rev().any(FaceMap::mirrors);
    Some([tree.group.len() as u64 / keeping, 1 + u64::from(has_twin), 1])
}
