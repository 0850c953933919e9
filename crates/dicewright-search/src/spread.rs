//! Chooses, among equally good numberings, one whose like symbols lie far apart.
//!
//! Like symbols repel each other as electric charges do, and it looks for the least energy. This
//! is a preference and no claim, so it gets a fixed amount of work.

use dicewright_core::{Place, Quantity};
use itertools::Itertools;

use crate::Error;
use crate::exact::{Race, Tree};
use crate::instance::{Expression, Instance};
use crate::local::LocalSearch;
use crate::record::{Record, Scored};
use crate::run::{Run, rounds};

/// The work of the last round, which is a third of the whole.
const LAST_ROUND: u64 = 4_000_000;

/// The energy of two like symbols at a distance of 1. It is large so that rounding does not matter.
const CHARGE: f64 = 1e6;

pub(crate) fn spread_symbols(
    given: &Instance,
    run: &Run,
    record: &mut Record,
) -> Result<(), Error> {
    let Some(mut best) = record.labels().map(Vec::from) else { return Ok(()) };
    let held = record.limits_holding(given, given.goals().len());
    let mut formulation = given.formulation.clone();
    formulation.goals.push(Expression {
        pairs: repulsions(given),
        ..Expression::new(Quantity::Clashes, Vec::new())
    });
    let Some(instance) = Instance::new(formulation) else { return Ok(()) };
    let (tree, index) = (Tree::new(&instance, None), given.goals().len());
    let energy =
        |labels: &[i64]| instance.goals()[index].cost(&instance, &instance.arrangement_of(labels));
    let limits = |best: &[i64]| [&held[..], &[energy(best) - 1]].concat();

    let mut local = LocalSearch::new(&instance, run.options.seed, Some(index));
    let mut race = Race::new(&tree, held.len() + 1);
    for work in rounds().take_while(|&work| work <= LAST_ROUND) {
        let mut found = local.round(run, work, &limits(&best), Some(&best), Some(0));
        found.extend(race.round(&tree, run, &limits(&best), work / 2).0);
        best = found.into_iter().min_by_key(|labels| energy(labels)).unwrap_or(best);
        if race.is_done() || run.is_over() {
            break;
        }
    }
    // It may have bettered a goal that was not proven, and then later bounds no longer apply.
    let scored = Scored::found(given, &held, best)?;
    if let Some(gain) = scored.costs.iter().zip(record.costs()).position(|(new, old)| new < old) {
        record.bounds[gain + 1..].copy_from_slice(&Record::at_root(given, None).bounds[gain + 1..]);
    }
    record.best = Some(scored);
    Ok(())
}

/// The energy of each pair of places. Without coordinates, distance is counted in steps.
fn repulsions(instance: &Instance) -> Vec<([Place; 2], i64)> {
    let places = instance.problem.places();
    let directions = places.directions();
    let distances = |from: Place| match &directions {
        Some(all) => {
            let squared =
                |to: &[f64; 3]| (0..3).map(|i| (to[i] - all[from][i]).powi(2)).sum::<f64>();
            all.iter().map(|to| squared(to).sqrt()).collect_vec()
        }
        None => instance.steps_from(from).into_iter().map(|steps| steps as f64).collect(),
    };
    let from = |a: Place| {
        let later = distances(a).into_iter().enumerate().skip(a.0 + 1);
        later
            .map(move |(b, distance)| ([a, Place(b)], (CHARGE / distance.max(1e-4)).round() as i64))
    };
    places.all().flat_map(from).collect()
}
