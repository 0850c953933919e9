//! The report of `solve`, which is also the design file. Users store it, so its fields are fixed.

use dicewright_core::{Die, Goal, Problem, Shape};
use dicewright_formats::{FORMAT, ShapeRecord};
use dicewright_search::{GoalResult, Part, Solution, Status};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Outcome, Question, Remarks, Score, Subject, balance};
use crate::error::Result;

/// The part of a design file that makes the die.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Design {
    format: u64,
    shape: ShapeRecord,
    labels: Option<Vec<i64>>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct SolveReport {
    #[serde(flatten)]
    design: Design,
    pub(crate) status: Status,
    pub(crate) goals: Vec<GoalReport>,
    pub(crate) stats: Stats,
    problem: ProblemRecord,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) part: Option<Part>,
    #[serde(flatten)]
    pub(crate) remarks: Remarks,
    #[serde(skip)]
    pub(crate) question: Question,
    #[serde(skip)]
    pub(crate) die: Option<Die>,
    /// What is proven to be out of reach, as sentences.
    #[serde(skip)]
    pub(crate) impossible: Vec<String>,
    /// What to try if it is not proven.
    #[serde(skip)]
    pub(crate) retry: String,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct GoalReport {
    pub(crate) goal: String,
    pub(crate) value: Option<Score>,
    pub(crate) bound: Score,
    pub(crate) proven: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stats {
    pub(crate) nodes: u64,
    pub(crate) seconds: f64,
}

/// The problem that was asked, with its defaults filled in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ProblemRecord {
    rules: Vec<String>,
    goals: Vec<String>,
    labels: Vec<i64>,
    pins: Vec<Pin>,
    pub(crate) seed: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Pin {
    face: usize,
    label: i64,
}

impl Design {
    pub(super) fn new(subject: &Subject, die: Option<&Die>) -> Self {
        let labels = die.map(|die| die.labels().to_vec());
        Self { format: FORMAT, shape: subject.record(), labels }
    }
}

impl SolveReport {
    pub(crate) fn new(question: Question, solution: Solution, seconds: f64, retry: String) -> Self {
        Self {
            status: solution.status,
            goals: solution.goals.iter().map(GoalReport::from).collect(),
            stats: Stats { nodes: solution.nodes, seconds },
            impossible: balance::impossible(&question.problem, &solution),
            part: solution.part,
            retry,
            ..Self::unsearched(question, solution.die)
        }
    }

    /// The design file of a numbering that a count has listed, and so has proven to be optimal.
    pub(crate) fn of_optimum(question: Question, die: Die) -> Self {
        let proven = |goal: &Goal| {
            let value = Score(die.value(*goal)?);
            Some(GoalReport {
                goal: goal.to_string(),
                value: Some(value),
                bound: value,
                proven: true,
            })
        };
        let goals = question.problem.goals().iter().filter_map(proven).collect();
        Self { status: Status::Optimal, goals, ..Self::unsearched(question, Some(die)) }
    }

    fn unsearched(question: Question, die: Option<Die>) -> Self {
        Self {
            design: Design::new(&question.subject, die.as_ref()),
            status: Status::Unknown,
            goals: Vec::new(),
            stats: Stats::default(),
            problem: ProblemRecord::new(&question),
            part: None,
            remarks: question.subject.remarks.clone(),
            question,
            die,
            impossible: Vec::new(),
            retry: String::new(),
        }
    }

    pub(crate) fn outcome(&self) -> Outcome {
        match (&self.part, self.status) {
            (Some(part), _) if part.is_finished() => Outcome::Answer,
            (Some(_), _) | (None, Status::Unknown) => Outcome::Stopped,
            (None, Status::Infeasible) => Outcome::ProvenNo,
            (None, Status::Optimal | Status::Feasible) => Outcome::Answer,
        }
    }
}

impl From<&GoalResult> for GoalReport {
    fn from(result: &GoalResult) -> Self {
        let (value, bound) = (result.value.map(Score), Score(result.bound));
        Self { goal: result.goal.to_string(), value, bound, proven: result.proven }
    }
}

impl ProblemRecord {
    pub(super) fn new(Question { problem, seed, .. }: &Question) -> Self {
        Self {
            rules: problem.rules().iter().map(ToString::to_string).collect(),
            goals: problem.goals().iter().map(ToString::to_string).collect(),
            labels: problem.labels().values().to_vec(),
            pins: problem.pins().iter().map(|&(face, label)| Pin { face, label }).collect(),
            seed: *seed,
        }
    }

    /// The seed only chooses among equal answers, so it may differ.
    pub(crate) fn asks_the_same(&self, other: &Self) -> bool {
        *self == Self { seed: self.seed, ..other.clone() }
    }

    pub(crate) fn to_problem(&self, shape: Shape) -> Result<Problem> {
        let rules: Vec<_> = self.rules.iter().map(|rule| rule.parse()).try_collect()?;
        let goals: Vec<_> = self.goals.iter().map(|goal| goal.parse()).try_collect()?;
        let problem = Problem::with_labels(shape, self.labels.clone())?;
        let problem = problem.require(&rules)?.minimise(&goals)?;
        Ok(self.pins.iter().try_fold(problem, |problem, pin| problem.pin(pin.face, pin.label))?)
    }
}
