//! What a search returns.

use dicewright_core::{Die, GoalResult, Status};

use crate::{Number, Part};

/// The result of [`solve`](crate::solve).
#[derive(Clone, Debug)]
pub struct Solution {
    /// What is proven.
    pub status: Status,
    /// The best numbering found.
    pub die: Option<Die>,
    /// One entry for each goal, in order.
    pub goals: Vec<GoalResult>,
    /// The choices that the exact search tried.
    pub nodes: u64,
    /// For a shard, what [`merge_solutions`](crate::merge_solutions) needs.
    pub part: Option<Part>,
}

/// The result of [`count`](crate::count). With goals, it counts the optimal numberings.
#[derive(Clone, Debug)]
pub struct Count {
    /// Whether these are the whole counts. Otherwise there are at least this many.
    pub exact: bool,
    /// Whether a tolerance is too coarse for the counts to be exact, however long the search.
    pub unsettled: bool,
    /// Numberings of the fixed shape.
    pub total: Number,
    /// Classes under the rotations that keep the problem unchanged.
    pub up_to_rotation: Number,
    /// Classes under its rotations and reflections.
    pub up_to_reflection: Number,
    /// One entry for each goal, in order.
    pub goals: Vec<GoalResult>,
    /// The choices that the exact search tried.
    pub nodes: u64,
    /// For a shard, what [`merge_counts`](crate::merge_counts) needs.
    pub part: Option<Part>,
}
