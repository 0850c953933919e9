//! A numbered shape, and the plain scorer that every reported numbering passes through.

use glam::DVec3;

use crate::{Error, Family, Goal, Labels, Measure, Rule, Shape, Value};

/// A shape with one label on each face.
#[derive(Clone, Debug)]
pub struct Die {
    shape: Shape,
    labels: Vec<i64>,
    label_set: Labels,
}

impl Die {
    /// A die with the given labels in face order.
    pub fn new(shape: Shape, labels: Vec<i64>) -> Result<Self, Error> {
        check_label_count(&shape, labels.len())?;
        Ok(Self { label_set: Labels::new(labels.clone())?, shape, labels })
    }

    /// Its shape.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Its labels, in face order.
    pub fn labels(&self) -> &[i64] {
        &self.labels
    }

    /// Its labels, apart from their faces.
    pub fn label_set(&self) -> &Labels {
        &self.label_set
    }

    /// The same numbering, seen in a mirror.
    pub fn mirrored(&self) -> Self {
        Self { shape: self.shape.mirrored(), ..self.clone() }
    }

    /// The sum of each group of [`Shape::groups`].
    pub fn sums(&self, family: Family) -> Vec<i64> {
        let groups = self.shape.groups(family).iter();
        groups.map(|group| group.iter().map(|&face| self.labels[face]).sum()).collect()
    }

    /// Each sum minus its target.
    pub fn deviations(&self, family: Family) -> Vec<f64> {
        self.centred_sums(family).map(|sum| self.label_set.uncentre(sum as f64)).collect()
    }

    /// Whether each sum is less than one step from its target.
    pub fn balanced(&self, family: Family) -> Vec<bool> {
        self.centred_sums(family).map(|sum| sum.abs() < self.label_set.centred_step()).collect()
    }

    /// The length of the moment, or `None` for a shape with no coordinates.
    pub fn moment(&self) -> Option<f64> {
        let length = self.label_set.uncentre(self.centred_moment()?);
        Some(if self.holds(Rule::Moment) { 0.0 } else { length })
    }

    /// The value of a goal, or `None` for the moment of a shape with no coordinates.
    pub fn value(&self, goal: Goal) -> Option<Value> {
        if goal == Goal::MOMENT {
            return self.moment().map(|length| Value::real(length * length));
        }
        Some(self.label_set.value(goal, self.ticks(goal)?))
    }

    /// The value of a goal on the integer scale that [`Labels`] describes.
    ///
    /// Ticks of the moment measure its length. They are rounded, so two moments that are one
    /// tick apart count as equal.
    pub fn ticks(&self, goal: Goal) -> Option<i128> {
        if goal == Goal::MOMENT {
            return Some((self.centred_moment()? / self.label_set.moment_tick()).round() as i128);
        }
        let sizes = goal.families().flat_map(|family| self.centred_sums(family));
        let sizes = sizes.map(|sum| i128::from(sum.abs()));
        let step = i128::from(self.label_set.centred_step());
        Some(match goal.measure() {
            Measure::Squared => sizes.map(|size| size * size).sum(),
            Measure::Absolute => sizes.sum(),
            Measure::Worst => sizes.max().unwrap_or(0),
            Measure::Misses => sizes.filter(|&size| size >= step).count() as i128,
        })
    }

    /// Whether it obeys a rule.
    pub fn holds(&self, rule: Rule) -> bool {
        match rule {
            Rule::Balanced(family) => !self.balanced(family).contains(&false),
            Rule::Moment => self.ticks(Goal::MOMENT).is_some_and(|ticks| ticks <= 1),
            Rule::Spindown => self.touches_next_label().all(|touches| touches),
            Rule::Apart => !self.touches_next_label().any(|touches| touches),
        }
    }

    fn centred_sums(&self, family: Family) -> impl Iterator<Item = i64> {
        let centred = |&face: &usize| self.label_set.centred(self.labels[face]);
        self.shape.groups(family).iter().map(move |group| group.iter().map(centred).sum())
    }

    fn centred_moment(&self) -> Option<f64> {
        let terms = self.shape.geometry()?.normals().iter().zip(&self.labels);
        let terms = terms.map(|(&n, &x)| DVec3::from(n) * self.label_set.centred(x) as f64);
        Some(terms.sum::<DVec3>().length())
    }

    /// For each face below the highest label, whether a neighbor has the next higher one.
    fn touches_next_label(&self) -> impl Iterator<Item = bool> {
        let sorted = self.label_set.values();
        self.labels.iter().enumerate().filter_map(move |(face, &label)| {
            let next = *sorted.get(sorted.partition_point(|&x| x <= label))?;
            Some(self.shape.neighbors(face).iter().any(|&other| self.labels[other] == next))
        })
    }
}

pub(crate) fn check_label_count(shape: &Shape, given: usize) -> Result<(), Error> {
    let (name, faces) = (shape.name(), shape.face_count());
    if given == faces {
        return Ok(());
    }
    let amount = if given < faces { "few" } else { "many" };
    Err(Error::Problem(format!(
        "too {amount} labels: {name} has {faces} faces and the list has {given}; give one label for each face"
    )))
}
