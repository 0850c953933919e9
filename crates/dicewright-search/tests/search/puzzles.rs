//! Puzzles with published answers, and the odds. The values were computed with other programs.

use dicewright_core::{Family, On, Places, Problem, catalogue, notation};
use dicewright_search::{Options, Status, count, solve};
use itertools::Itertools;

use crate::{listed, problem};

fn puzzle(shape: &str, on: On, labels: &str, rules: &str, goals: &str) -> Problem {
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
