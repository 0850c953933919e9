//! One stage of a solve: meeting the rules, or minimising one goal with the earlier ones held.
//!
//! Three searches take turns: local search lowers the value, a probe raises the bound, and the
//! proof closes the gap. Their shares depend on counts of work alone, so a run repeats.

use std::ops::ControlFlow;

use dicewright_core::Die;

use crate::exact::{Branch, Frontier, Pruned, Tree};
use crate::local::LocalSearch;
use crate::model::Model;
use crate::run::{Run, rounds};
use crate::solve::{Record, rank};

/// Probes begin with rounds of this much work; a shorter search needs no bound on the way.
const PROBE_FROM: u64 = 200_000;

/// The probe gets one part in this many of the proof's work.
const PROBE_PARTS: u64 = 12;

/// With more free slots than this a proof is unlikely, and local search gets most of the work.
const PROVABLE_SLOTS: usize = 32;

/// The best arrangement that one branch has met in this round.
type Found = Option<Vec<i64>>;

pub(crate) struct Stage<'a> {
    tree: &'a Tree<'a>,
    model: &'a Model<'a>,
    run: &'a Run<'a>,
    /// `None` while any numbering that keeps the rules will do.
    goal: Option<usize>,
    record: &'a mut Record,
    proof: Frontier<Found>,
    /// A search under a cutoff well short of the best value, and that cutoff.
    probe: Option<(Frontier<Found>, i128)>,
    work: u64,
    work_at_last_gain: u64,
}

impl<'a> Stage<'a> {
    pub(crate) fn new(
        tree: &'a Tree<'a>,
        run: &'a Run<'a>,
        goal: Option<usize>,
        record: &'a mut Record,
    ) -> Self {
        let (model, proof) = (tree.model, Frontier::new(tree));
        Self { tree, model, run, goal, record, proof, probe: None, work: 0, work_at_last_gain: 0 }
    }

    /// Searches until the stage is settled, the run is over, or the goal reaches `optimum`.
    pub(crate) fn search(mut self, optimum: Option<i128>) {
        let opposed = self.model.with_opposite_rule();
        let paired = opposed.as_ref().and_then(Model::new).filter(|model| model.paired);
        let local = |model| LocalSearch::new(model, self.run.options.seed, self.goal);
        let (mut local, mut paired_local) = (local(self.model), paired.as_ref().map(local));
        for (round, work) in rounds().enumerate() {
            if self.is_settled(optimum) || round > 0 && self.run.is_over() {
                return;
            }
            let (local_work, proof_work) = self.shares(work);
            match &mut paired_local {
                Some(paired_local) if round % 2 == 1 => self.explore(paired_local, local_work),
                _ => self.explore(&mut local, local_work),
            }
            if !self.is_settled(optimum) {
                self.prove(proof_work);
            }
            if !self.is_settled(optimum) && work >= PROBE_FROM {
                self.raise_bound(proof_work / PROBE_PARTS);
            }
            self.work += work;
            self.run.report(|| {
                let whole = self.record.for_the_whole(self.model, self.run.options);
                let goals = whole.goals(self.model.problem);
                (whole.best.map(|die| die.labels().to_vec()), goals, None)
            });
        }
    }

    fn is_settled(&self, optimum: Option<i128>) -> bool {
        match (self.goal, self.limits().last()) {
            (Some(goal), Some(&cutoff)) => {
                cutoff < self.record.bounds[goal].max(optimum.unwrap_or(0))
            }
            _ => self.record.best.is_some() || self.record.empty,
        }
    }

    /// The limits that a numbering must keep to be better than the best.
    fn limits(&self) -> Vec<i128> {
        let Some(goal) = self.goal else { return self.model.rule_limits.clone() };
        let ticks = self.record.ticks(self.model.problem);
        let mut limits = self.record.limits_holding(self.model, goal);
        limits.push(self.model.goals()[goal].improving_on(self.model, ticks[goal]));
        limits
    }

    /// The work for local search and for the proof. Local search fades once it has gone without a
    /// gain for much longer than a problem of this size usually needs.
    fn shares(&self, work: u64) -> (u64, u64) {
        let slots = self.model.free_slots().count();
        let patience = (slots as f64).powi(6) / 64.0 + 2.0 * self.work_at_last_gain as f64;
        let share = (patience / (self.work + 1) as f64).powi(2).clamp(1.0 / 40.0, 1.0);
        let hopeless = slots > PROVABLE_SLOTS && share == 1.0 && !self.model.spindown;
        ((work as f64 * share) as u64, if hopeless { work / 32 } else { work })
    }

    fn explore(&mut self, local: &mut LocalSearch, work: u64) {
        let enough = self.goal.map(|goal| self.record.bounds[goal]);
        let best = self.record.best.as_ref().map(Die::labels);
        for labels in local.round(self.run, work, &self.limits(), best, enough) {
            self.offer(labels);
        }
    }

    /// Takes a numbering as the best, if the plain scorer agrees that it is.
    fn offer(&mut self, labels: Vec<i64>) {
        let problem = self.model.problem;
        let Ok(die) = problem.admit(labels) else { return };
        let old = self.record.ticks(problem);
        let old_best = self.record.best.replace(die);
        let new = self.record.ticks(problem);
        match self.goal {
            None if old_best.is_none() => {}
            Some(goal)
                if rank(problem, &new[..goal], &old).then(new[goal].cmp(&old[goal])).is_lt() =>
            {
                self.work_at_last_gain = self.work;
                // A gain on an earlier goal may raise this one's cutoff past what was ruled out.
                if rank(problem, &new[..goal], &old).is_lt() {
                    (self.proof, self.probe) = (Frontier::new(self.tree), None);
                }
            }
            _ => self.record.best = old_best,
        }
    }

    fn prove(&mut self, work: u64) {
        let pruned = self.tree.pruned(self.limits());
        for labels in round(&mut self.proof, &pruned, self.run, work, self.goal) {
            self.offer(labels);
        }
        if self.proof.is_done() {
            match self.goal {
                Some(goal) => {
                    self.record.bounds[goal] = self.record.ticks(self.model.problem)[goal]
                }
                None => self.record.empty = self.record.best.is_none(),
            }
        }
    }

    /// A tree with nothing under a low cutoff is quick to exhaust, and proves the cutoff too low.
    fn raise_bound(&mut self, work: u64) {
        let Some(goal) = self.goal else { return };
        let (objective, limits) = (&self.model.goals()[goal], self.limits());
        let (bound, ceiling) = (self.record.bounds[goal], limits[limits.len() - 1]);
        let (mut frontier, cutoff) = self.probe.take().unwrap_or_else(|| {
            (
                Frontier::new(self.tree),
                objective.round_up(self.model, bound + (ceiling - bound) / 6),
            )
        });
        if cutoff >= ceiling {
            return;
        }
        let pruned = self.tree.pruned(limits).with_last_limit(cutoff);
        let found = round(&mut frontier, &pruned, self.run, work, self.goal);
        if !found.is_empty() {
            found.into_iter().for_each(|labels| self.offer(labels));
        } else if frontier.is_done() {
            self.record.bounds[goal] = objective.round_up(self.model, cutoff + 1);
        } else {
            self.probe = Some((frontier, cutoff));
        }
    }
}

/// Works on a frontier, and returns the best numbering that each branch found.
fn round(
    frontier: &mut Frontier<Found>,
    pruned: &Pruned,
    run: &Run,
    work: u64,
    goal: Option<usize>,
) -> Vec<Vec<i64>> {
    let model = pruned.model();
    let keep = |found: &mut Found, arrangement: &[i64]| {
        *found = Some(arrangement.to_vec());
        ControlFlow::Break(())
    };
    frontier.round(run, work, |branch: &mut Branch<Found>, budget| {
        pruned.walk(branch, budget, keep);
        // The branch goes on under a limit of its own, and the others hear of it after the round.
        while let (Some(goal), Some(found)) = (goal, &branch.found)
            && branch.work() < budget
            && !branch.is_done()
        {
            let objective = &model.goals()[goal];
            let cutoff = objective.improving_on(model, objective.ticks(model, found));
            pruned.with_last_limit(cutoff).walk(branch, budget - branch.work(), keep);
        }
    });
    let mut all = Vec::new();
    frontier.harvest(|found| all.extend(found.map(|arrangement| model.labels_of(&arrangement))));
    all
}
