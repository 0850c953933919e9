//! Convex polygons in the plane, counter-clockwise.

use glam::{DAffine2, DVec2};
use itertools::Itertools;

/// The points `p` with `normal.dot(p) <= offset`. The normal has unit length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HalfPlane {
    pub(crate) normal: DVec2,
    pub(crate) offset: f64,
}

impl HalfPlane {
    pub(crate) fn left_of(from: DVec2, to: DVec2) -> Self {
        let normal = (from - to).perp().normalize_or_zero();
        Self { normal, offset: normal.dot(from) }
    }

    /// How far inside a point is.
    pub(crate) fn room(self, point: DVec2) -> f64 {
        self.offset - self.normal.dot(point)
    }

    pub(crate) fn inset(self, distance: f64) -> Self {
        Self { offset: self.offset - distance, ..self }
    }
}

pub(crate) fn sides(polygon: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    (0..polygon.len()).map(|i| (polygon[i], polygon[(i + 1) % polygon.len()]))
}

pub(crate) fn walls(polygon: &[DVec2]) -> impl Iterator<Item = HalfPlane> {
    let long = sides(polygon).filter(|(from, to)| from.distance_squared(*to) > 1e-16);
    long.map(|(from, to)| HalfPlane::left_of(from, to))
}

/// The part of a polygon inside all the half-planes. Empty when there is none.
pub(crate) fn clip(polygon: &[DVec2], walls: impl IntoIterator<Item = HalfPlane>) -> Vec<DVec2> {
    let mut kept = polygon.to_vec();
    for wall in walls {
        if kept.iter().all(|&point| wall.room(point) >= 0.0) {
            continue;
        }
        for (from, to) in sides(&std::mem::take(&mut kept)) {
            let (here, there) = (wall.room(from), wall.room(to));
            if here >= 0.0 {
                kept.push(from);
            }
            if here * there < 0.0 {
                kept.push(from.lerp(to, here / (here - there)));
            }
        }
    }
    if kept.len() < 3 { Vec::new() } else { kept }
}

pub(crate) fn inset(polygon: &[DVec2], distance: f64) -> Vec<DVec2> {
    clip(polygon, walls(polygon).map(|wall| wall.inset(distance)))
}

/// The signed area. The polygon need not be convex.
pub(crate) fn area(polygon: &[DVec2]) -> f64 {
    sides(polygon).map(|(from, to)| from.perp_dot(to)).sum::<f64>() / 2.0
}

/// How far a set of points reaches in a direction.
pub(crate) fn reach(points: &[DVec2], direction: DVec2) -> f64 {
    points.iter().map(|point| point.dot(direction)).fold(f64::NEG_INFINITY, f64::max)
}

/// The lower left and upper right corners of the box round some points.
pub(crate) fn bounds<'a>(points: impl IntoIterator<Item = &'a DVec2>) -> (DVec2, DVec2) {
    let widen = |(low, high): (DVec2, DVec2), &point| (low.min(point), high.max(point));
    points.into_iter().fold((DVec2::INFINITY, DVec2::NEG_INFINITY), widen)
}

pub(crate) fn moved(points: &[DVec2], motion: DAffine2) -> Vec<DVec2> {
    points.iter().map(|&point| motion.transform_point2(point)).collect()
}

/// The largest scale at which a figure fits inside a polygon, and a place where it then fits.
/// `reach` gives the figure's extent in a direction at scale one.
pub(crate) fn largest_fit(polygon: &[DVec2], reach: impl Fn(DVec2) -> f64) -> (DVec2, f64) {
    let limits = walls(polygon).map(|wall| (wall, reach(wall.normal))).collect_vec();
    let (low, high) = bounds(polygon);
    let mut too_large = (high.x - low.x) / (reach(DVec2::X) + reach(DVec2::NEG_X)) * 1.001;
    let (mut fits, mut places) = (0.0, polygon.to_vec());
    for _ in 0..24 {
        let scale = (fits + too_large) / 2.0;
        match clip(polygon, limits.iter().map(|(wall, reach)| wall.inset(scale * reach))) {
            left if left.is_empty() => too_large = scale,
            left => (fits, places) = (scale, left),
        }
    }
    let (low, high) = bounds(&places);
    (low.midpoint(high), fits)
}

/// The centre and radius of the largest circle inside.
pub(crate) fn incircle(polygon: &[DVec2]) -> (DVec2, f64) {
    largest_fit(polygon, |_| 1.0)
}

pub(crate) fn nearest_on((from, to): (DVec2, DVec2), point: DVec2) -> DVec2 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-30);
    from.lerp(to, share.clamp(0.0, 1.0))
}

/// The point on the boundary that is nearest to a point. The polygon need not be convex.
pub(crate) fn nearest_on_boundary(polygon: &[DVec2], point: DVec2) -> Option<DVec2> {
    let foot = |side| nearest_on(side, point);
    sides(polygon).map(foot).min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
}

/// Whether a strip of width `gap` runs between two polygons. A negative gap lets them touch.
pub(crate) fn apart(a: &[DVec2], b: &[DVec2], gap: f64) -> bool {
    let shuts_out = |a, b: &[DVec2]| walls(a).any(|wall| b.iter().all(|&p| wall.room(p) <= -gap));
    shuts_out(a, b) || shuts_out(b, a)
}

/// The convex hull, by Andrew's monotone chain.
pub(crate) fn hull(points: impl IntoIterator<Item = DVec2>) -> Vec<DVec2> {
    let mut sorted = points.into_iter().collect_vec();
    sorted.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull = Vec::new();
    for _ in 0..2 {
        let mut chain: Vec<DVec2> = Vec::new();
        for &point in &sorted {
            while matches!(chain[..], [.., a, b] if (b - a).perp_dot(point - a) <= 0.0) {
                chain.pop();
            }
            chain.push(point);
        }
        chain.pop();
        hull.extend(chain);
        sorted.reverse();
    }
    hull
}

pub(crate) fn circle(centre: DVec2, radius: f64) -> Vec<DVec2> {
    let step = std::f64::consts::TAU / 40.0;
    (0..40).map(|i| centre + radius * DVec2::from_angle(step * f64::from(i))).collect()
}

pub(crate) fn rectangle(low: DVec2, high: DVec2) -> Vec<DVec2> {
    vec![low, low.with_x(high.x), high, low.with_y(high.y)]
}
