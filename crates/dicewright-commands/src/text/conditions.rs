//! The conditions of a problem, which every claim about it must name.

use dicewright_core::{On, Places, Problem, Rule};
use itertools::Itertools;

use super::words::{self, and, the_rules};
use crate::builtin::full_name;

/// More pins than this are counted in a sentence, and left to the table below it.
const MOST_NAMED_PINS: usize = 6;

/// What is numbered, such as "the cube (d6)". Labels other than 1 to N are a condition too.
pub(super) fn numbered(problem: &Problem) -> String {
    let is_usual = problem.labels().are_usual(problem.places().count());
    let labels = match problem.labels().symbols() {
        Some(_) => " with these symbols",
        None if is_usual => "",
        None => " with these labels",
    };
    match (problem.places().on(), full_name(problem.shape())) {
        (on, shape) if on == On::Faces => format!("the {shape}{labels}"),
        (on, shape) => format!("the {on} of the {shape}{labels}"),
    }
}

/// Such as "the rule opposite and the pin 0=1", or `None` if there are no rules or pins.
pub(super) fn demands(problem: &Problem) -> Option<String> {
    let rules = (!problem.rules().is_empty()).then(|| the_rules(problem.rules()));
    let pins = match &pins(problem)[..] {
        [] => None,
        [pin] => Some(format!("the pin {pin}")),
        pins if pins.len() <= MOST_NAMED_PINS => Some(format!("the pins {}", and(pins))),
        pins => Some(format!("the {} pins", pins.len())),
    };
    rules.into_iter().chain(pins).reduce(|rules, pins| format!("{rules} and {pins}"))
}

/// The demands as the end of a clause, with its leading space.
pub(super) fn under(problem: &Problem) -> String {
    demands(problem).map(|demands| format!(" under {demands}")).unwrap_or_default()
}

/// The sentence for a problem that has no numbering.
pub(super) fn none_exists(problem: &Problem) -> String {
    let demands = demands(problem).unwrap_or("the rules".into());
    format!("it is proven that no numbering of {} keeps {demands}.", numbered(problem))
}

/// The problem, but for its shape and goals.
pub(super) fn asked(problem: &Problem) -> [(&'static str, String); 4] {
    [
        ("Labels", words::labels(problem.labels())),
        own_families(problem.places()),
        ("Rules", rule_list(problem.rules())),
        ("Pins", pins(problem).join(", ")),
    ]
}

/// The fact that names the user's own families; empty if there are none.
pub(super) fn own_families(places: &Places) -> (&'static str, String) {
    let family = |name| format!("{name} ({})", words::counted(places.groups(name).len(), "group"));
    ("Families", places.own_families().into_iter().map(family).join(", "))
}

pub(super) fn rule_list(rules: &[Rule]) -> String {
    if rules.is_empty() { "none".into() } else { rules.iter().join(", ") }
}

fn pins(problem: &Problem) -> Vec<String> {
    let pin = |&(place, label): &(_, i64)| {
        format!("{}={}", problem.places().name(place), problem.labels().word(label))
    };
    problem.pins().iter().map(pin).collect()
}
