//! Foretells the work of a whole tree from a thin sample of it, so as to choose between two.
//!
//! This is Knuth's estimate, with many nodes sampled at each depth. It guides and proves nothing.

use super::walk::Cursor;

/// Each node that is entered stands for about one part in this many of those met at its depth.
const PARTS: f64 = 128.0;

/// The nodes that have been met at one depth, each counted for as many as it stands for.
#[derive(Clone, Copy, Default)]
struct Tally {
    met: f64,
    /// Those since the last one that was entered.
    passed: f64,
}

struct Sample<'a> {
    cursor: &'a mut dyn Cursor,
    tallies: Vec<Tally>,
    work: f64,
    is_enough: &'a dyn Fn(f64) -> bool,
}

/// It stops short once the work so far `is_enough`.
pub(crate) fn estimated_work(
    cursor: &mut dyn Cursor,
    height: usize,
    is_enough: &dyn Fn(f64) -> bool,
) -> f64 {
    let tallies = vec![Tally::default(); height - 1];
    let mut sample = Sample { cursor, tallies, work: 0.0, is_enough };
    sample.enter(0, 1.0);
    sample.work
}

impl Sample<'_> {
    /// Adds the work under `weight` nodes like the one in hand.
    fn enter(&mut self, depth: usize, weight: f64) {
        let mut below = u32::MAX;
        while !(self.is_enough)(self.work) {
            let before = self.cursor.effort().work;
            let choice = self.cursor.advance(depth, below);
            self.work += weight * (self.cursor.effort().work - before) as f64;
            let Some(choice) = choice else { return };
            if let Some(tally) = self.tallies.get_mut(depth) {
                (tally.met, tally.passed) = (tally.met + weight, tally.passed + weight);
                if tally.passed * PARTS >= tally.met {
                    let weight = std::mem::take(&mut tally.passed);
                    self.enter(depth + 1, weight);
                }
            }
            self.cursor.retreat(depth, choice);
            below = choice;
        }
    }
}
