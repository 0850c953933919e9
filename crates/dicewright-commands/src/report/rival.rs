//! Telling the user when the atlas already has a better answer than a search found.

use dicewright_core::{Die, Problem, Setting};
use itertools::Itertools;

use crate::builtin::{self, BALANCED};

/// A note that names the atlas's die, if it keeps the problem's rules and does better on its goals.
/// The search is over by then, so the atlas has had no part in the answer.
pub(super) fn better_in_atlas(problem: &Problem, found: &Die) -> Option<String> {
    let mut entries = builtin::like(problem.places(), problem.labels());
    let entry = entries
        .find(|die| die.name.starts_with(BALANCED) && die.shape == problem.shape().name())?;
    let best = problem.lay(&entry.die().ok()?).ok();
    let best = best.filter(|best| problem.costs(best) < problem.costs(found))?;
    let value = |&goal| Some(format!("{goal} {}", best.value(goal)?));
    Some(format!(
        "the atlas's {name} does better, with {}; to build on it, give {} {name}",
        problem.goals().iter().filter_map(value).join(" and "),
        Setting::Start,
        name = entry.name
    ))
}
