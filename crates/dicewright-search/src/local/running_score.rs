//! How far a line is from what a stage asks, kept up to date swap by swap.

use dicewright_core::{Measure, Place, Quantity};
use itertools::Itertools;

use super::line::Line;
use super::place_cost::PlaceCost;
use super::rules_score::RulesScore;
use crate::index::{Level, RowId, Slot};
use crate::instance::Instance;

pub(super) struct RunningScore<'a> {
    instance: &'a Instance<'a>,
    limits: Vec<f64>,
    /// The rows of each slot, with its sign in them.
    rows_of_slot: Vec<Vec<(RowId, f64)>>,
    /// The capped objectives that each row counts towards, with its weight in them.
    objectives_of_row: Vec<Vec<(usize, Measure, f64)>>,
    deviations: Vec<f64>,
    /// Each objective's value. For `worst`, it is the total by which rows pass the limit.
    totals: Vec<f64>,
    /// Each objective's sum of absolute deviations, which gives `misses` a slope to follow.
    sizes: Vec<f64>,
    arms: Vec<[f64; 3]>,
    moment: [f64; 3],
    pub(super) levels: Vec<Level>,
    rules: RulesScore<'a>,
    place_costs: Vec<Option<PlaceCost>>,
    /// Whether anything needs to know each place's level.
    follows_levels: bool,
    /// The usual number of steps between one free label and the next.
    pub(super) gap: f64,
    /// For each place, how many neighbors have the next higher label.
    next_higher: Vec<u32>,
    /// How many places break `apart` or `spindown`.
    faults: i64,
}

impl<'a> RunningScore<'a> {
    pub(super) fn new(instance: &'a Instance<'a>, limits: &[i128], line: &Line) -> Self {
        let objectives = &instance.objectives[..limits.len()];
        let mut objectives_of_row = vec![Vec::new(); instance.rows.len()];
        for (index, objective) in objectives.iter().enumerate() {
            let Quantity::Deviation(measure) = objective.expression.quantity else { continue };
            let weights = objective.weights.iter();
            weights.for_each(|&(row, weight)| {
                objectives_of_row[row].push((index, measure, weight as f64))
            });
        }
        let mut rows_of_slot = vec![Vec::new(); line.arrangement.len()];
        for row in
            objectives_of_row.iter().positions(|objectives| !objectives.is_empty()).map(RowId)
        {
            let terms = instance.rows[row].terms.iter();
            terms.for_each(|&(slot, sign)| rows_of_slot[slot].push((row, sign as f64)));
        }
        let level = |place| instance.place_level(&line.arrangement, place);
        let spare = line.arrangement[instance.slots()..].iter().map(|&value| instance.level(value));
        let levels = instance.all_places().map(level).chain(spare).collect_vec();
        let higher = |place: Place| {
            let neighbors = instance.problem.places().neighbors(place).iter();
            neighbors.filter(|&&other| levels[other].0 == levels[place].0 + 1).count() as u32
        };
        let moment =
            objectives.iter().find(|objective| objective.expression.quantity == Quantity::Moment);
        let place_costs = objectives
            .iter()
            .zip(limits)
            .map(|(objective, &limit)| PlaceCost::new(instance, objective, limit as i64, &levels));
        let place_costs = place_costs.collect_vec();
        let range = line.values.last().zip(line.values.first()).map_or(0, |(high, low)| high - low);
        let mut score = Self {
            instance,
            limits: limits.iter().map(|&limit| limit as f64).collect(),
            rows_of_slot,
            objectives_of_row,
            rules: RulesScore::new(instance, &levels),
            follows_levels: instance.formulation.apart
                || instance.formulation.spindown
                || instance.has_puzzle_rules()
                || place_costs.iter().any(Option::is_some),
            place_costs,
            gap: range as f64 / instance.step as f64 / line.values.iter().dedup().count() as f64,
            deviations: vec![0.0; instance.rows.len()],
            totals: vec![0.0; limits.len()],
            sizes: vec![0.0; limits.len()],
            arms: moment.map_or(Vec::new(), |moment| instance.moment_arms(&moment.normals)),
            moment: [0.0; 3],
            next_higher: instance.all_places().map(higher).collect(),
            levels,
            faults: 0,
        };
        score.faults = instance.all_places().map(|place| score.fault(place)).sum();
        line.arrangement
            .iter()
            .enumerate()
            .for_each(|(slot, &value)| score.shift(Slot(slot), value));
        score
    }

    pub(super) fn swap(&mut self, line: &mut Line, a: usize, b: usize) {
        if self.follows_levels {
            self.swap_levels(line.places[a], line.places[b]);
            if line.paired && a != line.mirror(b) {
                self.swap_levels(line.places[line.mirror(a)], line.places[line.mirror(b)]);
            }
        }
        line.swap(a, b).into_iter().for_each(|(slot, change)| self.shift(slot, change));
    }

    fn shift(&mut self, slot: Slot, change: i64) {
        let (change, step) = (change as f64, self.instance.step as f64);
        for &(row, sign) in &self.rows_of_slot[slot] {
            let old = self.deviations[row].abs();
            self.deviations[row] += sign * change;
            let new = self.deviations[row].abs();
            for &(index, measure, weight) in &self.objectives_of_row[row] {
                let limit = self.limits[index].max(0.0);
                self.sizes[index] += weight * (new - old);
                self.totals[index] += weight
                    * match measure {
                        Measure::Squared => new * new - old * old,
                        Measure::Absolute => new - old,
                        Measure::Worst => new.max(limit) - old.max(limit),
                        Measure::Misses => f64::from(i8::from(new >= step) - i8::from(old >= step)),
                    };
            }
        }
        if let Some(arm) = self.arms.get(slot.0) {
            self.moment = [0, 1, 2].map(|axis| self.moment[axis] + arm[axis] * change);
        }
    }

    fn fault(&self, place: Place) -> i64 {
        let is_top = self.levels[place].0 + 1 == self.instance.values.len();
        let stranded =
            self.instance.formulation.spindown && !is_top && self.next_higher[place] == 0;
        i64::from(stranded)
            + i64::from(self.instance.formulation.apart) * i64::from(self.next_higher[place])
    }

    fn swap_levels(&mut self, a: Place, b: Place) {
        let (a_level, b_level) = (self.levels[a], self.levels[b]);
        self.set_level(a, b_level);
        self.set_level(b, a_level);
    }

    fn set_level(&mut self, place: Place, level: Level) {
        let (instance, formulation) = (self.instance, &self.instance.formulation);
        if place.0 < instance.places() {
            self.rules.set(&self.levels, place, level);
            for (cost, &limit) in self.place_costs.iter_mut().zip(&self.limits) {
                cost.iter_mut()
                    .for_each(|cost| cost.set(instance, limit as i64, &self.levels, place, level));
            }
        }
        match formulation.apart || formulation.spindown {
            true => self.set_level_among_neighbors(place, level),
            false => self.levels[place] = level,
        }
    }

    fn set_level_among_neighbors(&mut self, place: Place, Level(level): Level) {
        self.faults -= self.fault(place);
        let Level(old) = std::mem::replace(&mut self.levels[place], Level(level));
        self.next_higher[place] = 0;
        for &other in self.instance.problem.places().neighbors(place) {
            let wanted = self.levels[other].0 + 1;
            self.next_higher[place] += u32::from(self.levels[other].0 == level + 1);
            if wanted == old || wanted == level {
                self.faults -= self.fault(other);
                self.next_higher[other] += u32::from(wanted == level);
                self.next_higher[other] -= u32::from(wanted == old);
                self.faults += self.fault(other);
            }
        }
        self.faults += self.fault(place);
    }

    /// How many places, pairs or sums simply break a rule.
    pub(super) fn faults(&self) -> i64 {
        self.faults + self.rules.faults()
    }

    /// About how many steps the sums must move to keep their rules.
    pub(super) fn distance(&self) -> f64 {
        self.rules.distance()
    }

    /// By how much an objective passes its limit, scaled so that moving one label by one step
    /// changes it by about 1. It is negative inside the limit.
    pub(super) fn excess(&self, index: usize) -> f64 {
        let (instance, objective) = (self.instance, &self.instance.objectives[index]);
        let (step, limit, total) = (instance.step as f64, self.limits[index], self.totals[index]);
        let sign = if objective.expression.maximised { -1.0 } else { 1.0 };
        match objective.expression.quantity {
            Quantity::Moment => {
                let length = self.moment.iter().map(|x| x * x).sum::<f64>().sqrt();
                (sign * length - (limit + 1.0) * objective.tick) / step
            }
            Quantity::Deviation(Measure::Squared) => {
                let rows = objective.weights.len() as f64;
                sign * (total.max(0.0).sqrt() - (sign * limit).max(0.0).sqrt()) * rows.sqrt() / step
            }
            Quantity::Deviation(Measure::Absolute) => (sign * total - limit) / step,
            Quantity::Deviation(Measure::Worst) if objective.expression.maximised => {
                let sizes = objective.weights.iter().map(|&(row, _)| self.deviations[row].abs());
                (-limit - sizes.fold(0.0, f64::max)) / step
            }
            Quantity::Deviation(Measure::Worst) => total / step,
            Quantity::Deviation(Measure::Misses) => sign * total - limit,
            Quantity::Highest | Quantity::Clashes | Quantity::Odds => {
                let cost = self.place_costs[index].as_ref();
                cost.map_or(0.0, |cost| cost.excess(instance, objective, limit, self.gap))
            }
        }
    }

    /// What is added to the goal's excess to guide the search across its level ground.
    pub(super) fn guide(&self, index: usize) -> f64 {
        let counts = self.instance.objectives[index].minimised_measure() == Some(Measure::Misses);
        if counts { 0.02 * self.sizes[index] / self.instance.step as f64 } else { 0.0 }
    }
}
