//! The built-in best dice, scored afresh.

use dicewright::core::{Family, Problem, Rule, catalogue};
use dicewright::search::{Options, count, solve};
use serde_json::Value;

use crate::json;

pub(crate) fn entries() -> Vec<Value> {
    serde_json::from_str(include_str!("../../../dicewright-commands/data/atlas.json")).unwrap()
}

fn problem(entry: &Value) -> Problem {
    Problem::new(catalogue::shape(entry["shape"].as_str().unwrap()).unwrap())
}

#[test]
fn it_has_every_named_shape_and_the_d100() {
    let entries = entries();
    for shape in catalogue::ENTRIES.iter().map(|entry| entry.name).chain(["sphere-100"]) {
        assert!(entries.iter().any(|entry| entry["shape"] == shape), "{shape}");
    }
}

#[test]
fn every_entry_keeps_its_rules_and_has_the_values_that_it_claims() {
    let page = include_str!("../../../../docs/atlas.md");
    for entry in entries() {
        let name = format!("balanced-{}", entry["name"].as_str().unwrap());
        let report = json(&format!("check {name}"));
        assert_eq!(report["labels"], entry["labels"], "{name}");
        problem(&entry).accept(serde_json::from_value(entry["labels"].clone()).unwrap()).unwrap();

        let row = page.lines().find(|row| row.starts_with(&format!("| `{name}`"))).unwrap();
        let cells = row.split('|').skip(5).map(|cell| cell.trim().replace(',', ""));
        let goals = entry["goals"].as_array().unwrap();
        for ((goal, family), cell) in goals.iter().zip(["vertex", "neighbor"]).zip(cells) {
            let (value, bound) = (&goal["value"], &goal["bound"]);
            assert_eq!(&report["families"][family]["squared"], value, "{name}");
            assert!(bound.as_f64() <= value.as_f64() && goal["proven"] == (bound == value));
            let shown = if bound == value {
                format!("**{value}**")
            } else {
                format!("{value} (bound {bound})")
            };
            assert_eq!(cell, shown, "{name}");
        }
        if report["rules"]["vertex"] == true {
            assert_eq!(entry["perfect_vertex_sums"]["possible"], true, "{name}");
        }
    }
}

#[test]
fn the_small_entries_are_proven_again() {
    for entry in entries().iter().filter(|entry| entry["labels"].as_array().unwrap().len() <= 30) {
        let best = problem(entry).minimise(Problem::DEFAULT_GOALS).unwrap();
        let solution = solve(&best, &Options::default()).unwrap();
        for (found, stored) in solution.goals.iter().zip(entry["goals"].as_array().unwrap()) {
            assert_eq!(Some(found.bound.to_f64()), stored["value"].as_f64(), "{}", entry["name"]);
        }
        let rules = [best.rules(), &[Rule::balanced(Family::Vertex)]].concat();
        let perfect = count(&problem(entry).require(&rules).unwrap(), &Options::default()).unwrap();
        let stored = &entry["perfect_vertex_sums"]["up_to_reflection"];
        assert_eq!(stored, &perfect.up_to_reflection.to_string(), "{}", entry["name"]);
    }
}

#[test]
fn an_unproven_result_names_the_atlas_when_that_is_better() {
    let hasty = |die: &str| crate::run(&format!("solve d120 --time-limit 1e-9 {die}")).exits(0);
    hasty("").says("the atlas's balanced-d120 does better, with vertex:squared 0 and");
    assert!(!hasty("--start balanced-d120").stdout.contains("the atlas's"));
}
