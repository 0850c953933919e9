//! A die's net and lettering as plain data, for front ends that do their own drawing.
//!
//! Lengths are millimetres at the shape's [default size](crate::default_size). Flat coordinates
//! have y pointing up and show the outside of the die.

use dicewright_core::{Die, Need};
use glam::{DVec2, DVec3};
use serde::Serialize;

use crate::lettering::{self, Placed, Spots};
use crate::net::Net;
use crate::sized_shape::SizedShape;
use crate::{Error, Lettering, Mark};

/// Where a die's faces and labels are, on the solid and on its net.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Layout {
    /// The shape's vertices in their own order and orientation, about the centre of mass.
    pub vertices: Vec<[f64; 3]>,
    /// Each face on the net, with its corners in the shape's order. The net starts at the origin.
    pub net: Vec<Vec<[f64; 2]>>,
    /// One for each face that is not bare. A tetrahedron has three, at the corners.
    pub labels: Vec<Label>,
}

/// One label, as it is written on one face.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Label {
    /// The face that it is written on.
    pub face: usize,
    /// The label. At a corner of a tetrahedron, it is that of the face across from the corner.
    pub label: i64,
    /// What is written, without the mark. Empty for a logo.
    pub text: String,
    /// Its dot or bar.
    #[serde(serialize_with = "as_word")]
    pub mark: Mark,
    /// The height of its digits.
    pub height: f64,
    /// Its centre on the solid.
    pub centre: [f64; 3],
    /// The unit vector towards its top, on the solid.
    pub up: [f64; 3],
    /// The unit vector along its line of writing, on the solid.
    pub right: [f64; 3],
    /// Its centre on the net.
    pub net_centre: [f64; 2],
    /// The unit vector towards its top, on the net.
    pub net_up: [f64; 2],
    /// Its ink and mark as closed contours, for either fill rule. The point `[x, y]` lies at
    /// `centre + height * (x * right + y * up)`.
    pub outline: Vec<Vec<[f64; 2]>>,
}

fn as_word<S: serde::Serializer>(mark: &Mark, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(mark)
}

/// Lays out a die. The net depends on the shape alone, and swapping labels moves no number's place.
pub fn layout(die: &Die, lettering: &Lettering) -> Result<Layout, Error> {
    die.check("a layout of faces", &[Need::Faces])?;
    let solid = SizedShape::new(die.shape(), None)?;
    let net = Net::whole(&solid);
    let placed = lettering::place_on_whole_faces(die, &solid, lettering, Spots::AsPlayed)?;
    let label = |placed: Placed| {
        let (face, flat) = (&solid.faces[placed.face], net.faces[placed.face].motion);
        Label {
            face: placed.face,
            label: placed.label,
            mark: placed.figure.mark,
            height: placed.height,
            centre: face.point(placed.centre).into(),
            up: face.direction(placed.up).into(),
            right: face.direction(-placed.up.perp()).into(),
            net_centre: flat.transform_point2(placed.centre).into(),
            net_up: flat.transform_vector2(placed.up).into(),
            outline: placed.figure.outline.arrays(),
            text: placed.figure.text,
        }
    };
    Ok(Layout {
        vertices: solid.vertices.iter().map(DVec3::to_array).collect(),
        net: net
            .faces
            .iter()
            .map(|flat| flat.polygon.iter().map(DVec2::to_array).collect())
            .collect(),
        labels: placed.into_iter().map(label).collect(),
    })
}
