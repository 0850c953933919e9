//! How far a numbering is from the rules on sums and pairs, kept up to date place by place.

use dicewright_core::{Place, SumTest};
use itertools::Itertools;

use crate::exact::is_prime;
use crate::index::Level;
use crate::instance::{Instance, PairTest};

/// Sums are told apart by this many of their last bits. A rare false match only hides a numbering.
const SEEN_BITS: u32 = 14;

/// The sums of some groups.
pub(super) struct Sums {
    groups_of_place: Vec<Vec<usize>>,
    pub(super) values: Vec<i64>,
}

struct RuleSums {
    test: SumTest,
    sums: Sums,
    /// How far the sums are outside their range, in all.
    outside: i64,
    total: i128,
    squares: i128,
    /// How many sums have each value.
    seen: Vec<u16>,
    /// How many sums are repeats, or are not prime.
    faults: i64,
}

pub(super) struct RulesScore<'a> {
    instance: &'a Instance<'a>,
    rules: Vec<RuleSums>,
    /// Each test, with the places that each place must pass it with.
    pairs: Vec<(PairTest, Vec<Vec<Place>>)>,
    pair_faults: i64,
}

impl Sums {
    pub(super) fn new(
        instance: &Instance,
        groups: &[impl AsRef<[Place]>],
        levels: &[Level],
    ) -> Self {
        let mut groups_of_place = vec![Vec::new(); instance.places()];
        for (index, group) in groups.iter().enumerate() {
            group.as_ref().iter().for_each(|&place| groups_of_place[place].push(index));
        }
        let label = |&place: &Place| instance.labels[levels[place]];
        Self {
            groups_of_place,
            values: groups.iter().map(|g| g.as_ref().iter().map(label).sum()).collect(),
        }
    }

    /// Adds to a place's label, and tells `each` the old and the new value of its sums.
    #[inline(always)]
    pub(super) fn shift(&mut self, place: Place, change: i64, mut each: impl FnMut(i64, i64)) {
        for &group in &self.groups_of_place[place] {
            self.values[group] += change;
            each(self.values[group] - change, self.values[group]);
        }
    }
}

impl RuleSums {
    fn new(test: SumTest, sums: Sums) -> Self {
        let tells_apart = matches!(test, SumTest::Distinct | SumTest::Consecutive);
        let seen = vec![0; usize::from(tells_apart) << SEEN_BITS];
        let mut rule = Self { test, sums, outside: 0, total: 0, squares: 0, seen, faults: 0 };
        (0..rule.sums.values.len()).for_each(|group| rule.count(rule.sums.values[group], 1));
        rule
    }

    /// Counts a sum in (`sign` is 1) or out (-1).
    #[inline(always)]
    fn count(&mut self, sum: i64, sign: i64) {
        match self.test {
            SumTest::Within(low, high) => self.outside += sign * (low - sum).max(sum - high).max(0),
            SumTest::Prime => self.faults += sign * i64::from(!is_prime(sum)),
            SumTest::Equal | SumTest::Consecutive | SumTest::Distinct => {
                self.total += i128::from(sign * sum);
                self.squares += i128::from(sign * sum) * i128::from(sum);
                if let Some(seen) = self.seen.get_mut(sum as usize % (1 << SEEN_BITS)) {
                    let others = *seen - u16::from(sign < 0);
                    self.faults += sign * i64::from(others);
                    *seen = others + u16::from(sign > 0);
                }
            }
        }
    }

    /// About how far the sums must move in all. Different whole numbers are least spread out when
    /// they are consecutive.
    fn distance(&self) -> f64 {
        let count = self.sums.values.len() as i128;
        let spread = count * self.squares - self.total * self.total;
        match self.test {
            SumTest::Within(..) => self.outside as f64,
            SumTest::Equal => (spread as f64).sqrt(),
            SumTest::Consecutive => {
                let least = count * count * (count * count - 1) / 12;
                if spread > least { (spread as f64).sqrt() - (least as f64).sqrt() } else { 0.0 }
            }
            SumTest::Distinct | SumTest::Prime => 0.0,
        }
    }
}

impl<'a> RulesScore<'a> {
    pub(super) fn new(instance: &'a Instance<'a>, levels: &[Level]) -> Self {
        let formulation = &instance.formulation;
        let rules = formulation
            .sum_rules
            .iter()
            .map(|rule| RuleSums::new(rule.test, Sums::new(instance, rule.groups, levels)));
        let mut pair_faults = 0;
        let pairs = formulation.pair_rules.iter().map(|rule| {
            let mut partners = vec![Vec::new(); instance.places()];
            for &[a, b] in &rule.pairs {
                partners[a].push(b);
                partners[b].push(a);
                pair_faults +=
                    i64::from(!rule.test.allows(&instance.labels, levels[a].0, levels[b].0));
            }
            (rule.test, partners)
        });
        let pairs = pairs.collect_vec();
        Self { instance, rules: rules.collect(), pairs, pair_faults }
    }

    /// Notes that a place is about to go from its entry in `levels` to a new level.
    #[inline]
    pub(super) fn set(&mut self, levels: &[Level], place: Place, new: Level) {
        let (labels, old) = (&self.instance.labels, levels[place]);
        for rule in &mut self.rules {
            for index in 0..rule.sums.groups_of_place[place].len() {
                let group = rule.sums.groups_of_place[place][index];
                rule.count(rule.sums.values[group], -1);
                rule.sums.values[group] += labels[new] - labels[old];
                rule.count(rule.sums.values[group], 1);
            }
        }
        for (test, partners) in &self.pairs {
            for &other in &partners[place] {
                let passes =
                    |level: Level| i64::from(test.allows(labels, level.0, levels[other].0));
                self.pair_faults += passes(old) - passes(new);
            }
        }
    }

    /// How many sums or pairs are simply wrong.
    pub(super) fn faults(&self) -> i64 {
        self.pair_faults + self.rules.iter().map(|rule| rule.faults).sum::<i64>()
    }

    /// About how many steps the other sums must move.
    pub(super) fn distance(&self) -> f64 {
        self.rules.iter().map(RuleSums::distance).sum::<f64>()
            / self.instance.problem.labels().step() as f64
    }
}
