//! The plain scorer, which the search's answers are checked against.

use glam::DVec3;
use itertools::Itertools;

use crate::labels::ODDS_TICK;
use crate::{
    Condition, Die, Family, Goal, Measure, Need, Quantity, Rule, Valuation, Value, ValueTest,
    tolerance,
};

impl Die {
    /// The sum of each group of [`Places::groups`](crate::Places::groups).
    pub fn sums(&self, family: Family) -> Vec<i64> {
        self.values(family.into())
    }

    /// The sum, or the difference, of each group.
    pub fn values(&self, Valuation { family, aggregate }: Valuation) -> Vec<i64> {
        self.group_labels(family).map(|group| aggregate.of(group)).collect()
    }

    /// Each sum minus its target.
    pub fn deviations(&self, family: Family) -> Vec<f64> {
        self.centred_sums(family).map(|sum| self.label_set().uncentre(sum as f64)).collect()
    }

    /// Whether each sum is less than one step from its target.
    pub fn balanced(&self, family: Family) -> Vec<bool> {
        let step = self.label_set().centred_step();
        self.centred_sums(family).map(|sum| sum.abs() < step).collect()
    }

    /// The length of the moment, if that has a meaning.
    pub fn moment(&self) -> Option<f64> {
        let length = self.centred_moment()?;
        let is_zero = length <= tolerance::moment_noise(self.label_set());
        Some(if is_zero { 0.0 } else { self.label_set().uncentre(length) })
    }

    /// The value of a goal, if it has a meaning.
    pub fn value(&self, goal: Goal) -> Option<Value> {
        Some(match goal.quantity() {
            Quantity::Moment => Value::real(self.moment()?.powi(2)),
            Quantity::Odds => Value::real(self.odds()?),
            Quantity::Deviation(_) | Quantity::Highest | Quantity::Clashes => {
                self.label_set().value(goal, self.ticks(goal)?)
            }
        })
    }

    /// The value of a goal on the integer scale that [`Labels`](crate::Labels) describes.
    ///
    /// Ticks of the moment measure its length. They are rounded, as are those of the odds, so
    /// values within [`Problem::tolerance`](crate::Problem::tolerance) count as equal.
    pub fn ticks(&self, goal: Goal) -> Option<i128> {
        let groups = goal.families().flat_map(|family| self.group_labels(family));
        let sizes = goal.families().flat_map(|family| self.centred_sums(family));
        let sizes = sizes.map(|sum| i128::from(sum.abs()));
        let step = i128::from(self.label_set().centred_step());
        Some(match goal.quantity() {
            Quantity::Odds => (self.odds()? / ODDS_TICK).round() as i128,
            _ if !self.has(goal.needs()) => return None,
            Quantity::Moment => {
                (self.centred_moment()? / self.label_set().moment_tick()).round() as i128
            }
            Quantity::Deviation(Measure::Squared) => sizes.map(|size| size * size).sum(),
            Quantity::Deviation(Measure::Absolute) => sizes.sum(),
            Quantity::Deviation(Measure::Worst) => sizes.max().unwrap_or(0),
            Quantity::Deviation(Measure::Misses) => sizes.filter(|&x| x >= step).count() as i128,
            Quantity::Highest => {
                goal.valuations().flat_map(|each| self.values(each)).max().unwrap_or(0).into()
            }
            Quantity::Clashes => {
                let runs = groups.flat_map(|group| group.sorted().dedup_with_count());
                runs.map(|(copies, _)| (copies * (copies - 1) / 2) as i128).sum()
            }
        })
    }

    /// Whether it obeys a rule.
    pub fn holds(&self, rule: Rule) -> bool {
        match rule {
            Rule::Groups(family, condition) => self.meets(family, condition),
            Rule::Moment => self.ticks(Goal::MOMENT).is_some_and(|ticks| {
                ticks <= tolerance::ticks(self.shape(), self.label_set(), Quantity::Moment)
            }),
            Rule::Spindown => self.touches_next_label(false).all(|touches| touches),
            Rule::Apart => !self.touches_next_label(false).any(|touches| touches),
            Rule::ApartCyclic => !self.touches_next_label(true).any(|touches| touches),
        }
    }

    fn meets(&self, family: Family, condition: Condition) -> bool {
        let apart_by = |gap: i64| {
            let mut groups = self.group_labels(family);
            groups.all(|group| group.sorted().tuple_windows().all(|(low, high)| high - low >= gap))
        };
        let (aggregate, test) = match condition {
            Condition::Balanced => return !self.balanced(family).contains(&false),
            Condition::Unlike => return apart_by(1),
            Condition::Gap(gap) => return apart_by(gap),
            Condition::Values(aggregate, test) => (aggregate, test),
        };
        let mut sums = self.group_labels(family).map(|group| aggregate.of(group));
        match test {
            ValueTest::Within(low, high) => sums.all(|sum| (low..=high).contains(&sum)),
            ValueTest::Equal => sums.all_equal(),
            ValueTest::Distinct => sums.all_unique(),
            ValueTest::Consecutive => sums.sorted().tuple_windows().all(|(a, b)| b - a == 1),
            ValueTest::Progression => {
                let steps = sums.sorted().tuple_windows().map(|(a, b)| b - a).collect_vec();
                steps.iter().all(|&step| step == steps[0] && step > 0)
            }
            ValueTest::Prime => {
                sums.all(|sum| sum.try_into().is_ok_and(primal_check::miller_rabin))
            }
        }
    }

    fn group_labels(&self, family: Family) -> impl Iterator<Item = impl Iterator<Item = i64>> {
        let groups = self.places().groups(family).iter();
        groups.map(|group| group.iter().map(|&place| self.labels()[place]))
    }

    fn centred_sums(&self, family: Family) -> impl Iterator<Item = i64> {
        let centred = |label| self.label_set().centred(label);
        self.group_labels(family).map(move |group| group.map(centred).sum())
    }

    fn centred_moment(&self) -> Option<f64> {
        let normals = self.has(Goal::MOMENT.needs()).then(|| self.shape().normals())??;
        let terms = normals.vectors.iter().zip(self.labels());
        Some(terms.map(|(&n, &x)| n * self.label_set().centred(x) as f64).sum::<DVec3>().length())
    }

    /// Spare labels do not matter to it, once it is known which they are.
    fn odds(&self) -> Option<f64> {
        let span = self.has(&[Need::Numbers, Need::Faces]).then(|| self.shape().all_flaws())??;
        let odds: f64 = span.by_target(self.labels()).iter().map(|target| target.1).sum();
        Some(if odds < ODDS_TICK / 2.0 { 0.0 } else { odds })
    }

    /// For each place whose label has a next one, whether a neighbor has that.
    fn touches_next_label(&self, cyclic: bool) -> impl Iterator<Item = bool> {
        let (sorted, labels) = (self.label_set().values(), self.labels());
        self.places().all().filter_map(move |place| {
            let higher = sorted.get(sorted.partition_point(|&x| x <= labels[place]));
            let next = *higher.or(sorted.first().filter(|_| cyclic))?;
            Some(self.places().neighbors(place).iter().any(|&other| labels[other] == next))
        })
    }
}
