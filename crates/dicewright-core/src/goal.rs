//! Goals: what makes one numbering better than another.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use strum::{Display, VariantArray};

use crate::notation::{choice, plain_word};
use crate::{Aggregate, Error, Family, Valuation};

/// A way to turn the deviations of many sums into one value.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Measure {
    /// The sum of their squares.
    Squared,
    /// The sum of their sizes.
    Absolute,
    /// The largest size.
    Worst,
    /// The number of sums that are not balanced.
    Misses,
}

/// What a goal measures. It shows as the word after the goal's colon.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash)]
#[strum(serialize_all = "lowercase")]
pub enum Quantity {
    /// How far its families' sums are from their targets.
    #[strum(transparent)]
    Deviation(Measure),
    /// The largest of those sums, or of their differences.
    Highest,
    /// Over all of their groups, the pairs of places that hold the same label.
    Clashes,
    /// The squared length of the moment.
    #[strum(to_string = "squared")]
    Moment,
    /// The squared error that flaws can put in the odds of each target number.
    #[strum(to_string = "squared")]
    Odds,
}

/// Something to make as small, or as large, as possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    quantity: Quantity,
    /// In order, with the empty entries last.
    valuations: [Option<Valuation>; Self::MAX_FAMILIES],
    maximised: bool,
}

impl Quantity {
    /// Each one that a family has.
    pub fn of_families() -> impl Iterator<Item = Self> {
        let deviations = Measure::VARIANTS.iter().copied().map(Self::Deviation);
        deviations.chain([Self::Highest, Self::Clashes])
    }
}

impl Goal {
    /// The most families in one goal.
    pub const MAX_FAMILIES: usize = 6;

    /// `moment:squared`.
    pub const MOMENT: Goal = Self::of(Quantity::Moment);

    /// `odds:squared`.
    pub const ODDS: Goal = Self::of(Quantity::Odds);

    const fn of(quantity: Quantity) -> Self {
        Self { quantity, valuations: [None; Self::MAX_FAMILIES], maximised: false }
    }

    /// One of [`Quantity::of_families`], over one family.
    pub const fn new(family: Family, quantity: Quantity) -> Self {
        let mut goal = Self::of(quantity);
        goal.valuations[0] = Some(Valuation { family, aggregate: Aggregate::Sum });
        goal
    }

    /// The same, over the groups of several families. Only [`Quantity::Highest`] takes differences.
    pub fn over(
        families: &[impl Into<Valuation> + Copy],
        quantity: Quantity,
    ) -> Result<Self, Error> {
        let names = families.iter().map(|&family| family.into()).sorted().dedup().collect_vec();
        for name in names.iter().filter(|_| quantity != Quantity::Highest) {
            name.only_sums(&format!("{name}:{quantity}"))?;
        }
        if !(1..=Self::MAX_FAMILIES).contains(&names.len()) {
            let most = Self::MAX_FAMILIES;
            return Err(Error::Limit(format!("a goal takes from 1 to {most} families")));
        }
        let valuations = std::array::from_fn(|index| names.get(index).copied());
        Ok(Self { valuations, ..Self::of(quantity) })
    }

    /// The same goal, to be made as large as possible.
    pub const fn maximised(self) -> Self {
        Self { maximised: true, ..self }
    }

    /// Whether it is to be made as large as possible.
    pub fn is_maximised(self) -> bool {
        self.maximised
    }

    /// Its ticks as a cost, of which less is better; or a cost as its ticks.
    pub fn signed(self, amount: i128) -> i128 {
        if self.maximised { -amount } else { amount }
    }

    /// What it measures.
    pub fn quantity(self) -> Quantity {
        self.quantity
    }

    /// Its measure, if it brings sums towards their targets.
    pub fn balancing(self) -> Option<Measure> {
        match self.quantity {
            Quantity::Deviation(measure) if !self.maximised => Some(measure),
            _ => None,
        }
    }

    /// The families that it measures; none for the moment and the odds.
    pub fn families(self) -> impl Iterator<Item = Family> {
        self.valuations().map(|valuation| valuation.family).dedup()
    }

    /// The same, each with how its groups are valued.
    pub fn valuations(self) -> impl Iterator<Item = Valuation> {
        self.valuations.into_iter().flatten()
    }

    /// Reads a goal that may name the families in `own`.
    pub fn parse(text: &str, own: &[Family]) -> Result<Self, Error> {
        let prefix = text.split_once(':').filter(|(word, _)| plain_word(word) == "max");
        let Some((subject, measure)) = prefix.map_or(text, |(_, goal)| goal).split_once(':') else {
            let text = text.escape_debug();
            return Err(Error::Notation(format!(
                "goal '{text}' has no measure; write FAMILY:MEASURE, such as vertex:squared"
            )));
        };
        let quantity = choice("measure", &Quantity::of_families().collect_vec(), measure)?;
        let goal = match (plain_word(subject).as_str(), quantity) {
            ("moment", Quantity::Deviation(Measure::Squared)) => Self::MOMENT,
            ("odds", Quantity::Deviation(Measure::Squared)) => Self::ODDS,
            (word @ ("moment" | "odds"), _) => {
                let message = format!("the {word} has one measure; write {word}:squared");
                return Err(Error::Notation(message));
            }
            _ => {
                let names = subject.split('+').map(|name| Valuation::among(name, own));
                Self::over(&names.try_collect::<_, Vec<_>, _>()?, quantity)?
            }
        };
        Ok(Self { maximised: prefix.is_some(), ..goal })
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subject = match self.quantity {
            Quantity::Moment => "moment".into(),
            Quantity::Odds => "odds".into(),
            Quantity::Deviation(_) | Quantity::Highest | Quantity::Clashes => {
                self.valuations().join("+")
            }
        };
        let prefix = if self.maximised { "max:" } else { "" };
        f.pad(&format!("{prefix}{subject}:{}", self.quantity))
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, &[])
    }
}
