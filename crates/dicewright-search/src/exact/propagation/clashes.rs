//! Holds a count of clashes to its limit, by two bounds that each charge only what is certain.

use dicewright_core::Place;

use super::store::Store;
use crate::exact::levels::Bits;
use crate::index::Level;
use crate::instance::{Layers, Objective};

/// With more labels than this, few have enough copies for sharing them out to say anything.
const MOST_SHARED_LEVELS: usize = 12;

impl<const WORDS: usize> Store<'_, WORDS> {
    /// An open place will pair with the filled places that have its label. Each open place takes
    /// some label, and each label in stock, unless spare, takes as many open places as it has copies.
    pub(super) fn keep_like_pairs_few(&mut self, objective: &Objective, limit: i128) -> Option<()> {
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

    /// A label's k-th copy in a group clashes with the k - 1 before it. Its copies in stock must
    /// join so many groups of a layer, and at best take the cheapest such seats, up to some price.
    /// A place whose seats cost more than that price adds the excess.
    pub(super) fn share_out_labels(&mut self, layers: &Layers, limit: i128) -> Option<()> {
        let (instance, levels) = (self.instance, self.instance.values.len());
        if levels > MOST_SHARED_LEVELS {
            return Some(());
        }
        let state = |place: Place| {
            (self.is_filled[instance.signed_slots[place].slot], self.place_levels(place))
        };
        let places: Vec<(bool, Bits<WORDS>)> = instance.all_places().map(state).collect();
        let (mut spare, mut excess) = (limit * layers.overlap, vec![0; places.len() * levels]);
        let (mut held, mut seats) = (Vec::new(), Vec::new());
        for layer in &layers.layers {
            let size = layer.groups[0].len();
            for level in (0..levels).map(Level) {
                self.work += (3 * size * layer.groups.len() + places.len()) as u64;
                held.clear();
                seats.clear();
                seats.resize(size, 0);
                for group in &layer.groups {
                    let takers = group.iter().filter(|&&place| places[place].1.has(level));
                    let (filled, all) = takers.fold((0, 0), |(filled, all), &place| {
                        (filled + usize::from(places[place].0), all + 1)
                    });
                    seats[filled..all].iter_mut().for_each(|count| *count += 1);
                    spare -= (filled * filled.saturating_sub(1) / 2) as i128;
                    held.push(filled);
                }
                let takers = layer
                    .covers
                    .iter()
                    .filter(|(place, _)| !places[*place].0 && places[*place].1.has(level));
                let copies = (self.stock[level] as usize).saturating_sub(instance.problem.spare());
                let (mut left, mut price) =
                    (takers.take(copies).map(|cover| cover.1).sum::<i64>(), 0);
                for (cost, &count) in seats.iter().enumerate() {
                    if left > 0 {
                        spare -= cost as i128 * i128::from(left.min(count));
                        (left, price) = (left - count, cost);
                    }
                }
                for (group, &held) in
                    layer.groups.iter().zip(&held).filter(|(_, held)| **held > price)
                {
                    group
                        .iter()
                        .for_each(|place| excess[place.0 * levels + level.0] += held - price);
                }
            }
        }
        (spare >= 0).then_some(())?;
        for place in instance.all_places().filter(|&place| !places[place].0) {
            let kept =
                places[place].1.retain(|level| excess[place.0 * levels + level.0] as i128 <= spare);
            let signed = instance.signed_slots[place];
            self.narrow(signed.slot, self.signed(kept, signed.sign < 0))?;
        }
        Some(())
    }
}
