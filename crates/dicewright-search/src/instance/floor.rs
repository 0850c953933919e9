//! The least and the most that each quantity can be, from counting alone.

use dicewright_core::{FlawSpan, Measure, Place};
use itertools::Itertools;

use super::deviations;
use super::encoding::Encoding;
use super::formulation::{Expression, covers};
use super::layers::Layers;
use crate::index::RowId;

/// The most sets of faces that are tried for one floor of the odds.
const MOST_SETS: f64 = 50_000.0;

/// No row is nearer its target than its floor, or further than the most extreme labels take it.
pub(super) fn of_deviations(
    encoding: &Encoding,
    measure: Measure,
    weights: &[(RowId, i64)],
) -> (i128, i128) {
    let labels = encoding.problem.labels();
    let centred = labels.values().iter().map(|&label| labels.centred(label)).collect_vec();
    let furthest = |row: RowId| {
        let size = encoding.rows[row].terms.len();
        let (low, high) = (&centred[..size], &centred[centred.len() - size..]);
        high.iter().sum::<i64>().max(-low.iter().sum::<i64>())
    };
    let total = |size: &dyn Fn(RowId) -> i64| {
        deviations::total(
            measure,
            encoding.step,
            weights.iter().map(|&(row, weight)| (size(row), weight)),
        )
    };
    (total(&|row| encoding.rows[row].floor), total(&furthest))
}

/// The largest sum is at least the mean of the sums of any one size, and of them all. It is at
/// most what the highest labels give. A difference is least when its labels follow each other.
pub(super) fn of_highest(encoding: &Encoding, expression: &Expression) -> (i128, i128) {
    let range = |groups: &[&[Place]]| encoding.weighted_range(covers(encoding.places(), groups));
    let mean = |groups: &[&[Place]]| -(-range(groups).0).div_euclid(groups.len() as i128);
    let by_size = expression.groups.iter().copied().into_group_map_by(|group| group.len());
    let least = by_size.values().map(|groups| mean(groups).max(range(&groups[..1]).0));
    let most = by_size.values().map(|groups| range(&groups[..1]).1);
    let of_all = Some(&expression.groups).filter(|all| !all.is_empty()).map(|all| mean(all));

    let labels = encoding.problem.labels().values();
    let sizes = expression.differences.iter().map(|group| group.len());
    let narrowest = |size: usize| labels.windows(size).map(|run| run[size - 1] - run[0]).min();
    let widest = |size: usize| if size > 1 { labels[labels.len() - 1] - labels[0] } else { 0 };
    let (low, high) = (sizes.clone().max().and_then(narrowest), sizes.max().map(widest));
    let [low, high] = [low, high].map(|end| end.map(i128::from));
    (least.chain(of_all).chain(low).max().unwrap_or(0), most.chain(high).max().unwrap_or(0))
}

/// Pairs are fewest when things are shared out evenly: a group's places among the labels, or a
/// label's memberships among the groups. They are most when the heaviest pairs are all alike.
pub(super) fn of_like_pairs(encoding: &Encoding, expression: &Expression) -> (i128, i128) {
    let evenly = |things: usize, boxes: usize| {
        let (each, over) = (things / boxes.max(1), things % boxes.max(1));
        (boxes * each * each.saturating_sub(1) / 2 + over * each) as i128
    };
    let by_group: i128 =
        expression.groups.iter().map(|g| evenly(g.len(), encoding.values.len())).sum();
    let by_label = |covers: Vec<i64>, groups: usize| {
        let placed = encoding
            .copies
            .iter()
            .map(|&copies| usize::from(copies).saturating_sub(encoding.problem.spare()));
        placed
            .map(|placed| evenly(covers.iter().take(placed).sum::<i64>() as usize, groups))
            .sum::<i128>()
    };
    let covers = covers(encoding.places(), &expression.groups).into_iter().sorted().collect();
    let Layers { layers, overlap } = &expression.layers;
    let by_layer = layers.iter().map(|layer| {
        by_label(layer.covers.iter().map(|cover| cover.1).collect(), layer.groups.len())
    });
    let by_layer = (by_layer.sum::<i128>() + overlap - 1) / overlap;
    let like = encoding.copies.iter().map(|&n| usize::from(n) * usize::from(n - 1) / 2).sum();
    let heaviest = expression.pairs.iter().map(|pair| i128::from(pair.1)).k_largest(like);
    (by_group.max(by_layer).max(by_label(covers, expression.groups.len())), heaviest.sum())
}

/// Each target costs at least its floor, and at most the squared length of its centred vector.
pub(super) fn of_odds(encoding: &Encoding, flaws: &FlawSpan) -> (f64, f64) {
    let (count, floors) = (encoding.places(), odds_floors(flaws, encoding.places()));
    let sizes = encoding.copies.iter().scan(0, |size, &copies| {
        *size += usize::from(copies);
        Some(*size)
    });
    let bounds = sizes.map(|size| (floors[size], (size * (count - size)) as f64 / count as f64));
    bounds.fold((0.0, 0.0), |sum, term| (sum.0 + term.0, sum.1 + term.1))
}

/// For each size, no set of that many faces adds less to the odds. Small sets are all tried, a set
/// costs what its complement does, and the other floors are zero.
pub(crate) fn odds_floors(flaws: &FlawSpan, faces: usize) -> Vec<f64> {
    fn least(basis: &[Vec<f64>], parts: [f64; 8], below: usize, more: usize) -> f64 {
        if more == 0 {
            return parts.iter().map(|part| part * part).sum();
        }
        let with = |face: usize| {
            let mut parts = parts;
            parts.iter_mut().zip(basis).for_each(|(part, vector)| *part += vector[face]);
            least(basis, parts, face, more - 1)
        };
        (more - 1..below).map(with).fold(f64::INFINITY, f64::min)
    }
    let (mut floors, mut sets) = (vec![0.0; faces + 1], 1.0);
    for size in 1..=faces / 2 {
        sets *= (faces + 1 - size) as f64 / size as f64;
        if sets > MOST_SETS {
            break;
        }
        floors[size] = least(flaws.basis(), [0.0; 8], faces, size);
        floors[faces - size] = floors[size];
    }
    floors
}
