//! Narrows the values of one family against each other.

use dicewright_core::ValueTest;
use itertools::Itertools;
use num_integer::Integer;

use super::store::Store;
use super::values::Block;

/// The steps of a progression are tried one by one, if there are no more than this.
const MOST_STEPS: i64 = 200;

impl<const WORDS: usize> Store<'_, WORDS> {
    pub(super) fn revise_rule(&mut self, block: &Block, test: ValueTest) -> Option<()> {
        match test {
            ValueTest::Within(..) => self.revise_total(block)?,
            ValueTest::Equal => self.keep_in_step(block, [0])?,
            ValueTest::Consecutive => self.keep_in_step(block, [1])?,
            ValueTest::Progression => self.keep_in_any_step(block)?,
            ValueTest::Distinct | ValueTest::Prime => {}
        }
        if test.are_distinct() {
            self.keep_stacked(block, 1)?;
            self.keep_stacked(block, -1)?;
        }
        Some(())
    }

    /// The values add up to within their total, so each makes up what the others cannot.
    pub(super) fn revise_total(&mut self, block: &Block) -> Option<()> {
        let (low, high) = block.total;
        self.work += 6 * block.values.len() as u64;
        let ranges = block.values.iter().map(|&value| self.range(value));
        let (least, most) =
            ranges.fold((0, 0), |t, r| (t.0 + i128::from(r.0), t.1 + i128::from(r.1)));
        for &value in &block.values {
            let (own_least, own_most) = self.range(value);
            self.confine(
                value,
                low - (most - i128::from(own_most)),
                high - (least - i128::from(own_least)),
            )?;
        }
        Some(())
    }

    /// Sorted, the values rise by one of some steps. The first of the run is then within its span
    /// under each, and is their mean less half of that span.
    fn keep_in_step(&mut self, block: &Block, steps: impl IntoIterator<Item = i64>) -> Option<()> {
        let (count, (low, high)) = (block.values.len() as i128, block.total);
        self.work += 6 * block.values.len() as u64;
        let ranges = block.values.iter().map(|&value| self.range(value));
        let (least, most) =
            ranges.fold((i64::MIN, i64::MAX), |all, r| (all.0.max(r.0), all.1.min(r.1)));
        let run = |step: i64| {
            let span = i128::from(step) * (count - 1);
            let rise = span * count / 2;
            let earliest = (-(rise - low).div_euclid(count)).max(i128::from(least) - span);
            let latest = (high - rise).div_euclid(count).min(most.into());
            (earliest <= latest).then_some((earliest, latest + span))
        };
        let (first, last) =
            steps.into_iter().filter_map(run).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        block.values.iter().try_for_each(|&value| self.confine(value, first, last))
    }

    /// The step divides the gaps between the values that are known, and the run fits in the windows.
    fn keep_in_any_step(&mut self, block: &Block) -> Option<()> {
        let ranges = block.values.iter().map(|&value| self.range(value)).collect_vec();
        let (lowest, highest) = ranges.iter().flat_map(|r| [r.0, r.1]).minmax().into_option()?;
        let longest = (highest - lowest) / (ranges.len() as i64 - 1).max(1);
        let known = ranges.iter().filter(|range| range.0 == range.1).map(|range| range.0);
        let common = known.clone().tuple_windows().fold(0, |common, (a, b)| (a - b).gcd(&common));
        if known.count() == ranges.len() {
            (common * (ranges.len() as i64 - 1) == highest - lowest).then_some(())
        } else if ranges.len() > 1 && longest <= MOST_STEPS {
            self.work += longest as u64;
            self.keep_in_step(block, (1..=longest).filter(|step| common % step == 0))
        } else {
            Some(())
        }
    }

    /// Values that all differ stack up: the k-th highest of the open ones is under the one before,
    /// on no number that is taken, and no higher than the k-th highest top of their windows. If
    /// that is under the k-th highest bottom, some interval has more values than numbers, which
    /// is Hall's condition. The stack also bounds their total. A `sign` of -1 turns it all over.
    fn keep_stacked(&mut self, block: &Block, sign: i64) -> Option<()> {
        self.work += 12 * block.values.len() as u64;
        let [mut bottoms, mut tops, mut taken] = std::mem::take(&mut self.scratch);
        [&mut bottoms, &mut tops, &mut taken].into_iter().for_each(Vec::clear);
        for (least, most) in block.values.iter().map(|&value| self.range(value)) {
            if least == most {
                taken.push(sign * least);
            } else {
                bottoms.push((sign * least).min(sign * most));
                tops.push((sign * least).max(sign * most));
            }
        }
        [&mut bottoms, &mut tops, &mut taken].into_iter().for_each(|list| list.sort_unstable());
        let mut total: i128 = taken.iter().copied().map(i128::from).sum();
        let (mut last, mut fits) = (i64::MAX, true);
        for (&top, &bottom) in tops.iter().zip(&bottoms).rev() {
            last = top.min(last - 1);
            while let Some(number) = taken.pop_if(|number| *number >= last) {
                last -= i64::from(number == last);
            }
            (total, fits) = (total + i128::from(last), fits && last >= bottom);
        }
        let least = bottoms.first().copied();
        self.scratch = [bottoms, tops, taken];

        let slack = total - if sign > 0 { block.total.0 } else { -block.total.1 };
        (fits && slack >= 0).then_some(())?;
        // All but one of the open values come to no more than the stack without its last.
        let floor = i128::from(last) - slack;
        for &value in
            block.values.iter().filter(|_| least.is_some_and(|least| floor > least.into()))
        {
            let (least, most) = self.range(value);
            match sign {
                _ if least == most => {}
                1 => self.confine(value, floor, most.into())?,
                _ => self.confine(value, least.into(), -floor)?,
            }
        }
        Some(())
    }
}
