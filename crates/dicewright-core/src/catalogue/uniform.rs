//! Solids whose faces are all regular: the Archimedean solids, prisms and antiprisms.

use std::f64::consts::{PI, TAU};

use glam::DVec3;
use itertools::Itertools;

use super::tangent::top_down;
use crate::{Error, Shape};

/// The solid with a vertex at each of a Catalan solid's normals. Faces run from the top down, as
/// the vertices do.
pub(super) fn dual(name: &str, catalan: &Shape) -> Result<Shape, Error> {
    let normals = catalan.geometry().map_or(&[][..], |geometry| geometry.normals());
    let middle = |ring: &[usize]| ring.iter().map(|&v| DVec3::from(normals[v])).sum::<DVec3>();
    let faces = catalan.rings().iter().cloned();
    let faces = faces.sorted_by_key(|ring| top_down(middle(ring).normalize()));
    Shape::new(name, normals.to_vec(), faces.collect())
}

/// The top comes first, then the squares, then the bottom.
pub(super) fn prism(name: &str, faces: usize) -> Result<Shape, Error> {
    let sides = faces - 2;
    let next = |i: usize| (i + 1) % sides;
    let squares = (0..sides).map(|i| vec![i, sides + i, sides + next(i), next(i)]);
    capped(name, sides, 0.0, libm::sin(PI / sides as f64), squares)
}

/// The top comes first, then the triangles in turn, then the bottom.
pub(super) fn antiprism(name: &str, faces: usize) -> Result<Shape, Error> {
    let sides = faces / 2 - 1;
    let next = |i: usize| (i + 1) % sides;
    let triangles = (0..sides)
        .flat_map(|i| [vec![i, sides + i, next(i)], vec![next(i), sides + i, sides + next(i)]]);
    let half_chord = |turn: f64| libm::sin(PI * turn / sides as f64);
    let half_height = (half_chord(1.0).powi(2) - half_chord(0.5).powi(2)).sqrt();
    capped(name, sides, 0.5, half_height, triangles)
}

/// Two polygons of radius 1, the lower turned by `twist` of a side, with a belt between them.
fn capped(
    name: &str,
    sides: usize,
    twist: f64,
    half_height: f64,
    belt: impl Iterator<Item = Vec<usize>>,
) -> Result<Shape, Error> {
    let polygon = |turn: f64, height: f64| {
        (0..sides).map(move |index| {
            let (sine, cosine) = libm::sincos(TAU * (index as f64 + turn) / sides as f64);
            [cosine, sine, height]
        })
    };
    let vertices = polygon(0.0, half_height).chain(polygon(twist, -half_height));
    let (top, bottom) = ((0..sides).collect(), (sides..2 * sides).rev().collect());
    Shape::new(name, vertices.collect(), [top].into_iter().chain(belt).chain([bottom]).collect())
}
