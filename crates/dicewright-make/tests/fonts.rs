//! Kinds of font and of script, with the fonts that `fonts/generate.py` writes.

mod common;

use common::{area_and_centre, die};
use dicewright_make::layout::layout;
use dicewright_make::{Art, Error, Font, Lettering};
use itertools::Itertools;

fn bytes(extension: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fonts/bars.{extension}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn bars() -> Font {
    Font::new(bytes("ttf")).unwrap()
}

fn outline(font: Font, text: &str) -> Result<Vec<Vec<[f64; 2]>>, Error> {
    let mut lettering = Lettering::default();
    lettering.art.insert(1, Art::Text(text.into()));
    lettering.adjustments.entry(1).or_default().font = Some(font);
    Ok(layout(&die("d6"), &lettering)?.labels.remove(0).outline)
}

/// The characters from left to right, known by the heights of their bars.
fn as_seen(text: &str) -> String {
    let bars = outline(bars(), text).unwrap();
    let ordered = bars.iter().sorted_by(|a, b| a[0][0].total_cmp(&b[0][0]));
    let character = |bar: &Vec<[f64; 2]>| {
        let (low, high) = bar.iter().map(|point| point[1]).minmax().into_option().unwrap();
        "?12١٢אב???H".chars().nth(((high - low) * 10.0).round() as usize).unwrap()
    };
    ordered.map(character).collect()
}

#[test]
fn digits_run_left_to_right_in_any_script() {
    let cases: [(&str, &[char]); 6] = [
        ("12", &['1', '2']),
        ("١٢", &['١', '٢']),
        ("אב", &['ב', 'א']),
        ("אב 12", &['1', '2', 'ב', 'א']),
        ("H אב ١٢", &['H', '١', '٢', 'ב', 'א']),
        ("1\u{200d}2\u{fe0f}", &['1', '2']),
    ];
    for (text, seen) in cases {
        assert_eq!(as_seen(text).chars().collect_vec(), seen, "{text}");
    }
}

#[test]
fn a_glyph_with_no_ink_is_refused() {
    for text in ["★", "♥", "H★", "♥H"] {
        let error = outline(bars(), text).unwrap_err().to_string();
        assert!(error.contains("only a colour picture"), "{error}");
    }
    assert!(outline(bars(), "Z").unwrap_err().to_string().contains("no outline for 'Z'"));
}

#[test]
fn web_fonts_are_read_and_damaged_fonts_never_panic() {
    for extension in ["ttf", "woff", "woff2"] {
        let whole = bytes(extension);
        assert_eq!(outline(Font::new(whole.clone()).unwrap(), "H1"), outline(bars(), "H1"));
        let outcomes = (0..whole.len()).step_by(7).map(|place| {
            let mut damaged = whole.clone();
            damaged[place] ^= 0xa5;
            Font::new(damaged).and_then(|font| outline(font, "H1")).is_ok()
        });
        assert_eq!(outcomes.counts().len(), 2, "{extension}");
        assert!(Font::new(whole[..30].to_vec()).unwrap_err().to_string().contains("damaged"));
    }
}

#[test]
fn a_variable_font_takes_a_weight() {
    let area = |font| area_and_centre(&outline(font, "H").unwrap()).0;
    assert!((area(bars().with_weight(650.0).unwrap()) / area(bars()) - 1.5).abs() < 1e-3);
    assert!(bars().with_weight(901.0).unwrap_err().to_string().contains("from 400 to 900"));
}
