//! When two dice are the same die.

use crate::symmetry::{RIGID_TOLERANCE, misfit};
use crate::{Die, FaceMap, Shape};

/// A way in which one die is another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Relation {
    /// The same up to rotation.
    Same,
    /// Mirror images.
    Mirror,
    /// The same up to rotation, once each label is swapped for its complement.
    Complement,
    /// Mirror images, once each label is swapped for its complement.
    MirrorComplement,
}

impl Die {
    /// Every relation that holds between this die and another, the closest first.
    pub fn relations(&self, other: &Die) -> Vec<Relation> {
        let mut found = Vec::new();
        for map in placements(self.shape(), other.shape()) {
            let pairs =
                || self.labels().iter().enumerate().map(|(f, &x)| (x, other.labels()[map.face(f)]));
            if pairs().all(|(mine, theirs)| mine == theirs) {
                found.push(if map.mirrors() { Relation::Mirror } else { Relation::Same });
            }
            if pairs().all(|(mine, theirs)| self.label_set().complement(mine) == theirs) {
                found.push(if map.mirrors() {
                    Relation::MirrorComplement
                } else {
                    Relation::Complement
                });
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}

/// The ways to lay one shape on another.
fn placements(from: &Shape, to: &Shape) -> Vec<FaceMap> {
    let mut maps = from.maps_onto(to);
    // Makers stretch a d10 as they like. That keeps all its symmetry, and it is the same die.
    let fully_symmetric = |shape: &Shape| shape.symmetries().len() == maps.len();
    if maps.is_empty() || (fully_symmetric(from) && fully_symmetric(to)) {
        return maps;
    }
    if let (Some(from), Some(to)) = (from.geometry(), to.geometry()) {
        let (from, to) = (from.unit_vertices(), to.unit_vertices());
        maps.retain(|map| misfit(&from, |vertex| to[map.vertex(vertex)]) <= RIGID_TOLERANCE);
    }
    maps
}
