//! What one shard has established. It is stored in result files, so its fields are fixed.

use dicewright_core::{Goal, Problem, Quantity};
use serde::{Deserialize, Serialize};

use crate::fingerprint::fingerprint;
use crate::number::Counts;
use crate::{Number, Shard};

/// One shard's findings, to be stored with serde and merged with the others.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub(crate) shard: Shard,
    /// A hash of the problem.
    pub(crate) problem: String,
    /// A hash of the coordinates and the groups. The first release stored none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) geometry: Option<String>,
    /// A hash of how the tree is split. Parts that agree on it and on `symmetry` add up to the
    /// whole, whichever release made them.
    pub(crate) split: String,
    /// A hash of the symmetries and the rules that break them. The first release stored none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) symmetry: Option<String>,
    pub(crate) finished: bool,
    /// The seed and start, which say what numbering one whole run would give.
    pub(crate) seed: u64,
    pub(crate) start: Option<Vec<i64>>,
    /// The best numbering that it knows, from any part of the tree.
    pub(crate) best: Option<Vec<i64>>,
    /// Whether it is proven that this part has no numbering at all.
    pub(crate) empty: bool,
    /// For each goal, a cost plus [`stored_offset`]: nothing in this part does better, and keeps
    /// up with `best` on the earlier goals.
    pub(crate) bounds: Vec<Number>,
    /// From a count, the numberings in this part that are as good as `best`.
    pub(crate) counts: Option<Counts>,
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
}

/// Stored bounds have no sign, so those of a goal whose cost can be negative are raised by this.
pub(crate) fn stored_offset(goal: Goal) -> i128 {
    if goal.is_maximised() || goal.quantity() == Quantity::Highest { 1 << 120 } else { 0 }
}

pub(crate) fn hash(words: impl IntoIterator<Item = u64>) -> String {
    format!("{:016x}", fingerprint(words))
}

/// Stored parts are checked against this, so it must never change.
pub(crate) fn problem_hash(problem: &Problem) -> String {
    let rules = problem.rules().iter().map(ToString::to_string);
    let words = rules.chain(problem.goals().iter().map(ToString::to_string)).collect::<String>();
    let corners = problem.shape().faces().iter().flatten().map(|&vertex| vertex as u64);
    let pins = problem.pins().iter().flat_map(|&(place, label)| [place.0 as u64, label as u64]);
    let labels = problem.labels().values().iter().map(|&label| label as u64);
    hash(words.bytes().map(u64::from).chain(corners).chain(pins).chain(labels))
}

/// Stored parts are checked against this, so it must never change.
pub(crate) fn geometry_hash(problem: &Problem) -> String {
    let (places, geometry) = (problem.places(), problem.shape().geometry());
    let coordinates = geometry.iter().flat_map(|g| g.vertices().as_flattened()).copied();
    // Adding zero turns -0 into 0.
    let reals = coordinates.chain(geometry.map(|g| g.precision())).map(|x| (x + 0.0).to_bits());
    let groups = problem.families().into_iter().flat_map(|name| places.groups(name));
    let members = groups.flat_map(|group| group.iter().map(|p| p.0 as u64).chain([u64::MAX]));
    hash(format!("{:#}", places.on()).bytes().map(u64::from).chain(reals).chain(members))
}
