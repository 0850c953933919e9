//! Text as rows of cells, one row at a time, so that a long log is never held as cells.

use std::borrow::Cow;

use csv::StringRecord;

use super::cell::pools;
use super::outcomes::Outcomes;
use super::typed::Typed;
use crate::table::tidied;

/// A file's form is judged by this many rows, which is more than the tally of the largest die has.
pub(super) const SAMPLE_ROWS: usize = 2_000;
const SAMPLE_CELLS: usize = 100_000;

#[derive(Clone, Default)]
pub(super) struct Row {
    pub(super) line: usize,
    pub(super) cells: StringRecord,
    /// Whether it was written as `7: 31`.
    pub(super) is_pair: bool,
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", str::trim)
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(str::trim).filter(|cell| !cell.is_empty())
    }

    pub(super) fn first(&self) -> &str {
        self.filled().next().unwrap_or("")
    }

    /// Up to its last filled cell.
    pub(super) fn width(&self) -> usize {
        (0..self.cells.len()).rfind(|&at| !self.cell(at).is_empty()).map_or(0, |at| at + 1)
    }

    /// Whether it has a bot's notation, whose commas may have been taken to part cells.
    pub(super) fn has_notation(&self) -> bool {
        pools(self.cells.as_slice()).any(|pool| pool.is_rolled())
            || self.filled().any(|cell| pools(cell).any(|pool| pool.is_rolled()))
    }
}

pub(super) struct Sheet<'a> {
    text: Cow<'a, str>,
    separator: char,
    typed: Option<Typed<'a>>,
}

pub(super) type Visit<'a, E> = &'a mut dyn FnMut(&Row) -> Result<(), E>;

impl<'a> Sheet<'a> {
    pub(super) fn new(text: &'a str, outcomes: &'a Outcomes) -> Self {
        let (text, separator) = tidied(text);
        let csv = Self { text, separator, typed: None };
        Self { typed: Typed::of(&csv.text, outcomes, || csv.sample()), ..csv }
    }

    /// The first rows.
    pub(super) fn sample(&self) -> Vec<Row> {
        let (mut rows, mut cells) = (Vec::new(), 0);
        let _is_whole = self.each_row(&mut |row| {
            rows.push(row.clone());
            cells += row.cells.len();
            if rows.len() < SAMPLE_ROWS && cells < SAMPLE_CELLS { Ok(()) } else { Err(()) }
        });
        rows
    }

    /// Visits each row that has anything in it.
    pub(super) fn each_row<E>(&self, visit: Visit<E>) -> Result<(), E> {
        match self.typed {
            Some(typed) => typed.each_row(&self.text, visit),
            None => self.each_record(visit),
        }
    }

    fn each_record<E>(&self, visit: Visit<E>) -> Result<(), E> {
        let mut format = csv::ReaderBuilder::new();
        format.has_headers(false).flexible(true).delimiter(self.separator as u8);
        let (mut reader, mut row) = (format.from_reader(self.text.as_bytes()), Row::default());
        loop {
            let (start, line) = (reader.position().byte(), reader.position().line());
            // Text in memory, with rows of any length, gives no errors.
            if !reader.read_record(&mut row.cells).unwrap_or(false) {
                return Ok(());
            }
            let empty = self.text.as_bytes()[start as usize..].iter().take_while(|&&b| b == b'\n');
            row.line = line as usize + empty.count();
            if row.cells.as_slice().contains(|c: char| !c.is_whitespace()) {
                visit(&row)?;
            }
        }
    }
}
