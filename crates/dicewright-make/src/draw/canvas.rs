//! The drawing model: filled and stroked polylines, with y pointing up.

use glam::{DVec2, dvec2};

use crate::outline::{Outline, scaled_to};
use crate::{Colour, Font, convex};

/// A canvas on a white sheet, in millimetres.
pub(super) struct Page {
    pub(super) size: DVec2,
    pub(super) canvas: Canvas,
}

#[derive(Default)]
pub(super) struct Canvas {
    pub(super) items: Vec<Item>,
}

pub(super) struct Item {
    pub(super) paths: Vec<Vec<DVec2>>,
    pub(super) colour: Colour,
    pub(super) style: Style,
    /// The words that the paths spell, for searching and for screen readers.
    pub(super) text: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) enum Style {
    /// Closed paths, filled by the non-zero rule.
    Fill,
    /// Open paths with round ends and joins. A dash and its gap have the same length.
    Line { width: f64, dash: Option<f64> },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    /// The x of the point that is aligned, in a box.
    fn anchor(self, (low, high): (DVec2, DVec2)) -> f64 {
        match self {
            Self::Left => low.x,
            Self::Centre => low.midpoint(high).x,
            Self::Right => high.x,
        }
    }
}

impl Canvas {
    pub(super) fn fill(&mut self, paths: Vec<Vec<DVec2>>, colour: Colour) {
        self.items.push(Item { paths, colour, style: Style::Fill, text: None });
    }

    pub(super) fn line(&mut self, path: Vec<DVec2>, colour: Colour, width: f64, dash: Option<f64>) {
        self.items.push(Item {
            paths: vec![path],
            colour,
            style: Style::Line { width, dash },
            text: None,
        });
    }

    pub(super) fn ring(&mut self, mut path: Vec<DVec2>, colour: Colour, width: f64) {
        path.extend(path.first().copied());
        self.line(path, colour, width, None);
    }

    pub(super) fn ink(&mut self, outline: Outline, text: &str, colour: Colour) {
        if !outline.is_empty() {
            self.items.push(Item {
                paths: outline.0,
                colour,
                style: Style::Fill,
                text: Some(text.into()),
            });
        }
    }

    /// Writes a line of text on a baseline, and returns its width.
    pub(super) fn caption(
        &mut self,
        text: &str,
        at: DVec2,
        height: f64,
        align: Align,
        colour: Colour,
    ) -> f64 {
        let outline = Font::caption(text);
        let (low, high) = outline.bounds();
        let origin = at - dvec2(align.anchor((low, high)) * height, 0.0);
        self.ink(outline.moved(scaled_to(height, origin)), text, colour);
        (high.x - low.x) * height
    }

    /// Writes text as large as fits in a circle, up to a height.
    pub(super) fn badge(
        &mut self,
        text: &str,
        centre: DVec2,
        radius: f64,
        tallest: f64,
        colour: Colour,
    ) {
        self.emblem(&Font::caption(text), text, (centre, radius), tallest, colour);
    }

    /// As [`Self::badge`], for any outline that stands for the text.
    pub(super) fn emblem(
        &mut self,
        outline: &Outline,
        text: &str,
        (centre, radius): (DVec2, f64),
        tallest: f64,
        colour: Colour,
    ) {
        let outline = outline.centred();
        let height = tallest.min(radius / outline.bounds().1.length());
        self.ink(outline.moved(scaled_to(height, centre)), text, colour);
    }

    pub(super) fn bounds(&self) -> (DVec2, DVec2) {
        convex::bounds(self.items.iter().flat_map(|item| &item.paths).flatten())
    }

    /// Adds another canvas, scaled and standing on a point, and returns the height that it takes.
    pub(super) fn add(&mut self, other: Self, scale: f64, foot: DVec2, align: Align) -> f64 {
        let (low, high) = other.bounds();
        let motion = scaled_to(scale, foot - scale * dvec2(align.anchor((low, high)), low.y));
        for mut item in other.items {
            item.paths.iter_mut().for_each(|path| *path = convex::moved(path, motion));
            if let Style::Line { width, dash } = item.style {
                item.style =
                    Style::Line { width: width * scale, dash: dash.map(|dash| dash * scale) };
            }
            self.items.push(item);
        }
        (high.y - low.y) * scale
    }
}
