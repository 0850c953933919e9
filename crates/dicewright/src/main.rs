//! The `dicewright` program.
//!
//! A front end builds a [`request`], which runs and gives a [`report`]. That is shown as JSON, or
//! as [`text`].

mod builtin;
mod cli;
mod error;
mod report;
mod request;
mod serve;
mod text;

fn main() -> std::process::ExitCode {
    cli::main()
}
