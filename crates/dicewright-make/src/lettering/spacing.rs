//! The gaps between the characters of a label.

use glam::{DVec2, dvec2};
use i_overlay::core::overlay_rule::OverlayRule;

use crate::convex;
use crate::outline::Outline;

/// Lengths are shares of the height of capitals.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spacing {
    /// Characters that do not touch are moved at least this far apart.
    pub(crate) least: f64,
    /// This is then added to every gap.
    pub(crate) extra: f64,
}

impl Spacing {
    /// How far to move some ink to the right, away from what stands before it.
    pub(super) fn shift(self, before: &Outline, ink: &Outline) -> f64 {
        if before.is_empty() || ink.is_empty() {
            0.0
        } else {
            self.clearing(before, ink) + self.extra
        }
    }

    /// The same, with nothing extra.
    pub(super) fn clearing(self, before: &Outline, ink: &Outline) -> f64 {
        let enough = self.least - (ink.bounds().0.x - before.bounds().1.x);
        // The letters of a joined script are meant to touch.
        if enough <= 0.0
            || self.least == 0.0
            || !before.combine(ink, OverlayRule::Intersect).is_empty()
        {
            return 0.0;
        }
        let mut shift = 0.0;
        for _ in 0..8 {
            let gap = distance(before, &ink.shifted(dvec2(shift, 0.0)), self.least);
            if gap >= self.least || gap < 1e-6 {
                return shift;
            }
            shift += (self.least - gap).max(0.02 * self.least);
        }
        enough
    }
}

/// The distance between two outlines that do not cross, or `most` if that is less.
fn distance(a: &Outline, b: &Outline, most: f64) -> f64 {
    let one_way = |points: &Outline, sides: &Outline| {
        let (low, high) = sides.bounds();
        let near = points.points().filter(|point| point.clamp(low, high).distance(*point) < most);
        let to_ring = |point: DVec2| {
            sides.0.iter().filter_map(move |ring| {
                Some(convex::nearest_on_boundary(ring, point)?.distance(point))
            })
        };
        near.flat_map(to_ring).fold(most, f64::min)
    };
    one_way(a, b).min(one_way(b, a))
}
