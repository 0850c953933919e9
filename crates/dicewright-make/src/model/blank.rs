//! The die before it is engraved.

use dicewright_core::Setting::{BumperSize, Chamfer, Margin, Round, Size};
use glam::DVec3;
use itertools::Itertools;

use super::mesh::{Body, clear_of, hull, prism};
use super::options::Options;
use super::rounding::{Core, flat_part};
use crate::outline::Outline;
use crate::sized_shape::SizedShape;
use crate::{Error, convex};

pub(super) struct Blank {
    pub(super) body: Body,
    /// Its size with sharp edges.
    pub(super) size: f64,
}

pub(super) fn blank(solid: &SizedShape, options: &Options) -> Result<Blank, Error> {
    let Options { margin, chamfer, round, .. } = *options;
    check_room(solid, options)?;
    let body = if let Some(size) = options.bumpers {
        with_bumpers(solid, size)
    } else if round > 0.0 {
        hull(Core::new(solid, margin + round).rounded(round, options.tolerance()))
    } else if chamfer > 0.0 {
        hull(solid.faces.iter().enumerate().flat_map(|(index, face)| {
            // The sides between the faces of a coin's rim are no edges.
            let part = flat_part(solid, index, margin);
            let is_edge = |wall: &convex::HalfPlane| {
                index < solid.flats().len()
                    || face.direction(wall.normal).dot(solid.faces[0].normal()).abs() > 0.5
            };
            let corners = convex::clip(
                &part,
                convex::walls(&part).filter(is_edge).map(|wall| wall.inset(chamfer)),
            );
            corners.into_iter().map(move |corner| face.point(corner) - margin * face.normal())
        }))
    } else if margin > 0.0 {
        hull(Core::new(solid, margin).corners())
    } else {
        hull(solid.vertices.iter().copied())
    };
    let size = match margin > 0.0 {
        true if !solid.is_coin() => Core::new(solid, margin).least_height(solid),
        _ => solid.size - 2.0 * margin,
    };
    Ok(Blank { body, size })
}

fn check_room(solid: &SizedShape, options: &Options) -> Result<(), Error> {
    let Options { margin, chamfer, round, .. } = *options;
    let size = solid.size;
    // The least inradius of the numbered faces, once every face has moved in.
    let room_at = |depth: f64| {
        let inradius = |index| match flat_part(solid, index, depth) {
            part if part.is_empty() => 0.0,
            part => convex::incircle(&part).1,
        };
        (0..solid.numbered().len()).map(inradius).fold(f64::INFINITY, f64::min)
    };
    let most = |fits: &dyn Fn(f64) -> bool| hundredths(largest(0.0, size, fits));
    let (whole, room) = (room_at(0.0), room_at(margin));
    let is_left = |margin| room_at(margin) >= 0.1 * whole;
    let stays_flat = |round| room_at(margin + round) >= 0.4999 * room;
    let thickness = -solid.faces[0].height_of(solid.faces[1].centre()) - 2.0 * margin;
    let most_chamfer =
        0.5 * room.min(if solid.is_coin() { 0.9 * thickness } else { solid.least_inradius() });
    let (cause, setting, most) = if margin > 0.0 && !is_left(margin) {
        (format!("a margin of {margin} mm would leave too little"), Margin, most(&is_left))
    } else if round > 0.0 && !stays_flat(round) {
        (format!("rounding to {round} mm would eat the faces"), Round, most(&stays_flat))
    } else if chamfer > most_chamfer {
        (
            format!("a chamfer of {chamfer} mm would eat the faces"),
            Chamfer,
            hundredths(most_chamfer),
        )
    } else if options.bumpers.is_some_and(|width| width > 0.5 * solid.least_inradius()) {
        return Err(Error::Fit(format!(
            "the faces of a {size} mm die are too small for its bumpers; give a larger {Size} or a smaller {BumperSize}"
        )));
    } else {
        return Ok(());
    };
    let cause = format!("{cause} of a {size} mm die; give {setting} {most:.2} or less");
    Err(Error::Cramped(cause, (100.0 * most).round() as i64))
}

fn hundredths(length: f64) -> f64 {
    (length * 100.0).floor() / 100.0
}

/// The largest value in a range that fits, given that the least does.
pub(super) fn largest(mut low: f64, mut high: f64, fits: impl Fn(f64) -> bool) -> f64 {
    while high - low > 1e-3 {
        let middle = low.midpoint(high);
        *(if fits(middle) { &mut low } else { &mut high }) = middle;
    }
    low
}

/// A slightly larger die with each face sunk to its true plane, which leaves a rim on every edge.
fn with_bumpers(solid: &SizedShape, size: f64) -> Body {
    let distances = solid.flats().iter().map(|face| -face.height_of(DVec3::ZERO));
    let growth = size / distances.fold(f64::INFINITY, f64::min);
    let outward = |vertex: DVec3| {
        if solid.is_coin() { vertex.project_onto(solid.faces[0].normal()) } else { vertex }
    };
    let corners =
        solid.vertices.iter().map(|&vertex| vertex + growth * outward(vertex)).collect_vec();
    let wells = solid.flats().iter().map(|face| {
        let floor = Outline(vec![convex::inset(&face.polygon, size)]);
        prism(&floor, face, 0.0, clear_of(face, &corners))
    });
    let wells = Body::compose(&wells.collect_vec());
    // A well's corner can fall a hair from a diagonal of its face, which leaves a tiny edge.
    hull(corners).difference(&wells).simplify(1e-4)
}
