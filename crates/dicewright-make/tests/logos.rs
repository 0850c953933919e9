//! Logos, compared with the pictures that `resvg` makes of them.

mod common;

use std::io::Read;

use common::{area_and_centre, die, sides};
use dicewright_make::layout::layout;
use dicewright_make::{Art, Error, Lettering, Logo, LogoInk};
use glam::{DVec2, dvec2};
use itertools::{Itertools, iproduct};

const STAR: &str = r#"<path d="M50 5 61 38 95 38 67 58 78 92 50 71 22 92 33 58 5 38 39 38Z"/>"#;

fn page(body: &str) -> String {
    let body = body.replace("STAR", STAR);
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{body}</svg>"#)
}

fn saved(name: &str) -> String {
    let path = format!("{}/tests/logos/{name}.svg", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap()
}

/// The engraved contours, centred and one unit across, and the warnings.
fn engraved(svg: &str, ink: LogoInk) -> (Vec<Vec<[f64; 2]>>, Vec<String>) {
    let logo =
        Logo::from_svg_with_ink(svg.as_bytes(), ink).unwrap_or_else(|e| panic!("{e}: {svg}"));
    let (die, mut lettering) = (die("d6"), Lettering::default());
    lettering.art.insert(1, Art::Logo(logo));
    (layout(&die, &lettering).unwrap().labels.remove(0).outline, lettering.warnings(&die))
}

/// Compares the contours with the pixels that are dark, or else light, on a white page.
#[track_caller]
fn assert_looks_like(contours: &[Vec<[f64; 2]>], svg: &str, is_dark: bool) {
    const SIDE: u32 = 300;
    let tree = usvg::Tree::from_str(svg, &Default::default(), &Default::default()).unwrap();
    let mut picture = tiny_skia::Pixmap::new(SIDE, SIDE).unwrap();
    picture.fill(tiny_skia::Color::WHITE);
    let scale = SIDE as f32 / tree.size().width();
    resvg::render(&tree, usvg::Transform::from_scale(scale, scale), &mut picture.as_mut());
    let pixels = iproduct!(0..SIDE, 0..SIDE).map(|(x, y)| {
        let pixel = picture.pixel(x, y).unwrap();
        let sum = u32::from(pixel.red()) + u32::from(pixel.green()) + u32::from(pixel.blue());
        (dvec2(x.into(), -f64::from(y)), (sum < 384) == is_dark)
    });
    let pixels = pixels.collect_vec();
    let ink = || pixels.iter().filter(|pixel| pixel.1).map(|pixel| pixel.0);
    let (low, high) = (ink().reduce(DVec2::min).unwrap(), ink().reduce(DVec2::max).unwrap());
    let is_engraved = |point: DVec2| {
        let point = (point - low.midpoint(high)) / ((high - low).max_element() + 1.0);
        let crosses = |(a, b): &(DVec2, DVec2)| {
            (a.y > point.y) != (b.y > point.y)
                && a.lerp(*b, (point.y - a.y) / (b.y - a.y)).x > point.x
        };
        contours.iter().flat_map(|ring| sides(ring)).filter(crosses).count() % 2 == 1
    };
    let wrong = pixels.iter().filter(|&&(point, is_ink)| is_engraved(point) != is_ink).count();
    assert!(wrong * 20 < ink().count(), "{wrong} pixels differ from {}: {svg}", ink().count());
}

#[test]
fn the_engraving_is_what_shows_as_dark() {
    let files = [
        "scrap-off-the-page",
        "nested-clip",
        "black-on-gold",
        "faint-backdrop",
        "hidden-text",
        "large-clip",
    ];
    let bodies = [
        r#"<circle cx="90" cy="20" r="60"/>"#,
        r#"<circle cx="50" cy="100040" r="100000"/><rect x="20" width="9" height="50"/>"#,
        r#"<rect x="-1e6" y="-1e6" width="2e6" height="2e6" fill="white"/>STAR"#,
        r#"<rect width="100" height="100" fill="silver"/>STAR"#,
        r#"<rect width="100" height="100" fill-opacity=".3"/>STAR"#,
        r#"STAR<rect width="100" height="50" fill="white" opacity=".2"/>"#,
        r#"STAR<rect width="50" height="100" fill="white" opacity=".8"/>"#,
        r#"<g fill-opacity=".4"><rect width="70" height="70"/><circle cx="65" cy="65" r="35"/></g><rect y="90" width="9" height="9"/>"#,
        r#"<g opacity=".4"><rect width="70" height="70"/><circle cx="65" cy="65" r="35"/></g>STAR"#,
        r#"<circle cx="20" cy="20" r="19"/><circle cx="20" cy="20" r="19" fill="white" stroke="white"/>STAR"#,
        r#"<linearGradient id="g"><stop stop-color="white"/><stop offset="1" stop-color="pink"/></linearGradient><circle cx="50" cy="50" r="50" fill="url(#g)"/>STAR"#,
        r#"<clipPath id="a"><circle cx="50" cy="50" r="45"/></clipPath><clipPath id="b" transform="rotate(20 50 50)"><rect width="100" height="50" clip-path="url(#a)"/></clipPath><g clip-path="url(#b)">STAR</g>"#,
        r#"<clipPath id="c" clipPathUnits="objectBoundingBox"><rect width=".5" height="90"/></clipPath><g clip-path="url(#c)">STAR</g>"#,
        r#"<svg width="60" height="60">STAR</svg>"#,
        r#"<path d="M9 9H90V90" fill="none" stroke="navy" stroke-width="16" stroke-dasharray="30 9"/>"#,
        r#"<style>.guide{display:none}</style>STAR<text class="guide" y="50">a</text>"#,
        r#"STAR<text y="50" opacity="0">a</text><text y="50" visibility="hidden"><tspan>a</tspan></text>"#,
        r#"STAR<text x="400" y="50">note</text><text y="50"><tspan/> </text><image x="200" width="9" height="9" href="a.png"/>"#,
        r#"<defs><mask id="m"/><pattern id="p"/><text>a</text></defs>STAR"#,
    ];
    for svg in files.map(saved).into_iter().chain(bodies.map(page)) {
        assert_looks_like(&engraved(&svg, LogoInk::Auto).0, &svg, true);
    }
}

#[test]
fn a_light_icon_on_a_dark_page_is_engraved_unless_the_other_is_asked_for() {
    let rounded =
        page(r#"<rect width="100" height="100" rx="9" fill="navy"/><g fill="gold">STAR</g>"#);
    assert_looks_like(&engraved(&rounded, LogoInk::Auto).0, &page("STAR"), true);
    let svg = saved("white-on-black");
    let (icon, warnings) = engraved(&svg, LogoInk::Auto);
    assert_looks_like(&icon, &svg, false);
    assert!(
        warnings[0].starts_with("the logo for 1 is light")
            && warnings[0].ends_with("--logo-ink dark")
    );
    assert_eq!(engraved(&svg, LogoInk::Light), (icon, vec![]));
    assert_looks_like(&engraved(&svg, LogoInk::Dark).0, &svg, true);
}

#[test]
fn colours_that_are_lost_are_named() {
    let warnings = |svg: &str| engraved(svg, LogoInk::Auto).1.concat();
    assert!(warnings(&saved("black-on-gold")).contains("light colours"));
    assert!(
        warnings(&page(r#"<circle cx="50" cy="50" r="50" fill="red"/>STAR"#)).contains("as one")
    );
    for svg in [saved("faint-backdrop"), page(r#"<g fill="gold">STAR</g>"#)] {
        assert_eq!(warnings(&svg), "");
        assert_looks_like(&engraved(&svg, LogoInk::Auto).0, &page("STAR"), true);
    }
}

#[test]
fn edges_that_coincide_leave_no_hairline_and_small_ink_keeps_its_curves() {
    let circle = |r: f64, fill: &str| format!(r#"<circle cx="40" cy="43" r="{r}" fill="{fill}"/>"#);
    let halves = circle(37.0, "black")
        + r##"<path d="M0 0H100L0 91Z" fill="white"/><path d="M0 0H100L0 91Z" fill="#111"/>"##;
    assert_eq!(engraved(&page(&halves), LogoInk::Auto).0.len(), 1);
    let speck = page(&(circle(40.0, "white") + &circle(0.5, "black")));
    let area = area_and_centre(&engraved(&speck, LogoInk::Auto).0).0;
    assert!((area - std::f64::consts::FRAC_PI_4).abs() < 0.005, "{area}");
}

#[test]
fn what_shows_and_cannot_be_engraved_is_refused() {
    for body in [
        r#"<text x="10" y="50">a</text>"#,
        r#"<text x="110" y="50" text-anchor="end">long</text>"#,
        r#"<text visibility="hidden" y="50"><tspan visibility="visible">a</tspan></text>"#,
        r##"<defs><text id="t" y="50">a</text></defs><use href="#t"/>"##,
        r##"<defs><text id="t">a</text></defs><clipPath id="c"><use href="#t"/></clipPath><circle r="9" clip-path="url(#c)"/>"##,
        r#"<image width="50" height="50" href="a.png"/>"#,
        r#"<linearGradient id="g"><stop stop-color="white"/><stop offset="1"/></linearGradient><mask id="m"><rect width="9" height="9" fill="url(#g)"/></mask><rect width="20" height="20" mask="url(#m)"/>"#,
        r#"<pattern id="p" width=".5" height=".5"><rect width="2" height="2"/></pattern><rect width="20" height="20" fill="url(#p)"/>"#,
    ] {
        let error = Logo::from_svg(page(&format!("STAR{body}")).as_bytes()).unwrap_err();
        assert!(error.to_string().contains("convert it to paths"), "{error}: {body}");
    }
}

/// Chromium is shown the same lines by `.ci/judges/check_logos.js`.
#[test]
fn every_way_to_draw_a_picture_gives_the_same_engraving() {
    let lines = include_str!("logos/holed-disc.txt").lines();
    let files = lines.filter(|line| !line.is_empty() && !line.starts_with('#')).map(|line| {
        let line = line
            .replace("DISC", r#"<circle cx="50" cy="50" r="40""#)
            .replace("HOLE", r#"<rect x="30" y="25" width="30" height="30""#);
        if line.ends_with("</svg>") { line } else { page(&line) }
    });
    let files = files.collect_vec();
    let (area, centre) = area_and_centre(&engraved(&files[0], LogoInk::Auto).0);
    assert_looks_like(&engraved(&files[0], LogoInk::Auto).0, &files[0], true);
    for svg in &files {
        let (own_area, own_centre) = area_and_centre(&engraved(svg, LogoInk::Auto).0);
        assert!((own_area - area).abs() < 0.003 && own_centre.distance(centre) < 0.002, "{svg}");
    }
}

#[test]
fn what_is_not_understood_is_refused_by_name() {
    let styles = [
        "fill: color-mix(in srgb, white, black)",
        "fill: rgb(from white r g b)",
        "fill: Canvas",
        "stroke: blurple",
        "fill: url(other.svg#a)",
        "clip-path: circle(30%)",
        "clip-path: inset(9px)",
        "r: calc(9px + 1%)",
        "transform: translate(50%, 0)",
        "transform: translate(9, 9)",
        "transform: rotateX(60deg)",
        "rotate: 45deg",
        "offset-path: ray(9deg)",
        "animation: spin 1s",
        "all: unset",
        "display: contents",
    ];
    let styled = styles.map(|style| (format!(r#"<circle r="9" style="{style}"/>"#), style));
    let sheets = [
        ("@media (min-width: 9px) { path { fill: red } }", "@media (min-width: 9px)"),
        ("@supports (rotate: 9deg) { path { fill: red } }", "@supports (rotate: 9deg)"),
        ("@layer a { path { fill: red } }", "@layer"),
        ("@import 'a.css';", "@import"),
        ("svg { path { fill: red } }", "nested rule path"),
        ("path:lang(en) { fill: red }", "selector path:lang(en)"),
        ("path { --a: var(--a); fill: var(--a) }", "fill: var(--a)"),
        ("path { transform: scale(2); transform-box: fill-box }", "transform-box: fill-box"),
    ];
    let sheets = sheets.map(|(sheet, name)| (format!("<style>{sheet}</style>"), name));
    let elements = [
        (r#"<foreignObject width="9" height="9"><p>a</p></foreignObject>"#, "<foreignObject>"),
        (
            r#"<foreignObject width="9" height="9"><div style="background:red"/></foreignObject>"#,
            "<foreignObject>",
        ),
        (r#"<text y="9">a</text>"#, "<text>"),
        (r##"<symbol id="s" transform="scale(2)"/><use href="#s"/>"##, "transform: scale(2)"),
        (r#"<image href="a.png"/>"#, "<image>"),
        (r#"<use href="other.svg#a"/>"#, "href=other.svg#a"),
        (r#"<circle r="9"><set attributeName="r" to="50"/></circle>"#, "<set>"),
    ];
    let elements = elements.map(|(body, name)| (body.to_owned(), name));
    for (body, name) in styled.into_iter().chain(sheets).chain(elements) {
        let error = Logo::from_svg(page(&format!("STAR{body}")).as_bytes()).unwrap_err();
        assert!(matches!(&error, Error::Logo(line) if line.contains(name)), "{error}: {body}");
    }
    let (_, warnings) = engraved(&page(r#"<g fill="var(--ink)">STAR</g>"#), LogoInk::Auto);
    assert!(warnings[0].contains("var(--ink) no value"));
}

#[test]
fn a_file_may_be_in_gzip_or_in_utf_16() {
    let svg = page("STAR");
    let gzip = |bytes: &[u8]| {
        let mut packed = Vec::new();
        flate2::read::GzEncoder::new(bytes, Default::default()).read_to_end(&mut packed).unwrap();
        packed
    };
    let units = || "\u{feff}".encode_utf16().chain(svg.encode_utf16());
    let little = units().flat_map(u16::to_le_bytes).collect_vec();
    let big = units().flat_map(u16::to_be_bytes).collect_vec();
    let read = |bytes: &[u8]| Logo::from_svg(bytes).map(|logo| format!("{logo:?}"));
    for bytes in [&gzip(svg.as_bytes()), &little, &big] {
        assert_eq!(read(bytes).unwrap(), read(svg.as_bytes()).unwrap());
    }
    let refusals = [
        (little[2..].to_vec(), "UTF-16"),
        (gzip(svg.as_bytes())[..40].to_vec(), "damaged gzip"),
        (gzip(&vec![b' '; 2 << 20]), "1 MB"),
    ];
    for (bytes, cause) in refusals {
        assert!(read(&bytes).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn huge_logos_are_refused() {
    let doubling = (1..40)
        .map(|n| format!(r##"<g id="g{n}"><use href="#g{0}"/><use href="#g{0}"/></g>"##, n - 1));
    let bodies = [
        r#"<circle r="3e38"/>"#.into(),
        r#"<circle style="r:3e38px"/>"#.into(),
        r##"<g id="a">STAR<use href="#a"/></g>"##.into(),
        "<style>g:nth-child(3){fill:red}</style>".to_owned() + &"<g/>".repeat(9000),
        "<g>".repeat(300) + &"</g>".repeat(300),
        (0..250)
            .map(|n| {
                format!(
                    r##"<circle cx="{}" cy="{}" r="20" fill="#{:03x}" opacity=".5"/>"##,
                    n * n % 97,
                    n * 31 % 89,
                    n * 16
                )
            })
            .collect(),
        r#"<path d="M0 0A1e-4 1e11 5 1 0 1e11 90Z"/>"#.into(),
        r#"<path d="M0 9H99" stroke="red" stroke-dasharray=".0001"/>"#.into(),
        format!(r#"<g id="g0">STAR</g>{}"#, doubling.format("")),
    ];
    for svg in
        ["huge-page", "huge-arc"].map(saved).into_iter().chain(bodies.map(|b: String| page(&b)))
    {
        assert!(matches!(Logo::from_svg(svg.as_bytes()), Err(Error::Limit(_))), "{svg}");
    }
}

#[test]
fn extreme_numbers_give_a_logo_or_an_error() {
    let numbers = ["0", "1e-30", "1e-9", "1", "9e5", "9e11", "-9e11"];
    let outcomes = iproduct!(numbers, numbers, numbers).map(|(page, scale, size)| {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {page} 100"><clipPath id="c"><rect width="90" height="{size}"/></clipPath><g transform="rotate(10) scale({scale}) scale({scale})" clip-path="url(#c)"><circle cx="50" cy="50" r="30" stroke="red" stroke-width="{size}"/></g></svg>"#
        );
        Logo::from_svg(svg.as_bytes()).is_ok()
    });
    assert_eq!(outcomes.counts().len(), 2);
}
