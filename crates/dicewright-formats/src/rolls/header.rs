//! Finding the header among a file's first rows.

use itertools::Itertools;

use super::cell::{self, is_comment, words};
use super::outcomes::Outcomes;
use super::sheet::Row;
use super::title::{self, Title};

/// The most rows above a header.
const MOST_TITLES: usize = 50;

/// The top of a file.
pub(super) struct Top<'a> {
    sample: &'a [Row],
    outcomes: &'a Outcomes,
    /// How many rows come before the first figure.
    pub(super) opening: usize,
    /// That of most rows after those.
    width: usize,
}

impl<'a> Top<'a> {
    pub(super) fn new(sample: &'a [Row], outcomes: &'a Outcomes) -> Self {
        let opening = sample.iter().take_while(|row| !has_figure(row, outcomes)).count();
        let widths = sample[opening..].iter().map(Row::width).sorted().dedup_with_count();
        Self { sample, outcomes, opening, width: widths.max().map_or(1, |(_, width)| width) }
    }

    /// Where a header may be. It is never below a row of figures alone.
    fn candidates(&self) -> impl Iterator<Item = (usize, &'a Row)> {
        let is_plain = |row: &Row| row.filled().all(|cell| self.outcomes.is_figure(cell));
        let rows =
            self.sample.iter().take(MOST_TITLES).take_while_inclusive(move |row| !is_plain(row));
        rows.enumerate().filter(|(_, row)| !is_comment(row.first()) && !is_units(row))
    }

    /// A header of words: the row with a title that the user named, or with known titles, or else
    /// the nearest to the figures. A title over the whole file is told from it by its width.
    pub(super) fn worded(&self, asked: &[&str]) -> Option<usize> {
        let merit = |(at, row): (usize, &Row)| {
            let (first, cells, is_above) = (row.first(), row.filled().count(), at < self.opening);
            let is_asked =
                row.filled().any(|cell| asked.iter().any(|name| title::same(name, cell)));
            let known = row.filled().filter(|cell| Title::of(cell) != Title::Unknown).count();
            let is_slip = first.starts_with(char::is_numeric) && cell::size_in(first).is_none();
            let fits = match cells {
                1 => is_above && row.width() == self.width && !first.ends_with(':') && !is_slip,
                _ => (2 * row.width() > self.width || known > 1) && (is_above || known > 0),
            };
            let nearness = if is_above { at as isize } else { -(at as isize) };
            let is_header = (fits || is_above && is_asked) && !has_figure(row, self.outcomes);
            is_header.then_some(((is_asked, known.min(2), nearness), at))
        };
        self.candidates().filter_map(merit).max().map(|(_, at)| at)
    }

    /// A header that only numbers the columns of a grid, from 1 or from 0.
    pub(super) fn numbered(&self) -> Option<usize> {
        let [row, next, ..] = &self.sample[self.opening..] else { return None };
        let numbers = |row: &Row| row.filled().filter_map(cell::number).collect_vec();
        let (top, corner, below) = (numbers(row), row.cell(0), next.cell(0));
        let is_title = ![Title::Unknown, Title::of(below)].contains(&Title::of(corner));
        let fewest = if is_title || corner.is_empty() && !below.is_empty() { 3 } else { 7 };
        // pandas numbers both its rows and its columns from 0.
        let is_pandas = corner.is_empty() && below == "0" && top.first() == Some(&0);
        let counts_up =
            (0..=1).any(|first| top.iter().copied().eq(first..first + top.len() as i64));
        (counts_up && (is_pandas || top.len() >= fewest && numbers(next) != top))
            .then_some(self.opening)
    }

    /// The header of a tally that runs across, which lists outcomes in a way that no log would.
    pub(super) fn across(&self) -> Option<usize> {
        self.candidates().find(|&(at, _)| self.lists_outcomes(at) == Some(true)).map(|(at, _)| at)
    }

    fn lists_outcomes(&self, at: usize) -> Option<bool> {
        let (row, die) = (&self.sample[at], self.outcomes);
        let columns = counted(row, die);
        let numbers = row.filled().filter(|cell| cell::is_numeral(cell)).count();
        if columns.len() < numbers.max(if at > self.opening { 6 } else { 2 }) {
            return None;
        }
        let below = self.sample[at + 1..].iter().filter(|row| has_figure(row, die)).collect_vec();
        let next = below.first().filter(|next| next.filled().ne(row.filled()))?;
        let mut places = columns.iter().map(|&(_, place)| place).collect_vec();
        // R leaves out what never came up, and wraps a long table into pairs of rows.
        if places.len() != die.len() {
            for pair in below[1..].chunks(2) {
                let more = counted(pair[0], die);
                (pair.len() == 2 && more.len() == pair[0].filled().count()).then_some(())?;
                places.extend(more.into_iter().map(|(_, place)| place));
            }
        }
        let counts =
            columns.iter().map(|&(at, _)| next.cell(at)).filter(|cell| cell::is_numeral(cell));
        let strays = counts.clone().filter(|cell| die.place(cell).is_none()).count();
        // A d10's row may open with the 0 that stands for 10.
        let is_sorted = places[usize::from(die.alias.is_some())..].is_sorted()
            || places.iter().rev().is_sorted();
        let is_no_chance = numbers == 0
            || 2 * strays > columns.len()
            || places.len() > if is_sorted { 5 } else { 11 }
            || is_sorted && strays > 0 && below.len() == 1;
        let is_listed = 2 * places.len() > die.len() && places.iter().all_unique();
        Some(is_listed && is_no_chance && counts.count() > 0)
    }

    /// Whether the rows have names with no title over them, as R and pandas write them. A tally
    /// whose counts all have a comma in them is as much too wide, but then lists no outcomes next.
    pub(super) fn has_row_names(&self, at: usize) -> bool {
        let rows = self.sample[at + 1..].iter().filter(|row| row.width() == self.width);
        let differs = |column| rows.clone().map(|row| row.cell(column)).all_unique();
        let is_tally = self.sample[at].filled().any(|cell| Title::of(cell) == Title::Count);
        self.sample[at].cells.len() + 1 == self.width
            && rows.clone().nth(2).is_some()
            && differs(0)
            && (!is_tally || differs(1))
    }
}

/// Whether a row only glosses the header, as `(pips),(%)` does.
pub(super) fn is_units(row: &Row) -> bool {
    row.filled().all(|cell| cell.starts_with(['(', '[']) && !cell.contains(char::is_numeric))
}

/// The columns whose titles are outcomes, each with its place.
pub(super) fn counted(row: &Row, outcomes: &Outcomes) -> Vec<(usize, usize)> {
    let place = |at| Some((at, title::counted_by(row.cell(at), outcomes)?));
    (0..row.width()).filter_map(place).collect()
}

/// Whether a row has a figure, a bot's roll, or a run of figures with at most one slip in it.
pub(super) fn has_figure(row: &Row, outcomes: &Outcomes) -> bool {
    let is_figure = |text: &&str| outcomes.is_figure(text);
    let is_run = |text: &str| {
        let (all, figures) = (words(text).count(), words(text).filter(is_figure).count());
        words(text).next().is_some_and(|word| is_figure(&word))
            && (figures == all || figures > 1 && figures + 1 == all)
    };
    let has_one = || row.filled().any(|cell| is_figure(&cell) || is_run(cell));
    !is_comment(row.first()) && (has_one() || row.has_notation())
}
