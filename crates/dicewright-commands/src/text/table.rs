//! Columns of text.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

const GAP: &str = "   ";

/// Rows under one another. `aligns` has `<` or `>` for each column, and columns past its end go
/// to the right. A column with nothing under its heading is left out.
pub(super) fn table(aligns: &str, heading: &[&str], rows: Vec<Vec<String>>) -> String {
    let columns = rows.iter().map(|group| group.len()).max().unwrap_or(0);
    let is_used = |&column: &usize| rows.iter().any(|row| !cell(row, column).is_empty());
    let used = (0..columns).filter(is_used).collect_vec();
    let heading = heading.iter().map(|&title| title.to_owned()).collect_vec();
    let all = || [&heading].into_iter().chain(&rows).filter(|row| !row.is_empty());
    let width = |&column: &usize| all().map(|row| cell(row, column).width()).max().unwrap_or(0);
    let widths = used.iter().map(width).collect_vec();
    let line = |row: &Vec<String>| {
        let mut cells = used.iter().zip(&widths).map(|(&column, &width)| {
            let text = cell(row, column);
            match aligns.as_bytes().get(column) {
                Some(b'<') => text.to_owned() + &" ".repeat(width - text.width()),
                _ => pad(text, width),
            }
        });
        cells.join(GAP).trim_end().to_owned()
    };
    if used.is_empty() { String::new() } else { all().map(line).join("\n") }
}

/// Names on the left and their values on the right. Those with no value are left out.
pub(super) fn facts<'a>(facts: impl IntoIterator<Item = (&'a str, String)>) -> String {
    let given = facts.into_iter().filter(|(_, value)| !value.is_empty());
    table("<<", &[], given.map(|(name, value)| vec![name.into(), value]).collect())
}

/// Text at the right of a column.
pub(super) fn pad(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width())) + text
}

fn cell(row: &[String], column: usize) -> &str {
    row.get(column).map_or("", String::as_str)
}
