//! Puzzles with published answers, and the odds. The values were computed with other programs.

use std::time::Duration;

use dicewright_core::{Family, Kinds, On, Places, Problem, catalogue, notation};
use dicewright_search::{Argument, Options, Status, count, refutation, solve};
use itertools::Itertools;

use crate::{listed, problem};

fn puzzle(shape: &str, on: impl Into<Kinds>, labels: &str, rules: &str, goals: &str) -> Problem {
    let places = Places::new(catalogue::shape(shape).unwrap(), on).unwrap();
    let problem = Problem::new(places).with_labels(notation::labels_or_symbols(labels).unwrap().1);
    let problem = problem.unwrap().require(&notation::rules(rules, &[]).unwrap()).unwrap();
    problem.minimise(&notation::goals(goals, &[]).unwrap()).unwrap()
}

#[test]
fn counts() {
    for (shape, on, labels, rules, total) in [
        ("d6", On::Edges, "1..12", "face=26", 960),
        ("d6", On::Edges, "1..12", "vertex:equal", 0),
        ("d6", On::Vertices, "1..8", "face:equal", 144),
        ("d6", On::Vertices, "1..8", "face:distinct", 13_584),
        ("d6", On::Vertices, "0..7", "edge:prime", 48),
        ("d6", On::Vertices, "1..9", "face:equal", 528),
        ("d8", On::Faces, "1..8", "apart:cyclic", 480),
        ("d20", On::Faces, "1..5x4", "vertex:unlike", 240),
        ("d12", On::Faces, "1..6x2", "neighbor:unlike,edge:unlike", 720),
        ("d20", On::Faces, "1..20", "edge:gap=7", 27_120),
        ("d4", On::Vertices, "0..6", "edge.difference:distinct", 48),
        ("d6", On::Vertices, "0..12", "edge.difference:distinct", 2_592),
        ("d6", On::Vertices, "1..8", "face:progression", 624),
        ("antiprism-14", On::Faces, "1..14", "vertex:gap=2", 0),
        ("truncated-icosahedron", On::Faces, "1..32", "vertex:equal", 0),
        ("truncated-icosahedron", On::Vertices, "1..60", "face:equal", 0),
    ] {
        let count = count(&puzzle(shape, on, labels, rules, "none"), &Options::default()).unwrap();
        assert_eq!((count.exact, count.total.to_u64()), (true, Some(total)), "{shape} {rules}");
        assert!(count.nodes < 300_000, "{shape} {rules}: {} nodes", count.nodes);
    }
}

#[test]
fn optima() {
    for (shape, labels, rules, goal, value) in [
        ("cuboctahedron", "1..14", "vertex:equal", "vertex:highest", "28"),
        ("d6", "sword:3,shield:2,skull", "none", "edge:clashes", "2"),
        ("d12", "sword:6,shield:4,skull:2", "none", "edge:clashes", "6"),
        ("d14", "1..7x2", "none", "max:opposite:clashes", "7"),
        ("d8", "1..8", "opposite", "odds:squared", "5"),
        ("d12", "1..12", "opposite", "odds:squared", "8.348736"),
        ("d20", "1..20", "opposite", "odds:squared", "7.012772"),
    ] {
        let solution =
            solve(&puzzle(shape, On::Faces, labels, rules, goal), &Options::default()).unwrap();
        assert_eq!(solution.status, Status::Optimal, "{shape} {goal}");
        assert_eq!(solution.goals[0].bound.to_string(), value, "{shape} {goal}");
    }
}

#[test]
fn the_odds_choose_two_of_the_six_perfect_d20s() {
    let perfect = problem("d20", "opposite", "vertex:squared neighbor:squared odds:squared");
    let (count, numberings) = listed(&perfect, &Options::default());
    assert_eq!((numberings.len(), count.goals[2].bound.to_string()), (2, "12.076393".into()));
}

#[test]
fn a_football_can_be_magic() {
    let football = puzzle("truncated-icosahedron", On::Vertices, "1..60", "face", "none");
    let found = solve(&football, &Options::default()).unwrap().die.unwrap();
    let sums = found.sums(Family::Face).into_iter().sorted().dedup();
    assert_eq!(sums.collect_vec(), [152, 153, 183]);
}

#[test]
fn like_symbols_are_spread_out() {
    let pairs = puzzle("d12", On::Faces, "a:2,b:2,c:2,d:2,e:2,f:2", "none", "edge:clashes");
    let die = solve(&pairs, &Options::default()).unwrap().die.unwrap();
    let opposites = die.places().groups(Family::Opposite);
    assert!(opposites.iter().all(|pair| die.labels()[pair[0]] == die.labels()[pair[1]]));
}

#[test]
fn a_tetrahedron_has_total_labellings_that_are_magic_at_its_vertices_only() {
    let on: Kinds = "vertices,edges".parse().unwrap();
    let counted = |rule| {
        let count = count(&puzzle("d4", on, "1..10", rule, "none"), &Options::default()).unwrap();
        [count.total, count.up_to_reflection].map(|number| number.to_u64().unwrap())
    };
    assert_eq!((counted("vertex:equal"), counted("edge:equal")), ([336, 14], [0, 0]));
}

#[test]
fn arguments_and_even_shares_leave_little_to_search() {
    const THREE: &str = "a:15,b:10,c:5";
    for (shape, on, labels, rules, goal, value) in [
        ("cuboctahedron", On::Edges, "1..24", "vertex:distinct", "vertex:highest", "56"),
        ("truncated-cube", On::Edges, "1..36", "face:distinct", "face:highest", "127"),
        ("truncated-octahedron", On::Vertices, "1..24", "edge:distinct", "edge:highest", "43"),
        ("d30", On::Vertices, "1..32", "none", "edge:highest", "35"),
        ("rhombicuboctahedron", On::Faces, "1..26", "none", "edge:highest", "30"),
        ("truncated-cube", On::Vertices, "1..24", "none", "edge:highest", "33"),
        ("icosidodecahedron", On::Vertices, THREE, "none", "edge:clashes", "10"),
        ("d20", On::Edges, THREE, "none", "vertex+face:clashes", "42"),
    ] {
        let options = crate::options(|options| options.time_limit = Some(Duration::from_secs(300)));
        let solution = solve(&puzzle(shape, on, labels, rules, goal), &options).unwrap();
        assert_eq!(solution.status, Status::Optimal, "{shape} {goal}");
        assert_eq!(solution.goals[0].bound.to_string(), value, "{shape} {goal}");
        assert!(solution.nodes < 2_000_000, "{shape} {goal}: {} nodes", solution.nodes);
    }
    for (shape, on, labels, rules) in [
        ("d12", On::Edges, "1..30", "vertex:prime,face:prime"),
        ("rhombicuboctahedron", On::Vertices, "1..24", "neighbor:prime"),
    ] {
        let problem = puzzle(shape, on, labels, rules, "none");
        assert_eq!(refutation(&problem, &[]), Some(Argument::Parity), "{shape}");
    }
}

#[test]
fn copies_of_a_label_leave_room_for_each_other_on_a_spindown() {
    let problem = puzzle("d20", On::Faces, "1..2x10", "spindown", "none");
    let count = count(&problem, &Options::default()).unwrap();
    let shape = problem.shape();
    let keeps = |twos: &Vec<usize>| {
        (0..20).all(|face| {
            twos.contains(&face) || shape.neighbors(face).iter().any(|other| twos.contains(other))
        })
    };
    assert_eq!(count.total.to_u64(), Some((0..20).combinations(10).filter(keeps).count() as u64));
    assert!(count.nodes < 1_000_000, "{} nodes", count.nodes);
}
