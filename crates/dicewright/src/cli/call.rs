//! Running a command for a library in another language, with no terminal and no signals.
//!
//! It takes the command line's own arguments, so it has every flag, check and rule of saving.

use std::collections::HashMap;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::SyncSender;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use clap::{Arg, ArgAction, CommandFactory, FromArgMatches, ValueHint};
use dicewright_commands::studio::progress_line;
use dicewright_commands::{Error, Outcome};
use dicewright_make::draw::Format;
use dicewright_search::Progress;
use serde_json::{Value, json};

use super::answer::Answer;
use super::args::Cli;
use super::inputs::Inputs;
use super::terminal::Output;

/// A caller gets its answer, so it need not name a file.
fn syntax() -> clap::Command {
    let optional = |arg: Arg| if arg.get_id() == "output" { arg.required(false) } else { arg };
    Cli::command().mut_subcommands(|command| command.mut_args(optional))
}

/// Building it takes longer than a small search.
static SYNTAX: LazyLock<Mutex<clap::Command>> = LazyLock::new(|| Mutex::new(syntax()));

/// What a running command says.
pub enum Event {
    /// A part of its JSON document. A list has one numbering to a line.
    Written(Vec<u8>),
    /// A line that is no part of that.
    Told(String),
    /// A search's progress, as JSON.
    Progress(String),
}

/// Where a command's events go, and what stops it.
#[derive(Clone)]
pub struct Caller {
    /// The command waits while this is full.
    pub events: SyncSender<Event>,
    /// Setting it ends a search as a time limit does.
    pub stop: Arc<AtomicBool>,
    /// Whether to send progress.
    pub hears_progress: bool,
}

impl Caller {
    /// A caller that is behind misses some, and does not slow the search.
    pub(super) fn hear(&self, progress: &Progress) {
        if self.hears_progress {
            let _ = self.events.try_send(Event::Progress(progress_line(progress)));
        }
    }
}

impl Write for Caller {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = self.events.send(Event::Written(bytes.into()));
        sent.map(|()| bytes.len()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A command that has ended.
pub struct Finished {
    answer: Answer,
    inputs: Inputs,
}

/// Runs a command, whose name is the first argument. A word of `held` stands for a file with that content.
pub fn run(
    arguments: Vec<OsString>,
    held: HashMap<PathBuf, Vec<u8>>,
    caller: Caller,
) -> Result<Finished, Error> {
    let words = ["dicewright".into()].into_iter().chain(arguments);
    let matches =
        SYNTAX.lock().unwrap_or_else(PoisonError::into_inner).try_get_matches_from_mut(words);
    let cli = matches.and_then(|mut matches| Cli::from_arg_matches_mut(&mut matches));
    let command = cli.map_err(|error| Error::new(super::cause(&error)))?.command;
    let (mut inputs, mut output) = (Inputs::holding(held), Output::for_caller(caller));
    let answer = super::run::run(command, &mut inputs, &mut output);
    output.finish().and(answer).map(|answer| Finished { answer, inputs })
}

impl Finished {
    /// What kind of answer it gave.
    pub fn outcome(&self) -> Outcome {
        self.answer.outcome()
    }

    /// Its report for people.
    pub fn text(&self) -> String {
        self.answer.text()
    }

    /// An SVG or PNG picture, if it can have one.
    pub fn picture(&self) -> Option<Vec<u8>> {
        self.answer.picture(Format::Svg).ok().flatten().map(|made| made.bytes)
    }

    /// Saves it as the command's `-o` would have.
    pub fn save(&self, path: PathBuf, caller: Caller) -> Result<(), Error> {
        let mut output = Output::for_caller(caller);
        let saved = self.answer.save(path, &self.inputs, &mut output);
        output.finish().and(saved)
    }
}

/// Each command's `name`, what it is `about`, and its `arguments`.
pub fn declarations() -> Value {
    let argument = |arg: &Arg| {
        let value = arg.get_value_names().and_then(<[_]>::first).map(ToString::to_string);
        let kind = match (arg.get_action(), arg.get_value_hint()) {
            (ArgAction::SetTrue, _) => "switch",
            (_, ValueHint::AnyPath | ValueHint::DirPath) => "path",
            _ if value.as_deref() == Some("N") || arg.is_allow_negative_numbers_set() => "number",
            _ if value.as_deref() == Some("LIST") => "list",
            _ => "text",
        };
        json!({
            "name": arg.get_long().unwrap_or(arg.get_id().as_str()),
            "kind": kind,
            "help": arg.get_help().map(ToString::to_string),
            "is_positional": arg.is_positional(),
            "is_required": arg.is_required_set(),
            "is_hidden": arg.is_hide_set(),
            "repeats": matches!(arg.get_action(), ArgAction::Append),
        })
    };
    let command = |command: &clap::Command| {
        json!({
            "name": command.get_name(),
            "about": command.get_about().map(ToString::to_string),
            "arguments": Value::from_iter(command.get_arguments().map(argument)),
        })
    };
    syntax().get_subcommands().map(command).collect()
}
