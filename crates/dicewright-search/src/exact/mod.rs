//! Exact search: visits one numbering of every class that keeps the rules and limits.

mod assignment;
mod bisection;
mod closing;
mod ellipsoid;
mod frontier;
mod levels;
mod lookahead;
mod odds_table;
mod odds_tree;
mod path_tree;
mod payoff;
mod propagation;
mod pruned;
mod ranges;
mod relaxation;
mod row_bounds;
mod slot_plan;
mod slot_tree;
mod tree;
mod walk;
mod walker;

pub(crate) use ellipsoid::ellipsoid_weights;
pub(crate) use frontier::Branch;
pub(crate) use propagation::{Echelon, is_prime};
pub(crate) use pruned::Pruned;
#[cfg(test)]
pub(crate) use tree::Method;
pub(crate) use tree::Tree;
pub(crate) use walker::{Race, Walker};
