//! Choosing the reading of a hull that gives the faces which the die lands on, and saying so.
//!
//! A reading that is a catalogue solid is its own evidence, so those are looked for first.

use std::collections::HashMap;

use dicewright_core::{MAX_FACES, Shape, catalogue};
use itertools::Itertools;

use super::facets::Facets;
use super::hull::Hull;
use super::readings::{self, Kind, Reading};
use crate::Error;
use crate::error::in_words;
use crate::snap::{self, Fit};

/// How far from flat a facet may be: for exact coordinates, then for ever more rounded ones.
const FLATNESS: [f64; 5] = [2e-6, 2e-5, 3e-4, 3e-3, 1.5e-2];

/// The last of those is too loose to trust, unless it gives a catalogue solid.
const COARSEST: usize = FLATNESS.len() - 1;

/// How far a vertex may be from its place on a catalogue solid.
const SNAP: f64 = 0.01;

/// The same for a die with bent faces, which shows that it is roughly made.
const ROUGH_SNAP: f64 = 0.1;

/// Facets this many times smaller than the faces are bevels beyond doubt.
const CLEAR_GAP: f64 = 3.0;

pub(super) struct Found {
    pub(super) shape: Shape,
    /// The same faces, where they are on the mesh.
    pub(super) measured: Shape,
    pub(super) in_catalogue: bool,
    pub(super) notes: Vec<String>,
    pub(super) warnings: Vec<String>,
}

/// The catalogue solid that a reading is.
struct Match {
    shape: Shape,
    fit: Fit,
}

pub(super) fn find(hull: &Hull, wanted: Option<usize>) -> Result<Found, Error> {
    let levels = Facets::flat(hull, FLATNESS);
    // A count of facets that holds over two tolerances owes nothing to rounding. The finest
    // tolerance is left out: it is there for slender faces, and even f32 coordinates disturb it.
    let steady =
        (1..levels.len() - 1).rev().find(|&at| levels[at].count() == levels[at + 1].count());
    // On a curved surface the count just follows the tolerance, so none may be allowed.
    let is_curved = 2 * levels[0].count() > 3 * levels[1].count();
    let base = steady.unwrap_or(if is_curved { 0 } else { 1 });
    let whole = levels.each_ref().map(|facets| readings::whole(hull, facets));
    let is_even =
        |all: &Vec<Reading>| all.first().is_some_and(|r| readings::has_even_edges(&r.shape));
    let may_be_bevelled = wanted.is_some() || !whole[..COARSEST].iter().any(is_even);
    let bevelled = levels.each_ref().map(|facets| {
        if may_be_bevelled { readings::bevelled(facets, wanted) } else { Vec::new() }
    });
    let bent = readings::bent(hull, &levels[base], wanted);
    let suits = |reading: &&Reading| wanted.is_none_or(|count| reading.shape.face_count() == count);

    let mut catalogue = HashMap::new();
    let all = whole.iter().interleave(&bevelled).flatten().chain(&bent).filter(suits);
    if let Some((reading, solid)) = { all }.find_map(|r| Some((r, recognise(r, &mut catalogue)?))) {
        return Ok(describe(reading, Some(solid), wanted.is_some()));
    }
    let trusted = if steady.is_some() { &bevelled[base..=base] } else { &bevelled[1..COARSEST] };
    let trusted = trusted.iter().rev().flatten();
    let doubtful = trusted.chain(&bent);
    let plain = doubtful.clone().filter(|reading| wanted.is_some() || is_plain(reading));
    let as_asked = whole.iter().chain(&bevelled).flatten().filter(|_| wanted.is_some());
    let mut choices = plain.chain(&whole[base]).chain(&whole[0]).chain(as_asked);
    let reading = choices.find(suits).ok_or_else(|| no_reading(&levels[base], wanted))?;
    let mut found = describe(reading, None, wanted.is_some());
    if let (Kind::Whole, None) = (reading.kind, wanted) {
        let rivals = doubtful.filter_map(|rival| {
            let doubt = match rival.kind {
                Kind::Bevelled { gap, .. } if gap < CLEAR_GAP => return None,
                Kind::Bevelled { .. } => "much smaller than the rest; if they are bevels",
                _ => "nearly level with a neighbor; if they are parts of bent faces",
            };
            Some(format!("some faces are {doubt}, give --faces {}", rival.shape.face_count()))
        });
        found.warnings.extend(rivals.take(1));
    }
    Ok(found)
}

/// Whether to prefer a reading to the hull as it is, though it is not a catalogue solid. An
/// irregular solid may have a few small faces or shallow edges by chance.
fn is_plain(reading: &Reading) -> bool {
    let count = reading.shape.face_count();
    let has_usual_contacts = || {
        catalogue::with_face_count(count).any(|solid| !reading.shape.maps_onto(&solid).is_empty())
    };
    match reading.kind {
        Kind::Whole => true,
        Kind::Bevelled { left_out, gap } => gap >= CLEAR_GAP && left_out >= count,
        Kind::Bent { bend, .. } => bend <= SNAP / 2.0 || has_usual_contacts(),
    }
}

fn recognise(reading: &Reading, built: &mut HashMap<usize, Vec<Shape>>) -> Option<Match> {
    // Catalogue solids have faces of about one size, and some of them are slow to build.
    let (least, most) = reading.shape.geometry()?.solid_angles().iter().minmax().into_option()?;
    if *most > 2.0 * least {
        return None;
    }
    let count = reading.shape.face_count();
    let solids = built.entry(count).or_insert_with(|| catalogue::with_face_count(count).collect());
    let tolerance = match reading.kind {
        Kind::Bent { bend, .. } => (SNAP + 4.0 * bend).min(ROUGH_SNAP),
        _ => SNAP,
    };
    let first_fit = |stretched| {
        solids.iter().find_map(|solid| {
            Some((solid, snap::fit(&reading.shape, solid, stretched, tolerance)?))
        })
    };
    let (solid, fit) = match first_fit(false) {
        Some(plain) if plain.1.misfit <= SNAP => plain,
        // A stretch always fits a little better, so it must fit much better.
        Some(plain) => {
            first_fit(true).filter(|(_, fit)| fit.misfit < 0.75 * plain.1.misfit).unwrap_or(plain)
        }
        None => first_fit(true)?,
    };
    Some(Match { shape: snap::adopt(&reading.shape, solid, &fit.map, fit.stretch).ok()?, fit })
}

fn describe(reading: &Reading, solid: Option<Match>, settled: bool) -> Found {
    let count = reading.shape.face_count();
    let (mut notes, mut warnings) = (Vec::new(), Vec::new());
    let mut say = |doubtful: bool, line: String| {
        if doubtful { warnings.push(line) } else { notes.push(line) }
    };
    let percent =
        |share: f64| format!("{:.1}% of the radius", (share * 1e3).ceil().max(1.0) / 10.0);
    if let Some(Match { shape, fit }) = &solid {
        let form = if fit.map.mirrors() { "mirror image of the " } else { "" };
        let stretch = if fit.stretch == 1.0 {
            String::new()
        } else {
            format!(", at {:.3} times the catalogue's height", fit.stretch)
        };
        say(
            false,
            format!(
                "found {count} faces: the {form}{}{stretch}, to within {}",
                shape.name(),
                percent(fit.misfit)
            ),
        );
        if fit.misfit > SNAP {
            say(
                true,
                format!(
                    "a vertex is out of place by {}; the exact solid is used instead",
                    percent(fit.misfit)
                ),
            );
        }
    } else {
        say(false, format!("found {count} faces, which match no catalogue solid"));
    }
    let otherwise = |all: usize| {
        if all <= MAX_FACES && !settled {
            format!("; --faces {all} counts them all")
        } else {
            String::new()
        }
    };
    match reading.kind {
        Kind::Whole => {}
        Kind::Bevelled { left_out, gap } => say(
            // Two small faces may as well be the ends of a long solid as its blunted tips.
            (gap < CLEAR_GAP || left_out <= 2) && !settled,
            format!(
                "{left_out} smaller facets were taken for bevels or rounding{}",
                otherwise(count + left_out)
            ),
        ),
        Kind::Bent { pieces, bend } => say(
            bend > SNAP && !settled,
            format!(
                "{pieces} facets were joined into faces that are out of flat by up to {}{}",
                percent(bend),
                otherwise(pieces)
            ),
        ),
    }
    let measured = reading.shape.clone();
    let in_catalogue = solid.is_some();
    Found {
        shape: solid.map_or_else(|| measured.clone(), |solid| solid.shape),
        measured,
        in_catalogue,
        notes,
        warnings,
    }
}

fn no_reading(facets: &Facets, wanted: Option<usize>) -> Error {
    let total = facets.count();
    match wanted {
        Some(wanted) => {
            let counts = readings::bevelled(facets, None).into_iter().map(|r| r.shape.face_count());
            let counts = counts.chain((total <= MAX_FACES).then_some(total)).dedup().collect_vec();
            let mend = if counts.is_empty() {
                String::new()
            } else {
                format!("; counts to try: {}", in_words(counts))
            };
            Error::Mesh(format!(
                "no {wanted} faces stand out among the mesh's {total} flat facets{mend}"
            ))
        }
        None if total > MAX_FACES => Error::Limit(format!(
            "the mesh has {total} flat facets, past the limit of {MAX_FACES} faces, and none stand out; if it is a rounded die, give --faces N"
        )),
        None => Error::Mesh(format!(
            "the mesh's {total} flat facets do not make a clear polyhedron; give the number of faces with --faces N"
        )),
    }
}
