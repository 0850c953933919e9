//! Deciding, once and from its first rows, what a file's rows and columns are.

use dicewright_core::Setting::{self, By, Counts, Each, Pool};
use itertools::Itertools;

use super::cell::{self, size_in, words};
use super::column::Column;
use super::frame::{Frame, Kind};
use super::outcomes::Outcomes;
use super::sheet::Row;
use super::title::{self, Title, is_name_of_die};
use super::{Grouping, RollsOptions};
use crate::Error;
use crate::error::{excerpt, in_words};

const COLUMN: Setting = Setting::Column;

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

type Columns<'a> = Vec<&'a Column<'a>>;

struct Judge<'a> {
    frame: &'a Frame<'a>,
    rows: &'a [&'a Row],
    all: &'a [Column<'a>],
    outcomes: &'a Outcomes,
    options: &'a RollsOptions,
    asked: Option<&'a Column<'a>>,
}

pub(super) fn decide(
    sample: &[Row],
    frame: &Frame,
    outcomes: &Outcomes,
    options: &RollsOptions,
) -> Result<Layout, Error> {
    let rows = sample.iter().enumerate().filter(|&(at, row)| frame.kind(at, row) == Kind::Data);
    let rows = &rows.map(|(_, row)| row).collect_vec();
    let width = rows.iter().map(|row| row.width()).max().ok_or_else(super::no_rolls)?;
    let width = width.max(frame.titles.len());
    let heading = |at| frame.titles.get(at).copied().unwrap_or("");
    let all = &(0..width).map(|at| Column::new(at, heading(at), rows, outcomes)).collect_vec();
    let asked = options.column.as_deref().map(|name| find(all, name, COLUMN)).transpose()?;
    let by = match &options.grouping {
        Grouping::By(name) => Some(find(all, name, By)?),
        _ => None,
    };
    let judge = Judge { frame, rows, all, outcomes, options, asked };

    let figures = all.iter().filter(|c| c.has_figures() && !is(by, c) || is(asked, c));
    let (form, used) = judge.form(figures.collect())?;
    let is_key = |c: &Column| matches!(&form, Form::Down(keys) if keys.contains(&c.index));
    let is_used = |c: &Column| used.iter().any(|used| used.index == c.index);
    let rest =
        all.iter().filter(|c| !c.cells.is_empty() && !is_used(c) && !is_key(c)).collect_vec();
    let sizes = rest.iter().copied().find(|c| c.gives_sizes() && form != Form::Notation);
    let has_names = |c: &&Column| {
        c.names_dice() && (!is(sizes, c) || c.cells.iter().any(|cell| cell.contains(' ')))
    };
    let names = by.or(rest.iter().copied().find(has_names).filter(|_| form != Form::Notation));
    let has_captions =
        sample.iter().enumerate().any(|(at, row)| matches!(frame.kind(at, row), Kind::Caption(_)));
    let split = judge.split(&form, &used, names, has_captions)?;

    let listed = in_words(&used);
    let mut notes = Vec::from_iter(match &form {
        Form::Log(Packing::RunTogether) => Some("each character was read as a roll".into()),
        Form::Log(_) if rest.is_empty() => None,
        Form::Log(_) => {
            Some(format!("the rolls were read from {listed}, and not from {}", in_words(&rest)))
        }
        Form::Notation => Some("the rolls were read from the brackets of a bot's notation".into()),
        Form::Down(_) => Some(format!("the file was read as a tally, with counts in {listed}")),
        Form::Across(_) => Some("the file was read as a tally that runs across".into()),
        Form::InOrder(_) => {
            Some(format!("the file was read as the counts of {}", outcomes.in_words()))
        }
    });
    let is_several = match form {
        Form::Across(_) => rows.len() > 1 && !frame.is_wrapped,
        _ => {
            used.len() > 1
                && rows.len() > 1
                && (!frame.titles.is_empty() || rows.iter().map(|row| row.width()).all_equal())
        }
    };
    let parts = if matches!(form, Form::Across(_)) { "rows" } else { "columns" };
    notes.extend(
        match (split, rest.iter().find(|c| c.groups_rows() && !is(sizes, c) && !c.gives_sizes())) {
            _ if options.grouping != Grouping::Unsaid => None,
            (Split::NamesIn(at), _) => {
                Some(format!("{} was taken to name the dice; {Pool} tests them as one", all[at]))
            }
            (Split::Columns, _) => {
                Some(format!("each column was taken to be a die; {Pool} tests them as one"))
            }
            (_, Some(column)) => Some(format!(
                "the rows were pooled; {By} {} tests those of each name in {column} alone",
                column.index + 1
            )),
            _ => is_several.then(|| format!("the {parts} were pooled; {Each} tests each alone")),
        },
    );

    let counts = || {
        used.iter()
            .flat_map(|column| &column.cells)
            .map(|text| (cell::number(text), cell::grouped(text), text))
    };
    let has_decimals = counts().any(|(plain, grouped, text)| {
        plain.is_some() && grouped.is_none() && text.contains(['.', ','])
    });
    let has_whole = counts().any(|(plain, grouped, _)| plain.is_some() != grouped.is_some());
    let marks_thousands = (has_decimals || has_whole).then_some(!has_decimals);
    let (columns, sizes) = (used.iter().map(|c| c.index).collect(), sizes.map(|c| c.index));
    Ok(Layout { form, columns, width, split, sizes, marks_thousands, notes })
}

impl<'a> Judge<'a> {
    fn form(&self, figures: Columns<'a>) -> Result<(Form, Columns<'a>), Error> {
        if 4 * self.rows.iter().filter(|row| row.has_notation()).count() > self.rows.len()
            && self.asked.is_none_or(|column| !column.has_figures())
        {
            return Ok((Form::Notation, Vec::from_iter(self.asked)));
        }
        if !self.frame.across.is_empty() {
            if self.asked.is_some() {
                return Err(Error::List(format!(
                    "the tally runs across, so no one column holds its counts; leave out {COLUMN}"
                )));
            }
            let (columns, places) =
                self.frame.across.iter().map(|&(at, place)| (&self.all[at], place)).unzip();
            return Ok((Form::Across(places), columns));
        }
        if let Some(tally) = self.tally(&figures)? {
            return Ok(tally);
        }
        let columns = self.asked.map_or_else(|| self.rolls(figures), |asked| Ok(vec![asked]))?;
        match self.options.is_counts || columns.iter().all(|c| c.title == Title::Count) {
            true => self.bare_counts(columns),
            false => Ok((Form::Log(self.packing(&columns)?), columns)),
        }
    }

    /// A tally that runs down, if a column lists outcomes and another holds their counts.
    fn tally(&self, figures: &Columns<'a>) -> Result<Option<(Form, Columns<'a>)>, Error> {
        let size = self.outcomes.len();
        // A column called "count" that only numbers the rows of a long log holds no counts.
        let is_count = |c: &Column| {
            matches!(c.title, Title::Count | Title::RunningTotal)
                && !(c.is_serial() && c.cells.len() > size)
        };
        let is_titled = figures.iter().any(|c| c.title == Title::Count && is_count(c));
        let is_paired = self.rows.iter().all(|row| row.is_pair);
        let is_key = |c: &&Column| {
            let is_unique =
                is_paired && c.index == 0 && c.places.iter().all_unique() && c.cells.len() <= size;
            let is_called_so = c.title >= Title::Vague && is_titled
                || c.title == Title::Face
                    && figures.iter().any(|other| {
                        other.title < Title::Face
                            && other.title > Title::Aside
                            && !other.mostly_fits()
                            && !other.is_serial()
                    })
                    && c.cells.len() <= size + 1;
            !is_count(c) && (is_unique || is_called_so || c.lists(size))
        };
        // Beside a column that is called the counts, one that runs 1, 2, 3 may only number the rows.
        let rank = |c: &&Column| {
            let is_apart =
                is_titled && c.title == Title::Unknown && c.lists(size) && !c.is_serial();
            let is_first =
                if is_paired { c.index == 0 } else { c.lists(size) && c.places.is_sorted() };
            (c.title >= Title::Vague && c.mostly_fits(), is_apart, is_first, c.title)
        };
        let mut keys = figures.iter().copied().filter(is_key).max_set_by_key(rank);
        let Some(&key) = keys.first() else { return Ok(None) };
        keys.retain(|other| {
            other.index == key.index || !key.heading.is_empty() && other.heading == key.heading
        });

        let mut counts = figures
            .iter()
            .copied()
            .filter(|c| keys.iter().all(|key| key.index != c.index))
            .collect_vec();
        match self.asked {
            Some(asked) if asked.index != key.index => counts = vec![asked],
            Some(_) if !is_titled => return Ok(None),
            _ => counts.retain(|c| {
                !matches!(c.title, Title::Aside | Title::Derived | Title::Size)
                    && !(c.title == Title::Unknown
                        && c.heading.is_empty()
                        && c.index < key.index
                        && c.is_serial())
            }),
        }
        narrow(&mut counts, |c| c.title == Title::Count);
        narrow(&mut counts, |c| c.title > Title::Total);
        narrow(&mut counts, |c| !c.numbers.is_empty());
        let Some(&first) = counts.first() else {
            let has_marks = self.asked.is_none()
                && figures.len() == 1
                && key.places.iter().copied().eq(0..size)
                && self.all.len() > 1;
            return match has_marks {
                true => Err(Error::List(format!(
                    "the file lists each number once, as a tally does, but has no counts in digits; write it as number,count, or for a log give {COLUMN} {}",
                    key.index + 1
                ))),
                false => Ok(None),
            };
        };
        let is_said = self.options.is_counts
            || is_titled
            || first.title == Title::RunningTotal && key.places.is_sorted()
            || key.title == Title::Face
            || is_paired;
        let has_rolls = counts
            .iter()
            .any(|c| c.title >= Title::Face && c.mostly_fits() || c.numbers.is_empty());
        let has_strays =
            counts.iter().any(|c| !c.mostly_fits() || !c.fits() && 2 * key.places.len() > size);
        if !is_said
            && (has_rolls
                || key.title == Title::Aside
                || first.title < Title::Total
                || counts.iter().all(|c| c.is_serial() && c.index < key.index))
        {
            return Ok(None);
        }
        if !is_said && !has_strays {
            let is_whole = key.places.len() >= size && (key.is_serial() || size > 7);
            return match self.asked.is_none() && (is_whole || key.is_serial() && counts.len() == 1)
            {
                true => Err(Error::List(format!(
                    "the file could be a tally, with counts in {}, or a log of rolls; for a tally give {Counts}, and for a log {COLUMN} {}",
                    in_words(&counts),
                    first.index + 1
                ))),
                false => Ok(None),
            };
        }
        let is_running = |c: &&&Column| {
            c.title == Title::RunningTotal
                || c.title != Title::Count && key.places.is_sorted() && c.runs_up()
        };
        if let Some(column) = counts.iter().find(is_running).filter(|_| !self.options.is_counts) {
            return Err(Error::List(format!(
                "{column} looks like running totals; write each number's own count, or give {Counts} if that is what they are"
            )));
        }
        let key_of = |c: &&Column| {
            keys.iter()
                .rfind(|key| key.index < c.index)
                .filter(|_| key.index < first.index)
                .or(keys.iter().find(|key| key.index > c.index))
                .unwrap_or(&key)
                .index
        };
        let counts = self.own_size(counts)?;
        Ok(Some((Form::Down(counts.iter().map(key_of).collect()), counts)))
    }

    /// The columns of a log.
    fn rolls(&self, mut columns: Columns<'a>) -> Result<Columns<'a>, Error> {
        if self.rows.len() > 1 {
            narrow(&mut columns, |c| {
                !c.is_serial() || c.heading.is_empty() && c.index > 1 && c.fits()
            });
            narrow(&mut columns, |c| !(c.heading.is_empty() && c.never_falls()));
        }
        if !self.frame.titles.is_empty() {
            narrow(&mut columns, |c| !c.heading.is_empty() || c.index >= self.frame.titles.len());
            narrow(&mut columns, |c| {
                c.title >= Title::Unknown || self.options.is_counts && c.title == Title::Count
            });
            narrow(&mut columns, |c| {
                c.title >= Title::Die || c.mostly_fits() || self.options.is_counts
            });
            narrow(&mut columns, |c| {
                c.title >= Title::Face
                    || c.title == Title::Die && c.heading.contains(char::is_numeric)
            });
            narrow(&mut columns, |c| c.title > Title::Unknown || is_name_of_die(c.heading));
        }
        let mut titled = self.all.iter().filter(|c| c.title == Title::Count && c.cells.is_empty());
        match titled.next().filter(|_| self.rows.len() <= self.outcomes.len()) {
            Some(column) => {
                Err(Error::List(format!("{column} has no counts; give each number a whole count")))
            }
            None if columns.is_empty() && self.all.len() == 1 => Ok(vec![&self.all[0]]),
            None if columns.is_empty() => Err(Error::Format(format!(
                "no column holds rolls of the die, which has {}; give one roll to a row",
                self.outcomes.in_words()
            ))),
            None => self.own_size(columns),
        }
    }

    /// Those whose titles name no other size of die. In D1, D2, D3 none is a size.
    fn own_size(&self, columns: Columns<'a>) -> Result<Columns<'a>, Error> {
        let are_sizes = self.all.iter().all(|c| size_in(c.heading).is_none_or(|size| size != "d1"));
        let other = |c: &Column| {
            self.outcomes.other_size(c.heading).filter(|_| are_sizes && self.asked.is_none())
        };
        match columns.iter().map(|c| other(c)).collect::<Option<Vec<_>>>() {
            Some(sizes) => Err(super::other_dice(sizes.iter().unique(), self.outcomes)),
            None => Ok(columns.into_iter().filter(|c| other(c).is_none()).collect()),
        }
    }

    fn bare_counts(&self, columns: Columns<'a>) -> Result<(Form, Columns<'a>), Error> {
        let (size, cells) =
            (self.outcomes.len(), columns.iter().map(|c| c.cells.len()).sum::<usize>());
        let is_across = columns.len() == size && self.frame.titles.is_empty();
        match self.rows.len() == size {
            _ if cells == size && !is_across => Ok((Form::InOrder(1), columns)),
            false if is_across => Ok((Form::Across((0..size).collect()), columns)),
            true if !is_across => Ok((Form::InOrder(columns.len()), columns)),
            true => Err(Error::List(
                "the counts could run down or across; add a row or a column of the die's numbers"
                    .into(),
            )),
            false => Err(Error::List(format!(
                "there are {cells} counts for {size} numbers, and no column has the die's numbers; give a count for each, or write the tally as number,count"
            ))),
        }
    }

    fn packing(&self, columns: &Columns) -> Result<Packing, Error> {
        let (size, cells) = (self.outcomes.len(), || columns.iter().flat_map(|c| &c.cells));
        let numbers = || columns.iter().flat_map(|c| &c.numbers);
        // Rolls so few, and with so small a sum, settle nothing in either reading.
        let is_slight = columns.iter().all(|c| c.fits())
            && numbers().map(|&n| n as f64).sum::<f64>() < 5.0 * size as f64;
        let is_said = self.asked.is_some()
            || self.options.grouping == Grouping::Pool
            || columns.iter().any(|c| c.title == Title::Roll);
        let is_list = cells().count() == size
            || self.rows.len() == size && columns.iter().all(|c| !c.mostly_fits());
        if is_list
            && numbers().count() == cells().count()
            && numbers().all(|n| (0..1_000_000).contains(n))
            && !is_slight
            && !is_said
        {
            return Err(Error::List(format!(
                "the {size} numbers could be the counts of {}, or as many rolls; for counts give {Counts}, and for rolls {Pool}",
                self.outcomes.in_words()
            )));
        }
        let most = |is: &dyn Fn(&str) -> bool| {
            4 * cells().filter(|cell| is(cell)).count() > 3 * cells().count()
        };
        let is_together = |text: &str| {
            words(text).all(|word| {
                self.outcomes.is_run_together(word) && self.outcomes.place(word).is_none()
            })
        };
        Ok(
            if (most(&is_together) || cells().any(|cell| cell.len() > 9 && is_together(cell)))
                && (columns.len() != size || is_said)
            {
                Packing::RunTogether
            } else if cells().flat_map(|cell| words(cell)).any(cell::is_joined) {
                Packing::Joined
            } else if self.frame.titles.is_empty()
                || self.all.len() == 1
                || most(&|text| words(text).nth(1).is_some() && cell::number(text).is_none())
            {
                Packing::Spaced
            } else {
                Packing::Single
            },
        )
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
}

fn is(chosen: Option<&Column>, column: &Column) -> bool {
    chosen.is_some_and(|chosen| chosen.index == column.index)
}

/// Keeps the likely ones, unless that would leave none.
fn narrow(columns: &mut Columns, is_likely: impl Fn(&Column) -> bool) {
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
