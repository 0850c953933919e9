//! The report of `count`, and the tally of a list as it streams past.

use std::ops::ControlFlow;

use dicewright_core::Problem;
use dicewright_formats::{FORMAT, ShapeRecord};
use dicewright_search::{Count, Number, Part};
use serde::Serialize;

use super::identity::Recogniser;
use super::{GoalReport, Likeness, Outcome, ProblemRecord, Question, Remarks};

/// A list can outgrow memory, so whoever takes it adds `numberings` to this document.
#[derive(Debug, Serialize)]
pub(crate) struct CountReport {
    pub(crate) exact: bool,
    pub(crate) total: Number,
    pub(crate) up_to_rotation: Number,
    pub(crate) up_to_reflection: Number,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) goals: Vec<GoalReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    shape: Option<ShapeRecord>,
    #[serde(flatten)]
    pub(crate) listing: Option<Listing>,
    #[serde(flatten)]
    pub(crate) shard: Option<ShardRecord>,
    #[serde(flatten)]
    pub(crate) remarks: Remarks,
    #[serde(skip)]
    pub(crate) question: Question,
    /// What to try if it is not exact.
    #[serde(skip)]
    pub(crate) retry: String,
}

/// What `merge` needs besides the shape.
#[derive(Debug, Serialize)]
pub(crate) struct ShardRecord {
    format: u64,
    problem: ProblemRecord,
    pub(crate) part: Part,
}

/// How far a list has come.
#[derive(Debug, Serialize)]
pub(crate) struct Listing {
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<u64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    built_in: Vec<Sighting>,
    /// Whether a shard's list was stopped. Its count may be finished all the same, by a formula.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) stopped: bool,
    #[serde(skip)]
    pub(crate) listed: u64,
    #[serde(skip)]
    recogniser: Recogniser,
}

/// A built-in die in a list.
#[derive(Debug, Serialize)]
struct Sighting {
    /// Its place in `numberings`, from 0.
    index: u64,
    #[serde(flatten)]
    likeness: Likeness,
}

impl CountReport {
    pub(crate) fn new(
        question: Question,
        count: Count,
        listing: Option<Listing>,
        retry: String,
    ) -> Self {
        let record =
            |part| ShardRecord { format: FORMAT, problem: ProblemRecord::new(&question), part };
        Self {
            exact: count.exact,
            total: count.total,
            up_to_rotation: count.up_to_rotation,
            up_to_reflection: count.up_to_reflection,
            goals: count.goals.iter().map(GoalReport::from).collect(),
            shape: (listing.is_some() || count.part.is_some()).then(|| question.subject.record()),
            listing,
            shard: count.part.map(record),
            remarks: question.subject.remarks.clone(),
            question,
            retry,
        }
    }

    /// Whether the list was stopped, by anything but its limit, before its last class.
    pub(crate) fn is_list_broken_off(&self) -> bool {
        self.listing.as_ref().is_some_and(|listing| {
            let is_short =
                !listing.is_full() && Number::from(listing.listed) < self.up_to_reflection;
            listing.stopped || (self.shard.is_none() && is_short)
        })
    }

    pub(crate) fn outcome(&self) -> Outcome {
        let finished = self.shard.as_ref().map_or(self.exact, |shard| shard.part.is_finished());
        if finished && !self.is_list_broken_off() { Outcome::Answer } else { Outcome::Stopped }
    }
}

impl Listing {
    pub(crate) fn new(problem: &Problem, limit: Option<u64>) -> Self {
        Self {
            limit,
            built_in: Vec::new(),
            stopped: false,
            listed: 0,
            recogniser: Recogniser::new(problem),
        }
    }

    /// Counts a numbering and hands it to `each`. It breaks once the list is full.
    pub(crate) fn add(
        &mut self,
        labels: &[i64],
        each: &mut impl FnMut(&[i64], &Self) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let index = self.listed;
        let sightings =
            self.recogniser.likenesses(labels).map(|likeness| Sighting { index, likeness });
        self.built_in.extend(sightings);
        self.listed += 1;
        each(labels, self)?;
        if self.is_full() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.limit.is_some_and(|limit| self.listed >= limit)
    }

    /// The built-in dice that the latest numbering is.
    pub(crate) fn latest(&self) -> impl Iterator<Item = &Likeness> {
        let latest = self.built_in.iter().filter(|sighting| sighting.index + 1 == self.listed);
        latest.map(|sighting| &sighting.likeness)
    }
}
