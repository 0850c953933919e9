//! The text of `rolls`.

use dicewright_chance::TYPICAL;
use dicewright_chance::bias::{Axis, Class, Test, Verdict};
use dicewright_chance::estimate::Chance;
use dicewright_core::Flaw;
use dicewright_make::draw::Handout;
use itertools::Itertools;

use super::order::order;
use super::paragraphs::{paragraphs, remarks};
use super::table::table;
use super::words::{and, capital, counted, decimal, grouped, p_value, significant};
use crate::document::Report;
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

    fn figures(&self) -> ([&'static str; 8], Vec<Vec<String>>) {
        let row = |die: &DieRolls| {
            let (size, interval) = die.bias();
            let share = |size: f64| format!("{:.1}%", 100.0 * size);
            let is_biased = die.verdict == Verdict::Biased;
            // One die's interval may leave out 0 by luck, which the verdict on them all allows for.
            let size = if is_biased { share(size) } else { String::new() };
            let range = if is_biased {
                interval.map(share).join(" to ")
            } else {
                format!("up to {}", share(interval[1]))
            };
            let strength = die.evidence.map_or_else(|| p_value(die.chi_square.p), evidence);
            let figures = [format!("{:.2}", die.chi_square.statistic), strength, size, range]
                .map(|figure| if die.has_enough() { figure } else { String::new() });
            let mean = die.mean.map_or(String::new(), |mean| decimal(mean, 3));
            let verdict = match die.verdict {
                Verdict::Biased => "biased",
                Verdict::NoBiasFound => "no bias found",
                Verdict::TooFewRolls => "too few rolls",
            };
            let opening = [die.name.clone(), grouped(die.rolls), mean];
            opening.into_iter().chain(figures).chain([verdict.into()]).collect()
        };
        let strength = if self.dice[0].evidence.is_some() { "Evidence" } else { "p" };
        let heading =
            ["Die", "Rolls", "Mean", "Chi-square", strength, "Bias", "95% interval", "Verdict"];
        (heading, self.dice.iter().map(row).collect())
    }

    fn key(&self) -> Vec<String> {
        let first = &self.dice[0];
        let patterned =
            self.dice.iter().filter(|die| die.order.is_some_and(|order| order.patterned));
        let patterned = Some(and(patterned.map(|die| &die.name))).filter(|names| !names.is_empty());
        let lines = [
            "Bias is how far a number's chance is from fair, as a share of it (RMS), less what luck adds. A figure is given only where bias is found.".into(),
            format!("Each die needs {} rolls. {}", grouped(first.fewest_rolls), first.threshold("fair sets have any die")),
        ];
        let patterned = patterned.map(|names| {
            format!("The order of the rolls of {names} is patterned, as one shuffled log in 100 is. That points to the throw, and not to the die.")
        });
        lines.into_iter().chain(patterned).collect()
    }

    fn text(&self) -> String {
        let biased = self.dice.iter().filter(|die| die.verdict == Verdict::Biased);
        let details = biased.flat_map(|die| [die.opening(), die.tests(), die.counts()]);
        let (heading, rows) = self.figures();
        let summary = [self.headline(), table("<>>>>>><", &heading, rows), self.key().join("\n")];
        paragraphs(summary.into_iter().chain([remarks(&self.remarks)]).chain(details))
    }

    pub(crate) fn handout(&self) -> Handout {
        let ((heading, rows), title) = (self.figures(), "Are these dice fair?".into());
        let heading = heading.map(String::from).into();
        Handout { title, verdict: vec![self.headline()], heading, rows, working: self.key() }
    }
}

impl DieRolls {
    fn text(&self) -> String {
        paragraphs([
            self.opening(),
            self.effects(),
            self.order.as_ref().filter(|_| self.rolls > 2).map(order).unwrap_or_default(),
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

    pub(crate) fn word(&self, label: i64) -> String {
        self.labels.as_ref().map_or_else(|| label.to_string(), |labels| labels.word(label))
    }

    fn words(&self, labels: impl Iterator<Item = i64>) -> String {
        and(labels.map(|label| self.word(label)))
    }

    /// What one of its outcomes is.
    fn noun(&self) -> &'static str {
        self.labels
            .as_ref()
            .map_or("total", |labels| labels.symbols().map_or("number", |_| "symbol"))
    }

    pub(crate) fn outcome_title(&self) -> String {
        capital(self.noun())
    }

    pub(crate) fn class_name(&self, class: &Class) -> String {
        [class.from, class.to].into_iter().dedup().map(|label| self.word(label)).join(" to ")
    }

    /// Until totals can be pooled, only those that came up are worth a row.
    pub(crate) fn shown_classes(&self) -> impl Iterator<Item = &Class> {
        self.classes
            .iter()
            .filter(|class| class.count > 0 || self.labels.is_some() || self.has_enough())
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
            Verdict::Biased if self.evidence.is_some() => Vec::new(),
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

    /// Only a biased die has figures picked out, since some always stand out by luck.
    pub(crate) fn effects(&self) -> String {
        let mean = self.mean.zip(self.fair_mean).map(|(mean, fair)| {
            format!(
                "The mean roll is {}; a fair die's would be about {}.",
                decimal(mean, 3),
                decimal(fair, 3)
            )
        });
        if self.verdict != Verdict::Biased {
            return mean.unwrap_or_default();
        }
        let those = |is: fn(&Chance) -> bool| {
            let seen = |class: &Class| {
                Chance::new(class.count, self.rolls, class.expected / self.rolls as f64)
            };
            let names =
                and(self.classes.iter().filter(|c| is(&seen(c))).map(|c| self.class_name(c)));
            if names.is_empty() { "none".into() } else { names }
        };
        let (high, low, noun) = (those(Chance::is_high), those(Chance::is_low), self.noun());
        let standouts = format!(
            "Running high: {high}. Running low: {low}. Luck alone puts about one {noun} in 20 on these lists."
        );
        let target = self.target.map(|Frequency { number, seen, .. }| {
            let (seen, fair) = (percent(seen.chance), percent(seen.fair));
            format!("The odds furthest off are for {number} or more: {seen} of rolls, where {fair} is fair.")
        });
        [Some(standouts), mean, target].into_iter().flatten().join("\n")
    }

    /// What it takes to find bias. `those` are what may then be called biased by luck.
    fn threshold(&self, those: &str) -> String {
        let (share, level) = (decimal(100.0 * self.alpha, 4), self.level);
        match self.evidence {
            Some(_) => format!(
                "Evidence of {} finds bias, so that at most {share}% of {those} ever called biased, however often you look.",
                grouped((1.0 / level).round())
            ),
            None if level == self.alpha => format!(
                "The test finds bias if p is under {level}, so that about {share}% of {those} called biased."
            ),
            None => format!(
                "A test finds bias if p is under {}, so that at most {share}% of {those} called biased by all the tests together.",
                significant(level)
            ),
        }
    }

    fn each_test(&self) -> impl Iterator<Item = (String, Test)> {
        let flaws = self.flaws.iter().flatten().map(|(flaw, found)| (flaw.to_string(), found.test));
        [("any pattern (Pearson)".into(), self.chi_square)].into_iter().chain(flaws)
    }

    fn tests(&self) -> String {
        let row = |(name, Test { statistic, df, p }): (String, Test)| {
            let finding = if p < self.level { "bias" } else { "nothing" };
            match df {
                0 => vec![name, String::new(), "0".into(), String::new(), "cannot be seen".into()],
                _ => vec![
                    name,
                    format!("{statistic:.2}"),
                    df.to_string(),
                    p_value(p),
                    finding.into(),
                ],
            }
        };
        let rows = self.each_test().filter(|_| self.has_enough() && self.evidence.is_none());
        let table =
            table("<>>><", &["Test", "Chi-square", "df", "p", "Finds"], rows.map(row).collect());
        [table].into_iter().chain(self.terms()).filter(|part| !part.is_empty()).join("\n")
    }

    /// What the verdict rests on, and what it cannot see.
    pub(crate) fn terms(&self) -> Vec<String> {
        let (threshold, noun) = (self.threshold("fair dice are"), self.noun());
        let mut lines = vec![match self.evidence {
            Some(found) => {
                format!("The evidence against a fair die is {}. {threshold}", evidence(found))
            }
            None if self.has_enough() => threshold,
            None => return Vec::new(),
        }];
        match &self.labels {
            None if self.classes.len() < self.numbers.len() => {
                lines.push("Rare totals are counted with those beside them.".into());
            }
            Some(labels) if self.numbers.len() < labels.values().len() => lines.push(format!(
                "Faces with the same {noun} are counted together, so bias between them cannot be seen."
            )),
            _ => {}
        }
        if self.flaws.is_none()
            && self.labels.as_ref().is_some_and(|labels| labels.values().len() > 4)
        {
            lines.push("The tests for offset and squash need a numbered die with coordinates, such as chessex-d20.".into());
        }
        lines
    }

    fn working(&self) -> (Vec<String>, Vec<Vec<String>>) {
        let total = self.chi_square.statistic;
        let row = |class: &Class| {
            let share = if total > 0.0 {
                format!("{:.0}%", 100.0 * class.chi_square / total)
            } else {
                String::new()
            };
            let parts = [format!("{:.2}", class.chi_square), share]
                .into_iter()
                .filter(|_| self.has_enough());
            let counts =
                [self.class_name(class), grouped(class.count), format!("{:.1}", class.expected)];
            counts.into_iter().chain(parts).collect()
        };
        let heading = [&self.outcome_title(), "Count", "Expected", "Chi-square", "Share of it"];
        let heading = heading.into_iter().take(if self.has_enough() { 5 } else { 3 });
        (heading.map(String::from).collect(), self.shown_classes().map(row).collect())
    }

    /// The working of the chi-square, for a spreadsheet.
    pub(crate) fn working_as_csv(&self) -> String {
        // A spreadsheet would run a symbol that begins as a formula does.
        let cell = |text: &String| {
            let is_formula = text.starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
            format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\""))
        };
        let (heading, rows) = self.working();
        [heading].iter().chain(&rows).map(|row| row.iter().map(cell).join(",") + "\n").collect()
    }

    fn counts(&self) -> String {
        let (heading, rows) = self.working();
        table(">", &heading.iter().map(String::as_str).collect_vec(), rows)
    }

    pub(crate) fn handout(&self) -> Handout {
        let (heading, rows) = self.working();
        let result = |(name, Test { statistic, df, p }): (String, Test)| {
            format!(
                "{}: chi-square = {statistic:.2}, df = {df}, p = {}.",
                capital(&name),
                p_value(p)
            )
        };
        let formula =
            "Each row adds (count - expected)² / expected to Pearson's chi-square.".to_owned();
        let results =
            self.each_test().filter(|test| test.1.df > 0 && self.evidence.is_none()).map(result);
        let results = [formula].into_iter().chain(results).filter(|_| self.has_enough());
        let pattern = self.order.as_ref().filter(|order| order.patterned).map(order);
        Handout {
            title: format!("Is {} fair?", self.name),
            verdict: [self.headline()].into_iter().chain(self.meaning()).collect(),
            heading,
            rows,
            working: results
                .chain(self.terms())
                .chain(pattern.iter().flat_map(|text| text.lines().map(Into::into)))
                .collect(),
        }
    }
}

fn evidence(evidence: f64) -> String {
    if (0.01..1e6).contains(&evidence) {
        decimal((evidence * 100.0).floor() / 100.0, 2)
    } else {
        format!("{evidence:.1e}")
    }
}

fn percent(chance: f64) -> String {
    format!("{:.2}%", 100.0 * chance)
}
