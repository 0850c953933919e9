//! Filled regions of the plane: glyphs, marks and logos.

use std::f64::consts::FRAC_PI_3;

use glam::{DAffine2, DVec2, dvec2};
use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use i_overlay::float::{simplify::SimplifyShape, single::SingleFloatOverlay};
use i_overlay::mesh::float::outline::offset::OutlineOffset;
use i_overlay::mesh::float::style::{LineJoin, OutlineStyle};
use kurbo::{BezPath, PathEl};

use crate::convex;

/// Closed contours that do not cross: counter-clockwise round ink and clockwise round holes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outline(pub(crate) Vec<Vec<DVec2>>);

impl Outline {
    /// The region that a path fills, with its curves flattened to within `tolerance`.
    pub(crate) fn fill(path: &BezPath, rule: FillRule, tolerance: f64) -> Self {
        let mut contours: Vec<Vec<DVec2>> = Vec::new();
        kurbo::flatten(path, tolerance, |element| match (element, contours.last_mut()) {
            (PathEl::MoveTo(p), _) => contours.push(vec![dvec2(p.x, p.y)]),
            (PathEl::LineTo(p), Some(contour)) => contour.push(dvec2(p.x, p.y)),
            _ => {}
        });
        Self(contours).resolved(rule)
    }

    /// The same region with its overlaps and crossings worked out.
    pub(crate) fn resolved(mut self, rule: FillRule) -> Self {
        self.0.retain(|contour| contour.len() > 2);
        if self.is_empty() { self } else { Self::from_shapes(self.arrays().simplify_shape(rule)) }
    }

    pub(crate) fn combine(&self, other: &Self, rule: OverlayRule) -> Self {
        Self::from_shapes(self.arrays().overlay(&other.arrays(), rule, FillRule::NonZero))
    }

    fn from_shapes(shapes: Vec<Vec<Vec<[f64; 2]>>>) -> Self {
        Self(shapes.iter().flatten().map(|ring| ring.iter().map(|&p| p.into()).collect()).collect())
    }

    pub(crate) fn arrays(&self) -> Vec<Vec<[f64; 2]>> {
        self.0.iter().map(|contour| contour.iter().map(DVec2::to_array).collect()).collect()
    }

    /// The region with its edges moved outward. Corners of 60 degrees or more stay sharp.
    pub(crate) fn grown(&self, distance: f64) -> Self {
        let style = OutlineStyle::new(distance).line_join(LineJoin::Miter(FRAC_PI_3));
        if self.is_empty() {
            return Self::default();
        }
        // Each joint comes back as several points, whose tiny sides would crack if grown again.
        Self::from_shapes(self.arrays().outline(&style)).simplified(distance.abs() / 50.0)
    }

    /// The same without the points, and the slivers, that make less difference than `tolerance`.
    pub(crate) fn simplified(&self, tolerance: f64) -> Self {
        let is_stout = |ring: &&Vec<DVec2>| {
            let (low, high) = convex::bounds(*ring);
            convex::area(ring).abs() > tolerance * (high - low).max_element()
        };
        let rings = self.0.iter().filter(is_stout).map(|ring| thinned(ring, tolerance));
        Self(rings.filter(|ring| ring.len() > 2).collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = DVec2> {
        self.0.iter().flatten().copied()
    }

    pub(crate) fn bounds(&self) -> (DVec2, DVec2) {
        if self.is_empty() { Default::default() } else { convex::bounds(self.0.iter().flatten()) }
    }

    pub(crate) fn area(&self) -> f64 {
        self.0.iter().map(|contour| convex::area(contour)).sum()
    }

    pub(crate) fn moved(&self, motion: DAffine2) -> Self {
        Self(self.0.iter().map(|contour| convex::moved(contour, motion)).collect())
    }

    pub(crate) fn shifted(&self, shift: DVec2) -> Self {
        self.moved(DAffine2::from_translation(shift))
    }

    pub(crate) fn centred(&self) -> Self {
        let (low, high) = self.bounds();
        self.shifted(-low.midpoint(high))
    }
}

/// One pass round a ring, which drops each point while those dropped stay near the side that skips them.
fn thinned(ring: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    const LONGEST_SKIP: usize = 64;
    let start = (0..ring.len()).min_by(|&a, &b| ring[a].x.total_cmp(&ring[b].x)).unwrap_or(0);
    let at = |index: usize| ring[(start + index) % ring.len()];
    let (mut kept, mut last) = (vec![at(0)], 0);
    for index in 1..ring.len() {
        let side = (at(last), at(index + 1));
        let is_near =
            |between| convex::nearest_on(side, at(between)).distance(at(between)) <= tolerance;
        if index - last > LONGEST_SKIP || !(last + 1..=index).all(is_near) {
            kept.push(at(index));
            last = index;
        }
    }
    // The start was kept untried, and may be one of two points that nearly coincide.
    kept.pop_if(|end| end.distance(at(0)) <= tolerance);
    kept.dedup_by(|a, b| a.distance(*b) <= tolerance);
    kept
}

/// A motion that scales about the origin, then carries the origin to a point.
pub(crate) fn scaled_to(scale: f64, point: DVec2) -> DAffine2 {
    DAffine2::from_cols(DVec2::X * scale, DVec2::Y * scale, point)
}
