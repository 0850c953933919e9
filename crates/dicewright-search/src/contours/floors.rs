//! The least cost of any contour with a given number of slots, whatever their signs.
//!
//! A sweep takes the slots one by one. It keeps the least cost so far for each count of signed slots
//! and each way to sign the *front*: the slots taken that share a row with one still to come. It is
//! exact, as nothing else about the past affects what follows, but for costs being capped at 255.

use itertools::Itertools;

use super::Links;
use crate::run::Run;

/// The most bytes in one table.
const LARGEST_TABLE: usize = 1 << 25;

pub(super) struct Sweep {
    /// Each slot in turn, with the front once it is taken.
    order: Vec<(usize, Vec<usize>)>,
    pub(super) work: i64,
}

impl Sweep {
    /// `None` if it would take too much memory.
    pub(super) fn new(links: &[Links]) -> Option<Self> {
        let ways = |front: &Vec<usize>| 3_usize.saturating_pow(front.len() as u32);
        let all_ways = |order: &Vec<(usize, Vec<usize>)>| {
            order.iter().map(|(_, front)| ways(front)).fold(0, usize::saturating_add)
        };
        let order =
            (0..links.len()).map(|first| narrow_order(links, first)).min_by_key(all_ways)?;
        let width = links.len() + 1;
        let fits = order.iter().all(|(_, front)| ways(front) <= LARGEST_TABLE / width);
        let work = fits.then(|| (2 * all_ways(&order)) as i64)?;
        Some(Self { order, work })
    }

    /// The floor for one slot, for two and so on, unless the run ends first.
    pub(super) fn floors(&self, links: &[Links], run: &Run) -> Option<Vec<i64>> {
        let width = links.len() + 1;
        let (mut table, mut old_front) = (vec![u8::MAX; width], &Vec::new());
        table[0] = 0;
        for (slot, front) in &self.order {
            if run.is_over() {
                return None;
            }
            // A way to sign a front is a number in base 3, with the digits 0, 1 and 2 for -1.
            let unit = |front: &[usize], slot: usize| {
                front.iter().position(|&other| other == slot).map(|at| 3_usize.pow(at as u32))
            };
            let kept = old_front.iter().map(|&other| unit(front, other).unwrap_or(0)).collect_vec();
            let rows = links[*slot].others.iter().filter_map(|&(other, weight)| {
                Some((old_front.iter().position(|&one| one == other)?, weight))
            });
            let (rows, own_unit) = (rows.collect_vec(), unit(front, *slot).unwrap_or(0));
            let mut next = vec![u8::MAX; width * 3_usize.pow(front.len() as u32)];
            let mut digits = vec![0; old_front.len()];
            for costs in table.chunks_exact(width) {
                let way: usize = digits.iter().zip(&kept).map(|(digit, unit)| digit * unit).sum();
                for digit in 0..3 {
                    let sign = |digit: usize| [0_i64, 1, -1][digit];
                    let of_row = |&(at, weight): &(usize, i64)| {
                        (weight.abs() * sign(digit) + weight * sign(digits[at])).abs()
                    };
                    let added = links[*slot].alone * sign(digit).abs()
                        + rows.iter().map(of_row).sum::<i64>();
                    let added = added.min(u8::MAX.into()) as u8;
                    let into = &mut next[(way + digit * own_unit) * width..][..width];
                    for (least, cost) in into[usize::from(digit > 0)..].iter_mut().zip(costs) {
                        *least = cost.saturating_add(added).min(*least);
                    }
                }
                for digit in &mut digits {
                    *digit = (*digit + 1) % 3;
                    if *digit > 0 {
                        break;
                    }
                }
            }
            (table, old_front) = (next, front);
        }
        Some(table[1..].iter().map(|&cost| cost.into()).collect())
    }
}

/// From `first`, it takes next whichever slot widens the front least, and is nearest its oldest end.
fn narrow_order(links: &[Links], first: usize) -> Vec<(usize, Vec<usize>)> {
    let sets =
        links.iter().map(|links| links.others.iter().fold(0_u64, |set, link| set | 1 << link.0));
    let sets = sets.collect_vec();
    let (mut order, mut front, mut taken) = (Vec::new(), Vec::new(), 0_u64);
    let mut next = Some(first);
    while let Some(slot) = next {
        taken |= 1 << slot;
        front.push(slot);
        front.retain(|&one| sets[one] & !taken != 0);
        order.push((slot, front.clone()));
        next = (0..links.len()).filter(|slot| taken >> slot & 1 == 0).min_by_key(|&slot| {
            let stays = |one: &&usize| sets[**one] & !(taken | 1 << slot) != 0;
            let oldest = front.iter().position(|&one| sets[slot] >> one & 1 > 0);
            (front.iter().chain([&slot]).filter(stays).count(), oldest.unwrap_or(usize::MAX))
        });
    }
    order
}
