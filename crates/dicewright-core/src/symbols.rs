//! Labels that are words.

use std::collections::BTreeMap;
use std::sync::Arc;

use itertools::Itertools;

use crate::Error;

/// The word that each integer label stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols(Arc<BTreeMap<i64, String>>);

impl Symbols {
    /// The longest word, in characters.
    pub const MAX_LENGTH: usize = 40;

    /// Words by label. They must differ in more than letter case.
    pub fn new(words: BTreeMap<i64, String>) -> Result<Self, Error> {
        let refuse = |word: &str, cause: &str| {
            let word: String = word.escape_debug().take(2 * Self::MAX_LENGTH).collect();
            Err(Error::Notation(format!("the symbol '{word}' {cause}")))
        };
        for word in words.values() {
            if word.trim().is_empty()
                || word.contains(|c: char| c.is_control() || "=,;".contains(c))
            {
                return refuse(word, "is empty, or holds =, a separator or a control character");
            }
            if word.chars().count() > Self::MAX_LENGTH {
                return refuse(word, &format!("is past the limit of {} letters", Self::MAX_LENGTH));
            }
        }
        match words.values().duplicates_by(|word| word.to_lowercase()).next() {
            Some(word) => refuse(word, "stands for two labels"),
            None => Ok(Self(words.into())),
        }
    }

    /// Each label with its word.
    pub fn words(&self) -> &BTreeMap<i64, String> {
        &self.0
    }

    /// The label of a word in any letter case.
    pub(crate) fn label(&self, word: &str) -> Result<i64, Error> {
        let wanted = word.trim().to_lowercase();
        let found = self.0.iter().find(|(_, known)| known.to_lowercase() == wanted);
        found.map(|(&label, _)| label).ok_or_else(|| {
            let (word, known) = (word.trim().escape_debug(), self.0.values().take(12).join(", "));
            Error::Notation(format!("'{word}' is not among the symbols; use one of {known}"))
        })
    }
}
