//! Finding a tally's counts, and the outcomes that they belong to.

use dicewright_core::Setting::Counts;
use itertools::Itertools;

use super::cell;
use super::column::{Column, are_running};
use super::layout::{COLUMN, Columns, Evidence, Form, Reading, narrow};
use super::title::{Title, is_name_of_die};
use crate::Error;
use crate::error::in_words;

/// A tally whose outcomes are its header.
pub(super) fn across<'a>(file: &Evidence<'a>) -> Result<Reading<'a>, Error> {
    if file.asked.is_some() {
        return Err(Error::List(format!(
            "the tally runs across, so no one column holds its counts; leave out {COLUMN}"
        )));
    }
    let (columns, places): (Columns, _) =
        file.frame.across.iter().map(|&(at, place)| (&file.all[at], place)).unzip();
    let first = columns.iter().filter_map(|column| column.numbers.first().copied()).collect_vec();
    let title = Title::of(file.rows[0].first());
    let is_running = match file.rows.len() {
        1 => title == Title::RunningTotal || title != Title::Count && are_running(&first),
        2 => false,
        _ => {
            columns.len() > 3
                && columns.iter().all(|c| {
                    c.numbers.is_sorted()
                        && c.numbers.first() < c.numbers.get(c.numbers.len().saturating_sub(2))
                })
        }
    };
    match is_running && !file.options.is_counts && !file.frame.is_wrapped {
        true => Err(running_totals("the tally")),
        false => Ok((Form::Across(places), columns)),
    }
}

/// A tally that runs down, if a column lists outcomes and another holds their counts.
pub(super) fn down<'a>(
    file: &Evidence<'a>,
    figures: &Columns<'a>,
) -> Result<Option<Reading<'a>>, Error> {
    let size = file.outcomes.len();
    // A column called "count" that only numbers the rows of a long log holds no counts.
    let is_titled =
        figures.iter().any(|c| c.title == Title::Count && !(c.is_serial() && c.cells.len() > size));
    let is_paired = file.rows.iter().all(|row| row.is_pair);
    let keys = keys(figures, size, is_titled, is_paired);
    let Some(&key) = keys.first() else { return Ok(None) };

    let mut counts = figures.iter().copied().filter(|c| !keys.contains(c)).collect_vec();
    let numbers_rows =
        |c: &Column| c.title == Title::Unknown && c.is_serial() && c.index < key.index;
    match file.asked {
        Some(asked) if asked != key => counts = vec![asked],
        Some(_) if !is_titled => return Ok(None),
        _ => counts.retain(|c| {
            !matches!(c.title, Title::Aside | Title::Derived | Title::Size) && !numbers_rows(c)
        }),
    }
    narrow(&mut counts, |c| c.title == Title::Count);
    narrow(&mut counts, |c| c.title > Title::Total);
    narrow(&mut counts, |c| c.is_whole() || c.heading.is_empty() && !c.numbers.is_empty());
    let Some(&first) = counts.first() else {
        return match file.asked.is_none()
            && file.all.len() > 1
            && key.places.iter().copied().eq(0..size)
        {
            true => Err(Error::List(format!(
                "the file lists each number once, as a tally does, but has no counts in digits; write it as number,count, or for a log give {COLUMN} {}",
                key.index + 1
            ))),
            false => Ok(None),
        };
    };

    let is_said = file.options.is_counts
        || is_titled
        || is_paired
        || key.title == Title::Face
        || first.title == Title::RunningTotal && key.places.is_sorted();
    let is_rolls = |c: &&Column| c.title >= Title::Face && c.mostly_fits() || c.numbers.is_empty();
    if !is_said
        && (counts.iter().any(is_rolls) || key.title == Title::Aside || first.title < Title::Total)
    {
        return Ok(None);
    }
    // Rolls are on the faces, and row numbers are in order.
    let has_strays =
        counts.iter().any(|c| !c.mostly_fits() || !c.fits() && 2 * key.places.len() > size);
    let is_shuffled = size > 9 && key.places.len() == size && !key.is_serial();
    if !is_said && !has_strays && !is_shuffled {
        let is_doubt =
            key.is_serial() && key.fits() && (key.places.len() >= size || counts.len() == 1);
        return match is_doubt && file.asked.is_none() {
            true => Err(Error::List(format!(
                "the file could be a tally, with counts in {}, or a log of rolls; for a tally give {Counts}, and for a log {COLUMN} {}",
                in_words(&counts),
                first.index + 1
            ))),
            false => Ok(None),
        };
    }
    let is_in_order = key.places.is_sorted() || key.places.iter().rev().is_sorted();
    let is_running = |c: &&&Column| {
        c.title == Title::RunningTotal
            || c.title != Title::Count && is_in_order && are_running(&c.numbers)
    };
    if let Some(column) = counts.iter().find(is_running).filter(|_| !file.options.is_counts) {
        return Err(running_totals(column));
    }
    // Tallies that stand side by side each have their outcomes on the same side.
    let key_of = |c: &&Column| match key.index < first.index {
        true => keys.iter().rfind(|key| key.index < c.index),
        false => keys.iter().find(|key| key.index > c.index),
    };
    let counts = file.own_size(counts)?;
    let keys = counts.iter().map(|column| key_of(column).unwrap_or(&key).index).collect();
    Ok(Some((Form::Down(keys), counts)))
}

/// The column most likely to list a tally's outcomes, and any others with its title.
fn keys<'a>(figures: &Columns<'a>, size: usize, is_titled: bool, is_paired: bool) -> Columns<'a> {
    let has_strays =
        figures.iter().any(|c| c.title > Title::Aside && !c.mostly_fits() && !c.is_serial());
    let is_key = |c: &&Column| match c.title {
        Title::Count | Title::RunningTotal => false,
        Title::Vague | Title::Face | Title::Roll if is_titled => true,
        Title::Face if has_strays && c.cells.len() <= size + 1 => true,
        _ if is_paired => {
            c.index == 0 && (c.lists(size) || c.places.iter().all_unique() && c.cells.len() <= size)
        }
        _ if c.cells.len() > size && is_name_of_die(c.heading) => false,
        // One of a grid's many columns may well list the outcomes by chance.
        Title::Unknown if figures.len() > 3 && !is_titled => {
            *c == figures[0] && figures.len() < 200 && c.lists(size)
        }
        _ => c.lists(size),
    };
    // Beside a column that is called the counts, one that runs 1, 2, 3 may only number the rows.
    let rank = |c: &&Column| {
        let is_apart = is_titled && c.title == Title::Unknown && !c.is_serial();
        (
            c.title >= Title::Vague && c.mostly_fits(),
            is_apart,
            c.lists(size) && c.places.is_sorted(),
            c.title,
        )
    };
    let Some(key) = figures.iter().copied().filter(is_key).rev().max_by_key(rank) else {
        return Vec::new();
    };
    let is_alike = |c: &&Column| *c == key || !key.heading.is_empty() && c.heading == key.heading;
    figures.iter().copied().filter(is_alike).collect()
}

/// Counts with no outcomes beside them.
pub(super) fn bare<'a>(file: &Evidence<'a>, columns: Columns<'a>) -> Result<Reading<'a>, Error> {
    let (size, cells) = (file.outcomes.len(), columns.iter().map(|c| c.cells.len()).sum::<usize>());
    let is_across = columns.len() == size && file.frame.titles.is_empty();
    let form = match (file.rows.len() == size, is_across) {
        (_, false) if cells == size => Form::InOrder(1),
        (true, false) if columns.len() > 1 => Form::InOrder(columns.len()),
        (false, true) => Form::Across((0..size).collect()),
        (true, true) => {
            return Err(Error::List(
                "the counts could run down or across; add a row or a column of the die's numbers"
                    .into(),
            ));
        }
        _ => {
            return Err(Error::List(format!(
                "there are {cells} counts for {size} numbers, and no column has the die's numbers; give a count for each, or write the tally as number,count"
            )));
        }
    };
    Ok((form, columns))
}

/// Whether a count of 1.000 is a thousand, as it is beside 980, or one, as it is beside 0.000.
pub(super) fn marks_thousands(counts: &Columns) -> Option<bool> {
    let cells = || counts.iter().flat_map(|column| &column.cells);
    let has_one_reading =
        |text: &&&str| cell::number(text).is_some() != cell::grouped(text).is_some();
    let has_decimals = |text: &&str| cell::number(text).is_some() && text.contains(['.', ',']);
    let mut plain = cells().filter(has_one_reading).peekable();
    plain.peek().is_some().then(|| !plain.any(has_decimals))
}

fn running_totals(what: impl std::fmt::Display) -> Error {
    Error::List(format!(
        "{what} looks like running totals; write each number's own count, or give {Counts} if that is what they are"
    ))
}
