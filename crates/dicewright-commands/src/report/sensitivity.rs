//! How far a typical flaw can move what a player cares about.

use dicewright_chance::TYPICAL;
use dicewright_core::{Die, Flaw, Goal};
use itertools::Itertools;
use serde::Serialize;

/// A die's exposure to each kind of flaw.
#[derive(Clone, Debug)]
pub(crate) struct Sensitivity {
    pub(crate) flaws: Vec<(Flaw, Shift)>,
    pub(crate) odds_squared: f64,
}

/// The most that a typical flaw of one kind can do.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Shift {
    /// To the mean roll.
    pub(crate) mean: f64,
    /// To the chance of rolling a target number or more.
    pub(crate) odds: f64,
    /// The highest target that has those odds.
    #[serde(skip)]
    pub(crate) target: i64,
}

impl Sensitivity {
    /// It is `None` for all but numbers on faces with coordinates.
    pub(crate) fn of(die: &Die) -> Option<Self> {
        let odds_squared = die.value(Goal::ODDS)?.to_f64();
        let shifts = Flaw::ALL.iter().map(|&flaw| Some((flaw, Shift::of(die, flaw)?)));
        Some(Self { flaws: shifts.collect::<Option<_>>()?, odds_squared })
    }
}

impl Shift {
    fn of(die: &Die, flaw: Flaw) -> Option<Self> {
        let (span, labels) = (die.shape().flaw_span(&[flaw])?, die.labels());
        let (&low, &high) = labels.iter().minmax().into_option()?;
        // What is this small beside the labels' range is rounding, where symmetry gives 0.
        let shift = |squared: f64, range: f64| {
            let shift = TYPICAL * (squared / labels.len() as f64).sqrt();
            if shift > 1e-13 * range { shift } else { 0.0 }
        };
        let above_lowest = labels.iter().map(|label| (label - low) as f64).collect_vec();
        let worse = |a: (i64, f64), b: (i64, f64)| if b.1 > a.1 + 1e-9 { b } else { a };
        let (target, squared) = span.by_target(labels).into_iter().fold((high, 0.0), worse);
        let mean = shift(span.squared_length(&above_lowest), (high - low) as f64);
        Some(Self { mean, odds: shift(squared, 1.0), target })
    }
}
