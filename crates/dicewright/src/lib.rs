//! Finds, and proves, the best way to number a die.
//!
//! This crate holds the `dicewright` program, and gathers the libraries that it is built on.
//!
//! ```
//! use dicewright::core::{Family, Problem, catalogue};
//! use dicewright::search::{Options, solve};
//!
//! let problem = Problem::new(catalogue::shape("d20")?).minimise(Problem::DEFAULT_GOALS)?;
//! let die = solve(&problem, &Options::default())?.die.expect("a d20 can be numbered");
//! assert!(die.sums(Family::Vertex).iter().all(|sum| [52, 53].contains(sum)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use dicewright_core as core;
pub use dicewright_formats as formats;
pub use dicewright_make as make;
pub use dicewright_search as search;
