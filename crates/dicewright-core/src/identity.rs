//! When two dice are the same die, and two problems the same problem.

use itertools::Itertools;
use serde::Serialize;

use crate::symmetry::{RIGID_TOLERANCE, misfit};
use crate::{Die, Error, FaceMap, Family, Place, Problem, Setting, Shape};

/// A way in which one die is another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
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
        let theirs = self.label_set().translate(other).ok();
        let Some(theirs) = theirs.filter(|_| self.places().on() == other.places().on()) else {
            return Vec::new();
        };
        let (low, high) = self.labels().iter().minmax().into_option().unwrap_or((&0, &0));
        let mut found = Vec::new();
        for map in placements(self.shape(), other.shape()) {
            let images = self.places().images(other.places(), &map);
            let pairs = || self.labels().iter().zip(&images).map(|(&x, &to)| (x, theirs[to]));
            let (same, complement) = match map.mirrors() {
                true => (Relation::Mirror, Relation::MirrorComplement),
                false => (Relation::Same, Relation::Complement),
            };
            found.extend(pairs().all(|(mine, theirs)| mine == theirs).then_some(same));
            let is_complement = pairs().all(|(mine, theirs)| mine + theirs == low + high);
            found.extend((is_complement && self.symbols().is_none()).then_some(complement));
        }
        found.into_iter().sorted().dedup().collect()
    }
}

impl Problem {
    /// The best way to lay a die on its places, which may be in another order. The error says why
    /// no way keeps its labels, pins and rules.
    pub fn lay(&self, die: &Die) -> Result<Die, Error> {
        let (places, on) = (self.places(), die.places().on());
        if places.on() != on {
            let (wanted, setting) = (places.on(), Setting::On);
            return Err(Error::Problem(format!(
                "its labels are on {on}, not {wanted}; give {setting} {on}"
            )));
        }
        let labels = self.labels().translate(die)?;
        let laid = self.shape().maps_onto(die.shape()).into_iter().map(|map| {
            self.accept(places.images(die.places(), &map).iter().map(|&at| labels[at]).collect())
        });
        let (accepted, faults): (Vec<Die>, Vec<Error>) = laid.partition_result();
        accepted.into_iter().min_by_key(|die| self.costs(die)).ok_or_else(|| {
            Error::Problem(match faults.first() {
                Some(fault) => format!(
                    "{fault}; give the same {}, {} and {} as it had",
                    Setting::Labels,
                    Setting::Require,
                    Setting::Pin
                ),
                None => format!(
                    "its shape is {}, not {}; give a die of the same shape",
                    die.shape().name(),
                    self.shape().name()
                ),
            })
        })
    }

    /// Whether another has the same labels on the same kind of places of the same solid.
    pub fn has_the_same_pieces(&self, other: &Self) -> bool {
        self.places().on() == other.places().on()
            && self.labels().are_like(other.labels())
            && self.shape().is_congruent(other.shape())
    }

    /// Whether another asks just what this does, though its faces may be in another order.
    pub fn asks_the_same(&self, other: &Self) -> bool {
        let listed = |problem: &Self| {
            let own = problem.families().into_iter().filter(|f| matches!(f, Family::Own(_)));
            let word = |&(place, label): &(Place, i64)| (place, problem.labels().word(label));
            let groups = own.map(|family| problem.places().groups(family).to_vec()).collect_vec();
            (groups, problem.pins().iter().map(word).collect_vec())
        };
        let (groups, pins) = listed(self);
        let names_places = !groups.is_empty() || !pins.is_empty();
        (self.rules(), self.goals()) == (other.rules(), other.goals())
            && (groups, pins) == listed(other)
            && (!names_places || self.shape().faces() == other.shape().faces())
            && self.has_the_same_pieces(other)
    }
}

impl Shape {
    /// Whether another is this solid, turned, mirrored or scaled.
    fn is_congruent(&self, other: &Self) -> bool {
        let vertices = |shape: &Self| shape.geometry().map(|solid| solid.vertices().to_vec());
        let is_identical = (self.faces(), self.numbered_faces(), vertices(self))
            == (other.faces(), other.numbered_faces(), vertices(other));
        is_identical
            || self.geometry().is_some() == other.geometry().is_some()
                && !rigid(self.maps_onto(other), self, other).is_empty()
    }
}

/// The ways to lay one shape on another.
fn placements(from: &Shape, to: &Shape) -> Vec<FaceMap> {
    let maps = from.maps_onto(to);
    // Makers stretch a d10 as they like. That keeps all its symmetry, and it is the same die.
    let fully_symmetric = |shape: &Shape| shape.symmetries().len() == maps.len();
    if maps.is_empty() || (fully_symmetric(from) && fully_symmetric(to)) {
        return maps;
    }
    rigid(maps, from, to)
}

/// Those of some maps that no coordinates rule out.
fn rigid(mut maps: Vec<FaceMap>, from: &Shape, to: &Shape) -> Vec<FaceMap> {
    if let (Some(from), Some(to)) = (from.geometry(), to.geometry()) {
        let (from, to) = (from.unit_vertices(), to.unit_vertices());
        maps.retain(|map| misfit(&from, |vertex| to[map.vertex(vertex)]) <= RIGID_TOLERANCE);
    }
    maps
}
