//! The text of `solve`, and what `count` shares with it.

use dicewright_core::{Problem, Rule};
use dicewright_search::{Progress, Shard, Status};
use itertools::Itertools;

use super::table::{facts, table};
use super::words::{self, counted, grouped, the_rules};
use super::{Text, die, remarks};
use crate::builtin::full_name;
use crate::report::{GoalReport, Outcome, SolveReport};

impl Text for SolveReport {
    fn blocks(&self) -> Vec<String> {
        let mut blocks = vec![self.verdict(), remarks(&self.remarks)];
        let moment = self.die.as_ref().map(die::moment).unwrap_or_default();
        blocks.push(facts(asked(&self.question.problem).into_iter().chain([("Moment", moment)])));
        if self.status != Status::Infeasible {
            blocks.push(goals(&self.goals));
        }
        blocks.extend(self.die.as_ref().map(die::balance));
        blocks.push(self.impossible.join("\n"));
        if let Some(found) = &self.die {
            blocks.push(die::layout(found, self.question.subject.handedness_given));
            blocks.push(die::face_order(found));
        }
        let nodes = Some(self.stats.nodes).filter(|&nodes| nodes > 0);
        let nodes = nodes.map(|n| format!(" and {}", counted(n, "node"))).unwrap_or_default();
        let seconds = self.stats.seconds.max(0.001);
        blocks.push(format!("The search took {seconds:.3} s{nodes}.{}", self.advice()));
        blocks
    }
}

impl SolveReport {
    fn verdict(&self) -> String {
        if let Some(part) = &self.part {
            return part_verdict(part.shard(), self.outcome());
        }
        let problem = &self.question.problem;
        let (shape, demands) = (full_name(problem.shape()), demands(problem));
        match self.status {
            Status::Optimal if self.goals.is_empty() && demands.is_empty() => {
                format!("Solved: with no rules and no goals, any numbering of the {shape} will do.")
            }
            Status::Optimal if self.goals.is_empty() => {
                format!("Solved: this numbering of the {shape} keeps {demands}.")
            }
            Status::Optimal => {
                format!("Optimal: it is proven that no numbering of the {shape} does better.")
            }
            Status::Feasible => {
                format!("Not proven: this is the best numbering of the {shape} found so far.")
            }
            Status::Infeasible => {
                format!(
                    "Infeasible: it is proven that no numbering of the {shape} keeps {demands}."
                )
            }
            Status::Unknown => format!(
                "Unknown: the search stopped before it could number the {shape}, or rule that out."
            ),
        }
    }

    fn advice(&self) -> String {
        let is_open = self.part.is_none() && self.status == Status::Feasible;
        if !is_open && self.outcome() != Outcome::Stopped {
            return String::new();
        }
        let mut advice = format!("\nTry next: {}", self.retry);
        if self.die.is_some() {
            advice += "\nTo build on a run, save it with -o best.json and give the next --start best.json.";
        }
        advice
    }
}

fn demands(problem: &Problem) -> String {
    match (problem.rules(), problem.pins()) {
        ([], []) => String::new(),
        ([], _) => "the pins".into(),
        (rules, []) => the_rules(rules),
        (rules, _) => format!("the pins and {}", the_rules(rules)),
    }
}

pub(super) fn part_verdict(shard: Shard, outcome: Outcome) -> String {
    let (index, of) = (shard.index(), shard.of());
    let state = if outcome == Outcome::Answer { "is finished" } else { "stopped unfinished" };
    format!(
        "Part {index} of {of} {state}. This is one part of the search, not its answer.\n\
         Save each part with --json, and join them with `dicewright merge`."
    )
}

/// The problem, but for its shape and goals.
pub(super) fn asked(problem: &Problem) -> [(&'static str, String); 3] {
    let pin =
        |&(face, label): &(usize, i64)| format!("{}={label}", problem.shape().face_name(face));
    [
        ("Labels", words::labels(problem.labels())),
        ("Rules", rule_list(problem.rules())),
        ("Pins", problem.pins().iter().map(pin).join(", ")),
    ]
}

pub(super) fn rule_list(rules: &[Rule]) -> String {
    if rules.is_empty() { "none".into() } else { rules.iter().join(", ") }
}

pub(super) fn goals(goals: &[GoalReport]) -> String {
    let row = |goal: &GoalReport| {
        let value = goal.value.map(|value| value.0.to_string()).unwrap_or_default();
        let state = match goal.proven {
            true => "proven".into(),
            false => format!("not proven; the lower bound is {}", goal.bound.0),
        };
        vec![goal.goal.clone(), value, state]
    };
    table("<><", &["Goal", "Value"], goals.iter().map(row).collect())
}

/// How far a search has come, in one line.
pub(crate) fn progress(progress: &Progress) -> String {
    let open = progress.goals.iter().find(|goal| !goal.proven);
    let state = match (&progress.classes, open.and_then(|goal| Some((goal, goal.value?)))) {
        (Some(classes), _) => format!("{} counted", grouped(classes)),
        (None, Some((open, value))) => format!("{} {value}, bound {}", open.goal, open.bound),
        (None, None) => "no numbering yet".into(),
    };
    let (seconds, nodes) = (progress.elapsed.as_secs_f64(), counted(progress.nodes, "node"));
    format!("{seconds:.1} s: {state}, {nodes}; Ctrl-C stops")
}
