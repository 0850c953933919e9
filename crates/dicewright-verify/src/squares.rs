//! The hint that bounds a numbering from its first few places.
//!
//! Each demand caps the sum of its groups' squared deviations, so a weighted total of those sums is
//! capped too. The certificate splits that total into three: `shift` times the sum of the squared
//! values, which is known; the squares of some linear forms, the k-th in the first k places only;
//! and a remainder. If the remainder's matrix is diagonally dominant, it is never negative. The
//! squares then add up to at most the cap less the known part, and so do the first few of them.

use crate::certificate::Stage;
use crate::checked::{Result, abs, add, ensure, invalid, mul, sub, sum};
use crate::problem::{Demand, Measure, Problem, Test};

pub(crate) struct Squares {
    /// For each depth, the coefficients of the values down to it. There may be none at all.
    pub(crate) forms: Vec<Vec<i128>>,
    /// The most that their squares add up to, in a numbering that meets the demands.
    pub(crate) budget: i128,
}

pub(crate) fn check(
    problem: &Problem,
    demands: &[Demand],
    order: &[usize],
    stage: &Stage,
) -> Result<Squares> {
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
        budget = add(budget, mul(weight.into(), most_squares(problem, demand)?)?)?;
        for group in &demand.groups {
            for (&a, &b) in group.iter().flat_map(|a| group.iter().map(move |b| (a, b))) {
                remainder[a][b] = add(remainder[a][b], weight.into())?;
            }
        }
    }
    for terms in forms.iter().map(|form| order.iter().zip(form)) {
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
    let known =
        mul(stage.shift.into(), sum(problem.values.iter().map(|&value| mul(value, value)))?)?;
    Ok(Squares { forms, budget: sub(budget, known)? })
}

/// The most that a demand's squared deviations can add up to.
fn most_squares(problem: &Problem, demand: &Demand) -> Result<i128> {
    let by_windows = sum(demand.groups.iter().map(|group| {
        let (low, high) = problem
            .window(demand.test, group.len())?
            .ok_or_else(|| invalid("a weighted demand caps no squares"))?;
        Ok(mul(low, low)?.max(mul(high, high)?))
    }))?;
    Ok(match demand.test {
        Test::AtMost(Measure::Squared, most) => by_windows.min(most),
        Test::AtMost(Measure::Absolute, most) => by_windows.min(mul(most, most)?),
        _ => by_windows,
    })
}
