//! Colours, and those of deviations.

use std::fmt;

use dicewright_core::{Die, Family};

use crate::Error;

/// Red, green and blue in sRGB. It prints as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

/// Dark blue for low sums, near white on target, dark orange for high sums. Blue and orange stay
/// apart in every common kind of colour blindness, and lightness alone shows the size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ColourScale {
    span: f64,
}

const STOPS: [Colour; 5] = [
    Colour([28, 88, 160]),
    Colour([132, 184, 222]),
    Colour([247, 247, 245]),
    Colour([250, 180, 100]),
    Colour([176, 76, 8]),
];

impl Colour {
    pub(crate) const WHITE: Self = Self([255; 3]);
    pub(crate) const INK: Self = Self([27, 36, 51]);
    pub(crate) const GREY: Self = Self([104, 113, 128]);

    /// The colour of text that reads well on this one.
    pub fn ink(self) -> Self {
        let [red, green, blue] = self.0.map(f64::from);
        if 0.3 * red + 0.59 * green + 0.11 * blue > 135.0 { Self::INK } else { Self::WHITE }
    }

    pub(crate) fn mix(self, other: Self, share: f64) -> Self {
        let channel =
            |i: usize| f64::from(self.0[i]) * (1.0 - share) + f64::from(other.0[i]) * share;
        Self(std::array::from_fn(|i| channel(i).round() as u8))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// Any opaque CSS colour.
impl std::str::FromStr for Colour {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // A shell takes an unquoted # for the start of a comment.
        let parsed =
            color::parse_color(text.trim()).or_else(|_| color::parse_color(&format!("#{text}")));
        match parsed.map(|colour| colour.to_alpha_color::<color::Srgb>().to_rgba8().to_u8_array()) {
            Ok([red, green, blue, 255]) => Ok(Self([red, green, blue])),
            _ => Err(Error::Setting(format!(
                "'{}' is no opaque CSS colour; write one such as crimson, '#1e60a8' or 'rgb(30 96 168)'",
                text.escape_debug()
            ))),
        }
    }
}

impl ColourScale {
    /// The scale for one family of a die's sums. It reaches the worst deviation, and at least
    /// half the range of the labels, so that a well balanced die looks pale.
    pub fn new(die: &Die, family: Family) -> Self {
        let labels = die.label_set().values();
        let half_range = (labels[labels.len() - 1] - labels[0]) as f64 / 2.0;
        let sizes = die.deviations(family).into_iter().map(f64::abs);
        Self { span: sizes.fold(half_range, f64::max).ceil().max(1.0) }
    }

    /// The scale whose ends are this far from the middle.
    pub fn reaching(span: f64) -> Self {
        Self { span }
    }

    /// The deviation at each end of the scale.
    pub fn span(self) -> f64 {
        self.span
    }

    /// The colour of a deviation.
    pub fn colour(self, deviation: f64) -> Colour {
        let position = 2.0 + 2.0 * (deviation / self.span).clamp(-1.0, 1.0);
        let below = (position as usize).min(3);
        STOPS[below].mix(STOPS[below + 1], position - below as f64)
    }
}
