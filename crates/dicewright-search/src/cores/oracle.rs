//! Whether a set of sums can all be balanced at once, under everything else that a stage holds.

use dicewright_core::{Measure, Place, Quantity, Symmetry};
use itertools::Itertools;

use crate::exact::{Echelon, Race, Tree};
use crate::index::RowId;
use crate::instance::{Expression, Instance};
use crate::local::LocalSearch;
use crate::run::{Run, rounds};

/// A set of a goal's rows, by their positions in it.
pub(super) type RowSet = u128;

pub(super) fn members(mut set: RowSet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

pub(super) enum Verdict {
    /// With the labels of a numbering that balances them.
    Possible(Vec<i64>),
    Impossible,
    Unknown,
}

pub(super) struct Oracle<'a> {
    tree: &'a Tree<'a>,
    /// The limits of the goals before this one.
    held: Vec<i128>,
    rows: Vec<RowId>,
    /// The places of one group for each row.
    groups: Vec<Vec<Place>>,
    /// Where each symmetry takes each row.
    pub(super) maps: Vec<Vec<u8>>,
    pub(super) work: u64,
}

impl<'a> Oracle<'a> {
    pub(super) fn new(tree: &'a Tree<'a>, rows: Vec<RowId>, held: Vec<i128>) -> Option<Self> {
        let instance = tree.instance;
        let groups = rows.iter().map(|&row| instance.places_of(row)).collect_vec();
        let image = |map: &Symmetry, group: &Vec<Place>| {
            let image =
                instance.row_of(&group.iter().map(|&place| map.images[place]).collect_vec())?;
            rows.iter().position(|&row| instance.rows[row].terms == image.terms).map(|at| at as u8)
        };
        let maps =
            tree.group.iter().map(|map| groups.iter().map(|group| image(map, group)).collect());
        Some(Self { maps: maps.collect::<Option<_>>()?, tree, held, rows, groups, work: 0 })
    }

    pub(super) fn image(map: &[u8], set: RowSet) -> RowSet {
        members(set).fold(0, |image, row| image | 1 << map[row])
    }

    /// Spends up to about `budget` on the question.
    pub(super) fn ask(&mut self, run: &Run, set: RowSet, budget: u64) -> Verdict {
        if self.first_clash(members(set)).is_some() {
            return Verdict::Impossible;
        }
        let given = self.tree.instance;
        let mut formulation = given.formulation.clone();
        formulation.caps.extend(
            std::mem::take(&mut formulation.goals).into_iter().zip(self.held.iter().copied()),
        );
        let groups = members(set).map(|row| &self.groups[row][..]).collect();
        formulation.caps.push((
            Expression::new(Quantity::Deviation(Measure::Worst), groups),
            (given.step - 1).into(),
        ));
        let Some(instance) = Instance::new(formulation) else { return Verdict::Impossible };
        let keeping =
            self.tree.group.iter().zip(&self.maps).filter(|(_, map)| Self::image(map, set) == set);
        let tree = Tree::with_group(
            &instance,
            keeping.map(|(symmetry, _)| symmetry.clone()).collect(),
            None,
        );

        let limits = &instance.rule_limits;
        let (mut race, mut local) =
            (Race::new(&tree, limits.len()), LocalSearch::new(&instance, 0, None));
        let start = self.work;
        self.work += 3000 + (instance.slots() as u64).pow(3) / 2;
        for (round, work) in rounds().enumerate() {
            let (mut found, used) = race.round(&tree, run, limits, work);
            self.work += used;
            if found.is_empty() && !race.is_done() && round % 2 == 1 {
                found = local.round(run, work, limits, None, None);
                self.work += work;
            }
            match found.pop() {
                Some(labels) => return Verdict::Possible(labels),
                None if race.is_done() => return Verdict::Impossible,
                None if self.work - start >= budget || run.is_over() => break,
                None => {}
            }
        }
        Verdict::Unknown
    }

    /// The first of some rows at which their equations alone rule out every numbering.
    pub(super) fn first_clash(&mut self, rows: impl Iterator<Item = usize>) -> Option<usize> {
        let instance = self.tree.instance;
        let mut echelon = Echelon::of_total(instance);
        for index in rows.filter(|&index| instance.rows[self.rows[index]].floor == 0) {
            self.work += (4 + echelon.rank() as u64) * instance.slots() as u64 / 2;
            if echelon.add_balanced(instance, self.rows[index]).is_none() {
                return Some(index);
            }
        }
        None
    }

    /// A small subset of an impossible set that is still impossible. `order` has its members, and
    /// the earlier ones are the likelier to stay.
    pub(super) fn shrink(&mut self, run: &Run, mut order: Vec<usize>, budget: u64) -> RowSet {
        let set_of = |rows: &[usize]| rows.iter().fold(0, |set, row| set | 1 << row);
        // Each clash names a row that is needed, and puts it first for the next try.
        for needed in 0.. {
            let Some(row) = self.first_clash(order.iter().copied()) else { break };
            let at = order.iter().position(|&other| other == row).unwrap_or(0);
            order.truncate(at + 1);
            if at < needed {
                return set_of(&order);
            }
            order.rotate_right(1);
        }
        let (mut kept, mut chunk) = (order.len(), order.len().div_ceil(4));
        while kept > 0 && !run.is_over() {
            let from = kept.saturating_sub(chunk);
            let rest = set_of(&order) & !set_of(&order[from..kept]);
            if rest != 0 && matches!(self.ask(run, rest, budget), Verdict::Impossible) {
                order.drain(from..kept);
                kept = from;
            } else if chunk > 1 {
                chunk /= 2;
            } else {
                kept = from;
            }
        }
        set_of(&order)
    }

    /// The members of a set, each next one sharing as many slots as it can with those before.
    pub(super) fn huddled(&self, set: RowSet, first: usize) -> Vec<usize> {
        let instance = self.tree.instance;
        let (mut waiting, mut order) = (members(set).collect_vec(), Vec::new());
        let (mut is_used, turn) = (vec![false; instance.slots()], first % waiting.len().max(1));
        waiting.rotate_left(turn);
        let terms = |index: usize| &instance.rows[self.rows[index]].terms;
        while let Some(next) = waiting.iter().position_min_by_key(|&&index| {
            terms(index).iter().filter(|term| !order.is_empty() && !is_used[term.0]).count()
        }) {
            order.push(waiting.remove(next));
            terms(order[order.len() - 1]).iter().for_each(|term| is_used[term.0] = true);
        }
        order
    }
}
