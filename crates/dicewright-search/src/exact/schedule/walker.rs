//! A search in progress by one method, and a race between several.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::frontier::{Branch, Frontier};
use crate::exact::bounds::ellipsoid::Ellipsoid;
use crate::exact::bounds::odds_table::OddsTable;
use crate::exact::bounds::weights::usual_weights;
use crate::exact::pruned::Pruned;
use crate::exact::tree::{Method, Tree, minimises_odds};
use crate::run::Run;

/// The table of odds is built once the search has done one unit of work for this many of its sets.
const SETS_PER_WORK: u64 = 32;

/// A race that has done this much work is worth a search for the sharpest ellipsoid.
const SHARPEN_AFTER: u64 = 2_000_000;

/// After this much, it is worth the estimates that tell whether cells or bisection would pay.
const CELLS_AFTER: u64 = 40_000_000;

/// The estimates for those are often too low by these factors, as they miss a few large trees.
const DOUBT_OF_CELLS: f64 = 5.0;
const DOUBT_OF_BISECTION: f64 = 2.5;

/// Weeks of work. An estimate need go no further.
const ENDLESS: f64 = 1e14;

pub(crate) struct Walker<T> {
    pub(crate) frontier: Frontier<T>,
    method: Method,
    /// It is kept for as long as the limits leave it nearly right.
    ellipsoid: Option<Arc<Ellipsoid>>,
    work: u64,
    /// The limits that the ellipsoid was last sharpened for, and whether it might have cells.
    sharpened_for: Option<(Vec<i128>, bool)>,
    is_sharp: bool,
}

impl<T: Default + Send> Walker<T> {
    pub(crate) fn new(tree: &Tree, method: Method) -> Self {
        Self {
            frontier: Frontier::new(tree.least_budget(method)),
            method,
            ellipsoid: None,
            work: 0,
            sharpened_for: None,
            is_sharp: false,
        }
    }

    /// Shares about `work` among its branches, and returns what they used.
    pub(crate) fn round(
        &mut self,
        tree: &Tree,
        run: &Run,
        limits: &[i128],
        work: u64,
        walk: impl Fn(&Pruned, &mut Branch<T>, u64) + Sync,
    ) -> u64 {
        if work == 0 {
            return 0;
        }
        self.work += work;
        match self.method {
            Method::Ellipsoid => self.fit_ellipsoid(tree, limits),
            Method::Odds => self.build_table(tree, run, limits.len()),
            Method::Propagation
            | Method::PropagationFromTop
            | Method::PropagationInOrder
            | Method::Bisection
            | Method::Path => {}
        }
        let pruned = Pruned::new(tree, run, self.method, limits.to_vec(), self.ellipsoid.clone());
        self.frontier.round(run, work, |branch, budget| walk(&pruned, branch, budget))
    }

    fn fit_ellipsoid(&mut self, tree: &Tree, limits: &[i128]) {
        if self.is_sharp {
            return;
        }
        let (weights, order) = (usual_weights(tree.instance, limits), &tree.slot_plan().order);
        if !self.ellipsoid.as_ref().is_some_and(|ellipsoid| ellipsoid.suits(&weights)) {
            self.ellipsoid = Some(Arc::new(Ellipsoid::new(tree.instance, order, weights)));
        }
    }

    /// Takes the sharpest ellipsoid for the limits, or bisection, if that promises to end sooner
    /// than going on from the work that is `spent`.
    fn sharpen(&mut self, tree: &Tree, run: &Run, limits: &[i128], spent: u64) {
        let is_due = spent >= SHARPEN_AFTER + 8 * (tree.instance.slots() as u64).pow(3);
        let has_cells = spent >= CELLS_AFTER && tree.suits_cells(limits.len());
        let case = Some((limits.to_vec(), has_cells));
        if self.method != Method::Ellipsoid || !is_due || self.sharpened_for == case {
            return;
        }
        self.sharpened_for = case;
        let order = &tree.slot_plan().order;
        let sharpest = Ellipsoid::sharpest(tree.instance, order, limits, has_cells).map(Arc::new);
        if sharpest.as_ref().is_some_and(|sharpest| sharpest.valley.is_none()) {
            return self.start_with(tree, sharpest);
        }
        let may_bisect = has_cells && tree.suits_bisected_squares(limits.len());
        let rivals =
            Vec::from_iter(sharpest.map(Some).into_iter().chain(may_bisect.then_some(None)));
        if rivals.is_empty() {
            return;
        }
        let estimate = |ellipsoid: &Option<Arc<Ellipsoid>>, most| {
            Pruned::new(tree, run, method_of(ellipsoid), limits.to_vec(), ellipsoid.clone())
                .estimated_work(most)
        };
        let left = estimate(&self.ellipsoid, ENDLESS) - spent as f64;
        let mut least = left;
        for rival in rivals.into_iter().filter(|_| left > spent as f64) {
            let doubt = if rival.is_some() { DOUBT_OF_CELLS } else { DOUBT_OF_BISECTION };
            let work = doubt * estimate(&rival, least / doubt);
            if work < least {
                least = work;
                self.start_with(tree, rival);
            }
        }
    }

    /// Starts again with an ellipsoid that it keeps, or by bisection. It may then meet an
    /// arrangement twice.
    pub(in crate::exact) fn start_with(&mut self, tree: &Tree, ellipsoid: Option<Arc<Ellipsoid>>) {
        (self.method, self.ellipsoid, self.is_sharp) = (method_of(&ellipsoid), ellipsoid, true);
        self.frontier = Frontier::new(tree.least_budget(self.method));
    }

    fn restart(&mut self, tree: &Tree) {
        if std::mem::take(&mut self.is_sharp) {
            (self.method, self.ellipsoid) = (Method::Ellipsoid, None);
        }
        self.frontier = Frontier::new(tree.least_budget(self.method));
        self.sharpened_for = None;
    }

    fn build_table(&self, tree: &Tree, run: &Run, capped: usize) {
        let Some(odds) = tree.instance.objectives[..capped].iter().find(|o| minimises_odds(o))
        else {
            return;
        };
        let plan = tree.odds_plan(odds);
        let is_due = plan.states.is_some_and(|states| states as u64 <= SETS_PER_WORK * self.work);
        if is_due
            && tree.odds_table.get().is_none()
            && let Some(table) = OddsTable::new(tree.instance, plan, run)
        {
            tree.odds_table.get_or_init(|| table);
        }
    }
}

fn method_of(ellipsoid: &Option<Arc<Ellipsoid>>) -> Method {
    if ellipsoid.is_some() { Method::Ellipsoid } else { Method::Bisection }
}

/// Every useful method, looking for ever better numberings. Each covers the whole tree, so the
/// first to finish has proven that there are no more.
pub(crate) struct Race {
    /// Each branch holds the best arrangement that it has met in this round.
    walkers: Vec<Walker<Option<Vec<i64>>>>,
    /// The work since it last started.
    spent: u64,
}

impl Race {
    /// For lists of `capped` limits.
    pub(crate) fn new(tree: &Tree, capped: usize) -> Self {
        Self {
            walkers: tree
                .methods(capped)
                .into_iter()
                .map(|method| Walker::new(tree, method))
                .collect(),
            spent: 0,
        }
    }

    pub(crate) fn restart(&mut self, tree: &Tree) {
        self.walkers.iter_mut().for_each(|walker| walker.restart(tree));
        self.spent = 0;
    }

    pub(crate) fn is_done(&self) -> bool {
        self.walkers.iter().any(|walker| walker.frontier.is_done())
    }

    /// Spends up to `work` under limits that never rise. It returns the labels of the best
    /// numbering that each branch found, and the work used.
    pub(crate) fn round(
        &mut self,
        tree: &Tree,
        run: &Run,
        limits: &[i128],
        work: u64,
    ) -> (Vec<Vec<i64>>, u64) {
        let instance = tree.instance;
        let goal = instance.objectives[instance.rule_limits.len()..limits.len()].last();
        let keep = |found: &mut Option<Vec<i64>>, arrangement: &[i64]| {
            *found = Some(arrangement.to_vec());
            ControlFlow::Break(())
        };
        let methods = Vec::from_iter(self.walkers.iter().map(|walker| walker.method));
        let (mut all, mut used) = (Vec::new(), 0);
        for (walker, share) in self.walkers.iter_mut().zip(tree.shares(&methods, limits, work)) {
            walker.sharpen(tree, run, limits, self.spent);
            used += walker.round(tree, run, limits, share, |pruned, branch, budget| {
                pruned.walk(branch, budget, keep);
                // The branch goes on under a limit of its own, and the others hear of it later.
                while let (Some(goal), Some(found)) = (goal, &branch.found)
                    && branch.work() < budget
                    && !branch.is_done()
                {
                    let cutoff = goal.improving_on(instance, goal.cost(instance, found));
                    pruned.with_last_limit(cutoff).walk(branch, budget - branch.work(), keep);
                }
            });
            walker
                .frontier
                .harvest(|found| all.extend(found.map(|found| instance.labels_of(&found))));
            if walker.frontier.is_done() {
                break;
            }
        }
        self.spent += used;
        (all, used)
    }
}
