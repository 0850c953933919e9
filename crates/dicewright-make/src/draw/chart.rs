//! Bar charts of rolls and of odds.

use std::f64::consts::FRAC_PI_2;

use dicewright_core::Die;
use glam::{DAffine2, DVec2, dvec2};

use super::canvas::{Align, Canvas, Page};
use super::drawing::{Drawing, heading};
use super::notes::Notes;
use super::options::{Format, Options};
use super::write::Use;
use super::{sums, views, write};
use crate::lettering::{self, Spots};
use crate::outline::scaled_to;
use crate::sized_shape::SizedShape;
use crate::{Colour, ColourScale, Error, Font, convex};

/// Lengths are millimetres.
const PLOT: DVec2 = dvec2(150.0, 85.0);
const NET_WIDTH: f64 = 120.0;
pub(super) const MARGIN: f64 = 12.0;
pub(super) const TEXT: f64 = 2.5;
pub(super) const GRID: Colour = Colour([222, 227, 234]);

/// The colours reach at least this share of the fair count, so that an even die looks pale.
const LEAST_SPAN: f64 = 0.3;
const MOST_SPAN: f64 = 3.0;

/// The colour of a bar that has nothing to be compared with.
const PLAIN: Colour = Colour([112, 152, 204]);

/// A chart, without its title.
pub struct Chart(pub(super) Canvas);

/// How often one outcome came up.
#[derive(Clone, Debug)]
pub struct Bar {
    /// The outcome.
    pub label: String,
    /// Its count.
    pub height: f64,
    /// What a fair die would expect, and the least and the most that luck would give it.
    pub fair: Option<(f64, [f64; 2])>,
}

impl Bar {
    fn excess(&self) -> Option<f64> {
        self.fair.map(|(fair, _)| if fair > 0.0 { self.height / fair - 1.0 } else { 0.0 })
    }
}

impl Chart {
    /// Counts beside a fair die's. Given the die, it also has the net in the bars' colours.
    pub fn of_counts(outcome: &str, bars: &[Bar], die: Option<&Die>) -> Result<Self, Error> {
        let span = bars.iter().filter_map(Bar::excess).map(f64::abs).fold(LEAST_SPAN, f64::max);
        let scale = ColourScale::reaching(((span * 10.0).ceil() / 10.0).min(MOST_SPAN));
        let mut canvas = Canvas::default();
        let foot = canvas.add(legend(scale), 1.0, DVec2::ZERO, Align::Left) + 8.0;
        let plot = plot([outcome, "Count"], bars, scale, PLOT);
        let height = canvas.add(plot, 1.0, dvec2(0.0, foot), Align::Left);
        if let Some(die) = die {
            let net = net(die, bars, scale)?;
            let (low, high) = net.bounds();
            let size = (dvec2(NET_WIDTH, height) / (high - low)).min_element();
            let y = foot + (height - size * (high.y - low.y)) / 2.0;
            canvas.add(net, size, dvec2(canvas.bounds().1.x + MARGIN, y), Align::Left);
        }
        Ok(Self(canvas))
    }

    /// Plots in rows of two. Each has what its bars count, and their chances in percent.
    pub fn of_chances(plots: &[(String, Vec<Bar>)]) -> Self {
        let (mut canvas, size) = (Canvas::default(), PLOT / plots.len().min(2) as f64);
        for (index, (outcome, bars)) in plots.iter().enumerate() {
            let plot = plot([outcome, "Chance (%)"], bars, ColourScale::reaching(1.0), size);
            let foot = dvec2((index % 2) as f64, -((index / 2) as f64)) * (size + 20.0);
            canvas.add(plot, 1.0, foot, Align::Right);
        }
        Self(canvas)
    }

    /// Its bytes, under a title.
    pub fn write(self, title: &str, format: Format) -> Vec<u8> {
        let mut canvas = Canvas::default();
        let height = canvas.add(self.0, 1.0, DVec2::splat(MARGIN), Align::Left);
        let heading = heading(title, 4.5, canvas.bounds().1.x - MARGIN);
        canvas.add(heading, 1.0, dvec2(MARGIN, MARGIN + height + 8.0), Align::Left);
        let page = Page { size: canvas.bounds().1 + MARGIN, canvas };
        match format {
            Format::Svg => write::svg(title, &page),
            Format::Png => write::png(&page),
            Format::Pdf => write::pdf(title, &[page], Use::Reading),
        }
    }
}

/// Round numbers from 0 for an axis that reaches `most`, each with its text.
pub(super) fn ticks(most: f64) -> Vec<(f64, String)> {
    let power = (most / 7.0).log10().floor() as i32;
    let steps = [1.0, 2.0, 5.0, 10.0].map(|size| size * 10f64.powi(power));
    let step = steps.into_iter().find(|step| most / step <= 7.0).unwrap_or(steps[3]);
    let places = (-step.log10().floor()).max(0.0) as usize;
    let numbers = (0..=(most / step).ceil() as u32).map(|index| f64::from(index) * step);
    numbers.map(|number| (number, format!("{number:.places$}"))).collect()
}

fn plot([across, up]: [&str; 2], bars: &[Bar], scale: ColourScale, size: DVec2) -> Canvas {
    let mut canvas = Canvas::default();
    let reach =
        |bar: &Bar| bar.fair.map_or(bar.height, |(_, luck)| bar.height.max(luck[1]).max(5.0));
    let ticks = ticks(bars.iter().map(reach).fold(1e-9, f64::max));
    let y = |height: f64| size.y * height / ticks[ticks.len() - 1].0;
    for (height, text) in &ticks {
        canvas.line(vec![dvec2(0.0, y(*height)), dvec2(size.x, y(*height))], GRID, 0.2, None);
        canvas.caption(
            text,
            dvec2(-2.0, y(*height) - TEXT / 2.0),
            TEXT,
            Align::Right,
            Colour::GREY,
        );
    }
    let upright =
        DAffine2::from_angle_translation(FRAC_PI_2, dvec2(canvas.bounds().0.x - 4.0, size.y / 2.0));
    canvas.ink(
        Font::caption(up).centred().moved(upright * scaled_to(TEXT, DVec2::ZERO)),
        up,
        Colour::INK,
    );
    canvas.caption(across, dvec2(size.x / 2.0, -11.0), TEXT, Align::Centre, Colour::INK);

    let pitch = size.x / bars.len() as f64;
    let stroke = (pitch / 8.0).min(0.3);
    let longest = bars.iter().max_by_key(|bar| bar.label.chars().count());
    let (low, high) = Font::caption(longest.map_or("", |bar| &bar.label)).bounds();
    // A few long words shrink to fit, and of many numbers only some are written.
    let text =
        TEXT.min(0.9 * pitch / (high.x - low.x)).max(if bars.len() > 20 { TEXT } else { 1.2 });
    let gap = if bars.len() > 30 { 3.0 } else { 0.0 };
    let every = (((high.x - low.x) * text + gap) / pitch).ceil().max(1.0) as usize;
    for (index, bar) in bars.iter().enumerate() {
        let x = pitch * (index as f64 + 0.5);
        let at = |across: f64, height: f64| dvec2(x + across * pitch, y(height));
        let block = convex::rectangle(at(-0.38, 0.0), at(0.38, bar.height));
        canvas.fill(vec![block.clone()], bar.excess().map_or(PLAIN, |excess| scale.colour(excess)));
        if let Some((fair, luck)) = bar.fair {
            canvas.ring(block, Colour::GREY, stroke / 2.0);
            canvas.line(vec![at(-0.5, fair), at(0.5, fair)], Colour::INK, 0.4, None);
            for end in luck {
                canvas.line(vec![at(-0.5, end), at(0.5, end)], Colour::GREY, 0.25, Some(0.7));
            }
        }
        if index % every == 0 {
            canvas.caption(&bar.label, dvec2(x, -5.0), text, Align::Centre, Colour::INK);
        }
    }
    canvas
}

fn net(die: &Die, bars: &[Bar], scale: ColourScale) -> Result<Canvas, Error> {
    let (options, spots) = (&Options::default(), Spots::OnOwnFaces);
    let solid = SizedShape::new(die.shape(), None)?;
    let placed = lettering::place_on_whole_faces(die, &solid, &options.lettering, spots)?;
    let excess =
        |word| bars.iter().find(|bar| bar.label == word).and_then(Bar::excess).unwrap_or(0.0);
    let tints: &Vec<_> = &die.places().all().map(|at| scale.colour(excess(die.word(at)))).collect();
    let (figures, notes, title) = ([].into(), Notes::new(die, options), "");
    Ok(views::net(&Drawing { die, solid, placed, figures, spots, notes, tints, options, title }))
}

fn legend(scale: ColourScale) -> Canvas {
    let mut canvas = Canvas::default();
    sums::scale(&mut canvas, scale, &format!("{:.0}%", 100.0 * scale.span()));
    let meaning = "How far each count is from the fair one, which is the solid line";
    sums::beside_scale(
        &mut canvas,
        meaning,
        "Luck alone seldom takes even one count past the dashed lines",
    );
    canvas
}
