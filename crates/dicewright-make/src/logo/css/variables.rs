//! Custom properties, and `var()`.

use std::collections::HashMap;
use std::rc::Rc;

use cssparser::{Parser, Token};

use super::{Parsed, not_understood, rest};
use crate::logo::budget::Budget;

/// More brackets and variables within each other than this are taken for a loop.
const DEEPEST: usize = 40;

/// The custom properties that an element declares, and those that it inherits.
#[derive(Default)]
pub(super) struct Variables {
    pub(super) own: HashMap<String, String>,
    pub(super) outer: Option<Rc<Self>>,
}

pub(super) enum Substituted {
    Text(String),
    /// The name of a variable that has no value and no fallback.
    Undefined(String),
}

impl Variables {
    /// A value with each `var()` replaced, and without comments.
    pub(super) fn substitute(&self, value: &str, budget: &mut Budget) -> Option<Substituted> {
        self.text(value, 0, budget).ok()
    }

    fn text(&self, value: &str, depth: usize, budget: &mut Budget) -> Parsed<Substituted> {
        if depth > DEEPEST || budget.spend(1 + value.len()).is_err() {
            return not_understood();
        }
        let (mut input, mut text) = (Parser::new(value), String::new());
        loop {
            let start = input.position();
            let piece = match input.next_including_whitespace_and_comments().cloned() {
                Err(_) => return Ok(Substituted::Text(text.trim().into())),
                Ok(Token::Comment(_)) => Substituted::Text(" ".into()),
                Ok(Token::Function(name)) => {
                    let inner = input.parse_nested_block(|inner| Parsed::Ok(rest(inner)))?;
                    if name.eq_ignore_ascii_case("var") {
                        self.variable(inner, depth + 1, budget)?
                    } else {
                        match self.text(inner, depth + 1, budget)? {
                            Substituted::Text(inner) => {
                                Substituted::Text(format!("{name}({inner})"))
                            }
                            undefined => undefined,
                        }
                    }
                }
                Ok(
                    Token::ParenthesisBlock | Token::SquareBracketBlock | Token::CurlyBracketBlock,
                ) => {
                    return not_understood();
                }
                Ok(_) => Substituted::Text(input.slice_from(start).into()),
            };
            match piece {
                Substituted::Text(piece) => text += &piece,
                undefined => return Ok(undefined),
            }
        }
    }

    /// A variable's own `var()`s are read where it was declared.
    fn variable(&self, arguments: &str, depth: usize, budget: &mut Budget) -> Parsed<Substituted> {
        let mut input = Parser::new(arguments);
        let name = input.expect_ident_cloned()?;
        let fallback = input.expect_comma().is_ok().then(|| rest(&mut input));
        let mut scopes = std::iter::successors(Some(self), |scope| scope.outer.as_deref());
        let declared = scopes.find_map(|scope| {
            let value = scope.own.get(&*name)?.as_str();
            (!matches!(value, "inherit" | "unset")).then_some((scope, value))
        });
        let value = match declared {
            None | Some((_, "initial")) => Substituted::Undefined(name.to_string()),
            Some((scope, value)) => scope.text(value, depth, budget)?,
        };
        match (value, fallback) {
            (Substituted::Undefined(_), Some(fallback)) => self.text(fallback, depth, budget),
            (value, _) => Ok(value),
        }
    }
}
