//! The numbering that is being drawn.

use dicewright_core::{Die, Kinds, On};
use glam::dvec2;

use super::canvas::{Align, Canvas};
use super::notes::Notes;
use super::options::Options;
use crate::Colour;
use crate::lettering::{Figures, Placed, Spots};
use crate::sized_shape::SizedShape;

/// A numbering with everything that its views share.
pub(super) struct Drawing<'a> {
    /// On the shape as it was given. Only `solid` is mirrored.
    pub(super) die: &'a Die,
    pub(super) solid: SizedShape,
    /// The labels on faces.
    pub(super) placed: Vec<Placed>,
    /// The labels that are in discs, as all are unless only faces have them.
    pub(super) figures: Figures,
    pub(super) spots: Spots,
    pub(super) notes: Notes,
    /// A colour for each face, or none.
    pub(super) tints: &'a [Colour],
    pub(super) options: &'a Options,
    pub(super) title: &'a str,
}

impl Drawing<'_> {
    pub(super) fn on(&self) -> Kinds {
        self.die.places().on()
    }

    /// The label of each face; none if the labels are elsewhere.
    pub(super) fn face_labels(&self) -> &[i64] {
        if self.on() == On::Faces { self.die.labels() } else { &[] }
    }

    /// Whether there are discs on the vertices, or on the edges.
    pub(super) fn has_discs(&self, on: On) -> bool {
        self.on().has(on) || self.notes.sites().any(|site| site.kind() == on)
    }

    pub(super) fn heading(&self, height: f64, width: f64) -> Canvas {
        heading(self.title, height, width)
    }
}

pub(super) fn heading(title: &str, height: f64, width: f64) -> Canvas {
    const MOST_CHARACTERS: usize = 90;
    let mut shown: String = title.chars().take(MOST_CHARACTERS).collect();
    if shown.len() < title.len() {
        shown.push('…');
    }
    let (low, high) = crate::Font::caption(&shown).bounds();
    let mut heading = Canvas::default();
    heading.caption(
        &shown,
        dvec2(0.0, 0.0),
        height.min(width / (high.x - low.x)),
        Align::Left,
        Colour::INK,
    );
    heading
}
