//! The report of `solve`, which is also the design file.

use dicewright_core::{Die, Numbering, Problem};
use dicewright_search::{GoalResult, Part, Solution, Status};
use serde::Serialize;

use super::file::Made;
use super::impossible::impossible;
use super::numbered::Numbered;
use super::record::{Design, ProblemRecord, Stats, as_goals};
use super::rival::better_in_atlas;
use super::subject::{Question, Remarks};
use crate::certificate;
use crate::document::{Outcome, json};
use crate::error::Result;
use crate::export::Export;
use crate::minizinc;

/// The best numbering found, and what is proven. Its document is the design file.
#[derive(Clone, Debug, Serialize)]
pub struct SolveReport {
    #[serde(flatten)]
    pub(crate) design: Design,
    pub(crate) status: Status,
    #[serde(serialize_with = "as_goals")]
    pub(crate) goals: Vec<GoalResult>,
    /// Whether a tolerance is too coarse to say more of the numbering.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) unsettled: bool,
    pub(crate) stats: Stats,
    #[serde(rename = "problem")]
    pub(crate) asked: ProblemRecord,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) part: Option<Part>,
    #[serde(flatten)]
    pub(crate) remarks: Remarks,
    #[serde(skip)]
    pub(crate) question: Question,
    #[serde(skip)]
    pub(crate) found: Option<Numbered>,
    #[serde(skip)]
    die: Option<Die>,
    /// What is proven to be out of reach, as sentences.
    #[serde(skip)]
    pub(crate) impossible: Vec<String>,
    /// What to try if it is not proven.
    #[serde(skip)]
    pub(crate) retry: String,
}

impl SolveReport {
    pub(crate) fn new(question: Question, solution: Solution, seconds: f64, retry: String) -> Self {
        let problem = &question.problem;
        let found = solution.numbering.clone().map(|numbering| Numbered::of(problem, numbering));
        let mut design = Design::answering(&question, found.as_ref());
        if solution.part.is_some() {
            design.format = design.puzzle.shard_format(problem);
        }
        let mut remarks = question.subject.remarks.clone();
        let is_open = solution.status == Status::Feasible && solution.part.is_none();
        let open = solution.numbering.as_ref().filter(|_| is_open);
        remarks.notes.extend(open.and_then(|found| better_in_atlas(problem, found)));
        Self {
            design,
            unsettled: found.as_ref().is_some_and(|found| !problem.settles(&found.numbering)),
            found,
            impossible: impossible(&question.problem, &solution),
            status: solution.status,
            goals: solution.goals,
            stats: Stats { nodes: solution.nodes, seconds },
            asked: ProblemRecord::new(&question),
            part: solution.part,
            remarks,
            question,
            die: solution.die,
            retry,
        }
    }

    /// A numbering that a search listed, or found on its way, with that search's own results.
    pub(crate) fn of_numbering(
        question: &Question,
        labels: &[i64],
        goals: &[GoalResult],
        stats: Stats,
    ) -> Result<Self> {
        let found = Numbered::of(&question.problem, question.problem.accept(labels.into())?);
        let unsettled = !question.problem.settles(&found.numbering);
        let is_proven = !unsettled && goals.iter().all(|goal| goal.proven);
        Ok(Self {
            design: Design::answering(question, Some(&found)),
            unsettled,
            status: if is_proven { Status::Optimal } else { Status::Feasible },
            goals: goals.into(),
            stats,
            asked: ProblemRecord::new(question),
            part: None,
            remarks: question.subject.remarks.clone(),
            question: question.clone(),
            die: found.die(),
            found: Some(found),
            impossible: Vec::new(),
            retry: String::new(),
        })
    }

    /// What was asked, with its defaults filled in.
    pub fn problem(&self) -> &Problem {
        &self.question.problem
    }

    /// What is proven.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The best numbering found, wherever its labels are.
    pub fn numbering(&self) -> Option<&Numbering> {
        self.found.as_ref().map(|found| &found.numbering)
    }

    /// The best numbering found, if its labels are on faces.
    pub fn die(&self) -> Option<&Die> {
        self.die.as_ref()
    }

    /// How far each goal was taken, in order.
    pub fn goals(&self) -> &[GoalResult] {
        &self.goals
    }

    /// What kind of answer it is.
    pub fn outcome(&self) -> Outcome {
        match (&self.part, self.status) {
            (Some(part), _) if part.is_finished() => Outcome::Answer,
            (Some(_), _) | (None, Status::Unknown) => Outcome::Stopped,
            (None, Status::Infeasible) => Outcome::ProvenNo,
            (None, Status::Optimal | Status::Feasible) => Outcome::Answer,
        }
    }

    /// It as a file, or `None` if that kind of file needs a numbering and there is none.
    pub fn export(&self, export: Export) -> Result<Option<Made>> {
        match export {
            Export::MiniZinc => {
                let warnings = Vec::from_iter(minizinc::warning(self.problem()));
                let remarks = Remarks { warnings, ..Remarks::default() };
                Ok(Some(Made::new(minizinc::model(self.problem())?, remarks)))
            }
            _ => export.make(|| json(self), self.found.as_ref()),
        }
    }

    /// A file for [`VerifyRequest`](crate::VerifyRequest), or `None` if there is no whole proof.
    pub fn certificate(&self) -> Result<Option<Made>> {
        let text = certificate::write(self.problem(), self.status, self.numbering(), &self.goals)?;
        Ok(text.map(|text| Made::new(text, Remarks::default())))
    }
}
