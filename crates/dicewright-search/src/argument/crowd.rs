//! Labels that must be kept apart, and too few places that are.
//!
//! Sound because labels of which no two may share a group need as many places of which no two do:
//! an independent set. Spare labels may stand in for that many of them.

use std::ops::Range;

use dicewright_core::{Aggregate, Condition, Family, Problem, Quantity};
use itertools::Itertools;

use super::Argument;

type Set = u128;

/// The search for an independent set gives up after this many branches.
const MOST_BRANCHES: u32 = 20_000;

pub(super) fn refute(problem: &Problem, limits: &[i128]) -> Option<Argument> {
    let (places, labels) = (problem.places(), problem.labels().values());
    (places.count() <= Set::BITS as usize).then_some(())?;
    let within = |gap: i64| {
        let from = |at: usize| at..labels.partition_point(|&label| label < labels[at] + gap);
        (0..labels.len()).map(from).max_by_key(Range::len)
    };
    let ruled = problem.rules().iter().filter_map(|rule| match rule.condition()? {
        (family, Condition::Gap(gap)) => Some((family, within(gap)?)),
        (family, Condition::Unlike) => Some((family, within(1)?)),
        (_, Condition::Balanced | Condition::Values(..)) => None,
    });
    let goals = problem.goals().iter().zip(limits);
    let goals =
        goals.filter(|(goal, _)| goal.quantity() == Quantity::Highest && !goal.is_maximised());
    let limited = goals.flat_map(|(goal, &limit)| {
        let sums = goal.valuations().filter(|each| each.aggregate == Aggregate::Sum);
        sums.map(move |sums| (sums.family, too_high_together(problem, sums.family, limit)))
    });
    let is_crowded = |&(family, ref crowd): &(Family, Range<usize>)| {
        let mut sharing = vec![0; places.count()];
        for group in places.groups(family) {
            let set: Set = group.iter().map(|place| 1 << place.0).sum();
            group.iter().for_each(|&place| sharing[place] |= set);
        }
        let all = Set::MAX >> (Set::BITS as usize - places.count());
        let (wanted, mut branches) = (crowd.len().saturating_sub(problem.spare()), MOST_BRANCHES);
        !may_have_independent(&sharing, all, wanted, &mut branches)
    };
    ruled.chain(limited).find(is_crowded).map(|(family, labels)| Argument::Crowd { family, labels })
}

/// The highest labels of which any two pass a limit, even with the lowest beside them.
fn too_high_together(problem: &Problem, family: Family, limit: i128) -> Range<usize> {
    let labels = problem.labels().values();
    let sizes = problem.places().groups(family).iter().filter(|group| group.len() > 1);
    let rest = sizes.map(|group| labels[..group.len() - 2].iter().sum::<i64>()).min();
    let passes =
        |(a, b): &(&i64, &i64)| rest.is_some_and(|rest| i128::from(*a + *b + rest) > limit);
    labels.len() - 1 - labels.iter().rev().tuple_windows().take_while(passes).count()..labels.len()
}

/// `sharing` has the places in a group with each place. It answers `true` once it gives up.
fn may_have_independent(sharing: &[Set], open: Set, wanted: usize, branches: &mut u32) -> bool {
    let members = |set: Set| (0..sharing.len()).filter(move |&place| set >> place & 1 == 1);
    if wanted == 0 || *branches == 0 {
        return true;
    }
    *branches -= 1;
    // Such a set has at most one place of each clique.
    let (mut left, mut cliques) = (open, 0);
    while left != 0 {
        let mut joining = left;
        while joining != 0 {
            let place = joining.trailing_zeros() as usize;
            left &= !(1 << place);
            joining &= sharing[place] & left;
        }
        cliques += 1;
    }
    // A largest one has a given place or one beside it, or else could take that place too.
    let near = |place: usize| (sharing[place] | 1 << place) & open;
    let fewest =
        members(open).map(near).min_by_key(|set| set.count_ones()).filter(|_| cliques >= wanted);
    members(fewest.unwrap_or(0))
        .any(|place| may_have_independent(sharing, open & !near(place), wanted - 1, branches))
}
