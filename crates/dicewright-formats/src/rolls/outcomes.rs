//! What a die can show, and the ways that people write it.

use std::collections::HashMap;
use std::fmt::Display;

use itertools::Itertools;

use super::cell::{self, size_in};
use crate::error::in_words;

/// The different things that a roll can be: numbers, words or both. Each has a place, from 0.
#[derive(Clone, Debug)]
pub struct Outcomes {
    pub(super) names: Vec<String>,
    /// Each with its place, ascending.
    numbers: Vec<(i64, usize)>,
    /// In lower case, each with its place.
    words: HashMap<String, usize>,
    /// A number that stands for another, and its place: a d10's 10 is marked 0.
    pub(super) alias: Option<(i64, usize)>,
    /// What a file may call a die of this size.
    pub(super) sizes: Vec<String>,
    /// If they are the totals of a pool of dice, that pool in lower case.
    pub(super) pool: Option<String>,
}

impl Outcomes {
    /// Those of a die with these faces, in the order of their first appearance.
    pub fn new(faces: &[impl Display]) -> Self {
        let names = faces.iter().map(ToString::to_string).unique().collect_vec();
        let numbers = names.iter().zip(0..).filter_map(|(name, at)| Some((name.parse().ok()?, at)));
        let numbers: Vec<(i64, usize)> = numbers.sorted().collect();
        let mut words: HashMap<_, _> = names.iter().map(|n| n.to_lowercase()).zip(0..).collect();
        words.retain(|word, _| word.parse::<i64>().is_err());
        let mut sizes = vec![format!("d{}", faces.len()), format!("d{}", names.len())];
        let mut spell = |place, all: &[&str]| words.extend(all.iter().map(|&w| (w.into(), place)));
        let mut alias = None;
        match (names.len(), &numbers[..]) {
            (2, &[(1, heads), (2, tails)] | &[(0, tails), (1, heads)]) => {
                spell(heads, &["h", "head", "heads"]);
                spell(tails, &["t", "tail", "tails"]);
            }
            (3, &[(-1, minus), (0, blank), (1, plus)]) => {
                spell(minus, &["-", "−", "–", "minus"]);
                spell(blank, &["blank"]);
                spell(plus, &["+", "plus"]);
                sizes.push("df".into());
            }
            (10, &[(1, _), .., (10, top)] | &[(10, _), .., (100, top)])
            | (100, &[(1, _), .., (100, top)]) => alias = Some((0, top)),
            (10, &[(0, nought), .., (9, _)]) => alias = Some((10, nought)),
            (10, &[(0, nought), .., (90, _)]) | (100, &[(0, nought), .., (99, _)]) => {
                alias = Some((100, nought));
            }
            _ => {}
        }
        if alias.is_some() && numbers.last().is_some_and(|&(top, _)| top >= 90) {
            sizes.extend(["d%", "d00"].map(String::from));
        }
        Self { names, numbers, words, alias, sizes, pool: None }
    }

    /// The totals of a pool such as `3d6`, ascending.
    pub fn of_totals(pool: &str, totals: &[i64]) -> Self {
        let (sizes, pool) = (vec![size_in(pool).unwrap_or(pool.into())], Some(pool.to_lowercase()));
        Self { words: HashMap::new(), alias: None, sizes, pool, ..Self::new(totals) }
    }

    pub(super) fn len(&self) -> usize {
        self.names.len()
    }

    pub(super) fn are_numbers(&self) -> bool {
        self.numbers.len() == self.len()
    }

    pub(super) fn place(&self, text: &str) -> Option<usize> {
        let Some(number) = cell::number(text) else {
            return (!self.words.is_empty())
                .then(|| self.words.get(&text.to_lowercase()).copied())?;
        };
        // The numbers of most dice run on from the lowest.
        let offset = self.numbers.first().map(|&(lowest, _)| number.wrapping_sub(lowest) as usize);
        if let Some(&(_, place)) = self.numbers.get(offset?).filter(|entry| entry.0 == number) {
            return Some(place);
        }
        match self.numbers.binary_search_by_key(&number, |&(number, _)| number) {
            Ok(at) => Some(self.numbers[at].1),
            Err(_) => self.alias.filter(|alias| alias.0 == number).map(|alias| alias.1),
        }
    }

    /// Whether a text could be a roll or a count, if only a wrong one.
    pub(super) fn is_figure(&self, text: &str) -> bool {
        cell::is_numeral(text) || self.place(text).is_some() || self.is_run_together(text)
    }

    /// Whether a text is rolls with no gaps, as in `53616` or `HTTH`.
    pub(super) fn is_run_together(&self, text: &str) -> bool {
        let is_short = self.len() < 10 || self.names.iter().all(|name| name.len() == 1);
        is_short && text.len() > 1 && cell::letters(text).all(|one| self.place(one).is_some())
    }

    /// The size of die that a text names, if it is not this one's.
    pub(super) fn other_size(&self, text: &str) -> Option<String> {
        size_in(text).filter(|size| !self.sizes.contains(size))
    }

    /// The smaller die that these counts are from, if this one would hardly ever give them.
    pub(super) fn smaller_die(&self, counts: &[u64]) -> Option<usize> {
        let sides = counts.iter().rposition(|&count| count > 0)? + 1;
        let is_die =
            sides == 2 || cell::is_usual_size(sides as i64) || sides > 3 && 2 * sides <= self.len();
        let is_spread = 2 * counts.iter().filter(|&&count| count > 0).count() > sides;
        let rolls: f64 = counts.iter().map(|&count| count as f64).sum();
        let chance = (sides as f64 / self.len() as f64).powf(rolls);
        let is_from_one = self.numbers.iter().copied().eq((1..).zip(0..self.len()));
        (self.pool.is_none() && is_from_one && is_die && is_spread && chance < 1e-4)
            .then_some(sides)
    }

    /// All of them, for a sentence.
    pub(super) fn in_words(&self) -> String {
        match self.numbers[..] {
            [(low, _), _, .., (high, _)] if high.abs_diff(low) + 1 == self.len() as u64 => {
                format!("{low} to {high}")
            }
            _ => in_words(&self.names),
        }
    }
}
