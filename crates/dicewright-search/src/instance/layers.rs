//! The groups of a count of clashes, in layers that can each be bounded alone.
//!
//! A label's copies clash least in a layer when they are shared out evenly among its groups. That
//! says most where each place is in equally many of them, so groups are parted by their size. Pairs
//! say little, so they give way to their triangles: a pair is in at most `overlap` of those, and so
//! the triangles have at most that many times the clashes.

use dicewright_core::Place;
use itertools::Itertools;

use super::formulation::covers;

/// With more pairs than this, their triangles are not looked for.
const MOST_PAIRS: usize = 3000;

#[derive(Clone)]
pub(crate) struct Layers {
    pub(crate) layers: Vec<Layer>,
    pub(crate) overlap: i128,
}

#[derive(Clone)]
pub(crate) struct Layer {
    pub(crate) groups: Vec<Vec<Place>>,
    /// Each place with the number of its groups, the fewest first.
    pub(crate) covers: Vec<(Place, i64)>,
}

impl Layers {
    pub(super) const NONE: Self = Self { layers: Vec::new(), overlap: 1 };

    pub(super) fn new(places: usize, groups: &[&[Place]]) -> Self {
        let layer = |groups: Vec<Vec<Place>>| {
            let covers = (0..).map(Place).zip(covers(places, &groups));
            Layer { covers: covers.sorted_by_key(|&(_, count)| count).collect(), groups }
        };
        if let Some((triangles, overlap)) = triangles(places, groups) {
            return Self { layers: vec![layer(triangles)], overlap };
        }
        let by_size =
            groups.iter().sorted_by_key(|group| group.len()).chunk_by(|group| group.len());
        let layers = by_size
            .into_iter()
            .map(|(_, groups)| layer(groups.map(|group| group.to_vec()).collect()));
        Self { layers: layers.collect(), overlap: 1 }
    }
}

/// The triangles of groups that are all pairs, if each pair is in one or two, and the most that any is in.
fn triangles(places: usize, groups: &[&[Place]]) -> Option<(Vec<Vec<Place>>, i128)> {
    (groups.len() <= MOST_PAIRS).then_some(())?;
    let pair = |group: &&[Place]| group.iter().copied().sorted().collect_tuple::<(_, _)>();
    let pairs =
        groups.iter().map(pair).collect::<Option<Vec<_>>>()?.into_iter().unique().collect_vec();
    let mut joined = vec![Vec::new(); places];
    for &(a, b) in &pairs {
        joined[a].push(b);
        joined[b].push(a);
    }
    let (mut triangles, mut overlap) = (Vec::new(), 0);
    for (a, b) in pairs {
        let thirds = joined[a].iter().filter(|third| joined[b].contains(third)).collect_vec();
        overlap = overlap.max(Some(thirds.len()).filter(|&count| (1..=2).contains(&count))?);
        triangles.extend(thirds.into_iter().filter(|&&c| c > b).map(|&c| vec![a, b, c]));
    }
    (overlap > 0).then_some((triangles, overlap as i128))
}
