//! What is still possible: a set of levels for each slot and of totals for each variable, with a
//! trail that takes changes back. Every change gives `None` if it leaves nothing possible.

use std::collections::VecDeque;

use super::network::Network;
use super::values::{Value, Window, is_prime};
use crate::exact::levels::Bits;
use crate::index::{Level, Slot};
use crate::instance::Instance;

enum Change<const WORDS: usize> {
    Domain(Slot, Bits<WORDS>),
    Window(usize, Window),
    Hole(usize),
    Taken(Slot, Level),
    Claimed(usize),
}

pub(super) struct Store<'a, const WORDS: usize> {
    pub(super) instance: &'a Instance<'a>,
    pub(super) network: &'a Network,
    pub(super) domains: Vec<Bits<WORDS>>,
    /// The ends of a window are never holes, once its variable has been revised.
    pub(super) windows: Vec<Window>,
    holes: Vec<u64>,
    /// Whether each variable has one total left, and has barred it to its rivals.
    has_claimed: Vec<bool>,
    /// Whether each slot has one level left, and has taken it from the stock.
    pub(super) is_filled: Vec<bool>,
    /// How many copies of each level are left.
    pub(super) stock: Vec<i32>,
    pub(super) in_stock: Bits<WORDS>,
    trail: Vec<Change<WORDS>>,
    pub(super) changed_slots: Queue,
    pub(super) changed_variables: Queue,
    /// Lists that a propagator may use as it likes, to save making them each time.
    pub(super) scratch: [Vec<i64>; 3],
    /// In tenths of a node of the slot tree.
    pub(super) work: u64,
}

/// Indices that wait their turn, each at most once.
pub(super) struct Queue {
    waiting: VecDeque<usize>,
    is_waiting: Vec<bool>,
}

impl Queue {
    fn new(size: usize) -> Self {
        Self { waiting: VecDeque::with_capacity(size), is_waiting: vec![false; size] }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, index: usize) {
        if !std::mem::replace(&mut self.is_waiting[index], true) {
            self.waiting.push_back(index);
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<usize> {
        self.waiting.pop_front().inspect(|&index| self.is_waiting[index] = false)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }
}

impl<'a, const WORDS: usize> Store<'a, WORDS> {
    pub(super) fn new(instance: &'a Instance, network: &'a Network) -> Self {
        Self {
            instance,
            network,
            domains: network.allowed.iter().map(|words| Bits::from_words(words)).collect(),
            windows: network.values.windows.clone(),
            holes: network.values.holes.clone(),
            has_claimed: vec![false; network.values.variables.len()],
            is_filled: vec![false; instance.slots()],
            stock: instance.copies.iter().map(|&copies| copies.into()).collect(),
            in_stock: Bits::first(instance.values.len()),
            trail: Vec::new(),
            changed_slots: Queue::new(instance.slots()),
            changed_variables: Queue::new(network.values.variables.len()),
            scratch: Default::default(),
            work: 0,
        }
    }

    /// Keeps only these levels for a slot.
    #[inline(always)]
    pub(super) fn narrow(&mut self, slot: Slot, levels: Bits<WORDS>) -> Option<()> {
        let (old, new) = (self.domains[slot], self.domains[slot].and(levels));
        if new != old {
            (!new.is_empty()).then_some(())?;
            self.trail.push(Change::Domain(slot, old));
            self.domains[slot] = new;
            self.changed_slots.push(slot.0);
        }
        Some(())
    }

    /// Whether a total in a variable's window is still possible.
    #[inline(always)]
    pub(super) fn allows(&self, variable: usize, total: i64) -> bool {
        let variable = &self.network.values.variables[variable];
        match variable.first_bit.map(|first| (first + total) as usize) {
            Some(bit) => self.holes[bit / 64] >> (bit % 64) & 1 == 0,
            None => variable.primes.iter().all(|value| is_prime(value.at(total))),
        }
    }

    /// Keeps a variable within a window, and says whether that changed it.
    #[inline(always)]
    pub(super) fn shrink(&mut self, variable: usize, (low, high): Window) -> Option<bool> {
        let old = self.windows[variable];
        let mut new = (old.0.max(low), old.1.min(high));
        (new.0 <= new.1).then_some(())?;
        if self.network.values.variables[variable].first_bit.is_some() || new.0 == new.1 {
            let mut left = (new.0..=new.1).filter(|&total| self.allows(variable, total));
            new = left.next().map(|first| (first, left.next_back().unwrap_or(first)))?;
        }
        if new != old {
            self.trail.push(Change::Window(variable, old));
            self.windows[variable] = new;
        }
        Some(new != old)
    }

    /// Keeps a value from `low` to `high`.
    #[inline(always)]
    pub(super) fn confine(&mut self, value: Value, low: i128, high: i128) -> Option<()> {
        let (least, most) = self.range(value);
        if low > least.into() || high < most.into() {
            (low <= most.into() && high >= least.into()).then_some(())?;
            let (low, high) = (low.max(least.into()) as i64, high.min(most.into()) as i64);
            if self.shrink(value.variable, value.window(low, high))? {
                self.changed_variables.push(value.variable);
            }
        }
        Some(())
    }

    /// Bars a number to a value. Inside a window with no holes that is forgotten, and the clash is
    /// found when this value comes to claim the same number.
    #[inline(always)]
    fn bar(&mut self, value: Value, number: i64) -> Option<()> {
        let ((total, same), index) = (value.window(number, number), value.variable);
        let ((low, high), variable) = (self.windows[index], &self.network.values.variables[index]);
        if total != same || total < low || total > high {
            return Some(());
        } else if total == low || total == high {
            self.shrink(index, (low + i64::from(total == low), high - i64::from(total == high)))?;
            self.changed_variables.push(index);
        } else if let Some(first) = variable.first_bit.filter(|_| self.allows(index, total)) {
            let bit = (first + total) as usize;
            self.holes[bit / 64] |= 1 << (bit % 64);
            self.trail.push(Change::Hole(bit));
            // A hole says something of a slot only once it is the last one open.
            if variable.terms.iter().filter(|term| !self.is_filled[term.0]).nth(1).is_none() {
                self.changed_variables.push(index);
            }
        }
        Some(())
    }

    /// If a variable has one total left, bars that to the values that must differ from it.
    #[inline(always)]
    pub(super) fn claim(&mut self, variable: usize) -> Option<()> {
        let (network, (total, high)) = (self.network, self.windows[variable]);
        let rivals = &network.values.variables[variable].rivals;
        if rivals.is_empty()
            || total < high
            || std::mem::replace(&mut self.has_claimed[variable], true)
        {
            return Some(());
        }
        self.trail.push(Change::Claimed(variable));
        for &(rule, position) in rivals {
            let values = &network.rules[rule].0.values;
            self.work += 3 * values.len() as u64;
            let number = values[position].at(total);
            for (_, &other) in values.iter().enumerate().filter(|&(at, _)| at != position) {
                self.bar(other, number)?;
            }
        }
        Some(())
    }

    /// The least and the most that a value can still be.
    #[inline(always)]
    pub(super) fn range(&self, value: Value) -> (i64, i64) {
        let (low, high) = self.windows[value.variable];
        (value.at(low), value.at(high))
    }

    /// Fills a slot from the stock. If that was the last copy, no other slot may have it.
    #[inline]
    pub(super) fn take(&mut self, slot: Slot, level: Level) -> Option<()> {
        self.trail.push(Change::Taken(slot, level));
        self.is_filled[slot] = true;
        self.restock(level, -1);
        if self.stock[level] <= 0 {
            (self.stock[level] == 0).then_some(())?;
            self.work += self.domains.len() as u64 * 2;
            for other in self.instance.all_slots() {
                if !self.is_filled[other] {
                    self.narrow(other, self.in_stock)?;
                }
            }
        }
        Some(())
    }

    #[inline(always)]
    fn restock(&mut self, level: Level, change: i32) {
        let partner = self.instance.paired.then(|| self.instance.mirror(level));
        for level in [level].into_iter().chain(partner) {
            self.stock[level] += change;
            self.in_stock = self.in_stock.or(Bits::only(level));
            if self.stock[level] <= 0 {
                self.in_stock.remove(level);
            }
        }
    }

    #[inline(always)]
    pub(super) fn all_levels(&self) -> Bits<WORDS> {
        Bits::first(self.instance.values.len())
    }

    /// The levels that a slot with these can use up.
    #[inline(always)]
    pub(super) fn either_way_up(&self, levels: Bits<WORDS>) -> Bits<WORDS> {
        levels.or(self.signed(levels, self.instance.paired))
    }

    /// The levels of a slot's second place if `negated`, or else of its first.
    #[inline(always)]
    pub(super) fn signed(&self, levels: Bits<WORDS>, negated: bool) -> Bits<WORDS> {
        if negated { levels.mirrored(self.instance.values.len()) } else { levels }
    }

    pub(super) fn mark(&self) -> usize {
        self.trail.len()
    }

    /// Takes back every change since a mark.
    pub(super) fn undo(&mut self, mark: usize) {
        while self.changed_slots.pop().or_else(|| self.changed_variables.pop()).is_some() {}
        while self.trail.len() > mark {
            match self.trail.pop() {
                Some(Change::Domain(slot, old)) => self.domains[slot] = old,
                Some(Change::Window(sum, old)) => self.windows[sum] = old,
                Some(Change::Hole(bit)) => self.holes[bit / 64] &= !(1 << (bit % 64)),
                Some(Change::Claimed(variable)) => self.has_claimed[variable] = false,
                Some(Change::Taken(slot, level)) => {
                    self.is_filled[slot] = false;
                    self.restock(level, 1);
                }
                None => {}
            }
        }
    }
}
