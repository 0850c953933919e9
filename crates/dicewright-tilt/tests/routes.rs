//! Tilt routes against brute force, and against routes worked out by hand.

use std::collections::BTreeSet;

use dicewright_core::{Die, catalogue};
use dicewright_tilt::{Best, Cost, Puzzle, Start, Visit, best, score};
use itertools::Itertools;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

fn die(shape: &str, labels: impl IntoIterator<Item = i64>) -> Die {
    Die::new(catalogue::shape(shape).unwrap(), labels.into_iter().collect()).unwrap()
}

fn puzzle(visit: Visit, cost: Cost, closed: bool) -> Puzzle {
    let mut puzzle = Puzzle::default();
    (puzzle.visit, puzzle.cost, puzzle.closed) = (visit, cost, closed);
    puzzle
}

fn solved(die: &Die, puzzle: &Puzzle) -> Best {
    best(die, puzzle, &|| false).unwrap()
}

/// Tries every walk that costs no more than the best so far.
struct BruteForce<'a> {
    die: &'a Die,
    puzzle: &'a Puzzle,
    order: Vec<i64>,
    least: (usize, usize),
    count: u64,
}

impl BruteForce<'_> {
    fn price(&self, faces: &[usize]) -> (usize, usize) {
        let steps = faces.iter().map(|&face| self.die.labels()[face]).tuple_windows();
        let penalised = steps.filter(|(from, to)| match self.puzzle.cost {
            Cost::Descents => to < from,
            Cost::Ascents => to > from,
            _ => false,
        });
        (penalised.count(), faces.len() - 1)
    }

    /// How many of the wanted numbers a walk has shown.
    fn shown(&self, faces: &[usize]) -> usize {
        let mut labels = faces.iter().map(|&face| self.die.labels()[face]);
        match self.puzzle.visit {
            Visit::Any => labels.collect::<BTreeSet<_>>().len(),
            _ => self.order.iter().take_while(|wanted| labels.contains(*wanted)).count(),
        }
    }

    fn is_solution(&self, faces: &[usize]) -> bool {
        self.shown(faces) == self.order.len()
            && (!self.puzzle.closed || faces.first() == faces.last())
    }

    fn extend(&mut self, faces: &mut Vec<usize>) {
        let (price, last) = (self.price(faces), faces.len() - 1);
        // A walk that comes back to a face with nothing new to show has wasted a loop.
        let is_loop =
            |at: usize| faces[at] == faces[last] && self.shown(&faces[..=at]) == self.shown(faces);
        if price > self.least || (0..last).any(is_loop) {
            return;
        }
        if self.is_solution(faces) {
            self.count = if price == self.least { self.count + 1 } else { 1 };
            self.least = price;
            return;
        }
        for &next in self.die.shape().neighbors(faces[last]) {
            faces.push(next);
            self.extend(faces);
            faces.pop();
        }
    }
}

fn random_case(rng: &mut Pcg64) -> (Die, Puzzle) {
    let (shape, faces) =
        *[("d4", 4), ("d6", 6), ("bipyramid-6", 6), ("d8", 8)].choose(rng).unwrap();
    let most = rng.random_range(1..=faces.min(6));
    let mut labels = (0..faces).map(|face| face % most - 1).collect_vec();
    labels.shuffle(rng);
    let visit = match rng.random_range(0..4) {
        0 => Visit::Ascending,
        1 => Visit::Order(
            (0..rng.random_range(1..5)).map(|_| *labels.choose(rng).unwrap()).collect(),
        ),
        _ => Visit::Any,
    };
    let cost = *[Cost::Descents, Cost::Ascents, Cost::Tilts].choose(rng).unwrap();
    let mut puzzle = puzzle(visit, cost, rng.random());
    let face = rng.random_range(0..labels.len());
    puzzle.start =
        *[None, Some(Start::Face(face)), Some(Start::Label(labels[face]))].choose(rng).unwrap();
    (die(shape, labels), puzzle)
}

#[test]
fn best_routes_and_their_counts_match_brute_force() {
    let mut rng = Pcg64::seed_from_u64(7);
    for _ in 0..600 {
        let (die, puzzle) = random_case(&mut rng);
        let (found, labels) = (solved(&die, &puzzle), die.labels());
        let order = match &puzzle.visit {
            Visit::Order(order) => order.clone(),
            _ => labels.iter().copied().sorted().dedup().collect(),
        };
        let may_start = |face: usize| match puzzle.start {
            Some(Start::Face(start)) => face == start,
            Some(Start::Label(label)) => labels[face] == label,
            _ => !puzzle.closed || labels[face] == order[0],
        };
        let mut brute = BruteForce {
            die: &die,
            puzzle: &puzzle,
            order: order.clone(),
            least: (0, 0),
            count: 0,
        };
        let case = format!("{} {labels:?} {puzzle:?}", die.shape().name());
        assert!(brute.is_solution(&found.faces) && may_start(found.faces[0]), "{case}");
        let price = brute.price(&found.faces);
        brute.least = price;
        (0..labels.len())
            .filter(|&face| may_start(face))
            .for_each(|face| brute.extend(&mut vec![face]));
        assert_eq!(
            (price, u64::try_from(&found.count).ok()),
            (brute.least, Some(brute.count)),
            "{case}"
        );
        assert!(found.proven && found.count_is_exact, "{case}");
        let judged = score(&die, &puzzle, &found.route.labels).unwrap();
        assert!(judged.illegal_step.is_none() && judged.is_complete(), "{case}");
    }
}

#[test]
fn the_shortest_routes_in_any_order_are_the_hamiltonian_paths_and_cycles() {
    // OEIS A358960 counts the paths. The dodecahedral graph has 30 cycles, each with two ways round.
    for (shape, faces, closed, count) in
        [("d8", 8, false, 144), ("d20", 20, false, 3240), ("d20", 20, true, 60)]
    {
        let found = solved(&die(shape, 1..=faces), &puzzle(Visit::Any, Cost::Tilts, closed));
        assert_eq!(found.route.tilts(), faces as usize - usize::from(!closed));
        assert_eq!((u64::try_from(&found.count).ok(), found.count_is_exact), (Some(count), true));
    }
}

#[test]
fn no_order_beats_the_best_in_any_order() {
    let mut rng = Pcg64::seed_from_u64(3);
    for _ in 0..4 {
        let mut labels = (0..30).map(|face| face % 6).collect_vec();
        labels.shuffle(&mut rng);
        let die = die("d30", labels);
        let price = |visit| {
            let route = solved(&die, &puzzle(visit, Cost::Descents, true)).route;
            (route.descents(), route.tilts())
        };
        let least =
            (0..6).permutations(6).filter(|order| order[0] == 0).map(Visit::Order).map(price).min();
        assert_eq!(Some(price(Visit::Any)), least);
    }
}

#[test]
fn a_count_can_outgrow_every_machine_word() {
    let cube = die("d6", 1..=6);
    let across = cube.labels()[cube.shape().opposite(0).unwrap()];
    let order = [1, across].into_iter().cycle().take(101).collect();
    let found = solved(&cube, &puzzle(Visit::Order(order), Cost::Tilts, false));
    assert_eq!(found.count.to_string(), num_bigint::BigUint::from(4_u8).pow(100).to_string());
}

#[test]
fn a_stopped_search_gives_a_route_and_no_proof() {
    let mut labels = (1..=120).collect_vec();
    labels.shuffle(&mut Pcg64::seed_from_u64(1));
    let (die, puzzle) = (die("d120", labels), puzzle(Visit::Any, Cost::Descents, false));
    let found = best(&die, &puzzle, &|| true).unwrap();
    assert!(found.stopped && !found.proven && !found.count_is_exact);
    let judged = score(&die, &puzzle, &found.route.labels).unwrap();
    assert!(judged.illegal_step.is_none() && judged.is_complete());
}

#[test]
fn a_stopped_search_of_a_long_order_gives_a_whole_route_and_no_proof() {
    for (numbers, closed) in [(60, false), (60, true), (20, false), (20, true)] {
        let die = die("d60", (1..=numbers).cycle().take(60));
        let order = (0..500).map(|index| index * index % numbers + 1).collect();
        let puzzle = puzzle(Visit::Order(order), Cost::Descents, closed);
        let found = best(&die, &puzzle, &|| true).unwrap();
        assert!(found.stopped && !found.proven && !found.count_is_exact);
        let judged = score(&die, &puzzle, &found.route.labels).unwrap();
        assert!(judged.illegal_step.is_none() && judged.is_complete());
        assert!(solved(&die, &puzzle).route.descents() <= found.route.descents());
    }
}

#[test]
fn a_route_over_repeated_labels_must_be_one_walk() {
    // A 0 touches the 1 and a 0 touches the 2, but on the octahedron no face touches both.
    let shape = catalogue::shape("d8").unwrap();
    let mut labels = vec![0; 8];
    (labels[0], labels[shape.opposite(0).unwrap()]) = (1, 2);
    let die = die("d8", labels);
    let judged = score(&die, &Puzzle::default(), &[1, 0, 2]).unwrap();
    assert_eq!((judged.illegal_step, judged.missed), (Some(2), Some(1)));
    assert_eq!(score(&die, &Puzzle::default(), &[1, 0, 0, 2]).unwrap().illegal_step, None);
    assert!(score(&die, &Puzzle::default(), &[1, 3]).is_err());
}
