//! Labels as integer values in slots, and groups as rows that add them up.
//!
//! A *slot* is a place. When every pair of opposite places must hit its target exactly, a slot is
//! such a pair instead: its first place holds a centred value and the other holds the negative.
//! An *arrangement* is the value in each slot.

use dicewright_core::{Family, Place, Problem};
use itertools::Itertools;

use crate::index::{Level, RowId, Slot};

/// Where a place takes its value from: `sign` times the value in `slot`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SignedSlot {
    pub(crate) slot: Slot,
    pub(crate) sign: i64,
}

/// The deviation of a group, as a signed sum of slots.
pub(crate) struct Row {
    /// Slots with their signs, in slot order.
    pub(crate) terms: Vec<(Slot, i64)>,
    /// The least size of the deviation. All values agree modulo the step, so a sum of a given
    /// number of them has a fixed remainder: this, or its negative.
    pub(crate) floor: i64,
}

pub(crate) struct Encoding<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) paired: bool,
    /// The first place of each slot.
    pub(crate) slot_places: Vec<Place>,
    /// By place.
    pub(crate) signed_slots: Vec<SignedSlot>,
    /// The label of each level.
    pub(crate) labels: Vec<i64>,
    /// The centred label of each level.
    pub(crate) values: Vec<i64>,
    /// How many copies of each level there are.
    pub(crate) copies: Vec<u16>,
    /// The level that each slot is pinned to.
    pub(crate) pinned: Vec<Option<Level>>,
    /// The values that no pin takes, ascending.
    pub(crate) free_values: Vec<i64>,
    pub(crate) rows: Vec<Row>,
    pub(crate) step: i64,
    /// The sum of the squares of the slots' values, which no arrangement changes.
    pub(crate) norm: f64,
}

impl Row {
    pub(crate) fn deviation(&self, arrangement: &[i64]) -> i64 {
        self.terms.iter().map(|&(slot, sign)| sign * arrangement[slot]).sum()
    }

    /// The largest size, up to `size`, that has the right remainder.
    pub(super) fn round_down(&self, size: i64, step: i64) -> i64 {
        size - (size - self.floor).rem_euclid(step).min((size + self.floor).rem_euclid(step))
    }
}

impl<'a> Encoding<'a> {
    /// It has no rows yet. It is `None` if pins on opposite places clash.
    pub(super) fn new(problem: &'a Problem, paired: bool) -> Option<Self> {
        let (count, set) = (problem.places().count(), problem.labels());
        let (copies, labels): (Vec<u16>, Vec<i64>) =
            set.values().iter().dedup_with_count().map(|(n, &x)| (n as u16, x)).unzip();
        let mut signed_slots =
            (0..count).map(|p| SignedSlot { slot: Slot(p), sign: 1 }).collect_vec();
        let mut slot_places = problem.places().all().collect_vec();
        if paired {
            let pairs = problem.places().groups(Family::Opposite);
            slot_places = pairs.iter().map(|pair| pair[0]).collect();
            for (index, pair) in pairs.iter().enumerate() {
                signed_slots[pair[0]] = SignedSlot { slot: Slot(index), sign: 1 };
                signed_slots[pair[1]] = SignedSlot { slot: Slot(index), sign: -1 };
            }
        }
        let squares: f64 = set.values().iter().map(|&x| (set.centred(x) as f64).powi(2)).sum();
        let mut encoding = Self {
            problem,
            paired,
            pinned: vec![None; slot_places.len()],
            slot_places,
            signed_slots,
            values: labels.iter().map(|&x| set.centred(x)).collect(),
            labels,
            copies,
            free_values: Vec::new(),
            rows: Vec::new(),
            step: set.centred_step(),
            norm: if paired { squares / 2.0 } else { squares },
        };
        encoding.place_pins()?;
        Some(encoding)
    }

    fn place_pins(&mut self) -> Option<()> {
        let mut stock = self.copies.clone();
        for &(place, label) in self.problem.pins() {
            let SignedSlot { slot, sign } = self.signed_slots[place];
            let level = self.level(sign * self.problem.labels().centred(label));
            match self.pinned[slot].replace(level) {
                Some(earlier) if earlier == level => continue,
                Some(_) => return None,
                None => {}
            }
            stock[level] = stock[level].checked_sub(1)?;
            if self.paired {
                stock[self.mirror(level)] = stock[self.mirror(level)].checked_sub(1)?;
            }
        }
        let runs = self.values.iter().zip(stock);
        self.free_values = runs.flat_map(|(&v, n)| std::iter::repeat_n(v, n.into())).collect();
        Some(())
    }

    /// A group's slots with their signs, in slot order. Opposite places cancel.
    pub(crate) fn terms(&self, group: &[Place]) -> Vec<(Slot, i64)> {
        let signed = group.iter().map(|&place| self.signed_slots[place]).map(|s| (s.slot, s.sign));
        let add = |a: (Slot, i64), b: (Slot, i64)| {
            if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) }
        };
        signed.sorted().coalesce(add).filter(|term| term.1 != 0).collect()
    }

    /// The row of a group, or `None` if its places cancel. Mirror-image rows come out equal.
    pub(crate) fn row_of(&self, group: &[Place]) -> Option<Row> {
        let mut terms = self.terms(group);
        let lead = terms.first()?.1;
        terms.iter_mut().for_each(|term| term.1 *= lead);
        let remainder = (terms.len() as i64 * self.values[0]).rem_euclid(self.step);
        Some(Row { terms, floor: remainder.min(self.step - remainder) })
    }

    /// The places of a group that has this row.
    pub(crate) fn places_of(&self, row: RowId) -> Vec<Place> {
        let terms = &self.rows[row].terms;
        self.signed_slots
            .iter()
            .positions(|signed| terms.contains(&(signed.slot, signed.sign)))
            .map(Place)
            .collect()
    }

    pub(crate) fn slots(&self) -> usize {
        self.slot_places.len()
    }

    pub(crate) fn places(&self) -> usize {
        self.signed_slots.len()
    }

    pub(crate) fn all_places(&self) -> impl Iterator<Item = Place> + Clone + use<> {
        self.problem.places().all()
    }

    pub(crate) fn all_slots(&self) -> impl Iterator<Item = Slot> + Clone + use<> {
        (0..self.slots()).map(Slot)
    }

    pub(crate) fn free_slots(&self) -> impl Iterator<Item = Slot> {
        self.pinned.iter().positions(Option::is_none).map(Slot)
    }

    pub(crate) fn has_repeats(&self) -> bool {
        self.values.len() < self.problem.labels().values().len()
    }

    pub(crate) fn has_spare(&self) -> bool {
        self.problem.spare() > 0
    }

    pub(crate) fn level(&self, value: i64) -> Level {
        Level(self.values.partition_point(|&other| other < value))
    }

    /// The level of the negated value, when slots are pairs.
    #[inline(always)]
    pub(crate) fn mirror(&self, level: Level) -> Level {
        Level(self.values.len() - 1 - level.0)
    }

    /// A place's level from its slot's, or the other way round.
    #[inline(always)]
    pub(crate) fn signed_level(&self, sign: i64, level: Level) -> Level {
        if sign < 0 { self.mirror(level) } else { level }
    }

    pub(crate) fn place_value(&self, arrangement: &[i64], place: Place) -> i64 {
        self.signed_slots[place].sign * arrangement[self.signed_slots[place].slot]
    }

    pub(crate) fn place_level(&self, arrangement: &[i64], place: Place) -> Level {
        self.level(self.place_value(arrangement, place))
    }

    /// The labels in the order of the places.
    pub(crate) fn labels_of(&self, arrangement: &[i64]) -> Vec<i64> {
        self.all_places().map(|place| self.labels[self.place_level(arrangement, place)]).collect()
    }

    pub(crate) fn arrangement_of(&self, labels: &[i64]) -> Vec<i64> {
        self.slot_places.iter().map(|&place| self.problem.labels().centred(labels[place])).collect()
    }

    /// How many steps from neighbor to neighbor each place is from one of them.
    pub(crate) fn steps_from(&self, source: Place) -> Vec<usize> {
        let mut distances = vec![usize::MAX; self.places()];
        distances[source] = 0;
        let mut queue = std::collections::VecDeque::from([source]);
        while let Some(place) = queue.pop_front() {
            for &next in self.problem.places().neighbors(place) {
                if distances[next] == usize::MAX {
                    distances[next] = distances[place] + 1;
                    queue.push_back(next);
                }
            }
        }
        distances
    }

    /// The least and the most that the labels can add up to, with a weight on each place. By the
    /// rearrangement inequality, the heaviest places take the lowest, or the highest, labels.
    pub(crate) fn weighted_range(&self, weights: Vec<i64>) -> (i128, i128) {
        let (heaviest, labels) =
            (weights.into_iter().sorted().rev(), self.problem.labels().values());
        let product = |(weight, &label): (i64, &i64)| i128::from(weight) * i128::from(label);
        let least = heaviest.clone().zip(labels).map(product).sum();
        (least, heaviest.zip(labels.iter().rev()).map(product).sum())
    }
}
