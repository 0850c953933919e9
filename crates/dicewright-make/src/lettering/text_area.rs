//! The room for each label on its face, and which way is up there.

use dicewright_core::Die;
use glam::DVec2;
use itertools::Itertools;

use crate::Error;
use crate::choice::choice;
use crate::convex::{self, HalfPlane};
use crate::net::Net;
use crate::sized_shape::{Face, SizedShape};

/// The bare border of a face, as a share of its inradius. A rounder face has less spare room in
/// its corners, so it needs more.
const BORDER: f64 = 0.15;
const ROUND_BORDER: f64 = 0.23;

/// A figure leaves the middle of its face only to reach this share of the largest possible size.
const OFF_CENTRE_SHARE: f64 = 0.94;

/// Where a tetrahedron's labels go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Spots {
    /// At the corners or edges, for a player.
    AsPlayed,
    /// On their own faces, to show what is added up.
    OnOwnFaces,
}

choice! {
    /// Where a tetrahedron shows its roll.
    D4Numbers, "place for a d4's numbers":
    /// At the top corner.
    Corner = "corner",
    /// Along the bottom edge.
    Edge = "edge",
}

/// Room for one figure.
#[derive(Clone)]
pub(super) struct TextArea {
    pub(super) face: usize,
    pub(super) label: i64,
    /// Where ink may go at all.
    pub(super) limit: Vec<DVec2>,
    /// The part of that which a figure is fitted to.
    pub(super) region: Vec<DVec2>,
    middle: DVec2,
    pub(super) up: DVec2,
}

/// Every text area of a die. `numbers` is the room that its numbers take, which decides the way up, and
/// `allowed` gives the part of a face that may be written on.
pub(super) fn areas(
    die: &Die,
    solid: &SizedShape,
    numbers: &[DVec2],
    d4_numbers: Option<D4Numbers>,
    allowed: impl Fn(usize) -> Vec<DVec2>,
) -> Result<Vec<TextArea>, Error> {
    // The same net at every size, so that pictures and models agree.
    let net = Net::whole(&SizedShape::new(&solid.shape, Some(20.0))?);
    let (mut areas, axis) = (Vec::new(), solid.long_axis());
    for (index, face) in solid.numbered().iter().enumerate() {
        let share = if face.polygon.len() > 4 { ROUND_BORDER } else { BORDER };
        let border = convex::walls(&face.polygon).map(|wall| wall.inset(share * face.inradius));
        let (limit, label) = (allowed(index), die.labels()[index]);
        let region = convex::clip(&limit, border);
        let mut area =
            TextArea { face: index, label, limit, region, middle: face.incentre, up: DVec2::Y };
        if let Some(style) = d4_numbers.filter(|_| solid.is_read_at_corners()) {
            areas.extend((0..3).map(|third| area.third(die, face, third, style)));
            continue;
        }
        if let Some(axis) = axis {
            // All point the same way round, so one of the two at a ridge is upright.
            area.up = (face.frame.matrix3.transpose() * axis).truncate().normalize().perp();
            area.middle = DVec2::ZERO;
        } else {
            let upright = net.faces[index].motion.inverse().transform_vector2(DVec2::new(0.1, 1.0));
            area.up = best_up(face, numbers, upright);
        }
        areas.push(area);
    }
    Ok(areas)
}

/// How far a figure reaches in a direction when its top points along `up`.
pub(super) fn reach(hull: &[DVec2], up: DVec2, direction: DVec2) -> f64 {
    convex::reach(hull, DVec2::new(direction.perp_dot(up), direction.dot(up)))
}

impl TextArea {
    /// A third of a tetrahedron's face. A corner is on top, and the side across from it on the
    /// table, when the face beyond that side is down. So both carry that face's label.
    fn third(&self, die: &Die, face: &Face, corner: usize, style: D4Numbers) -> Self {
        let at = |turn: usize| face.polygon[(corner + turn) % 3];
        let (anchor, share, sense) = match style {
            D4Numbers::Corner => (at(0), 0.35, 1.0),
            D4Numbers::Edge => (at(1).midpoint(at(2)), 0.55, -1.0),
        };
        let towards = |turn: usize| (at(turn) - face.incentre).normalize();
        let fences = |gap: f64| {
            [1, 2].map(|turn| {
                let normal = sense * (towards(turn) - towards(0)).normalize();
                HalfPlane { normal, offset: normal.dot(face.incentre) }.inset(gap * face.inradius)
            })
        };
        Self {
            face: self.face,
            label: die.labels()[die.shape().neighbors(self.face)[(corner + 1) % 3]],
            limit: convex::clip(&self.limit, fences(0.03)),
            region: convex::clip(&self.region, fences(if sense > 0.0 { 0.15 } else { 0.05 })),
            middle: face.incentre.lerp(anchor, share),
            up: towards(0),
        }
    }

    /// Draws its limits in, to leave room for thicker strokes.
    pub(super) fn narrow(&mut self, distance: f64) {
        self.limit = convex::inset(&self.limit, distance);
        self.region = match self.limit.is_empty() {
            true => Vec::new(),
            false => convex::clip(&self.region, convex::walls(&self.limit)),
        };
    }

    /// The centre and the scale. The scale is zero where there is no room at all. If `tallest`
    /// `is_wanted`, the figure goes as far from the middle as that takes.
    pub(super) fn fit(&self, hull: &[DVec2], tallest: f64, is_wanted: bool) -> (DVec2, f64) {
        if self.region.is_empty() {
            return (self.middle, 0.0);
        }
        let reach = |direction| reach(hull, self.up, direction);
        let walls = || convex::walls(&self.region);
        let limits = walls().map(|wall| wall.room(self.middle) / reach(wall.normal));
        let in_middle = limits.fold(tallest, f64::min);
        let (fallback, largest) = convex::largest_fit(&self.region, reach);
        let scale = (if is_wanted { 0.9999 } else { OFF_CENTRE_SHARE } * largest).min(tallest);
        if in_middle >= scale {
            return (self.middle, in_middle);
        }
        let places =
            convex::clip(&self.region, walls().map(|wall| wall.inset(scale * reach(wall.normal))));
        (convex::nearest_on_boundary(&places, self.middle).unwrap_or(fallback), scale)
    }
}

/// Numbers stand along a mirror line of the face, as on shop dice, unless lying across it or
/// standing on a side lets them be much larger.
/// Of equal ways up, the one nearest to `upright` wins.
fn best_up(face: &Face, hull: &[DVec2], upright: DVec2) -> DVec2 {
    let polygon = &face.polygon;
    let is_mirror_line = |axis: &DVec2| {
        let has_image = |&p: &DVec2| {
            let image = 2.0 * p.project_onto_normalized(*axis) - p;
            polygon.iter().any(|q| q.distance(image) < 0.02 * face.inradius)
        };
        polygon.iter().all(has_image)
    };
    // Of a kite's two ends, the far one is the top.
    let is_far_end =
        |axis: &DVec2| convex::reach(polygon, *axis) > 0.99 * convex::reach(polygon, -*axis);
    let on_sides = convex::walls(polygon).map(|wall| -wall.normal).collect_vec();
    // A square's diagonals are mirror lines too, but there a + would read as a ×.
    let is_square_on = polygon.len() == 4 && on_sides.iter().any(is_mirror_line);
    let to_corners = polygon.iter().filter(|_| !is_square_on).map(|corner| corner.normalize());
    let axes = to_corners.chain(on_sides.iter().copied());
    let axes = axes.filter(is_mirror_line).filter(is_far_end).collect_vec();
    let candidates = (axes.iter().map(|&axis| (axis, 1.35)))
        .chain(axes.iter().map(|axis| (axis.perp(), 1.1)))
        .chain(on_sides.iter().map(|&up| (up, 1.0)));
    let scored = candidates.filter(|_| !hull.is_empty()).map(|(up, favour)| {
        let size = convex::largest_fit(polygon, |direction| reach(hull, up, direction)).1;
        (up, favour * size * (1.0 + 1e-3 * up.dot(upright)))
    });
    scored.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(DVec2::Y, |best| best.0)
}
