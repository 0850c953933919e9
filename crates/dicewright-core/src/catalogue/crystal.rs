//! Dice with bare faces: long ones with pointed ends, and the coin. The numbered faces come first.

use std::f64::consts::{PI, TAU};

use crate::{Error, Shape};

/// The fewest and the most long faces of a crystal.
pub(super) const SIDES: std::ops::RangeInclusive<usize> = 3..=20;

/// A prism with a pyramid on each end.
///
/// It cannot rest on an end: the centre lies over an end's face only if half the prism's length
/// times the pyramid's height is less than the square of the apothem.
pub(super) fn crystal(sides: usize) -> Result<Shape, Error> {
    let (half_side, apothem) = libm::sincos(PI / sides as f64);
    let half = 1.35 * apothem.max(half_side);
    let tip = half + 0.85 * f64::midpoint(apothem, 1.0);
    let vertices = ring(sides, half).chain(ring(sides, -half));
    let (top, bottom, next) = (2 * sides, 2 * sides + 1, |i: usize| (i + 1) % sides);
    let long = (0..sides).map(|i| vec![i, sides + i, sides + next(i), next(i)]);
    let upper = (0..sides).map(|i| vec![top, i, next(i)]);
    let lower = (0..sides).map(|i| vec![bottom, sides + next(i), sides + i]);
    let vertices = vertices.chain([[0.0, 0.0, tip], [0.0, 0.0, -tip]]).collect();
    Shape::new(format!("crystal-{sides}"), vertices, long.chain(upper).chain(lower).collect())?
        .with_numbered_faces(sides)
}

/// A tall square pyramid on a low one.
pub(super) fn shard() -> Result<Shape, Error> {
    let vertices = ring(4, 0.0).chain([[0.0, 0.0, 2.3], [0.0, 0.0, -0.65]]).collect();
    let long = (0..4).map(|i| vec![4, i, (i + 1) % 4]);
    let short = (0..4).map(|i| vec![5, (i + 1) % 4, i]);
    Shape::new("shard-4", vertices, long.chain(short).collect())?.with_numbered_faces(4)
}

/// A disc, whose rim is as good as round.
pub(super) fn coin() -> Result<Shape, Error> {
    const RIM: usize = 64;
    let vertices = ring(RIM, 0.16).chain(ring(RIM, -0.16)).collect();
    let ends = [(0..RIM).collect(), (RIM..2 * RIM).rev().collect()];
    let rim = (0..RIM).map(|i| vec![i, RIM + i, RIM + (i + 1) % RIM, (i + 1) % RIM]);
    Shape::new("coin", vertices, ends.into_iter().chain(rim).collect())?.with_numbered_faces(2)
}

fn ring(sides: usize, height: f64) -> impl Iterator<Item = [f64; 3]> {
    (0..sides).map(move |index| {
        let (sine, cosine) = libm::sincos(TAU * index as f64 / sides as f64);
        [cosine, sine, height]
    })
}
