//! A chart that compares the size of several dice's biases.

use glam::dvec2;

use super::canvas::{Align, Canvas};
use super::chart::{Chart, GRID, TEXT, ticks};
use crate::{Colour, ColourScale, convex};

/// Lengths are millimetres.
const WIDTH: f64 = 130.0;
const TALLEST: f64 = 600.0;
const PITCH: f64 = 7.0;
const LONGEST_NAME: usize = 30;

/// How biased one die is.
#[derive(Clone, Debug)]
pub struct Estimate {
    name: String,
    percent: f64,
    interval: [f64; 2],
    is_biased: bool,
}

impl Estimate {
    /// The RMS relative error in a die's chances, its 95% interval, and whether a test found bias.
    pub fn new(name: &str, size: f64, interval: [f64; 2], is_biased: bool) -> Self {
        let cut = name.chars().nth(LONGEST_NAME).map(|_| '…');
        let name = name.chars().take(LONGEST_NAME).chain(cut).collect();
        Self { name, percent: 100.0 * size, interval: interval.map(|end| 100.0 * end), is_biased }
    }
}

impl Chart {
    /// A bar for each die, from the top down.
    pub fn of_biases(dice: &[Estimate]) -> Self {
        let mut plot = Canvas::default();
        let pitch = PITCH.min(TALLEST / dice.len() as f64);
        let (top, text) = (pitch * dice.len() as f64, TEXT.min(pitch / 2.0));
        let ticks = ticks(dice.iter().map(|die| die.interval[1]).fold(1.0, f64::max));
        let x = |percent: f64| WIDTH * percent / ticks[ticks.len() - 1].0;
        for &(percent, ref text) in &ticks {
            plot.line(vec![dvec2(x(percent), 0.0), dvec2(x(percent), top)], GRID, 0.2, None);
            let at = dvec2(x(percent), -5.0);
            plot.caption(&format!("{text}%"), at, TEXT, Align::Centre, Colour::GREY);
        }
        let key = [
            "Bias: how far a number's chance is from fair (RMS), less what luck adds",
            "Whiskers are 95% intervals; a die in colour was found to be biased",
        ];
        for (line, y) in key.into_iter().zip([-11.0, -16.0]) {
            plot.caption(line, dvec2(WIDTH / 2.0, y), TEXT, Align::Centre, Colour::INK);
        }
        for (index, die) in dice.iter().enumerate() {
            let y = top - pitch * (index as f64 + 0.5);
            let at = |percent: f64, up: f64| dvec2(x(percent), y + up * pitch);
            let fill = if die.is_biased { ColourScale::reaching(1.0).colour(0.7) } else { GRID };
            plot.fill(vec![convex::rectangle(at(0.0, -0.35), at(die.percent, 0.35))], fill);
            plot.line(die.interval.map(|end| at(end, 0.0)).into(), Colour::INK, text / 8.0, None);
            for end in die.interval {
                plot.line(vec![at(end, -0.15), at(end, 0.15)], Colour::INK, text / 8.0, None);
            }
            plot.caption(&die.name, dvec2(-2.0, y - text / 2.0), text, Align::Right, Colour::INK);
        }
        Self(plot)
    }
}
