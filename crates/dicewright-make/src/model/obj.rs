//! A die with flat faces and a texture, as an OBJ file with its material and its picture.

use glam::{DAffine2, DAffine3, DVec2, dvec2};
use itertools::Itertools;
use serde_json::json;

use super::glb::{Face, y_up};
use crate::draw::texture;
use crate::lettering::Placed;
use crate::outline::{Outline, scaled_to};
use crate::sized_shape::SizedShape;
use crate::{Colour, Reading, convex};

/// A unit of the file is an inch, which gives a die about the size of a tabletop's own.
const UNIT: f64 = 25.4;

/// The share of its cell that a face may take, so that filtering blends in no other face's ink.
const FILL: f64 = 0.94;

/// All of the model but its files' names.
#[derive(Clone, Debug)]
pub(super) struct Skin {
    /// The file's lines of geometry.
    geometry: String,
    /// The labels, on a square one unit across.
    ink: Vec<Outline>,
    pixels: u32,
}

impl Skin {
    pub(super) fn new(solid: &SizedShape, placed: &[Placed], placement: DAffine3) -> Self {
        // Each numbered face has a cell of the texture, and the bare ones share a corner with no ink.
        let columns = (solid.numbered().len() as f64).sqrt().ceil();
        let boxes = solid.numbered().iter().map(|face| convex::bounds(&face.polygon)).collect_vec();
        let scale = FILL
            / columns
            / boxes.iter().map(|(low, high)| (*high - *low).max_element()).fold(0.0, f64::max);
        let onto_texture = |face: usize| match boxes.get(face) {
            Some((low, high)) => {
                let cell = dvec2(face as f64 % columns, (face as f64 / columns).floor());
                scaled_to(scale, (cell + 0.5) / columns - scale * low.midpoint(*high))
            }
            None => DAffine2::from_cols(DVec2::ZERO, DVec2::ZERO, DVec2::splat(0.01 / columns)),
        };
        let numbers = |all: &[f32]| all.iter().map(|x| format!("{x:.6}")).join(" ");
        let turned = |vector| y_up(placement.transform_vector3(vector).as_vec3()).to_array();
        let mut lines = solid
            .vertices
            .iter()
            .map(|&v| format!("v {}", numbers(&turned(v / UNIT))))
            .collect_vec();
        let (mut triangles, mut first) = (Vec::new(), 1);
        for (index, (face, vertices)) in solid.faces.iter().zip(solid.shape.faces()).enumerate() {
            let spots = convex::moved(&face.polygon, onto_texture(index));
            lines.extend(
                spots.iter().map(|spot| format!("vt {}", numbers(&spot.as_vec2().to_array()))),
            );
            lines.push(format!("vn {}", numbers(&turned(face.normal()))));
            let corner = |at: usize| format!("{}/{}/{}", vertices[at] + 1, first + at, index + 1);
            triangles.extend(
                (2..vertices.len())
                    .map(|at| format!("f {}", [0, at - 1, at].map(corner).join(" "))),
            );
            first += vertices.len();
        }
        Self {
            geometry: lines.into_iter().chain(["usemtl die".into()]).chain(triangles).join("\n"),
            ink: placed
                .iter()
                .map(|placed| placed.outline().moved(onto_texture(placed.face)))
                .collect(),
            pixels: if boxes.len() > 25 { 2048 } else { 1024 },
        }
    }

    /// The OBJ file, whose name is `stem` and its extension.
    pub(super) fn obj(&self, stem: &str, faces: &[Face], reading: Reading) -> Vec<u8> {
        let (extras, stem) =
            (json!({ "faces": faces, "reading": reading.to_string() }), one_line(stem));
        format!("# {extras}\nmtllib {stem}.mtl\no die\n{}\n", self.geometry).into_bytes()
    }

    /// The files beside it, each with its extension.
    pub(super) fn companions(
        &self,
        stem: &str,
        [body, ink]: [Colour; 2],
    ) -> Vec<(&'static str, Vec<u8>)> {
        let material = format!(
            "newmtl die\nKa 1 1 1\nKd 1 1 1\nKs 0.2 0.2 0.2\nNs 60\nillum 2\nmap_Kd {}.png\n",
            one_line(stem)
        );
        vec![("mtl", material.into_bytes()), ("png", texture(&self.ink, [body, ink], self.pixels))]
    }
}

fn one_line(name: &str) -> String {
    name.replace(char::is_control, " ")
}
