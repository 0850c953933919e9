//! Walking a tree in budgets of work, on many threads or in shards.

pub(super) mod estimate;
pub(super) mod frontier;
pub(super) mod walk;
pub(super) mod walker;
