//! Typed lists: neighbors by face, faces by vertex, and corners by face.
//!
//! Each form says what touches what. A polyhedron's contacts can be drawn on a sphere in only one
//! way, up to a mirror image, so the order within a line matters for the handedness alone.

mod columns;
mod export;
mod families;
mod groups;
mod listed;
mod neighbors;
mod repeats;
mod rows;
mod sift;

use std::char::REPLACEMENT_CHARACTER;

use dicewright_core::{Die, Labels, Shape, catalogue};
use itertools::Itertools;

use crate::table::Table;
use crate::{Design, Error, Remarks, label_warnings};
pub use export::neighbor_csv;
pub use families::{Groups, read_groups};
use listed::{Listed, Winding};

/// What a column of labels has for a face that takes none.
const BARE: &str = "bare";

pub(crate) fn read(name: &str, text: &str) -> Result<Design, Error> {
    let (mut listed, mut warnings) = match parse_with_signs(text) {
        // A name is on three lines or more.
        Err(Error::List(_)) if garbled(text).count() >= 3 => Err(Error::List(not_utf8(text))),
        Err(Error::Format(cause)) if garbled(text).count() >= 3 => {
            Err(Error::Format(format!("{cause}; also, {}", not_utf8(text))))
        }
        outcome => outcome,
    }?;
    let (lean, strays) = listed::prevailing(&listed.windings);
    if lean == Some(Winding::Backward) {
        listed.faces.iter_mut().for_each(|face| face.reverse());
    }
    let numbered = listed.labels.as_ref().map_or(listed.faces.len(), Vec::len);
    let bare = Shape::without_geometry(name, listed.faces);
    let bare =
        bare.and_then(|shape| shape.with_numbered_faces(numbered)).map_err(not_a_polyhedron)?;
    let (shape, note) = with_catalogue_geometry(bare, lean.is_some())?;
    let shape = match listed.names {
        Some(names) => shape.with_face_names(names).map_err(not_a_polyhedron)?,
        None => shape,
    };
    let numbers = listed.labels.as_deref().filter(|_| listed.symbols.is_none());
    warnings.extend(numbers.map_or_else(Vec::new, label_warnings));
    if shape.face_names().is_some_and(|names| names.concat().contains(REPLACEMENT_CHARACTER)) {
        warnings.push(format!("some letters of names are lost: {}", not_utf8(text)));
    }
    if !strays.is_empty() {
        warnings.push(format!(
            "the order on {} differs from the rest; list every line counter-clockwise to give the handedness",
            lines(&strays)
        ));
    }
    let handedness_given = lean.is_some() && strays.is_empty();
    let skipped = (!listed.skipped.is_empty())
        .then(|| format!("the list is whole without {}, left out as text", lines(&listed.skipped)));
    let notes = [note].into_iter().chain(skipped).collect();
    let mut design = Design::blank(shape.clone());
    if let Some(labels) = listed.labels {
        let set = Labels::new(labels.clone()).and_then(|set| set.with_symbols(listed.symbols));
        let die = set.and_then(|set| Die::new(shape, labels)?.drawn_from(set));
        design = design.numbered(die.map_err(|cause| Error::List(cause.to_string()))?);
    }
    (design.handedness_given, design.remarks) = (handedness_given, Remarks { notes, warnings });
    Ok(design)
}

/// Accountants write -1 as (1). Brackets that mean something else make the lines disagree.
fn parse_with_signs(text: &str) -> Result<(Listed, Vec<String>), Error> {
    let plain = rows::plain_lines(&Table::split(text));
    let signed = plain.iter().map(|(line, text)| (*line, rows::with_signs(text))).collect_vec();
    let (listed, sign) = match parse(&signed) {
        outcome if signed == plain => return Ok((outcome?, Vec::new())),
        Ok(listed) if listed.labels.iter().flatten().any(|&label| label < 0) => {
            (listed, "negative")
        }
        Ok(listed) => return Ok((listed, Vec::new())),
        Err(_) => (parse(&plain)?, "positive, as the lines agree only so"),
    };
    Ok((listed, vec![format!("numbers such as (1) or 1- were read as {sign}")]))
}

fn parse(lines: &[(usize, String)]) -> Result<Listed, Error> {
    let rows = rows::split(lines);
    match groups::find(&rows).map(|(kind, below)| (groups::read(kind, &below), below)) {
        Some((Err(Error::List(_)), below)) if sift::is_mutual(&below) => neighbors::read(&rows),
        Some((listed, _)) => listed,
        None => neighbors::read(&rows),
    }
}

/// The lines with bytes that are not UTF-8.
fn garbled(text: &str) -> impl Iterator<Item = usize> {
    crate::text::lines(text).positions(|line| line.contains(REPLACEMENT_CHARACTER)).map(|at| at + 1)
}

fn not_utf8(text: &str) -> String {
    let line = garbled(text).next().unwrap_or(1);
    format!(
        "line {line} is in another encoding than UTF-8, such as ANSI (Windows-1252); save the file as UTF-8"
    )
}

fn lines(numbers: &[usize]) -> String {
    format!("line{} {}", if numbers.len() == 1 { "" } else { "s" }, crate::error::in_words(numbers))
}

/// The shape with the coordinates of the catalogue solid that has its contacts, and a note.
fn with_catalogue_geometry(bare: Shape, keep_hand: bool) -> Result<(Shape, String), Error> {
    let (count, numbered) = (bare.face_count(), bare.numbered_faces());
    let kinds = ["crystal", "shard"].into_iter().filter(|_| bare.has_bare_faces());
    let long = kinds.filter_map(|kind| catalogue::shape(&format!("{kind}-{numbered}")).ok());
    for solid in long.chain(catalogue::with_face_count(count)) {
        let maps = bare.maps_onto(&solid);
        let Some(map) = maps.iter().min_by_key(|map| map.mirrors()) else { continue };
        let mut shape = crate::snap::adopt(&bare, &solid, map, 1.0).map_err(not_a_polyhedron)?;
        let mirrored = map.mirrors() && keep_hand;
        if map.mirrors() && !keep_hand {
            shape = shape.mirrored();
        }
        let form = if mirrored { "mirror image of the " } else { "" };
        return Ok((
            shape,
            format!("the {count} faces meet like those of the {form}{}", solid.name()),
        ));
    }
    let note = format!(
        "the {count} faces match no catalogue solid, so there are no coordinates, opposite faces or moment"
    );
    Ok((bare, note))
}

fn not_a_polyhedron(error: dicewright_core::Error) -> Error {
    Error::List(format!("{error} (counting from 0); check the list against the die"))
}
