//! Face normals for `sphere-N`: opposed pairs of charges that repel each other until they rest.
//!
//! The arithmetic is IEEE and `libm` alone, so every machine builds the same shape.

use glam::{DVec3, dvec3};

/// The turn between one point of the starting spiral and the next, for each start.
const SPIRAL_TURNS: [f64; 4] = [2.399_963_229_728_653, 2.602_580_569, 1.736_629_708, 2.284_664_3];

const MOST_STEPS: usize = 3000;

pub(super) fn directions(faces: usize) -> Vec<DVec3> {
    let mut best = (f64::INFINITY, Vec::new());
    for turn in SPIRAL_TURNS {
        let mut points = spiral(faces / 2, turn);
        let energy = relax(&mut points);
        if energy < best.0 - 1e-9 {
            best = (energy, points);
        }
    }
    best.1.into_iter().flat_map(|point| [point, -point]).collect()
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
