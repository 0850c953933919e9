//! Text as records of cells, whether it was typed or saved by a spreadsheet.
//!
//! It knows nothing of dice. A typed line with no separator is a record of one cell.

use std::borrow::Cow;

use itertools::{Either, Itertools};

use crate::text::lines;

/// The separator is judged by this many lines, which is more than the list of any die has.
const ENOUGH_LINES: usize = 20_000;

pub(crate) struct Table {
    pub(crate) separator: char,
    /// Empty rows and `#` comments are left out.
    pub(crate) records: Vec<Record>,
}

pub(crate) struct Record {
    /// The line on which it starts, from 1.
    pub(crate) line: usize,
    /// Without their quotes, and without spaces at either end.
    pub(crate) cells: Vec<String>,
}

impl Table {
    pub(crate) fn split(text: &str) -> Self {
        let (text, separator) = tidied(text);
        let records = records(&text, separator).into_iter().flat_map(Record::unpasted);
        Self { separator, records: records.filter(Record::has_content).collect() }
    }
}

impl Record {
    pub(crate) fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    /// A cell that is only `#` starts no comment: it is the title of a column.
    fn has_content(&self) -> bool {
        self.filled().next().is_some_and(|first| first == "#" || !first.starts_with('#'))
    }

    /// Lines that were pasted into one cell, with nothing beside it, are records of their own.
    fn unpasted(self) -> impl Iterator<Item = Self> {
        let Some(cell) = self.filled().exactly_one().ok().filter(|cell| cell.contains('\n')) else {
            return Either::Left([self].into_iter());
        };
        let own = |(line, text): (usize, &str)| Self { line, cells: vec![text.trim().into()] };
        Either::Right((self.line..).zip(cell.lines()).map(own).collect_vec().into_iter())
    }
}

/// Text that a CSV reader takes as it was meant, and its separator. A long log seldom needs a copy.
pub(crate) fn tidied(text: &str) -> (Cow<'_, str>, char) {
    if !text.contains('"') && !text.contains('\r') {
        return (text.into(), separator(text));
    }
    let text = without_stray_quotes(lines(text).fold(String::new(), |all, line| all + line + "\n"));
    let separator = separator(&text);
    // People type a space after a separator, which would make a quote part of the cell.
    (text.replace(&format!("{separator} \""), &format!("{separator}\"")).into(), separator)
}

/// A quote that is typed and never closed would swallow the lines after it. So cells may span lines
/// only if each such cell ends where its closing quote is, as a spreadsheet writes it.
fn without_stray_quotes(text: String) -> String {
    let is_paired = |text: &str| text.matches('"').count().is_multiple_of(2);
    let ends_cell = |after: &str| after.is_empty() || after.starts_with([',', ';', '\t', '\n']);
    let mut quoted = text.split('"').skip(1).tuples();
    if is_paired(&text) && quoted.all(|(cell, after)| !cell.contains('\n') || ends_cell(after)) {
        return text;
    }
    text.lines()
        .map(|line| if is_paired(line) { line.into() } else { line.replace('"', " ") })
        .join("\n")
}

/// The one that is on most lines, outside quotes and comments. A comma loses a tie, and does
/// not count where it is the decimal point of a whole number.
fn separator(text: &str) -> char {
    let unquoted = text.split('"').step_by(2).join("_");
    let lines = || {
        unquoted
            .lines()
            .take(ENOUGH_LINES)
            .filter_map(|line| line.split("# ").next().map(str::trim))
    };
    let has_decimals = |line: &str| line.contains([';', '\t']) && line.contains(",0");
    let uses = |&separator: &char| {
        lines()
            .filter(|line| line.contains(separator) && !(separator == ',' && has_decimals(line)))
            .count()
    };
    [',', ';', '\t'].into_iter().max_by_key(uses).unwrap_or(',')
}

fn records(text: &str, separator: char) -> Vec<Record> {
    let mut format = csv::ReaderBuilder::new();
    format.has_headers(false).flexible(true).delimiter(separator as u8);
    let record = |record: &csv::StringRecord| {
        // The position is where reading began, before any empty lines.
        let start = record.position()?;
        let empty = text.bytes().skip(start.byte() as usize).take_while(|&byte| byte == b'\n');
        let cells = (0..record.len()).map(|index| record[index].trim().into()).collect();
        Some(Record { line: start.line() as usize + empty.count(), cells })
    };
    // Text in memory, with rows of any length, gives no errors.
    let (mut reader, mut buffer) = (format.from_reader(text.as_bytes()), csv::StringRecord::new());
    std::iter::from_fn(|| reader.read_record(&mut buffer).ok()?.then(|| record(&buffer))?).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> String {
        let records = Table::split(text).records;
        records.iter().map(|record| format!("{}:{}", record.line, record.cells.join("|"))).join(" ")
    }

    #[test]
    fn records_keep_their_lines_and_cells() {
        assert_eq!(
            split("#,a\r\n\r\n# note\r\n1, \"x,\r\ny\"\r\n,\r\n\r\n2,z"),
            "1:#|a 4:1|x,\ny 8:2|z"
        );
        assert_eq!(split("1 # a, \"b\n2 # a, \"b"), "1:1 # a,  b 2:2 # a,  b");
        assert_eq!(split("a;b\r1,5;2"), "1:a|b 2:1,5|2");
        assert_eq!(split("\"title\n1,2\n3,4"), "1:title 2:1|2 3:3|4");
        assert_eq!(split("\n\"a: b\nc: d\",\n"), "2:a: b 3:c: d");
    }
}
