//! Face normals for `sphere-N`: opposed pairs of charges that repel each other until they rest,
//! then shift a little to even out the faces' solid angles.
//!
//! The arithmetic is IEEE and `libm` alone, so every machine builds the same shape.

use glam::{DVec3, dvec3};

use super::tangent::polygon;
use crate::geometry::solid_angle;

/// The turn between one point of the starting spiral and the next, for each start.
const SPIRAL_TURNS: [f64; 4] = [2.399_963_229_728_653, 2.602_580_569, 1.736_629_708, 2.284_664_3];

const MOST_STEPS: usize = 1000;

const EVENING_STEPS: usize = 40;

pub(super) fn directions(faces: usize) -> Vec<DVec3> {
    let mut best = (f64::INFINITY, Vec::new());
    for turn in SPIRAL_TURNS {
        let mut points = spiral(faces / 2, turn);
        let energy = relax(&mut points);
        if energy < best.0 - 1e-9 {
            best = (energy, points);
        }
    }
    let mut normals = with_opposites(best.1);
    for _ in 0..EVENING_STEPS {
        normals = with_opposites(even_out(&normals));
    }
    normals
}

fn with_opposites(points: Vec<DVec3>) -> Vec<DVec3> {
    points.into_iter().flat_map(|point| [point, -point]).collect()
}

/// Moves the first face of each pair a step in the direction that takes area from larger faces.
fn even_out(normals: &[DVec3]) -> Vec<DVec3> {
    // The square of the usual distance between neighbors is about the solid angle of a face.
    let mean_angle = 2.0 * std::f64::consts::TAU / normals.len() as f64;
    let near = |normal: DVec3| -> Vec<usize> {
        let close = |&face: &usize| normals[face].distance_squared(normal) < 5.0 * mean_angle;
        (0..normals.len()).filter(close).collect()
    };
    let firsts = || normals.iter().copied().step_by(2);
    let angle = |normal: DVec3| {
        let planes: Vec<DVec3> = near(normal).into_iter().map(|face| normals[face]).collect();
        solid_angle(&polygon(normal, &planes), DVec3::ZERO)
    };
    let angles: Vec<f64> = firsts().map(angle).collect();
    let shift = |(pair, normal): (usize, DVec3)| {
        let pull = |face: usize| {
            let offset = normals[face] - normal;
            let closeness = (1.0 - offset.length_squared() / (3.0 * mean_angle)).max(0.0);
            offset * closeness * (angles[face / 2] - angles[pair]) / mean_angle
        };
        (normal + 0.2 * near(normal).into_iter().map(pull).sum::<DVec3>()).normalize()
    };
    firsts().enumerate().map(shift).collect()
}

fn spiral(pairs: usize, turn: f64) -> Vec<DVec3> {
    let point = |index: usize| {
        let height = (index as f64 + 0.5) / pairs as f64;
        let (sine, cosine) = libm::sincos(turn * index as f64);
        let radius = (1.0 - height * height).sqrt();
        dvec3(radius * cosine, radius * sine, height)
    };
    (0..pairs).map(point).collect()
}

/// Descends with momentum, which is dropped whenever it points uphill. Returns the energy.
fn relax(points: &mut [DVec3]) -> f64 {
    let pairs = points.len() as f64;
    let rate = 0.4 / (pairs * pairs.sqrt());
    let mut velocities = vec![DVec3::ZERO; points.len()];
    let mut energy = 0.0;
    for _ in 0..MOST_STEPS {
        let forces;
        (energy, forces) = repulsion(points);
        if forces.iter().all(|force| force.length_squared() < 1e-22) {
            break;
        }
        let downhill = forces.iter().zip(&velocities).map(|(f, v)| f.dot(*v)).sum::<f64>() > 0.0;
        let momentum = if downhill { 0.98 } else { 0.0 };
        for ((point, velocity), force) in points.iter_mut().zip(&mut velocities).zip(forces) {
            *velocity = *velocity * momentum + force * rate;
            *point = (*point + *velocity).normalize();
        }
    }
    energy
}

/// The Coulomb energy, and the force along the sphere on each point.
fn repulsion(points: &[DVec3]) -> (f64, Vec<DVec3>) {
    let (mut energy, mut forces) = (0.0, vec![DVec3::ZERO; points.len()]);
    for (i, &a) in points.iter().enumerate() {
        for (j, &b) in points[..i].iter().enumerate() {
            let cosine = a.dot(b);
            let (near, far) =
                (1.0 / (2.0 - 2.0 * cosine).sqrt(), 1.0 / (2.0 + 2.0 * cosine).sqrt());
            let pull = far * far * far - near * near * near;
            energy += near + far;
            forces[i] += b * pull;
            forces[j] += a * pull;
        }
    }
    for (force, &point) in forces.iter_mut().zip(points) {
        *force = force.reject_from_normalized(point);
    }
    (energy, forces)
}
