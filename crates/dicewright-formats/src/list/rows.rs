//! A table as rows of words.
//!
//! No entry of a list holds a space, so within the columns that matter every separator is alike.

use dicewright_core::{Error, notation};
use itertools::Itertools;

use super::columns::Columns;
use crate::table::Table;

/// A line that is not empty.
#[derive(Clone, Debug)]
pub(super) struct Row<'a> {
    /// Its number, from 1.
    pub(super) line: usize,
    pub(super) words: Vec<&'a str>,
    /// Whether a colon follows the first word.
    pub(super) headed: bool,
}

/// Each record's number, and the cells that matter as one typed line.
pub(super) fn plain_lines(table: &Table) -> Vec<(usize, String)> {
    let mut columns = None;
    let lines = table.records.iter().filter_map(|record| {
        columns = columns.take().or_else(|| Columns::from_header(&record.cells));
        let all = || record.cells.iter().map(Into::into).collect();
        let cells = columns.as_ref().map_or_else(all, |columns| columns.pick(&record.cells));
        let uncommented = cells.iter().take_while_inclusive(|cell| !cell.contains('#'));
        let cells = uncommented.filter_map(|cell| cell.split('#').next());
        let line = cells.map(|cell| plain_cell(cell, table.separator)).join(" ");
        (record.cells[0] != "#").then_some((record.line, line))
    });
    lines.collect()
}

/// A cell that is one number, without a decimal comma, and in brackets if its sign is in doubt.
pub(super) fn plain_cell(cell: &str, separator: char) -> String {
    let cell = cell.split_whitespace().join(" ");
    let digits = cell.trim_matches(['(', ')', '-', '–', '−', ' ']);
    let number = if separator == ',' { digits } else { without_decimals(digits, ',') };
    match cell.split_once(digits).filter(|_| is_number(bare_word(number))) {
        Some(("-" | "–" | "−", "")) => format!("-{number}"),
        Some(("", "")) => number.into(),
        Some(("(" | "( ", ")" | " )") | ("- " | "– " | "− ", "") | ("", "-" | " -")) => {
            format!("({number})")
        }
        _ => cell,
    }
}

/// A line with `(1)` as `-1`.
pub(super) fn with_signs(line: &str) -> String {
    let signed = |(at, part): (usize, &str)| match part.split_once(')') {
        _ if at == 0 => part.into(),
        Some((number, rest)) if is_number(&format!("-{}", bare_word(number))) => {
            format!(" -{number} {rest}")
        }
        _ => format!("({part}"),
    };
    line.split('(').enumerate().map(signed).collect()
}

pub(super) fn words(text: &str) -> Vec<&str> {
    let is_separator =
        |c: char| c.is_whitespace() || ",;:|/=>→\"“”„«»`()[]{}\u{feff}\u{200b}\u{1a}".contains(c);
    let is_word =
        |word: &&str| !word.trim_matches(['-', '–', '—', '&', '.', '\u{fffd}']).is_empty();
    text.split(is_separator).map(bare_word).filter(is_word).collect()
}

pub(super) fn split(lines: &[(usize, String)]) -> Vec<Row<'_>> {
    let rows = lines.iter().filter_map(|(line, text)| {
        let words = words(text);
        let (_, after_first) = text.split_once(words.first()?)?;
        Some(Row { line: *line, words, headed: after_first.trim_start().starts_with(':') })
    });
    rows.collect()
}

/// A word without a spreadsheet's marks: the apostrophe of a text cell, decimals, or a hard space
/// in another encoding. The dash is the shaft of an arrow.
fn bare_word(word: &str) -> &str {
    let word = word.trim_matches(['\'', '‘', '’']);
    let number = word.trim_matches(char::REPLACEMENT_CHARACTER).trim_end_matches('-');
    Some(without_decimals(number, '.')).filter(|number| is_number(number)).unwrap_or(word)
}

/// 7 for `7.00`. Three zeros are left, as they may be thousands.
fn without_decimals(word: &str, point: char) -> &str {
    match word.split_once(point) {
        Some((whole, zeros))
            if is_number(whole) && zeros.len() != 3 && zeros.bytes().all(|b| b == b'0') =>
        {
            whole
        }
        _ => word,
    }
}

/// What makes two words the same face: a number's value, or a name as `fold` gives it.
pub(super) fn key(word: &str, fold: fn(&str) -> String) -> String {
    let number = is_number(word).then(|| notation::label(word).ok()).flatten();
    number.map_or_else(|| fold(word), |number| number.to_string())
}

/// Whether a word is written as a whole number, of any size.
pub(super) fn is_number(word: &str) -> bool {
    let starts_well = word.starts_with(|c: char| c.is_ascii_digit() || "+-−".contains(c));
    starts_well && !matches!(notation::label(word), Err(Error::Notation(_)))
}

/// Reads with letter case ignored or, failing that, with `a` and `A` as two names, as a die with
/// more than 26 lettered faces needs. `read` is given the function that makes a name's key.
pub(super) fn in_either_case<T, E>(
    read: impl Fn(fn(&str) -> String) -> Result<T, E>,
) -> Result<T, E> {
    read(str::to_lowercase).or_else(|error| read(str::to_owned).map_err(|_| error))
}

/// The positions of names in order, with runs of digits compared as numbers: F2 before F10.
pub(super) fn order_by_name(names: &[String]) -> Vec<usize> {
    let key = |name: &str| {
        let runs = name.chars().chunk_by(char::is_ascii_digit);
        let runs = runs.into_iter().map(|(_, run)| run.collect::<String>().to_lowercase());
        runs.map(|run| run.parse::<u128>().map_err(|_| run)).collect_vec()
    };
    (0..names.len()).sorted_by_cached_key(|&at| (key(&names[at]), &names[at])).collect()
}
