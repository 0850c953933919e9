//! A chart of recorded rolls, beside the net coloured by them.

use dicewright_core::Die;
use glam::{DVec2, dvec2};

use super::canvas::{Align, Canvas, Page};
use super::drawing::{Drawing, heading};
use super::notes::Notes;
use super::options::{Format, Options};
use super::{sums, views, write};
use crate::lettering::{self, Spots};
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

/// How often one number came up.
#[derive(Clone, Debug)]
pub struct Bar {
    label: String,
    count: f64,
    interval: [f64; 2],
    fair: f64,
}

impl Bar {
    /// A label's count, the 95% interval of that count, and the count that a fair die would expect.
    pub fn new(label: String, count: u64, interval: [f64; 2], fair: f64) -> Self {
        Self { label, count: count as f64, interval, fair }
    }

    fn excess(&self) -> f64 {
        if self.fair > 0.0 { self.count / self.fair - 1.0 } else { 0.0 }
    }
}

/// The bytes of a bar chart of rolls. Given the die, it also has the net in the bars' colours.
pub fn chart(
    title: &str,
    bars: &[Bar],
    die: Option<&Die>,
    format: Format,
) -> Result<Vec<u8>, Error> {
    let span = bars.iter().map(|bar| bar.excess().abs()).fold(LEAST_SPAN, f64::max);
    let scale = ColourScale::reaching((span * 10.0).ceil() / 10.0);
    let mut canvas = Canvas::default();
    let foot = MARGIN + canvas.add(legend(scale), 1.0, DVec2::splat(MARGIN), Align::Left) + 8.0;
    let height = canvas.add(plot(bars, scale), 1.0, dvec2(MARGIN, foot), Align::Left);
    if let Some(die) = die {
        let net = net(die, bars, scale)?;
        let (low, high) = net.bounds();
        let size = (dvec2(NET_WIDTH, height) / (high - low)).min_element();
        let corner =
            dvec2(canvas.bounds().1.x + MARGIN, foot + (height - size * (high.y - low.y)) / 2.0);
        canvas.add(net, size, corner, Align::Left);
    }
    Ok(finish(canvas, title, foot + height, format))
}

/// Puts the title above a chart that reaches up to `top`, and writes it.
pub(super) fn finish(mut canvas: Canvas, title: &str, top: f64, format: Format) -> Vec<u8> {
    let heading = heading(title, 4.5, canvas.bounds().1.x - MARGIN);
    canvas.add(heading, 1.0, dvec2(MARGIN, top + 8.0), Align::Left);
    let page = Page { size: canvas.bounds().1 + MARGIN, canvas };
    match format {
        Format::Svg => write::svg(title, &page),
        Format::Png => write::png(&page),
        Format::Pdf => write::pdf(title, &[page], false),
    }
}

/// A round step for an axis that reaches `most`, and how many of them it takes.
pub(super) fn ticks(most: f64) -> (f64, f64) {
    let unit = 10f64.powi(((most / 7.0).log10().floor() as i32).max(0));
    let step = [1.0, 2.0, 5.0].map(|size| size * unit).into_iter().find(|step| most / step <= 7.0);
    let step = step.unwrap_or(10.0 * unit);
    (step, (most / step).ceil().min(8.0))
}

fn plot(bars: &[Bar], scale: ColourScale) -> Canvas {
    let mut canvas = Canvas::default();
    let most =
        bars.iter().map(|bar| bar.interval[1].max(bar.fair).max(bar.count)).fold(1.0, f64::max);
    let (step, steps) = ticks(most);
    let y = |count: f64| PLOT.y * count / (steps * step);
    for count in (0..=steps as u32).map(|index| f64::from(index) * step) {
        canvas.line(vec![dvec2(0.0, y(count)), dvec2(PLOT.x, y(count))], GRID, 0.2, None);
        let at = dvec2(-2.0, y(count) - TEXT / 2.0);
        canvas.caption(&count.to_string(), at, TEXT, Align::Right, Colour::GREY);
    }

    let pitch = PLOT.x / bars.len() as f64;
    let stroke = (pitch / 8.0).min(0.3);
    let widths = bars.iter().map(|bar| Font::caption(&bar.label).bounds());
    let widths = widths.map(|(low, high)| high.x - low.x);
    let every = ((widths.fold(0.0, f64::max) * TEXT + 1.5) / pitch).ceil().max(1.0) as usize;
    for (index, bar) in bars.iter().enumerate() {
        let x = pitch * (index as f64 + 0.5);
        let at = |across: f64, count: f64| dvec2(x + across * pitch, y(count));
        let block = convex::rectangle(at(-0.38, 0.0), at(0.38, bar.count));
        canvas.fill(vec![block.clone()], scale.colour(bar.excess()));
        canvas.ring(block, Colour::GREY, stroke / 2.0);
        canvas.line(vec![at(-0.5, bar.fair), at(0.5, bar.fair)], Colour::GREY, 0.5, None);
        canvas.line(bar.interval.map(|end| at(0.0, end)).into(), Colour::INK, stroke, None);
        for end in bar.interval {
            canvas.line(vec![at(-0.15, end), at(0.15, end)], Colour::INK, stroke, None);
        }
        if index % every == 0 {
            canvas.caption(&bar.label, dvec2(x, -5.0), TEXT, Align::Centre, Colour::INK);
        }
    }
    canvas
}

fn net(die: &Die, bars: &[Bar], scale: ColourScale) -> Result<Canvas, Error> {
    let (options, spots) = (&Options::default(), Spots::OnOwnFaces);
    let solid = SizedShape::new(die.shape(), None)?;
    let placed = lettering::place_on_whole_faces(die, &solid, &options.lettering, spots)?;
    let excess = |word| bars.iter().find(|bar| bar.label == word).map_or(0.0, Bar::excess);
    let tints: &Vec<_> = &die.places().all().map(|at| scale.colour(excess(die.word(at)))).collect();
    let (figures, notes, title) = ([].into(), Notes::new(die, options), "");
    Ok(views::net(&Drawing { die, solid, placed, figures, spots, notes, tints, options, title }))
}

fn legend(scale: ColourScale) -> Canvas {
    let mut canvas = Canvas::default();
    sums::scale(&mut canvas, scale, &format!("{:.0}%", 100.0 * scale.span()));
    let meaning = "How far each number's count is from the fair count";
    sums::beside_scale(&mut canvas, meaning, "The grey line is fair; whiskers are 95% intervals");
    canvas
}
