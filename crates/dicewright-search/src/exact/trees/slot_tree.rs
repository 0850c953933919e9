//! The tree that fills one slot at each depth. A choice is a level.

use crate::exact::bounds::assignment::{Block, MAX_SIZE};
use crate::exact::bounds::ellipsoid::Ellipsoid;
use crate::exact::bounds::payoff::Payoff;
use crate::exact::bounds::row_bounds::{RowBounds, Spent};
use crate::exact::bounds::valley::{Cell, Valley};
use crate::exact::levels::Bits;
use crate::exact::schedule::walk::{Cursor, Effort};
use crate::exact::slot_plan::{Link, SlotPlan, Step};
use crate::index::{Level, Slot};
use crate::instance::Instance;

/// The state on reaching one depth.
#[derive(Clone, Copy)]
struct Frame<const WORDS: usize> {
    unused: Bits<WORDS>,
    untried: Bits<WORDS>,
    /// The ellipsoid's constant and its squares so far.
    cost: f64,
    centre: f64,
    pivot: f64,
    inverse_pivot: f64,
    /// Whether pins or symmetry narrow the choice here.
    restricted: bool,
    level: Level,
    work_on_entry: u64,
}

pub(crate) struct SlotCursor<'a, const WORDS: usize> {
    instance: &'a Instance<'a>,
    plan: &'a SlotPlan,
    ellipsoid: &'a Ellipsoid,
    row_bounds: &'a RowBounds,
    values: Vec<f64>,
    repeats: bool,
    /// How many of each level are unused. Kept only when labels repeat.
    stock: Vec<u16>,
    frames: Vec<Frame<WORDS>>,
    chosen: Vec<f64>,
    /// For each depth, where the earlier slots put the centres of all later ones.
    centres: Vec<Block>,
    partial_sums: Vec<f64>,
    spending: Vec<Spent>,
    balancing: Vec<Bits<WORDS>>,
    payoffs: &'a mut [Payoff],
    arrangement: Vec<i64>,
    nodes: u64,
    other_work: u64,
}

impl<'a, const WORDS: usize> SlotCursor<'a, WORDS> {
    pub(crate) fn new(
        instance: &'a Instance,
        plan: &'a SlotPlan,
        ellipsoid: &'a Ellipsoid,
        row_bounds: &'a RowBounds,
        payoffs: &'a mut [Payoff],
    ) -> Self {
        let (slots, levels) = (instance.slots(), instance.values.len());
        let frames = plan.steps.iter().zip(&ellipsoid.pivots).map(|(step, &pivot)| Frame {
            unused: Bits::first(levels),
            untried: Bits::EMPTY,
            cost: ellipsoid.constant,
            centre: 0.0,
            pivot,
            inverse_pivot: 1.0 / pivot,
            restricted: step.start > 0 || step.end < levels || !step.ceilings.is_empty(),
            level: Level(0),
            work_on_entry: 0,
        });
        let mut cursor = Self {
            instance,
            plan,
            ellipsoid,
            row_bounds,
            values: instance.values.iter().map(|&value| value as f64).collect(),
            repeats: instance.has_repeats(),
            stock: instance.copies.clone(),
            frames: frames.collect(),
            chosen: vec![0.0; slots],
            centres: vec![[0.0; 4]; slots * ellipsoid.blocks_per_row],
            partial_sums: vec![0.0; instance.rows.len()],
            spending: vec![Spent::default(); (slots + 1) * row_bounds.caps()],
            balancing: vec![Bits::EMPTY; instance.rows.len()],
            payoffs,
            arrangement: vec![0; slots],
            nodes: 0,
            other_work: 0,
        };
        let room = row_bounds.first_budget - ellipsoid.constant;
        if room >= 0.0 {
            cursor.frames[0].untried = cursor.candidates(0, Bits::first(levels), 0.0, room);
        }
        cursor
    }

    /// Starts afresh within a cell, and says whether any arrangement might lie there. The labels
    /// must not repeat.
    #[inline(always)]
    pub(crate) fn enter(&mut self, valley: &Valley, cell: &Cell) -> bool {
        let (width, budget) = (self.ellipsoid.blocks_per_row, self.row_bounds.first_budget);
        let start =
            self.ellipsoid.constant + valley.aim(cell, self.centres[..width].as_flattened_mut());
        (self.nodes, self.other_work) = (self.nodes + 1, self.other_work + 4);

        // Pins and symmetry may leave the first slots no choice, which sharpens the bound.
        let (mut cost, mut unused, mut depth) = (start, self.frames[0].unused, 0);
        let is_forced = |step: &Step| step.start + 1 == step.end;
        while depth + 1 < self.frames.len() && is_forced(&self.plan.steps[depth]) {
            let level = Level(self.plan.steps[depth].start);
            let miss = self.values[level] - self.centres[depth * width..].as_flattened()[depth];
            cost += self.frames[depth].pivot * miss * miss;
            self.move_centres(depth, self.values[level]);
            (unused, depth) = (self.without(unused, level), depth + 1);
        }
        if cost > budget || self.leftovers_exceed(depth, unused, budget - cost) {
            return false;
        }
        let (centre, all) = (self.centres[0][0], self.frames[0].unused);
        let untried = self.candidates(0, all, centre, budget - start);
        let frame = &mut self.frames[0];
        (frame.untried, frame.cost, frame.centre) = (untried, start, centre);
        frame.work_on_entry = self.nodes + self.other_work;
        true
    }

    /// The unused levels that might fit at `depth`.
    #[inline(always)]
    fn candidates(
        &mut self,
        depth: usize,
        unused: Bits<WORDS>,
        centre: f64,
        room: f64,
    ) -> Bits<WORDS> {
        let frame = &self.frames[depth];
        // The tiny term keeps an ellipsoid with no squares, and so no room, from giving NaN.
        let radius = ((room + f64::MIN_POSITIVE) * frame.inverse_pivot).sqrt();
        let mut range = (centre - radius, centre + radius);
        if self.row_bounds.caps() > 0 {
            range = self.row_bounds.narrow(depth, &self.chosen, &mut self.partial_sums, range);
        }
        let (mut start, mut end) = self.plan.grid.range(range.0, range.1);
        if frame.restricted {
            let step = &self.plan.steps[depth];
            (start, end) = (start.max(step.start), end.min(step.end));
            for &link in &step.ceilings {
                if link.negated {
                    start = start.max(self.level_at(link).0);
                } else {
                    end = end.min(self.level_at(link).0 + 1);
                }
            }
        }
        unused.between(start, end)
    }

    #[inline(always)]
    fn level_at(&self, link: Link) -> Level {
        let level = self.frames[link.depth].level;
        if link.negated { self.instance.mirror(level) } else { level }
    }

    /// What is unused once a slot has taken a level.
    #[inline(always)]
    fn without(&self, mut unused: Bits<WORDS>, level: Level) -> Bits<WORDS> {
        let partner = if self.instance.paired { self.instance.mirror(level) } else { level };
        let taken = 1 + u16::from(self.instance.paired && partner == level);
        if !self.repeats || self.stock[level] == taken {
            unused.remove(level);
            unused.remove(partner);
        }
        unused
    }

    #[inline(always)]
    fn restock(&mut self, level: Level, change: i16) {
        if self.repeats {
            self.stock[level] = self.stock[level].wrapping_add_signed(change);
            if self.instance.paired {
                let partner = self.instance.mirror(level);
                self.stock[partner] = self.stock[partner].wrapping_add_signed(change);
            }
        }
    }

    #[inline(always)]
    fn move_centres(&mut self, depth: usize, value: f64) {
        let (width, first) = (self.ellipsoid.blocks_per_row, (depth + 1) / 4);
        let (before, after) = self.centres[depth * width..].split_at_mut(width);
        let pulls = &self.ellipsoid.pulls[depth * width..][first..width];
        for ((new, old), pull) in after[first..width].iter_mut().zip(&before[first..]).zip(pulls) {
            *new = std::array::from_fn(|lane| old[lane] + pull[lane] * value);
        }
    }

    /// Whether the unused values cannot fill the slots from `depth` on within `room`.
    #[inline(always)]
    fn leftovers_exceed(&mut self, depth: usize, mut unused: Bits<WORDS>, room: f64) -> bool {
        let Some(bound) = self.ellipsoid.assignment_bound(depth) else {
            self.payoffs[depth].give_up();
            return false;
        };
        let mut ascending = [0.0; MAX_SIZE];
        let mut unfilled = self.frames.len() - depth;
        // When slots are pairs, the upper half of the values gives their sizes.
        while unfilled > 0
            && let Some(level) = unused.pop_highest()
        {
            let copies = if self.repeats { unfilled.min(self.stock[level].into()) } else { 1 };
            for _ in 0..copies {
                unfilled -= 1;
                ascending[unfilled] = self.values[level];
            }
        }
        let centres =
            &self.centres[depth * self.ellipsoid.blocks_per_row..].as_flattened()[depth..];
        let (exceeds, work) = bound.exceeds(centres, &ascending, self.instance.paired, room);
        self.other_work += work;
        self.payoffs[depth].record_try(work, exceeds);
        exceeds
    }
}

impl<const WORDS: usize> Cursor for SlotCursor<'_, WORDS> {
    #[inline(always)]
    fn advance(&mut self, depth: usize, below: u32) -> Option<u32> {
        let Frame { unused, untried, cost, centre, pivot, .. } = self.frames[depth];
        let mut untried = untried.between(0, below as usize);
        let next = depth + 1;
        let at = 4 * depth * self.ellipsoid.blocks_per_row + next;
        while let Some(level) = untried.pop_highest() {
            self.nodes += 1;
            let value = self.values[level];
            let cost = cost + pivot * (value - centre) * (value - centre);
            self.frames[depth].level = level;
            self.chosen[depth] = value;
            let mut budget = self.row_bounds.first_budget;
            if self.row_bounds.caps() > 0 {
                self.other_work += 1;
                match self.row_bounds.charge(depth, value, &self.partial_sums, &mut self.spending) {
                    Some(charged) => budget = budget.min(charged),
                    None => continue,
                }
            }
            let next_to = |&link: &Link| self.level_at(link).0.abs_diff(level.0) == 1;
            if cost > budget
                || self.instance.formulation.apart
                    && self.plan.steps[depth].touches.iter().any(next_to)
            {
                continue;
            }
            if next == self.frames.len() {
                self.restock(level, -1);
                return Some(level.0 as u32);
            }

            let unused = self.without(unused, level);
            if let Some((lookahead, spare)) = self.row_bounds.lookahead(depth, &self.spending) {
                self.other_work += 2;
                let (grid, balancing) = (&self.plan.grid, &mut self.balancing);
                if lookahead.sure_misses(depth, &self.chosen, grid, unused, balancing) > spare {
                    continue;
                }
            }
            // Most choices leave nothing for the next slot, so look there before doing more.
            let centre =
                self.centres.as_flattened()[at] + self.ellipsoid.pulls.as_flattened()[at] * value;
            let candidates = self.candidates(next, unused, centre, budget - cost);
            if candidates.is_empty() {
                continue;
            }
            self.move_centres(depth, value);
            self.restock(level, -1);
            if self.payoffs[next].should_try() && self.leftovers_exceed(next, unused, budget - cost)
            {
                self.restock(level, 1);
                continue;
            }
            let frame = &mut self.frames[next];
            (frame.unused, frame.untried) = (unused, candidates);
            (frame.cost, frame.centre) = (cost, centre);
            frame.work_on_entry = self.nodes + self.other_work;
            return Some(level.0 as u32);
        }
        self.payoffs[depth].record_subtree(self.effort().work - self.frames[depth].work_on_entry);
        None
    }

    #[inline(always)]
    fn retreat(&mut self, _depth: usize, choice: u32) {
        self.restock(Level(choice as usize), 1);
    }

    fn placed(&self, depth: usize) -> Option<(Slot, Level)> {
        Some((self.plan.order[depth], self.frames[depth].level))
    }

    fn arrangement(&mut self) -> &[i64] {
        for (&slot, frame) in self.plan.order.iter().zip(&self.frames) {
            self.arrangement[slot] = self.instance.values[frame.level];
        }
        &self.arrangement
    }

    #[inline(always)]
    fn effort(&self) -> Effort {
        Effort { nodes: self.nodes, work: self.nodes + self.other_work }
    }
}
