//! Text as rows of cells, one row at a time, so that a long log is never held as cells.

use std::borrow::Cow;

use csv::StringRecord;
use itertools::Itertools;

use super::cell::{self, is_comment, pools, words};
use super::outcomes::Outcomes;
use super::title;
use crate::table::tidied;

/// A file's form is judged by this many rows, which is more than the tally of the largest die has.
const SAMPLE_ROWS: usize = 2_000;
const SAMPLE_CELLS: usize = 100_000;

/// A longer line is only a run of rolls, and is passed on in pieces of [`WIDEST`] cells.
const LONGEST: usize = 100_000;
const WIDEST: usize = 2_000;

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

#[derive(Clone, Copy, PartialEq)]
enum Syntax {
    /// CSV, with this separator.
    Separated(char),
    /// Words on lines. If the lines of rolls open with a figure, any other line is prose.
    Typed { opens_with_figures: bool },
    /// A program's lists and dictionaries, whose rows end at brackets.
    Literal,
}

pub(super) struct Sheet<'a> {
    text: Cow<'a, str>,
    syntax: Syntax,
    outcomes: &'a Outcomes,
}

type Visit<'a, E> = &'a mut dyn FnMut(&Row) -> Result<(), E>;

impl<'a> Sheet<'a> {
    pub(super) fn new(text: &'a str, outcomes: &'a Outcomes) -> Self {
        let (text, separator) = tidied(text);
        let mut sheet = Self { text, syntax: Syntax::Separated(separator), outcomes };
        sheet.syntax = sheet.judge_syntax();
        sheet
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
        match self.syntax {
            Syntax::Separated(separator) => self.each_record(separator, visit),
            _ => self.each_typed(visit),
        }
    }

    fn judge_syntax(&self) -> Syntax {
        let lines = || self.text.lines().take(SAMPLE_ROWS).map(str::trim);
        let code = lines().find(|line| !line.is_empty() && !line.starts_with(['#', '/']));
        let opening = code.and_then(|line| line.split_once(['[', '{', '(']));
        let is_code = |(before, _): (&str, _)| {
            before.contains(['=', '<']) || before.chars().all(|c| c.is_alphabetic() || c == '.')
        };
        let end = self.text.trim_end_matches(|c: char| c.is_whitespace() || c == ';');
        if opening.is_some_and(is_code) && end.ends_with([']', '}', ')']) && !lines().any(is_bots) {
            return Syntax::Literal;
        }
        if lines().any(|line| line.len() > LONGEST) {
            return Syntax::Typed { opens_with_figures: true };
        }
        let is_figure = |text: &str| self.outcomes.is_figure(text);
        let has_figure = |text: &str| words(text).any(is_figure) || self.pairs(text).is_some();
        // A typed line is one cell of several words, or its commas are not all between cells.
        let is_typed = |row: &Row| {
            let (first, line) = (row.first(), row.filled().join(","));
            let is_thousands = |cell: &str| cell.len() == 3 && cell::is_digits(cell);
            let is_spaced = words(first).nth(1).is_some();
            let is_one_cell = row.filled().skip(1).all(|cell| is_spaced && is_thousands(cell));
            let is_marked = self.pairs(&line).is_some() || self.caption(&line).0.is_some();
            (is_marked || is_one_cell && (is_spaced || !is_figure(first))) && !row.has_notation()
        };
        let sample = self.sample();
        let rows = sample
            .iter()
            .filter(|row| !is_comment(row.first()) && row.filled().any(has_figure))
            .collect_vec();
        let most =
            |is: &dyn Fn(&Row) -> bool| 2 * rows.iter().filter(|row| is(row)).count() > rows.len();
        let opens = |row: &Row| {
            !row.first().starts_with(char::is_alphabetic)
                || words(row.first()).next().is_some_and(is_figure)
        };
        match most(&is_typed) {
            true => Syntax::Typed { opens_with_figures: most(&opens) },
            false => self.syntax,
        }
    }

    fn each_record<E>(&self, separator: char, visit: Visit<E>) -> Result<(), E> {
        let mut format = csv::ReaderBuilder::new();
        format.has_headers(false).flexible(true).delimiter(separator as u8);
        let (mut reader, mut row) = (format.from_reader(self.text.as_bytes()), Row::default());
        loop {
            let (start, line) = (reader.position().byte(), reader.position().line());
            // Text in memory, with rows of any length, gives no errors.
            if !reader.read_record(&mut row.cells).unwrap_or(false) {
                return Ok(());
            }
            let empty = self.text.as_bytes()[start as usize..].iter().take_while(|&&b| b == b'\n');
            row.line = line as usize + empty.count();
            if !row.first().is_empty() {
                visit(&row)?;
            }
        }
    }

    fn each_typed<E>(&self, visit: Visit<E>) -> Result<(), E> {
        let is_literal = self.syntax == Syntax::Literal;
        let is_end = |c| if is_literal { "[]{}()".contains(c) } else { c == '\n' };
        let (mut row, mut line, mut last_keys, mut has_begun) =
            (Row::default(), 1, Vec::new(), false);
        for whole in self.text.split_inclusive(is_end) {
            let piece = whole.trim_end_matches(is_end).trim_start_matches(cell::is_gap).trim_end();
            let indent = &whole[..whole.len() - whole.trim_start_matches(cell::is_gap).len()];
            row.line = line + indent.matches('\n').count();
            line += whole.matches('\n').count();
            let mut give = |cells: &mut dyn Iterator<Item = &str>, is_pair| loop {
                row.cells.clear();
                row.cells.extend((&mut *cells).take(WIDEST));
                row.is_pair = is_pair;
                if row.cells.is_empty() {
                    break Ok(());
                }
                visit(&row)?;
            };
            // R opens each line with the place of its first value, in brackets.
            let index = piece
                .split_once("] ")
                .filter(|(at, _)| indent.ends_with('[') && cell::is_digits(at));
            let (caption, piece) = self.caption(index.map_or(piece, |(_, rest)| rest));
            give(&mut caption.as_deref().into_iter(), false)?;
            let is_figure = |word| self.outcomes.is_figure(word);
            let opens_with_word = words(piece)
                .next()
                .is_some_and(|word| word.starts_with(char::is_alphabetic) && !is_figure(word));
            let is_prose = opens_with_word
                && (has_begun
                    || words(piece).any(is_figure)
                    || !title::is_typed_header(piece, self.outcomes));
            if let Some(pairs) = self.pairs(piece) {
                pairs.chunks(2).try_for_each(|pair| give(&mut pair.iter().copied(), true))?;
            } else if let Some((keys, values)) = fields(piece).filter(|_| is_literal) {
                if keys != last_keys {
                    give(&mut keys.iter().copied(), false)?;
                }
                give(&mut values.into_iter(), false)?;
                last_keys = keys;
            } else if is_literal && opens_with_word && whole.ends_with('(') {
                continue; // A function's name, such as `Counter`.
            } else if is_comment(piece) && !is_literal
                || is_prose && self.syntax == (Syntax::Typed { opens_with_figures: true })
            {
                give(&mut [piece].into_iter(), false)?;
            } else if is_literal {
                give(
                    &mut piece
                        .lines()
                        .filter(|line| !line.trim_start().starts_with("//"))
                        .flat_map(words),
                    false,
                )?;
            } else {
                give(&mut spaced(piece), false)?;
            }
            has_begun = has_begun || words(piece).any(is_figure);
        }
        Ok(())
    }

    /// Parts `Monday: 3 17 5` or `red = [` into the caption, with a colon, and the rest.
    fn caption<'t>(&self, piece: &'t str) -> (Option<String>, &'t str) {
        let Some((before, rest)) = piece.rsplit_once([':', '=']) else { return (None, piece) };
        let is_figure = |word| self.outcomes.is_figure(word);
        let mut after = words(rest).take(WIDEST);
        let is_run =
            after.clone().nth(2).is_some() && after.all(|w| is_figure(w) || cell::is_missing(w));
        let is_code =
            self.syntax == Syntax::Literal && !piece.contains(':') && !words(rest).any(is_figure);
        let last = before.lines().last().unwrap_or("");
        let name = words(last)
            .filter(|word| !["const", "let", "var"].contains(word))
            .take(WIDEST)
            .join(" ");
        let is_name = name.contains(char::is_alphabetic) && self.outcomes.place(&name).is_none();
        match is_name && (is_run || is_code || rest.is_empty()) {
            true => (Some(name + ":"), if is_run { rest } else { "" }),
            false => (None, piece),
        }
    }

    /// The cells of `1: 12, 2: 8`. With no marks, only every outcome in order will do for the keys.
    fn pairs<'t>(&self, text: &'t str) -> Option<Vec<&'t str>> {
        let has_signs = self.outcomes.place("-1").is_some();
        let is_mark = |c| matches!(c, ':' | '=' | '→') || matches!(c, '-' | '–') && !has_signs;
        let marks = text.matches(is_mark).count();
        if text.len() > LONGEST || marks == 0 && text.len() < 4 * self.outcomes.len() - 1 {
            return None;
        }
        let parts = text.split(is_mark).map(|part| part.trim_start_matches('>'));
        let cells = Some(parts.clone().flat_map(words).collect_vec())
            .filter(|all| marks == 0 || all.len() == 2 * marks);
        let cells = cells.unwrap_or_else(|| parts.flat_map(spaced).collect());
        let keys = cells.iter().step_by(2).map(|key| self.outcomes.place(key));
        let is_listed =
            self.outcomes.len() > 5 && keys.clone().eq((0..self.outcomes.len()).map(Some));
        let is_marked = cells.len() == 2 * marks && keys.flatten().next().is_some();
        (is_marked || is_listed && cells.len() % 2 == 0).then_some(cells)
    }
}

fn is_bots(line: &str) -> bool {
    !line.contains(['=', '{']) && pools(line).any(|pool| pool.is_rolled())
}

/// The words of a line, where 1,024 between spaces is one.
fn spaced(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().take_while(|chunk| *chunk != "#").flat_map(|chunk| {
        let number =
            Some(chunk.trim_end_matches([',', ';'])).filter(|n| cell::grouped(n).is_some());
        number.into_iter().chain(words(if number.is_some() { "" } else { chunk }))
    })
}

/// The keys and values of `"die": "d20", "roll": 7`.
fn fields(text: &str) -> Option<(Vec<&str>, Vec<&str>)> {
    fn bare(text: &str) -> &str {
        text.trim_matches(|c: char| c.is_whitespace() || "\"'".contains(c))
    }
    let fields = text.split_terminator(',').take(WIDEST).map(|field| field.split_once(':'));
    let all = fields.map(|field| field.map(|(key, value)| (bare(key), bare(value))));
    all.collect::<Option<_>>().filter(|_| !text.is_empty() && text.len() < LONGEST)
}
