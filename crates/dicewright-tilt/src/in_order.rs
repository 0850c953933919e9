//! The best routes through numbers in a given order.
//!
//! What is left to do depends only on the face on top and on how many numbers have shown. So the
//! cheapest ways to each face with one number are all that the next leg needs. A route takes each
//! number as soon as it shows, which makes it one path through these states, counted once.

use dicewright_core::Die;
use itertools::Itertools;
use num_bigint::BigUint;

use crate::leg::{Arrival, Found, Leg, NEVER, Trail};
use crate::puzzle::Puzzle;

/// The clock is read after this many legs, so a short order is always solved exactly.
const LEGS_PER_CHECK: usize = 64;

pub(crate) fn search(
    die: &Die,
    puzzle: &Puzzle,
    order: &[i64],
    starts: &[usize],
    is_over: &dyn Fn() -> bool,
) -> Found {
    let mut leg = Leg::new(die, puzzle.cost);
    if !puzzle.closed {
        return through(die, &mut leg, order, starts, None, is_over);
    }
    let mut tour = |home| through(die, &mut leg, order, &[home], Some(home), is_over);
    let mut best = tour(starts[0]);
    for &home in &starts[1..] {
        let found = (!best.stopped && !is_over()).then(|| tour(home));
        let Some(found) = found.filter(|found| !found.stopped) else {
            return Found { unexplored: 0, stopped: true, ..best };
        };
        if found.price < best.price {
            best = found;
        } else if found.price == best.price {
            best.count += found.count;
        }
    }
    best
}

/// The best routes from any of `starts`, which all have the same label, and back to `home`.
fn through(
    die: &Die,
    leg: &mut Leg<BigUint>,
    order: &[i64],
    starts: &[usize],
    home: Option<usize>,
    is_over: &dyn Fn() -> bool,
) -> Found {
    let labels = die.labels();
    let mut reached =
        starts.iter().map(|&face| Arrival { face, price: 0, ways: 1_u8.into() }).collect_vec();
    let mut trails = Vec::new();
    let order = order.strip_prefix(&[labels[starts[0]]]).unwrap_or(order);
    for (done, &wanted) in order.iter().enumerate() {
        if (done + 1) % LEGS_PER_CHECK == 0 && is_over() {
            return finish_in_haste(die, leg, &reached, &trails, &order[done..], home);
        }
        reached = leg.walk(reached, |face| labels[face] == wanted).collect();
        trails.push(leg.trail().clone());
    }
    let finish = |arrival: Arrival<BigUint>| match home {
        Some(home) => (arrival.face, leg.walk_home(arrival, home)),
        None => (arrival.face, arrival),
    };
    let cheapest = reached.into_iter().map(finish).min_set_by_key(|(_, end)| end.price);
    let (last_stop, end) = &cheapest[0];
    let mut faces = vec![end.face];
    if end.face != *last_stop {
        leg.walk_home(Arrival { face: *last_stop, ..end.clone() }, end.face);
        leg.trail().retrace(&mut faces);
    }
    trails.iter().rev().for_each(|trail| trail.retrace(&mut faces));
    faces.reverse();
    let count = cheapest.iter().map(|(_, end)| &end.ways).sum();
    Found { faces, price: end.price, count, unexplored: NEVER, stopped: false }
}

/// The cheapest route so far, and from its end any way through the numbers that are left.
fn finish_in_haste(
    die: &Die,
    leg: &Leg<BigUint>,
    reached: &[Arrival<BigUint>],
    trails: &[Trail],
    left: &[i64],
    home: Option<usize>,
) -> Found {
    let last = reached.iter().min_by_key(|arrival| arrival.price).expect("every leg has an end");
    let (mut faces, mut price) = (vec![last.face], last.price);
    trails.iter().rev().for_each(|trail| trail.retrace(&mut faces));
    faces.reverse();
    for &wanted in left {
        price += leg.hurry(&mut faces, |face| die.labels()[face] == wanted);
    }
    if let Some(home) = home.filter(|home| faces.last() != Some(home)) {
        price += leg.hurry(&mut faces, |face| face == home);
    }
    Found { faces, price, count: 1_u8.into(), unexplored: 0, stopped: true }
}
