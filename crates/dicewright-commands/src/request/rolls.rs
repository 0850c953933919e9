//! `rolls`: whether recorded rolls show a die to be biased.

use dicewright_core::{Labels, MAX_FACES, Need, Setting, catalogue};
use dicewright_formats::{Grouping, Outcomes, Remarks, RollsOptions, read_rolls};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::builtin;
use crate::command_line::CommandLine;
use crate::error::{Error, Result};
use crate::flag::settings;
use crate::load::{DieRequest, any_numbering, labels, with_fairness};
use crate::report::rolls::{RollsReport, Tested};
use crate::source::Source;

settings! {
    /// How a file of rolls is read.
    RollsSettings {
        /// The column of rolls, or of a tally's counts: its title, or its place from 1
        column: Option<String> = Text("column", "NAME"),
        /// The column that tells dice or players apart: its title, or its place from 1
        by: Option<String> = Text("by", "COLUMN"),
        /// Test each column alone, or each row of a tally that runs across
        each: bool = Switch("each"),
        /// Take all the rolls as one die's
        pool: bool = Switch("pool"),
        /// Take the file as just the counts, in the order of the numbers
        counts: bool = Switch("counts"),
    }
}

impl RollsSettings {
    fn options(&self) -> Result<RollsOptions> {
        let grouping = match (&self.by, self.each, self.pool) {
            (None, false, false) => Grouping::Unsaid,
            (Some(column), false, false) => Grouping::By(column.clone()),
            (None, true, false) => Grouping::Each,
            (None, false, true) => Grouping::Pool,
            _ => {
                let (by, each, pool) = (Setting::By, Setting::Each, Setting::Pool);
                return Err(Error::new(format!("give only one of {by}, {each} and {pool}")));
            }
        };
        Ok(RollsOptions { column: self.column.clone(), grouping, is_counts: self.counts })
    }
}

/// Asks whether recorded rolls show a die to be biased.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RollsRequest {
    /// The die. A bare shape, `coin` or any `dN` is taken to have 1 to N, in a layout that is not known.
    pub die: DieRequest,
    /// The file of rolls: a log or a tally.
    pub rolls: Source,
    /// How it is read.
    #[serde(flatten)]
    pub settings: RollsSettings,
}

impl RollsRequest {
    /// A request that finds the column by itself.
    pub fn new(die: DieRequest, rolls: Source) -> Self {
        Self { die, rolls, settings: RollsSettings::default() }
    }

    /// Tests the rolls.
    pub fn run(&self) -> Result<RollsReport> {
        if [&self.die.source, &self.rolls].iter().all(|source| source.to_string() == "-") {
            return Err(Error::new("only one of the die and the rolls can be standard input"));
        }
        let (options, bytes) = (self.settings.options()?, self.rolls.content()?);
        let (mut die, is_numbered) = self.tested()?;
        if die.labels.values().iter().all_equal() {
            let name = &die.name;
            return Err(Error::new(format!(
                "every face of {name} is alike, so rolls can show no bias"
            )));
        }
        let read = |labels: &Labels| {
            let faces = labels.values().iter().map(|&label| labels.word(label)).collect_vec();
            read_rolls(&bytes, &Outcomes::new(&faces), &options)
        };
        let mut rolls = read(&die.labels);
        if rolls.is_err()
            && !is_numbered
            && let Some((numbers, range)) = other_numbering(die.labels.values().len())
            && let labels = Labels::new(numbers)?
            && let Ok(mut other) = read(&labels)
        {
            other.notes.push(format!("the die was taken to be numbered {range}"));
            (die.labels, rolls) = (labels, Ok(other));
        }
        let rolls = rolls.map_err(|error| Error::within(self.rolls.title(), error))?;
        let is_split = matches!(options.grouping, Grouping::By(_) | Grouping::Each);
        Ok(RollsReport::new(die, rolls, is_split))
    }

    /// The die, and whether its numbers were given.
    fn tested(&self) -> Result<(Tested, bool)> {
        if let Some((name, faces)) = self.shapeless() {
            let labels = match &self.die.numbers {
                None => Labels::new((1..=faces as i64).collect())?,
                Some(text) => labels(Setting::Numbers, text)?.1,
            };
            if labels.values().len() != faces {
                let flag = Setting::Numbers;
                return Err(Error::new(format!(
                    "{name} has {faces} faces; give {flag} a label for each"
                )));
            }
            let remarks = Remarks::default();
            return Ok((
                Tested { name, labels, layout: None, remarks },
                self.die.numbers.is_some(),
            ));
        }
        let design = with_fairness(self.die.load()?);
        let (die, layout) = (any_numbering(&design)?, design.die().cloned());
        die.check("rolls", &[Need::Faces])?;
        let labels = die.labels_shown();
        let is_numbered = layout.is_some() || !labels.are_usual(die.labels().len());
        Ok((Tested { name: design.title, labels, layout, remarks: design.remarks }, is_numbered))
    }

    /// The name and faces of a coin or a `dN` that the catalogue has no shape for.
    fn shapeless(&self) -> Option<(String, usize)> {
        let Source::Name(name) = &self.die.source else { return None };
        let name = builtin::plain(name);
        let faces = if name == "coin" { 2 } else { name.strip_prefix('d')?.parse().ok()? };
        let is_shapeless = (1..=MAX_FACES).contains(&faces) && catalogue::shape(&name).is_err();
        is_shapeless.then_some((name, faces))
    }

    pub(crate) fn command_line(&self) -> CommandLine {
        self.die.command_line("rolls").word(&self.rolls).settings(&self.settings)
    }
}

/// How else a die with so many faces is commonly numbered.
fn other_numbering(faces: usize) -> Option<(Vec<i64>, &'static str)> {
    match faces {
        2 => Some((vec![0, 1], "0 and 1")),
        10 => Some(((0..100).step_by(10).collect(), "00 to 90")),
        _ => None,
    }
}
