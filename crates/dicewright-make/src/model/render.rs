//! A shaded picture of the mesh itself, with the engraving painted, on a clear background.

use glam::{Mat3, Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use itertools::{Itertools, iproduct};
use tiny_skia::{ColorU8, Pixmap};

use super::Model;
use crate::Colour;

pub(super) const BODY: Colour = Colour([30, 96, 168]);
pub(super) const PAINT: Colour = Colour([255, 236, 190]);

const PIXELS: usize = 900;

/// Each pixel is the mean of this many samples each way.
const FINENESS: usize = 3;
const SAMPLES: usize = PIXELS * FINENESS;

/// The distance of the eye, in radii of the die.
const EYE: f32 = 7.0;

pub(super) fn png(model: &Model) -> Vec<u8> {
    let (normal, up) = (model.front.0.as_vec3(), model.front.1.as_vec3());
    // A little off square, to show the walls of the engraving. Few faces need more to look solid.
    let tilt = if model.mesh.triangles.len() < 4000 { 2.4 } else { 1.0 };
    let tilt = Mat3::from_rotation_x(0.14 * tilt) * Mat3::from_rotation_y(-0.2 * tilt);
    let turn = tilt * Mat3::from_cols(up.cross(normal), up, normal).transpose();
    let centre = model.placement.translation.as_vec3();
    let turned = model.mesh.vertices.iter().map(|&v| turn * (Vec3::from(v) - centre)).collect_vec();
    let radius = turned.iter().map(|point| point.length()).fold(0.0, f32::max);
    let nearness = |point: Vec3| 1.0 / (EYE * radius - point.z);
    let flat =
        turned.iter().map(|&point| point.xy() * nearness(point) * vec2(1.0, -1.0)).collect_vec();
    let low = flat.iter().copied().fold(Vec2::INFINITY, Vec2::min);
    let high = flat.iter().copied().fold(Vec2::NEG_INFINITY, Vec2::max);
    let scale = 0.94 * SAMPLES as f32 / (high - low).max_element();

    let mut samples = vec![(0.0, Colour::WHITE); SAMPLES * SAMPLES];
    for (triangle, &engraved) in model.mesh.triangles.iter().zip(&model.engraved) {
        let [a, b, c] = triangle.map(|v| turned[v as usize]);
        let colour =
            shade(if engraved { PAINT } else { BODY }, (b - a).cross(c - a).normalize_or_zero());
        let on_screen = |v: usize| {
            ((flat[v] - low.midpoint(high)) * scale + SAMPLES as f32 / 2.0)
                .extend(nearness(turned[v]))
        };
        fill(&mut samples, triangle.map(|v| on_screen(v as usize)), colour);
    }
    average(&samples).encode_png().expect("a picture in memory can be encoded")
}

fn shade(colour: Colour, normal: Vec3) -> Colour {
    let key = normal.dot(vec3(-0.5, 0.62, 0.6)).max(0.0);
    let fill = normal.dot(vec3(0.8, -0.2, 0.56)).max(0.0);
    let light = f64::from(0.42 + 0.62 * key + 0.16 * fill).min(1.0);
    Colour([6, 10, 28]).mix(colour, light).mix(Colour::WHITE, f64::from(0.24 * key.powi(5)))
}

/// Paints the samples where a triangle is the nearest thing so far. Its z is nearness.
fn fill(samples: &mut [(f32, Colour)], corners: [Vec3; 3], colour: Colour) {
    let [a, b, c] = corners.map(|corner| corner.as_dvec3());
    let area = (b - a).xy().perp_dot((c - a).xy());
    // The screen's y points down, so a triangle that faces the eye runs clockwise.
    if area >= 0.0 {
        return;
    }
    let (low, high) = (a.min(b).min(c), a.max(b).max(c));
    for (y, x) in iproduct!(low.y as usize..=high.y as usize, low.x as usize..=high.x as usize) {
        let point = glam::dvec2(x as f64, y as f64);
        let weights =
            [(b, c), (c, a), (a, b)].map(|(p, q)| (p.xy() - point).perp_dot(q.xy() - point) / area);
        let nearness = (weights[0] * a.z + weights[1] * b.z + weights[2] * c.z) as f32;
        let sample = &mut samples[y * SAMPLES + x];
        if weights.iter().all(|&weight| weight >= 0.0) && nearness > sample.0 {
            *sample = (nearness, colour);
        }
    }
}

fn average(samples: &[(f32, Colour)]) -> Pixmap {
    let mut picture = Pixmap::new(PIXELS as u32, PIXELS as u32).expect("the size is not zero");
    for (pixel, (y, x)) in picture.pixels_mut().iter_mut().zip(iproduct!(0..PIXELS, 0..PIXELS)) {
        let block = iproduct!(0..FINENESS, 0..FINENESS)
            .map(|(down, across)| samples[(y * FINENESS + down) * SAMPLES + x * FINENESS + across]);
        let (mut total, mut covered) = (Vec3::ZERO, 0.0);
        for (_, colour) in block.filter(|&(nearness, _)| nearness > 0.0) {
            total += Vec3::from(colour.0.map(f32::from));
            covered += 1.0;
        }
        let [red, green, blue] = (total / covered).to_array().map(|channel| channel as u8);
        let alpha = (255.0 * covered / (FINENESS * FINENESS) as f32) as u8;
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    picture
}
