//! The design file. Users store it, so its fields are fixed.

use std::collections::BTreeMap;

use dicewright_core::{Die, Family, GoalResult, Kinds, Labels, Need, On, Place, Places, Problem};
use dicewright_core::{Shape, Status, Symbols, Value};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::RawValue;

use super::problem::ProblemRecord;
use super::{Design, ShapeRecord, Verdict, certificate};
use crate::error::{damaged, excerpt};
use crate::{Error, NEWEST_FORMAT};

/// The fields that make the numbering.
const NUMBERING: [&str; 7] = ["format", "shape", "labels", "on", "groups", "symbols", "spare"];

#[derive(Deserialize)]
#[serde(expecting = "an object with format, shape and labels")]
struct Version {
    format: u64,
}

#[derive(Deserialize)]
struct Numbering {
    shape: ShapeRecord,
    labels: Option<Vec<i64>>,
}

/// What format 2 adds. A plain die has none of it.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Additions {
    #[serde(skip_serializing_if = "Option::is_none")]
    on: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    groups: Vec<FamilyRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbols: Option<BTreeMap<i64, String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spare: Option<Vec<i64>>,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct FamilyRecord {
    family: String,
    places: Vec<Vec<Place>>,
}

/// The numbers stay as text, as a whole one may be too large for a double.
#[derive(Deserialize)]
struct GoalRecord {
    value: Option<Box<RawValue>>,
    bound: Box<RawValue>,
    proven: bool,
}

impl Serialize for Design {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct File<'a> {
            format: u64,
            shape: ShapeRecord,
            labels: Option<&'a [i64]>,
            #[serde(flatten)]
            additions: Additions,
            #[serde(flatten)]
            verdict: &'a Option<Verdict>,
            #[serde(skip_serializing_if = "Option::is_none")]
            problem: Option<ProblemRecord>,
            #[serde(flatten)]
            others: &'a BTreeMap<String, Box<RawValue>>,
        }
        let additions = Additions::new(self);
        let is_plain = additions == Additions::default() && !self.shape().has_bare_faces();
        let file = File {
            format: if is_plain { 1 } else { NEWEST_FORMAT },
            shape: self.shape_record(),
            labels: self.labels(),
            additions,
            verdict: &self.verdict,
            problem: self.seed.map(|seed| ProblemRecord::new(&self.problem, seed)),
            others: &self.others,
        };
        file.serialize(serializer)
    }
}

impl Design {
    /// Reads a design file, and no other kind.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        // The format is read alone first, as a newer one may lay out the rest in another way.
        let additions = match parse::<Version>(text)?.format {
            0 => return Err(Error::Design("there is no format 0".into())),
            1 => Additions::default(),
            NEWEST_FORMAT => parse(text)?,
            newer => return Err(Error::NewerFormat(newer)),
        };
        let Numbering { shape, labels } = parse(text)?;
        let places = additions.places(shape.to_shape()?).map_err(damaged)?;
        let symbols = additions.symbols.map(Symbols::new).transpose().map_err(damaged)?;
        let mut design = Self { handedness_given: shape.handedness_given(), ..Self::blank(places) };
        if let Some(labels) = labels {
            let all = Labels::new([&labels[..], &additions.spare.unwrap_or_default()].concat());
            let die = Die::new(design.places().clone(), labels)
                .and_then(|die| die.drawn_from(all?.with_symbols(symbols.clone())?));
            design = design.numbered(die.map_err(damaged)?);
        }
        (design.others, design.is_from_design_file) = (parse(text)?, true);
        design.others.retain(|name, _| !NUMBERING.contains(&name.as_str()));
        // The numbering stands alone, so a fault in the rest costs only the rest.
        let problem = design.field::<ProblemRecord>("problem").and_then(|record| {
            let read = |record: ProblemRecord| {
                Ok((record.to_problem(design.places().clone(), symbols)?, record.seed))
            };
            record.map(read).transpose().map_err(damaged)
        });
        match problem {
            Ok(Some((problem, seed))) => design.take_problem(problem, seed),
            Ok(None) => {}
            Err(cause) => {
                design.remarks.warnings.push(format!("its problem is left out, as {cause}"))
            }
        }
        Ok(design)
    }

    /// Its design file, on one line.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a design's keys are all strings") + "\n"
    }

    /// The fields of its file that say what is numbered and with what, but for the shape.
    pub fn places_record(&self) -> impl Serialize + use<> {
        Additions::new(self)
    }

    /// Gives it a stored problem, and the verdict among its other fields if that is still about
    /// its numbering, which a user may have edited.
    pub(super) fn take_problem(&mut self, problem: Problem, seed: u64) {
        (self.problem, self.seed) = (problem, Some(seed));
        self.others.remove("problem");
        if self.others.contains_key("status") {
            self.verdict = self.stored_verdict();
            self.others
                .retain(|name, _| !["status", "goals", "unsettled", "stats"].contains(&&**name));
        }
    }

    fn stored_verdict(&self) -> Option<Verdict> {
        let accepted = self.labels().map(|labels| self.problem.accept(labels.into()));
        let die = accepted.transpose().ok()?;
        let (status, records) =
            (self.field("status").ok()??, self.field::<Vec<GoalRecord>>("goals").ok()??);
        let number = |text: &RawValue| text.get().parse::<Value>().ok();
        let result = |(&goal, record): (_, &GoalRecord)| {
            let value = die.as_ref().and_then(|die| die.value(goal));
            let is_as_stored = match (value, record.value.as_deref().and_then(number)) {
                (Some(own), Some(stored)) => {
                    (own.to_f64() - stored.to_f64()).abs() <= 1e-12 * own.to_f64().abs()
                }
                (own, stored) => own == stored,
            };
            let bound = value.filter(|_| record.proven).or(number(&record.bound))?;
            is_as_stored.then_some(GoalResult { goal, value, bound, proven: record.proven })
        };
        let goals: Vec<_> =
            self.problem.goals().iter().zip(&records).map(result).collect::<Option<_>>()?;
        let suits = match status {
            Status::Optimal | Status::Feasible => {
                die.is_some() && goals.len() == self.problem.goals().len()
            }
            Status::Infeasible | Status::Unknown => die.is_none(),
        };
        let unsettled = self.field("unsettled").ok()?.unwrap_or_default();
        let stats = self.field("stats").ok()?.unwrap_or_default();
        suits.then_some(Verdict { status, goals, unsettled, stats })
    }
}

impl Additions {
    fn new(design: &Design) -> Self {
        let places = design.places();
        let family = |family: Family| FamilyRecord {
            family: family.to_string(),
            places: places.groups(family).iter().map(|group| group.members.clone()).collect(),
        };
        let labels = design.die().map_or(design.problem.labels(), Die::label_set);
        let has_spare = !Need::NoSpare.is_met(places, labels);
        Self {
            on: (places.on() != On::Faces).then(|| format!("{:#}", places.on())),
            groups: places.own_families().into_iter().map(family).collect(),
            symbols: labels.symbols().map(|symbols| symbols.words().clone()),
            spare: has_spare.then(|| design.die().map(Die::spare).unwrap_or_default()),
        }
    }

    fn places(&self, shape: Shape) -> Result<Places, dicewright_core::Error> {
        let on: Kinds = self.on.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        // A family may be listed in several pieces.
        self.groups.iter().try_fold(Places::new(shape, on)?, |places, record| {
            let family = Family::own(&record.family)?;
            let earlier = places.groups(family).iter().map(|group| group.members.clone());
            let groups = earlier.chain(record.places.iter().cloned()).collect();
            places.with_family(family, groups)
        })
    }
}

/// A design file or a certificate.
pub(crate) fn read(text: &str) -> Result<Design, Error> {
    #[derive(Deserialize)]
    struct Certificate {
        #[serde(rename = "certificate")]
        _version: IgnoredAny,
    }
    match serde_json::from_str::<Certificate>(text) {
        Ok(_) if parse::<Version>(text).is_err() => certificate::read(text),
        _ => Design::from_json(text),
    }
}

pub(super) fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        Error::Design(if error.is_eof() || text.matches('{').count() > text.matches('}').count() {
            format!("it is cut off at line {}", error.line())
        } else {
            excerpt(error)
        })
    })
}
