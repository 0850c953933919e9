//! Reading a style's TOML as uses of flags, each with its line.

use std::ops::Range;

use itertools::Itertools;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Appearance, Style, Uses};
use crate::builtin::is_known;
use crate::error::Result;
use crate::flag::{Flag, Given, Settings, Takes};
use crate::source::Source;
use crate::style::lettering::LetteringSettings;
use crate::style::model::ModelSettings;
use crate::style::pieces::{self, Contents, OwnDie, SetSettings};

/// The newest format of the style file.
const FORMAT: &str = "1";

const MOST_BYTES: usize = 100_000;

/// What a style says of every die, and of each by name.
pub(crate) struct Sheet<'a> {
    style: &'a Style,
    shared: Vec<Entry>,
    sections: Vec<(String, Vec<Entry>)>,
}

/// One use of a flag.
struct Entry {
    line: usize,
    flag: &'static Flag,
    text: String,
    path: Option<String>,
}

impl<'a> Sheet<'a> {
    pub(crate) fn read(style: &'a Style) -> Result<Self> {
        let mut sheet = Self { style, shared: Vec::new(), sections: Vec::new() };
        if style.text.len() > MOST_BYTES {
            return Err(style.fault(1, "the file is past the limit of 100 kB for a style"));
        }
        let table = DeTable::parse(&style.text).map_err(|error| {
            let cause = format!("this is not TOML: {}", error.message());
            style.fault(sheet.line(error.span().unwrap_or_default()), cause)
        })?;
        let table = table.get_ref();
        if let Some(format) =
            table.get("format").filter(|value| scalar(value).as_deref() != Some(FORMAT))
        {
            let cause =
                format!("this release reads only format {FORMAT} of a style; update dicewright");
            return Err(style.fault(sheet.line(format.span()), cause));
        }
        let of_a_die = || ModelSettings::FLAGS.iter().chain(LetteringSettings::FLAGS);
        let shared = of_a_die().chain(SetSettings::FLAGS).chain(Contents::FLAGS).collect_vec();
        let own = of_a_die().chain(OwnDie::FLAGS).collect_vec();
        for (key, value) in table.iter().sorted_by_key(|(key, _)| key.span().start) {
            let (name, line) = (plain(key.get_ref()), sheet.line(key.span()));
            let is_die = |section: &&DeTable| {
                pieces::names().contains(&name.as_str()) || section.contains_key("die")
            };
            if let Some(section) = value.get_ref().as_table().filter(is_die) {
                let is_safe = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
                if !is_safe
                    || name.is_empty()
                    || name == "set"
                    || name == format!("set{}", pieces::BLANK)
                    || sheet.names().contains(&name.as_str())
                {
                    let cause = format!(
                        "'{name}' cannot name a die's files; give each die its own name, of letters, digits and hyphens"
                    );
                    return Err(style.fault(line, cause));
                }
                let entries = section.iter().sorted_by_key(|(key, _)| key.span().start);
                let entries = entries.map(|(key, value)| sheet.entries(key, value, &own));
                let entries = entries.flatten_ok().try_collect()?;
                sheet.sections.push((name, entries));
            } else if name != "format" {
                let entries = sheet.entries(key, value, &shared)?;
                sheet.shared.extend(entries);
            }
        }
        Ok(sheet)
    }

    /// The dice that have a section.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.sections.iter().map(|section| section.0.as_str())
    }

    /// What it says at its top, under `""`, and in each section.
    pub(crate) fn uses(&self) -> Vec<(&str, Uses)> {
        let of = |entries: &[Entry]| {
            let mut uses = Uses::new();
            for Entry { flag, text, path, .. } in entries {
                let parts = Some(text).filter(|text| path.is_none() || !text.is_empty());
                uses.entry(flag.name.into())
                    .or_default()
                    .push(parts.into_iter().chain(path).join("="));
            }
            uses
        };
        let sections = self.sections.iter().map(|(name, entries)| (name.as_str(), of(entries)));
        [("", of(&self.shared))].into_iter().chain(sections).collect()
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &String> {
        let own = self.sections.iter().flat_map(|section| &section.1);
        self.shared.iter().chain(own).filter_map(|entry| entry.path.as_ref())
    }

    /// The settings at the top of the file.
    pub(crate) fn shared<S: Settings>(&self) -> Result<S> {
        self.settings(self.shared.iter())
    }

    /// The settings in a die's section.
    pub(crate) fn own<S: Settings>(&self, die: &str) -> Result<S> {
        self.settings(self.section(die).iter())
    }

    /// What a die takes from the top of the file, and from its section.
    pub(super) fn appearances(&self, die: &str) -> Result<[Appearance; 2]> {
        // A section can turn a shared switch off.
        let is_switched = |flag: &Flag| {
            let mut switches =
                self.section(die).iter().filter(|own| own.flag.takes == Takes::Switch);
            switches.any(|own| {
                own.flag.name == flag.name
                    || own.text == "false" && own.flag.name == switch_of(flag)
            })
        };
        let shared = || self.shared.iter().filter(|entry| !is_switched(entry.flag));
        Ok([
            Appearance { model: self.settings(shared())?, lettering: self.settings(shared())? },
            Appearance { model: self.own(die)?, lettering: self.own(die)? },
        ])
    }

    fn section(&self, die: &str) -> &[Entry] {
        self.sections.iter().find(|section| section.0 == die).map_or(&[], |section| &section.1)
    }

    fn settings<'e, S: Settings>(&self, entries: impl Iterator<Item = &'e Entry>) -> Result<S> {
        let mut settings = S::default();
        for Entry { line, flag, text, path } in entries {
            let switch = switch_of(flag);
            let is_off = flag.takes == Takes::Switch && text == "false"
                || self.style.off.iter().any(|name| name == switch);
            if is_off || S::FLAGS.iter().all(|own| own.name != flag.name) {
                continue;
            }
            let source = match path {
                Some(path) => Some(self.style.files.get(path).cloned().ok_or_else(|| {
                    self.style
                        .fault(*line, format!("the file '{path}' was not given with the style"))
                })?),
                None => (flag.takes == Takes::Die).then(|| Source::name(text)),
            };
            let outcome = settings.set(flag.name, Given { text: text.clone(), source });
            outcome.map_err(|cause| self.style.fault(*line, format!("{}: {cause}", flag.name)))?;
        }
        Ok(settings)
    }

    fn line(&self, span: Range<usize>) -> usize {
        1 + self.style.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count()
    }

    /// The uses of a flag that one key stands for.
    fn entries(
        &self,
        key: &Spanned<impl AsRef<str>>,
        value: &Spanned<DeValue>,
        flags: &[&'static Flag],
    ) -> Result<Vec<Entry>> {
        let (name, line) = (plain(key.get_ref().as_ref()), self.line(key.span()));
        let Some(&flag) = flags.iter().find(|flag| flag.name == name) else {
            return Err(self.style.fault(line, unknown(&name, value.get_ref().is_table(), flags)));
        };
        let wanted = match flag.takes {
            Takes::Switch => "true or false".into(),
            Takes::Number => "a number, with no unit".into(),
            _ => flag.value.to_string(),
        };
        let wrong = || self.style.fault(line, format!("{name} takes {wanted}"));
        let entry = |text: String| {
            let (text, path) = match flag.takes {
                Takes::Switch if !value.get_ref().is_bool() => return None,
                Takes::Number if text.parse::<f64>().is_err() => return None,
                Takes::Die if is_known(&text) => (text, None),
                Takes::File | Takes::Die => (String::new(), Some(text)),
                Takes::LabelledFile => {
                    text.split_once('=').map(|(label, path)| (label.into(), Some(path.into())))?
                }
                _ => (text, None),
            };
            Some(Entry { line, flag, text, path })
        };
        let texts = uses(value, flag).ok_or_else(wrong)?;
        texts.into_iter().map(|text| entry(text).ok_or_else(wrong)).collect()
    }
}

/// The switch that a setting goes off with. Only a blank has a margin, for one.
fn switch_of(flag: &Flag) -> &'static str {
    match flag.name {
        "margin" => "blank",
        "bumper-size" => "bumpers",
        "fin-thickness" | "fin-neck" | "fin-height" | "raft" => "fins",
        name => name,
    }
}

pub(super) fn every_flag() -> impl Iterator<Item = &'static Flag> {
    [
        ModelSettings::FLAGS,
        LetteringSettings::FLAGS,
        SetSettings::FLAGS,
        Contents::FLAGS,
        OwnDie::FLAGS,
    ]
    .into_iter()
    .flatten()
}

pub(super) fn plain(key: &str) -> String {
    key.to_lowercase().replace('_', "-")
}

fn unknown(name: &str, is_table: bool, flags: &[&'static Flag]) -> String {
    let is_among = |flags: &[Flag]| flags.iter().any(|flag| flag.name == name);
    if is_among(OwnDie::FLAGS) {
        return format!("'{name}' is for one die; put it under a heading such as [d20]");
    }
    if is_among(SetSettings::FLAGS) || is_among(Contents::FLAGS) || name == "format" {
        return format!("'{name}' is for the whole set; put it above the first heading");
    }
    let known = flags.iter().map(|flag| flag.name).chain(pieces::names().filter(|_| is_table));
    let nearest = known.min_by_key(|known| strsim::damerau_levenshtein(name, known));
    format!("unknown key '{name}'; the nearest is '{}'", nearest.unwrap_or_default())
}

/// A value as the command line would have it: a table is `LABEL=VALUE` for each of its keys.
fn uses(value: &Spanned<DeValue>, flag: &Flag) -> Option<Vec<String>> {
    let is_number =
        |item: &Spanned<DeValue>| item.get_ref().is_integer() || item.get_ref().is_float();
    match value.get_ref() {
        DeValue::Table(table) if flag.repeats => table
            .iter()
            .map(|(label, value)| Some(format!("{}={}", label.get_ref(), list(value)?)))
            .collect(),
        DeValue::Array(items)
            if flag.repeats && (items.is_empty() || !items.iter().all(is_number)) =>
        {
            Some(items.iter().map(|item| uses(item, flag)).collect::<Option<Vec<_>>>()?.concat())
        }
        _ => Some(vec![list(value)?]),
    }
}

fn list(value: &Spanned<DeValue>) -> Option<String> {
    match value.get_ref().as_array() {
        Some(items) => Some(items.iter().map(scalar).collect::<Option<Vec<_>>>()?.join(",")),
        None => scalar(value),
    }
}

fn scalar(value: &Spanned<DeValue>) -> Option<String> {
    match value.get_ref() {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) if number.radix() == 10 => Some(number.as_str().into()),
        DeValue::Float(number) => Some(number.as_str().into()),
        DeValue::Boolean(is_on) => Some(is_on.to_string()),
        _ => None,
    }
}
