//! A problem restated for search: integer values in slots, and rows that add them up.
//!
//! A *slot* is a face. When every pair of opposite faces must hit its target exactly, a slot is
//! such a pair instead: its first face holds a centred value and the other holds the negative.
//! An *arrangement* is the value in each slot.

mod conjugate;
mod form;
mod grain;
mod objective;

use std::collections::HashMap;

use dicewright_core::{Family, Goal, Measure, Problem, Rule};
use itertools::Itertools;

pub(crate) use form::{MAX_SPECTRAL_SLOTS, SAFETY, eigenvalue_range};
pub(crate) use objective::{NO_LIMIT, Objective, Row, tolerance};

/// Where a face takes its value from: `sign` times the value in `slot`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seat {
    pub(crate) slot: usize,
    pub(crate) sign: i64,
}

pub(crate) struct Model<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) paired: bool,
    /// The first face of each slot.
    pub(crate) slot_faces: Vec<usize>,
    pub(crate) seats: Vec<Seat>,
    /// The distinct centred labels, ascending. An index into it is a *level*.
    pub(crate) values: Vec<i64>,
    /// How many faces take each level.
    pub(crate) copies: Vec<u16>,
    /// The level that each slot is pinned to.
    pub(crate) pinned: Vec<Option<usize>>,
    /// The values of the faces that no pin decides, ascending.
    pub(crate) free_values: Vec<i64>,
    pub(crate) rows: Vec<Row>,
    /// What the rules cap, then the goals. A list of *limits* caps a prefix of these.
    pub(crate) objectives: Vec<Objective>,
    pub(crate) rule_limits: Vec<i128>,
    pub(crate) step: i64,
    /// The sum of the squares of the slots' values, which no arrangement changes.
    pub(crate) norm: f64,
    pub(crate) moment_tick: f64,
    pub(crate) apart: bool,
    pub(crate) spindown: bool,
    labels: Vec<i64>,
}

impl<'a> Model<'a> {
    /// The model, or `None` when the labels and pins alone show that no numbering exists.
    pub(crate) fn new(problem: &'a Problem) -> Option<Self> {
        let (shape, set) = (problem.shape(), problem.labels());
        let requires = |rule| problem.rules().contains(&rule);
        let (copies, labels): (Vec<u16>, Vec<i64>) =
            set.values().iter().dedup_with_count().map(|(n, &x)| (n as u16, x)).unzip();
        let values = labels.iter().map(|&x| set.centred(x)).collect_vec();
        let (step, spindown) = (set.centred_step(), requires(Rule::Spindown));

        // A pair's deviation is twice any value, give or take whole steps. If that is itself a
        // whole number of steps, the only balanced deviation is zero.
        let pairs = shape.groups(Family::Opposite);
        let exact_pairs = requires(Rule::Balanced(Family::Opposite))
            && 2 * pairs.len() == shape.face_count()
            && 2 * values[0] % step == 0;
        if exact_pairs && !set.pair_up() {
            return None;
        }
        // The two middle labels would have to be both opposite and next to each other.
        let touch = |pair: &Vec<usize>| shape.neighbors(pair[0]).contains(&pair[1]);
        if exact_pairs && spindown && labels.len() == shape.face_count() && !pairs.iter().any(touch)
        {
            return None;
        }

        let paired = exact_pairs && !spindown;
        let mut seats = (0..shape.face_count()).map(|slot| Seat { slot, sign: 1 }).collect_vec();
        let mut slot_faces = (0..shape.face_count()).collect_vec();
        if paired {
            slot_faces = pairs.iter().map(|pair| pair[0]).collect();
            for (slot, pair) in pairs.iter().enumerate() {
                seats[pair[0]] = Seat { slot, sign: 1 };
                seats[pair[1]] = Seat { slot, sign: -1 };
            }
        }
        let squares: f64 = set.values().iter().map(|&x| (set.centred(x) as f64).powi(2)).sum();
        let mut model = Self {
            problem,
            paired,
            pinned: vec![None; slot_faces.len()],
            slot_faces,
            seats,
            values,
            copies,
            free_values: Vec::new(),
            rows: Vec::new(),
            objectives: Vec::new(),
            rule_limits: Vec::new(),
            step,
            norm: if paired { squares / 2.0 } else { squares },
            moment_tick: set.moment_tick(),
            apart: requires(Rule::Apart),
            spindown,
            labels,
        };
        model.place_pins()?;
        model.add_objectives();
        Some(model)
    }

    fn place_pins(&mut self) -> Option<()> {
        let mut stock = self.copies.clone();
        for &(face, label) in self.problem.pins() {
            let Seat { slot, sign } = self.seats[face];
            let level = self.level(sign * self.problem.labels().centred(label));
            match self.pinned[slot].replace(level) {
                Some(earlier) if earlier == level => continue,
                Some(_) => return None,
                None => {}
            }
            stock[level] = stock[level].checked_sub(1)?;
            if self.paired {
                stock[self.mirror(level)] = stock[self.mirror(level)].checked_sub(1)?;
            }
        }
        let runs = self.values.iter().zip(stock);
        self.free_values = runs.flat_map(|(&v, n)| std::iter::repeat_n(v, n.into())).collect();
        Some(())
    }

    fn add_objectives(&mut self) {
        let mut goals = Vec::new();
        for &rule in self.problem.rules() {
            let (goal, limit) = match rule {
                Rule::Balanced(Family::Opposite) if self.paired => continue,
                Rule::Balanced(family) => (Goal::new(family, Measure::Worst), self.step - 1),
                Rule::Moment => (Goal::MOMENT, 1),
                _ => continue,
            };
            goals.push(goal);
            self.rule_limits.push(limit.into());
        }
        goals.extend(self.problem.goals());

        let mut index_of = HashMap::new();
        for goal in goals {
            let groups = goal.families().flat_map(|family| self.problem.shape().groups(family));
            let rows = groups.filter_map(|group| Row::of_group(self, group)).collect_vec();
            let indices = rows.into_iter().map(|row| {
                *index_of.entry(row.terms.clone()).or_insert_with(|| {
                    self.rows.push(row);
                    self.rows.len() - 1
                })
            });
            let weights = indices.sorted().dedup_with_count().map(|(n, row)| (row, n as i64));
            let weights = weights.collect();
            let objective = Objective::new(self, goal, weights);
            self.objectives.push(objective);
        }
    }

    /// A large problem with the rule `opposite` added, where that is possible and new. Its
    /// numberings suit this problem too, and with half the slots they are far easier to find.
    pub(crate) fn with_opposite_rule(&self) -> Option<Problem> {
        const FEWEST_SLOTS: usize = 30;
        let (opposite, rules) = (Rule::Balanced(Family::Opposite), self.problem.rules());
        if rules.contains(&opposite) || self.slots() < FEWEST_SLOTS {
            return None;
        }
        self.problem.clone().require(&[rules, &[opposite]].concat()).ok()
    }

    pub(crate) fn slots(&self) -> usize {
        self.slot_faces.len()
    }

    pub(crate) fn free_slots(&self) -> impl Iterator<Item = usize> {
        self.pinned.iter().positions(Option::is_none)
    }

    pub(crate) fn goals(&self) -> &[Objective] {
        &self.objectives[self.rule_limits.len()..]
    }

    /// The faces' unit normals; none for a shape with no coordinates.
    pub(crate) fn normals(&self) -> &[[f64; 3]] {
        self.problem.shape().geometry().map_or(&[], |geometry| geometry.normals())
    }

    pub(crate) fn has_repeats(&self) -> bool {
        self.values.len() < self.seats.len()
    }

    pub(crate) fn level(&self, value: i64) -> usize {
        self.values.partition_point(|&other| other < value)
    }

    /// The level of the negated value, when slots are pairs.
    pub(crate) fn mirror(&self, level: usize) -> usize {
        self.values.len() - 1 - level
    }

    pub(crate) fn face_value(&self, arrangement: &[i64], face: usize) -> i64 {
        self.seats[face].sign * arrangement[self.seats[face].slot]
    }

    /// The labels in face order.
    pub(crate) fn labels_of(&self, arrangement: &[i64]) -> Vec<i64> {
        let faces = 0..self.seats.len();
        faces.map(|face| self.labels[self.level(self.face_value(arrangement, face))]).collect()
    }

    pub(crate) fn arrangement_of(&self, labels: &[i64]) -> Vec<i64> {
        self.slot_faces.iter().map(|&face| self.problem.labels().centred(labels[face])).collect()
    }

    /// Whether an arrangement keeps every limit.
    pub(crate) fn within(&self, limits: &[i128], arrangement: &[i64]) -> bool {
        let mut capped = self.objectives.iter().zip(limits);
        capped.all(|(objective, &limit)| objective.ticks(self, arrangement) <= limit)
    }

    /// The largest size that each row's deviation can have under the limits. It is below the
    /// row's floor when they cannot be met.
    pub(crate) fn reaches(&self, limits: &[i128]) -> Vec<i64> {
        let largest = self.values[0].abs().max(self.values[self.values.len() - 1]);
        let mut reaches = self.rows.iter().map(|r| r.terms.len() as i64 * largest).collect_vec();
        for (objective, &limit) in self.objectives.iter().zip(limits) {
            for &(row, weight) in &objective.weights {
                let reach = objective.reach(self, &self.rows[row], weight, limit);
                reaches[row] = reach.clamp(-1, reaches[row].into()) as i64;
            }
        }
        self.rows.iter().zip(reaches).map(|(row, r)| row.round_down(r, self.step)).collect()
    }
}
