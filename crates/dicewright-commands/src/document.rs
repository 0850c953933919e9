//! What all reports share, and how their values are written in JSON.

use serde::{Serialize, Serializer};

/// A command's answer. Serialised, it is the command's `--json` document.
pub trait Report: Serialize {
    /// The report for people: the verdict first, then the detail. Its wording may change.
    fn text(&self) -> String;

    /// The document on one line, with its line ending.
    fn json(&self) -> String {
        json(self)
    }
}

/// What kind of answer a report is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// An answer, which may be unproven or a count of zero.
    Answer,
    /// No numbering keeps the rules, a required rule is broken, or a route is illegal.
    ProvenNo,
    /// The search stopped with no numbering, or with its count, list or shard unfinished; or a
    /// tolerance leaves a count or a required rule open.
    Stopped,
}

/// A document on one line, with its line ending.
pub fn json(document: &(impl Serialize + ?Sized)) -> String {
    serde_json::to_string(document).expect("a document's keys are all strings") + "\n"
}

/// Writes pairs as an object, in their order.
pub(crate) fn as_object<S: Serializer>(
    pairs: &[(impl ToString, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key.to_string(), value)))
}

pub(crate) fn as_object_or_null<S: Serializer>(
    pairs: &Option<Vec<(impl ToString, impl Serialize)>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match pairs {
        Some(pairs) => as_object(pairs, serializer),
        None => serializer.serialize_none(),
    }
}
