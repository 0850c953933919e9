//! A symbol goes by its word, and a logo can be recognised, in everything that is made.

use dicewright_core::{Die, catalogue, notation};
use dicewright_make::{Art, Lettering, Logo, draw, model};
use itertools::Itertools;
use usvg::roxmltree::Document;

const WORDS: [&str; 6] = ["sword", "shield", "skull", "star", "moon", "blank"];

fn die() -> Die {
    let (labels, set) = notation::labels_or_symbols(&WORDS.join(",")).unwrap();
    Die::new(catalogue::shape("d6").unwrap(), labels).unwrap().drawn_from(set).unwrap()
}

/// The last word leaves its face bare, and the rest are triangles.
fn lettering() -> Lettering {
    let logo = Logo::from_svg(br#"<svg viewBox="0 0 99 99"><path d="M0 0h99v2z"/></svg>"#).unwrap();
    let mut lettering = Lettering::default();
    lettering.art = (1..=5).map(|label| (label, Art::Logo(logo.clone()))).collect();
    lettering.art.insert(6, Art::Text(String::new()));
    lettering
}

#[test]
fn a_model_names_its_symbols() {
    let mut options = model::Options::default();
    options.lettering = lettering();
    let model = model::model(&die(), &options).unwrap();
    assert!(model.warnings()[0].contains("on sword, shield, skull, star, moon;"));

    let glb = model.write(model::Format::Glb).unwrap();
    let length = u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    let document: serde_json::Value = serde_json::from_slice(&glb[20..20 + length]).unwrap();
    let faces = document["nodes"][0]["extras"]["faces"].as_array().unwrap();
    let field = |key: &str| faces.iter().map(|face| face[key].as_str().unwrap()).collect_vec();
    assert_eq!(field("label"), WORDS);
    assert_eq!(field("text"), [&WORDS[..5], &[""]].concat());
}

#[test]
fn each_tab_shows_the_logo_that_it_goes_under() {
    let mut options = draw::Options::default();
    (options.view, options.lettering) = (draw::View::Paper, lettering());
    let svg = draw::draw(&die(), &options, draw::Format::Svg).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    let document = Document::parse(&svg).unwrap();
    let inks =
        document.descendants().filter_map(|n| n.attribute("aria-label").zip(n.attribute("d")));
    let tabs = inks.filter(|(name, _)| WORDS.contains(name) || *name == "(bare)").collect_vec();
    assert_eq!(tabs.len(), 7);
    assert!(tabs.iter().all(|(name, path)| *name == "(bare)" || path.split(' ').count() == 6));
}
