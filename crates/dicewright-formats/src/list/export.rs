//! A die as a CSV neighbor list.

use dicewright_core::Die;
use itertools::Itertools;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

/// A CSV neighbor list that reads back as the same die, with neighbors counter-clockwise.
///
/// Where labels repeat or faces have names, each row starts with the face and its label, and
/// neighbors are given as faces. Punctuation in names is percent-encoded, so that no cell is a
/// formula, whichever separator a spreadsheet splits on.
pub fn neighbor_csv(die: &Die) -> String {
    let (shape, labels) = (die.shape(), die.labels());
    let by_face = shape.face_names().is_some() || !labels.iter().all_unique();
    let cell = |face: usize| {
        if by_face { escape(&shape.face_name(face)) } else { labels[face].to_string() }
    };
    let width = shape.faces().iter().map(Vec::len).max().unwrap_or(0);
    let columns = (1..=width).map(|side| format!("neighbor {side}")).join(",");
    let mut csv = format!("{},{columns}\n", if by_face { "face,label" } else { "number" });
    for (face, label) in labels.iter().enumerate() {
        let neighbors = shape.neighbors(face).iter().map(|&other| cell(other));
        let neighbors = neighbors.pad_using(width, |_| String::new());
        let mut row =
            [cell(face)].into_iter().chain(by_face.then(|| label.to_string())).chain(neighbors);
        csv += &(row.join(",") + "\n");
    }
    csv
}

fn escape(name: &str) -> String {
    let escape = |(at, c): (usize, char)| match c {
        '-' | '_' if at > 0 => c.to_string(),
        _ if c.is_alphanumeric() => c.to_string(),
        _ => utf8_percent_encode(&c.to_string(), NON_ALPHANUMERIC).to_string(),
    };
    name.char_indices().map(escape).collect()
}
