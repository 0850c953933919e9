//! Threads, stops, starts and shards.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use dicewright_core::{Labels, Places, Problem, catalogue, notation};
use dicewright_search::{
    Error, Options, Part, Shard, Status, count, list, merge_counts, merge_solutions, solve,
};
use itertools::Itertools;

use crate::{listed, options, problem};

fn stopped() -> Options {
    options(|options| options.stop = Some(Arc::new(AtomicBool::new(true))))
}

fn shard(index: u32, of: u32) -> Options {
    options(|options| options.shard = Some(Shard::new(index, of).unwrap()))
}

fn solved_parts(problem: &Problem, of: u32) -> Vec<Part> {
    (1..=of).map(|index| solve(problem, &shard(index, of)).unwrap().part.unwrap()).collect()
}

#[test]
fn results_do_not_depend_on_the_number_of_threads() {
    let threads = [1, 2, 7].map(|threads| options(|options| options.threads = threads));
    for problem in [
        problem("pentagonal-icositetrahedron", "none", "vertex:squared"),
        problem("pentakis-dodecahedron", "opposite,vertex", "none"),
        problem("d12", "none", "vertex:misses neighbor:worst"),
    ] {
        let solutions = threads.iter().map(|options| solve(&problem, options).unwrap());
        assert!(solutions.map(|s| (s.die.unwrap().labels().to_vec(), s.nodes)).all_equal());
    }
    let many = problem("d12", "apart", "none");
    let lists = threads.each_ref().map(|options| listed(&many, options));
    assert_eq!(lists[0].0.up_to_reflection.to_u64(), Some(lists[0].1.len() as u64));
    assert!(lists[0].1.len() > 1000 && lists.iter().map(|list| &list.1).all_equal());
}

#[test]
fn a_stopped_search_claims_no_proof() {
    let solution = solve(&problem("d60", "opposite", "vertex:squared"), &stopped()).unwrap();
    let goal = solution.goals[0];
    assert_eq!((solution.status, goal.proven), (Status::Feasible, false));
    assert!(goal.bound.to_f64() <= 44.0 && goal.value.unwrap().to_f64() >= 44.0);

    let solution = solve(&problem("d120", "opposite,vertex", "none"), &stopped()).unwrap();
    assert_eq!(solution.status, Status::Unknown);
    assert!(!count(&problem("d20", "apart", "none"), &stopped()).unwrap().exact);
    assert!(!count(&problem("d60", "opposite", "vertex:squared"), &stopped()).unwrap().exact);
}

#[test]
fn a_list_can_be_cut_short() {
    for (rules, exact) in [("opposite", true), ("opposite,vertex", true), ("apart", false)] {
        let mut seen = 0;
        let each = |_: &[i64]| {
            seen += 1;
            if seen < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let count = list(&problem("d20", rules, "none"), &Options::default(), each).unwrap();
        assert_eq!((seen, count.exact), (3, exact), "{rules}");
    }
}

#[test]
fn a_start_is_kept_until_it_is_beaten() {
    let hard = problem("pentagonal-icositetrahedron", "none", "vertex:squared");
    let best = solve(&hard, &Options::default()).unwrap().die.unwrap().labels().to_vec();
    let mut resumed = stopped();
    resumed.start = Some(best.clone());
    assert_eq!(solve(&hard, &resumed).unwrap().die.unwrap().labels(), best);

    resumed.start = Some(vec![1; 24]);
    assert!(matches!(solve(&hard, &resumed), Err(Error::Start(_))));
}

#[test]
fn shards_are_even_and_merge_into_one_run() {
    let hard = problem("pentagonal-icositetrahedron", "none", "vertex:squared");
    let solutions = (1..=3).map(|index| solve(&hard, &shard(index, 3)).unwrap()).collect_vec();
    assert!(solutions.iter().all(|solution| solution.status == Status::Feasible));
    let (least, most) = solutions.iter().map(|s| s.nodes).minmax().into_option().unwrap();
    assert!(most < 2 * least, "{least} to {most} nodes");

    let parts = solutions.into_iter().map(|solution| solution.part.unwrap()).collect_vec();
    let merged = merge_solutions(&hard, &parts).unwrap();
    let whole = solve(&hard, &Options::default()).unwrap();
    assert_eq!(merged.goals, whole.goals);
    assert_eq!(merged.die.unwrap().labels(), whole.die.unwrap().labels());
}

#[test]
fn an_unfinished_part_proves_nothing() {
    let hard = problem("pentagonal-icositetrahedron", "none", "vertex:squared neighbor:squared");
    let (mut parts, mut hasty) = (solved_parts(&hard, 2), stopped());
    hasty.shard = Some(parts[1].shard());
    parts[1] = solve(&hard, &hasty).unwrap().part.unwrap();
    let merged = merge_solutions(&hard, &parts).unwrap();
    assert!(!parts[1].is_finished() && merged.status == Status::Feasible);
    assert!(merged.goals.iter().all(|goal| !goal.proven));

    let perfect = problem("d30", "opposite,vertex", "none");
    let parts =
        [shard(1, 2), hasty].map(|options| count(&perfect, &options).unwrap().part.unwrap());
    assert!(!merge_counts(&perfect, &parts).unwrap().exact);
}

#[test]
fn merge_refuses_parts_that_are_not_one_whole() {
    let d10 = problem("d10", "none", "vertex:squared");
    let [a, b, c] = solved_parts(&d10, 3).try_into().unwrap();
    let halves = solved_parts(&d10, 2);
    let others = solved_parts(&problem("d10", "none", "edge:squared"), 3);
    let counted = count(&d10, &shard(3, 3)).unwrap().part.unwrap();
    for (parts, cause) in [
        (vec![], "no parts"),
        (vec![&a, &c], "part 2/3 is missing"),
        (vec![&a, &b, &b, &c], "part 2/3 is given twice"),
        (vec![&a, &halves[1]], "different splits"),
        (vec![&a, &b, &others[2]], "another problem"),
        (vec![&a, &b, &counted], "another command"),
    ] {
        let error = merge_solutions(&d10, &parts.into_iter().cloned().collect_vec()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    assert!(
        ["0/3", "4/3", "1", "1/0", "a/b", "1/100001"].iter().all(|s| s.parse::<Shard>().is_err())
    );
}

#[test]
fn a_stop_reaches_a_choice_that_takes_long_and_proves_nothing() {
    let places = Places::from(catalogue::shape("d20").unwrap());
    let rules = notation::rules("vertex:equal,neighbor:distinct", &[]).unwrap();
    let problem =
        Problem::new(places).with_labels(Labels::new((1..=1000).collect()).unwrap()).unwrap();
    let problem = problem.require(&rules).unwrap();
    let solution = solve(&problem, &stopped()).unwrap();
    assert!(solution.status == Status::Unknown && solution.nodes < 1000, "{solution:?}");
    assert!(!count(&problem, &stopped()).unwrap().exact);
}
