//! One variable for each group, which every rule and goal on that group shares.
//!
//! A level's *height* is how many steps it is above the lowest. A variable is a small signed
//! *total* of heights, or their difference, and each value of the group, as labels or as a
//! deviation, is a base plus a scale times that.

use std::collections::HashMap;

use dicewright_core::{Aggregate, Place};
use num_integer::Integer;

use crate::index::Slot;
use crate::instance::Instance;

/// A variable with more totals than this can lose them only from the ends of its window.
const MOST_TOTALS: i64 = 2048;

/// The least and the most that a variable's total may be.
pub(super) type Window = (i64, i64);

pub(super) type Terms = Vec<(Slot, i64)>;

pub(super) struct Variable {
    /// For a difference, each place's slot with its sign.
    pub(super) terms: Terms,
    pub(super) aggregate: Aggregate,
    /// Whether every coefficient is 1.
    pub(super) is_plain: bool,
    /// Where it stands in each rule whose values all differ: the rule, and its place there.
    pub(super) rivals: Vec<(usize, usize)>,
    /// Its values that must be prime, unless holes say so.
    pub(super) primes: Vec<Value>,
    /// What to add to a total for its bit among the holes, if it can have any.
    pub(super) first_bit: Option<i64>,
}

#[derive(Clone, Copy)]
pub(super) struct Value {
    pub(super) variable: usize,
    pub(super) base: i64,
    pub(super) scale: i64,
}

/// Values that are judged together.
#[derive(Default)]
pub(super) struct Block {
    pub(super) values: Vec<Value>,
    /// The least and the most that they can add up to.
    pub(super) total: (i128, i128),
}

/// Each variable's possibilities before any search: the totals in its window, less its holes.
pub(super) struct Values {
    pub(super) variables: Vec<Variable>,
    pub(super) windows: Vec<Window>,
    pub(super) holes: Vec<u64>,
    pub(super) of_slot: Vec<Vec<usize>>,
    known: HashMap<(Aggregate, Terms), usize>,
}

impl Value {
    #[inline(always)]
    pub(super) fn at(self, total: i64) -> i64 {
        self.base + self.scale * total
    }

    /// The totals whose values are from `low` to `high`.
    #[inline(always)]
    pub(super) fn window(self, low: i64, high: i64) -> Window {
        let (low, high) = (low - self.base, high - self.base);
        match self.scale {
            1 => (low, high),
            scale => (Integer::div_ceil(&low, &scale), high.div_euclid(scale)),
        }
    }
}

impl Values {
    pub(super) fn new(instance: &Instance) -> Self {
        let (variables, windows, holes, known) = Default::default();
        Self { variables, windows, holes, of_slot: vec![Vec::new(); instance.slots()], known }
    }

    /// The index of the variable with these terms, which is new only if there is none yet.
    pub(super) fn variable(
        &mut self,
        instance: &Instance,
        aggregate: Aggregate,
        terms: Terms,
    ) -> usize {
        let index = *self.known.entry((aggregate, terms.clone())).or_insert(self.variables.len());
        if index < self.variables.len() {
            return index;
        }
        let top = (instance.values[instance.values.len() - 1] - instance.values[0]) / instance.step;
        let end = |pick: fn(i64, i64) -> i64| terms.iter().map(|term| pick(term.1 * top, 0)).sum();
        self.windows.push(match aggregate {
            Aggregate::Sum => (end(i64::min), end(i64::max)),
            Aggregate::Difference if terms.len() == 1 => (0, 0),
            Aggregate::Difference if instance.has_repeats() => (0, top),
            Aggregate::Difference => (terms.len() as i64 - 1, top),
        });
        terms.iter().for_each(|&(slot, _)| self.of_slot[slot].push(index));
        let (is_plain, (rivals, primes)) =
            (terms.iter().all(|term| term.1 == 1), Default::default());
        self.variables.push(Variable {
            terms,
            aggregate,
            is_plain,
            rivals,
            primes,
            first_bit: None,
        });
        index
    }

    /// The sums or the differences of some groups' labels.
    pub(super) fn of_groups<'a>(
        &mut self,
        instance: &Instance,
        groups: impl Iterator<Item = (Aggregate, &'a [Place])>,
    ) -> Block {
        let (lowest, highest) = (instance.labels[0], instance.labels[instance.labels.len() - 1]);
        let (mut covers, mut values, mut spans) = (vec![0; instance.places()], Vec::new(), 0);
        for (aggregate, group) in groups {
            let signed = group.iter().map(|&place| instance.signed_slots[place]);
            let (terms, base) = match aggregate {
                Aggregate::Sum => {
                    group.iter().for_each(|&place| covers[place] += 1);
                    let starts = signed.map(|each| if each.sign < 0 { highest } else { lowest });
                    (instance.terms(group), starts.sum())
                }
                Aggregate::Difference => {
                    spans += i128::from(highest - lowest);
                    let mut terms: Terms = signed.map(|each| (each.slot, each.sign)).collect();
                    terms.sort_unstable();
                    (terms, 0)
                }
            };
            let variable = self.variable(instance, aggregate, terms);
            values.push(Value { variable, base, scale: instance.problem.labels().step() });
        }
        let (least, most) = instance.weighted_range(covers);
        Block { values, total: (least, most + spans) }
    }

    /// The centred value of a signed sum of slots.
    pub(super) fn deviation(&mut self, instance: &Instance, terms: &[(Slot, i64)]) -> Value {
        let base = terms.iter().map(|term| term.1 * instance.values[0]).sum();
        let variable = self.variable(instance, Aggregate::Sum, terms.into());
        Value { variable, base, scale: instance.step }
    }

    pub(super) fn confine(&mut self, variable: usize, (low, high): Window) {
        let old = self.windows[variable];
        self.windows[variable] = (old.0.max(low), old.1.min(high));
    }

    /// Gives holes to each variable that a rule can make some in, once the windows are known.
    pub(super) fn make_holes(&mut self) {
        let mut composites = HashMap::new();
        for (variable, &(low, high)) in self.variables.iter_mut().zip(&self.windows) {
            let is_wanted = !variable.rivals.is_empty() || !variable.primes.is_empty();
            if !is_wanted || !(0..MOST_TOTALS).contains(&(high - low)) {
                continue;
            }
            let (start, words) = (self.holes.len(), (high - low) / 64 + 1);
            variable.first_bit = Some(64 * start as i64 - low);
            self.holes.resize(start + words as usize, 0);
            for value in variable.primes.drain(..) {
                let word = |first: i64| {
                    let bits = (0..64).filter(|bit| !is_prime(value.at(first + bit)));
                    bits.fold(0_u64, |word, bit| word | 1 << bit)
                };
                for (hole, first) in self.holes[start..].iter_mut().zip((low..).step_by(64)) {
                    *hole |= *composites.entry(value.at(first)).or_insert_with(|| word(first));
                }
            }
        }
    }
}

pub(crate) fn is_prime(number: i64) -> bool {
    /// Bit k is set if 2k + 1 is prime.
    const SMALL_ODD: u64 = 0x816d_129a_64b4_cb6e;
    match number {
        ..=2 => number == 2,
        _ if number % 2 == 0 => false,
        3..128 => SMALL_ODD >> (number / 2) & 1 == 1,
        _ => primal_check::miller_rabin(number as u64),
    }
}
