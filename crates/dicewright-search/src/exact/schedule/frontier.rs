//! The unsearched part of a tree, as branches that threads work on in rounds.
//!
//! Each branch gets a fixed budget of work in each round and hears nothing from the others until
//! the round ends. So what a search finds does not depend on the number of threads.

use itertools::Itertools;

use super::walk::{Effort, Task};
use crate::exact::bounds::payoff::Payoff;
use crate::run::Run;

/// The most branches at work in one round.
const MAX_WIDTH: usize = 256;

/// Finished branches wait while earlier ones still have findings to come. This caps them all.
const MAX_BRANCHES: usize = 4 * MAX_WIDTH;

/// A stretch of the tree, and what has been found in it.
pub(crate) struct Branch<T> {
    pub(crate) found: T,
    pub(crate) task: Task,
    pub(crate) payoffs: Vec<Payoff>,
    pub(crate) effort: Effort,
}

impl<T> Branch<T> {
    pub(crate) fn is_done(&self) -> bool {
        self.task.is_done()
    }

    /// The work that it has done in this round.
    pub(crate) fn work(&self) -> u64 {
        self.effort.work
    }
}

/// Its branches are in the order of the search.
pub(crate) struct Frontier<T> {
    pub(crate) branches: Vec<Branch<T>>,
    least_budget: u64,
}

impl<T: Default + Send> Frontier<T> {
    /// The whole tree. No branch is split off for less work than `least_budget`.
    pub(crate) fn new(least_budget: u64) -> Self {
        Self { branches: vec![Self::branch(Task::whole(), Vec::new())], least_budget }
    }

    fn branch(task: Task, payoffs: Vec<Payoff>) -> Branch<T> {
        Branch { found: T::default(), task, payoffs, effort: Effort::default() }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.branches.iter().all(Branch::is_done)
    }

    /// Shares about `work` among the branches, and returns what they used. `walk` gets each with
    /// its budget.
    pub(crate) fn round(
        &mut self,
        run: &Run,
        work: u64,
        walk: impl Fn(&mut Branch<T>, u64) + Sync,
    ) -> u64 {
        let width = ((work / self.least_budget) as usize).clamp(1, MAX_WIDTH);
        self.widen(width);
        let open = self.branches.iter_mut().filter(|branch| !branch.is_done()).collect_vec();
        let budget = work / width.max(open.len()) as u64 + 1;
        run.for_each(work, open, |branch| walk(branch, budget));
        let mut effort = Effort::default();
        self.branches.iter_mut().for_each(|branch| effort += std::mem::take(&mut branch.effort));
        run.add_nodes(effort.nodes);
        effort.work
    }

    /// Hands over every branch's findings, in order, and drops the finished branches.
    pub(crate) fn harvest(&mut self, mut take: impl FnMut(T)) {
        self.branches.iter_mut().for_each(|branch| take(std::mem::take(&mut branch.found)));
        self.branches.retain(|branch| !branch.is_done());
    }

    fn widen(&mut self, width: usize) {
        let open = self.branches.iter().filter(|branch| !branch.is_done()).count();
        for _ in 0..width.saturating_sub(open).min(MAX_BRANCHES - self.branches.len()) {
            let depths = self.branches.iter().map(|branch| branch.task.split_depth());
            let Some((_, index)) = depths.enumerate().filter_map(|(i, d)| Some((d?, i))).min()
            else {
                return;
            };
            let parent = &mut self.branches[index];
            let rest = Self::branch(parent.task.split(), parent.payoffs.clone());
            self.branches.insert(index + 1, rest);
        }
    }
}
