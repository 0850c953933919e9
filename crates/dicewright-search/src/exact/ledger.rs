//! Bounds from rows that are complete, or lack only the next slot.
//!
//! Sound because a complete row's deviation is final, and every other row costs at least its
//! floor. What the complete rows leave of a limit also caps the squares of the open ones, which
//! shrinks the sphere as the search goes down.

use dicewright_core::Measure;
use itertools::Itertools;

use super::face_plan::FacePlan;
use super::lookahead::Lookahead;
use crate::model::{Model, NO_LIMIT, Objective};

/// Covers rounding in sums of squares too large for a double to hold exactly.
const ROUNDING: f64 = 1.0 + 1e-12;

/// A row at the depth of its last slot, signed so that this slot counts as +1.
pub(super) struct Closing {
    pub(super) row: usize,
    /// The depths of its other slots, ascending, with their signs.
    pub(super) earlier: Vec<(usize, f64)>,
    pub(super) reach: f64,
}

impl Closing {
    fn new(model: &Model, plan: &FacePlan, row: usize, reach: i64) -> Self {
        let terms = model.rows[row].terms.iter().map(|&(slot, sign)| (plan.depth_of[slot], sign));
        let mut terms = terms.sorted().collect_vec();
        let last_sign = terms.pop().map_or(1, |term| term.1);
        let earlier = terms.into_iter().map(|(depth, sign)| (depth, (sign * last_sign) as f64));
        Self { row, earlier: earlier.collect(), reach: reach as f64 }
    }

    #[inline(always)]
    pub(super) fn partial_sum(&self, chosen: &[f64]) -> f64 {
        self.earlier.iter().map(|&(depth, sign)| sign * chosen[depth]).sum()
    }
}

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
struct Account {
    measure: Measure,
    limit: f64,
    sphere_weight: f64,
    /// For each depth, the rows that close there with their weights, and what is left open.
    depths: Vec<(Vec<(usize, f64)>, Open)>,
}

/// What the complete rows have cost one account.
#[derive(Clone, Copy, Default)]
pub(super) struct Balance {
    spent: f64,
    squares: f64,
}

pub(super) struct Ledger {
    closings: Vec<Vec<Closing>>,
    accounts: Vec<Account>,
    /// For the first limit on misses: its account, and the means to see them coming.
    lookahead: Option<(usize, Lookahead)>,
    step: f64,
    /// The sphere's budget from the objectives that have no account.
    fixed_budget: f64,
    /// The sphere's budget before any row is complete. Negative when a limit cannot be met.
    pub(super) first_budget: f64,
}

impl Ledger {
    pub(super) fn new(model: &Model, plan: &FacePlan, limits: &[i128], weights: &[f64]) -> Self {
        let reaches = model.reaches(limits);
        let mut ledger = Self {
            closings: (0..model.slots()).map(|_| Vec::new()).collect(),
            accounts: Vec::new(),
            lookahead: None,
            step: model.step as f64,
            fixed_budget: 0.0,
            first_budget: 0.0,
        };
        let mut watched = vec![false; model.rows.len()];
        let last_depth = |row: usize| {
            model.rows[row].terms.iter().map(|term| plan.depth_of[term.0]).max().unwrap_or(0)
        };
        let alone = weights.iter().filter(|&&weight| weight > 0.0).count() == 1;
        for ((objective, &limit), &weight) in model.objectives.iter().zip(limits).zip(weights) {
            let budget = weight * objective.most_squares(model, limit, &reaches);
            ledger.first_budget += budget;
            // A sphere that stands for one sum of squares knows all but the floors already.
            let squared = objective.goal.measure() == Measure::Squared;
            let known = squared && alone && weight > 0.0 && 3 * objective.floor < limit;
            if objective.is_moment() || limit == NO_LIMIT || known {
                ledger.fixed_budget += budget;
                continue;
            }
            objective.weights.iter().for_each(|&(row, _)| watched[row] = true);
            let depths = by_depth(model, objective, &reaches, last_depth);
            let (measure, limit) = (objective.goal.measure(), limit as f64 * ROUNDING);
            if measure == Measure::Misses && ledger.lookahead.is_none() {
                let rows = objective.weights.iter().map(|&(row, weight)| {
                    (Closing::new(model, plan, row, model.step - 1), weight as f64, last_depth(row))
                });
                ledger.lookahead =
                    Some((ledger.accounts.len(), Lookahead::new(model.slots(), rows)));
            }
            ledger.accounts.push(Account { measure, limit, sphere_weight: weight, depths });
        }
        for row in watched.iter().positions(|&watched| watched) {
            ledger.closings[last_depth(row)].push(Closing::new(model, plan, row, reaches[row]));
        }
        if model.objectives.iter().zip(limits).any(|(objective, &limit)| limit < objective.floor) {
            ledger.first_budget = f64::NEG_INFINITY;
        }
        ledger
    }

    /// How many balances each depth needs.
    #[inline(always)]
    pub(super) fn accounts(&self) -> usize {
        self.accounts.len()
    }

    /// The lookahead, if there is one, and the misses that may still come once `depth` is closed.
    #[inline(always)]
    pub(super) fn lookahead(
        &self,
        depth: usize,
        balances: &[Balance],
    ) -> Option<(&Lookahead, f64)> {
        let (index, lookahead) = self.lookahead.as_ref()?;
        let spent = balances[(depth + 1) * self.accounts.len() + index].spent;
        Some((lookahead, self.accounts[*index].limit - spent))
    }

    /// Notes what each row that closes at `depth` has so far, and narrows a range of values to
    /// those that keep these rows within reach.
    #[inline(always)]
    pub(super) fn narrow(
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

    /// Closes the rows of `depth` with a value. Returns the sphere's budget, or `None` if a limit
    /// is broken.
    #[inline(always)]
    pub(super) fn charge(
        &self,
        depth: usize,
        value: f64,
        partial_sums: &[f64],
        balances: &mut [Balance],
    ) -> Option<f64> {
        let mut budget = self.fixed_budget;
        let count = self.accounts.len();
        for (index, account) in self.accounts.iter().enumerate() {
            let (rows, open) = &account.depths[depth];
            let Balance { mut spent, mut squares } = balances[depth * count + index];
            for &(row, weight) in rows {
                let size = (partial_sums[row] + value).abs();
                squares += weight * size * size;
                spent = match account.measure {
                    Measure::Squared => squares,
                    Measure::Absolute => spent + weight * size,
                    Measure::Worst => spent.max(size),
                    _ => spent + if size >= self.step { weight } else { 0.0 },
                };
            }
            let spare = account.limit - spent - open.floor;
            if spare < 0.0 {
                return None;
            }
            balances[(depth + 1) * count + index] = Balance { spent, squares };
            // Squares are greatest when one row takes all that is spare.
            let open_squares = match account.measure {
                Measure::Squared => account.limit - squares,
                Measure::Absolute => {
                    let growth = 2.0 * open.highest_floor + spare * open.lightest_inverse;
                    open.floor_squares + spare * growth
                }
                _ => f64::INFINITY,
            };
            budget += account.sphere_weight * (squares + open_squares.min(open.reach_squares));
        }
        Some(budget)
    }
}

fn by_depth(
    model: &Model,
    objective: &Objective,
    reaches: &[i64],
    last_depth: impl Fn(usize) -> usize,
) -> Vec<(Vec<(usize, f64)>, Open)> {
    let mut depths = vec![(Vec::new(), Open::default()); model.slots()];
    for &(row, weight) in &objective.weights {
        depths[last_depth(row)].0.push((row, weight as f64));
    }
    let mut open = Open::default();
    for (rows, left_open) in depths.iter_mut().rev() {
        *left_open = open;
        for &(row, weight) in rows.iter() {
            let floor = model.rows[row].floor as f64;
            open.floor += match objective.goal.measure() {
                Measure::Squared => weight * floor * floor,
                Measure::Absolute => weight * floor,
                _ => 0.0,
            };
            open.floor_squares += weight * floor * floor;
            open.reach_squares += weight * (reaches[row] as f64).powi(2);
            open.highest_floor = open.highest_floor.max(floor);
            open.lightest_inverse = open.lightest_inverse.max(1.0 / weight);
        }
    }
    depths
}
