//! The report of `count`, and how far a list has come.

use std::ops::ControlFlow;

use dicewright_core::Problem;
use dicewright_formats::{Design, Remarks, Stats};
use dicewright_search::{Count, GoalResult, Number, Part};
use serde::{Serialize, Serializer};

use super::identity::{Likeness, Recogniser};
use super::solve::answered_by;
use crate::document::Outcome;
use crate::error::Result;

/// How many numberings there are.
#[derive(Debug, Serialize)]
pub struct CountReport {
    #[serde(skip_serializing_if = "Option::is_none")]
    numberings: Option<Vec<Vec<i64>>>,
    #[serde(flatten)]
    pub(crate) counts: Counted,
}

/// All of the report but its list.
#[derive(Debug, Serialize)]
pub(crate) struct Counted {
    pub(crate) exact: bool,
    /// Whether it is inexact as a tolerance is too coarse, and not for lack of time.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) unsettled: bool,
    pub(crate) total: Number,
    pub(crate) up_to_rotation: Number,
    pub(crate) up_to_reflection: Number,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) goals: Vec<GoalResult>,
    #[serde(flatten)]
    pub(crate) asked: Asked,
    #[serde(flatten)]
    pub(crate) listing: Option<Listing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) part: Option<Part>,
    #[serde(flatten)]
    pub(crate) remarks: Remarks,
    /// What to try if it is not exact.
    #[serde(skip)]
    pub(crate) retry: String,
}

/// What was counted. A list or a part needs all of it, and a plain count only what was numbered.
#[derive(Debug)]
pub(crate) struct Asked {
    pub(crate) design: Design,
    is_whole: bool,
}

impl Serialize for Asked {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.is_whole {
            true => self.design.serialize(serializer),
            false => self.design.places_record().serialize(serializer),
        }
    }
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
        design: Design,
        count: Count,
        ran_its_course: bool,
        listing: Option<Listing>,
        numberings: Option<Vec<Vec<i64>>>,
        retry: String,
    ) -> Self {
        let is_finished = count.part.as_ref().map_or(count.exact, Part::is_finished);
        let is_cut_short = listing.as_ref().is_some_and(Listing::is_full);
        let counts = Counted {
            exact: count.exact,
            unsettled: ran_its_course && !is_finished && !is_cut_short,
            total: count.total,
            up_to_rotation: count.up_to_rotation,
            up_to_reflection: count.up_to_reflection,
            goals: count.goals,
            remarks: design.remarks.clone(),
            asked: Asked { design, is_whole: listing.is_some() || count.part.is_some() },
            listing,
            part: count.part,
            retry,
        };
        Self { numberings, counts }
    }

    /// Whether these are the whole counts. Otherwise there are at least this many.
    pub fn is_exact(&self) -> bool {
        self.counts.exact
    }

    /// Numberings of the shape held still.
    pub fn total(&self) -> &Number {
        &self.counts.total
    }

    /// Classes under the rotations that keep the problem unchanged.
    pub fn up_to_rotation(&self) -> &Number {
        &self.counts.up_to_rotation
    }

    /// Classes under its rotations and reflections.
    pub fn up_to_reflection(&self) -> &Number {
        &self.counts.up_to_reflection
    }

    /// The list, if the report holds one: a numbering of each class, in the order of the places.
    pub fn numberings(&self) -> &[Vec<i64>] {
        self.numberings.as_deref().unwrap_or_default()
    }

    /// Whether it is proven that no numbering does better than those in the list.
    pub fn is_list_optimal(&self) -> bool {
        self.counts.goals.iter().all(|goal| goal.proven)
    }

    /// Whether the list holds all that was asked for: every class, or as many as its limit.
    pub fn is_list_finished(&self) -> bool {
        let is_full = self.counts.listing.as_ref().is_some_and(Listing::is_full);
        !self.counts.is_list_broken_off()
            && (self.counts.exact || is_full && self.is_list_optimal())
    }

    /// What was counted.
    pub fn problem(&self) -> &Problem {
        self.counts.problem()
    }

    /// The design of each numbering that the report holds. Each claims only what the count proved.
    pub fn designs(&self) -> impl Iterator<Item = Result<Design>> {
        let Counted { asked, goals, .. } = &self.counts;
        let design =
            |labels: &Vec<i64>| answered_by(&asked.design, labels, goals, Stats::default());
        self.numberings().iter().map(design)
    }

    /// What kind of answer it is.
    pub fn outcome(&self) -> Outcome {
        self.counts.outcome()
    }
}

impl Counted {
    pub(crate) fn problem(&self) -> &Problem {
        self.asked.design.problem()
    }

    pub(crate) fn is_list_broken_off(&self) -> bool {
        self.listing.as_ref().is_some_and(|listing| {
            let is_short =
                !listing.is_full() && Number::from(listing.listed) < self.up_to_reflection;
            listing.stopped || (self.part.is_none() && is_short)
        })
    }

    pub(crate) fn outcome(&self) -> Outcome {
        let finished = self.part.as_ref().map_or(self.exact, Part::is_finished);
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
