//! Runs every constraint until none can narrow anything more.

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
        let mut is_watched = vec![false; network.sums.len()];
        is_watched[..network.rule_sums].fill(true);
        limits
            .iter()
            .for_each(|&(index, _)| is_watched[network.objectives[index].sums.clone()].fill(true));
        let mut store = Store::new(instance, network);
        (0..instance.slots()).for_each(|slot| store.changed_slots.push(slot));
        (0..network.sums.len())
            .filter(|&sum| is_watched[sum])
            .for_each(|sum| store.changed_sums.push(sum));
        let is_possible = !network.is_inconsistent && !store.domains.iter().any(Bits::is_empty);
        let (marks, next_look) = (Vec::new(), LOOK_INTERVAL);
        let mut engine = Self { store, limits, is_watched, marks, is_possible, halt, next_look };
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
            } else if let Some(sum) = self.store.changed_sums.pop() {
                self.store.revise_sum(sum)?;
            } else {
                self.place_needed_levels()?;
                let rests = |store: &Store<WORDS>| {
                    store.changed_slots.is_empty() && store.changed_sums.is_empty()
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
            let (all, top) =
                (Bits::first(store.instance.values.len()), store.domains[upper].ends().1);
            store.narrow(lower, store.signed(all.between(0, top.0 + 1), negated))?;
            let bottom = store.signed(store.domains[lower], negated).ends().0;
            store.narrow(upper, all.between(bottom.0, usize::MAX))?;
        }
        store.work +=
            10 + 6 * network.orders[slot].len() as u64 + network.sums_of_slot[slot].len() as u64;
        let watched = network.sums_of_slot[slot].iter().filter(|&&sum| self.is_watched[sum]);
        watched.for_each(|&sum| store.changed_sums.push(sum));
        Some(())
    }

    /// Unless labels are spare, each that is in stock must go somewhere. If only one slot can take
    /// it, that one does.
    fn place_needed_levels(&mut self) -> Option<()> {
        let store = &mut self.store;
        if store.instance.has_spare() {
            return Some(());
        }
        store.work += 3 * store.domains.len() as u64;
        let (mut once, mut twice) = (Bits::EMPTY, Bits::EMPTY);
        for slot in store.instance.all_slots().filter(|&slot| !store.is_filled[slot]) {
            let levels = store.either_way_up(store.domains[slot]);
            (once, twice) = (once.or(levels), twice.or(once.and(levels)));
        }
        store.in_stock.without(once).is_empty().then_some(())?;
        let lonely = store.in_stock.without(twice);
        for slot in store.instance.all_slots().filter(|_| !lonely.is_empty()) {
            if !store.is_filled[slot] && !store.domains[slot].and(lonely).is_empty() {
                let level = store.domains[slot].and(lonely).ends().0;
                store.narrow(slot, store.either_way_up(Bits::only(level)))?;
            }
        }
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
