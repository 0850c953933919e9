//! Claim: narrowing never takes from a variable a value that it has in a solution of the rows.
//!
//! Each variable has a short list of values. A *row* adds up one table of each of some variables,
//! and holds the total to a range. That one form serves for a sum, a count and a cost alike. The
//! one inference is that a term must leave the others room: see [`Store::revise`].

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::table::{Set, Table};
use crate::checked::{Result, add, ensure, sub, within};
use crate::meter::Meter;

/// The most that the terms and tables may hold at one time, in units of 16 bytes or so.
const MAX_SIZE: usize = 30_000_000;

/// The most narrowings that a case may rest on.
const MAX_TRAIL: usize = 3_000_000;

/// A variable, and what each of its values adds.
pub(super) type Term = (usize, Rc<Table>);

/// `low` ≤ the total of the terms ≤ `high`.
#[derive(Clone)]
pub struct Row {
    /// Each is a variable, and what each of its values adds.
    pub terms: Vec<Term>,
    /// The least total.
    pub low: i128,
    /// The greatest total.
    pub high: i128,
}

#[derive(Clone)]
struct Variable {
    values: Vec<i128>,
    /// The values that it may still take. There is always one.
    left: Set,
    /// Each row that it is in, in order, with its table there.
    rows: Vec<(usize, Rc<Table>)>,
}

/// Variables and rows. The first variables are the places' labels.
#[derive(Clone, Default)]
pub struct Store {
    variables: Vec<Variable>,
    rows: Vec<Row>,
    /// Each variable that was narrowed, and what it had left before.
    trail: Vec<(usize, Set)>,
    /// The rows to revise, each once.
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
    size: usize,
}

/// A moment to go back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    variables: usize,
    rows: usize,
    trail: usize,
    size: usize,
}

/// The tables made so far, so that like terms share one.
pub(super) type Tables = BTreeMap<Vec<i128>, Rc<Table>>;

impl Store {
    /// The rows, in the order that steps count them.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// How many variables there are.
    pub fn variables(&self) -> usize {
        self.variables.len()
    }

    /// All that a variable could take at first, ascending.
    pub fn values(&self, variable: usize) -> &[i128] {
        &self.variables[variable].values
    }

    /// The positions of those that it may still take.
    pub fn left(&self, variable: usize) -> &Set {
        &self.variables[variable].left
    }

    fn grow(&mut self, count: usize, size: usize, meter: &mut Meter) -> Result<()> {
        self.size = self.size.saturating_add(count.saturating_mul(size));
        within(self.size <= MAX_SIZE, "its rows")?;
        meter.charge(count, size)
    }

    pub(super) fn add_variable(&mut self, values: Vec<i128>, meter: &mut Meter) -> Result<usize> {
        ensure(!values.is_empty(), "a variable has no values")?;
        self.grow(values.len(), 1, meter)?;
        let (index, left) = (self.variables.len(), (0..values.len()).collect());
        self.variables.push(Variable { values, left, rows: Vec::new() });
        Ok(index)
    }

    pub(super) fn table(
        &mut self,
        amounts: Vec<i128>,
        tables: &mut Tables,
        meter: &mut Meter,
    ) -> Result<Rc<Table>> {
        meter.charge(amounts.len(), 1)?;
        if let Some(known) = tables.get(&amounts) {
            return Ok(known.clone());
        }
        self.grow(amounts.len(), amounts.len().div_ceil(128).saturating_add(5), meter)?;
        Ok(tables.entry(amounts.clone()).or_insert(Rc::new(Table::new(amounts))).clone())
    }

    pub(super) fn add_row(&mut self, row: Row, meter: &mut Meter) -> Result<()> {
        self.grow(row.terms.len().saturating_add(2), 2, meter)?;
        for (variable, table) in &row.terms {
            self.variables[*variable].rows.push((self.rows.len(), table.clone()));
        }
        self.queue.push_back(self.rows.len());
        self.is_queued.push(true);
        self.rows.push(row);
        Ok(())
    }

    /// The least and the greatest total of some terms, on the values that are left.
    pub(super) fn ends(&self, terms: &[Term]) -> Result<(i128, i128)> {
        terms.iter().try_fold((0, 0), |(least, most), (variable, table)| {
            let (own_least, own_most) = table.ends(self.left(*variable));
            Ok((add(least, own_least)?, add(most, own_most)?))
        })
    }

    pub(super) fn mark(&self) -> Mark {
        let (variables, rows, trail) = (self.variables.len(), self.rows.len(), self.trail.len());
        Mark { variables, rows, trail, size: self.size }
    }

    /// Forgets all that came after a moment when no row was waiting.
    pub(super) fn go_back(&mut self, mark: Mark) {
        self.queue.drain(..).for_each(|row| self.is_queued[row] = false);
        for (variable, left) in self.trail.drain(mark.trail..).rev() {
            self.variables[variable].left = left;
        }
        for (variable, _) in self.rows.drain(mark.rows..).flat_map(|row| row.terms) {
            self.variables[variable].rows.pop();
        }
        self.is_queued.truncate(mark.rows);
        self.variables.truncate(mark.variables);
        self.size = mark.size;
    }

    /// Leaves a variable only those of its values that are in `kept`, and says whether any are.
    pub(super) fn narrow(
        &mut self,
        index: usize,
        mut kept: Set,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Variable { left, rows, .. } = &mut self.variables[index];
        kept.intersect_with(left);
        if kept.is_clear() || kept == *left {
            return Ok(!kept.is_clear());
        }
        // A row sees no more of a term than its ends.
        for (row, table) in rows.iter() {
            if !self.is_queued[*row] && table.ends(&kept) != table.ends(left) {
                self.is_queued[*row] = true;
                self.queue.push_back(*row);
            }
        }
        meter.charge(rows.len().saturating_add(2), 4)?;
        self.trail.push((index, std::mem::replace(left, kept)));
        within(self.trail.len() <= MAX_TRAIL, "its nested cases")?;
        Ok(true)
    }

    /// Revises rows until none narrows anything, and says whether they may still have a solution.
    pub(super) fn settle(&mut self, meter: &mut Meter) -> Result<bool> {
        while let Some(row) = self.queue.pop_front() {
            self.is_queued[row] = false;
            if !self.revise(row, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// With the others at their least, a term can rise above its own least by no more than the
    /// row has room for. The same holds the other way up.
    fn revise(&mut self, row: usize, meter: &mut Meter) -> Result<bool> {
        let Row { ref terms, low, high } = self.rows[row];
        meter.charge(terms.len(), 4)?;
        let (least, most) = self.ends(terms)?;
        let (room_above, room_below) = (sub(high, least)?, sub(most, low)?);
        if low > high || room_above < 0 || room_below < 0 {
            return Ok(false);
        }
        let mut narrower = Vec::new();
        for (variable, table) in terms.iter().filter(|_| least < low || most > high) {
            let (own_least, own_most) = table.ends(self.left(*variable));
            let (floor, ceiling) = (sub(own_most, room_below)?, add(own_least, room_above)?);
            if floor > own_least || ceiling < own_most {
                narrower.push((*variable, table.within(self.left(*variable), floor, ceiling)));
            }
        }
        for (variable, kept) in narrower {
            if !self.narrow(variable, kept, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
