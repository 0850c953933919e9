//! Simulated annealing on the measures themselves, with penalties for broken rules and limits.

use dicewright_core::Quantity;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::attempt::Attempt;
use super::line::Line;
use super::running_score::RunningScore;

/// The temperature falls by this factor in the course of an attempt.
const COOLING: f64 = 0.12;

/// Where only faults are counted, no label is nearer than another, and a steady cool temperature
/// mends them soonest. Half of the attempts then take this cooling.
const STEADY_COOLING: f64 = 0.6;

/// Swaps between changes of temperature.
const SWEEP: u64 = 128;

/// The cost of one swap, in nodes of the exact search.
const SWAP_WORK: u64 = 4;

/// With more ties than this, a gain costs as much as hundreds of swaps.
const DEAR_TIES: u64 = 2000;

pub(super) fn search(attempt: &mut Attempt, line: &mut Line, work: u64) {
    let instance = attempt.instance;
    let mut score = RunningScore::new(instance, &attempt.limits, line);
    if score.faults() == 0 && attempt.consider(&line.arrangement) {
        score = RunningScore::new(instance, &attempt.limits, line);
    }
    if work == 0 {
        return;
    }
    let has_only_faults = attempt.limits.is_empty() && score.distance() == 0.0;
    let is_steady = has_only_faults && instance.has_puzzle_rules() && attempt.number % 2 == 1;
    // Scales vary from one attempt to the next, so that some suit the problem.
    let gap = score.gap;
    let mut scale = |low: f64, high: f64| low * (high / low).powf(attempt.random.random());
    let hottest =
        gap * if instance.formulation.spindown { scale(1.0, 20.0) } else { scale(0.7, 5.0) };
    let penalty = scale(1.0, 6.0);
    let fault_penalty = hottest * if is_steady { scale(3.0, 6.0) } else { scale(1.0, 5.0) };
    let (cooling, near_share) = if is_steady { (STEADY_COOLING, 0.2) } else { (COOLING, 0.8) };
    let held = attempt.limits.len() - usize::from(attempt.goal.is_some());
    let limits = attempt.limits.len();
    // The energy, and whether every limit seems to be kept.
    let energy = |score: &RunningScore| {
        let broken =
            (0..held).map(|index| score.excess(index).max(0.0)).sum::<f64>() + score.distance();
        let (goal, guide) =
            (held..limits).map(|i| (score.excess(i), score.guide(i))).next().unwrap_or_default();
        let energy = goal + guide + penalty * broken + fault_penalty * score.faults() as f64;
        (energy, score.faults() == 0 && broken + goal.max(0.0) < 1e-6)
    };

    let (mut current, mut swaps) = (energy(&score).0, Vec::new());
    // A swap follows the ties of two places, and a gain has the score follow them all afresh.
    let ties = ties(attempt);
    let sweep_work = SWEEP * (SWAP_WORK + ties / instance.places() as u64 / 2);
    let (sweeps, mut sweep, mut gain_work) = (work / sweep_work + 1, 0, 0);
    // Where a gain is dear, it waits to be taken until the search is about to climb again.
    let waits = attempt.goal.is_some() && ties > DEAR_TIES;
    let (mut is_waiting, mut cutoff) = (false, attempt.limits.last().copied());
    while sweep + gain_work / sweep_work < sweeps {
        let temperature = hottest * cooling.powf(sweep as f64 / sweeps as f64);
        sweep += 1;
        let mut spent = 0;
        while spent < SWEEP && gain_work <= work && !attempt.is_over() {
            propose(attempt, line, &score, near_share, &mut swaps);
            spent += swaps.len().max(1) as u64;
            swaps.iter().for_each(|&(a, b)| score.swap(line, a, b));
            let (proposed, seems_good) = energy(&score);
            let rise = (proposed - current) / temperature;
            let is_gain = seems_good && !waits && attempt.consider(&line.arrangement);
            if is_gain || rise <= 0.0 {
                (current, is_waiting) = (proposed, waits && (is_waiting || seems_good));
            } else if rise < 16.0 && attempt.random.random::<f64>() < (-rise).exp() {
                if !std::mem::take(&mut is_waiting) {
                    current = proposed;
                    continue;
                }
                swaps.iter().for_each(|&(a, b)| score.swap(line, a, b));
                attempt.consider(&line.arrangement);
            } else {
                swaps.iter().for_each(|&(a, b)| score.swap(line, a, b));
            }
            if attempt.limits.last() != cutoff.as_ref() {
                (score, cutoff) = (
                    RunningScore::new(instance, &attempt.limits, line),
                    attempt.limits.last().copied(),
                );
                (current, gain_work) = (energy(&score).0, gain_work + ties / 2);
            }
        }
    }
    if is_waiting {
        attempt.consider(&line.arrangement);
    }
}

/// How many times the puzzle rules and the objectives that are no deviations name a place.
fn ties(attempt: &Attempt) -> u64 {
    let (instance, formulation) = (attempt.instance, &attempt.instance.formulation);
    let objectives = instance.objectives[..attempt.limits.len()].iter().map(|objective| {
        match objective.expression.quantity {
            Quantity::Deviation(_) | Quantity::Moment => 0,
            Quantity::Highest => objective.expression.valued().map(|(_, group)| group.len()).sum(),
            Quantity::Clashes => 2 * objective.expression.pairs.len(),
            Quantity::Odds => instance.places() * instance.values.len() / 2,
        }
    });
    let sums = formulation.value_rules.iter().flat_map(|rule| rule.groups).map(|group| group.len());
    objectives
        .chain(sums)
        .chain(formulation.pair_rules.iter().map(|rule| 2 * rule.pairs.len()))
        .sum::<usize>() as u64
}

/// A move, as swaps of positions that share none, so that doing them again undoes them.
fn propose(
    attempt: &mut Attempt,
    line: &Line,
    score: &RunningScore,
    near_share: f64,
    swaps: &mut Vec<(usize, usize)>,
) {
    let (instance, random) = (attempt.instance, &mut attempt.random);
    let position = random.random_range(0..line.len());
    swaps.clear();
    if instance.formulation.spindown && !instance.has_repeats() {
        // Reversing the stretch between two places that touch makes them consecutive.
        let end = if random.random() { 0 } else { line.len() - 1 };
        let position = if random.random_bool(0.3) { end } else { position };
        let neighbors = instance.problem.places().neighbors(line.places[position]);
        let value = neighbors.choose(random).map(|&place| instance.values[score.levels[place]]);
        let Some(Ok(other)) = value.map(|value| line.values.binary_search(&value)) else { return };
        let (low, high) = (position.min(other), position.max(other));
        let keeps_low = low > 0 && (high + 1 == line.len() || random.random());
        let stretch = if keeps_low { low + 1..high + 1 } else { low..high };
        swaps.extend(stretch.clone().zip(stretch.rev()).take_while(|(a, b)| a < b));
        return;
    }
    let near = 4 * line.len().div_ceil(instance.values.len());
    let reach = if random.random_bool(near_share) { near } else { line.len() };
    let other =
        random.random_range(position.saturating_sub(reach)..line.len().min(position + reach + 1));
    swaps.extend(Some((position, other)).filter(|_| line.values[position] != line.values[other]));
}
