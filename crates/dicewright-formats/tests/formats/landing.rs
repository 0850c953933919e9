use dicewright_core::{Family, catalogue};
use dicewright_formats::{Design, Error, ReadOptions, read_bytes};
use glam::{DVec3, dvec3};
use itertools::Itertools;
use rand::{Rng, SeedableRng};

use crate::models::{Model, ball};
use crate::{assert_refused, load, saved, shape_names};

fn with_faces(model: &Model, faces: usize) -> Result<Design, Error> {
    read_bytes("-", &model.binary_stl(), &ReadOptions::default().with_faces(Some(faces)))
}

fn assert_all_recognised<B: AsRef<[u8]>>(
    names: impl Iterator<Item = &'static str>,
    file: impl Fn(&str) -> B,
) {
    let faults = names.filter_map(|name| {
        let symmetries = catalogue::shape(name).unwrap().symmetries().len();
        let found = read_bytes("-", file(name).as_ref(), &ReadOptions::default());
        let right = |found: &Design| {
            found.shape().name() == name && found.shape().symmetries().len() == symmetries
        };
        (!found.as_ref().is_ok_and(right))
            .then(|| format!("{name}: {:?}", found.map(|found| found.remarks.notes)))
    });
    assert_eq!(faults.collect_vec(), [""; 0]);
}

#[test]
fn engraved_dice_are_recognised() {
    assert_all_recognised(shape_names().chain(["trapezohedron-1000"]), |name| {
        Model::engraved(name).placed().binary_stl()
    });
}

#[test]
fn chamfered_dice_are_recognised() {
    for share in [0.03, 0.15] {
        assert_all_recognised(shape_names(), |name| {
            Model::chamfered(name, share).placed().binary_stl()
        });
    }
}

#[test]
fn rounded_dice_are_recognised() {
    // So coarse a ball shifts the planes of slender faces enough to change which ones meet.
    let names = shape_names().filter(|&name| name != "bipyramid-100");
    assert_all_recognised(names, |name| Model::rounded(name, 0.15, 400).placed().binary_stl());
}

#[test]
fn rounded_coordinates_make_no_difference() {
    assert_all_recognised(shape_names(), |name| Model::engraved(name).placed().ascii_stl(3));
    let named = || catalogue::ENTRIES.iter().map(|entry| entry.name);
    assert_all_recognised(named(), |name| Model::plain(name).placed().ascii_stl(2));
    assert_all_recognised(named(), |name| Model::engraved(name).placed().ascii_stl(2));
    assert_all_recognised(named(), |name| Model::chamfered(name, 0.1).placed().ascii_stl(2));
    assert_all_recognised(named().take(8), |name| Model::plain(name).placed().ascii_stl(1));
}

#[test]
fn scale_winding_and_cracks_make_no_difference() {
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    let mut model = Model::plain("d12");
    for triangle in &mut model.0 {
        triangle.swap(0, random.random_range(0..3));
        *triangle = triangle.map(|point| point + DVec3::from(random.random::<[f64; 3]>()) * 1e-4);
    }
    for scale in [1e-200, 1.0, 1e200] {
        assert_eq!(load(model.map(|point| point * scale).obj()).shape().name(), "dodecahedron");
    }
}

#[test]
fn a_t_junction_or_a_doubled_triangle_is_not_a_hole() {
    let mut model = Model::plain("d8");
    let [a, b, c] = model.0.pop().unwrap();
    model.0.extend([[a, b, b.midpoint(c)], [a, b.midpoint(c), c], model.0[0]]);
    assert_eq!(load(model.obj()).shape().name(), "octahedron");
}

#[test]
fn a_cube_cut_from_a_ball_is_a_cube() {
    let model = Model::hull(ball(5000).map(|p| (p * 1.38).clamp(-DVec3::ONE, DVec3::ONE)));
    assert_eq!(load(model.placed().binary_stl()).shape().name(), "cube");
}

#[test]
fn a_chiral_solid_keeps_its_hand() {
    let name = "pentagonal-icositetrahedron";
    for mirror in [1.0, -1.0] {
        let found = load(Model::plain(name).map(|p| p * mirror).obj()).shape().clone();
        let maps = found.maps_onto(&catalogue::shape(name).unwrap());
        assert_eq!(maps.iter().filter(|map| map.mirrors() == (mirror < 0.0)).count(), 24);
    }
}

#[test]
fn a_stretched_d10_keeps_its_proportions() {
    let found =
        load(Model::chamfered("d10", 0.1).map(|p| p * dvec3(1.0, 1.0, 1.3)).placed().binary_stl());
    assert_eq!(
        (found.shape().name(), found.shape().symmetries().len()),
        ("pentagonal-trapezohedron", 20)
    );
    let height =
        found.shape().geometry().unwrap().vertices().iter().map(|v| v[2]).fold(0.0, f64::max);
    assert!((height - 1.3).abs() < 1e-3, "{height}");
}

#[test]
fn a_box_is_not_a_cube() {
    for (sides, symmetries) in [(dvec3(1.0, 1.0, 1.05), 16), (dvec3(1.0, 2.0, 5.0), 8)] {
        for model in [Model::plain("d6"), Model::chamfered("d6", 0.05)] {
            let found = load(model.map(|p| p * sides).placed().binary_stl());
            assert_eq!(found.remarks.notes[0], "found 6 faces, which match no catalogue solid");
            assert_eq!(found.shape().symmetries().len(), symmetries);
        }
    }
}

#[test]
fn bent_kites_are_joined_with_a_warning() {
    let corner = Model::plain("d10").0[0][1];
    for push in [0.92, 1.08] {
        let found = load(Model::plain("d10").map(|p| if p == corner { p * push } else { p }).obj());
        assert_eq!(found.shape().name(), "pentagonal-trapezohedron");
        assert_eq!(found.places().groups(Family::Opposite).len(), 5);
        assert!(found.remarks.warnings[0].contains("out of place"), "{:?}", found.remarks.warnings);
    }
}

fn truncated(name: &str, share: f64) -> Model {
    let faces = crate::models::polygons(&catalogue::shape(name).unwrap());
    let sides = faces.iter().flat_map(|face| face.iter().circular_tuple_windows());
    Model::hull(sides.map(|(a, b)| a.lerp(*b, share)))
}

#[test]
fn truncated_solids_keep_their_small_faces_but_clipped_corners_do_not_count() {
    for (name, share, faces) in [
        ("d4", 1.0 / 3.0, 8),
        ("d6", 0.293, 14),
        ("d12", 0.276, 32),
        ("d20", 1.0 / 3.0, 32),
        ("d6", 0.08, 6),
        ("d4", 0.1, 4),
    ] {
        assert_eq!(load(truncated(name, share).placed().ascii_stl(3)).shape().face_count(), faces);
    }
}

#[test]
fn the_number_of_faces_settles_a_doubtful_case() {
    assert_eq!(with_faces(&truncated("d4", 1.0 / 3.0), 4).unwrap().shape().name(), "tetrahedron");
    let model = Model::chamfered("d6", 0.1);
    assert!(load(model.obj()).remarks.notes[1].ends_with("--faces 26 counts them all"));
    assert_eq!(with_faces(&model, 26).unwrap().shape().symmetries().len(), 48);
    assert_eq!(with_faces(&model, 18).unwrap().shape().face_count(), 18);
    assert!(with_faces(&model, 7).unwrap_err().to_string().starts_with("no 7 faces stand out"));
}

#[test]
fn the_ends_of_a_long_solid_are_not_dropped_without_a_warning() {
    let corner = |step: i32| {
        let (x, y) = (f64::from(step) * std::f64::consts::FRAC_PI_3).sin_cos();
        dvec3(x, y, f64::from(step % 2) * 5.0)
    };
    let found = load(Model::hull((0..6).map(corner)).obj());
    assert!(
        found.remarks.warnings[0].ends_with("--faces 8 counts them all"),
        "{:?}",
        found.remarks.warnings
    );
}

#[test]
fn an_irregular_solid_loses_no_face_silently() {
    let mut random = rand_pcg::Pcg64::seed_from_u64(2);
    for points in 5..40 {
        let model = Model::hull(
            (0..points).map(|_| (DVec3::from(random.random::<[f64; 3]>()) - 0.5).normalize()),
        );
        let found = load(model.obj());
        let faces = 2 * points - 4;
        let said = found.remarks.notes.concat() + &found.remarks.warnings.concat();
        assert!(
            found.shape().face_count() == faces || said.contains(&format!("--faces {faces} ")),
            "{faces}: {said}"
        );
        assert_eq!(with_faces(&model, faces).unwrap().shape().face_count(), faces);
    }
}

#[test]
fn what_is_not_one_solid_die_is_refused() {
    let cube = Model::plain("d6");
    assert_refused(Model(cube.0[1..].into()).obj(), "open");
    assert_refused(cube.map(|p| p.with_z(0.0)).placed().obj(), "flat");
    assert_refused(
        Model([cube.0.clone(), cube.map(|p| p + 3.0).0].concat()).obj(),
        "2 separate pieces",
    );
    assert_refused(Model::hull(ball(2000)).obj(), "limit of 1000 faces");
    let rim = (0..3000).map(|step| (f64::from(step) / 3000.0 * std::f64::consts::TAU).sin_cos());
    let cylinder = Model::hull(rim.flat_map(|(x, y)| [dvec3(x, y, -1.0), dvec3(x, y, 1.0)]));
    assert_refused(cylinder.obj(), "limit of 1000 faces");
}

#[test]
fn domed_faces_are_not_bevels() {
    assert_eq!(load(saved("d20-read-as-d8.obj")).shape().name(), "icosahedron");
    let mut random = rand_pcg::Pcg64::seed_from_u64(3);
    for (name, height) in
        ["d8", "d12", "d20", "d30"].into_iter().cartesian_product([2e-5, 3e-4, 3e-3])
    {
        let shape = catalogue::shape(name).unwrap();
        let faces = crate::models::polygons(&shape);
        for clip in [1e-4, 0.03] {
            // The faces that stay flat are those of an inscribed solid if there is one, or any.
            let is_flat = |face: &Vec<DVec3>| face.iter().sum::<DVec3>().abs().min_element() > 0.1;
            let by_chance = random.random_bool(0.5);
            let domed = faces
                .iter()
                .filter(|face| if by_chance { random.random_bool(0.6) } else { !is_flat(face) });
            let tops =
                domed.map(|face| face.iter().sum::<DVec3>() * (1.0 + height) / face.len() as f64);
            let model = Model::hull(truncated(name, clip).0.into_iter().flatten().chain(tops));
            let found = load(model.obj());
            assert_eq!(
                found.shape().name(),
                shape.name(),
                "{height} {clip} {:?}",
                found.remarks.notes
            );
        }
    }
}

#[test]
fn a_die_may_be_both_rounded_and_bent() {
    let file = saved("d10-rounded-read-as-20.obj");
    assert_eq!(load(&file).shape().name(), "pentagonal-trapezohedron");
    for faces in [10, 20] {
        let found = read_bytes("-", &file, &ReadOptions::default().with_faces(Some(faces)));
        assert_eq!(found.unwrap().shape().face_count(), faces);
    }
    let d10 = catalogue::shape("d10").unwrap();
    for (tip, radius) in [0.9, 0.97, 1.03, 1.1].into_iter().cartesian_product([0.02, 0.08]) {
        let corners = d10.geometry().unwrap().vertices().iter().map(|&corner| DVec3::from(corner));
        let corners = corners.map(|p| if p.z.abs() > 0.5 { p * tip } else { p });
        let model = Model::hull(corners.cartesian_product(ball(200)).map(|(p, q)| p + radius * q));
        let found = load(model.placed().binary_stl());
        assert_eq!(found.shape().name(), d10.name(), "{tip} {radius} {:?}", found.remarks.notes);
    }
}

#[test]
fn supports_and_fins_are_refused() {
    assert_refused(saved("d20-on-a-support.obj"), "supports");
    for (name, length) in ["d6", "d10", "d20"].into_iter().cartesian_product([0.1, 0.25]) {
        // A thin wall that stands on an edge.
        let mut model = Model::plain(name);
        let [a, b, _] = model.0[0];
        let (out, thick) = (a.midpoint(b).normalize() * length, a.cross(b).normalize() * 0.01);
        let fin = [a, b, a + out, b + out].into_iter().flat_map(|p| [p + thick, p - thick]);
        model.0.extend(Model::hull(fin).0);
        assert_refused(model.obj(), "supports");
    }
}

#[test]
fn a_hole_a_star_or_a_deep_hollow_is_another_shape() {
    assert_refused(saved("torus.off"), "not convex: it has a hole through it");
    for (name, rise) in [("d4", 5.0), ("d8", 3.0), ("d12", 2.2), ("d20", 1.6), ("d6", 0.5)] {
        assert_refused(Model::pointed(name, rise).obj(), "not convex");
    }
    assert_refused(Model::pitted("d6", 0.4, 0.3).obj(), "too deep");
    let hull = with_faces(&Model::pointed("d12", 2.2), 20).unwrap();
    assert!(hull.remarks.warnings.concat().contains("the faces of its convex hull"));
}

#[test]
fn engraving_a_rim_and_a_cavity_are_passed_over() {
    let cavity = Model::plain("d6").map(|point| point * 0.3);
    for (model, faces) in [
        (Model::engraved("d6").map(|p| p * dvec3(1.0, 2.0, 3.0)), 6),
        (Model::pitted("d4", 0.5, 0.6), 4),
        (Model::pitted("d20", 0.95, 0.9), 20),
        (Model([Model::plain("d6").0, cavity.0].concat()), 6),
    ] {
        let found = load(model.obj());
        assert_eq!((found.shape().face_count(), found.remarks.warnings), (faces, vec![]));
    }
}

#[test]
fn a_flaw_that_the_exact_solid_hides_is_given() {
    let found = load(saved("short-cube.off"));
    assert_eq!(found.shape().name(), "cube");
    assert!(
        found.remarks.warnings[0].contains("1.9% shorter along one axis"),
        "{:?}",
        found.remarks.warnings
    );
    for name in ["d4", "d8", "d12", "d20"] {
        let squashed = Model::chamfered(name, 0.05).map(|p| p * dvec3(1.0, 0.99, 1.0));
        assert!(load(squashed.placed().binary_stl()).remarks.warnings[0].contains("1.0% shorter"));
        for model in [Model::plain(name), Model::rounded(name, 0.1, 400)] {
            let warnings = load(model.placed().ascii_stl(2)).remarks.warnings.concat();
            assert!(!warnings.contains("exact solid"), "{name}: {warnings}");
        }
    }
}
