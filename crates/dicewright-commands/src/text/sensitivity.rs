//! How far a flaw can move what a player sees.

use dicewright_chance::TYPICAL;
use dicewright_core::{Die, Flaw};
use itertools::Itertools;

use super::table::table;
use super::words::significant;
use crate::report::sensitivity::{Sensitivity, Shift};

/// It is empty for all but numbers on faces with coordinates.
pub(crate) fn of_one(die: &Die) -> String {
    let Some(found) = Sensitivity::of(die) else { return String::new() };
    let sentence = |&(flaw, Shift { mean, odds, target }): &(Flaw, Shift)| {
        let chance =
            format!("the chance of rolling {target} or more by {} percentage points", points(odds));
        let effect = match (mean > 0.0, odds > 0.0) {
            (true, _) => format!("can move the mean roll by {}, and {chance}", significant(mean)),
            (false, true) => format!("cannot move the mean roll, but can move {chance}"),
            (false, false) => {
                "can move neither the mean roll nor the odds of any target number".into()
            }
        };
        format!("A typical {} {effect}.", cause(flaw))
    };
    found.flaws.iter().map(sentence).chain([caveat()]).join("\n")
}

/// Dice side by side, each under its title.
pub(super) fn of_several<'a>(dice: impl Iterator<Item = (String, &'a Die)>) -> String {
    let dice = dice.filter_map(|(title, die)| Some((title, Sensitivity::of(die)?))).collect_vec();
    if dice.is_empty() {
        return String::new();
    }
    let mut rows = Vec::new();
    for (index, flaw) in Flaw::ALL.iter().enumerate() {
        let row = |name: String, cell: fn(Shift) -> String| {
            [name]
                .into_iter()
                .chain(dice.iter().map(|(_, found)| cell(found.flaws[index].1)))
                .collect()
        };
        rows.push(row(format!("{flaw}: mean roll"), |shift| significant(shift.mean)));
        rows.push(row(format!("{flaw}: odds"), |shift| format!("{} points", points(shift.odds))));
    }
    let totals = dice.iter().map(|(_, found)| format!("{:.3}", found.odds_squared));
    rows.push(["odds:squared".into()].into_iter().chain(totals).collect());
    let heading =
        [""].into_iter().chain(dice.iter().map(|(title, _)| title.as_str())).collect_vec();
    format!(
        "A typical {} can move the mean roll, and the chance of rolling a target number or more in percentage points, by this much:\n\n{}\n\n{}",
        Flaw::ALL.iter().map(|&flaw| cause(flaw)).join(" or "),
        table(&"<".repeat(heading.len()), &heading, rows),
        caveat()
    )
}

fn cause(flaw: Flaw) -> String {
    match flaw {
        Flaw::Offset => "offset (weight off the centre)".into(),
        Flaw::Squash => "squash (a die thinner one way)".into(),
    }
}

fn points(chance: f64) -> String {
    significant(100.0 * chance)
}

fn caveat() -> String {
    format!(
        "These are worst cases in a first-order model, for a flaw that changes the faces' chances by {:.0}% (RMS). No numbering makes a flawed die fair.",
        100.0 * TYPICAL
    )
}
