//! Misses that can no longer be avoided, though their rows are still open.
//!
//! A row that lacks one slot is balanced by only a few levels. Sound because that slot takes one
//! unused level, so of the rows that wait on it, no more can be balanced than share a level.

use itertools::Itertools;

use super::closing::Closing;
use crate::exact::levels::{Bits, Grid};
use crate::index::RowId;

/// The most rows that are looked at for one slot. Leaving others out only weakens the bound.
const MAX_WAITING: usize = 8;

/// The rows that wait on one slot, and the least of their weights.
struct Waiting {
    rows: Vec<RowId>,
    weight: f64,
}

pub(crate) struct Lookahead {
    /// For each depth, the rows that lack only one slot from there on.
    newly_waiting: Vec<Vec<Closing>>,
    /// For each depth, all rows that wait, by the slot that they wait on.
    waiting: Vec<Vec<Waiting>>,
}

impl Lookahead {
    /// `rows` has each row with its weight and the depth at which it closes.
    pub(crate) fn new(slots: usize, rows: impl Iterator<Item = (Closing, f64, usize)>) -> Self {
        let mut newly_waiting = (0..slots).map(|_| Vec::new()).collect_vec();
        let mut by_slot = vec![Vec::new(); slots];
        for (closing, weight, closes) in rows {
            let since = closing.earlier.last().map_or(0, |term| term.0);
            by_slot[closes].push((since, closing.row, weight));
            newly_waiting[since].push(closing);
        }
        let waiting_after = |depth: usize| {
            let groups = by_slot[depth + 1..].iter().filter_map(|rows| {
                let rows = rows.iter().filter(|row| row.0 <= depth).take(MAX_WAITING);
                let weight = rows.clone().map(|row| row.2).reduce(f64::min)?;
                Some(Waiting { rows: rows.map(|row| row.1).collect(), weight })
            });
            groups.collect()
        };
        Self { newly_waiting, waiting: (0..slots).map(waiting_after).collect() }
    }

    /// The misses that are sure to come once `depth` is filled. `balancing` keeps, for each row
    /// that waits, the levels that would balance it.
    #[inline(always)]
    pub(crate) fn sure_misses<const WORDS: usize>(
        &self,
        depth: usize,
        chosen: &[f64],
        grid: &Grid,
        unused: Bits<WORDS>,
        balancing: &mut [Bits<WORDS>],
    ) -> f64 {
        for closing in &self.newly_waiting[depth] {
            let sum = closing.partial_sum(chosen);
            let (start, end) = grid.range(-closing.reach - sum, closing.reach - sum);
            balancing[closing.row] = unused.between(start, end);
        }
        let mut misses = 0.0;
        for Waiting { rows, weight } in &self.waiting[depth] {
            // Entry k has the levels that balance more than k of the rows seen so far.
            let mut shared = [Bits::EMPTY; MAX_WAITING];
            for &row in rows {
                let mut carried = balancing[row].and(unused);
                for levels in &mut shared {
                    (*levels, carried) = (levels.or(carried), levels.and(carried));
                }
            }
            let balanced = shared.iter().filter(|levels| !levels.is_empty()).count();
            misses += weight * (rows.len() - balanced) as f64;
        }
        misses
    }
}
