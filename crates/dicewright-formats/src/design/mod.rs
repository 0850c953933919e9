//! A design: what every reader gives, every command takes, and a design file holds.

mod certificate;
mod file;
mod problem;
mod shape;

use std::collections::BTreeMap;

use dicewright_core::{Die, GoalResult, Places, Problem, Setting, Shape, Status};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::Error;
use crate::error::excerpt;
pub(crate) use file::read;
pub use shape::ShapeRecord;

/// A shape with its places, groups, and labels or symbols; the problem that was asked of it; any
/// numbering; and the verdict. Its parts always suit each other. Serialised, it is a design file.
#[derive(Clone, Debug)]
pub struct Design {
    /// What a report calls it: the name or the file that it came from. It is not stored.
    pub title: String,
    /// False when its source describes it and its mirror image equally well.
    pub handedness_given: bool,
    /// What its reader should know. They are not stored.
    pub remarks: Remarks,
    /// Until one is asked, it has only the places and the labels.
    problem: Problem,
    /// Given once a problem is asked.
    seed: Option<u64>,
    die: Option<Die>,
    verdict: Option<Verdict>,
    /// A file's other fields, which go wherever its verdict does.
    others: BTreeMap<String, Box<RawValue>>,
    is_from_design_file: bool,
}

/// One line each, with no capital and no full stop.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Remarks {
    /// What is worth knowing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// What may be wrong.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

/// What a search established.
#[derive(Clone, Debug, Serialize)]
pub struct Verdict {
    /// What is proven.
    pub status: Status,
    /// How far each goal was taken, in order.
    pub goals: Vec<GoalResult>,
    /// Whether a tolerance is too coarse to say more of the numbering.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub unsettled: bool,
    /// What it took.
    pub stats: Stats,
}

/// The effort of a search. It is nothing for a numbering that was one of a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stats {
    /// The choices that the exact search tried.
    pub nodes: u64,
    /// How long it ran.
    pub seconds: f64,
}

impl Design {
    /// A shape, or some places on one, with no numbering and no problem.
    pub fn blank(places: impl Into<Places>) -> Self {
        let problem = Problem::new(places).require(&[]).expect("no rules suit any places");
        Self {
            title: problem.shape().name().into(),
            handedness_given: true,
            remarks: Remarks::default(),
            problem,
            seed: None,
            die: None,
            verdict: None,
            others: BTreeMap::new(),
            is_from_design_file: false,
        }
    }

    /// A numbering, of which nothing has been asked.
    pub fn of(die: Die) -> Self {
        let design = Self::blank(die.places().clone());
        let problem = design.problem.with_labels(die.label_set().clone());
        let problem = problem.and_then(|problem| problem.require(&[]));
        Self { problem: problem.expect("a die's labels suit its places"), die: Some(die), ..design }
    }

    /// Another design under this one's title and remarks.
    fn replaced_by(self, other: Self) -> Self {
        let Self { title, handedness_given, remarks, .. } = self;
        Self { title, handedness_given, remarks, ..other }
    }

    /// Starts afresh on other places, with no numbering and no problem.
    pub fn cleared(self, places: Places) -> Self {
        self.replaced_by(Self::blank(places))
    }

    /// Starts afresh with a numbering, of which nothing has been asked.
    pub fn numbered(self, die: Die) -> Self {
        self.replaced_by(Self::of(die))
    }

    /// Starts afresh with a problem, which has no answer yet.
    pub fn asking(self, problem: Problem, seed: u64) -> Self {
        let none = BTreeMap::new();
        Self { problem, seed: Some(seed), die: None, verdict: None, others: none, ..self }
    }

    /// The same problem with an answer. Any numbering must be one that the problem has accepted.
    pub fn answered(self, die: Option<Die>, verdict: Verdict) -> Self {
        Self { die, verdict: Some(verdict), others: BTreeMap::new(), ..self }
    }

    /// The same problem with a numbering from its labels, of which nothing is known.
    pub fn holding(self, die: Die) -> Self {
        Self { die: Some(die), verdict: None, others: BTreeMap::new(), ..self }
    }

    /// The same on places that differ only in the user's own families. The verdict goes if the
    /// problem has changed with them.
    pub fn regrouped(self, places: Places) -> Result<Self, dicewright_core::Error> {
        let old = &self.problem;
        let problem = Problem::new(places.clone()).with_labels(old.labels().clone())?;
        let problem = problem.require(old.rules())?.minimise(old.goals())?;
        let problem = old.pins().iter().try_fold(problem, |new, pin| new.pin(pin.0, pin.1))?;
        let moved =
            |die: &Die| Die::new(places, die.labels().into())?.drawn_from(die.label_set().clone());
        let die = self.die.as_ref().map(moved).transpose()?;
        Ok(match problem.asks_the_same(old) {
            true => Self { problem, die, ..self },
            false => Self { problem, die, verdict: None, others: BTreeMap::new(), ..self },
        })
    }

    /// The same with one more field in its file.
    pub fn with_field(mut self, name: &str, value: &impl Serialize) -> Self {
        self.others.extend(serde_json::value::to_raw_value(value).map(|raw| (name.into(), raw)));
        self
    }

    /// The fields that its user has added to the file of a search's answer.
    fn own_fields(&self) -> impl Iterator<Item = (&String, &Box<RawValue>)> {
        let is_own = |name: &str| !["notes", "warnings", "part"].contains(&name);
        self.others.iter().filter(move |(name, _)| self.verdict.is_some() && is_own(name))
    }

    /// Whether it is a search's answer, to which its user has added fields.
    pub fn has_own_fields(&self) -> bool {
        self.own_fields().next().is_some()
    }

    /// The same with the fields that the user added to a design whose place it takes.
    pub fn with_own_fields_of(mut self, old: &Self) -> Self {
        self.others.extend(old.own_fields().map(|(name, value)| (name.clone(), value.clone())));
        self
    }

    /// A field of its file that is no part of a design, such as a shard's `part`.
    pub fn field<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, Error> {
        let parsed = self.others.get(name).map(|raw| serde_json::from_str(raw.get()));
        parsed.unwrap_or(Ok(None)).map_err(|e| Error::Design(excerpt(format!("in {name}, {e}"))))
    }

    /// Its shape, named after its catalogue solid or else after its file.
    pub fn shape(&self) -> &Shape {
        self.problem.shape()
    }

    /// What takes its labels, with any families of the user's own.
    pub fn places(&self) -> &Places {
        self.problem.places()
    }

    /// Its numbering, if it has one.
    pub fn die(&self) -> Option<&Die> {
        self.die.as_ref()
    }

    /// Its numbering, for work that needs one.
    pub fn numbering(&self) -> Result<&Die, Error> {
        self.die().ok_or_else(|| {
            Error::Format(format!(
                "{} has no numbering; give its labels in {} order with {}, or find one with solve",
                self.title,
                self.places().on().singular(),
                Setting::Numbers
            ))
        })
    }

    /// Its labels in the order of the places, if it has a numbering.
    pub fn labels(&self) -> Option<&[i64]> {
        self.die().map(Die::labels)
    }

    /// Its places and labels, with the rules, goals and pins of any problem that was asked.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Its problem, if one was asked.
    pub fn asked(&self) -> Option<&Problem> {
        self.seed.map(|_| &self.problem)
    }

    /// The seed that its problem was asked with.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// What is known about its problem and this numbering.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }

    /// Whether it was read from a design file, which therefore holds nothing that it lacks.
    pub fn is_from_design_file(&self) -> bool {
        self.is_from_design_file
    }

    /// Its shape as it is stored.
    pub fn shape_record(&self) -> ShapeRecord {
        ShapeRecord::new(self.shape(), self.handedness_given)
    }
}
