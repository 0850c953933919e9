//! Ways to lay one shape on another, or on itself.
//!
//! A map between polyhedra is fixed by where it sends one side of one face, and whether it
//! mirrors. Trying each such choice finds them all; coordinates then say which are rigid.

use std::collections::HashSet;

use glam::{DMat3, DVec3};

use crate::Place;
use crate::topology::Topology;

/// A motion is a symmetry when it brings every vertex within this share of the radius of another.
pub(crate) const RIGID_TOLERANCE: f64 = 5e-3;

/// A one-to-one map of faces that keeps every contact between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FaceMap {
    faces: Vec<u16>,
    vertices: Vec<u16>,
    mirrors: bool,
}

/// What a rotation or a reflection does to the places of a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symmetry {
    /// Where each place goes.
    pub images: Vec<Place>,
    /// Whether it takes a reflection to move them so.
    pub mirrors: bool,
}

impl FaceMap {
    /// Where a face goes.
    pub fn face(&self, face: usize) -> usize {
        self.faces[face].into()
    }

    /// Where a vertex goes.
    pub fn vertex(&self, vertex: usize) -> usize {
        self.vertices[vertex].into()
    }

    /// Whether the map swaps left and right. A rotation does not.
    pub fn mirrors(&self) -> bool {
        self.mirrors
    }
}

/// Every map from `from` onto `to`, those that mirror last. For a shape and itself, the identity comes first.
pub(crate) fn isomorphisms(from: &Topology, to: &Topology) -> Vec<FaceMap> {
    if from.faces.len() != to.faces.len() || from.rings.len() != to.rings.len() {
        return Vec::new();
    }
    let mut maps = Vec::new();
    for mirrors in [false, true] {
        for (face, corners) in to.faces.iter().enumerate() {
            maps.extend(
                (0..corners.len()).filter_map(|side| spread(from, to, face, side, mirrors)),
            );
        }
    }
    maps
}

/// Sends side 0 of face 0 to the given side, and follows the consequences from face to face.
fn spread(
    from: &Topology,
    to: &Topology,
    face: usize,
    side: usize,
    mirrors: bool,
) -> Option<FaceMap> {
    const UNSET: u16 = u16::MAX;
    let mut faces = vec![UNSET; from.faces.len()];
    let mut vertices = vec![UNSET; from.rings.len()];
    let side_towards =
        |t: &Topology, f: usize, n: usize| t.neighbors[f].iter().position(|&x| x == n);
    faces[0] = face as u16;
    let mut open = vec![(0, 0, face, side)];
    while let Some((source, source_side, image, image_side)) = open.pop() {
        let sides = from.faces[source].len();
        if to.faces[image].len() != sides {
            return None;
        }
        for turn in 0..sides {
            let here = (source_side + turn) % sides;
            let there = (image_side + if mirrors { sides - turn } else { turn }) % sides;
            let corner = from.faces[source][here];
            let corner_image = to.faces[image][(there + usize::from(mirrors)) % sides];
            if from.rings[corner].len() != to.rings[corner_image].len() {
                return None;
            }
            vertices[corner] = corner_image as u16;
            let (next, next_image) = (from.neighbors[source][here], to.neighbors[image][there]);
            if faces[next] == UNSET {
                faces[next] = next_image as u16;
                let back = side_towards(from, next, source)?;
                open.push((next, back, next_image, side_towards(to, next_image, image)?));
            } else if usize::from(faces[next]) != next_image {
                return None;
            }
        }
    }
    Some(FaceMap { faces, vertices, mirrors })
}

/// The rotation or reflection nearest to a matrix: the orthogonal factor of its polar
/// decomposition, by Newton's iteration. It is not finite if the matrix is singular.
pub fn nearest_orthogonal(mut matrix: DMat3) -> DMat3 {
    for _ in 0..60 {
        let next = (matrix + matrix.inverse().transpose()) * 0.5;
        let settled = next.abs_diff_eq(matrix, 1e-15);
        matrix = next;
        if settled {
            break;
        }
    }
    matrix
}

/// The rotation or reflection that takes the points of `from` nearest to their images.
pub(crate) fn best_motion(from: &[DVec3], image: impl Fn(usize) -> DVec3) -> DMat3 {
    let outer = |a: DVec3, b: DVec3| DMat3::from_cols(a * b.x, a * b.y, a * b.z);
    nearest_orthogonal(from.iter().enumerate().map(|(i, &p)| outer(image(i), p)).sum())
}

/// How far that motion leaves any point from its image.
pub(crate) fn misfit(from: &[DVec3], image: impl Fn(usize) -> DVec3) -> f64 {
    let motion = best_motion(from, &image);
    if !motion.is_finite() {
        return f64::INFINITY;
    }
    from.iter().enumerate().map(|(i, &p)| (motion * p).distance(image(i))).fold(0.0, f64::max)
}

/// The members of `group` whose misfit is within `tolerance`.
///
/// Two motions that each nearly fit may compose to one that does not, so the tolerance is halved
/// until the survivors form a group. Counting classes is only right over a group.
pub(crate) fn subgroup_within(
    topology: &Topology,
    group: Vec<FaceMap>,
    mut tolerance: f64,
    misfit: impl Fn(&FaceMap) -> f64,
) -> Vec<FaceMap> {
    let order = group.len();
    let mut kept: Vec<(f64, FaceMap)> = group.into_iter().map(|map| (misfit(&map), map)).collect();
    kept[0].0 = 0.0;
    // A face and two neighbors in a row identify a map.
    let flag = [0, topology.neighbors[0][0], topology.neighbors[0][1]];
    loop {
        kept.retain(|(misfit, _)| *misfit <= tolerance);
        let flags: HashSet<_> = kept.iter().map(|(_, map)| flag.map(|f| map.face(f))).collect();
        let stays = |map: &FaceMap| flags.iter().all(|x| flags.contains(&x.map(|f| map.face(f))));
        if kept.len() == order || kept.iter().all(|(_, map)| stays(map)) {
            return kept.into_iter().map(|(_, map)| map).collect();
        }
        if tolerance < f64::EPSILON {
            kept.truncate(1);
        }
        tolerance /= 2.0;
    }
}
