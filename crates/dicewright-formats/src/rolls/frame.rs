//! Finding the header among a file's first rows, and telling rows of data from all others.

use itertools::Itertools;

use super::cell::{self, is_comment, words};
use super::outcomes::Outcomes;
use super::sheet::Row;
use super::title::{self, Title};

/// The most rows above a header.
const MOST_TITLES: usize = 50;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind<'a> {
    Data,
    Header,
    /// A heading over the rows that follow.
    Caption(&'a str),
    /// A title, a comment, a total or a remark.
    Aside,
}

pub(super) struct Frame<'a> {
    outcomes: &'a Outcomes,
    /// Empty if there is none.
    pub(super) titles: Vec<&'a str>,
    header: Option<&'a Row>,
    /// How many rows come before the data.
    start: usize,
    /// For a tally that runs across: each column of counts, with its outcome.
    pub(super) across: Vec<(usize, usize)>,
    /// Whether rows of outcomes and of counts take turns, as in a long table from R.
    pub(super) is_wrapped: bool,
}

impl<'a> Frame<'a> {
    pub(super) fn new(sample: &'a [Row], outcomes: &'a Outcomes, asked: &[&str]) -> Self {
        let (titles, across) = Default::default();
        let mut frame =
            Self { outcomes, titles, header: None, start: 0, across, is_wrapped: false };
        let is_plain = |row: &Row| row.filled().all(|cell| outcomes.is_figure(cell));
        let top = sample.iter().take(MOST_TITLES).take_while_inclusive(|row| !is_plain(row));
        let top = top
            .enumerate()
            .filter(|(_, row)| !is_comment(row.first()) || row.first().starts_with("# of"))
            .collect_vec();
        let opening = sample.iter().take_while(|row| !frame.has_figure(row)).count();
        let widths = sample[opening..].iter().map(Row::width).sorted().dedup_with_count();
        let width = widths.max().map_or(1, |(_, width)| width);

        let is_asked = |cell: &str| asked.iter().any(|name| title::same(name, cell));
        let merit = |&(at, row): &(usize, &Row)| {
            let known = row.filled().filter(|cell| Title::of(cell) != Title::Unknown).count();
            let is_wide = row.filled().count() > 1 && (2 * row.width() > width || known > 1);
            let is_slip =
                row.first().starts_with(char::is_numeric) && cell::size_in(row.first()).is_none();
            let is_caption = row.filled().count() == 1 && (row.first().ends_with(':') || is_slip);
            let fits = is_wide && (at < opening || known > 0)
                || at < opening
                    && (row.width() == width && !is_caption || row.filled().any(is_asked));
            let nearness = if at < opening { at as isize } else { -(at as isize) };
            (fits && !frame.holds_figure(row))
                .then(|| ((row.filled().any(is_asked), known.min(2), nearness), at))
        };
        let worded = top.iter().filter_map(merit).max().map(|(_, at)| at);
        let across = top.iter().find_map(|&(at, _)| {
            Some((at, frame.across(&sample[at..])?))
                .filter(|(_, columns)| at <= opening || columns.len() > 5)
        });
        let numbered =
            top.iter().find(|&&(at, _)| at == opening && frame.numbers_columns(&sample[at..]));
        let at = across.as_ref().map(|(at, _)| *at).or(numbered.map(|(at, _)| *at)).or(worded);
        if let Some((_, columns)) = across {
            (frame.is_wrapped, frame.across) = (columns.len() < outcomes.len(), columns);
        }
        // Under a header of several columns, a row with no figure is a row with a slip in it.
        let wide = at.filter(|&at| sample[at].filled().count() > 1);
        frame.start = wide.map_or(at.map_or(0, |at| at + 1).max(opening), |at| at + 1);
        frame.header = at.map(|at| &sample[at]);
        if let Some(header) = frame.header {
            frame.titles = (0..header.width()).map(|column| header.cell(column)).collect();
            // R and pandas give no title to the column that names the rows.
            let names = sample[frame.start..]
                .iter()
                .filter(|row| row.width() == width)
                .map(|row| row.cell(0));
            if header.cells.len() + 1 == width
                && names.clone().nth(2).is_some()
                && names.clone().all_unique()
                && frame.across.is_empty()
            {
                frame.titles.insert(0, "");
            }
        }
        frame
    }

    /// What a row is, given how many came before it.
    pub(super) fn kind<'r>(&self, index: usize, row: &'r Row) -> Kind<'r> {
        let first = row.first();
        let is_header = || self.header.is_some_and(|header| header.filled().eq(row.filled()));
        if index >= self.start && self.outcomes.is_figure(first) {
            return if self.across.len() > 5 && is_header() { Kind::Header } else { Kind::Data };
        }
        let is_alone = row.filled().nth(1).is_none();
        if is_alone
            && (first.ends_with(':') || title::is_name_of_die(first))
            && !row.has_notation()
            && !is_comment(first)
        {
            return Kind::Caption(first.trim_end_matches(':'));
        }
        if is_header() {
            return Kind::Header;
        }
        let is_rule = row.cells.as_slice().len() > 2
            && row.filled().all(|cell| cell.chars().all(|c| "-=_+*:|` ".contains(c)));
        // The first row under a tally's outcomes holds their counts, whatever it is called.
        let is_counts =
            || !self.across.is_empty() && (index == self.start || Title::of(first) == Title::Count);
        let is_summary = || title::is_summary(first) && !is_counts();
        let is_prose = is_alone && first.contains(' ') && !first.starts_with(char::is_numeric);
        let is_units = row.filled().all(|cell| cell.starts_with(['(', '[']));
        let is_remark = (is_prose || is_units) && !self.has_figure(row);
        match index < self.start || is_comment(first) || is_rule || is_remark || is_summary() {
            true => Kind::Aside,
            false => Kind::Data,
        }
    }

    fn has_figure(&self, row: &Row) -> bool {
        !is_comment(row.first()) && self.holds_figure(row)
    }

    fn holds_figure(&self, row: &Row) -> bool {
        let is_figure = |text: &&str| self.outcomes.is_figure(text);
        // A run may have a slip in it.
        let is_run = |text: &str| {
            let (all, figures) = (words(text).count(), words(text).filter(is_figure).count());
            words(text).next().is_some_and(|word| is_figure(&word))
                && (figures == all || figures > 1 && figures + 1 == all)
        };
        row.filled().any(|cell| is_figure(&cell) || is_run(cell)) || row.has_notation()
    }

    /// The columns whose titles are outcomes, each with its place.
    pub(super) fn counted(&self, row: &Row) -> Vec<(usize, usize)> {
        let place = |at| Some((at, title::counted_by(row.cell(at), self.outcomes)?));
        (0..row.width()).filter_map(place).collect()
    }

    /// The columns of counts, if the first of these rows lists outcomes in a way that no log would.
    fn across(&self, rows: &[Row]) -> Option<Vec<(usize, usize)>> {
        let (columns, all) = (self.counted(&rows[0]), self.outcomes.len());
        let below = rows[1..].iter().filter(|row| self.has_figure(row)).collect_vec();
        let next = below.first().filter(|next| next.filled().ne(rows[0].filled()))?;
        let numbers = rows[0].filled().filter(|cell| cell::is_numeral(cell)).count();
        if columns.len() < numbers.max(2)
            || !columns.iter().all(|&(at, _)| {
                self.outcomes.place(next.cell(at)).is_none() || cell::is_numeral(next.cell(at))
            })
        {
            return None;
        }
        let mut places = columns.iter().map(|&(_, place)| place).collect_vec();
        let is_whole = places.len() == all;
        if !is_whole {
            for (index, row) in below.iter().enumerate().skip(1).step_by(2) {
                let more = self.counted(row);
                below.get(index + 1).filter(|_| more.len() == row.filled().count())?;
                places.extend(more.into_iter().map(|(_, place)| place));
            }
        }
        let is_count = |&(at, _): &(usize, usize)| {
            cell::is_numeral(next.cell(at)) && self.outcomes.place(next.cell(at)).is_none()
        };
        let strays = columns.iter().filter(|column| is_count(column)).count();
        // A d10's row may open with the 0 that stands for 10.
        let is_sorted = places[usize::from(self.outcomes.alias.is_some())..].is_sorted()
            || places.iter().rev().is_sorted();
        let is_listed = 2 * places.len() > all && places.iter().all_unique();
        let is_sure = numbers == 0
            || 2 * strays > columns.len()
            || is_sorted && (strays > 0 && below.len() == 1 || places.len() > 5)
            || places.len() > 11;
        (is_listed
            && is_sure
            && (numbers > 0 || cell::is_numeral(next.cell(columns[0].0)) || strays > 0))
            .then_some(columns)
    }

    /// Whether the first of these rows only numbers the columns of a grid, from 1 or from 0.
    fn numbers_columns(&self, rows: &[Row]) -> bool {
        let numbers = |row: &Row| row.filled().filter_map(cell::number).collect_vec();
        let top = numbers(&rows[0]);
        let Some(next) = rows.get(1) else { return false };
        let (corner, below) = (rows[0].cell(0), next.cell(0));
        let is_title = ![Title::Unknown, Title::of(below)].contains(&Title::of(corner));
        let has_corner = is_title || corner.is_empty() && !below.is_empty();
        // pandas numbers both its rows and its columns from 0.
        let is_pandas = corner.is_empty() && below == "0" && top.first() == Some(&0);
        (is_pandas || top.len() > if has_corner { 2 } else { 6 })
            && (0..=1).any(|first| top.iter().copied().eq(first..first + top.len() as i64))
            && (is_pandas || numbers(next) != top)
    }
}
