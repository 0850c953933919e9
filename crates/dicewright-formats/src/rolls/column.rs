//! What the first rows of one column hold.

use std::fmt;

use itertools::Itertools;

use super::cell::{self, size_in, words};
use super::outcomes::Outcomes;
use super::sheet::Row;
use super::title::{Title, counted_by, is_name_of_die};
use crate::error::excerpt;

pub(super) struct Column<'a> {
    pub(super) index: usize,
    pub(super) heading: &'a str,
    pub(super) title: Title,
    /// Those that say something.
    pub(super) cells: Vec<&'a str>,
    pub(super) numbers: Vec<i64>,
    /// The place of each cell that is an outcome.
    pub(super) places: Vec<usize>,
    /// How many cells hold only figures.
    figures: usize,
}

impl<'a> Column<'a> {
    pub(super) fn new(index: usize, heading: &'a str, rows: &[&'a Row], die: &Outcomes) -> Self {
        let says = |text: &&str| die.place(text).is_some() || !cell::is_missing(text);
        let cells = rows.iter().map(|row| row.cell(index)).filter(says).collect_vec();
        // Only a column as short as a tally's may spell its outcomes out.
        let spelt = |text: &str| (rows.len() <= die.len()).then(|| counted_by(text, die))?;
        let is_figures = |text: &str| {
            die.is_figure(text)
                || words(text).all(|word| die.is_figure(word))
                || spelt(text).is_some()
        };
        Self {
            index,
            heading,
            title: match Title::of(heading) {
                Title::Total if die.pool.is_some() => Title::Roll,
                title => title,
            },
            numbers: cells
                .iter()
                .filter_map(|text| cell::grouped(text).or(cell::number(text)))
                .collect(),
            places: cells
                .iter()
                .filter_map(|text| die.place(text).or_else(|| spelt(text)))
                .collect(),
            figures: cells.iter().filter(|text| is_figures(text)).count(),
            cells,
        }
    }

    pub(super) fn has_figures(&self) -> bool {
        3 * self.figures > self.cells.len()
    }

    pub(super) fn fits(&self) -> bool {
        self.places.len() == self.figures
    }

    pub(super) fn mostly_fits(&self) -> bool {
        2 * self.places.len() > self.figures
    }

    /// Whether it numbers the rows, perhaps beginning again for each die.
    pub(super) fn is_serial(&self) -> bool {
        let steps =
            self.numbers.iter().tuple_windows().filter(|(a, b)| a.checked_add(1) == Some(**b));
        let steps = steps.count();
        let is_unbroken = steps + 1 == self.numbers.len();
        is_unbroken && steps > if self.title == Title::Unknown { 2 } else { 1 }
            || steps > 9 && 4 * steps > 3 * self.numbers.len()
    }

    /// Whether it never falls, as times and the numbers of sessions do not, and rolls soon would.
    pub(super) fn never_falls(&self) -> bool {
        (self.numbers.len() > 11 || self.numbers.iter().all(|&number| number > 100_000))
            && !self.numbers.is_empty()
            && self.numbers.is_sorted()
    }

    /// Whether it could list the outcomes of a tally, or of several: each once, too neatly for chance.
    pub(super) fn lists(&self, outcomes: usize) -> bool {
        let first = &self.places[..self.places.len().min(outcomes)];
        let is_neat = first.len() == outcomes
            || first.len() > 3 && (2 * first.len() > outcomes || first.is_sorted())
            || self.numbers.is_empty()
            || matches!(self.title, Title::Vague | Title::Face);
        is_neat
            && self.mostly_fits()
            && self.figures <= self.places.len() + 1
            && first.iter().all_unique()
            && self.places.chunks(outcomes).all(|chunk| chunk == first)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.numbers.len() == self.figures
    }

    /// Whether it gives each row's size of die, as `d20` or, under a title that says so, as `20`.
    pub(super) fn gives_sizes(&self) -> bool {
        let is_usual = self.numbers.iter().all(|&sides| cell::is_usual_size(sides));
        let is_titled = self.title == Title::Size || self.title == Title::Die && is_usual;
        let named = self.cells.iter().filter_map(|cell| size_in(cell)).collect_vec();
        is_titled && !self.numbers.is_empty()
            || 2 * named.len() > self.cells.len() && !named.contains(&"d1".into())
    }

    /// Whether it plainly says which die each row is from.
    pub(super) fn names_dice(&self) -> bool {
        let is_named =
            self.cells.iter().all(|cell| is_name_of_die(cell)) && self.title != Title::Aside;
        !self.cells.is_empty() && (self.title == Title::Die || is_named)
    }

    /// Whether a few names come again and again in it, as players' do.
    pub(super) fn groups_rows(&self) -> bool {
        !self.has_figures()
            && (2..=self.cells.len() / 4).contains(&self.cells.iter().unique().count())
    }
}

impl PartialEq for Column<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl fmt::Display for Column<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.heading {
            "" => write!(f, "column {}", self.index + 1),
            heading => write!(f, "column '{}'", excerpt(heading)),
        }
    }
}

/// Whether counts rise, or fall, by steps so much more even than themselves that they must be running totals.
pub(super) fn are_running(counts: &[i64]) -> bool {
    let mut counts = counts.iter().map(|&count| count as f64).collect_vec();
    if counts.first() > counts.last() {
        counts.reverse();
    }
    let steps = [0.0].iter().chain(&counts).tuple_windows().map(|(a, b)| b - a).collect_vec();
    let unevenness = |counts: &[f64]| {
        let mean = counts.iter().sum::<f64>() / counts.len() as f64;
        counts.iter().map(|count| (count - mean).powi(2) / mean).sum::<f64>()
    };
    counts.len() > 3 && counts.is_sorted() && 3.0 * unevenness(&steps) < unevenness(&counts)
}
