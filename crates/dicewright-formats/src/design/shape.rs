//! A shape as it is stored.

use dicewright_core::Shape;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::error::{damaged, excerpt};

/// The `shape` field of a design file or a certificate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a shape with a name, vertices and faces")]
pub struct ShapeRecord {
    name: String,
    #[serde(default)]
    vertices: Vec<[f64; 3]>,
    faces: Vec<Vec<usize>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    face_names: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    handedness_given: Option<bool>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    precision: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    numbered_faces: Option<usize>,
}

impl ShapeRecord {
    /// The record of a shape. `handedness_given` is false if it may be its own mirror image.
    pub(super) fn new(shape: &Shape, handedness_given: bool) -> Self {
        Self {
            name: shape.name().into(),
            vertices: shape.geometry().map_or_else(Vec::new, |solid| solid.vertices().into()),
            faces: shape.faces().into(),
            face_names: shape.face_names().map(Vec::from),
            handedness_given: (!handedness_given).then_some(false),
            precision: shape.geometry().map(|solid| solid.precision()).filter(|&p| p > 0.0),
            numbered_faces: shape.has_bare_faces().then(|| shape.numbered_faces()),
        }
    }

    /// The shape that it records.
    pub(super) fn to_shape(&self) -> Result<Shape, Error> {
        let (name, faces) = (excerpt(&self.name), self.faces.clone());
        let precision = self.precision.unwrap_or(0.0);
        if precision < 0.0 {
            return Err(Error::Design("the shape's precision is negative".into()));
        }
        let shape = if self.vertices.is_empty() {
            Shape::without_geometry(name, faces)
        } else {
            Shape::new(name, self.vertices.clone(), faces).map(|s| s.with_precision(precision))
        };
        let shape = match self.numbered_faces {
            Some(count) => shape.and_then(|shape| shape.with_numbered_faces(count)),
            None => shape,
        };
        match self.face_names.clone() {
            Some(names) if names.iter().any(|n| n.is_empty() || n.contains(char::is_control)) => {
                Err(Error::Design("a face's name is empty or has a control character".into()))
            }
            Some(names) => shape.and_then(|shape| shape.with_face_names(names)).map_err(damaged),
            None => shape.map_err(damaged),
        }
    }

    /// Whether the source of the shape told it from its mirror image.
    pub(super) fn handedness_given(&self) -> bool {
        self.handedness_given.unwrap_or(true)
    }
}
