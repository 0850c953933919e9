//! A problem restated for search: an encoding, objectives under limits, and the other rules.

mod conjugate;
pub(crate) mod deviations;
mod diophantine;
mod encoding;
mod floor;
mod form;
mod formulation;
mod layers;
mod left_inverse;
mod objective;
mod spacing;

use std::collections::HashMap;
use std::ops::Deref;

use dicewright_core::{Family, Group, Quantity};
use itertools::Itertools;

use crate::index::RowId;
use conjugate::Cosines;
pub(crate) use diophantine::may_have_integer_solution;
pub(crate) use encoding::{Encoding, SignedSlot};
pub(crate) use floor::odds_floors;
pub(crate) use form::{MAX_SPECTRAL_SLOTS, SAFETY, eigenvalue_range};
pub(crate) use formulation::{Expression, Formulation, PairTest, ValueRule};
pub(crate) use formulation::{covers, touching};
pub(crate) use layers::Layers;
pub(crate) use left_inverse::{absolute_bound, absolute_bound_work};
pub(crate) use objective::{NO_LIMIT, Objective};

pub(crate) struct Instance<'a> {
    encoding: Encoding<'a>,
    pub(crate) formulation: Formulation<'a>,
    /// What the rules cap, then the goals. A list of *limits* caps a prefix of these.
    pub(crate) objectives: Vec<Objective<'a>>,
    pub(crate) rule_limits: Vec<i128>,
}

impl<'a> Deref for Instance<'a> {
    type Target = Encoding<'a>;

    fn deref(&self) -> &Encoding<'a> {
        &self.encoding
    }
}

impl<'a> Instance<'a> {
    /// The instance, or `None` when the labels and pins alone show that no numbering exists.
    pub(crate) fn new(formulation: Formulation<'a>) -> Option<Self> {
        Self::untested(formulation).filter(Self::may_have_whole_steps)
    }

    /// As [`Self::new`], without the test of its equations.
    pub(crate) fn untested(formulation: Formulation<'a>) -> Option<Self> {
        let (places, set) = (formulation.problem.places(), formulation.problem.labels());
        // A pair's deviation is twice any value, give or take whole steps. If that is itself a
        // whole number of steps, the only balanced deviation is zero.
        let pairs = places.groups(Family::Opposite);
        let exact_pairs = !formulation.opposite_caps.is_empty()
            && 2 * pairs.len() == places.count()
            && 2 * set.centred(set.values()[0]) % set.centred_step() == 0;
        if formulation.impossible || exact_pairs && !set.pair_up() {
            return None;
        }
        // The two middle labels would have to be both opposite and next to each other.
        let touch = |pair: &Group| places.neighbors(pair[0]).contains(&pair[1]);
        let is_distinct = set.values().iter().all_unique();
        if exact_pairs && formulation.spindown && is_distinct && !pairs.iter().any(touch) {
            return None;
        }

        let mut encoding =
            Encoding::new(formulation.problem, exact_pairs && !formulation.spindown)?;
        let is_kept = |index: &usize| encoding.paired && formulation.opposite_caps.contains(index);
        let caps = formulation.caps.iter().enumerate().filter(|(index, _)| !is_kept(index));
        let (capped, rule_limits): (Vec<_>, _) = caps.map(|(_, cap)| cap.clone()).unzip();
        let mut known = HashMap::new();
        let objectives = capped.into_iter().chain(formulation.goals.clone()).map(|expression| {
            let groups = expression
                .groups
                .iter()
                .filter(|_| matches!(expression.quantity, Quantity::Deviation(_)));
            let rows = groups.filter_map(|group| encoding.row_of(group)).collect_vec();
            let ids = rows.into_iter().map(|row| {
                *known.entry(row.terms.clone()).or_insert_with(|| {
                    encoding.rows.push(row);
                    RowId(encoding.rows.len() - 1)
                })
            });
            let weights = ids.sorted().dedup_with_count().map(|(n, row)| (row, n as i64)).collect();
            Objective::new(&encoding, expression, weights)
        });
        let objectives = objectives.collect();
        Some(Self { encoding, formulation, objectives, rule_limits })
    }

    /// Whether the sums that must be exactly zero survive the remainders of the values. Each value
    /// is the lowest plus whole steps, so those equations must have a solution in whole steps.
    fn may_have_whole_steps(&self) -> bool {
        const MAX_SLOTS: usize = 128;
        if self.slots() > MAX_SLOTS {
            return true;
        }
        let exact_rows =
            self.rows.iter().zip(self.reaches(&self.rule_limits)).filter(|(_, reach)| *reach == 0);
        let mut sums = self.moment_equations().unwrap_or_default();
        sums.extend(exact_rows.take(2 * MAX_SLOTS).map(|(row, _)| {
            let mut sum = vec![0; self.slots()];
            row.terms.iter().for_each(|&(slot, sign)| sum[slot] = sign.into());
            sum
        }));
        sums.extend((!self.paired && !sums.is_empty()).then(|| vec![1; self.slots()]));
        let in_steps = |sum: Vec<i128>| {
            let constant = sum.iter().sum::<i128>() * i128::from(self.values[0]);
            sum.into_iter().map(|x| x * i128::from(self.step)).chain([constant]).collect()
        };
        may_have_integer_solution(sums.into_iter().map(in_steps).collect())
    }

    /// The sums that the rule `moment` makes zero, where there is one and they can be recognised.
    fn moment_equations(&self) -> Option<Vec<Vec<i128>>> {
        let mut capped = self.objectives.iter().zip(&self.rule_limits);
        let (moment, &limit) = capped.find(|(objective, _)| {
            objective.expression.quantity == Quantity::Moment && !objective.expression.maximised
        })?;
        let sizes =
            self.values.iter().zip(&self.copies).map(|(&v, &n)| v.abs() as f64 * f64::from(n));
        let cosines = Cosines::new(&self.moment_arms(&moment.normals))?;
        Some(cosines.equations((limit + 1) as f64 * moment.tick, sizes.sum()))
    }

    /// A large problem with the rule `opposite` added, where that is possible and new. Its
    /// numberings suit this problem too, and with half the slots they are far easier to find.
    pub(crate) fn with_opposite_rule(&self) -> Option<Self> {
        const FEWEST_SLOTS: usize = 30;
        if !self.formulation.opposite_caps.is_empty()
            || self.slots() < FEWEST_SLOTS
            || self.has_spare()
        {
            return None;
        }
        Self::new(self.formulation.clone().with_opposite_rule()).filter(|instance| instance.paired)
    }

    pub(crate) fn goals(&self) -> &[Objective<'a>] {
        &self.objectives[self.rule_limits.len()..]
    }

    /// Whether it has rules on sums or pairs of labels, which only propagation enforces.
    pub(crate) fn has_puzzle_rules(&self) -> bool {
        !self.formulation.value_rules.is_empty() || !self.formulation.pair_rules.is_empty()
    }

    /// Whether an arrangement keeps every limit.
    pub(crate) fn within(&self, limits: &[i128], arrangement: &[i64]) -> bool {
        let mut capped = self.objectives.iter().zip(limits);
        capped.all(|(objective, &limit)| objective.cost(self, arrangement) <= limit)
    }

    /// The largest size that each row's deviation can have under the limits. It is below the
    /// row's floor when they cannot be met.
    pub(crate) fn reaches(&self, limits: &[i128]) -> Vec<i64> {
        let largest = self.values[0].abs().max(self.values[self.values.len() - 1]);
        let mut reaches = self.rows.iter().map(|r| r.terms.len() as i64 * largest).collect_vec();
        for (objective, &limit) in self.objectives.iter().zip(limits) {
            let Some(measure) = objective.minimised_measure() else { continue };
            for &(row, weight) in &objective.weights {
                let spare = limit - objective.floor;
                let reach = deviations::reach(
                    measure,
                    self.step,
                    self.rows[row].floor,
                    weight,
                    spare,
                    limit,
                );
                reaches[row] = reach.clamp(-1, reaches[row].into()) as i64;
            }
        }
        self.rows.iter().zip(reaches).map(|(row, r)| row.round_down(r, self.step)).collect()
    }
}
