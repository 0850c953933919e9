//! Knowing a built-in die when it turns up.

use std::collections::BTreeSet;

use dicewright_core::{Die, Problem, Relation, Shape};
use serde::Serialize;

use crate::builtin;

/// How a die is related to a built-in one.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Likeness {
    pub(crate) die: String,
    pub(crate) relation: Relation,
}

/// The closest relation of a die to each built-in die that it has one with.
pub(super) fn likenesses(die: &Die) -> Vec<Likeness> {
    let likeness = |known: builtin::BuiltIn| {
        let relation = *die.relations(&known.die().ok()?).first()?;
        Some(Likeness { die: known.name, relation })
    };
    builtin::like(die.places(), die.label_set()).filter_map(likeness).collect()
}

/// Picks the built-in dice out of a long list, at the cost of one look-up for each numbering.
#[derive(Debug)]
pub(super) struct Recogniser {
    shape: Shape,
    /// Every way to lay a built-in die on the shape.
    placements: BTreeSet<Vec<i64>>,
}

impl Recogniser {
    pub(super) fn new(problem: &Problem) -> Self {
        let (shape, mut placements) = (problem.shape().clone(), BTreeSet::new());
        let known = builtin::like(problem.places(), problem.labels());
        for die in known.flat_map(|known| known.die()) {
            placements.extend(shape.maps_onto(die.shape()).iter().map(|map| {
                (0..shape.numbered_faces()).map(|face| die.labels()[map.face(face)]).collect()
            }));
        }
        Self { shape, placements }
    }

    /// The built-in dice that a numbering is, or is the mirror image of.
    pub(super) fn likenesses(&self, labels: &[i64]) -> impl Iterator<Item = Likeness> {
        let die = self.placements.get(labels).map(|x| Die::new(self.shape.clone(), x.clone()));
        let all = die.into_iter().flatten().flat_map(|die| likenesses(&die));
        all.filter(|likeness| likeness.relation <= Relation::Mirror)
    }
}
