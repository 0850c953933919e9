//! A question: which labels go on which places, under what rules, towards what goals.

use std::collections::HashSet;

use itertools::Itertools;

use crate::needs::Need;
use crate::{Die, Error, Family, FamilyName, Goal, Labels, Measure, Numbering, On};
use crate::{Places, Quantity, Rule, Setting, Shape, Symbols, Symmetry, Value, tolerance};

/// A least value is in doubt when the tolerance is more than this share of it.
const DOUBTFUL_SHARE: f64 = 0.02;

/// A numbering problem. Every way to build one checks that its parts suit each other.
///
/// ```
/// use dicewright_core::{On, Places, Problem, catalogue};
///
/// let edges = Places::new(catalogue::shape("cube")?, On::Edges)?;
/// let magic = Problem::on(edges, (1..=12).collect())?.require(&["face=26".parse()?])?;
/// assert_eq!(magic.symmetries().len(), 48);
/// # Ok::<(), dicewright_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Problem {
    places: Places,
    labels: Labels,
    symbols: Option<Symbols>,
    rules: Vec<Rule>,
    goals: Vec<Goal>,
    pins: Vec<(usize, i64)>,
}

impl Problem {
    /// What `solve` minimises unless told otherwise.
    pub const DEFAULT_GOALS: &[Goal] = &[
        Goal::new(Family::Vertex, Measure::Squared),
        Goal::new(Family::Neighbor, Measure::Squared),
    ];

    /// Labels 1..N on a shape, with the default rules, no goals and no pins.
    pub fn new(shape: Shape) -> Self {
        let labels = (1..=shape.numbered_faces() as i64).collect();
        Self::with_labels(shape, labels).expect("1..N suits every shape")
    }

    /// The given labels on a shape, with no goals and no pins. The default rule is `opposite`
    /// where every face has one and the labels pair up; otherwise there is none.
    pub fn with_labels(shape: Shape, labels: Vec<i64>) -> Result<Self, Error> {
        let all_opposed = 2 * shape.groups(Family::Opposite).len() == shape.numbered_faces();
        let mut problem = Self::on(Places::faces(shape), labels)?;
        if all_opposed && problem.labels.pair_up() {
            problem.rules.push(Rule::Balanced(Family::Opposite));
        }
        Ok(problem)
    }

    /// One label for each place, with no rules, goals or pins.
    pub fn on(places: Places, labels: Vec<i64>) -> Result<Self, Error> {
        places.check_label_count(labels.len())?;
        Self::with_spare(places, labels)
    }

    /// As [`Self::on`], but the labels may outnumber the places. The rest are left out.
    pub fn with_spare(places: Places, labels: Vec<i64>) -> Result<Self, Error> {
        places.check_label_count(labels.len().min(places.count()))?;
        let labels = Labels::new(labels)?;
        Ok(Self { places, labels, symbols: None, rules: vec![], goals: vec![], pins: vec![] })
    }

    /// Makes the labels stand for words, which have no sum and no order.
    pub fn with_symbols(mut self, symbols: Symbols) -> Result<Self, Error> {
        if let Some(label) = self.labels.values().iter().find(|x| !symbols.words().contains_key(x))
        {
            return Err(Error::Problem(format!("label {label} has no symbol; give each a word")));
        }
        self.symbols = Some(symbols);
        let (rules, goals) = (self.rules.clone(), self.goals.clone());
        self.require(&rules)?.minimise(&goals)
    }

    /// Replaces the rules.
    pub fn require(mut self, rules: &[Rule]) -> Result<Self, Error> {
        for &rule in rules {
            self.check_need(&rule.to_string(), Need::of_rule(rule))?;
            if let Some((name, condition)) = rule.condition() {
                self.places.check_family(name)?;
                condition.check().map_err(|cause| Error::Problem(format!("{rule} {cause}")))?;
            }
        }
        let usual = |&rule: &Rule| rule.condition().map_or(rule, |(name, c)| Rule::on(name, c));
        self.rules = rules.iter().map(usual).sorted().dedup().collect();
        Ok(self)
    }

    /// Replaces the goals. A later goal only breaks ties, and a `max:` goal is made large.
    pub fn minimise(mut self, goals: &[Goal]) -> Result<Self, Error> {
        for &goal in goals {
            self.check_need(&goal.to_string(), Need::of_goal(goal))?;
            goal.family_names().try_for_each(|name| self.places.check_family(name))?;
        }
        self.goals = goals.iter().copied().unique().collect();
        Ok(self)
    }

    /// Fixes a label on a place.
    pub fn pin(mut self, face: usize, label: i64) -> Result<Self, Error> {
        let refuse = |message: String| Err(Error::Problem(message));
        let (on, noun) = (self.places.on(), self.places.on().singular());
        if face >= self.places.count() {
            return refuse(format!("{} has no {noun} {face}", self.shape().name()));
        }
        let (name, word) = (self.places.name(face), self.word(label));
        if let Some(&(_, other)) = self.pins.iter().find(|pin| pin.0 == face) {
            if other == label {
                return Ok(self);
            }
            let other = self.word(other);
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
        self.pins.push((face, label));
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

    /// The words that the labels stand for, if they do.
    pub fn symbols(&self) -> Option<&Symbols> {
        self.symbols.as_ref()
    }

    /// A label as people write it: its symbol, or its digits.
    pub fn word(&self, label: i64) -> String {
        self.symbols.as_ref().map_or_else(|| label.to_string(), |symbols| symbols.word(label))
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
    pub fn pins(&self) -> &[(usize, i64)] {
        &self.pins
    }

    /// As [`Self::accept`], for labels on faces.
    pub fn admit(&self, labels: Vec<i64>) -> Result<Die, Error> {
        self.accept(labels)?.try_into()
    }

    /// The numbering with these labels in the order of the places, if they are the problem's
    /// labels and keep its pins and rules. Otherwise the error says what they break.
    pub fn accept(&self, labels: Vec<i64>) -> Result<Numbering, Error> {
        let numbering = Numbering::new(self.places.clone(), labels)?;
        let refuse = |message: String| Err(Error::Problem(message));
        let mut stock = self.labels.values().iter();
        if !numbering.label_set().values().iter().all(|label| stock.any(|x| x == label)) {
            return refuse("it has other labels than the problem".into());
        }
        if let Some(&(place, label)) = self.pins.iter().find(|&&(p, x)| numbering.labels()[p] != x)
        {
            let (name, word) = (self.places.name(place), self.word(label));
            return refuse(format!("it breaks the pin {name}={word}"));
        }
        match self.rules.iter().find(|&&rule| !numbering.holds(rule)) {
            Some(rule) => refuse(format!("it breaks the rule {rule}")),
            None => Ok(numbering),
        }
    }

    /// The families that its rules and goals use.
    pub fn families(&self) -> Vec<FamilyName> {
        let ruled = self.rules.iter().filter_map(|rule| Some(rule.condition()?.0));
        ruled
            .chain(self.goals.iter().flat_map(|goal| goal.family_names()))
            .sorted()
            .dedup()
            .collect()
    }

    /// The ways in which the shape's symmetries move the places and leave the problem exactly as
    /// it is, each once, the identity first.
    ///
    /// Each keeps the pins, takes every family in use onto itself, and keeps the normals if they
    /// matter. All three are closed under composition, so the result is a group.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        let mut pinned = vec![None; self.places.count()];
        self.pins.iter().for_each(|&(place, label)| pinned[place] = Some(label));
        // The other families follow from the contacts, which every map keeps.
        let own = self.places.own_families();
        let listed = |name: &FamilyName| *name == Family::Opposite.name() || own.contains(name);
        let families = self.families().into_iter().filter(listed);
        let families = families.map(|name| GroupSet::new(self.places.groups(name)));
        let families = families.collect_vec();
        let keeps = |Symmetry { images, .. }: &Symmetry| {
            self.pins.iter().all(|&(place, label)| pinned[images[place]] == Some(label))
                && families.iter().all(|family| family.is_kept_by(images))
        };
        let normals = self.inexact_goals().next().and_then(|_| self.shape().normals());
        let maps = normals.map_or_else(|| self.shape().symmetries(), |normals| &normals.group);
        let all = maps
            .iter()
            .map(|map| Symmetry { images: self.places.images(map), mirrors: map.mirrors() });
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
    pub fn settles(&self, numbering: &Numbering) -> bool {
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

    fn check_need(&self, word: &str, need: Need) -> Result<(), Error> {
        let (on, spare) = (self.places.on(), Setting::Spare);
        let cause = match need {
            Need::Likeness => return Ok(()),
            _ if self.symbols.is_some() => {
                "needs numbers, and symbols have no sum or order; use FAMILY:unlike or FAMILY:clashes".into()
            }
            Need::Numbers => return Ok(()),
            Need::Succession if self.spare() > 0 => format!(
                "depends on which label is next, and so on which are left out; use FAMILY:gap=2, or drop {spare}"
            ),
            Need::Mean | Need::Normals if self.spare() > 0 => format!(
                "measures from the mean, which has no meaning with spare labels; give the sums, as in FAMILY=26 or FAMILY:equal, or drop {spare}"
            ),
            Need::Normals if on != On::Faces => {
                format!("is about how a die rolls, so it needs labels on faces, not on {on}; leave it out")
            }
            Need::Normals => {
                let subject = word.trim_start_matches("max:").trim_end_matches(":squared");
                return self.places.check_geometry(subject);
            }
            Need::Succession | Need::Mean => return Ok(()),
        };
        Err(Error::Problem(format!("{word} {cause}")))
    }
}

/// The groups of a family, in a form that does not depend on any order.
struct GroupSet {
    /// Each different group, sorted, with how often it occurs.
    groups: Vec<(usize, Vec<usize>)>,
    known: HashSet<(usize, Vec<usize>)>,
}

impl GroupSet {
    fn new(groups: &[Vec<usize>]) -> Self {
        let sorted = groups.iter().map(|group| group.iter().copied().sorted().collect_vec());
        let groups = sorted.sorted().dedup_with_count().collect_vec();
        Self { known: groups.iter().cloned().collect(), groups }
    }

    fn is_kept_by(&self, images: &[usize]) -> bool {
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
