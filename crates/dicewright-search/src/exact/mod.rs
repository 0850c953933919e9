//! Exact search: visits one numbering of every class that keeps the rules and limits.

mod bounds;
#[cfg(test)]
mod cell_tests;
mod levels;
mod propagation;
mod pruned;
mod schedule;
mod slot_plan;
mod tree;
mod trees;

pub(crate) use bounds::weights::usual_weights;
pub(crate) use propagation::{Echelon, is_prime};
pub(crate) use pruned::Pruned;
pub(crate) use schedule::frontier::Branch;
pub(crate) use schedule::walker::{Race, Walker};
#[cfg(test)]
pub(crate) use tree::Method;
pub(crate) use tree::Tree;
