//! Narrows the sums of one family against each other.

use dicewright_core::SumTest;
use itertools::Itertools;

use super::network::Block;
use super::store::Store;

impl<const WORDS: usize> Store<'_, WORDS> {
    pub(super) fn revise_rule(&mut self, block: &Block, test: SumTest) -> Option<()> {
        match test {
            SumTest::Within(..) => self.revise_total(block),
            SumTest::Equal => self.keep_together(block, 0),
            SumTest::Distinct => self.keep_distinct(block),
            SumTest::Consecutive => {
                self.keep_together(block, block.sums.len() as i128 - 1)?;
                self.keep_distinct(block)
            }
            SumTest::Prime => Some(()),
        }
    }

    /// The sums add up to within their total, so each makes up what the others cannot.
    pub(super) fn revise_total(&mut self, block: &Block) -> Option<()> {
        let Some((low, high)) = block.total else { return Some(()) };
        self.work += 6 * block.sums.len() as u64;
        let ranges = block.sums.clone().map(|sum| self.range(sum));
        let (least, most) =
            ranges.fold((0, 0), |t, r| (t.0 + i128::from(r.0), t.1 + i128::from(r.1)));
        for sum in block.sums.clone() {
            let (own_least, own_most) = self.range(sum);
            self.confine(
                sum,
                low - (most - i128::from(own_most)),
                high - (least - i128::from(own_least)),
            )?;
        }
        Some(())
    }

    /// The sums are all equal (`span` is 0), or rise in steps of 1 over `span`. So the first of the
    /// run is within `span` under each, and is their mean less half of `span`.
    fn keep_together(&mut self, block: &Block, span: i128) -> Option<()> {
        let count = block.sums.len() as i128;
        self.work += 6 * block.sums.len() as u64;
        let (low, high) = block.total?;
        let rise = span * count / 2;
        let mut first = (-(rise - low).div_euclid(count), (high - rise).div_euclid(count));
        for (least, most) in block.sums.clone().map(|sum| self.range(sum)) {
            first = (first.0.max(i128::from(least) - span), first.1.min(most.into()));
        }
        (first.0 <= first.1).then_some(())?;
        block.sums.clone().try_for_each(|sum| self.confine(sum, first.0, first.1 + span))
    }

    /// A value that one sum has is barred to the others. And as they all differ, the k-th lowest
    /// is at least 1 above the one before, which bounds what they can add up to.
    fn keep_distinct(&mut self, block: &Block) -> Option<()> {
        let (network, (low, high)) = (self.network, block.total?);
        self.work += 30 * block.sums.len() as u64;
        let ranges = block.sums.clone().map(|sum| self.range(sum)).collect_vec();
        let stacked = |starts: &mut dyn Iterator<Item = i64>| {
            let stack = |(total, last): (i128, i64), start: i64| {
                (total + i128::from(start.max(last + 1)), start.max(last + 1))
            };
            starts.sorted_unstable().fold((0, i64::MIN), stack)
        };
        let (least, top) = stacked(&mut ranges.iter().map(|range| range.0));
        let (most, _) = stacked(&mut ranges.iter().map(|range| -range.1));
        (least <= high && -most >= low && ranges.iter().any(|range| range.1 >= top))
            .then_some(())?;

        let taken =
            ranges.iter().filter(|r| r.0 == r.1).map(|r| r.0).sorted_unstable().collect_vec();
        taken.iter().tuple_windows().all(|(a, b)| a != b).then_some(())?;
        let is_free = |value: i64| taken.binary_search(&value).is_err();
        for (index, &(least, most)) in block.sums.clone().zip(&ranges).filter(|(_, r)| r.0 < r.1) {
            let (first, last) =
                ((least..=most).find(|&v| is_free(v))?, (least..=most).rfind(|&v| is_free(v))?);
            self.confine(index, first.into(), last.into())?;
            let sum = &network.sums[index];
            let open = sum.terms.iter().filter(|term| !self.is_filled[term.0]);
            let Ok(&(slot, coefficient)) = open.exactly_one() else { continue };
            let filled = sum.terms.iter().filter(|term| term.0 != slot);
            let fixed: i64 =
                filled.map(|&(slot, c)| c * network.heights[self.domains[slot].ends().0]).sum();
            let passes = |level| is_free(sum.value(fixed + coefficient * network.heights[level]));
            self.narrow(slot, self.domains[slot].retain(passes))?;
        }
        Some(())
    }
}
