//! Every face of some dice at true size: a maker's proof, a factory's art, or a sheet of stickers.

use dicewright_core::Die;
use dicewright_core::Setting::Size;
use glam::{DAffine2, DVec2, dvec2};

use super::canvas::{Align, Canvas, Page};
use super::drawing::heading;
use super::options::{Format, Paper};
use super::paper::ruler;
use super::write::{self, Use};
use crate::{Colour, Error, convex, model};

/// Lengths are millimetres.
const MARGIN: f64 = 12.0;
const GAP: f64 = 4.0;
const FOOT: f64 = 10.0;
const HEADING: f64 = 3.0;

const BLACK: Colour = Colour([0; 3]);

/// The bytes of a sheet with each die's faces, lettered as its model would be. A PDF takes as many
/// pages of the paper as it needs, and any other format is one page of any length.
pub fn faces(
    title: &str,
    dice: &[(&Die, &model::Options)],
    paper: Paper,
    format: Format,
) -> Result<Vec<u8>, Error> {
    let mut room = paper.size() - 2.0 * MARGIN - dvec2(0.0, FOOT);
    let mut rows = Vec::new();
    for &(die, options) in dice {
        rows.extend(rows_of(die, options, room.x)?);
    }
    let size = |row: &Canvas| row.bounds().1 - row.bounds().0;
    if format != Format::Pdf {
        room = rows
            .iter()
            .map(size)
            .fold(room.with_y(-GAP), |all, own| dvec2(all.x.max(own.x), all.y + own.y + GAP));
    }
    let is_too_large = format == Format::Png && room.element_product() > 1e6;
    if is_too_large || rows.iter().any(|row| size(row).cmpgt(room + 1e-6).any()) {
        let cause =
            format!("the faces do not fit on a page; write an .svg file or give a smaller {Size}");
        return Err(Error::Fit(cause));
    }
    let (mut pages, mut left) = (Vec::<Page>::new(), 0.0);
    for row in rows {
        let height = size(&row).y;
        if height > left + 1e-6 {
            let mut page =
                Page { size: room + 2.0 * MARGIN + dvec2(0.0, FOOT), canvas: Canvas::default() };
            ruler(&mut page.canvas, page.size.x);
            pages.push(page);
            left = room.y;
        }
        let page = pages.last_mut().expect("the first row opens a page");
        page.canvas.add(row, 1.0, dvec2(MARGIN, MARGIN + FOOT + left - height), Align::Left);
        left -= height + GAP;
    }
    Ok(match format {
        Format::Pdf => write::pdf(title, &pages, Use::TrueSize),
        Format::Svg => write::svg(title, &pages[0]),
        Format::Png => write::png(&pages[0]),
    })
}

/// A die's faces in the order of their labels, each upright, in rows under its name.
fn rows_of(die: &Die, options: &model::Options, width: f64) -> Result<Vec<Canvas>, Error> {
    let (die, solid, placed) = model::lay_out(die, options)?;
    let (fill, ink) = (options.lettering.colour, options.lettering.ink);
    let ink = ink.or(fill.map(Colour::ink)).unwrap_or(BLACK);
    let mut order = Vec::from_iter(0..solid.flats().len());
    order.sort_by_key(|&face| die.labels().get(face).map_or((1, 0), |&label| (0, label)));

    let (mut rows, mut used) = (Vec::<Canvas>::new(), f64::INFINITY);
    for face in order {
        let (polygon, own) = (&solid.faces[face].polygon, placed.iter().filter(|p| p.face == face));
        let on_its_side = -convex::walls(polygon).next().map_or(DVec2::Y, |wall| wall.normal);
        let up =
            own.clone().max_by_key(|placed| placed.label).map_or(on_its_side, |placed| placed.up);
        let upright = DAffine2::from_angle(up.angle_to(DVec2::Y));
        let (mut cell, outline) = (Canvas::default(), convex::moved(polygon, upright));
        fill.into_iter().for_each(|colour| cell.fill(vec![outline.clone()], colour));
        let (low, high) = convex::bounds(&outline);
        cell.ring(outline, BLACK, 0.1);
        own.for_each(|placed| cell.ink(placed.outline().moved(upright), &placed.figure.text, ink));
        if used + high.x - low.x > width {
            rows.push(Canvas::default());
            used = 0.0;
        }
        rows.last_mut().expect("the first face opens a row").add(
            cell,
            1.0,
            dvec2(used, 0.0),
            Align::Left,
        );
        used += high.x - low.x + GAP;
    }
    let name = options.title.as_deref().unwrap_or(solid.shape.name());
    if !name.is_empty() {
        let (words, top) =
            (format!("{name}, {} mm", (solid.size * 100.0).round() / 100.0), rows[0].bounds().1.y);
        rows[0].add(heading(&words, HEADING, width), 1.0, dvec2(0.0, top + GAP), Align::Left);
    }
    Ok(rows)
}
