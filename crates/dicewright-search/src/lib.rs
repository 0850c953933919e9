//! Finds, proves and counts the best numberings of a die.
//!
//! Local search supplies good numberings, and an exact search either beats them or proves that
//! nothing does. Every numbering that is returned has passed the plain scorer in the core.
//!
//! ```
//! use dicewright_core::{Problem, catalogue};
//! use dicewright_search::{Options, Status, solve};
//!
//! let problem = Problem::new(catalogue::shape("d20")?).minimise(Problem::DEFAULT_GOALS)?;
//! let solution = solve(&problem, &Options::default())?;
//! assert_eq!(solution.status, Status::Optimal);
//! assert_eq!(solution.goals[0].bound.to_string(), "3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod argument;
#[cfg(test)]
mod bound_tests;
mod burnside;
mod contours;
mod cores;
mod count;
mod enumerate;
mod error;
mod exact;
mod fingerprint;
mod hints;
mod index;
mod instance;
mod local;
mod merge;
mod number;
mod options;
mod outcome;
mod part;
mod probe;
mod record;
mod run;
mod shard;
mod solve;
mod spread;
mod stage;

pub use argument::{Argument, Term, refutation};
pub use count::{count, list};
pub use dicewright_core::{GoalResult, Status};
pub use error::Error;
pub use hints::{Hints, Squares, hints};
pub use merge::{merge_counts, merge_lists, merge_solutions};
pub use number::Number;
pub use options::{Options, Progress};
pub use outcome::{Count, Solution};
pub use part::Part;
pub use shard::Shard;
pub use solve::solve;
