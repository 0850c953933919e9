//! The bounds under loose limits, where trees are large enough for all of them to come into play.

use std::ops::ControlFlow;

use dicewright_core::{Labels, Measure, Problem, catalogue, notation};
use itertools::Itertools;
use rayon::prelude::*;

use crate::Options;
use crate::cores::Cores;
use crate::exact::{Method, Tree, Walker};
use crate::index::Slot;
use crate::instance::{Formulation, Instance, absolute_bound};
use crate::run::{Run, rounds};

pub(crate) fn every_arrangement(instance: &Instance) -> Vec<Vec<i64>> {
    fn fill(
        instance: &Instance,
        slots: &[Slot],
        stock: &[i64],
        now: &mut [i64],
        all: &mut Vec<Vec<i64>>,
    ) {
        let Some((&slot, later)) = slots.split_first() else {
            return all.push(now.to_vec());
        };
        for &value in stock.iter().dedup() {
            let mut rest = stock.to_vec();
            for taken in [value, -value].iter().take(1 + usize::from(instance.paired)) {
                rest.remove(rest.binary_search(taken).unwrap());
            }
            now[slot] = value;
            fill(instance, later, &rest, now, all);
        }
    }
    let pinned =
        instance.pinned.iter().map(|level| level.map_or(0, |level| instance.values[level]));
    let (mut all, slots) = (Vec::new(), instance.free_slots().collect_vec());
    fill(instance, &slots, &instance.free_values, &mut pinned.collect_vec(), &mut all);
    all
}

/// The value of the one goal on every arrangement, ascending.
pub(crate) fn every_value(instance: &Instance) -> Vec<i128> {
    let all = every_arrangement(instance);
    all.iter().map(|one| instance.goals()[0].cost(instance, one)).sorted_unstable().collect()
}

fn arrangements_within(tree: &Tree, method: Method, limit: i128) -> usize {
    let (options, mut walker) = (Options::default(), Walker::<usize>::new(tree, method));
    let (run, mut total) = (Run::new(&options), 0);
    for work in rounds() {
        walker.round(tree, &run, &[limit], work, |pruned, branch, budget| {
            pruned.walk(branch, budget, |found, _| {
                *found += 1;
                ControlFlow::Continue(())
            });
        });
        walker.frontier.harvest(|found| total += found);
        if walker.frontier.is_done() {
            break;
        }
    }
    total
}

pub(crate) fn problem(shape: &str, labels: &str, rules: &str, pins: &str, goals: &str) -> Problem {
    let (shape, labels) = (catalogue::shape(shape).unwrap(), notation::labels(labels).unwrap());
    let mut problem = Problem::new(shape).with_labels(Labels::new(labels).unwrap()).unwrap();
    problem = problem.require(&notation::rules(rules, &[]).unwrap()).unwrap();
    problem = problem.minimise(&notation::goals(goals, &[]).unwrap()).unwrap();
    pins.split_whitespace().fold(problem, |problem, pin| {
        let (place, label) = notation::pin(&problem, pin).unwrap();
        problem.pin(place, label).unwrap()
    })
}

#[test]
fn no_bound_cuts_off_an_arrangement_within_its_limit() {
    let goals = ["vertex:squared", "vertex+neighbor:squared", "edge:squared", "moment:squared"];
    let others = [
        "vertex:absolute",
        "vertex+edge:absolute",
        "neighbor:worst",
        "vertex:misses",
        "vertex+edge:misses",
    ];
    let reversed =
        ["max:vertex:squared", "max:edge:absolute", "max:moment:squared", "max:vertex:worst"];
    let puzzles = ["odds:squared", "vertex:highest", "max:neighbor:misses", "edge:clashes"];
    let dice = [
        ("d12", "1..12", "none", "0=5 1=12 4=2"),
        ("triakis-tetrahedron", "1,2,3,4,4,6,9,9,15,16,20,31", "none", "0=1 5=16 7=3"),
        ("d20", "1..20", "opposite", "0=20 1=8 3=4"),
        ("d18", "-7..-1,0x2,1..7,-3,3", "opposite", "0=6 1=-2"),
    ];
    let all = goals.iter().chain(&others).chain(&reversed).chain(&puzzles);
    let cases = dice.iter().cartesian_product(all).collect_vec();
    cases.into_par_iter().for_each(|(&(shape, labels, rules, pins), goal)| {
        let problem = problem(shape, labels, rules, pins, goal);
        let instance = Instance::new(Formulation::new(&problem)).unwrap();
        let (tree, values) = (Tree::new(&instance, None), every_value(&instance));
        let (objective, case) = (&instance.goals()[0], format!("{shape} {goal}"));
        assert_eq!(tree.group.len(), 1, "{case}: the pins must leave no symmetry");
        if objective.minimised_measure() == Some(Measure::Absolute) {
            assert!(absolute_bound(&instance, &objective.weights) <= values[0], "{case}");
        }
        assert!(objective.root_bound(&instance) <= values[0], "{case}");
        assert!(
            values.iter().all(|&value| objective.round_up(&instance, value) == value),
            "{case}"
        );
        for limit in [values[0], values[values.len() / 1000], values[values.len() / 30]] {
            let expected = values.partition_point(|&value| value <= limit);
            for method in
                tree.methods(1).into_iter().chain([Method::Propagation]).unique_by(|&m| m as u8)
            {
                assert_eq!(
                    arrangements_within(&tree, method, limit),
                    expected,
                    "{case} within {limit} by {method:?}"
                );
            }
        }
    });
}

/// Small dice that keep some symmetry, with every family.
fn symmetric_problems(measure: &str) -> Vec<Problem> {
    let dice = [
        ("d8", "1..8", "none", ""),
        ("d8", "1,1,2,3,5,5,6,9", "none", ""),
        ("d8", "-3..3,7", "none", "2=0"),
        ("d8", "-1000000,-999999,-3,0,1,2,999998,1000000", "none", ""),
        ("prism-7", "0..6", "none", ""),
        ("trapezohedron-8", "1..8", "none", ""),
        ("d10", "1..10", "opposite", ""),
        ("d12", "1..12", "opposite", "0=3"),
        ("rhombic-dodecahedron", "-5..5,0", "opposite", ""),
        ("rhombic-dodecahedron", "1..12", "opposite", ""),
    ];
    let cases =
        dice.into_iter().cartesian_product(["vertex", "neighbor", "edge", "vertex+neighbor"]);
    let make = |((shape, labels, rules, pins), family)| {
        problem(shape, labels, rules, pins, &format!("{family}:{measure}"))
    };
    cases.map(make).collect()
}

#[test]
fn cores_raise_the_bound_to_the_fewest_misses_and_no_further() {
    for problem in [symmetric_problems("misses"), symmetric_problems("absolute")].concat() {
        let instance = Instance::new(Formulation::new(&problem)).unwrap();
        let (tree, least) = (Tree::new(&instance, None), every_value(&instance)[0]);
        // A better numbering ends a round early, and the best so far caps the bound.
        let bound_under = |best: i128| {
            let (options, mut bound) = (Options::default(), 0);
            let mut cores = Cores::new(&tree, &[instance.goals()[0].floor]).unwrap();
            for work in rounds().take(14) {
                cores.round(&Run::new(&options), &mut bound, best, work);
            }
            bound
        };
        let bound = bound_under(least).max(bound_under(least + 1));
        let is_misses = instance.goals()[0].minimised_measure() == Some(Measure::Misses);
        let case =
            format!("{} {:?} {}", problem.shape().name(), instance.labels, problem.goals()[0]);
        assert!(bound == least || bound < least && !is_misses, "{case}: {bound} and {least}");
    }
}

#[test]
fn halving_ranges_meets_one_numbering_of_each_class() {
    for problem in ["absolute", "worst", "squared"].map(symmetric_problems).concat() {
        let instance = Instance::new(Formulation::new(&problem)).unwrap();
        let (tree, values) = (Tree::new(&instance, None), every_value(&instance));
        let case =
            format!("{} {:?} {}", problem.shape().name(), instance.labels, problem.goals()[0]);
        let goal = &instance.goals()[0];
        if goal.minimised_measure() == Some(Measure::Absolute) {
            assert!(absolute_bound(&instance, &goal.weights) <= values[0], "{case}");
        }
        for limit in [values[0] - 1, values[0], values[values.len() / 10]]
            .into_iter()
            .filter(|_| !instance.has_repeats())
        {
            let expected = values.partition_point(|&value| value <= limit) / tree.group.len();
            assert_eq!(arrangements_within(&tree, Method::Bisection, limit), expected, "{case}");
        }
    }
}
