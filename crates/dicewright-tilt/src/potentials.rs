//! A lower bound on the rest of a route that may take its numbers in any order.
//!
//! Each number is left once for the next new one, and entered once; the route's two ends count as
//! one more number. If `leave[a] + enter[b]` is never more than the cheapest way from a to b, then
//! the shares of the numbers still to come add up to a bound. The best such shares are the dual of
//! an assignment problem.

use dicewright_core::Die;

use crate::leg::{Arrival, Leg, PENALTY, Price};
use crate::puzzle::Puzzle;

/// Dearer than any route, and small enough to add up.
const FORBIDDEN: Price = 1 << 54;

pub(crate) struct Potentials {
    leave: Vec<Price>,
    enter: Vec<Price>,
}

impl Potentials {
    /// `numbers` gives each face's number as an index below `count`.
    pub(crate) fn new(
        die: &Die,
        puzzle: &Puzzle,
        numbers: &[usize],
        count: usize,
        starts: &[usize],
    ) -> Self {
        let mut prices = vec![vec![FORBIDDEN; count + 1]; count + 1];
        let mut leg = Leg::<std::num::Saturating<u64>>::new(die, puzzle.cost);
        for (from, row) in prices[..count].iter_mut().enumerate() {
            let faces = (0..numbers.len()).filter(|&face| numbers[face] == from);
            let sources = faces.map(|face| Arrival { face, price: 0, ways: Default::default() });
            drop(leg.walk(sources, |_| false));
            for (&to, &price) in numbers.iter().zip(leg.prices()).filter(|(to, _)| **to != from) {
                row[to] = row[to].min(price);
            }
            let home = starts.iter().map(|&face| leg.prices()[face]).min();
            row[count] = home.filter(|_| puzzle.closed).unwrap_or(0);
        }
        for &face in starts {
            prices[count][numbers[face]] = 0;
        }
        Self::of_assignment(&prices)
    }

    /// The shares before any number has shown.
    pub(crate) fn total(&self) -> Price {
        self.leave.iter().chain(&self.enter).sum::<Price>() - self.leave[self.leave.len() - 1]
    }

    /// The shares that are left once the route has gone from one new number, if any, to the next.
    pub(crate) fn after(&self, shares: Price, from: Option<usize>, to: usize) -> Price {
        shares - from.map_or(0, |from| self.leave[from]) - self.enter[to]
    }

    /// The Hungarian method: each row in turn is matched along a cheapest alternating path.
    fn of_assignment(prices: &[Vec<Price>]) -> Self {
        let size = prices.len();
        let cheapest_into = |to| prices.iter().map(|row: &Vec<Price>| row[to]).min().unwrap_or(0);
        let mut enter: Vec<Price> = (0..size).map(cheapest_into).collect();
        let mut leave = vec![0; size];
        let mut row_of: Vec<Option<usize>> = vec![None; size];
        for first in 0..size {
            let (mut slack, mut via) = (vec![Price::MAX; size], vec![None; size]);
            let (mut open, mut closed): (Vec<usize>, Vec<(usize, usize)>) =
                ((0..size).collect(), Vec::new());
            let (mut next_row, mut column) = (Some(first), None);
            while let Some(row) = next_row {
                for &to in &open {
                    let reduced = prices[row][to] - leave[row] - enter[to];
                    if reduced < slack[to] {
                        (slack[to], via[to]) = (reduced, column);
                    }
                }
                let key = |&at: &usize| (slack[open[at]], row_of[open[at]].is_some());
                let nearest = open.swap_remove((0..open.len()).min_by_key(key).unwrap_or(0));
                let step = slack[nearest];
                leave[first] += step;
                for &(to, from) in &closed {
                    (leave[from], enter[to]) = (leave[from] + step, enter[to] - step);
                }
                open.iter().for_each(|&to| slack[to] -= step);
                (next_row, column) = (row_of[nearest], Some(nearest));
                closed.extend(next_row.map(|row| (nearest, row)));
            }
            while let Some(to) = column {
                column = via[to];
                row_of[to] = column.map_or(Some(first), |before| row_of[before]);
            }
        }
        Self { leave, enter }
    }
}

/// The least price that is no less than `shares`, for a walk of at least `tilts` tilts.
pub(crate) fn bound(shares: Price, tilts: usize) -> Price {
    let penalties = (shares + PENALTY / 2).div_euclid(PENALTY).max(0);
    shares.max(penalties * PENALTY + tilts as Price)
}
