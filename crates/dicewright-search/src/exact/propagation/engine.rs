//! Runs every constraint until none can narrow anything more.

use dicewright_core::Aggregate;
use itertools::Itertools;

use super::network::{Network, Order};
use super::store::Store;
use crate::exact::levels::Bits;
use crate::index::{Level, Slot};
use crate::instance::Instance;
use crate::run::Halt;

/// The work between two looks at the clock, in the store's units: about a millisecond.
const LOOK_INTERVAL: u64 = 200_000;

/// Follows another tree's choices, and refuses those that break a rule or a limit.
pub(crate) trait Guard {
    /// Places a level, and says whether anything is still possible. If not, nothing has changed.
    fn place(&mut self, slot: Slot, level: Level) -> bool;

    /// Takes back the last placing.
    fn take_back(&mut self);

    fn work(&self) -> u64;
}

pub(crate) struct Engine<'a, const WORDS: usize> {
    pub(super) store: Store<'a, WORDS>,
    /// The objectives that it holds to a limit, by index.
    limits: Vec<(usize, i128)>,
    is_watched: Vec<bool>,
    /// Whether a limit cuts the tops off the slots' sets, so that Hall sets are worth looking for.
    has_tops: bool,
    marks: Vec<usize>,
    pub(super) is_possible: bool,
    /// With many labels, one choice can take seconds. Once this is raised every choice is refused.
    halt: &'a Halt<'a>,
    next_look: u64,
}

impl<'a, const WORDS: usize> Engine<'a, WORDS> {
    pub(crate) fn new(
        instance: &'a Instance,
        network: &'a Network,
        limits: Vec<(usize, i128)>,
        halt: &'a Halt,
    ) -> Self {
        let mut is_watched = vec![false; network.values.variables.len()];
        is_watched[..network.ruled].fill(true);
        let limited = limits.iter().flat_map(|&(index, _)| &network.objectives[index].values);
        limited.for_each(|value| is_watched[value.variable] = true);
        let mut store = Store::new(instance, network);
        (0..instance.slots()).for_each(|slot| store.changed_slots.push(slot));
        is_watched
            .iter()
            .positions(|&is| is)
            .for_each(|variable| store.changed_variables.push(variable));
        let has_tops =
            limits.iter().any(|&(index, _)| instance.objectives[index].minimises_highest());
        let is_possible = !network.is_inconsistent && !store.domains.iter().any(Bits::is_empty);
        let (marks, next_look) = (Vec::new(), LOOK_INTERVAL);
        let mut engine =
            Self { store, limits, is_watched, has_tops, marks, is_possible, halt, next_look };
        engine.is_possible = is_possible && engine.propagate().is_some();
        engine
    }

    /// Cheap constraints go first, and those over whole families only once they rest.
    fn propagate(&mut self) -> Option<()> {
        let (instance, network) = (self.store.instance, self.store.network);
        loop {
            if self.store.work >= self.next_look {
                self.next_look = self.store.work + LOOK_INTERVAL;
                self.is_possible &= !self.halt.look();
                self.is_possible.then_some(())?;
            }
            if let Some(slot) = self.store.changed_slots.pop() {
                self.revise_slot(Slot(slot))?;
            } else if let Some(variable) = self.store.changed_variables.pop() {
                match network.values.variables[variable].aggregate {
                    Aggregate::Sum => self.store.revise_sum(variable)?,
                    Aggregate::Difference => self.store.revise_difference(variable)?,
                }
                self.store.claim(variable)?;
            } else {
                self.store.place_needed_levels()?;
                let rests = |store: &Store<WORDS>| {
                    store.changed_slots.is_empty() && store.changed_variables.is_empty()
                };
                for (block, test) in &network.rules {
                    if rests(&self.store) {
                        self.store.revise_rule(block, *test)?;
                    }
                }
                for &(index, limit) in &self.limits {
                    if rests(&self.store) {
                        self.store.revise_limit(
                            &instance.objectives[index],
                            &network.objectives[index],
                            limit,
                        )?;
                    }
                }
                if self.has_tops && rests(&self.store) {
                    self.store.keep_hall_sets()?;
                }
                if rests(&self.store) {
                    return Some(());
                }
            }
        }
    }

    /// Passes on a change to one slot. A level stays in another slot only if some level of this
    /// one allows it, which is arc consistency.
    #[inline(always)]
    fn revise_slot(&mut self, slot: Slot) -> Option<()> {
        let (network, store) = (self.store.network, &mut self.store);
        let (low, high) = store.domains[slot].ends();
        if low == high && !store.is_filled[slot] {
            store.take(slot, low)?;
        }
        for (table, others) in &network.arcs[slot] {
            let wanted =
                others.iter().fold(Bits::EMPTY, |all, &other| all.or(store.domains[other]));
            let mut supported = Bits::<WORDS>::EMPTY;
            for level in [low].into_iter().chain(store.domains[slot].descending()) {
                supported = supported.or(Bits::from_words(&network.tables[*table][level]));
                store.work += 3;
                if wanted.without(supported).is_empty() {
                    break;
                }
            }
            store.work += 3 * others.len() as u64;
            others.iter().try_for_each(|&other| store.narrow(other, supported))?;
        }
        for &Order { upper, lower, negated } in &network.orders[slot] {
            let (all, top) = (store.all_levels(), store.domains[upper].ends().1);
            store.narrow(lower, store.signed(all.between(0, top.0 + 1), negated))?;
            let bottom = store.signed(store.domains[lower], negated).ends().0;
            store.narrow(upper, all.between(bottom.0, usize::MAX))?;
        }
        store.work +=
            10 + 6 * network.orders[slot].len() as u64 + network.values.of_slot[slot].len() as u64;
        let watched = network.values.of_slot[slot].iter().filter(|&&sum| self.is_watched[sum]);
        watched.for_each(|&sum| store.changed_variables.push(sum));
        Some(())
    }
}

impl<const WORDS: usize> Guard for Engine<'_, WORDS> {
    fn place(&mut self, slot: Slot, level: Level) -> bool {
        if !self.is_possible || !self.store.domains[slot].has(level) {
            return false;
        }
        self.marks.push(self.store.mark());
        let holds = self.store.is_filled[slot]
            || self.store.narrow(slot, Bits::only(level)).and_then(|()| self.propagate()).is_some();
        if !holds {
            self.take_back();
        }
        holds
    }

    fn take_back(&mut self) {
        self.marks.pop().into_iter().for_each(|mark| self.store.undo(mark));
    }

    fn work(&self) -> u64 {
        self.store.work / 10
    }
}
