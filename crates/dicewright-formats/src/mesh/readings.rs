//! The ways in which a hull could be a die: as it is, with bevels left out, or with bent faces.

use dicewright_core::{MAX_FACES, Shape};
use glam::DVec3;
use itertools::Itertools;

use super::facets::Facets;
use super::hull::Hull;
use super::solid;

/// Faces are at least this many times the area of anything left out as a bevel.
const LEAST_AREA_GAP: f64 = 1.5;

/// Faces cover at least this share of a bevelled or rounded die.
const LEAST_COVER: f64 = 0.2;

/// A fold within a face is at most this many degrees, and [`LEAST_FOLD_GAP`] times flatter than
/// any edge.
const STEEPEST_FOLD: f64 = 20.0;
const LEAST_FOLD_GAP: f64 = 2.5;

/// How far a corner of a bent face may be from the face's plane.
const DEEPEST_BEND: f64 = 0.05;

/// One way to see a hull as a polyhedron.
#[derive(Clone)]
pub(super) struct Reading {
    pub(super) shape: Shape,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// Every facet is a face.
    Whole,
    /// `left_out` facets are bevels. The smallest face is `gap` times the largest of them.
    Bevelled { left_out: usize, gap: f64 },
    /// The faces are made of `pieces` facets, and are out of flat by `bend`.
    Bent { pieces: usize, bend: f64 },
}

fn noise(facets: &Facets) -> f64 {
    (10.0 * facets.tolerance).clamp(1e-3, 0.03)
}

/// Every facet as a face.
pub(super) fn whole(hull: &Hull, facets: &Facets) -> Vec<Reading> {
    let shapes = solid::from_corners(hull, facets).into_iter();
    let shapes = shapes.chain(solid::from_planes(&facets.facets, noise(facets)));
    shapes.map(|shape| Reading { shape, kind: Kind::Whole }).collect()
}

/// The largest facets as faces: down to each wide gap in the areas, or `wanted` of them.
pub(super) fn bevelled(facets: &Facets, wanted: Option<usize>) -> Vec<Reading> {
    let sorted = facets.largest_first();
    let area = |count: usize| sorted[..count].iter().map(|facet| facet.area).sum::<f64>();
    let total = area(sorted.len());
    let readings = (4..sorted.len().min(MAX_FACES + 1)).flat_map(|count| {
        let gap = sorted[count - 1].area / sorted[count].area;
        let is_cut = match wanted {
            // Between facets of equal size the choice would be arbitrary.
            Some(wanted) => count == wanted && gap > 1.02,
            None => gap >= LEAST_AREA_GAP && area(count) >= LEAST_COVER * total,
        };
        let shapes = is_cut.then(|| solid::from_planes(&sorted[..count], noise(facets)));
        let kind = Kind::Bevelled { left_out: sorted.len() - count, gap };
        shapes.into_iter().flatten().map(move |shape| Reading { shape, kind })
    });
    readings.collect()
}

/// Facets joined across shallow folds, or across as many folds as leaves `wanted` faces. The
/// fewest faces come first.
pub(super) fn bent(hull: &Hull, facets: &Facets, wanted: Option<usize>) -> Vec<Reading> {
    let angles =
        facets.folds(hull).into_iter().map(|fold| fold.2).sorted_by(f64::total_cmp).collect_vec();
    let limits = match wanted {
        Some(wanted) => {
            let enough =
                angles.partition_point(|&angle| facets.unfolded(hull, angle).count() > wanted);
            angles.get(enough).copied().into_iter().collect_vec()
        }
        None => {
            let is_gap = |&(&fold, &edge): &(&f64, &f64)| {
                fold <= STEEPEST_FOLD && edge >= LEAST_FOLD_GAP * fold
            };
            angles.iter().tuple_windows().filter(is_gap).map(|(&fold, _)| fold).collect()
        }
    };
    let readings = limits.into_iter().rev().flat_map(|limit| {
        let joined = facets.unfolded(hull, limit);
        let (pieces, bend) = (facets.count(), joined.bend(hull));
        let allowed = wanted.map_or(bend <= DEEPEST_BEND, |wanted| wanted == joined.count());
        let readings = allowed.then(|| whole(hull, &joined)).into_iter().flatten();
        readings.map(move |reading| Reading { kind: Kind::Bent { pieces, bend }, ..reading })
    });
    readings.collect()
}

/// Whether no edge is under half the longest. A bevel is narrow, so such a shape has none, and
/// the small faces of a truncated tetrahedron count.
pub(super) fn has_even_edges(shape: &Shape) -> bool {
    let Some(geometry) = shape.geometry() else { return false };
    let ends =
        shape.edges().iter().map(|edge| edge.vertices.map(|v| DVec3::from(geometry.vertices()[v])));
    let lengths = ends.map(|[a, b]| a.distance(b));
    lengths.minmax().into_option().is_some_and(|(shortest, longest)| 2.0 * shortest >= longest)
}
