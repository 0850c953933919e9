//! Binary glTF: metres, y up, and the centre of mass at the origin.

use std::collections::HashMap;

use color::{ColorSpace, Srgb};
use dicewright_core::Die;
use glam::{DAffine3, DVec3, Vec3, vec3};
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::three_mf::Object;
use crate::sized_shape::SizedShape;
use crate::{Art, Colour, Lettering, Reading};

/// The numbers by which glTF names types and kinds of buffer.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;

/// What a game needs in order to read a roll.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Face {
    /// A number, or a symbol's word.
    label: Value,
    /// What is written there. A logo goes by the name of its label.
    text: String,
    normal: [f32; 3],
}

pub(super) fn faces(
    die: &Die,
    solid: &SizedShape,
    lettering: &Lettering,
    placement: DAffine3,
) -> Vec<Face> {
    let texts = lettering.texts(&die.labels_shown()).unwrap_or_default();
    let faces = solid.numbered().iter().zip(die.labels()).map(|(face, &label)| Face {
        label: if die.symbols().is_some() {
            die.label_set().word(label).into()
        } else {
            label.into()
        },
        text: match lettering.art.get(&label) {
            Some(Art::Logo(_)) => die.label_set().word(label),
            _ => texts.get(&label).cloned().unwrap_or_default(),
        },
        normal: y_up(placement.transform_vector3(face.normal()).as_vec3()).into(),
    });
    faces.collect()
}

pub(super) fn y_up(point: Vec3) -> Vec3 {
    vec3(point.x, point.z, -point.y)
}

/// The binary chunk, and the JSON that says what is in it.
#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

pub(super) fn write(
    object: &Object,
    engraved: &[bool],
    centre: Vec3,
    faces: &[Face],
    reading: Reading,
) -> Vec<u8> {
    // An inlay hides the engraving.
    let (numbers, body): (Vec<_>, Vec<_>) =
        object.die.corners().zip(engraved).partition(|pair| *pair.1);
    let [mut numbers, body] =
        [numbers, body].map(|part| part.into_iter().map(|pair| pair.0).collect_vec());
    if let Some(inlay) = object.inlay {
        numbers = inlay.corners().collect();
    }
    let mut buffer = Buffer::default();
    let parts = [("die", object.colours[0], body), ("numerals", object.colours[1], numbers)];
    let parts = parts.iter().filter(|part| !part.2.is_empty());
    let materials = parts.clone().map(|&(name, colour, _)| material(name, colour)).collect_vec();
    let primitives = parts
        .enumerate()
        .map(|(index, part)| buffer.primitive(&part.2, centre, index))
        .collect_vec();
    let extras = json!({ "faces": faces, "reading": reading.to_string() });
    let document = json!({
        "asset": { "version": "2.0", "generator": "dicewright" },
        "scene": 0,
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": object.name, "mesh": 0, "extras": extras }],
        "meshes": [{ "primitives": primitives }],
        "materials": materials,
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{ "byteLength": buffer.bytes.len() }],
    });
    let mut text = document.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    let (json, binary) = (text.len(), buffer.bytes.len());
    let header = [*b"glTF", word(2), word(28 + json + binary), word(json), *b"JSON"];
    [header.as_flattened(), &text, &word(binary), b"BIN\0", &buffer.bytes].concat()
}

fn material(name: &str, colour: Colour) -> Value {
    let [red, green, blue] = colour.0.map(|channel| channel as f32 / 255.0);
    let [red, green, blue] = Srgb::to_linear_srgb([red, green, blue]);
    let surface = json!({ "baseColorFactor": [red, green, blue, 1], "metallicFactor": 0, "roughnessFactor": 0.4 });
    json!({ "name": name, "pbrMetallicRoughness": surface })
}

impl Buffer {
    /// Triangles share a vertex only where they lie in one plane, so edges stay crisp.
    fn primitive(&mut self, triangles: &[[Vec3; 3]], centre: Vec3, material: usize) -> Value {
        let (mut points, mut normals, mut indices) = (Vec::new(), Vec::new(), Vec::new());
        let mut known = HashMap::new();
        for &[a, b, c] in triangles {
            let normal =
                y_up(DVec3::from(b - a).cross((c - a).into()).normalize_or(DVec3::Z).as_vec3());
            for corner in [a, b, c] {
                let key =
                    (corner.to_array().map(f32::to_bits), (normal * 200.0).round().as_ivec3());
                indices.push(*known.entry(key).or_insert_with(|| {
                    points.push(y_up(corner - centre) / 1000.0);
                    normals.push(normal);
                    points.len() as u32 - 1
                }));
            }
        }
        let [position, normal] = [points, normals].map(|vectors| {
            let bound = |pick: fn(Vec3, Vec3) -> Vec3| {
                vectors.iter().copied().reduce(pick).map(<[f32; 3]>::from)
            };
            let accessor = json!({
                "componentType": FLOAT, "type": "VEC3", "count": vectors.len(),
                "min": bound(Vec3::min), "max": bound(Vec3::max),
            });
            self.add(
                vectors.iter().flat_map(Vec3::to_array).map(f32::to_bits),
                VERTEX_BUFFER,
                accessor,
            )
        });
        let accessor =
            json!({ "componentType": UNSIGNED_INT, "type": "SCALAR", "count": indices.len() });
        let indices = self.add(indices.into_iter(), INDEX_BUFFER, accessor);
        json!({ "attributes": { "POSITION": position, "NORMAL": normal }, "indices": indices, "material": material })
    }

    fn add(&mut self, words: impl Iterator<Item = u32>, target: u32, mut accessor: Value) -> usize {
        let (start, index) = (self.bytes.len(), self.views.len());
        self.bytes.extend(words.flat_map(u32::to_le_bytes));
        let length = self.bytes.len() - start;
        self.views.push(
            json!({ "buffer": 0, "byteOffset": start, "byteLength": length, "target": target }),
        );
        accessor["bufferView"] = index.into();
        self.accessors.push(accessor);
        index
    }
}
