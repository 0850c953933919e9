//! A shape at its real size, with a flat frame on each face.

use dicewright_core::Setting::Size;
use dicewright_core::{Need, Shape, catalogue};
use glam::{DAffine3, DVec2, DVec3};
use itertools::Itertools;

use crate::Error;
use crate::convex::{self, HalfPlane};

/// The sizes of shop dice, in millimetres.
const USUAL_SIZES: [(usize, f64); 8] =
    [(4, 16.0), (6, 16.0), (8, 15.0), (10, 16.0), (12, 18.0), (20, 20.0), (30, 25.0), (120, 50.0)];

/// Other shapes are sized so that a circle of this radius fits on their smallest face.
const ROOM_ON_A_FACE: f64 = 3.6;

/// A crystal is long, and its numbers run along it, so it needs less.
const ROOM_ON_A_LONG_FACE: f64 = 2.4;

const COIN_SIZE: f64 = 22.0;

pub(crate) const LARGEST_SIZE: f64 = 1000.0;

/// A shape in millimetres, with its centre of mass at the origin.
pub(crate) struct SizedShape {
    pub(crate) shape: Shape,
    pub(crate) size: f64,
    pub(crate) vertices: Vec<DVec3>,
    pub(crate) faces: Vec<Face>,
}

/// A face as it is seen from outside.
pub(crate) struct Face {
    /// From the face's own frame to the solid's. The origin is its centre and z points outward.
    pub(crate) frame: DAffine3,
    pub(crate) polygon: Vec<DVec2>,
    pub(crate) incentre: DVec2,
    pub(crate) inradius: f64,
    /// How far its lowest corner is below its plane. A face from a file may not be quite flat.
    pub(crate) sag: f64,
}

/// The size, in millimetres, at which a shape is made unless another is asked for.
///
/// Size is the height of the die as it lies on a face, and the least such height if they differ.
/// A coin's is its diameter.
pub fn default_size(shape: &Shape) -> Result<f64, Error> {
    let is_usual = |&&(faces, _): &&(usize, f64)| {
        faces == shape.face_count()
            && catalogue::shape(&format!("d{faces}")).is_ok_and(|d| !d.maps_onto(shape).is_empty())
    };
    let unit = SizedShape::new(shape, Some(1.0))?;
    if shape.numbered_faces() == 2 {
        return Ok(COIN_SIZE);
    } else if shape.has_bare_faces() {
        return Ok((ROOM_ON_A_LONG_FACE / unit.faces[0].inradius).ceil().clamp(12.0, 200.0));
    }
    let roomy = (ROOM_ON_A_FACE / unit.least_inradius()).ceil().clamp(20.0, 200.0);
    Ok(USUAL_SIZES.iter().find(is_usual).map_or(roomy, |&(_, size)| size))
}

impl SizedShape {
    pub(crate) fn new(shape: &Shape, size: Option<f64>) -> Result<Self, Error> {
        let geometry = shape.geometry().ok_or_else(|| {
            Need::Coordinates.refusal("a picture or a model", &shape.clone().into())
        })?;
        let size = size.map_or_else(|| default_size(shape), Ok)?;
        if !(1.0..=LARGEST_SIZE).contains(&size) {
            return Err(Error::Setting(format!(
                "a size of {size} mm is out of range; give {Size} from 1 to {LARGEST_SIZE}"
            )));
        }
        let centred = |&point: &[f64; 3]| DVec3::from(point) - DVec3::from(geometry.centre());
        let points = geometry.vertices().iter().map(centred).collect_vec();
        let normals = geometry.normals().iter().map(|&normal| DVec3::from(normal));
        let planes = normals.zip(geometry.face_centres().iter().map(centred)).collect_vec();
        let height = |&(normal, centre): &(DVec3, DVec3)| {
            points.iter().map(|&point| normal.dot(centre - point)).fold(0.0, f64::max)
        };
        let across = |point: &DVec3| 2.0 * point.reject_from_normalized(planes[0].0).length();
        let scale = size
            / match shape.numbered_faces() {
                2 => points.iter().map(across).fold(0.0, f64::max),
                count => planes[..count].iter().map(height).fold(f64::INFINITY, f64::min),
            };
        let vertices = points.iter().map(|&point| point * scale).collect_vec();
        let faces = (shape.faces().iter().zip(planes))
            .map(|(corners, (normal, centre))| {
                Face::new(
                    &corners.iter().map(|&v| vertices[v]).collect_vec(),
                    normal,
                    centre * scale,
                )
            })
            .collect();
        Ok(Self { shape: shape.clone(), size, vertices, faces })
    }

    pub(crate) fn least_inradius(&self) -> f64 {
        self.flats().iter().map(|face| face.inradius).fold(f64::INFINITY, f64::min)
    }

    pub(crate) fn is_coin(&self) -> bool {
        self.shape.numbered_faces() == 2
    }

    /// The faces that are meant to be flat: all but a coin's rim, which stands for a curve.
    pub(crate) fn flats(&self) -> &[Face] {
        if self.is_coin() { self.numbered() } else { &self.faces }
    }

    pub(crate) fn radius(&self) -> f64 {
        self.vertices.iter().map(|vertex| vertex.length()).fold(0.0, f64::max)
    }

    /// The faces that take labels.
    pub(crate) fn numbered(&self) -> &[Face] {
        &self.faces[..self.shape.numbered_faces()]
    }

    /// Whether it is a d4, whose every face shows the labels of the other three.
    pub(crate) fn is_read_at_corners(&self) -> bool {
        self.faces.len() == 4 && !self.shape.has_bare_faces()
    }

    /// The direction that all the numbered faces of a crystal run along.
    pub(crate) fn long_axis(&self) -> Option<DVec3> {
        let is_numbered = |face: &&usize| **face < self.shape.numbered_faces();
        let next = *self.shape.neighbors(0).iter().find(is_numbered)?;
        let axis = self.faces[0].normal().cross(self.faces[next].normal()).normalize();
        let runs_along = |face: &Face| face.normal().dot(axis).abs() < 0.02;
        self.numbered().iter().all(runs_along).then_some(axis)
    }

    /// The part of a face over the points `depth` below it that are at least `gap` below every
    /// other face. A gap is given for each of those.
    pub(crate) fn part_clear_of_others(
        &self,
        index: usize,
        start: &[DVec2],
        depth: f64,
        gap: impl Fn(&Face) -> f64,
    ) -> Vec<DVec2> {
        let face = &self.faces[index];
        let (floor, back) = (face.centre() - depth * face.normal(), face.frame.matrix3.transpose());
        let others = self.faces[..index].iter().chain(&self.faces[index + 1..]);
        let wall = |other: &Face| {
            let (slope, spare) =
                ((back * other.normal()).truncate(), -other.height_of(floor) - gap(other));
            // A parallel face shuts out all of this one, or none.
            let steepness = slope.length().max(1e-9);
            HalfPlane { normal: slope / steepness, offset: spare / steepness }
        };
        convex::clip(start, others.map(wall))
    }

    /// Which side of a face it shares with a neighbor.
    pub(crate) fn side_towards(&self, face: usize, neighbor: usize) -> usize {
        let side = self.shape.neighbors(face).iter().position(|&other| other == neighbor);
        side.expect("the faces are neighbors")
    }
}

impl Face {
    fn new(corners: &[DVec3], normal: DVec3, centre: DVec3) -> Self {
        let up = (corners[0] - centre).reject_from_normalized(normal).normalize();
        let frame = DAffine3::from_cols(up.cross(normal), up, normal, centre);
        let local = corners.iter().map(|&p| frame.inverse().transform_point3(p)).collect_vec();
        let polygon = local.iter().map(|point| point.truncate()).collect_vec();
        let (incentre, inradius) = convex::incircle(&polygon);
        let sag = local.iter().map(|point| -point.z).fold(0.0, f64::max);
        Self { frame, polygon, incentre, inradius, sag }
    }

    pub(crate) fn normal(&self) -> DVec3 {
        self.frame.matrix3.z_axis
    }

    pub(crate) fn centre(&self) -> DVec3 {
        self.frame.translation
    }

    pub(crate) fn point(&self, point: DVec2) -> DVec3 {
        self.frame.transform_point3(point.extend(0.0))
    }

    pub(crate) fn direction(&self, direction: DVec2) -> DVec3 {
        self.frame.transform_vector3(direction.extend(0.0))
    }

    /// How far a point is outside the face's plane.
    pub(crate) fn height_of(&self, point: DVec3) -> f64 {
        self.normal().dot(point - self.centre())
    }

    pub(crate) fn side(&self, side: usize) -> (DVec2, DVec2) {
        (self.polygon[side], self.polygon[(side + 1) % self.polygon.len()])
    }
}
