//! The ways in which a real die's odds go wrong, to first order.
//!
//! A flawed die shows face f with chance (1 + e(f)) / N. Each kind of flaw allows the e of one
//! small linear space, which depends on the faces' normals alone.

use glam::DVec3;
use itertools::Itertools;
use strum::Display;

use crate::normals::Normals;

/// A direction whose RMS over the faces is under this is rounding, and no part of a span.
const NEGLIGIBLE: f64 = 1e-7;

/// A kind of flaw.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Hash)]
#[strum(serialize_all = "lowercase")]
pub enum Flaw {
    /// Weight off the centre. Its e are linear in the normal.
    Offset,
    /// A die that is thinner one way than another. Its e are quadratic in the normal.
    Squash,
}

/// The patterns of chances that some flaws can give a shape's faces.
#[derive(Clone, Debug)]
pub struct FlawSpan {
    basis: Vec<Vec<f64>>,
    /// How far the shape's rounding may have moved the projection, in the operator norm.
    pub(crate) error: f64,
}

impl Flaw {
    /// Every kind.
    pub const ALL: [Self; 2] = [Self::Offset, Self::Squash];

    fn terms(self, n: DVec3) -> Vec<f64> {
        match self {
            Self::Offset => n.to_array().into(),
            Self::Squash => vec![n.x * n.x, n.y * n.y, n.z * n.z, n.x * n.y, n.y * n.z, n.z * n.x],
        }
    }
}

impl FlawSpan {
    /// Gram and Schmidt's method, taking the longest remainder first.
    pub(crate) fn new(normals: &Normals, flaws: &[Flaw]) -> Self {
        let terms =
            |&normal: &DVec3| flaws.iter().flat_map(|flaw| flaw.terms(normal)).collect_vec();
        let rows = normals.vectors.iter().map(terms).collect_vec();
        let column = |index: usize| rows.iter().map(|row| row[index]).collect_vec();
        let mut rest = (0..rows[0].len()).map(column).collect_vec();
        let root = (rows.len() as f64).sqrt();
        remove(&mut rest, &vec![1.0 / root; rows.len()]);

        let (mut basis, mut error) = (Vec::new(), 0.0);
        while let Some(longest) =
            rest.iter().position_max_by(|a, b| dot(a, a).total_cmp(&dot(b, b)))
        {
            let vector = rest.swap_remove(longest);
            let length = dot(&vector, &vector).sqrt();
            if length / root < NEGLIGIBLE.max(4.0 * normals.error) {
                break;
            }
            // A product of two components errs by twice as much as one.
            error += 2.0 * normals.error * root / length;
            basis.push(vector.into_iter().map(|x| x / length).collect_vec());
            remove(&mut rest, &basis[basis.len() - 1]);
        }
        Self { basis, error }
    }

    /// Orthonormal vectors that span it, each with one entry for each face.
    pub fn basis(&self) -> &[Vec<f64>] {
        &self.basis
    }

    /// The squared length of the part of a vector, given by face, that lies in it.
    pub fn squared_length(&self, vector: &[f64]) -> f64 {
        self.basis.iter().map(|direction| dot(direction, vector).powi(2)).sum()
    }

    /// For each distinct label t but the lowest, from the highest down: t, and the squared length
    /// within it of the vector that is 1 on the faces with t or more.
    pub fn by_target(&self, labels: &[i64]) -> Vec<(i64, f64)> {
        let faces = (0..labels.len()).sorted_by_key(|&face| -labels[face]);
        let (mut parts, mut targets) = (vec![0.0; self.basis.len()], Vec::new());
        for (face, next) in faces.tuple_windows() {
            parts.iter_mut().zip(&self.basis).for_each(|(part, basis)| *part += basis[face]);
            if labels[next] < labels[face] {
                targets.push((labels[face], dot(&parts, &parts)));
            }
        }
        targets
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Takes from each vector its part along a unit direction.
fn remove(vectors: &mut [Vec<f64>], direction: &[f64]) {
    for vector in vectors {
        let part = dot(vector, direction);
        vector.iter_mut().zip(direction).for_each(|(x, along)| *x -= part * along);
    }
}
