//! Making a shape longer or shorter along its axis.

use glam::DVec3;
use itertools::Itertools;

use crate::{Die, Error, Setting, Shape};

const FACTORS: std::ops::RangeInclusive<f64> = 0.2..=5.0;

impl Shape {
    /// The one line that it has three or more turns about. Every symmetry keeps that line, so a
    /// stretch along it leaves a fair die fair.
    pub fn axis(&self) -> Option<[f64; 3]> {
        let points = self.geometry()?.unit_vertices();
        // The members of a series that are regular have other such lines, but stand on this one.
        if ["bipyramid-8", "trapezohedron-6"].contains(&self.name()) && points[0].z > 0.999 {
            return Some(DVec3::Z.into());
        }
        // A half turn adds up to nothing here, and any other to a multiple of its axis.
        let turns = self.symmetries().iter().filter(|map| !map.mirrors()).map(|map| {
            points
                .iter()
                .enumerate()
                .map(|(v, point)| point.cross(points[map.vertex(v)]))
                .sum::<DVec3>()
        });
        let axes = turns.filter(|axis| axis.length() > 0.05).map(DVec3::normalize).collect_vec();
        let first = *axes.first()?;
        axes.iter().all(|axis| axis.dot(first).abs() > 0.999).then_some(first.into())
    }

    fn can_rest_on_a_bare_face(&self) -> bool {
        let Some(geometry) = self.geometry() else { return false };
        let (points, normals) = (geometry.unit_vertices(), geometry.normal_vectors());
        self.faces().iter().zip(normals).skip(self.numbered_faces()).any(|(face, normal)| {
            let mut sides = face.iter().map(|&vertex| points[vertex]).circular_tuple_windows();
            sides.all(|(from, to): (DVec3, DVec3)| from.cross(to).dot(normal) > 0.0)
        })
    }
}

impl Die {
    /// The same numbering, on a shape whose length along its [axis](Shape::axis) is multiplied.
    pub fn stretched(&self, factor: f64) -> Result<Self, Error> {
        let (shape, flag) = (self.shape(), Setting::Stretch);
        let refuse = |cause: String| Err(Error::Shape(cause));
        let Some((geometry, axis)) = shape.geometry().zip(shape.axis().map(DVec3::from)) else {
            let name = shape.name();
            return refuse(format!(
                "{name} has no one axis to stretch along; {flag} is for a d10, a bipyramid, a crystal, a shard or a coin"
            ));
        };
        if !FACTORS.contains(&factor) {
            let (least, most) = FACTORS.into_inner();
            return refuse(format!(
                "a stretch of {factor} is out of range; give {flag} from {least} to {most}"
            ));
        }
        let moved = |&vertex: &[f64; 3]| {
            let vertex = DVec3::from(vertex);
            (vertex + (factor - 1.0) * vertex.dot(axis) * axis).into()
        };
        let longer = shape.with_vertices(geometry.vertices().iter().map(moved).collect())?;
        if longer.can_rest_on_a_bare_face() && !shape.can_rest_on_a_bare_face() {
            return refuse(format!(
                "a stretch of {factor} would let the die rest on an end; give a larger {flag}"
            ));
        }
        Self::new(self.places().on_shape(longer), self.labels().into())?
            .drawn_from(self.label_set().clone())
    }
}
