//! The paper model: a net at true size, with a glue tab on one side of each cut edge.

use dicewright_core::Setting::Size;
use dicewright_core::{Kinds, On};
use glam::{DVec2, dvec2};
use itertools::Itertools;

use super::canvas::{Align, Canvas, Page};
use super::drawing::Drawing;
use super::patch::Patch;
use super::{faces, route, sums};
use crate::convex::{self, HalfPlane};
use crate::lettering::{Kind, Spots};
use crate::net::{self, Net};
use crate::sized_shape::SizedShape;
use crate::{Colour, Error, Font, Mark, Reading};

/// Lengths on the sheet, in millimetres.
const MARGIN: f64 = 12.0;
const HEAD: f64 = 16.0;
const FOOT: f64 = 12.0;
const WIDEST_TAB: f64 = 7.0;

const TAB: Colour = Colour([222, 224, 228]);

/// A tab on the side of `face` that is glued under `under`.
struct Tab {
    face: usize,
    under: usize,
    polygon: Vec<DVec2>,
}

pub(super) fn sheets(drawing: &Drawing) -> Result<Vec<Page>, Error> {
    let (solid, paper) = (&drawing.solid, drawing.options.paper);
    let size = paper.size();
    let width = size.x - 2.0 * MARGIN;
    let legends = || {
        let (mut canvas, mut top) = (Canvas::default(), MARGIN + FOOT);
        for legend in [route::legend(drawing, width), sums::legend(drawing)] {
            if !legend.items.is_empty() {
                let (low, high) = legend.bounds();
                let scale = (width / (high.x - low.x)).min(1.0);
                top += canvas.add(legend, scale, dvec2(MARGIN, top), Align::Left) + 4.0;
            }
        }
        (canvas, top)
    };
    let room = dvec2(width, size.y - MARGIN - HEAD - legends().1);
    let tab_width = (0.2 * solid.size).min(WIDEST_TAB);
    let (net, sheet_of) = Net::on_sheets(solid, room - 2.0 * tab_width, 2.0 * tab_width + 2.0)
        .ok_or_else(|| {
            Error::Fit(format!(
                "a face of a {} mm die does not fit on {paper} paper; give a smaller {Size}",
                solid.size
            ))
        })?;
    let tabs = tabs(solid, &net, tab_width);
    let count = sheet_of.iter().max().map_or(1, |last| last + 1);
    let reading = match drawing.options.lettering.reading(&solid.shape)? {
        _ if drawing.on() != On::Faces => format!("The labels are on the {}.", drawing.on()),
        Reading::Corner | Reading::Edge if drawing.spots == Spots::OnOwnFaces => {
            Reading::Bottom.to_string()
        }
        reading => reading.to_string(),
    };
    let sheet = |number: usize| {
        let model = cut_out(drawing, &net, &tabs, |face| sheet_of[net.faces[face].piece] == number);
        let (mut canvas, floor) = legends();
        let (low, high) = model.bounds();
        canvas.add(
            model,
            1.0,
            dvec2(size.x / 2.0, floor + (room.y - high.y + low.y) / 2.0),
            Align::Centre,
        );
        let heading = drawing.heading(4.0, width);
        canvas.add(heading, 1.0, dvec2(MARGIN, size.y - MARGIN - 5.0), Align::Left);
        let facts = format!("{} mm. Sheet {} of {count}. {reading}", solid.size, number + 1);
        canvas.caption(
            &facts,
            dvec2(MARGIN, size.y - MARGIN - 10.5),
            2.3,
            Align::Left,
            Colour::GREY,
        );
        instructions(&mut canvas, size.x, drawing.on());
        Page { size, canvas }
    };
    Ok((0..count).map(sheet).collect())
}

fn instructions(canvas: &mut Canvas, page_width: f64, on: Kinds) {
    let lines = [
        "Cut along solid lines. Fold away from you along dashed lines.",
        match on.single() {
            Some(On::Faces) => "Glue each grey tab under the face that it names.",
            _ => "Glue each grey tab under the side that has the same labels.",
        },
    ];
    for (line, y) in lines.into_iter().zip([4.5, 0.0]) {
        canvas.caption(line, dvec2(MARGIN, MARGIN + y), 2.3, Align::Left, Colour::GREY);
    }
    ruler(canvas, page_width);
}

/// A rule at the foot of a page, to show whether the printer scaled it.
pub(super) fn ruler(canvas: &mut Canvas, page_width: f64) {
    let end = dvec2(page_width - MARGIN, MARGIN);
    let ruler = [dvec2(-50.0, 1.5), dvec2(-50.0, 0.0), DVec2::ZERO, dvec2(0.0, 1.5)];
    canvas.line(ruler.map(|point| end + point).into(), Colour::INK, 0.2, None);
    canvas.caption(
        "50 mm when printed at 100%",
        end + dvec2(-25.0, 2.5),
        2.0,
        Align::Centre,
        Colour::GREY,
    );
}

/// The faces and tabs of one sheet.
fn cut_out(drawing: &Drawing, net: &Net, tabs: &[Tab], is_here: impl Fn(usize) -> bool) -> Canvas {
    let faces = (0..net.faces.len()).filter(|&face| is_here(face));
    let patches =
        faces.map(|face| Patch::flat(drawing, face, net.faces[face].motion)).collect_vec();
    let tabs = tabs.iter().filter(|tab| is_here(tab.face) && !tab.polygon.is_empty()).collect_vec();
    let edges = |canvas: &mut Canvas| {
        for tab in &tabs {
            canvas.fill(vec![tab.polygon.clone()], TAB);
            let patch = &net.faces[tab.face].polygon;
            let side = drawing.solid.side_towards(tab.face, tab.under);
            let fold = HalfPlane::left_of(patch[side], patch[(side + 1) % patch.len()]);
            for (from, to) in
                convex::sides(&tab.polygon).filter(|(a, b)| fold.room(a.midpoint(*b)) < -1e-6)
            {
                canvas.line(vec![from, to], Colour::INK, 0.2, None);
            }
            name_tab(canvas, drawing, tab);
        }
        for patch in &patches {
            for (side, &other) in patch.sides.iter().zip(drawing.solid.shape.neighbors(patch.face))
            {
                let has_tab = tabs.iter().any(|tab| (tab.face, tab.under) == (patch.face, other));
                match net.hinged(patch.face, other) {
                    true if patch.face > other => {}
                    false if !has_tab => canvas.line(side.clone(), Colour::INK, 0.2, None),
                    _ => canvas.line(side.clone(), Colour::GREY, 0.15, Some(0.8)),
                }
            }
        }
    };
    faces::paint(drawing, &patches, edges, |_| true)
}

/// Writes on a tab what is written on the face that will hide it.
fn name_tab(canvas: &mut Canvas, drawing: &Drawing, tab: &Tab) {
    let Some(&label) = drawing.face_labels().get(tab.under) else { return };
    // A d4 shows no face's own label, so there the tab names the one number that its face lacks.
    let is_by_corners = drawing.solid.is_read_at_corners() && drawing.spots == Spots::AsPlayed;
    let prefix = if is_by_corners { "no " } else { "" };
    let figure = drawing.placed.iter().find(|placed| placed.label == label).map(|p| &p.figure);
    let (name, outline) = match figure {
        None => ("(bare)".to_owned(), Font::caption("(bare)")),
        Some(figure) if matches!(figure.kind, Kind::Logo | Kind::Text) => {
            let lead = Font::caption(prefix).centred();
            let mut outline = figure.outline.centred();
            outline = outline.shifted(dvec2(lead.bounds().1.x + 0.4 + outline.bounds().1.x, 0.0));
            outline.0.extend(lead.0);
            (format!("{prefix}{}", drawing.die.label_set().word(label)), outline)
        }
        Some(figure) => {
            let dot = if figure.mark == Mark::None { "" } else { "." };
            let name = format!("{prefix}{}{dot}", figure.text);
            let outline = Font::caption(&name);
            (name, outline)
        }
    };
    let tallest = if figure.is_some_and(|figure| figure.kind == Kind::Logo) { 4.5 } else { 2.2 };
    let (centre, radius) = convex::incircle(&tab.polygon);
    canvas.emblem(&outline, &name, (centre, 0.85 * radius), tallest, Colour::GREY);
}

/// For each cut edge, a tab on whichever of its two sides has more room.
fn tabs(solid: &SizedShape, net: &Net, width: f64) -> Vec<Tab> {
    let mut tabs: Vec<Tab> = Vec::new();
    for edge in solid.shape.edges().iter().filter(|edge| !net.hinged(edge.faces[0], edge.faces[1]))
    {
        let [a, b] = edge.faces;
        let [first, second] = [(a, b), (b, a)].map(|(face, under)| {
            let piece = net.faces[face].piece;
            let others = net
                .faces
                .iter()
                .enumerate()
                .filter(|&(other, flat)| flat.piece == piece && other != face);
            let earlier = tabs.iter().filter(|tab| net.faces[tab.face].piece == piece);
            let obstacles = others
                .map(|(_, flat)| &flat.polygon)
                .chain(earlier.map(|tab| &tab.polygon))
                .map(Vec::as_slice);
            Tab {
                face,
                under,
                polygon: obstacles.fold(full_tab(solid, net, face, under, width), keep_clear),
            }
        });
        let second_is_larger = convex::area(&second.polygon) > 1.001 * convex::area(&first.polygon);
        tabs.push(if second_is_larger { second } else { first });
    }
    tabs
}

/// A tab with sloping ends, trimmed to the face that will hide it.
fn full_tab(solid: &SizedShape, net: &Net, face: usize, under: usize, width: f64) -> Vec<DVec2> {
    let cover = net::unfold(solid, face, &net.faces[face].polygon, under);
    let (from, to) = solid.faces[under].side(solid.side_towards(under, face));
    let along = (to - from).normalize();
    let width = width.min(0.4 * from.distance(to));
    let tab =
        [from, to, to + width * (along.perp() - along), from + width * (along.perp() + along)];
    convex::moved(&convex::clip(&solid.faces[under].polygon, convex::walls(&tab).skip(1)), cover)
}

/// Cuts a tab back to whichever side of an obstacle costs it least.
fn keep_clear(tab: Vec<DVec2>, obstacle: &[DVec2]) -> Vec<DVec2> {
    if tab.is_empty() || obstacle.is_empty() || convex::apart(&tab, obstacle, -1e-6) {
        return tab;
    }
    let outside = |wall: HalfPlane| {
        convex::clip(&tab, [HalfPlane { normal: -wall.normal, offset: -wall.offset }])
    };
    let remnants = convex::walls(obstacle).map(outside);
    remnants.max_by(|a, b| convex::area(a).total_cmp(&convex::area(b))).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use dicewright_core::catalogue;

    use super::*;

    #[test]
    fn every_cut_edge_has_one_tab_that_hangs_from_it_and_covers_nothing() {
        let named = catalogue::ENTRIES.iter().map(|entry| entry.name);
        for (name, size) in named.chain(["d34", "sphere-50"]).cartesian_product([40.0, 100.0]) {
            let solid = SizedShape::new(&catalogue::shape(name).unwrap(), Some(size)).unwrap();
            let sheet = dvec2(170.0, 230.0);
            let (net, sheet_of) = Net::on_sheets(&solid, sheet, 16.0).unwrap();
            let tabs = tabs(&solid, &net, WIDEST_TAB);
            let folds = solid.faces.len() - sheet_of.len();
            assert_eq!(tabs.len() + folds, solid.shape.edges().len(), "{name}");
            for tab in &tabs {
                let corners = convex::sides(&net.faces[tab.face].polygon)
                    .nth(solid.side_towards(tab.face, tab.under));
                let (from, to) = corners.unwrap();
                let on_tab = |p: DVec2| {
                    convex::nearest_on_boundary(&tab.polygon, p).unwrap().distance(p) < 1e-6
                };
                assert!(on_tab(from) && on_tab(to), "{name} at {size}");
            }
            let (low, high) = convex::bounds(net.faces.iter().flat_map(|flat| &flat.polygon));
            assert!(
                low.min_element() > -1e-6 && (high - sheet).max_element() < 1e-6,
                "{name} at {size}"
            );
            let faces = net.faces.iter().map(|flat| (sheet_of[flat.piece], &flat.polygon));
            let all = faces
                .chain(tabs.iter().map(|tab| (sheet_of[net.faces[tab.face].piece], &tab.polygon)));
            for (a, b) in all.tuple_combinations() {
                assert!(a.0 != b.0 || convex::apart(a.1, b.1, -1e-5), "{name} at {size}");
            }
        }
    }
}
