//! The command line: it turns arguments into a request, and prints and saves the report.

mod answer;
mod args;
pub mod call;
mod certificate;
mod flags;
mod folder;
mod inputs;
mod making;
mod outputs;
mod run;
mod signals;
mod targets;
mod terminal;

use std::ffi::OsString;

use clap::Parser;
use clap::error::ErrorKind;
use dicewright_commands::{Error, Outcome};
use itertools::Itertools;

use args::Cli;
use inputs::Inputs;
use terminal::{Output, tell};

/// Runs the program with these arguments, of which its name is the first, and gives its exit status.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let outcome = Cli::try_parse_from(arguments).map_err(usage).and_then(|cli| {
        let mut output = Output::new(cli.json);
        let answer = run::run(cli.command, &mut Inputs::default(), &mut output);
        output.finish().and(answer).map(|answer| answer.outcome())
    });
    match outcome {
        Ok(Outcome::Answer) => 0,
        Ok(Outcome::ProvenNo) => 1,
        Err(error) => {
            tell(format_args!("error: {error}\n"));
            2
        }
        Ok(Outcome::Stopped) => 3,
    }
}

/// A mistake in the arguments as one line, like any other. A call for help is answered here.
fn usage(error: clap::Error) -> Error {
    if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        error.exit();
    }
    Error::new(format!("{}; see --help", cause(&error)))
}

fn cause(error: &clap::Error) -> String {
    // A word that begins with two hyphens is a mistaken flag, and not a file to be escaped.
    let text = error.to_string().lines().filter(|line| !line.contains("use '-- --")).join("\n");
    let paragraphs = text.trim_start_matches("error: ").split("\n\n").map(str::trim);
    let mut cause = paragraphs
        .take_while(|text| !text.starts_with("Usage:") && !text.starts_with("For more"))
        .map(|text| text.split_whitespace().join(" "));
    cause.join("; ")
}
