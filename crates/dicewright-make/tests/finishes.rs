//! Rounded bodies, crystals, pips, adjusted lettering and counterweights.

mod common;

use std::f64::consts::PI;
use std::io::{Cursor, Read};

use common::{area_and_centre, die, every_die};
use dicewright_core::{Die, catalogue};
use dicewright_make::layout::{Label, layout};
use dicewright_make::model::{Format, Model, Options, Slicer, model, plates};
use dicewright_make::{Art, D4Numbers, Error, Font, Lettering, Logo, Mark, Reading};
use glam::{DVec3, Vec3};
use itertools::Itertools;

fn make(die: &Die, change: impl FnOnce(&mut Options)) -> Result<Model, Error> {
    let mut options = Options::default();
    change(&mut options);
    model(die, &options)
}

fn labels(die: &Die, change: impl FnOnce(&mut Lettering)) -> Vec<Label> {
    let mut lettering = Lettering::default();
    change(&mut lettering);
    layout(die, &lettering).unwrap().labels
}

fn texts<const N: usize>(texts: [&str; N]) -> std::collections::BTreeMap<i64, Art> {
    (1..).zip(texts.map(|text| Art::Text(text.into()))).collect()
}

#[test]
fn signs_and_words_stand_as_numbers_would() {
    for name in ["d6", "d10", "d12"] {
        let ups = |labels: Vec<Label>| labels.iter().map(|label| label.up).collect_vec();
        let signs = labels(&die(name), |l| l.art = texts(["-", "+", "-", "+", "wide word", "-"]));
        assert_eq!(ups(signs), ups(labels(&die(name), |_| ())), "{name}");
    }
}

#[test]
fn faces_left_bare_do_not_shrink_the_rest() {
    let crystal = catalogue::shape("crystal-4").unwrap();
    let all = common::numbered(crystal.with_numbered_faces(12).unwrap());
    let written = labels(&all, |l| l.art = (5..=12).map(|n| (n, Art::Text("".into()))).collect());
    let side = dicewright_make::default_size(all.shape()).unwrap();
    assert!(written.len() == 4 && written.iter().all(|label| label.height > 0.6 * side));
}

#[test]
fn roman_numerals_share_a_height() {
    let roman =
        labels(&die("d8"), |l| l.art = texts(["I", "II", "III", "IV", "V", "VI", "VII", "VIII"]));
    assert!(roman.iter().all(|label| (label.height - roman[7].height).abs() < 1e-4));
}

#[test]
fn a_label_s_own_adjustment_wins_over_the_die_s() {
    let plain = labels(&die("d6"), |l| l.adjustments.entry(1).or_default().mark = Some(Mark::Bar));
    let changed = labels(&die("d6"), |l| {
        (l.adjustment.scale, l.adjustment.shift) = (Some(0.5), Some([1.0, 2.0]));
        let own = l.adjustments.entry(1).or_default();
        (own.scale, own.turn, own.mark) = (Some(0.25), Some(90.0), Some(Mark::Bar));
    });
    let [right, up, centre] = [plain[1].right, plain[1].up, plain[1].centre].map(DVec3::from);
    assert!(DVec3::from(changed[0].up).distance(-DVec3::from(plain[0].right)) < 1e-9);
    assert!(DVec3::from(changed[1].centre).distance(centre + right + 2.0 * up) < 1e-6);
    assert!((changed[1].height / changed[0].height - 2.0).abs() < 1e-6);
    assert_eq!([changed[0].mark, changed[1].mark], [Mark::Bar, Mark::None]);
}

#[test]
fn a_logo_that_keeps_its_page_keeps_its_size_and_place() {
    let svg = br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path d="M0 0h5v5h-5z"/></svg>"#;
    let logo = Art::Logo(Logo::from_svg(svg).unwrap().with_page());
    let (area, centre) =
        area_and_centre(&labels(&die("d6"), |l| l.art = [(1, logo)].into())[0].outline);
    assert!((area - 0.25).abs() < 1e-4 && centre.distance([-0.25, 0.25].into()) < 1e-4);
}

#[test]
fn a_d4_read_at_the_edge_shows_the_face_on_the_table_there() {
    let d4 = die("d4");
    for label in labels(&d4, |l| l.d4_numbers = D4Numbers::Edge) {
        let sky = -DVec3::from(d4.shape().geometry().unwrap().normals()[label.label as usize - 1]);
        assert!(sky.dot(label.up.into()) > 0.9 && sky.dot(label.centre.into()) < 0.0);
    }
}

#[test]
fn an_odd_crystal_has_one_number_that_points_up_to_its_ridge() {
    for sides in [3, 5, 19] {
        let crystal = die(&format!("crystal-{sides}"));
        assert_eq!(Reading::of(crystal.shape()), Ok(Reading::Upright));
        let (normals, labels) =
            (crystal.shape().geometry().unwrap().normals(), labels(&crystal, |_| ()));
        let read = |down: usize| {
            let sky = -DVec3::from(normals[down]);
            let at_ridge =
                labels.iter().k_largest_by_key(2, |l| (1e6 * sky.dot(l.centre.into())) as i64);
            at_ridge.filter(|l| sky.dot(l.up.into()) > 0.0).exactly_one().unwrap().label
        };
        assert!((0..sides).map(read).all_unique());
    }
    let turned = make(&die("crystal-5"), |o| o.lettering.adjustment.turn = Some(90.0));
    assert_eq!(turned.unwrap().reading(), Reading::Bottom);
    assert_eq!(Reading::of(die("shard-4").shape()), Ok(Reading::Flattest));
}

#[test]
fn rounded_and_smaller_cubes_have_the_volumes_of_their_formulas() {
    let blank = |round, margin| {
        make(&die("d6"), |o| (o.blank, o.round, o.margin) = (true, round, margin)).unwrap()
    };
    let steiner = |core: f64, r: f64| {
        core.powi(3) + 6.0 * core * core * r + 3.0 * PI * core * r * r + 4.0 / 3.0 * PI * r.powi(3)
    };
    assert!((blank(2.0, 0.0).volume() - steiner(12.0, 2.0)).abs() < 3.0);
    assert!((blank(1.0, 1.5).volume() - steiner(11.0, 1.0)).abs() < 1.5);
    assert!((blank(0.0, 1.5).volume() - 2197.0).abs() < 1e-2);
    assert!((blank(0.0, 1.5).size() - 13.0).abs() < 1e-9);
}

#[test]
fn every_shape_can_be_rounded_with_pips_and_only_the_cuts_are_painted() {
    let long = ["crystal-3", "crystal-8", "shard-4"].map(die);
    for die in every_die().filter(|die| die.shape().face_count() <= 30).chain(long) {
        let name = die.shape().name();
        let made = make(&die, |o| (o.round, o.lettering.pips, o.coarse) = (0.8, true, true));
        assert!(made.expect(name).engraved().contains(&true), "{name}");
        let blank = make(&die, |o| (o.round, o.blank, o.margin) = (0.8, true, 0.5));
        assert!(!blank.expect(name).engraved().contains(&true), "{name}");
    }
}

#[test]
fn pips_are_dishes_of_one_size() {
    let model = make(&die("d6"), |o| o.lettering.pips = true).unwrap();
    let (radius, bowl): (f64, f64) = (0.135 * 11.6, 0.77);
    let each =
        PI * bowl * (3.0 * radius * radius + bowl * bowl) / 6.0 + PI * radius * radius * 0.03;
    assert!(((4096.0 - model.volume()) / (21.0 * each) - 1.0).abs() < 0.02);
}

#[test]
fn a_counterweight_restores_the_centre_of_mass_or_says_that_it_cannot() {
    for name in ["d4", "d6", "d8", "d10", "d12", "d20"] {
        let model = make(&die(name), |o| (o.counterweight, o.round) = (true, 0.5)).unwrap();
        let (least, most) = model.depth_range().unwrap();
        assert!(model.centre_shift() < 0.001 && least >= 0.4 && most <= 1.6, "{name}");
    }
    let lopsided =
        make(&die("d6"), |o| (o.counterweight, o.lettering.art) = (true, texts([""; 5])));
    assert!(lopsided.unwrap().warnings()[0].starts_with("no printable depths"));
}

#[test]
fn the_values_that_messages_suggest_work() {
    let after = |message: &str, flag: &str| -> f64 {
        message.split(flag).nth(1).unwrap().split([' ', ',']).nth(1).unwrap().parse().unwrap()
    };
    let light = |thicken| {
        let font = Font::new(notosans::REGULAR_TTF.to_vec()).unwrap();
        make(&die("d20"), |o| {
            (o.size, o.lettering.font, o.lettering.thicken) = (Some(12.0), font, thicken)
        })
        .unwrap()
    };
    assert_eq!(light(after(&light(0.0).warnings()[0], "--thicken")).warnings(), [""; 0]);
    type Change = fn(&mut Options, f64);
    let cases: [(&str, Change); 3] = [
        ("--round", |o, value| o.round = value),
        ("--margin", |o, value| (o.blank, o.margin) = (true, value)),
        ("--scale", |o, value| o.lettering.adjustment.scale = Some(value)),
    ];
    for (flag, change) in cases {
        let message = make(&die("d8"), |o| change(o, 9.0)).unwrap_err().to_string();
        assert!(make(&die("d8"), |o| change(o, after(&message, flag))).is_ok(), "{message}");
    }
    assert!(Font::default().with_weight(900.0).unwrap_err().to_string().contains("--thicken"));
}

#[test]
fn each_slicer_is_told_the_filament_of_each_part() {
    let part = |slicer, name: &str| {
        let model = make(&die("d6"), |o| (o.inlay, o.slicer) = (true, slicer)).unwrap();
        let mut archive =
            zip::ZipArchive::new(Cursor::new(plates("two", &[&model; 2]).unwrap().concat()))
                .unwrap();
        let mut text = String::new();
        archive.by_name(name).unwrap().read_to_string(&mut text).unwrap();
        let document = usvg::roxmltree::Document::parse(&text).unwrap();
        let is_filament = |node: &usvg::roxmltree::Node| {
            node.attribute("key") == Some("extruder")
                || node.attribute("name") == Some("cura:extruder_nr")
        };
        document
            .descendants()
            .filter(is_filament)
            .filter_map(|n| n.attribute("value").or(n.text()))
            .join("")
    };
    assert_eq!(part(Slicer::Prusa, "Metadata/Slic3r_PE_model.config"), "1212");
    assert_eq!(part(Slicer::Orca, "Metadata/model_settings.config"), "1212");
    assert_eq!(part(Slicer::Cura, "3D/3dmodel.model"), "0101");
}

#[test]
fn a_3mf_file_is_a_strict_zip_and_lies_in_the_middle_of_the_bed() {
    for (inlay, count) in [(false, 1), (true, 1), (true, 4)] {
        let model = make(&die("d6"), |o| o.inlay = inlay).unwrap();
        let bytes = plates("dice", &vec![&model; count]).unwrap().concat();
        let mut archive = zip::ZipArchive::new(Cursor::new(&bytes)).unwrap();
        for index in 0..archive.len() {
            let header = &bytes[archive.by_index(index).unwrap().header_start() as usize..];
            let (has_descriptor, date) = (header[6] & 8 != 0, [header[12], header[13]]);
            assert_eq!((has_descriptor, date), (false, [1 << 5 | 1, 0]));
        }
        let text = std::io::read_to_string(archive.by_name("3D/3dmodel.model").unwrap()).unwrap();
        let document = usvg::roxmltree::Document::parse(&text).unwrap();
        let values = |name| document.descendants().filter_map(move |node| node.attribute(name));
        let shift: f64 =
            values("transform").next().unwrap().split(' ').nth(9).unwrap().parse().unwrap();
        let xs = values("x").map(|x| shift + x.parse::<f64>().unwrap());
        let (left, right) = xs.minmax().into_option().unwrap();
        assert!((left.midpoint(right) - 100.0).abs() < 1.0, "{left} to {right}");
        assert!(!inlay || shift == 0.0, "PrusaSlicer would move the die and not its numerals");
    }
}

#[test]
fn a_glb_file_names_its_faces() {
    let model = make(&die("d20"), |o| o.coarse = true).unwrap();
    let glb = model.write(Format::Glb).unwrap();
    let length = u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    let document: serde_json::Value = serde_json::from_slice(&glb[20..20 + length]).unwrap();
    let faces = document["nodes"][0]["extras"]["faces"].as_array().unwrap();
    let normal: [f32; 3] = serde_json::from_value(faces[0]["normal"].clone()).unwrap();
    assert!(faces.len() == 20 && faces[0]["label"] == 1 && Vec3::from(normal).y < -0.999);
    assert!(model.mesh().triangles.len() < 4000);
}
