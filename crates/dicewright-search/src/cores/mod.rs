//! Bounds `misses` by implicit hitting sets.
//!
//! A *core* is a set of sums that cannot all be balanced, and so is each of its images under a
//! symmetry. Sound because every numbering misses a sum of every core, so none has fewer misses
//! than the lightest set that meets them all. If all sums outside that set can be balanced, it is
//! the optimum; if not, they hold a new core.

mod hitting;
mod oracle;
mod packing;

use std::collections::HashSet;

use dicewright_core::Measure;
use itertools::Itertools;
use num_integer::Integer;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::exact::Tree;
use crate::instance::Objective;
use crate::run::Run;
use hitting::{HittingSearch, Step};
use oracle::{Oracle, RowSet, Verdict, members};
use packing::packing_bound;

/// With more, the search for a hitting set would be too slow, and take too much memory.
const MOST_CORES: usize = 50_000;

/// The work for a question whose answer would only be welcome.
const SHORT_BUDGET: u64 = 10_000;

pub(crate) struct Cores<'a> {
    tree: &'a Tree<'a>,
    goal: &'a Objective<'a>,
    /// The least that one miss adds to the goal's floor: a sum that is not balanced is at least a
    /// step further off than it need be.
    miss_cost: i128,
    /// No numbering has fewer misses, and whether one has been found with as few.
    misses: i128,
    is_least: bool,
    oracle: Oracle<'a>,
    weights: Vec<i64>,
    cores: Vec<RowSet>,
    known: HashSet<RowSet>,
    search: HittingSearch,
    /// The work for a question that must be answered. It grows each time that it is too little.
    budget: u64,
    /// How much work it may have done by the end of this round.
    allowed: u64,
    random: Pcg64Mcg,
}

impl<'a> Cores<'a> {
    /// For the goal that the last of `limits` caps, if its misses bound it and its rows are few.
    pub(crate) fn new(tree: &'a Tree<'a>, limits: &[i128]) -> Option<Self> {
        let (instance, last) = (tree.instance, limits.len().checked_sub(1)?);
        let goal = &instance.objectives[last];
        let miss_cost = match goal.minimised_measure()? {
            Measure::Misses => 1,
            Measure::Absolute => instance.step.into(),
            Measure::Squared | Measure::Worst => return None,
        };
        let groups: i128 = goal.weights.iter().map(|row| i128::from(row.1)).sum();
        let suits = goal.weights.len() < RowSet::BITS as usize
            && limits[last] <= goal.floor + miss_cost * groups;
        let (rows, weights) = suits.then(|| goal.weights.iter().copied().unzip())?;
        Some(Self {
            tree,
            goal,
            miss_cost,
            misses: 0,
            is_least: false,
            oracle: Oracle::new(tree, rows, limits[instance.rule_limits.len()..last].to_vec())?,
            weights,
            cores: Vec::new(),
            known: HashSet::new(),
            search: HittingSearch::new(-1, 0),
            budget: 4 * SHORT_BUDGET,
            allowed: 0,
            random: Pcg64Mcg::seed_from_u64(0),
        })
    }

    /// Spends about `work` on raising `bound` to `cost`, the best so far. It returns the labels of
    /// any better numbering that it meets.
    pub(crate) fn round(
        &mut self,
        run: &Run,
        bound: &mut i128,
        cost: i128,
        work: u64,
    ) -> Option<Vec<i64>> {
        if self.goal.minimised_measure() == Some(Measure::Misses) {
            self.misses = self.misses.max(*bound);
        }
        let found = (!self.is_least).then(|| self.raise_misses(run, cost, work)).flatten();
        *bound = self.bound().max(*bound).min(cost);
        found.filter(|labels| self.cost_of(labels) < cost)
    }

    fn bound(&self) -> i128 {
        self.goal.round_up(self.tree.instance, self.goal.floor + self.miss_cost * self.misses)
    }

    fn cost_of(&self, labels: &[i64]) -> i128 {
        self.goal.cost(self.tree.instance, &self.tree.instance.arrangement_of(labels))
    }

    fn raise_misses(&mut self, run: &Run, cost: i128, work: u64) -> Option<Vec<i64>> {
        let cores_before = self.cores.len();
        let lightest =
            self.weights.iter().fold(0, |common, weight| weight.gcd(&common)).max(1).into();
        self.allowed += work;
        // Guesses find the small cores of every kind, which the ordered search may be slow to reach.
        while self.oracle.work + 2 * work / 3 < self.allowed && !run.is_over() {
            let guess = self.guess();
            let found = self.examine(run, guess, SHORT_BUDGET);
            if let Verdict::Possible(labels) = found
                && self.cost_of(&labels) < cost
            {
                return Some(labels);
            }
        }
        if self.cores.len() > cores_before {
            let orbit = |row: usize| {
                self.oracle.maps.iter().map(|map| usize::from(map[row])).min().unwrap_or(row)
            };
            let packed = packing_bound(
                &self.cores,
                &self.weights,
                &(0..self.weights.len()).map(orbit).collect_vec(),
            );
            self.misses = Integer::next_multiple_of(&packed, &lightest).max(self.misses);
        }
        while self.bound() < cost && self.cores.len() < MOST_CORES && !run.is_over() {
            if self.search.limit != self.misses {
                self.search = HittingSearch::new(self.misses, self.oracle.maps.len());
            }
            match self.search.step(&self.cores, &self.weights, &mut self.oracle, self.allowed) {
                Step::Paused => break,
                Step::Exhausted => self.misses += lightest,
                Step::Candidate(missed) => {
                    match self.examine(run, self.all() & !missed, self.budget) {
                        Verdict::Possible(labels) => {
                            self.is_least = true;
                            return Some(labels);
                        }
                        Verdict::Impossible => {}
                        Verdict::Unknown => self.budget *= 2,
                    }
                }
            }
        }
        None
    }

    fn all(&self) -> RowSet {
        (1 << self.weights.len()) - 1
    }

    /// A random set of rows that holds no known core, and to which no row can be added.
    fn guess(&mut self) -> RowSet {
        let mut order = members(self.all()).collect_vec();
        order.shuffle(&mut self.random);
        self.oracle.work += (order.len() * (self.cores.len() + 8) / 8) as u64;
        order.into_iter().fold(0, |set, row| {
            let larger = set | 1 << row;
            if self.cores.iter().any(|core| core & !larger == 0) { set } else { larger }
        })
    }

    /// Asks whether some rows can be balanced, and learns a core if they cannot.
    fn examine(&mut self, run: &Run, set: RowSet, budget: u64) -> Verdict {
        let before = self.oracle.work;
        let verdict = self.oracle.ask(run, set, budget);
        if matches!(verdict, Verdict::Impossible) && self.cores.len() < MOST_CORES {
            let order =
                self.oracle.huddled(set, self.random.random_range(0..self.weights.len().max(1)));
            let core =
                self.oracle.shrink(run, order, SHORT_BUDGET + 2 * (self.oracle.work - before));
            let images = self.oracle.maps.iter().map(|map| Oracle::image(map, core));
            self.cores.extend(images.filter(|&image| self.known.insert(image)));
        }
        verdict
    }
}
