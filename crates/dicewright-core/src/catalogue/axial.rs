//! Trapezohedra, bipyramids and pyramids, with every vertex on the unit sphere as shop dice nearly have.
//!
//! Vertex 0 is the top and vertex 1 any bottom. The upper faces come first.

use std::f64::consts::TAU;

use crate::{Error, Shape};

pub(super) fn trapezohedron(name: &str, faces: usize) -> Result<Shape, Error> {
    // This zigzag makes each kite flat.
    let cosine = libm::cos(TAU / faces as f64);
    let zigzag = (1.0 - cosine) / (1.0 + cosine);
    let at = |index: usize| 2 + index % faces;
    let upper = (0..faces).step_by(2).map(|i| vec![0, at(i), at(i + 1), at(i + 2)]);
    let lower = (1..faces).step_by(2).map(|i| vec![1, at(i + 2), at(i + 1), at(i)]);
    Shape::new(name, vertices(faces, zigzag), upper.chain(lower).collect())
}

pub(super) fn bipyramid(name: &str, faces: usize) -> Result<Shape, Error> {
    let around = faces / 2;
    let at = |index: usize| 2 + index % around;
    let upper = (0..around).map(|i| vec![0, at(i), at(i + 1)]);
    let lower = (0..around).map(|i| vec![1, at(i + 1), at(i)]);
    Shape::new(name, vertices(around, 0.0), upper.chain(lower).collect())
}

/// With four faces it is the regular tetrahedron, and so has all the symmetry of its graph.
pub(super) fn pyramid(name: &str, faces: usize) -> Result<Shape, Error> {
    let (around, radius) = (faces - 1, 8.0_f64.sqrt() / 3.0);
    let base = (0..around).map(|index| {
        let (sine, cosine) = libm::sincos(TAU * index as f64 / around as f64);
        [radius * cosine, radius * sine, -1.0 / 3.0]
    });
    let sides = (0..around).map(|i| vec![0, 1 + i, 1 + (i + 1) % around]);
    let faces = sides.chain([(1..=around).rev().collect()]).collect();
    Shape::new(name, [[0.0, 0.0, 1.0]].into_iter().chain(base).collect(), faces)
}

fn vertices(around: usize, zigzag: f64) -> Vec<[f64; 3]> {
    let radius = (1.0 - zigzag * zigzag).sqrt();
    let belt = (0..around).map(|index| {
        let (sine, cosine) = libm::sincos(TAU * index as f64 / around as f64);
        [radius * cosine, radius * sine, if index % 2 == 0 { zigzag } else { 0.0 - zigzag }]
    });
    [[0.0, 0.0, 1.0], [0.0, 0.0, -1.0]].into_iter().chain(belt).collect()
}
