//! The named shapes, built from their symmetry and centred on the origin.
//!
//! The order of each shape's faces is fixed for good, as pins and lists of labels rely on it.

mod axial;
mod sphere;
mod tangent;
mod wythoff;

use crate::{Error, MAX_FACES, Shape};
use wythoff::Mirrors::{self, Icosahedral, Octahedral, Tetrahedral};
use wythoff::Seed::{self, Off, Snub};

/// A shape with a name of its own.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// Its name, such as `icosahedron`.
    pub name: &'static str,
    /// The name that players use, such as `d20`.
    pub alias: Option<&'static str>,
    /// How many faces it has.
    pub faces: usize,
    recipe: Recipe,
}

#[derive(Clone, Copy, Debug)]
enum Recipe {
    Orbit(Mirrors, Seed),
    Trapezohedron,
}

const fn orbit(
    name: &'static str,
    alias: Option<&'static str>,
    faces: usize,
    mirrors: Mirrors,
    seed: Seed,
) -> Entry {
    Entry { name, alias, faces, recipe: Recipe::Orbit(mirrors, seed) }
}

/// The Platonic solids, the d10 and the Catalan solids.
#[rustfmt::skip]
pub const ENTRIES: &[Entry] = &[
    orbit("tetrahedron", Some("d4"), 4, Tetrahedral, Off([1, 0, 0])),
    orbit("cube", Some("d6"), 6, Octahedral, Off([0, 0, 1])),
    orbit("octahedron", Some("d8"), 8, Octahedral, Off([1, 0, 0])),
    Entry { name: "pentagonal-trapezohedron", alias: Some("d10"), faces: 10, recipe: Recipe::Trapezohedron },
    orbit("dodecahedron", Some("d12"), 12, Icosahedral, Off([0, 0, 1])),
    orbit("icosahedron", Some("d20"), 20, Icosahedral, Off([1, 0, 0])),
    orbit("triakis-tetrahedron", None, 12, Tetrahedral, Off([1, 1, 0])),
    orbit("rhombic-dodecahedron", None, 12, Octahedral, Off([0, 1, 0])),
    orbit("triakis-octahedron", None, 24, Octahedral, Off([1, 1, 0])),
    orbit("tetrakis-hexahedron", Some("d24"), 24, Octahedral, Off([0, 1, 1])),
    orbit("deltoidal-icositetrahedron", None, 24, Octahedral, Off([1, 0, 1])),
    orbit("pentagonal-icositetrahedron", None, 24, Octahedral, Snub),
    orbit("rhombic-triacontahedron", Some("d30"), 30, Icosahedral, Off([0, 1, 0])),
    orbit("disdyakis-dodecahedron", Some("d48"), 48, Octahedral, Off([1, 1, 1])),
    orbit("triakis-icosahedron", None, 60, Icosahedral, Off([1, 1, 0])),
    orbit("pentakis-dodecahedron", None, 60, Icosahedral, Off([0, 1, 1])),
    orbit("deltoidal-hexecontahedron", Some("d60"), 60, Icosahedral, Off([1, 0, 1])),
    orbit("pentagonal-hexecontahedron", None, 60, Icosahedral, Snub),
    orbit("disdyakis-triacontahedron", Some("d120"), 120, Icosahedral, Off([1, 1, 1])),
];

/// The shape with this name or alias, in any letter case.
///
/// Besides [`ENTRIES`] there are `trapezohedron-N`, `bipyramid-N` and `sphere-N`, where N is the
/// number of faces. Any other even `dN` is whichever of the first two has parallel faces.
pub fn shape(name: &str) -> Result<Shape, Error> {
    let wanted = name.trim().to_lowercase().replace([' ', '_'], "-");
    if let Some(entry) = ENTRIES.iter().find(|e| e.name == wanted || e.alias == Some(&wanted)) {
        return match entry.recipe {
            Recipe::Orbit(mirrors, seed) => {
                tangent::solid(entry.name, wythoff::orbit(mirrors, seed))
            }
            Recipe::Trapezohedron => axial::trapezohedron(entry.name, entry.faces),
        };
    }
    let family = wanted.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &wanted[family.len()..];
    let (fewest, most) = match family {
        "d" | "trapezohedron-" | "bipyramid-" if !digits.is_empty() => (6, MAX_FACES),
        "sphere-" if !digits.is_empty() => (14, 240),
        _ => return Err(Error::UnknownShape(name.escape_debug().to_string())),
    };
    let faces = digits.parse().unwrap_or(usize::MAX);
    check_size(family, digits, faces, fewest, most)?;
    match family {
        "sphere-" => tangent::solid(&format!("sphere-{faces}"), sphere::directions(faces)),
        "bipyramid-" => axial::bipyramid(&format!("bipyramid-{faces}"), faces),
        "trapezohedron-" => axial::trapezohedron(&format!("trapezohedron-{faces}"), faces),
        _ if faces % 4 == 0 => shape(&format!("bipyramid-{faces}")),
        _ => shape(&format!("trapezohedron-{faces}")),
    }
}

fn check_size(
    family: &str,
    digits: &str,
    faces: usize,
    fewest: usize,
    most: usize,
) -> Result<(), Error> {
    let name = format!("{family}{digits}");
    if faces > most {
        return Err(Error::Limit(format!(
            "{name} is past the limit of {most} faces; choose fewer"
        )));
    }
    let (cause, double) = match faces {
        _ if faces % 2 == 1 => ("has an odd number of faces", faces * 2),
        _ if faces < fewest => ("has too few faces", faces * 2),
        _ => return Ok(()),
    };
    let mend = if family == "d" && (4..=most).contains(&double) {
        format!("number a d{double} twice over: d{double} --labels 1..{faces}x2")
    } else {
        format!("choose an even number from {fewest} to {most}")
    };
    Err(Error::Shape(format!("{name} {cause}; {mend}")))
}

/// Every catalogue shape with this many faces, those with names of their own first. Each is
/// built when the iterator reaches it.
pub fn with_face_count(faces: usize) -> impl Iterator<Item = Shape> {
    let named = ENTRIES.iter().filter(move |entry| entry.faces == faces);
    let families =
        ["trapezohedron", "bipyramid", "sphere"].map(|family| format!("{family}-{faces}"));
    named.map(|entry| entry.name.to_owned()).chain(families).filter_map(|name| shape(&name).ok())
}
