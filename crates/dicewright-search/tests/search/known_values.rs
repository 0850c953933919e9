//! Values established by other programs or in print. The node limits guard the bounds' strength.

use dicewright_core::{Family, Labels, Place, Problem, catalogue};
use dicewright_search::{Options, Status, count, solve};
use itertools::Itertools;

use crate::problem;

#[test]
fn optima() {
    for (shape, rules, goals, values, most_nodes) in [
        ("d4", "none", "vertex:squared", "5", 10),
        ("d6", "opposite", "vertex:squared", "70", 10),
        ("d8", "opposite", "vertex:squared", "40", 50),
        ("d10", "opposite", "vertex:squared", "19", 100),
        ("d12", "opposite", "vertex:squared", "77", 100),
        ("d12", "none", "vertex:absolute", "34", 150_000),
        ("d12", "none", "vertex:squared", "77", 500),
        ("d12", "none", "vertex:worst", "3.5", 5000),
        ("d12", "none", "vertex:misses vertex:absolute", "8 34", 400_000),
        ("rhombic-dodecahedron", "opposite", "vertex:squared", "4", 100),
        ("d18", "none", "vertex:squared", "21", 25_000),
        ("d20", "opposite", "vertex:squared neighbor:squared", "3 5", 4000),
        ("deltoidal-icositetrahedron", "opposite", "vertex:squared", "82", 15_000),
        ("deltoidal-icositetrahedron", "opposite", "vertex:absolute", "28", 100_000),
        ("deltoidal-icositetrahedron", "none", "vertex:squared", "2", 50_000),
        ("d24", "opposite", "vertex+neighbor:squared", "206", 5000),
        ("pentagonal-icositetrahedron", "none", "vertex:squared", "648", 1_000_000),
        ("d30", "opposite", "vertex+neighbor:squared", "8992", 100_000),
        ("triakis-octahedron", "opposite", "edge:misses", "36", 100_000),
        ("d14", "none", "edge:misses", "21", 100_000),
        ("d24", "none", "edge:misses", "24", 1_000_000),
        ("d30", "opposite", "neighbor:misses", "10", 1_000_000),
        ("d20", "none", "edge:worst", "6", 500_000),
        ("deltoidal-icositetrahedron", "opposite", "vertex+neighbor:absolute", "150", 1_000_000),
        // Local search alone finds these. Their proofs need contours or bisection to end so soon.
        ("d20", "none", "edge:absolute", "88", 10_000),
        ("d48", "opposite", "edge:absolute", "256", 20_000),
        ("d30", "opposite", "neighbor:worst", "11", 300_000),
        ("d24", "none", "edge:squared", "174", 15_000_000),
    ] {
        let solution = solve(&problem(shape, rules, goals), &Options::default()).unwrap();
        assert_eq!(solution.status, Status::Optimal, "{shape} {goals}");
        assert_eq!(solution.goals.iter().map(|goal| goal.value.unwrap()).join(" "), values);
        assert!(solution.nodes <= most_nodes, "{shape} {goals}: {} nodes", solution.nodes);
    }
}

#[test]
fn one_far_label_does_not_blunt_a_bound() {
    for far in [100, 10_000, 1_000_000] {
        let labels = Labels::new((1..14).chain([far]).collect::<Vec<i64>>()).unwrap();
        let problem = problem("d14", "none", "vertex:absolute").with_labels(labels).unwrap();
        let solution = solve(&problem, &Options::default()).unwrap();
        assert!(solution.status == Status::Optimal && solution.nodes < 500_000, "{far}");
    }
}

#[test]
fn perfect_vertex_sums() {
    let solved = |shape| solve(&problem(shape, "opposite,vertex", "none"), &Options::default());
    let possible = "d20 d24 triakis-octahedron d30 d48 triakis-icosahedron pentakis-dodecahedron";
    for shape in possible.split(' ') {
        assert_eq!(solved(shape).unwrap().status, Status::Optimal, "{shape}");
    }
    for shape in "d6 d8 d10 d12 rhombic-dodecahedron deltoidal-icositetrahedron d60".split(' ') {
        let solution = solved(shape).unwrap();
        assert_eq!(solution.status, Status::Infeasible, "{shape}");
        assert!(solution.nodes < 100_000, "{shape}: {} nodes", solution.nodes);
    }
    let d120 = solved("d120").unwrap().die.unwrap();
    let sums = |family| d120.sums(family).into_iter().sorted().dedup().collect_vec();
    assert_eq!((sums(Family::Opposite), sums(Family::Vertex)), (vec![121], vec![242, 363, 605]));
}

#[test]
fn zero_moments_on_large_dice() {
    for shape in ["d30", "d48", "d60", "triakis-icosahedron", "d120"] {
        let solution = solve(&problem(shape, "moment", "none"), &Options::default()).unwrap();
        assert_eq!(solution.die.unwrap().moment(), Some(0.0), "{shape}");
        assert!(solution.nodes < 100_000, "{shape}: {} nodes", solution.nodes);
    }
}

#[test]
fn opposite_pairs_rule_out_a_zero_moment_on_some_dice() {
    for shape in ["d20", "d30", "d60"] {
        let solution =
            solve(&problem(shape, "opposite,moment", "none"), &Options::default()).unwrap();
        assert_eq!((solution.status, solution.nodes), (Status::Infeasible, 0), "{shape}");
    }
}

#[test]
fn counts() {
    for (shape, rules, goals, expected) in [
        ("d4", "none", "none", "24 2 1"),
        ("d6", "none", "none", "720 30 15"),
        ("d8", "none", "none", "40320 1680 840"),
        ("d12", "none", "none", "479001600 7983360 3991680"),
        ("d20", "none", "none", "2432902008176640000 40548366802944000 20274183401472000"),
        ("d8", "vertex", "none", "144 6 3"),
        ("d8", "moment", "none", "144 6 3"),
        ("d20", "opposite", "none", "3715891200 61931520 30965760"),
        ("d20", "opposite,vertex", "none", "1560 26 13"),
        ("d20", "opposite,vertex,neighbor", "none", "720 12 6"),
        ("d30", "opposite,vertex", "none", "360 6 3"),
        ("d8", "spindown", "none", "144 6 3"),
        ("d20", "spindown", "none", "3240 54 27"),
        ("d12", "none", "vertex:absolute", "2640 44 22"),
        ("d12", "none", "vertex:squared", "120 2 1"),
        ("d12", "none", "vertex:misses vertex:absolute", "120 2 1"),
    ] {
        let count = count(&problem(shape, rules, goals), &Options::default()).unwrap();
        let found = format!("{} {} {}", count.total, count.up_to_rotation, count.up_to_reflection);
        assert_eq!((count.exact, found.as_str()), (true, expected), "{shape} {rules} {goals}");
    }
}

#[test]
fn formulas_need_no_search_on_the_largest_shapes() {
    let d120 = count(&problem("d120", "opposite", "none"), &Options::default()).unwrap();
    // 60! * 2^60 = 9.5934...e99
    let total = d120.total.to_string();
    assert_eq!((d120.exact, d120.nodes, total.len(), &total[..5]), (true, 0, 100, "95934"));

    let labels = (0..1000).map(|face| face % 10).collect();
    let tens = Problem::new(catalogue::shape("d1000").unwrap())
        .with_labels(Labels::new(labels).unwrap())
        .unwrap();
    let tens = count(&tens, &Options::default()).unwrap();
    assert!(tens.exact && tens.nodes == 0 && tens.up_to_reflection < tens.up_to_rotation);
}

#[test]
fn spindowns_and_scattered_labels_on_large_dice() {
    for (shape, rule) in
        ["d30", "d60", "d120", "sphere-100"].iter().cartesian_product(["spindown", "apart"])
    {
        let solution = solve(&problem(shape, rule, "none"), &Options::default()).unwrap();
        assert_eq!(solution.status, Status::Optimal, "{shape} {rule}");
        assert!(solution.nodes < 10_000, "{shape} {rule}: {} nodes", solution.nodes);
    }
    // Faces 0 and 20 do not touch, and on a d120 no path of 119 steps returns to its own colour.
    let d120 = problem("d120", "spindown", "none");
    let (shape, pinned) = (d120.shape(), d120.clone().pin(Place(0), 1).unwrap());
    let two_away = *shape.neighbors(shape.neighbors(0)[0]).iter().max().unwrap();
    for (face, label) in [(20, 2), (two_away, 120)] {
        let solution = solve(&pinned.clone().pin(Place(face), label).unwrap(), &Options::default());
        assert_eq!(solution.unwrap().status, Status::Infeasible);
    }
    let opposed = solve(&problem("d120", "opposite,spindown", "none"), &Options::default());
    assert_eq!(opposed.unwrap().status, Status::Infeasible);
}

#[test]
fn a_crystal_s_mirror_image_is_the_crystal_turned_over() {
    for (shape, rules, goals, expected) in [
        ("crystal-5", "apart", "none", [10, 1, 1]),
        ("crystal-5", "none", "odds:squared", [120, 12, 12]),
        ("crystal-3", "spindown", "none", [6, 1, 1]),
    ] {
        let found = count(&problem(shape, rules, goals), &Options::default()).unwrap();
        let counts = [found.total, found.up_to_rotation, found.up_to_reflection];
        assert_eq!(counts.map(|count| count.to_u64().unwrap()), expected, "{shape} {rules}");
    }
}
