//! The text of `rolls`.

use dicewright_core::Flaw;
use itertools::Itertools;

use super::paragraphs::{paragraphs, remarks};
use super::table::table;
use super::words::{and, counted, decimal, grouped, significant};
use crate::document::Report;
use crate::fairness::TYPICAL;
use crate::fairness::bias::{Axis, Test, Verdict};
use crate::fairness::estimate::Chance;
use crate::report::rolls::{DiceRolls, DieRolls, Found, Frequency, RollsReport};

impl Report for RollsReport {
    fn text(&self) -> String {
        match &self.found {
            Found::One(die) => die.text(),
            Found::Several(dice) => dice.text(),
        }
    }
}

impl DiceRolls {
    pub(crate) fn headline(&self) -> String {
        let with = |verdict| self.dice.iter().filter(|die| die.verdict == verdict).collect_vec();
        let (biased, untested) = (with(Verdict::Biased), with(Verdict::TooFewRolls).len());
        let all =
            if self.dice.len() == 1 { "1 die".into() } else { format!("{} dice", self.dice.len()) };
        match biased.len() {
            0 if untested == self.dice.len() => format!("Too few rolls of each die, of {all}."),
            0 if untested > 0 => {
                format!("No bias found among {all}, with too few rolls of {untested}.")
            }
            0 => format!("No bias found among {all}."),
            1..=5 => format!("Biased: {}, of {all}.", and(biased.iter().map(|die| &die.name))),
            many => format!("Biased: {many} of {all}."),
        }
    }

    fn text(&self) -> String {
        let row = |die: &DieRolls| {
            let (size, interval) = die.bias();
            let share = |size: f64| format!("{:.1}%", 100.0 * size);
            let verdict = die.verdict.in_words().into();
            let figures = [
                format!("{:.2}", die.chi_square.statistic),
                p_value(die.chi_square.p),
                share(size),
                interval.map(share).join(" to "),
            ]
            .map(|figure| if die.has_enough() { figure } else { String::new() });
            let opening = [
                die.name.clone(),
                grouped(die.rolls),
                die.mean.map_or(String::new(), |mean| decimal(mean, 3)),
            ];
            opening.into_iter().chain(figures).chain([verdict]).collect()
        };
        let heading =
            ["Die", "Rolls", "Mean", "Chi-square", "p", "Bias", "95% interval", "Verdict"];
        let first = &self.dice[0];
        let key = format!(
            "Bias is how far a number's chance is from fair, as a share of it (RMS), less what luck adds.\n\
             Each die needs {} rolls. A test finds bias if p is under {}, so that at most 5% of fair sets have any die called biased.",
            grouped(first.fewest_rolls),
            significant(first.level)
        );
        let biased = self.dice.iter().filter(|die| die.verdict == Verdict::Biased);
        let details = biased.flat_map(|die| [die.opening(), die.tests(), die.counts()]);
        let summary = table("<>>>>>><", &heading, self.dice.iter().map(row).collect());
        paragraphs(
            [self.headline(), summary, key, remarks(&self.remarks)].into_iter().chain(details),
        )
    }
}

impl Verdict {
    fn in_words(self) -> &'static str {
        match self {
            Self::Biased => "biased",
            Self::NoBiasFound => "no bias found",
            Self::TooFewRolls => "too few rolls",
        }
    }
}

impl DieRolls {
    fn text(&self) -> String {
        paragraphs([
            self.opening(),
            self.effects(),
            remarks(&self.remarks),
            self.tests(),
            self.counts(),
        ])
    }

    fn opening(&self) -> String {
        [self.headline()].into_iter().chain(self.meaning()).join("\n")
    }

    pub(crate) fn headline(&self) -> String {
        let (name, rolls) = (&self.name, counted(self.rolls, "roll"));
        match self.verdict {
            Verdict::Biased => {
                format!("Biased: {rolls} of {name} are too uneven to put down to luck.")
            }
            Verdict::NoBiasFound => format!("No bias found in {rolls} of {name}."),
            Verdict::TooFewRolls => format!("Too few rolls: {rolls} of {name} cannot settle it."),
        }
    }

    fn words(&self, labels: impl Iterator<Item = i64>) -> String {
        and(labels.map(|label| self.labels.word(label)))
    }

    /// What one of its labels is.
    fn noun(&self) -> &'static str {
        if self.labels.symbols().is_some() { "symbol" } else { "number" }
    }

    fn has_enough(&self) -> bool {
        self.rolls >= self.fewest_rolls
    }

    /// The flaws that were found, or else what may have been missed.
    pub(crate) fn meaning(&self) -> Vec<String> {
        let kind = if self.flaws.is_some() { ": an offset or squash" } else { "," };
        let typical = format!("a typical flaw{kind} of {:.0}%, nine times in ten", 100.0 * TYPICAL);
        let needed = match self.rolls < self.rolls_needed {
            true => {
                format!("About {} rolls in all would find {typical}.", grouped(self.rolls_needed))
            }
            false => format!(
                "These are more than the {} rolls that would find {typical}.",
                grouped(self.rolls_needed)
            ),
        };
        let noun = self.noun();
        let fewest = format!("The tests need at least {} rolls.", grouped(self.fewest_rolls));
        match self.verdict {
            Verdict::Biased if self.has_enough() => self.causes(),
            Verdict::Biased => vec![format!("One {noun} came up far too often. {fewest}")],
            Verdict::TooFewRolls => vec![fewest, needed],
            Verdict::NoBiasFound => {
                let size = significant(100.0 * self.could_hide);
                let hiding = format!(
                    "That does not show that it is fair: a flaw of no set pattern that changes each {noun}'s chance by about {size}% of itself could still be hiding."
                );
                vec![hiding, needed]
            }
        }
    }

    fn causes(&self) -> Vec<String> {
        let Some(flaws) = &self.flaws else { return Vec::new() };
        let found =
            flaws.iter().filter_map(|(flaw, found)| Some((flaw, found.test, found.axis.as_ref()?)));
        let (any, own): (Vec<_>, Vec<_>) =
            found.partition(|(_, test, _)| test.df == self.chi_square.df);
        if own.is_empty() {
            let why = match any.is_empty() {
                true => "Neither offset nor squash was found, so the cause is not known.",
                false => {
                    "On this die a flaw can give any pattern, so the rolls cannot tell its kind."
                }
            };
            return vec![why.into()];
        }
        let cause = |(flaw, test, Axis { high, low }): (&Flaw, Test, &Axis)| {
            let (high, low) = (self.words(high.iter().copied()), self.words(low.iter().copied()));
            let pattern = match flaw {
                Flaw::Offset => format!(
                    "weight off the centre, on the axis from {high} to {low}: the side round {high} comes up most"
                ),
                _ => format!(
                    "squash, as if the die were thinnest on the axis through {high}, which it favours, and thickest through {low}"
                ),
            };
            let share = 100.0 * test.statistic / self.chi_square.statistic;
            format!("They fit {pattern}. That is {share:.0}% of the unevenness.")
        };
        own.into_iter().sorted_by(|a, b| a.1.p.total_cmp(&b.1.p)).map(cause).collect()
    }

    pub(crate) fn effects(&self) -> String {
        let those = |is: fn(&Chance) -> bool| {
            let numbers = self.words(self.numbers.iter().filter(|n| is(&n.seen)).map(|n| n.number));
            if numbers.is_empty() { "none".into() } else { numbers }
        };
        let (high, low) = (those(Chance::is_high), those(Chance::is_low));
        let standouts = format!(
            "Running high: {high}. Running low: {low}. Luck alone puts about one {} in 20 on these lists.",
            self.noun()
        );
        let mean =
            self.mean.zip(self.fair_mean).zip(self.mean_margin).map(|((mean, fair), margin)| {
                format!(
                    "The mean roll is {}; a fair die's would be {}, give or take {}.",
                    decimal(mean, 3),
                    decimal(fair, 3),
                    significant(margin)
                )
            });
        let target = self.target.map(|Frequency { number, seen }| {
            format!(
                "The odds furthest off are for {number} or more: {} of rolls ({}), where {} is fair.",
                percent(seen.chance),
                interval(&seen),
                percent(seen.fair)
            )
        });
        match self.verdict {
            Verdict::TooFewRolls => mean.unwrap_or_default(),
            _ => [Some(standouts), mean, target].into_iter().flatten().join("\n"),
        }
    }

    fn tests(&self) -> String {
        if !self.has_enough() {
            return String::new();
        }
        let row = |name: String, Test { statistic, df, p }: Test| {
            let finding = if p < self.level { "bias" } else { "nothing" };
            let p = p_value(p);
            match df {
                0 => vec![name, String::new(), "0".into(), String::new(), "cannot be seen".into()],
                _ => vec![name, format!("{statistic:.2}"), df.to_string(), p, finding.into()],
            }
        };
        let mut rows = vec![row("any pattern (Pearson)".into(), self.chi_square)];
        rows.extend(
            self.flaws.iter().flatten().map(|(flaw, found)| row(flaw.to_string(), found.test)),
        );
        let mut lines = vec![
            table("<>>><", &["Test", "Chi-square", "df", "p", "Finds"], rows),
            format!(
                "A test finds bias if p is under {}, so that at most 5% of fair dice are called biased.",
                significant(self.level)
            ),
        ];
        if self.flaws.is_none() {
            lines.push("The tests for offset and squash need a numbered die with coordinates, such as chessex-d20.".into());
        }
        if self.numbers.len() < self.labels.values().len() {
            lines.push(format!(
                "Faces with the same {} are counted together, so bias between them cannot be seen.",
                self.noun()
            ));
        }
        lines.join("\n")
    }

    fn counts(&self) -> String {
        let row = |Frequency { number, seen }: &Frequency| {
            let runs = [(seen.is_high(), "high"), (seen.is_low(), "low")];
            let runs = runs.into_iter().find(|(is, _)| *is && self.verdict != Verdict::TooFewRolls);
            vec![
                self.labels.word(*number),
                grouped(seen.count),
                percent(seen.chance),
                interval(seen),
                percent(seen.fair),
                runs.map_or("", |(_, word)| word).into(),
            ]
        };
        let first = if self.labels.symbols().is_some() { "Symbol" } else { "Number" };
        let heading = [first, "Count", "Share", "95% interval", "Fair", "Runs"];
        table(">>>>><", &heading, self.numbers.iter().map(row).collect())
    }
}

fn p_value(p: f64) -> String {
    match p {
        ..1e-99 => "under 1e-99".into(),
        ..0.001 => format!("{p:.1e}"),
        _ => significant(p),
    }
}

fn percent(chance: f64) -> String {
    format!("{:.2}%", 100.0 * chance)
}

fn interval(seen: &Chance) -> String {
    seen.interval.map(percent).join(" to ")
}
