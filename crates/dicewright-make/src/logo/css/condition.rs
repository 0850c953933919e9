//! The conditions of `@media` and `@supports`, for a light screen of no particular size.

use cssparser::Parser;

use super::{Parsed, not_understood, properties, rest};

/// The preferences of a viewer who has changed none.
const PREFERENCES: [(&str, &str); 4] = [
    ("prefers-color-scheme", "light"),
    ("prefers-contrast", "no-preference"),
    ("prefers-reduced-motion", "no-preference"),
    ("forced-colors", "none"),
];

/// Judges `name: value`.
type Test = fn(&str, &str) -> Option<bool>;

/// Whether a list of media queries holds, if that can be told.
pub(super) fn media(queries: &str) -> Option<bool> {
    let is_preferred: Test = |name, value| {
        PREFERENCES.iter().find(|known| known.0 == name).map(|known| known.1 == value)
    };
    if queries.trim().is_empty() {
        return Some(true);
    }
    let queries = queries.to_ascii_lowercase();
    let each = Parser::new(&queries).parse_comma_separated(|query| condition(query, is_preferred));
    Some(each.ok()?.contains(&true))
}

/// Whether a browser supports something, if that can be told.
pub(super) fn supports(text: &str) -> Option<bool> {
    let is_understood: Test = |name, value| properties::understands(name, value).then_some(true);
    let text = text.to_ascii_lowercase();
    Parser::new(&text).parse_entirely(|input| condition(input, is_understood)).ok()
}

fn condition(input: &mut Parser, test: Test) -> Parsed<bool> {
    let is_negated = skip(input, "not");
    skip(input, "only");
    let mut holds = term(input, test)?;
    loop {
        if skip(input, "and") {
            holds &= term(input, test)?;
        } else if skip(input, "or") {
            holds |= term(input, test)?;
        } else {
            return Ok(holds != is_negated);
        }
    }
}

/// A kind of medium, or something in brackets.
fn term(input: &mut Parser, test: Test) -> Parsed<bool> {
    if let Ok(medium) = input.try_parse(Parser::expect_ident_cloned) {
        return Ok(matches!(&*medium, "all" | "screen"));
    }
    input.expect_parenthesis_block()?;
    input.parse_nested_block(|inner| {
        let start = inner.state();
        match inner.expect_ident_cloned() {
            Ok(name) if &*name != "not" => {
                inner.expect_colon()?;
                test(&name, rest(inner)).map_or_else(not_understood, Ok)
            }
            _ => {
                inner.reset(&start);
                condition(inner, test)
            }
        }
    })
}

fn skip(input: &mut Parser, word: &str) -> bool {
    input.try_parse(|input| input.expect_ident_matching(word)).is_ok()
}
