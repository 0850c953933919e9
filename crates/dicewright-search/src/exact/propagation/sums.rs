//! Narrows one sum's window and its slots' levels against each other.
//!
//! Sound because a level is dropped only if no choice from the other slots' sets brings the total
//! into the window, and a total only if no choice from all the sets gives it.

use super::store::Store;
use crate::exact::levels::Bits;
use crate::index::{Level, Slot};

/// With two slots open, a window up to this wide is checked level by level.
const NARROW_WINDOW: i64 = 3;

impl<const WORDS: usize> Store<'_, WORDS> {
    pub(super) fn revise_sum(&mut self, index: usize) -> Option<()> {
        let (sum, heights) = (&self.network.values.variables[index], &self.network.heights);
        self.work += 10 + 3 * sum.terms.len() as u64;
        let (mut least, mut most, mut fixed, mut widest) = (0, 0, 0, 0);
        let (mut open, mut last_two, mut pool) = (0, [(Slot(0), 0); 2], Bits::EMPTY);
        for &(slot, coefficient) in &sum.terms {
            let (low, high) = self.domains[slot].ends();
            let (a, b) = (coefficient * heights[low], coefficient * heights[high]);
            (least, most) = (least + a.min(b), most + a.max(b));
            if low == high {
                fixed += a;
            } else {
                last_two = [(slot, coefficient), last_two[0]];
                (open, widest, pool) =
                    (open + 1, widest.max((a - b).abs()), pool.or(self.domains[slot]));
            }
        }
        self.shrink(index, (least, most))?;
        if sum.is_plain && open > 1 {
            let lowest = self.first_heights(pool.ascending(), open)?;
            self.shrink(
                index,
                (fixed + lowest, fixed + self.first_heights(pool.descending(), open)?),
            )?;
        }

        let (low, high) = self.windows[index];
        if widest > (high - least).min(most - low) {
            self.work += 6 * sum.terms.len() as u64;
            for &(slot, coefficient) in &sum.terms {
                let (first, last) = self.domains[slot].ends();
                let (a, b) = (coefficient * heights[first], coefficient * heights[last]);
                let range = (low - (most - a.max(b)), high - (least - a.min(b)));
                self.narrow(slot, self.levels_giving(coefficient, range))?;
            }
        }
        let [(slot, coefficient), other] = last_two;
        if open == 1 && (sum.first_bit.is_some() || !sum.primes.is_empty()) {
            self.work += 2 * u64::from(self.domains[slot].len());
            let passes = |level: Level| {
                let total = fixed + coefficient * heights[level];
                (low..=high).contains(&total) && self.allows(index, total)
            };
            self.narrow(slot, self.domains[slot].retain(passes))?;
        } else if open == 2 && high - low <= NARROW_WINDOW {
            self.match_up((slot, coefficient), other, (low - fixed, high - fixed))?;
            self.match_up(other, (slot, coefficient), (low - fixed, high - fixed))?;
        }
        Some(())
    }

    /// The total height of the first `count` labels in stock among some levels. The open slots of
    /// a sum take different copies, so this bounds them more tightly than their own ends do.
    #[inline(always)]
    fn first_heights(&self, levels: impl Iterator<Item = Level>, mut count: i32) -> Option<i64> {
        let mut total = 0;
        for level in levels {
            let copies = self.stock[level].min(count);
            (total, count) =
                (total + i64::from(copies) * self.network.heights[level], count - copies);
            if count == 0 {
                return Some(total);
            }
        }
        None
    }

    /// The levels whose height, times a coefficient, is in a range.
    #[inline(always)]
    pub(super) fn levels_giving(&self, coefficient: i64, (low, high): (i64, i64)) -> Bits<WORDS> {
        let (low, high) = if coefficient < 0 { (-high, -low) } else { (low, high) };
        let (low, high) = match coefficient.abs() {
            1 => (low, high),
            size => (-(-low).div_euclid(size), high.div_euclid(size)),
        };
        Bits::first(64 * WORDS)
            .between(self.network.levels_under(low), self.network.levels_under(high + 1))
    }

    /// Keeps the levels of one term that some level of another brings into a range.
    #[inline(always)]
    fn match_up(
        &mut self,
        term: (Slot, i64),
        other: (Slot, i64),
        (low, high): (i64, i64),
    ) -> Option<()> {
        let mut matched = Bits::EMPTY;
        for level in self.domains[other.0].descending() {
            let given = other.1 * self.network.heights[level];
            let mut levels = self.levels_giving(term.1, (low - given, high - given));
            if self.stock[level] < 2 {
                levels.remove(level);
            }
            matched = matched.or(levels);
            self.work += 3;
        }
        self.narrow(term.0, matched)
    }
}
