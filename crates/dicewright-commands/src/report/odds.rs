//! The report of `odds`.

use dicewright_chance::Odds;
use dicewright_formats::Remarks;
use dicewright_make::draw::{Bar, Chart, Format};
use serde::Serialize;

use super::file::Made;
use crate::document::as_object;
use crate::request::odds::OddsSettings;

/// Totals rarer than this, at either end, are left out of tables and charts.
const RARE: f64 = 5e-7;

/// The odds of a pool of dice.
#[derive(Clone, Debug, Serialize)]
pub struct OddsReport {
    pub(crate) name: String,
    #[serde(flatten)]
    pub(crate) shown: Shown,
    #[serde(flatten)]
    pub(crate) remarks: Remarks,
    #[serde(skip)]
    pub(crate) settings: OddsSettings,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Shown {
    Total(Spread),
    Symbols {
        #[serde(serialize_with = "as_object")]
        symbols: Vec<(String, Spread)>,
    },
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Spread {
    pub(crate) mean: f64,
    pub(crate) standard_deviation: f64,
    pub(crate) totals: Vec<Total>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Total {
    pub(crate) total: i64,
    pub(crate) chance: f64,
    pub(crate) at_least: f64,
}

impl Shown {
    pub(crate) fn total(odds: &Odds) -> Self {
        Self::Total(Spread::new(odds))
    }

    pub(crate) fn symbols(odds: Vec<(String, Odds)>) -> Self {
        Self::Symbols {
            symbols: odds.into_iter().map(|(word, odds)| (word, Spread::new(&odds))).collect(),
        }
    }
}

impl Spread {
    fn new(odds: &Odds) -> Self {
        let (mean, variance) = odds.moments();
        let total = |(&(total, chance), at_least)| Total { total, chance, at_least };
        let totals = odds.chances().iter().zip(odds.at_least()).map(total).collect();
        Self { mean, standard_deviation: variance.sqrt(), totals }
    }

    /// All the totals of a short list, and of a long one those that are not rare.
    pub(crate) fn likely(&self) -> &[Total] {
        let is_likely = |total: &Total| total.chance >= RARE || self.totals.len() <= 60;
        let first = self.totals.iter().position(is_likely).unwrap_or(0);
        &self.totals[first..=self.totals.iter().rposition(is_likely).unwrap_or(first)]
    }

    fn bars(&self) -> Vec<Bar> {
        let bar = |total: &Total| Bar {
            label: total.total.to_string(),
            height: 100.0 * total.chance,
            fair: None,
        };
        self.likely().iter().map(bar).collect()
    }
}

impl OddsReport {
    /// A chart of the chances. As a PDF it is a handout, with their table.
    pub fn picture(&self, format: Format) -> Made {
        let plots = match &self.shown {
            Shown::Total(spread) => vec![("Total".into(), spread.bars())],
            Shown::Symbols { symbols } => {
                let plot = |(word, spread): &(String, Spread)| {
                    (format!("How many show {word}"), spread.bars())
                };
                symbols.iter().take(24).map(plot).collect()
            }
        };
        let (chart, handout) = (Chart::of_chances(&plots), self.handout());
        let bytes = match format {
            Format::Pdf => chart.on_handout(&handout, self.settings.paper.unwrap_or_default()),
            _ => chart.write(&handout.title, format),
        };
        Made::new(bytes, Remarks::default())
    }
}
