//! Pearson's test, the tests for each flaw, and the verdict of them all together.
//!
//! Each works on z = (count - expected) / sqrt(expected), with one entry for each class of outcomes.

use std::ops::Range;

use dicewright_core::{Die, Flaw};
use itertools::Itertools;
use serde::Serialize;
use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF};

use crate::evidence::Mixture;
use crate::power::{chi_squared, findable};
use crate::{Odds, TYPICAL};

/// The share of fair dice that may be called biased, unless another is asked for.
pub const USUAL_ALPHA: f64 = 0.05;

/// The chi-square distribution is trusted once each class is expected this often.
const LEAST_EXPECTED: f64 = 5.0;

/// Totals are tested once there are rolls for this many classes, if there are that many totals.
const FEWEST_CLASSES: usize = 6;

/// The share of alpha that each of three tests gets, and that several dice's lone tests get between
/// them. Each leaves some spare, because small counts follow the distribution only roughly.
const EACH_OF_THREE: f64 = 0.3;
const AMONG_DICE: f64 = 0.5;

/// Fewer rolls show bias only by a count that a fair die gives, on any number, with this share of alpha.
const GLARING: f64 = 0.002;

/// An ongoing test needs about this many times the rolls of a fixed one to be as sure to find a flaw.
const ONGOING_COST: f64 = 1.4;

/// A unit pattern that keeps less than this length once equal labels are pooled cannot be seen.
const INVISIBLE: f64 = 1e-4;

/// What the rolls come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    /// They are too uneven for luck.
    Biased,
    /// They are not.
    NoBiasFound,
    /// They are too few to say.
    TooFewRolls,
}

/// A chi-square test.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Test {
    /// The chi-square.
    pub statistic: f64,
    /// Its degrees of freedom.
    pub df: usize,
    /// The chance of one so large on a fair die.
    pub p: f64,
}

/// The test for one kind of flaw.
#[derive(Clone, Debug, Serialize)]
pub struct FlawTest {
    /// Its figures.
    #[serde(flatten)]
    pub test: Test,
    /// It is given for a flaw that is found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub axis: Option<Axis>,
}

/// Where a flaw lies.
#[derive(Clone, Debug, Serialize)]
pub struct Axis {
    /// The numbers that it favours most.
    pub high: Vec<i64>,
    /// Those that it favours least.
    pub low: Vec<i64>,
}

/// Outcomes that are counted together in Pearson's test.
#[derive(Clone, Debug, Serialize)]
pub struct Class {
    /// The lowest.
    pub from: i64,
    /// The highest.
    pub to: i64,
    /// How often they came up.
    pub count: u64,
    /// How often they would on a fair die.
    pub expected: f64,
    /// What they add to the statistic.
    pub chi_square: f64,
}

/// What the tests make of some rolls.
#[derive(Clone, Debug)]
pub struct Findings {
    /// Of all the tests together.
    pub verdict: Verdict,
    /// The test for any pattern.
    pub pearson: Test,
    /// Its working.
    pub classes: Vec<Class>,
    /// It is `None` where the layout is not known.
    pub flaws: Option<Vec<(Flaw, FlawTest)>>,
    /// The e-value of an ongoing test.
    pub evidence: Option<f64>,
}

/// The tests that suit one die, or the totals of several.
pub struct Tests {
    fair: Odds,
    /// Whether rare outcomes are pooled with those beside them.
    are_totals: bool,
    /// For each flaw, orthonormal vectors that span what it can do to z.
    spans: Option<Vec<(Flaw, Vec<Vec<f64>>)>>,
    alpha: f64,
    /// How many dice share that.
    dice: usize,
    ongoing: Option<Mixture>,
}

impl Test {
    fn new(statistic: f64, df: usize) -> Self {
        Self { statistic, df, p: if df == 0 { 1.0 } else { chi_squared(df).sf(statistic) } }
    }
}

impl Tests {
    /// Pearson's test alone, of a die with these faces.
    pub fn without_layout(labels: &[i64]) -> Self {
        Self { are_totals: false, ..Self::of_totals(Odds::of_faces(labels.iter().copied())) }
    }

    /// Pearson's test alone, with thin tails pooled.
    pub fn of_totals(fair: Odds) -> Self {
        Self { fair, are_totals: true, spans: None, alpha: USUAL_ALPHA, dice: 1, ongoing: None }
    }

    /// Pearson's test, and one for each flaw if the die has coordinates.
    pub fn new(die: &Die) -> Self {
        let tests = Self::without_layout(die.labels());
        let pooled = |pattern: &Vec<f64>| {
            let by_label =
                die.labels().iter().zip(pattern.iter().copied()).into_grouping_map().sum();
            let faces = |chance: f64| chance * pattern.len() as f64;
            tests
                .fair()
                .iter()
                .map(|(label, chance)| by_label[label] / faces(*chance).sqrt())
                .collect()
        };
        let span = |&flaw: &Flaw| {
            Some((flaw, orthonormal(die.shape().flaw_span(&[flaw])?.basis().iter().map(pooled))))
        };
        Self { spans: Flaw::ALL.iter().map(span).collect(), ..tests }
    }

    /// The same for each of several dice, so that at most `alpha` of fair sets have any called biased.
    pub fn among(self, dice: usize, alpha: f64) -> Self {
        Self { dice, alpha, ..self }
    }

    /// The same, with a verdict that may be looked at after every roll.
    pub fn ongoing(self) -> Self {
        let fair = self.fair().iter().map(|outcome| outcome.1).collect();
        Self {
            ongoing: Some(Mixture::new(fair, self.spans.as_deref().unwrap_or_default())),
            ..self
        }
    }

    /// Each outcome, and its chance on a fair die.
    pub fn fair(&self) -> &[(i64, f64)] {
        self.fair.chances()
    }

    /// A fair die's mean and variance.
    pub fn moments(&self) -> (f64, f64) {
        self.fair.moments()
    }

    /// A stricter level takes each test further into its tail, where small counts follow it less well.
    fn least_expected(&self) -> f64 {
        let strictness = self.dice as f64 * USUAL_ALPHA / self.alpha;
        LEAST_EXPECTED * (1.0 + (strictness / 4.0 + 1e-9).max(1.0).log2().floor())
    }

    /// The fewest rolls that the tests need.
    pub fn fewest_rolls(&self) -> u64 {
        let chances = || self.fair().iter().map(|outcome| outcome.1);
        let rarest = match self.are_totals {
            true => {
                let halves = self.fair.at_least().into_iter().map(|above| above.min(1.0 - above));
                halves.fold(0.0, f64::max).min(1.0 / self.fair().len().min(FEWEST_CLASSES) as f64)
            }
            false => chances().fold(1.0, f64::min),
        };
        (self.least_expected() / rarest - 1e-6).ceil() as u64
    }

    /// The p-value under which a test finds bias; or, if it is ongoing, 1 over the evidence that does.
    pub fn level(&self) -> f64 {
        if self.ongoing.is_some() { self.alpha / self.dice as f64 } else { self.fixed_level() }
    }

    fn fixed_level(&self) -> f64 {
        let is_own_test = |basis: &[Vec<f64>]| (1..self.fair().len() - 1).contains(&basis.len());
        let share = match self.spans.iter().flatten().any(|(_, basis)| is_own_test(basis)) {
            true => EACH_OF_THREE,
            false if self.dice > 1 => AMONG_DICE,
            false => 1.0,
        };
        share * self.alpha / self.dice as f64
    }

    /// The rolls times the mean square of the relative errors that a test finds nine times in ten.
    pub fn findable(&self, df: usize) -> f64 {
        match self.ongoing {
            Some(_) => ONGOING_COST * findable(df.max(1), EACH_OF_THREE * self.level()),
            None => findable(df.max(1), self.level()),
        }
    }

    /// How many rolls would find a typical flaw nine times in ten.
    pub fn rolls_needed(&self, findings: &Findings) -> u64 {
        let own =
            findings.flaws.iter().flatten().map(|(_, flaw)| flaw.test.df).filter(|&df| df > 0);
        let needed = self.findable(own.max().unwrap_or(findings.pearson.df)) / TYPICAL.powi(2);
        ((needed / 100.0).ceil() as u64 * 100).max(self.fewest_rolls())
    }

    /// How many standard deviations an interval must reach to hold for a set of outcomes that was
    /// picked for being far off. No set is further off than the root of Pearson's statistic, so
    /// this leaves out no fair chance unless bias was found.
    pub fn reach(&self, findings: &Findings, counts: &[u64]) -> f64 {
        let rolls: u64 = counts.iter().sum();
        let critical =
            chi_squared(findings.pearson.df.max(1)).inverse_cdf(1.0 - self.fixed_level());
        let mut above = rolls;
        let tails = self.fair.at_least().into_iter().skip(1).zip(counts).map(|(fair, below)| {
            above -= below;
            let excess = above as f64 - fair * rolls as f64;
            excess * excess / (fair * (1.0 - fair) * rolls as f64)
        });
        let seen = tails.filter(|square| square.is_finite() && findings.verdict != Verdict::Biased);
        seen.fold(critical, f64::max).sqrt()
    }

    /// From each end towards the median, a class closes once it is expected often enough.
    fn classes(&self, rolls: u64) -> Vec<Range<usize>> {
        let (fair, least) = (self.fair(), self.least_expected() / rolls as f64 - 1e-12);
        let chance = |range: Range<usize>| fair[range].iter().map(|outcome| outcome.1).sum::<f64>();
        if !self.are_totals || rolls < self.fewest_rolls() {
            return (0..fair.len()).map(|at| at..at + 1).collect();
        }
        let middle = self.fair.at_least().partition_point(|&above| above >= 0.5) - 1;
        let cuts = |outcomes: &mut dyn Iterator<Item = usize>| {
            let mut held = 0.0;
            let closes = |&at: &usize| {
                held += fair[at].1;
                (held >= least).then(|| held = 0.0).is_some()
            };
            outcomes.filter(closes).collect_vec()
        };
        let mut lower = cuts(&mut (0..middle)).into_iter().map(|last| last + 1).collect_vec();
        let mut upper = cuts(&mut (middle + 1..fair.len()).rev());
        if chance(lower.last().map_or(0, |&cut| cut)..upper.last().map_or(fair.len(), |&cut| cut))
            < least
        {
            if lower.len() > upper.len() {
                lower.pop()
            } else {
                upper.pop()
            };
        }
        let all = [0].into_iter().chain(lower).chain(upper.into_iter().rev()).chain([fair.len()]);
        all.tuple_windows().map(|(start, end)| start..end).collect()
    }

    /// Tests the count of each outcome, of which some must be above 0.
    pub fn run(&self, counts: &[u64]) -> Findings {
        let (rolls, fair): (u64, _) = (counts.iter().sum(), self.fair());
        let class = |range: Range<usize>| {
            let count = counts[range.clone()].iter().sum();
            let chance: f64 = fair[range.clone()].iter().map(|outcome| outcome.1).sum();
            let expected = (chance * rolls as f64).max(1e-280);
            let chi_square = (count as f64 - expected).powi(2) / expected;
            Class {
                from: fair[range.start].0,
                to: fair[range.end - 1].0,
                count,
                expected,
                chi_square,
            }
        };
        let classes = self.classes(rolls).into_iter().map(class).collect_vec();
        let z =
            classes.iter().map(|c| (c.count as f64 - c.expected) / c.expected.sqrt()).collect_vec();
        let pearson = Test::new(dot(&z, &z), z.len() - 1);

        let is_enough = rolls >= self.fewest_rolls();
        let evidence = self.ongoing.as_ref().map(|mixture| mixture.evidence(counts));
        let is_evident = evidence.map(|evidence| evidence >= 1.0 / self.level());
        let finds =
            |test: &Test| is_enough && test.p < self.fixed_level() && is_evident != Some(false);
        let flaw_test = |(flaw, basis): &(Flaw, Vec<Vec<f64>>)| {
            let parts = basis.iter().map(|direction| dot(direction, &z)).collect_vec();
            let test = Test::new(dot(&parts, &parts), basis.len());
            (*flaw, FlawTest { test, axis: finds(&test).then(|| self.axis(basis, &parts)) })
        };
        let flaws = self.spans.as_ref().map(|spans| spans.iter().map(flaw_test).collect_vec());
        let has_flaw = flaws.iter().flatten().any(|(_, flaw)| flaw.axis.is_some());
        let is_biased =
            || if is_enough { has_flaw || finds(&pearson) } else { self.is_glaring(counts, rolls) };
        let verdict = match is_evident.unwrap_or_else(is_biased) {
            true => Verdict::Biased,
            false if is_enough => Verdict::NoBiasFound,
            false => Verdict::TooFewRolls,
        };
        Findings { verdict, pearson, classes, flaws, evidence }
    }

    /// It takes each number's exact binomial tail, so it holds for any number of rolls.
    fn is_glaring(&self, counts: &[u64], rolls: u64) -> bool {
        counts.iter().zip(self.fair()).any(|(&count, &(_, chance))| {
            let fair = Binomial::new(chance.min(1.0), rolls).expect("a chance is from 0 to 1");
            count > 0
                && fair.sf(count - 1) * ((counts.len() * self.dice) as f64) < GLARING * self.alpha
        })
    }

    /// The extremes of the flaw that fits best. A squash treats opposite faces alike, so they tie.
    fn axis(&self, basis: &[Vec<f64>], parts: &[f64]) -> Axis {
        let fitted = self.fair().iter().enumerate().map(|(index, &(label, chance))| {
            let z: f64 =
                basis.iter().zip(parts).map(|(direction, part)| direction[index] * part).sum();
            (label, z / chance.sqrt())
        });
        let extreme = |side: f64| {
            let most = fitted.clone().map(|(_, excess)| side * excess).fold(0.0, f64::max);
            let near = fitted.clone().filter(|(_, excess)| side * excess > 0.999 * most);
            near.map(|(label, _)| label).collect()
        };
        Axis { high: extreme(1.0), low: extreme(-1.0) }
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).fold(0.0, |sum, (a, b)| sum + a * b)
}

fn orthonormal(vectors: impl Iterator<Item = Vec<f64>>) -> Vec<Vec<f64>> {
    let mut basis: Vec<Vec<f64>> = Vec::new();
    for mut vector in vectors {
        for direction in &basis {
            let part = dot(&vector, direction);
            vector.iter_mut().zip(direction).for_each(|(x, along)| *x -= part * along);
        }
        let length = dot(&vector, &vector).sqrt();
        if length > INVISIBLE {
            basis.push(vector.into_iter().map(|x| x / length).collect());
        }
    }
    basis
}
