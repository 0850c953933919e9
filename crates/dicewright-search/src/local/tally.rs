//! How far a line is from what a stage asks, kept up to date swap by swap.

use dicewright_core::Measure;
use itertools::Itertools;

use super::line::Line;
use crate::model::Model;

pub(super) struct Tally<'a> {
    model: &'a Model<'a>,
    limits: Vec<f64>,
    /// The rows of each slot, with its sign in them.
    rows_of_slot: Vec<Vec<(usize, f64)>>,
    /// The capped objectives that each row counts towards, with its weight in them.
    objectives_of_row: Vec<Vec<(usize, f64)>>,
    measures: Vec<Measure>,
    deviations: Vec<f64>,
    /// Each objective's value. For `worst`, it is the total by which rows pass the limit.
    totals: Vec<f64>,
    /// Each objective's sum of absolute deviations, which gives `misses` a slope to follow.
    sizes: Vec<f64>,
    arms: Vec<[f64; 3]>,
    moment: [f64; 3],
    pub(super) levels: Vec<usize>,
    /// For each face, how many neighbors have the next higher label.
    next_higher: Vec<u32>,
    /// How many faces break `apart` or `spindown`.
    pub(super) faults: i64,
}

impl<'a> Tally<'a> {
    pub(super) fn new(model: &'a Model<'a>, limits: &[i128], line: &Line) -> Self {
        let objectives = &model.objectives[..limits.len()];
        let mut objectives_of_row = vec![Vec::new(); model.rows.len()];
        for (index, objective) in objectives.iter().enumerate() {
            let weights = objective.weights.iter();
            weights.for_each(|&(row, weight)| objectives_of_row[row].push((index, weight as f64)));
        }
        let mut rows_of_slot = vec![Vec::new(); model.slots()];
        for row in objectives_of_row.iter().positions(|objectives| !objectives.is_empty()) {
            let terms = model.rows[row].terms.iter();
            terms.for_each(|&(slot, sign)| rows_of_slot[slot].push((row, sign as f64)));
        }
        let faces = 0..model.seats.len();
        let levels =
            faces.map(|f| model.level(model.face_value(&line.arrangement, f))).collect_vec();
        let higher = |face: usize| {
            let neighbors = model.problem.shape().neighbors(face).iter();
            neighbors.filter(|&&other| levels[other] == levels[face] + 1).count() as u32
        };
        let uses_moment = objectives.iter().any(|objective| objective.is_moment());
        let mut tally = Self {
            model,
            limits: limits.iter().map(|&limit| limit as f64).collect(),
            rows_of_slot,
            objectives_of_row,
            measures: objectives.iter().map(|objective| objective.goal.measure()).collect(),
            deviations: vec![0.0; model.rows.len()],
            totals: vec![0.0; limits.len()],
            sizes: vec![0.0; limits.len()],
            arms: if uses_moment { model.moment_arms() } else { Vec::new() },
            moment: [0.0; 3],
            next_higher: (0..levels.len()).map(higher).collect(),
            levels,
            faults: 0,
        };
        tally.faults = (0..tally.levels.len()).map(|face| tally.fault(face)).sum();
        line.arrangement.iter().enumerate().for_each(|(slot, &value)| tally.shift(slot, value));
        tally
    }

    pub(super) fn swap(&mut self, line: &mut Line, a: usize, b: usize) {
        if self.model.apart || self.model.spindown {
            self.swap_levels(line.faces[a], line.faces[b]);
            if line.paired && a != line.mirror(b) {
                self.swap_levels(line.faces[line.mirror(a)], line.faces[line.mirror(b)]);
            }
        }
        line.swap(a, b).into_iter().for_each(|(slot, change)| self.shift(slot, change));
    }

    fn shift(&mut self, slot: usize, change: i64) {
        let (change, step) = (change as f64, self.model.step as f64);
        for &(row, sign) in &self.rows_of_slot[slot] {
            let old = self.deviations[row].abs();
            self.deviations[row] += sign * change;
            let new = self.deviations[row].abs();
            for &(index, weight) in &self.objectives_of_row[row] {
                let limit = self.limits[index].max(0.0);
                self.sizes[index] += weight * (new - old);
                self.totals[index] += weight
                    * match self.measures[index] {
                        Measure::Squared => new * new - old * old,
                        Measure::Absolute => new - old,
                        Measure::Worst => new.max(limit) - old.max(limit),
                        _ => f64::from(i8::from(new >= step) - i8::from(old >= step)),
                    };
            }
        }
        if let Some(arm) = self.arms.get(slot) {
            self.moment = [0, 1, 2].map(|axis| self.moment[axis] + arm[axis] * change);
        }
    }

    fn fault(&self, face: usize) -> i64 {
        let is_top = self.levels[face] + 1 == self.model.values.len();
        let stranded = self.model.spindown && !is_top && self.next_higher[face] == 0;
        i64::from(stranded) + i64::from(self.model.apart) * i64::from(self.next_higher[face])
    }

    fn swap_levels(&mut self, a: usize, b: usize) {
        let (a_level, b_level) = (self.levels[a], self.levels[b]);
        self.set_level(a, b_level);
        self.set_level(b, a_level);
    }

    fn set_level(&mut self, face: usize, level: usize) {
        self.faults -= self.fault(face);
        let old = std::mem::replace(&mut self.levels[face], level);
        self.next_higher[face] = 0;
        for &other in self.model.problem.shape().neighbors(face) {
            let wanted = self.levels[other] + 1;
            self.next_higher[face] += u32::from(self.levels[other] == level + 1);
            if wanted == old || wanted == level {
                self.faults -= self.fault(other);
                self.next_higher[other] += u32::from(wanted == level);
                self.next_higher[other] -= u32::from(wanted == old);
                self.faults += self.fault(other);
            }
        }
        self.faults += self.fault(face);
    }

    /// By how much an objective passes its limit, scaled so that moving one label by one step
    /// changes it by about 1. It is negative inside the limit.
    pub(super) fn excess(&self, index: usize) -> f64 {
        let (step, limit) = (self.model.step as f64, self.limits[index]);
        let objective = &self.model.objectives[index];
        if objective.is_moment() {
            let length = self.moment.iter().map(|x| x * x).sum::<f64>().sqrt();
            return (length - (limit + 1.0) * self.model.moment_tick) / step;
        }
        let total = self.totals[index];
        match self.measures[index] {
            Measure::Squared => {
                let rows = objective.weights.len() as f64;
                (total.max(0.0).sqrt() - limit.max(0.0).sqrt()) * rows.sqrt() / step
            }
            Measure::Absolute => (total - limit) / step,
            Measure::Worst => total / step,
            _ => total - limit,
        }
    }

    /// What is added to the goal's excess to guide the search across its level ground.
    pub(super) fn guide(&self, index: usize) -> f64 {
        let counts = self.measures[index] == Measure::Misses;
        if counts { 0.02 * self.sizes[index] / self.model.step as f64 } else { 0.0 }
    }
}
