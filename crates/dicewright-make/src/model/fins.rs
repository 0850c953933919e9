//! Supports that a die is printed on: fins under its lowest edges, on a raft.
//!
//! A fin is a *neck*, which leaves an edge straight outward and widens, and a *plate* that hangs
//! from the neck's end to the raft. Only edges that face down or sideways have one. The plate then
//! lies wholly beyond a plane that touches the die along that edge, and so clear of every face.

use dicewright_core::Setting::{FinHeight, FinNeck, FinThickness, Raft};
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles};
use itertools::Itertools;
use manifold_rust::types::OpType;

use super::mesh::{Body, hull, positions};
use crate::sized_shape::SizedShape;
use crate::{Error, convex};

/// Lengths are millimetres. How far a neck reaches into the die, and out from it.
const GRIP: f64 = 0.12;
const NECK_LENGTH: f64 = 0.6;

/// How far the raft reaches past the fins, on the bed. Its lip adds its own thickness to that.
const APRON: f64 = 1.5;

/// Points this near to the plane that touches an edge are on that edge.
const ON_EDGE: f64 = 0.01;

const SHORTEST_FIN: f64 = 0.3;

/// An edge that does not reach the lowest point has a fin if it faces down at least this much.
const OVERHANG: f64 = 0.5;

/// The sizes of a die's supports, in millimetres.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Fins {
    /// Of each fin.
    pub thickness: f64,
    /// Its width where it meets the die.
    pub neck: f64,
    /// From the raft to the die's lowest point.
    pub height: f64,
    /// The raft's thickness.
    pub raft: f64,
}

impl Default for Fins {
    fn default() -> Self {
        Self { thickness: 0.8, neck: 0.25, height: 3.0, raft: 1.0 }
    }
}

/// The part of an edge that the blank keeps, and the unit vector straight out from it.
struct Ridge {
    ends: [DVec3; 2],
    outward: DVec3,
}

impl Fins {
    pub(super) fn check(&self) -> Result<(), Error> {
        let lowest = NECK_LENGTH + 1.5 * self.thickness;
        let ranges = [
            (FinThickness, self.thickness, 0.2, 5.0),
            (FinNeck, self.neck, 0.1, self.thickness),
            (FinHeight, self.height, (10.0 * lowest).ceil() / 10.0, 100.0),
            (Raft, self.raft, 0.2, 10.0),
        ];
        match ranges.into_iter().find(|&(_, size, least, most)| !(least..=most).contains(&size)) {
            Some((flag, size, least, most)) => Err(Error::Setting(format!(
                "{size} mm is out of range for these fins; give {flag} from {least} to {most}"
            ))),
            None => Ok(()),
        }
    }

    /// The fins and the raft as one body, under a blank that `turn` brings into its pose.
    pub(super) fn under(&self, solid: &SizedShape, blank: &Body, turn: DQuat) -> Body {
        let points = positions(blank).into_iter().map(|point| turn * point).collect_vec();
        let lowest = points.iter().map(|point| point.z).fold(f64::MAX, f64::min);
        let top_of_raft = lowest - self.height;
        let hung = |top: Vec<DVec3>| {
            let feet =
                top.iter().map(|point| point.with_z(top_of_raft - self.raft / 2.0)).collect_vec();
            [top, feet].concat()
        };
        let mut parts = Vec::new();
        for ridge in ridges(solid, turn, &points) {
            let [neck, plate] = self.fin(&ridge);
            parts.extend([neck, hung(plate)]);
        }
        let tip = points.iter().filter(|point| point.z < lowest + ON_EDGE).collect_vec();
        let middle = tip.iter().copied().sum::<DVec3>() / tip.len() as f64;
        let [peg, post] = self.post(middle.with_z(lowest));
        parts.extend([peg, hung(post)]);
        parts.push(self.raft_under(&parts.concat(), top_of_raft));

        let back = turn.inverse();
        let bodies = parts.into_iter().map(|part| hull(part.into_iter().map(|point| back * point)));
        Body::batch_boolean(&bodies.collect_vec(), OpType::Add)
    }

    /// The corners of a neck, and of the top of its plate.
    fn fin(&self, &Ridge { ends: [from, to], outward }: &Ridge) -> [Vec<DVec3>; 2] {
        let along = (to - from).normalize();
        let across = along.cross(outward);
        let rectangle = |out: f64, width: f64, beyond: f64| {
            let ends = [from - beyond * along, to + beyond * along];
            ends.into_iter()
                .cartesian_product([-0.5, 0.5])
                .map(move |(end, side)| end + out * outward + side * width * across)
        };
        // The neck tapers on into the die, so that it has its width at the surface.
        let widest = 0.95 * self.thickness;
        let narrowest =
            (self.neck - (widest - self.neck).max(0.0) * GRIP / NECK_LENGTH).max(0.5 * self.neck);
        let neck =
            rectangle(-GRIP, narrowest, -0.03).chain(rectangle(NECK_LENGTH + 0.05, widest, 0.0));
        let plate = [NECK_LENGTH, NECK_LENGTH + 0.7 * self.thickness]
            .map(|out| rectangle(out, self.thickness, 0.2));
        [neck.collect(), plate.into_iter().flatten().collect()]
    }

    /// The same for a round post under the lowest point, which is printed first.
    fn post(&self, tip: DVec3) -> [Vec<DVec3>; 2] {
        let ring = |radius: f64, down: f64| {
            let turned = DVec2::from_angle(0.1);
            convex::circle(DVec2::ZERO, radius)
                .into_iter()
                .step_by(5)
                .map(move |point| tip + turned.rotate(point).extend(-down))
        };
        let peg = ring(0.45 * self.neck, -2.0 * GRIP)
            .chain(ring(0.7 * self.thickness, NECK_LENGTH + 0.12));
        [peg.collect(), ring(0.8 * self.thickness, NECK_LENGTH + 0.07).collect()]
    }

    /// Its side slopes out from the bed, so that a blade can get under it.
    fn raft_under(&self, points: &[DVec3], top: f64) -> Vec<DVec3> {
        let feet = convex::hull(points.iter().map(|point| point.xy()));
        let ring = |reach: f64, height: f64| {
            let round =
                feet.iter().flat_map(|&foot| convex::circle(foot, reach).into_iter().step_by(2));
            convex::hull(round).into_iter().map(move |point| point.extend(height))
        };
        let lip = APRON + 0.7 * self.raft;
        ring(APRON, top - self.raft)
            .chain(ring(lip, top - 0.3 * self.raft))
            .chain(ring(lip, top))
            .collect()
    }
}

/// The edges that get fins. No two end at one upper corner, so they close in no cup of resin.
fn ridges(solid: &SizedShape, turn: DQuat, points: &[DVec3]) -> Vec<Ridge> {
    let at = |vertex: usize| turn * solid.vertices[vertex];
    let lowest = (0..solid.vertices.len()).map(|vertex| at(vertex).z).fold(f64::MAX, f64::min);
    let is_lowest = |vertex: usize| at(vertex).z < lowest + 1e-6;
    let edges = solid
        .shape
        .edges()
        .iter()
        .filter(|edge| edge.faces.iter().any(|&face| face < solid.flats().len()));
    let facing = edges.filter_map(|edge| {
        let outward = turn
            * edge.faces.iter().map(|&face| solid.faces[face].normal()).sum::<DVec3>().normalize();
        let [a, b] = edge.vertices;
        let [lower, upper] = if at(a).z < at(b).z { [a, b] } else { [b, a] };
        let is_level = at(upper).z < at(lower).z + 1e-6;
        let has_fin =
            if is_lowest(lower) { outward.z < 1e-6 } else { outward.z < -OVERHANG && !is_level };
        has_fin.then_some((lower, upper, outward))
    });
    let rising = facing
        .sorted_by_key(|&(lower, ..)| (at(lower).z * 1e4).round() as i64)
        .unique_by(|edge| edge.1);
    let on_blank = |(lower, upper, outward): (usize, usize, DVec3)| {
        let along = (at(upper) - at(lower)).reject_from_normalized(outward).normalize();
        let furthest = points.iter().map(|point| point.dot(outward)).fold(f64::MIN, f64::max);
        let ridge = points.iter().filter(|point| point.dot(outward) > furthest - ON_EDGE);
        let span = |axis: DVec3| ridge.clone().map(|point| point.dot(axis)).minmax().into_option();
        let ((start, end), (left, right)) = span(along).zip(span(along.cross(outward)))?;
        let middle = furthest * outward + left.midpoint(right) * along.cross(outward);
        (end - start > SHORTEST_FIN)
            .then(|| Ridge { ends: [start, end].map(|x| middle + x * along), outward })
    };
    rising.filter_map(on_blank).collect()
}
