//! A convex hull as triangles that know their neighbors.

use glam::DVec3;
use manifold_rust::linalg::Vec3;

/// Sides `3t`, `3t + 1` and `3t + 2` run counter-clockwise round triangle `t`.
pub(super) struct Hull {
    pub(super) points: Vec<DVec3>,
    /// The vertex at which each side starts.
    pub(super) starts: Vec<usize>,
    /// The side that runs the other way along the same edge.
    pub(super) twins: Vec<usize>,
}

impl Hull {
    pub(super) fn of(points: &[DVec3]) -> Option<Self> {
        let points: Vec<Vec3> = points.iter().map(|p| Vec3::new(p.x, p.y, p.z)).collect();
        let hull = manifold_rust::quickhull::convex_hull(&points);
        let sides = hull.halfedge.iter();
        let hull = Self {
            points: hull.vert_pos.iter().map(|p| DVec3::new(p.x, p.y, p.z)).collect(),
            starts: sides
                .clone()
                .map(|side| side.start_vert.try_into().ok())
                .collect::<Option<_>>()?,
            twins: sides.map(|side| side.paired_halfedge.try_into().ok()).collect::<Option<_>>()?,
        };
        (hull.triangle_count() >= 4).then_some(hull)
    }

    pub(super) fn triangle_count(&self) -> usize {
        self.starts.len() / 3
    }

    pub(super) fn corners(&self, triangle: usize) -> [DVec3; 3] {
        [0, 1, 2].map(|corner| self.points[self.starts[3 * triangle + corner]])
    }

    /// A triangle's outward normal times its area.
    pub(super) fn vector_area(&self, triangle: usize) -> DVec3 {
        let [a, b, c] = self.corners(triangle);
        (b - a).cross(c - a) / 2.0
    }

    /// The pairs of triangles on each edge, both ways round.
    pub(super) fn contacts(&self) -> impl Iterator<Item = (usize, usize)> {
        self.twins.iter().enumerate().map(|(side, twin)| (side / 3, twin / 3))
    }

    /// The sides that leave each vertex, counter-clockwise.
    pub(super) fn fans(&self) -> Vec<Vec<usize>> {
        let mut fans = vec![Vec::new(); self.points.len()];
        for (first, &vertex) in self.starts.iter().enumerate() {
            if fans[vertex].is_empty() {
                let turn = |side: &usize| {
                    Some(self.twins[side / 3 * 3 + (side + 2) % 3]).filter(|&s| s != first)
                };
                fans[vertex] =
                    std::iter::successors(Some(first), turn).take(self.starts.len()).collect();
            }
        }
        fans
    }
}
