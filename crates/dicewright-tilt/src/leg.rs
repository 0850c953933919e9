//! One leg of a route: the cheapest ways from some faces to the first wanted face that they meet.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::AddAssign;

use dicewright_core::{Die, Place};
use num_bigint::BigUint;

use crate::puzzle::Cost;

/// Penalised tilts times [`PENALTY`], plus all tilts. It orders routes as the pair would.
pub(crate) type Price = i64;

/// More than the tilts of any route that is looked at.
pub(crate) const PENALTY: Price = 1 << 32;

pub(crate) const NEVER: Price = Price::MAX;

/// What either search finds.
pub(crate) struct Found {
    pub(crate) faces: Vec<usize>,
    pub(crate) price: Price,
    pub(crate) count: BigUint,
    /// Every route that was not looked at costs at least this.
    pub(crate) unexplored: Price,
    pub(crate) stopped: bool,
}

/// A way to count routes.
pub(crate) trait Ways: Clone + Default + for<'a> AddAssign<&'a Self> {}

impl<T: Clone + Default + for<'a> AddAssign<&'a T>> Ways for T {}

/// The cheapest ways to one face.
#[derive(Clone)]
pub(crate) struct Arrival<W> {
    pub(crate) face: usize,
    pub(crate) price: Price,
    pub(crate) ways: W,
}

/// Dijkstra's search, with its storage kept from leg to leg.
///
/// Each face has two nodes: one for passing over it, and after those, one for ending the leg on
/// it. So a leg may end on the face that it left.
pub(crate) struct Leg<W> {
    /// Each face's neighbors, with the price of tilting onto them.
    tilts: Vec<Vec<(usize, Price)>>,
    prices: Vec<Price>,
    ways: Vec<W>,
    trail: Trail,
    queue: BinaryHeap<Reverse<(Price, usize)>>,
}

/// For each node of a leg, the face before it on a cheapest way.
#[derive(Clone)]
pub(crate) struct Trail(Vec<Option<u16>>);

impl<W: Ways> Leg<W> {
    pub(crate) fn new(die: &Die, cost: Cost) -> Self {
        let (faces, labels) = (die.places(), die.labels());
        let price = |from: usize, to: usize| match cost {
            Cost::Descents if labels[to] < labels[from] => PENALTY + 1,
            Cost::Ascents if labels[to] > labels[from] => PENALTY + 1,
            _ => 1,
        };
        let tilts = |from| {
            faces.neighbors(Place(from)).iter().map(|&Place(to)| (to, price(from, to))).collect()
        };
        let nodes = 2 * labels.len();
        Self {
            tilts: (0..labels.len()).map(tilts).collect(),
            prices: vec![NEVER; nodes],
            ways: vec![W::default(); nodes],
            trail: Trail(vec![None; nodes]),
            queue: BinaryHeap::new(),
        }
    }

    /// Walks at least one tilt from `sources`, and gives the faces at which `ends` stops it.
    pub(crate) fn walk(
        &mut self,
        sources: impl IntoIterator<Item = Arrival<W>>,
        ends: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = Arrival<W>> {
        let faces = self.tilts.len();
        self.prices.fill(NEVER);
        for Arrival { face, price, ways } in sources {
            (self.prices[face], self.ways[face], self.trail.0[face]) = (price, ways, None);
            self.queue.push(Reverse((price, face)));
        }
        while let Some(Reverse((price, from))) = self.queue.pop() {
            if price > self.prices[from] {
                continue;
            }
            // Every tilt costs something, so all the cheapest ways here have been counted.
            let ways = std::mem::take(&mut self.ways[from]);
            for &(to, step) in &self.tilts[from] {
                let (node, price) = (if ends(to) { faces + to } else { to }, price + step);
                if price == self.prices[node] {
                    self.ways[node] += &ways;
                } else if price < self.prices[node] {
                    (self.prices[node], self.trail.0[node]) = (price, Some(from as u16));
                    self.ways[node].clone_from(&ways);
                    self.queue.extend((node < faces).then_some(Reverse((price, node))));
                }
            }
        }
        let ends = self.prices[faces..].iter().zip(&self.ways[faces..]).enumerate();
        ends.filter(|(_, (price, _))| **price < NEVER).map(|(face, (&price, ways))| Arrival {
            face,
            price,
            ways: ways.clone(),
        })
    }

    /// The cheapest ways from `source` to `home`, which need no tilt if it is there already.
    pub(crate) fn walk_home(&mut self, source: Arrival<W>, home: usize) -> Arrival<W> {
        if source.face == home {
            return source;
        }
        self.walk([source], |face| face == home).next().expect("a polyhedron is connected")
    }

    /// Extends a route by the fewest tilts, at least one, to a face at which `ends` stops it, and
    /// gives their price. It is far quicker than a walk, and may be dearer.
    pub(crate) fn hurry(&self, route: &mut Vec<usize>, ends: impl Fn(usize) -> bool) -> Price {
        let (source, known) = (route[route.len() - 1], route.len());
        let mut before = vec![None; self.tilts.len()];
        let (mut queue, mut next) = (vec![source], 0);
        let (end, mut face, mut price) = 'search: loop {
            let from = queue[next];
            for &(to, price) in &self.tilts[from] {
                if ends(to) {
                    break 'search (to, from, price);
                }
                if to != source && before[to].is_none() {
                    before[to] = Some((from, price));
                    queue.push(to);
                }
            }
            next += 1;
        };
        route.push(end);
        while let Some((from, step)) = before[face] {
            route.push(face);
            (face, price) = (from, price + step);
        }
        route[known..].reverse();
        price
    }

    /// The price of passing over each face in the last walk.
    pub(crate) fn prices(&self) -> &[Price] {
        &self.prices[..self.tilts.len()]
    }

    pub(crate) fn trail(&self) -> &Trail {
        &self.trail
    }
}

impl Trail {
    /// Extends a route that is being traced backwards, from the end of this leg to its source.
    pub(crate) fn retrace(&self, backwards: &mut Vec<usize>) {
        let end = backwards.last().and_then(|&face| self.0[self.0.len() / 2 + face]);
        let before = std::iter::successors(end, |&face| self.0[usize::from(face)]);
        backwards.extend(before.map(usize::from));
    }
}
