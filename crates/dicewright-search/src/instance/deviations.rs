//! A measure of many deviations, and what a limit on it leaves to each one.

use dicewright_core::Measure;

use super::NO_LIMIT;

/// The measure of deviations, each given as its size and its weight.
#[inline]
pub(crate) fn total(measure: Measure, step: i64, rows: impl Iterator<Item = (i64, i64)>) -> i128 {
    let rows = rows.map(|(size, weight)| (i128::from(size), i128::from(weight)));
    match measure {
        Measure::Squared => rows.map(|(size, n)| n * size * size).sum(),
        Measure::Absolute => rows.map(|(size, n)| n * size).sum(),
        Measure::Worst => rows.map(|(size, _)| size).max().unwrap_or(0),
        Measure::Misses => rows.filter(|&(size, _)| size >= step.into()).map(|(_, n)| n).sum(),
    }
}

/// How large a deviation now of size `least` may grow, while the total is `spare` under `limit`.
#[inline]
pub(crate) fn reach(
    measure: Measure,
    step: i64,
    least: i64,
    weight: i64,
    spare: i128,
    limit: i128,
) -> i128 {
    let (least, weight) = (i128::from(least), i128::from(weight));
    match measure {
        _ if spare < 0 => -1,
        Measure::Squared => (least * least + spare / weight).isqrt(),
        Measure::Absolute => least + spare / weight,
        Measure::Worst => limit,
        Measure::Misses if spare < weight && least < step.into() => (step - 1).into(),
        Measure::Misses => NO_LIMIT,
    }
}
