//! Claim: the file's labels, pins, rules and goals are read as the commands read them.
//!
//! A sum's *deviation* is its distance from its target, in the largest unit that makes every such
//! distance whole. Every cost is then whole too.

use std::collections::{BTreeMap, BTreeSet};

use crate::certificate::Certificate;
use crate::checked::{Result, add, divide, ensure, gcd, invalid, mul, sub, sum, whole, within};
use crate::shape::{Group, Groups, MAX_PLACES, Places};

const MAX_LABEL: u64 = 1_000_000_000;
const MAX_FAMILIES: usize = 6;
const MAX_RULES_AND_GOALS: usize = 1000;

/// A family, and whether a group's value is its highest label less its lowest, or else its sum.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Valued {
    pub(crate) family: String,
    pub(crate) is_difference: bool,
}

pub(crate) enum Rule {
    /// A test of the values of a family.
    Values(Valued, Test),
    /// The labels in each group of a family are this far apart.
    Gap(String, i128),
    Spindown,
    Apart {
        is_cyclic: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Test {
    Balanced,
    Within(i128, i128),
    Equal,
    Distinct,
    Consecutive,
    Progression,
    Prime,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Measure {
    Squared,
    Absolute,
    Worst,
    Misses,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Quantity {
    Deviation(Measure),
    Highest,
    Clashes,
}

pub(crate) struct Goal {
    pub(crate) valued: BTreeSet<Valued>,
    pub(crate) quantity: Quantity,
    pub(crate) is_maximised: bool,
}

pub(crate) struct Problem {
    pub(crate) places: Places,
    /// Ascending, with the spare ones.
    pub(crate) labels: Vec<i128>,
    /// How often each label occurs.
    pub(crate) copies: BTreeMap<i128, usize>,
    pub(crate) spare: usize,
    pub(crate) total: i128,
    /// The greatest common divisor of the differences between labels.
    pub(crate) label_step: i128,
    /// One unit of deviation is this, over the number of labels.
    pub(crate) unit: i128,
    /// The labels' step, in units of deviation.
    pub(crate) step: i128,
    pub(crate) pins: Vec<(usize, i128)>,
    pub(crate) rules: Vec<Rule>,
    pub(crate) goals: Vec<Goal>,
}

impl Problem {
    pub(crate) fn new(certificate: &Certificate) -> Result<Self> {
        let question = &certificate.problem;
        let mut places = Places::new(&certificate.shape, &question.on)?;
        question.groups.iter().try_for_each(|(name, groups)| places.add(name, groups))?;
        let (size, spare) = (places.corners.len(), question.spare);
        let fits = size.checked_add(spare) == Some(question.labels.len());
        ensure(fits, "there is not one label for each place")?;
        let are_small = question.labels.len() <= MAX_PLACES
            && question.labels.iter().all(|label| label.unsigned_abs() <= MAX_LABEL)
            && question.rules.len().max(question.goals.len()) <= MAX_RULES_AND_GOALS;
        within(are_small, "its labels, rules or goals")?;

        let mut labels = Vec::from_iter(question.labels.iter().copied().map(i128::from));
        labels.sort_unstable();
        let copies: BTreeMap<_, _> =
            labels.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
        let (count, total) = (whole(labels.len())?, sum(labels.iter().copied().map(Ok))?);
        let label_step =
            labels.iter().try_fold(0, |step, &label| gcd(step, sub(label, labels[0])?))?.max(1);
        let unit = gcd(sub(mul(count, labels[0])?, total)?, mul(count, label_step)?)?;
        let step = divide(mul(count, label_step)?, unit)?.0;

        let pins = Vec::from_iter(question.pins.iter().map(|pin| (pin.0, i128::from(pin.1))));
        let are_sound =
            pins.iter().all(|(place, label)| *place < size && copies.contains_key(label));
        ensure(are_sound && pins.len() <= size, "a pin has a wrong place or label")?;
        let rules = question.rules.iter().map(|text| rule(text)).collect::<Result<_>>()?;
        let goals = question.goals.iter().map(|text| goal(text)).collect::<Result<_>>()?;
        let problem = Self {
            places,
            labels,
            copies,
            spare,
            total,
            label_step,
            unit,
            step,
            pins,
            rules,
            goals,
        };
        problem.check_meaning(question.symbols.as_ref())?;
        Ok(problem)
    }

    /// Spare labels have no mean and no next label, and symbols have no sum or order.
    fn check_meaning(&self, symbols: Option<&BTreeMap<i64, String>>) -> Result<()> {
        for name in self.family_names() {
            let groups = self
                .places
                .families
                .get(name)
                .filter(|groups| groups.first().is_some_and(|first| !first.is_empty()));
            groups.ok_or_else(|| invalid(format!("there is no family {name:?}")))?;
        }
        let needs_all = |rule: &Rule| {
            matches!(rule, Rule::Values(_, Test::Balanced) | Rule::Spindown | Rule::Apart { .. })
        };
        let uses_all = self.rules.iter().any(needs_all)
            || self.goals.iter().any(|goal| matches!(goal.quantity, Quantity::Deviation(_)));
        ensure(self.spare == 0 || !uses_all, "a rule or a goal has no meaning with spare labels")?;
        let Some(words) = symbols else { return Ok(()) };
        let are_sound =
            words.keys().map(|&label| i128::from(label)).eq(self.copies.keys().copied())
                && BTreeSet::from_iter(words.values()).len() == words.len()
                && self.rules.iter().all(|rule| matches!(rule, Rule::Gap(_, 1)))
                && self.goals.iter().all(|goal| goal.quantity == Quantity::Clashes);
        ensure(are_sound, "the symbols do not suit the labels, the rules or the goals")
    }

    /// The families that its rules and goals name.
    pub(crate) fn family_names(&self) -> BTreeSet<&str> {
        let ruled = self.rules.iter().filter_map(|rule| match rule {
            Rule::Values(Valued { family, .. }, _) | Rule::Gap(family, _) => Some(family),
            Rule::Spindown | Rule::Apart { .. } => None,
        });
        let measured = self.goals.iter().flat_map(|goal| &goal.valued).map(|valued| &valued.family);
        ruled.chain(measured).map(String::as_str).collect()
    }

    pub(crate) fn size(&self) -> usize {
        self.places.corners.len()
    }

    /// The groups of a family that a rule or a goal names.
    pub(crate) fn groups(&self, family: &str) -> &Groups {
        &self.places.families[family]
    }

    /// Each group that a goal measures, and whether its value is a difference.
    pub(crate) fn measured(&self, goal: &Goal) -> Vec<(&Group, bool)> {
        let of_family = |valued: &Valued| {
            let is_difference = valued.is_difference;
            self.groups(&valued.family).iter().map(move |group| (group, is_difference))
        };
        goal.valued.iter().flat_map(of_family).collect()
    }

    /// The deviation of a sum of `size` labels.
    pub(crate) fn deviation(&self, sum: i128, size: usize) -> Result<i128> {
        Ok(divide(self.scaled(sum, size)?, self.unit)?.0)
    }

    /// `unit` times the deviation, which is whole for any sum at all.
    pub(crate) fn scaled(&self, sum: i128, size: usize) -> Result<i128> {
        sub(mul(whole(self.labels.len())?, sum)?, mul(self.total, whole(size)?)?)
    }

    /// The least and the greatest sum of `size` labels whose deviation's size is at most `reach`.
    pub(crate) fn sums_near_target(&self, reach: i128, size: usize) -> Result<(i128, i128)> {
        let (target, reach) = (mul(self.total, whole(size)?)?, mul(reach, self.unit)?);
        let under = |scaled: i128| Ok(divide(scaled, whole(self.labels.len())?)?.0);
        Ok((add(under(sub(sub(target, reach)?, 1)?)?, 1)?, under(add(target, reach)?)?))
    }

    /// The next higher label. If the labels are cyclic, the lowest follows the highest.
    pub(crate) fn next(&self, label: i128, is_cyclic: bool) -> Option<i128> {
        let higher = self.labels.get(self.labels.partition_point(|&other| other <= label));
        higher.or(self.labels.first().filter(|_| is_cyclic)).copied()
    }
}

fn valued(name: &str) -> Valued {
    let family = name.strip_suffix(".difference");
    Valued { family: family.unwrap_or(name).into(), is_difference: family.is_some() }
}

fn rule(text: &str) -> Result<Rule> {
    let (name, condition) = text.split_at(text.find([':', '=']).unwrap_or(text.len()));
    let number = |text: &str| {
        text.parse::<i64>().map(i128::from).map_err(|_| invalid("a rule has a wrong number"))
    };
    let (valued, gap) = (valued(name), condition.strip_prefix(":gap="));
    let test = match (condition, gap, condition.strip_prefix('=')) {
        _ if text == "spindown" => return Ok(Rule::Spindown),
        _ if text == "apart" => return Ok(Rule::Apart { is_cyclic: false }),
        _ if text == "apart:cyclic" => return Ok(Rule::Apart { is_cyclic: true }),
        (":unlike", ..) => return Ok(Rule::Gap(name.into(), 1)),
        (_, Some(gap), _) => return Ok(Rule::Gap(name.into(), number(gap)?)),
        (.., Some(range)) => {
            let (low, high) = range.split_once("..").unwrap_or((range, range));
            Test::Within(number(low)?, number(high)?)
        }
        ("", ..) if !valued.is_difference => Test::Balanced,
        (":equal", ..) => Test::Equal,
        (":distinct", ..) => Test::Distinct,
        (":consecutive", ..) => Test::Consecutive,
        (":progression", ..) => Test::Progression,
        (":prime", ..) => Test::Prime,
        _ => return Err(invalid(format!("the rule {text:?} is not covered"))),
    };
    Ok(Rule::Values(valued, test))
}

fn goal(text: &str) -> Result<Goal> {
    let maximised = text.strip_prefix("max:");
    let (names, word) = maximised.unwrap_or(text).split_once(':').unwrap_or_default();
    let valued = BTreeSet::from_iter(names.split('+').map(valued));
    let is_plain = valued.len() == names.split('+').count() && valued.len() <= MAX_FAMILIES;
    ensure(is_plain, "a goal names a family twice, or too many")?;
    let quantity = match (word, valued.iter().any(|valued| valued.is_difference)) {
        ("squared", false) => Quantity::Deviation(Measure::Squared),
        ("absolute", false) => Quantity::Deviation(Measure::Absolute),
        ("worst", false) => Quantity::Deviation(Measure::Worst),
        ("misses", false) => Quantity::Deviation(Measure::Misses),
        ("clashes", false) => Quantity::Clashes,
        ("highest", _) => Quantity::Highest,
        _ => return Err(invalid(format!("the goal {text:?} is not covered"))),
    };
    Ok(Goal { valued, quantity, is_maximised: maximised.is_some() })
}
