//! The narrowest stroke of some ink, and the narrowest wall within it.
//!
//! Each is a *neck*: a line between two points of the outline that is square to it at both ends.
//! So the tip of a corner is no stroke, and the crook of a letter no wall.

use glam::DVec2;
use itertools::Itertools;

use crate::convex;
use crate::outline::Outline;

/// A neck may be off square by an angle with this sine: 12 degrees.
const LEAN: f64 = 0.21;

/// Detail finer than this plays no part, in millimetres. A neck this narrow ends the search.
pub(super) const DETAIL: f64 = 0.005;
const HOPELESS: f64 = 0.02;

/// In millimetres. Each is infinite where there is none.
#[derive(Clone, Copy, Debug)]
pub(super) struct Widths {
    pub(super) stroke: f64,
    pub(super) wall: f64,
}

struct Corner {
    point: DVec2,
    /// The unit vectors to the corners before and after it. The ink is on the left.
    back: DVec2,
    on: DVec2,
}

impl Corner {
    /// Whether a line that leaves it square runs into the ink. It is `None` if it is not square.
    fn enters_ink(&self, direction: DVec2) -> Option<bool> {
        let is_square = direction.dot(self.back).max(direction.dot(self.on)) <= LEAN;
        is_square.then(|| (self.on - self.back).perp_dot(direction) > 0.0)
    }
}

impl Widths {
    pub(super) fn of(ink: &Outline) -> Self {
        let ink = ink.simplified(DETAIL);
        let corner = |(before, &point, after): (&DVec2, &DVec2, &DVec2)| Corner {
            point,
            back: (*before - point).normalize_or_zero(),
            on: (*after - point).normalize_or_zero(),
        };
        let rings =
            ink.0.iter().map(|ring| ring.iter().circular_tuple_windows().map(corner).collect_vec());
        let rings = rings.collect_vec();
        let by_x =
            rings.iter().flatten().sorted_by(|a, b| a.point.x.total_cmp(&b.point.x)).collect_vec();
        // A speck or a wedge has no neck. It is no wider than its hull.
        let mut least = [f64::INFINITY; 2];
        for ring in &ink.0 {
            let (hull, is_ink) = (convex::hull(ring.iter().copied()), convex::area(ring) > 0.0);
            let across = |(a, b): (DVec2, DVec2)| {
                hull.iter()
                    .map(|point| (b - a).normalize().perp_dot(*point - a))
                    .fold(0.0, f64::max)
            };
            let own = &mut least[usize::from(is_ink)];
            *own = convex::sides(&hull).map(across).fold(*own, f64::min);
        }
        for (from, to) in rings.iter().flat_map(|ring| ring.iter().circular_tuple_windows()) {
            let (reach, (from, to)): (_, (&Corner, &Corner)) = (least[0].max(least[1]), (from, to));
            if reach < HOPELESS {
                break;
            }
            let (low, high) = (from.point.min(to.point) - reach, from.point.max(to.point) + reach);
            let near = &by_x[by_x.partition_point(|c| c.point.x < low.x)
                ..by_x.partition_point(|c| c.point.x <= high.x)];
            for corner in near.iter().filter(|c| (low.y..=high.y).contains(&c.point.y)) {
                let foot = convex::nearest_on((from.point, to.point), corner.point);
                let (direction, width) = (foot - corner.point).normalize_and_length();
                let there = match foot {
                    _ if foot.distance_squared(from.point) < 1e-18 => from.enters_ink(-direction),
                    _ if foot.distance_squared(to.point) < 1e-18 => continue,
                    _ => Some(from.on.perp_dot(direction) < 0.0),
                };
                if let Some(is_ink) =
                    there.filter(|_| width > 1e-9 && corner.enters_ink(direction) == there)
                {
                    least[usize::from(is_ink)] = least[usize::from(is_ink)].min(width);
                }
            }
        }
        Self { stroke: least[1], wall: least[0] }
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    #[test]
    fn necks_are_measured_and_tips_are_not() {
        let bar = |left: f64, right: f64| convex::rectangle(dvec2(left, 0.0), dvec2(right, 5.0));
        let bars = Widths::of(&Outline(vec![bar(0.0, 0.7), bar(0.9, 2.0)]));
        assert!((bars.stroke - 0.7).abs() < 1e-9 && (bars.wall - 0.2).abs() < 1e-9, "{bars:?}");
        let hole = convex::circle(DVec2::ZERO, 0.25).into_iter().rev().collect();
        let ring = Widths::of(&Outline(vec![convex::circle(DVec2::ZERO, 1.0), hole]));
        assert!((ring.stroke - 0.75).abs() < 0.02 && (ring.wall - 0.5).abs() < 0.02, "{ring:?}");
        let spike =
            Widths::of(&Outline(vec![vec![dvec2(-1.0, 0.0), dvec2(1.0, 0.0), dvec2(0.0, 4.0)]]));
        assert!(spike.stroke > 1.0 && spike.wall.is_infinite(), "{spike:?}");
        let speck = Outline(vec![vec![DVec2::ZERO, dvec2(0.1, 0.0), dvec2(0.05, 0.1)]]);
        assert!(Widths::of(&speck).stroke <= 0.1);
    }
}
