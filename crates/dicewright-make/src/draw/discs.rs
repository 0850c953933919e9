//! The discs that carry a label or a sum on a vertex or an edge, and beside those on a face.

use std::collections::HashMap;

use dicewright_core::{Kinds, On, Site};
use glam::{DVec2, dvec2};
use itertools::Itertools;

use super::canvas::Canvas;
use super::drawing::Drawing;
use super::options::View;
use super::patch::{Patch, line_width};
use crate::outline::scaled_to;
use crate::{Colour, convex};

/// Where a view crowds discs together, they shrink to no less than this share of their size.
const LEAST_SHARE: f64 = 0.6;

#[derive(Clone, Copy)]
pub(super) struct Disc {
    site: Site,
    centre: DVec2,
    radius: f64,
}

impl Disc {
    /// How far a point is outside it.
    pub(super) fn clearance(&self, point: DVec2) -> f64 {
        self.centre.distance(point) - self.radius
    }
}

/// The discs whose faces `shows` allows. A net has a vertex or an edge in several places.
pub(super) fn all(
    drawing: &Drawing,
    patches: &[Patch],
    shows: impl Fn(&[usize]) -> bool,
) -> Vec<Disc> {
    let kinds = [On::Vertices, On::Edges].into_iter().filter(|&on| drawing.has_discs(on));
    let mut discs: Vec<Disc> = kinds.flat_map(|on| lay_out(drawing, on, patches, &shows)).collect();
    if drawing.on() != On::Faces {
        discs.extend(patches.iter().filter_map(|patch| on_face(drawing, patch)));
    }
    if drawing.options.view == View::Map {
        return evened(discs, drawing.on());
    }
    let shrunk = |(index, disc): (usize, &Disc)| {
        let others = discs.iter().enumerate().filter(|&(other, _)| other != index);
        let room = others
            .map(|(_, other)| other.centre.distance(disc.centre) / (other.radius + disc.radius));
        Disc { radius: disc.radius * room.fold(1.0, f64::min).max(LEAST_SHARE), ..*disc }
    };
    discs.iter().enumerate().map(shrunk).collect()
}

/// The discs of labels at one size, and those of sums at another, with some of every edge in
/// sight between them.
fn evened(discs: Vec<Disc>, on: Kinds) -> Vec<Disc> {
    const MOST_COVER: f64 = 0.72;
    // Only the labels of faces need room between the discs.
    let most_growth = if on == On::Faces { 1.0 } else { 1.5 };
    let radius = |kind: On| {
        let alike = discs
            .iter()
            .filter(|disc| disc.site.kind() == kind || on.has(kind) && on.has(disc.site.kind()));
        alike.map(|disc| disc.radius).fold(0.0, f64::max)
    };
    let radii = [On::Faces, On::Vertices, On::Edges].map(radius);
    let radius = |disc: &Disc| radii[disc.site.kind() as usize];
    let room =
        |(a, b): (&Disc, &Disc)| MOST_COVER * a.centre.distance(b.centre) / (radius(a) + radius(b));
    let share = discs.iter().tuple_combinations().map(room).fold(most_growth, f64::min);
    discs.iter().map(|disc| Disc { radius: share * radius(disc), ..*disc }).collect()
}

fn on_face(drawing: &Drawing, patch: &Patch) -> Option<Disc> {
    let (site, centre) = (Site::Face(patch.face), patch.motion.translation);
    drawing.die.label_at(site)?;
    Some(Disc { site, centre, radius: 0.45 * drawing.solid.faces[patch.face].inradius })
}

pub(super) fn paint(canvas: &mut Canvas, drawing: &Drawing, discs: &[Disc]) {
    let reach = discs.iter().flat_map(|disc| reach_of(drawing, disc)).fold(0.7, f64::max);
    // Beside the pale discs of sums, those of labels are dark.
    let has_sums = discs.iter().any(|disc| !drawing.on().has(disc.site.kind()));
    let plain = if has_sums { Colour::INK } else { Colour::WHITE };
    // So are those of vertices beside those of other labels.
    let is_dark = |disc: Disc| disc.site.kind() == On::Vertices && drawing.on().single().is_none();
    for &disc in discs {
        paint_one(canvas, drawing, disc, reach, if is_dark(disc) { Colour::INK } else { plain });
    }
}

/// How far the label on a disc reaches from its centre, for a height of 1.
fn reach_of(drawing: &Drawing, disc: &Disc) -> Option<f64> {
    let label = drawing.die.label_at(disc.site)?;
    drawing.figures[&label].outline.points().map(DVec2::length).reduce(f64::max)
}

fn paint_one(canvas: &mut Canvas, drawing: &Drawing, disc: Disc, reach: f64, plain: Colour) {
    let Disc { site, centre, radius } = disc;
    let note = drawing.notes.at(site);
    let fill = note.and_then(|note| note.fill).unwrap_or(plain);
    canvas.fill(vec![convex::circle(centre, radius)], fill);
    canvas.ring(convex::circle(centre, radius), Colour::INK, 0.7 * line_width(drawing));
    let Some(label) = drawing.die.label_at(site) else {
        let text = note.map_or("", |note| &note.text);
        return canvas.badge(text, centre, 0.82 * radius, 0.8 * radius, fill.ink());
    };
    let figure = &drawing.figures[&label];
    let (share, rise) = if note.is_some() { (0.62, 0.24) } else { (0.84, 0.0) };
    let motion = scaled_to(share * radius / reach, centre + dvec2(0.0, rise * radius));
    canvas.ink(figure.outline.moved(motion), &figure.text, fill.ink());
    if let Some(note) = note {
        let below = centre - dvec2(0.0, 0.46 * radius);
        canvas.badge(&note.text, below, 0.66 * radius, 0.34 * radius, fill.ink());
    }
}

fn lay_out(
    drawing: &Drawing,
    on: On,
    patches: &[Patch],
    shows: impl Fn(&[usize]) -> bool,
) -> Vec<Disc> {
    // Edges keep the order that they have on the shape as it was given, even in a mirror.
    let (given, solid) = (drawing.die.places().shape(), &drawing.solid);
    let between: HashMap<_, _> = given.edges().iter().map(|edge| edge.faces).zip(0..).collect();
    let radii = radii(drawing, on);
    // A label on a paper model must survive the scissors, so each face has its own copy.
    let is_inset = drawing.options.view == View::Paper && drawing.on().has(on);
    let mut drawn: Vec<Vec<Disc>> = vec![Vec::new(); radii.len()];
    for patch in patches {
        let (corners, neighbors) =
            (&solid.shape.faces()[patch.face], solid.shape.neighbors(patch.face));
        for (side, (&vertex, &other)) in patch.sides.iter().zip(corners.iter().zip(neighbors)) {
            let (index, mut centre, faces) = if on == On::Vertices {
                (vertex, side[0], &given.rings()[vertex][..])
            } else {
                let edge: usize = between[&[patch.face.min(other), patch.face.max(other)]];
                let middle = side[side.len() / 2].midpoint(side[(side.len() - 1) / 2]);
                (edge, middle, &given.edges()[edge].faces[..])
            };
            let mut radius = radii[index];
            if is_inset {
                (centre, radius) = inset(drawing, patch, centre, radius);
            }
            let is_drawn = |disc: &Disc| disc.centre.distance(centre) < 2.0 * radius;
            let site = Site::new(on, index);
            let has_text = drawing.on().has(on) || drawing.notes.at(site).is_some();
            if has_text && shows(faces) && (is_inset || !drawn[index].iter().any(is_drawn)) {
                drawn[index].push(Disc { site, centre, radius });
            }
        }
    }
    drawn.concat()
}

/// The disc that touches a face's boundary from inside, on the way from a point of it to the middle.
fn inset(drawing: &Drawing, patch: &Patch, point: DVec2, radius: f64) -> (DVec2, f64) {
    let face = &drawing.solid.faces[patch.face];
    let radius = radius.min(0.26 * face.inradius);
    let middle = patch.motion.transform_point2(face.incentre);
    (point.lerp(middle, 1.15 * radius / face.inradius), radius)
}

/// Discs leave much of each edge in sight, and do not reach far into a face.
fn radii(drawing: &Drawing, on: On) -> Vec<f64> {
    let solid = &drawing.solid;
    let edges = drawing.die.places().shape().edges();
    let is_label = drawing.on().has(on);
    let has_both = drawing.has_discs(On::Vertices) && drawing.has_discs(On::Edges);
    let (of_length, of_inradius) = match (on, has_both) {
        (_, true) if is_label => (0.2, 0.55),
        (_, true) => (0.14, 0.42),
        (On::Vertices, _) => (0.26, 0.6),
        _ => (0.22, if is_label { 0.62 } else { 0.42 }),
    };
    let of_solid = if drawing.options.view == View::Solid { 0.1 } else { 0.17 };
    let largest = solid.radius() * of_solid * if is_label { 1.4 } else { 1.0 };
    let by_edge = edges.iter().map(|edge| {
        let length = solid.vertices[edge.vertices[0]].distance(solid.vertices[edge.vertices[1]]);
        let inradius = edge.faces.iter().map(|&face| solid.faces[face].inradius).sum::<f64>() / 2.0;
        (of_length * length).min(of_inradius * inradius).min(largest)
    });
    if on == On::Edges {
        return by_edge.collect();
    }
    let mut radii = vec![f64::INFINITY; solid.vertices.len()];
    for (edge, radius) in edges.iter().zip(by_edge) {
        edge.vertices.iter().for_each(|&vertex| radii[vertex] = radii[vertex].min(radius));
    }
    radii
}
