//! Painting faces, whichever view has laid them out.

use dicewright_core::{On, Site};
use glam::{DAffine2, DVec2, dvec2};

use super::canvas::Canvas;
use super::discs::{self, Disc};
use super::drawing::Drawing;
use super::patch::Patch;
use super::route;
use crate::outline::scaled_to;
use crate::{Colour, Font, Lettering, convex};

const FACE: Colour = Colour([238, 243, 249]);
const SHADOW: Colour = Colour([132, 156, 188]);

/// Paints faces, edges, lettering and overlays. `shows` says whether a vertex or an edge, given by
/// its faces, may have a disc.
pub(super) fn paint(
    drawing: &Drawing,
    patches: &[Patch],
    edges: impl FnOnce(&mut Canvas),
    shows: impl Fn(&[usize]) -> bool,
) -> Canvas {
    let mut canvas = Canvas::default();
    let Lettering { colour: body, ink, .. } = drawing.options.lettering;
    let body = body.unwrap_or(FACE);
    let start = drawing.options.route.first();
    let of_sum = |face: usize| drawing.notes.at(Site::Face(face)).and_then(|note| note.fill);
    let tint = |face: usize| drawing.tints.get(face).copied().or(of_sum(face));
    let plain = |face: usize| if start == Some(&face) { route::START } else { body };
    for patch in patches {
        // Shading would change the colour that stands for a sum.
        let colour = tint(patch.face).unwrap_or(plain(patch.face).mix(SHADOW, patch.shadow));
        canvas.fill(
            std::iter::once(patch.boundary()).chain(patch.surround.clone()).collect(),
            colour,
        );
    }
    edges(&mut canvas);
    let (shrink, discs) = (shrink(drawing), discs::all(drawing, patches, shows));
    for patch in patches {
        let ink = tint(patch.face).map(Colour::ink).or(ink).unwrap_or(body.ink());
        match drawing.on().single() {
            Some(On::Faces) => letter(&mut canvas, drawing, patch, shrink, ink),
            _ if drawing.die.label_at(Site::Face(patch.face)).is_some() => {}
            _ => sum_between_discs(&mut canvas, drawing, patch, &discs, ink),
        }
    }
    route::arrows(&mut canvas, drawing, patches);
    discs::paint(&mut canvas, drawing, &discs);
    canvas
}

/// Overlays need room, so the labels shrink under them.
fn shrink(drawing: &Drawing) -> f64 {
    if drawing.has_discs(On::Edges) {
        0.6
    } else if drawing.has_discs(On::Vertices) || !drawing.options.route.is_empty() {
        0.75
    } else {
        1.0
    }
}

fn sum_between_discs(
    canvas: &mut Canvas,
    drawing: &Drawing,
    patch: &Patch,
    discs: &[Disc],
    colour: Colour,
) {
    let Some(note) = drawing.notes.at(Site::Face(patch.face)) else { return };
    let (centre, inradius) = (patch.motion.translation, drawing.solid.faces[patch.face].inradius);
    let nearest = convex::nearest_on_boundary(&patch.boundary(), centre);
    let room = nearest.map_or(0.0, |point| point.distance(centre)).min(1.2 * inradius);
    let room = discs.iter().map(|disc| disc.clearance(centre)).fold(room, f64::min);
    if room > 0.0 {
        canvas.badge(&note.text, centre, 0.85 * room, 0.3 * inradius, colour);
    }
}

fn letter(canvas: &mut Canvas, drawing: &Drawing, patch: &Patch, shrink: f64, colour: Colour) {
    let note = drawing.notes.at(Site::Face(patch.face));
    let inradius = drawing.solid.faces[patch.face].inradius;
    let own = if note.is_some() { scaled_to(0.66, dvec2(0.0, 0.22)) } else { DAffine2::IDENTITY };
    let mut frame = scaled_to(inradius, DVec2::ZERO);
    for placed in drawing.placed.iter().filter(|placed| placed.face == patch.face) {
        frame = placed.motion() * scaled_to(shrink, DVec2::ZERO);
        let outline = placed.figure.outline.moved(patch.motion * frame * own);
        canvas.ink(outline, &placed.figure.text, colour);
    }
    if let Some(note) = note {
        let outline = Font::caption(&note.text).centred();
        let height = (0.7 / outline.bounds().1.x).min(0.3);
        let motion = patch.motion * frame * scaled_to(height, dvec2(0.0, -0.42));
        canvas.ink(outline.moved(motion), &note.text, colour);
    }
}
