//! Local search: many short, independent attempts, each seeded by its own number.

mod anneal;
mod landscape;
mod line;
mod tabu;
mod tally;

use std::sync::atomic::{AtomicU64, Ordering};

use dicewright_core::Measure;
use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::exact::fingerprint;
use crate::model::{Model, Objective};
use crate::run::Run;
use landscape::Landscape;
use line::Line;

/// The work of the longest attempt, about a fiftieth of a second.
const LONGEST_ATTEMPT: u64 = 1_500_000;

/// A round is split into at least this many attempts, once they are long enough to be of use.
const ATTEMPTS_PER_ROUND: u64 = 4;
const SHORTEST_SPLIT: u64 = 16_000;

pub(crate) struct LocalSearch<'a> {
    model: &'a Model<'a>,
    seed: u64,
    goal: Option<usize>,
    attempts: u64,
}

/// One attempt's view of the stage: what it must beat, and the best that it has met.
/// It is aligned so that threads do not write to the same cache line.
#[repr(align(128))]
struct Attempt<'a> {
    model: &'a Model<'a>,
    goal: Option<&'a Objective>,
    /// The last is the goal's, and falls with each gain.
    limits: Vec<i128>,
    /// A value of the goal that nothing can beat.
    enough: Option<i128>,
    found: Option<Vec<i64>>,
    number: u64,
    /// The lowest number of an attempt that has reached `enough`. Later ones can stop, as their
    /// results will not be used.
    winner: &'a AtomicU64,
    random: Pcg64Mcg,
}

impl Attempt<'_> {
    /// Keeps an arrangement if it is within the limits, and says whether it was.
    fn consider(&mut self, arrangement: &[i64]) -> bool {
        if !self.model.within(&self.limits, arrangement) {
            return false;
        }
        self.found = Some(arrangement.to_vec());
        let mut cutoff = None;
        if let (Some(goal), Some(limit)) = (self.goal, self.limits.last_mut()) {
            *limit = goal.improving_on(self.model, goal.ticks(self.model, arrangement));
            cutoff = Some(*limit);
        }
        if cutoff.zip(self.enough).is_none_or(|(cutoff, enough)| cutoff < enough) {
            self.winner.fetch_min(self.number, Ordering::Relaxed);
        }
        true
    }

    fn is_over(&self) -> bool {
        self.winner.load(Ordering::Relaxed) <= self.number
    }
}

impl<'a> LocalSearch<'a> {
    pub(crate) fn new(model: &'a Model<'a>, seed: u64, goal: Option<usize>) -> Self {
        Self { model, seed, goal, attempts: 0 }
    }

    /// Spends about `work` on finding numberings within the limits, and returns them in the
    /// order of the attempts. `best` is the best numbering so far.
    pub(crate) fn round(
        &mut self,
        run: &Run,
        work: u64,
        limits: &[i128],
        best: Option<&[i64]>,
        enough: Option<i128>,
    ) -> Vec<Vec<i64>> {
        let model = self.model;
        let best = best.filter(|labels| model.problem.admit(labels.to_vec()).is_ok());
        let best = best.map(|labels| model.arrangement_of(labels));
        let longest = LONGEST_ATTEMPT * (model.slots() as u64 / 128 + 1);
        let count = (work / SHORTEST_SPLIT).clamp(1, ATTEMPTS_PER_ROUND).max(work / longest);
        let winner = AtomicU64::new(u64::MAX);
        let stage = self.goal.map_or(0, |goal| goal as u64 + 1);
        let attempt = |number| Attempt {
            model,
            goal: self.goal.map(|goal| &model.goals()[goal]),
            limits: limits.to_vec(),
            enough,
            found: None,
            number,
            winner: &winner,
            random: Pcg64Mcg::seed_from_u64(fingerprint([self.seed, stage, number])),
        };
        let mut attempts = (self.attempts..self.attempts + count).map(attempt).collect_vec();
        self.attempts += count;
        run.for_each(work, attempts.iter_mut().collect(), |attempt| {
            if !attempt.is_over() {
                make(attempt, work / count, best.as_deref());
            }
        });
        let winner = winner.load(Ordering::Relaxed);
        let found = attempts.into_iter().filter(|a| a.number <= winner).filter_map(|a| a.found);
        found.map(|arrangement| model.labels_of(&arrangement)).collect()
    }
}

/// Tabu search is much the faster, but sees only sums of squares. Those stand in well for other
/// measures, so the annealer, which sees everything, takes only some of their attempts.
fn make(attempt: &mut Attempt, work: u64, best: Option<&[i64]>) {
    let model = attempt.model;
    let goals = &model.goals()[..attempt.limits.len() - model.rule_limits.len()];
    let all_squared = goals.iter().all(|objective| objective.goal.measure() == Measure::Squared);
    let anneals =
        model.apart || model.spindown || !(all_squared || attempt.number.is_multiple_of(4));
    // A fresh start seldom gets far in a large problem, or back inside tight limits.
    let resumes = model.spindown || model.slots() > 128 || attempt.number % 8 >= 5;
    let mut line = match best.filter(|_| resumes && attempt.random.random_bool(0.8)) {
        Some(best) => Line::of(model, best),
        None => Line::shuffled(model, &mut attempt.random),
    };
    let is_fixed = line.values.first() == line.values.last();
    if anneals {
        anneal::search(attempt, &mut line, if is_fixed { 0 } else { work });
        return;
    }
    attempt.consider(&line.arrangement);
    if !is_fixed && !attempt.is_over() {
        let landscape = Landscape::new(attempt);
        tabu::search(attempt, &landscape, &mut line, work);
    }
}
