//! Visits every class of numberings within fixed limits.
//!
//! The search meets the first numbering of each class. A class whose numbering is kept by k of
//! the g symmetries has g/k members, and it is one class up to rotation if a reflection keeps it,
//! or if the group has none; otherwise it is two.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use dicewright_core::Quantity;
use itertools::Itertools;

use crate::exact::{Branch, Pruned, Tree, Walker};
use crate::number::Counts;
use crate::record::{Record, Scored};
use crate::run::{Run, rounds};
use crate::{Error, Number};

/// How many labels a branch may hold for a list while it waits for the branches before it.
const WAITING_LABELS: usize = 4096;

/// Once a list has been cut short, the count goes on only for this much more work.
const WORK_AFTER_LIST: u64 = 30_000_000;

/// The plain scorer is far slower than the search. It checks all that is listed, and of what is
/// only counted, this many at the start of each branch's turn and then one in this many.
const ALWAYS_CHECKED: u64 = 8;
const CHECK_INTERVAL: u64 = 256;

pub(crate) type Listener<'a> = &'a mut dyn FnMut(&[i64]) -> ControlFlow<()>;

/// What one branch has found since it was last asked.
#[derive(Default)]
struct Finds {
    total: u64,
    up_to_rotation: u64,
    up_to_reflection: u64,
    /// Whole numberings, end to end, waiting to be listed.
    labels: Vec<i64>,
    /// Whether one was left out as the tolerance could not settle it.
    has_doubt: bool,
    error: Option<Error>,
}

/// One method's progress.
struct Counter {
    walker: Walker<Finds>,
    counts: Counts,
    has_doubt: bool,
}

pub(crate) struct Enumerated {
    pub(crate) counts: Counts,
    pub(crate) is_done: bool,
    /// Whether some numbering was left out as the tolerance could not settle it.
    pub(crate) has_doubt: bool,
}

/// With `count_on`, it goes on counting for a while
/// after `each` has ended the list. Without a list, the methods race.
pub(crate) fn enumerate(
    tree: &Tree,
    run: &Run,
    limits: &[i128],
    mut each: Option<Listener>,
    count_on: bool,
    record: &Record,
) -> Result<Enumerated, Error> {
    let methods = if each.is_some() { vec![tree.main_method] } else { tree.methods(limits.len()) };
    let counter = |&method| Counter {
        walker: Walker::new(tree, method),
        counts: Counts::default(),
        has_doubt: false,
    };
    let (mut counters, mut work_left) = (methods.iter().map(counter).collect_vec(), u64::MAX);
    let mut most = Counts::default();
    for work in rounds() {
        work_left = work_left.saturating_sub(work);
        for (counter, share) in counters.iter_mut().zip(tree.shares(&methods, limits, work)) {
            let listing = each.is_some();
            counter.walker.round(tree, run, limits, share, |pruned, branch, budget| {
                walk(pruned, limits, listing, branch, budget);
            });
            counter.collect(tree, &mut each)?;
            if listing && each.is_none() {
                work_left = if count_on { WORK_AFTER_LIST } else { 0 };
            }
            if counter.walker.frontier.is_done() {
                return Ok(Enumerated {
                    counts: counter.counts.clone(),
                    is_done: true,
                    has_doubt: counter.has_doubt,
                });
            }
            if counter.counts.total > most.total {
                most = counter.counts.clone();
            }
        }
        if work_left == 0 || run.is_over() {
            break;
        }
        run.report(|| {
            (None, record.goals(tree.instance.problem), Some(most.up_to_reflection.clone()))
        });
    }
    Ok(Enumerated {
        counts: most,
        is_done: false,
        has_doubt: counters.iter().any(|counter| counter.has_doubt),
    })
}

impl Counter {
    /// Takes what the branches have found, and lists what no earlier branch can still precede.
    fn collect(&mut self, tree: &Tree, each: &mut Option<Listener>) -> Result<(), Error> {
        let (branches, mut is_due) = (&mut self.walker.frontier.branches, true);
        for branch in branches.iter_mut() {
            let found = std::mem::take(&mut branch.found);
            found.error.map_or(Ok(()), Err)?;
            self.has_doubt |= found.has_doubt;
            self.counts.add(
                &[found.total, found.up_to_rotation, found.up_to_reflection]
                    .map(Number::from)
                    .into(),
            );
            if is_due || each.is_none() {
                for labels in found.labels.chunks(tree.instance.places()) {
                    each.take_if(|each| each(labels).is_break());
                }
            } else {
                branch.found.labels = found.labels;
            }
            is_due &= branch.is_done();
        }
        branches.retain(|branch| !branch.is_done() || !branch.found.labels.is_empty());
        Ok(())
    }
}

fn walk(pruned: &Pruned, limits: &[i128], listing: bool, branch: &mut Branch<Finds>, budget: u64) {
    let instance = pruned.tree.instance;
    let may_doubt = instance
        .objectives
        .iter()
        .any(|objective| objective.expression.quantity == Quantity::Moment);
    let visit = |finds: &mut Finds, arrangement: &[i64]| {
        let Some((members, has_twin)) = class_of(pruned, arrangement) else {
            return ControlFlow::Continue(());
        };
        let seen = finds.up_to_reflection;
        if listing || may_doubt || seen < ALWAYS_CHECKED || seen.is_multiple_of(CHECK_INTERVAL) {
            match Scored::found(instance, limits, instance.labels_of(arrangement)) {
                Ok(found) if !instance.problem.settles(&found.die) => {
                    finds.has_doubt = true;
                    return ControlFlow::Continue(());
                }
                Ok(found) => finds.labels.extend(found.die.labels().iter().filter(|_| listing)),
                Err(error) => {
                    finds.error = Some(error);
                    return ControlFlow::Break(());
                }
            }
        }
        finds.total += members;
        finds.up_to_rotation += 1 + u64::from(has_twin);
        finds.up_to_reflection += 1;
        match finds.labels.len() < WAITING_LABELS {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    };
    if branch.found.labels.len() < WAITING_LABELS {
        pruned.walk(branch, budget, visit);
    }
}

/// The size of a numbering's class, and whether its mirror image is no rotation of it. It is
/// `None` unless the numbering is the first of its class.
fn class_of(pruned: &Pruned, arrangement: &[i64]) -> Option<(u64, bool)> {
    let tree = pruned.tree;
    let value = |place| tree.instance.place_value(arrangement, place);
    let (mut keeping, mut kept_by_mirror) = (1, false);
    // Only the identity keeps a numbering with distinct labels, and the search meets no others.
    for map in tree.group[1..].iter().filter(|_| tree.instance.has_repeats()) {
        match tree.compare(pruned.method, value, |place| value(map.images[place])) {
            Ordering::Less => return None,
            Ordering::Equal => {
                (keeping, kept_by_mirror) = (keeping + 1, kept_by_mirror | map.mirrors)
            }
            Ordering::Greater => {}
        }
    }
    let has_twin = !kept_by_mirror && tree.group.iter().rev().any(|map| map.mirrors);
    Some((tree.group.len() as u64 / keeping, has_twin))
}
