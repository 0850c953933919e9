//! Claim: a table knows the least and the most that it gives on any set of a variable's values.

use fixedbitset::FixedBitSet;

/// Some of a variable's values, by their positions in its list.
pub(super) type Set = FixedBitSet;

/// An amount for each value of a variable.
pub struct Table {
    amounts: Vec<i128>,
    /// Each different amount, ascending, with the values that give that much or less.
    tiers: Vec<(i128, Set)>,
}

impl Table {
    pub(super) fn new(amounts: Vec<i128>) -> Self {
        let mut ascending = Vec::from_iter(amounts.iter().copied().zip(0..amounts.len()));
        ascending.sort_unstable();
        let (mut tiers, mut so_far) = (Vec::new(), Set::with_capacity(amounts.len()));
        for tier in ascending.chunk_by(|a, b| a.0 == b.0) {
            so_far.extend(tier.iter().map(|entry| entry.1));
            tiers.push((tier[0].0, so_far.clone()));
        }
        Self { amounts, tiers }
    }

    /// In the order of the variable's values.
    pub fn amounts(&self) -> &[i128] {
        &self.amounts
    }

    /// The least and the greatest amount on a set that is not empty.
    #[inline(always)]
    pub(super) fn ends(&self, set: &Set) -> (i128, i128) {
        // The last tier holds every value, so it need not be asked.
        let lower = &self.tiers[..self.tiers.len().saturating_sub(1)];
        let least = lower.partition_point(|tier| set.is_disjoint(&tier.1));
        let most = lower.partition_point(|tier| !set.is_subset(&tier.1));
        (self.tiers[least].0, self.tiers[most].0)
    }

    /// The values of a set whose amounts are from `low` to `high`.
    pub(super) fn within(&self, set: &Set, low: i128, high: i128) -> Set {
        let mut kept = set.clone();
        match self.tiers[..self.tiers.partition_point(|tier| tier.0 <= high)].last() {
            Some((_, not_above)) => kept.intersect_with(not_above),
            None => kept.clear(),
        }
        if let Some((_, below)) = self.tiers[..self.tiers.partition_point(|t| t.0 < low)].last() {
            kept.difference_with(below);
        }
        kept
    }
}
