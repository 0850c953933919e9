//! Every dicewright command: a request goes in, and a report comes out.
//!
//! A request holds the user's own words, and the content of any file. A [`Report`] is the command's
//! JSON document, and its text for people. Nothing here opens a file or a socket or handles a
//! signal; a [`Watch`] carries progress out and a stop in.
//!
//! ```
//! use dicewright_commands::{CheckRequest, DieRequest, Outcome, Report, Source};
//!
//! let mut request = CheckRequest::new(DieRequest::new(Source::name("chessex-d20")));
//! request.settings.require = Some("opposite".into());
//! let report = request.run()?;
//! assert_eq!(report.outcome(), Outcome::Answer);
//! assert!(report.text().starts_with("Yes: chessex-d20 keeps the rule opposite."));
//! # Ok::<(), dicewright_commands::Error>(())
//! ```

mod builtin;
mod certificate;
mod command_line;
mod document;
mod error;
mod export;
pub mod flag;
mod load;
mod minizinc;
mod pool;
pub mod replace;
mod report;
mod request;
mod series;
mod source;
pub mod studio;
mod style;
mod text;
mod watch;

pub use builtin::is_known;
pub use certificate::{Certified, Certifier};
pub use document::{Outcome, Report, json};
pub use error::Error;
pub use export::Export;
pub use load::DieRequest;
pub use pool::PoolRequest;
pub use report::check::{CheckReport, CompareReport};
pub use report::count::CountReport;
pub use report::file::{FileReport, Made};
pub use report::odds::OddsReport;
pub use report::rolls::RollsReport;
pub use report::set::{MadeSet, SetReport};
pub use report::shapes::ShapesReport;
pub use report::solve::SolveReport;
pub use report::tilt::TiltReport;
pub use request::check::{CheckRequest, CheckSettings, CompareRequest};
pub use request::count::{CountJob, CountRequest, CountSettings};
pub use request::draw::{DrawRequest, DrawSettings};
pub use request::merge::{MergeRequest, Merged};
pub use request::model::ModelRequest;
pub use request::odds::{OddsRequest, OddsSettings};
pub use request::rolls::{RollsRequest, RollsSettings};
pub use request::search::{SearchRequest, SearchSettings};
pub use request::set::SetRequest;
pub use request::solve::{SolveJob, SolveRequest};
pub use request::tilt::{TiltJob, TiltRequest, TiltSettings};
pub use request::verify::{VerifyReport, VerifyRequest};
pub use source::Source;
pub use style::Style;
pub use style::lettering::LetteringSettings;
pub use style::model::ModelSettings;
pub use style::pieces::SetSettings;
pub use text::solve::progress as progress_text;
pub use watch::Watch;
