//! The search, through its public interface.

mod brute_force;
mod certificates;
mod known_values;
mod oracle;
mod puzzles;
mod random;
mod runs;
mod tolerance;

use std::ops::ControlFlow;

use dicewright_core::{Problem, catalogue, notation};
use dicewright_search::{Count, Options, list};

fn problem(shape: &str, rules: &str, goals: &str) -> Problem {
    let problem = Problem::new(catalogue::shape(shape).unwrap());
    let problem = problem.require(&notation::rules(rules, &[]).unwrap()).unwrap();
    problem.minimise(&notation::goals(goals, &[]).unwrap()).unwrap()
}

fn options(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

/// How many random cases a test tries.
fn cases(usual: u64) -> u64 {
    std::env::var("DICEWRIGHT_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

fn listed(problem: &Problem, options: &Options) -> (Count, Vec<Vec<i64>>) {
    let mut all = Vec::new();
    let each = |labels: &[i64]| {
        all.push(labels.to_vec());
        ControlFlow::Continue(())
    };
    (list(problem, options, each).unwrap(), all)
}
