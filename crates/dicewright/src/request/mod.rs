//! What can be asked, in the user's own words, and the work that turns each request into a report.
//!
//! The command line and the web page both build these. Nothing here prints or writes a file, and a
//! request that was deserialised cannot name a path.

mod check;
mod command_line;
mod count;
mod export;
mod make;
mod merge;
mod search;
mod solve;
mod source;
mod tilt;

pub(crate) use check::{CheckRequest, CompareRequest};
pub(crate) use command_line::CommandLine;
pub(crate) use count::CountRequest;
pub(crate) use export::Export;
pub(crate) use make::{DrawRequest, LetteringRequest, ModelRequest};
pub(crate) use merge::{MergeRequest, Merged};
pub(crate) use search::{SearchRequest, Watch};
pub(crate) use solve::SolveRequest;
pub(crate) use source::{DieRequest, Source};
pub(crate) use tilt::TiltRequest;
