//! Telling rows of data from the header, captions and all else.

use super::cell::is_comment;
use super::header::{Top, counted, has_figure, is_units};
use super::outcomes::Outcomes;
use super::sheet::Row;
use super::title::{self, Title};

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
        let top = Top::new(sample, outcomes);
        let tally = top.across();
        let at = tally.or_else(|| top.numbered()).or_else(|| top.worded(asked));
        let header = at.map(|at| &sample[at]);
        let across = tally.map_or(Vec::new(), |at| counted(&sample[at], outcomes));
        let is_wrapped = tally.is_some() && across.len() < outcomes.len();
        let untitled = at.filter(|&at| tally.is_none() && top.has_row_names(at)).map(|_| "");
        let titles = header.into_iter().flat_map(|row| (0..row.width()).map(|at| row.cell(at)));
        // Under a header of several columns, a row with no figure is a row with a slip in it. So
        // are more rows of words than a file has titles.
        let data_follows = |&at: &usize| {
            sample[at].filled().count() > 1
                || at >= top.opening
                || top.opening > at + 4 && Title::of(sample[at].first()) == Title::Roll
        };
        let start = at.filter(data_follows).map_or(top.opening, |at| at + 1);
        let titles = untitled.into_iter().chain(titles).collect();
        Self { outcomes, titles, header, start, across, is_wrapped }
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
        // Where rolls are words, it could as well be a misspelt one.
        let is_prose = is_prose && self.outcomes.are_numbers();

        let is_remark = (is_prose || is_units(row)) && !has_figure(row, self.outcomes);
        match index < self.start || is_comment(first) || is_rule || is_remark || is_summary() {
            true => Kind::Aside,
            false => Kind::Data,
        }
    }
}
