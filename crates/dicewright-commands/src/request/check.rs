//! `check` and `compare`: how balanced existing dice are.

use dicewright_core::{Kinds, Setting, notation};
use serde::{Deserialize, Serialize};

use crate::command_line::CommandLine;
use crate::error::{Error, Result};
use crate::flag::{settings, word};
use crate::load::{DieRequest, renumbered, with_fairness};
use crate::report::check::{CheckReport, CompareReport};
use crate::source::Source;

settings! {
    /// What a die is checked against.
    CheckSettings {
        /// Exit with status 1 unless the die keeps these rules
        require: Option<String> = Words("require", "RULES"),
        /// What takes the labels: faces, vertices or edges, or several as in vertices,edges (default: faces, or what a design file has)
        #[serde(with = "word")]
        on: Option<Kinds> = Text("on", "PLACES"),
        /// Families of your own, as lines of NAME: PLACE PLACE ...
        groups: Option<Source> = File("groups", "FILE"),
    }
}

/// Asks how balanced a die is.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CheckRequest {
    /// The die.
    pub die: DieRequest,
    /// What it is checked against.
    #[serde(flatten)]
    pub settings: CheckSettings,
}

/// Asks for dice side by side, and which of them are the same.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CompareRequest {
    /// Two or more.
    pub dice: Vec<Source>,
    /// A list of labels for each source that has none, in order.
    #[serde(default)]
    pub numbers: Vec<String>,
    /// How many faces the meshes have, if that is in doubt.
    pub faces: Option<usize>,
}

impl CheckRequest {
    /// A request that requires no rule.
    pub fn new(die: DieRequest) -> Self {
        Self { die, settings: CheckSettings::default() }
    }

    /// Checks the die.
    pub fn run(&self) -> Result<CheckReport> {
        let CheckSettings { require, on, groups } = &self.settings;
        let design = with_fairness(self.die.load_on(*on, groups.as_ref())?);
        let own = design.places().own_families();
        let required = require.as_deref().map(|rules| notation::rules(rules, &own));
        CheckReport::new(design, &required.transpose()?.unwrap_or_default())
    }

    pub(crate) fn command_line(&self) -> CommandLine {
        self.die.command_line("check").settings(&self.settings)
    }
}

impl CompareRequest {
    /// A request for dice that each have a numbering.
    pub fn new(dice: Vec<Source>) -> Self {
        Self { dice, numbers: Vec::new(), faces: None }
    }

    /// Compares the dice.
    pub fn run(&self) -> Result<CompareReport> {
        if self.dice.len() < 2 {
            return Err(Error::new("compare needs two dice or more; for one, use check"));
        }
        let mut numbers = self.numbers.iter();
        let mut dice = Vec::new();
        for source in &self.dice {
            // A mesh may be compared with a named die of another size.
            let faces = self.faces.filter(|_| !matches!(source, Source::Name(_)));
            let request = DieRequest { faces, ..DieRequest::new(source.clone()) };
            let mut design = request.load()?;
            if let Some(numbers) = design.die().is_none().then(|| numbers.next()).flatten() {
                design = renumbered(design, numbers)?;
            }
            dice.push(CheckReport::new(with_fairness(design), &[])?);
        }
        if numbers.next().is_some() {
            return Err(Error::new(format!(
                "a list of {} is left over; give one for each shape that has no numbering",
                Setting::Numbers
            )));
        }
        Ok(CompareReport::new(dice))
    }

    pub(crate) fn command_line(&self) -> CommandLine {
        let line = self.dice.iter().fold(CommandLine::new("compare"), CommandLine::word);
        line.flag("numbers", &self.numbers).flag("faces", self.faces)
    }
}
