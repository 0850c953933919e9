//! The constraints of an instance, in the form that propagation reads.

use dicewright_core::{Aggregate, Place, Quantity, ValueTest};
use itertools::Itertools;
use num_integer::Integer;

use super::echelon::{Echelon, Equation};
use super::values::{Block, Value, Values, is_prime};
use crate::exact::slot_plan::SlotPlan;
use crate::index::{Level, Slot};
use crate::instance::{Instance, PairTest, SignedSlot, may_have_integer_solution, touching};

/// Past this many slots, elimination costs more than it saves.
const MAX_ELIMINATED_SLOTS: usize = 128;

/// A derived equation with a larger coefficient could overflow, and would prune little.
const MAX_COEFFICIENT: i128 = 1000;

/// Heights up to this are looked up in a table.
const MAX_TABLED_HEIGHT: i64 = 4096;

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
    pub(super) values: Values,
    /// How many variables the rules have. They come first.
    pub(super) ruled: usize,
    pub(super) rules: Vec<(Block, ValueTest)>,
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
            values: Values::new(instance),
            ruled: 0,
            rules: Vec::new(),
            objectives: Vec::new(),
            tables: Vec::new(),
            arcs: vec![Vec::new(); instance.slots()],
            orders: vec![Vec::new(); instance.slots()],
            allowed: instance.all_slots().map(pinned).collect(),
            is_inconsistent: false,
        };
        network.add_value_rules(instance);
        let equations = network.equations(instance, order);
        network.is_inconsistent = equations.is_none();
        equations.iter().for_each(|equations| network.add_equations(instance, equations, order));
        network.ruled = network.values.variables.len();
        network.add_objectives(instance);
        equations.iter().for_each(|equations| network.fix_determined_sums(equations, order));
        network.values.make_holes();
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

    fn add_value_rules(&mut self, instance: &Instance) {
        for rule in &instance.formulation.value_rules {
            let block = self.values.of_groups(instance, rule.valued());
            for (position, &value) in block.values.iter().enumerate() {
                let variable = &mut self.values.variables[value.variable];
                match rule.test {
                    ValueTest::Within(low, high) => {
                        self.values.confine(value.variable, value.window(low, high));
                    }
                    ValueTest::Prime => variable.primes.push(value),
                    ValueTest::Distinct | ValueTest::Consecutive | ValueTest::Progression => {
                        variable.rivals.push((self.rules.len(), position));
                    }
                    ValueTest::Equal => {}
                }
            }
            if rule.test == ValueTest::Prime {
                let pairs = rule.groups.iter().filter_map(|group| group[..].try_into().ok());
                let passes = |a: Level, b: Level| {
                    is_prime(
                        rule.aggregate.of([instance.labels[a], instance.labels[b]].into_iter()),
                    )
                };
                self.add_pairs(instance, &pairs.collect_vec(), &passes);
            }
            self.rules.push((block, rule.test));
        }
    }

    fn add_objectives(&mut self, instance: &Instance) {
        for objective in &instance.objectives {
            let block = match objective.expression.quantity {
                Quantity::Highest => self.values.of_groups(instance, objective.expression.valued()),
                Quantity::Deviation(_) => {
                    let rows = objective.weights.iter().map(|&(row, _)| &instance.rows[row]);
                    let values = rows.map(|row| self.values.deviation(instance, &row.terms));
                    Block { values: values.collect(), ..Block::default() }
                }
                Quantity::Moment | Quantity::Clashes | Quantity::Odds => Block::default(),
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
        let terms = |value: Value| &self.values.variables[value.variable].terms;
        let of_labels = |value: Value| expression(order, terms(value), value.scale, value.base);
        let centred = |terms: &[(Slot, i64)]| {
            let base = terms.iter().map(|term| term.1 * instance.values[0]).sum();
            expression(order, terms, instance.step, base)
        };
        for ((block, test), rule) in self.rules.iter().zip(&instance.formulation.value_rules) {
            for &value in block.values.iter().filter(|_| rule.aggregate == Aggregate::Sum) {
                let (low, high) = self.values.windows[value.variable];
                if low == high {
                    echelon.add(expression(order, terms(value), 1, -low))?;
                }
                if *test == ValueTest::Equal {
                    let first = of_labels(block.values[0]);
                    echelon
                        .add(of_labels(value).iter().zip(first).map(|(a, b)| a - b).collect())?;
                }
            }
        }
        let reaches = instance.reaches(&instance.rule_limits);
        for (row, _) in instance.rows.iter().zip(reaches).filter(|(_, reach)| *reach == 0) {
            echelon.add(centred(&row.terms))?;
        }
        if !echelon.rows.is_empty() && !instance.paired && !instance.has_spare() {
            echelon.add(centred(&instance.all_slots().map(|slot| (slot, 1)).collect_vec()))?;
        }
        let is_whole =
            may_have_integer_solution(echelon.rows.iter().map(|row| row.1.clone()).collect());
        (is_whole && (instance.has_repeats() || !echelon.ties_two_unknowns(false)))
            .then_some(echelon)
    }

    /// Each reduced equation gives one slot from the free ones, long before its groups are full.
    fn add_equations(&mut self, instance: &Instance, equations: &Echelon, order: &[Slot]) {
        for (_, equation) in &equations.rows {
            let (constant, unknowns) = (equation[order.len()], &equation[..order.len()]);
            let common = unknowns.iter().fold(0, |common, x| x.gcd(&common));
            let is_small = unknowns.iter().all(|x| x.abs() / common <= MAX_COEFFICIENT);
            let Some(total) = i64::try_from(-constant / common).ok().filter(|_| is_small) else {
                continue;
            };
            let terms = order.iter().zip(unknowns).filter(|(_, x)| **x != 0);
            let terms = terms.map(|(&slot, x)| (slot, (x / common) as i64)).sorted().collect();
            let variable = self.values.variable(instance, Aggregate::Sum, terms);
            self.values.confine(variable, (total, total));
        }
    }

    fn fix_determined_sums(&mut self, equations: &Echelon, order: &[Slot]) {
        for index in (0..self.values.variables.len()).filter(|_| !equations.rows.is_empty()) {
            let sum = Some(&self.values.variables[index]).filter(|v| v.aggregate == Aggregate::Sum);
            let value = sum.and_then(|sum| equations.value_of(expression(order, &sum.terms, 1, 0)));
            let Some((numerator, denominator)) = value else { continue };
            match i64::try_from(numerator / denominator)
                .ok()
                .filter(|_| numerator % denominator == 0)
            {
                Some(total) => self.values.confine(index, (total, total)),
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
            let table: Table = levels.clone().map(|a| words(instance, |b| passes(a, b))).collect();
            let copies = |row: &Vec<u64>| {
                let passing =
                    levels.clone().filter(|level| row[level.0 / 64] >> (level.0 % 64) & 1 == 1);
                passing.map(|level| usize::from(instance.copies[level])).sum::<usize>()
            };
            let passing = table.iter().map(copies).collect_vec();
            self.tables.push(table);
            for (from, arcs) in &arcs.chunk_by(|arc| arc.1) {
                let (own, others): (Vec<Slot>, _) =
                    arcs.map(|arc| arc.2).partition(|&to| to == from);
                if !own.is_empty() {
                    self.allow_only(from, words(instance, |level| passes(level, level)));
                }
                // Each partner takes a copy of its own, so a level must pass with that many.
                if !instance.paired {
                    self.allow_only(from, words(instance, |level| passing[level] >= others.len()));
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
