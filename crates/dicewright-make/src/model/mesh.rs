//! Triangle meshes as they are written, and the check that they must pass first.

use std::collections::HashMap;

use glam::{DAffine3, DVec2, DVec3, Vec3};
use itertools::Itertools;
use manifold_rust::disjoint_sets::DisjointSets;
use manifold_rust::linalg::{self, Mat3x4, Vec2};
pub(super) use manifold_rust::manifold::Manifold as Body;

use crate::Error;
use crate::outline::Outline;
use crate::sized_shape::Face;

/// Triangles in millimetres, at the precision of an STL file.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Mesh {
    /// The position of each vertex.
    pub vertices: Vec<[f32; 3]>,
    /// The vertices of each triangle, counter-clockwise seen from outside.
    pub triangles: Vec<[u32; 3]>,
}

/// A region of a face, drawn out between two heights above its plane.
pub(super) fn prism(region: &Outline, face: &Face, bottom: f64, top: f64) -> Body {
    let frame = face.frame * DAffine3::from_translation(DVec3::Z * bottom);
    let [x, y, z, origin] = frame.to_cols_array_2d().map(|[x, y, z]| linalg::Vec3::new(x, y, z));
    let ring = |ring: &Vec<DVec2>| ring.iter().map(|point| Vec2::new(point.x, point.y)).collect();
    Body::extrude(&region.0.iter().map(ring).collect(), top - bottom, 0, 0.0, Vec2::new(1.0, 1.0))
        .transform(&Mat3x4::from_cols(x, y, z, origin))
}

/// A height over a face that is above all these points. A face from a file may bulge.
pub(super) fn clear_of(face: &Face, points: &[DVec3]) -> f64 {
    points.iter().map(|&point| face.height_of(point)).fold(0.0, f64::max) + 0.1
}

pub(super) fn hull(points: impl IntoIterator<Item = DVec3>) -> Body {
    Body::hull(&points.into_iter().map(|p| linalg::Vec3::new(p.x, p.y, p.z)).collect_vec())
}

pub(super) fn positions(body: &Body) -> Vec<DVec3> {
    body.get_mesh_gl64(-1).vert_properties.chunks(3).map(DVec3::from_slice).collect()
}

impl Mesh {
    /// Vertices that round to one place become one, as they do for any reader of an STL file.
    pub(super) fn new(body: &Body, placement: DAffine3) -> Self {
        Self::with_origins(body, placement, &[]).0
    }

    /// The mesh, and whether each triangle has a corner that is off the bodies with these ids.
    pub(super) fn with_origins(body: &Body, placement: DAffine3, ids: &[i32]) -> (Self, Vec<bool>) {
        let raw = body.get_mesh_gl64(-1);
        let (mut vertices, mut known) = (Vec::new(), HashMap::new());
        let weld = |point: &[f64]| {
            let point = placement.transform_point3(DVec3::from_slice(point));
            let point = point.to_array().map(|x| if x < 1e-9 { 0.0 } else { x as f32 });
            *known.entry(point.map(f32::to_bits)).or_insert_with(|| {
                vertices.push(point);
                vertices.len() as u32 - 1
            })
        };
        let index = raw.vert_properties.chunks(3).map(weld).collect_vec();
        let corners = raw.tri_verts.iter().map(|&vertex| index[vertex as usize]).tuples();
        let triangles =
            corners.filter(|(a, b, c)| a != b && b != c && c != a).map(Into::into).collect();
        let mut mesh = Self { vertices, triangles };
        super::slivers::flip(&mesh.vertices, &mut mesh.triangles);
        let mut is_off = vec![true; mesh.vertices.len()];
        for (run, &origin) in raw.run_index.windows(2).zip(&raw.run_original_id) {
            if ids.contains(&(origin as i32)) {
                let corners = &raw.tri_verts[run[0] as usize..run[1] as usize];
                corners.iter().for_each(|&vertex| is_off[index[vertex as usize] as usize] = false);
            }
        }
        let off = mesh.triangles.iter().map(|t| t.iter().any(|&v| is_off[v as usize])).collect();
        (mesh, off)
    }

    /// The far corner of the box round it, which starts at the origin.
    pub(super) fn extent(&self) -> Vec3 {
        self.vertices.iter().map(|&vertex| Vec3::from(vertex)).fold(Vec3::ZERO, Vec3::max)
    }

    pub(super) fn corners(&self) -> impl ExactSizeIterator<Item = [Vec3; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|v| self.vertices[v as usize].into()))
    }

    /// The volume and the centre of mass.
    pub(super) fn mass(&self) -> (f64, DVec3) {
        let (mut volume, mut moment) = (0.0, DVec3::ZERO);
        for [a, b, c] in self.corners().map(|corners| corners.map(DVec3::from)) {
            let share = a.dot(b.cross(c)) / 6.0;
            volume += share;
            moment += share * (a + b + c) / 4.0;
        }
        (volume, moment / volume)
    }

    /// Checks that it is closed, faces outward and, if a count is given, has that many pieces.
    pub(super) fn check(&self, pieces: Option<usize>) -> Result<(), Error> {
        let fail = |fault: &str| Err(Error::Mesh(fault.into()));
        let sides = || self.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
        let forward = sides().sorted_unstable().collect_vec();
        let backward = sides().map(|(from, to)| (to, from)).sorted_unstable().collect_vec();
        if forward != backward || forward.windows(2).any(|pair| pair[0] == pair[1]) {
            return fail("is not closed");
        }
        if self.mass().0 <= 0.0 {
            return fail("does not face outward");
        }
        let joined = DisjointSets::new(self.vertices.len() as u32);
        for (from, to) in sides().filter(|(from, to)| from < to) {
            joined.unite(from, to);
        }
        let roots = self.triangles.iter().map(|triangle| joined.find(triangle[0]));
        let found = roots.sorted_unstable().dedup().count();
        if pieces.is_some_and(|pieces| pieces != found) {
            fail(&format!("is in {found} pieces"))
        } else {
            Ok(())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_check_names_each_fault() {
        let fault = |mesh: &Mesh| mesh.check(Some(1)).err();
        let cube = Body::cube(linalg::Vec3::new(1.0, 1.0, 1.0), false);
        let good = Mesh::new(&cube, DAffine3::IDENTITY);
        assert_eq!(fault(&good), None);
        assert_eq!(good.mass().1.as_vec3(), Vec3::splat(0.5));

        let mut open = good.clone();
        open.triangles.pop();
        assert_eq!(fault(&open), Some(Error::Mesh("is not closed".into())));

        let mut inside_out = good;
        inside_out.triangles.iter_mut().for_each(|triangle| triangle.reverse());
        assert_eq!(fault(&inside_out), Some(Error::Mesh("does not face outward".into())));

        let two = cube.union(&cube.translate(linalg::Vec3::new(3.0, 0.0, 0.0)));
        assert_eq!(
            fault(&Mesh::new(&two, DAffine3::IDENTITY)),
            Some(Error::Mesh("is in 2 pieces".into()))
        );
    }
}
