//! The one rule for replacing a file.
//!
//! Naming a file is consent to replace it with the answer to another question. It is no consent to
//! put a worse or unfinished answer in place of a better one, or another problem in place of the
//! command's own input.

use dicewright_core::{Problem, Setting, Status};
use dicewright_formats::Design;
use dicewright_search::Part;
use itertools::Itertools;

use crate::error::{Error, Result};

/// Refuses to write a design over the design file that it was made from, unless that loses
/// nothing but a numbering. `new` need not have its answer yet.
pub fn check_in_place(old: &Design, new: &Design) -> Result<()> {
    let keeps_problem = match (old.asked(), new.asked()) {
        (Some(old), new) => new.is_some_and(|new| new.asks_the_same(old)),
        (None, Some(new)) => old.die().is_none() || new.has_the_same_pieces(old.problem()),
        (None, None) => true,
    };
    let kept = new.places().own_families();
    let keeps_groups = old.places().own_families().iter().all(|family| kept.contains(family));
    if keeps_problem && keeps_groups && part(old).is_none() {
        return Ok(());
    }
    let again = match (old.asked(), new.asked()) {
        (Some(_), Some(_)) if part(old).is_none() => {
            format!(", or ask its own problem again with {} and no other flags", Setting::Problem)
        }
        _ => String::new(),
    };
    Err(Error::new(format!(
        "it is an input of this command, and what it holds would be lost; choose another path{again}"
    )))
}

/// Why an old design is worth more than a new one, if it is.
pub fn reason_to_keep(old: &Design, new: &Design) -> Option<&'static str> {
    let problem = new.asked()?;
    let status = |design: &Design| design.verdict().map_or(Status::Unknown, |known| known.status);
    let is_same = old.asked().is_some_and(|asked| asked.asks_the_same(problem));
    match (part(old), part(new)) {
        // Only a certificate has a problem and is no design file.
        _ if is_same && !old.is_from_design_file() => return Some("it holds a certificate"),
        _ if status(new) == Status::Optimal => return None,
        (Some(done), new_part) if done.is_finished() && !status(new).is_proven() => {
            if new_part.map_or(is_same, |part| !part.is_finished()) {
                return Some("it holds a finished part, and this search is not finished");
            } else if new.die().is_some() || part(new).is_some() {
                return None;
            }
        }
        // A stale part would spoil a merge.
        (Some(stale), Some(part))
            if part.is_finished() || !is_same || stale.shard() != part.shard() =>
        {
            return None;
        }
        _ => {}
    }
    if old.die().is_some() && new.die().is_none() {
        return Some("it holds a numbering, and this search has none");
    }
    if status(old).is_proven() && !status(new).is_proven() && (is_same || new.die().is_none()) {
        return Some("its answer is proven, and this one is not");
    }
    match (costs(problem, old)?, costs(problem, new)) {
        (old, Some(new)) if new < old => None,
        (costs, Some(new_costs)) if costs == new_costs => (is_same && bounds(old) > bounds(new))
            .then_some("it has as good a numbering, and stronger bounds"),
        _ => Some("its numbering is better than this one"),
    }
}

fn part(design: &Design) -> Option<Part> {
    design.field("part").ok()?
}

/// The costs of a design's numbering, if it is an answer to the problem.
fn costs(problem: &Problem, design: &Design) -> Option<Vec<i128>> {
    Some(problem.costs(&problem.lay(design.die()?).ok()?))
}

/// The greater list is the stronger.
fn bounds(design: &Design) -> Vec<f64> {
    let goals = design.verdict().into_iter().flat_map(|verdict| &verdict.goals);
    goals.map(|result| result.goal.signed(1) as f64 * result.bound.to_f64()).collect_vec()
}
