//! What the page needs in order to draw a die. Swapping labels changes none of it.
//!
//! Flat coordinates have y pointing down, as on a screen.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use dicewright_core::{Die, Need, Shape, Symbols};
use dicewright_formats::Design;
use dicewright_make::layout::{Label, Layout, layout};
use dicewright_make::{Lettering, default_size};
use glam::{DVec2, DVec3};
use itertools::Itertools;
use serde::Serialize;

use super::answers::Reply;
use crate::error::Result;
use crate::load::{DieRequest, any_numbering};

#[derive(Serialize)]
struct Scene<'a> {
    /// About the centre of mass. Empty for a shape with no coordinates.
    vertices: Vec<[f64; 3]>,
    faces: Vec<Face>,
    /// The two vertices of each edge.
    edges: Vec<[usize; 2]>,
    /// The faces round each vertex.
    vertex_faces: &'a [Vec<usize>],
    /// The two faces of each edge.
    edge_faces: Vec<[usize; 2]>,
    /// An SVG path for each label, centred, one unit high and with y pointing up.
    glyphs: BTreeMap<i64, String>,
    /// The size of a model unless another is given.
    size: Option<f64>,
    /// The labels on its faces, if it has any there.
    labels: Option<&'a [i64]>,
    /// The words that those stand for.
    symbols: Option<&'a BTreeMap<i64, String>>,
}

#[derive(Serialize)]
struct Face {
    name: String,
    /// Whether it takes no label. Such faces come last.
    bare: bool,
    vertices: Vec<usize>,
    neighbors: Vec<usize>,
    /// Its corners on the net.
    net: Vec<[f64; 2]>,
    #[serde(flatten)]
    spot: Spot,
}

/// Where a face's label goes.
#[derive(Default, Serialize)]
struct Spot {
    centre: [f64; 2],
    /// From the foot of the digits to their top, on the net.
    rise: [f64; 2],
    /// On the solid, the unit vectors along the writing and towards its top.
    right: [f64; 3],
    up: [f64; 3],
}

pub(super) fn scene(request: &DieRequest) -> Result<Reply> {
    let design = request.load()?;
    let (shape, numbers) = (design.shape(), numbers_on_faces(&design)?);
    let layout = shape.geometry().map(|_| layout(&numbers, &Lettering::default())).transpose()?;
    let face = |face: usize| {
        let (net, spot) = match &layout {
            Some(layout) => unfolded(layout, shape, face),
            None => tile(shape, face),
        };
        let (vertices, neighbors) = (shape.faces()[face].clone(), shape.neighbors(face).into());
        let bare = face >= shape.numbered_faces();
        Face { name: shape.face_name(face), bare, vertices, neighbors, net, spot }
    };
    let labels = layout.iter().flat_map(|layout| &layout.labels);
    let die = design.die().filter(|die| die.has(&[Need::Faces]));
    Ok(Reply::of(&Scene {
        faces: (0..shape.face_count()).map(face).collect(),
        edges: shape.edges().iter().map(|edge| edge.vertices).collect(),
        vertex_faces: shape.rings(),
        edge_faces: shape.edges().iter().map(|edge| edge.faces).collect(),
        glyphs: labels.map(|label| (label.label, path(label))).collect(),
        size: default_size(shape).ok(),
        vertices: layout.map(|layout| layout.vertices).unwrap_or_default(),
        labels: die.map(Die::labels),
        symbols: die.and_then(Die::symbols).map(Symbols::words),
    }))
}

/// The page writes words itself, in the places of stand-in numbers, as our font may lack them.
fn numbers_on_faces(design: &Design) -> Result<Die> {
    let own = any_numbering(design)?;
    match own.has(&[Need::Faces, Need::Numbers]) {
        true => Ok(own),
        false => any_numbering(&Design::blank(design.shape().clone())),
    }
}

fn unfolded(layout: &Layout, shape: &Shape, face: usize) -> (Vec<[f64; 2]>, Spot) {
    let flip = |[x, y]: [f64; 2]| [x, -y];
    let labels = layout.labels.iter().filter(|label| label.face == face).collect_vec();
    // A d4 is played with a number in each corner. Here the face's own label goes between them.
    let middle = |axis: usize| {
        labels.iter().map(|label| label.net_centre[axis]).sum::<f64>() / labels.len() as f64
    };
    let spot = labels.first().map(|label| Spot {
        centre: flip([middle(0), middle(1)]),
        rise: flip(label.net_up.map(|x| x * label.height * (labels.len() as f64).sqrt())),
        right: label.right,
        up: label.up,
    });
    let net = layout.net[face].iter().copied().map(flip).collect_vec();
    let corner = |index: usize| DVec3::from(layout.vertices[shape.faces()[face][index]]);
    let spot = spot.unwrap_or_else(|| bare_spot(&net, [0, 1, 2].map(corner)));
    (net, spot)
}

/// A bare face stands on its first side. The page needs its normal, and may write a sum there.
fn bare_spot(net: &[[f64; 2]], [first, second, third]: [DVec3; 3]) -> Spot {
    let right = (second - first).normalize();
    let up = (third - first).reject_from(right).normalize();
    let centre = net.iter().copied().map(DVec2::from).sum::<DVec2>() / net.len() as f64;
    let [start, end] = [net[0], net[1]].map(DVec2::from);
    let rise = (centre - start).reject_from(end - start);
    Spot { centre: centre.into(), rise: rise.into(), right: right.into(), up: up.into() }
}

/// With no coordinates there is no net, so the faces are set out in rows as regular polygons.
fn tile(shape: &Shape, face: usize) -> (Vec<[f64; 2]>, Spot) {
    const PITCH: f64 = 2.5;
    let columns = (1.5 * shape.face_count() as f64).sqrt().ceil() as usize;
    let centre = [face % columns, face / columns].map(|index| PITCH * index as f64);
    let sides = shape.faces()[face].len();
    let corner = |index: usize| {
        let (sine, cosine) = (TAU * index as f64 / sides as f64).sin_cos();
        [centre[0] - sine, centre[1] - cosine]
    };
    ((0..sides).map(corner).collect(), Spot { centre, rise: [0.0, -0.5], ..Spot::default() })
}

fn path(label: &Label) -> String {
    let point = |[x, y]: &[f64; 2]| format!("{x:.3} {y:.3}");
    label.outline.iter().map(|ring| format!("M{}Z", ring.iter().map(point).join(" "))).join("")
}
