//! The value of a goal, in the units of the labels.

use std::fmt;
use std::num::ParseFloatError;
use std::str::FromStr;

use num_integer::Integer;
use serde::{Serialize, Serializer};

/// A score: an exact fraction for sums of labels, and a real number for the moment and the odds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value(Number);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Number {
    Fraction(i128, i128),
    Real(f64),
}

impl Value {
    pub(crate) fn fraction(numerator: i128, denominator: i128) -> Self {
        let common = numerator.gcd(&denominator);
        Self(Number::Fraction(numerator / common, denominator / common))
    }

    pub(crate) fn real(value: f64) -> Self {
        Self(Number::Real(value))
    }

    /// The nearest floating-point number.
    pub fn to_f64(self) -> f64 {
        match self.0 {
            Number::Fraction(numerator, denominator) => numerator as f64 / denominator as f64,
            Number::Real(value) => value,
        }
    }

    /// The value, if it is exactly a whole number.
    pub fn to_integer(self) -> Option<i128> {
        match self.0 {
            Number::Fraction(numerator, denominator) => (denominator == 1).then_some(numerator),
            Number::Real(value) => (value == 0.0).then_some(0),
        }
    }
}

/// A whole number in full, and any other as a double.
impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.to_integer() {
            Some(whole) => serializer.serialize_i128(whole),
            None => serializer.serialize_f64(self.to_f64()),
        }
    }
}

/// From a number as it is serialised.
impl FromStr for Value {
    type Err = ParseFloatError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let whole = text.parse().map(|whole| Self(Number::Fraction(whole, 1)));
        whole.or_else(|_| text.parse().map(Self::real))
    }
}

/// To at most six decimal places. Every digit of a fraction is right, however large it is.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SCALE: i128 = 1_000_000;
        let text = match self.0 {
            Number::Real(value) if value != 0.0 && value.abs() < 1e-6 => {
                return f.pad(&format!("{value:.1e}"));
            }
            Number::Real(value) => format!("{value:.6}"),
            Number::Fraction(numerator, denominator) => {
                let (whole, rest) = numerator.abs().div_rem(&denominator);
                let places = (2 * rest * SCALE + denominator) / (2 * denominator);
                let sign = if numerator < 0 { "-" } else { "" };
                format!("{sign}{}.{:06}", whole + places / SCALE, places % SCALE)
            }
        };
        f.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}
