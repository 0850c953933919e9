//! Text as rows of words, whether it was typed or saved by a spreadsheet.
//!
//! No entry of a list holds a space, so within the columns that matter every separator is alike.

use dicewright_core::{Error, notation};
use itertools::Itertools;

use super::columns::Columns;
use crate::read::lines;

/// A line that is not empty.
#[derive(Clone, Debug)]
pub(super) struct Row<'a> {
    /// Its number, from 1.
    pub(super) line: usize,
    pub(super) words: Vec<&'a str>,
    /// Whether a colon follows the first word.
    pub(super) headed: bool,
}

pub(super) fn split(text: &str) -> Vec<Row<'_>> {
    let is_separator =
        |c: char| c.is_whitespace() || ",;:|/=>→\"“”„«»`()[]{}\u{feff}\u{200b}\u{1a}".contains(c);
    let mut columns = None;
    let rows = (1..).zip(lines(text)).filter_map(|(line, text)| {
        if text.trim_start_matches([' ', '"']).starts_with('#') {
            return None;
        }
        columns = columns.take().or_else(|| Columns::from_header(text));
        let cells = columns.as_ref().map_or_else(|| vec![text], |columns| columns.pick(text));
        let cells = cells.into_iter().filter_map(|cell| cell.split('#').next());
        // Where semicolons or tabs separate the cells, a comma may be a decimal point.
        let has_cells = text.contains([';', '\t']);
        let cells = cells.flat_map(|cell| cell.split([';', '\t']));
        let cells = cells.map(|cell| if has_cells { without_decimals(cell, ',') } else { cell });
        let words = cells.flat_map(|cell| cell.split(is_separator)).map(bare_word);
        let is_word =
            |word: &&str| !word.trim_matches(['-', '–', '—', '&', '.', '\u{fffd}']).is_empty();
        let words = words.filter(is_word).collect_vec();
        let (_, after_first) = text.split_once(words.first()?)?;
        Some(Row { line, words, headed: after_first.trim_start().starts_with(':') })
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
    match word.trim_matches([' ', '"']).split_once(point) {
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
