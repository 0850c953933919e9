//! The cascade: which value each property of an element has, as a browser works it out.
//!
//! `usvg` knows a small part of CSS and passes over the rest, so none is left to it. Whatever is
//! not understood here, and is not known to be harmless, is refused by name.

mod condition;
mod properties;
mod selector;
mod sheet;
mod style;
mod values;
mod variables;

pub(super) use sheet::Sheet;
pub(super) use style::Style;
pub(super) use values::Value;

use cssparser::{ParseError, Parser};

/// The result of reading some CSS. Its caller names what was not understood.
type Parsed<T> = Result<T, ParseError<()>>;

fn not_understood<T>() -> Parsed<T> {
    Err(ParseError::custom(()))
}

/// Takes all that is left, as it was written.
fn rest<'i>(input: &mut Parser<'i>) -> &'i str {
    let start = input.position();
    while input.next().is_ok() {}
    input.slice_from(start).trim()
}
