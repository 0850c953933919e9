//! The flags of any struct of settings, made from its declaration in `dicewright-commands`.

use std::ffi::OsString;
use std::marker::PhantomData;
use std::path::Path;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint, value_parser};
use dicewright_commands::Error;
use dicewright_commands::flag::{Flag, Given, Settings, Takes};

use super::inputs::Inputs;

/// Each use of a flag of `S`, with its value. No file has been read yet.
pub(super) struct Flags<S>(Vec<(&'static Flag, OsString)>, PhantomData<S>);

impl<S: Settings> Flags<S> {
    pub(super) fn read(self, inputs: &mut Inputs) -> Result<S, Error> {
        let mut settings = S::default();
        for (flag, value) in self.0 {
            let text = value.to_string_lossy();
            let invalid = |cause| {
                let Flag { name, value, .. } = flag;
                Error::within(format!("invalid value '{text}' for '--{name} <{value}>'"), cause)
            };
            let given = match flag.takes {
                Takes::File => Given { text: String::new(), source: Some(inputs.file(&value)?) },
                Takes::Die => Given { text: String::new(), source: Some(inputs.die(&value)?) },
                _ if value.to_str().is_none() => {
                    return Err(invalid(Error::new("it is not UTF-8")));
                }
                Takes::LabelledFile => {
                    let parts = text.split_once('=');
                    let (label, file) = parts.ok_or_else(|| invalid(Error::new(EXAMPLE)))?;
                    Given { text: label.into(), source: Some(inputs.file(Path::new(file))?) }
                }
                _ => Given { text: text.to_string(), source: None },
            };
            let is_number = flag.takes == Takes::Number;
            settings.set(flag.name, given).map_err(|e| if is_number { invalid(e) } else { e })?;
        }
        Ok(settings)
    }
}

const EXAMPLE: &str = "write LABEL=FILE, such as 20=logo.svg";

impl<S: Settings> Args for Flags<S> {
    fn augment_args(command: Command) -> Command {
        command.args(S::FLAGS.iter().map(argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<S: Settings> FromArgMatches for Flags<S> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let uses = |flag: &'static Flag| values(flag, matches).into_iter().map(move |v| (flag, v));
        Ok(Self(S::FLAGS.iter().flat_map(uses).collect(), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

fn argument(flag: &Flag) -> Arg {
    let argument = Arg::new(flag.name).long(flag.name).help(flag.help.trim());
    if flag.takes == Takes::Switch {
        return argument.action(ArgAction::SetTrue);
    }
    let repeats = flag.repeats || flag.takes == Takes::Words;
    let is_path = matches!(flag.takes, Takes::File | Takes::Die);
    argument
        .action(if repeats { ArgAction::Append } else { ArgAction::Set })
        // A script can then put its own number after the user's.
        .overrides_with_all((flag.takes == Takes::Number).then_some(flag.name))
        .value_name(flag.value)
        .value_parser(value_parser!(OsString))
        .value_hint(if is_path { ValueHint::AnyPath } else { ValueHint::Unknown })
        .allow_negative_numbers(flag.takes == Takes::Number)
        .allow_hyphen_values(matches!(flag.takes, Takes::Labels | Takes::LabelledFile))
}

fn values(flag: &Flag, matches: &ArgMatches) -> Vec<OsString> {
    if flag.takes == Takes::Switch {
        return Vec::from_iter(matches.get_flag(flag.name).then(OsString::new));
    }
    let values: Vec<OsString> =
        matches.get_many(flag.name).into_iter().flatten().cloned().collect();
    match flag.takes == Takes::Words && !values.is_empty() {
        true => vec![values.join(",".as_ref())],
        false => values,
    }
}

/// The switches of `S` that are turned off, each by `--no-NAME`.
pub(super) struct Off<S>(pub(super) Vec<String>, PhantomData<S>);

fn switches<S: Settings>() -> impl Iterator<Item = (&'static str, String)> {
    let switches = S::FLAGS.iter().filter(|flag| flag.takes == Takes::Switch);
    switches.map(|flag| (flag.name, format!("no-{}", flag.name)))
}

impl<S: Settings> Args for Off<S> {
    fn augment_args(command: Command) -> Command {
        command.args(switches::<S>().map(|(on, off)| {
            Arg::new(off.clone()).long(off).action(ArgAction::SetTrue).overrides_with(on).hide(true)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<S: Settings> FromArgMatches for Off<S> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = switches::<S>().filter(|(_, off)| matches.get_flag(off));
        Ok(Self(given.map(|(on, _)| on.into()).collect(), PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
