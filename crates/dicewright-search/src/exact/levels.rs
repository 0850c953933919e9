//! Sets of levels as bits, and the step from a range of values to such a set.

use crate::index::Level;
use crate::instance::Instance;

/// A set of levels under `64 * WORDS`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Bits<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Bits<WORDS> {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);

    #[inline(always)]
    fn under(end: usize, word: usize) -> u64 {
        let count = end.saturating_sub(64 * word);
        if count >= 64 { u64::MAX } else { (1 << count) - 1 }
    }

    pub(crate) fn first(count: usize) -> Self {
        Self(std::array::from_fn(|word| Self::under(count, word)))
    }

    /// Its members from `start` up to, but not including, `end`.
    #[inline(always)]
    pub(crate) fn between(mut self, start: usize, end: usize) -> Self {
        for (word, bits) in self.0.iter_mut().enumerate() {
            *bits &= Self::under(end, word) & !Self::under(start, word);
        }
        self
    }

    #[inline(always)]
    pub(crate) fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline(always)]
    pub(crate) fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline(always)]
    pub(crate) fn remove(&mut self, Level(member): Level) {
        self.0[member / 64 % WORDS] &= !(1 << (member % 64));
    }

    #[inline(always)]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(|&bits| bits == 0)
    }

    #[inline(always)]
    pub(crate) fn only(Level(member): Level) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == member / 64) << (member % 64)))
    }

    /// The set in up to `WORDS` words, the lowest first.
    #[inline(always)]
    pub(crate) fn from_words(words: &[u64]) -> Self {
        Self(std::array::from_fn(|word| words.get(word).copied().unwrap_or(0)))
    }

    #[inline(always)]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline(always)]
    pub(crate) fn has(&self, Level(member): Level) -> bool {
        self.0[member / 64 % WORDS] >> (member % 64) & 1 == 1
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> u32 {
        self.0.iter().map(|bits| bits.count_ones()).sum()
    }

    /// The lowest and the highest member of a set that has some.
    #[inline(always)]
    pub(crate) fn ends(&self) -> (Level, Level) {
        let low = self.0.iter().position(|&bits| bits != 0).unwrap_or(0);
        let high = self.0.iter().rposition(|&bits| bits != 0).unwrap_or(0);
        let lowest = 64 * low + self.0[low].trailing_zeros() as usize % 64;
        (Level(lowest), Level(64 * high + (self.0[high] | 1).ilog2() as usize))
    }

    /// The set turned end for end within the first `count` levels.
    #[inline(always)]
    pub(crate) fn mirrored(self, count: usize) -> Self {
        if WORDS == 1 {
            return Self([self.0[0].reverse_bits() >> (64 - count); WORDS]);
        }
        self.descending()
            .fold(Self::EMPTY, |set, level| set.or(Self::only(Level(count - 1 - level.0))))
    }

    #[inline(always)]
    pub(crate) fn descending(mut self) -> impl Iterator<Item = Level> {
        std::iter::from_fn(move || self.pop_highest())
    }

    #[inline(always)]
    pub(crate) fn ascending(mut self) -> impl Iterator<Item = Level> {
        std::iter::from_fn(move || {
            let lowest = (!self.is_empty()).then(|| self.ends().0)?;
            self.remove(lowest);
            Some(lowest)
        })
    }

    /// The members that pass a test.
    #[inline(always)]
    pub(crate) fn retain(mut self, mut keeps: impl FnMut(Level) -> bool) -> Self {
        self.descending().filter(|&level| !keeps(level)).for_each(|level| self.remove(level));
        self
    }

    #[inline(always)]
    pub(crate) fn pop_highest(&mut self) -> Option<Level> {
        let word = self.0.iter().rposition(|&bits| bits != 0)?;
        let member = Level(64 * word + self.0[word].ilog2() as usize);
        self.remove(member);
        Some(member)
    }
}

const CELLS: usize = 2048;

/// Finds the levels in a range of values by table look-up.
///
/// The cell of a value never falls as the value rises, so a range may take in a level just
/// outside it, but never leaves one out.
pub(crate) struct Grid {
    origin: f64,
    scale: f64,
    /// How many levels lie in cells under each one.
    levels_under: Box<[u16; CELLS + 1]>,
}

impl Grid {
    pub(crate) fn new(instance: &Instance) -> Self {
        let (low, high) =
            (instance.values[0] as f64, instance.values[instance.values.len() - 1] as f64);
        let scale = (CELLS - 4) as f64 / (high - low).max(1.0);
        let mut grid =
            Self { origin: low - 2.0 / scale, scale, levels_under: Box::new([0; CELLS + 1]) };
        for &value in &instance.values {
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
    pub(crate) fn range(&self, low: f64, high: f64) -> (usize, usize) {
        (self.levels_under[self.cell(low)].into(), self.levels_under[self.cell(high) + 1].into())
    }
}
