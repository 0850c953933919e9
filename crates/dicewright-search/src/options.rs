//! How a search is to be run.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::{GoalResult, Number, Shard};

type Listener = Arc<dyn Fn(&Progress) + Send + Sync>;

/// The default has no time limit, and uses every core.
#[derive(Clone, Default)]
pub struct Options {
    /// When it runs out, the search returns what it has.
    pub time_limit: Option<Duration>,
    /// How many threads to use; 0 is one for each core. A finished result does not depend on it.
    pub threads: usize,
    /// Decides which of several equally good numberings is found.
    pub seed: u64,
    /// The part of the exact search to do, or `None` for the whole.
    pub shard: Option<Shard>,
    /// Labels in the order of the places that keep the rules and pins, to improve on.
    pub start: Option<Vec<i64>>,
    /// Setting it ends the search as a time limit does.
    pub stop: Option<Arc<AtomicBool>>,
    /// Called between rounds of work, on the calling thread, at most 20 times a second.
    pub progress: Option<Listener>,
}

/// How far a search has come.
#[derive(Clone, Debug)]
pub struct Progress {
    /// The best numbering so far, in the order of the places.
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
