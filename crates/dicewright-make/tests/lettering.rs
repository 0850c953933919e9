//! What is written on the faces, how it is read, and its export to PolyDiceGenerator.

mod common;

use common::{area_and_centre, die};
use dicewright_core::{Die, catalogue, notation};
use dicewright_make::layout::{Label, layout};
use dicewright_make::{Art, Error, Lettering, Logo, Mark, Numerals, Reading, poly_dice_generator};
use glam::DVec3;
use itertools::Itertools;

fn lettering(change: impl FnOnce(&mut Lettering)) -> Lettering {
    let mut lettering = Lettering::default();
    change(&mut lettering);
    lettering
}

fn labels(die: &Die, change: impl FnOnce(&mut Lettering)) -> Vec<Label> {
    layout(die, &lettering(change)).unwrap().labels
}

fn d10(labels: &str) -> Die {
    Die::new(catalogue::shape("d10").unwrap(), notation::labels(labels).unwrap()).unwrap()
}

#[test]
fn only_numbers_that_turn_into_others_are_marked() {
    let marked = |name| {
        let labels = labels(&die(name), |_| ());
        labels.iter().filter(|label| label.mark == Mark::Dot).map(|label| label.label).collect_vec()
    };
    assert_eq!(marked("d8"), [0; 0]);
    assert_eq!(marked("d20"), [6, 9]);
    assert_eq!(marked("d120"), [6, 9, 16, 18, 19, 61, 66, 68, 81, 86, 89, 91, 98, 99]);
    let contours = |mark| labels(&die("d10"), |l| l.mark = mark)[5].outline.len();
    assert_eq!([Mark::None, Mark::Dot, Mark::Bar].map(contours), [2, 3, 3]);
}

#[test]
fn a_d10_reads_as_units_or_tens() {
    let texts = |list, numerals| {
        labels(&d10(list), |l| l.numerals = numerals).iter().map(|l| &l.text).join(" ")
    };
    assert_eq!(texts("1..10", Numerals::Units), "1 2 3 4 5 6 7 8 9 0");
    assert_eq!(texts("0..9", Numerals::Tens), "00 10 20 30 40 50 60 70 80 90");
    assert_eq!(texts("0..90:10", Numerals::Labels), "00 10 20 30 40 50 60 70 80 90");
    assert!(matches!(
        layout(&die("d20"), &lettering(|l| l.numerals = Numerals::Tens)),
        Err(Error::Setting(_))
    ));
}

#[test]
fn numerals_that_spoil_the_balance_are_named() {
    let with_opposites = |first: i64| {
        let shape = catalogue::shape("d10").unwrap();
        let mut labels = vec![0; 10];
        let places = dicewright_core::Places::from(shape.clone());
        for (pair, low) in places.groups(dicewright_core::Family::Opposite).iter().zip(0..) {
            (labels[pair[0].0], labels[pair[1].0]) = (first + low, first + 9 - low);
        }
        Die::new(shape, labels).unwrap()
    };
    let warnings = |first, numerals| {
        lettering(|l| l.numerals = numerals).warnings(&with_opposites(first)).concat()
    };
    let tens = warnings(1, Numerals::Tens);
    assert!(tens.contains("00 counts as 100") && tens.ends_with("--labels 0..90:10"), "{tens}");
    assert!(warnings(1, Numerals::Units).ends_with("--labels 0..9"));
    assert_eq!(warnings(1, Numerals::Labels) + &warnings(0, Numerals::Tens), "");
}

#[test]
fn a_percentile_die_with_text_is_still_exported_as_one() {
    for (list, numerals, label) in
        [("1..10", Numerals::Tens, 1), ("0..90:10", Numerals::Labels, 10)]
    {
        let with_text = lettering(|l| {
            (l.numerals, l.art) = (numerals, [(label, Art::Text("X".into()))].into())
        });
        assert!(poly_dice_generator(&d10(list), &with_text).unwrap().starts_with("d00_text="));
    }
}

#[test]
fn a_percentile_die_with_a_long_text_is_not_angled() {
    let export = |text: &str| {
        let with_text = lettering(|l| l.art = [(10, Art::Text(text.into()))].into());
        poly_dice_generator(&d10("0..90:10"), &with_text).unwrap()
    };
    assert!(export("100").ends_with("];\nd00_angle_text=false;\n"));
    assert_eq!(export("éé").lines().count(), 1);
}

#[test]
fn a_d4_shows_the_face_on_the_table_upright_at_the_top() {
    let d4 = die("d4");
    let labels = labels(&d4, |_| ());
    assert_eq!(labels.len(), 12);
    for label in labels {
        let sky = -DVec3::from(d4.shape().geometry().unwrap().normals()[label.label as usize - 1]);
        assert!(sky.dot(label.up.into()) > 0.9 && sky.dot(label.centre.into()) > 0.0);
    }
}

#[test]
fn swapping_labels_moves_no_place() {
    let places =
        |list| labels(&d10(list), |_| ()).iter().map(|l| (l.centre, l.up, l.height)).collect_vec();
    assert_eq!(places("1..10"), places("10,2..9,1"));
}

#[test]
fn each_kind_of_shape_has_its_reading() {
    let cases = [
        ("d4", Reading::Corner),
        ("d10", Reading::Top),
        ("pentagonal-icositetrahedron", Reading::Flattest),
        ("pentagonal-hexecontahedron", Reading::Flattest),
        ("triakis-tetrahedron", Reading::Ridge),
        ("bipyramid-10", Reading::Ridge),
        ("trapezohedron-8", Reading::Ridge),
    ];
    for (name, reading) in cases {
        assert_eq!(Reading::of(die(name).shape()), Ok(reading), "{name}");
    }
}

fn logo(body: &str) -> Result<Logo, Error> {
    Logo::from_svg(
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{body}</svg>"#)
            .as_bytes(),
    )
}

#[test]
fn a_logo_is_its_ink() {
    let ink = |body| {
        let art = [(1, Art::Logo(logo(body).unwrap()))].into();
        area_and_centre(&labels(&die("d6"), |l| l.art = art)[0].outline)
    };
    let cases = [
        (r#"<path d="M0 0h8v8h-8zM2 2h8v8h-8z"/>"#, 0.92),
        (r#"<path fill-rule="evenodd" d="M0 0h8v8h-8zM2 2h8v8h-8z"/>"#, 0.56),
        (
            r#"<rect width="10" height="10"/><rect x="2" y="2" width="5" height="5" fill="white"/>"#,
            0.75,
        ),
        (r#"<rect width="10" height="5" fill="white"/>"#, 0.5),
        (
            r#"<path d="M0 5h10" fill="none" stroke="red" stroke-width="2" transform="rotate(90 5 5)"/>"#,
            0.2,
        ),
        (
            r#"<clipPath id="c"><rect width="3" height="10"/></clipPath><rect width="10" height="10" clip-path="url(#c)"/>"#,
            0.3,
        ),
    ];
    for (body, area) in cases {
        assert!((ink(body).0 - area).abs() < 1e-4, "{body}");
    }
    let lean = ink(r#"<path d="M0 0h10L0 10z"/>"#).1;
    assert!(lean.x < -0.1 && lean.y > 0.1, "the ink is at the upper left");
    let scribble = (0..3000).map(|i| format!("L{} {}", i * i % 97, i * i * 7 % 89)).join("");
    assert!(matches!(logo(&format!(r#"<path d="M0 0{scribble}"/>"#)), Err(Error::Limit(_))));
    for body in ["", "<text>a</text>", r#"<image href="a.png"/>"#, "<path"] {
        assert!(matches!(logo(body), Err(Error::Logo(_))), "{body}");
    }
}

/// The centres of the faces in the order of PolyDiceGenerator's lists, as OpenSCAD computes them.
#[rustfmt::skip]
const SCRIPT_CENTRES: [&[[f64; 3]]; 4] = [
    &[
        [0.0, 0.0, -4.1], [-1.0, 3.7, -1.4], [-2.7, -2.7, -1.4], [-3.7, 1.0, 1.4],
        [3.7, -1.0, -1.4], [2.7, 2.7, 1.4], [0.0, 0.0, 4.1], [1.0, -3.7, 1.4],
    ],
    &[
        [2.7, 0.0, -8.0], [-0.8, -7.4, -4.0], [6.7, -4.6, -2.5], [-6.7, -4.6, 2.5],
        [0.8, -7.4, 4.0], [-6.7, 4.6, 2.5], [-2.7, 0.0, 8.0], [-0.8, 7.4, -4.0],
        [0.8, 7.4, 4.0], [6.7, 4.6, -2.5],
    ],
    &[
        [0.0, 0.0, -9.0], [2.5, -7.7, -4.0], [8.0, 0.0, -4.0], [2.5, 7.7, -4.0],
        [6.5, 4.7, 4.0], [-6.5, 4.7, -4.0], [6.5, -4.7, 4.0], [-6.5, -4.7, -4.0],
        [-2.5, 7.7, 4.0], [-2.5, -7.7, 4.0], [0.0, 0.0, 9.0], [-8.0, 0.0, 4.0],
    ],
    &[
        [0.0, 0.0, -10.0], [-6.6, 1.1, -7.5], [-2.7, -9.0, -3.3], [2.4, -6.2, -7.5],
        [-8.3, -4.5, -3.3], [4.2, 5.2, -7.5], [0.2, 9.4, -3.3], [-6.4, 6.9, -3.3],
        [6.4, -6.9, 3.3], [8.1, -4.9, -3.3], [-0.2, -9.4, 3.3], [9.2, 2.1, -3.3],
        [8.3, 4.5, 3.3], [2.7, 9.0, 3.3], [-9.2, -2.1, 3.3], [-8.1, 4.9, 3.3],
        [6.6, -1.1, 7.5], [-2.4, 6.2, 7.5], [-4.2, -5.2, 7.5], [0.0, 0.0, 10.0],
    ],
];

fn list(line: &str) -> Vec<&str> {
    line.split('"').skip(1).step_by(2).collect()
}

#[test]
fn the_script_gets_the_same_die_in_the_same_hand() {
    for (centres, mirror) in SCRIPT_CENTRES.into_iter().cartesian_product([false, true]) {
        let die = die(&format!("d{}", centres.len()));
        let die = if mirror { die.mirrored() } else { die };
        let export = poly_dice_generator(&die, &Lettering::default()).unwrap();
        let (texts, underscores) = export.lines().map(list).collect_tuple().unwrap();
        assert!(export.starts_with(&format!("d{}_text=[", centres.len())));
        let theirs = |face: usize| {
            DVec3::from(
                centres[texts.iter().position(|text| *text == (face + 1).to_string()).unwrap()],
            )
            .normalize()
        };
        for face in 0..centres.len() {
            let nearest = (0..centres.len()).sorted_by(|&a, &b| {
                theirs(b).dot(theirs(face)).total_cmp(&theirs(a).dot(theirs(face)))
            });
            let ring = die.shape().neighbors(face);
            assert!(nearest.skip(1).take(ring.len()).all(|other| ring.contains(&other)));
            assert!(theirs(ring[0]).cross(theirs(ring[1])).dot(theirs(face)) > 0.0, "mirrored");
        }
        for (text, underscore) in texts.iter().zip(underscores) {
            assert_eq!(underscore == "_", centres.len() > 8 && ["6", "9"].contains(text));
        }
    }
}

#[test]
fn the_export_keeps_text_as_text_and_refuses_other_shapes() {
    let hostile = lettering(|l| l.art = [(1, Art::Text("\\\"];\ncube(9);".into()))].into());
    let export = poly_dice_generator(&die("d8"), &hostile).unwrap();
    assert!(export.contains(r#""\\\"]; cube(9);""#) && export.lines().count() == 2);
    assert!(
        poly_dice_generator(&d10("0..90:10"), &Lettering::default())
            .unwrap()
            .starts_with("d00_text=")
    );
    for name in ["d6", "rhombic-dodecahedron", "bipyramid-20"] {
        assert!(matches!(
            poly_dice_generator(&die(name), &Lettering::default()),
            Err(Error::Setting(_))
        ));
    }
}
