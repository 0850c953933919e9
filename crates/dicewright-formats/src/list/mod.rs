//! Typed lists: neighbors by face, faces by vertex, and corners by face.
//!
//! Each form says what touches what. A polyhedron's contacts can be drawn on a sphere in only one
//! way, up to a mirror image, so the order within a line matters for the handedness alone.

mod columns;
mod embed;
mod export;
mod groups;
mod neighbors;
mod repeats;
mod rows;
mod sift;

use std::fmt::Display;

use dicewright_core::{MAX_FACES, Shape, catalogue};

use crate::{Error, Loaded, label_warnings};
use embed::Winding;
pub use export::neighbor_csv;

/// What a list says, before it is compared with the catalogue.
struct Listed {
    /// The vertices of each face.
    faces: Vec<Vec<usize>>,
    names: Option<Vec<String>>,
    labels: Option<Vec<i64>>,
    /// How each line runs round its face or vertex in `faces`, with the line's number.
    windings: Vec<(usize, Winding)>,
    /// The lines that were taken for notes.
    skipped: Vec<usize>,
}

pub(crate) fn read(name: &str, text: &str) -> Result<Loaded, Error> {
    let rows = rows::split(text);
    let mut listed = match groups::find(&rows) {
        Some((kind, below)) => match groups::read(kind, &below) {
            Err(Error::List(_)) if sift::is_mutual(&below) => neighbors::read(&rows)?,
            listed => listed?,
        },
        None => neighbors::read(&rows)?,
    };
    let (lean, strays) = embed::prevailing(&listed.windings);
    if lean == Some(Winding::Backward) {
        listed.faces.iter_mut().for_each(|face| face.reverse());
    }
    let bare = Shape::without_geometry(name, listed.faces).map_err(not_a_polyhedron)?;
    let (shape, note) = with_catalogue_geometry(bare, lean.is_some())?;
    let shape = match listed.names {
        Some(names) => shape.with_face_names(names).map_err(not_a_polyhedron)?,
        None => shape,
    };
    let mut warnings = listed.labels.as_deref().map_or_else(Vec::new, label_warnings);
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
    Ok(Loaded { shape, labels: listed.labels, handedness_given, notes, warnings })
}

fn lines(numbers: &[usize]) -> String {
    format!("line{} {}", if numbers.len() == 1 { "" } else { "s" }, crate::error::in_words(numbers))
}

/// The shape with the coordinates of the catalogue solid that has its contacts, and a note.
fn with_catalogue_geometry(bare: Shape, keep_hand: bool) -> Result<(Shape, String), Error> {
    let count = bare.face_count();
    for solid in catalogue::with_face_count(count) {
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

fn mistake(line: usize, cause: impl Display) -> Error {
    Error::List(format!("line {line}: {cause}"))
}

fn not_a_polyhedron(error: dicewright_core::Error) -> Error {
    Error::List(format!("{error} (counting from 0); check the list against the die"))
}

fn does_not_close() -> Error {
    Error::List(
        "the lines agree with each other, but no convex die has these contacts; check for two swapped entries, a column that is not a neighbor, or a second die in the list".into(),
    )
}

fn check_face_count(count: usize) -> Result<(), Error> {
    match count {
        ..4 => Err(Error::List(format!("a die has at least 4 faces, and the list has {count}"))),
        4..=MAX_FACES => Ok(()),
        _ => Err(Error::Limit(format!("{count} faces is past the limit of {MAX_FACES}"))),
    }
}
