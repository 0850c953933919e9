//! The order in which slots are filled, and the rules that break symmetry along it.

use std::cmp::Ordering;

use dicewright_core::FaceMap;
use itertools::Itertools;
use nalgebra::DMatrix;

use super::levels::Grid;
use crate::model::{MAX_SPECTRAL_SLOTS, Model};

/// An earlier depth, and whether it is its value's negative that matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Link {
    pub(super) depth: usize,
    pub(super) negated: bool,
}

/// What holds at one depth, whatever the limits.
#[derive(Clone, Default)]
pub(super) struct Step {
    /// The levels that the slot may take: from this one, up to but not including `end`.
    pub(super) start: usize,
    pub(super) end: usize,
    /// The slot's value is at most each of these. If a link is negated, its negative is.
    pub(super) ceilings: Vec<Link>,
    /// Under the rule `apart`, the filled slots that touch this one.
    pub(super) touches: Vec<Link>,
}

/// It depends on the problem alone, so all stages and shards of a search share one tree.
pub(super) struct FacePlan {
    /// The slot at each depth. Pinned slots come first.
    pub(super) order: Vec<usize>,
    pub(super) depth_of: Vec<usize>,
    pub(super) steps: Vec<Step>,
    pub(super) grid: Grid,
}

impl FacePlan {
    pub(super) fn new(model: &Model, group: &[FaceMap]) -> Self {
        let order = most_determined_first(model);
        let depth_of = (0..order.len()).sorted_by_key(|&depth| order[depth]).collect_vec();
        let step = |&slot: &usize| {
            let (start, end) = model.pinned[slot].map_or((0, model.values.len()), |l| (l, l + 1));
            Step { start, end, ..Step::default() }
        };
        let steps = order.iter().map(step).collect();
        let mut plan = Self { order, depth_of, steps, grid: Grid::new(model) };
        plan.break_symmetry(model, group);
        if model.apart {
            for edge in model.problem.shape().edges() {
                let [a, b] = edge.faces.map(|face| plan.link(model, face));
                let link = Link { depth: a.depth.min(b.depth), negated: a.negated != b.negated };
                plan.steps[a.depth.max(b.depth)].touches.push(link);
            }
        }
        for step in &mut plan.steps {
            step.touches = step.touches.iter().copied().sorted().dedup().collect();
        }
        plan
    }

    fn link(&self, model: &Model, face: usize) -> Link {
        Link { depth: self.depth_of[model.seats[face].slot], negated: model.seats[face].sign < 0 }
    }

    /// Of each class, keeps the numbering that reads highest in the order of the slots.
    ///
    /// Sound because a symmetry that fixes the earlier faces leaves their labels as they are, so
    /// it must not bring a higher label to the next face. With distinct labels one numbering of
    /// each class is left; with repeats, [`Self::compare`] settles the ties.
    fn break_symmetry(&mut self, model: &Model, group: &[FaceMap]) {
        let mut fixing = group.iter().collect_vec();
        for depth in model.slots() - model.free_slots().count()..model.slots() {
            let face = model.slot_faces[self.order[depth]];
            let orbit = fixing.iter().map(|map| map.face(face)).sorted().dedup().collect_vec();
            // The highest of k free labels is at least the k-th lowest of them all.
            self.steps[depth].start = model.level(model.free_values[orbit.len() - 1]);
            for other in orbit.into_iter().filter(|&other| other != face) {
                let Link { depth: later, negated } = self.link(model, other);
                if later == depth {
                    self.steps[depth].start = self.steps[depth].start.max(model.level(0));
                } else {
                    self.steps[later].ceilings.push(Link { depth, negated });
                }
            }
            fixing.retain(|map| map.face(face) == face);
        }
        // No value passes the highest one, so a slot that must hold it limits nothing.
        let top = model.values.len() - 1;
        let holds_top = self.steps.iter().map(|step| step.start == top).collect_vec();
        self.steps.iter_mut().for_each(|step| step.ceilings.retain(|link| !holds_top[link.depth]));
    }

    /// Which of two numberings the search meets first: that one is the greater.
    #[inline]
    pub(super) fn compare(
        &self,
        model: &Model,
        first: impl Fn(usize) -> i64,
        second: impl Fn(usize) -> i64,
    ) -> Ordering {
        let faces = self.order.iter().map(|&slot| model.slot_faces[slot]);
        faces.clone().map(first).cmp(faces.map(second))
    }
}

/// Takes next the slot whose value the earlier ones pin down best: the least conditional
/// variance, reading the rules and goals as a Gaussian. Ties go to the lower slot.
fn most_determined_first(model: &Model) -> Vec<usize> {
    const RULE_WEIGHT: f64 = 30.0;
    const LATER_GOAL_WEIGHT: f64 = 0.05;
    const PRIOR: f64 = 1e-3;
    const TIE: f64 = 1e-7;
    let slots = model.slots();
    let mut waiting = (0..slots).sorted_by_key(|&slot| model.pinned[slot].is_none()).collect_vec();
    if slots > MAX_SPECTRAL_SLOTS {
        return waiting;
    }
    let identity = DMatrix::<f64>::identity(slots, slots);
    let mut precision = &identity * PRIOR;
    for (index, objective) in model.objectives.iter().enumerate() {
        let weight = match index.checked_sub(model.rule_limits.len()) {
            Some(rank) => LATER_GOAL_WEIGHT.powi(rank as i32),
            None => RULE_WEIGHT,
        };
        let form = objective.form(model);
        let mean_diagonal = (form.matrix.trace() / slots as f64).max(1e-6);
        precision += (&form.matrix - &identity * form.least) * (weight / mean_diagonal);
    }
    if !model.paired {
        precision.add_scalar_mut(100.0 * RULE_WEIGHT / slots as f64);
    }
    let Some(mut covariance) = precision.try_inverse() else { return waiting };
    let mut order = Vec::new();
    while let Some(&first) = waiting.first() {
        let variance = |slot: usize| covariance[(slot, slot)];
        let least = waiting.iter().map(|&slot| variance(slot)).fold(f64::INFINITY, f64::min);
        let next = match model.pinned[first] {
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
