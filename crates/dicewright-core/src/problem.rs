//! A question: which labels go on which places, under what rules, towards what goals.

use std::collections::HashSet;

use itertools::Itertools;

use crate::{
    Die, Error, Family, Goal, Group, Labels, Measure, Need, Place, Places, Quantity, Rule,
    Valuation,
};
use crate::{Shape, Symmetry, Value, tolerance};

/// A least value is in doubt when the tolerance is more than this share of it.
const DOUBTFUL_SHARE: f64 = 0.02;

/// A numbering problem. Every way to build one checks that its parts suit each other.
///
/// ```
/// use dicewright_core::{On, Places, Problem, catalogue};
///
/// let edges = Places::new(catalogue::shape("cube")?, On::Edges)?;
/// let magic = Problem::new(edges).require(&["face=26".parse()?])?;
/// assert_eq!(magic.symmetries().len(), 48);
/// # Ok::<(), dicewright_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    places: Places,
    labels: Labels,
    rules: Vec<Rule>,
    goals: Vec<Goal>,
    pins: Vec<(Place, i64)>,
}

impl Problem {
    /// What `solve` minimises unless told otherwise.
    pub const DEFAULT_GOALS: &[Goal] = &[
        Goal::new(Family::Vertex, Quantity::Deviation(Measure::Squared)),
        Goal::new(Family::Neighbor, Quantity::Deviation(Measure::Squared)),
    ];

    /// Labels 1..N on a shape's faces, or on other [`Places`], with the default rules and with no
    /// goals or pins.
    pub fn new(places: impl Into<Places>) -> Self {
        let places = places.into();
        let labels = Labels::new((1..=places.count() as i64).collect());
        Self::unasked(places, labels.expect("there are from 2 to 1,000 places"))
    }

    /// Starts afresh with other labels. If they outnumber the places, the rest are left out.
    pub fn with_labels(self, labels: Labels) -> Result<Self, Error> {
        self.places.check_label_count(labels.values().len().min(self.places.count()))?;
        Ok(Self::unasked(self.places, labels))
    }

    /// A plain die's default rule is `opposite`, where every face has one and the labels pair up.
    fn unasked(places: Places, labels: Labels) -> Self {
        let is_paired = 2 * places.groups(Family::Opposite).len() == places.count();
        let mut problem = Self { places, labels, rules: vec![], goals: vec![], pins: vec![] };
        if problem.is_plain_die() && is_paired && problem.labels.pair_up() {
            problem.rules.push(Rule::balanced(Family::Opposite));
        }
        problem
    }

    /// Replaces the rules.
    pub fn require(mut self, rules: &[Rule]) -> Result<Self, Error> {
        for &rule in rules {
            self.check(&rule.to_string(), rule.needs())?;
            if let Some((family, condition)) = rule.condition() {
                self.places.check_family(family)?;
                condition.check().map_err(|cause| Error::Problem(format!("{rule} {cause}")))?;
            }
        }
        // Stored shards hold a hash of the rules in this order.
        let comes_later = |rule: Rule| rule.balancing().is_none_or(|family| family > Family::Edge);
        let sorted = rules.iter().copied().sorted_by_key(|&rule| (comes_later(rule), rule));
        self.rules = sorted.dedup().collect();
        Ok(self)
    }

    /// Replaces the goals. A later goal only breaks ties, and a `max:` goal is made large.
    pub fn minimise(mut self, goals: &[Goal]) -> Result<Self, Error> {
        for &goal in goals {
            self.check(&goal.to_string(), goal.needs())?;
            goal.families().try_for_each(|family| self.places.check_family(family))?;
        }
        self.goals = goals.iter().copied().unique().collect();
        Ok(self)
    }

    /// Fixes a label on a place.
    pub fn pin(mut self, place: Place, label: i64) -> Result<Self, Error> {
        let refuse = |message: String| Err(Error::Problem(message));
        let (on, noun) = (self.places.on(), self.places.on().singular());
        if place.0 >= self.places.count() {
            return refuse(format!("{} has no {noun} {}", self.shape().name(), place.0));
        }
        let (name, word) = (self.places.name(place), self.labels.word(label));
        if let Some(&(_, other)) = self.pins.iter().find(|pin| pin.0 == place) {
            if other == label {
                return Ok(self);
            }
            let other = self.labels.word(other);
            return refuse(format!(
                "{noun} {name} is pinned to both {other} and {word}; drop one pin"
            ));
        }
        let copies = self.labels.values().iter().filter(|&&x| x == label).count();
        if copies == 0 {
            return refuse(format!(
                "pin {name}={word}: {word} is not among the labels; pin one that is"
            ));
        }
        let holders = self.pins.iter().filter(|pin| pin.1 == label).collect_vec();
        if holders.len() == copies {
            let holders = holders.iter().map(|pin| self.places.name(pin.0)).join(", ");
            return refuse(format!(
                "pins clash: {word} is pinned to {on} {holders} and {name}, but the labels have only {copies} of it; drop one pin"
            ));
        }
        self.pins.push((place, label));
        self.pins.sort_unstable();
        Ok(self)
    }

    /// The shape to number.
    pub fn shape(&self) -> &Shape {
        self.places.shape()
    }

    /// The places to number, with their families.
    pub fn places(&self) -> &Places {
        &self.places
    }

    /// The labels to place, spare ones included.
    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    /// How many of the labels are left out.
    pub fn spare(&self) -> usize {
        self.labels.values().len() - self.places.count()
    }

    /// Whether it puts all of some numbers on faces, with no groups of the user's own. Only such
    /// a problem has the default rule and goals of a die.
    pub fn is_plain_die(&self) -> bool {
        self.has(&[Need::Faces, Need::Numbers, Need::NoSpare])
            && self.places.own_families().is_empty()
    }

    /// Whether its places and labels meet all these needs.
    pub fn has(&self, needs: &[Need]) -> bool {
        Need::unmet(needs, &self.places, &self.labels).is_none()
    }

    /// Refuses a question whose needs its places and labels do not meet.
    pub fn check(&self, question: &str, needs: &[Need]) -> Result<(), Error> {
        let unmet = Need::unmet(needs, &self.places, &self.labels);
        unmet.map_or(Ok(()), |need| Err(need.refusal(question, &self.places)))
    }

    /// Whether any of its rules or goals needs this.
    pub fn asks_for(&self, need: Need) -> bool {
        let rules = self.rules.iter().map(|rule| rule.needs());
        rules.chain(self.goals.iter().map(|goal| goal.needs())).any(|needs| needs.contains(&need))
    }

    /// The rules, in a fixed order.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The goals, the most important first.
    pub fn goals(&self) -> &[Goal] {
        &self.goals
    }

    /// The pinned places and their labels, in the order of the places.
    pub fn pins(&self) -> &[(Place, i64)] {
        &self.pins
    }

    /// The numbering with these labels in the order of the places, if they are the problem's
    /// labels and keep its pins and rules. Otherwise the error says what they break.
    pub fn accept(&self, labels: Vec<i64>) -> Result<Die, Error> {
        let die = Die::new(self.places.clone(), labels)?.drawn_from(self.labels.clone())?;
        let refuse = |message: String| Err(Error::Problem(message));
        if let Some(&(place, label)) = self.pins.iter().find(|&&(p, x)| die.labels()[p] != x) {
            let (name, word) = (self.places.name(place), self.labels.word(label));
            return refuse(format!("it breaks the pin {name}={word}"));
        }
        match self.rules.iter().find(|&&rule| !die.holds(rule)) {
            Some(rule) => refuse(format!("it breaks the rule {rule}")),
            None => Ok(die),
        }
    }

    /// A numbering's cost on each goal. Of two such lists, the lesser is the better numbering's.
    pub fn costs(&self, die: &Die) -> Vec<i128> {
        self.goals.iter().map(|&goal| goal.signed(die.ticks(goal).unwrap_or(0))).collect()
    }

    /// The families that its rules and goals use.
    pub fn families(&self) -> Vec<Family> {
        let ruled = self.rules.iter().filter_map(|rule| Some(rule.condition()?.0));
        ruled.chain(self.goals.iter().flat_map(|goal| goal.families())).sorted().dedup().collect()
    }

    /// The values that its rules and goals judge.
    pub fn valuations(&self) -> Vec<Valuation> {
        let ruled = self.rules.iter().filter_map(|rule| Some(rule.test()?.0));
        ruled.chain(self.goals.iter().flat_map(|goal| goal.valuations())).sorted().dedup().collect()
    }

    /// The ways in which the shape's symmetries move the places and leave the problem exactly as
    /// it is, each once, the identity first.
    ///
    /// Each keeps the pins, takes every family in use onto itself, and keeps the normals if they
    /// matter. All three are closed under composition, so the result is a group.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let mut pinned = vec![None; self.places.count()];
        self.pins.iter().for_each(|&(place, label)| pinned[place] = Some(label));
        let families = self.families().into_iter().filter(|family| !family.follows_from_contacts());
        let families = families.map(|name| GroupSet::new(self.places.groups(name)));
        let families = families.collect_vec();
        let keeps = |Symmetry { images, .. }: &Symmetry| {
            self.pins.iter().all(|&(place, label)| pinned[images[place]] == Some(label))
                && families.iter().all(|family| family.is_kept_by(images))
        };
        let normals = self.inexact_goals().next().and_then(|_| self.shape().normals());
        let maps = normals.map_or_else(|| self.shape().symmetries(), |normals| &normals.group);
        let all = maps.iter().map(|map| Symmetry {
            images: self.places.images(&self.places, map),
            mirrors: map.mirrors(),
        });
        // Swapping a crystal's bare ends moves no place, so each reflection repeats a rotation.
        // Rotations come first, and so are the ones that stay.
        all.filter(keeps).unique_by(|symmetry| symmetry.images.clone()).collect()
    }

    /// How many ticks apart two values of a goal may be and still count as equal. It is 0 but for
    /// the moment and the odds, and grows with the rounding of the shape's coordinates.
    pub fn tolerance(&self, goal: Goal) -> i128 {
        tolerance::ticks(self.shape(), &self.labels, goal.quantity())
    }

    /// The tolerances that a report should state, as they are coarse enough to decide an answer:
    /// for the moment a length, and for the odds a value.
    pub fn stated_tolerances(&self) -> Vec<(Quantity, f64)> {
        let stated = |goal: Goal| {
            let ticks = self.tolerance(goal);
            let value = self.labels.value(goal, ticks + 1).to_f64();
            let size = if goal == Goal::MOMENT { value.sqrt() } else { value };
            (ticks > 1 || size > 1e-5 * self.labels.step() as f64)
                .then_some((goal.quantity(), size))
        };
        self.inexact_goals().filter_map(stated).collect()
    }

    /// Whether a numbering's standing survives the tolerance. If not, the shape is too roughly
    /// known, or the labels too large, to say that it keeps the rules or that none is better.
    pub fn settles(&self, numbering: &Die) -> bool {
        self.inexact_goals().all(|goal| {
            let (ticks, tolerance) = (numbering.ticks(goal).unwrap_or(0), self.tolerance(goal));
            if numbering.value(goal) == Some(Value::real(0.0)) {
                true
            } else if ticks <= tolerance {
                goal == Goal::MOMENT && tolerance::near_zero_is_zero(self.shape(), &self.labels)
            } else {
                tolerance as f64 <= DOUBTFUL_SHARE * ticks as f64
            }
        })
    }

    /// The moment and the odds, where a rule or a goal uses them.
    fn inexact_goals(&self) -> impl Iterator<Item = Goal> {
        [Goal::MOMENT, Goal::ODDS].into_iter().filter(|&inexact| {
            self.goals.iter().any(|goal| goal.quantity() == inexact.quantity())
                || inexact == Goal::MOMENT && self.rules.contains(&Rule::Moment)
        })
    }
}

/// The groups of a family, in a form that does not depend on any order.
struct GroupSet {
    /// Each different group, sorted, with how often it occurs.
    groups: Vec<(usize, Vec<Place>)>,
    known: HashSet<(usize, Vec<Place>)>,
}

impl GroupSet {
    fn new(groups: &[Group]) -> Self {
        let sorted = groups.iter().map(|group| group.iter().copied().sorted().collect_vec());
        let groups = sorted.sorted().dedup_with_count().collect_vec();
        Self { known: groups.iter().cloned().collect(), groups }
    }

    fn is_kept_by(&self, images: &[Place]) -> bool {
        let mut image = (0, Vec::new());
        self.groups.iter().all(|(copies, group)| {
            image.0 = *copies;
            image.1.clear();
            image.1.extend(group.iter().map(|&place| images[place]));
            image.1.sort_unstable();
            self.known.contains(&image)
        })
    }
}
