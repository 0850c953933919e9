//! A file's triangles as they were read.

use glam::DVec3;
use itertools::Itertools;
use manifold_rust::disjoint_sets::DisjointSets;

use crate::{Error, MAX_TRIANGLES};

/// A file's triangles, in any winding, with vertices that may be repeated.
#[derive(Clone, Default)]
pub(crate) struct Soup {
    pub(super) points: Vec<DVec3>,
    pub(super) triangles: Vec<[u32; 3]>,
    /// How far the file's rounding may have moved each coordinate.
    pub(super) rounding: f64,
}

impl Soup {
    /// Adds a polygon. The points and lines that some programs list among the faces add nothing.
    pub(super) fn add_polygon(&mut self, corners: &[u32]) -> Result<(), Error> {
        check_triangle_count(self.triangles.len() + corners.len().saturating_sub(2))?;
        let fan = corners.iter().skip(1).tuple_windows().map(|(&b, &c)| [corners[0], b, c]);
        self.triangles.extend(fan);
        Ok(())
    }

    /// The vertices, in sets that triangles join.
    pub(super) fn pieces(&self) -> DisjointSets {
        let pieces = DisjointSets::new(self.points.len() as u32);
        for &[a, b, c] in &self.triangles {
            pieces.unite(a, b);
            pieces.unite(a, c);
        }
        pieces
    }

    pub(super) fn corners(&self, triangle: [u32; 3]) -> [DVec3; 3] {
        triangle.map(|vertex| self.points[vertex as usize])
    }
}

pub(super) fn check_triangle_count(count: usize) -> Result<(), Error> {
    if count <= MAX_TRIANGLES {
        return Ok(());
    }
    Err(Error::Limit(format!(
        "the mesh is past the limit of {MAX_TRIANGLES} triangles; export a coarser one"
    )))
}

pub(super) fn check_vertex_count(count: usize) -> Result<(), Error> {
    check_triangle_count(count.div_ceil(3))
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Mesh(format!("{cause}; export the mesh again"))
}
