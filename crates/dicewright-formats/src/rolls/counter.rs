//! Going through every row: each is added to a die's rolls, noted as skipped, or refused.

use std::collections::HashMap;

use dicewright_core::Setting;
use itertools::Itertools;

use super::cell::{self, pools, words};
use super::frame::{Frame, Kind};
use super::layout::{Form, Layout, Packing, Split};
use super::outcomes::Outcomes;
use super::sheet::Row;
use super::title::{Title, is_name_of_die};
use super::{Grouping, Rolled};
use crate::Error;
use crate::error::{excerpt, in_words};

const MOST_DICE: usize = 1_000;

/// Lines that were skipped for one reason. Only the first few are kept.
#[derive(Default)]
struct Skipped {
    lines: Vec<usize>,
    more: usize,
    last: usize,
}

pub(super) struct Counter<'a> {
    outcomes: &'a Outcomes,
    frame: &'a Frame<'a>,
    layout: &'a Layout,
    grouping: &'a Grouping,
    dice: Vec<Rolled>,
    by_name: HashMap<String, usize>,
    /// The die of the last roll, while the next must be its too.
    current: Option<usize>,
    caption: String,
    /// The size that the caption names, if it is another die's.
    other_size: Option<String>,
    /// The columns and outcomes that a wrapped tally's next row counts.
    pending: Vec<(usize, usize)>,
    /// The sum of each column of a tally so far, and of how many rows.
    sums: Vec<u64>,
    tallied: usize,
    skipped: Vec<(String, Skipped)>,
    other_sizes: Vec<String>,
    has_used_alias: bool,
    /// Whether the file is a log with nothing beside its rolls.
    is_one_column: bool,
}

impl<'a> Counter<'a> {
    pub(super) fn new(
        outcomes: &'a Outcomes,
        frame: &'a Frame<'a>,
        layout: &'a Layout,
        grouping: &'a Grouping,
    ) -> Self {
        let (dice, by_name, caption, skipped, other_sizes) = Default::default();
        let (pending, sums) = (frame.across.clone(), vec![0; layout.columns.len()]);
        let (current, other_size, tallied, has_used_alias) = (None, None, 0, false);
        Self {
            outcomes,
            frame,
            layout,
            grouping,
            dice,
            by_name,
            current,
            caption,
            other_size,
            pending,
            sums,
            tallied,
            skipped,
            other_sizes,
            has_used_alias,
            is_one_column: layout.width == 1 && matches!(layout.form, Form::Log(_)),
        }
    }

    pub(super) fn add(&mut self, index: usize, row: &Row) -> Result<(), Error> {
        // Most of a long log is one more number of the same die.
        if self.is_one_column
            && self.current.is_some()
            && self.other_size.is_none()
            && row.cells.len() == 1
            && let Some(place) = self.place(row.cells.as_slice())
        {
            return self.roll(row, 0, place).map_err(Error::List);
        }
        match self.frame.kind(index, row) {
            Kind::Data => {
                return self
                    .data(row)
                    .map_err(|cause| Error::List(format!("line {}: {cause}", row.line)));
            }
            Kind::Header => {}
            Kind::Caption(caption) => self.caption(caption, row.line),
            Kind::Aside => self.skip(row.line, "a title, a total or a remark"),
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<(Vec<Rolled>, Vec<String>), Error> {
        if self.dice.is_empty() && !self.other_sizes.is_empty() {
            return Err(super::other_dice(&self.other_sizes, self.outcomes));
        }
        let mut notes = self.layout.notes.clone();
        notes.extend(self.skipped.iter().map(|(why, Skipped { lines, more, .. })| {
            let rest = (*more > 0).then(|| format!("{more} more"));
            let all = in_words(lines.iter().map(ToString::to_string).chain(rest));
            format!("skipped as {why}: line{} {all}", if lines.len() > 1 { "s" } else { "" })
        }));
        let alias = self.outcomes.alias.filter(|_| self.has_used_alias);
        notes.extend(
            alias.map(|(word, at)| {
                format!("{word} was read as the die's {}", self.outcomes.names[at])
            }),
        );
        Ok((self.dice, notes))
    }

    /// A caption such as "Monday" or "rolls" names no die, unless the user says that each does.
    fn caption(&mut self, caption: &str, line: usize) {
        let is_name = is_name_of_die(caption)
            || *self.grouping == Grouping::Each
            || Title::of(caption) == Title::Unknown && !caption.contains(char::is_numeric);
        let is_sized_apart = self.layout.sizes.is_some()
            || self.layout.form == Form::Notation
            || self.frame.titles.len() > 1
                && self.frame.titles.iter().any(|title| cell::size_in(title).is_some());
        self.other_size = self.outcomes.other_size(caption).filter(|_| !is_sized_apart);
        if is_name && self.layout.split != Split::Nothing {
            (self.caption, self.current) = (caption.into(), None);
        }
        self.skip(line, "a heading");
    }

    fn data(&mut self, row: &Row) -> Result<(), String> {
        let layout = self.layout;
        let size = layout.sizes.map(|at| row.cell(at)).and_then(|text| match cell::number(text) {
            Some(sides) => self.outcomes.other_size(&format!("d{sides}")),
            None => self.outcomes.other_size(text),
        });
        if let Some(size) = size.or_else(|| self.other_size.clone()) {
            self.leave(row.line, size);
            return Ok(());
        }
        if matches!(layout.split, Split::NamesIn(_) | Split::Rows) {
            self.current = None;
        }
        // Dice keep the order of their columns, whichever has the first roll.
        if layout.split == Split::Columns && self.dice.is_empty() {
            layout.columns.iter().try_for_each(|&at| self.die(row, at).map(drop))?;
        }
        let is_run =
            self.frame.titles.is_empty() && layout.columns.last() == Some(&(layout.width - 1));
        let last =
            if self.frame.titles.is_empty() { layout.width } else { self.frame.titles.len() };
        let mut beyond = last..row.cells.len();
        match &layout.form {
            Form::Notation => self.notation(row),
            Form::Log(packing) if is_run => layout
                .columns
                .iter()
                .copied()
                .chain(beyond)
                .try_for_each(|at| self.rolls(row, at, *packing)),
            // A mark in 1,024 or in 2,5 that was taken to part cells shows as a cell too many.
            _ if layout.columns.contains(&(last - 1))
                && beyond.next().is_some_and(|at| {
                    cell::is_digits(row.cell(at)) && !layout.columns.contains(&at)
                }) =>
            {
                Err(format!(
                    "'{}' is in no column; give it a title, or put a number with a comma in quotes",
                    excerpt(row.cell(last))
                ))
            }
            Form::Log(packing) => {
                layout.columns.iter().try_for_each(|&at| self.rolls(row, at, *packing))
            }
            _ => self.tally(row),
        }
    }

    fn rolls(&mut self, row: &Row, column: usize, packing: Packing) -> Result<(), String> {
        let text = row.cell(column);
        if let Some(place) = self.place(text) {
            return self.roll(row, column, place);
        }
        if text.is_empty() {
            if self.layout.columns.iter().all(|&at| row.cell(at).is_empty()) {
                self.skip(row.line, "having no roll");
            }
            return Ok(());
        }
        let mut add = |word: &str| match self.place(word) {
            Some(place) => self.roll(row, column, place),
            None if cell::is_missing(word) => {
                self.skip(row.line, "a missing roll");
                Ok(())
            }
            None => Err(self.stray(word)),
        };
        match packing {
            _ if cell::is_missing(text) || words(text).next().is_none() => add(text),
            Packing::Single => add(text.split(" # ").next().unwrap_or(text)),
            Packing::Spaced
                if text.contains(',')
                    && cell::is_numeral(text)
                    && row.cells.len() > 1
                    && cell::grouped(text).is_none() =>
            {
                add(text)
            }
            Packing::Spaced => words(text).try_for_each(add),
            Packing::Joined => {
                words(text).flat_map(|word| word.split_terminator(cell::JOINERS)).try_for_each(add)
            }
            Packing::RunTogether => words(text).flat_map(cell::letters).try_for_each(add),
        }
    }

    fn notation(&mut self, row: &Row) -> Result<(), String> {
        let text =
            row.cells.iter().skip(self.layout.columns.first().copied().unwrap_or(0)).join(",");
        let total = text.rsplit_once('=').and_then(|(_, total)| words(total).next());
        let mut rolled = pools(&text).filter(|pool| pool.is_rolled()).peekable();
        if rolled.peek().is_none() {
            self.skip(row.line, "having no roll");
        }
        for pool in rolled {
            let shown = pool.shown.unwrap_or("");
            let rolls =
                words(shown).filter(|word| *word != "+" || self.outcomes.place(word).is_some());
            if let Some(own) = &self.outcomes.pool {
                let sum = || rolls.clone().map(cell::number).sum::<Option<i64>>();
                let text = match pool.written() {
                    other if other != *own => Err(other),
                    _ if pool.change.trim().is_empty() => Ok(sum().map(|sum| sum.to_string())),
                    _ => Ok(total.map(String::from)),
                };
                match text.map(|text| text.unwrap_or(shown.into())) {
                    Ok(text) => self.roll(
                        row,
                        0,
                        self.outcomes.place(&text).ok_or_else(|| self.stray(&text))?,
                    )?,
                    Err(other) => self.leave(row.line, other),
                }
            } else if !self.outcomes.sizes.contains(&pool.size) {
                self.leave(row.line, pool.size);
            } else if pool.has_bonus()
                && pool.dice == 1
                && total.is_none_or(|total| total == shown.trim())
                || rolls.clone().count() < pool.dice
            {
                return Err(format!(
                    "'{}' may be a total, and not what each die showed; write it as 2d6 (3, 5) + 1",
                    excerpt(shown)
                ));
            } else {
                for word in rolls.collect_vec() {
                    let place =
                        self.place(word.trim_end_matches('!')).ok_or_else(|| self.stray(word))?;
                    self.roll(row, 0, place)?;
                }
            }
        }
        Ok(())
    }

    fn tally(&mut self, row: &Row) -> Result<(), String> {
        let Layout { form, columns, .. } = self.layout;
        if self.frame.is_wrapped {
            let pending = std::mem::take(&mut self.pending);
            if pending.is_empty() {
                self.pending = super::header::counted(row, self.outcomes);
            }
            return pending.into_iter().try_for_each(|(at, place)| self.count_in(row, at, place));
        }
        let counts: Vec<u64> = columns.iter().map(|&at| self.count(row.cell(at))).try_collect()?;
        let has_key = match form {
            Form::Down(keys) => keys.iter().any(|&at| !row.cell(at).is_empty()),
            Form::Across(_) => self.tallied < 2 || counts != self.sums,
            _ => true,
        };
        if !has_key && (counts == self.sums || counts.iter().all(|&count| count == 0)) {
            self.skip(row.line, "a title, a total or a remark");
            return Ok(());
        }
        for (index, (&at, count)) in columns.iter().zip(counts).enumerate() {
            let place = match form {
                Form::Down(keys) => match row.cell(keys[index]) {
                    "" if count == 0 => continue,
                    "" => {
                        return Err(format!(
                            "the count {count} has no number, and is not the total of those above; add its number or delete it"
                        ));
                    }
                    // R counts what is missing after all the outcomes.
                    key if self.outcomes.place(key).is_none()
                        && cell::is_missing(key)
                        && self.tallied >= self.outcomes.len() =>
                    {
                        self.skip(row.line, "a missing roll");
                        continue;
                    }
                    key => self
                        .place(key)
                        .or_else(|| super::title::counted_by(key, self.outcomes))
                        .ok_or_else(|| self.stray(key))?,
                },
                Form::Across(places) => places[index],
                Form::InOrder(1) if cell::is_missing(row.cell(at)) => continue,
                _ => self.tallied,
            };
            if place >= self.outcomes.len() {
                return Err("there are more counts than the die has numbers; write the tally as number,count".into());
            }
            self.count_in(row, at, place)?;
            self.sums[index] = self.sums[index].saturating_add(count);
            self.tallied += usize::from(*form == Form::InOrder(1));
        }
        self.tallied += usize::from(*form != Form::InOrder(1));
        Ok(())
    }

    fn count(&self, text: &str) -> Result<u64, String> {
        let count = match (cell::number(text), cell::grouped(text), self.layout.marks_thousands) {
            _ if matches!(text, "" | "-" | "–" | "—") => Some(0),
            (Some(plain), Some(grouped), None) => {
                return Err(format!(
                    "the count '{text}' could be {plain} or {grouped}; write it as one of those"
                ));
            }
            (plain @ Some(_), _, Some(false)) => plain,
            (plain, grouped, _) => grouped.or(plain),
        };
        let count = count.and_then(|count| u64::try_from(count).ok());
        count.ok_or_else(|| {
            format!("'{}' is not a count; write a whole number, 0 or more", excerpt(text))
        })
    }

    fn count_in(&mut self, row: &Row, column: usize, place: usize) -> Result<(), String> {
        let count = self.count(row.cell(column))?;
        let die = self.die(row, column)?;
        die.counts[place] = die.counts[place].saturating_add(count);
        die.listed = die.listed.max(place + 1);
        die.order = None;
        Ok(())
    }

    fn roll(&mut self, row: &Row, column: usize, place: usize) -> Result<(), String> {
        let die = self.die(row, column)?;
        die.counts[place] += 1;
        if let Some(order) = &mut die.order {
            order.push(place as u16);
        }
        Ok(())
    }

    /// The die that a cell belongs to.
    fn die(&mut self, row: &Row, column: usize) -> Result<&mut Rolled, String> {
        if let Some(current) = self.current {
            return Ok(&mut self.dice[current]);
        }
        let name = match self.layout.split {
            Split::Nothing | Split::Captions => self.caption.clone(),
            Split::NamesIn(at) if row.cell(at).is_empty() => self.caption.clone(),
            Split::NamesIn(at) => row.cell(at).into(),
            Split::Rows if self.layout.columns[0] > 0 && !row.cell(0).is_empty() => {
                row.cell(0).into()
            }
            Split::Rows => format!("line {}", row.line),
            Split::Columns => match self.frame.titles.get(column).filter(|title| !title.is_empty())
            {
                Some(&title)
                    if self.frame.titles.iter().filter(|&&other| other == title).count() == 1 =>
                {
                    title.into()
                }
                _ => format!("column {}", column + 1),
            },
        };
        // A sheet often names a die only on the first of its rows.
        if matches!(self.layout.split, Split::NamesIn(_)) {
            self.caption.clone_from(&name);
        }
        let index = *self.by_name.entry(name.to_lowercase()).or_insert(self.dice.len());
        if index == MOST_DICE {
            return Err(format!(
                "the file is past the limit of {MOST_DICE} dice; give {} if they are one",
                Setting::Pool
            ));
        }
        if index == self.dice.len() {
            self.dice.push(Rolled::new(excerpt(name), self.outcomes));
        }
        self.current = Some(index).filter(|_| self.layout.split != Split::Columns);
        Ok(&mut self.dice[index])
    }

    fn place(&mut self, text: &str) -> Option<usize> {
        let place = self.outcomes.place(text)?;
        let is_alias = |(alias, at)| at == place && cell::number(text) == Some(alias);
        self.has_used_alias |= self.outcomes.alias.is_some_and(is_alias);
        Some(place)
    }

    fn leave(&mut self, line: usize, size: String) {
        const MOST_SIZES: usize = 12;
        if !self.other_sizes.contains(&size) && self.other_sizes.len() < MOST_SIZES {
            self.other_sizes.push(size.clone());
        }
        let size = if self.other_sizes.contains(&size) { &excerpt(size) } else { "other dice" };
        self.skip(line, &format!("rolls of {size}"));
    }

    fn skip(&mut self, line: usize, why: &str) {
        const MOST_LINES: usize = 10;
        let index = self.skipped.iter().position(|(known, _)| known == why).unwrap_or_else(|| {
            self.skipped.push((why.into(), Skipped::default()));
            self.skipped.len() - 1
        });
        let Skipped { lines, more, last } = &mut self.skipped[index].1;
        match std::mem::replace(last, line) == line {
            true => {}
            false if lines.len() < MOST_LINES => lines.push(line),
            false => *more += 1,
        }
    }

    fn stray(&self, text: &str) -> String {
        let (shown, all) = (excerpt(text), self.outcomes.in_words());
        match cell::number(text) {
            Some(_)
                if self.layout.columns.len() > 1 && matches!(self.layout.form, Form::Log(_)) =>
            {
                format!(
                    "{shown} is on no face of the die, which has {all}; correct the roll, name the die that was rolled, choose the rolls with {}, or give {} if these are counts",
                    Setting::Column,
                    Setting::Counts
                )
            }
            Some(_) => format!(
                "{shown} is on no face of the die, which has {all}; correct the roll, or name the die that was rolled"
            ),
            None => format!(
                "'{shown}' is not a roll of the die, which has {all}; correct it, or begin the line with # and a space to skip it"
            ),
        }
    }
}
