//! The report of `rolls`.

use std::collections::BTreeMap;

use dicewright_chance::bias::{Class, Findings, FlawTest, Test, Tests, Verdict};
use dicewright_chance::estimate::{Chance, bias, luck, margin, moments};
use dicewright_chance::order::Order;
use dicewright_core::{Die, Flaw, Labels};
use dicewright_formats::{Remarks, Rolled, Rolls};
use dicewright_make::draw::{Bar, Chart, Estimate, Format};
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::file::Made;
use crate::document::as_object_or_null;
use crate::error::Result;
use crate::request::rolls::RollsSettings;

/// What rolls are tested against. It has two outcomes or more.
pub(crate) struct Tested {
    pub(crate) name: String,
    /// They are `None` for totals.
    pub(crate) labels: Option<Labels>,
    pub(crate) layout: Option<Die>,
    pub(crate) tests: Tests,
    pub(crate) alpha: f64,
    pub(crate) remarks: Remarks,
}

/// What recorded rolls show of a die, or of several.
#[derive(Clone, Debug)]
pub struct RollsReport {
    pub(crate) found: Found,
    layout: Option<Die>,
    settings: RollsSettings,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Found {
    One(Box<DieRolls>),
    Several(DiceRolls),
}

/// Dice of one kind, each tested alone.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct DiceRolls {
    pub(crate) dice: Vec<DieRolls>,
    #[serde(flatten)]
    pub(crate) remarks: Remarks,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct DieRolls {
    pub(crate) name: String,
    pub(crate) rolls: u64,
    /// Like each figure that needs numbers, it is `None` for symbols.
    pub(crate) mean: Option<f64>,
    pub(crate) verdict: Verdict,
    pub(crate) chi_square: Test,
    #[serde(serialize_with = "as_object_or_null")]
    pub(crate) flaws: Option<Vec<(Flaw, FlawTest)>>,
    /// The p-value under which a test finds bias.
    pub(crate) level: f64,
    pub(crate) alpha: f64,
    /// The e-value of an ongoing test.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) evidence: Option<f64>,
    /// It is `None` for a tally.
    pub(crate) order: Option<Order>,
    /// The working of Pearson's test.
    pub(crate) classes: Vec<Class>,
    pub(crate) fair_mean: Option<f64>,
    /// How far a fair die's mean strays in this many rolls, 19 times in 20.
    pub(crate) mean_margin: Option<f64>,
    pub(crate) numbers: Vec<Frequency>,
    /// The target number whose chance of being met or beaten is furthest from fair.
    pub(crate) target: Option<Frequency>,
    /// The RMS relative error in the chances that these rolls would find nine times in ten.
    pub(crate) could_hide: f64,
    /// How many rolls would find a typical flaw as often.
    pub(crate) rolls_needed: u64,
    #[serde(flatten)]
    pub(crate) remarks: Remarks,
    #[serde(skip)]
    pub(crate) fewest_rolls: u64,
    #[serde(skip)]
    pub(crate) labels: Option<Labels>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbols: Option<BTreeMap<i64, String>>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Frequency {
    pub(crate) number: i64,
    #[serde(flatten)]
    pub(crate) seen: Chance,
    pub(crate) expected: f64,
}

impl Serialize for RollsReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.found.serialize(serializer)
    }
}

impl RollsReport {
    /// If the user asked for the dice apart, it is a list of dice even where the file has one.
    pub(crate) fn new(
        mut die: Tested,
        read: Rolls,
        is_split: bool,
        settings: RollsSettings,
    ) -> Self {
        let mut remarks = std::mem::take(&mut die.remarks);
        remarks.notes.extend(read.notes);
        let mut dice = read
            .dice
            .iter()
            .map(|rolled| DieRolls::new(&die, rolled, read.dice.len()))
            .collect_vec();
        let found = match dice.pop_if(|_| read.dice.len() == 1 && !is_split) {
            Some(only) => Found::One(DieRolls { name: die.name, remarks, ..only }.into()),
            None => Found::Several(DiceRolls { dice, remarks }),
        };
        Self { found, layout: die.layout, settings }
    }

    /// One die's counts, beside the net coloured by them if the layout is known; or the size of
    /// each die's bias. As a PDF it is a handout, with the verdict and the working.
    pub fn picture(&self, format: Format) -> Result<Made> {
        let (chart, mut handout) = match &self.found {
            Found::One(die) => {
                let net = self.layout.as_ref().filter(|_| die.flaws.is_some());
                (Chart::of_counts(&die.outcome_title(), &die.bars(), net)?, die.handout())
            }
            Found::Several(all) => {
                let estimates = all.dice.iter().map(DieRolls::estimate).collect_vec();
                (Chart::of_biases(&estimates), all.handout())
            }
        };
        let title = self.settings.title.clone();
        let bytes = match format {
            Format::Pdf => {
                handout.title = title.unwrap_or(handout.title);
                chart.on_handout(&handout, self.settings.paper.unwrap_or_default())
            }
            _ => chart.write(title.as_ref().unwrap_or(&handout.verdict[0]), format),
        };
        Ok(Made::new(bytes, Remarks::default()))
    }
}

impl DieRolls {
    /// There is at least one roll. The file has so many `dice`.
    fn new(die: &Tested, rolled: &Rolled, dice: usize) -> Self {
        let (tests, counts) = (&die.tests, &rolled.counts);
        let (rolls, findings) = (counts.iter().sum(), tests.run(counts));
        let frequency =
            |number, seen: Chance| Frequency { number, seen, expected: seen.fair * rolls as f64 };
        let numbers = tests.fair().iter().zip(counts);
        let numbers = numbers
            .map(|(&(label, fair), &count)| frequency(label, Chance::new(count, rolls, fair)))
            .collect_vec();
        let reach = tests.reach(&findings, counts);
        let targets = numbers[1..].iter().rev().scan((0, 0.0), |(count, fair), next| {
            (*count, *fair) = (*count + next.seen.count, *fair + next.seen.fair);
            Some(frequency(next.number, Chance::reaching(reach, *count, rolls, *fair)))
        });
        let error = |target: &Frequency| (target.seen.chance - target.seen.fair).abs();
        let target = targets.max_by(|a, b| error(a).total_cmp(&error(b)));

        let symbols = die.labels.as_ref().and_then(Labels::symbols);
        let values = symbols.is_none().then(|| numbers.iter().map(|n| n.number).collect_vec());
        let order =
            rolled.order.as_ref().map(|log| Order::of(log, counts, values.as_deref(), dice));
        let (are_numbers, (fair_mean, fair_variance)) = (values.is_some(), tests.moments());
        let (mean, _) = moments(numbers.iter().map(|n| (n.number, n.seen.count as f64)));
        let rolls_needed = tests.rolls_needed(&findings);
        let Findings { verdict, pearson, classes, flaws, evidence } = findings;
        Self {
            name: if rolled.name.is_empty() { &die.name } else { &rolled.name }.clone(),
            rolls,
            mean: are_numbers.then_some(mean),
            verdict,
            chi_square: pearson,
            flaws,
            level: tests.level(),
            alpha: die.alpha,
            evidence,
            order,
            classes,
            fair_mean: are_numbers.then_some(fair_mean),
            mean_margin: are_numbers.then(|| margin(fair_variance, rolls)),
            numbers,
            target: target.filter(|_| are_numbers),
            could_hide: (tests.findable(pearson.df) / rolls as f64).sqrt(),
            rolls_needed,
            remarks: Remarks::default(),
            fewest_rolls: tests.fewest_rolls(),
            labels: die.labels.clone(),
            symbols: symbols.map(|symbols| symbols.words().clone()),
        }
    }

    /// The size of its bias, and an interval for that.
    pub(crate) fn bias(&self) -> (f64, [f64; 2]) {
        bias(self.chi_square.statistic, self.chi_square.df.max(1), self.rolls)
    }

    fn estimate(&self) -> Estimate {
        let (size, interval) = self.bias();
        Estimate::new(&self.name, size, interval, self.verdict == Verdict::Biased)
    }

    pub(crate) fn bars(&self) -> Vec<Bar> {
        let bar = |class: &Class| {
            let luck = luck(class.expected / self.rolls as f64, self.rolls, self.classes.len());
            Bar {
                label: self.class_name(class),
                height: class.count as f64,
                fair: Some((class.expected, luck)),
            }
        };
        self.shown_classes().map(bar).collect()
    }
}
