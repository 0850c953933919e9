//! Fitting the numbers with their depth in mind.

use dicewright_core::Die;
use dicewright_core::Setting::{Blank, Depth, Scale, Size};
use glam::DVec2;

use super::options::Options;
use super::rounding::flat_part;
use crate::lettering::{self, Placed, Spots};
use crate::sized_shape::{LARGEST_SIZE, SizedShape};
use crate::{Error, convex};

/// Digits lower than this cannot be read.
const LOWEST_DIGITS: f64 = 1.0;

/// The least material between the engravings of two faces, or an engraving and a rim.
const WALL: f64 = 0.2;

pub(super) fn place(
    die: &Die,
    solid: &SizedShape,
    options: &Options,
    depth: f64,
) -> Result<Vec<Placed>, Error> {
    let allowed = |face| safe_region(solid, face, depth, options);
    let tolerance = Some(options.tolerance());
    lettering::place(die, solid, &options.lettering, Spots::AsPlayed, tolerance, allowed)
}

/// As [`place`], but numbers that are too small are an error.
pub(super) fn fit(die: &Die, solid: &SizedShape, options: &Options) -> Result<Vec<Placed>, Error> {
    let place = |solid: &SizedShape, depth| place(die, solid, options, depth);
    let too_small =
        |placed: &[Placed]| placed.iter().find(|p| p.height < LOWEST_DIGITS).map(|p| p.label);
    let (size, depth) = (solid.size, options.depth);
    let placed = place(solid, depth)?;
    let Some(label) = too_small(&placed) else { return Ok(placed) };
    let is_braille = placed.iter().any(|p| p.label == label && p.figure.braille.is_some());
    if depth > Options::default().depth
        && too_small(&place(solid, Options::default().depth)?).is_none()
    {
        return Err(Error::Fit(format!(
            "a depth of {depth} mm would break through to other faces of a {size} mm die; give a smaller {Depth} or a larger {Size}"
        )));
    }
    let larger = std::iter::successors(Some(size), |size| Some((size * 1.25).ceil())).skip(1);
    let works = |&size: &f64| {
        let placed =
            SizedShape::new(die.shape(), Some(size)).and_then(|solid| place(&solid, depth));
        placed.is_ok_and(|placed| too_small(&placed).is_none())
    };
    let enough = larger.take_while(|&size| size <= LARGEST_SIZE).find(works).map(|enough| {
        let smaller = Vec::from_iter(
            (size.max(enough / 1.25 - 1.0) as u32 + 1..enough as u32).map(f64::from),
        );
        smaller.get(smaller.partition_point(|size| !works(size))).map_or(enough, |&size| size)
    });
    let advice = match enough {
        Some(size) => format!("try {Size} {size}"),
        None => format!("give a smaller {Depth} or shorter labels, or make a {Blank}"),
    };
    let is_shrunk = options.lettering.adjustment_of(label).scale.is_some_and(|scale| scale < 1.0);
    let advice = if is_shrunk { format!("give a larger {Scale}, or {advice}") } else { advice };
    let word = die.label_set().word(label);
    let cause = match is_braille {
        true => format!(
            "a {size} mm die is too small for {word} in Braille, whose dots have one size; {advice}"
        ),
        false => format!(
            "a {size} mm die is too small for its numbers: {word} would be under {LOWEST_DIGITS} mm high at a depth of {depth} mm; {advice}"
        ),
    };
    Err(Error::Cramped(cause, -enough.unwrap_or(LARGEST_SIZE) as i64))
}

/// The part of a face where the floor of a cut is nearer to that face than to any other. Such
/// cuts can neither meet each other nor come out through another face.
pub(super) fn safe_region(
    solid: &SizedShape,
    index: usize,
    depth: f64,
    options: &Options,
) -> Vec<DVec2> {
    let face = &solid.faces[index];
    let flat = convex::inset(&flat_part(solid, index, options.round), options.rim() + WALL);
    solid.part_clear_of_others(index, &flat, depth + face.sag, |other| {
        depth + other.sag + WALL * other.normal().distance(face.normal()) / 2.0
    })
}
