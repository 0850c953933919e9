//! Invariants of the engraved meshes, and the settings that are refused.

mod common;

use std::io::{Cursor, Read};

use common::{area_and_centre, die, every_die, numbered};
use dicewright_core::{Die, Shape};
use dicewright_make::layout::layout;
use dicewright_make::model::{Format, Mesh, Model, Options, Pose, Slicer, model};
use dicewright_make::{Art, Error, Font, Logo, default_size};
use glam::{DAffine3, DVec2, DVec3, Vec3, dvec2};
use itertools::Itertools;

fn make(die: &Die, change: impl FnOnce(&mut Options)) -> Result<Model, Error> {
    let mut options = Options::default();
    change(&mut options);
    model(die, &options)
}

/// The triangles in the shape's own orientation, about its centre.
fn triangles(model: &Model, mesh: &Mesh) -> Vec<[DVec3; 3]> {
    let placement = DAffine3::from_cols_array_2d(&model.placement());
    assert!((placement.matrix3.determinant() - 1.0).abs() < 1e-9, "posing must not mirror");
    let back = placement.inverse();
    let at = |v: u32| back.transform_point3(Vec3::from(mesh.vertices[v as usize]).into());
    mesh.triangles.iter().map(|triangle| triangle.map(at)).collect()
}

fn normals(die: &Die) -> Vec<DVec3> {
    die.shape().geometry().unwrap().normals().iter().map(|&n| n.into()).collect()
}

fn least_height(die: &Die, model: &Model) -> f64 {
    let points = triangles(model, model.mesh()).concat();
    let height = |normal: &DVec3| {
        let (low, high) = points.iter().map(|p| p.dot(*normal)).minmax().into_option().unwrap();
        high - low
    };
    normals(die).iter().map(height).fold(f64::INFINITY, f64::min)
}

/// The floor of a face's engraving as it is seen from outside, with `up` at the top.
fn floor(model: &Model, all: &[[DVec3; 3]], normal: DVec3, up: DVec3) -> Vec<Vec<[f64; 2]>> {
    let top = all.iter().flatten().map(|p| p.dot(normal)).fold(0.0, f64::max);
    let is_level = |[a, b, c]: &[DVec3; 3]| {
        (top - a.dot(normal) - 0.8).abs() < 0.2
            && (*b - *a).dot(normal).abs() < 1e-4
            && (*c - *a).dot(normal).abs() < 1e-4
    };
    let faces_out =
        |[a, b, c]: &[DVec3; 3]| (*b - *a).cross(*c - *a).normalize().dot(normal) > 0.999;
    let floors =
        all.iter().zip(model.engraved()).filter(|&(t, &deep)| deep && is_level(t) && faces_out(t));
    floors.map(|(t, _)| t.map(|p| [p.dot(up.cross(normal)), p.dot(up)]).into()).collect()
}

/// Features of a figure that neither its size nor its place changes, but a mirror or a turn does:
/// how its ink leans and is skewed about its centre.
fn signature(rings: &[Vec<[f64; 2]>]) -> [f64; 7] {
    let (area, centre) = area_and_centre(rings);
    [(2, 0), (1, 1), (0, 2), (3, 0), (2, 1), (1, 2), (0, 3)].map(|(i, j)| {
        // Green's theorem, by Boole's rule, which is exact for these powers.
        let along = |(a, b): (DVec2, DVec2)| {
            let term = |(step, weight): (u8, f64)| {
                let p = (a.lerp(b, f64::from(step) / 4.0) - centre) / area.sqrt();
                weight * p.x.powi(i + 1) * p.y.powi(j) / f64::from(i + 1)
            };
            (0..).zip([7.0, 32.0, 12.0, 32.0, 7.0]).map(term).sum::<f64>() / 90.0 * (b.y - a.y)
                / area.sqrt()
        };
        rings.iter().flat_map(|ring| common::sides(ring)).map(along).sum()
    })
}

fn assert_watertight(model: &Model, name: &str) {
    let stl = stl_io::read_stl(&mut Cursor::new(model.write(Format::Stl).unwrap())).unwrap();
    let edges = stl
        .faces
        .iter()
        .flat_map(|face| face.vertices.into_iter().circular_tuple_windows::<(_, _)>());
    let uses = edges.counts();
    assert!(uses.iter().all(|(&(a, b), &n)| n == 1 && uses.get(&(b, a)) == Some(&1)), "{name}");
    assert_eq!(stl.vertices.len() + stl.faces.len(), uses.len() / 2 + 2, "{name} has a tunnel");
    for face in &stl.faces {
        let [a, b, c] = face.vertices.map(|v| Vec3::from(stl.vertices[v].0));
        let normal = (b - a).normalize().cross((c - a).normalize());
        assert!(
            normal.length() > 2e-4 && normal.normalize().dot(face.normal.0.into()) > 0.999,
            "{name} has a sliver"
        );
    }
}

#[test]
fn every_shape_is_watertight_true_to_size_and_numbered_as_designed() {
    for die in every_die() {
        let name = die.shape().name();
        let model = make(&die, |_| ()).unwrap();
        assert_watertight(&model, name);
        let slack = if name.starts_with("warped") { 0.3 } else { 1e-4 };
        assert!(
            (least_height(&die, &model) - default_size(die.shape()).unwrap()).abs() < slack,
            "{name}"
        );
        assert!((0.9..0.9999).contains(&(model.volume() / model.blank_volume())), "{name}");
        assert!(model.centre_shift() < 0.01 * model.size(), "{name}");
        assert_eq!(model.warnings(), [""; 0], "{name}");
        if die.shape().face_count() == 4 {
            continue;
        }
        let (all, normals) = (triangles(&model, model.mesh()), normals(&die));
        let labels = layout(&die, &Default::default()).unwrap().labels;
        let written = labels.iter().map(|label| signature(&label.outline)).collect_vec();
        for label in &labels {
            assert_eq!(label.text, die.labels()[label.face].to_string());
            let cut = signature(&floor(&model, &all, normals[label.face], label.up.into()));
            // A model may space its digits wider, which changes the first feature.
            let distance = |other: &[f64; 7]| {
                let gaps = other.iter().zip(cut).map(|(a, b)| (a - b).powi(2)).collect_vec();
                0.1 * gaps[0] + gaps[1..].iter().sum::<f64>()
            };
            let nearest = written.iter().map(distance).position_min_by(f64::total_cmp).unwrap();
            assert_eq!(labels[nearest].text, label.text, "{name}");
        }
    }
}

#[test]
fn letters_read_the_right_way_round_in_both_hands() {
    for (name, mirror) in
        ["d6", "d10", "pentagonal-icositetrahedron"].into_iter().cartesian_product([false, true])
    {
        let given = die(name);
        let mut options = Options::default();
        options.mirror = mirror;
        options.lettering.art.insert(2, Art::Text("L".into()));
        let model = model(&given, &options).unwrap();
        let made = if mirror { given.mirrored() } else { given };
        let label = &layout(&made, &options.lettering).unwrap().labels[1];
        let ink =
            floor(&model, &triangles(&model, model.mesh()), normals(&made)[1], label.up.into());
        let points = || ink.iter().flatten().map(|&p| DVec2::from(p));
        let middle =
            points().reduce(DVec2::min).unwrap().midpoint(points().reduce(DVec2::max).unwrap());
        let lean = area_and_centre(&ink).1 - middle;
        assert!(lean.cmplt(dvec2(-0.1, -0.1)).all(), "an L is heavy at its lower left: {name}");
    }
}

#[test]
fn a_d4_carries_a_label_on_every_face_but_its_own() {
    let d4 = die("d4");
    let model =
        make(&d4, |o| o.lettering.art = (1..4).map(|n| (n, Art::Text(String::new()))).collect())
            .unwrap();
    let all = triangles(&model, model.mesh());
    let is_cut =
        |&normal: &DVec3| !floor(&model, &all, normal, normal.any_orthonormal_vector()).is_empty();
    assert_eq!(normals(&d4).iter().map(is_cut).collect_vec(), [true, true, true, false]);
}

#[test]
fn usual_dice_have_their_usual_sizes() {
    let sizes =
        ["d6", "d8", "d10", "d12", "d20"].map(|name| default_size(die(name).shape()).unwrap());
    assert_eq!(sizes, [16.0, 15.0, 16.0, 18.0, 20.0]);
}

#[test]
fn blanks_chamfers_and_bumpers_have_the_right_bulk() {
    let d6 = die("d6");
    let blank = |change: fn(&mut Options)| {
        make(&d6, |options| {
            options.blank = true;
            change(options);
        })
        .unwrap()
    };
    assert!((blank(|_| ()).volume() - 4096.0).abs() < 1e-2);
    // Twelve wedges, and five sixths of a unit cube at each corner.
    assert!((blank(|o| o.chamfer = 1.0).volume() - (4096.0 - 84.0 - 20.0 / 3.0)).abs() < 1e-2);
    let wells = 6.0 * 15.4 * 15.4 * 0.3;
    assert!((blank(|o| o.bumpers = Some(0.3)).volume() - (16.6_f64.powi(3) - wells)).abs() < 1e-2);
    for die in every_die().filter(|die| die.shape().face_count() <= 12) {
        assert_watertight(&make(&die, |o| o.chamfer = 0.4).unwrap(), die.shape().name());
        assert_watertight(&make(&die, |o| o.bumpers = Some(0.3)).unwrap(), die.shape().name());
    }
}

#[test]
fn cuts_open_to_the_air_on_faces_that_bulge() {
    let warped = every_die().find(|die| die.shape().name() == "warped dodecahedron").unwrap();
    let model = make(&warped, |o| (o.size, o.bumpers) = (Some(400.0), Some(0.3))).unwrap();
    assert_watertight(&model, "bulging");
}

#[test]
fn it_rests_on_a_face_or_a_point() {
    let on_bed = |pose| {
        let model = make(&die("d10"), |o| (o.blank, o.pose) = (true, pose)).unwrap();
        model.mesh().vertices.iter().filter(|vertex| vertex[2] == 0.0).count()
    };
    assert_eq!([Pose::Face, Pose::Point].map(on_bed), [4, 1]);
}

#[test]
fn one_square_cut_moves_the_centre_of_mass_as_the_lever_law_says() {
    // The two squares touch at a corner, which must not pinch the mesh.
    let svg =
        br#"<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 0h5v5h-5zM5 5h5v5h-5z"/></svg>"#;
    let model = make(&die("d6"), |options| {
        options.lettering.art = (2..=6).map(|n| (n, Art::Text(String::new()))).collect();
        options.lettering.art.insert(1, Art::Logo(Logo::from_svg(svg).unwrap()));
    })
    .unwrap();
    assert_watertight(&model, "squares");
    let cut = 4096.0 - model.volume();
    assert!(cut > 10.0 && (model.centre_shift() - cut * 7.6 / model.volume()).abs() < 1e-4);
}

#[test]
fn an_inlay_fills_the_engraving_and_a_name_stays_text() {
    let name = "\"/><object id=\"9\"/> & <!--\u{0}";
    let model = make(&die("d8"), |o| {
        (o.inlay, o.slicer, o.title) = (true, Slicer::Orca, Some(name.into()))
    })
    .unwrap();
    let inlay: f64 = triangles(&model, model.inlay().unwrap())
        .iter()
        .map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0)
        .sum();
    assert!((model.volume() + inlay - model.blank_volume()).abs() < 1e-2);
    assert!(matches!(model.write(Format::Stl), Err(Error::Setting(_))));

    let mut archive =
        zip::ZipArchive::new(Cursor::new(model.write(Format::ThreeMf).unwrap())).unwrap();
    let mut text = String::new();
    archive.by_name("3D/3dmodel.model").unwrap().read_to_string(&mut text).unwrap();
    let document = usvg::roxmltree::Document::parse(&text).unwrap();
    let objects = document.descendants().filter(|node| node.tag_name().name() == "object");
    let names = objects.map(|node| node.attribute("name").unwrap()).collect_vec();
    assert_eq!(names, ["die", "numerals", &name.replace('\0', " ")]);
}

#[test]
fn overlapping_glyphs_are_cut_as_one() {
    let model = make(&die("d6"), |o| {
        o.lettering.art = [(1, Art::Text("O\u{31b}C\u{327}\u{328}".into()))].into()
    });
    assert_watertight(&model.unwrap(), "overlaps");
}

#[test]
fn thin_strokes_get_a_warning() {
    let light = Font::new(notosans::REGULAR_TTF.to_vec()).unwrap();
    let model = make(&die("d20"), |o| (o.size, o.lettering.font) = (Some(10.0), light)).unwrap();
    assert!(model.warnings()[0].starts_with("strokes thinner than 0.3 mm"));
}

#[test]
fn the_picture_shows_body_and_paint_on_a_clear_ground() {
    let png = make(&die("d6"), |_| ()).unwrap().write(Format::Png).unwrap();
    let picture = tiny_skia::Pixmap::decode_png(&png).unwrap();
    let kinds = picture.pixels().iter().counts_by(|p| (p.alpha() > 0, p.red() > p.blue()));
    assert!([(false, false), (true, false), (true, true)].iter().all(|kind| kinds[kind] > 10_000));
}

#[test]
fn impossible_settings_name_their_cause() {
    type Change = fn(&mut Options);
    let cases: [(Change, &str); 12] = [
        (|o| o.depth = 10.0, "break through"),
        (|o| o.depth = 1e300, "break through"),
        (|o| o.depth = f64::NAN, "--depth"),
        (|o| o.size = Some(4.0), "too small for its numbers"),
        (|o| o.size = Some(-1.0), "--size"),
        (|o| o.size = Some(f64::INFINITY), "--size"),
        (|o| o.chamfer = 3.0, "eat the faces"),
        (|o| (o.chamfer, o.bumpers) = (0.3, Some(0.3)), "--bumpers"),
        (|o| (o.blank, o.inlay) = (true, true), "--inlay"),
        (|o| o.lettering.art = [(1, Art::Text("骰".into()))].into(), "U+9AB0"),
        (|o| o.lettering.art = [(1, Art::Text("x".repeat(61)))].into(), "limit"),
        (|o| o.lettering.art = [(21, Art::Text("x".into()))].into(), "label 21"),
    ];
    for (change, cause) in cases {
        let message = make(&die("d20"), change).unwrap_err().to_string();
        assert!(message.contains(cause) && !message.contains('\n'), "{message}");
    }
    let bare = Shape::without_geometry("bare", die("d6").shape().faces().to_vec()).unwrap();
    assert!(make(&numbered(bare), |_| ()).unwrap_err().to_string().contains("no coordinates"));
    assert!(matches!(Font::new(b"not a font".to_vec()), Err(Error::Font(_))));
}

#[test]
fn the_size_that_an_error_suggests_works() {
    let message = make(&die("d20"), |o| o.size = Some(3.0)).unwrap_err().to_string();
    let size = message.rsplit(' ').next().unwrap().parse().unwrap();
    assert_watertight(&make(&die("d20"), |o| o.size = Some(size)).unwrap(), &message);
}
