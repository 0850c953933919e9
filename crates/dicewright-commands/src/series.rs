//! What mathematicians call the members of a series. They count sides, where our names count faces.

use dicewright_core::Shape;

const POLYGONS: [&str; 10] = [
    "triangular",
    "square",
    "pentagonal",
    "hexagonal",
    "heptagonal",
    "octagonal",
    "enneagonal",
    "decagonal",
    "hendecagonal",
    "dodecagonal",
];

/// A shape's series, the sides of its polygon, and how many symmetries each side usually gives.
fn member(shape: &Shape) -> Option<(&str, usize, usize)> {
    let (series, faces) = shape.name().split_once('-')?;
    let faces = faces.parse().ok().filter(|&faces: &usize| faces == shape.face_count())?;
    let (sides, each) = match series {
        "prism" => (faces - 2, 4),
        "antiprism" => (faces / 2 - 1, 4),
        "pyramid" => (faces - 1, 2),
        "bipyramid" | "trapezohedron" => (faces / 2, 4),
        _ => return None,
    };
    (sides >= 3).then_some((series, sides, each))
}

/// Such as "pentagonal prism", for `prism-7`.
pub(crate) fn name(shape: &Shape) -> Option<String> {
    let (series, sides, _) = member(shape)?;
    Some(match POLYGONS.get(sides - 3) {
        Some(polygon) => format!("{polygon} {series}"),
        None => format!("{sides}-gonal {series}"),
    })
}

/// A note if it has more symmetry than the rest of its series, which breaks a pattern of counts.
pub(crate) fn extra_symmetry(shape: &Shape) -> Option<String> {
    let (series, sides, each) = member(shape)?;
    let (found, usual) = (shape.symmetries().len(), sides * each);
    (found > usual).then(|| {
        format!(
            "{} is a regular solid, so it has {found} symmetries where the {series} series would give it {usual}",
            shape.name()
        )
    })
}
