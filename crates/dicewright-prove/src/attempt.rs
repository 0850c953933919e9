//! One try at a proof by cases, with one way of choosing its splits.

use dicewright_verify::{Cases, Error, MAX_BYTES, Meter, Proof, Step, Steps, Store};

use crate::Advice;
use crate::tactic::Tactic;

/// The work of one turn.
pub(crate) const TURN: u64 = 2_000_000;

#[derive(Clone)]
pub(crate) struct Attempt<'a> {
    cases: Cases<'a>,
    advice: &'a Advice,
    tactic: Tactic,
    steps: Vec<Step>,
    /// About what the steps take in a file.
    bytes: usize,
    /// What they take to check.
    work: u64,
    turns: u64,
    /// A guess at the share of the whole proof that lies in each waiting case, and last in the open one.
    shares: Vec<f64>,
    /// And in those that are closed.
    closed: f64,
    /// No symmetry is left while at least this many cases wait.
    lopsided_from: usize,
    record: Vec<(u32, u32)>,
}

impl<'a> Attempt<'a> {
    pub(crate) fn new(cases: Cases<'a>, advice: &'a Advice) -> Self {
        Self {
            cases,
            advice,
            tactic: Tactic::Fewest,
            steps: Vec::new(),
            bytes: 0,
            work: 0,
            turns: 0,
            shares: vec![1.0],
            closed: 0.0,
            lopsided_from: usize::MAX,
            record: vec![(1, 2); advice.order.len()],
        }
    }

    pub(crate) fn with(&self, tactic: Tactic) -> Self {
        Self { tactic, ..self.clone() }
    }

    pub(crate) fn store(&self) -> Option<&Store> {
        self.cases.open()
    }

    pub(crate) fn add_work(&mut self, work: u64) {
        self.work += work;
    }

    pub(crate) fn turns(&self) -> u64 {
        self.turns
    }

    /// A guess at how many more turns it needs.
    pub(crate) fn turns_left(&self) -> f64 {
        self.turns as f64 * (1.0 - self.closed) / self.closed.max(f64::MIN_POSITIVE)
    }

    /// Whether it leaves room in a file for the problem and the other stages.
    pub(crate) fn fits(&self) -> bool {
        self.bytes < MAX_BYTES / 10 * 8
    }

    /// Takes some sums, until the case closes.
    pub(crate) fn derive(
        &mut self,
        sums: impl IntoIterator<Item = Step>,
        meter: &mut Meter,
    ) -> Result<(), Error> {
        for step in sums {
            if self.store().is_some() {
                self.take(step, meter)?;
            }
        }
        Ok(())
    }

    fn take(&mut self, step: Step, meter: &mut Meter) -> Result<(), Error> {
        self.cases.take(&step, meter)?;
        let digits = |number: i64| number.unsigned_abs().max(1).ilog10() as usize + 2;
        self.bytes += match &step {
            Step::Split(_, labels) => 8 + labels.iter().copied().map(digits).sum::<usize>(),
            Step::Alike { alike } => 16 + digits(alike.1),
            Step::Sum { sum, .. } => 30 + sum.iter().map(|term| 8 + digits(term.1)).sum::<usize>(),
        };
        self.steps.push(step);
        Ok(())
    }

    /// Works for one turn, and gives the proof and its work if it is whole.
    pub(crate) fn go_on(
        &mut self,
        keep_going: &dyn Fn() -> bool,
    ) -> Result<Option<(Proof, u64)>, Error> {
        let mut listener = |_| keep_going();
        let meter = &mut Meter::new(&mut listener);
        while let Some(store) = self.cases.open().filter(|_| meter.work() < TURN) {
            let (place, labels) = self.tactic.choose(store, &self.advice.order, &self.record);
            let part = labels.len() as f64 / store.left(place).count_ones(..) as f64;
            let (step, waiting) = (self.strongest(place, labels, meter)?, self.cases.waiting());
            let part = if matches!(step, Step::Alike { .. }) { part.max(0.5) } else { part };
            self.take(step, meter)?;
            let share = self.shares.pop().unwrap_or_default();
            self.shares.extend([share * (1.0 - part), share * part]);
            self.closed += self.shares.drain(self.cases.waiting() + 1..).sum::<f64>();
            let (failed, tried) = &mut self.record[place];
            (*failed, *tried) = (*failed + u32::from(self.cases.waiting() <= waiting), *tried + 1);
        }
        (self.work, self.turns) = (self.work + meter.work(), self.turns + 1);
        if self.store().is_some() {
            return Ok(None);
        }
        self.cases.conclude()?;
        let uses_symmetry = self.steps.iter().any(|step| matches!(step, Step::Alike { .. }));
        let symmetries = if uses_symmetry { self.advice.symmetries.clone() } else { Vec::new() };
        let steps = std::mem::take(&mut self.steps);
        Ok(Some((Proof::Steps(Steps { symmetries, steps }), self.work)))
    }

    /// The split, made for all like places at once if there are any.
    fn strongest(
        &mut self,
        place: usize,
        labels: Vec<i64>,
        meter: &mut Meter,
    ) -> Result<Step, Error> {
        let waiting = self.cases.waiting();
        if waiting < self.lopsided_from
            && let [label] = labels[..]
        {
            let is_lopsided = self.cases.symmetries(meter)?.is_empty();
            self.lopsided_from = if is_lopsided { waiting } else { usize::MAX };
            if !is_lopsided && self.cases.places_like(place, meter)?.len() > 1 {
                return Ok(Step::Alike { alike: (place, label) });
            }
        }
        Ok(Step::Split(place, labels))
    }
}
