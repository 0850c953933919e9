//! Where a proof by cases splits next.

use std::cmp::Reverse;

use dicewright_verify::Store;

#[derive(Clone)]
pub(crate) enum Tactic {
    /// The place with fewest labels left, or the label with fewest places.
    Fewest,
    /// The highest label that has no place yet.
    Top,
    /// The place that has failed most often, for the labels that it has left.
    Failures,
    /// A place that an equation ties to another, and then as `Fewest`.
    Tie(usize),
    /// Which places hold any of these labels, and then as `Fewest`.
    Apart(Vec<i64>),
}

impl Tactic {
    /// A place that is still open, and some but not all of the labels that it has left.
    /// `record` has, for each place, how many of its splits failed at once, and how many it has had.
    pub(crate) fn choose(
        &self,
        store: &Store,
        order: &[usize],
        record: &[(u32, u32)],
    ) -> (usize, Vec<i64>) {
        let (labels, ways) = (store.values(0), |place: usize| store.left(place).count_ones(..));
        let open = || order.iter().copied().filter(|&place| ways(place) > 1);
        let one = |place: usize, at: usize| (place, vec![labels[at] as i64]);
        let highest = |place: usize| one(place, store.left(place).maximum().unwrap_or(0));
        let mut takers = vec![0; labels.len()];
        open().flat_map(|place| store.left(place).ones()).for_each(|at| takers[at] += 1);
        let taker = |at: usize| {
            let places = open().filter(|&place| store.left(place).contains(at));
            places.min_by_key(|&place| ways(place)).map(|place| one(place, at))
        };
        let special = match self {
            Self::Fewest => None,
            Self::Top => takers.iter().rposition(|&count| count > 0).and_then(taker),
            Self::Failures => {
                let score = |place: usize| {
                    let (failed, tried) = record[place];
                    Reverse((u64::from(failed) << 20) / u64::from(tried) / ways(place) as u64)
                };
                open().min_by_key(|&place| score(place)).map(highest)
            }
            Self::Tie(place) => (ways(*place) > 1).then(|| highest(*place)),
            Self::Apart(some) => open().find_map(|place| {
                let left = store.left(place).ones().map(|at| labels[at] as i64);
                let own = Vec::from_iter(left.filter(|label| some.contains(label)));
                (1..ways(place)).contains(&own.len()).then_some((place, own))
            }),
        };
        special.unwrap_or_else(|| {
            let place =
                open().min_by_key(|&place| ways(place)).expect("an open case has an open place");
            // The first rows count the labels, and say which must have a place.
            let is_needed = |at: usize| takers[at] > 0 && store.rows()[at].low > 0;
            let scarcest =
                (0..labels.len()).rev().filter(|&at| is_needed(at)).min_by_key(|&at| takers[at]);
            scarcest
                .filter(|&at| takers[at] < ways(place))
                .and_then(taker)
                .unwrap_or_else(|| highest(place))
        })
    }
}
