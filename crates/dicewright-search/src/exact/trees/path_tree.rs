//! The tree for spindowns: each depth places one label, from the highest down, next to the one
//! above it. A choice is a place.

use dicewright_core::{Place, Quantity, Symmetry};
use itertools::Itertools;

use crate::exact::schedule::walk::{Cursor, Effort};
use crate::index::{Level, RowId, Slot};
use crate::instance::deviations;
use crate::instance::{Instance, Objective, touching};

pub(crate) struct PathPlan {
    /// The place of each choice. High choices lie near one pole, so paths tend to wind outwards
    /// and leave no place behind.
    pub(crate) places: Vec<Place>,
    choices: Vec<u32>,
    /// The level placed at each depth.
    levels: Vec<usize>,
    /// The sum of the values from each depth on.
    tail_sums: Vec<i64>,
    rows_of_place: Vec<Vec<usize>>,
    /// With distinct labels, each pin's depth and every place's distance from it.
    pin_distances: Vec<(usize, Vec<usize>)>,
    /// Whether the places are chequered, so that all paths between two have the same parity.
    chequered: bool,
    /// Whether one pin is out of another's reach.
    pins_clash: bool,
}

impl PathPlan {
    pub(crate) fn new(instance: &Instance) -> Self {
        let count = instance.slots();
        let from_pole = instance.steps_from(Place(0));
        let places =
            instance.all_places().sorted_by_key(|&place| from_pole[place]).rev().collect_vec();
        let choices = (0..count as u32).sorted_by_key(|&c| places[c as usize]).collect();
        let runs = instance.copies.iter().enumerate().rev();
        let levels =
            runs.flat_map(|(level, &n)| std::iter::repeat_n(level, n.into())).collect_vec();
        let tail_sum = |depth| levels[depth..].iter().map(|&level| instance.values[level]).sum();
        let mut rows_of_place = vec![Vec::new(); count];
        for (index, row) in instance.rows.iter().enumerate() {
            row.terms.iter().for_each(|&(place, _)| rows_of_place[place].push(index));
        }
        let pins = instance.all_places().zip(&instance.pinned).filter(|_| !instance.has_repeats());
        let pin_distances = pins
            .filter_map(|(place, &level)| Some((count - 1 - level?.0, instance.steps_from(place))))
            .collect();
        let tail_sums = (0..=count).map(tail_sum).collect();
        let chequered =
            touching(instance.problem).iter().all(|&[a, b]| from_pole[a] != from_pole[b]);
        let plan = Self {
            places,
            choices,
            levels,
            tail_sums,
            rows_of_place,
            pin_distances,
            chequered,
            pins_clash: false,
        };
        let reaches = |(place, level): (Place, &Option<Level>)| {
            level.is_none_or(|level| plan.reaches_pins(count - 1 - level.0, place))
        };
        Self { pins_clash: !instance.all_places().zip(&instance.pinned).all(reaches), ..plan }
    }

    /// Whether a path that is on a place at `depth` might be on each later pin at its own depth.
    fn reaches_pins(&self, depth: usize, place: Place) -> bool {
        self.pin_distances.iter().filter(|(at, _)| *at >= depth).all(|(at, distances)| {
            let detour = (at - depth).checked_sub(distances[place]);
            detour.is_some_and(|detour| !self.chequered || detour % 2 == 0)
        })
    }
}

pub(crate) struct PathCursor<'a> {
    instance: &'a Instance<'a>,
    plan: &'a PathPlan,
    limits: &'a [i128],
    /// The symmetries that fix every place chosen before each depth.
    fixing: Vec<Vec<&'a Symmetry>>,
    path: Vec<Place>,
    placed: Vec<Option<usize>>,
    /// How many copies of each level are neither placed nor owed to a pin.
    spare: Vec<u16>,
    /// Each row's sum so far, and how many of its places are blank.
    rows: Vec<(i64, usize)>,
    arrangement: Vec<i64>,
    effort: Effort,
}

impl<'a> PathCursor<'a> {
    pub(crate) fn new(
        instance: &'a Instance,
        plan: &'a PathPlan,
        group: &'a [Symmetry],
        limits: &'a [i128],
    ) -> Self {
        let count = instance.slots();
        let mut spare = instance.copies.clone();
        instance.pinned.iter().flatten().for_each(|&level| spare[level] -= 1);
        let mut fixing = vec![Vec::new(); count + 1];
        fixing[0] = group[1..].iter().collect();
        Self {
            instance,
            plan,
            limits,
            fixing,
            path: vec![Place(0); count],
            placed: vec![None; count],
            spare,
            rows: instance.rows.iter().map(|row| (0, row.terms.len())).collect(),
            arrangement: vec![0; count],
            effort: Effort::default(),
        }
    }

    fn neighbors(&self, place: Place) -> impl Iterator<Item = Place> + use<'a> {
        self.instance.problem.places().neighbors(place).iter().copied()
    }

    fn may_take(&self, depth: usize, place: Place) -> bool {
        let (level, choice) = (self.plan.levels[depth], self.plan.choices[place]);
        let touches = |level| self.neighbors(place).any(|other| self.placed[other] == Some(level));
        !self.plan.pins_clash
            && self.placed[place].is_none()
            && self.instance.pinned[place].map_or(self.spare[level] > 0, |pin| pin.0 == level)
            && (level + 1 == self.instance.values.len() || touches(level + 1) && !self.instance.formulation.apart)
            // Equal labels go down in the order of their places, so no numbering comes twice.
            && (depth == 0 || self.plan.levels[depth - 1] != level || choice < self.plan.choices[self.path[depth - 1]])
            // The first of a class takes the highest choice that its symmetries offer.
            && self.fixing[depth].iter().all(|map| self.plan.choices[map.images[place]] <= choice)
            && self.plan.reaches_pins(depth, place)
    }

    /// Writes a level on a place (`change` is 1) or wipes it off (-1).
    fn mark(&mut self, place: Place, level: usize, change: i16) {
        self.placed[place] = (change > 0).then_some(level);
        let value = i64::from(change) * self.instance.values[level];
        self.arrangement[place] += value;
        if self.instance.pinned[place].is_none() {
            self.spare[level] = self.spare[level].wrapping_add_signed(-change);
        }
        for &row in &self.plan.rows_of_place[place] {
            let (sum, blank) = self.rows[row];
            self.rows[row] = (sum + value, blank.wrapping_add_signed((-change).into()));
        }
    }

    /// Whether chains of falling labels can still reach every blank place. With distinct labels
    /// there is one chain: it cannot cross its own trail, and it has only one end.
    fn can_finish(&self, depth: usize) -> bool {
        let (head, level) = (self.path[depth], self.plan.levels[depth]);
        let blank = |place: &Place| self.placed[*place].is_none();
        let mut seen = vec![false; self.placed.len()];
        let (mut reached, mut dead_ends) = (0, 0);
        if self.instance.has_repeats() {
            if self.plan.levels.get(depth + 1) == Some(&level) {
                return true;
            }
            let mut ring = self.path[..=depth].to_vec();
            ring.retain(|&place| self.placed[place] == Some(level));
            let mut owed = 0;
            for lower in (0..level).rev() {
                let around = ring.iter().flat_map(|&place| self.neighbors(place)).filter(blank);
                ring = around.filter(|&place| !std::mem::replace(&mut seen[place], true)).collect();
                (reached, owed) =
                    (reached + ring.len(), owed + usize::from(self.instance.copies[lower]));
                if reached < owed {
                    return false;
                }
            }
            return true;
        }
        let mut open = self.neighbors(head).filter(blank).take(1).collect_vec();
        while let Some(place) = open.pop() {
            if !std::mem::replace(&mut seen[place], true) {
                reached += 1;
                let ways = self.neighbors(place).filter(|other| blank(other) || *other == head);
                dead_ends +=
                    usize::from(ways.count() < 2 || self.instance.pinned[place] == Some(Level(0)));
                open.extend(self.neighbors(place).filter(blank));
            }
        }
        reached + depth + 1 == self.placed.len() && dead_ends <= 1
    }

    /// Whether the limits can be kept. The labels left are the lowest, so each row lies between
    /// its sums with the lowest and with the highest of them.
    fn within_limits(&self, depth: usize) -> bool {
        let (instance, tails) = (self.instance, &self.plan.tail_sums);
        let least_size = |row: RowId| {
            let (sum, blank) = self.rows[row];
            let lowest = sum + tails[tails.len() - 1 - blank];
            let highest = sum + tails[depth + 1] - tails[depth + 1 + blank];
            lowest.max(-highest).max(instance.rows[row].floor)
        };
        instance.objectives.iter().zip(self.limits).all(|(objective, &limit)| {
            match objective.expression.quantity {
                _ if objective.expression.maximised => true,
                Quantity::Moment => {
                    self.least_moment(objective, depth) <= (limit + 2) as f64 * objective.tick
                }
                Quantity::Deviation(measure) => {
                    let sizes = objective.weights.iter().map(|&(row, n)| (least_size(row), n));
                    deviations::total(measure, instance.step, sizes) <= limit
                }
                Quantity::Highest | Quantity::Clashes | Quantity::Odds => true,
            }
        })
    }

    /// A vector is at least as long as its part along any one direction. Along the moment so far,
    /// that part is least when the highest labels left go on the places that point farthest back.
    fn least_moment(&self, objective: &Objective, depth: usize) -> f64 {
        let normals = &objective.normals;
        let along = |axis: usize| {
            normals.iter().zip(&self.arrangement).map(|(n, &v)| n[axis] * v as f64).sum::<f64>()
        };
        let moment = [0, 1, 2].map(along);
        let dot = |vector: &[f64; 3]| (0..3).map(|axis| vector[axis] * moment[axis]).sum::<f64>();
        let blank = self.placed.iter().positions(Option::is_none);
        let parts = blank.map(|place| dot(&normals[place])).sorted_by(f64::total_cmp);
        let values = self.plan.levels[depth + 1..].iter().map(|&l| self.instance.values[l] as f64);
        let rest: f64 = parts.zip(values).map(|(part, value)| part * value).sum();
        (dot(&moment) + rest) / dot(&moment).sqrt().max(f64::MIN_POSITIVE)
    }
}

impl Cursor for PathCursor<'_> {
    fn advance(&mut self, depth: usize, below: u32) -> Option<u32> {
        let (level, count) = (self.plan.levels[depth], self.placed.len());
        let single = self.instance.copies[level] == 1;
        let mut choices = if depth > 0 && self.instance.copies.get(level + 1) == Some(&1) && single
        {
            self.neighbors(self.path[depth - 1]).map(|f| self.plan.choices[f]).sorted().collect()
        } else {
            (0..count as u32).collect_vec()
        };
        // Copies go down in the order of their places, so each leaves enough for the rest.
        let later = self.plan.levels[depth + 1..].iter().take_while(|&&next| next == level).count();
        let is_blank = |choice: &u32| self.placed[self.plan.places[*choice as usize]].is_none();
        let least = if later > 0 { (0..count as u32).filter(is_blank).nth(later)? } else { 0 };
        choices.retain(|&choice| (least..below).contains(&choice));
        for choice in choices.into_iter().rev() {
            let place = self.plan.places[choice as usize];
            self.effort.work += 1;
            if !self.may_take(depth, place) {
                continue;
            }
            self.effort += Effort { nodes: 1, work: count as u64 };
            self.path[depth] = place;
            self.mark(place, level, 1);
            if self.within_limits(depth) && self.can_finish(depth) {
                let kept = self.fixing[depth].iter().filter(|map| map.images[place] == place);
                self.fixing[depth + 1] = kept.copied().collect();
                return Some(choice);
            }
            self.mark(place, level, -1);
        }
        None
    }

    fn retreat(&mut self, depth: usize, _choice: u32) {
        self.mark(self.path[depth], self.plan.levels[depth], -1);
    }

    fn placed(&self, depth: usize) -> Option<(Slot, Level)> {
        Some((Slot(self.path[depth].0), Level(self.plan.levels[depth])))
    }

    fn arrangement(&mut self) -> &[i64] {
        &self.arrangement
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
