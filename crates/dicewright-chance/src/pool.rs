//! Dice in the usual notation, such as `4d6kh3+1`.

use std::fmt;

use dicewright_core::{Error, MAX_FACES, MAX_LABEL};

use crate::Odds;

/// Which of a pool's dice count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Keep {
    All,
    Highest(usize),
    Lowest(usize),
}

/// Numbered dice and constants, each added or taken away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pool {
    text: String,
    terms: Vec<Term>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Term {
    is_negative: bool,
    dice: usize,
    faces: std::ops::RangeInclusive<i64>,
    keep: Keep,
}

impl Pool {
    /// The most dice of one kind.
    pub const MAX_DICE: usize = 1000;

    /// It is `None` unless the text starts as a pool does: with a digit, a sign or `dN`.
    pub fn parse(text: &str) -> Option<Result<Self, Error>> {
        let text = text.to_lowercase().replace(' ', "").replace('−', "-");
        let start = text.strip_prefix('d').unwrap_or(&text);
        let is_fate = text
            .strip_prefix("df")
            .is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphabetic() && c != 'k'));
        (is_fate || start.starts_with(|c: char| c.is_ascii_digit() || "%+-".contains(c)))
            .then_some(())?;
        let signed = text.replace('-', "+-");
        let parts = signed.strip_prefix('+').unwrap_or(&signed).split('+');
        let terms = parts.map(|part| Term::parse(part, &text)).collect::<Result<_, _>>();
        Some(terms.map(|terms| Self { text, terms }))
    }

    /// The faces of its die, if it is no more than one die.
    pub fn only_die(&self) -> Option<Vec<i64>> {
        let [Term { is_negative: false, dice: 1, faces, .. }] = &self.terms[..] else {
            return None;
        };
        Some(faces.clone().collect())
    }

    /// The distribution of its total.
    pub fn odds(&self) -> Result<Odds, Error> {
        self.terms.iter().try_fold(Odds::of_faces([0]), |sum, term| {
            let die = Odds::of_faces(term.faces.clone());
            let own = match term.keep {
                Keep::Highest(kept) if kept < term.dice => die.highest(kept, term.dice)?,
                Keep::Lowest(kept) if kept < term.dice => {
                    die.negated().highest(kept, term.dice)?.negated()
                }
                _ => die.times(term.dice)?,
            };
            sum.plus(&if term.is_negative { own.negated() } else { own })
        })
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text.replace('f', "F"))
    }
}

impl Term {
    fn parse(part: &str, whole: &str) -> Result<Self, Error> {
        let whole: String = whole.escape_debug().take(60).collect();
        let unknown = || {
            Error::Notation(format!(
                "'{whole}' is no pool of dice; write one such as 3d6, 2d6+3, 4dF, 2d20kh1 or 2d20kl1"
            ))
        };
        let number = |text: &str, usual: Option<i64>, most: i64, noun: &str| match text {
            "" => usual.ok_or_else(unknown),
            _ if !text.bytes().all(|byte| byte.is_ascii_digit()) => Err(unknown()),
            _ => text.parse().ok().filter(|&n| n <= most && (n > 0 || noun.is_empty())).ok_or_else(
                || {
                    let range = if noun.is_empty() {
                        format!("add up to {most}")
                    } else {
                        format!("{noun} from 1 to {most}")
                    };
                    Error::Limit(format!("'{whole}' is out of range: it may {range}"))
                },
            ),
        };
        let (is_negative, part) = part.strip_prefix('-').map_or((false, part), |rest| (true, rest));
        let Some((dice, rest)) = part.split_once('d') else {
            let constant = number(part, None, MAX_LABEL, "")?;
            return Ok(Self { is_negative, dice: 1, faces: constant..=constant, keep: Keep::All });
        };
        let dice = number(dice, Some(1), Pool::MAX_DICE as i64, "have a number of dice")?;
        let (sides, kept) = rest.split_once('k').map_or((rest, None), |(a, b)| (a, Some(b)));
        let faces = match sides {
            "f" => -1..=1,
            "%" => 1..=100,
            _ => 1..=number(sides, None, MAX_FACES as i64, "have a number of sides")?,
        };
        let count =
            |text: &str| number(text, Some(1), dice, "keep a number of dice").map(|n| n as usize);
        let keep = match kept
            .map(|kept| (kept.strip_prefix('l'), kept.strip_prefix('h').unwrap_or(kept)))
        {
            None => Keep::All,
            Some((Some(lowest), _)) => Keep::Lowest(count(lowest)?),
            Some((None, highest)) => Keep::Highest(count(highest)?),
        };
        Ok(Self { is_negative, dice: dice as usize, faces, keep })
    }
}
