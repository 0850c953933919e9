//! How far a numbering is from the rules on sums and pairs, kept up to date place by place.

use dicewright_core::{Aggregate, Place, ValueTest};
use itertools::Itertools;

use crate::exact::is_prime;
use crate::index::Level;
use crate::instance::{Instance, PairTest};

/// Sums are told apart by this many of their last bits. A rare false match only hides a numbering.
const SEEN_BITS: u32 = 14;

/// The sums or the differences of some groups.
pub(super) struct Values {
    groups_of_place: Vec<Vec<usize>>,
    /// The places of each group that has a difference.
    members: Vec<Option<Vec<Place>>>,
    pub(super) values: Vec<i64>,
}

/// What a rule needs to know of its values.
struct Tally {
    test: ValueTest,
    /// How far they are outside their range, in all.
    outside: i64,
    total: i128,
    squares: i128,
    /// How many have each value.
    seen: Vec<u16>,
    /// How many are repeats, or are not prime.
    faults: i64,
}

pub(super) struct RulesScore<'a> {
    instance: &'a Instance<'a>,
    rules: Vec<(Values, Tally)>,
    /// Each test, with the places that each place must pass it with.
    pairs: Vec<(PairTest, Vec<Vec<Place>>)>,
    pair_faults: i64,
}

impl Values {
    pub(super) fn new<'a>(
        instance: &Instance,
        groups: impl Iterator<Item = (Aggregate, &'a [Place])>,
        levels: &[Level],
    ) -> Self {
        let groups_of_place = vec![Vec::new(); instance.places()];
        let mut all = Self { groups_of_place, members: Vec::new(), values: Vec::new() };
        for (index, (aggregate, group)) in groups.enumerate() {
            group.iter().for_each(|&place| all.groups_of_place[place].push(index));
            all.members.push((aggregate == Aggregate::Difference).then(|| group.into()));
            all.values
                .push(aggregate.of(group.iter().map(|&place| instance.labels[levels[place]])));
        }
        all
    }

    /// Notes that a place is about to go from its entry in `levels` to a new level, and tells
    /// `each` the old and the new value of its groups.
    #[inline(always)]
    pub(super) fn set(
        &mut self,
        labels: &[i64],
        levels: &[Level],
        (place, new): (Place, Level),
        mut each: impl FnMut(i64, i64),
    ) {
        let label = |&other: &Place| labels[if other == place { new } else { levels[other] }.0];
        let change = labels[new.0] - labels[levels[place].0];
        for &group in &self.groups_of_place[place] {
            let old = self.values[group];
            self.values[group] = match &self.members[group] {
                Some(members) => Aggregate::Difference.of(members.iter().map(label)),
                None => old + change,
            };
            each(old, self.values[group]);
        }
    }
}

impl Tally {
    fn new(test: ValueTest, values: &[i64]) -> Self {
        let seen = vec![0; usize::from(test.are_distinct()) << SEEN_BITS];
        let mut tally = Self { test, outside: 0, total: 0, squares: 0, seen, faults: 0 };
        values.iter().for_each(|&value| tally.count(value, 1));
        tally
    }

    /// Counts a sum in (`sign` is 1) or out (-1).
    #[inline(always)]
    fn count(&mut self, sum: i64, sign: i64) {
        match self.test {
            ValueTest::Within(low, high) => {
                self.outside += sign * (low - sum).max(sum - high).max(0)
            }
            ValueTest::Prime => self.faults += sign * i64::from(!is_prime(sum)),
            ValueTest::Equal
            | ValueTest::Consecutive
            | ValueTest::Distinct
            | ValueTest::Progression => {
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
    fn distance(&self, values: &[i64]) -> f64 {
        let count = values.len() as i128;
        let spread = count * self.squares - self.total * self.total;
        match self.test {
            ValueTest::Within(..) => self.outside as f64,
            ValueTest::Equal => (spread as f64).sqrt(),
            ValueTest::Consecutive => {
                let least = count * count * (count * count - 1) / 12;
                if spread > least { (spread as f64).sqrt() - (least as f64).sqrt() } else { 0.0 }
            }
            ValueTest::Progression => {
                let steps = values.iter().sorted_unstable().tuple_windows().map(|(a, b)| b - a);
                let steps = steps.sorted_unstable().collect_vec();
                steps.iter().map(|step| (step - steps[steps.len() / 2]).abs() as f64).sum()
            }
            ValueTest::Distinct | ValueTest::Prime => 0.0,
        }
    }
}

impl<'a> RulesScore<'a> {
    pub(super) fn new(instance: &'a Instance<'a>, levels: &[Level]) -> Self {
        let formulation = &instance.formulation;
        let rules = formulation.value_rules.iter().map(|rule| {
            let values = Values::new(instance, rule.valued(), levels);
            let tally = Tally::new(rule.test, &values.values);
            (values, tally)
        });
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
        for (values, tally) in &mut self.rules {
            values.set(labels, levels, (place, new), |old, new| {
                tally.count(old, -1);
                tally.count(new, 1);
            });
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
        self.pair_faults + self.rules.iter().map(|rule| rule.1.faults).sum::<i64>()
    }

    /// About how many steps the other sums must move.
    pub(super) fn distance(&self) -> f64 {
        self.rules.iter().map(|(values, tally)| tally.distance(&values.values)).sum::<f64>()
            / self.instance.problem.labels().step() as f64
    }
}
