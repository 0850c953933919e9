//! Claim: once no case is open, the tally is the number of numberings that qualify in the stage.
//!
//! A *case* is the qualifying numberings whose places hold labels from some assumed sets. The first
//! assumes nothing. A step splits the open case in two, or gives it a new row. Throughout:
//!
//! - every numbering in the open case keeps the store's rows, on the values that are left; and
//! - the number sought is the tally, plus the *weights* of the numberings in the unclosed cases.
//!
//! A case closes when its rows have no solution, or when they leave one numbering, which is scored.
//!
//! Weights start at 1, and only [`Step::Alike`] changes them. Say that symmetries which keep the
//! assumptions take a place p to each of a set O of places. Then as many numberings of the case, of
//! the same weights, have a label at p as at any other place of O. One that has it at j places of O
//! is among those for j places. So those with it somewhere on O may be replaced by those with it at
//! p, each weighted by |O| / j. The symmetries must keep the earlier such sets too, so as to keep
//! the weights.

mod model;
mod rules;
mod store;
mod sum;
mod table;

use std::collections::BTreeSet;

use model::Model;
use num_bigint::BigInt;
use num_rational::BigRational;
use store::Mark;
pub use store::{Row, Store};
use table::Set;
pub use table::Table;

use crate::certificate::Step;
use crate::checked::{Result, ensure, within};
use crate::claim::Stage;
use crate::meter::Meter;
use crate::shape::{Group, image};

/// The most assumptions that a case may rest on.
const MAX_DEPTH: usize = 20_000;

/// That each of some places holds one of some labels.
#[derive(Clone)]
struct Assumption {
    places: Group,
    labels: Set,
    /// For the first case of [`Step::Alike`], the set of like places and the label.
    weighing: Option<(Group, i128)>,
}

/// A proof by cases, as far as it has come.
#[derive(Clone)]
pub struct Cases<'a> {
    stage: Stage<'a>,
    symmetries: Vec<Vec<usize>>,
    store: Store,
    assumptions: Vec<Assumption>,
    /// The second cases of the splits above the open one: the store's mark and the number of
    /// assumptions at the split, and what the case assumes.
    waiting: Vec<(Mark, usize, Assumption)>,
    tally: BigRational,
    is_open: bool,
}

impl<'a> Cases<'a> {
    /// The start of a proof, with the rows of a stage's rules and limits.
    pub fn new(stage: Stage<'a>, symmetries: Vec<Vec<usize>>, meter: &mut Meter) -> Result<Self> {
        stage.check_symmetries(&symmetries, meter)?;
        let problem = &stage.claim.problem;
        let mut model = Model::new(problem, meter)?;
        problem.rules.iter().try_for_each(|rule| model.keep(rule))?;
        problem.goals.iter().zip(&stage.limits).try_for_each(|(goal, &l)| model.limit(goal, l))?;
        let (store, (assumptions, waiting, tally)) = (model.store, Default::default());
        let mut cases =
            Self { stage, symmetries, store, assumptions, waiting, tally, is_open: true };
        cases.go_on(true, meter)?;
        Ok(cases)
    }

    /// The rows of the open case, if there is one.
    pub fn open(&self) -> Option<&Store> {
        self.is_open.then_some(&self.store)
    }

    /// How many cases wait for the open one to close.
    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    /// Applies a step to the open case, and goes on to the next that needs one.
    pub fn take(&mut self, step: &Step, meter: &mut Meter) -> Result<()> {
        ensure(self.is_open, "there are steps after the last case")?;
        let (place, labels, like) = match *step {
            Step::Sum { ref sum, modulo } => {
                self.store.add_sum(sum, modulo, meter)?;
                return self.go_on(true, meter);
            }
            Step::Split(place, ref labels) => (place, &labels[..], None),
            Step::Alike { alike: (place, ref label) } => {
                (place, std::slice::from_ref(label), Some(self.places_like(place, meter)?))
            }
        };
        ensure(place < self.stage.claim.problem.size(), "a step names no place")?;
        within(self.assumptions.len() < MAX_DEPTH, "its nested cases")?;
        let values = self.store.values(place);
        let mut held = Set::with_capacity(values.len());
        held.extend(labels.iter().filter_map(|&label| values.binary_search(&label.into()).ok()));
        let mut others = held.clone();
        others.toggle_range(..);

        let places = like.clone().unwrap_or([place].into());
        let second = Assumption { places, labels: others, weighing: None };
        self.waiting.push((self.store.mark(), self.assumptions.len(), second));
        let weighing = like.map(|like| (like, labels[0].into()));
        let may_hold =
            self.assume(Assumption { places: [place].into(), labels: held, weighing }, meter)?;
        self.go_on(may_hold, meter)
    }

    fn assume(&mut self, assumption: Assumption, meter: &mut Meter) -> Result<bool> {
        let mut may_hold = true;
        meter.charge(assumption.places.len(), 40)?;
        for &place in &assumption.places {
            may_hold &= self.store.narrow(place, assumption.labels.clone(), meter)?;
        }
        self.assumptions.push(assumption);
        Ok(may_hold)
    }

    /// Closes cases until one needs a step, or none is left.
    fn go_on(&mut self, mut may_hold: bool, meter: &mut Meter) -> Result<()> {
        loop {
            if may_hold && self.store.settle(meter)? {
                let Some(labels) = self.only_numbering() else { return Ok(()) };
                if self.stage.qualifies(&labels, meter)? {
                    let digits = usize::try_from(self.tally.denom().bits()).unwrap_or(usize::MAX);
                    meter.charge(
                        self.assumptions.len().saturating_add(digits),
                        digits.saturating_add(100),
                    )?;
                    self.tally += self.weight(&labels);
                }
            }
            let Some((mark, depth, assumption)) = self.waiting.pop() else {
                self.is_open = false;
                return Ok(());
            };
            self.store.go_back(mark);
            self.assumptions.truncate(depth);
            may_hold = self.assume(assumption, meter)?;
        }
    }

    fn only_numbering(&self) -> Option<Vec<i128>> {
        let only = |place: usize| {
            let left = self.store.left(place);
            left.minimum()
                .filter(|_| left.count_ones(..) == 1)
                .map(|at| self.store.values(place)[at])
        };
        (0..self.stage.claim.problem.size()).map(only).collect()
    }

    fn weight(&self, labels: &[i128]) -> BigRational {
        let weighings = || self.assumptions.iter().filter_map(|known| known.weighing.as_ref());
        let holders = |(like, label): &(Group, i128)| {
            BigInt::from(like.iter().filter(|&&place| labels[place] == *label).count())
        };
        let sizes = weighings().map(|(like, _)| BigInt::from(like.len()));
        BigRational::new(sizes.product(), weighings().map(holders).product())
    }

    /// The listed symmetries that keep the open case's assumptions and weights.
    pub fn symmetries(&self, meter: &mut Meter) -> Result<Vec<&[usize]>> {
        let size = self.stage.claim.problem.size();
        let mut assumed = vec![Set::from_iter(0..self.store.values(0).len()); size];
        for Assumption { places, labels, .. } in &self.assumptions {
            places.iter().for_each(|&place| assumed[place].intersect_with(labels));
        }
        let weighed = Vec::from_iter(self.assumptions.iter().filter_map(|a| a.weighing.as_ref()));
        meter.charge(self.symmetries.len().saturating_add(self.assumptions.len()), size)?;
        let mut kept = Vec::new();
        for map in &self.symmetries {
            if (0..size).all(|place| map[place] == place || assumed[map[place]] == assumed[place]) {
                meter.charge(weighed.len(), size)?;
                kept.extend(
                    weighed.iter().all(|(like, _)| image(like, map) == *like).then_some(&map[..]),
                );
            }
        }
        Ok(kept)
    }

    /// Where those symmetries, one after another, can take a place.
    pub fn places_like(&self, place: usize, meter: &mut Meter) -> Result<BTreeSet<usize>> {
        let (maps, mut like, mut open) = (self.symmetries(meter)?, Group::new(), vec![place]);
        while let Some(place) = open.pop() {
            if like.insert(place) {
                open.extend(maps.iter().filter_map(|map| map.get(place)));
            }
        }
        Ok(like)
    }

    /// Whether the steps so far have proven the stage.
    pub fn conclude(&self) -> Result<()> {
        ensure(!self.is_open, "the steps leave a case open")?;
        ensure(self.tally.is_integer(), "the weights do not come to a whole number")?;
        self.stage.conclude(&self.tally.to_integer())
    }
}
