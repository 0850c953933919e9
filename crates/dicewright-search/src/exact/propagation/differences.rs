//! Narrows one difference's window and its places' levels against each other.
//!
//! Sound because a difference is at least the gap between any two places' sets, and at most the
//! span of them all. A level is dropped only if it is too far from another place's set, or if the
//! others cannot make the difference large enough and it is too near to them all.

use super::store::Store;
use crate::index::{Level, Slot};

impl<const WORDS: usize> Store<'_, WORDS> {
    pub(super) fn revise_difference(&mut self, index: usize) -> Option<()> {
        let (terms, heights) = (&self.network.values.variables[index].terms, &self.network.heights);
        self.work += 10 + 8 * terms.len() as u64;
        let [lowest, highest_low, lowest_high, highest] = self.extremes(terms.iter());
        self.shrink(index, (highest_low - lowest_high, highest - lowest))?;
        let (low, high) = self.windows[index];
        let near = self.levels_giving(1, (highest_low - high, lowest_high + high));
        for &(slot, sign) in terms {
            self.narrow(slot, self.signed(near.and(self.all_levels()), sign < 0))?;
        }

        let is_open = |&at: &usize| self.domains[terms[at].0].len() > 1;
        let open: Vec<usize> = (0..terms.len()).filter(is_open).take(3).collect();
        for &at in open.iter().filter(|_| open.len() < 3 && terms.len() > 1) {
            let ((slot, sign), others) = (terms[at], terms[..at].iter().chain(&terms[at + 1..]));
            let [lowest, _, _, highest] = self.extremes(others);
            let mut levels = self.signed(self.domains[slot], sign < 0);
            if open.len() == 1 {
                self.work += 2 * u64::from(levels.len());
                levels = levels.retain(|level: Level| {
                    let total = heights[level].max(highest) - heights[level].min(lowest);
                    (low..=high).contains(&total) && self.allows(index, total)
                });
            } else if terms.len() == 2 || highest - lowest < low {
                levels =
                    levels.without(self.levels_giving(1, (highest - low + 1, lowest + low - 1)));
            }
            self.narrow(slot, self.signed(levels, sign < 0))?;
        }
        Some(())
    }

    /// Of some places' least heights the lowest and the highest, and then the same of their greatest.
    #[inline(always)]
    fn extremes<'t>(&self, places: impl Iterator<Item = &'t (Slot, i64)>) -> [i64; 4] {
        places.fold([i64::MAX, 0, i64::MAX, 0], |[a, b, c, d], &(slot, sign)| {
            let (low, high) = self.signed(self.domains[slot], sign < 0).ends();
            let (low, high) = (self.network.heights[low], self.network.heights[high]);
            [a.min(low), b.max(low), c.min(high), d.max(high)]
        })
    }
}
