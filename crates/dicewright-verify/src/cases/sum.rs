//! Claim: whatever keeps some rows keeps their weighted sum, and its remainders.
//!
//! This is the one way to a new row. A Hall set is a sum of the rows that count labels, and a
//! bound from a linear program is a sum with that program's weights.

use std::collections::BTreeMap;

use super::store::{Row, Store, Tables};
use crate::checked::{Result, add, divide, ensure, invalid, mul, sub, whole};
use crate::meter::Meter;

impl Store {
    pub(super) fn add_sum(
        &mut self,
        weights: &[(usize, i64)],
        modulus: Option<i64>,
        meter: &mut Meter,
    ) -> Result<()> {
        let (mut amounts, mut low, mut high) = (BTreeMap::new(), 0, 0);
        for &(row, weight) in weights {
            let row = self.rows().get(row).ok_or_else(|| invalid("a sum names no row"))?;
            let weight = i128::from(weight);
            let (least, most) = if weight < 0 { (row.high, row.low) } else { (row.low, row.high) };
            (low, high) = (add(low, mul(weight, least)?)?, add(high, mul(weight, most)?)?);
            for (variable, table) in &row.terms {
                meter.charge(table.amounts().len(), 1)?;
                let totals = amounts.entry(*variable).or_insert(vec![0; table.amounts().len()]);
                for (total, &amount) in totals.iter_mut().zip(table.amounts()) {
                    *total = add(*total, mul(weight, amount)?)?;
                }
            }
        }
        if let Some(modulus) = modulus.map(i128::from) {
            ensure(low == high && modulus > 1, "a remainder needs an equation and a modulus")?;
            for amount in amounts.values_mut().flatten().chain([&mut low, &mut high]) {
                *amount = divide(*amount, modulus)?.1;
            }
            // The terms' remainders come to the total's, and at most one modulus for each term.
            amounts.retain(|_, amounts| amounts.iter().any(|&amount| amount != 0));
            let carries = Vec::from_iter(0..=whole(amounts.len())?);
            let taken = carries.iter().map(|&carry| sub(0, mul(carry, modulus)?));
            let taken = taken.collect::<Result<_>>()?;
            amounts.insert(self.add_variable(carries, meter)?, taken);
        }
        let (mut terms, tables) = (Vec::new(), &mut Tables::new());
        for (variable, amounts) in amounts {
            if amounts.iter().any(|&amount| amount != 0) {
                terms.push((variable, self.table(amounts, tables, meter)?));
            }
        }
        self.add_row(Row { terms, low, high }, meter)
    }
}
