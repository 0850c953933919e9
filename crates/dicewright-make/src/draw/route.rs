//! The overlay of a tilt route, and its legend.
//!
//! A good route crosses some edges many times. So the picture has one arrow for each edge and
//! direction that is used, and the legend lists the steps in order.

use std::collections::{HashMap, HashSet};

use dicewright_core::Die;
use glam::{DAffine2, DVec2, dvec2};
use itertools::Itertools;

use super::canvas::{Align, Canvas};
use super::drawing::Drawing;
use super::patch::Patch;
use crate::{Colour, Error, convex};

pub(super) const START: Colour = Colour([255, 240, 178]);
const ASCENT: Colour = Colour([0, 98, 168]);
const DESCENT: Colour = Colour([204, 80, 0]);

/// The legend lists this many steps at most.
const MOST_LISTED: usize = 600;

pub(super) fn check(die: &Die, route: &[usize]) -> Result<(), Error> {
    let count = die.labels().len();
    if let Some(face) = route.iter().find(|&&face| face >= count) {
        return Err(Error::Setting(format!(
            "the route visits face {face}, but the faces are 0 to {}",
            count - 1
        )));
    }
    match route
        .iter()
        .tuple_windows()
        .find_position(|&(&from, to)| !die.shape().neighbors(from).contains(to))
    {
        None => Ok(()),
        Some((step, (&from, &to))) => Err(Error::Setting(format!(
            "step {} of the route goes from {} to {}, which share no edge",
            step + 1,
            die.labels()[from],
            die.labels()[to]
        ))),
    }
}

/// A descent is hollow as well as orange, so it shows without colour.
fn arrow(canvas: &mut Canvas, centre: DVec2, heading: DVec2, descends: bool) {
    let half = [dvec2(-0.9, -0.2), dvec2(0.1, -0.2), dvec2(0.1, -0.55)];
    let outline =
        half.into_iter().chain([DVec2::X]).chain(half.into_iter().rev().map(|p| p.with_y(-p.y)));
    let outline =
        convex::moved(&outline.collect_vec(), DAffine2::from_cols(heading, heading.perp(), centre));
    canvas.fill(vec![outline.clone()], if descends { Colour::WHITE } else { ASCENT });
    canvas.ring(
        outline,
        if descends { DESCENT } else { ASCENT },
        heading.length() * if descends { 0.17 } else { 0.06 },
    );
}

/// Each face draws the arrows on its own sides, so a cut edge of a net has them in both places.
pub(super) fn arrows(canvas: &mut Canvas, drawing: &Drawing, patches: &[Patch]) {
    let steps: HashSet<(usize, usize)> =
        drawing.options.route.iter().copied().tuple_windows().collect();
    let (solid, labels) = (&drawing.solid, drawing.face_labels());
    let mut drawn: HashMap<(usize, usize), DVec2> = HashMap::new();
    for patch in patches {
        let foreshortening = patch.motion.matrix2.determinant().abs().min(1.0).sqrt();
        for (side, &other) in patch.sides.iter().zip(solid.shape.neighbors(patch.face)) {
            let at = |share: f64| {
                let position = share * (side.len() - 1) as f64;
                side[position as usize].lerp(side[position as usize + 1], position.fract())
            };
            let inradius = solid.faces[patch.face].inradius.min(solid.faces[other].inradius);
            let size = (0.33 * inradius * foreshortening)
                .min(0.17 * side[0].distance(side[side.len() - 1]));
            for (from, to, share, outward) in
                [(patch.face, other, 0.385, 1.0), (other, patch.face, 0.615, -1.0)]
            {
                let earlier = drawn.insert((from, to), at(share));
                let is_drawn = earlier.is_some_and(|place| place.distance(at(share)) < 0.2 * size);
                if steps.contains(&(from, to)) && !is_drawn {
                    let heading = (at(share - 0.01) - at(share + 0.01)).perp().normalize_or_zero();
                    arrow(canvas, at(share), heading * size * outward, labels[to] < labels[from]);
                }
            }
        }
    }
}

pub(super) fn legend(drawing: &Drawing, width: f64) -> Canvas {
    let mut canvas = Canvas::default();
    let labels =
        drawing.options.route.iter().map(|&face| drawing.face_labels()[face]).collect_vec();
    let Some(start) = labels.first() else { return canvas };
    let descents = labels.iter().tuple_windows().filter(|(from, to)| to < from).count();
    let summary = format!("Route from {start}. Tilts: {}. Descents: {descents}.", labels.len() - 1);
    let mut x = canvas.caption(&summary, DVec2::ZERO, 2.8, Align::Left, Colour::INK);
    for (descends, meaning) in [(false, "no descent"), (true, "descent, underlined below")] {
        arrow(&mut canvas, dvec2(x + 10.0, 1.3), dvec2(2.6, 0.0), descends);
        x += 15.0 + canvas.caption(meaning, dvec2(x + 15.0, 0.0), 2.5, Align::Left, Colour::GREY);
    }
    let mut pen = dvec2(0.0, -7.5);
    for (step, label) in labels.iter().enumerate().take(MOST_LISTED + 1) {
        let text = if step == MOST_LISTED { "…".into() } else { label.to_string() };
        if pen.x + 2.1 * text.len() as f64 > width {
            pen = dvec2(0.0, pen.y - 5.6);
        }
        let descends = step > 0 && *label < labels[step - 1];
        let length =
            canvas.caption(&text, pen, 2.5, Align::Left, if descends { DESCENT } else { ASCENT });
        if descends {
            canvas.line(vec![pen - DVec2::Y * 0.9, pen + dvec2(length, -0.9)], DESCENT, 0.3, None);
        }
        pen.x += length + 2.8;
    }
    canvas
}
