//! The least that the odds can still cost, for every set of places that holds the highest labels.
//!
//! The odds add up one term for each set "t or more", and those sets grow by one label at a time.
//! So what is still to come depends on the set alone, and dynamic programming over subsets gives
//! it exactly. It is sound under other rules too, as they only take numberings away.

use itertools::Itertools;

use crate::index::Level;
use crate::instance::{Instance, Objective, odds_floors};
use crate::run::Run;

/// The most sets in a table, at four bytes each.
const MAX_STATES: usize = 1 << 26;

/// The table is in single precision, and each of its at most 26 additions errs by 6e-8.
const SHRINK: f64 = 1.0 - 4e-6;

/// A set's parts along the flaws' basis and, when slots are pairs, those of the opposite set.
pub(crate) type Parts = [[f64; 8]; 2];

/// How the odds build up as labels are placed from the highest down, one slot at each depth.
pub(crate) struct OddsPlan {
    /// The level placed at each depth.
    pub(crate) levels: Vec<Level>,
    /// What each place adds to the parts.
    pub(crate) parts: Vec<Parts>,
    /// What each place adds to the index of a set.
    pub(crate) digits: Vec<usize>,
    /// For each size of set, whether it is a target's, and whether all but the opposite set is.
    counted: Vec<[f64; 2]>,
    /// For each size of set, the floors of all the larger ones.
    pub(crate) floors_after: Vec<f64>,
    /// How many sets a table would have, if one fits.
    pub(crate) states: Option<usize>,
}

pub(crate) struct OddsTable(Vec<f32>);

impl OddsPlan {
    pub(crate) fn new(instance: &Instance, objective: &Objective) -> Self {
        let (places, slots) = (instance.places(), instance.slots());
        let runs = instance.copies.iter().enumerate().rev();
        let all =
            runs.flat_map(|(level, &n)| std::iter::repeat_n(Level(level), n.into())).collect_vec();
        let is_target = |size: usize| size > 0 && size < places && all[size - 1] != all[size];
        let counted = (0..=slots).map(|size| {
            [is_target(size), instance.paired && size < slots && is_target(size)].map(f64::from)
        });
        let counted = counted.collect_vec();

        let basis = objective.flaws.as_ref().map_or(&[][..], |flaws| flaws.basis());
        let of_place =
            |place: usize| std::array::from_fn(|i| basis.get(i).map_or(0.0, |b| b[place]));
        let opposite = |place| instance.problem.shape().opposite(place).map_or([0.0; 8], of_place);
        let floors =
            objective.flaws.as_ref().map_or(vec![0.0; places + 1], |f| odds_floors(f, places));
        let floor = |size: usize| (counted[size][0] + counted[size][1]) * floors[size];
        let base: usize = if instance.paired { 3 } else { 2 };
        let states = base.checked_pow(slots as u32).filter(|&states| states <= MAX_STATES);
        let digits = instance.signed_slots.iter().map(|signed| match states {
            Some(_) => base.pow(signed.slot.0 as u32) * if signed.sign < 0 { 2 } else { 1 },
            None => 0,
        });
        Self {
            levels: all[..slots].to_vec(),
            parts: (0..places).map(|place| [of_place(place), opposite(place)]).collect(),
            digits: digits.collect(),
            floors_after: (0..=slots).map(|size| (size + 1..=slots).map(floor).sum()).collect(),
            counted,
            states,
        }
    }

    /// What a set of this size adds to the odds.
    #[inline(always)]
    pub(crate) fn cost(&self, size: usize, parts: &Parts) -> f64 {
        let squares = |side: usize| parts[side].iter().map(|part| part * part).sum::<f64>();
        self.counted[size][0] * squares(0) + self.counted[size][1] * squares(1)
    }
}

#[inline(always)]
pub(crate) fn add(a: &Parts, b: &Parts) -> Parts {
    [0, 1].map(|side| std::array::from_fn(|i| a[side][i] + b[side][i]))
}

/// One way to fill some slots. Two of these, for the low and the high slots, make any set.
#[derive(Clone)]
struct Half {
    parts: Parts,
    size: usize,
    /// The digit of each place that could come next, with the level that it is pinned to.
    next: Vec<(usize, Option<Level>)>,
}

impl OddsTable {
    /// It is `None` if none fits, or if the run ends first.
    pub(crate) fn new(instance: &Instance, plan: &OddsPlan, run: &Run) -> Option<Self> {
        let mut table = vec![0.0_f32; plan.states?];
        let middle = instance.slots() / 2;
        let (lows, highs) =
            (halves(instance, plan, 0..middle), halves(instance, plan, middle..instance.slots()));
        // A set's index is above those of its subsets.
        for (high_index, high) in highs.iter().enumerate().rev() {
            (high_index % 64 != 63 || !run.is_over()).then_some(())?;
            for (low_index, low) in lows.iter().enumerate().rev() {
                let (index, size) = (high_index * lows.len() + low_index, high.size + low.size);
                let rest = plan.levels.get(size).map_or(0.0, |&level| {
                    let next = low.next.iter().chain(&high.next);
                    let allowed = next.filter(|(_, pin)| pin.is_none_or(|pin| pin == level));
                    allowed
                        .map(|(digit, _)| table[index + digit])
                        .fold(f32::INFINITY, |a, b| if b < a { b } else { a })
                });
                table[index] = plan.cost(size, &add(&low.parts, &high.parts)) as f32 + rest;
            }
        }
        Some(Self(table))
    }

    /// A lower bound on what a set and all that come after it cost.
    #[inline(always)]
    pub(crate) fn least_from(&self, index: usize) -> f64 {
        f64::from(self.0[index]) * SHRINK
    }
}

/// Every way to fill a range of slots, in the order of their indices.
fn halves(instance: &Instance, plan: &OddsPlan, slots: std::ops::Range<usize>) -> Vec<Half> {
    let mut all = vec![Half { parts: Parts::default(), size: 0, next: Vec::new() }];
    for slot in slots {
        let places = instance.signed_slots.iter().positions(|signed| signed.slot.0 == slot);
        let places = places.sorted_by_key(|&place| plan.digits[place]).collect_vec();
        let filled = places.iter().cartesian_product(&all).map(|(&place, half)| Half {
            parts: add(&half.parts, &plan.parts[place]),
            size: half.size + 1,
            next: half.next.clone(),
        });
        let filled = filled.collect_vec();
        let pin = |place: usize| {
            instance.pinned[slot]
                .map(|level| instance.signed_level(instance.signed_slots[place].sign, level))
        };
        let next = places.iter().map(|&place| (plan.digits[place], pin(place)));
        all.iter_mut().for_each(|half| half.next.extend(next.clone()));
        all.extend(filled);
    }
    all
}
