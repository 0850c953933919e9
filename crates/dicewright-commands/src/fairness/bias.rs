//! Pearson's test, the tests for each flaw, and the verdict of them all together.
//!
//! Each works on z = (count - expected) / sqrt(expected), with one entry for each distinct label.

use dicewright_core::{Die, Flaw};
use itertools::Itertools;
use serde::Serialize;
use statrs::distribution::{Binomial, ContinuousCDF, DiscreteCDF};

use super::power::chi_squared;

/// The chi-square distribution is trusted once each number is expected this often.
const LEAST_EXPECTED: u64 = 5;

/// The p-value under which one of three tests finds bias, and that for Pearson's test alone. Each
/// leaves some of the 5% spare, because small counts follow the distribution only roughly.
const SHARED_LEVEL: f64 = 0.015;
const LONE_LEVEL: f64 = 0.025;

/// Fewer rolls show bias only by a count that a fair die gives, on any number, as seldom as this.
const GLARING: f64 = 1e-4;

/// A unit pattern that keeps less than this length once equal labels are pooled cannot be seen.
const INVISIBLE: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    Biased,
    NoBiasFound,
    TooFewRolls,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Test {
    pub(crate) statistic: f64,
    pub(crate) df: usize,
    pub(crate) p: f64,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct FlawTest {
    #[serde(flatten)]
    pub(crate) test: Test,
    /// For a flaw that is found: the numbers that it favours most, and those that it favours least.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) axis: Option<Axis>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Axis {
    pub(crate) high: Vec<i64>,
    pub(crate) low: Vec<i64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Findings {
    pub(crate) verdict: Verdict,
    pub(crate) pearson: Test,
    /// It is `None` where the layout is not known.
    pub(crate) flaws: Option<Vec<(Flaw, FlawTest)>>,
}

/// The tests that suit one die.
pub(crate) struct Tests {
    /// Each distinct label, ascending, and how many faces have it.
    faces: Vec<(i64, u64)>,
    /// For each flaw, orthonormal vectors that span what it can do to z.
    spans: Option<Vec<(Flaw, Vec<Vec<f64>>)>>,
    /// How many dice share the 5% of false alarms.
    dice: usize,
}

impl Test {
    fn new(statistic: f64, df: usize) -> Self {
        Self { statistic, df, p: if df == 0 { 1.0 } else { chi_squared(df).sf(statistic) } }
    }
}

impl Tests {
    /// Pearson's test alone.
    pub(crate) fn without_layout(labels: &[i64]) -> Self {
        let runs = labels.iter().sorted().dedup_with_count();
        Self {
            faces: runs.map(|(faces, &label)| (label, faces as u64)).collect(),
            spans: None,
            dice: 1,
        }
    }

    /// The same for each of several dice, so that at most 5% of fair sets have any called biased.
    pub(crate) fn among(self, dice: usize) -> Self {
        Self { dice, ..self }
    }

    pub(crate) fn new(die: &Die) -> Self {
        let tests = Self::without_layout(die.labels());
        let pooled = |pattern: &Vec<f64>| {
            let by_label =
                die.labels().iter().zip(pattern.iter().copied()).into_grouping_map().sum();
            tests
                .faces
                .iter()
                .map(|(label, faces)| by_label[label] / (*faces as f64).sqrt())
                .collect()
        };
        let span = |&flaw: &Flaw| {
            Some((flaw, orthonormal(die.shape().flaw_span(&[flaw])?.basis().iter().map(pooled))))
        };
        Self { spans: Flaw::ALL.iter().map(span).collect(), ..tests }
    }

    /// Each distinct label, and its chance on a fair die.
    pub(crate) fn fair(&self) -> impl Iterator<Item = (i64, f64)> + Clone {
        let all = self.face_count() as f64;
        self.faces.iter().map(move |&(label, faces)| (label, faces as f64 / all))
    }

    /// The fewest rolls that the tests need.
    pub(crate) fn fewest_rolls(&self) -> u64 {
        let rarest = self.faces.iter().map(|&(_, faces)| faces).min().unwrap_or(1);
        // More dice take each test further into its tail, where small counts follow it less well.
        let expected = LEAST_EXPECTED * u64::from(1 + (self.dice / 4).max(1).ilog2());
        (expected * self.face_count()).div_ceil(rarest)
    }

    /// The p-value under which a test finds bias.
    pub(crate) fn level(&self) -> f64 {
        let is_own_test = |basis: &[Vec<f64>]| (1..self.faces.len() - 1).contains(&basis.len());
        let is_shared = self.spans.iter().flatten().any(|(_, basis)| is_own_test(basis));
        (if is_shared { SHARED_LEVEL } else { LONE_LEVEL }) / self.dice as f64
    }

    /// Tests the count of each distinct label, of which some must be above 0.
    pub(crate) fn run(&self, counts: &[u64]) -> Findings {
        let rolls: u64 = counts.iter().sum();
        let expected = self.fair().map(|(_, chance)| chance * rolls as f64);
        let z = counts.iter().zip(expected).map(|(&c, e)| (c as f64 - e) / e.sqrt()).collect_vec();
        let is_enough = rolls >= self.fewest_rolls();
        let finds = |test: &Test| is_enough && test.p < self.level();

        let pearson = Test::new(dot(&z, &z), z.len() - 1);
        let flaw_test = |(flaw, basis): &(Flaw, Vec<Vec<f64>>)| {
            let parts = basis.iter().map(|direction| dot(direction, &z)).collect_vec();
            let test = Test::new(dot(&parts, &parts), basis.len());
            (*flaw, FlawTest { test, axis: finds(&test).then(|| self.axis(basis, &parts)) })
        };
        let flaws = self.spans.as_ref().map(|spans| spans.iter().map(flaw_test).collect_vec());
        let has_flaw = flaws.iter().flatten().any(|(_, flaw)| flaw.axis.is_some());
        let verdict = match is_enough {
            true if has_flaw || finds(&pearson) => Verdict::Biased,
            true => Verdict::NoBiasFound,
            false if self.is_glaring(counts, rolls) => Verdict::Biased,
            false => Verdict::TooFewRolls,
        };
        Findings { verdict, pearson, flaws }
    }

    fn face_count(&self) -> u64 {
        self.faces.iter().map(|&(_, faces)| faces).sum()
    }

    /// It takes each number's exact binomial tail, so it holds for any number of rolls.
    fn is_glaring(&self, counts: &[u64], rolls: u64) -> bool {
        counts.iter().zip(self.fair()).any(|(&count, (_, chance))| {
            let fair = Binomial::new(chance, rolls).expect("a chance is from 0 to 1");
            count > 0 && fair.sf(count - 1) * ((counts.len() * self.dice) as f64) < GLARING
        })
    }

    /// The extremes of the flaw that fits best. A squash treats opposite faces alike, so they tie.
    fn axis(&self, basis: &[Vec<f64>], parts: &[f64]) -> Axis {
        let fitted = self.faces.iter().enumerate().map(|(index, &(label, faces))| {
            let z: f64 =
                basis.iter().zip(parts).map(|(direction, part)| direction[index] * part).sum();
            (label, z / (faces as f64).sqrt())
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
