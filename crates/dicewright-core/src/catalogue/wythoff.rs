//! Face normals as the images of one point in a kaleidoscope of three mirrors.
//!
//! Wythoff's construction gives the vertices of a Platonic or Archimedean solid. They are the
//! face normals of its dual.

use glam::{DMat3, DVec3, dvec3};

#[derive(Clone, Copy, Debug)]
pub(super) enum Mirrors {
    Tetrahedral,
    Octahedral,
    Icosahedral,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Seed {
    /// The point's distance from each mirror.
    Off([u8; 3]),
    /// The point that each rotation by two mirrors moves equally far; only rotations apply.
    Snub,
}

impl Mirrors {
    fn normals(self) -> [DVec3; 3] {
        let golden = (1.0 + 5.0_f64.sqrt()) / 2.0;
        match self {
            Self::Tetrahedral => [dvec3(1., -1., 0.), dvec3(0., 1., -1.), dvec3(-1., -1., 0.)],
            Self::Octahedral => [DVec3::Z, dvec3(0., 1., -1.), dvec3(1., -1., 0.)],
            Self::Icosahedral => [DVec3::X, dvec3(-golden, -1., golden - 1.), DVec3::Y],
        }
        .map(DVec3::normalize)
    }
}

const MIRROR_PAIRS: [(usize, usize); 3] = [(0, 1), (1, 2), (2, 0)];

pub(super) fn orbit(mirrors: Mirrors, seed: Seed) -> Vec<DVec3> {
    let normals = mirrors.normals();
    let distances = match seed {
        Seed::Off(distances) => DVec3::from(distances.map(f64::from)),
        Seed::Snub => snub_distances(normals),
    };
    let from_distances = DMat3::from_cols(normals[0], normals[1], normals[2]).transpose().inverse();
    let mut points = vec![(from_distances * distances).normalize()];
    let mut next = 0;
    while let Some(&point) = points.get(next) {
        next += 1;
        for (first, second) in MIRROR_PAIRS {
            let image = match seed {
                Seed::Off(_) => point.reflect(normals[first]),
                Seed::Snub => point.reflect(normals[first]).reflect(normals[second]),
            };
            if points.iter().all(|known| known.distance(image) > 1e-6) {
                points.push(image.normalize());
            }
        }
    }
    points
}

/// Newton's method on three equations: each pair of mirrors moves the point the same distance.
fn snub_distances(normals: [DVec3; 3]) -> DVec3 {
    let mut at = DVec3::splat(0.6);
    for _ in 0..20 {
        let (mut excess, mut slopes) = (DVec3::ZERO, [DVec3::ZERO; 3]);
        for (row, (a, b)) in MIRROR_PAIRS.into_iter().enumerate() {
            let cosine = normals[a].dot(normals[b]);
            excess[row] = at[a] * at[a] + at[b] * at[b] - 2.0 * cosine * at[a] * at[b] - 1.0;
            slopes[a][row] = 2.0 * (at[a] - cosine * at[b]);
            slopes[b][row] = 2.0 * (at[b] - cosine * at[a]);
        }
        at -= DMat3::from_cols(slopes[0], slopes[1], slopes[2]).inverse() * excess;
    }
    at
}
