//! What the file holds. None of it has been checked yet.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use crate::checked::{Error, Result};

const NEWEST_VERSION: u64 = 2;

/// The size of the largest certificate that is read.
pub const MAX_BYTES: usize = 10_000_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Certificate {
    #[serde(rename = "certificate")]
    _version: u64,
    #[serde(rename = "made_by")]
    _made_by: Option<IgnoredAny>,
    pub(crate) shape: Shape,
    pub(crate) problem: Question,
    pub(crate) status: Status,
    pub(crate) labels: Option<Vec<i64>>,
    pub(crate) goals: Vec<Claim>,
    pub(crate) order: Vec<usize>,
    pub(crate) symmetries: Vec<Vec<usize>>,
    pub(crate) stages: Vec<Stage>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Shape {
    pub(crate) name: String,
    pub(crate) faces: Vec<Vec<usize>>,
    /// If it is given, only this many faces take labels: the first.
    pub(crate) numbered_faces: Option<usize>,
    // These let the file serve as a design, and play no part in what it proves.
    #[serde(rename = "vertices")]
    _vertices: Option<IgnoredAny>,
    #[serde(rename = "face_names")]
    _face_names: Option<IgnoredAny>,
    #[serde(rename = "handedness_given")]
    _handedness_given: Option<IgnoredAny>,
    #[serde(rename = "precision")]
    _precision: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Question {
    pub(crate) on: String,
    /// `opposite` and the user's own families, which the faces cannot give.
    pub(crate) groups: BTreeMap<String, Vec<Vec<usize>>>,
    pub(crate) labels: Vec<i64>,
    pub(crate) rules: Vec<String>,
    pub(crate) goals: Vec<String>,
    /// Each is a place and its label.
    pub(crate) pins: Vec<(usize, i64)>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Optimal,
    Infeasible,
}

/// The numbers stay as text, so that no floating point is needed to read them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Claim {
    pub(crate) goal: String,
    pub(crate) value: Box<RawValue>,
    pub(crate) bound: Box<RawValue>,
    pub(crate) proven: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stage {
    pub(crate) weights: Vec<i64>,
    pub(crate) shift: i64,
    pub(crate) squares: Vec<Vec<i64>>,
}

#[derive(Deserialize)]
struct Version {
    certificate: u64,
}

impl Certificate {
    pub(crate) fn read(file: &[u8]) -> Result<Self> {
        if file.len() > MAX_BYTES {
            return Err(Error::Unreadable(format!("it is past the limit of {MAX_BYTES} bytes")));
        }
        let unreadable =
            |cause: String| Error::Unreadable(cause.escape_debug().take(200).collect());
        let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
        match serde_json::from_slice(file).map_err(|error| unreadable(error.to_string()))? {
            Version { certificate: 1..=NEWEST_VERSION } => {
                serde_json::from_slice(file).map_err(|error| unreadable(error.to_string()))
            }
            Version { certificate } => Err(unreadable(format!(
                "it has version {certificate}, and this checker knows up to {NEWEST_VERSION}"
            ))),
        }
    }
}
