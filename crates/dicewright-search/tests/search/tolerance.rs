//! The moment on shapes and labels for which rounding matters.

use dicewright_core::{Labels, Problem, Rule, Shape, catalogue, notation};
use dicewright_search::{Options, Shard, Status, count, merge_solutions, solve};

use crate::{options, problem};

/// A catalogue shape, turned askew and then rounded.
fn rounded(name: &str, decimals: i32) -> Shape {
    let (shape, scale) = (catalogue::shape(name).unwrap(), 10_f64.powi(decimals));
    let turn = nalgebra::Rotation3::from_euler_angles(0.3, 0.5, 0.7);
    let round = |&v: &[f64; 3]| {
        (turn * nalgebra::Vector3::from(v)).map(|x| (x * scale).round() / scale).into()
    };
    let vertices = shape.geometry().unwrap().vertices().iter().map(round).collect();
    Shape::new(name, vertices, shape.faces().into()).unwrap()
}

fn zero_moments(shape: Shape, labels: &str) -> (bool, Option<u64>) {
    let problem = Problem::new(shape)
        .with_labels(Labels::new(notation::labels(labels).unwrap()).unwrap())
        .unwrap();
    let count = count(&problem.require(&[Rule::Moment]).unwrap(), &Options::default()).unwrap();
    (count.exact, count.up_to_reflection.to_u64())
}

#[test]
fn rounded_coordinates_give_the_counts_of_exact_ones() {
    for (name, labels) in
        [("truncated-tetrahedron", "1..8"), ("prism-7", "1x5,2x2"), ("d8", "1..8")]
    {
        let exact = zero_moments(catalogue::shape(name).unwrap(), labels);
        assert!(exact.0 && exact.1 > Some(0), "{name}");
        assert_eq!(zero_moments(rounded(name, 6), labels), exact, "{name}");
        assert_eq!(zero_moments(rounded(name, 3).with_precision(5e-4), labels), exact, "{name}");
    }
    assert_eq!(zero_moments(rounded("truncated-tetrahedron", 6), "1..8").1, Some(6));
}

#[test]
fn turned_copies_of_a_rounded_die_are_one_class() {
    for shape in ["sphere-14", "sphere-16", "sphere-18"] {
        let count =
            count(&problem(shape, "opposite", "moment:squared"), &Options::default()).unwrap();
        assert_eq!((count.exact, count.up_to_reflection.to_u64()), (true, Some(1)), "{shape}");
    }
}

#[test]
fn a_tolerance_that_cannot_settle_the_question_proves_nothing() {
    let labels = notation::labels("-1000000000x3,1000000000x2,999999999,-1000000000,1000000000");
    let huge = Problem::new(catalogue::shape("d8").unwrap())
        .with_labels(Labels::new(labels.unwrap()).unwrap())
        .unwrap();
    assert_eq!(huge.require(&[Rule::Moment]).unwrap().stated_tolerances().len(), 1);

    let labels = notation::labels("-1000000000x30,1000000000x29,999999999").unwrap();
    let huge = Problem::new(catalogue::shape("d60").unwrap())
        .with_labels(Labels::new(labels).unwrap())
        .unwrap();
    let solution = solve(&huge.require(&[Rule::Moment]).unwrap(), &Options::default()).unwrap();
    assert_eq!(solution.status, Status::Feasible);
    assert!((solution.die.unwrap().moment().unwrap() - 1.0).abs() < 1e-3);

    let rough = rounded("prism-7", 2).with_precision(0.05);
    assert!(!zero_moments(rough, "1..7").0);
}

#[test]
fn parts_of_another_geometry_do_not_merge() {
    let of = |shape| {
        Problem::new(shape).minimise(&notation::goals("moment:squared", &[]).unwrap()).unwrap()
    };
    let shard = options(|options| options.shard = Some(Shard::new(1, 1).unwrap()));
    let part = solve(&of(rounded("prism-7", 2)), &shard).unwrap().part.unwrap();
    let error = merge_solutions(&of(rounded("prism-7", 3)), &[part]).unwrap_err();
    assert!(error.to_string().contains("another problem"), "{error}");
}
