//! The digits that stand for a label, which on a d10 may be units or tens.

use dicewright_core::{Die, Family, Labels, Need, Rule, Setting};
use itertools::Itertools;

use crate::Error;
use crate::choice::choice;

choice! {
    /// How labels become digits.
    Numerals, "style of numerals":
    /// Each label as it is, but `00` for zero when the labels are 0, 10 and so on to 90.
    Labels = "labels",
    /// 0 to 9, where 10 is written `0`.
    Units = "0-9",
    /// 00 to 90, where 10 is written `00`.
    Tens = "00-90",
}

/// Ten labels that the numerals of a d10 can show: 0..9, 1..10, 0..90:10 or 10..100:10.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Decade {
    first: i64,
    step: i64,
}

const PERCENTILE: Decade = Decade { first: 0, step: 10 };

impl Decade {
    pub(super) fn of(labels: &Labels) -> Option<Self> {
        let labels = || labels.values().iter().copied().dedup();
        let all = [(0, 1), (1, 1), (0, 10), (10, 10)].map(|(first, step)| Self { first, step });
        all.into_iter().find(|run| labels().eq((0..10).map(|n| run.first + n * run.step)))
    }
}

impl Numerals {
    pub(super) fn write(self, label: i64, decade: Option<Decade>) -> Result<String, Error> {
        match (self, decade) {
            (Self::Labels, Some(PERCENTILE)) => Ok(format!("{label:02}")),
            (Self::Labels, _) => Ok(label.to_string()),
            (Self::Units, Some(Decade { step, .. })) => Ok(format!("{}", label / step % 10)),
            (Self::Tens, Some(Decade { step, .. })) => Ok(format!("{}0", label / step % 10)),
            (_, None) => Err(Error::Setting(format!(
                "{} {self} needs the labels 0..9, 1..10, 0..90:10 or 10..100:10",
                Setting::Numerals
            ))),
        }
    }

    /// A warning if the highest label is written as zero, and the die is worse when so read.
    pub(super) fn spoilt_balance(
        self,
        die: &Die,
        is_replaced: impl Fn(i64) -> bool,
    ) -> Option<String> {
        let (zero, worth, labels) = match self {
            Self::Labels => return None,
            Self::Units => ("0", 10, "0..9"),
            Self::Tens => ("00", 100, "0..90:10"),
        };
        let wraps_at =
            Some(10 * Decade::of(&die.labels_shown())?.step).filter(|&top| !is_replaced(top))?;
        die.has(&[Need::Numbers, Need::Faces]).then_some(())?;
        let shown = die.labels().iter().map(|label| label % wraps_at).collect();
        is_less_balanced(&Die::new(die.shape().clone(), shown).ok()?, die).then(|| {
            format!(
                "the die keeps its balance only if {zero} counts as {worth}; to count it as zero, solve with {} {labels}",
                Setting::Labels
            )
        })
    }

    /// Whether the die's numerals run from 00 to 90.
    pub(crate) fn read_as_tens(self, die: &Die) -> bool {
        self == Self::Tens
            || (self == Self::Labels && Decade::of(&die.labels_shown()) == Some(PERCENTILE))
    }
}

/// Whether `die` breaks a rule of balance that `other` obeys or, if they obey the same ones, has
/// sums further from their targets.
fn is_less_balanced(die: &Die, other: &Die) -> bool {
    let families = [Family::Opposite, Family::Vertex, Family::Neighbor];
    let rules = || families.map(Rule::balanced).into_iter().chain([Rule::Moment]);
    let gains = |a: &Die, b: &Die| rules().any(|rule| a.holds(rule) && !b.holds(rule));
    let squares = |die: &Die| -> f64 {
        families.iter().flat_map(|&family| die.deviations(family)).map(|d| d * d).sum()
    };
    gains(other, die) || (!gains(die, other) && squares(die) > squares(other) + 1e-6)
}
