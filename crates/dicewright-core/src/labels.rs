//! The labels of a die, whatever places they are on.

use num_integer::Integer;

use crate::{
    Die, Error, Goal, MAX_FACES, MAX_LABEL, Measure, Quantity, Setting, Symbols, Value, notation,
};

/// One tick of the moment's length, as a share of the length of the vector of centred labels.
/// Rounding error stays well under it.
const MOMENT_TICK: f64 = 1e-10;

/// One tick of `odds:squared`. Rounding error stays well under it.
pub(crate) const ODDS_TICK: f64 = 1e-9;

/// A multiset of labels with any symbols for them, and the integer scale on which their deviations are exact.
///
/// The *centred* form of a label is its distance from the mean, in the largest unit that makes
/// all such distances whole. For 1..20 it is 2x - 21. A group's deviation is then the sum of its
/// centred labels, and every goal is a whole number of *ticks*.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Labels {
    values: Vec<i64>,
    total: i64,
    step: i64,
    /// The unit of centred labels, times the number of labels.
    unit: i64,
    symbols: Option<Symbols>,
}

impl Labels {
    /// The given labels, in any order.
    pub fn new(mut values: Vec<i64>) -> Result<Self, Error> {
        if values.is_empty() {
            return Err(Error::Problem("no labels are given".into()));
        }
        if values.len() > MAX_FACES {
            let count = values.len();
            return Err(Error::Limit(format!("{count} labels is past the limit of {MAX_FACES}")));
        }
        if let Some(label) = values.iter().find(|x| !(-MAX_LABEL..=MAX_LABEL).contains(*x)) {
            return Err(too_large(label));
        }
        values.sort_unstable();
        let (count, total) = (values.len() as i64, values.iter().sum::<i64>());
        let step = values.iter().fold(0, |step, x| (x - values[0]).gcd(&step)).max(1);
        let unit = (count * values[0] - total).gcd(&(count * step));
        Ok(Self { values, total, step, unit, symbols: None })
    }

    /// Makes the labels stand for words, which have no sum and no order.
    pub fn with_symbols(self, symbols: Option<Symbols>) -> Result<Self, Error> {
        let lacks_word = |x: &&i64| symbols.as_ref().is_some_and(|s| !s.words().contains_key(x));
        match self.values.iter().find(lacks_word) {
            Some(label) => {
                Err(Error::Problem(format!("label {label} has no symbol; give each a word")))
            }
            None => Ok(Self { symbols, ..self }),
        }
    }

    /// The words that the labels stand for, if they do.
    pub fn symbols(&self) -> Option<&Symbols> {
        self.symbols.as_ref()
    }

    /// A label as people write it: its symbol, or its digits.
    pub fn word(&self, label: i64) -> String {
        let word = self.symbols().and_then(|symbols| symbols.words().get(&label));
        word.cloned().unwrap_or_else(|| label.to_string())
    }

    /// The label that people write so. A number need not be one of these.
    pub fn read(&self, word: &str) -> Result<i64, Error> {
        self.symbols().map_or_else(|| notation::label(word), |symbols| symbols.label(word))
    }

    /// A die's labels as these would number them.
    pub(crate) fn translate(&self, die: &Die) -> Result<Vec<i64>, Error> {
        match (self.symbols(), die.symbols()) {
            (Some(own), Some(_)) => die.places().all().map(|at| own.label(&die.word(at))).collect(),
            (None, None) => Ok(die.labels().into()),
            _ => Err(Error::Problem(format!(
                "one has symbols and the other numbers; give the same {} as it had",
                Setting::Labels
            ))),
        }
    }

    /// Whether they are 1 to `count`, as labels are unless others are given.
    pub fn are_usual(&self, count: usize) -> bool {
        self.symbols.is_none() && self.values.iter().copied().eq(1..=count as i64)
    }

    /// Whether both are written alike. Two lists may give one symbol different integers.
    pub fn are_like(&self, other: &Self) -> bool {
        let words = |set: &Self| {
            itertools::sorted(set.values.iter().map(|&x| set.word(x)).collect::<Vec<_>>())
        };
        self.symbols.is_some() == other.symbols.is_some() && words(self).eq(words(other))
    }

    /// The labels, ascending.
    pub fn values(&self) -> &[i64] {
        &self.values
    }

    /// The greatest common divisor of the differences between labels; 1 if they are all equal.
    pub fn step(&self) -> i64 {
        self.step
    }

    /// The target of a group of `size` faces: that many times the mean label.
    pub fn target(&self, size: usize) -> Value {
        Value::fraction(i128::from(self.total) * size as i128, self.values.len() as i128)
    }

    /// Whether they split into pairs that all have the same sum.
    pub fn pair_up(&self) -> bool {
        let mut pairs = self.values.iter().zip(self.values.iter().rev());
        self.values.len().is_multiple_of(2)
            && pairs.all(|(&low, &high)| self.complement(low) == high)
    }

    /// The lowest plus the highest label, minus this one: N + 1 - x for 1..N.
    pub fn complement(&self, label: i64) -> i64 {
        self.values[0] + self.values[self.values.len() - 1] - label
    }

    /// The centred form of one of the labels.
    pub fn centred(&self, label: i64) -> i64 {
        (self.values.len() as i64 * label - self.total) / self.unit
    }

    /// The step in centred units. A sum is balanced when its centred size is less than this.
    pub fn centred_step(&self) -> i64 {
        self.values.len() as i64 * self.step / self.unit
    }

    /// The length of one tick of the moment, in centred units.
    pub fn moment_tick(&self) -> f64 {
        let squares: f64 = self.values.iter().map(|&x| (self.centred(x) as f64).powi(2)).sum();
        MOMENT_TICK * squares.sqrt().max(1.0)
    }

    /// What a number of ticks of a goal is worth in the units of the labels.
    pub fn value(&self, goal: Goal, ticks: i128) -> Value {
        let (unit, count) = (i128::from(self.unit), self.values.len() as i128);
        match goal.quantity() {
            Quantity::Moment => {
                Value::real(self.uncentre(ticks as f64 * self.moment_tick()).powi(2))
            }
            Quantity::Odds => Value::real(ticks as f64 * ODDS_TICK),
            Quantity::Deviation(Measure::Squared) => {
                Value::fraction(ticks * unit * unit, count * count)
            }
            Quantity::Deviation(Measure::Absolute | Measure::Worst) => {
                Value::fraction(ticks * unit, count)
            }
            Quantity::Deviation(Measure::Misses) | Quantity::Highest | Quantity::Clashes => {
                Value::fraction(ticks, 1)
            }
        }
    }

    pub(crate) fn uncentre(&self, length: f64) -> f64 {
        length * self.unit as f64 / self.values.len() as f64
    }
}

pub(crate) fn too_large(label: impl std::fmt::Display) -> Error {
    Error::Limit(format!(
        "label {label} is too large: sums could overflow; keep labels within the limit of ±{MAX_LABEL}"
    ))
}
