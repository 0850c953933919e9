//! The text of `solve`, and what `count` shares with it.

use dicewright_core::{Measure, Need, Problem, Quantity};
use dicewright_search::{GoalResult, Progress, Shard, Status};
use itertools::Itertools;

use super::conditions::{asked, demands, none_exists, numbered, under};
use super::layout::{layout, left_out, place_order};
use super::paragraphs::{paragraphs, remarks};
use super::sensitivity;
use super::sums;
use super::table::{facts, table};
use super::words::{counted, decimal, grouped};
use crate::document::{Outcome, Report};
use crate::report::solve::SolveReport;
use crate::report::tolerance;

impl Report for SolveReport {
    fn text(&self) -> String {
        let (design, verdict, die) = (&self.design, self.verdict(), self.die());
        let mut blocks = vec![self.headline(), remarks(&design.remarks)];
        let found = die.into_iter().flat_map(|die| [left_out(die), ("Moment", sums::moment(die))]);
        blocks.push(facts(asked(self.problem()).into_iter().chain(found)));
        if verdict.status != Status::Infeasible {
            blocks.push(goals(&verdict.goals));
        }
        blocks.extend(
            die.filter(|_| self.problem().asks_for(Need::Coordinates)).map(sensitivity::of_one),
        );
        blocks.extend(die.map(|die| sums::differences(die, self.problem())));
        blocks.extend(die.map(sums::families));
        blocks.push(self.exact_rms().iter().chain(&self.impossible).join("\n"));
        blocks.extend(
            die.into_iter()
                .flat_map(|die| [layout(die, design.handedness_given), place_order(die)]),
        );
        let nodes = Some(verdict.stats.nodes).filter(|&nodes| nodes > 0);
        let nodes = nodes.map(|n| format!(" and {}", counted(n, "node"))).unwrap_or_default();
        let seconds = verdict.stats.seconds.max(0.001);
        blocks.push(format!("The search took {seconds:.3} s{nodes}.{}", self.advice()));
        paragraphs(blocks)
    }
}

impl SolveReport {
    pub(crate) fn headline(&self) -> String {
        if let Some(part) = &self.part {
            return part_verdict(
                self.problem(),
                part.shard(),
                self.outcome(),
                self.verdict().unsettled,
            );
        }
        let problem = self.problem();
        let (shape, under) = (numbered(problem), under(problem));
        match self.status() {
            Status::Optimal if self.verdict().goals.is_empty() => match demands(problem) {
                Some(demands) => format!("Solved: this numbering of {shape} keeps {demands}."),
                None => {
                    format!("Solved: with no rules and no goals, any numbering of {shape} will do.")
                }
            },
            Status::Optimal => {
                format!("Optimal: it is proven that no numbering of {shape} does better{under}.")
            }
            Status::Feasible if self.verdict().unsettled => format!(
                "Unsettled: nothing is proven of this numbering of {shape}{under}.\n{}",
                tolerance::unsettled(problem)
            ),
            Status::Feasible => {
                format!("Not proven: this is the best numbering of {shape} found so far{under}.")
            }
            Status::Infeasible => format!("Infeasible: {}", none_exists(problem)),
            Status::Unknown => format!(
                "Unknown: the search stopped before it could number {shape}{under}, or rule that out."
            ),
        }
    }

    /// The first goal as an RMS deviation, where the table has to round that. Published optima
    /// are quoted in this form.
    fn exact_rms(&self) -> Option<String> {
        let first = self.verdict().goals.first().filter(|first| first.proven)?;
        let family = first.goal.families().exactly_one().ok()?;
        let groups = self.problem().places().groups(family).len();
        let rms = (first.value?.to_f64() / groups as f64).sqrt();
        let is_rounded = decimal(rms, 9) != decimal(rms, sums::PLACES);
        (first.goal.quantity() == Quantity::Deviation(Measure::Squared) && is_rounded && rms < 1e6)
            .then(|| {
                format!("To nine places, the {family} sums' RMS deviation is {}.", decimal(rms, 9))
            })
    }

    fn advice(&self) -> String {
        let is_open = self.part.is_none() && self.status() == Status::Feasible;
        if self.verdict().unsettled || (!is_open && self.outcome() != Outcome::Stopped) {
            return String::new();
        }
        let mut advice = format!("\nTry next: {}", self.retry);
        if self.die().is_some() {
            advice +=
                "\nTo go on from a numbering that -o has saved, give its .json file to --problem.";
        }
        advice
    }
}

pub(super) fn part_verdict(
    problem: &Problem,
    shard: Shard,
    outcome: Outcome,
    unsettled: bool,
) -> String {
    let (index, of) = (shard.index(), shard.of());
    if unsettled {
        return format!("Part {index} of {of} is unsettled.\n{}", tolerance::unsettled(problem));
    }
    let state = if outcome == Outcome::Answer { "is finished" } else { "stopped unfinished" };
    format!(
        "Part {index} of {of} {state}. This is one part of the search, not its answer.\n\
         Save each part with --json, and join them with `dicewright merge`."
    )
}

pub(super) fn goals(goals: &[GoalResult]) -> String {
    let row = |goal: &GoalResult| {
        let value = goal.value.map(|value| value.to_string()).unwrap_or_default();
        let state = match goal.proven {
            true => "proven".into(),
            false if goal.goal.is_maximised() => {
                format!("not proven; the upper bound is {}", goal.bound)
            }
            false => format!("not proven; the lower bound is {}", goal.bound),
        };
        vec![goal.goal.to_string(), value, state]
    };
    table("<><", &["Goal", "Value"], goals.iter().map(row).collect())
}

/// How far a search has come, in one line.
pub fn progress(progress: &Progress) -> String {
    let open = progress.goals.iter().find(|goal| !goal.proven);
    let state = match (&progress.classes, open.and_then(|goal| Some((goal, goal.value?)))) {
        (Some(classes), _) => format!("{} counted", grouped(classes)),
        (None, Some((open, value))) => format!("{} {value}, bound {}", open.goal, open.bound),
        (None, None) => "no numbering yet".into(),
    };
    let (seconds, nodes) = (progress.elapsed.as_secs_f64(), counted(progress.nodes, "node"));
    format!("{seconds:.1} s: {state}, {nodes}; Ctrl-C stops")
}
