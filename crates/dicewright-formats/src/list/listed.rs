//! What the forms of list have in common: their result, and their mistakes.

use std::fmt::Display;

use dicewright_core::{MAX_FACES, Symbols};
use itertools::Itertools;

use crate::Error;

/// What a list says, before it is compared with the catalogue.
pub(super) struct Listed {
    /// The vertices of each face.
    pub(super) faces: Vec<Vec<usize>>,
    pub(super) names: Option<Vec<String>>,
    /// Those of the first faces. Any others are bare.
    pub(super) labels: Option<Vec<i64>>,
    pub(super) symbols: Option<Symbols>,
    /// How each line runs round its face or vertex in `faces`, with the line's number.
    pub(super) windings: Vec<(usize, Winding)>,
    /// The lines that were taken for notes.
    pub(super) skipped: Vec<usize>,
}

/// How a line of a list runs round a cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Winding {
    Forward,
    Backward,
    Jumbled,
}

impl Winding {
    pub(super) fn of(typed: &[usize], cycle: &[usize]) -> Self {
        let start = cycle.iter().position(|node| Some(node) == typed.first()).unwrap_or(0);
        let turned = || cycle[start..].iter().chain(&cycle[..start]).skip(1);
        if typed.iter().skip(1).eq(turned()) {
            Self::Forward
        } else if typed.iter().skip(1).rev().eq(turned()) {
            Self::Backward
        } else {
            Self::Jumbled
        }
    }
}

/// The way that all or nearly all lines run, if there is one, and the lines that do not.
pub(super) fn prevailing(windings: &[(usize, Winding)]) -> (Option<Winding>, Vec<usize>) {
    for way in [Winding::Forward, Winding::Backward] {
        let strays = windings.iter().filter(|(_, winding)| *winding != way);
        if strays.clone().count() * 8 <= windings.len() {
            return (Some(way), strays.map(|&(line, _)| line).sorted().dedup().collect());
        }
    }
    (None, Vec::new())
}

pub(super) fn mistake(line: usize, cause: impl Display) -> Error {
    Error::List(format!("line {line}: {cause}"))
}

pub(super) fn does_not_close() -> Error {
    Error::List(
        "the lines agree with each other, but no convex die has these contacts; check for two swapped entries, a column that is not a neighbor, or a second die in the list".into(),
    )
}

pub(super) fn check_face_count(count: usize) -> Result<(), Error> {
    match count {
        ..4 => Err(Error::List(format!("a die has at least 4 faces, and the list has {count}"))),
        4..=MAX_FACES => Ok(()),
        _ => Err(Error::Limit(format!("{count} faces is past the limit of {MAX_FACES}"))),
    }
}
