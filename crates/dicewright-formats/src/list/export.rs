//! A die as a CSV neighbor list.

use dicewright_core::{Die, Error, Need, Site};
use itertools::Itertools;

use super::BARE;

/// A CSV neighbor list that reads back as the same die, with neighbors counter-clockwise.
///
/// Unless its numbers tell all its faces apart, each row starts with the face and its label or
/// symbol, and neighbors are given as faces. Words are percent-encoded where a spreadsheet would
/// take them for formulas, dates or numbers, whichever separator it splits on.
pub fn neighbor_csv(die: &Die) -> Result<String, Error> {
    die.check("a neighbor list", &[Need::Faces, Need::Touching])?;
    let (shape, has_symbols) = (die.shape(), die.symbols().is_some());
    let by_face = shape.face_names().is_some()
        || shape.has_bare_faces()
        || has_symbols
        || !die.labels().iter().all_unique();
    let label = |face: usize| match die.label_at(Site::Face(face)) {
        Some(label) if has_symbols => escape(&die.label_set().word(label)),
        Some(label) => label.to_string(),
        None => BARE.into(),
    };
    let cell = |face: usize| if by_face { escape(&shape.face_name(face)) } else { label(face) };
    let width = shape.faces().iter().map(Vec::len).max().unwrap_or(0);
    let columns = (1..=width).map(|side| format!("neighbor {side}")).join(",");
    let heading = match (by_face, has_symbols) {
        (_, true) => "face,symbol",
        (true, false) => "face,label",
        (false, false) => "number",
    };
    let row = |face: usize| {
        let neighbors = shape.neighbors(face).iter().map(|&other| cell(other));
        let neighbors = neighbors.pad_using(width, |_| String::new());
        [cell(face)].into_iter().chain(by_face.then(|| label(face))).chain(neighbors).join(",")
    };
    Ok(format!("{heading},{columns}\n{}\n", (0..shape.face_count()).map(row).format("\n")))
}

fn escape(name: &str) -> String {
    let has_digit = name.contains(char::is_numeric);
    let is_kept = |at: usize, c: char| {
        c.is_alphanumeric() || (at > 0 && (c == '_' || (c == '-' && !has_digit)))
    };
    // One encoded character after the first makes a cell text; `%31` alone is a percentage.
    let is_text = name.char_indices().skip(1).any(|(at, c)| !is_kept(at, c)) || !is_converted(name);
    let escape = |(at, c): (usize, char)| match is_kept(at, c)
        && (is_text || at + c.len_utf8() < name.len())
    {
        true => c.to_string(),
        false => c.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect(),
    };
    name.char_indices().map(escape).collect()
}

/// Whether a word may be taken for something else, as a spreadsheet does `007`, `1e5`, `2pm`, `mar1` and `true`.
fn is_converted(word: &str) -> bool {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
    let word = word.to_lowercase();
    let is_plain_number = word.parse::<u32>().is_ok_and(|number| number.to_string() == word);
    let starts_as_date = !word.starts_with(char::is_alphabetic)
        || MONTHS.split(' ').any(|month| word.starts_with(month));
    ["true", "false", BARE].contains(&word.as_str())
        || (word.contains(char::is_numeric) && starts_as_date && !is_plain_number)
}
