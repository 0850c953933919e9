//! Constraint propagation: a set of possible labels for each slot, narrowed by every group.

mod blocks;
mod clashes;
mod cursor;
mod differences;
mod echelon;
mod engine;
mod limits;
mod network;
mod stock;
mod store;
mod sums;
mod values;

pub(super) use cursor::{Guarded, PropagationCursor};
pub(crate) use echelon::Echelon;
pub(super) use engine::{Engine, Guard};
pub(super) use network::Network;
pub(crate) use values::is_prime;
