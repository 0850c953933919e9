//! The order in which slots are filled, and the rules that break symmetry along it.

use std::cmp::Ordering;

use dicewright_core::{Place, Symmetry};
use itertools::Itertools;
use nalgebra::DMatrix;

use super::levels::Grid;
use crate::index::{Level, Slot};
use crate::instance::{Instance, MAX_SPECTRAL_SLOTS, touching};

/// An earlier depth, and whether it is its value's negative that matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Link {
    pub(crate) depth: usize,
    pub(crate) negated: bool,
}

/// What holds at one depth, whatever the limits.
#[derive(Clone, Default)]
pub(crate) struct Step {
    /// The levels that the slot may take: from this one, up to but not including `end`.
    pub(crate) start: usize,
    pub(crate) end: usize,
    /// The slot's value is at most each of these. If a link is negated, its negative is.
    pub(crate) ceilings: Vec<Link>,
    /// Under the rule `apart`, the filled slots that touch this one.
    pub(crate) touches: Vec<Link>,
}

/// It depends on the problem alone, so all stages and shards of a search share one tree.
pub(crate) struct SlotPlan {
    /// The slot at each depth. Pinned slots come first.
    pub(crate) order: Vec<Slot>,
    pub(crate) depth_of: Vec<usize>,
    pub(crate) steps: Vec<Step>,
    pub(crate) grid: Grid,
}

impl SlotPlan {
    pub(crate) fn new(instance: &Instance, group: &[Symmetry]) -> Self {
        let order = most_determined_first(instance).into_iter().map(Slot).collect_vec();
        let depth_of = (0..order.len()).sorted_by_key(|&depth| order[depth]).collect_vec();
        let step = |&slot: &Slot| {
            let (start, end) =
                instance.pinned[slot].map_or((0, instance.values.len()), |Level(l)| (l, l + 1));
            Step { start, end, ..Step::default() }
        };
        let steps = order.iter().map(step).collect();
        let mut plan = Self { order, depth_of, steps, grid: Grid::new(instance) };
        plan.break_symmetry(instance, group);
        if instance.formulation.apart {
            for pair in touching(instance.problem) {
                let [a, b] = pair.map(|place| plan.link(instance, place));
                let link = Link { depth: a.depth.min(b.depth), negated: a.negated != b.negated };
                plan.steps[a.depth.max(b.depth)].touches.push(link);
            }
        }
        for step in &mut plan.steps {
            step.touches = step.touches.iter().copied().sorted().dedup().collect();
        }
        plan
    }

    fn link(&self, instance: &Instance, place: Place) -> Link {
        Link {
            depth: self.depth_of[instance.signed_slots[place].slot],
            negated: instance.signed_slots[place].sign < 0,
        }
    }

    /// Of each class, keeps the numbering that reads highest in the order of the slots.
    ///
    /// Sound because a symmetry that fixes the earlier places leaves their labels as they are, so
    /// it must not bring a higher label to the next place. With distinct labels one numbering of
    /// each class is left; with repeats, [`Self::compare`] settles the ties.
    fn break_symmetry(&mut self, instance: &Instance, group: &[Symmetry]) {
        let mut fixing = group.iter().collect_vec();
        for depth in instance.slots() - instance.free_slots().count()..instance.slots() {
            let place = instance.slot_places[self.order[depth]];
            let orbit = fixing.iter().map(|map| map.images[place]).sorted().dedup().collect_vec();
            // The highest of k free labels is at least the k-th lowest of them all.
            self.steps[depth].start = instance.level(instance.free_values[orbit.len() - 1]).0;
            for other in orbit.into_iter().filter(|&other| other != place) {
                let Link { depth: later, negated } = self.link(instance, other);
                if later == depth {
                    self.steps[depth].start = self.steps[depth].start.max(instance.level(0).0);
                } else {
                    self.steps[later].ceilings.push(Link { depth, negated });
                }
            }
            fixing.retain(|map| map.images[place] == place);
        }
        // No value passes the highest one, so a slot that must hold it limits nothing.
        let top = instance.values.len() - 1;
        let holds_top = self.steps.iter().map(|step| step.start == top).collect_vec();
        self.steps.iter_mut().for_each(|step| step.ceilings.retain(|link| !holds_top[link.depth]));
    }

    /// Which of two numberings the search meets first: that one is the greater.
    #[inline]
    pub(crate) fn compare(
        &self,
        instance: &Instance,
        first: impl Fn(Place) -> i64,
        second: impl Fn(Place) -> i64,
    ) -> Ordering {
        let places = self.order.iter().map(|&slot| instance.slot_places[slot]);
        places.clone().map(first).cmp(places.map(second))
    }
}

/// Takes next the slot whose value the earlier ones pin down best: the least conditional
/// variance, reading the rules and goals as a Gaussian. Ties go to the lower slot.
fn most_determined_first(instance: &Instance) -> Vec<usize> {
    const RULE_WEIGHT: f64 = 30.0;
    const LATER_GOAL_WEIGHT: f64 = 0.05;
    const PRIOR: f64 = 1e-3;
    const TIE: f64 = 1e-7;
    let slots = instance.slots();
    let mut waiting =
        (0..slots).sorted_by_key(|&slot| instance.pinned[slot].is_none()).collect_vec();
    if slots > MAX_SPECTRAL_SLOTS {
        return waiting;
    }
    let identity = DMatrix::<f64>::identity(slots, slots);
    let mut precision = &identity * PRIOR;
    for (index, objective) in instance.objectives.iter().enumerate() {
        let weight = match index.checked_sub(instance.rule_limits.len()) {
            Some(rank) => LATER_GOAL_WEIGHT.powi(rank as i32),
            None => RULE_WEIGHT,
        };
        let form = objective.form(instance);
        let mean_diagonal = (form.matrix.trace() / slots as f64).max(1e-6);
        precision += (&form.matrix - &identity * form.least) * (weight / mean_diagonal);
    }
    // Rules on sums and pairs have no form, but they too tie their places together.
    let (formulation, first) =
        (&instance.formulation, instance.objectives.iter().take(instance.rule_limits.len() + 1));
    let unformed = first
        .filter(|objective| !objective.caps_squares())
        .flat_map(|objective| objective.expression.valued().map(|(_, group)| group));
    let sums = formulation.value_rules.iter().flat_map(|rule| rule.groups).map(AsRef::as_ref);
    let pairs = formulation.pair_rules.iter().flat_map(|rule| &rule.pairs).map(|pair| &pair[..]);
    for terms in sums.chain(pairs).chain(unformed).map(|group| instance.terms(group)) {
        for (&(Slot(i), a), &(Slot(j), b)) in terms.iter().cartesian_product(&terms) {
            precision[(i, j)] += (a * b) as f64;
        }
    }
    if !instance.paired && !instance.has_spare() {
        precision.add_scalar_mut(100.0 * RULE_WEIGHT / slots as f64);
    }
    let Some(mut covariance) = precision.try_inverse() else { return waiting };
    let mut order = Vec::new();
    while let Some(&first) = waiting.first() {
        let variance = |slot: usize| covariance[(slot, slot)];
        let least = waiting.iter().map(|&slot| variance(slot)).fold(f64::INFINITY, f64::min);
        let next = match instance.pinned[first] {
            Some(_) => 0,
            None => waiting.iter().position(|&s| variance(s) <= least * (1.0 + TIE)).unwrap_or(0),
        };
        let slot = waiting.remove(next);
        let column = covariance.column(slot).clone_owned();
        covariance.ger(-1.0 / column[slot], &column, &column, 1.0);
        order.push(slot);
    }
    order
}
