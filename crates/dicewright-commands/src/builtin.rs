//! The dice that come with the program: some that are sold, and the atlas of balanced and steady ones.

use std::sync::LazyLock;

use dicewright_core::{Die, Labels, Need, Places, Shape, catalogue};
use itertools::Itertools;
use serde::Deserialize;

use crate::error::{Error, Result};
use crate::series;

/// What an atlas die's name has in front of its shape's.
pub(crate) const BALANCED: &str = "balanced-";
const STEADY: &str = "steady-";

/// A die that has a name.
pub(crate) struct BuiltIn {
    pub(crate) name: String,
    /// Its catalogue shape.
    pub(crate) shape: &'static str,
    /// In the catalogue's face order.
    pub(crate) labels: &'static [i64],
    pub(crate) about: String,
}

#[rustfmt::skip]
const EXISTING: &[(&str, &str, &[i64], &str)] = &[
    ("shop-d4", "tetrahedron", &[1, 2, 3, 4], "The one numbering of a d4, in one of its two hands"),
    ("shop-d6", "cube", &[1, 2, 3, 5, 4, 6], "The usual Western layout: 1, 2 and 3 run counter-clockwise"),
    ("fate-d6", "cube", &[0, 1, -1, 1, -1, 0], "A Fate die, which draw and model write as +, − and nothing"),
    ("chessex-d8", "octahedron", &[1, 3, 2, 4, 7, 5, 8, 6],
     "Chessex's layout, from a second-hand transcription"),
    ("chessex-d10", "pentagonal-trapezohedron", &[0, 4, 6, 2, 8, 7, 1, 9, 5, 3],
     "Chessex's layout, from a second-hand transcription"),
    ("chessex-d12", "dodecahedron", &[1, 6, 4, 5, 2, 10, 11, 3, 8, 9, 7, 12],
     "Chessex's layout, from a second-hand transcription"),
    ("chessex-d20", "icosahedron", &[1, 7, 19, 17, 15, 13, 3, 5, 9, 10, 12, 11, 16, 18, 6, 8, 2, 4, 14, 20],
     "Chessex's layout, from a second-hand transcription"),
    ("dicelab-d20", "icosahedron", &[1, 5, 11, 17, 14, 15, 19, 18, 12, 8, 9, 13, 3, 2, 7, 6, 10, 4, 16, 20],
     "The Dice Lab's d20, numbered by Robert Bosch; which hand is sold is not confirmed"),
    ("spindown-d20", "icosahedron", &[1, 5, 2, 4, 6, 8, 3, 7, 10, 14, 15, 9, 12, 17, 11, 13, 16, 18, 19, 20],
     "A life counter; not compared with a shop die"),
];

#[derive(Deserialize)]
struct AtlasEntry {
    shape: String,
    labels: Vec<i64>,
    goals: Vec<AtlasGoal>,
}

#[derive(Deserialize)]
struct AtlasGoal {
    proven: bool,
}

static ATLAS: LazyLock<Vec<AtlasEntry>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../data/atlas.json")).expect("the tests read the atlas")
});

static STEADY_DICE: LazyLock<Vec<AtlasEntry>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../data/steady.json")).expect("the tests read these dice")
});

impl BuiltIn {
    pub(crate) fn die(&self) -> Result<Die> {
        Ok(Die::new(catalogue::shape(self.shape)?, self.labels.to_vec())?)
    }
}

/// Every built-in die. The atlas is not parsed until the iterator reaches it.
pub(crate) fn all() -> impl Iterator<Item = BuiltIn> {
    let kinds = [BALANCED, STEADY].into_iter();
    existing()
        .chain(kinds.flat_map(|kind| entries(kind).iter().map(move |entry| best(kind, entry))))
}

/// The built-in dice that have these labels on such places.
pub(crate) fn like(places: &Places, labels: &Labels) -> impl Iterator<Item = BuiltIn> {
    let unmet = Need::unmet(&[Need::Faces, Need::Numbers, Need::NoSpare], places, labels);
    let dice = unmet.is_none().then(all).into_iter().flatten();
    dice.filter(move |die| die.labels.iter().sorted().eq(labels.values()))
}

/// The built-in die with this name in any letter case, or `None` if it is no die's name.
pub(crate) fn named(name: &str) -> Result<Option<BuiltIn>> {
    let name = plain(name);
    let Some((kind, shape)) = split(&name) else {
        return Ok(existing().find(|die| die.name == name));
    };
    let wanted = catalogue::shape(shape)?;
    let entry = entries(kind).iter().find(|entry| entry.shape == wanted.name());
    entry.map(|entry| Some(best(kind, entry))).ok_or_else(|| {
        let goals = if kind == STEADY { " --goal odds:squared" } else { "" };
        Error::new(format!(
            "the atlas has no {name}; make one with `dicewright solve {shape}{goals} -o {shape}.json`"
        ))
    })
}

/// The kind and the shape in a name such as `balanced-d20`.
pub(crate) fn split(name: &str) -> Option<(&'static str, &str)> {
    [BALANCED, STEADY].into_iter().find_map(|kind| Some((kind, name.strip_prefix(kind)?)))
}

/// Whether a word is the name of a shape or of a built-in die.
pub fn is_known(name: &str) -> bool {
    catalogue::shape(name).is_ok() || matches!(named(name), Ok(Some(_)))
}

/// A name as the catalogue spells it.
pub(crate) fn plain(name: &str) -> String {
    name.trim().to_lowercase().replace([' ', '_'], "-")
}

/// What players call a shape, such as `d20`, if it has such a name.
pub(crate) fn alias(shape: &str) -> Option<&'static str> {
    catalogue::ENTRIES.iter().find(|entry| entry.name == shape)?.alias
}

/// A shape's name for a sentence, such as `icosahedron (d20)`.
pub(crate) fn full_name(shape: &Shape) -> String {
    let name = shape.name();
    let aliased = alias(name).map(|alias| format!("{name} ({alias})"));
    aliased.or_else(|| Some(format!("{} ({name})", series::name(shape)?))).unwrap_or(name.into())
}

fn existing() -> impl Iterator<Item = BuiltIn> {
    EXISTING.iter().map(|&(name, shape, labels, about)| BuiltIn {
        name: name.into(),
        shape,
        labels,
        about: about.into(),
    })
}

fn entries(kind: &str) -> &'static [AtlasEntry] {
    if kind == STEADY { &STEADY_DICE } else { &ATLAS }
}

fn best(kind: &str, entry: &'static AtlasEntry) -> BuiltIn {
    let about = match entry.goals.iter().all(|goal| goal.proven) {
        true if kind == STEADY => "The least odds:squared with opposite sums kept, proven",
        true => "The best numbering, proven",
        false => "The best numbering known",
    };
    BuiltIn {
        name: format!("{kind}{}", alias(&entry.shape).unwrap_or(&entry.shape)),
        shape: &entry.shape,
        labels: &entry.labels,
        about: about.into(),
    }
}
