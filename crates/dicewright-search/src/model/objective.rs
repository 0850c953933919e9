//! Rows, and the measures over them that rules cap and goals minimise.

use std::sync::OnceLock;

use dicewright_core::{Goal, Measure};
use itertools::Itertools;

use super::Model;
use super::form::Form;
use super::grain::Grain;

/// A limit that nothing exceeds, with room to do arithmetic on it.
pub(crate) const NO_LIMIT: i128 = i128::MAX / 4;

/// How many ticks apart two values of a goal may be and still count as equal.
pub(crate) fn tolerance(goal: Goal) -> i128 {
    (goal == Goal::MOMENT).into()
}

/// The deviation of a group of faces, as a signed sum of slots.
pub(crate) struct Row {
    /// Slots with their signs, in slot order.
    pub(crate) terms: Vec<(usize, i64)>,
    /// The least size of the deviation. All values agree modulo the step, so a sum of a given
    /// number of them has a fixed remainder: this, or its negative.
    pub(crate) floor: i64,
}

impl Row {
    /// The row of a group, or `None` if its faces cancel. Mirror-image rows come out equal.
    pub(super) fn of_group(model: &Model, group: &[usize]) -> Option<Self> {
        let seats = group.iter().map(|&face| (model.seats[face].slot, model.seats[face].sign));
        let add = |a: (usize, i64), b: (usize, i64)| {
            if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) }
        };
        let mut terms = seats.sorted().coalesce(add).filter(|term| term.1 != 0).collect_vec();
        let lead = terms.first()?.1;
        terms.iter_mut().for_each(|term| term.1 *= lead);
        let remainder = (terms.len() as i64 * model.values[0]).rem_euclid(model.step);
        Some(Self { terms, floor: remainder.min(model.step - remainder) })
    }

    pub(crate) fn deviation(&self, arrangement: &[i64]) -> i64 {
        self.terms.iter().map(|&(slot, sign)| sign * arrangement[slot]).sum()
    }

    /// The largest size, up to `size`, that has the right remainder.
    pub(super) fn round_down(&self, size: i64, step: i64) -> i64 {
        size - (size - self.floor).rem_euclid(step).min((size + self.floor).rem_euclid(step))
    }
}

/// A goal, or what a rule caps, in the ticks of the plain scorer.
pub(crate) struct Objective {
    pub(crate) goal: Goal,
    /// Its rows, each with the number of groups that it stands for. The moment has none.
    pub(crate) weights: Vec<(usize, i64)>,
    /// Its value if every row were at its floor.
    pub(crate) floor: i128,
    grain: OnceLock<Grain>,
    form: OnceLock<Form>,
}

impl Objective {
    pub(super) fn new(model: &Model, goal: Goal, weights: Vec<(usize, i64)>) -> Self {
        let mut objective =
            Self { goal, weights, floor: 0, grain: OnceLock::new(), form: OnceLock::new() };
        objective.floor = objective.measure(model.step, |row| model.rows[row].floor);
        objective
    }

    pub(crate) fn is_moment(&self) -> bool {
        self.goal == Goal::MOMENT
    }

    /// The measure of rows whose deviations have the given sizes.
    #[inline]
    pub(crate) fn measure(&self, step: i64, size: impl Fn(usize) -> i64) -> i128 {
        let rows = self.weights.iter().map(|&(row, n)| (i128::from(size(row)), i128::from(n)));
        match self.goal.measure() {
            Measure::Squared => rows.map(|(size, n)| n * size * size).sum(),
            Measure::Absolute => rows.map(|(size, n)| n * size).sum(),
            Measure::Worst => rows.map(|(size, _)| size).max().unwrap_or(0),
            _ => rows.filter(|&(size, _)| size >= step.into()).map(|(_, n)| n).sum(),
        }
    }

    pub(crate) fn ticks(&self, model: &Model, arrangement: &[i64]) -> i128 {
        if !self.is_moment() {
            return self.measure(model.step, |row| model.rows[row].deviation(arrangement).abs());
        }
        let mut moment = [0.0; 3];
        for (face, normal) in model.normals().iter().enumerate() {
            let value = model.face_value(arrangement, face) as f64;
            moment = [0, 1, 2].map(|axis| moment[axis] + normal[axis] * value);
        }
        let length = moment.iter().map(|x| x * x).sum::<f64>().sqrt();
        (length / model.moment_tick).round() as i128
    }

    /// The largest size that one row may have under a limit, with all others at their floors.
    pub(super) fn reach(&self, model: &Model, row: &Row, weight: i64, limit: i128) -> i128 {
        let (floor, spare) = (i128::from(row.floor), (limit - self.floor) / i128::from(weight));
        match self.goal.measure() {
            _ if limit < self.floor => -1,
            Measure::Squared => (floor * floor + spare).isqrt(),
            Measure::Absolute => floor + spare,
            Measure::Worst => limit,
            _ if spare == 0 => (model.step - 1).into(),
            _ => NO_LIMIT,
        }
    }

    /// The most that its sum of squares can be under a limit and the rows' reaches.
    pub(crate) fn most_squares(&self, model: &Model, limit: i128, reaches: &[i64]) -> f64 {
        if self.is_moment() {
            return ((limit + 1) as f64 * model.moment_tick).powi(2);
        }
        let squares = self.weights.iter().map(|&(row, n)| n as f64 * (reaches[row] as f64).powi(2));
        let by_reach: f64 = squares.sum();
        if self.goal.measure() == Measure::Squared { by_reach.min(limit as f64) } else { by_reach }
    }

    /// The sum of its squared deviations as a matrix, whatever its measure.
    pub(crate) fn form(&self, model: &Model) -> &Form {
        self.form.get_or_init(|| Form::new(model, self))
    }

    /// The lowest value, from `ticks` up, that an arrangement might have.
    pub(crate) fn round_up(&self, model: &Model, ticks: i128) -> i128 {
        self.grain.get_or_init(|| Grain::new(model, self)).round_up(ticks)
    }

    /// The highest value that an arrangement might have and be better than `ticks`.
    pub(crate) fn improving_on(&self, model: &Model, ticks: i128) -> i128 {
        let grain = self.grain.get_or_init(|| Grain::new(model, self));
        grain.round_down(ticks - 1)
    }

    /// A lower bound that needs no search.
    pub(crate) fn root_bound(&self, model: &Model) -> i128 {
        let by_spectrum = match self.goal.measure() {
            Measure::Squared if !self.is_moment() => self.form(model).least_value(model) as i128,
            _ => 0,
        };
        self.round_up(model, self.floor.max(by_spectrum))
    }
}
