//! The objectives that are no deviations, kept up to date place by place.

use dicewright_core::{Place, Quantity};
use itertools::Itertools;

use super::rules_score::Values;
use crate::index::Level;
use crate::instance::{Instance, Objective};

pub(super) enum PlaceCost {
    /// The sums, and the total by which they pass the limit.
    Highest(Values, i64),
    /// Each place's partners with their weights, and the total weight of those that are alike.
    Clashes(Vec<Vec<(Place, i64)>>, i64),
    /// Each face's parts along the flaws, those of the set from each level up, and the odds.
    Odds(Vec<[f64; 8]>, Vec<[f64; 8]>, f64),
}

fn squares(parts: &[f64; 8]) -> f64 {
    parts.iter().map(|part| part * part).sum()
}

impl PlaceCost {
    pub(super) fn new(
        instance: &Instance,
        objective: &Objective,
        limit: i64,
        levels: &[Level],
    ) -> Option<Self> {
        Some(match objective.expression.quantity {
            Quantity::Deviation(_) | Quantity::Moment => return None,
            Quantity::Highest => {
                let sums = Values::new(instance, objective.expression.valued(), levels);
                let over = sums.values.iter().map(|sum| (sum - limit).max(0)).sum();
                Self::Highest(sums, over)
            }
            Quantity::Clashes => {
                let (mut partners, mut total) = (vec![Vec::new(); instance.places()], 0);
                for &([a, b], weight) in &objective.expression.pairs {
                    partners[a].push((b, weight));
                    partners[b].push((a, weight));
                    total += weight * i64::from(levels[a] == levels[b]);
                }
                Self::Clashes(partners, total)
            }
            Quantity::Odds => {
                let basis = objective.flaws.as_ref()?.basis();
                let of_face =
                    |face: Place| std::array::from_fn(|i| basis.get(i).map_or(0.0, |b| b[face]));
                let faces = instance.all_places().map(of_face).collect_vec();
                let mut sets = vec![[0.0; 8]; instance.values.len()];
                for (face, level) in faces.iter().zip(levels) {
                    sets[1..=level.0]
                        .iter_mut()
                        .for_each(|set| (0..8).for_each(|i| set[i] += face[i]));
                }
                let odds = sets.iter().map(squares).sum();
                Self::Odds(faces, sets, odds)
            }
        })
    }

    /// Notes that a place is about to go from its entry in `levels` to a new level.
    #[inline]
    pub(super) fn set(
        &mut self,
        instance: &Instance,
        limit: i64,
        levels: &[Level],
        place: Place,
        new: Level,
    ) {
        let old = levels[place];
        match self {
            Self::Highest(sums, over) => {
                let each = |old: i64, new: i64| *over += new.max(limit) - old.max(limit);
                sums.set(&instance.labels, levels, (place, new), each);
            }
            Self::Clashes(partners, total) => {
                for &(other, weight) in &partners[place] {
                    *total += weight
                        * (i64::from(levels[other] == new) - i64::from(levels[other] == old));
                }
            }
            Self::Odds(faces, sets, odds) => {
                let sign = if new > old { 1.0 } else { -1.0 };
                for set in &mut sets[old.min(new).0 + 1..=old.max(new).0] {
                    *odds -= squares(set);
                    (0..8).for_each(|i| set[i] += sign * faces[place][i]);
                    *odds += squares(set);
                }
            }
        }
    }

    /// By how much it passes its limit, scaled so that a small move changes it by about `gap`.
    pub(super) fn excess(
        &self,
        instance: &Instance,
        objective: &Objective,
        limit: f64,
        gap: f64,
    ) -> f64 {
        let (sign, step) = (
            if objective.expression.maximised { -1.0 } else { 1.0 },
            instance.problem.labels().step() as f64,
        );
        match self {
            Self::Highest(sums, _) if objective.expression.maximised => {
                (-limit - sums.values.iter().max().map_or(0.0, |&sum| sum as f64)) / step
            }
            Self::Highest(_, over) => *over as f64 / step,
            Self::Clashes(partners, total) => {
                // Where every pair has a weight, a move changes the total by a part of one.
                let unit =
                    partners[0].first().map_or(1.0, |first| (first.1 as f64 / 64.0).max(1.0));
                (sign * *total as f64 - limit) * gap / unit
            }
            Self::Odds(faces, _, odds) => {
                (sign * odds - limit * objective.tick) * gap * faces.len() as f64 / 4.0
            }
        }
    }
}
