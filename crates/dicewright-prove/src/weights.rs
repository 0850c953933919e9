//! The weighted sum of a stage's rows that comes nearest to having no solution, by linear programming.
//!
//! Variables and rows that colour refinement cannot tell apart lose nothing by sharing a weight,
//! which keeps the program small on a symmetric shape.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::rc::Rc;

use dicewright_verify::{Row, Step, Store, Table};
use itertools::Itertools;
use microlp::{ComparisonOp, OptimizationDirection, Problem};

/// A program with more constraints than this is not tried.
const MOST_CONSTRAINTS: usize = 2500;

/// What the largest weight is scaled to before all are rounded.
const SCALE: f64 = 1e9;

/// How much a row may outweigh the limit on a cost.
const HEAVIEST: f64 = 1e3;

/// Numbers each key by where it first occurs.
fn classes<Key: Hash + Eq>(keys: impl Iterator<Item = Key>) -> Vec<usize> {
    let mut known = HashMap::new();
    let class = |key| {
        let next = known.len();
        *known.entry(key).or_insert(next)
    };
    keys.map(class).collect()
}

/// The class of each variable and of each row.
fn refine(store: &Store, rows: &[Row]) -> (Vec<usize>, Vec<usize>) {
    let mut of_variables =
        classes((0..store.variables()).map(|v| (store.values(v), store.left(v))));
    loop {
        let terms = |row: &Row| {
            row.terms
                .iter()
                .map(|(v, table)| (of_variables[*v], Rc::as_ptr(table)))
                .sorted()
                .collect_vec()
        };
        let of_rows = classes(rows.iter().map(|row| (row.low, row.high, terms(row))));
        let mut seen = vec![Vec::new(); store.variables()];
        for (row, &class) in rows.iter().zip(&of_rows) {
            row.terms.iter().for_each(|(v, table)| seen[*v].push((class, Rc::as_ptr(table))));
        }
        seen.iter_mut().for_each(|terms| terms.sort_unstable());
        let finer = classes(of_variables.iter().zip(seen));
        if finer == of_variables {
            return (of_variables, of_rows);
        }
        of_variables = finer;
    }
}

/// A sum of the first `count` rows that has no solution. Failing that, if the last of them limits a
/// cost, one that holds it and leaves least room.
pub(crate) fn best(store: &Store, count: usize, is_limited: bool) -> Option<Step> {
    let rows = &store.rows()[..count];
    let (of_variables, of_rows) = refine(store, rows);
    let examples = (0..store.variables()).unique_by(|&v| of_variables[v]).collect_vec();
    let constraints: usize = examples.iter().map(|&v| store.left(v).count_ones(..)).sum();
    (constraints <= MOST_CONSTRAINTS).then_some(())?;
    let ends = |variable: usize, table: &Table| {
        store
            .left(variable)
            .ones()
            .map(|at| table.amounts()[at])
            .minmax()
            .into_option()
            .unwrap_or_default()
    };
    let cost = (is_limited && rows[count - 1].terms.len() > 1).then(|| of_rows[count - 1]);

    // Each class of rows is taken times `up` less `down`, with its terms from 0 and at most 1.
    let mut program = Problem::new(OptimizationDirection::Maximize);
    let (row_counts, variable_counts) = (of_rows.iter().counts(), of_variables.iter().counts());
    let mut weights = Vec::new();
    for (row, class) in rows.iter().zip(&of_rows).unique_by(|entry| entry.1) {
        let ends = row.terms.iter().map(|(variable, table)| ends(*variable, table)).collect_vec();
        let (least, most) = ends.iter().fold((0, 0), |all, own| (all.0 + own.0, all.1 + own.1));
        let spread = ends.iter().map(|own| own.1 - own.0).max().unwrap_or(0).max(1) as f64;
        let mut side = |bound: i128, sign: f64, binds: bool| {
            let range = match cost {
                Some(cost) if cost == *class => (1.0, 1.0),
                _ => (0.0, if cost.is_some() { HEAVIEST } else { 1.0 }),
            };
            let gain = sign * (row_counts[class] as f64) * (bound - least) as f64 / spread;
            binds.then(|| (program.add_var(gain, range), sign / spread))
        };
        let sides = [side(row.low, 1.0, row.low > least), side(row.high, -1.0, row.high < most)];
        weights.push(sides.into_iter().flatten().collect_vec());
    }
    // For each variable, what each class of rows adds on each of its values.
    let mut added = vec![BTreeMap::new(); examples.len()];
    for (row, &class) in rows.iter().zip(&of_rows) {
        for (variable, table) in row.terms.iter().filter(|t| examples[of_variables[t.0]] == t.0) {
            let least = ends(*variable, table).0;
            for at in store.left(*variable).ones().filter(|&at| table.amounts()[at] != least) {
                *added[of_variables[*variable]].entry((at, class)).or_insert(0) +=
                    table.amounts()[at] - least;
            }
        }
    }
    for (class, (&variable, added)) in examples.iter().zip(added).enumerate() {
        let most =
            program.add_var(-(variable_counts[&class] as f64), (f64::NEG_INFINITY, f64::INFINITY));
        for at in store.left(variable).ones() {
            let terms = added.range((at, 0)..(at + 1, 0)).flat_map(|(&(_, class), &amount)| {
                weights[class].iter().map(move |&(side, unit)| (side, unit * amount as f64))
            });
            program.add_constraint(
                terms.chain([(most, -1.0)]).collect_vec(),
                ComparisonOp::Le,
                0.0,
            );
        }
    }

    let solution = program.solve().ok()?.into_solution().ok()?;
    (solution.objective() > 1e-7 || cost.is_some()).then_some(())?;
    let weight = |sides: &Vec<_>| {
        sides.iter().map(|&(side, unit): &(_, f64)| solution.var_value(side) * unit).sum()
    };
    let weights: Vec<f64> = weights.iter().map(weight).collect();
    let scale =
        SCALE / weights.iter().fold(f64::MIN_POSITIVE, |most, weight| weight.abs().max(most));
    let sum = of_rows.iter().map(|&class| (weights[class] * scale).round() as i64).enumerate();
    Some(Step::Sum { sum: sum.filter(|term| term.1 != 0).collect(), modulo: None })
}
