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

mod burnside;
mod count;
mod exact;
mod local;
mod merge;
mod model;
mod options;
mod outcome;
mod part;
mod run;
mod solve;
mod stage;
pub mod tilt;

pub use count::{count, list};
pub use merge::{merge_counts, merge_lists, merge_solutions};
pub use options::{Options, Progress, Shard};
pub use outcome::{Count, GoalResult, Number, Solution, Status};
pub use part::Part;
pub use solve::solve;

/// Input that a search cannot use. Each message is one line with the cause and the mend.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Text or numbers that are not a shard.
    #[error("'{0}' is not a shard; write I/N with I from 1 to N and N up to {max}, such as 2/8", max = Shard::MAX)]
    Shard(String),
    /// A numbering to start from that does not suit the problem.
    #[error("cannot start from that die: {0}; give a numbering of the same problem")]
    Start(dicewright_core::Error),
    /// Parts that do not add up to one whole search.
    #[error("{0}")]
    Merge(String),
}
