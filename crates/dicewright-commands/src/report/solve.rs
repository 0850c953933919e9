//! The report of `solve`, which is also the design file.

use dicewright_core::{Die, GoalResult, Problem, Status};
use dicewright_formats::{Design, Remarks, Stats, Verdict};
use dicewright_search::{Part, Solution};
use serde::Serialize;

use super::impossible::impossible;
use super::rival::better_in_atlas;
use crate::document::Outcome;
use crate::error::Result;

/// The best numbering found, and what is proven. Its document is the design file.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct SolveReport {
    pub(crate) design: Design,
    #[serde(skip)]
    pub(crate) part: Option<Part>,
    /// What is proven to be out of reach, as sentences.
    #[serde(skip)]
    pub(crate) impossible: Vec<String>,
    /// What to try if it is not proven.
    #[serde(skip)]
    pub(crate) retry: String,
}

/// A problem with a numbering that a search listed, or found on its way, and with that search's
/// own results. It is called optimal only if those are all proven.
pub(crate) fn answered_by(
    asked: &Design,
    labels: &[i64],
    goals: &[GoalResult],
    stats: Stats,
) -> Result<Design> {
    let die = asked.problem().accept(labels.into())?;
    let unsettled = !asked.problem().settles(&die);
    let is_proven = !unsettled && goals.iter().all(|goal| goal.proven);
    let status = if is_proven { Status::Optimal } else { Status::Feasible };
    let verdict = Verdict { status, goals: goals.into(), unsettled, stats };
    Ok(with_remarks(asked.clone().answered(Some(die), verdict)))
}

/// What a reader of the answer should know is stored with it.
fn with_remarks(design: Design) -> Design {
    let Remarks { notes, warnings } = design.remarks.clone();
    let given =
        [("notes", notes), ("warnings", warnings)].into_iter().filter(|(_, all)| !all.is_empty());
    given.fold(design, |design, (name, lines)| design.with_field(name, &lines))
}

impl SolveReport {
    pub(crate) fn new(mut asked: Design, solution: Solution, seconds: f64, retry: String) -> Self {
        let impossible = impossible(asked.problem(), &solution);
        let Solution { status, die, goals, nodes, part } = solution;
        let open = die.as_ref().filter(|_| status == Status::Feasible && part.is_none());
        asked.remarks.notes.extend(open.and_then(|found| better_in_atlas(asked.problem(), found)));
        let unsettled = die.as_ref().is_some_and(|die| !asked.problem().settles(die));
        let verdict = Verdict { status, goals, unsettled, stats: Stats { nodes, seconds } };
        let design = with_remarks(asked.answered(die, verdict));
        let design = part.iter().fold(design, |design, part| design.with_field("part", part));
        Self { design, part, impossible, retry }
    }

    /// The problem, the numbering and the verdict.
    pub fn design(&self) -> &Design {
        &self.design
    }

    /// What was asked, with its defaults filled in.
    pub fn problem(&self) -> &Problem {
        self.design.problem()
    }

    /// The best numbering found.
    pub fn die(&self) -> Option<&Die> {
        self.design.die()
    }

    /// What is proven.
    pub fn status(&self) -> Status {
        self.verdict().status
    }

    /// How far each goal was taken, and what that took.
    pub fn verdict(&self) -> &Verdict {
        self.design.verdict().expect("a solve's design has been answered")
    }

    /// What kind of answer it is.
    pub fn outcome(&self) -> Outcome {
        match (&self.part, self.status()) {
            (Some(part), _) if part.is_finished() => Outcome::Answer,
            (Some(_), _) | (None, Status::Unknown) => Outcome::Stopped,
            (None, Status::Infeasible) => Outcome::ProvenNo,
            (None, Status::Optimal | Status::Feasible) => Outcome::Answer,
        }
    }
}
