//! What is known about a problem.

use serde::{Deserialize, Serialize};

use crate::{Goal, Value};

/// What is proven. One shard's result claims no more than holds for the whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// The numbering keeps the rules, and every goal is proven.
    Optimal,
    /// The numbering keeps the rules, and some goal is not proven; or a tolerance is too coarse
    /// to settle the question.
    Feasible,
    /// It is proven that no numbering keeps the rules.
    Infeasible,
    /// The search stopped with no numbering and no proof.
    Unknown,
}

/// How far one goal has been taken.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct GoalResult {
    /// The goal.
    pub goal: Goal,
    /// Its value on the best numbering, if there is one.
    pub value: Option<Value>,
    /// No numbering does better, given that the earlier goals keep their values. For a `max:` goal
    /// it is an upper bound.
    pub bound: Value,
    /// Whether the bound has met the value.
    pub proven: bool,
}

impl Status {
    /// Whether no search could add to it.
    pub fn is_proven(self) -> bool {
        matches!(self, Self::Optimal | Self::Infeasible)
    }
}
