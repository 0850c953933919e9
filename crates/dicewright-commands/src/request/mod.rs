//! What can be asked, in the user's own words, and the work that turns each request into a report.
//!
//! A command that may run long has two steps. `prepare` reads and checks everything, so that no
//! bad input is found after a search, and gives a job to `run`.

pub(crate) mod check;
pub(crate) mod count;
pub(crate) mod draw;
mod list;
pub(crate) mod merge;
pub(crate) mod model;
pub(crate) mod odds;
mod problem;
pub(crate) mod rolls;
pub(crate) mod search;
pub(crate) mod set;
pub(crate) mod solve;
pub(crate) mod tilt;
pub(crate) mod verify;
