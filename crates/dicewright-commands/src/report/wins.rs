//! Which die beats which, when both are rolled.

use dicewright_core::{Die, Need};
use itertools::Itertools;
use serde::Serialize;

/// The search for a longer ring gives up after this many steps.
const MOST_STEPS: usize = 100_000;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Wins {
    /// The chance that the die of a row shows more than that of a column, where both have numbers.
    pub(crate) wins: Option<Vec<Vec<Option<f64>>>>,
    /// Dice of which each beats the next more often than it loses, and the last the first.
    pub(crate) ring: Option<Vec<usize>>,
}

impl Wins {
    pub(crate) fn new(dice: &[&Die]) -> Self {
        let faces = |die: &&Die| {
            die.has(&[Need::Faces, Need::Numbers])
                .then(|| die.labels().iter().copied().sorted().collect_vec())
        };
        let faces = dice.iter().map(faces).collect_vec();
        let chance = |own: &Option<Vec<i64>>, other: &Option<Vec<i64>>| {
            let (own, other) = own.as_ref().zip(other.as_ref())?;
            let won: usize =
                own.iter().map(|face| other.partition_point(|lower| lower < face)).sum();
            Some(won as f64 / (own.len() * other.len()) as f64)
        };
        let wins = faces
            .iter()
            .map(|own| faces.iter().map(|other| chance(own, other)).collect_vec())
            .collect_vec();
        let mut longest = Vec::new();
        for first in 0..dice.len() {
            extend(&mut vec![first], &wins, &mut longest, &mut (MOST_STEPS / dice.len()));
        }
        let has_numbers = faces.iter().flatten().count() > 1;
        Self { wins: has_numbers.then_some(wins), ring: (!longest.is_empty()).then_some(longest) }
    }
}

/// Tries each way to go on from a chain of dice, among those after its first.
fn extend(
    chain: &mut Vec<usize>,
    wins: &[Vec<Option<f64>>],
    longest: &mut Vec<usize>,
    steps: &mut usize,
) {
    let (first, last) = (chain[0], chain[chain.len() - 1]);
    let beats = |a: usize, b: usize| wins[a][b] > wins[b][a];
    if beats(last, first) && chain.len() > longest.len() {
        longest.clone_from(chain);
    }
    for next in (first + 1..wins.len()).filter(|&next| beats(last, next)) {
        if *steps > 0 && !chain.contains(&next) {
            *steps -= 1;
            chain.push(next);
            extend(chain, wins, longest, steps);
            chain.pop();
        }
    }
}
