//! Braille digits, at the sizes of section 703.3.1 of the 2010 ADA Standards.
//!
//! A die holds nothing but numbers, so they have no number sign. A bar under them shows which way
//! is up, and where each cell's columns are.

use glam::{DVec2, dvec2};

use crate::convex;
use crate::outline::Outline;

/// Lengths are millimetres.
pub(crate) const DOT_RADIUS: f64 = 0.75;
pub(crate) const DOT_HEIGHT: f64 = 0.6;
const DOT_PITCH: f64 = 2.4;
const CELL_PITCH: f64 = 6.1;

/// From the middle of the lower dots to the middle of the bar, and half of the bar's width.
const BAR_DROP: f64 = 2.1;
pub(crate) const BAR_RADIUS: f64 = 0.45;

/// The room between the dots and the side of their panel.
const MARGIN: f64 = 0.5;

/// The height of a digit's dots. A figure is this many times smaller, so as to be one unit high.
pub(crate) const HEIGHT: f64 = DOT_PITCH + 2.0 * DOT_RADIUS;

/// The dots of 0 to 9, which are those of the letters j and a to i.
const DIGITS: [&[u8]; 10] = [
    &[2, 4, 5],
    &[1],
    &[1, 2],
    &[1, 4],
    &[1, 4, 5],
    &[1, 5],
    &[1, 2, 4],
    &[1, 2, 4, 5],
    &[1, 2, 5],
    &[2, 4],
];

/// The centres of a number's dots and the ends of its bar, in a figure's units.
#[derive(Clone, Debug)]
pub(crate) struct Cells {
    pub(crate) dots: Vec<DVec2>,
    pub(crate) bar: [DVec2; 2],
}

impl Cells {
    /// It is `None` unless the text is all digits.
    pub(super) fn of(text: &str) -> Option<Self> {
        let digits = text.chars().map(|digit| digit.to_digit(10)).collect::<Option<Vec<_>>>()?;
        let width = CELL_PITCH * digits.len().checked_sub(1)? as f64 + DOT_PITCH;
        let top = f64::midpoint(DOT_PITCH + BAR_DROP + BAR_RADIUS, -DOT_RADIUS);
        let at = |right: f64, down: f64| dvec2(right - width / 2.0, top - down) / HEIGHT;
        let dots = digits.iter().zip(0..).flat_map(|(&digit, cell)| {
            DIGITS[digit as usize].iter().map(move |&dot| {
                let (column, row) = (f64::from((dot - 1) / 3), f64::from((dot - 1) % 3));
                at(CELL_PITCH * f64::from(cell) + DOT_PITCH * column, DOT_PITCH * row)
            })
        });
        Some(Self { dots: dots.collect(), bar: [0.0, width].map(|x| at(x, DOT_PITCH + BAR_DROP)) })
    }

    fn bar_grown_by(&self, margin: f64) -> Vec<DVec2> {
        convex::hull(
            self.bar.iter().flat_map(|&end| convex::circle(end, (BAR_RADIUS + margin) / HEIGHT)),
        )
    }

    pub(super) fn outline(&self) -> Outline {
        let dots = self.dots.iter().map(|&dot| convex::circle(dot, DOT_RADIUS / HEIGHT));
        Outline(dots.chain([self.bar_grown_by(0.0)]).collect())
    }

    /// The room that it needs in its panel.
    pub(super) fn hull(&self) -> Vec<DVec2> {
        let dots =
            self.dots.iter().flat_map(|&dot| convex::circle(dot, (DOT_RADIUS + MARGIN) / HEIGHT));
        convex::hull(dots.chain(self.bar_grown_by(MARGIN)))
    }
}
