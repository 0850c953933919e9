//! The constraints of an instance, in the form that propagation reads.
//!
//! A level's *height* is how many steps it is above the lowest. Every sum, as labels or as a
//! deviation, is then a base plus a scale times a small signed total of heights.

use std::ops::Range;

use dicewright_core::{Place, Quantity, SumTest};
use itertools::Itertools;
use num_integer::Integer;

use super::echelon::{Echelon, Equation};
use crate::exact::slot_plan::SlotPlan;
use crate::index::{Level, Slot};
use crate::instance::{
    Instance, PairTest, SignedSlot, covers, may_have_integer_solution, touching,
};

/// Past this many slots, elimination costs more than it saves.
const MAX_ELIMINATED_SLOTS: usize = 128;

/// A derived equation with a larger coefficient could overflow, and would prune little.
const MAX_COEFFICIENT: i128 = 1000;

/// Heights up to this are looked up in a table.
const MAX_TABLED_HEIGHT: i64 = 4096;

/// The least and the most that a sum's total of heights may be.
pub(super) type Window = (i64, i64);

pub(super) struct Sum {
    pub(super) terms: Vec<(Slot, i64)>,
    pub(super) base: i64,
    pub(super) scale: i64,
    /// Whether every coefficient is 1.
    pub(super) is_plain: bool,
    pub(super) must_be_prime: bool,
}

/// Sums that are judged together.
pub(super) struct Block {
    pub(super) sums: Range<usize>,
    /// The least and the most that their values can add up to, where that is known.
    pub(super) total: Option<(i128, i128)>,
}

/// For each level of one slot, the levels that another may then take, as words of bits.
pub(super) type Table = Vec<Vec<u64>>;

/// The value in `lower`, or its negative, is at most that in `upper`.
#[derive(Clone, Copy)]
pub(super) struct Order {
    pub(super) upper: Slot,
    pub(super) lower: Slot,
    pub(super) negated: bool,
}

pub(crate) struct Network {
    pub(super) heights: Vec<i64>,
    /// How many levels lie under each height. Empty if the heights are too far apart.
    levels_under: Vec<u16>,
    /// Those of the rules, then those of each objective in turn.
    pub(super) sums: Vec<Sum>,
    pub(super) windows: Vec<Window>,
    pub(super) sums_of_slot: Vec<Vec<usize>>,
    pub(super) rule_sums: usize,
    pub(super) rules: Vec<(Block, SumTest)>,
    /// One for each objective.
    pub(super) objectives: Vec<Block>,
    pub(super) tables: Vec<Table>,
    /// For each slot, a table and the slots that it narrows.
    pub(super) arcs: Vec<Vec<(usize, Vec<Slot>)>>,
    pub(super) orders: Vec<Vec<Order>>,
    /// The levels that each slot may take, whatever the others hold.
    pub(super) allowed: Vec<Vec<u64>>,
    /// Whether the equations have no solution in integers.
    pub(super) is_inconsistent: bool,
}

impl Sum {
    fn new(terms: Vec<(Slot, i64)>, base: i64, scale: i64) -> Self {
        Self {
            is_plain: terms.iter().all(|term| term.1 == 1),
            terms,
            base,
            scale,
            must_be_prime: false,
        }
    }

    /// A group's sum of labels.
    fn of_labels(instance: &Instance, group: &[Place]) -> Self {
        let (lowest, highest) = (instance.labels[0], instance.labels[instance.labels.len() - 1]);
        let start =
            |&place: &Place| if instance.signed_slots[place].sign < 0 { highest } else { lowest };
        Self::new(
            instance.terms(group),
            group.iter().map(start).sum(),
            instance.problem.labels().step(),
        )
    }

    #[inline(always)]
    pub(super) fn value(&self, total: i64) -> i64 {
        self.base + self.scale * total
    }

    /// The totals whose values are from `low` to `high`.
    #[inline(always)]
    pub(super) fn window(&self, low: i64, high: i64) -> Window {
        let (low, high) = (low - self.base, high - self.base);
        match self.scale {
            1 => (low, high),
            scale => (Integer::div_ceil(&low, &scale), high.div_euclid(scale)),
        }
    }
}

impl Network {
    /// With a plan, it breaks symmetry as that plan does.
    pub(crate) fn new(instance: &Instance, order: &[Slot], plan: Option<&SlotPlan>) -> Self {
        let heights =
            instance.values.iter().map(|v| (v - instance.values[0]) / instance.step).collect_vec();
        let top = Some(heights[heights.len() - 1]).filter(|&top| top < MAX_TABLED_HEIGHT);
        let under = |height: i64| heights.partition_point(|&other| other < height) as u16;
        let pinned = |slot: Slot| {
            words(instance, |level| instance.pinned[slot].is_none_or(|pin| pin == level))
        };
        let mut network = Self {
            levels_under: top.into_iter().flat_map(|top| 0..=top + 1).map(under).collect(),
            heights,
            sums: Vec::new(),
            windows: Vec::new(),
            sums_of_slot: vec![Vec::new(); instance.slots()],
            rule_sums: 0,
            rules: Vec::new(),
            objectives: Vec::new(),
            tables: Vec::new(),
            arcs: vec![Vec::new(); instance.slots()],
            orders: vec![Vec::new(); instance.slots()],
            allowed: instance.all_slots().map(pinned).collect(),
            is_inconsistent: false,
        };
        network.add_sum_rules(instance);
        let equations = network.equations(instance, order);
        network.is_inconsistent = equations.is_none();
        equations.iter().for_each(|equations| network.add_equations(equations, order));
        network.rule_sums = network.sums.len();
        network.add_objectives(instance);
        equations.iter().for_each(|equations| network.fix_determined_sums(equations, order));
        network.add_pair_rules(instance);
        plan.into_iter().for_each(|plan| network.add_orders(instance, plan));
        network
    }

    /// How many levels are lower than a height.
    #[inline(always)]
    pub(super) fn levels_under(&self, height: i64) -> usize {
        match self.levels_under.len() {
            0 => self.heights.partition_point(|&other| other < height),
            count => self.levels_under[height.clamp(0, count as i64 - 1) as usize].into(),
        }
    }

    fn push(&mut self, sum: Sum) {
        let top = self.heights[self.heights.len() - 1];
        let end =
            |pick: fn(i64, i64) -> i64| sum.terms.iter().map(|term| pick(term.1 * top, 0)).sum();
        self.windows.push((end(i64::min), end(i64::max)));
        sum.terms.iter().for_each(|&(slot, _)| self.sums_of_slot[slot].push(self.sums.len()));
        self.sums.push(sum);
    }

    fn confine(&mut self, sum: usize, (low, high): Window) {
        self.windows[sum] = (self.windows[sum].0.max(low), self.windows[sum].1.min(high));
    }

    fn push_groups(&mut self, instance: &Instance, groups: &[impl AsRef<[Place]>]) -> Block {
        let start = self.sums.len();
        groups.iter().for_each(|group| self.push(Sum::of_labels(instance, group.as_ref())));
        let total = instance.weighted_range(covers(instance.places(), groups));
        Block { sums: start..self.sums.len(), total: Some(total) }
    }

    fn add_sum_rules(&mut self, instance: &Instance) {
        for rule in &instance.formulation.sum_rules {
            let block = self.push_groups(instance, rule.groups);
            for sum in block.sums.clone() {
                match rule.test {
                    SumTest::Within(low, high) => {
                        self.confine(sum, self.sums[sum].window(low, high))
                    }
                    SumTest::Prime => self.sums[sum].must_be_prime = true,
                    SumTest::Equal | SumTest::Distinct | SumTest::Consecutive => {}
                }
            }
            if rule.test == SumTest::Prime {
                let pairs = rule.groups.iter().filter_map(|group| group[..].try_into().ok());
                let passes = |a: Level, b: Level| is_prime(instance.labels[a] + instance.labels[b]);
                self.add_pairs(instance, &pairs.collect_vec(), &passes);
            }
            self.rules.push((block, rule.test));
        }
    }

    fn add_objectives(&mut self, instance: &Instance) {
        for objective in &instance.objectives {
            let start = self.sums.len();
            let block = match objective.expression.quantity {
                Quantity::Highest => self.push_groups(instance, &objective.expression.groups),
                Quantity::Deviation(_) => {
                    for &(row, _) in &objective.weights {
                        self.push(deviation(instance, &instance.rows[row].terms));
                    }
                    Block { sums: start..self.sums.len(), total: None }
                }
                Quantity::Moment | Quantity::Clashes | Quantity::Odds => {
                    Block { sums: start..start, total: None }
                }
            };
            self.objectives.push(block);
        }
    }

    /// All that the rules say exactly, with the unknowns in the order of the search. It is `None`
    /// if that has no solution.
    fn equations(&self, instance: &Instance, order: &[Slot]) -> Option<Echelon> {
        let mut echelon = Echelon::default();
        if instance.slots() > MAX_ELIMINATED_SLOTS {
            return Some(echelon);
        }
        let value = |sum: &Sum| expression(order, &sum.terms, sum.scale, sum.base);
        for (block, test) in &self.rules {
            for index in block.sums.clone() {
                let (sum, (low, high)) = (&self.sums[index], self.windows[index]);
                if low == high {
                    echelon.add(expression(order, &sum.terms, 1, -low))?;
                } else if *test == SumTest::Equal {
                    let first = value(&self.sums[block.sums.start]);
                    echelon.add(value(sum).iter().zip(first).map(|(a, b)| a - b).collect())?;
                }
            }
        }
        let reaches = instance.reaches(&instance.rule_limits);
        for (row, _) in instance.rows.iter().zip(reaches).filter(|(_, reach)| *reach == 0) {
            echelon.add(value(&deviation(instance, &row.terms)))?;
        }
        if !echelon.rows.is_empty() && !instance.paired && !instance.has_spare() {
            let every_slot = instance.all_slots().map(|slot| (slot, 1)).collect_vec();
            echelon.add(value(&deviation(instance, &every_slot)))?;
        }
        let is_whole =
            may_have_integer_solution(echelon.rows.iter().map(|row| row.1.clone()).collect());
        (is_whole && (instance.has_repeats() || !echelon.ties_two_unknowns(false)))
            .then_some(echelon)
    }

    /// Each reduced equation gives one slot from the free ones, long before its groups are full.
    fn add_equations(&mut self, equations: &Echelon, order: &[Slot]) {
        for (_, equation) in &equations.rows {
            let (constant, unknowns) = (equation[order.len()], &equation[..order.len()]);
            let common = unknowns.iter().fold(0, |common, x| x.gcd(&common));
            let is_small = unknowns.iter().all(|x| x.abs() / common <= MAX_COEFFICIENT);
            let Some(total) = i64::try_from(-constant / common).ok().filter(|_| is_small) else {
                continue;
            };
            let terms = order.iter().zip(unknowns).filter(|(_, x)| **x != 0);
            self.push(Sum::new(
                terms.map(|(&slot, x)| (slot, (x / common) as i64)).collect(),
                0,
                1,
            ));
            self.confine(self.sums.len() - 1, (total, total));
        }
    }

    fn fix_determined_sums(&mut self, equations: &Echelon, order: &[Slot]) {
        for index in (0..self.sums.len()).filter(|_| !equations.rows.is_empty()) {
            let value = equations.value_of(expression(order, &self.sums[index].terms, 1, 0));
            let Some((numerator, denominator)) = value else { continue };
            match i64::try_from(numerator / denominator)
                .ok()
                .filter(|_| numerator % denominator == 0)
            {
                Some(total) => self.confine(index, (total, total)),
                None => self.is_inconsistent = true,
            }
        }
    }

    fn add_pair_rules(&mut self, instance: &Instance) {
        let apart = instance.formulation.apart.then(|| touching(instance.problem));
        let rules = instance.formulation.pair_rules.iter().map(|rule| (&rule.pairs, rule.test));
        for (pairs, test) in
            rules.chain(apart.iter().map(|pairs| (pairs, PairTest::Apart { cyclic: false })))
        {
            self.add_pairs(instance, pairs, &|a, b| test.allows(&instance.labels, a.0, b.0));
        }
    }

    /// `passes` judges the levels of two places, and gives the same either way round.
    fn add_pairs(
        &mut self,
        instance: &Instance,
        pairs: &[[Place; 2]],
        passes: &dyn Fn(Level, Level) -> bool,
    ) {
        let both_ways = pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        let arcs = both_ways.map(|pair| pair.map(|place| instance.signed_slots[place]));
        let key = |[from, to]: &[SignedSlot; 2]| ((from.sign, to.sign), from.slot, to.slot);
        let arcs = arcs.map(|arc| key(&arc)).sorted().dedup().chunk_by(|arc| arc.0);
        for ((from_sign, to_sign), arcs) in &arcs {
            let passes = |a, b| {
                passes(instance.signed_level(from_sign, a), instance.signed_level(to_sign, b))
            };
            let levels = (0..instance.values.len()).map(Level);
            self.tables.push(levels.map(|a| words(instance, |b| passes(a, b))).collect());
            for (from, arcs) in &arcs.chunk_by(|arc| arc.1) {
                let (own, others): (Vec<Slot>, _) =
                    arcs.map(|arc| arc.2).partition(|&to| to == from);
                if !own.is_empty() {
                    self.allow_only(from, words(instance, |level| passes(level, level)));
                }
                self.arcs[from].push((self.tables.len() - 1, others));
            }
        }
    }

    fn add_orders(&mut self, instance: &Instance, plan: &SlotPlan) {
        for (&lower, step) in plan.order.iter().zip(&plan.steps) {
            self.allow_only(
                lower,
                words(instance, |level| (step.start..step.end).contains(&level.0)),
            );
            for link in &step.ceilings {
                let order = Order { upper: plan.order[link.depth], lower, negated: link.negated };
                self.orders[order.upper].push(order);
                self.orders[lower].push(order);
            }
        }
    }

    fn allow_only(&mut self, slot: Slot, levels: Vec<u64>) {
        self.allowed[slot].iter_mut().zip(levels).for_each(|(word, kept)| *word &= kept);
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

/// The centred value of a signed sum of slots.
fn deviation(instance: &Instance, terms: &[(Slot, i64)]) -> Sum {
    Sum::new(
        terms.to_vec(),
        terms.iter().map(|term| term.1 * instance.values[0]).sum(),
        instance.step,
    )
}

fn expression(order: &[Slot], terms: &[(Slot, i64)], scale: i64, constant: i64) -> Equation {
    let mut by_slot = vec![0; order.len()];
    terms.iter().for_each(|&(slot, coefficient)| {
        by_slot[slot] = i128::from(coefficient) * i128::from(scale)
    });
    order.iter().map(|&slot| by_slot[slot]).chain([constant.into()]).collect()
}

/// The levels that pass a test, as words of bits.
fn words(instance: &Instance, passes: impl Fn(Level) -> bool) -> Vec<u64> {
    let mut words = vec![0; instance.values.len().div_ceil(64)];
    let passing = (0..instance.values.len()).filter(|&level| passes(Level(level)));
    passing.for_each(|level| words[level / 64] |= 1 << (level % 64));
    words
}
