//! Claim: a whole numbering keeps a rule, and has a cost, just as the manual defines them.
//!
//! A goal's *cost* is its value, or the negative of that under `max:`, so less is always better.

use crate::checked::{Result, abs, add, divide, mul, sub, sum, whole};
use crate::meter::Meter;
use crate::problem::{Goal, Measure, Problem, Quantity, Rule, Test};
use crate::shape::Group;

impl Problem {
    /// What is wrong with a numbering, if it does not have the labels or keep the pins and rules.
    pub(crate) fn fault(&self, labels: &[i128], meter: &mut Meter) -> Result<Option<&'static str>> {
        let is_in_stock = |run: &[i128]| self.copies.get(&run[0]).is_some_and(|&n| run.len() <= n);
        let all = sorted(labels.iter().copied());
        meter.charge(labels.len(), 8)?;
        if labels.len() != self.size() || !all.chunk_by(|a, b| a == b).all(is_in_stock) {
            return Ok(Some("the numbering has other labels than the problem"));
        }
        if self.pins.iter().any(|&(place, label)| labels[place] != label) {
            return Ok(Some("the numbering breaks a pin"));
        }
        for rule in &self.rules {
            if !self.keeps(rule, labels, meter)? {
                return Ok(Some("the numbering breaks a rule"));
            }
        }
        Ok(None)
    }

    fn keeps(&self, rule: &Rule, labels: &[i128], meter: &mut Meter) -> Result<bool> {
        // For each place whose label has a next one, whether a neighbor holds that.
        let touches_next = |is_cyclic: bool| {
            self.places.neighbors().iter().zip(labels).filter_map(move |(neighbors, &label)| {
                let next = self.next(label, is_cyclic)?;
                Some(neighbors.iter().any(|&place| labels[place] == next))
            })
        };
        meter.charge(labels.len(), 8)?;
        Ok(match rule {
            Rule::Spindown => touches_next(false).all(|touches| touches),
            Rule::Apart { is_cyclic } => !touches_next(*is_cyclic).any(|touches| touches),
            Rule::Gap(family, gap) => {
                let mut are_apart = true;
                for group in self.groups(family) {
                    are_apart &=
                        rises(&held(group, labels, meter)?)?.iter().all(|rise| rise >= gap);
                }
                are_apart
            }
            Rule::Values(valued, test) => {
                let (mut values, mut is_each_good) = (Vec::new(), true);
                for group in self.groups(&valued.family) {
                    let value = value(group, valued.is_difference, labels, meter)?;
                    is_each_good &= match *test {
                        Test::Balanced => abs(self.deviation(value, group.len())?)? < self.step,
                        Test::Within(low, high) => (low..=high).contains(&value),
                        Test::Prime => is_prime(value, meter)?,
                        Test::Equal | Test::Distinct | Test::Consecutive | Test::Progression => {
                            true
                        }
                    };
                    values.push(value);
                }
                let rises = rises(&sorted(values.into_iter()))?;
                is_each_good
                    && rises.iter().all(|&rise| match test {
                        Test::Equal => rise == 0,
                        Test::Distinct => rise > 0,
                        Test::Consecutive => rise == 1,
                        Test::Progression => rise > 0 && rise == rises[0],
                        Test::Balanced | Test::Within(..) | Test::Prime => true,
                    })
            }
        })
    }

    pub(crate) fn cost(&self, goal: &Goal, labels: &[i128], meter: &mut Meter) -> Result<i128> {
        let mut shares = Vec::new();
        for (group, is_difference) in self.measured(goal) {
            let value = value(group, is_difference, labels, meter)?;
            shares.push(match goal.quantity {
                Quantity::Highest => value,
                Quantity::Deviation(measure) => {
                    self.share(measure, self.deviation(value, group.len())?)?
                }
                Quantity::Clashes => {
                    let held = held(group, labels, meter)?;
                    sum(held.chunk_by(|a, b| a == b).map(|run| pairs_among(whole(run.len())?)))?
                }
            });
        }
        let value = match goal.quantity {
            Quantity::Highest | Quantity::Deviation(Measure::Worst) => {
                shares.into_iter().fold(i128::MIN, i128::max)
            }
            Quantity::Deviation(_) | Quantity::Clashes => sum(shares.into_iter().map(Ok))?,
        };
        goal.signed(value)
    }

    /// What one group with this deviation adds to a measure, or offers to `worst`.
    #[inline(always)]
    pub(crate) fn share(&self, measure: Measure, deviation: i128) -> Result<i128> {
        match measure {
            Measure::Squared => mul(deviation, deviation),
            Measure::Absolute | Measure::Worst => abs(deviation),
            Measure::Misses => Ok((abs(deviation)? >= self.step).into()),
        }
    }
}

impl Goal {
    /// A value as a cost, or a cost as a value.
    pub(crate) fn signed(&self, amount: i128) -> Result<i128> {
        if self.is_maximised { sub(0, amount) } else { Ok(amount) }
    }
}

fn sorted(numbers: impl Iterator<Item = i128>) -> Vec<i128> {
    let mut numbers = Vec::from_iter(numbers);
    numbers.sort_unstable();
    numbers
}

/// The labels of a group, ascending.
fn held(group: &Group, labels: &[i128], meter: &mut Meter) -> Result<Vec<i128>> {
    meter.charge(group.len(), 4)?;
    Ok(sorted(group.iter().map(|&place| labels[place])))
}

fn rises(numbers: &[i128]) -> Result<Vec<i128>> {
    numbers.windows(2).map(|pair| sub(pair[1], pair[0])).collect()
}

fn value(group: &Group, is_difference: bool, labels: &[i128], meter: &mut Meter) -> Result<i128> {
    let held = held(group, labels, meter)?;
    sum(if is_difference { rises(&held)? } else { held }.into_iter().map(Ok))
}

pub(crate) fn pairs_among(count: i128) -> Result<i128> {
    Ok(divide(mul(count, sub(count, 1)?)?, 2)?.0)
}

pub(crate) fn is_prime(number: i128, meter: &mut Meter) -> Result<bool> {
    let mut divisor = 2;
    while mul(divisor, divisor)? <= number {
        meter.charge(1, 2)?;
        if divide(number, divisor)?.1 == 0 {
            return Ok(false);
        }
        divisor = add(divisor, 1)?;
    }
    Ok(number >= 2)
}
