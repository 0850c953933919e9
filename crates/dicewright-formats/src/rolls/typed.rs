//! Rows of cells from text that is not CSV: typed lines, and a program's lists and dictionaries.

use itertools::Itertools;

use super::cell::{self, is_comment, pools, words};
use super::outcomes::Outcomes;
use super::sheet::{Row, SAMPLE_ROWS, Visit};
use super::title;

/// A longer line is only a run of rolls, and is passed on in rows of [`WIDEST`] cells.
const LONGEST: usize = 100_000;
const WIDEST: usize = 2_000;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// Lines of figures, among which a line that opens with a word is prose.
    Figures,
    /// Lines such as "Roll 1: 5", whose words are cells like any other.
    Sentences,
    /// Lists and dictionaries, whose rows end at brackets.
    Code,
}

#[derive(Clone, Copy)]
pub(super) struct Typed<'a> {
    style: Style,
    outcomes: &'a Outcomes,
}

impl<'a> Typed<'a> {
    /// It is `None` for CSV. `records` gives the first rows, read as that.
    pub(super) fn of(
        text: &str,
        outcomes: &'a Outcomes,
        records: impl FnOnce() -> Vec<Row>,
    ) -> Option<Self> {
        let typed = Self { style: Style::Figures, outcomes };
        if is_code(text) {
            return Some(Self { style: Style::Code, outcomes });
        }
        if text.lines().take(SAMPLE_ROWS).any(|line| line.len() > LONGEST) {
            return Some(typed);
        }
        let has_figure = |text: &str| typed.has_figure(text) || typed.pairs(text).is_some();
        let mut rows = records();
        rows.retain(|row| !is_comment(row.first()) && row.filled().any(has_figure));
        let most =
            |is: &dyn Fn(&Row) -> bool| 2 * rows.iter().filter(|row| is(row)).count() > rows.len();
        let style = match most(&|row| typed.opens_with_word(row.first())) {
            true => Style::Sentences,
            false => Style::Figures,
        };
        most(&|row| typed.is_typed(row)).then_some(Self { style, outcomes })
    }

    pub(super) fn each_row<E>(self, text: &str, visit: Visit<E>) -> Result<(), E> {
        let is_code = self.style == Style::Code;
        let is_end =
            |c| if is_code { matches!(c, '[' | ']' | '{' | '}' | '(' | ')') } else { c == '\n' };
        let (mut row, mut line) = (Row::default(), 1);
        let (mut last_keys, mut has_begun) = (Vec::new(), false);
        for whole in text.split_inclusive(is_end) {
            let piece = without_index(whole).trim_start_matches(cell::is_gap);
            row.line = line + whole[..whole.len() - piece.len()].matches('\n').count();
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
            let (caption, piece) = self.caption(piece.trim_end_matches(is_end).trim_end());
            give(&mut caption.as_deref().into_iter(), false)?;
            if let Some(pairs) = self.pairs(piece) {
                pairs.chunks(2).try_for_each(|pair| give(&mut pair.iter().copied(), true))?;
            } else if !is_code && self.is_prose(piece, has_begun) {
                give(&mut [piece].into_iter(), false)?;
            } else if !is_code {
                give(&mut spaced(piece), false)?;
            } else if let Some((keys, values)) = fields(piece) {
                if keys != last_keys {
                    give(&mut keys.iter().copied(), false)?;
                }
                give(&mut values.into_iter(), false)?;
                last_keys = keys;
            } else {
                let is_function = whole.ends_with('(') && self.opens_with_word(piece);
                let lines = piece
                    .lines()
                    .filter(|line| !is_function && !line.trim_start().starts_with("//"));
                give(&mut lines.flat_map(words), false)?;
            }
            has_begun = has_begun || self.has_figure(piece);
        }
        Ok(())
    }

    fn has_figure(self, text: &str) -> bool {
        words(text).any(|word| self.outcomes.is_figure(word))
    }

    fn opens_with_word(self, text: &str) -> bool {
        let is_word =
            |word: &str| word.starts_with(char::is_alphabetic) && !self.outcomes.is_figure(word);
        words(text).next().is_some_and(is_word)
    }

    /// A typed line is one cell of several words, or its commas are not all between cells.
    fn is_typed(self, row: &Row) -> bool {
        let (first, line) = (row.first(), row.filled().join(","));
        let is_thousands = |cell: &str| cell.len() == 3 && cell::is_digits(cell);
        let is_spaced = words(first).nth(1).is_some();
        let is_one_cell = row.filled().skip(1).all(|cell| is_spaced && is_thousands(cell));
        let is_marked = self.pairs(&line).is_some() || self.caption(&line).0.is_some();
        let is_words = is_one_cell && (is_spaced || !self.outcomes.is_figure(first));
        (is_marked || is_words) && !row.has_notation()
    }

    /// Prose stays one cell, so that a number in it is no roll. Only a line above all figures can be a header.
    fn is_prose(self, line: &str, has_begun: bool) -> bool {
        let is_header =
            || !has_begun && !self.has_figure(line) && title::is_typed_header(line, self.outcomes);
        is_comment(line)
            || self.style == Style::Figures && self.opens_with_word(line) && !is_header()
    }

    /// Parts `Monday: 3 17 5` or `red = [` into the caption, with a colon, and the rest.
    fn caption(self, piece: &str) -> (Option<String>, &str) {
        let Some((before, rest)) = piece.rsplit_once([':', '=']) else { return (None, piece) };
        let is_figure = |word| self.outcomes.is_figure(word);
        let mut after = words(rest).take(WIDEST);
        let is_run =
            after.clone().nth(2).is_some() && after.all(|w| is_figure(w) || cell::is_missing(w));
        let is_assigned =
            self.style == Style::Code && !piece.contains(':') && !self.has_figure(rest);
        let last = before.lines().last().unwrap_or("");
        let name = words(last)
            .filter(|word| !["const", "let", "var"].contains(word))
            .take(WIDEST)
            .join(" ");
        let is_name = name.contains(char::is_alphabetic) && self.outcomes.place(&name).is_none();
        match is_name && (is_run || is_assigned || rest.is_empty()) {
            true => (Some(name + ":"), if is_run { rest } else { "" }),
            false => (None, piece),
        }
    }

    /// The cells of `1: 12, 2: 8`. With no marks, only every outcome in order will do for the keys.
    fn pairs(self, text: &str) -> Option<Vec<&str>> {
        let has_signs = self.outcomes.place("-1").is_some();
        let is_mark = |c| matches!(c, ':' | '=' | '→') || matches!(c, '-' | '–') && !has_signs;
        let marks = text.matches(is_mark).count();
        if text.len() > LONGEST || marks == 0 && text.len() < 4 * self.outcomes.len() - 1 {
            return None;
        }
        let parts = text.split(is_mark).map(|part| part.trim_start_matches('>'));
        if let Some((key, count)) = parts.clone().map(str::trim).collect_tuple()
            && self.outcomes.place(key).is_some()
            && cell::grouped(count).is_some()
        {
            return Some(vec![key, count]);
        }
        // Each mark stands inside a pair of its own, which those of a date or a time do not.
        let is_paired = |parts: &Vec<Vec<&str>>| {
            let sizes = (0..=marks).map(|at| if at == 0 || at == marks { 1 } else { 2 });
            marks == 0 || parts.iter().map(Vec::len).eq(sizes)
        };
        let cells = Some(parts.clone().map(|part| words(part).collect()).collect())
            .filter(is_paired)
            .or_else(|| Some(parts.map(|part| spaced(part).collect()).collect()).filter(is_paired))?
            .concat();
        let keys = cells.iter().step_by(2).map(|key| self.outcomes.place(key));
        let is_listed =
            self.outcomes.len() > 5 && keys.clone().eq((0..self.outcomes.len()).map(Some));
        let is_marked = cells.len() == 2 * marks && keys.flatten().next().is_some();
        (is_marked || is_listed && cells.len() % 2 == 0).then_some(cells)
    }
}

/// Whether the text opens as `[`, `Counter({` or `rolls = [` does, and ends with a bracket.
fn is_code(text: &str) -> bool {
    let mut lines = text.lines().take(SAMPLE_ROWS).map(str::trim);
    let first = lines.clone().find(|line| !line.is_empty() && !line.starts_with(['#', '/']));
    let opens =
        first.and_then(|line| line.split_once(['[', '{', '('])).is_some_and(|(before, _)| {
            before.contains(['=', '<']) || before.chars().all(|c| c.is_alphabetic() || c == '.')
        });
    let end = text.trim_end_matches(|c: char| c.is_whitespace() || c == ';');
    let is_bots =
        |line: &str| !line.contains(['=', '{']) && pools(line).any(|pool| pool.is_rolled());
    opens && end.ends_with([']', '}', ')']) && !lines.any(is_bots)
}

/// R opens each line with the place of its first value, as in `[26] 4 1`.
fn without_index(line: &str) -> &str {
    let parts = line.trim_start().strip_prefix('[').and_then(|rest| rest.split_once("] "));
    parts.filter(|(index, _)| cell::is_digits(index)).map_or(line, |(_, rest)| rest)
}

/// The words of a line, where 1,024 between spaces is one, and so are tally marks.
fn spaced(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().take_while(|chunk| *chunk != "#").flat_map(|chunk| {
        let is_strokes = |text: &str| text.len() > 1 && text.bytes().all(|byte| byte == b'|');
        let whole = Some(chunk.trim_end_matches([',', ';']))
            .filter(|text| cell::grouped(text).is_some() || is_strokes(text));
        whole.into_iter().chain(words(if whole.is_some() { "" } else { chunk }))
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
