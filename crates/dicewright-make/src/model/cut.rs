//! The tool that cuts one label, and the weight that it takes away.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};
use itertools::Itertools;

use super::mesh::{Body, clear_of, hull, prism};
use crate::convex;
use crate::lettering::{PIP_RADIUS, Placed, braille};
use crate::outline::Outline;
use crate::sized_shape::{Face, SizedShape};

/// Outlines grow by this much, which joins parts that touch at a point. An STL file cannot hold
/// such a contact: it has no way to tell two vertices at one place apart.
const WELD: f64 = 0.002;

/// A pip's wall is upright for this far, so that its rim is a clean circle.
const LIP: f64 = 0.03;

pub(super) struct Cut<'a> {
    face: &'a Face,
    /// A height that is above the face everywhere.
    top: f64,
    /// The area of its opening, and the centre of that.
    area: f64,
    centre: DVec2,
    form: Form,
}

enum Form {
    Flat(Outline),
    Dished {
        centres: Vec<DVec2>,
        radius: f64,
    },
    /// A flat floor, on which Braille stands.
    Panel {
        floor: Outline,
        dots: Vec<DVec2>,
        bar: Vec<DVec2>,
    },
}

impl<'a> Cut<'a> {
    pub(super) fn new(solid: &'a SizedShape, placed: &Placed) -> Self {
        let (face, mut outline) = (&solid.faces[placed.face], placed.outline());
        let form = if let Some(cells) = &placed.figure.braille {
            let [dots, bar] =
                [&cells.dots[..], &cells.bar].map(|all| convex::moved(all, placed.motion()));
            outline = Outline(vec![placed.region.clone()]).simplified(WELD);
            Form::Panel { floor: outline.clone(), dots, bar }
        } else if placed.figure.pips.is_empty() {
            outline = outline.grown(WELD).simplified(WELD / 2.0);
            Form::Flat(outline.clone())
        } else {
            let centres = convex::moved(&placed.figure.pips, placed.motion());
            Form::Dished { centres, radius: PIP_RADIUS * placed.height }
        };
        let (area, sides) = (outline.area(), outline.0.iter().flat_map(|ring| convex::sides(ring)));
        let centre = sides.map(|(a, b)| (a + b) * a.perp_dot(b)).sum::<DVec2>() / (6.0 * area);
        Self { face, top: clear_of(face, &solid.vertices), area, centre, form }
    }

    /// The volume that it removes at a depth, and the centre of that.
    pub(super) fn mass(&self, depth: f64) -> (f64, DVec3) {
        let (mean_depth, sink) = match self.form {
            Form::Flat(_) | Form::Panel { .. } => {
                (depth + self.face.sag, (depth + self.face.sag) / 2.0)
            }
            Form::Dished { radius, .. } => {
                let (lip, bowl) = (LIP + self.face.sag, bowl(radius, depth));
                let (r2, b2) = (radius * radius, bowl * bowl);
                let cap = bowl * (3.0 * r2 + b2) / (6.0 * r2);
                let cap_sink = lip + bowl * (2.0 * r2 + b2) / (6.0 * r2 + 2.0 * b2);
                (lip + cap, (lip * lip / 2.0 + cap * cap_sink) / (lip + cap))
            }
        };
        (self.area * mean_depth, self.face.point(self.centre) - sink * self.face.normal())
    }

    pub(super) fn bodies(&self, depth: f64, tolerance: f64) -> Vec<Body> {
        match &self.form {
            Form::Flat(ink) => vec![prism(ink, self.face, -depth - self.face.sag, self.top)],
            Form::Dished { centres, radius } => {
                let (bowl, lip) = (bowl(*radius, depth), -LIP - self.face.sag);
                let dish = cap(*radius, [lip - bowl, lip, self.top], tolerance);
                centres.iter().map(|&centre| self.swept(&dish, &[centre])).collect()
            }
            Form::Panel { floor, dots, bar } => {
                // Each stands on a short wall, which starts under the floor.
                let level = -depth - self.face.sag;
                let dome = |radius: f64, height: f64| {
                    cap(radius, [level + height, level + LIP, level - 0.1], tolerance)
                };
                let dot = dome(braille::DOT_RADIUS, braille::DOT_HEIGHT);
                let raised = dots.iter().map(|&centre| self.swept(&dot, &[centre]));
                let bar = self.swept(&dome(braille::BAR_RADIUS, braille::BAR_RADIUS), bar);
                let raised = Body::compose(&raised.chain([bar]).collect_vec());
                vec![prism(floor, self.face, level, self.top).difference(&raised)]
            }
        }
    }

    /// The hull of some points, set down at each of some places on the face.
    fn swept(&self, points: &[DVec3], places: &[DVec2]) -> Body {
        let all = places.iter().cartesian_product(points);
        hull(all.map(|(place, &point)| self.face.frame.transform_point3(point + place.extend(0.0))))
    }
}

/// Points on a part of a sphere round the z axis, and on the cylinder that goes on from its rim.
/// The heights are those of its pole, its rim and the cylinder's far end.
fn cap(radius: f64, [pole, rim, end]: [f64; 3], tolerance: f64) -> Vec<DVec3> {
    let bowl = (rim - pole).abs();
    let sphere = (radius * radius + bowl * bowl) / (2.0 * bowl);
    let steps = |angle: f64, radius: f64| {
        (angle / (8.0 * tolerance / radius).sqrt().clamp(0.06, PI / 6.0)).ceil()
    };
    let ring = |radius: f64, height: f64| {
        let count = steps(TAU, radius);
        (0..count as u32)
            .map(move |i| (radius * DVec2::from_angle(TAU * f64::from(i) / count)).extend(height))
    };
    let widest = (radius / sphere).min(1.0).asin();
    let rings = steps(widest, sphere);
    let angles = (1..rings as u32).map(|ring| widest * f64::from(ring) / rings);
    let height = |angle: f64| pole + (rim - pole).signum() * sphere * (1.0 - angle.cos());
    let inner = angles.flat_map(|angle| ring(sphere * angle.sin(), height(angle)));
    inner.chain(ring(radius, rim)).chain(ring(radius, end)).chain([DVec3::Z * pole]).collect()
}

/// The depth of the round part of a pip, which is at most a hemisphere.
fn bowl(radius: f64, depth: f64) -> f64 {
    (depth - LIP).min(radius)
}
