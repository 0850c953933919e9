//! Bounds from rows that are complete, or lack only the next slot.
//!
//! Sound because a complete row's deviation is final, and every other row costs at least its
//! floor. What the complete rows leave of a limit also caps the squares of the open ones, which
//! shrinks the ellipsoid as the search goes down.

use dicewright_core::Measure;
use itertools::Itertools;

use super::closing::Closing;
use super::lookahead::Lookahead;
use crate::exact::slot_plan::SlotPlan;
use crate::index::RowId;
use crate::instance::{Instance, NO_LIMIT, Objective};

/// Covers rounding in sums of squares too large for a double to hold exactly.
const ROUNDING: f64 = 1.0 + 1e-12;

/// What the rows that are still open after some depth can add to one objective.
#[derive(Clone, Copy, Default)]
struct Open {
    floor: f64,
    floor_squares: f64,
    reach_squares: f64,
    highest_floor: f64,
    /// One over the least weight of a row.
    lightest_inverse: f64,
}

/// One objective under its limit.
struct Cap {
    measure: Measure,
    limit: f64,
    ellipsoid_weight: f64,
    /// For each depth, the rows that close there with their weights, and what is left open.
    depths: Vec<(Vec<(RowId, f64)>, Open)>,
}

/// What the complete rows have cost one cap.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spent {
    spent: f64,
    squares: f64,
}

pub(crate) struct RowBounds {
    closings: Vec<Vec<Closing>>,
    caps: Vec<Cap>,
    /// For the first limit on misses: its cap, and the means to see them coming.
    lookahead: Option<(usize, Lookahead)>,
    step: f64,
    /// The ellipsoid's budget from the objectives that have no cap.
    fixed_budget: f64,
    /// The ellipsoid's budget before any row is complete. Negative when a limit cannot be met.
    pub(crate) first_budget: f64,
}

impl RowBounds {
    pub(crate) fn new(
        instance: &Instance,
        plan: &SlotPlan,
        limits: &[i128],
        weights: &[f64],
    ) -> Self {
        let reaches = instance.reaches(limits);
        let mut bounds = Self {
            closings: (0..instance.slots()).map(|_| Vec::new()).collect(),
            caps: Vec::new(),
            lookahead: None,
            step: instance.step as f64,
            fixed_budget: 0.0,
            first_budget: 0.0,
        };
        let mut watched = vec![false; instance.rows.len()];
        let last_depth = |row: RowId| {
            instance.rows[row].terms.iter().map(|term| plan.depth_of[term.0]).max().unwrap_or(0)
        };
        let alone = weights.iter().filter(|&&weight| weight > 0.0).count() == 1;
        for ((objective, &limit), &weight) in instance.objectives.iter().zip(limits).zip(weights) {
            let budget = weight * objective.most_squares(instance, limit, &reaches);
            bounds.first_budget += budget;
            // An ellipsoid that stands for one sum of squares knows all but the floors already.
            let known =
                objective.is_its_form() && alone && weight > 0.0 && 3 * objective.floor < limit;
            let Some(measure) =
                objective.minimised_measure().filter(|_| limit < NO_LIMIT && !known)
            else {
                bounds.fixed_budget += budget;
                continue;
            };
            objective.weights.iter().for_each(|&(row, _)| watched[row] = true);
            let depths = by_depth(instance, objective, measure, &reaches, last_depth);
            let limit = limit as f64 * ROUNDING;
            if measure == Measure::Misses && bounds.lookahead.is_none() {
                let rows = objective.weights.iter().map(|&(row, weight)| {
                    (
                        Closing::new(instance, plan, row, instance.step - 1),
                        weight as f64,
                        last_depth(row),
                    )
                });
                bounds.lookahead =
                    Some((bounds.caps.len(), Lookahead::new(instance.slots(), rows)));
            }
            bounds.caps.push(Cap { measure, limit, ellipsoid_weight: weight, depths });
        }
        for row in watched.iter().positions(|&watched| watched).map(RowId) {
            bounds.closings[last_depth(row)].push(Closing::new(instance, plan, row, reaches[row]));
        }
        if instance.objectives.iter().zip(limits).any(|(objective, &limit)| limit < objective.floor)
        {
            bounds.first_budget = f64::NEG_INFINITY;
        }
        bounds
    }

    /// How many objectives it watches.
    #[inline(always)]
    pub(crate) fn caps(&self) -> usize {
        self.caps.len()
    }

    /// The lookahead, if there is one, and the misses that may still come once `depth` is closed.
    #[inline(always)]
    pub(crate) fn lookahead(&self, depth: usize, spending: &[Spent]) -> Option<(&Lookahead, f64)> {
        let (index, lookahead) = self.lookahead.as_ref()?;
        let spent = spending[(depth + 1) * self.caps.len() + index].spent;
        Some((lookahead, self.caps[*index].limit - spent))
    }

    /// Notes what each row that closes at `depth` has so far, and narrows a range of values to
    /// those that keep these rows within reach.
    #[inline(always)]
    pub(crate) fn narrow(
        &self,
        depth: usize,
        chosen: &[f64],
        partial_sums: &mut [f64],
        (mut low, mut high): (f64, f64),
    ) -> (f64, f64) {
        for closing in &self.closings[depth] {
            let sum = closing.partial_sum(chosen);
            partial_sums[closing.row] = sum;
            let (least, most) = (-closing.reach - sum, closing.reach - sum);
            // No value here is NaN, and these compile to one instruction where `max` does not.
            low = if least > low { least } else { low };
            high = if most < high { most } else { high };
        }
        (low, high)
    }

    /// Closes the rows of `depth` with a value. Returns the ellipsoid's budget, or `None` if a limit
    /// is broken.
    #[inline(always)]
    pub(crate) fn charge(
        &self,
        depth: usize,
        value: f64,
        partial_sums: &[f64],
        spending: &mut [Spent],
    ) -> Option<f64> {
        let mut budget = self.fixed_budget;
        let count = self.caps.len();
        for (index, cap) in self.caps.iter().enumerate() {
            let (rows, open) = &cap.depths[depth];
            let Spent { mut spent, mut squares } = spending[depth * count + index];
            for &(row, weight) in rows {
                let size = (partial_sums[row] + value).abs();
                squares += weight * size * size;
                spent = match cap.measure {
                    Measure::Squared => squares,
                    Measure::Absolute => spent + weight * size,
                    Measure::Worst => spent.max(size),
                    Measure::Misses => spent + if size >= self.step { weight } else { 0.0 },
                };
            }
            let spare = cap.limit - spent - open.floor;
            if spare < 0.0 {
                return None;
            }
            spending[(depth + 1) * count + index] = Spent { spent, squares };
            // Squares are greatest when one row takes all that is spare.
            let open_squares = match cap.measure {
                Measure::Squared => cap.limit - squares,
                Measure::Absolute => {
                    let growth = 2.0 * open.highest_floor + spare * open.lightest_inverse;
                    open.floor_squares + spare * growth
                }
                Measure::Worst | Measure::Misses => f64::INFINITY,
            };
            budget += cap.ellipsoid_weight * (squares + open_squares.min(open.reach_squares));
        }
        Some(budget)
    }
}

fn by_depth(
    instance: &Instance,
    objective: &Objective,
    measure: Measure,
    reaches: &[i64],
    last_depth: impl Fn(RowId) -> usize,
) -> Vec<(Vec<(RowId, f64)>, Open)> {
    let mut depths = vec![(Vec::new(), Open::default()); instance.slots()];
    for &(row, weight) in &objective.weights {
        depths[last_depth(row)].0.push((row, weight as f64));
    }
    let mut open = Open::default();
    for (rows, left_open) in depths.iter_mut().rev() {
        *left_open = open;
        for &(row, weight) in rows.iter() {
            let floor = instance.rows[row].floor as f64;
            open.floor += match measure {
                Measure::Squared => weight * floor * floor,
                Measure::Absolute => weight * floor,
                Measure::Worst | Measure::Misses => 0.0,
            };
            open.floor_squares += weight * floor * floor;
            open.reach_squares += weight * (reaches[row] as f64).powi(2);
            open.highest_floor = open.highest_floor.max(floor);
            open.lightest_inverse = open.lightest_inverse.max(1.0 / weight);
        }
    }
    depths
}
