//! Which places hold odd labels.
//!
//! Sound because each equation modulo 2 follows from a rule or a pin: a sum that is given, that is
//! prime and cannot be 2, or that equals another. Elimination gives every solution, and none may
//! have as many odd places as there are odd labels to put on them.

use dicewright_core::{Aggregate, Place, Problem, ValueTest};

use super::Argument;

/// A set of places. Bit 127 is an equation's constant.
type Set = u128;

const CONSTANT: Set = 1 << 127;

/// No more than 2 to this power solutions are gone through. Among more, one nearly always suits.
const MOST_FREE: usize = 20;

pub(super) fn refute(problem: &Problem) -> Option<Argument> {
    let count = Some(problem.places().count()).filter(|&count| count < 127)?;
    // Each row has a place, its lowest, that no other row has.
    let mut rows: Vec<Set> = Vec::new();
    let pivot = |row: Set| row & row.wrapping_neg();
    for equation in equations(problem) {
        let new = rows
            .iter()
            .fold(equation, |new, &row| if new & pivot(row) == 0 { new } else { new ^ row });
        match new {
            0 => continue,
            CONSTANT => return Some(Argument::Parity),
            _ => rows.iter_mut().filter(|row| **row & pivot(new) != 0).for_each(|row| *row ^= new),
        }
        rows.push(new);
    }
    (!rows.is_empty() && count - rows.len() <= MOST_FREE).then_some(())?;

    let pivots_with =
        |bit: Set| rows.iter().filter(|&&row| row & bit != 0).map(|&row| pivot(row)).sum::<Set>();
    let free =
        (0..count).map(|place| 1 << place).filter(|&bit| rows.iter().all(|&row| pivot(row) != bit));
    let changes: Vec<Set> = free.map(|bit| bit | pivots_with(bit)).collect();
    let odd = problem.labels().values().iter().filter(|&&label| label % 2 != 0).count();
    let suits = |set: Set| {
        (odd.saturating_sub(problem.spare())..=odd).contains(&(set.count_ones() as usize))
    };
    // In Gray's order, each solution differs from the last by one change.
    let mut solution = pivots_with(CONSTANT);
    let any_suits = suits(solution)
        || (1_u32..1 << changes.len()).any(|number| {
            solution ^= changes[number.trailing_zeros() as usize];
            suits(solution)
        });
    (!any_suits).then_some(Argument::Parity)
}

fn equations(problem: &Problem) -> Vec<Set> {
    let set = |group: &[Place]| group.iter().map(|place| 1 << place.0).sum::<Set>();
    let equation = |group: &[Place], sum: i64| set(group) | if sum % 2 == 0 { 0 } else { CONSTANT };
    let least = |group: &[Place]| problem.labels().values()[..group.len()].iter().sum::<i64>();
    let mut all = Vec::new();
    for (valuation, test) in problem.rules().iter().filter_map(|rule| rule.test()) {
        let groups = problem.places().groups(valuation.family);
        // The difference of two labels is odd just when their sum is.
        let is_sum = valuation.aggregate == Aggregate::Sum;
        let counted = || groups.iter().filter(|group| is_sum || group.len() == 2);
        all.extend(counted().filter_map(|group| match test {
            ValueTest::Within(low, high) if low == high => Some(equation(group, low)),
            ValueTest::Prime if is_sum && least(group) > 2 => Some(equation(group, 1)),
            ValueTest::Equal => Some(set(group) ^ set(counted().next()?)),
            _ => None,
        }));
    }
    let pins = problem.pins().iter().map(|&(place, label)| equation(&[place], label));
    if all.is_empty() { all } else { all.into_iter().chain(pins).collect() }
}
