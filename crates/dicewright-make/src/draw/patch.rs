//! A face as a view has laid it out.

use glam::{DAffine2, DVec2};

use super::drawing::Drawing;
use crate::convex;

/// One face as a view shows it.
pub(super) struct Patch {
    pub(super) face: usize,
    /// Each side as a line from its corner to the next, in the face's order.
    pub(super) sides: Vec<Vec<DVec2>>,
    /// From the face's own frame to the view's, for its lettering.
    pub(super) motion: DAffine2,
    /// From 0 in full light to 1.
    pub(super) shadow: f64,
    /// The rim of a face that surrounds the rest of the view.
    pub(super) surround: Option<Vec<DVec2>>,
}

impl Patch {
    /// A face that the view shows without bending it.
    pub(super) fn flat(drawing: &Drawing, face: usize, motion: DAffine2) -> Self {
        let polygon = convex::moved(&drawing.solid.faces[face].polygon, motion);
        let sides = convex::sides(&polygon).map(|(from, to)| vec![from, to]).collect();
        Self { face, sides, motion, shadow: 0.0, surround: None }
    }

    pub(super) fn boundary(&self) -> Vec<DVec2> {
        self.sides.iter().flat_map(|side| &side[1..]).copied().collect()
    }
}

/// A line that suits both the die and its smallest face.
pub(super) fn line_width(drawing: &Drawing) -> f64 {
    (0.035 * drawing.solid.least_inradius())
        .clamp(0.0004 * drawing.solid.size, 0.008 * drawing.solid.size)
}
