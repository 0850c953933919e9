//! `check` and `compare`: how balanced existing dice are.

use dicewright_core::{Die, Problem, Rule, notation};
use serde::{Deserialize, Serialize};

use super::command_line::Words;
use super::source::numbered;
use super::{CommandLine, DieRequest, Source};
use crate::error::{Error, Result};
use crate::report::{CheckReport, CompareReport};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CheckRequest {
    pub(crate) die: DieRequest,
    pub(crate) require: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CompareRequest {
    pub(crate) dice: Vec<Source>,
    /// A list of labels for each source that has none, in order.
    #[serde(default)]
    pub(crate) numbers: Vec<String>,
    pub(crate) faces: Option<usize>,
}

impl CheckRequest {
    pub(crate) fn run(&self) -> Result<CheckReport> {
        let (subject, die) = self.die.die()?;
        let required = self.require.as_deref().map(|rules| rules_for(&die, rules)).transpose()?;
        Ok(CheckReport::new(subject, die, required.unwrap_or_default()))
    }
}

fn rules_for(die: &Die, text: &str) -> Result<Vec<Rule>> {
    Ok(Problem::new(die.shape().clone()).require(&notation::rules(text)?)?.rules().to_vec())
}

impl CompareRequest {
    pub(crate) fn run(&self) -> Result<CompareReport> {
        if self.dice.len() < 2 {
            return Err(Error::new("compare needs two dice or more; for one, use check"));
        }
        let mut numbers = self.numbers.iter();
        let mut dice = Vec::new();
        for source in &self.dice {
            // A mesh may be compared with a named die of another size.
            let faces = self.faces.filter(|_| !matches!(source, Source::Name(_)));
            let request = DieRequest { faces, ..DieRequest::new(source.clone()) };
            let mut subject = request.load()?;
            if let Some(numbers) = subject.labels.is_none().then(|| numbers.next()).flatten() {
                subject = numbered(subject, numbers)?;
            }
            let die = subject.die()?;
            dice.push(CheckReport::new(subject, die, Vec::new()));
        }
        if numbers.next().is_some() {
            return Err(Error::new(
                "a list of --numbers is left over; give one for each shape that has no numbering",
            ));
        }
        Ok(CompareReport::new(dice))
    }
}

impl CommandLine for CheckRequest {
    fn write(&self, words: &mut Words) {
        self.die.write(words.word("check"));
        words.flag("--require", &self.require);
    }
}

impl CommandLine for CompareRequest {
    fn write(&self, words: &mut Words) {
        let words = self.dice.iter().fold(words.word("compare"), Words::word);
        words.flag("--numbers", &self.numbers).flag("--faces", self.faces);
    }
}
