//! Counts by formula, where nothing but exact opposite sums and pins is asked.
//!
//! The number of classes under a group is the mean, over its members, of the numberings that each
//! keeps. A member keeps a numbering when every one of its cycles has a single label.

use std::collections::{BTreeMap, HashMap};

use dicewright_core::Symmetry;
use itertools::Itertools;
use num_bigint::BigUint;

use crate::Number;
use crate::instance::Instance;
use crate::number::Counts;

/// The counts, or `None` if they need a search.
pub(crate) fn count(instance: &Instance, group: &[Symmetry]) -> Option<Counts> {
    if !instance.objectives.is_empty()
        || instance.has_puzzle_rules()
        || instance.formulation.apart
        || instance.formulation.spindown
    {
        return None;
    }
    let mut known = HashMap::new();
    let mut kept_by = |map| {
        let cycles = known.entry(Cycles::of(instance, map));
        cycles.or_insert_with_key(|cycles| cycles.numberings(instance)).clone()
    };
    let kept = group.iter().map(|map| (map.mirrors, kept_by(map))).collect_vec();
    let mean = |with_mirrors: bool| {
        let members = kept.iter().filter(|(mirrors, _)| with_mirrors || !mirrors).collect_vec();
        members.iter().map(|(_, kept)| kept).sum::<BigUint>() / members.len()
    };
    Some(Counts {
        total: Number(kept[0].1.clone()),
        up_to_rotation: Number(mean(false)),
        up_to_reflection: Number(mean(true)),
    })
}

/// How a symmetry moves the free slots.
#[derive(PartialEq, Eq, Hash)]
struct Cycles {
    /// How many cycles there are of each length.
    by_length: BTreeMap<usize, usize>,
    /// Slots in cycles that turn a pair of faces over, which only the mean label can fill.
    forced_zero: usize,
}

impl Cycles {
    fn of(instance: &Instance, map: &Symmetry) -> Self {
        let mut cycles = Self { by_length: BTreeMap::new(), forced_zero: 0 };
        let mut seen = vec![false; instance.slots()];
        for slot in instance.free_slots() {
            let (mut face, mut length) = (instance.slot_places[slot], 0);
            while !std::mem::replace(&mut seen[instance.signed_slots[face].slot], true) {
                (face, length) = (map.images[face], length + 1);
            }
            if instance.signed_slots[face].sign < 0 {
                cycles.forced_zero += length;
            } else if length > 0 {
                *cycles.by_length.entry(length).or_default() += 1;
            }
        }
        cycles
    }

    /// The ways to give each cycle one value, so that the free values are used up, but for spare ones.
    fn numberings(&self, instance: &Instance) -> BigUint {
        let (lengths, counts): (Vec<usize>, Vec<usize>) = self.by_length.iter().unzip();
        let runs = instance.free_values.iter().dedup_with_count();
        let mut needs = runs.map(|(copies, &value)| (copies, false, value)).collect_vec();
        if instance.paired {
            // A slot takes a value and its negative together, either way up.
            needs.retain(|need| need.2 > 0);
            needs.iter_mut().for_each(|need| need.1 = true);
            let zeros = instance.free_values.iter().filter(|&&value| value == 0).count() / 2;
            let Some(zeros) = zeros.checked_sub(self.forced_zero) else { return BigUint::ZERO };
            needs.push((zeros, false, 0));
        }
        // The cycles of each length that are still blank, and the ways to get there.
        let mut states = HashMap::from([(counts, BigUint::from(1_u8))]);
        for (copies, signed, _) in needs {
            let mut next = HashMap::<_, BigUint>::new();
            for (blank, ways) in states {
                let used = if instance.has_spare() { 0..=copies } else { copies..=copies };
                for taken in used.flat_map(|used| selections(&lengths, &blank, used)) {
                    let choices = blank.iter().zip(&taken).map(|(&from, &take)| {
                        num_integer::binomial(BigUint::from(from), take.into())
                    });
                    let signs = if signed { taken.iter().sum() } else { 0_usize };
                    let ways = (&ways * choices.product::<BigUint>()) << signs;
                    let left = blank.iter().zip(&taken).map(|(from, take)| from - take).collect();
                    *next.entry(left).or_default() += ways;
                }
            }
            states = next;
        }
        states
            .into_iter()
            .filter(|(blank, _)| blank.iter().all(|&n| n == 0))
            .map(|state| state.1)
            .sum()
    }
}

/// Every way to pick from the blank cycles of each length so that they cover `slots` slots.
fn selections(lengths: &[usize], blank: &[usize], slots: usize) -> Vec<Vec<usize>> {
    let Some((&length, shorter)) = lengths.split_last() else {
        return if slots == 0 { vec![Vec::new()] } else { Vec::new() };
    };
    let takes = 0..=blank[shorter.len()].min(slots / length);
    let with_take = |take: usize| {
        let rests = selections(shorter, blank, slots - take * length).into_iter();
        rests.map(move |rest| [rest, vec![take]].concat())
    };
    takes.flat_map(with_take).collect()
}
