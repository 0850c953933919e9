//! Telling a dent, such as engraving, from a mesh that is another shape than its hull.

use std::fmt;

use itertools::Itertools;
use manifold_rust::disjoint_sets::DisjointSets;

use super::facets::Facets;
use super::landing::Choice;
use super::overlay::Overlay;
use super::soup::Soup;

/// Only the largest facets are looked at, which bounds the work.
const MOST_FACETS: usize = 200;

/// A triangle covers a facet if it is no deeper than the first of these, and the cosine of its
/// slope is at least the second. One is for a worn face, and one for a flat face inside a rim.
const COVERS: [(f64, f64); 2] = [(0.01, 0.9), (0.15, 0.99999)];

/// How much deeper the first kind may lie in a face that is known to be one.
const DISH: f64 = 0.04;

/// A facet spans empty space if the mesh covers less than this share of it.
const LEAST_COVER: f64 = 0.25;

/// No engraving is this deep.
const DEEPEST_DENT: f64 = 0.25;

/// A share of the hull's area that is too small to matter.
const NEGLIGIBLE: f64 = 0.01;

/// A way in which a mesh is more than dented.
#[derive(Clone, Copy, Debug)]
pub(super) enum Concavity {
    Hole,
    Hollow,
    Spikes,
}

impl fmt::Display for Concavity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Hole => "it has a hole through it",
            Self::Hollow => "it has a hollow that is too deep to be engraving",
            Self::Spikes => "parts stick out of it, such as a star's points, supports or fins",
        })
    }
}

/// `choice` has the faces that were found on the hull.
pub(super) fn find(soup: &Soup, hull: &Facets, choice: &Choice) -> Option<Concavity> {
    // A bent face may be folded inward. Supports never leave the hull a catalogue solid, so there
    // a shallow gap is a dished face.
    let slack = 2.0 * choice.candidate.bend() + choice.recognised.as_ref().map_or(0.0, |_| DISH);
    let (outside, handles) = outer_surface(soup);
    let negligible = NEGLIGIBLE * hull.facets.iter().map(|facet| facet.area).sum::<f64>();
    let mut overlay = Overlay::new(&choice.candidate.shape)?;
    let corners = outside.iter().map(|&triangle| soup.corners(triangle));
    let deep = corners.filter(|&[a, b, c]| overlay.over((a + b + c) / 3.0).1 > DEEPEST_DENT);
    if handles > 0 {
        Some(Concavity::Hole)
    } else if area_over_nothing(soup, hull, slack) > negligible {
        Some(Concavity::Spikes)
    } else {
        let area: f64 = deep.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum();
        (area > negligible).then_some(Concavity::Hollow)
    }
}

/// The triangles of the piece that reaches furthest, and so is no cavity or inlay, and the number
/// of holes through it. That follows from Euler's formula, and is 0 if its edges do not pair up.
fn outer_surface(soup: &Soup) -> (Vec<[u32; 3]>, usize) {
    let pieces = soup.pieces();
    let furthest = soup.points.iter().map(|point| point.length()).position_max_by(f64::total_cmp);
    let outer = pieces.find(furthest.unwrap_or(0) as u32);
    let triangles = soup.triangles.iter().filter(|triangle| pieces.find(triangle[0]) == outer);
    let triangles = triangles.copied().collect_vec();

    // Each side is its two vertices, and the corners of its triangle that lie on them.
    let vertex = |corner: u32| triangles.as_flattened()[corner as usize];
    let sides = (0..3 * triangles.len() as u32).map(|from| {
        let to = from / 3 * 3 + (from + 1) % 3;
        let corners = if vertex(from) < vertex(to) { [from, to] } else { [to, from] };
        (corners.map(vertex), corners)
    });
    let sides = sides.sorted_unstable().collect_vec();
    // Where two parts only touch at a point, each has a vertex of its own there.
    let (fans, sheets) =
        (DisjointSets::new(sides.len() as u32), DisjointSets::new(triangles.len() as u32));
    for edge in sides.chunk_by(|a, b| a.0 == b.0) {
        let [(_, first), (_, second)] = edge else { return (triangles, 0) };
        fans.unite(first[0], second[0]);
        fans.unite(first[1], second[1]);
        sheets.unite(first[0] / 3, second[0] / 3);
    }
    let count = |sets: &DisjointSets, size: usize| {
        (0..size as u32).filter(|&at| sets.find(at) == at).count()
    };
    let (vertices, sheets) = (count(&fans, sides.len()), count(&sheets, triangles.len()));
    let handles = (2 * sheets + sides.len() / 2).saturating_sub(vertices + triangles.len()) / 2;
    (triangles, handles)
}

/// The area of the facets that have next to no mesh in them. Even an engraved face has plenty.
fn area_over_nothing(soup: &Soup, hull: &Facets, slack: f64) -> f64 {
    let mut facets = hull.largest_first();
    facets.truncate(MOST_FACETS);
    let planes = facets.iter().map(|f| (f.normal(), f.normal().dot(f.centre()))).collect_vec();
    let mut covered = vec![0.0; facets.len()];
    for &triangle in &soup.triangles {
        let [a, b, c] = soup.corners(triangle);
        let (centre, vector_area) = ((a + b + c) / 3.0, (b - a).cross(c - a) / 2.0);
        let size = vector_area.length();
        for (covered, &(normal, height)) in covered.iter_mut().zip(&planes) {
            let (area, depth) = (normal.dot(vector_area).abs(), height - normal.dot(centre));
            if COVERS.iter().any(|&(near, level)| depth < near + slack && area > level * size) {
                *covered += area;
            }
        }
    }
    let bare = facets.iter().zip(covered).filter(|(f, covered)| *covered < LEAST_COVER * f.area);
    bare.map(|(facet, _)| facet.area).sum()
}
