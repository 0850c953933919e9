//! One sheet of paper with a title, a verdict, a chart and the working.

use glam::{DVec2, dvec2};
use itertools::Itertools;

use super::canvas::{Align, Canvas, Page};
use super::chart::{Chart, GRID, TEXT};
use super::drawing::heading;
use super::options::Paper;
use super::write::{self, Use};
use crate::{Colour, Font};

/// Lengths are millimetres.
const MARGIN: f64 = 18.0;
const LEADING: f64 = 4.8;
const GAP: f64 = 7.0;
const TALLEST_CHART: f64 = 100.0;

/// What stands round a chart.
#[derive(Clone, Debug, Default)]
pub struct Handout {
    /// The heading.
    pub title: String,
    /// Paragraphs above the chart.
    pub verdict: Vec<String>,
    /// The titles of the table under it.
    pub heading: Vec<String>,
    /// Its rows.
    pub rows: Vec<Vec<String>>,
    /// Paragraphs under that.
    pub working: Vec<String>,
}

impl Chart {
    /// The bytes of a PDF of one page.
    pub fn on_handout(self, handout: &Handout, paper: Paper) -> Vec<u8> {
        let (size, mut canvas) = (paper.size(), Canvas::default());
        let (width, mut top) = (size.x - 2.0 * MARGIN, size.y - MARGIN);
        let mut place = |block: Canvas, tallest: f64| {
            let (low, high) = block.bounds();
            let scale = (dvec2(width, tallest) / (high - low)).min_element().min(1.0);
            if !block.items.is_empty() {
                top -= scale * (high.y - low.y);
                canvas.add(block, scale, dvec2(MARGIN, top), Align::Left);
                top -= GAP;
            }
            top
        };
        place(heading(&handout.title, 5.0, width), 10.0);
        place(paragraphs(&handout.verdict, width), 45.0);
        let working = paragraphs(&handout.working, width);
        let (low, high) = working.bounds();
        let last = (high.y - low.y).clamp(0.0, 45.0);
        let room = place(self.0, TALLEST_CHART) - MARGIN - last - GAP;
        place(table(handout, dvec2(width, room)), room);
        place(working, last);
        write::pdf(&handout.title, &[Page { size, canvas }], Use::Reading)
    }
}

fn width_of(text: &str) -> f64 {
    let (low, high) = Font::caption(text).bounds();
    TEXT * (high.x - low.x).max(0.0)
}

fn paragraphs(texts: &[String], width: f64) -> Canvas {
    let mut lines = Vec::new();
    for text in texts {
        let join = |line: String, word: String| match format!("{line} {word}") {
            longer if width_of(&longer) <= width => Ok(longer),
            _ => Err((line, word)),
        };
        lines.extend(text.split(' ').map(String::from).coalesce(join));
    }
    let mut canvas = Canvas::default();
    for (line, down) in lines.iter().zip(0..) {
        canvas.caption(
            line,
            dvec2(0.0, -LEADING * f64::from(down)),
            TEXT,
            Align::Left,
            Colour::INK,
        );
    }
    canvas
}

/// The rows, in as many blocks side by side as lets them be largest.
fn table(Handout { heading, rows, .. }: &Handout, room: DVec2) -> Canvas {
    let widest = |column: usize| {
        let cells = rows.iter().chain([heading]).filter_map(|row| row.get(column));
        cells.map(|cell| width_of(cell)).fold(0.0, f64::max) + 5.0
    };
    let ends = (0..heading.len()).scan(0.0, |end, column| {
        *end += widest(column);
        Some(*end)
    });
    let ends = ends.collect_vec();
    let width = ends.last().map_or(0.0, |end| end + GAP);
    let scale = |blocks: usize| {
        let size = dvec2(width * blocks as f64, LEADING * (rows.len().div_ceil(blocks) + 1) as f64);
        (1000.0 * (room / size).min_element().min(1.0)) as u32
    };
    let blocks = (1..=12).rev().max_by_key(|&blocks| scale(blocks)).unwrap_or(1);
    let mut canvas = Canvas::default();
    for (block, index) in rows.chunks(rows.len().div_ceil(blocks).max(1)).zip(0..) {
        let left = width * f64::from(index);
        canvas.line(vec![dvec2(left, -1.2), dvec2(left + width - GAP, -1.2)], GRID, 0.3, None);
        for (row, down) in [heading].into_iter().chain(block).zip(0..) {
            let colour = if down == 0 { Colour::GREY } else { Colour::INK };
            for (cell, end) in row.iter().zip(&ends) {
                let at = dvec2(left + end, -LEADING * f64::from(down));
                canvas.caption(cell, at, TEXT, Align::Right, colour);
            }
        }
    }
    canvas
}
