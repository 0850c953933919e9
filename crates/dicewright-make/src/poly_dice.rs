//! A numbering as settings for PolyDiceGenerator, an OpenSCAD script.

use dicewright_core::{Die, Need, catalogue};
use itertools::Itertools;

use crate::lettering::reads_as_another;
use crate::{Art, Error, Lettering, Mark};

/// For each entry of the script's lists (version 0.27.5), the face of our catalogue shape.
const ORDERS: [&[usize]; 4] = [
    &[0, 1, 4, 5, 3, 2, 6, 7],
    &[0, 1, 5, 2, 6, 3, 7, 4, 8, 9],
    &[0, 3, 5, 4, 10, 2, 9, 1, 8, 6, 11, 7],
    &[0, 2, 11, 5, 8, 1, 3, 6, 13, 7, 17, 4, 10, 9, 14, 12, 16, 15, 18, 19],
];

/// The `dN_text` and `dN_underscores` lines that give a d8, d10, d12 or d20 this numbering, in the
/// same hand. A d10 that reads 00 to 90 gets `d00_text`. The script chooses its own font.
pub fn poly_dice_generator(die: &Die, lettering: &Lettering) -> Result<String, Error> {
    die.check("a list for PolyDiceGenerator", &[Need::Faces])?;
    let faces = die.shape().face_count();
    let order = ORDERS.iter().find(|order| order.len() == faces);
    let standard = order.and_then(|_| catalogue::shape(&format!("d{faces}")).ok());
    let turn = standard
        .and_then(|shape| shape.maps_onto(die.shape()).into_iter().find(|map| !map.mirrors()));
    let (Some(order), Some(turn)) = (order, turn) else {
        return Err(Error::Setting(format!(
            "lists for PolyDiceGenerator need the usual d8, d10, d12 or d20, not '{}'; write an .stl file instead",
            die.shape().name().escape_debug()
        )));
    };
    if lettering.art.values().any(|art| matches!(art, Art::Logo(_))) {
        return Err(Error::Setting(
            "lists for PolyDiceGenerator cannot hold a logo; write an .stl file instead".into(),
        ));
    }
    let texts = lettering.texts(&die.labels_shown())?;
    let labels = order.iter().map(|&face| die.labels()[turn.face(face)]);
    let listed = labels.clone().map(|label| &texts[&label]).collect_vec();
    let list = listed.iter().map(|text| quoted(text)).join(",");
    let is_tens = |text: &&String| text.len() == 2 && text.ends_with('0');
    if faces == 10 && (lettering.numerals.read_as_tens(die) || listed.iter().all(is_tens)) {
        // While this is on, the script writes just two characters of each text, the second smaller.
        let is_angled = listed.iter().all(|text| text.chars().count() <= 2);
        let angle = if is_angled { "" } else { "d00_angle_text=false;\n" };
        return Ok(format!("d00_text=[{list}];\n{angle}"));
    }
    // The script's own underscores sit where its own 6 and 9 are, so they must move too.
    let is_marked = |label: i64| match lettering.adjustment_of(label).mark {
        Some(mark) => mark != Mark::None,
        None => lettering.mark != Mark::None && reads_as_another(&texts[&label], &texts),
    };
    let underscores =
        labels.map(|label| quoted(if is_marked(label) { "_" } else { " " })).join(",");
    Ok(format!("d{faces}_text=[{list}];\nd{faces}_underscores=[{underscores}];\n"))
}

fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        _ if c.is_control() => " ".into(),
        _ => c.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
