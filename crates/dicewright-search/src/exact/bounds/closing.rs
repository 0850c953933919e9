//! A row as the tree meets it.

use itertools::Itertools;

use crate::exact::slot_plan::SlotPlan;
use crate::index::RowId;
use crate::instance::Instance;

/// A row at the depth of its last slot, signed so that this slot counts as +1.
pub(crate) struct Closing {
    pub(crate) row: RowId,
    /// The depths of its other slots, ascending, with their signs.
    pub(crate) earlier: Vec<(usize, f64)>,
    pub(crate) reach: f64,
}

impl Closing {
    pub(crate) fn new(instance: &Instance, plan: &SlotPlan, row: RowId, reach: i64) -> Self {
        let terms =
            instance.rows[row].terms.iter().map(|&(slot, sign)| (plan.depth_of[slot], sign));
        let mut terms = terms.sorted().collect_vec();
        let last_sign = terms.pop().map_or(1, |term| term.1);
        let earlier = terms.into_iter().map(|(depth, sign)| (depth, (sign * last_sign) as f64));
        Self { row, earlier: earlier.collect(), reach: reach as f64 }
    }

    #[inline(always)]
    pub(crate) fn partial_sum(&self, chosen: &[f64]) -> f64 {
        self.earlier.iter().map(|&(depth, sign)| sign * chosen[depth]).sum()
    }
}
