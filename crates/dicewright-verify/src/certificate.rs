//! Claim: a file is read only if it has a known version, and no field but these. None of what it
//! holds has been checked yet.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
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
    pub(crate) goals: Vec<Value>,
    /// How many numberings keep the rules and are best, in decimal digits.
    pub(crate) total: Option<String>,
    pub(crate) work: Option<u64>,
    /// This and `symmetries` serve every stage that is proven by enumeration.
    #[serde(default)]
    pub(crate) order: Vec<usize>,
    #[serde(default)]
    pub(crate) symmetries: Vec<Vec<usize>>,
    pub(crate) stages: Vec<Proof>,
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
    /// How many of the labels are left out.
    #[serde(default)]
    pub(crate) spare: usize,
    /// The word that each label stands for.
    pub(crate) symbols: Option<BTreeMap<i64, String>>,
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

/// A goal's value. The numbers stay as text, so that no floating point is needed to read them.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Value {
    pub(crate) goal: String,
    pub(crate) value: Box<RawValue>,
    pub(crate) bound: Box<RawValue>,
    pub(crate) proven: bool,
}

/// The proof of one stage.
#[derive(Clone, Deserialize, Serialize)]
#[serde(untagged, expecting = "a stage has neither steps nor squares that can be read")]
pub enum Proof {
    /// By cases.
    Steps(Steps),
    /// By enumeration.
    Squares(Squares),
}

/// A proof by cases.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Steps {
    /// Maps of the places, each as the list of their images.
    pub symmetries: Vec<Vec<usize>>,
    /// Each applies to the first case that is still open.
    pub steps: Vec<Step>,
}

/// One step of a proof by cases.
#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(untagged, deny_unknown_fields)]
pub enum Step {
    /// A place holds one of these labels, or it does not.
    Split(usize, Vec<i64>),
    /// A place holds a label, or no place that is like it does.
    Alike {
        /// The place and the label.
        alike: (usize, i64),
    },
    /// A weighted sum of rows is a new row.
    Sum {
        /// Each row's index and weight.
        sum: Vec<(usize, i64)>,
        /// If it is given, the sum must be an equation, and only its remainders are kept.
        #[serde(skip_serializing_if = "Option::is_none")]
        modulo: Option<i64>,
    },
}

/// A sum of squares that shortens an enumeration.
#[derive(Clone, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Squares {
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
