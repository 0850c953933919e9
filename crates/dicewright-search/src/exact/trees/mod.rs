//! The trees that exact search walks. Each is a cursor that makes and takes back choices.

pub(super) mod bisection;
pub(super) mod cell_tree;
pub(super) mod odds_tree;
pub(super) mod path_tree;
pub(super) mod slot_tree;
