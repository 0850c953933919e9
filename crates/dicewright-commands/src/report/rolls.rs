//! The report of `rolls`.

use std::collections::BTreeMap;

use dicewright_core::{Die, Flaw, Labels};
use dicewright_formats::{Remarks, Rolls};
use dicewright_make::draw::{self, Bar, Estimate, Format};
use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::file::Made;
use crate::document::as_object_or_null;
use crate::error::Result;
use crate::fairness::TYPICAL;
use crate::fairness::bias::{Findings, FlawTest, Test, Tests, Verdict};
use crate::fairness::estimate::{Chance, bias, margin, moments};
use crate::fairness::power::findable;

/// The die that rolls are tested against. It has two distinct labels or more.
pub(crate) struct Tested {
    pub(crate) name: String,
    pub(crate) labels: Labels,
    pub(crate) layout: Option<Die>,
    pub(crate) remarks: Remarks,
}

/// What recorded rolls show of a die, or of several.
#[derive(Clone, Debug)]
pub struct RollsReport {
    pub(crate) found: Found,
    layout: Option<Die>,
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
    pub(crate) labels: Labels,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbols: Option<BTreeMap<i64, String>>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Frequency {
    pub(crate) number: i64,
    #[serde(flatten)]
    pub(crate) seen: Chance,
}

impl Serialize for RollsReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.found.serialize(serializer)
    }
}

impl RollsReport {
    /// If the user asked for the dice apart, it is a list of dice even where the file has one.
    pub(crate) fn new(die: Tested, read: Rolls, is_split: bool) -> Self {
        let Tested { name, labels, layout, mut remarks } = die;
        remarks.notes.extend(read.notes);
        let tests =
            layout.as_ref().map_or_else(|| Tests::without_layout(labels.values()), Tests::new);
        let tests = tests.among(read.dice.len());
        let test = |name: &str, counts| DieRolls::new(name.into(), &labels, &tests, counts);
        let found = match &read.dice[..] {
            [only] if !is_split => {
                Found::One(DieRolls { remarks, ..test(&name, &only.counts) }.into())
            }
            all => {
                let dice = all.iter().map(|die| {
                    test(if die.name.is_empty() { &name } else { &die.name }, &die.counts)
                });
                Found::Several(DiceRolls { dice: dice.collect(), remarks })
            }
        };
        Self { found, layout }
    }

    /// One die's counts with their intervals, beside the net coloured by them if the layout is
    /// known; or the size of each die's bias.
    pub fn picture(&self, format: Format) -> Result<Made> {
        let bytes = match &self.found {
            Found::One(die) => {
                let net = self.layout.as_ref().filter(|_| die.flaws.is_some());
                draw::chart(&die.headline(), &die.bars(), net, format)?
            }
            Found::Several(all) => {
                let estimates = all.dice.iter().map(DieRolls::estimate).collect_vec();
                draw::comparison(&all.headline(), &estimates, format)
            }
        };
        Ok(Made::new(bytes, Remarks::default()))
    }
}

impl DieRolls {
    /// There is at least one roll.
    fn new(name: String, labels: &Labels, tests: &Tests, counts: &[u64]) -> Self {
        let (rolls, level) = (counts.iter().sum(), tests.level());
        let Findings { verdict, pearson, flaws } = tests.run(counts);
        let frequency =
            |number, count, fair| Frequency { number, seen: Chance::new(count, rolls, fair) };
        let numbers =
            tests.fair().zip(counts).map(|((label, fair), &count)| frequency(label, count, fair));
        let numbers = numbers.collect_vec();
        let targets = numbers[1..].iter().rev().scan((0, 0.0), |(count, fair), next| {
            (*count, *fair) = (*count + next.seen.count, *fair + next.seen.fair);
            Some(frequency(next.number, *count, *fair))
        });
        let error = |target: &Frequency| (target.seen.chance - target.seen.fair).abs();
        let target = targets.max_by(|a, b| error(a).total_cmp(&error(b)));
        let are_numbers = labels.symbols().is_none();

        let flaw_df =
            flaws.iter().flatten().map(|(_, flaw)| flaw.test.df).filter(|&df| df > 0).max();
        let needed = findable(flaw_df.unwrap_or(pearson.df), level) / TYPICAL.powi(2);
        let (fair_mean, fair_variance) = moments(labels.values().iter().map(|&label| (label, 1.0)));
        let (mean, _) = moments(numbers.iter().map(|n| (n.number, n.seen.count as f64)));
        Self {
            name,
            rolls,
            mean: are_numbers.then_some(mean),
            verdict,
            chi_square: pearson,
            flaws,
            level,
            fair_mean: are_numbers.then_some(fair_mean),
            mean_margin: are_numbers.then(|| margin(fair_variance, rolls)),
            numbers,
            target: target.filter(|_| are_numbers),
            could_hide: (findable(pearson.df, level) / rolls as f64).sqrt(),
            rolls_needed: ((needed / 100.0).ceil() as u64 * 100).max(tests.fewest_rolls()),
            remarks: Remarks::default(),
            fewest_rolls: tests.fewest_rolls(),
            labels: labels.clone(),
            symbols: labels.symbols().map(|symbols| symbols.words().clone()),
        }
    }

    /// The size of its bias, and an interval for that.
    pub(crate) fn bias(&self) -> (f64, [f64; 2]) {
        bias(self.chi_square.statistic, self.chi_square.df, self.rolls)
    }

    fn estimate(&self) -> Estimate {
        let (size, interval) = self.bias();
        Estimate::new(&self.name, size, interval, self.verdict == Verdict::Biased)
    }

    fn bars(&self) -> Vec<Bar> {
        let rolls = self.rolls as f64;
        let bar = |Frequency { number, seen }: &Frequency| {
            Bar::new(
                self.labels.word(*number),
                seen.count,
                seen.interval.map(|end| end * rolls),
                seen.fair * rolls,
            )
        };
        self.numbers.iter().map(bar).collect()
    }
}
