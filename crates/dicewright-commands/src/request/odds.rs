//! `odds`: the exact distribution of a pool of fair dice.

use dicewright_chance::Odds;
use dicewright_core::Setting;
use dicewright_formats::Remarks;
use dicewright_make::draw::Paper;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::command_line::CommandLine;
use crate::error::{Error, Result};
use crate::flag::{settings, word};
use crate::pool::{Kind, PoolRequest, Rolled, Scores};
use crate::report::odds::{OddsReport, Shown};
use crate::source::Source;

const MAX_POOLS: usize = 100;

settings! {
    /// How a pool is scored and drawn.
    OddsSettings {
        /// What each symbol adds, as in sword=1,shield=-1. A numeral adds itself, and any other symbol 0
        score: Option<String> = Words("score", "SCORES"),
        /// The heading of a chart or a handout
        title: Option<String> = Text("title", "TEXT"),
        /// The paper of a handout: a4 or letter (default: a4)
        #[serde(with = "word")]
        paper: Option<Paper> = Text("paper", "PAPER") among [Paper::ALL],
    }
}

/// Asks for the odds of the total of some pools of fair dice.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OddsRequest {
    /// One or more.
    pub pools: Vec<PoolRequest>,
    /// How they are scored.
    #[serde(flatten)]
    pub settings: OddsSettings,
}

impl OddsRequest {
    /// A request with no scores.
    pub fn new(pools: Vec<PoolRequest>) -> Self {
        Self { pools, settings: OddsSettings::default() }
    }

    /// Works out the odds.
    pub fn run(&self) -> Result<OddsReport> {
        if !(1..=MAX_POOLS).contains(&self.pools.len()) {
            return Err(Error::new(format!("give from 1 to {MAX_POOLS} pools, such as 3d6")));
        }
        let pools: Vec<Rolled> = self.pools.iter().map(PoolRequest::read).try_collect()?;
        for (asked, pool) in self.pools.iter().zip(&pools) {
            // A mesh may be engraved with anything.
            if !matches!(asked.die.source, Source::Name(_))
                && matches!(pool.kind, Kind::Die { is_numbered: false, .. })
            {
                let cause = "it has no numbering; give its design file, or a pool such as 3d6";
                return Err(Error::within(asked.die.source.title(), cause));
            }
        }
        let scores = Scores::read(self.settings.score.as_deref(), &pools)?;
        let mut remarks = Remarks::default();
        for Rolled { name, remarks: own, .. } in &pools {
            remarks.notes.extend(own.notes.iter().map(|note| format!("{name}: {note}")));
            remarks.warnings.extend(own.warnings.iter().map(|line| format!("{name}: {line}")));
        }
        let total = |pools: &[&Rolled], score: &dyn Fn(&str) -> i64| {
            pools.iter().try_fold(Odds::of_faces([0]), |sum, pool| {
                Ok::<_, Error>(sum.plus(&pool.odds(score)?)?)
            })
        };
        let (symbolic, numeric): (Vec<_>, Vec<_>) = pools.iter().partition(|p| p.words().is_some());
        let shown = if symbolic.is_empty() || self.settings.score.is_some() {
            Shown::total(&total(&pools.iter().collect_vec(), &|word| scores.of(word))?)
        } else {
            remarks.notes.extend(numeric.iter().map(|pool| {
                format!(
                    "{} has no symbols, and is left out; {} adds it to a total",
                    pool.name,
                    Setting::Score
                )
            }));
            let words = symbolic
                .iter()
                .flat_map(|pool| pool.words())
                .flatten()
                .unique_by(|word| word.to_lowercase());
            let count = |word: String| {
                let odds = total(&symbolic, &|shown| {
                    (shown.to_lowercase() == word.to_lowercase()).into()
                })?;
                Ok((word, odds))
            };
            Shown::symbols(words.map(count).collect::<Result<_>>()?)
        };
        let name = pools
            .iter()
            .map(|pool| &pool.name)
            .join(" + ")
            .replace("+ -", "- ")
            .replace("+ +", "+ ");
        Ok(OddsReport { name, shown, remarks, settings: self.settings.clone() })
    }

    pub(crate) fn command_line(&self) -> CommandLine {
        let words = self.pools.iter().map(PoolRequest::word);
        CommandLine::new("odds").words(words).settings(&self.settings)
    }
}
