//! Finds, and proves, the best way to number a die.
//!
//! This crate holds the `dicewright` program, and gathers the libraries that it is built on.
//! [`commands`] does all that the program does. This solves a die and writes its design file:
//!
//! ```
//! use dicewright::commands::{DieRequest, Report, SolveRequest, Source, Watch};
//! use dicewright::search::Status;
//!
//! let mut request = SolveRequest::new(DieRequest::new(Source::name("d12")));
//! request.search.settings.pins.push("0=12".into());
//! let report = request.prepare()?.run(&Watch::default())?;
//! assert_eq!(report.status(), Status::Optimal);
//!
//! let folder = tempfile::tempdir()?;
//! dicewright::formats::write_atomically(folder.path().join("d12.json"), report.json().as_bytes())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The crates below it take problems and dice in place of words:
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

#[doc(hidden)]
pub mod cli;
mod serve;

pub use dicewright_commands as commands;
pub use dicewright_core as core;
pub use dicewright_formats as formats;
pub use dicewright_make as make;
pub use dicewright_search as search;
pub use dicewright_tilt as tilt;
