//! The messages for what a logo holds that cannot be engraved.

use itertools::Itertools;

use crate::Error;

/// Content that is not made of shapes.
pub(super) fn cannot_engrave(what: &str) -> Error {
    Error::Logo(format!("the logo's {what} cannot be engraved; convert it to paths"))
}

/// A feature that a browser may draw otherwise than we would.
pub(super) fn unsupported(what: &str) -> Error {
    Error::Logo(format!(
        "the logo uses '{}', which cannot be engraved; remove it, or export plain SVG with attributes in place of CSS",
        excerpt(what)
    ))
}

pub(super) fn unreadable(cause: impl ToString) -> Error {
    Error::Logo(format!("the logo is not SVG: {}", cause.to_string().escape_debug()))
}

/// The start of some of the file's text, on one line.
pub(super) fn excerpt(text: &str) -> String {
    const MOST_CHARACTERS: usize = 70;
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    let line = words.filter(|word| !word.is_empty()).join(" ");
    match line.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line,
    }
}
