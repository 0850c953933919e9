//! The catalogue, the notation and the plain scorer.

use dicewright_core::{
    Die, Family, Goal, Labels, On, Place, Places, Problem, Relation, Rule, Shape, catalogue,
    notation,
};
use itertools::Itertools;

fn shape(name: &str) -> Shape {
    catalogue::shape(name).unwrap()
}

fn die(name: &str, labels: &str) -> Die {
    Die::new(shape(name), notation::labels(labels).unwrap()).unwrap()
}

#[test]
fn fair_dice_have_their_textbook_counts() {
    // Name, vertices, symmetries and parallel pairs.
    for (name, expected) in [
        ("d4", (4, 24, 0)),
        ("d6", (8, 48, 3)),
        ("d8", (6, 48, 4)),
        ("d10", (12, 20, 5)),
        ("d12", (20, 120, 6)),
        ("d20", (12, 120, 10)),
        ("triakis-tetrahedron", (8, 24, 0)),
        ("rhombic-dodecahedron", (14, 48, 6)),
        ("triakis-octahedron", (14, 48, 12)),
        ("d24", (14, 48, 12)),
        ("deltoidal-icositetrahedron", (26, 48, 12)),
        ("pentagonal-icositetrahedron", (38, 24, 0)),
        ("d30", (32, 120, 15)),
        ("d48", (26, 48, 24)),
        ("triakis-icosahedron", (32, 120, 30)),
        ("pentakis-dodecahedron", (32, 120, 30)),
        ("d60", (62, 120, 30)),
        ("pentagonal-hexecontahedron", (92, 60, 0)),
        ("d120", (62, 120, 60)),
        ("D16", (10, 32, 8)),
        ("d18", (20, 36, 9)),
        ("bipyramid-10", (7, 20, 0)),
        ("trapezohedron-8", (10, 16, 0)),
    ] {
        let shape = shape(name);
        let groups = |family| Places::from(&shape).groups(family).len();
        let found = (groups(Family::Vertex), shape.symmetries().len(), groups(Family::Opposite));
        assert_eq!(found, expected, "{name}");
        assert_eq!(found.0 + shape.face_count(), shape.edges().len() + 2, "{name}");
        assert!(shape.is_fair(), "{name}");
    }
}

/// Pins and lists of labels rely on the order of faces, so it must never change.
#[test]
fn face_order_is_fixed() {
    let named = catalogue::ENTRIES.iter().map(|entry| entry.name);
    let families =
        ["d14", "d16", "bipyramid-10", "trapezohedron-8", "sphere-14", "sphere-100", "pyramid-6"];
    let line = |name| {
        let shape = shape(name);
        let neighbors = (0..shape.face_count()).map(|face| shape.neighbors(face).iter().join(","));
        format!("{name}: {}\n", neighbors.format(" "))
    };
    let found: String = named.chain(families).map(line).collect();
    assert!(found.lines().eq(include_str!("face-order.txt").lines()), "{found}");
}

#[test]
fn rounded_dice_come_in_parallel_pairs_of_nearly_equal_faces() {
    for faces in (14..=60).step_by(2).chain([100, 144, 202, 240]) {
        let shape = shape(&format!("sphere-{faces}"));
        assert_eq!(
            (shape.face_count(), Places::from(&shape).groups(Family::Opposite).len()),
            (faces, faces / 2)
        );
        let angles = shape.geometry().unwrap().solid_angles().iter().copied();
        let (least, most) = angles.minmax().into_option().unwrap();
        assert!(most / least < 1.15, "sphere-{faces}: {}", most / least);
    }
    assert!(!shape("sphere-100").is_fair());
}

#[test]
fn bad_shape_names_give_their_cause() {
    for (name, cause) in [
        ("d7", "d14 --labels 1..7x2"),
        ("d0", "too few"),
        ("d1002", "limit"),
        ("d99999999999999999999999", "limit"),
        ("sphere-12", "14 to 240"),
        ("blob", "unknown shape"),
    ] {
        let error = catalogue::shape(name).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn lists_are_read_as_people_type_them() {
    for (text, expected) in [
        ("0..3", vec![0, 1, 2, 3]),
        ("00..30:10", vec![0, 10, 20, 30]),
        ("1..2X2", vec![1, 1, 2, 2]),
        ("3..1", vec![3, 2, 1]),
        ("\u{feff}6.; 9.\t-1 .. 0,,", vec![6, 9, -1, 0]),
    ] {
        assert_eq!(notation::labels(text).unwrap(), expected, "{text}");
    }
    for text in ["", "1..", "1.5", "1..5:0", "1x0", "1..9999999999", "1..1001", "2000000000"] {
        assert!(notation::labels(text).is_err(), "{text}");
    }
    assert_eq!(
        notation::rules("Vertex; NEIGHBOUR", &[]).unwrap().iter().join(" "),
        "vertex neighbor"
    );
    assert_eq!(
        notation::goals("edge + vertex : worst", &[]).unwrap()[0].to_string(),
        "vertex+edge:worst"
    );
    assert!(
        notation::rules("none,vertex", &[]).is_err()
            && notation::goals("moment:worst", &[]).is_err()
    );
}

#[test]
fn measures_follow_their_definitions() {
    // Each vertex of a tetrahedron misses one face, so the sums are 130, 120, 110 and 60.
    let die = die("d4", "10,20,30,80");
    assert_eq!(die.sums(Family::Vertex).into_iter().sorted().collect_vec(), [60, 110, 120, 130]);
    let value = |goal: &str| die.value(goal.parse().unwrap()).unwrap().to_string();
    let measures = ["squared", "absolute", "worst", "misses"];
    assert_eq!(measures.map(|m| value(&format!("vertex:{m}"))), ["2900", "90", "45", "3"]);
    // Unit normals meet at a cosine of -1/3, so the moment's square is 4/3 of the labels' own.
    assert!((die.value(Goal::MOMENT).unwrap().to_f64() - 2900.0 * 4.0 / 3.0).abs() < 1e-9);
    assert!(die.holds(Rule::Spindown) && !die.holds(Rule::Apart) && !die.holds(Rule::Moment));
}

#[test]
fn dice_are_related_by_turning_mirroring_and_complementing() {
    let plain = die("d8", "1,2,3,4,5,6,8,7");
    for map in plain.shape().symmetries() {
        let labels = (0..8).map(|face| plain.labels()[map.face(face)]).collect();
        let relations = plain.relations(&Die::new(shape("d8"), labels).unwrap());
        assert_eq!(relations[0], if map.mirrors() { Relation::Mirror } else { Relation::Same });
    }
    assert!(plain.relations(&die("d8", "8,7,6,5,4,3,1,2")).contains(&Relation::Complement));
    assert!(plain.relations(&die("d6", "1..6")).is_empty());
}

#[test]
fn a_problem_refuses_parts_that_clash() {
    let d6 = || Problem::new(shape("d6"));
    assert_eq!(d6().rules(), [Rule::balanced(Family::Opposite)]);
    assert!(
        Problem::new(shape("d6"))
            .with_labels(Labels::new(vec![1, 2, 3, 4, 5, 9]).unwrap())
            .unwrap()
            .rules()
            .is_empty()
    );
    assert!(Problem::new(shape("d6")).with_labels(Labels::new(vec![1, 2]).unwrap()).is_err());
    assert!(Problem::new(shape("d4")).require(d6().rules()).is_err());
    let pinned = d6().pin(Place(0), 1).unwrap();
    assert_eq!(pinned.symmetries().len(), 8);
    for (face, label) in [(0, 2), (1, 1), (1, 7), (6, 2)] {
        assert!(pinned.clone().pin(Place(face), label).is_err());
    }
}

#[test]
fn a_list_with_any_word_is_of_symbols() {
    let words = |text: &str| {
        let (labels, set) = notation::labels_or_symbols(text).unwrap();
        (labels.iter().map(|&label| set.word(label)).join(" "), set.symbols().is_some())
    };
    assert_eq!(words("sword:2,2swords"), ("sword sword 2swords".into(), true));
    assert_eq!(words("0:2, 1..2, Skull, skull"), ("0 0 1 2 Skull Skull".into(), true));
    assert_eq!(words("2swords 3shields"), ("2swords 3shields".into(), true));
    assert_eq!(words("1..2x2"), ("1 1 2 2".into(), false));
    assert!(notation::labels_or_symbols("1,2,3,1O").is_err());
}

#[test]
fn a_mirror_image_keeps_each_label_on_its_own_site() {
    for on in [On::Faces, On::Vertices, On::Edges] {
        let places = Places::new(shape("prism-7"), on).unwrap();
        let own = Family::own("some").unwrap();
        let places = places.with_family(own, vec![vec![Place(0), Place(3)]]).unwrap();
        let die = Die::new(places.clone(), (1..=places.count() as i64).collect()).unwrap();
        let sums = |die: &Die, family| die.sums(family).into_iter().sorted().collect_vec();
        assert!(places.families().into_iter().all(|f| sums(&die, f) == sums(&die.mirrored(), f)));
        assert_eq!(die.relations(&die.mirrored())[0], Relation::Mirror, "{on}");
    }
}
