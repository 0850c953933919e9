//! Claim: in a numbering that meets the demands, the squares of the forms add up to at most the budget.
//!
//! Each demand caps the sum of its groups' squared deviations, so a weighted total of those sums is
//! capped too. The certificate splits that total into three: `shift` times the sum of the squared
//! values, which is known; the squares of some linear forms, the k-th in the first k places only;
//! and a remainder. If the remainder's matrix is diagonally dominant, it is never negative. The
//! squares then add up to at most the cap less the known part, and so do the first few of them.

use super::demand::{Cap, Demand, window};
use crate::certificate::Squares;
use crate::checked::{Result, abs, add, ensure, invalid, mul, sub, sum};
use crate::meter::Meter;
use crate::problem::{Measure, Problem};

pub(super) struct Forms {
    /// For each depth, the coefficients of the values down to it. There may be none at all.
    pub(super) forms: Vec<Vec<i128>>,
    /// The most that their squares add up to, in a numbering that meets the demands.
    pub(super) budget: i128,
}

pub(super) fn check(
    problem: &Problem,
    demands: &[Demand],
    order: &[usize],
    stage: &Squares,
    meter: &mut Meter,
) -> Result<Forms> {
    ensure(
        stage.weights.len() == demands.len(),
        "a stage does not have one weight for each demand",
    )?;
    ensure(stage.weights.iter().all(|&weight| weight >= 0), "a weight is negative")?;
    let forms = Vec::from_iter(
        stage.squares.iter().map(|form| Vec::from_iter(form.iter().map(|&x| i128::from(x)))),
    );
    let is_triangle = forms.iter().map(Vec::len).eq(1..=order.len());
    ensure(is_triangle || forms.is_empty(), "the squares do not have one more term at each depth")?;

    let mut remainder = vec![vec![0; order.len()]; order.len()];
    let mut budget = 0;
    for (demand, &weight) in demands.iter().zip(&stage.weights).filter(|(_, weight)| **weight > 0) {
        // A floor under a sum of squares is a cap on its negative.
        let (weight, bound) = match demand.cap {
            Cap::SquaresAtLeast(least) => (sub(0, weight.into())?, least),
            _ => (weight.into(), most_squares(problem, demand)?),
        };
        budget = add(budget, mul(weight, bound)?)?;
        for &group in &demand.groups {
            meter.charge(group.len(), group.len())?;
            for (&a, &b) in group.iter().flat_map(|a| group.iter().map(move |b| (a, b))) {
                remainder[a][b] = add(remainder[a][b], weight)?;
            }
        }
    }
    for terms in forms.iter().map(|form| order.iter().zip(form)) {
        meter.charge(terms.len(), terms.len())?;
        for ((&a, &x), (&b, &y)) in terms.clone().flat_map(|a| terms.clone().map(move |b| (a, b))) {
            remainder[a][b] = sub(remainder[a][b], mul(x, y)?)?;
        }
    }
    for (place, row) in remainder.iter().enumerate() {
        let others = sub(sum(row.iter().map(|&entry| abs(entry)))?, abs(row[place])?)?;
        ensure(
            sub(row[place], stage.shift.into())? >= others,
            "the remainder of the squares is not diagonally dominant",
        )?;
    }
    let square = |&label: &i128| problem.share(Measure::Squared, problem.deviation(label, 1)?);
    let known = mul(stage.shift.into(), sum(problem.labels.iter().map(square))?)?;
    Ok(Forms { forms, budget: sub(budget, known)? })
}

/// The most that a demand's squared deviations can add up to.
fn most_squares(problem: &Problem, demand: &Demand) -> Result<i128> {
    let by_windows = sum(demand.groups.iter().map(|group| {
        let (low, high) = window(problem, demand.cap, group.len())?
            .ok_or_else(|| invalid("a weighted demand caps no squares"))?;
        Ok(mul(low, low)?.max(mul(high, high)?))
    }))?;
    Ok(match demand.cap {
        Cap::AtMost(Measure::Squared, most) => by_windows.min(most),
        Cap::AtMost(Measure::Absolute, most) => by_windows.min(mul(most, most)?),
        _ => by_windows,
    })
}
