//! Deciding, once and from its first rows, what a file's rows and columns are.

use dicewright_core::Setting::{self, By, Each, Pool};
use itertools::Itertools;

use super::cell::size_in;
use super::column::Column;
use super::frame::{Frame, Kind};
use super::outcomes::Outcomes;
use super::sheet::Row;
use super::title::{self, Title, is_name_of_die};
use super::{Grouping, RollsOptions, log, tally};
use crate::Error;
use crate::error::{excerpt, in_words};

pub(super) const COLUMN: Setting = Setting::Column;

/// What the cells that are read hold.
#[derive(Clone, PartialEq)]
pub(super) enum Form {
    Log(Packing),
    /// Rolls in a bot's notation, anywhere in a row.
    Notation,
    /// Counts, with the column of outcomes for each column of them.
    Down(Vec<usize>),
    /// Counts, with the outcome for each column of them.
    Across(Vec<usize>),
    /// Counts in the order of the outcomes, this many for each.
    InOrder(usize),
}

/// How a cell of a log may hold several rolls.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Packing {
    Single,
    Spaced,
    Joined,
    RunTogether,
}

/// What tells the dice apart.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Split {
    Nothing,
    Captions,
    NamesIn(usize),
    Columns,
    Rows,
}

pub(super) struct Layout {
    pub(super) form: Form,
    /// The columns that are read.
    pub(super) columns: Vec<usize>,
    /// How many columns were judged.
    pub(super) width: usize,
    pub(super) split: Split,
    /// The column that gives each row's size of die.
    pub(super) sizes: Option<usize>,
    /// Whether a count of 1.000 is a thousand, if the other counts show.
    pub(super) marks_thousands: Option<bool>,
    pub(super) notes: Vec<String>,
}

pub(super) type Columns<'a> = Vec<&'a Column<'a>>;

/// The form of a file, and the columns to read.
pub(super) type Reading<'a> = (Form, Columns<'a>);

/// All that the decision rests on.
pub(super) struct Evidence<'a> {
    pub(super) frame: &'a Frame<'a>,
    /// The first rows of data.
    pub(super) rows: &'a [&'a Row],
    pub(super) all: &'a [Column<'a>],
    pub(super) outcomes: &'a Outcomes,
    pub(super) options: &'a RollsOptions,
    /// The column that the user chose.
    pub(super) asked: Option<&'a Column<'a>>,
}

pub(super) fn decide(
    sample: &[Row],
    frame: &Frame,
    outcomes: &Outcomes,
    options: &RollsOptions,
) -> Result<Layout, Error> {
    let kinds = sample.iter().enumerate().map(|(at, row)| (frame.kind(at, row), row)).collect_vec();
    let rows =
        &kinds.iter().filter(|(kind, _)| *kind == Kind::Data).map(|&(_, row)| row).collect_vec();
    let width = rows.iter().map(|row| row.width()).max().ok_or_else(super::no_rolls)?;
    let width = width.max(frame.titles.len());
    let heading = |at| frame.titles.get(at).copied().unwrap_or("");
    let all = &(0..width).map(|at| Column::new(at, heading(at), rows, outcomes)).collect_vec();
    let asked = options.column.as_deref().map(|name| find(all, name, COLUMN)).transpose()?;
    let by = options.by().map(|name| find(all, name, By)).transpose()?;
    let file = Evidence { frame, rows, all, outcomes, options, asked };

    let figures = all.iter().filter(|&c| c.has_figures() && by != Some(c) || asked == Some(c));
    let (form, used) = file.reading(figures.collect())?;
    let is_key = |c: &Column| matches!(&form, Form::Down(keys) if keys.contains(&c.index));
    let rest = all.iter().filter(|c| !c.cells.is_empty() && !used.contains(c) && !is_key(c));
    let mut rest = rest.filter(|c| form != Form::Notation || !c.gives_sizes()).collect_vec();
    let sizes = rest.iter().copied().find(|c| c.gives_sizes());
    let is_more_than_sizes =
        |c: &Column| sizes != Some(c) || c.cells.iter().any(|cell| cell.contains(' '));
    let names = by.or(rest.iter().copied().find(|c| c.names_dice() && is_more_than_sizes(c)));
    let has_captions = kinds.iter().any(|(kind, _)| matches!(kind, Kind::Caption(_)));
    let split = file.split(&form, &used, names, has_captions)?;

    rest.retain(|&c| sizes != Some(c) && split != Split::NamesIn(c.index));
    let notes = [file.how_read(&form, &used, &rest), file.how_split(split, &form, &used, &rest)];
    Ok(Layout {
        columns: used.iter().map(|column| column.index).collect(),
        sizes: sizes.map(|column| column.index),
        marks_thousands: tally::marks_thousands(&used),
        notes: notes.into_iter().flatten().collect(),
        form,
        width,
        split,
    })
}

impl<'a> Evidence<'a> {
    /// Each form is tried in turn, from the plainest to tell.
    fn reading(&self, figures: Columns<'a>) -> Result<Reading<'a>, Error> {
        let is_bots =
            4 * self.rows.iter().filter(|row| row.has_notation()).count() > self.rows.len();
        if is_bots && self.asked.is_none_or(|column| !column.has_figures()) {
            return Ok((Form::Notation, Vec::from_iter(self.asked)));
        }
        if !self.frame.across.is_empty() {
            return tally::across(self);
        }
        if let Some(tally) = tally::down(self, &figures)? {
            return Ok(tally);
        }
        let columns =
            self.asked.map_or_else(|| log::columns(self, figures), |asked| Ok(vec![asked]))?;
        if self.options.is_counts || columns.iter().all(|c| c.title == Title::Count) {
            return tally::bare(self, columns);
        }
        log::refuse_bare_counts(self, &columns)?;
        Ok((Form::Log(log::packing(self, &columns)), columns))
    }

    /// Those whose titles name no other size of die. In D1, D2, D3 none is a size.
    pub(super) fn own_size(&self, columns: Columns<'a>) -> Result<Columns<'a>, Error> {
        let are_sizes = self.all.iter().all(|c| size_in(c.heading).is_none_or(|size| size != "d1"));
        let other = |c: &Column| {
            self.outcomes.other_size(c.heading).filter(|_| are_sizes && self.asked.is_none())
        };
        match columns.iter().map(|c| other(c)).collect::<Option<Vec<_>>>() {
            Some(sizes) => Err(super::other_dice(sizes.iter().unique(), self.outcomes)),
            None => Ok(columns.into_iter().filter(|c| other(c).is_none()).collect()),
        }
    }

    fn split(
        &self,
        form: &Form,
        used: &Columns,
        names: Option<&Column>,
        has_captions: bool,
    ) -> Result<Split, Error> {
        let is_several = used.len() > 1 && !matches!(form, Form::Across(_) | Form::InOrder(1));
        let is_untitled = used.iter().all(|c| c.heading.is_empty());
        let is_named_rows =
            is_several && is_untitled && used.len() > self.rows.len() && !self.all[0].has_figures();
        let is_series = used.iter().all(|c| {
            c.title == Title::Aside || title::same_but_for_number(c.heading, used[0].heading)
        });
        let is_name = |c: &&Column| {
            is_name_of_die(c.heading)
                || c.title == Title::Unknown && !c.heading.is_empty() && !is_series
        };
        Ok(match (&self.options.grouping, names) {
            (Grouping::Pool, _) => Split::Nothing,
            (Grouping::Each, _) if has_captions && is_untitled => Split::Captions,
            (Grouping::Each, None) if matches!(form, Form::Across(_)) && !self.frame.is_wrapped => {
                Split::Rows
            }
            (Grouping::Each, _) if is_named_rows => Split::NamesIn(0),
            (Grouping::Each, _) if is_several && (names.is_none() || !is_untitled) => {
                Split::Columns
            }
            (_, Some(names)) => Split::NamesIn(names.index),
            _ if !is_several => Split::Captions,
            _ if used.iter().all(is_name) => Split::Columns,
            _ if is_series && (matches!(form, Form::Log(_)) || !is_untitled) => Split::Captions,
            _ => {
                let kind = if matches!(form, Form::Log(_)) { "rolls" } else { "counts" };
                return Err(Error::List(format!(
                    "{} could each hold the {kind}; choose one with {COLUMN}, or give {Each} if each is a die, or {Pool} if all are one die's",
                    in_words(used)
                )));
            }
        })
    }

    fn how_read(&self, form: &Form, used: &Columns, rest: &Columns) -> Option<String> {
        let (used, left) = (in_words(used), in_words(rest));
        let left = if rest.is_empty() { left } else { format!(", and not {left}") };
        Some(match form {
            Form::Log(Packing::RunTogether) => {
                format!("each character was read as a roll, in {used}{left}")
            }
            Form::Log(_) if rest.is_empty() => return None,
            Form::Log(_) => format!("the rolls were read from {used}{left}"),
            Form::Notation => "the rolls were read from the brackets of a bot's notation".into(),
            Form::Down(_) => format!("the file was read as a tally, with counts in {used}{left}"),
            Form::Across(_) => "the file was read as a tally that runs across".into(),
            Form::InOrder(_) => {
                format!("the file was read as the counts of {}", self.outcomes.in_words())
            }
        })
    }

    /// What was chosen unasked, and the flag for the other choice.
    fn how_split(
        &self,
        split: Split,
        form: &Form,
        used: &Columns,
        rest: &Columns,
    ) -> Option<String> {
        let is_grid =
            !self.frame.titles.is_empty() || self.rows.iter().map(|row| row.width()).all_equal();
        let (parts, is_several) = match form {
            Form::Across(_) => ("rows", !self.frame.is_wrapped),
            _ => ("columns", used.len() > 1 && is_grid),
        };
        match (split, rest.iter().find(|column| column.groups_rows())) {
            _ if self.options.grouping != Grouping::Unsaid => None,
            (Split::NamesIn(at), _) => Some(format!(
                "{} was taken to name the dice; {Pool} tests them as one",
                self.all[at]
            )),
            (Split::Columns, _) => {
                Some(format!("each column was taken to be a die; {Pool} tests them as one"))
            }
            (_, Some(column)) => Some(format!(
                "the rows were pooled; {By} {} tests those of each name in {column} alone",
                column.index + 1
            )),
            _ => (is_several && self.rows.len() > 1)
                .then(|| format!("the {parts} were pooled; {Each} tests each alone")),
        }
    }
}

/// Keeps the likely ones, unless that would leave none.
pub(super) fn narrow(columns: &mut Columns, is_likely: impl Fn(&Column) -> bool) {
    if columns.iter().any(|column| is_likely(column)) {
        columns.retain(|column| is_likely(column));
    }
}

fn find<'a>(all: &'a [Column<'a>], name: &str, flag: Setting) -> Result<&'a Column<'a>, Error> {
    let titled = all.iter().filter(|column| title::same(column.heading, name)).collect_vec();
    let placed = name.trim().parse().ok().and_then(|place: usize| all.get(place.checked_sub(1)?));
    let name = excerpt(name);
    match (&titled[..], placed) {
        (&[column], _) | ([], Some(column)) => Ok(column),
        ([], None) => {
            let titles = all.iter().filter(|column| !column.heading.is_empty());
            let titles = match in_words(titles.map(|column| format!("'{}'", column.heading))) {
                none if none.is_empty() => "the file has no header".into(),
                some => format!("the titles are {some}"),
            };
            Err(Error::List(format!(
                "there is no column '{name}': {titles}; give {flag} a title, or a place from 1"
            )))
        }
        _ => Err(Error::List(format!(
            "columns {} are each called '{name}'; give {flag} one of those numbers",
            in_words(titled.iter().map(|column| column.index + 1))
        ))),
    }
}
