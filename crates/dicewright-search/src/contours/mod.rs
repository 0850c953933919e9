//! Bounds `absolute` where each sum has at most two places, as an edge's has.
//!
//! The *contour* at a height gives each slot the sign of its value, or 0 if the value's size is
//! under that height. For two values, the size of their sum is the integral over all heights of the
//! size of the sum of their signs. So a cost is the integral of the costs of the contours, which
//! gain one slot at a time as the height falls. What is still to come depends on the contour alone
//! and not on the way to it, so the least cost is a shortest path, found by A*.
//!
//! Sound because every arrangement is such a path, and the estimate of the rest is never too high.
//! Pins and other rules are left out, which can only lower it.

mod floors;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dicewright_core::Measure;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::exact::Tree;
use crate::instance::{Instance, Objective};
use crate::run::Run;
use floors::Sweep;

const MAX_SLOTS: usize = 64;

/// The search gives up at about 150 MB.
const MOST_CONTOURS: usize = 1_800_000;

/// A bit for each slot that is positive, and then one for each that is negative.
type Contour = u128;

fn bit(slot: usize, sign: i64) -> Contour {
    1 << (slot + if sign < 0 { MAX_SLOTS } else { 0 })
}

fn sign_in(contour: Contour, slot: usize) -> i64 {
    i64::from(contour & bit(slot, 1) != 0) - i64::from(contour & bit(slot, -1) != 0)
}

/// The rows that one slot is in.
#[derive(Clone, Default)]
struct Links {
    /// The weight of them all, and of those that have no other slot.
    total: i64,
    alone: i64,
    /// Each other slot, with the row's weight times the signs of its two terms.
    others: Vec<(usize, i64)>,
}

/// One value's entry into the contour.
struct Step {
    /// A pair of opposite places may take either.
    signs: Vec<i64>,
    /// How far the height then falls before the next.
    fall: i64,
    /// Whether the values that are left are each other's negatives, so that a contour's negative
    /// has the same future.
    is_even: bool,
}

pub(crate) struct Contours<'a> {
    instance: &'a Instance<'a>,
    goal: &'a Objective<'a>,
    links: Vec<Links>,
    steps: Vec<Step>,
    /// For each slot, the bit to which each symmetry takes its positive one.
    images: Vec<Vec<Contour>>,
    sweep: Sweep,
    /// The least cost of a contour after each step, once the sweep has been made.
    floors: Option<Vec<i64>>,
    /// The least cost so far of reaching each contour, of which one stands for all its images.
    reached: FxHashMap<Contour, i64>,
    /// The least cost of a whole path through each of those that are still to be extended.
    open: BinaryHeap<Reverse<(i64, i64, Contour)>>,
    /// The work that it has been given and has not yet done.
    credit: i64,
}

impl<'a> Contours<'a> {
    pub(crate) fn new(tree: &'a Tree<'a>, goal: &'a Objective<'a>) -> Option<Self> {
        let instance = tree.instance;
        let suits = goal.minimised_measure() == Some(Measure::Absolute)
            && instance.slots() <= MAX_SLOTS
            && !instance.has_spare();
        let links = suits.then(|| links(instance, goal)).flatten()?;
        let image = |slot: usize| {
            let places = tree.group.iter().map(move |map| map.images[instance.slot_places[slot]]);
            places.map(|place| instance.signed_slots[place]).map(|to| bit(to.slot.0, to.sign))
        };
        Some(Self {
            instance,
            goal,
            images: (0..instance.slots()).map(|slot| image(slot).collect()).collect(),
            sweep: Sweep::new(&links)?,
            links,
            steps: steps(instance),
            floors: None,
            reached: FxHashMap::from_iter([(0, 0)]),
            open: BinaryHeap::from([Reverse((0, 0, 0))]),
            credit: 0,
        })
    }

    /// Spends about `work` on raising `bound` to `cost`, the best so far, which never rises.
    pub(crate) fn round(&mut self, run: &Run, bound: &mut i128, cost: i128, work: u64) {
        self.credit += work as i64;
        if self.floors.is_none() && self.credit >= self.sweep.work {
            self.credit -= self.sweep.work;
            self.floors = self.sweep.floors(&self.links, run);
        }
        if self.floors.is_none() || self.reached.is_empty() {
            return;
        }
        let cutoff = self.goal.improving_on(self.instance, cost) as i64;
        for count in 0_u64.. {
            let Some(Reverse((least, to_come, contour))) = self.open.peek().copied() else {
                return *bound = cost;
            };
            if i128::from(least) > *bound {
                *bound = self.goal.round_up(self.instance, least.into()).min(cost);
            }
            let is_whole = contour.count_ones() as usize == self.steps.len();
            if is_whole || *bound == cost || self.reached.len() > MOST_CONTOURS {
                return (self.reached, self.open) = Default::default();
            } else if self.credit < 0 || count % 256 == 255 && run.is_over() {
                return;
            }
            self.open.pop();
            if self.reached[&contour] == least - to_come {
                run.add_nodes(1);
                self.extend(contour, least - to_come, cutoff);
            }
        }
    }

    /// Opens each contour that has one slot more, and might yet end within the cutoff.
    fn extend(&mut self, contour: Contour, spent: i64, cutoff: i64) {
        let (depth, slots) = (contour.count_ones() as usize, self.links.len());
        let (free, taken): (Vec<_>, Vec<_>) = (0..slots).partition(|&s| sign_in(contour, s) == 0);
        // A slot that enters adds its `gains`, and its sign times its `pulls`.
        let (mut pulls, mut gains, mut cost) = ([0; MAX_SLOTS], [0; MAX_SLOTS], 0);
        gains.iter_mut().zip(&self.links).for_each(|(gain, links)| *gain = links.total);
        let mut images = vec![0; self.images[0].len()];
        for &slot in &taken {
            let sign = sign_in(contour, slot);
            cost += gains[slot] + sign * pulls[slot];
            for &(other, weight) in &self.links[slot].others {
                pulls[other] += sign * weight;
                gains[other] -= weight.abs();
            }
            for (image, &one) in images.iter_mut().zip(&self.images[slot]) {
                *image |= signed(one, sign);
            }
        }
        let (step, mut sizes) = (&self.steps[depth], Vec::with_capacity(slots));
        for (&slot, &sign) in free.iter().cartesian_product(&step.signs) {
            let (cost, others) =
                (cost + gains[slot] + sign * pulls[slot], &self.links[slot].others);
            others.iter().for_each(|&(other, weight)| pulls[other] += sign * weight);
            sizes.clear();
            sizes.extend(
                free.iter().filter(|&&s| s != slot && pulls[s] != 0).map(|&s| pulls[s].abs()),
            );
            others.iter().for_each(|&(other, weight)| pulls[other] -= sign * weight);
            let (spent, to_come) =
                (spent + cost * step.fall, self.least_to_come(depth + 1, cost, &mut sizes));
            self.credit -= 2 + free.len() as i64 / 8;
            if spent + to_come > cutoff {
                continue;
            }
            self.credit -= 8 + images.len() as i64 / 16;
            let larger = images.iter().zip(&self.images[slot]).map(|(image, &one)| {
                let image = image | signed(one, sign);
                if step.is_even { image.min(signed(image, -1)) } else { image }
            });
            let larger = larger.min().unwrap_or_default();
            let least = self.reached.entry(larger).or_insert(i64::MAX);
            if spent < *least {
                *least = spent;
                self.open.push(Reverse((spent + to_come, to_come, larger)));
            }
        }
    }

    /// Each later contour costs at least its floor. And the rows that touch this one, which now
    /// `cost` so much, lose at most the size of each entering slot's pull.
    fn least_to_come(&self, depth: usize, mut cost: i64, pulls: &mut Vec<i64>) -> i64 {
        pulls.sort_unstable();
        let later = self.steps.iter().zip(self.floors.iter().flatten()).skip(depth);
        later.fold(0, |total, (step, &floor)| {
            cost -= pulls.pop().unwrap_or(0);
            total + step.fall * cost.max(floor)
        })
    }
}

fn signed(contour: Contour, sign: i64) -> Contour {
    if sign < 0 { contour.rotate_left(MAX_SLOTS as u32) } else { contour }
}

/// By slot, unless some row has more than two.
fn links(instance: &Instance, goal: &Objective) -> Option<Vec<Links>> {
    let mut links = vec![Links::default(); instance.slots()];
    for &(row, weight) in &goal.weights {
        let terms = &instance.rows[row].terms;
        terms.iter().for_each(|term| links[term.0].total += weight);
        match terms[..] {
            [(slot, 1)] => links[slot].alone += weight,
            [(first, 1), (second, sign @ (-1 | 1))] => {
                links[first].others.push((second.0, sign * weight));
                links[second].others.push((first.0, sign * weight));
            }
            _ => return None,
        }
    }
    Some(links)
}

/// The values by falling size. Zeros never enter.
fn steps(instance: &Instance) -> Vec<Step> {
    let labels = instance.problem.labels();
    let values = labels.values().iter().map(|&label| labels.centred(label));
    let values = values.filter(|&value| value > 0 || value < 0 && !instance.paired);
    let values = values.sorted_by_key(|value| Reverse(value.abs())).collect_vec();
    let step = |(depth, value): (usize, &i64)| {
        let (taken, left) = values.split_at(depth + 1);
        let is_even =
            |values: &[i64]| values.iter().map(|v| -v).sorted().eq(values.iter().copied().sorted());
        Step {
            signs: if instance.paired { vec![1, -1] } else { vec![value.signum()] },
            fall: value.abs() - left.first().map_or(0, |next| next.abs()),
            is_even: instance.paired || is_even(taken) && is_even(left),
        }
    };
    values.iter().enumerate().map(step).collect()
}
