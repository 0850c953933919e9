//! What a route must do, and what it pays for.

use std::collections::HashSet;
use std::fmt;
use std::str::FromStr;

use dicewright_core::{Die, Need, notation};
use itertools::Itertools;

use crate::error::Error;
use crate::route::Route;

/// The most numbers in an order to visit.
pub const MAX_VISITS: usize = 10_000;

/// The default shows the numbers in ascending order, with the fewest descents.
#[derive(Clone, Debug, Default)]
pub struct Puzzle {
    /// The numbers to show. Others may show in between.
    pub visit: Visit,
    /// Where the route must begin.
    pub start: Option<Start>,
    /// Whether it must end on the face where it began.
    pub closed: bool,
    /// What to have fewest of. Tilts break ties.
    pub cost: Cost,
}

/// The numbers to show. Where a number is on several faces, any of them will do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Visit {
    /// Every number, from the lowest to the highest.
    #[default]
    Ascending,
    /// These, in this order. A number that is listed twice must come to the top twice.
    Order(Vec<i64>),
    /// Every number, in any order.
    Any,
}

/// Where a route begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// On any face with this label.
    Label(i64),
    /// On this face.
    Face(usize),
}

/// The kind of tilt that a route avoids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cost {
    /// A tilt onto a lower number.
    #[default]
    Descents,
    /// A tilt onto a higher number.
    Ascents,
    /// Any tilt.
    Tilts,
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Descents => "descents",
            Self::Ascents => "ascents",
            Self::Tilts => "tilts",
        })
    }
}

impl FromStr for Cost {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(notation::choice("cost", &[Self::Descents, Self::Ascents, Self::Tilts], text)?)
    }
}

impl Puzzle {
    /// The numbers to show: in their order, or ascending if any order will do. Never empty.
    pub(crate) fn wanted(&self, die: &Die) -> Result<Vec<i64>, Error> {
        die.check("a tilt route", &[Need::Faces, Need::Numbers, Need::Touching])?;
        let Visit::Order(order) = &self.visit else {
            return Ok(die.labels_shown().values().iter().copied().dedup().collect());
        };
        if !(1..=MAX_VISITS).contains(&order.len()) {
            return Err(Error(format!(
                "the order to visit has {} numbers; give from 1 to the limit of {MAX_VISITS}",
                order.len()
            )));
        }
        check_labels(die, order, "the order to visit")?;
        Ok(order.clone())
    }

    /// The faces that a route may begin on, if the puzzle says.
    pub(crate) fn starts(&self, die: &Die) -> Result<Option<Vec<usize>>, Error> {
        let faces = die.labels().len();
        match self.start {
            None => Ok(None),
            Some(Start::Face(face)) if face < faces => Ok(Some(vec![face])),
            Some(Start::Face(face)) => {
                Err(Error(format!("there is no face {face}; start on one from 0 to {}", faces - 1)))
            }
            Some(Start::Label(label)) => {
                check_labels(die, &[label], "the start")?;
                Ok(Some(die.labels().iter().positions(|&other| other == label).collect()))
            }
        }
    }

    /// A route with its stops marked. Taking each number as soon as it shows is never worse.
    pub(crate) fn follow(&self, wanted: &[i64], labels: Vec<i64>) -> Route {
        let (mut seen, mut due) = (HashSet::new(), wanted.iter().peekable());
        let stops = labels.iter().positions(|label| match self.visit {
            Visit::Any => seen.insert(label),
            _ => due.next_if_eq(&label).is_some(),
        });
        Route { stops: stops.collect(), labels }
    }
}

pub(crate) fn check_labels(die: &Die, labels: &[i64], place: &str) -> Result<(), Error> {
    let shown = die.labels_shown();
    let known = shown.values();
    match labels.iter().find(|label| known.binary_search(label).is_err()) {
        Some(label) => Err(Error(format!(
            "{place} has {label}, which is on no face; use the die's numbers, from {} to {}",
            known[0],
            known[known.len() - 1]
        ))),
        None => Ok(()),
    }
}
