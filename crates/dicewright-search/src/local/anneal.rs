//! Simulated annealing on the measures themselves, with penalties for broken rules and limits.

use itertools::Itertools;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::Attempt;
use super::line::Line;
use super::tally::Tally;

/// The temperature falls by this factor in the course of an attempt.
const COOLING: f64 = 0.12;

/// Swaps between changes of temperature.
const SWEEP: u64 = 128;

/// The cost of one swap, in nodes of the exact search.
const SWAP_WORK: u64 = 4;

pub(super) fn search(attempt: &mut Attempt, line: &mut Line, work: u64) {
    let model = attempt.model;
    let mut tally = Tally::new(model, &attempt.limits, line);
    if tally.faults == 0 && attempt.consider(&line.arrangement) {
        tally = Tally::new(model, &attempt.limits, line);
    }
    if work == 0 {
        return;
    }
    // Scales vary from one attempt to the next, so that some suit the problem.
    let range = (line.values[line.len() - 1] - line.values[0]) as f64 / model.step as f64;
    let gap = range / line.values.iter().dedup().count() as f64;
    let mut scale = |low: f64, high: f64| low * (high / low).powf(attempt.random.random());
    let hottest = gap * if model.spindown { scale(1.0, 20.0) } else { scale(0.7, 5.0) };
    let (penalty, fault_penalty) = (scale(1.0, 6.0), hottest * scale(1.0, 5.0));
    let held = attempt.limits.len() - usize::from(attempt.goal.is_some());
    let limits = attempt.limits.len();
    // The energy, and whether every limit seems to be kept.
    let energy = |tally: &Tally| {
        let broken: f64 = (0..held).map(|index| tally.excess(index).max(0.0)).sum();
        let (goal, guide) =
            (held..limits).map(|i| (tally.excess(i), tally.guide(i))).next().unwrap_or_default();
        let energy = goal + guide + penalty * broken + fault_penalty * tally.faults as f64;
        (energy, tally.faults == 0 && broken + goal.max(0.0) < 1e-6)
    };

    let (mut current, mut swaps) = (energy(&tally).0, Vec::new());
    let sweeps = work / SWAP_WORK / SWEEP + 1;
    for sweep in 0..sweeps {
        let temperature = hottest * COOLING.powf(sweep as f64 / sweeps as f64);
        let mut spent = 0;
        while spent < SWEEP && !attempt.is_over() {
            propose(attempt, line, &tally, &mut swaps);
            spent += swaps.len().max(1) as u64;
            swaps.iter().for_each(|&(a, b)| tally.swap(line, a, b));
            let (proposed, seems_good) = energy(&tally);
            let rise = (proposed - current) / temperature;
            if seems_good && attempt.consider(&line.arrangement) {
                tally = Tally::new(model, &attempt.limits, line);
                current = energy(&tally).0;
            } else if rise <= 0.0 || rise < 16.0 && attempt.random.random::<f64>() < (-rise).exp() {
                current = proposed;
            } else {
                swaps.iter().for_each(|&(a, b)| tally.swap(line, a, b));
            }
        }
    }
}

/// A move, as swaps of places that share none, so that doing them again undoes them.
fn propose(attempt: &mut Attempt, line: &Line, tally: &Tally, swaps: &mut Vec<(usize, usize)>) {
    let (model, random) = (attempt.model, &mut attempt.random);
    let place = random.random_range(0..line.len());
    swaps.clear();
    if model.spindown && !model.has_repeats() {
        // Reversing the stretch between two faces that touch makes them consecutive.
        let end = if random.random() { 0 } else { line.len() - 1 };
        let place = if random.random_bool(0.3) { end } else { place };
        let neighbors = model.problem.shape().neighbors(line.faces[place]);
        let value = neighbors.choose(random).map(|&face| model.values[tally.levels[face]]);
        let Some(Ok(other)) = value.map(|value| line.values.binary_search(&value)) else { return };
        let (low, high) = (place.min(other), place.max(other));
        let keeps_low = low > 0 && (high + 1 == line.len() || random.random());
        let stretch = if keeps_low { low + 1..high + 1 } else { low..high };
        swaps.extend(stretch.clone().zip(stretch.rev()).take_while(|(a, b)| a < b));
        return;
    }
    let near = 4 * line.len().div_ceil(model.values.len());
    let reach = if random.random_bool(0.8) { near } else { line.len() };
    let other = random.random_range(place.saturating_sub(reach)..line.len().min(place + reach + 1));
    swaps.extend(Some((place, other)).filter(|_| line.values[place] != line.values[other]));
}
