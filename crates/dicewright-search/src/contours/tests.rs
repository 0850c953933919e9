//! The shortest path, against brute force.

use dicewright_core::Problem;
use itertools::Itertools;

use super::Contours;
use crate::Options;
use crate::bound_tests::{every_value, problem};
use crate::exact::Tree;
use crate::instance::{Formulation, Instance};
use crate::run::{Run, rounds};

/// The bound after each round, when the best numbering known costs `cost`.
fn bounds(instance: &Instance, cost: i128) -> Vec<i128> {
    let (tree, options) = (Tree::new(instance, None), Options::default());
    let (run, mut bound) = (Run::new(&options), 0);
    let mut contours = Contours::new(&tree, &instance.goals()[0]).unwrap();
    let round = |work| {
        contours.round(&run, &mut bound, cost, work / 64);
        bound
    };
    rounds().take(26).map(round).collect()
}

fn costs(problem: &Problem) -> Vec<i128> {
    let instance = Instance::new(Formulation::new(problem)).unwrap();
    every_value(&instance).into_iter().dedup().collect()
}

#[test]
fn the_bound_rises_to_the_least_cost_and_no_further() {
    let dice = [
        ("d4", "1..4", "none"),
        ("d6", "1..6", "opposite"),
        ("d6", "1,1,2,2,3,3", "none"),
        ("d8", "1..8", "none"),
        ("d8", "1,2,3,5,8,13,21,34", "none"),
        ("d8", "-9,-4,-4,0,0,1,7,9", "none"),
        ("prism-7", "0..6", "none"),
        ("pyramid-7", "-7,-3,-1,0,3,3,5", "none"),
        ("truncated-tetrahedron", "1..7,1000000", "none"),
        ("d10", "1..10", "opposite"),
        ("d12", "1..3x4", "none"),
        ("d12", "-5,-5,-2,-1,0x4,1,2,5,5", "opposite"),
        ("d14", "-20,-9..-5,-1,1,5..9,20", "opposite"),
        ("rhombic-dodecahedron", "1..12", "opposite"),
    ];
    let goals = ["edge:absolute", "edge+opposite:absolute"];
    for ((shape, labels, rules), goal) in dice.into_iter().cartesian_product(goals) {
        if goal.contains("opposite") && !shape.starts_with('d') || shape == "d4" && goal != goals[0]
        {
            continue;
        }
        let problem = problem(shape, labels, rules, "", goal);
        let (instance, costs) =
            (Instance::new(Formulation::new(&problem)).unwrap(), costs(&problem));
        for known in [0, 1, costs.len() - 1].map(|rank| costs[rank.min(costs.len() - 1)]) {
            let bounds = bounds(&instance, known);
            assert!(bounds.is_sorted(), "{shape} {labels} {goal}");
            assert_eq!(bounds.last(), Some(&costs[0]), "{shape} {labels} {goal} from {known}");
        }
    }
}

#[test]
fn pins_leave_the_bound_true() {
    for (shape, rules, pins) in [("d8", "none", "0=8 1=7"), ("d12", "opposite", "0=12 1=11 2=6")] {
        let labels = format!("1..{}", &shape[1..]);
        let pinned = problem(shape, &labels, rules, pins, "edge:absolute");
        let (instance, known) = (Instance::new(Formulation::new(&pinned)).unwrap(), costs(&pinned));
        let free = costs(&problem(shape, &labels, rules, "", "edge:absolute"));
        assert_eq!(bounds(&instance, known[0]).last(), Some(&free[0]), "{shape}");
    }
}
