//! The text of `odds`.

use dicewright_core::Setting;
use dicewright_make::draw::Handout;
use itertools::Itertools;

use super::paragraphs::{paragraphs, remarks};
use super::table::table;
use super::words::{decimal, range};
use crate::document::Report;
use crate::report::odds::{OddsReport, Shown, Spread, Total};

/// The bar of the likeliest total is this many characters long.
const BAR: f64 = 40.0;

impl Report for OddsReport {
    fn text(&self) -> String {
        let (mut heading, mut rows) = self.figures();
        let mut aligns = "<";
        if let Shown::Total(spread) = &self.shown {
            let most = spread.totals.iter().map(|total| total.chance).fold(0.0, f64::max);
            for (row, total) in rows.iter_mut().zip(spread.likely()) {
                row.push("#".repeat((BAR * total.chance / most).round() as usize));
            }
            heading.push(String::new());
            aligns = ">>><";
        }
        let heading = heading.iter().map(String::as_str).collect_vec();
        paragraphs([
            self.opening(),
            remarks(&self.remarks),
            table(aligns, &heading, rows),
            self.closing(),
        ])
    }
}

impl OddsReport {
    fn opening(&self) -> String {
        match &self.shown {
            Shown::Total(Spread { mean, standard_deviation, totals }) => format!(
                "{} gives {}, with a mean of {} and a standard deviation of {}.",
                self.name,
                range(totals.iter().map(|total| total.total)),
                decimal(*mean, 3),
                decimal(*standard_deviation, 3)
            ),
            Shown::Symbols { .. } => format!("How often each symbol shows on {}.", self.name),
        }
    }

    fn closing(&self) -> String {
        match &self.shown {
            Shown::Total(spread) if spread.likely().len() < spread.totals.len() => {
                "Totals beyond these each have a chance of under one in a million; --json lists them.".into()
            }
            Shown::Total(_) => String::new(),
            Shown::Symbols { symbols } => {
                format!("To add the symbols up, give each its worth, as in {} {}=1.", Setting::Score, symbols[0].0)
            }
        }
    }

    fn figures(&self) -> (Vec<String>, Vec<Vec<String>>) {
        match &self.shown {
            Shown::Total(spread) => {
                let row = |&Total { total, chance, at_least }| {
                    vec![total.to_string(), percent(chance), percent(at_least)]
                };
                (
                    ["Total", "Chance", "At least"].map(String::from).into(),
                    spread.likely().iter().map(row).collect(),
                )
            }
            Shown::Symbols { symbols } => {
                let rows = symbols.iter().flat_map(|(word, spread)| {
                    spread.likely().iter().enumerate().map(move |(index, total)| {
                        let [word, mean] = [word.clone(), decimal(spread.mean, 3)]
                            .map(|text| if index == 0 { text } else { String::new() });
                        vec![
                            word,
                            mean,
                            total.total.to_string(),
                            percent(total.chance),
                            percent(total.at_least),
                        ]
                    })
                });
                (
                    ["Symbol", "Mean", "Shows", "Chance", "At least"].map(String::from).into(),
                    rows.collect(),
                )
            }
        }
    }

    pub(crate) fn handout(&self) -> Handout {
        let (heading, rows) = self.figures();
        let title =
            self.settings.title.clone().unwrap_or_else(|| format!("The odds of {}", self.name));
        let scores =
            self.settings.score.iter().map(|scores| format!("The symbols count as {scores}."));
        let working = vec!["The figures are exact for fair dice, and rounded only here.".into()];
        Handout {
            title,
            verdict: [self.opening()].into_iter().chain(scores).collect(),
            heading,
            rows,
            working,
        }
    }
}

/// What can happen never shows as 0, nor what can fail as 100.
pub(super) fn percent(chance: f64) -> String {
    match 100.0 * chance {
        0.0 => "0%".into(),
        share @ ..0.001 => format!("{share:.0e}%"),
        share if share > 99.999 && chance < 1.0 => ">99.999%".into(),
        share => format!("{share:.3}%"),
    }
}
