//! One stage of a solve: meeting the rules, or minimising one goal with the earlier ones held.
//!
//! Three searches take turns: local search lowers the value, a probe raises the bound, and the
//! proof closes the gap. Their shares depend on counts of work alone, so a run repeats.

use dicewright_core::Measure;

use crate::Error;
use crate::argument::{raised_bound, refutation};
use crate::contours::Contours;
use crate::cores::Cores;
use crate::exact::{Race, Tree};
use crate::instance::{Instance, absolute_bound, absolute_bound_work};
use crate::local::LocalSearch;
use crate::probe::Probe;
use crate::record::{Record, Scored, rank};
use crate::run::{Run, rounds};

/// Probes begin with rounds of this much work; a shorter search needs no bound on the way.
const PROBE_FROM: u64 = 200_000;

/// The search for cores begins with rounds of this much work.
const CORES_FROM: u64 = 10_000;

/// The probe gets one part in this many of the proof's work.
const PROBE_PARTS: u64 = 12;

/// With more free slots than this a proof is unlikely, and local search gets most of the work.
pub(crate) const PROVABLE_SLOTS: usize = 32;

/// The work that each search gets in one round.
struct Shares {
    local: u64,
    proof: u64,
    probe: u64,
}

pub(crate) struct Stage<'a> {
    tree: &'a Tree<'a>,
    instance: &'a Instance<'a>,
    run: &'a Run<'a>,
    /// `None` while any numbering that keeps the rules will do.
    goal: Option<usize>,
    record: &'a mut Record,
    proof: Race,
    probe: Probe,
    cores: Option<Cores<'a>>,
    contours: Option<Contours<'a>>,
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
        let instance = tree.instance;
        let capped = instance.rule_limits.len() + goal.map_or(0, |goal| goal + 1);
        let (proof, probe) = (Race::new(tree, capped), Probe::new(tree, capped));
        Self {
            tree,
            instance,
            run,
            goal,
            record,
            proof,
            probe,
            cores: None,
            contours: goal
                .filter(|_| capped == 1 && !instance.has_puzzle_rules())
                .and_then(|goal| Contours::new(tree, &instance.goals()[goal])),
            work: 0,
            work_at_last_gain: 0,
        }
    }

    /// Searches until the stage is settled, the run is over, or the goal reaches `optimum`.
    pub(crate) fn search(mut self, optimum: Option<i128>) -> Result<(), Error> {
        let paired = self.instance.with_opposite_rule();
        let local = |instance| LocalSearch::new(instance, self.run.options.seed, self.goal);
        let (mut local, mut paired_local) = (local(self.instance), paired.as_ref().map(local));
        for (round, work) in rounds().enumerate() {
            if self.is_settled(optimum) || round > 0 && self.run.is_over() {
                break;
            }
            let Shares { local: local_work, proof: proof_work, probe: probe_work } =
                self.shares(work);
            match &mut paired_local {
                Some(paired_local) if round % 2 == 1 => self.explore(paired_local, local_work)?,
                _ => self.explore(&mut local, local_work)?,
            }
            if !self.is_settled(optimum) {
                self.trace_contours(work);
            }
            if !self.is_settled(optimum) {
                self.prove(proof_work)?;
            }
            if !self.is_settled(optimum) && round == 0 {
                self.argue();
            }
            if !self.is_settled(optimum) && work >= CORES_FROM {
                self.find_cores(work)?;
            }
            if !self.is_settled(optimum) && work >= PROBE_FROM {
                self.bound_by_inverse(work);
                self.raise_bound(probe_work)?;
            }
            self.work += work;
            self.run.report(|| {
                let whole = self.record.for_the_whole(self.instance, self.run.options);
                (whole.labels().map(Vec::from), whole.goals(self.instance.problem), None)
            });
        }
        Ok(())
    }

    fn is_settled(&self, optimum: Option<i128>) -> bool {
        match (self.goal, self.limits().last()) {
            (Some(goal), Some(&cutoff)) => {
                cutoff < self.record.bounds[goal].max(optimum.unwrap_or(i128::MIN))
            }
            _ => self.record.best.is_some() || self.record.empty,
        }
    }

    /// The limits that a numbering must keep to be better than the best.
    fn limits(&self) -> Vec<i128> {
        let Some(goal) = self.goal else { return self.instance.rule_limits.clone() };
        let mut limits = self.record.limits_holding(self.instance, goal);
        limits.push(
            self.instance.goals()[goal].improving_on(self.instance, self.record.costs()[goal]),
        );
        limits
    }

    /// Local search fades once it has gone without a
    /// gain for much longer than a problem of this size usually needs.
    fn shares(&self, work: u64) -> Shares {
        let slots = self.instance.free_slots().count();
        let patience = (slots as f64).powi(6) / 64.0 + 2.0 * self.work_at_last_gain as f64;
        let share = (patience / (self.work + 1) as f64).powi(2).clamp(1.0 / 40.0, 1.0);
        let hopeless =
            slots > PROVABLE_SLOTS && share == 1.0 && !self.instance.formulation.spindown;
        let (proof, probe) =
            if hopeless { (work / 32, work / 8) } else { (work, work / PROBE_PARTS) };
        Shares { local: (work as f64 * share) as u64, proof, probe }
    }

    fn explore(&mut self, local: &mut LocalSearch, work: u64) -> Result<(), Error> {
        let (limits, enough) = (self.limits(), self.goal.map(|goal| self.record.bounds[goal]));
        let found = local.round(self.run, work, &limits, self.record.labels(), enough);
        self.offer(found, &limits)
    }

    /// Takes the best of some numberings that were found within `limits`.
    fn offer(&mut self, found: Vec<Vec<i64>>, limits: &[i128]) -> Result<(), Error> {
        for labels in found {
            let new = Scored::found(self.instance, limits, labels)?;
            let Some(goal) = self.goal else {
                self.record.best.get_or_insert(new);
                continue;
            };
            let old = self.record.costs();
            let earlier = rank(self.instance.problem, &new.costs[..goal], old);
            if earlier.then(new.costs[goal].cmp(&old[goal])).is_lt() {
                (self.record.best, self.work_at_last_gain) = (Some(new), self.work);
                // A gain on an earlier goal may raise this one's cutoff past what was ruled out.
                if earlier.is_lt() {
                    self.proof.restart(self.tree);
                    (self.probe, self.cores) = (Probe::new(self.tree, limits.len()), None);
                }
            }
        }
        Ok(())
    }

    fn prove(&mut self, work: u64) -> Result<(), Error> {
        let limits = self.limits();
        let (found, _) = self.proof.round(self.tree, self.run, &limits, work);
        self.offer(found, &limits)?;
        if self.proof.is_done() {
            match self.goal {
                Some(goal) => self.record.bounds[goal] = self.record.costs()[goal],
                None => self.record.empty = self.record.best.is_none(),
            }
        }
        Ok(())
    }

    fn argue(&mut self) {
        let (instance, limits) = (self.instance, self.limits());
        let Some(goal) = self.goal else {
            self.record.empty =
                instance.has_puzzle_rules() && refutation(instance.problem, &[]).is_some();
            return;
        };
        let (objective, bound) = (&instance.goals()[goal], &mut self.record.bounds[goal]);
        if objective.minimises_highest() || objective.minimised_measure() == Some(Measure::Worst) {
            let raised =
                raised_bound(instance.problem, &limits[instance.rule_limits.len()..], *bound);
            *bound = objective.round_up(instance, raised);
        }
    }

    fn trace_contours(&mut self, work: u64) {
        if let (Some(goal), Some(contours)) = (self.goal, &mut self.contours) {
            let (cost, bound) = (self.record.costs()[goal], &mut self.record.bounds[goal]);
            contours.round(self.run, bound, cost, work);
        }
    }

    fn find_cores(&mut self, work: u64) -> Result<(), Error> {
        let (Some(goal), limits) = (self.goal, self.limits()) else { return Ok(()) };
        self.cores = self.cores.take().or_else(|| Cores::new(self.tree, &limits));
        let (cost, bound) = (self.record.costs()[goal], &mut self.record.bounds[goal]);
        let found = self.cores.as_mut().and_then(|cores| cores.round(self.run, bound, cost, work));
        self.offer(Vec::from_iter(found), &limits)
    }

    /// It is done once, in the round by which the stage has done as much work as it takes.
    fn bound_by_inverse(&mut self, work: u64) {
        let due = absolute_bound_work(self.instance).map(|due| due.max(4 * PROBE_FROM));
        let Some(goal) = self
            .goal
            .filter(|_| due.is_some_and(|due| (self.work..self.work + work).contains(&due)))
        else {
            return;
        };
        let (objective, bound) = (&self.instance.goals()[goal], &mut self.record.bounds[goal]);
        if objective.minimised_measure() == Some(Measure::Absolute) {
            *bound = objective
                .round_up(self.instance, absolute_bound(self.instance, &objective.weights))
                .max(*bound);
        }
    }

    fn raise_bound(&mut self, work: u64) -> Result<(), Error> {
        let (Some(goal), limits) = (self.goal, self.limits()) else { return Ok(()) };
        let found =
            self.probe.round(self.tree, self.run, &limits, &mut self.record.bounds[goal], work);
        self.offer(found, &limits)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Options;
    use crate::bound_tests::problem;
    use crate::instance::Formulation;

    #[test]
    fn the_first_perfect_d120_is_good_on_its_next_goal_before_that_gets_any_work() {
        let problem = problem("d120", "1..120", "opposite", "", "vertex:squared,neighbor:squared");
        let instance = Instance::new(Formulation::new(&problem)).unwrap();
        for seed in 0..3 {
            let options = Options { seed, time_limit: None, ..Options::default() };
            let (tree, run) = (Tree::new(&instance, None), Run::new(&options));
            let mut record = Record::at_root(&instance, None);
            for goal in [None, Some(0)] {
                Stage::new(&tree, &run, goal, &mut record).search(None).unwrap();
            }
            // The best known is about 45,000, and a perfect die at random has ten times that.
            let values =
                record.goals(&problem).into_iter().map(|goal| goal.value.unwrap().to_f64());
            assert!(matches!(Vec::from_iter(values)[..], [0.0, ..90_000.0]), "seed {seed}");
        }
    }
}
