//! A question: which labels go on which shape, under what rules, towards what goals.

use itertools::Itertools;

use crate::die::check_label_count;
use crate::symmetry::{misfit, subgroup_within};
use crate::{Die, Error, FaceMap, Family, Goal, Labels, Measure, Rule, Shape};

/// A symmetry keeps the moment when it carries each normal this near to another. The moment then
/// changes by well under one tick.
const NORMAL_TOLERANCE: f64 = 1e-12;

/// A numbering problem. Every way to build one checks that its parts suit each other.
#[derive(Clone, Debug)]
pub struct Problem {
    shape: Shape,
    labels: Labels,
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
        let labels = (1..=shape.face_count() as i64).collect();
        Self::with_labels(shape, labels).expect("1..N suits every shape")
    }

    /// The given labels on a shape, with no goals and no pins. The default rule is `opposite`
    /// where every face has one and the labels pair up; otherwise there is none.
    pub fn with_labels(shape: Shape, labels: Vec<i64>) -> Result<Self, Error> {
        check_label_count(&shape, labels.len())?;
        let labels = Labels::new(labels)?;
        let all_opposed = 2 * shape.groups(Family::Opposite).len() == shape.face_count();
        let opposite =
            (all_opposed && labels.pair_up()).then_some(Rule::Balanced(Family::Opposite));
        Ok(Self {
            shape,
            labels,
            rules: Vec::from_iter(opposite),
            goals: Vec::new(),
            pins: Vec::new(),
        })
    }

    /// Replaces the rules.
    pub fn require(mut self, rules: &[Rule]) -> Result<Self, Error> {
        for &rule in rules {
            match rule {
                Rule::Balanced(family) => self.check_family(family)?,
                Rule::Moment => self.check_geometry("moment")?,
                Rule::Spindown | Rule::Apart => {}
            }
        }
        self.rules = rules.iter().copied().sorted().dedup().collect();
        Ok(self)
    }

    /// Replaces the goals. A later goal only breaks ties.
    pub fn minimise(mut self, goals: &[Goal]) -> Result<Self, Error> {
        for &goal in goals {
            if goal == Goal::MOMENT {
                self.check_geometry("moment")?;
            }
            goal.families().try_for_each(|family| self.check_family(family))?;
        }
        self.goals = goals.iter().copied().unique().collect();
        Ok(self)
    }

    /// Fixes a label on a face.
    pub fn pin(mut self, face: usize, label: i64) -> Result<Self, Error> {
        let refuse = |message: String| Err(Error::Problem(message));
        if face >= self.shape.face_count() {
            return refuse(format!("{} has no face {face}", self.shape.name()));
        }
        let name = self.shape.face_name(face);
        if let Some(&(_, other)) = self.pins.iter().find(|pin| pin.0 == face) {
            if other == label {
                return Ok(self);
            }
            return refuse(format!(
                "face {name} is pinned to both {other} and {label}; drop one pin"
            ));
        }
        let copies = self.labels.values().iter().filter(|&&x| x == label).count();
        if copies == 0 {
            return refuse(format!(
                "pin {name}={label}: {label} is not among the labels; pin one that is"
            ));
        }
        let holders = self.pins.iter().filter(|pin| pin.1 == label).collect_vec();
        if holders.len() == copies {
            let holders = holders.iter().map(|pin| self.shape.face_name(pin.0)).join(", ");
            return refuse(format!(
                "pins clash: {label} is pinned to faces {holders} and {name}, but the labels have only {copies} of it; drop one pin"
            ));
        }
        self.pins.push((face, label));
        self.pins.sort_unstable();
        Ok(self)
    }

    /// The shape to number.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The labels to place.
    pub fn labels(&self) -> &Labels {
        &self.labels
    }

    /// The rules, in a fixed order.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The goals, the most important first.
    pub fn goals(&self) -> &[Goal] {
        &self.goals
    }

    /// The pinned faces and their labels, in face order.
    pub fn pins(&self) -> &[(usize, i64)] {
        &self.pins
    }

    /// The die with these labels in face order, if they are the problem's labels and keep its
    /// pins and rules. Otherwise the error says what they break.
    pub fn admit(&self, labels: Vec<i64>) -> Result<Die, Error> {
        let die = Die::new(self.shape.clone(), labels)?;
        let refuse = |message: String| Err(Error::Problem(message));
        if die.label_set() != &self.labels {
            return refuse("it has other labels than the problem".into());
        }
        if let Some(&(face, label)) = self.pins.iter().find(|&&(f, x)| die.labels()[f] != x) {
            return refuse(format!("it breaks the pin {}={label}", self.shape.face_name(face)));
        }
        match self.rules.iter().find(|&&rule| !die.holds(rule)) {
            Some(rule) => refuse(format!("it breaks the rule {rule}")),
            None => Ok(die),
        }
    }

    /// The shape's symmetries that leave the problem exactly as it is, the identity first.
    ///
    /// Every symmetry keeps the contacts between faces. Pins, parallel pairs and normals are
    /// checked here, as a measured shape is only nearly symmetric.
    pub fn symmetries(&self) -> Vec<FaceMap> {
        let shape = &self.shape;
        let mut pinned = vec![None; shape.face_count()];
        for &(face, label) in &self.pins {
            pinned[face] = Some(label);
        }
        let uses_opposite = self.rules.contains(&Rule::Balanced(Family::Opposite))
            || self.goals.iter().any(|goal| goal.families().contains(&Family::Opposite));
        let keeps = |map: &&FaceMap| {
            (0..shape.face_count()).all(|face| {
                let image = map.face(face);
                pinned[face] == pinned[image]
                    && (!uses_opposite
                        || shape.opposite(image) == shape.opposite(face).map(|f| map.face(f)))
            })
        };
        let group = shape.symmetries().iter().filter(keeps).cloned().collect();
        let uses_moment = self.rules.contains(&Rule::Moment) || self.goals.contains(&Goal::MOMENT);
        let Some(geometry) = shape.geometry().filter(|_| uses_moment) else { return group };
        let normals = geometry.normal_vectors();
        subgroup_within(shape.topology(), group, NORMAL_TOLERANCE, |map| {
            misfit(&normals, |face| normals[map.face(face)])
        })
    }

    fn check_family(&self, family: Family) -> Result<(), Error> {
        if !self.shape.groups(family).is_empty() {
            return Ok(());
        }
        self.check_geometry("opposite")?;
        Err(Error::Problem(format!(
            "{} has no parallel faces, so opposite does not apply; leave it out",
            self.shape.name()
        )))
    }

    fn check_geometry(&self, word: &str) -> Result<(), Error> {
        self.shape.geometry().map(|_| ()).ok_or_else(|| {
            Error::Problem(format!(
                "{} has no coordinates, so {word} does not apply; leave it out, or give the shape as a mesh",
                self.shape.name()
            ))
        })
    }
}
