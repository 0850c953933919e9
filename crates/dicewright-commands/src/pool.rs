//! What is rolled: one die, several of a die, or a pool in the usual notation.

use std::collections::BTreeMap;

use dicewright_chance::{Odds, Pool};
use dicewright_core::{Die, Labels, Need, Setting, notation};
use dicewright_formats::Remarks;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::builtin;
use crate::error::{Error, Result};
use crate::load::{DieRequest, any_numbering, is_mix, labels, with_fairness};
use crate::source::Source;

/// One or several of a die. A name may also be a pool such as `4d6kh3`, or `3xfate-d6`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct PoolRequest {
    /// The die.
    pub die: DieRequest,
    /// How many of it; one if this is not given.
    #[serde(default)]
    pub times: Option<usize>,
}

/// A pool that has been read.
pub(crate) struct Rolled {
    pub(crate) name: String,
    pub(crate) times: usize,
    pub(crate) kind: Kind,
    pub(crate) remarks: Remarks,
}

pub(crate) enum Kind {
    /// `is_numbered` is whether its labels were given, and not taken to be 1 to N.
    Die {
        labels: Labels,
        layout: Option<Die>,
        is_numbered: bool,
    },
    Notation(Pool),
}

impl PoolRequest {
    /// One die, or the pool that a name spells.
    pub fn new(die: DieRequest) -> Self {
        Self { die, times: None }
    }

    /// The number and the die in a word such as `3xattack.json`.
    pub fn split(word: &str) -> Option<(usize, &str)> {
        let (times, die) = word.split_once(['x', 'X', '×'])?;
        Some((times.parse().ok()?, die)).filter(|_| !die.is_empty())
    }

    /// What stands for it on a command line.
    pub(crate) fn word(&self) -> String {
        self.times.map(|times| format!("{times}x")).unwrap_or_default()
            + &self.die.source.to_string()
    }

    pub(crate) fn read(&self) -> Result<Rolled> {
        let (mut die, mut times) = (self.die.clone(), self.times.unwrap_or(1));
        if let Source::Name(name) = &self.die.source
            && let Some((more, name)) = Self::split(name)
        {
            (die.source, times) = (Source::name(name), times.saturating_mul(more));
        }
        if !(1..=Pool::MAX_DICE).contains(&times) {
            return Err(Error::new(format!(
                "a pool may have from 1 to {} of a die",
                Pool::MAX_DICE
            )));
        }
        let (name, kind, remarks) = match shapeless(&die)? {
            Some((name, kind)) => (name, kind, Remarks::default()),
            None => {
                let design = with_fairness(die.load()?);
                let is_laid_out = !die.numbers.as_deref().is_some_and(is_mix);
                let (any, layout) =
                    (any_numbering(&design)?, design.die().filter(|_| is_laid_out).cloned());
                any.check("rolling", &[Need::Faces])?;
                let labels = any.labels_shown();
                let is_numbered = design.die().is_some() || !labels.are_usual(any.labels().len());
                (design.title, Kind::Die { labels, layout, is_numbered }, design.remarks)
            }
        };
        let name = if times > 1 { format!("{times}x{name}") } else { name };
        Ok(Rolled { name, times, kind, remarks })
    }
}

/// A pool in the usual notation, or a die that needs no shape: one that the catalogue lacks, or
/// whose layout is not given.
fn shapeless(die: &DieRequest) -> Result<Option<(String, Kind)>> {
    let Source::Name(name) = &die.source else { return Ok(None) };
    let is_coin = builtin::plain(name) == "coin";
    let is_laid_out = die.numbers.is_some() || die.faces.is_some();
    let pool = Pool::parse(if is_coin { "d2" } else { name });
    let Some(pool) = pool.filter(|_| !(is_laid_out && builtin::is_known(name))).transpose()? else {
        return Ok(None);
    };
    let name = if is_coin { "coin".into() } else { pool.to_string() };
    let (labels, is_numbered) = match (pool.only_die(), &die.numbers) {
        (None, None) => return Ok(Some((name, Kind::Notation(pool)))),
        (Some(faces), None) => (Labels::new(faces.clone())?, faces[0] != 1),
        (faces, Some(text)) => {
            let labels = labels(Setting::Numbers, text)?.1;
            let cause = match faces {
                None => "is a pool, whose dice have their own numbers; leave out".into(),
                Some(all) if all.len() != labels.values().len() => {
                    format!("has {} faces; give a label for each to", all.len())
                }
                Some(_) => String::new(),
            };
            if !cause.is_empty() {
                return Err(Error::new(format!("{name} {cause} {}", Setting::Numbers)));
            }
            (labels, true)
        }
    };
    Ok(Some((name, Kind::Die { labels, layout: None, is_numbered })))
}

impl Rolled {
    /// The word on each face, if it has symbols.
    pub(crate) fn words(&self) -> Option<Vec<String>> {
        let Kind::Die { labels, .. } = &self.kind else { return None };
        labels.symbols().map(|_| labels.values().iter().map(|&label| labels.word(label)).collect())
    }

    /// The distribution of its total, where `score` says what each symbol adds.
    pub(crate) fn odds(&self, score: impl Fn(&str) -> i64) -> Result<Odds> {
        let one = match (&self.kind, self.words()) {
            (_, Some(words)) => Odds::of_faces(words.iter().map(|word| score(word))),
            (Kind::Die { labels, .. }, None) => Odds::of_faces(labels.values().iter().copied()),
            (Kind::Notation(pool), None) => pool.odds()?,
        };
        Ok(one.times(self.times)?)
    }
}

/// What each symbol adds, by its word in lower case.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scores(BTreeMap<String, i64>);

impl Scores {
    /// Reads a list such as `sword=1,shield=-1`, whose words must be on some of the dice.
    pub(crate) fn read(text: Option<&str>, pools: &[Rolled]) -> Result<Self> {
        let known = pools.iter().filter_map(Rolled::words).flatten().unique().collect_vec();
        let mut scores = BTreeMap::new();
        for entry in
            text.iter().flat_map(|text| text.split([',', ';'])).filter(|e| !e.trim().is_empty())
        {
            let refuse = |cause: String| {
                Error::new(format!("{} '{}' {cause}", Setting::Score, entry.trim()))
            };
            let (word, score) = entry.split_once('=').unwrap_or((entry, "1"));
            let word = word.trim().to_lowercase();
            let score = notation::label(score.trim())
                .map_err(|_| refuse("needs a whole number, as in sword=1".into()))?;
            if known.is_empty() {
                return Err(refuse(
                    "is for symbols, and these dice have only numbers; leave it out".into(),
                ));
            } else if !known.iter().any(|known| known.to_lowercase() == word) {
                return Err(refuse(format!(
                    "is on none of the dice; use one of {}",
                    known.iter().take(12).join(", ")
                )));
            } else if scores.insert(word, score).is_some_and(|other| other != score) {
                return Err(refuse("gives a symbol a second score; give it one".into()));
            }
        }
        Ok(Self(scores))
    }

    /// A symbol with no score adds itself if it is a numeral, and otherwise nothing.
    pub(crate) fn of(&self, word: &str) -> i64 {
        self.0.get(&word.to_lowercase()).copied().or(notation::label(word).ok()).unwrap_or(0)
    }
}
