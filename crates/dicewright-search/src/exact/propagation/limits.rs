//! Holds each objective to its limit.
//!
//! Sound because each sum or pair is charged only the least that its sets still allow. What is
//! spare under the limit is then the most that any one of them can add.

use dicewright_core::{Measure, Place, Quantity};

use super::store::Store;
use super::values::{Block, Value};
use crate::exact::levels::Bits;
use crate::index::RowId;
use crate::instance::deviations;
use crate::instance::{NO_LIMIT, Objective};

impl<const WORDS: usize> Store<'_, WORDS> {
    pub(super) fn revise_limit(
        &mut self,
        objective: &Objective,
        block: &Block,
        limit: i128,
    ) -> Option<()> {
        self.work += 8 * (block.values.len() + objective.expression.pairs.len()) as u64;
        match (objective.expression.quantity, objective.expression.maximised) {
            (Quantity::Deviation(measure), false) => {
                self.keep_deviations_small(objective, measure, block, limit)
            }
            (Quantity::Deviation(measure), true) => {
                let size =
                    |(sum, &(_, weight))| (self.range(sum).1.max(-self.range(sum).0), weight);
                let sizes = block.values.iter().copied().zip(&objective.weights).map(size);
                (deviations::total(measure, self.instance.step, sizes) >= -limit).then_some(())
            }
            (Quantity::Highest, false) => {
                block
                    .values
                    .iter()
                    .copied()
                    .try_for_each(|sum| self.confine(sum, -NO_LIMIT, limit))?;
                self.revise_total(block)
            }
            (Quantity::Highest, true) => block
                .values
                .iter()
                .copied()
                .any(|sum| i128::from(self.range(sum).1) >= -limit)
                .then_some(()),
            (Quantity::Clashes, false) => {
                self.share_out_labels(&objective.expression.layers, limit)?;
                self.keep_like_pairs_few(objective, limit)
            }
            (Quantity::Clashes, true) => {
                let may_match =
                    |[a, b]: [Place; 2]| !self.place_levels(a).and(self.place_levels(b)).is_empty();
                let open = objective.expression.pairs.iter().filter(|pair| may_match(pair.0));
                (open.map(|pair| i128::from(pair.1)).sum::<i128>() >= -limit).then_some(())
            }
            (Quantity::Moment | Quantity::Odds, _) => Some(()),
        }
    }

    fn keep_deviations_small(
        &mut self,
        objective: &Objective,
        measure: Measure,
        block: &Block,
        limit: i128,
    ) -> Option<()> {
        let (instance, rows) =
            (self.instance, || block.values.iter().copied().zip(&objective.weights));
        let least_size = |store: &Self, sum: Value, row: RowId| {
            let (least, most) = store.range(sum);
            least.max(-most).max(instance.rows[row].floor)
        };
        let sizes = rows().map(|(sum, &(row, weight))| (least_size(self, sum, row), weight));
        let spare = limit - deviations::total(measure, instance.step, sizes);
        (spare >= 0).then_some(())?;
        for (sum, &(row, weight)) in rows() {
            if self.range(sum).0 < self.range(sum).1 {
                let reach = deviations::reach(
                    measure,
                    instance.step,
                    least_size(self, sum, row),
                    weight,
                    spare,
                    limit,
                );
                self.confine(sum, -reach, reach)?;
            }
        }
        Some(())
    }

    #[inline(always)]
    pub(super) fn place_levels(&self, place: Place) -> Bits<WORDS> {
        let signed = self.instance.signed_slots[place];
        self.signed(self.domains[signed.slot], signed.sign < 0)
    }
}
