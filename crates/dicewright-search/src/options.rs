//! How a search is to be run.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::{Error, GoalResult, Number};

type Listener = Arc<dyn Fn(&Progress) + Send + Sync>;

/// The default has no time limit, and uses every core.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// When it runs out, the search returns what it has.
    pub time_limit: Option<Duration>,
    /// How many threads to use; 0 is one for each core. A finished result does not depend on it.
    pub threads: usize,
    /// Decides which of several equally good numberings is found.
    pub seed: u64,
    /// The part of the exact search to do, or `None` for the whole.
    pub shard: Option<Shard>,
    /// Labels in face order that keep the rules and pins, to improve on.
    pub start: Option<Vec<i64>>,
    /// Setting it ends the search as a time limit does.
    pub stop: Option<Arc<AtomicBool>>,
    /// Called between rounds of work, on the calling thread, at most 20 times a second.
    pub progress: Option<Listener>,
}

/// How far a search has come.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The best numbering so far, in face order.
    pub labels: Option<Vec<i64>>,
    /// Its values and the bounds so far.
    pub goals: Vec<GoalResult>,
    /// The classes counted so far, once counting has begun.
    pub classes: Option<Number>,
    /// The nodes of exact search so far.
    pub nodes: u64,
    /// The time since the search began.
    pub elapsed: Duration,
}

/// One of several even, repeatable parts of an exact search. It is written `I/N`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    index: u32,
    of: u32,
}

impl Shard {
    /// The most parts that a search can be split into.
    pub const MAX: u32 = 100_000;

    /// Part `index`, counted from 1, of `of` parts.
    pub fn new(index: u32, of: u32) -> Result<Self, Error> {
        let valid = (1..=of).contains(&index) && of <= Self::MAX;
        valid.then_some(Self { index, of }).ok_or_else(|| Error::Shard(format!("{index}/{of}")))
    }

    /// Which part it is, from 1.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many parts there are.
    pub fn of(self) -> u32 {
        self.of
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |text: &str| text.trim().parse().ok();
        let numbers = text.split_once('/').and_then(|(index, of)| number(index).zip(number(of)));
        let (index, of) = numbers.ok_or_else(|| Error::Shard(text.escape_debug().to_string()))?;
        Self::new(index, of)
    }
}

impl TryFrom<String> for Shard {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}
