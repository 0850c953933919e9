//! Which face of a polyhedron lies over a point of the mesh.

use dicewright_core::Shape;
use glam::DVec3;

pub(super) struct Overlay<'a> {
    shape: &'a Shape,
    centre: DVec3,
    /// Each face's normal, over its distance from the centre.
    poles: Vec<DVec3>,
    /// The last answer. A file's next triangle is likely to be near it.
    face: usize,
}

impl<'a> Overlay<'a> {
    pub(super) fn new(shape: &'a Shape) -> Option<Self> {
        let geometry = shape.geometry()?;
        let centre = DVec3::from(geometry.centre());
        let planes = geometry.normals().iter().zip(geometry.face_centres());
        let pole = |(&normal, &on): (&[f64; 3], &[f64; 3])| {
            DVec3::from(normal) / (DVec3::from(on) - centre).dot(normal.into())
        };
        Some(Self { shape, centre, poles: planes.map(pole).collect(), face: 0 })
    }

    /// The face over a point, as seen from the centre, and how far under it the point is.
    pub(super) fn over(&mut self, point: DVec3) -> (usize, f64) {
        let height = |face: usize| self.poles[face].dot(point - self.centre);
        // On a convex shape, climbing from neighbor to neighbor finds it.
        let higher = |&face: &usize| {
            self.shape.neighbors(face).iter().copied().find(|&next| height(next) > height(face))
        };
        let face = std::iter::successors(Some(self.face), higher).last().unwrap_or(self.face);
        let depth = (1.0 - height(face)) / self.poles[face].length();
        self.face = face;
        (face, depth)
    }
}
