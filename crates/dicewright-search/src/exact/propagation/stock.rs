//! Narrows the slots against the labels that are in stock.

use super::store::Store;
use crate::exact::levels::Bits;

impl<const WORDS: usize> Store<'_, WORDS> {
    /// Unless labels are spare, each that is in stock must go somewhere. If only one slot can take
    /// it, that one does.
    pub(super) fn place_needed_levels(&mut self) -> Option<()> {
        if self.instance.has_spare() {
            return Some(());
        }
        self.work += 3 * self.domains.len() as u64;
        let (mut once, mut twice) = (Bits::EMPTY, Bits::EMPTY);
        for slot in self.instance.all_slots().filter(|&slot| !self.is_filled[slot]) {
            let levels = self.either_way_up(self.domains[slot]);
            (once, twice) = (once.or(levels), twice.or(once.and(levels)));
        }
        self.in_stock.without(once).is_empty().then_some(())?;
        let lonely = self.in_stock.without(twice);
        for slot in self.instance.all_slots().filter(|_| !lonely.is_empty()) {
            if !self.is_filled[slot] && !self.domains[slot].and(lonely).is_empty() {
                let level = self.domains[slot].and(lonely).ends().0;
                self.narrow(slot, self.either_way_up(Bits::only(level)))?;
            }
        }
        Some(())
    }

    /// Hall's condition for the lowest levels, and for the highest: the slots that can take nothing
    /// else need as many copies. If they need them all, no other slot can have one. Slots that are
    /// pairs take two copies each, and are left alone.
    pub(super) fn keep_hall_sets(&mut self) -> Option<()> {
        let levels = self.instance.values.len();
        for is_turned in [false, true].into_iter().filter(|_| !self.instance.paired) {
            self.work += (2 * self.domains.len() + levels) as u64;
            let turned = |level: usize| if is_turned { levels - 1 - level } else { level };
            let reach = |domain: &Bits<WORDS>| {
                turned(if is_turned { domain.ends().0 } else { domain.ends().1 }.0)
            };
            // First how many slots reach each level and no further, then how many levels they lose.
            let mut by_reach = std::mem::take(&mut self.scratch[0]);
            by_reach.clear();
            by_reach.resize(levels, 0);
            let open =
                self.domains.iter().zip(&self.is_filled).filter(|(_, is_filled)| !**is_filled);
            open.for_each(|(domain, _)| by_reach[reach(domain)] += 1);
            let (mut left, mut used_up, mut needed, mut is_tight) = (0, 0, 0, false);
            for (level, entry) in by_reach.iter_mut().enumerate() {
                let slots = std::mem::replace(entry, used_up);
                (left, needed) =
                    (left + i64::from(self.stock[turned(level)]) - slots, needed + slots);
                (left >= 0).then_some(())?;
                is_tight |= used_up > 0 && slots > 0;
                used_up = if left == 0 && needed > 0 { level as i64 + 1 } else { used_up };
            }
            for slot in self.instance.all_slots().filter(|_| is_tight) {
                let lost = by_reach[reach(&self.domains[slot])] as usize;
                let (start, end) = if is_turned { (0, levels - lost) } else { (lost, levels) };
                if !self.is_filled[slot] {
                    self.narrow(slot, self.domains[slot].between(start, end))?;
                }
            }
            self.scratch[0] = by_reach;
        }
        Some(())
    }
}
