//! Claim: a map that passes takes each numbering to one that keeps the same rules, at the same costs.
//!
//! Rules and goals see the places only through the pins, the groups of the families that they name
//! and, for `spindown` and `apart`, each place's neighbors. The map must keep all three.

use std::collections::BTreeSet;

use crate::checked::{Result, ensure};
use crate::claim::Stage;
use crate::meter::Meter;
use crate::problem::Rule;
use crate::shape::{image, is_kept};

pub(crate) fn lists_each_once(list: &[usize], size: usize) -> bool {
    list.len() == size && BTreeSet::from_iter(list.iter().copied()).into_iter().eq(0..size)
}

impl Stage<'_> {
    /// Whether a list of the places' images is a symmetry of the problem.
    pub fn is_symmetry(&self, map: &[usize], meter: &mut Meter) -> Result<bool> {
        let problem = &self.claim.problem;
        let (neighbors, names) = (problem.places.neighbors(), problem.family_names());
        let families = || names.iter().map(|name| problem.groups(name));
        meter.charge(families().chain([neighbors]).flatten().map(BTreeSet::len).sum(), 12)?;
        meter.charge(problem.rules.len().saturating_add(problem.goals.len()), 40)?;

        let pins = BTreeSet::from_iter(problem.pins.iter().copied());
        let is_about_touching = |rule: &Rule| matches!(rule, Rule::Spindown | Rule::Apart { .. });
        let keeps_neighbors =
            || neighbors.iter().zip(map).all(|(own, &moved)| image(own, map) == neighbors[moved]);
        Ok(lists_each_once(map, problem.size())
            && pins.iter().all(|&(place, label)| pins.contains(&(map[place], label)))
            && families().all(|groups| is_kept(groups, map))
            && (!problem.rules.iter().any(is_about_touching) || keeps_neighbors()))
    }

    pub(crate) fn check_symmetries(&self, maps: &[Vec<usize>], meter: &mut Meter) -> Result<()> {
        maps.iter().try_for_each(|map| {
            ensure(self.is_symmetry(map, meter)?, "a symmetry changes the problem")
        })
    }
}
