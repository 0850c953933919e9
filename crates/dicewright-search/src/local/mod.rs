//! Local search: many short, independent attempts, each seeded by its own number.

mod anneal;
mod attempt;
mod landscape;
mod line;
mod place_cost;
mod rules_score;
mod running_score;
mod tabu;
mod targets;

use std::sync::atomic::{AtomicU64, Ordering};

use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::fingerprint::fingerprint;
use crate::instance::{Instance, Objective, ValueRule};
use crate::run::Run;
use attempt::Attempt;
use landscape::Landscape;
use line::Line;
use targets::Targets;

/// The work of the longest attempt, about a fiftieth of a second.
const LONGEST_ATTEMPT: u64 = 1_500_000;

/// A round is split into at least this many attempts, once they are long enough to be of use.
const ATTEMPTS_PER_ROUND: u64 = 4;
const SHORTEST_SPLIT: u64 = 16_000;

pub(crate) struct LocalSearch<'a> {
    instance: &'a Instance<'a>,
    seed: u64,
    goal: Option<usize>,
    attempts: u64,
    targets: Option<Targets>,
}

impl<'a> LocalSearch<'a> {
    pub(crate) fn new(instance: &'a Instance<'a>, seed: u64, goal: Option<usize>) -> Self {
        Self { instance, seed, goal, attempts: 0, targets: Targets::new(instance) }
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
        let instance = self.instance;
        let best = best.map(|labels| (labels, instance.arrangement_of(labels)));
        // If slots are pairs only here, the best numbering may not fit them.
        let best = best
            .filter(|(labels, arrangement)| instance.labels_of(arrangement) == *labels)
            .map(|best| best.1);
        let longest = LONGEST_ATTEMPT * (instance.slots() as u64 / 128 + 1);
        let count = (work / SHORTEST_SPLIT).clamp(1, ATTEMPTS_PER_ROUND).max(work / longest);
        let winner = AtomicU64::new(u64::MAX);
        let stage = self.goal.map_or(0, |goal| goal as u64 + 1);
        let attempt = |number| Attempt {
            instance,
            goal: self.goal.map(|goal| &instance.goals()[goal]),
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
                make(attempt, self.targets.as_ref(), work / count, best.as_deref());
            }
        });
        let winner = winner.load(Ordering::Relaxed);
        let found = attempts.into_iter().filter(|a| a.number <= winner).filter_map(|a| a.found);
        found.map(|arrangement| instance.labels_of(&arrangement)).collect()
    }
}

/// Tabu search is much the faster, but sees only sums of squares. Those stand in well for other
/// measures, so the annealer, which sees everything, takes only some of their attempts.
fn make(attempt: &mut Attempt, targets: Option<&Targets>, work: u64, best: Option<&[i64]>) {
    let instance = attempt.instance;
    let (formulation, goals) = (
        &instance.formulation,
        &instance.objectives[instance.rule_limits.len()..attempt.limits.len()],
    );
    let is_blind = formulation.apart
        || formulation.spindown
        || instance.has_spare()
        || !goals.iter().all(Objective::caps_squares);
    let has_squares =
        !attempt.limits.is_empty() || targets.is_some() || !instance.has_puzzle_rules();
    let anneals = if is_blind || !has_squares {
        true
    } else if !goals.iter().all(Objective::is_its_form) {
        !attempt.number.is_multiple_of(4)
    } else {
        let is_seen = |rule: &ValueRule| targets.is_some() && rule.has_target();
        let sees_all =
            formulation.pair_rules.is_empty() && formulation.value_rules.iter().all(is_seen);
        instance.has_puzzle_rules() && attempt.number % if sees_all { 8 } else { 2 } == 1
    };
    // A fresh start seldom gets far in a large problem, or back inside tight limits.
    let resumes = formulation.spindown || instance.slots() > 128 || attempt.number % 8 >= 5;
    let mut line = match best.filter(|_| resumes && attempt.random.random_bool(0.8)) {
        Some(best) => Line::of(instance, best),
        None => Line::shuffled(instance, &mut attempt.random),
    };
    let is_fixed = line.values.first() == line.values.last();
    if anneals {
        anneal::search(attempt, &mut line, if is_fixed { 0 } else { work });
        return;
    }
    attempt.consider(&line.arrangement);
    if !is_fixed && !attempt.is_over() {
        let landscape = Landscape::new(attempt, targets);
        tabu::search(attempt, &landscape, &mut line, work);
    }
}
