//! The text of `count`. A list comes first, as it streams, and the counts follow it.

use std::fmt::Write;

use dicewright_core::{On, Problem};
use dicewright_search::Number;
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::argument::why_none;
use super::check::likeness;
use super::conditions::{asked, none_exists, numbered, under};
use super::paragraphs::{paragraphs, remarks};
use super::solve::{goals, part_verdict};
use super::table::{facts, pad, table};
use super::words::{counted, grouped};
use crate::document::{Outcome, Report};
use crate::report::count::{CountReport, Counted, Listing};
use crate::report::tolerance;

impl Report for CountReport {
    fn text(&self) -> String {
        self.counts.text()
    }
}

impl Counted {
    fn text(&self) -> String {
        let at_least = if self.exact { "" } else { "at least" };
        let row = |name: &str, count: &Number| vec![name.into(), at_least.into(), grouped(count)];
        let counts = vec![
            row("In total", &self.total),
            row("Up to rotation", &self.up_to_rotation),
            row("Up to rotation and reflection", &self.up_to_reflection),
        ];
        let is_none = self.exact && self.total == Number::default();
        paragraphs([
            self.verdict(),
            is_none.then(|| why_none(self.problem())).flatten().unwrap_or_default(),
            remarks(&self.remarks),
            table("<<>", &[], counts),
            facts(asked(self.problem())),
            if is_none { String::new() } else { goals(&self.goals) },
            self.advice(),
        ])
    }

    pub(crate) fn verdict(&self) -> String {
        let problem = self.problem();
        if let Some(part) = &self.part {
            return part_verdict(problem, part.shard(), self.outcome(), self.unsettled);
        }
        let noun = match &self.goals[..] {
            [] => "numbering",
            goals if goals.iter().all(|goal| goal.proven) => "optimal numbering",
            _ => "best-so-far numbering",
        };
        let classes = counted(&self.up_to_reflection, noun);
        let (shape, under) = (numbered(problem), under(problem));
        let classes = format!("{classes} of {shape}{under}, up to rotation and reflection.");
        match self.exact {
            true if self.total == Number::default() => format!("None: {}", none_exists(problem)),
            true => format!("Exactly {classes}"),
            false if self.unsettled => {
                format!("Unsettled: at least {classes}\n{}", tolerance::unsettled(problem))
            }
            false => format!("Stopped early: at least {classes}"),
        }
    }

    fn advice(&self) -> String {
        match &self.listing {
            _ if self.unsettled => String::new(),
            Some(listing) if listing.is_full() && !listing.stopped => {
                let listed = grouped(listing.listed);
                match self.exact && Number::from(listing.listed) == self.up_to_reflection {
                    true => String::new(),
                    false => format!("The list ends at its limit of {listed}; --limit sets it."),
                }
            }
            Some(listing) if self.is_list_broken_off() => format!(
                "The list was stopped after {}.\nTry next: {}",
                grouped(listing.listed),
                self.retry
            ),
            _ if self.outcome() == Outcome::Stopped => format!("Try next: {}", self.retry),
            _ => String::new(),
        }
    }
}

/// The line above a list, and the width of each of its columns.
pub(crate) fn list_heading(problem: &Problem) -> (String, usize) {
    let on = problem.places().on();
    let names = problem.shape().face_names().filter(|_| on == On::Faces).unwrap_or_default();
    let names = &names[..names.len().min(problem.places().count())];
    let labels = problem.labels().values().iter().map(|&label| entry(problem, label).width());
    let width = labels.chain(names.iter().map(|name| name.width())).max().unwrap_or(0);
    let heading = match names {
        [] => format!("One numbering of each class, in {} order:\n", on.singular()),
        _ => names.iter().map(|name| pad(name, width)).join(" ") + "\n",
    };
    (heading, width)
}

/// A label in a list. A symbol may hold a space, so a comma follows it.
fn entry(problem: &Problem, label: i64) -> String {
    problem.labels().word(label) + if problem.labels().symbols().is_some() { "," } else { "" }
}

/// One numbering of a list, as `--numbers` takes it, and the built-in die that it is.
pub(crate) fn list_row(
    problem: &Problem,
    labels: &[i64],
    width: usize,
    listing: &Listing,
) -> String {
    let mut row = String::with_capacity(labels.len() * (width + 1));
    for &label in labels {
        // Writing to a string cannot fail.
        let _ = match problem.labels().symbols() {
            Some(_) => write!(row, "{} ", pad(&entry(problem, label), width)),
            None => write!(row, "{label:>width$} "),
        };
    }
    row.truncate(row.trim_end_matches([' ', ',']).len());
    row.extend(listing.latest().map(|known| format!("   # {}", likeness(known))));
    row + "\n"
}
