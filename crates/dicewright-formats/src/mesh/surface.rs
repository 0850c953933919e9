//! Checks that a mesh is one closed, solid object, and brings it to unit size.

use std::collections::{BTreeMap, HashMap};

use glam::{DVec3, I64Vec3};
use itertools::{Itertools, iproduct};

use super::soup::{Soup, damaged};
use crate::Error;

/// Gaps narrower than this come from rounded coordinates, and are not holes.
const CRACK: f64 = 2e-3;

/// A mesh thinner than this is flat.
const FLAT: f64 = 2e-3;

/// The mesh with each vertex once, centred on the origin with a radius of one.
pub(super) fn prepare(mut soup: Soup) -> Result<Soup, Error> {
    if soup.triangles.is_empty() {
        return Err(damaged("the mesh has no faces: it is empty or cut off"));
    }
    if !soup.points.iter().all(|point| point.is_finite()) {
        return Err(damaged("a coordinate is NaN or infinite, not a finite number"));
    }
    let mut known = HashMap::new();
    // Adding zero turns -0 into 0.
    weld(&mut soup, |point, new| {
        *known.entry((point + 0.0).to_array().map(f64::to_bits)).or_insert(new)
    });
    drop(known);
    soup.rounding /= normalise(&mut soup.points).ok_or_else(flat)?;
    if thickness(&soup.points) < FLAT {
        return Err(flat());
    }
    if loose_edges(&soup).iter().any(|&(_, uses)| uses == 1) {
        close_cracks(&mut soup);
        if has_hole(&soup) {
            return Err(Error::Mesh(
                "the mesh is open: it has a hole, or the file is cut off; close it and export it again".into(),
            ));
        }
    }
    check_one_piece(&soup)?;
    Ok(soup)
}

pub(super) fn flat() -> Error {
    Error::Mesh("the mesh is flat; a die must be a solid".into())
}

/// Renumbers the vertices in use. `identify` returns a point's number, or the new one offered.
fn weld(soup: &mut Soup, mut identify: impl FnMut(DVec3, u32) -> u32) {
    let old = std::mem::take(&mut soup.points);
    let mut numbers = vec![None; old.len()];
    for vertex in soup.triangles.as_flattened_mut() {
        let (point, new) = (old[*vertex as usize], soup.points.len() as u32);
        *vertex = *numbers[*vertex as usize].get_or_insert_with(|| identify(point, new));
        if *vertex == new {
            soup.points.push(point);
        }
    }
    soup.triangles.retain(|[a, b, c]| a != b && b != c && c != a);
}

fn close_cracks(soup: &mut Soup) {
    let mut cells: HashMap<I64Vec3, Vec<(DVec3, u32)>> = HashMap::new();
    let cell = |point: DVec3| (point / (2.0 * CRACK)).floor().as_i64vec3();
    weld(soup, |point, new| {
        let around =
            iproduct!(0..2, 0..2, 0..2).map(|step| cell(point - CRACK) + I64Vec3::from(step));
        let mut near = around.filter_map(|cell| cells.get(&cell)).flatten();
        if let Some(&(_, number)) = near.find(|(other, _)| other.distance(point) < CRACK) {
            return number;
        }
        cells.entry(cell(point)).or_default().push((point, new));
        new
    });
}

/// Returns the radius that the points had.
fn normalise(points: &mut [DVec3]) -> Option<f64> {
    let (low, high) = points.iter().map(|&p| (p, p)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    // Halving first keeps the largest coordinates from overflowing.
    let (middle, size) = (low / 2.0 + high / 2.0, (high / 2.0 - low / 2.0).max_element());
    points.iter_mut().for_each(|point| *point = (*point - middle) / size);
    let centre = points.iter().sum::<DVec3>() / points.len() as f64;
    let radius = points.iter().map(|point| point.distance(centre)).fold(0.0, f64::max);
    points.iter_mut().for_each(|point| *point = (*point - centre) / radius);
    points.iter().all(|point| point.is_finite()).then_some(size * radius)
}

/// The height of the points over a wide triangle among them.
fn thickness(points: &[DVec3]) -> f64 {
    let furthest = |distance: &dyn Fn(DVec3) -> f64| {
        points
            .iter()
            .copied()
            .max_by(|&a, &b| distance(a).total_cmp(&distance(b)))
            .unwrap_or_default()
    };
    let a = furthest(&DVec3::length);
    let along = furthest(&|p| p.distance(a)) - a;
    let across = furthest(&|p| (p - a).cross(along).length()) - a;
    let normal = along.cross(across).normalize_or_zero();
    points.iter().map(|&p| (p - a).dot(normal).abs()).fold(0.0, f64::max)
}

/// The edges on an odd number of triangles, with that number.
fn loose_edges(soup: &Soup) -> Vec<([u32; 2], usize)> {
    let edges = soup.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let counted = edges.map(|[a, b]| [a.min(b), a.max(b)]).sorted_unstable().dedup_with_count();
    counted.filter(|(uses, _)| uses % 2 == 1).map(|(uses, edge)| (edge, uses)).collect()
}

/// Loose edges form loops. One round a T-junction has no area, and one round a doubled triangle
/// has no edge that is used only once. Any other is the rim of a hole.
fn has_hole(soup: &Soup) -> bool {
    let edges = loose_edges(soup);
    let mut exits: BTreeMap<u32, Vec<usize>> = BTreeMap::new();
    for (index, (ends, _)) in edges.iter().enumerate() {
        ends.iter().for_each(|&end| exits.entry(end).or_default().push(index));
    }
    let mut walked = vec![false; edges.len()];
    let mut place_on_path = vec![None; soup.points.len()];
    for &([start, _], _) in &edges {
        // Each step is a vertex, and whether the edge that leaves it is used once.
        let (mut path, mut here) = (Vec::<(u32, bool)>::new(), start);
        while let Some(edge) = exits.get_mut(&here).and_then(Vec::pop) {
            if std::mem::replace(&mut walked[edge], true) {
                continue;
            }
            let ([a, b], uses) = edges[edge];
            place_on_path[here as usize] = Some(path.len());
            path.push((here, uses == 1));
            here = if here == a { b } else { a };
            let Some(place) = place_on_path[here as usize] else { continue };
            let rim = path.split_off(place);
            rim.iter().for_each(|&(vertex, _)| place_on_path[vertex as usize] = None);
            let corners = rim.iter().map(|&(vertex, _)| soup.points[vertex as usize]);
            let sides = corners.circular_tuple_windows::<(_, _)>();
            let area = sides.clone().map(|(a, b)| a.cross(b)).sum::<DVec3>().length() / 2.0;
            let length: f64 = sides.map(|(a, b)| a.distance(b)).sum();
            if rim.iter().any(|&(_, once)| once) && 2.0 * area > CRACK * length {
                return true;
            }
        }
    }
    false
}

/// Numerals may be bodies of their own, but they lie within the bounds of the die.
fn check_one_piece(soup: &Soup) -> Result<(), Error> {
    let pieces = soup.pieces();
    let mut boxes = BTreeMap::new();
    for (vertex, &point) in (0..).zip(&soup.points) {
        let (low, high) = boxes.entry(pieces.find(vertex)).or_insert((point, point));
        (*low, *high) = (low.min(point), high.max(point));
    }
    let size = |(low, high): &&(DVec3, DVec3)| low.distance(*high);
    let Some(&(low, high)) = boxes.values().max_by(|a, b| size(a).total_cmp(&size(b))) else {
        return Ok(());
    };
    let margin = 0.05 * low.distance(high);
    let sticks_out =
        |(min, max): &&(DVec3, DVec3)| (low - *min).max(*max - high).max_element() > margin;
    match boxes.values().filter(sticks_out).count() {
        0 => Ok(()),
        others => Err(Error::Mesh(format!(
            "the mesh has {} separate pieces; export one die, without supports",
            others + 1
        ))),
    }
}
