//! Families of groups of places.

use std::fmt;
use std::ops::Deref;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use crate::notation::{choice, plain_word};
use crate::{Error, Place, Site};

/// A way to gather places into groups whose labels are judged together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Family {
    /// Each pair of parallel faces, or of other places across the centre.
    Opposite,
    /// The places that meet at each vertex.
    Vertex,
    /// The places that touch each place, itself left out.
    Neighbor,
    /// The two faces on each edge, or its two ends.
    Edge,
    /// The corners, or the sides, of each face.
    Face,
    /// One that the user lists.
    Own(OwnName),
}

/// The name of a family of the user's own. It is held inline, so that rules and goals are `Copy`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct OwnName([u8; Family::MAX_BYTES]);

/// Some places of one family. It serves as the list of its members.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    /// No place is among them twice.
    pub members: Vec<Place>,
    /// What they lie round. A pair of opposites has no site, nor has a group of the user's own.
    pub site: Option<Site>,
}

/// How the labels of a group come to one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Aggregate {
    /// They are added up.
    Sum,
    /// The lowest is taken from the highest.
    Difference,
}

/// A family with a value for each group. It is written `edge` for sums, or `edge.difference`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Valuation {
    /// The groups.
    pub family: Family,
    /// How each is valued.
    pub aggregate: Aggregate,
}

impl Aggregate {
    /// The value of a group with these labels.
    #[inline]
    pub fn of(self, labels: impl Iterator<Item = i64>) -> i64 {
        match self {
            Self::Sum => labels.sum(),
            Self::Difference => labels.minmax().into_option().map_or(0, |(low, high)| high - low),
        }
    }

    /// What such a value is called.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Sum => "sum",
            Self::Difference => "difference",
        }
    }
}

impl Valuation {
    /// Reads one of a built-in family, or of one in `own`.
    pub fn among(text: &str, own: &[Family]) -> Result<Self, Error> {
        let Some((name, word)) = text.split_once('.') else {
            return Family::among(text, own).map(Self::from);
        };
        let family = Family::among(name, own)?;
        match plain_word(word).trim_end_matches('s') {
            "difference" => Ok(Self { family, aggregate: Aggregate::Difference }),
            _ => Err(Error::Notation(format!(
                "unknown family '{}'; write {family} for its sums, or {family}.difference",
                text.trim().escape_debug()
            ))),
        }
    }

    /// Refuses a difference, for a question that only sums have.
    pub(crate) fn only_sums(self, question: &str) -> Result<Family, Error> {
        (self.aggregate == Aggregate::Sum).then_some(self.family).ok_or_else(|| {
            Error::Notation(format!(
                "'{}' has no meaning for differences; they take the goal {self}:highest, and the rules {self}=3, {self}=1..3, and {self}: with one of equal, distinct, consecutive, progression, prime",
                question.trim().escape_debug()
            ))
        })
    }
}

impl From<Family> for Valuation {
    fn from(family: Family) -> Self {
        Self { family, aggregate: Aggregate::Sum }
    }
}

impl fmt::Display for Valuation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.aggregate {
            Aggregate::Sum => self.family.fmt(f),
            Aggregate::Difference => f.pad(&format!("{}.difference", self.family)),
        }
    }
}

impl Family {
    /// The longest name, in bytes.
    pub const MAX_BYTES: usize = 31;

    /// Those that follow from the shape.
    pub const BUILT_IN: [Self; 5] =
        [Self::Opposite, Self::Vertex, Self::Neighbor, Self::Edge, Self::Face];

    /// A family of the user's own. Letter case is ignored, and spaces become hyphens.
    pub fn own(text: &str) -> Result<Self, Error> {
        const KEYWORDS: [&str; 6] = ["moment", "odds", "spindown", "apart", "max", "none"];
        let name = plain_word(text).split_whitespace().collect::<Vec<_>>().join("-");
        let is_taken = |word: &str| {
            KEYWORDS.contains(&word) || Self::BUILT_IN.iter().any(|known| known.name() == word)
        };
        let cause = if name.is_empty() {
            "is empty".into()
        } else if !name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
            "may hold only letters, digits, - and _".into()
        } else if name.len() > Self::MAX_BYTES {
            format!("is past the limit of {} bytes", Self::MAX_BYTES)
        } else if is_taken(&name) {
            "has a meaning already".into()
        } else {
            let mut bytes = [0; Self::MAX_BYTES];
            bytes[..name.len()].copy_from_slice(name.as_bytes());
            return Ok(Self::Own(OwnName(bytes)));
        };
        let text: String = text.trim().escape_debug().take(60).collect();
        Err(Error::Notation(format!("the family's name '{text}' {cause}; choose another")))
    }

    /// The built-in family, or the one in `own`, that `text` spells.
    pub fn among(text: &str, own: &[Self]) -> Result<Self, Error> {
        choice("family", &[&Self::BUILT_IN, own].concat(), text)
    }

    /// What rules and goals call it.
    pub fn name(&self) -> &str {
        match self {
            Self::Opposite => "opposite",
            Self::Vertex => "vertex",
            Self::Neighbor => "neighbor",
            Self::Edge => "edge",
            Self::Face => "face",
            Self::Own(name) => str::from_utf8(&name.0).unwrap_or_default().trim_end_matches('\0'),
        }
    }

    /// Whether its groups follow from which faces touch, and so are kept by every symmetry.
    pub fn follows_from_contacts(self) -> bool {
        !matches!(self, Self::Opposite | Self::Own(_))
    }
}

impl Deref for Group {
    type Target = [Place];

    fn deref(&self) -> &[Place] {
        &self.members
    }
}

impl AsRef<[Place]> for Group {
    fn as_ref(&self) -> &[Place] {
        &self.members
    }
}

impl Serialize for Group {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.members.serialize(serializer)
    }
}

impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for OwnName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Family::Own(*self).name().fmt(f)
    }
}
