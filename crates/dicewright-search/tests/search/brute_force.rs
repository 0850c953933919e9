//! Every proof and count, against plain enumeration on random small problems.
//!
//! Set `DICEWRIGHT_CASES` to run more of them.

use std::collections::BTreeSet;

use crate::enumeration::{Truth, brute_force, describe, random_problem, slack, ticks};
use crate::listed;
use dicewright_core::Problem;
use dicewright_search::{
    Count, Options, Part, Shard, Solution, Status, count, merge_counts, merge_lists,
    merge_solutions, solve,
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

fn check_solution(problem: &Problem, truth: &Truth, solution: &Solution, case: &str) {
    let Some(die) = &solution.die else {
        assert!(truth.optima.is_empty(), "{case}");
        return assert_eq!(solution.status, Status::Infeasible, "{case}");
    };
    assert_eq!(solution.status, Status::Optimal, "{case}");
    assert!(truth.optima.contains(die.labels()), "{case}: {:?}", ticks(problem, die));
    assert!(solution.goals.iter().all(|goal| goal.proven && goal.value == Some(goal.bound)));
}

/// A search that is stopped at once must still give true bounds.
fn check_hasty_bounds(problem: &Problem, truth: &Truth, case: &str) {
    let mut hasty = options(None);
    hasty.time_limit = Some(std::time::Duration::ZERO);
    let solution = solve(problem, &hasty).unwrap();
    assert!(solution.status != Status::Infeasible || truth.optima.is_empty(), "{case}");
    if let (Some(first), Some(&least)) = (solution.goals.first(), truth.ticks.first()) {
        let optimum = problem.labels().value(first.goal, least + 2 * slack(first.goal));
        assert!(first.bound.to_f64() <= optimum.to_f64(), "{case}");
    }
}

fn stored(part: Option<Part>) -> Part {
    serde_json::from_str(&serde_json::to_string(&part.unwrap()).unwrap()).unwrap()
}

fn check_case(seed: u64) -> bool {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let problem = &random_problem(&mut random);
    let (truth, case) = (brute_force(problem), &format!("seed {seed}: {}", describe(problem)));
    let solution = solve(problem, &options(None)).unwrap();
    check_solution(problem, &truth, &solution, case);
    check_hasty_bounds(problem, &truth, case);

    let total = truth.optima.len() as u64;
    let expected = [total, truth.classes(problem, false), truth.classes(problem, true)];
    assert_eq!(counts(&count(problem, &options(None)).unwrap()), expected, "{case}");
    let (list_count, numberings) = listed(problem, &options(None));
    assert_eq!(counts(&list_count), expected, "{case}");
    let group = problem.symmetries();
    let images = numberings.iter().cartesian_product(&group);
    let images =
        images.map(|(labels, map)| (0..labels.len()).map(|f| labels[map.face(f)]).collect());
    assert_eq!(numberings.len() as u64, expected[2], "{case}");
    assert!(images.collect::<BTreeSet<Vec<i64>>>() == truth.optima, "{case}");

    let of = random.random_range(1..=4);
    let shards = (1..=of).rev().map(|index| options(Some(Shard::new(index, of).unwrap())));
    let parts = shards.clone().map(|shard| stored(solve(problem, &shard).unwrap().part));
    let merged = merge_solutions(problem, &parts.collect_vec()).unwrap();
    check_solution(problem, &truth, &merged, case);
    let labels = |solution: &Solution| solution.die.as_ref().map(|die| die.labels().to_vec());
    assert_eq!(labels(&merged), labels(&solution), "{case}");
    let results = shards.map(|shard| listed(problem, &shard));
    let (parts, lists): (Vec<_>, _) =
        results.map(|(count, list)| (stored(count.part), list)).unzip();
    assert_eq!(counts(&merge_counts(problem, &parts).unwrap()), expected, "{case}");
    assert!(merge_lists(problem, &parts, lists).unwrap() == numberings, "{case}");
    total > 0
}

#[test]
fn search_agrees_with_enumeration() {
    let cases = std::env::var("DICEWRIGHT_CASES").map_or(700, |cases| cases.parse().unwrap());
    let feasible = (0..cases).into_par_iter().filter(|&seed| check_case(seed)).count() as u64;
    assert!(
        feasible > cases / 2 && feasible < cases * 9 / 10,
        "{feasible} of {cases} are feasible"
    );
}
