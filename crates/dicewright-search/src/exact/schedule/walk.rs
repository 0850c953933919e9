//! Depth-first search that can pause, resume and hand over part of its work.

use std::ops::ControlFlow;

use dicewright_core::MAX_FACES;

use crate::Shard;
use crate::fingerprint::fingerprint;
use crate::index::{Level, Slot};

/// A position in a search tree. Choices are numbers, and are tried from high to low.
pub(crate) trait Cursor {
    /// Makes the highest choice under `below` at `depth` that the bounds allow.
    fn advance(&mut self, depth: usize, below: u32) -> Option<u32>;

    /// Takes back the last choice.
    fn retreat(&mut self, depth: usize, choice: u32);

    /// What the choice just made at `depth` has placed, if it placed a label.
    fn placed(&self, depth: usize) -> Option<(Slot, Level)>;

    /// The arrangement, once every depth has its choice.
    fn arrangement(&mut self) -> &[i64];

    fn effort(&self) -> Effort;
}

/// What a search has spent.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    /// Choices that were tried, whether or not a bound then cut them off.
    pub(crate) nodes: u64,
    /// Nodes, plus dearer steps at their cost in nodes. Budgets count this and never time, so
    /// that runs repeat.
    pub(crate) work: u64,
}

impl std::ops::AddAssign for Effort {
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.work += other.work;
    }
}

/// A stretch of a tree: everything after `path` that keeps its first `root` choices.
#[derive(Clone, Debug)]
pub(crate) struct Task {
    root: usize,
    /// The choices made, and last, the choice to go on below. Empty once the task is done.
    path: Vec<u32>,
}

/// Gives each subtree at one depth to one shard, by a hash of the choices above it.
#[derive(Clone, Copy)]
pub(crate) struct Partition {
    pub(crate) shard: Shard,
    pub(crate) depth: usize,
}

impl Partition {
    fn owns(&self, path: &[u32]) -> bool {
        let hash = fingerprint(path.iter().map(|&choice| choice.into()));
        hash % u64::from(self.shard.of()) + 1 == u64::from(self.shard.index())
    }
}

impl Task {
    pub(crate) fn whole() -> Self {
        Self { root: 0, path: vec![u32::MAX] }
    }

    pub(crate) fn is_done(&self) -> bool {
        self.path.is_empty()
    }

    /// The depth at which it can be split, if any. Shallower splits hand over more work.
    pub(crate) fn split_depth(&self) -> Option<usize> {
        (self.root + 1 < self.path.len()).then_some(self.root)
    }

    /// Keeps the subtree that it is in, and returns the rest, which comes after it in order.
    pub(crate) fn split(&mut self) -> Self {
        self.root += 1;
        Self { root: self.root - 1, path: self.path[..self.root].to_vec() }
    }

    /// Walks on until the task is done, the budget is spent, or `visit` breaks at a leaf.
    #[inline(always)]
    pub(crate) fn walk(
        &mut self,
        cursor: &mut (impl Cursor + ?Sized),
        height: usize,
        partition: Option<Partition>,
        budget: u64,
        visit: &mut dyn FnMut(&[i64]) -> ControlFlow<()>,
    ) -> Effort {
        // Until `depth` reaches this, the walk is retracing its path.
        let mut retraced = self.path.len() - 1;
        // A copy on the stack: the tasks' own paths share cache lines with each other.
        let mut path = [u32::MAX; MAX_FACES];
        path[..self.path.len()].copy_from_slice(&self.path);
        self.path.clear();
        let (mut depth, root) = (0, self.root);
        let mut leaves = 0;
        let mut stop_at = u64::MAX;
        let shard_depth = partition.map_or(usize::MAX, |partition| partition.depth);
        loop {
            let retracing = depth < retraced;
            let choice = cursor.advance(depth, path[depth] + u32::from(retracing));
            if retracing && choice == Some(path[depth]) {
                depth += 1;
                continue;
            }
            if stop_at == u64::MAX {
                // The limits may have tightened since the pause, and cut the path short.
                if depth < root {
                    break;
                }
                (retraced, stop_at) = (0, cursor.effort().work + budget);
            }
            let Some(choice) = choice else {
                if depth == root {
                    break;
                }
                depth -= 1;
                cursor.retreat(depth, path[depth]);
                continue;
            };
            path[depth] = choice;
            let mut pause = cursor.effort().work + leaves >= stop_at;
            if depth == shard_depth && partition.is_some_and(|p| !p.owns(&path[..=depth])) {
                cursor.retreat(depth, choice);
            } else if depth + 1 == height {
                leaves += height as u64;
                pause |= visit(cursor.arrangement()).is_break();
                cursor.retreat(depth, choice);
            } else {
                depth += 1;
                path[depth] = u32::MAX;
            }
            if pause {
                self.path.extend(&path[..=depth]);
                break;
            }
        }
        let effort = cursor.effort();
        Effort { work: effort.work + leaves, ..effort }
    }
}
