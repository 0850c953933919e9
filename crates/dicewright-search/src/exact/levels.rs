//! Sets of levels as bits, and the step from a range of values to such a set.

use crate::model::Model;

/// A set of numbers under `64 * WORDS`.
#[derive(Clone, Copy)]
pub(super) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub(super) const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    fn under(end: usize, word: usize) -> u64 {
        let count = end.saturating_sub(64 * word);
        if count >= 64 { u64::MAX } else { (1 << count) - 1 }
    }

    pub(super) fn first(count: usize) -> Self {
        Self(std::array::from_fn(|word| Self::under(count, word)))
    }

    /// Its members from `start` up to, but not including, `end`.
    #[inline(always)]
    pub(super) fn between(mut self, start: usize, end: usize) -> Self {
        for (word, bits) in self.0.iter_mut().enumerate() {
            *bits &= Self::under(end, word) & !Self::under(start, word);
        }
        self
    }

    #[inline(always)]
    pub(super) fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline(always)]
    pub(super) fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, member: usize) {
        self.0[member / 64 % WORDS] &= !(1 << (member % 64));
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().all(|&bits| bits == 0)
    }

    #[inline(always)]
    pub(super) fn pop_highest(&mut self) -> Option<usize> {
        let word = self.0.iter().rposition(|&bits| bits != 0)?;
        let member = 64 * word + self.0[word].ilog2() as usize;
        self.remove(member);
        Some(member)
    }
}

const CELLS: usize = 2048;

/// Finds the levels in a range of values by table look-up.
///
/// The cell of a value never falls as the value rises, so a range may take in a level just
/// outside it, but never leaves one out.
pub(super) struct Grid {
    origin: f64,
    scale: f64,
    /// How many levels lie in cells under each one.
    levels_under: Box<[u16; CELLS + 1]>,
}

impl Grid {
    pub(super) fn new(model: &Model) -> Self {
        let (low, high) = (model.values[0] as f64, model.values[model.values.len() - 1] as f64);
        let scale = (CELLS - 4) as f64 / (high - low).max(1.0);
        let mut grid =
            Self { origin: low - 2.0 / scale, scale, levels_under: Box::new([0; CELLS + 1]) };
        for &value in &model.values {
            let cell = grid.cell(value as f64);
            grid.levels_under[cell + 1..].iter_mut().for_each(|count| *count += 1);
        }
        grid
    }

    #[inline(always)]
    fn cell(&self, value: f64) -> usize {
        (((value - self.origin) * self.scale) as i32).clamp(0, CELLS as i32 - 1) as usize
    }

    /// The first level from `low` up, and the first past `high`.
    #[inline(always)]
    pub(super) fn range(&self, low: f64, high: f64) -> (usize, usize) {
        (self.levels_under[self.cell(low)].into(), self.levels_under[self.cell(high) + 1].into())
    }
}
