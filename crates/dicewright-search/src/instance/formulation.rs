//! A problem's rules and goals, sorted by the kind of technique that enforces them.

use dicewright_core::{
    Aggregate, Condition, Family, Goal, Group, Measure, Place, Problem, Quantity, Rule, Valuation,
    ValueTest,
};
use itertools::Itertools;

use super::layers::Layers;

/// A quantity that a goal minimises, or that a rule caps.
#[derive(Clone)]
pub(crate) struct Expression<'a> {
    pub(crate) quantity: Quantity,
    /// Its cost is then the negative of its ticks.
    pub(crate) maximised: bool,
    pub(crate) groups: Vec<&'a [Place]>,
    /// For [`Quantity::Highest`], the groups that count by their differences.
    pub(crate) differences: Vec<&'a [Place]>,
    /// For [`Quantity::Clashes`], the pairs of places with their weights.
    pub(crate) pairs: Vec<([Place; 2], i64)>,
    /// For [`Quantity::Clashes`], its groups again.
    pub(crate) layers: Layers,
    /// How many ticks apart two values may be and still count as equal.
    pub(crate) tolerance: i128,
}

/// What two labels must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PairTest {
    Gap(i64),
    /// Neither follows the other, with the lowest following the highest if `cyclic`.
    Apart {
        cyclic: bool,
    },
}

#[derive(Clone)]
pub(crate) struct ValueRule<'a> {
    pub(crate) groups: &'a [Group],
    pub(crate) aggregate: Aggregate,
    pub(crate) test: ValueTest,
}

#[derive(Clone)]
pub(crate) struct PairRule {
    pub(crate) pairs: Vec<[Place; 2]>,
    pub(crate) test: PairTest,
}

#[derive(Clone)]
pub(crate) struct Formulation<'a> {
    pub(crate) problem: &'a Problem,
    /// Rules that limit a quantity, with their limits.
    pub(crate) caps: Vec<(Expression<'a>, i128)>,
    pub(crate) goals: Vec<Expression<'a>>,
    pub(crate) value_rules: Vec<ValueRule<'a>>,
    pub(crate) pair_rules: Vec<PairRule>,
    /// The caps that make the opposite sums balanced and no more, which pairing the slots keeps.
    pub(crate) opposite_caps: Vec<usize>,
    pub(crate) apart: bool,
    pub(crate) spindown: bool,
    /// Whether counting labels has shown that some rule cannot be kept.
    pub(crate) impossible: bool,
}

impl<'a> Expression<'a> {
    pub(crate) fn new(quantity: Quantity, groups: Vec<&'a [Place]>) -> Self {
        let (differences, pairs, layers) = (Vec::new(), Vec::new(), Layers::NONE);
        Self { quantity, maximised: false, groups, differences, pairs, layers, tolerance: 0 }
    }

    /// All its groups, each with how it is valued.
    pub(crate) fn valued(&self) -> impl Iterator<Item = (Aggregate, &'a [Place])> + Clone {
        let sums = self.groups.iter().map(|&group| (Aggregate::Sum, group));
        sums.chain(self.differences.iter().map(|&group| (Aggregate::Difference, group)))
    }

    fn of_goal(problem: &'a Problem, goal: Goal) -> Self {
        let quantity = goal.quantity();
        let groups = |aggregate| {
            let chosen = goal.valuations().filter(|each| each.aggregate == aggregate);
            let groups =
                chosen.flat_map(|Valuation { family, .. }| problem.places().groups(family));
            groups.map(AsRef::as_ref).collect()
        };
        let mut expression = Self::new(quantity, groups(Aggregate::Sum));
        expression.differences = groups(Aggregate::Difference);
        if quantity == Quantity::Clashes {
            expression.pairs =
                pairs_within(problem.places().count(), expression.groups.iter().copied());
            expression.layers = Layers::new(problem.places().count(), &expression.groups);
        }
        Self { maximised: goal.is_maximised(), tolerance: problem.tolerance(goal), ..expression }
    }
}

impl<'a> ValueRule<'a> {
    pub(crate) fn valued(&self) -> impl Iterator<Item = (Aggregate, &'a [Place])> + Clone {
        self.groups.iter().map(|group| (self.aggregate, &group[..]))
    }

    /// Whether it draws each sum towards one value.
    pub(crate) fn has_target(&self) -> bool {
        self.aggregate == Aggregate::Sum
            && matches!(self.test, ValueTest::Within(..) | ValueTest::Equal)
    }
}

impl PairTest {
    /// Whether two of the distinct `labels`, given by their ranks, pass.
    #[inline]
    pub(crate) fn allows(self, labels: &[i64], a: usize, b: usize) -> bool {
        match self {
            Self::Gap(gap) => (labels[a] - labels[b]).abs() >= gap,
            Self::Apart { cyclic } => {
                a.abs_diff(b) != 1 && !(cyclic && a.abs_diff(b) + 1 == labels.len())
            }
        }
    }
}

impl<'a> Formulation<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let goals = problem.goals().iter().map(|&goal| Expression::of_goal(problem, goal));
        let mut formulation = Self {
            problem,
            caps: Vec::new(),
            goals: goals.collect(),
            value_rules: Vec::new(),
            pair_rules: Vec::new(),
            opposite_caps: Vec::new(),
            apart: false,
            spindown: false,
            impossible: false,
        };
        for &rule in problem.rules() {
            match rule {
                Rule::Groups(name, condition) => formulation.add(name, condition),
                Rule::Moment => {
                    let expression = Expression::of_goal(problem, Goal::MOMENT);
                    formulation.caps.push((expression, problem.tolerance(Goal::MOMENT)));
                }
                Rule::Spindown => formulation.spindown = true,
                Rule::Apart => formulation.apart = true,
                Rule::ApartCyclic => {
                    let test = PairTest::Apart { cyclic: true };
                    formulation.pair_rules.push(PairRule { pairs: touching(problem), test });
                }
            }
        }
        formulation
    }

    /// The same, with the opposite sums balanced too.
    pub(crate) fn with_opposite_rule(mut self) -> Self {
        self.cap_deviations(Family::Opposite, self.problem.labels().centred_step() - 1);
        self
    }

    fn add(&mut self, name: Family, condition: Condition) {
        match condition {
            Condition::Balanced => {
                self.cap_deviations(name, self.problem.labels().centred_step() - 1)
            }
            Condition::Values(Aggregate::Sum, test) => self.add_sums(name, test),
            Condition::Values(aggregate, test) => {
                let groups = self.problem.places().groups(name);
                self.value_rules.push(ValueRule { groups, aggregate, test });
            }
            Condition::Unlike => self.add_gap(name, 1),
            Condition::Gap(gap) => self.add_gap(name, gap),
        }
    }

    fn cap_deviations(&mut self, name: Family, most: i64) {
        if name == Family::Opposite && most < self.problem.labels().centred_step() {
            self.opposite_caps.push(self.caps.len());
        }
        let groups = self.problem.places().groups(name).iter().map(AsRef::as_ref).collect();
        self.caps.push((Expression::new(Quantity::Deviation(Measure::Worst), groups), most.into()));
    }

    /// A rule that keeps the sums round their mean is also a cap on deviations, for which there
    /// are stronger bounds. If it says no more than the cap, the cap stands for it.
    fn add_sums(&mut self, name: Family, test: ValueTest) {
        let groups = self.problem.places().groups(name);
        let range = deviation_range(self.problem, groups, test);
        let Some((low, high)) = range.filter(|&(low, high)| low <= 0 && high >= 0) else {
            return self.value_rules.push(ValueRule { groups, aggregate: Aggregate::Sum, test });
        };
        self.cap_deviations(name, high.max(-low));
        if low != -high || test == ValueTest::Consecutive {
            self.value_rules.push(ValueRule { groups, aggregate: Aggregate::Sum, test });
        }
    }

    /// Labels less than a gap apart never share a group. So a group needs as many labels as it has
    /// places that are a gap apart, and labels within one gap need enough groups between them.
    fn add_gap(&mut self, name: Family, gap: i64) {
        let (places, labels) = (self.problem.places(), self.problem.labels().values());
        let groups = places.groups(name);
        if gap == 0 {
            return;
        }
        let next = |&at: &usize| Some(labels.partition_point(|&x| x < labels[at] + gap));
        let after = |at: &usize| next(at).filter(|&at| at < labels.len());
        let spaced = std::iter::successors(Some(0), after).count();
        let crowd = (0..labels.len()).filter_map(|at| Some(next(&at)? - at)).max().unwrap_or(0);
        let covers = covers(places.count(), groups).into_iter().sorted();
        let needed: i64 = covers.take(crowd.saturating_sub(self.problem.spare())).sum();
        self.impossible |= groups.iter().any(|g| g.len() > spaced) || needed > groups.len() as i64;

        let pairs = pairs_within(places.count(), groups.iter().map(AsRef::as_ref));
        let pairs = pairs.into_iter().map(|(pair, _)| pair).collect();
        self.pair_rules.push(PairRule { pairs, test: PairTest::Gap(gap) });
    }
}

/// The range of centred deviations that a rule allows, if it is the same for every group.
///
/// Where every place is in equally many groups, the sums average to their target. Equal sums are
/// then on it, and consecutive ones are centred on it.
fn deviation_range(problem: &Problem, groups: &[Group], test: ValueTest) -> Option<(i64, i64)> {
    let sizes = groups.iter().map(|group| group.len()).sorted().dedup().collect_vec();
    let (labels, lowest) = (problem.labels(), problem.labels().values()[0]);
    let (step, centred_step) = (i128::from(labels.step()), i128::from(labels.centred_step()));
    let is_even = sizes.len() == 1 && covers(problem.places().count(), groups).iter().all_equal();
    let (low, high) = match test {
        _ if problem.spare() > 0 => return None,
        ValueTest::Within(low, high) => {
            let of_size = |&size: &usize| {
                let size = size as i128;
                let deviation =
                    |steps: i128| size * i128::from(labels.centred(lowest)) + centred_step * steps;
                let rise = |sum: i64| i128::from(sum) - size * i128::from(lowest);
                (deviation(-(-rise(low)).div_euclid(step)), deviation(rise(high).div_euclid(step)))
            };
            sizes.iter().map(of_size).all_equal_value().ok()?
        }
        ValueTest::Equal if is_even => (0, 0),
        ValueTest::Consecutive if is_even && step == 1 => {
            let half = centred_step * (groups.len() as i128 - 1) / 2;
            (-half, half)
        }
        ValueTest::Equal
        | ValueTest::Consecutive
        | ValueTest::Distinct
        | ValueTest::Prime
        | ValueTest::Progression => return None,
    };
    low.try_into().ok().zip(high.try_into().ok())
}

/// How many of the groups each place is in.
pub(crate) fn covers(places: usize, groups: &[impl AsRef<[Place]>]) -> Vec<i64> {
    let mut covers = vec![0; places];
    groups.iter().flat_map(AsRef::as_ref).for_each(|&place| covers[place] += 1);
    covers
}

/// Each pair of places that touch.
pub(crate) fn touching(problem: &Problem) -> Vec<[Place; 2]> {
    let places = problem.places();
    let later =
        |a: Place| places.neighbors(a).iter().filter(move |&&b| a < b).map(move |&b| [a, b]);
    places.all().flat_map(later).collect()
}

/// Each pair of places that share a group, with the number of groups that they share.
fn pairs_within<'a>(
    places: usize,
    groups: impl Iterator<Item = &'a [Place]>,
) -> Vec<([Place; 2], i64)> {
    let mut shared = vec![0_u16; places * places];
    for (&a, &b) in groups.flat_map(|group| group.iter().tuple_combinations()) {
        shared[a.min(b).0 * places + a.max(b).0] += 1;
    }
    let found = shared.iter().enumerate().filter(|(_, count)| **count > 0);
    found.map(|(at, &count)| ([at / places, at % places].map(Place), count.into())).collect()
}
