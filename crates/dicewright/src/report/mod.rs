//! The answers. Serialised, each is a command's `--json` document; the fields that are skipped
//! are there for the text renderers.

mod balance;
mod check;
mod count;
mod design;
mod file;
mod identity;
mod shapes;
mod subject;
mod tilt;

use dicewright_core::Value;
use serde::{Serialize, Serializer};

pub(crate) use check::{CheckReport, CompareReport};
pub(crate) use count::{CountReport, Listing};
pub(crate) use design::{GoalReport, ProblemRecord, SolveReport, Stats};
pub(crate) use file::{FileReport, Made};
pub(crate) use identity::Likeness;
pub(crate) use shapes::ShapesReport;
pub(crate) use subject::{Question, Remarks, Subject};
pub(crate) use tilt::{Judgement, Proof, Tally, TiltReport, Verdict};

/// What kind of answer a report is. The numbers are the program's exit statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Answer = 0,
    ProvenNo = 1,
    Stopped = 3,
}

/// A document on one line, with its line ending.
pub(crate) fn json(report: &impl Serialize) -> String {
    serde_json::to_string(report).expect("a report's keys are all strings") + "\n"
}

/// A value in JSON: a whole number where it is one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Score(pub(crate) Value);

impl Serialize for Score {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.to_integer() {
            Some(whole) => serializer.serialize_i128(whole),
            None => serializer.serialize_f64(self.0.to_f64()),
        }
    }
}

/// Writes pairs as an object, in their order.
fn as_object<S: Serializer>(
    pairs: &[(impl ToString, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key.to_string(), value)))
}

fn as_words<S: Serializer>(items: &[impl ToString], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(items.iter().map(ToString::to_string))
}
