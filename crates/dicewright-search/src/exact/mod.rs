//! Exact search: visits one numbering of every class that keeps the rules and limits.

mod assignment;
mod face_plan;
mod face_tree;
mod frontier;
mod ledger;
mod levels;
mod lookahead;
mod path_tree;
mod payoff;
mod sphere;
#[cfg(test)]
mod tests;
mod walk;

use std::cmp::Ordering;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use dicewright_core::FaceMap;
use fearless_simd::{Level, dispatch};

use crate::Shard;
use crate::model::Model;
use face_plan::FacePlan;
use face_tree::FaceCursor;
pub(crate) use frontier::{Branch, Frontier};
use ledger::Ledger;
use path_tree::{PathCursor, PathPlan};
use sphere::Sphere;
pub(crate) use walk::fingerprint;
use walk::{Effort, Partition};

/// About how many subtrees each shard should get for the parts to come out even.
const SUBTREES_PER_SHARD: f64 = 20_000.0;

enum Plan {
    Faces(FacePlan),
    Path(PathPlan),
}

/// The search tree of a problem, or one shard's part of it.
pub(crate) struct Tree<'a> {
    pub(crate) model: &'a Model<'a>,
    pub(crate) group: Vec<FaceMap>,
    plan: Plan,
    partition: Option<Partition>,
    last_sphere: Mutex<Option<Arc<Sphere>>>,
}

/// A tree with the bounds that a list of limits gives it.
pub(crate) struct Pruned<'a> {
    tree: &'a Tree<'a>,
    limits: Vec<i128>,
    bounds: Option<(Arc<Sphere>, Ledger)>,
}

impl<'a> Tree<'a> {
    pub(crate) fn new(model: &'a Model, shard: Option<Shard>) -> Self {
        let group = model.problem.symmetries();
        let plan = match model.spindown {
            true => Plan::Path(PathPlan::new(model)),
            false => Plan::Faces(FacePlan::new(model, &group)),
        };
        let partition = shard.map(|shard| {
            let (fixed, branching) = match plan {
                Plan::Path(_) => (0, 2.0),
                Plan::Faces(_) => {
                    let free = model.free_slots().count();
                    // Bounds and symmetry leave about half of the choices near the root.
                    (model.slots() - free, (model.values.len().min(free) as f64 / 2.0).max(2.0))
                }
            };
            let subtrees = SUBTREES_PER_SHARD * f64::from(shard.of());
            let depths = std::iter::successors(Some(1.0), |count| Some(count * branching));
            let depth = fixed + depths.take_while(|&count| count < subtrees).count();
            Partition { shard, depth: depth.min(model.slots() - 1) }
        });
        Self { model, group, plan, partition, last_sphere: Mutex::default() }
    }

    /// The least work that is worth a branch of its own: well over what it takes to resume one.
    fn least_budget(&self) -> u64 {
        let resuming = (self.model.slots() as u64).pow(2);
        4096 + if self.model.spindown { 16 * resuming } else { resuming }
    }

    /// Two shards with the same fingerprint split the same tree in the same way.
    pub(crate) fn fingerprint(&self) -> u64 {
        let order = match &self.plan {
            Plan::Faces(plan) => &plan.order,
            Plan::Path(plan) => &plan.faces,
        };
        let depth = self.partition.map_or(0, |partition| partition.depth);
        fingerprint(order.iter().chain([&depth, &self.group.len()]).map(|&word| word as u64))
    }

    pub(crate) fn pruned(&'a self, limits: Vec<i128>) -> Pruned<'a> {
        let Plan::Faces(plan) = &self.plan else {
            return Pruned { tree: self, limits, bounds: None };
        };
        let weights = Sphere::weights(self.model, &limits);
        let mut last = crate::run::lock(&self.last_sphere);
        last.take_if(|sphere| !sphere.suits(&weights));
        let build = || Arc::new(Sphere::new(self.model, &plan.order, weights));
        self.pruned_with(last.get_or_insert_with(build).clone(), plan, limits)
    }

    fn pruned_with(
        &'a self,
        sphere: Arc<Sphere>,
        plan: &FacePlan,
        limits: Vec<i128>,
    ) -> Pruned<'a> {
        let ledger = Ledger::new(self.model, plan, &limits, &sphere.weights);
        Pruned { tree: self, limits, bounds: Some((sphere, ledger)) }
    }

    /// Which of two numberings, each given as the value of every face, the search meets first:
    /// that one is the greater.
    #[inline]
    pub(crate) fn compare(
        &self,
        first: impl Fn(usize) -> i64,
        second: impl Fn(usize) -> i64,
    ) -> Ordering {
        match &self.plan {
            Plan::Faces(plan) => plan.compare(self.model, first, second),
            Plan::Path(plan) => plan.compare(first, second),
        }
    }
}

impl Pruned<'_> {
    pub(crate) fn model(&self) -> &Model<'_> {
        self.tree.model
    }

    /// The same tree under a lower last limit. It shares this one's sphere.
    pub(crate) fn with_last_limit(&self, limit: i128) -> Self {
        let mut limits = self.limits.clone();
        limits.pop();
        limits.push(limit);
        match (&self.bounds, &self.tree.plan) {
            (Some((sphere, _)), Plan::Faces(plan)) => {
                self.tree.pruned_with(sphere.clone(), plan, limits)
            }
            _ => Self { tree: self.tree, limits, bounds: None },
        }
    }

    /// Walks a branch for about `budget` work, and visits each arrangement that keeps the limits.
    /// With repeated labels, a class may be visited more than once.
    pub(crate) fn walk<T>(
        &self,
        branch: &mut Branch<T>,
        budget: u64,
        mut visit: impl FnMut(&mut T, &[i64]) -> ControlFlow<()>,
    ) {
        let (model, found) = (self.tree.model, &mut branch.found);
        // The bounds only discard. This exact check is what accepts.
        let mut checked = |arrangement: &[i64]| match model.within(&self.limits, arrangement) {
            true => visit(found, arrangement),
            false => ControlFlow::Continue(()),
        };
        branch.effort +=
            self.walk_task(&mut branch.task, &mut branch.payoffs, budget, &mut checked);
    }

    fn walk_task(
        &self,
        task: &mut walk::Task,
        payoffs: &mut Vec<payoff::Payoff>,
        budget: u64,
        visit: &mut dyn FnMut(&[i64]) -> ControlFlow<()>,
    ) -> Effort {
        let Tree { model, group, plan, partition, .. } = self.tree;
        let height = model.slots();
        payoffs.resize(height, payoff::Payoff::NEW);
        match (plan, &self.bounds) {
            (Plan::Faces(plan), Some((sphere, ledger))) if model.values.len() <= 64 => {
                let mut cursor = FaceCursor::<1>::new(model, plan, sphere, ledger, payoffs);
                dispatch!(Level::new(), _simd => task.walk(&mut cursor, height, *partition, budget, visit))
            }
            (Plan::Faces(plan), Some((sphere, ledger))) if model.values.len() <= 128 => {
                let mut cursor = FaceCursor::<2>::new(model, plan, sphere, ledger, payoffs);
                task.walk(&mut cursor, height, *partition, budget, visit)
            }
            (Plan::Faces(plan), Some((sphere, ledger))) => {
                const WORDS: usize = dicewright_core::MAX_FACES.div_ceil(64);
                let mut cursor = FaceCursor::<WORDS>::new(model, plan, sphere, ledger, payoffs);
                task.walk(&mut cursor, height, *partition, budget, visit)
            }
            (Plan::Path(plan), _) => {
                let mut cursor = PathCursor::new(model, plan, group, &self.limits);
                task.walk(&mut cursor, height, *partition, budget, visit)
            }
            (Plan::Faces(_), None) => unreachable!("a tree of slots is always given its bounds"),
        }
    }
}
