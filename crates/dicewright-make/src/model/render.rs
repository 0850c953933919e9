//! A shaded picture of meshes, with the engraving painted, on a clear background.

use std::f32::consts::FRAC_PI_2;

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use itertools::Itertools;
use tiny_skia::{ColorU8, Pixmap};

use super::mesh::Mesh;
use crate::Colour;

/// Each pixel is the mean of this many samples each way.
const FINENESS: usize = 2;

/// The distance of the eye, in radii of the die.
const EYE: f32 = 7.0;

/// A die as it is seen from one side.
pub(super) struct Sight<'a> {
    pub(super) mesh: &'a Mesh,
    pub(super) engraved: &'a [bool],
    pub(super) centre: Vec3,
    /// Of the body and of the paint.
    pub(super) colours: [Colour; 2],
    /// From the mesh's frame to that of the eye, which looks down z.
    pub(super) turn: Mat3,
}

/// The nearest thing to the eye at one point of the picture.
#[derive(Clone, Copy)]
struct Sample {
    /// Zero where there is nothing.
    nearness: f32,
    colour: Colour,
    /// Its normal, coarsely, if it is on the outside of the die.
    facet: Option<[i8; 3]>,
}

/// A square of samples.
struct Cell {
    width: usize,
    samples: Vec<Sample>,
}

/// The turn for an eye at this bearing round the z axis, and this angle above the table.
pub(super) fn turn(bearing: f32, rise: f32) -> Mat3 {
    Mat3::from_rotation_x(rise - FRAC_PI_2) * Mat3::from_rotation_z(-bearing - FRAC_PI_2)
}

/// The sights in rows, all to one scale, each in a square of this many pixels.
pub(super) fn png(sights: &[Sight], pixels: usize) -> Vec<u8> {
    let rows = ((sights.len() as f64 / 2.0).sqrt().round() as usize).max(1);
    let columns = sights.len().div_ceil(rows).max(1);
    let mut picture = Pixmap::new((columns * pixels) as u32, (rows * pixels) as u32)
        .expect("the size is not zero");
    let projected = sights.iter().map(Sight::project).collect_vec();
    let reach =
        projected.iter().flatten().map(|point| point.xy().abs().max_element()).fold(0.0, f32::max);
    let width = pixels * FINENESS;
    for (index, (sight, points)) in sights.iter().zip(projected).enumerate() {
        let blank = Sample { nearness: 0.0, colour: Colour::WHITE, facet: None };
        let mut cell = Cell { width, samples: vec![blank; width * width] };
        let on_screen =
            |point: Vec3| ((0.47 * point.xy() / reach + 0.5) * width as f32).extend(point.z);
        for (&triangle, &engraved) in sight.mesh.triangles.iter().zip(sight.engraved) {
            let [a, b, c] = triangle.map(|v| Vec3::from(sight.mesh.vertices[v as usize]));
            let normal = sight.turn * (b - a).cross(c - a).normalize_or_zero();
            let colour = if engraved {
                shade(sight.colours[1], normal, 0.56)
            } else {
                shade(sight.colours[0], normal, 0.4)
            };
            let facet = (!engraved).then(|| normal.to_array().map(|x| (x * 127.0) as i8));
            cell.fill(
                triangle.map(|v| on_screen(points[v as usize])),
                Sample { colour, facet, ..blank },
            );
        }
        cell.glint();
        // A short last row is centred.
        let (row, column) = (index / columns, index % columns);
        let indent = columns.saturating_sub(sights.len() - row * columns) * pixels / 2;
        let lines = picture.pixels_mut().chunks_mut(columns * pixels).skip(row * pixels);
        for (y, line) in lines.take(pixels).enumerate() {
            for (x, pixel) in line[indent + column * pixels..][..pixels].iter_mut().enumerate() {
                *pixel = cell.average(x, y).premultiply();
            }
        }
    }
    picture.encode_png().expect("a picture in memory can be encoded")
}

impl Sight<'_> {
    /// Each vertex in perspective, in millimetres about the middle of them all. Its z is nearness.
    fn project(&self) -> Vec<Vec3> {
        let turned = self
            .mesh
            .vertices
            .iter()
            .map(|&v| self.turn * (Vec3::from(v) - self.centre))
            .collect_vec();
        let eye = EYE * turned.iter().map(|point| point.length()).fold(0.0, f32::max);
        let seen =
            |point: &Vec3| (point.xy() * vec2(1.0, -1.0)).extend(1.0) * eye / (eye - point.z);
        let seen = turned.iter().map(seen).collect_vec();
        let low = seen.iter().map(|point| point.xy()).fold(Vec2::INFINITY, Vec2::min);
        let high = seen.iter().map(|point| point.xy()).fold(Vec2::NEG_INFINITY, Vec2::max);
        seen.into_iter().map(|point| point - low.midpoint(high).extend(0.0)).collect()
    }
}

fn shade(colour: Colour, normal: Vec3, ambient: f32) -> Colour {
    let key = normal.dot(vec3(-0.5, 0.62, 0.6)).max(0.0);
    let fill = normal.dot(vec3(0.8, -0.2, 0.56)).max(0.0);
    let light = f64::from(ambient + 0.62 * key + 0.16 * fill).min(1.0);
    Colour([8, 10, 18]).mix(colour, light).mix(Colour::WHITE, f64::from(0.24 * key.powi(5)))
}

impl Cell {
    /// Paints the samples where a triangle is the nearest thing so far. Its z is nearness.
    fn fill(&mut self, corners: [Vec3; 3], surface: Sample) {
        let [a, b, c] = corners.map(|corner| corner.as_dvec3());
        let plane = (b - a).cross(c - a);
        // The screen's y points down, so a triangle that faces the eye runs clockwise.
        if plane.z >= 0.0 {
            return;
        }
        let slope = -plane.xy() / plane.z;
        // Each side is taken from its upper end, so that its two triangles agree on where it is.
        let sides = [(a, b), (b, c), (c, a)].map(|(p, q)| if p.y < q.y { (p, q) } else { (q, p) });
        for row in a.y.min(b.y).min(c.y).ceil() as usize..=a.y.max(b.y).max(c.y) as usize {
            let (y, mut left, mut right) = (row as f64, f64::MAX, 0.0_f64);
            for (p, q) in sides.iter().filter(|(p, q)| p.y <= y && y < q.y) {
                let x = p.x + (q.x - p.x) * (y - p.y) / (q.y - p.y);
                (left, right) = (left.min(x), right.max(x));
            }
            for column in left.ceil() as usize..right.ceil() as usize {
                let nearness = (a.z + slope.x * (column as f64 - a.x) + slope.y * (y - a.y)) as f32;
                let sample = &mut self.samples[row * self.width + column];
                if nearness > sample.nearness {
                    *sample = Sample { nearness, ..surface };
                }
            }
        }
    }

    /// Lightens the die's sharp edges, as a real one's catch the light. Two faces may be equally
    /// bright.
    fn glint(&mut self) {
        let (samples, down) = (&mut self.samples, 2 * self.width);
        for index in 0..samples.len() - down {
            let Some(own) = samples[index].facet else { continue };
            let differs = |step: usize| {
                let other = samples[index + step].facet.unwrap_or(own);
                other != own && (0..3).any(|axis| own[axis].abs_diff(other[axis]) > 12)
            };
            if differs(2) || differs(down) {
                samples[index].colour = samples[index].colour.mix(Colour::WHITE, 0.2);
            }
        }
    }

    fn average(&self, x: usize, y: usize) -> ColorU8 {
        let (mut total, mut covered) = ([0; 3], 0);
        for row in y * FINENESS..(y + 1) * FINENESS {
            for sample in &self.samples[row * self.width + x * FINENESS..][..FINENESS] {
                if sample.nearness > 0.0 {
                    let [red, green, blue] = sample.colour.0;
                    total = [
                        total[0] + red as usize,
                        total[1] + green as usize,
                        total[2] + blue as usize,
                    ];
                    covered += 1;
                }
            }
        }
        let mean = |channel: usize| (total[channel] / covered.max(1)) as u8;
        ColorU8::from_rgba(mean(0), mean(1), mean(2), (255 * covered / (FINENESS * FINENESS)) as u8)
    }
}
