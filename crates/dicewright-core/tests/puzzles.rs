//! The puzzles' shapes and notation.

use dicewright_core::{Die, Rule, catalogue, notation};
use itertools::Itertools;

#[test]
fn archimedean_solids_and_prisms_have_equal_edges_and_like_vertices() {
    let named = catalogue::ARCHIMEDEAN.iter().map(|entry| (entry.name, entry.faces));
    for (name, faces) in named.chain([("prism-5", 5), ("prism-12", 12), ("antiprism-10", 10)]) {
        let shape = catalogue::shape(name).unwrap();
        let corners = shape.geometry().unwrap().vertices();
        let length = |[a, b]: [usize; 2]| {
            (0..3).map(|i| (corners[a][i] - corners[b][i]).powi(2)).sum::<f64>()
        };
        let (least, most) =
            shape.edges().iter().map(|edge| length(edge.vertices)).minmax().into_option().unwrap();
        let images = shape.symmetries().iter().map(|map| map.vertex(0)).unique().count();
        assert_eq!((shape.face_count(), images), (faces, corners.len()), "{name}");
        assert!(most - least < 1e-9, "{name}");
    }
}

#[test]
fn a_huge_fraction_is_written_exactly() {
    let die = Die::new(catalogue::shape("d4").unwrap(), vec![0, 1, 3, 999_999_999]).unwrap();
    let value = die.value("vertex:squared".parse().unwrap()).unwrap();
    assert_eq!(value.to_string(), "749999996500000008.75");
}

#[test]
fn rules_and_goals_are_read_and_written_back() {
    let rules = "face=26 edge=-3..4 vertex:gap=2 neighbor:unlike face:prime apart:cyclic face";
    assert_eq!(
        notation::rules(&rules.replace('=', " = ").to_uppercase(), &[]).unwrap().iter().join(" "),
        rules
    );
    let goals = "max:vertex+face:highest edge:clashes odds:squared";
    assert_eq!(notation::goals(goals, &[]).unwrap().iter().join(" "), goals);
    for rule in ["face=3..1", "edge:gap=-1", "edge:gap", "ring=3", "face=99999999999999999999"] {
        assert!(rule.parse::<Rule>().is_err(), "{rule}");
    }
}

/// Groups files and pins rely on the order of faces, vertices and edges, so it must never change.
#[test]
fn the_order_of_places_is_fixed() {
    let named = catalogue::ENTRIES.iter().chain(catalogue::ARCHIMEDEAN).map(|entry| entry.name);
    let line = |name| {
        let shape = catalogue::shape(name).unwrap();
        let edges =
            shape.edges().iter().flat_map(|edge| edge.vertices.into_iter().chain(edge.faces));
        format!(
            "{name} {:08x}\n",
            edges.fold(0_u32, |hash, index| hash.wrapping_mul(31).wrapping_add(index as u32))
        )
    };
    let found: String = named.chain(["prism-7", "antiprism-10", "d14", "d16"]).map(line).collect();
    assert!(found.lines().eq(include_str!("place-order.txt").lines()), "\n{found}");
}
