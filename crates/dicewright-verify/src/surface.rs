//! Claim: the faces are those of a convex polyhedron.
//!
//! They must close up into one piece with V - E + F = 2, which is then a sphere. Any two must meet
//! in one vertex, in one edge or not at all. By Steinitz's theorem, that is enough.

use std::collections::{BTreeMap, BTreeSet};

use crate::checked::{Result, ensure};
use crate::shape::{Groups, MAX_PLACES};

/// The faces, vertices and edges, each as the set of its vertices.
pub(crate) struct Surface {
    pub(crate) faces: Groups,
    pub(crate) vertices: Groups,
    /// In the order in which they are first met, going round each face in turn.
    pub(crate) edges: Groups,
}

impl Surface {
    pub(crate) fn new(faces: &[Vec<usize>]) -> Result<Self> {
        let is_polygon = |face: &Vec<usize>| {
            (3..=MAX_PLACES).contains(&face.len()) && BTreeSet::from_iter(face).len() == face.len()
        };
        let are_polygons = (4..=MAX_PLACES).contains(&faces.len()) && faces.iter().all(is_polygon);
        ensure(are_polygons, "the faces are not polygons")?;

        let (mut edges, mut face_on_left) = (Groups::new(), BTreeMap::new());
        for (index, face) in faces.iter().enumerate() {
            for (&from, &to) in face.iter().zip(face.iter().cycle().skip(1)) {
                let is_new = face_on_left.insert((from, to), index).is_none();
                ensure(is_new, "two faces run the same way along an edge")?;
                edges.extend((!face_on_left.contains_key(&(to, from))).then(|| [from, to].into()));
            }
        }
        let mut beside = vec![BTreeSet::new(); faces.len()];
        for (&(from, to), &face) in &face_on_left {
            let other = face_on_left.get(&(to, from));
            ensure(other.is_some(), "the surface is open")?;
            beside[face].extend(other);
        }

        let used = BTreeSet::from_iter(faces.iter().flatten().copied());
        let vertices: Groups = (0..used.len()).map(|vertex| [vertex].into()).collect();
        let faces: Groups = faces.iter().map(|face| face.iter().copied().collect()).collect();
        let is_polyhedron = used.iter().all(|&vertex| vertex < used.len())
            && vertices.len() <= faces.len().saturating_mul(2)
            && vertices.len().checked_add(faces.len()) == edges.len().checked_add(2)
            && is_one_piece(&beside)
            && meet_simply(&faces, &beside);
        ensure(is_polyhedron, "the faces are not those of one polyhedron")?;
        Ok(Self { faces, vertices, edges })
    }
}

fn is_one_piece(beside: &Groups) -> bool {
    let (mut reached, mut open) = (BTreeSet::new(), vec![0]);
    while let Some(face) = open.pop() {
        if reached.insert(face) {
            open.extend(&beside[face]);
        }
    }
    reached.len() == beside.len()
}

/// Whether faces on one edge share only its two ends, and any others at most one vertex.
fn meet_simply(faces: &Groups, beside: &Groups) -> bool {
    let mut pairs = (0..faces.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    pairs.all(|(a, b)| {
        let most = if beside[a].contains(&b) { 2 } else { 1 };
        faces[a].intersection(&faces[b]).count() <= most
    })
}
