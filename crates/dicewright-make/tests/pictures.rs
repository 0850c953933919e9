//! Nets, views, overlays and their files.

mod common;

use common::{area_and_centre, die, every_die, inside, sides};
use dicewright_core::{Die, Family, On, Place, Places, catalogue};
use dicewright_make::draw::{Format, Options, Paper, View, draw};
use dicewright_make::layout::layout;
use dicewright_make::{Art, ColourScale, Error};
use glam::{DVec2, DVec3};
use itertools::Itertools;
use usvg::roxmltree::Document;

fn picture(die: &Die, format: Format, change: impl FnOnce(&mut Options)) -> Result<Vec<u8>, Error> {
    let mut options = Options::default();
    change(&mut options);
    draw(die, &options, format)
}

fn svg(die: &Die, change: impl FnOnce(&mut Options)) -> String {
    String::from_utf8(picture(die, Format::Svg, change).unwrap()).unwrap()
}

fn words(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    document.descendants().filter_map(|node| node.attribute("aria-label")).map(Into::into).collect()
}

/// The faces at true size are art alone, on a page of their own.
fn views_of_sums() -> Vec<View> {
    View::ALL.iter().copied().filter(|&view| view != View::Faces).collect()
}

#[test]
fn every_net_is_true_unmirrored_and_free_of_overlaps() {
    for die in every_die().chain(["trapezohedron-200", "sphere-150"].map(die)) {
        let (name, layout) = (die.shape().name(), layout(&die, &Default::default()).unwrap());
        for (polygon, corners) in layout.net.iter().zip(die.shape().faces()) {
            assert!(area_and_centre(std::slice::from_ref(polygon)).0 > 0.0, "{name} is mirrored");
            let ends =
                corners.iter().map(|&v| DVec3::from(layout.vertices[v])).circular_tuple_windows();
            let is_true = |((a, b), (p, q)): ((DVec2, DVec2), (DVec3, DVec3))| {
                (a.distance(b) / p.distance(q) - 1.0).abs() < 1e-3
            };
            assert!(sides(polygon).zip(ends).all(is_true), "{name}");
        }
        let slack = if name.starts_with("warped") { 1e-2 } else { 1e-4 };
        let shuts_out = |a: &[[f64; 2]], b: &[[f64; 2]]| {
            sides(a).any(|(p, q)| {
                b.iter().all(|&r| (q - p).normalize().perp_dot(DVec2::from(r) - p) < slack)
            })
        };
        assert!(
            layout.net.iter().tuple_combinations().all(|(a, b)| shuts_out(a, b) || shuts_out(b, a)),
            "{name}"
        );
        for label in &layout.labels {
            let (centre, up) = (DVec2::from(label.net_centre), DVec2::from(label.net_up));
            let mut ink = label
                .outline
                .iter()
                .flatten()
                .map(|[x, y]| centre + label.height * (*y * up - *x * up.perp()));
            assert!(ink.all(|point| inside(&layout.net[label.face], point, 0.0)), "{name}");
            let outward = DVec3::from(label.right).cross(label.up.into());
            assert!(outward.dot(label.centre.into()) > 0.0, "{name}");
        }
    }
}

#[test]
fn every_view_of_every_shape_shows_every_label() {
    for (die, &view) in every_die().cartesian_product(View::ALL) {
        let mut options = Options::default();
        options.view = view;
        options.size = (view == View::Paper).then_some(15.0);
        let svg = String::from_utf8(draw(&die, &options, Format::Svg).unwrap()).unwrap();
        let (name, words) = (die.shape().name(), words(&svg));
        assert!(!svg.contains("NaN") && !svg.contains("inf"), "{name} {view}");
        assert!(
            die.labels().iter().all(|label| words.contains(&label.to_string())),
            "{name} {view}"
        );
    }
}

#[test]
fn the_map_is_seen_from_outside_in_either_hand() {
    let d12 = die("d12");
    for mirror in [false, true] {
        let svg = svg(&d12, |o| (o.view, o.mirror) = (View::Map, mirror));
        let document = Document::parse(&svg).unwrap();
        let place = |face: usize| {
            let label = d12.labels()[face].to_string();
            let mut nodes = document.descendants();
            let ink = nodes.find(|node| node.attribute("aria-label") == Some(&label)).unwrap();
            let numbers = ink.attribute("d").unwrap().split(['M', 'Z', ' ']).flat_map(str::parse);
            // SVG's y runs down the page.
            let points = numbers.tuples().map(|(x, y): (f64, f64)| DVec2::new(x, -y)).collect_vec();
            points.iter().sum::<DVec2>() / points.len() as f64
        };
        let outer = d12.labels().iter().position_min().unwrap();
        for ring in d12.shape().rings().iter().filter(|r| !r.contains(&outer)) {
            let [a, b, c] = [0, 1, 2].map(|at| place(ring[at]));
            assert_eq!((b - a).perp_dot(c - a) > 0.0, !mirror, "{ring:?}");
        }
    }
}

#[test]
fn overlays_show_each_sum_in_its_colour() {
    let d12 = die("d12");
    let kinds = [
        (Some(Family::Vertex), Family::Vertex, ""),
        (Some(Family::Neighbor), Family::Neighbor, "Σ "),
    ];
    for ((sums, family, sign), &view) in kinds.into_iter().cartesian_product(&views_of_sums()) {
        let svg = svg(&d12, |o| (o.sums, o.view) = (sums.map(Into::into), view));
        let (words, scale) = (words(&svg), ColourScale::new(&d12, family));
        for (sum, deviation) in d12.sums(family).into_iter().zip(d12.deviations(family)) {
            assert!(words.contains(&format!("{sign}{sum}")), "{view}");
            assert!(svg.contains(&format!("fill=\"{}\"", scale.colour(deviation))), "{view}");
        }
    }
}

#[test]
fn the_scale_darkens_from_its_middle_to_blue_and_to_orange() {
    let scale = ColourScale::new(&die("d20"), Family::Vertex);
    for sign in [-1.0, 1.0] {
        let colours = (0..=10)
            .map(|step| scale.colour(sign * scale.span() * f64::from(step) / 10.0).0)
            .collect_vec();
        assert!(colours.iter().tuple_windows().all(|(a, b)| b[1] < a[1]));
        assert_eq!(colours[10][0] > colours[10][2], sign > 0.0);
    }
}

#[test]
fn a_route_counts_its_descents_and_must_cross_edges() {
    let d6 = die("d6");
    let next = d6.shape().neighbors(0)[0];
    let words = words(&svg(&d6, |o| o.route = vec![0, next, 0, next]));
    assert!(words.contains(&"Route from 1. Tilts: 3. Descents: 1.".into()));
    for route in [vec![0, d6.shape().opposite(0).unwrap()], vec![6]] {
        assert!(matches!(picture(&d6, Format::Svg, |o| o.route = route), Err(Error::Setting(_))));
    }
}

#[test]
fn a_paper_model_is_true_to_size() {
    for (paper, page) in [(Paper::A4, ["210mm", "297mm"]), (Paper::Letter, ["215.9mm", "279.4mm"])]
    {
        let svg = svg(&die("d6"), |o| (o.view, o.paper, o.size) = (View::Paper, paper, Some(40.0)));
        let document = Document::parse(&svg).unwrap();
        assert_eq!(
            ["width", "height"].map(|key| document.root_element().attribute(key).unwrap()),
            page
        );
        let folds = document.descendants().filter(|node| node.has_attribute("stroke-dasharray"));
        let lengths = folds.map(|node| {
            let ends = node.attribute("d").unwrap()[1..]
                .split(' ')
                .map(|x| x.parse().unwrap())
                .collect_vec();
            (DVec2::from_slice(&ends).distance(DVec2::from_slice(&ends[2..])) * 100.0).round()
        });
        assert_eq!(lengths.collect_vec(), [4000.0; 12]);
    }
}

#[test]
fn a_large_paper_model_takes_several_sheets_of_a_pdf() {
    let large = |format, size| {
        picture(&die("d6"), format, |o| (o.view, o.size) = (View::Paper, Some(size)))
    };
    assert!(String::from_utf8_lossy(&large(Format::Pdf, 150.0).unwrap()).contains("/Count 6"));
    assert!(large(Format::Svg, 150.0).unwrap_err().to_string().contains("6 sheets"));
    assert!(large(Format::Pdf, 300.0).unwrap_err().to_string().contains("does not fit"));
}

#[test]
fn a_png_has_ink_at_200_dots_to_the_inch() {
    let png =
        tiny_skia::Pixmap::decode_png(&picture(&die("d20"), Format::Png, |_| ()).unwrap()).unwrap();
    assert_eq!(png.width(), 1890);
    assert!(png.pixels().iter().filter(|pixel| pixel.red() < 60).count() > 20_000);
}

#[test]
fn paper_files_ask_to_be_printed_at_their_size() {
    let paper = |format| picture(&die("d6"), format, |o| o.view = View::Paper).unwrap();
    let png = png::Decoder::new(std::io::Cursor::new(paper(Format::Png))).read_info().unwrap();
    let dots = png.info().pixel_dims.unwrap();
    assert_eq!((dots.xppu, dots.yppu, dots.unit), (7874, 7874, png::Unit::Meter));
    assert!(String::from_utf8_lossy(&paper(Format::Pdf)).contains("/PrintScaling /None"));
}

#[test]
fn any_view_can_be_put_on_a_sheet() {
    for view in views_of_sums() {
        let svg =
            svg(&die("d8"), |o| (o.view, o.paper, o.fit_to_paper) = (view, Paper::Letter, true));
        assert!(svg.contains(r#"width="215.9mm" height="279.4mm""#), "{view}");
    }
}

#[test]
fn names_and_face_text_stay_text() {
    let (title, text) =
        ("</title><script>alert('骰')</script>&amp;\u{1}", "\" onload=\"x\"/><a>]]>");
    let svg = svg(&die("d6"), |o| {
        (o.title, o.lettering.art) = (Some(title.into()), [(1, Art::Text(text.into()))].into())
    });
    let document = Document::parse(&svg).unwrap();
    let elements = || document.descendants().filter(|node| node.is_element());
    assert_eq!(
        elements().map(|node| node.tag_name().name()).unique().collect_vec(),
        ["svg", "title", "rect", "path"]
    );
    assert_eq!(elements().nth(1).unwrap().text().unwrap(), title.replace('\u{1}', " "));
    assert!(words(&svg).contains(&text.into()));
}

#[test]
fn choices_parse_as_they_print() {
    assert!(View::ALL.iter().all(|view| view.to_string().to_uppercase().parse() == Ok(*view)));
    assert_eq!(
        "A5".parse::<Paper>().unwrap_err().to_string(),
        "unknown paper 'A5'; use one of a4, letter"
    );
}

fn counting(shape: &str, on: On) -> Die {
    let places = Places::new(catalogue::shape(shape).unwrap(), on).unwrap();
    let labels = (1..=places.count() as i64).map(|label| label * label).collect();
    Die::new(places, labels).unwrap()
}

fn words_of(numbering: &Die, change: impl FnOnce(&mut Options)) -> Vec<String> {
    let mut options = Options::default();
    change(&mut options);
    words(str::from_utf8(&draw(numbering, &options, Format::Svg).unwrap()).unwrap())
}

#[test]
fn every_view_shows_every_label_and_sum_wherever_the_labels_are() {
    for (on, &view, mirror) in
        itertools::iproduct!([On::Faces, On::Vertices, On::Edges], &views_of_sums(), [false, true])
    {
        let numbering = counting("cuboctahedron", on);
        for family in numbering.places().families() {
            let shown = words_of(&numbering, |o| {
                (o.view, o.sums, o.mirror) = (view, Some(family.into()), mirror)
            });
            let has = |number: &i64| {
                shown.iter().any(|word| word.trim_start_matches("Σ ") == number.to_string())
            };
            assert!(numbering.labels().iter().all(has), "{on} {view} {family}");
            assert!(numbering.sums(family).iter().all(has), "{on} {view} {family}");
        }
    }
}

#[test]
fn own_groups_are_lettered_and_indices_stand_by_their_labels() {
    let (plain, name) = (counting("d6", On::Edges), Family::own("mine").unwrap());
    let places = plain
        .places()
        .clone()
        .with_family(name, [[0, 1], [1, 2]].map(|g| g.map(Place).into()).into())
        .unwrap();
    let numbering = Die::new(places, plain.labels().into()).unwrap();
    let shown =
        words_of(&numbering, |o| (o.sums, o.indices, o.mirror) = (Some(name.into()), true, true))
            .join("|");
    for expected in ["|4|[1]  A B|", "|144|[11]|", "|B|4 + 9 = 13|"] {
        assert!(format!("|{shown}|").contains(expected), "no {expected} in {shown}");
    }
}
