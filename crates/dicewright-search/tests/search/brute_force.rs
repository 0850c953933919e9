//! Every proof and count, against plain enumeration on random small problems.
//!
//! Set `DICEWRIGHT_CASES` to run more of them.

use std::collections::BTreeSet;

use crate::listed;
use crate::oracle::{Truth, brute_force};
use crate::random::{describe, random_problem, random_puzzle};
use dicewright_core::Problem;
use dicewright_search::{
    Count, Options, Part, Shard, Solution, Status, count, merge_counts, merge_lists,
    merge_solutions, refutation, solve,
};
use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

fn options(shard: Option<Shard>) -> Options {
    crate::options(|options| (options.threads, options.shard) = (1, shard))
}

fn counts(count: &Count) -> [u64; 3] {
    assert!(count.exact);
    [&count.total, &count.up_to_rotation, &count.up_to_reflection].map(|n| n.to_u64().unwrap())
}

fn check_solution(truth: &Truth, solution: &Solution, case: &str) {
    let Some(die) = &solution.die else {
        assert!(truth.optima.is_empty(), "{case}");
        return assert_eq!(solution.status, Status::Infeasible, "{case}");
    };
    assert_eq!(solution.status, Status::Optimal, "{case}");
    assert!(truth.optima.contains(die.labels()), "{case}: {:?}", solution.goals);
    for (goal, value) in solution.goals.iter().zip(&truth.values) {
        let error = (goal.value.unwrap().to_f64() - value).abs();
        assert!(
            error <= 1e-6 * value.abs().max(1.0) || goal.bound.to_f64() == 0.0,
            "{case}: {value}"
        );
    }
    assert!(solution.goals.iter().all(|goal| goal.proven && goal.value == Some(goal.bound)));
}

/// A search that is stopped at once must still give true bounds.
fn check_hasty_bounds(problem: &Problem, truth: &Truth, case: &str) {
    let mut hasty = options(None);
    hasty.time_limit = Some(std::time::Duration::ZERO);
    let solution = solve(problem, &hasty).unwrap();
    assert!(solution.status != Status::Infeasible || truth.optima.is_empty(), "{case}");
    if let (Some(first), Some(&best)) = (solution.goals.first(), truth.values.first()) {
        let excess =
            (first.bound.to_f64() - best) * if first.goal.is_maximised() { -1.0 } else { 1.0 };
        assert!(excess <= 1e-6 * best.abs().max(1.0), "{case}");
    }
}

/// A small problem is often settled before any argument is tried, so they are asked for here.
fn check_arguments(problem: &Problem, truth: &Truth, case: &str) {
    let Some(best) = truth.optima.first() else { return };
    let costs = problem.costs(&problem.accept(best.clone()).unwrap());
    for held in 0..=costs.len() {
        assert_eq!(refutation(problem, &costs[..held]), None, "{case}");
    }
}

fn stored(part: Option<Part>) -> Part {
    serde_json::from_str(&serde_json::to_string(&part.unwrap()).unwrap()).unwrap()
}

/// Whether the problem has a numbering.
fn check_case(seed: u64, draw: fn(&mut Pcg64Mcg) -> Problem) -> bool {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let problem = &draw(&mut random);
    let (truth, case) = (brute_force(problem), &format!("seed {seed}: {}", describe(problem)));
    let solution = solve(problem, &options(None)).unwrap();
    if truth.is_close_call {
        return solution.die.is_some();
    }
    check_solution(&truth, &solution, case);
    check_hasty_bounds(problem, &truth, case);
    check_arguments(problem, &truth, case);

    let total = truth.optima.len() as u64;
    let expected = [total, truth.classes(false), truth.classes(true)];
    assert_eq!(counts(&count(problem, &options(None)).unwrap()), expected, "{case}");
    let (list_count, numberings) = listed(problem, &options(None));
    assert_eq!(counts(&list_count), expected, "{case}");
    let images = numberings.iter().flat_map(|labels| truth.images(labels, true));
    assert_eq!(numberings.len() as u64, expected[2], "{case}");
    assert!(images.collect::<BTreeSet<Vec<i64>>>() == truth.optima, "{case}");

    let of = random.random_range(1..=4);
    let shards = (1..=of).rev().map(|index| options(Some(Shard::new(index, of).unwrap())));
    let parts = shards.clone().map(|shard| stored(solve(problem, &shard).unwrap().part));
    let merged = merge_solutions(problem, &parts.collect_vec()).unwrap();
    check_solution(&truth, &merged, case);
    let labels = |solution: &Solution| solution.die.as_ref().map(|die| die.labels().to_vec());
    assert_eq!(labels(&merged), labels(&solution), "{case}");
    let results = shards.map(|shard| listed(problem, &shard));
    let (parts, lists): (Vec<_>, _) =
        results.map(|(count, list)| (stored(count.part), list)).unzip();
    assert_eq!(counts(&merge_counts(problem, &parts).unwrap()), expected, "{case}");
    assert!(merge_lists(problem, &parts, lists).unwrap() == numberings, "{case}");
    total > 0
}

/// How many of some problems have a numbering, and of how many.
fn check_cases(draw: fn(&mut Pcg64Mcg) -> Problem) -> (u64, u64) {
    let cases = crate::cases(700);
    ((0..cases).into_par_iter().filter(|&seed| check_case(seed, draw)).count() as u64, cases)
}

#[test]
fn search_agrees_with_enumeration() {
    let (feasible, cases) = check_cases(random_problem);
    assert!(
        feasible > cases / 2 && feasible < cases * 9 / 10,
        "{feasible} of {cases} are feasible"
    );
}

#[test]
fn puzzles_agree_with_enumeration() {
    let (feasible, cases) = check_cases(random_puzzle);
    assert!(
        feasible > cases / 3 && feasible < cases * 9 / 10,
        "{feasible} of {cases} are feasible"
    );
}
