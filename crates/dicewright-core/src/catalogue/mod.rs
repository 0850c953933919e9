//! The named shapes, built from their symmetry and centred on the origin.
//!
//! The order of each shape's faces is fixed for good, as pins and lists of labels rely on it.

mod axial;
mod crystal;
mod sphere;
mod tangent;
mod uniform;
mod wythoff;

use crate::{Error, MAX_FACES, Setting, Shape};
use wythoff::Mirrors::{self, Icosahedral, Octahedral, Tetrahedral};
use wythoff::Seed::{self, Off, Snub};

/// A shape with a name of its own.
#[derive(Clone, Copy, Debug)]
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
    DualOf(&'static str),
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

const fn dual(name: &'static str, faces: usize, catalan: &'static str) -> Entry {
    Entry { name, alias: None, faces, recipe: Recipe::DualOf(catalan) }
}

/// The Archimedean solids. They are for puzzles, as their faces are not all alike.
pub const ARCHIMEDEAN: &[Entry] = &[
    dual("truncated-tetrahedron", 8, "triakis-tetrahedron"),
    dual("cuboctahedron", 14, "rhombic-dodecahedron"),
    dual("truncated-cube", 14, "triakis-octahedron"),
    dual("truncated-octahedron", 14, "tetrakis-hexahedron"),
    dual("rhombicuboctahedron", 26, "deltoidal-icositetrahedron"),
    dual("truncated-cuboctahedron", 26, "disdyakis-dodecahedron"),
    dual("icosidodecahedron", 32, "rhombic-triacontahedron"),
    dual("truncated-dodecahedron", 32, "triakis-icosahedron"),
    dual("truncated-icosahedron", 32, "pentakis-dodecahedron"),
    dual("snub-cube", 38, "pentagonal-icositetrahedron"),
    dual("rhombicosidodecahedron", 62, "deltoidal-hexecontahedron"),
    dual("truncated-icosidodecahedron", 62, "disdyakis-triacontahedron"),
    dual("snub-dodecahedron", 92, "pentagonal-hexecontahedron"),
];

/// The shape with this name or alias, in any letter case.
///
/// Besides [`ENTRIES`] and [`ARCHIMEDEAN`] there are `trapezohedron-N`, `bipyramid-N`, `sphere-N`,
/// `prism-N` and `antiprism-N`, where N is the number of faces. Any other even `dN` is whichever
/// of the first two has parallel faces. `crystal-N` and `shard-4` have N long faces and bare ends,
/// and `coin` or `d2` has two faces and a bare rim.
pub fn shape(name: &str) -> Result<Shape, Error> {
    let wanted = name.trim().to_lowercase().replace([' ', '_'], "-");
    let mut entries = ENTRIES.iter().chain(ARCHIMEDEAN);
    if let Some(entry) = entries.find(|e| e.name == wanted || e.alias == Some(&wanted)) {
        return match entry.recipe {
            Recipe::Orbit(mirrors, seed) => {
                tangent::solid(entry.name, wythoff::orbit(mirrors, seed))
            }
            Recipe::Trapezohedron => axial::trapezohedron(entry.name, entry.faces),
            Recipe::DualOf(catalan) => uniform::dual(entry.name, &shape(catalan)?),
        };
    }
    let family = wanted.trim_end_matches(|c: char| c.is_ascii_digit());
    let digits = &wanted[family.len()..];
    match (family, digits.parse()) {
        ("crystal-", Ok(sides)) if crystal::SIDES.contains(&sides) => {
            return crystal::crystal(sides);
        }
        ("coin", Err(_)) | ("d", Ok(2)) => return crystal::coin(),
        ("shard-", Ok(4)) => return crystal::shard(),
        ("crystal-" | "shard-", _) => {
            let (fewest, most) = crystal::SIDES.into_inner();
            return Err(Error::Shape(format!(
                "there is no {wanted}; choose shard-4, or crystal-N for N from {fewest} to {most}"
            )));
        }
        _ => {}
    }
    let (fewest, most) = match family {
        "d" | "trapezohedron-" | "bipyramid-" if !digits.is_empty() => (6, MAX_FACES),
        "sphere-" if !digits.is_empty() => (14, 240),
        "pyramid-" if !digits.is_empty() => (4, MAX_FACES),
        "prism-" if !digits.is_empty() => (5, MAX_FACES),
        "antiprism-" if !digits.is_empty() => (8, MAX_FACES),
        _ => return Err(Error::UnknownShape(name.escape_debug().to_string())),
    };
    let faces = digits.parse().unwrap_or(usize::MAX);
    check_size(family, digits, faces, fewest, most)?;
    match family {
        "sphere-" => tangent::solid(&format!("sphere-{faces}"), sphere::directions(faces)),
        "bipyramid-" => axial::bipyramid(&format!("bipyramid-{faces}"), faces),
        "trapezohedron-" => axial::trapezohedron(&format!("trapezohedron-{faces}"), faces),
        "pyramid-" => axial::pyramid(&format!("pyramid-{faces}"), faces),
        "prism-" => uniform::prism(&format!("prism-{faces}"), faces),
        "antiprism-" => uniform::antiprism(&format!("antiprism-{faces}"), faces),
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
    let is_even_only = !["prism-", "pyramid-"].contains(&family);
    let cause = match faces {
        _ if faces % 2 == 1 && is_even_only => "has an odd number of faces",
        _ if faces < fewest => "has too few faces",
        _ => return Ok(()),
    };
    let double = 2 * faces;
    let remedy = if family == "d" && (6..=most).contains(&double) {
        let (labels, require, goal) = (Setting::Labels, Setting::Require, Setting::Goal);
        let solve = format!("dicewright solve d{double} {labels} 1..{faces}x2");
        format!(
            "number a d{double} twice over, with like numbers opposite, with `{solve} {require} none {goal} max:opposite:clashes -o {name}.json`"
        )
    } else {
        let kind = if is_even_only { "an even number" } else { "a number" };
        format!("choose {kind} of faces from {fewest} to {most}")
    };
    let is_crystal = family == "d" && crystal::SIDES.contains(&faces);
    let other = if is_crystal {
        format!("; or, for a real {name}, use crystal-{faces}")
    } else {
        String::new()
    };
    Err(Error::Shape(format!("{name} {cause}; {remedy}{other}")))
}

/// Every catalogue die with this many faces, those with names of their own first. Each is built
/// when the iterator reaches it. A bevelled die can look Archimedean, so those are left out.
pub fn with_face_count(faces: usize) -> impl Iterator<Item = Shape> {
    let named = ENTRIES.iter().filter(move |entry| entry.faces == faces);
    let families =
        ["trapezohedron", "bipyramid", "sphere"].map(|family| format!("{family}-{faces}"));
    named.map(|entry| entry.name.to_owned()).chain(families).filter_map(|name| shape(&name).ok())
}
