//! A tree with the bounds that a method and a list of limits give it.

use std::ops::ControlFlow;
use std::sync::Arc;

use dicewright_core::{MAX_FACES, Quantity};
use fearless_simd::{Level, dispatch};

use super::bounds::ellipsoid::Ellipsoid;
use super::bounds::payoff::Payoff;
use super::bounds::row_bounds::RowBounds;
use super::propagation::{Engine, Guard, Guarded, PropagationCursor};
use super::schedule::estimate::estimated_work;
use super::schedule::frontier::Branch;
use super::schedule::walk::{Cursor, Effort, Task};
use super::tree::{Method, Tree, is_bounded_by_slots, minimises_odds};
use super::trees::bisection::{BisectionCursor, DEPTHS_PER_SLOT};
use super::trees::cell_tree::CellCursor;
use super::trees::odds_tree::OddsCursor;
use super::trees::path_tree::PathCursor;
use super::trees::slot_tree::SlotCursor;
use crate::instance::Objective;
use crate::run::{Halt, Run};

const MOST_WORDS: usize = MAX_FACES.div_ceil(64);

type Visit<'a> = &'a mut dyn FnMut(&[i64]) -> ControlFlow<()>;

pub(crate) struct Pruned<'a> {
    pub(crate) tree: &'a Tree<'a>,
    run: &'a Run<'a>,
    pub(crate) method: Method,
    limits: Vec<i128>,
    bounds: Option<(Arc<Ellipsoid>, RowBounds)>,
}

impl<'a> Pruned<'a> {
    /// `ellipsoid` is given for the method of that name, and for no other.
    pub(super) fn new(
        tree: &'a Tree,
        run: &'a Run,
        method: Method,
        limits: Vec<i128>,
        ellipsoid: Option<Arc<Ellipsoid>>,
    ) -> Self {
        let bounds = ellipsoid.map(|ellipsoid| {
            let rows = RowBounds::new(tree.instance, tree.slot_plan(), &limits, &ellipsoid.weights);
            (ellipsoid, rows)
        });
        Self { tree, run, method, limits, bounds }
    }

    /// The same tree under a lower last limit. It shares this one's ellipsoid.
    pub(crate) fn with_last_limit(&self, limit: i128) -> Self {
        let limits = [&self.limits[..self.limits.len() - 1], &[limit]].concat();
        Self::new(
            self.tree,
            self.run,
            self.method,
            limits,
            self.bounds.as_ref().map(|bounds| bounds.0.clone()),
        )
    }

    /// Walks a branch for about `budget` work, and visits each arrangement that keeps the limits.
    /// With repeated labels, a class may be visited more than once.
    pub(crate) fn walk<T>(
        &self,
        branch: &mut Branch<T>,
        budget: u64,
        mut visit: impl FnMut(&mut T, &[i64]) -> ControlFlow<()>,
    ) {
        let (instance, found) = (self.tree.instance, &mut branch.found);
        // The bounds only discard. This exact check is what accepts.
        let mut checked = |arrangement: &[i64]| match instance.within(&self.limits, arrangement) {
            true => visit(found, arrangement),
            false => ControlFlow::Continue(()),
        };
        let (halt, start) = (Halt::new(self.run), branch.task.clone());
        branch.effort +=
            self.walk_task(&mut branch.task, &mut branch.payoffs, budget, &halt, &mut checked);
        // A halted walk skips what it has not ruled out. The run is over, so none is met twice.
        if halt.is_raised() {
            branch.task = start;
        }
    }

    /// About how much work the whole walk takes, for bisection or a slot tree that suits cells. It stops
    /// counting past `most`.
    pub(super) fn estimated_work(&self, most: f64) -> f64 {
        let is_enough = |work| work > most || self.run.is_over();
        let (instance, plan) = (self.tree.instance, self.tree.slot_plan());
        let Some((ellipsoid, rows)) = &self.bounds else {
            let mut cursor = BisectionCursor::new(instance, plan, self.limits[0]);
            let height = DEPTHS_PER_SLOT * instance.slots();
            return estimated_work(&mut cursor, height, &is_enough);
        };
        let mut payoffs = vec![Payoff::ALWAYS; instance.slots()];
        let mut slots = SlotCursor::<1>::new(instance, plan, ellipsoid, rows, &mut payoffs);
        match &ellipsoid.valley {
            None => estimated_work(&mut slots, instance.slots(), &is_enough),
            Some(valley) => {
                let height = valley.cuts.len() + instance.slots();
                estimated_work(&mut CellCursor::new(valley, slots), height, &is_enough)
            }
        }
    }

    fn walk_task(
        &self,
        task: &mut Task,
        payoffs: &mut Vec<Payoff>,
        budget: u64,
        halt: &Halt,
        visit: Visit,
    ) -> Effort {
        payoffs.resize(self.tree.instance.slots(), Payoff::NEW);
        if let Some((ellipsoid, rows)) = &self.bounds
            && let Some(valley) = &ellipsoid.valley
        {
            let (instance, plan) = (self.tree.instance, self.tree.slot_plan());
            let slots = SlotCursor::new(instance, plan, ellipsoid, rows, payoffs);
            let height = valley.cuts.len() + instance.slots();
            let mut cursor = CellCursor::new(valley, slots);
            return dispatch!(Level::new(), _simd => task.walk(&mut cursor, height, None, budget, visit));
        }
        match self.tree.instance.values.len() {
            ..=64 => self.walk_with::<1>(task, payoffs, budget, halt, visit),
            65..=128 => self.walk_with::<2>(task, payoffs, budget, halt, visit),
            _ => self.walk_with::<MOST_WORDS>(task, payoffs, budget, halt, visit),
        }
    }

    fn walk_with<const WORDS: usize>(
        &self,
        task: &mut Task,
        payoffs: &mut [Payoff],
        budget: u64,
        halt: &Halt,
        visit: Visit,
    ) -> Effort {
        let (tree, instance) = (self.tree, self.tree.instance);
        let (height, partition) = (instance.slots(), tree.partition);
        match (self.method, &self.bounds) {
            (Method::Ellipsoid, Some((ellipsoid, rows))) => {
                let mut cursor =
                    SlotCursor::<WORDS>::new(instance, tree.slot_plan(), ellipsoid, rows, payoffs);
                match self.guard::<WORDS>(halt, is_bounded_by_slots) {
                    None if WORDS == 1 => {
                        dispatch!(Level::new(), _simd => task.walk(&mut cursor, height, partition, budget, visit))
                    }
                    guard => self.walk_any(&mut cursor, guard, task, budget, visit),
                }
            }
            (Method::Ellipsoid, None) => unreachable!("a tree of slots is always given its bounds"),
            (Method::Propagation | Method::PropagationInOrder | Method::PropagationFromTop, _) => {
                let engine = Engine::<WORDS>::new(
                    instance,
                    tree.network(),
                    self.limits.iter().copied().enumerate().collect(),
                    halt,
                );
                let by_shard = partition.map_or(0, |partition| partition.depth + 1);
                let fixed =
                    if self.method == Method::PropagationInOrder { height } else { by_shard };
                let from_the_top = self.method == Method::PropagationFromTop;
                let mut cursor =
                    PropagationCursor::new(engine, &tree.slot_plan().order, fixed, from_the_top);
                self.walk_any(&mut cursor, None, task, budget, visit)
            }
            (Method::Bisection, _) => {
                let mut cursor = BisectionCursor::new(instance, tree.slot_plan(), self.limits[0]);
                self.walk_any(&mut cursor, None, task, budget, visit)
            }
            (Method::Odds, _) => {
                let index = instance.objectives.iter().position(minimises_odds).unwrap_or(0);
                let odds = &instance.objectives[index];
                let most = self
                    .limits
                    .get(index)
                    .map_or(f64::INFINITY, |&limit| (limit + 1) as f64 * odds.tick);
                let mut cursor = OddsCursor::new(
                    instance,
                    tree.odds_plan(odds),
                    tree.odds_table.get(),
                    &tree.group,
                    most,
                );
                self.walk_any(
                    &mut cursor,
                    self.guard::<WORDS>(halt, |_| false),
                    task,
                    budget,
                    visit,
                )
            }
            (Method::Path, _) => {
                let mut cursor =
                    PathCursor::new(instance, tree.path_plan(), &tree.group, &self.limits);
                let guard =
                    self.guard::<WORDS>(halt, |objective| objective.minimised_measure().is_some());
                self.walk_any(&mut cursor, guard, task, budget, visit)
            }
        }
    }

    /// Propagation for the rules and limits that a method does not bound itself, if there are any.
    fn guard<'h, const WORDS: usize>(
        &'h self,
        halt: &'h Halt,
        is_bounded: impl Fn(&Objective) -> bool,
    ) -> Option<Box<dyn Guard + 'h>> {
        let instance = self.tree.instance;
        let propagates = |objective: &Objective| match objective.expression.quantity {
            Quantity::Deviation(_) | Quantity::Highest | Quantity::Clashes => {
                !is_bounded(objective)
            }
            Quantity::Moment | Quantity::Odds => false,
        };
        let limits = self.limits.iter().copied().enumerate();
        let limits: Vec<_> =
            limits.filter(|&(index, _)| propagates(&instance.objectives[index])).collect();
        let has_rules = instance.has_puzzle_rules()
            || instance.formulation.apart && self.method == Method::Odds;
        (has_rules || !limits.is_empty()).then(|| {
            Box::new(Engine::<WORDS>::new(instance, self.tree.guard_network(), limits, halt)) as _
        })
    }

    /// One copy of the walk serves every cursor but the hottest.
    #[inline(never)]
    fn walk_any(
        &self,
        cursor: &mut dyn Cursor,
        guard: Option<Box<dyn Guard + '_>>,
        task: &mut Task,
        budget: u64,
        visit: Visit,
    ) -> Effort {
        let depths = if self.method == Method::Bisection { DEPTHS_PER_SLOT } else { 1 };
        match guard {
            Some(guard) => self.walk_any(&mut Guarded { cursor, guard }, None, task, budget, visit),
            None => task.walk(
                cursor,
                depths * self.tree.instance.slots(),
                self.tree.partition,
                budget,
                visit,
            ),
        }
    }
}
