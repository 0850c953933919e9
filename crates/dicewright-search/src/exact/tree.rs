//! The ways to search one instance, and what they share.

use std::cmp::Ordering;
use std::sync::OnceLock;

use dicewright_core::{Measure, Place, Quantity, Symmetry};
use itertools::Itertools;

use super::bounds::assignment::MAX_SIZE;
use super::bounds::odds_table::{OddsPlan, OddsTable};
use super::bounds::ranges::MAX_BISECTED_SLOTS;
use super::bounds::relaxation::MAX_BISECTED_ROWS;
use super::propagation::Network;
use super::schedule::walk::Partition;
use super::slot_plan::SlotPlan;
use super::trees::path_tree::PathPlan;
use crate::Shard;
use crate::instance::{Instance, Objective};
use crate::part::hash;

/// About how many subtrees each shard should get for the parts to come out even.
const SUBTREES_PER_SHARD: f64 = 20_000.0;

/// A way to search. The first three split into the same shards, and keep the same numbering of
/// each class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Slots in a fixed order, under bounds on sums of squares.
    Ellipsoid,
    /// Slots in that order, under propagation.
    PropagationInOrder,
    /// Whatever propagation leaves most constrained.
    Propagation,
    /// Labels from the highest down, under propagation. It keeps those numberings too.
    PropagationFromTop,
    /// Ranges of labels, halved under a Lagrangian bound. It keeps those numberings too.
    Bisection,
    /// Labels from the highest down, under bounds on the odds.
    Odds,
    /// Labels from the highest down, each next to the one before.
    Path,
}

/// The search tree of an instance, or one shard's part of it. Each plan is made on first use.
pub(crate) struct Tree<'a> {
    pub(crate) instance: &'a Instance<'a>,
    pub(crate) group: Vec<Symmetry>,
    /// It fixes the order of a list, and how shards split.
    pub(crate) main_method: Method,
    pub(super) partition: Option<Partition>,
    slot_plan: OnceLock<SlotPlan>,
    path_plan: OnceLock<PathPlan>,
    odds_plan: OnceLock<OddsPlan>,
    pub(super) odds_table: OnceLock<OddsTable>,
    network: OnceLock<Network>,
    guard_network: OnceLock<Network>,
}

pub(super) fn minimises_odds(objective: &Objective) -> bool {
    objective.expression.quantity == Quantity::Odds && !objective.expression.maximised
}

impl<'a> Tree<'a> {
    pub(crate) fn new(instance: &'a Instance, shard: Option<Shard>) -> Self {
        Self::with_group(instance, instance.problem.symmetries(), shard)
    }

    /// `group` must keep all that the instance demands.
    pub(crate) fn with_group(
        instance: &'a Instance,
        group: Vec<Symmetry>,
        shard: Option<Shard>,
    ) -> Self {
        let main_method = match instance.objectives.first() {
            _ if instance.formulation.spindown => Method::Path,
            Some(first) if minimises_odds(first) => Method::Odds,
            _ if suits_ellipsoid(instance, &instance.objectives) => Method::Ellipsoid,
            _ => Method::PropagationInOrder,
        };
        let partition = shard.map(|shard| {
            let free = instance.free_slots().count();
            // Bounds and symmetry leave about half of the choices near the root.
            let (fixed, choices) = match main_method {
                Method::Path => (0, 0),
                Method::Odds => (0, free),
                Method::Ellipsoid
                | Method::PropagationInOrder
                | Method::Propagation
                | Method::PropagationFromTop
                | Method::Bisection => (instance.slots() - free, instance.values.len().min(free)),
            };
            let branching = (choices as f64 / 2.0).max(2.0);
            let subtrees = SUBTREES_PER_SHARD * f64::from(shard.of());
            let depths = std::iter::successors(Some(1.0), |count| Some(count * branching));
            let depth = fixed + depths.take_while(|&count| count < subtrees).count();
            Partition { shard, depth: depth.min(instance.slots() - 1) }
        });
        Self {
            instance,
            group,
            main_method,
            partition,
            slot_plan: OnceLock::new(),
            path_plan: OnceLock::new(),
            odds_plan: OnceLock::new(),
            odds_table: OnceLock::new(),
            network: OnceLock::new(),
            guard_network: OnceLock::new(),
        }
    }

    /// The methods that are worth a share of the work while the first `capped` objectives have
    /// limits. Which is fastest is hard to foretell, so they race.
    pub(crate) fn methods(&self, capped: usize) -> Vec<Method> {
        let (instance, objectives) = (self.instance, &self.instance.objectives[..capped]);
        let is_whole = self.partition.is_none();
        let only_odds =
            self.main_method == Method::Odds && capped == 1 && !instance.has_puzzle_rules();
        if self.main_method == Method::Path
            || only_odds
            || self.main_method == Method::Odds && !is_whole
        {
            return vec![self.main_method];
        }
        let goals = &objectives[instance.rule_limits.len()..];
        let propagates = |goal: &Objective| match goal.expression.quantity {
            Quantity::Deviation(Measure::Squared) | Quantity::Moment | Quantity::Odds => false,
            Quantity::Deviation(Measure::Absolute) => goal.expression.maximised,
            Quantity::Deviation(Measure::Worst) | Quantity::Highest | Quantity::Clashes => true,
            Quantity::Deviation(Measure::Misses) => goal.expression.maximised,
        };
        if let ([_], [only]) = (objectives, goals)
            && only.minimised_measure() == Some(Measure::Worst)
            && only.weights.iter().all(|&(row, _)| instance.rows[row].terms.len() <= 2)
        {
            return vec![Method::Propagation];
        }
        let by_ellipsoid = suits_ellipsoid(instance, objectives);
        [
            (Method::Odds, is_whole && objectives.iter().any(minimises_odds)),
            (Method::Ellipsoid, by_ellipsoid),
            (
                Method::Bisection,
                is_whole
                    && suits_bisection(instance, objectives, &[Measure::Absolute, Measure::Worst]),
            ),
            (
                Method::Propagation,
                !by_ellipsoid || instance.has_puzzle_rules() || goals.iter().any(propagates),
            ),
            (
                Method::PropagationFromTop,
                goals.iter().any(Objective::minimises_highest)
                    && !instance.has_repeats()
                    && !instance.has_spare(),
            ),
        ]
        .into_iter()
        .filter_map(|(method, is_useful)| is_useful.then_some(method))
        .collect()
    }

    /// How the work of a round is shared among some methods. Under a tight limit on `worst` the
    /// ellipsoid is far faster than bisection, and under a loose one it is good only for a bound.
    pub(crate) fn shares(&self, methods: &[Method], limits: &[i128], work: u64) -> Vec<u64> {
        let first = self.instance.objectives.first().and_then(Objective::minimised_measure);
        let is_contested = first == Some(Measure::Worst) && methods.contains(&Method::Bisection);
        let is_loose = is_contested && limits[0] >= 3 * i128::from(self.instance.step);
        let weight = |method: &Method| match method {
            Method::Bisection if is_contested && !is_loose => 0,
            Method::Bisection if is_loose => 7,
            Method::Ellipsoid if is_loose && limits.len() == 1 => 1,
            _ => 8,
        };
        let total: u64 = methods.iter().map(weight).sum();
        methods.iter().map(|method| work * weight(method) / total).collect()
    }

    /// Whether the slot tree may be cut into cells while the first `capped` objectives have limits.
    /// Cells rest on the assignment bound, and know nothing of shards or of propagation.
    pub(super) fn suits_cells(&self, capped: usize) -> bool {
        let instance = self.instance;
        self.partition.is_none()
            && instance.slots() <= MAX_SIZE
            && !(instance.has_repeats() || instance.has_puzzle_rules())
            && instance.objectives[..capped].iter().all(is_bounded_by_slots)
    }

    /// Whether bisection may take the place of the slot tree, for `squared` alone.
    pub(super) fn suits_bisected_squares(&self, capped: usize) -> bool {
        self.partition.is_none()
            && capped == 1
            && suits_bisection(self.instance, &self.instance.objectives, &[Measure::Squared])
    }

    /// The least work that is worth a branch of its own: well over what it takes to resume one.
    pub(super) fn least_budget(&self, method: Method) -> u64 {
        let resuming = (self.instance.slots() as u64).pow(2);
        match method {
            Method::Ellipsoid if !self.instance.has_puzzle_rules() => 4096 + resuming,
            Method::Path => 4096 + 16 * resuming,
            Method::Ellipsoid
            | Method::Odds
            | Method::Bisection
            | Method::Propagation
            | Method::PropagationFromTop
            | Method::PropagationInOrder => 16_384 + 64 * resuming,
        }
    }

    /// Two shards with the same hashes split the same tree in the same way: first of the order and
    /// the depth, and then of the symmetries and the rules that break them.
    pub(crate) fn hashes(&self) -> (String, String) {
        let (order, rules) = match self.main_method {
            Method::Path => {
                (self.path_plan().places.iter().map(|place| place.0).collect(), Vec::new())
            }
            Method::Odds => (Vec::new(), Vec::new()),
            Method::Ellipsoid
            | Method::PropagationInOrder
            | Method::Propagation
            | Method::PropagationFromTop
            | Method::Bisection => {
                let plan = self.slot_plan();
                let rules = plan.steps.iter().flat_map(|step| {
                    let ceilings =
                        step.ceilings.iter().map(|link| 2 * link.depth + usize::from(link.negated));
                    [step.start, step.end]
                        .into_iter()
                        .chain(ceilings)
                        .chain([usize::from(u16::MAX)])
                });
                (plan.order.iter().map(|slot| slot.0).collect(), rules.collect())
            }
        };
        let depth = self.partition.map_or(0, |partition| partition.depth);
        let split = order.into_iter().chain([depth, self.group.len()]);
        let images = self.group.iter().flat_map(|map| map.images.iter().map(|place| place.0));
        (hash(split.map(|word| word as u64)), hash(images.chain(rules).map(|word| word as u64)))
    }

    /// Which of two numberings, each given as the value of every place, a method keeps of a class
    /// and lists first: that one is the greater.
    #[inline]
    pub(crate) fn compare(
        &self,
        method: Method,
        first: impl Fn(Place) -> i64,
        second: impl Fn(Place) -> i64,
    ) -> Ordering {
        let by_label = |place: &dyn Fn(usize) -> Place| {
            let path = |value: &dyn Fn(Place) -> i64| {
                (0..self.instance.places()).sorted_by_key(|&choice| value(place(choice))).rev()
            };
            path(&first).cmp(path(&second))
        };
        match method {
            Method::Path => by_label(&|choice| self.path_plan().places[choice]),
            Method::Odds => by_label(&Place),
            Method::Ellipsoid
            | Method::PropagationInOrder
            | Method::Propagation
            | Method::PropagationFromTop
            | Method::Bisection => self.slot_plan().compare(self.instance, first, second),
        }
    }

    /// The places of each slot, in the order in which the slot tree fills them.
    pub(crate) fn places_in_order(&self) -> Vec<Place> {
        let (signed, plan) = (&self.instance.signed_slots, self.slot_plan());
        self.instance
            .all_places()
            .sorted_by_key(|&place| (plan.depth_of[signed[place].slot], -signed[place].sign))
            .collect()
    }

    pub(super) fn slot_plan(&self) -> &SlotPlan {
        self.slot_plan.get_or_init(|| SlotPlan::new(self.instance, &self.group))
    }

    pub(super) fn path_plan(&self) -> &PathPlan {
        self.path_plan.get_or_init(|| PathPlan::new(self.instance))
    }

    pub(super) fn odds_plan(&self, odds: &Objective) -> &OddsPlan {
        self.odds_plan.get_or_init(|| OddsPlan::new(self.instance, odds))
    }

    /// The constraints, with the slot plan's rules of symmetry.
    pub(super) fn network(&self) -> &Network {
        let plan = self.slot_plan();
        self.network.get_or_init(|| Network::new(self.instance, &plan.order, Some(plan)))
    }

    /// The constraints alone, for guarding a tree that breaks symmetry in its own way.
    pub(super) fn guard_network(&self) -> &Network {
        self.guard_network
            .get_or_init(|| Network::new(self.instance, &self.slot_plan().order, None))
    }
}

/// Whether the slot tree's own bounds see an objective.
pub(super) fn is_bounded_by_slots(objective: &Objective) -> bool {
    objective.is_its_form() || objective.minimised_measure().is_some()
}

/// Bisection bounds the first objective, and leaves the others to the check at a leaf.
fn suits_bisection(instance: &Instance, objectives: &[Objective], measures: &[Measure]) -> bool {
    objectives.first().is_some_and(|first| {
        first.minimised_measure().is_some_and(|measure| measures.contains(&measure))
            && first.weights.len() <= MAX_BISECTED_ROWS
    }) && instance.slots() <= MAX_BISECTED_SLOTS
        && !(instance.has_repeats() || instance.has_puzzle_rules() || instance.formulation.apart)
}

/// The slot tree needs squares to bound, unless there is nothing to propagate either.
fn suits_ellipsoid(instance: &Instance, objectives: &[Objective]) -> bool {
    let is_plain = objectives.is_empty() && !instance.has_puzzle_rules();
    !instance.has_spare() && (is_plain || objectives.iter().any(Objective::caps_squares))
}
