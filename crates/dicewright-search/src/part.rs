//! What one shard has established. It is stored in result files, so its fields are fixed.

use dicewright_core::Problem;
use serde::{Deserialize, Serialize};

use crate::exact::{Tree, fingerprint};
use crate::{Number, Options, Shard};

/// One shard's findings, to be stored with serde and merged with the others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub(crate) shard: Shard,
    /// A hash of the problem.
    pub(crate) problem: String,
    /// A hash of how the tree is split. Parts that agree on it add up to the whole, whichever
    /// release made them.
    pub(crate) split: String,
    pub(crate) finished: bool,
    /// The seed and start, which say what numbering one whole run would give.
    pub(crate) seed: u64,
    pub(crate) start: Option<Vec<i64>>,
    /// The best numbering that it knows, from any part of the tree.
    pub(crate) best: Option<Vec<i64>>,
    /// Whether it is proven that this part has no numbering at all.
    pub(crate) empty: bool,
    /// For each goal, in ticks: nothing in this part does better, and keeps up with `best` on
    /// the earlier goals.
    pub(crate) bounds: Vec<Number>,
    /// From a count, the numberings in this part that are as good as `best`: in total, up to
    /// rotation and up to reflection.
    pub(crate) counts: Option<[Number; 3]>,
    pub(crate) nodes: u64,
}

impl Part {
    /// Which part it is.
    pub fn shard(&self) -> Shard {
        self.shard
    }

    /// Whether it searched all of its part.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// A finished part with nothing in it, if the options ask for a shard.
    pub(crate) fn blank(problem: &Problem, tree: Option<&Tree>, options: &Options) -> Option<Self> {
        Some(Self {
            shard: options.shard?,
            problem: hash_of(problem),
            split: format!("{:016x}", tree.map_or(0, Tree::fingerprint)),
            finished: true,
            seed: options.seed,
            start: options.start.clone(),
            best: None,
            empty: true,
            bounds: vec![Number::default(); problem.goals().len()],
            counts: None,
            nodes: 0,
        })
    }
}

/// Stored parts are checked against this, so it must never change.
pub(crate) fn hash_of(problem: &Problem) -> String {
    let rules = problem.rules().iter().map(ToString::to_string);
    let words = rules.chain(problem.goals().iter().map(ToString::to_string)).collect::<String>();
    let corners = problem.shape().faces().iter().flatten().map(|&vertex| vertex as u64);
    let pins = problem.pins().iter().flat_map(|&(face, label)| [face as u64, label as u64]);
    let labels = problem.labels().values().iter().map(|&label| label as u64);
    let all = words.bytes().map(u64::from).chain(corners).chain(pins).chain(labels);
    format!("{:016x}", fingerprint(all))
}
