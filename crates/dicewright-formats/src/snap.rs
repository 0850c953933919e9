//! Giving a shape the exact coordinates of a catalogue solid.

use std::f64::consts::TAU;

use dicewright_core::{Error, FaceMap, Shape, nearest_orthogonal};
use glam::{DMat3, DVec3, dvec3};

/// How well a catalogue solid fits a measured one that has the same contacts.
pub(crate) struct Fit {
    pub(crate) map: FaceMap,
    /// How much the catalogue solid is stretched along its axis.
    pub(crate) stretch: f64,
    /// The furthest that a vertex is from its place, as a share of the radius.
    pub(crate) misfit: f64,
    /// By what share the measured solid is shorter along one axis than along another.
    pub(crate) squash: f64,
}

/// `shape` with its own order of faces and vertices, and the name and coordinates of `solid`.
pub(crate) fn adopt(
    shape: &Shape,
    solid: &Shape,
    map: &FaceMap,
    stretch: f64,
) -> Result<Shape, Error> {
    let vertices = images(solid, map, stretch).into_iter().map(DVec3::into).collect();
    Shape::new(solid.name(), vertices, shape.faces().into())?
        .with_numbered_faces(shape.numbered_faces())
}

/// The fit of `solid` to `shape` within `tolerance`. Trapezohedra and bipyramids stay fair when
/// stretched along their axis, so with `stretched` they are fitted with that freedom.
pub(crate) fn fit(shape: &Shape, solid: &Shape, stretched: bool, tolerance: f64) -> Option<Fit> {
    let is_axial = ["trapezohedron", "bipyramid"].iter().any(|kind| solid.name().contains(kind));
    if stretched && !is_axial {
        return None;
    }
    let measured = centred(shape.geometry()?.vertices().iter().map(|&v| v.into()).collect());
    let fits = shape.maps_onto(solid).into_iter().map(|map| {
        let stretch =
            if stretched { best_stretch(&images(solid, &map, 1.0), &measured) } else { 1.0 };
        let ideal = centred(images(solid, &map, stretch));
        Fit { misfit: misfit(&ideal, &measured), squash: squash(&ideal, &measured), map, stretch }
    });
    // Maps that differ by a symmetry fit equally, and rounding must not choose between them.
    let grade = |fit: &Fit| (fit.map.mirrors(), (fit.misfit * 1e6).round() as u64);
    fits.filter(|fit| fit.misfit <= tolerance).min_by_key(grade)
}

/// Where the vertices land. A map that mirrors is undone by mirroring the solid.
fn images(solid: &Shape, map: &FaceMap, stretch: f64) -> Vec<DVec3> {
    let vertices = solid.geometry().map_or(&[][..], |geometry| geometry.vertices());
    let scale = dvec3(if map.mirrors() { -1.0 } else { 1.0 }, 1.0, stretch);
    // Adding zero turns -0 into 0.
    (0..vertices.len()).map(|v| DVec3::from(vertices[map.vertex(v)]) * scale + 0.0).collect()
}

fn centred(points: Vec<DVec3>) -> Vec<DVec3> {
    let centre = points.iter().sum::<DVec3>() / points.len() as f64;
    points.into_iter().map(|point| point - centre).collect()
}

fn covariance(from: &[DVec3], to: &[DVec3]) -> DMat3 {
    from.iter().zip(to).map(|(a, &b)| DMat3::from_cols(b * a.x, b * a.y, b * a.z)).sum()
}

/// The linear map that brings `ideal` nearest to `measured`, by least squares.
fn best_map(ideal: &[DVec3], measured: &[DVec3]) -> DMat3 {
    covariance(ideal, measured) * covariance(ideal, ideal).inverse()
}

/// One minus the ratio of that map's least and greatest singular values.
fn squash(ideal: &[DVec3], measured: &[DVec3]) -> f64 {
    let linear = best_map(ideal, measured);
    let square = linear.transpose() * linear;
    // The eigenvalues of a symmetric matrix, by the trigonometric solution of its cubic.
    let mean = (square.x_axis.x + square.y_axis.y + square.z_axis.z) / 3.0;
    let rest = square - DMat3::IDENTITY * mean;
    let spread = (rest.to_cols_array().iter().map(|x| x * x).sum::<f64>() / 6.0).sqrt();
    let angle = (rest.determinant() / (2.0 * spread.powi(3))).clamp(-1.0, 1.0).acos() / 3.0;
    let eigenvalue = |turns: f64| mean + 2.0 * spread * (angle + turns * TAU).cos();
    if spread > 0.0 { 1.0 - (eigenvalue(1.0 / 3.0) / eigenvalue(0.0)).sqrt() } else { 0.0 }
}

fn best_stretch(ideal: &[DVec3], measured: &[DVec3]) -> f64 {
    let linear = best_map(ideal, measured);
    2.0 * linear.z_axis.length() / (linear.x_axis.length() + linear.y_axis.length())
}

/// The largest distance left by the least-squares rotation and scaling, as a share of the radius.
fn misfit(ideal: &[DVec3], measured: &[DVec3]) -> f64 {
    let turn = nearest_orthogonal(covariance(ideal, measured));
    let pairs = || ideal.iter().map(|&point| turn * point).zip(measured.iter().copied());
    let scale =
        pairs().map(|(a, b)| a.dot(b)).sum::<f64>() / pairs().map(|(a, _)| a.dot(a)).sum::<f64>();
    let radius = measured.iter().map(|point| point.length()).fold(0.0, f64::max);
    let worst = pairs().map(|(a, b)| (a * scale).distance(b)).fold(0.0, f64::max);
    if scale.is_finite() { worst / radius } else { f64::INFINITY }
}
