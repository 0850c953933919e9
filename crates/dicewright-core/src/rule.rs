//! Rules: what a numbering must satisfy.

use std::fmt;
use std::str::FromStr;

use crate::notation::{choice, plain_word};
use crate::{Aggregate, Error, Family, MAX_FACES, MAX_LABEL, Valuation};

/// No sum is larger than this, nor any gap.
const MAX_SUM: i64 = MAX_LABEL * MAX_FACES as i64;

/// Something that a numbering must satisfy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rule {
    /// The moment is zero.
    Moment,
    /// Every face below the highest label shares an edge with the next higher label.
    Spindown,
    /// No face shares an edge with the next higher label.
    Apart,
    /// As [`Self::Apart`], with the lowest label following the highest.
    ApartCyclic,
    /// A condition on the groups of a family.
    Groups(Family, Condition),
}

/// What a rule asks of the groups of one family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Condition {
    /// Every sum is less than one step from its target.
    Balanced,
    /// The groups' sums, or their differences, pass a test.
    Values(Aggregate, ValueTest),
    /// No group holds a label twice.
    Unlike,
    /// Any two labels in a group differ by this much or more.
    Gap(i64),
}

/// What the values of a family must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ValueTest {
    /// Each is from the first number to the second.
    Within(i64, i64),
    /// All are the same.
    Equal,
    /// No two are the same.
    Distinct,
    /// Sorted, they go up by 1.
    Consecutive,
    /// Each is prime.
    Prime,
    /// Sorted, they go up by one step that is not 0.
    Progression,
}

impl Rule {
    /// The rule that every sum of a family is balanced.
    pub const fn balanced(family: Family) -> Self {
        Self::Groups(family, Condition::Balanced)
    }

    /// The rules that are written as one word, given these families.
    pub fn of_one_word(families: &[Family]) -> impl Iterator<Item = Self> {
        let balanced = families.iter().copied().map(Self::balanced);
        balanced.chain([Self::Moment, Self::Spindown, Self::Apart])
    }

    /// Its family and its condition, if it is about a family.
    pub fn condition(self) -> Option<(Family, Condition)> {
        match self {
            Self::Groups(family, condition) => Some((family, condition)),
            Self::Moment | Self::Spindown | Self::Apart | Self::ApartCyclic => None,
        }
    }

    /// The values that it tests, if it does, and the test.
    pub fn test(self) -> Option<(Valuation, ValueTest)> {
        let (family, Condition::Values(aggregate, test)) = self.condition()? else { return None };
        Some((Valuation { family, aggregate }, test))
    }

    /// The family that it balances, if it does.
    pub fn balancing(self) -> Option<Family> {
        self.condition().filter(|rule| rule.1 == Condition::Balanced).map(|rule| rule.0)
    }

    /// Reads a rule that may name the families in `own`.
    pub fn parse(text: &str, own: &[Family]) -> Result<Self, Error> {
        let word = plain_word(text).replace(' ', "");
        if word == Self::ApartCyclic.to_string() {
            return Ok(Self::ApartCyclic);
        }
        let Some(end) = word.find([':', '=']) else {
            if word.contains('.') {
                Valuation::among(text, own)?.only_sums(text)?;
            }
            let choices = Vec::from_iter(Self::of_one_word(&[&Family::BUILT_IN, own].concat()));
            return choice("rule", &choices, text);
        };
        let (name, condition) = word.split_at(end);
        let (name, text) = (Valuation::among(name, own)?, text.trim());
        let condition = Condition::parse(condition, name.aggregate).ok_or_else(|| {
            Error::Notation(format!(
                "unknown rule '{}'; write {name}=26, {name}=24..28, {family}:gap=3, {family}:unlike, or {name}: and one of equal, distinct, consecutive, progression, prime",
                text.escape_debug(), family = name.family
            ))
        })?;
        condition
            .check()
            .map_err(|cause| Error::Notation(format!("rule '{}' {cause}", text.escape_debug())))?;
        match condition {
            Condition::Values(..) => Ok(Self::Groups(name.family, condition)),
            _ => Ok(Self::Groups(name.only_sums(text)?, condition)),
        }
    }
}

impl ValueTest {
    /// Whether values that pass it all differ.
    pub fn are_distinct(self) -> bool {
        matches!(self, Self::Distinct | Self::Consecutive | Self::Progression)
    }
}

impl Condition {
    fn parse(text: &str, aggregate: Aggregate) -> Option<Self> {
        let number = |text: &str| text.replace('−', "-").parse().ok();
        if let Some(range) = text.strip_prefix('=') {
            let (low, high) = range.split_once("..").unwrap_or((range, range));
            return Some(Self::Values(aggregate, ValueTest::Within(number(low)?, number(high)?)));
        }
        if let Some(gap) = text.strip_prefix(":gap=") {
            return number(gap).map(Self::Gap);
        }
        use ValueTest::{Consecutive, Distinct, Equal, Prime, Progression};
        let tests = [Equal, Distinct, Consecutive, Prime, Progression];
        let mut plain =
            tests.into_iter().map(|test| Self::Values(aggregate, test)).chain([Self::Unlike]);
        plain.find(|condition| condition.suffix() == text)
    }

    /// Refuses numbers that make no sense, with the end of a sentence about the rule.
    pub(crate) fn check(self) -> Result<(), String> {
        match self {
            Self::Values(_, ValueTest::Within(low, high)) if low > high => {
                Err(format!("runs backwards; write {high}..{low}"))
            }
            Self::Values(_, ValueTest::Within(low, high)) if low < -MAX_SUM || high > MAX_SUM => {
                Err(format!("is past the limit of ±{MAX_SUM} for a sum"))
            }
            Self::Gap(gap) if !(0..=MAX_SUM).contains(&gap) => {
                Err(format!("needs a gap from 0 to {MAX_SUM}"))
            }
            _ => Ok(()),
        }
    }

    /// What follows the family's name in a rule.
    fn suffix(self) -> String {
        match self {
            Self::Balanced => String::new(),
            Self::Values(_, ValueTest::Within(low, high)) if low == high => format!("={low}"),
            Self::Values(_, ValueTest::Within(low, high)) => format!("={low}..{high}"),
            Self::Values(_, ValueTest::Equal) => ":equal".into(),
            Self::Values(_, ValueTest::Distinct) => ":distinct".into(),
            Self::Values(_, ValueTest::Consecutive) => ":consecutive".into(),
            Self::Values(_, ValueTest::Prime) => ":prime".into(),
            Self::Values(_, ValueTest::Progression) => ":progression".into(),
            Self::Unlike => ":unlike".into(),
            Self::Gap(gap) => format!(":gap={gap}"),
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Moment => f.pad("moment"),
            Self::Spindown => f.pad("spindown"),
            Self::Apart => f.pad("apart"),
            Self::ApartCyclic => f.pad("apart:cyclic"),
            &Self::Groups(family, condition @ Condition::Values(aggregate, _)) => {
                f.pad(&format!("{}{}", Valuation { family, aggregate }, condition.suffix()))
            }
            Self::Groups(name, condition) => f.pad(&format!("{name}{}", condition.suffix())),
        }
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, &[])
    }
}
