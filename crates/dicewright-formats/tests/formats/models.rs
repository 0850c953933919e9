//! Meshes of dice as makers finish them, and the files that they are saved in.

use std::f64::consts::PI;

use dicewright_core::{Shape, catalogue};
use glam::{DQuat, DVec3};
use itertools::Itertools;
use manifold_rust::linalg::Vec3;

#[derive(Clone)]
pub(crate) struct Model(pub(crate) Vec<[DVec3; 3]>);

pub(crate) fn polygons(shape: &Shape) -> Vec<Vec<DVec3>> {
    let vertices = shape.geometry().unwrap().vertices();
    shape.faces().iter().map(|face| face.iter().map(|&v| vertices[v].into()).collect()).collect()
}

fn shrunk(polygon: &[DVec3], share: f64) -> Vec<DVec3> {
    let middle = polygon.iter().sum::<DVec3>() / polygon.len() as f64;
    polygon.iter().map(|&corner| middle.lerp(corner, share)).collect()
}

fn fan(polygon: &[DVec3]) -> Vec<[DVec3; 3]> {
    polygon[1..].iter().tuple_windows().map(|(&b, &c)| [polygon[0], b, c]).collect()
}

fn band(outer: &[DVec3], inner: &[DVec3]) -> Vec<[DVec3; 3]> {
    let sides = outer.iter().zip(inner).circular_tuple_windows();
    sides.flat_map(|((&a, &d), (&b, &c))| fan(&[a, b, c, d])).collect()
}

pub(crate) fn ball(points: usize) -> impl Iterator<Item = DVec3> + Clone {
    (0..points).map(move |index| {
        let height = (2 * index + 1) as f64 / points as f64 - 1.0;
        let (sine, cosine) = (index as f64 * PI * (3.0 - 5_f64.sqrt())).sin_cos();
        (DVec3::new(cosine, sine, 0.0) * (1.0 - height * height).sqrt()).with_z(height)
    })
}

impl Model {
    pub(crate) fn plain(name: &str) -> Self {
        Self(polygons(&catalogue::shape(name).unwrap()).iter().flat_map(|face| fan(face)).collect())
    }

    /// With a pocket in each face.
    pub(crate) fn engraved(name: &str) -> Self {
        Self::pitted(name, 0.6, 0.92)
    }

    /// With a pyramid on each face, or in it, whose tip is `rise` times as far out as the face.
    pub(crate) fn pointed(name: &str, rise: f64) -> Self {
        let pyramid = |face: &Vec<DVec3>| {
            let tip = shrunk(face, 0.0)[0] * rise;
            face.iter().circular_tuple_windows().map(|(&a, &b)| [a, b, tip]).collect_vec()
        };
        Self(polygons(&catalogue::shape(name).unwrap()).iter().flat_map(pyramid).collect())
    }

    /// With a pocket over a share of each face's width, whose floor is a share as far out.
    pub(crate) fn pitted(name: &str, width: f64, height: f64) -> Self {
        let engrave = |face: &Vec<DVec3>| {
            let rim = shrunk(face, width);
            let floor = rim.iter().map(|&corner| corner * height).collect_vec();
            [band(face, &rim), band(&rim, &floor), fan(&floor)].concat()
        };
        Self(polygons(&catalogue::shape(name).unwrap()).iter().flat_map(engrave).collect())
    }

    pub(crate) fn chamfered(name: &str, share: f64) -> Self {
        let faces = polygons(&catalogue::shape(name).unwrap());
        Self::hull(faces.iter().flat_map(|face| shrunk(face, 1.0 - share)))
    }

    /// With a ball rolled over its edges and corners.
    pub(crate) fn rounded(name: &str, radius: f64, points: usize) -> Self {
        let shape = catalogue::shape(name).unwrap();
        let corners = shape.geometry().unwrap().vertices().iter().cartesian_product(ball(points));
        Self::hull(corners.map(|(&corner, offset)| DVec3::from(corner) + radius * offset))
    }

    pub(crate) fn hull(points: impl Iterator<Item = DVec3>) -> Self {
        let points = points.map(|p| Vec3::new(p.x, p.y, p.z)).collect_vec();
        let hull = manifold_rust::quickhull::convex_hull(&points);
        let corners = hull.halfedge.iter().map(|side| hull.vert_pos[side.start_vert as usize]);
        Self(
            corners
                .map(|p| DVec3::new(p.x, p.y, p.z))
                .tuples()
                .map(|(a, b, c)| [a, b, c])
                .collect(),
        )
    }

    pub(crate) fn map(&self, change: impl Fn(DVec3) -> DVec3) -> Self {
        Self(self.0.iter().map(|triangle| triangle.map(&change)).collect())
    }

    /// Turned, enlarged and moved, as on a printer's bed.
    pub(crate) fn placed(&self) -> Self {
        let turn = DQuat::from_scaled_axis(DVec3::new(0.3, -1.1, 0.7));
        self.map(|point| turn * point * 10.0 + DVec3::new(110.0, 95.0, 12.0))
    }

    pub(crate) fn binary_stl(&self) -> Vec<u8> {
        let mut bytes = format!("{:80}", "solid but binary\n").into_bytes();
        bytes.extend((self.0.len() as u32).to_le_bytes());
        for triangle in &self.0 {
            bytes.extend([0; 12]);
            bytes.extend(
                triangle.iter().flat_map(|p| p.as_vec3().to_array()).flat_map(f32::to_le_bytes),
            );
            bytes.extend([0; 2]);
        }
        bytes
    }

    pub(crate) fn ascii_stl(&self, decimals: usize) -> String {
        let facets = self.0.iter().map(|triangle| {
            let corners = triangle.map(|p| {
                format!("vertex {:.decimals$} {:.decimals$} {:.decimals$}\n", p.x, p.y, p.z)
            });
            format!("facet normal nan nan nan\nouter loop\n{}endloop\nendfacet\n", corners.concat())
        });
        format!("solid\n{}endsolid\n", facets.format(""))
    }

    /// With each triangle's own three vertices, and relative indices.
    pub(crate) fn obj(&self) -> String {
        let vertex = |p: DVec3| format!("v {:e} {:e} {:e}\n", p.x, p.y, p.z);
        self.0.iter().map(|triangle| triangle.map(vertex).concat() + "f -3 -2 -1\n").collect()
    }
}
