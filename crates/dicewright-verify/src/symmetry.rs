//! The hint that lets the enumeration skip turned copies of a numbering.
//!
//! Each map is checked to keep the pins and every family in use, so it keeps the rules and costs.
//! If some numbering refutes the claim, then so do all its images under the maps, and one of those
//! reads highest in the certificate's order. In that one, the first place that a map moves holds at
//! least as much as the place that it is moved to, or else the image would read higher still.

use std::collections::BTreeSet;

use crate::checked::{Result, ensure};
use crate::problem::Problem;
use crate::shape::is_kept;

/// For each place, the earlier places whose values its own need not exceed.
pub(crate) fn ceilings(
    problem: &Problem,
    order: &[usize],
    maps: &[Vec<usize>],
) -> Result<Vec<BTreeSet<usize>>> {
    let mut ceilings = vec![BTreeSet::new(); order.len()];
    let families = problem
        .rules
        .iter()
        .map(|rule| &rule.groups)
        .chain(problem.goals.iter().map(|goal| &goal.0));
    for map in maps {
        let is_permutation = map.len() == order.len()
            && BTreeSet::from_iter(map.iter().copied()).into_iter().eq(0..order.len());
        ensure(is_permutation, "a symmetry does not list each place once")?;
        let keeps_pins =
            problem.pins.iter().all(|&(place, value)| problem.pins.contains(&(map[place], value)));
        ensure(
            keeps_pins && families.clone().all(|groups| is_kept(groups, map)),
            "a symmetry changes the problem",
        )?;
        if let Some(&first) = order.iter().find(|&&place| map[place] != place) {
            ceilings[map[first]].insert(first);
        }
    }
    Ok(ceilings)
}
