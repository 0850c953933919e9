//! A route, as the numbers that it shows.

use itertools::Itertools;

/// The numbers that come to the top, one after another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// The number on top at the start, and after each tilt.
    pub labels: Vec<i64>,
    /// The places in `labels` where a number that the puzzle asks for is reached.
    pub stops: Vec<usize>,
}

impl Route {
    /// How many tilts it makes.
    pub fn tilts(&self) -> usize {
        self.labels.len().saturating_sub(1)
    }

    /// How many of them are onto a lower number.
    pub fn descents(&self) -> usize {
        self.labels.iter().tuple_windows().filter(|(from, to)| to < from).count()
    }

    /// How many of them are onto a higher number.
    pub fn ascents(&self) -> usize {
        self.labels.iter().tuple_windows().filter(|(from, to)| to > from).count()
    }
}
