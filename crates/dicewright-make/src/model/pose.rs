//! Which way up a die is printed, and from where it is pictured.

use dicewright_core::Die;
use glam::{DAffine3, DMat3, DQuat, DVec2, DVec3, Mat3};
use itertools::Itertools;

use super::options::{Options, Pose};
use super::render;
use crate::lettering::Placed;
use crate::sized_shape::SizedShape;

/// A face that leans less than this from level prints as badly as a level one: 10 degrees.
const LEAST_LEAN: f64 = 0.17;

/// The turn that brings a die into its pose.
pub(super) fn turn(die: &Die, solid: &SizedShape, options: &Options) -> DQuat {
    let down = match options.pose {
        _ if options.fins.is_some() => steepest(solid),
        Pose::Face => solid.faces[die.labels().iter().position_min().unwrap_or(0)].normal(),
        Pose::Point => {
            // Where every corner is as far out, as on a d10, the first is a pole.
            let far = (1.0 - 1e-9) * solid.radius();
            solid.vertices.iter().find(|v| v.length() >= far).map_or(DVec3::Z, |v| v.normalize())
        }
    };
    DQuat::from_rotation_arc(down, DVec3::NEG_Z)
}

/// The corner that leaves the flattest face steepest or, if each leaves one level, such an edge.
fn steepest(solid: &SizedShape) -> DVec3 {
    let lean = |down: DVec3| {
        let flattest =
            solid.flats().iter().map(|face| face.normal().dot(down).abs()).fold(0.0, f64::max);
        flattest.min(1.0).acos()
    };
    let best = |points: &mut dyn Iterator<Item = DVec3>| {
        let merit =
            |point: &DVec3| ((lean(point.normalize()) * 1e3) as i64, (point.length() * 1e3) as i64);
        points.min_by_key(|point| std::cmp::Reverse(merit(point))).map(DVec3::normalize)
    };
    let is_lowest =
        |point: &DVec3| solid.vertices.iter().all(|other| (*other - *point).dot(*point) < 1e-9);
    let corner = best(&mut solid.vertices.iter().copied().filter(is_lowest)).unwrap_or(DVec3::Z);
    let normal = |face: usize| solid.faces[face].normal();
    let mut edges = solid
        .shape
        .edges()
        .iter()
        .map(|edge| (normal(edge.faces[0]) + normal(edge.faces[1])).normalize());
    best(&mut edges)
        .filter(|&edge| lean(corner) < LEAST_LEAN && lean(edge) > lean(corner))
        .unwrap_or(corner)
}

/// The turn that shows the die as it rests, with its uppermost label the right way up.
pub(super) fn resting_view(
    solid: &SizedShape,
    placed: &[Placed],
    placement: DAffine3,
    options: &Options,
) -> Mat3 {
    let normal = |face: usize| placement.transform_vector3(solid.faces[face].normal());
    let shown = placed.iter().max_by_key(|placed| {
        let up = placement.transform_vector3(solid.faces[placed.face].direction(placed.up));
        (
            (normal(placed.face).z * 100.0).round() as i64,
            (up.z * 100.0).round() as i64,
            placed.label,
        )
    });
    let (face, up) = shown.map_or((0, DVec2::Y), |placed| (placed.face, placed.up));
    let (normal, up) = (normal(face), placement.transform_vector3(solid.faces[face].direction(up)));
    let side = if normal.z.abs() > 0.95 { -up } else { normal };
    let is_standing = options.pose == Pose::Point || options.fins.is_some();
    let rise = if is_standing { 0.2 } else { 0.25 + 0.8 * normal.z.abs() };
    render::turn(side.truncate().to_angle() as f32 + 0.3, rise as f32)
}

/// The turn that shows the highest label upright, from far enough aside that the next face shows too.
pub(super) fn portrait(solid: &SizedShape, placed: &[Placed], placement: DAffine3) -> Mat3 {
    let shown = placed.iter().max_by_key(|placed| placed.label);
    let (index, up) = shown.map_or((0, DVec2::Y), |placed| (placed.face, placed.up));
    let face = &solid.faces[index];
    let (normal, up) = (face.normal(), face.direction(up));
    let folds = solid
        .shape
        .neighbors(index)
        .iter()
        .map(|&next| normal.angle_between(solid.faces[next].normal()));
    let aside = (folds.fold(f64::MAX, f64::min) - 1.08).clamp(0.28, 0.85);
    let square = DMat3::from_cols(up.cross(normal), up, normal).transpose();
    let turn = DMat3::from_rotation_x(0.3) * DMat3::from_rotation_y(-aside) * square;
    (turn * placement.matrix3.transpose()).as_mat3()
}
