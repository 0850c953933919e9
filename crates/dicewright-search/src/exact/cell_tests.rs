//! The sharpest ellipsoid and its cells, against the plain walk and against brute force.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use itertools::Itertools;
use rayon::prelude::*;

use super::bounds::ellipsoid::Ellipsoid;
use super::{Method, Pruned, Tree, Walker};
use crate::Options;
use crate::bound_tests::{every_arrangement, problem};
use crate::instance::{Formulation, Instance};
use crate::run::{Run, rounds};

type Arrangements = BTreeSet<Vec<i64>>;

/// What a walk meets, and its work.
fn walk(tree: &Tree, limits: &[i128], ellipsoid: Option<Ellipsoid>) -> (Arrangements, u64) {
    let (options, mut walker) = (Options::default(), Walker::new(tree, Method::Ellipsoid));
    let (run, mut met, mut spent) = (Run::new(&options), Arrangements::new(), 0);
    if let Some(ellipsoid) = ellipsoid {
        walker.start_with(tree, Some(Arc::new(ellipsoid)));
    }
    for work in rounds() {
        spent += walker.round(tree, &run, limits, work, |pruned, branch, budget| {
            pruned.walk(branch, budget, |found: &mut Arrangements, arrangement| {
                found.insert(arrangement.to_vec());
                ControlFlow::Continue(())
            });
        });
        walker.frontier.harvest(|found| met.extend(found));
        if walker.frontier.is_done() {
            break;
        }
    }
    (met, spent)
}

#[test]
fn the_sharpest_ellipsoid_loses_no_arrangement() {
    let dice = [
        ("d12", "1..12", "none", "0=5 1=12 4=2 7=9"),
        ("d8", "1,2,3,5,8,13,21,34", "none", ""),
        ("prism-7", "0..6", "none", ""),
        ("d10", "1..10", "opposite", ""),
        ("d14", "1..14", "opposite", "0=14"),
        ("d14", "-20,-9..-5,-1,1,5..9,20", "opposite", "3=7"),
        ("rhombic-dodecahedron", "1..12", "opposite", ""),
        ("d20", "1..20", "opposite", "0=20 1=8 3=4 5=2"),
    ];
    let goals = [
        "vertex:squared",
        "neighbor:squared",
        "edge:squared",
        "vertex+neighbor:squared",
        "vertex:absolute",
        "neighbor:worst",
        "vertex:squared,neighbor:squared",
        "vertex:worst,edge:squared",
        "neighbor:squared,moment:squared",
    ];
    let cases = dice.into_iter().cartesian_product(goals).collect_vec();
    let has_valley =
        cases.into_par_iter().flat_map_iter(|((shape, labels, rules, pins), goals)| {
            let problem = problem(shape, labels, rules, pins, goals);
            let instance = Instance::new(Formulation::new(&problem)).unwrap();
            // With the identity alone, the walk must meet every arrangement.
            let whole = Tree::with_group(&instance, problem.symmetries()[..1].to_vec(), None);
            let (tree, all) = (Tree::new(&instance, None), every_arrangement(&instance));
            let costs = |one: &Vec<i64>| {
                instance.goals().iter().map(|goal| goal.cost(&instance, one)).collect_vec()
            };
            let ranked = all.iter().map(costs).sorted().collect_vec();
            let mut unmet = ranked[0].clone();
            *unmet.last_mut().unwrap() /= 2;

            let mut has_valley = Vec::new();
            for (tree, limits) in [&whole, &tree].into_iter().cartesian_product([
                &unmet,
                &ranked[0],
                &ranked[all.len() / 300],
            ]) {
                let (order, has_cells) = (&tree.slot_plan().order, tree.suits_cells(limits.len()));
                let Some(sharpest) = Ellipsoid::sharpest(&instance, order, limits, has_cells)
                else {
                    continue;
                };
                // So small a die would never be given a great many cells.
                if sharpest.valley.as_ref().is_some_and(|valley| valley.cuts.len() > 16) {
                    continue;
                }
                has_valley.push(sharpest.valley.is_some());
                let expected = match tree.group.len() {
                    1 => all.iter().filter(|one| instance.within(limits, one)).cloned().collect(),
                    _ => walk(tree, limits, None).0,
                };
                assert_eq!(
                    walk(tree, limits, Some(sharpest)).0,
                    expected,
                    "{shape} {goals} {limits:?}"
                );
            }
            has_valley
        });
    let counts = has_valley.collect::<Vec<_>>().into_iter().counts();
    assert!(counts[&true] > 30 && counts[&false] > 20, "{counts:?}");
}

#[test]
fn the_estimate_of_a_walk_is_near_its_work() {
    let problem = problem("d20", "1..20", "none", "", "vertex+neighbor:squared");
    let instance = Instance::new(Formulation::new(&problem)).unwrap();
    let (tree, options, limits) = (Tree::new(&instance, None), Options::default(), vec![400]);
    let usual = Arc::new(Ellipsoid::new(&instance, &tree.slot_plan().order, vec![1.0]));
    let run = Run::new(&options);
    let pruned = Pruned::new(&tree, &run, Method::Ellipsoid, limits.clone(), Some(usual));
    let (estimate, work) = (pruned.estimated_work(1e9), walk(&tree, &limits, None).1 as f64);
    assert!(work > 1e5 && (work / 3.0..work * 3.0).contains(&estimate), "{estimate} for {work}");
}
