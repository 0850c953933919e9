//! Paths as polygons, cut to the part of the page that is drawn on.

use glam::{DVec2, dvec2};
use i_overlay::core::fill_rule::FillRule;
use kurbo::{Affine, BezPath, ParamCurve, PathEl, PathSeg, Rect, Shape};
use usvg::Transform;
use usvg::tiny_skia_path::{self, PathSegment, Point};

use super::budget::{Budget, LARGEST_NUMBER, MOST_POINTS, too_large};
use crate::outline::Outline;
use crate::{Error, convex};

/// The part of the page that is drawn on is scaled to this size.
pub(super) const FRAME: f64 = 1000.0;

/// How far a flattened curve may stray, as a share of the picture's size.
const CURVE_TOLERANCE: f64 = 0.0007;

/// A line across the whole picture counts as this many points.
const POINTS_PER_WIDTH: f64 = 40.0;

pub(super) struct Tracer {
    frame: Rect,
    tolerance: f64,
    pub(super) points: Budget,
}

impl Tracer {
    /// Curves are followed `zoom` times more closely than usual.
    pub(super) fn new(frame: Rect, zoom: f64) -> Self {
        Self { frame, tolerance: CURVE_TOLERANCE * FRAME / zoom, points: Budget(MOST_POINTS) }
    }

    /// The part of the frame that a path fills.
    pub(super) fn fill(&mut self, path: &BezPath, rule: FillRule) -> Result<Outline, Error> {
        let bounds = path.control_box();
        if !path.is_finite() || bounds.size().max_side() > LARGEST_NUMBER * FRAME {
            return Err(too_large());
        }
        if !bounds.overlaps(self.frame) {
            return Ok(Outline::default());
        }
        // Long lines count for more, as their crossings grow with the square of their length.
        let widths =
            path.segments().map(|piece| (hull(piece).size().to_vec2().length() / FRAME).min(1.5));
        let cost = (widths.sum::<f64>() * POINTS_PER_WIDTH) as usize;
        self.points.spend(cost.max(path.elements().len()))?;
        let mut contours = Vec::new();
        for elements in path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
            let mut contour = Vec::new();
            kurbo::segments(elements.iter().copied())
                .for_each(|piece| self.flatten(piece, &mut contour));
            // Cutting by a convex window keeps how often a contour winds round each point within it.
            let Rect { x0, y0, x1, y1 } = self.frame;
            let window = convex::rectangle(dvec2(x0, y0), dvec2(x1, y1));
            contours.push(convex::clip(&contour, convex::walls(&window)));
        }
        Ok(Outline(contours).resolved(rule))
    }

    /// Adds a curve's points. Where it runs outside the frame a straight line does as well.
    fn flatten(&self, piece: PathSeg, contour: &mut Vec<DVec2>) {
        let (bounds, at) = (hull(piece), |point: kurbo::Point| dvec2(point.x, point.y));
        if contour.is_empty() {
            contour.push(at(piece.start()));
        }
        if matches!(piece, PathSeg::Line(_)) || !bounds.overlaps(self.frame) {
            contour.push(at(piece.end()));
        } else if bounds.size().max_side() > 2.0 * FRAME {
            self.flatten(piece.subsegment(0.0..0.5), contour);
            self.flatten(piece.subsegment(0.5..1.0), contour);
        } else {
            kurbo::flatten(piece.path_elements(0.0), self.tolerance, |element| {
                if let PathEl::LineTo(point) = element {
                    contour.push(at(point));
                }
            });
        }
    }
}

/// A box round a curve and its control points.
fn hull(piece: PathSeg) -> Rect {
    let curve = piece.to_cubic();
    Rect::from_points(curve.p0, curve.p1).union(Rect::from_points(curve.p2, curve.p3))
}

/// A stroke as a path to fill.
pub(super) fn stroked(path: &tiny_skia_path::Path, stroke: &usvg::Stroke) -> Option<BezPath> {
    let (style, bounds) = (stroke.to_tiny_skia(), path.bounds());
    let fineness = 500.0 / (bounds.width().max(bounds.height()) + style.width);
    let outline = match style.dash.as_ref().and_then(|dash| path.dash(dash, fineness)) {
        // So many dashes are refused as they are, without the work of widening them.
        Some(dashes) if dashes.len() > MOST_POINTS => dashes,
        dashes => dashes.as_ref().unwrap_or(path).stroke(&style, fineness)?,
    };
    Some(curves(&outline))
}

pub(super) fn curves(data: &tiny_skia_path::Path) -> BezPath {
    let at = |point: Point| (point.x, point.y);
    let mut path = BezPath::new();
    for segment in data.segments() {
        match segment {
            PathSegment::MoveTo(p) => path.move_to(at(p)),
            PathSegment::LineTo(p) => path.line_to(at(p)),
            PathSegment::QuadTo(a, p) => path.quad_to(at(a), at(p)),
            PathSegment::CubicTo(a, b, p) => path.curve_to(at(a), at(b), at(p)),
            PathSegment::Close => path.close_path(),
        }
    }
    path
}

pub(super) fn affine(t: Transform) -> Affine {
    Affine::new([t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(f64::from))
}

pub(super) fn from_affine(motion: Affine) -> Transform {
    let [sx, ky, kx, sy, tx, ty] = motion.as_coeffs().map(|number| number as f32);
    Transform::from_row(sx, ky, kx, sy, tx, ty)
}

pub(super) fn rectangle(rect: usvg::Rect) -> Rect {
    Rect::new(rect.left().into(), rect.top().into(), rect.right().into(), rect.bottom().into())
}
