//! Holds each objective to its limit.
//!
//! Sound because each sum or pair is charged only the least that its sets still allow. What is
//! spare under the limit is then the most that any one of them can add.

use dicewright_core::{Measure, Place, Quantity};

use super::network::Block;
use super::store::Store;
use crate::exact::levels::Bits;
use crate::index::{Level, RowId};
use crate::instance::deviations;
use crate::instance::{NO_LIMIT, Objective};

impl<const WORDS: usize> Store<'_, WORDS> {
    pub(super) fn revise_limit(
        &mut self,
        objective: &Objective,
        block: &Block,
        limit: i128,
    ) -> Option<()> {
        self.work += 8 * (block.sums.len() + objective.expression.pairs.len()) as u64;
        match (objective.expression.quantity, objective.expression.maximised) {
            (Quantity::Deviation(measure), false) => {
                self.keep_deviations_small(objective, measure, block, limit)
            }
            (Quantity::Deviation(measure), true) => {
                let size =
                    |(sum, &(_, weight))| (self.range(sum).1.max(-self.range(sum).0), weight);
                let sizes = block.sums.clone().zip(&objective.weights).map(size);
                (deviations::total(measure, self.instance.step, sizes) >= -limit).then_some(())
            }
            (Quantity::Highest, false) => {
                block.sums.clone().try_for_each(|sum| self.confine(sum, -NO_LIMIT, limit))?;
                self.revise_total(block)
            }
            (Quantity::Highest, true) => {
                block.sums.clone().any(|sum| i128::from(self.range(sum).1) >= -limit).then_some(())
            }
            (Quantity::Clashes, false) => self.keep_like_pairs_few(objective, limit),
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
        let (instance, rows) = (self.instance, || block.sums.clone().zip(&objective.weights));
        let least_size = |store: &Self, sum: usize, row: RowId| {
            let (least, most) = store.range(sum);
            least.max(-most).max(instance.rows[row].floor)
        };
        let sizes = rows().map(|(sum, &(row, weight))| (least_size(self, sum, row), weight));
        let spare = limit - deviations::total(measure, instance.step, sizes);
        (spare >= 0).then_some(())?;
        for (sum, &(row, weight)) in rows() {
            if self.windows[sum].0 < self.windows[sum].1 {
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

    /// An open place will pair with the filled places that have its label. Each open place takes
    /// some label, and each label in stock, unless spare, takes as many open places as it has copies.
    fn keep_like_pairs_few(&mut self, objective: &Objective, limit: i128) -> Option<()> {
        let (instance, levels) = (self.instance, self.instance.values.len());
        let is_filled =
            |store: &Self, place: Place| store.is_filled[instance.signed_slots[place].slot];
        let mut added = vec![0_i64; instance.places() * levels];
        let mut spare = limit;
        for &([a, b], weight) in &objective.expression.pairs {
            let level = |place: Place| self.place_levels(place).ends().0.0;
            match (is_filled(self, a), is_filled(self, b)) {
                (true, true) if level(a) == level(b) => spare -= i128::from(weight),
                (true, false) => added[b.0 * levels + level(a)] += weight,
                (false, true) => added[a.0 * levels + level(b)] += weight,
                _ => {}
            }
        }
        self.work += 6 * added.len() as u64;
        let open: Vec<Place> = instance.all_places().filter(|&p| !is_filled(self, p)).collect();
        let cost = |place: Place, level: Level| i128::from(added[place.0 * levels + level.0]);
        let least = |store: &Self, place| {
            store.place_levels(place).descending().map(|l| cost(place, l)).min()
        };
        let leasts: Vec<i128> =
            open.iter().map(|&place| least(self, place)).collect::<Option<_>>()?;
        spare -= leasts.iter().sum::<i128>();

        let (mut extras, mut forced) = (Vec::with_capacity(open.len()), 0);
        for level in self.in_stock.descending() {
            let takers =
                open.iter().zip(&leasts).filter(|(place, _)| self.place_levels(**place).has(level));
            extras.clear();
            extras.extend(takers.map(|(&place, least)| cost(place, level) - least));
            extras.sort_unstable();
            let copies = (self.stock[level] as usize).saturating_sub(instance.problem.spare());
            forced += extras.get(..copies)?.iter().sum::<i128>();
        }
        (forced <= spare).then_some(())?;
        for (&place, least) in open.iter().zip(leasts) {
            let kept = self.place_levels(place).retain(|level| cost(place, level) - least <= spare);
            let signed = instance.signed_slots[place];
            self.narrow(signed.slot, self.signed(kept, signed.sign < 0))?;
        }
        Some(())
    }

    #[inline(always)]
    fn place_levels(&self, place: Place) -> Bits<WORDS> {
        let signed = self.instance.signed_slots[place];
        self.signed(self.domains[signed.slot], signed.sign < 0)
    }
}
