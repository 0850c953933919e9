//! The best routes through every number in any order.
//!
//! A state is the set of numbers shown and the face where the last of them showed. Each pass goes
//! through the states by the size of the set, and keeps only the most promising of each size. A
//! pass that drops no state which could match its best route is a proof, and an exact count. If
//! it does, the next pass keeps more.

use std::num::Saturating;

use dicewright_core::{Die, MAX_FACES};
use itertools::Itertools;

use crate::in_order;
use crate::leg::{Arrival, Found, Leg, NEVER, Price};
use crate::potentials::{Potentials, bound};
use crate::puzzle::{Cost, Puzzle};

/// The widest pass fits in this many bytes.
const MEMORY: usize = 64 << 20;

/// Once the best route is proven, a pass that only improves the count visits about this many
/// faces at most.
const COUNTING_WORK: usize = 60_000_000;

const WIDENING: usize = 4;

type Count = Saturating<u64>;

pub(crate) fn search(
    die: &Die,
    puzzle: &Puzzle,
    wanted: &[i64],
    starts: &[usize],
    is_over: &dyn Fn() -> bool,
) -> Found {
    let number = |label| wanted.partition_point(|other| other < label);
    let (numbers, count) = (die.labels().iter().map(number).collect_vec(), wanted.len());
    let potentials = Potentials::new(die, puzzle, &numbers, count, starts);
    let mut borders = vec![Vec::new(); count];
    for pair in die.places().groups(dicewright_core::Family::Edge) {
        let (a, b) = (numbers[pair[0]], numbers[pair[1]]);
        borders[a].push(b);
        borders[b].push(a);
    }
    let board = Board { die, puzzle, starts, numbers, borders, potentials };
    match count {
        ..=64 => board.widen::<1>(is_over),
        65..=256 => board.widen::<4>(is_over),
        _ => board.widen::<{ MAX_FACES.div_ceil(64) }>(is_over),
    }
}

struct Board<'a> {
    die: &'a Die,
    puzzle: &'a Puzzle,
    starts: &'a [usize],
    /// Each face's number, as an index from 0.
    numbers: Vec<usize>,
    /// For each number, the number across each edge of its faces.
    borders: Vec<Vec<usize>>,
    potentials: Potentials,
}

#[derive(Clone, Copy)]
struct State<const WORDS: usize> {
    shown: [u64; WORDS],
    face: u16,
    /// Where a closed tour must end; otherwise 0.
    home: u16,
    price: Price,
    shares: Price,
    /// No route through this state costs less.
    promise: Price,
    ways: Count,
    /// The edges between shown and unshown numbers. Few of them means few stranded faces.
    border: i32,
    /// Its place among the states of the size before.
    parent: u32,
}

impl<const WORDS: usize> State<WORDS> {
    fn has_shown(&self, number: usize) -> bool {
        self.shown[number / 64] >> (number % 64) & 1 == 1
    }

    fn key(&self) -> ([u64; WORDS], u16, u16) {
        (self.shown, self.face, self.home)
    }

    fn arrival(&self) -> Arrival<Count> {
        Arrival { face: self.face.into(), price: self.price, ways: self.ways }
    }
}

impl Board<'_> {
    fn widen<const WORDS: usize>(&self, is_over: &dyn Fn() -> bool) -> Found {
        let sizes = self.borders.len();
        let widest = MEMORY / (3 * size_of::<State<WORDS>>() + sizes * size_of::<(u32, u16)>());
        let widest_to_count = COUNTING_WORK / (sizes * self.numbers.len());
        let (first, unexplored) = self.pass::<WORDS>(1, NEVER, &|| false).unwrap_or_default();
        let plain = self.in_turn();
        let first = first.filter(|first| first.price <= plain.price).unwrap_or(plain);
        let mut best = Found { unexplored, ..first };
        let mut width = 1;
        while best.unexplored <= best.price && width < widest {
            width = (width * WIDENING).min(widest);
            if best.unexplored == best.price && width > widest_to_count {
                break;
            }
            let Some((found, unexplored)) = self.pass::<WORDS>(width, best.price, is_over) else {
                return Found { stopped: true, ..best };
            };
            // Every route no dearer than the best was either found or is behind a dropped state.
            let unexplored = unexplored.max(best.unexplored);
            best = match found {
                Some(found) if found.price < best.price => Found { unexplored, ..found },
                Some(found) => Found { unexplored, count: found.count.max(best.count), ..best },
                None => Found { unexplored, ..best },
            };
        }
        best
    }

    /// The best route that takes the numbers in their cheaper direction. On a die that is numbered
    /// in runs, a narrow pass strands faces and does far worse.
    fn in_turn(&self) -> Found {
        let labels = self.die.labels();
        let rank = |&label: &i64| if self.puzzle.cost == Cost::Ascents { -label } else { label };
        let order = labels.iter().copied().sorted_by_key(rank).dedup().collect_vec();
        let start = self.starts.iter().copied().min_by_key(|&face| rank(&labels[face]));
        in_order::search(self.die, self.puzzle, &order, start.as_slice(), &|| false)
    }

    /// The best route within `limit` that a pass finds, and the least promise that it dropped.
    /// It gives `None` if it is stopped.
    fn pass<const WORDS: usize>(
        &self,
        width: usize,
        limit: Price,
        is_over: &dyn Fn() -> bool,
    ) -> Option<(Option<Found>, Price)> {
        let mut leg = Leg::new(self.die, self.puzzle.cost);
        let mut states = self.starts.iter().map(|&face| self.start::<WORDS>(face)).collect_vec();
        let (mut dropped, mut history) = (NEVER, Vec::new());
        narrow(&mut states, width, &mut dropped);
        for to_show in (0..self.borders.len() - 1).rev() {
            let mut next = Vec::with_capacity(2 * width + self.numbers.len());
            for (parent, state) in states.iter().enumerate() {
                if parent % 64 == 0 && is_over() {
                    return None;
                }
                let ends = leg.walk([state.arrival()], |face| !state.has_shown(self.numbers[face]));
                let children = ends.map(|end| self.advance(state, parent, end, to_show));
                next.extend(children.filter(|child| child.promise <= limit));
                if next.len() > 2 * width {
                    narrow(&mut next, width, &mut dropped);
                }
            }
            narrow(&mut next, width, &mut dropped);
            history.push(states.iter().map(|state| (state.parent, state.face)).collect_vec());
            states = next;
        }
        let ends = states.iter().map(|state| match self.puzzle.closed {
            true => (state, leg.walk_home(state.arrival(), state.home.into())),
            false => (state, state.arrival()),
        });
        let cheapest =
            ends.filter(|(_, end)| end.price <= limit).min_set_by_key(|(_, end)| end.price);
        let Some((last, end)) = cheapest.first() else { return Some((None, dropped)) };

        let (mut stops, mut parent) = (vec![end.face, last.face.into()], last.parent);
        for states in history.iter().rev() {
            let (grandparent, face) = states[parent as usize];
            stops.push(face.into());
            parent = grandparent;
        }
        let Saturating(count) = cheapest.iter().map(|(_, end)| end.ways).sum::<Count>();
        // A count that has overflowed is only a lower bound.
        let dropped = if count == u64::MAX { dropped.min(end.price) } else { dropped };
        let faces = self.join(&mut leg, &stops);
        let found =
            Found { faces, price: end.price, count: count.into(), unexplored: 0, stopped: false };
        Some((Some(found), dropped))
    }

    /// The whole route, given its end and then the faces of its new numbers from last to first.
    fn join(&self, leg: &mut Leg<Count>, stops: &[usize]) -> Vec<usize> {
        let (mut faces, mut is_new) = (vec![stops[0]], vec![false; self.borders.len()]);
        for (index, (&to, &from)) in stops.iter().tuple_windows().enumerate() {
            let source = Arrival { face: from, price: 0, ways: Saturating(0) };
            if index == 0 {
                leg.walk_home(source, to);
            } else {
                is_new[self.numbers[to]] = true;
                drop(leg.walk([source], |face| is_new[self.numbers[face]]));
            }
            if from != to {
                leg.trail().retrace(&mut faces);
            }
        }
        faces.reverse();
        faces
    }

    fn start<const WORDS: usize>(&self, face: usize) -> State<WORDS> {
        let blank = State {
            shown: [0; WORDS],
            face: face as u16,
            home: if self.puzzle.closed { face as u16 } else { 0 },
            price: 0,
            shares: self.potentials.total(),
            promise: 0,
            ways: Saturating(1),
            border: 0,
            parent: 0,
        };
        self.advance(&blank, 0, blank.arrival(), self.borders.len() - 1)
    }

    /// The state after the next new number, with `to_show` more to come.
    fn advance<const WORDS: usize>(
        &self,
        state: &State<WORDS>,
        parent: usize,
        Arrival { face, price, ways }: Arrival<Count>,
        to_show: usize,
    ) -> State<WORDS> {
        let (last, number) = (self.numbers[usize::from(state.face)], self.numbers[face]);
        let shares =
            self.potentials.after(state.shares, state.has_shown(last).then_some(last), number);
        let across = self.borders[number].iter().filter(|&&other| other != number);
        let change: i32 = across.map(|&other| if state.has_shown(other) { -1 } else { 1 }).sum();
        let mut shown = state.shown;
        shown[number / 64] |= 1 << (number % 64);
        State {
            shown,
            face: face as u16,
            home: state.home,
            price,
            shares,
            promise: price + bound(shares, to_show),
            ways,
            border: state.border + change,
            parent: parent as u32,
        }
    }
}

/// Merges equal states, and keeps the `width` most promising.
fn narrow<const WORDS: usize>(states: &mut Vec<State<WORDS>>, width: usize, dropped: &mut Price) {
    states.sort_unstable_by_key(|state| (state.key(), state.price, state.parent));
    states.dedup_by(|later, kept| {
        let is_same = later.key() == kept.key();
        if is_same && later.price == kept.price {
            kept.ways += later.ways;
        }
        is_same
    });
    if states.len() > width {
        let rank = |state: &State<WORDS>| (state.promise, state.border, state.key());
        let (_, first_dropped, _) = states.select_nth_unstable_by_key(width, rank);
        *dropped = first_dropped.promise.min(*dropped);
        states.truncate(width);
    }
}
