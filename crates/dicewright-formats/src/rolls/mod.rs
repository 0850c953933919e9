//! Recorded rolls, of one die or several.
//!
//! A [`sheet`] gives rows of cells. From the first of them, a [`frame`] takes the [`header`] and
//! a [`layout`] decides what the columns are: a [`tally`] or a [`log`], of one die or several. A
//! [`counter`] then accounts for every row.

mod cell;
mod column;
mod counter;
mod frame;
mod header;
mod layout;
mod log;
mod outcomes;
mod sheet;
mod tally;
mod title;
mod typed;
mod workbook;

use std::fmt::Display;

use itertools::Itertools;

use crate::Error;
use crate::error::in_words;
use crate::read::refuse_other_formats;
use counter::Counter;
use frame::Frame;
pub use outcomes::Outcomes;
use sheet::Sheet;

/// The size of the largest file of rolls. A tally holds any number of them in a few lines.
const MAX_BYTES: usize = 50_000_000;

/// The most rolls of a die. Sums of this many are exact in floating point.
const MAX_ROLLS: u64 = 1_000_000_000_000;

/// What the user says of a file of rolls.
#[derive(Clone, Debug, Default)]
pub struct RollsOptions {
    /// The column of rolls, or of a tally's counts: its title, or its place from 1.
    pub column: Option<String>,
    /// Which rolls are which die's.
    pub grouping: Grouping,
    /// Whether the numbers are counts. If no outcomes stand beside them, they are in their order.
    pub is_counts: bool,
}

impl RollsOptions {
    fn by(&self) -> Option<&str> {
        if let Grouping::By(column) = &self.grouping { Some(column) } else { None }
    }
}

/// Which of a file's rolls are which die's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Grouping {
    /// As the titles or a column make plain.
    #[default]
    Unsaid,
    /// As this column says: its title, or its place from 1.
    By(String),
    /// Each column is a die, or each row of a tally that runs across.
    Each,
    /// All are one die's.
    Pool,
}

/// What a file of rolls holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rolls {
    /// In the order of the file. There is at least one, and each has a roll.
    pub dice: Vec<Rolled>,
    /// How the file was read and what was skipped, one line each.
    pub notes: Vec<String>,
}

/// The rolls of one die.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rolled {
    /// What the file calls it, which may be nothing.
    pub name: String,
    /// How often each outcome came up, by its place.
    pub counts: Vec<u64>,
    /// The place of each roll's outcome, in the order of the log. A tally has none.
    pub order: Option<Vec<u16>>,
    /// How far through the outcomes a tally goes, if only with counts of 0.
    listed: usize,
}

impl Rolled {
    fn new(name: String, outcomes: &Outcomes) -> Self {
        Self { name, counts: vec![0; outcomes.len()], order: Some(Vec::new()), listed: 0 }
    }

    fn total(&self) -> u64 {
        self.counts.iter().copied().fold(0, u64::saturating_add)
    }

    fn join(mut self, other: Self) -> Self {
        self.counts.iter_mut().zip(other.counts).for_each(|(a, b)| *a = a.saturating_add(b));
        let order = self.order.zip(other.order).map(|(a, b)| [a, b].concat());
        Self { order, listed: self.listed.max(other.listed), ..self }
    }
}

/// Reads the rolls of dice with these outcomes, from text or a workbook.
pub fn read_rolls(
    bytes: &[u8],
    outcomes: &Outcomes,
    options: &RollsOptions,
) -> Result<Rolls, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::Limit(format!(
            "the file is past the limit of {} MB for rolls; give a tally of number and count",
            MAX_BYTES / 1_000_000
        )));
    }
    if !(1..=usize::from(u16::MAX)).contains(&outcomes.len()) {
        return Err(Error::Limit(format!("a roll must have from 1 to {} outcomes", u16::MAX)));
    }
    let rolls = if bytes.starts_with(b"PK\x03\x04") {
        read_workbook(bytes, outcomes, options)?
    } else {
        refuse_other_formats(bytes)?;
        read_text(&encoding_rs::UTF_8.decode(bytes).0, outcomes, options)?
    };
    testable(rolls, outcomes)
}

fn read_text(text: &str, outcomes: &Outcomes, options: &RollsOptions) -> Result<Rolls, Error> {
    let sheet = Sheet::new(text, outcomes);
    let sample = sheet.sample();
    let asked = options.column.as_deref().into_iter().chain(options.by()).collect_vec();
    let frame = Frame::new(&sample, outcomes, &asked);
    let layout = layout::decide(&sample, &frame, outcomes, options)?;
    let mut counter = Counter::new(outcomes, &frame, &layout, &options.grouping);
    let mut index = 0;
    sheet.each_row(&mut |row| {
        index += 1;
        counter.add(index - 1, row)
    })?;
    let (dice, notes) = counter.finish()?;
    Ok(Rolls { dice, notes })
}

/// Each sheet is read as a file of its own. One with no rolls of this die is skipped.
fn read_workbook(
    bytes: &[u8],
    outcomes: &Outcomes,
    options: &RollsOptions,
) -> Result<Rolls, Error> {
    let mut sheets = workbook::sheets(bytes)?;
    sheets.retain(|(_, text)| !text.trim().is_empty());
    if let [(_, text)] = &sheets[..] {
        return read_text(text, outcomes, options);
    }
    let mut all = Rolls { dice: Vec::new(), notes: Vec::new() };
    for (name, text) in sheets {
        let read = match outcomes.other_size(&name) {
            Some(size) => Err(other_dice([size], outcomes)),
            None => read_text(&text, outcomes, options),
        };
        match read {
            Ok(Rolls { dice, notes }) => {
                let named = |die: Rolled| Rolled {
                    name: format!("{name} {}", die.name).trim().into(),
                    ..die
                };
                all.dice.extend(dice.into_iter().map(named));
                all.notes.extend(notes.iter().map(|note| format!("in sheet '{name}', {note}")));
            }
            Err(Error::Format(_)) => {
                all.notes.push(format!("skipped as having no rolls of this die: sheet '{name}'"))
            }
            Err(cause) => return Err(Error::List(format!("sheet '{name}': {cause}"))),
        }
    }
    if options.grouping == Grouping::Pool {
        all.dice = Vec::from_iter(all.dice.into_iter().reduce(Rolled::join));
    }
    Ok(all)
}

/// Leaves out each die that has no rolls, or whose rolls are plainly a smaller die's.
fn testable(Rolls { dice, mut notes }: Rolls, outcomes: &Outcomes) -> Result<Rolls, Error> {
    if dice.iter().any(|die| die.total() > MAX_ROLLS) {
        return Err(Error::Limit(
            "the counts are past the limit of a million million rolls".into(),
        ));
    }
    let smaller =
        |die: &Rolled| outcomes.smaller_die(&die.counts).filter(|&sides| die.listed <= sides);
    let (dice, left): (Vec<_>, Vec<_>) =
        dice.into_iter().partition(|die| die.total() > 0 && smaller(die).is_none());
    if dice.is_empty() {
        return Err(left.iter().find_map(smaller).map_or_else(no_rolls, |sides| Error::List(format!(
            "no roll is above {sides}, so these look like rolls of a d{sides}; name that die, or if they are this one's, give a tally with a count of 0 for the other numbers"
        ))));
    }
    notes.extend(left.iter().map(|die| match smaller(die) {
        Some(sides) => {
            format!("skipped as rolls of d{sides}, since none is higher: '{}'", die.name)
        }
        None => format!("skipped as having no rolls: '{}'", die.name),
    }));
    if let [Rolled { counts, order: None, .. }] = &dice[..] {
        let absent =
            in_words(counts.iter().positions(|&count| count == 0).map(|at| &outcomes.names[at]));
        notes.extend((!absent.is_empty()).then(|| format!("the tally has no rolls of {absent}")));
    }
    Ok(Rolls { dice, notes })
}

fn no_rolls() -> Error {
    Error::Format("the file has no rolls; write them one to a line".into())
}

fn other_dice(sizes: impl IntoIterator<Item: Display>, outcomes: &Outcomes) -> Error {
    let (sizes, own) = (in_words(sizes), &outcomes.sizes[0]);
    Error::Format(format!(
        "the file has rolls of {sizes}, and none of {own}; name the die that was rolled"
    ))
}
