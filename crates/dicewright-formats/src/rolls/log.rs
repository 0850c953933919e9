//! Finding the columns of a log of rolls, and how their cells are written.

use dicewright_core::Setting::{Counts, Pool};

use super::Grouping;
use super::cell::{self, words};
use super::column::Column;
use super::layout::{Columns, Evidence, Packing, narrow};
use super::title::{Title, is_name_of_die, same};
use crate::Error;

/// With no header, a column is left out only if it cannot be rolls, so a stray number is refused.
pub(super) fn columns<'a>(
    file: &Evidence<'a>,
    mut columns: Columns<'a>,
) -> Result<Columns<'a>, Error> {
    let (size, is_counts) = (file.outcomes.len(), file.options.is_counts);
    // A column called "die" tells dice apart, but "die 1" and "red" hold their rolls.
    let is_die = |c: &Column| {
        is_name_of_die(c.heading) && !same(c.heading, "die") && !same(c.heading, "dice")
    };
    let has_other_rolls = |c: &Column| {
        let mut others =
            file.all.iter().filter(|other| *other != c && other.title >= Title::Unknown);
        others.any(|other| other.has_figures() && other.mostly_fits())
    };
    if file.rows.len() > 1 {
        let may_be_rolls = |c: &Column| {
            is_die(c)
                || c.title >= Title::Face && c.cells.len() > size && !has_other_rolls(c)
                || c.heading.is_empty() && c.index > 1
        };
        narrow(&mut columns, |c| !c.is_serial() || c.fits() && may_be_rolls(c));
        narrow(&mut columns, |c| !(c.heading.is_empty() && c.never_falls()));
    }
    if !file.frame.titles.is_empty() {
        narrow(&mut columns, |c| !c.heading.is_empty() || c.index >= file.frame.titles.len());
        narrow(&mut columns, |c| c.title >= Title::Unknown || is_counts && c.title == Title::Count);
        narrow(&mut columns, |c| c.title >= Title::Die || c.mostly_fits() || is_counts);
        let is_alike = |c: &Column| {
            c.title == Title::Unknown && c.fits() && c.places.iter().any(|&place| 2 * place >= size)
        };
        if columns.iter().any(|c| c.title >= Title::Face && !is_die(c)) {
            columns.retain(|c| {
                c.title >= Title::Face
                    || c.title == Title::Die && c.heading.contains(char::is_numeric)
            });
        } else if columns.iter().any(|c| is_die(c)) {
            columns.retain(|c| is_die(c) || is_alike(c));
        } else {
            narrow(&mut columns, |c| c.title > Title::Die);
            narrow(&mut columns, |c| c.title != Title::Die || !c.never_falls());
        }
    }
    let empty = file.all.iter().find(|c| c.title == Title::Count && c.cells.is_empty());
    match empty.filter(|_| file.rows.len() <= size) {
        Some(column) => {
            Err(Error::List(format!("{column} has no counts; give each number a whole count")))
        }
        None if columns.is_empty() && file.all.len() == 1 => Ok(vec![&file.all[0]]),
        None if columns.is_empty() => Err(Error::Format(format!(
            "no column holds rolls of the die, which has {}; give one roll to a row",
            file.outcomes.in_words()
        ))),
        None => file.own_size(columns),
    }
}

/// As many numbers as the die has outcomes could be its counts.
pub(super) fn refuse_bare_counts(file: &Evidence, columns: &Columns) -> Result<(), Error> {
    let (size, cells) = (file.outcomes.len(), columns.iter().map(|c| c.cells.len()).sum::<usize>());
    let numbers = || columns.iter().flat_map(|column| &column.numbers);
    let is_list =
        cells == size || file.rows.len() == size && columns.iter().all(|c| !c.mostly_fits());
    let are_counts = numbers().filter(|number| (0..1_000_000).contains(*number)).count() == cells;
    // Rolls with so small a sum are too few to test in either reading.
    let is_slight = columns.iter().all(|c| c.fits())
        && numbers().map(|&n| n as f64).sum::<f64>() < 5.0 * size as f64;
    match is_list && are_counts && !is_slight && !is_said(file, columns) {
        true => Err(Error::List(format!(
            "the {size} numbers could be the counts of {}, or as many rolls; for counts give {Counts}, and for rolls {Pool}",
            file.outcomes.in_words()
        ))),
        false => Ok(()),
    }
}

/// A cell is taken apart only as the others are, so that a slip such as 66 is not two rolls.
pub(super) fn packing(file: &Evidence, columns: &Columns) -> Packing {
    let (die, cells) = (file.outcomes, || columns.iter().flat_map(|column| &column.cells));
    let most = |is: &dyn Fn(&str) -> bool| {
        4 * cells().filter(|cell| is(cell)).count() > 3 * cells().count()
    };
    let is_together =
        |text: &str| words(text).all(|word| die.is_run_together(word) && die.place(word).is_none());
    let is_spaced = |text: &str| words(text).nth(1).is_some() && cell::number(text).is_none();
    let could_be_counts = columns.len() == die.len() && !is_said(file, columns);
    if !could_be_counts
        && (most(&is_together) || cells().any(|cell| cell.len() > 9 && is_together(cell)))
    {
        Packing::RunTogether
    } else if cells().flat_map(|cell| words(cell)).any(cell::is_joined) {
        Packing::Joined
    } else if file.frame.titles.is_empty() || file.all.len() == 1 || most(&is_spaced) {
        Packing::Spaced
    } else {
        Packing::Single
    }
}

/// Whether the user or a title says that these are rolls.
fn is_said(file: &Evidence, columns: &Columns) -> bool {
    let is_titled = columns.iter().any(|column| column.title == Title::Roll);
    is_titled || file.asked.is_some() || file.options.grouping == Grouping::Pool
}
