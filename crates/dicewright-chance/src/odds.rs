//! The exact distribution of a total.

use std::collections::BTreeMap;

use dicewright_core::Error;
use itertools::Itertools;
use statrs::distribution::{Binomial, Discrete, DiscreteCDF};

/// The most different totals, and the most products of chances on the way to them.
const MAX_TOTALS: usize = 50_000;
const MAX_WORK: usize = 1_000_000_000;

/// Totals that lie within this span are added up in a plain list.
const DENSE_SPAN: i64 = 200_000;

/// Each total that can occur, ascending, with its chance.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds(Vec<(i64, f64)>);

fn check_size(totals: usize, work: usize) -> Result<(), Error> {
    if totals <= MAX_TOTALS && work <= MAX_WORK {
        return Ok(());
    }
    Err(Error::Limit(format!(
        "the pool is past the limit of {MAX_TOTALS} totals, or of the work on them; take fewer or smaller dice"
    )))
}

impl Odds {
    /// Of one die with these faces, of which there is at least one.
    pub fn of_faces(faces: impl IntoIterator<Item = i64>) -> Self {
        let faces = faces.into_iter().sorted().collect_vec();
        let runs = faces.iter().dedup_with_count();
        Self(runs.map(|(copies, &face)| (face, copies as f64 / faces.len() as f64)).collect())
    }

    /// Each total, ascending, with its chance.
    pub fn chances(&self) -> &[(i64, f64)] {
        &self.0
    }

    /// For each total, the chance of that or more.
    pub fn at_least(&self) -> Vec<f64> {
        let add = |above: &mut f64, &(_, chance): &(i64, f64)| {
            *above += chance;
            Some(above.min(1.0))
        };
        let mut tails = self.0.iter().rev().scan(0.0, add).collect_vec();
        tails.reverse();
        tails[0] = 1.0;
        tails
    }

    /// The mean and the variance.
    pub fn moments(&self) -> (f64, f64) {
        crate::estimate::moments(self.0.iter().copied())
    }

    /// Of the negative of the total.
    pub fn negated(&self) -> Self {
        Self(self.0.iter().rev().map(|&(total, chance)| (-total, chance)).collect())
    }

    fn ends(&self) -> (i64, i64) {
        (self.0[0].0, self.0[self.0.len() - 1].0)
    }

    /// Adds up the chances of some parts, each moved up by a number and scaled.
    fn mixed(parts: &[(&Self, i64, f64)]) -> Self {
        let ends = parts.iter().flat_map(|(part, by, _)| [part.ends().0 + by, part.ends().1 + by]);
        let (low, high) = ends.minmax().into_option().unwrap_or_default();
        let all = parts.iter().flat_map(|&(part, by, scale)| {
            part.0.iter().map(move |&(total, chance)| (total + by, chance * scale))
        });
        if high - low > DENSE_SPAN {
            let mut sums = BTreeMap::new();
            all.for_each(|(total, chance)| *sums.entry(total).or_insert(0.0) += chance);
            return Self(sums.into_iter().collect());
        }
        // A chance can be too small for a double, and its total still be possible.
        let mut sums = vec![None; (high - low + 1) as usize];
        all.for_each(|(total, chance)| *sums[(total - low) as usize].get_or_insert(0.0) += chance);
        Self((low..).zip(sums).filter_map(|(total, sum)| Some((total, sum?))).collect())
    }

    /// Of this total plus another.
    pub fn plus(&self, other: &Self) -> Result<Self, Error> {
        let span = (self.ends().1 - self.ends().0) + (other.ends().1 - other.ends().0);
        let cost = if span > DENSE_SPAN { 200 } else { 1 };
        check_size(self.0.len() + other.0.len() - 1, cost * self.0.len() * other.0.len())?;
        let sum =
            Self::mixed(&other.0.iter().map(|&(by, chance)| (self, by, chance)).collect_vec());
        check_size(sum.0.len(), 0).map(|()| sum)
    }

    /// Of the total of so many such dice.
    pub fn times(&self, dice: usize) -> Result<Self, Error> {
        let least = dice * (self.0.len() - 1) + 1;
        check_size(least, (least * self.0.len()).saturating_mul(dice / 2))?;
        (0..dice).try_fold(Self::of_faces([0]), |sum, _| sum.plus(self))
    }

    /// Of the total of the highest `kept` of so many such dice.
    ///
    /// It goes down the faces. `above[j]` has the totals of the ways in which just j dice show a
    /// higher face, and each of the others shows this one with its share of the chance that is left.
    pub fn highest(&self, kept: usize, dice: usize) -> Result<Self, Error> {
        let least = kept * (self.0.len() - 1) + 1;
        check_size(least, (least * self.0.len()).saturating_mul(kept * kept / 4))?;
        let (mut above, mut done) = (vec![Self::of_faces([0])], None::<Self>);
        for (index, &(face, chance)) in self.0.iter().enumerate().rev() {
            let share =
                (chance / self.0[..=index].iter().map(|lower| lower.1).sum::<f64>()).min(1.0);
            let showing = |higher: usize| {
                Binomial::new(share, (dice - higher) as u64).expect("it is a chance")
            };
            let with = |higher: usize, more: usize, chance: f64| {
                (&above[higher], face * more as i64, chance)
            };
            let filled =
                (0..above.len()).map(|j| with(j, kept - j, showing(j).sf((kept - j - 1) as u64)));
            let all =
                Self::mixed(&filled.chain(done.iter().map(|done| (done, 0, 1.0))).collect_vec());
            check_size(all.0.len(), 0)?;
            let now = |count: usize| {
                let ways = (0..above.len().min(count + 1))
                    .map(|j| with(j, count - j, showing(j).pmf((count - j) as u64)));
                Self::mixed(&ways.collect_vec())
            };
            (above, done) = ((0..kept).map(now).collect(), Some(all));
        }
        Ok(done.expect("a die has a face"))
    }
}
