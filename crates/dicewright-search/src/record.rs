//! What a search has established. Every status, bound and proof is read from here.

use std::cmp::Ordering;

use dicewright_core::{Die, Goal, Problem};
use itertools::Itertools;
use num_bigint::BigUint;

use crate::exact::Tree;
use crate::instance::Instance;
use crate::part::{geometry_hash, hash, problem_hash, stored_offset};
use crate::{Error, GoalResult, Number, Options, Part, Solution, Status};

/// A numbering that has passed the plain scorer, with the cost that it gives each goal.
#[derive(Clone)]
pub(crate) struct Scored {
    pub(crate) die: Die,
    pub(crate) costs: Vec<i128>,
}

/// What is known of the tree, or the shard, that a search was given.
#[derive(Clone)]
pub(crate) struct Record {
    pub(crate) best: Option<Scored>,
    /// For each goal, a cost: nothing does better, and keeps up with `best` on earlier goals.
    pub(crate) bounds: Vec<i128>,
    /// Whether it is proven that there is no numbering.
    pub(crate) empty: bool,
}

impl Scored {
    pub(crate) fn new(problem: &Problem, labels: Vec<i64>) -> Result<Self, dicewright_core::Error> {
        let die = problem.accept(labels)?;
        Ok(Self { costs: problem.costs(&die), die })
    }

    /// Scores a numbering that the search found within `limits`. The search may have pruned with
    /// it already, so if the plain scorer disagrees, nothing can be claimed.
    pub(crate) fn found(
        instance: &Instance,
        limits: &[i128],
        labels: Vec<i64>,
    ) -> Result<Self, Error> {
        let disagree = |cause: String| {
            Error::Internal(format!("the search accepted {}, but {cause}", labels.iter().join(",")))
        };
        let scored =
            Self::new(instance.problem, labels.clone()).map_err(|e| disagree(e.to_string()))?;
        let arrangement = instance.arrangement_of(&labels);
        let goals = instance.goals().iter().zip(&limits[instance.rule_limits.len()..]);
        for ((goal, &limit), (&cost, name)) in
            goals.zip(scored.costs.iter().zip(instance.problem.goals()))
        {
            if cost > limit || cost != goal.cost(instance, &arrangement) {
                return Err(disagree(format!("the plain scorer gives {name} another value")));
            }
        }
        Ok(scored)
    }
}

impl Record {
    pub(crate) fn none_exists(problem: &Problem) -> Self {
        Self { best: None, bounds: vec![0; problem.goals().len()], empty: true }
    }

    /// What is known before any search.
    pub(crate) fn at_root(instance: &Instance, best: Option<Scored>) -> Self {
        let bounds = instance.goals().iter().map(|goal| goal.root_bound(instance)).collect();
        Self { best, bounds, empty: false }
    }

    /// The cost of each goal on the best numbering; none without one.
    pub(crate) fn costs(&self) -> &[i128] {
        self.best.as_ref().map_or(&[], |best| &best.costs)
    }

    pub(crate) fn labels(&self) -> Option<&[i64]> {
        self.best.as_ref().map(|best| best.die.labels())
    }

    /// The rules' limits, then limits that hold the first `goals` goals to their best costs.
    pub(crate) fn limits_holding(&self, instance: &Instance, goals: usize) -> Vec<i128> {
        let held = self.costs().iter().zip(&self.bounds).zip(instance.goals()).take(goals);
        let held = held.map(|((&cost, &bound), goal)| {
            let slack = goal.expression.tolerance;
            // Ties are measured from the proven least, so that they cannot creep upwards.
            slack + if cost <= bound + slack { cost.min(bound) } else { cost }
        });
        instance.rule_limits.iter().copied().chain(held).collect()
    }

    /// Whether no tolerance leaves the best numbering in doubt.
    pub(crate) fn is_sure(&self, problem: &Problem) -> bool {
        self.best.as_ref().is_none_or(|best| problem.settles(&best.die))
    }

    pub(crate) fn goals(&self, problem: &Problem) -> Vec<GoalResult> {
        let is_sure = self.is_sure(problem);
        let result = |(index, (&goal, &bound)): (usize, (&Goal, &i128))| {
            let (tolerance, cost) = (problem.tolerance(goal), self.costs().get(index));
            let value = self.best.as_ref().and_then(|best| best.die.value(goal));
            let proven = is_sure && cost.is_some_and(|&cost| cost <= bound + tolerance);
            // The true shape may do better than the rounded one, by the tolerance.
            let ticks = if tolerance > 0 {
                goal.signed(bound - tolerance).max(0)
            } else {
                goal.signed(bound)
            };
            let bound = value.filter(|_| proven).unwrap_or(problem.labels().value(goal, ticks));
            GoalResult { goal, value, bound, proven }
        };
        problem.goals().iter().zip(&self.bounds).enumerate().map(result).collect()
    }

    pub(crate) fn status(&self, problem: &Problem) -> Status {
        match self.best {
            Some(_) if self.is_sure(problem) && self.goals(problem).iter().all(|g| g.proven) => {
                Status::Optimal
            }
            Some(_) => Status::Feasible,
            None if self.empty => Status::Infeasible,
            None => Status::Unknown,
        }
    }

    pub(crate) fn is_finished(&self, problem: &Problem) -> bool {
        self.status(problem).is_proven()
    }

    /// Drops what one shard of several cannot claim for the whole problem.
    pub(crate) fn for_the_whole(&self, instance: &Instance, options: &Options) -> Self {
        match options.shard {
            Some(shard) if shard.of() > 1 => Self::at_root(instance, self.best.clone()),
            _ => self.clone(),
        }
    }

    pub(crate) fn solution(self, problem: &Problem, nodes: u64) -> Solution {
        let (status, goals) = (self.status(problem), self.goals(problem));
        Solution { status, die: self.best.map(|best| best.die), goals, nodes, part: None }
    }

    /// Its stored form, if the options ask for a shard. There is no tree if no search was needed.
    pub(crate) fn part(
        &self,
        problem: &Problem,
        tree: Option<&Tree>,
        options: &Options,
        nodes: u64,
    ) -> Option<Part> {
        let shard = options.shard?;
        let (split, symmetry) = tree.map_or_else(|| ("0".repeat(16), hash([])), Tree::hashes);
        let stored = |(&goal, &bound): (&Goal, &i128)| {
            Number(BigUint::from((bound + stored_offset(goal)).unsigned_abs()))
        };
        Some(Part {
            shard,
            problem: problem_hash(problem),
            geometry: Some(geometry_hash(problem)),
            split,
            symmetry: Some(symmetry),
            finished: self.is_finished(problem),
            seed: options.seed,
            start: options.start.clone(),
            best: self.labels().map(Vec::from),
            empty: self.empty,
            bounds: problem.goals().iter().zip(&self.bounds).map(stored).collect(),
            counts: None,
            nodes,
        })
    }
}

/// Orders two lists of costs: the first goal on which they differ decides.
pub(crate) fn rank(problem: &Problem, first: &[i128], second: &[i128]) -> Ordering {
    let mut pairs = problem.goals().iter().zip(first.iter().zip(second));
    let differing =
        pairs.find(|&(&goal, (a, b))| a != b && (a - b).abs() > problem.tolerance(goal));
    differing.map_or(Ordering::Equal, |(_, (a, b))| a.cmp(b))
}
