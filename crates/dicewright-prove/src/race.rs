//! Several ways to prove one stage. They take turns by work, so the winner is the same on every run.

use dicewright_verify::{Cases, Error, Meter, Proof, Stage, Step};
use itertools::Itertools;

use crate::attempt::{self, Attempt};
use crate::tactic::Tactic;
use crate::{Advice, equations, weights};

/// What an enumeration may spend before any steps are looked for.
const HEAD_START: u64 = 50_000_000;

/// The guess at a proof's length is believed after this many turns, and to within this factor.
const TURNS_TO_JUDGE: u64 = 300;
const DOUBT: f64 = 20.0;

/// With more labels than this, a row for each stack of the lowest costs more than it saves.
const MOST_STACKED: usize = 128;

pub(crate) struct Race<'a> {
    stage: &'a Stage<'a>,
    advice: &'a Advice,
    crowd: &'a [i64],
    attempts: Option<Vec<Attempt<'a>>>,
    keep_going: &'a dyn Fn(u64) -> bool,
}

impl<'a> Race<'a> {
    pub(crate) fn new(
        stage: &'a Stage<'a>,
        advice: &'a Advice,
        crowd: &'a [i64],
        keep_going: &'a dyn Fn(u64) -> bool,
    ) -> Self {
        Self { stage, advice, crowd, attempts: None, keep_going }
    }

    /// The first proof that is found, and the work of checking it.
    pub(crate) fn run(&mut self, offered: &Proof) -> Result<(Proof, u64), Error> {
        if let Proof::Squares(_) = offered {
            // Steps seldom win here, so they get a small share.
            let (stage, mut rival, mut next_turn) = (self.stage, None, HEAD_START);
            let mut listener = |work: u64| {
                if work >= next_turn {
                    next_turn = work + 6 * attempt::TURN;
                    rival = self.turn().transpose();
                }
                rival.is_none() && (self.keep_going)(0)
            };
            let mut meter = Meter::new(&mut listener);
            let outcome = stage.check(offered, &mut meter);
            let work = meter.work();
            return rival.unwrap_or(outcome.map(|()| (offered.clone(), work)));
        }
        loop {
            if let Some(found) = self.turn()? {
                return Ok(found);
            }
            let attempts = self.attempts.as_deref().unwrap_or_default();
            let guess = attempts.iter().map(Attempt::turns_left).fold(f64::INFINITY, f64::min);
            let is_judged = attempts.iter().map(Attempt::turns).sum::<u64>() > TURNS_TO_JUDGE;
            // An attempt that has closed no case says nothing of its length.
            let least =
                if is_judged && guess < 1e300 { guess * attempt::TURN as f64 / DOUBT } else { 0.0 };
            if attempts.is_empty() || !(self.keep_going)(least as u64) {
                return Err(Error::Stopped);
            }
        }
    }

    /// Goes on with one attempt, and gives its proof if that ends it. Two turns in three go to the
    /// one that seems nearest its end, and the third to the one that has had least.
    fn turn(&mut self) -> Result<Option<(Proof, u64)>, Error> {
        let attempts = match &mut self.attempts {
            Some(attempts) => attempts,
            None => self.attempts.insert(self.start()?),
        };
        attempts.retain(Attempt::fits);
        let is_fair = attempts.iter().map(Attempt::turns).sum::<u64>() % 3 == 2;
        let key =
            |attempt: &Attempt| if is_fair { attempt.turns() as f64 } else { attempt.turns_left() };
        let next = attempts.iter_mut().min_by(|a, b| key(a).total_cmp(&key(b)));
        next.map_or(Ok(None), |attempt| attempt.go_on(&|| (self.keep_going)(0)))
    }

    /// Derives the rows that every attempt shares.
    fn start(&self) -> Result<Vec<Attempt<'a>>, Error> {
        let mut listener = |_| (self.keep_going)(0);
        let meter = &mut Meter::new(&mut listener);
        let mut root = match Cases::new(self.stage.clone(), self.advice.symmetries.clone(), meter) {
            Err(Error::TooLarge(_)) => return Ok(Vec::new()),
            cases => Attempt::new(cases?, self.advice),
        };
        let found = root.store().map(|store| equations::consequences(store, &self.advice.order));
        let found = found.unwrap_or_default();
        let model_rows = root.store().map_or(0, |store| store.rows().len());
        root.derive(found.short, meter)?;
        let is_limited = !self.stage.limits().is_empty();
        let weighed = root.store().and_then(|store| weights::best(store, model_rows, is_limited));
        root.derive(weighed, meter)?;
        root.derive(found.long, meter)?;
        root.add_work(meter.work());

        let Some(labels) = root.store().map(|store| store.values(0)) else { return Ok(vec![root]) };
        // The first rows count the labels, so those of some labels add up to a Hall set.
        let hall_set = |has: &dyn Fn(i64) -> bool| {
            let rows = labels.iter().positions(|&label| has(label as i64));
            Step::Sum { sum: rows.map(|row| (row, 1)).collect(), modulo: None }
        };
        let mut plans = Vec::from_iter(found.tied.map(|place| (Tactic::Tie(place), Vec::new())));
        if !found.parities.is_empty() {
            let odd = labels.iter().map(|&label| label as i64).filter(|label| label % 2 != 0);
            let rows = [found.parities, vec![hall_set(&|label| label % 2 != 0)]].concat();
            plans.push((Tactic::Apart(odd.collect()), rows));
        }
        if !self.crowd.is_empty() {
            let row = hall_set(&|label| self.crowd.contains(&label));
            plans.push((Tactic::Apart(self.crowd.into()), vec![row]));
        }
        plans.extend([Tactic::Fewest, Tactic::Top, Tactic::Failures].map(|t| (t, Vec::new())));
        if (4..=MOST_STACKED).contains(&labels.len()) {
            let stacks =
                labels[1..labels.len() - 2].iter().map(|&top| hall_set(&|l| l <= top as i64));
            plans.push((Tactic::Top, stacks.collect()));
        }
        let attempt = |(tactic, rows)| {
            let (mut attempt, before) = (root.with(tactic), meter.work());
            attempt.derive(rows, meter)?;
            attempt.add_work(meter.work() - before);
            Ok(attempt)
        };
        plans.into_iter().map(attempt).collect()
    }
}
