//! The net, the 3D view and the map.

use std::cmp::Reverse;
use std::f64::consts::PI;

use dicewright_core::On;
use glam::{DAffine2, DMat3, DVec2, DVec3, dvec2, dvec3};
use itertools::Itertools;

use super::canvas::{Align, Canvas};
use super::drawing::Drawing;
use super::faces;
use super::patch::{Patch, line_width};
use crate::net::Net;
use crate::{Colour, convex};

const FOLD: Colour = Colour([140, 153, 172]);

pub(super) fn net(drawing: &Drawing) -> Canvas {
    let net = Net::whole(&drawing.solid);
    let patches =
        net.faces.iter().enumerate().map(|(face, flat)| Patch::flat(drawing, face, flat.motion));
    let patches = patches.collect_vec();
    let edges = |canvas: &mut Canvas| {
        let width = line_width(drawing);
        for (is_fold, colour, width) in
            [(true, FOLD, width * 0.8), (false, Colour::INK, width * 1.3)]
        {
            for patch in &patches {
                let sides = patch.sides.iter().zip(drawing.solid.shape.neighbors(patch.face));
                for (side, _) in
                    sides.filter(|&(_, &other)| net.hinged(patch.face, other) == is_fold)
                {
                    canvas.line(side.clone(), colour, width, None);
                }
            }
        }
    };
    faces::paint(drawing, &patches, edges, |_| true)
}

fn outlines(drawing: &Drawing, patches: &[Patch], canvas: &mut Canvas) {
    for ring in
        patches.iter().map(Patch::boundary).chain(patches.iter().filter_map(|p| p.surround.clone()))
    {
        canvas.ring(ring, Colour::INK, line_width(drawing));
    }
}

/// The turn that brings the highest label upright and square to the eye, which looks down z.
fn facing_highest(drawing: &Drawing) -> (usize, DMat3) {
    let index = drawing.face_labels().iter().position_max().unwrap_or(0);
    let face = &drawing.solid.faces[index];
    let placed = drawing.placed.iter().find(|placed| placed.face == index);
    let up = face.direction(placed.map_or(DVec2::Y, |placed| placed.up));
    (index, DMat3::from_cols(up.cross(face.normal()), up, face.normal()).transpose())
}

/// Two parallel projections from opposite sides, so that every face is in one of them.
pub(super) fn front_and_back(drawing: &Drawing) -> Canvas {
    let solid = &drawing.solid;
    let square = facing_highest(drawing).1;
    // Tilt as little as will keep faces from being seen edge on.
    let tilts =
        (-13..=13).cartesian_product(-13..=13).map(|(x, y)| dvec2(x.into(), y.into()) * 0.075);
    let turned =
        |tilt: DVec2| DMat3::from_rotation_x(tilt.x) * DMat3::from_rotation_y(tilt.y) * square;
    let merit = |&tilt: &DVec2| {
        let turn = turned(tilt);
        let worst =
            solid.faces.iter().map(|face| (turn * face.normal()).z.abs()).fold(0.55, f64::min);
        ((worst - 0.1 * tilt.length()) * 1e6) as i64
    };
    let front = turned(tilts.max_by_key(merit).unwrap_or_default());
    let radius = solid.radius();
    let is_roomy = solid.faces.len() <= if drawing.has_discs(On::Edges) { 8 } else { 30 };
    let mut canvas = Canvas::default();
    for (name, turn, x) in
        [("front", front, 0.0), ("back", DMat3::from_rotation_y(PI) * front, 2.4 * radius)]
    {
        let patch = |index: usize| {
            let face = &solid.faces[index];
            let [across, up, centre] =
                [face.direction(DVec2::X), face.direction(DVec2::Y), face.centre()];
            let [across, up, centre] = [across, up, centre].map(|v| (turn * v).truncate());
            let shadow = 0.4 * (1.0 - (turn * face.normal()).dot(dvec3(-0.36, 0.48, 0.8)));
            Patch { shadow, ..Patch::flat(drawing, index, DAffine2::from_cols(across, up, centre)) }
        };
        let seen =
            (0..solid.faces.len()).filter(|&face| (turn * solid.faces[face].normal()).z > 1e-9);
        let patches = seen.map(patch).collect_vec();
        // Round the rim of a large die, discs would hide each other. The far ones show in the other view.
        let shows = |faces: &[usize]| {
            let outward: DVec3 = faces.iter().map(|&face| solid.faces[face].normal()).sum();
            is_roomy || (turn * outward).z >= -1e-9
        };
        let half =
            faces::paint(drawing, &patches, |canvas| outlines(drawing, &patches, canvas), shows);
        canvas.add(half, 1.0, dvec2(x, 0.0), Align::Centre);
        canvas.caption(name, dvec2(x, -0.2 * radius), 0.065 * radius, Align::Centre, Colour::GREY);
    }
    canvas
}

/// An azimuthal equidistant map, which stretches faces but narrows none. The face with the lowest
/// label, or else with the most sides, is opened out to surround the rest.
pub(super) fn map(drawing: &Drawing) -> Canvas {
    let solid = &drawing.solid;
    let most_sides = solid.faces.iter().position_min_by_key(|face| Reverse(face.polygon.len()));
    let back = drawing.face_labels().iter().position_min().or(most_sides).unwrap_or(0);
    // Its longest side goes to the top, where that leaves the most room for its label.
    let length = |(from, to): &(DVec2, DVec2)| (from.distance(*to) * 1e6) as u64;
    let (from, to) =
        convex::sides(&solid.faces[back].polygon).max_by_key(length).unwrap_or_default();
    let top = convex::nearest_on_boundary(&[from, to], solid.faces[back].incentre).unwrap_or(from);
    let top = solid.faces[back].point(top);
    let pole = -solid.faces[back].point(solid.faces[back].incentre).normalize();
    let up = top.reject_from_normalized(pole).normalize();
    let turn = DMat3::from_cols(up.cross(pole), up, pole).transpose();
    let radius = solid.size / 2.0;
    let project = |point: DVec3| {
        (turn * point).truncate().normalize_or_zero() * point.angle_between(pole) * radius
    };
    let patch = |(index, face): (usize, &crate::sized_shape::Face)| {
        let bend = |(from, to): (DVec2, DVec2)| {
            (0..=40)
                .map(|step| project(face.point(from.lerp(to, f64::from(step) / 40.0))))
                .collect()
        };
        let sides = convex::sides(&face.polygon).map(bend).collect();
        let mut patch =
            Patch { face: index, sides, motion: DAffine2::IDENTITY, shadow: 0.0, surround: None };
        let boundary = patch.boundary();
        let room = |point: DVec2| {
            convex::nearest_on_boundary(&boundary, point).map_or(0.0, |p| p.distance(point))
        };
        let mut centre = project(face.point(face.incentre));
        let mut clear = room(centre);
        if index == back {
            let inner = project(top).y;
            let outer = boundary
                .iter()
                .map(|p| p.length())
                .fold(inner + 1.5 * face.inradius.min(radius / 2.0), f64::max);
            let rim = (0..360)
                .map(|degree| DVec2::from_angle(f64::from(degree).to_radians()) * outer * 1.02);
            patch.surround = Some(rim.collect());
            clear = (outer * 1.02 - inner) / 2.0;
            centre = dvec2(0.0, inner + clear);
        }
        // Labels stand upright, and are scaled to the clear circle round their place.
        if let Some(placed) = drawing.placed.iter().find(|placed| placed.face == index) {
            let reach = placed.figure.outline.points().map(DVec2::length).fold(0.7, f64::max);
            let height = (0.85 * clear / reach).min(1.15 * placed.height);
            patch.motion = crate::outline::scaled_to(height, centre) * placed.motion().inverse();
        } else {
            patch.motion = crate::outline::scaled_to(clear / face.inradius, centre);
        }
        patch
    };
    let patches = solid.faces.iter().enumerate().map(patch).collect_vec();
    faces::paint(drawing, &patches, |canvas| outlines(drawing, &patches, canvas), |_| true)
}
