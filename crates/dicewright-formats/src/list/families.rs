//! The groups file: each line is `NAME: PLACE PLACE ...`, one group of the family NAME.

use std::char::REPLACEMENT_CHARACTER;

use dicewright_core::{Family, Place, Places, notation};
use itertools::Itertools;

use super::rows;
use crate::Error;
use crate::error::excerpt;
use crate::limits::MAX_LIST_BYTES;
use crate::read::refuse_other_formats;
use crate::table::{Record, Table};

/// How many lines of text, and words in them, a file may have beyond the limits on groups.
const SPARE_LINES: usize = 100;
const SPARE_WORDS: usize = 2000;

/// What a groups file holds.
#[derive(Clone, Debug)]
pub struct Groups {
    /// The places, with the file's families added.
    pub places: Places,
    /// How the file was understood, one line each.
    pub notes: Vec<String>,
}

/// A line that is not empty.
struct Line {
    number: usize,
    name: String,
    words: Vec<String>,
    has_colon: bool,
}

type Group = (Family, Vec<Place>);

/// Reads a groups file, typed or saved by a spreadsheet, and gives some places its families.
///
/// ```
/// use dicewright_core::{On, Places, catalogue};
///
/// let corners = Places::new(catalogue::shape("cube")?, On::Vertices)?;
/// let read = dicewright_formats::read_groups(corners, b"half: 0 1 2 3\nhalf: 4 5 6 7\n")?;
/// assert_eq!(read.places.groups(read.places.own_families()[0]).len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_groups(places: Places, bytes: &[u8]) -> Result<Groups, Error> {
    if bytes.len() > MAX_LIST_BYTES {
        let most = MAX_LIST_BYTES / 1_000_000;
        return Err(Error::Limit(format!("the file is past the limit of {most} MB for groups")));
    }
    refuse_other_formats(bytes)?;
    let lines = lines(&Table::split(&encoding_rs::UTF_8.decode(bytes).0), &places)?;
    let read = lines.iter().map(|line| line.group(&places)).collect_vec();
    let good = read.iter().positions(Result::is_ok).collect_vec();
    let names = read.iter().flatten().map(|group| group.0).unique().collect_vec();
    let uses_colons = lines.iter().any(|line| line.has_colon && !line.words.is_empty())
        && (good.is_empty() || good.iter().any(|&index| lines[index].has_colon));
    let (mut groups, mut skipped) = (Vec::new(), Vec::new());
    for (index, (line, group)) in lines.iter().zip(read).enumerate() {
        let is_among_groups = good.first() < Some(&index) && Some(&index) < good.last();
        let is_known = Family::own(&line.name).is_ok_and(|name| names.contains(&name));
        let is_only_hope = good.is_empty() && line.has_colon && !line.words.is_empty();
        match group {
            Ok(group) => groups.push(group),
            Err(cause)
                if (is_among_groups && !line.words.is_empty())
                    || is_known
                    || is_only_hope
                    || !line.is_text(&places, uses_colons) =>
            {
                return Err(Error::List(format!("line {}: {}", line.number, cause)));
            }
            Err(_) => skipped.push(line.number),
        }
    }
    if groups.is_empty() {
        return Err(Error::List(format!("the file has no groups; {}", example(&places))));
    }
    let mut families = groups.into_iter().into_group_map();
    let places = names.into_iter().try_fold(places, |places, name| {
        places.with_family(name, families.remove(&name).unwrap_or_default())
    });
    let note =
        || format!("the groups are read without {}, left out as text", super::lines(&skipped));
    Ok(Groups {
        places: places.map_err(|limit| Error::Limit(limit.to_string()))?,
        notes: Vec::from_iter((!skipped.is_empty()).then(note)),
    })
}

fn example(places: &Places) -> String {
    format!(
        "write each group as NAME: PLACE PLACE, such as ring: {} {}",
        places.name(Place(0)),
        places.name(Place(1))
    )
}

fn lines(table: &Table, places: &Places) -> Result<Vec<Line>, Error> {
    let past = |most: usize, noun: &str| {
        Err(Error::Limit(format!("the groups are past the limit of {most} {noun}")))
    };
    if table.records.len() > Places::MAX_GROUPS + SPARE_LINES {
        return past(Places::MAX_GROUPS, "groups");
    }
    let header = table.records.iter().enumerate().find_map(|(at, row)| Some((at, columns(row)?)));
    let line = |(index, record): (usize, &Record)| {
        let cells = match &header {
            Some((at, _)) if index == *at => return None,
            Some((at, columns)) if index > *at => {
                columns.iter().filter_map(|&column| record.cells.get(column)).collect()
            }
            _ => record.cells.iter().collect_vec(),
        };
        // A spreadsheet's error, such as #REF!, is a wrong place and no comment.
        let is_error = |cell: &str| {
            cell.starts_with('#')
                && (cell.ends_with(['!', '?']) && !cell.contains(' ') || cell == "#N/A")
        };
        let uncommented =
            cells.into_iter().take_while_inclusive(|cell| !cell.contains('#') || is_error(cell));
        let cells =
            uncommented.filter_map(|cell| cell.split(|c| c == '#' && !is_error(cell)).next());
        let cells = cells.map(|cell| rows::plain_cell(cell, table.separator));
        Line::new(record.line, &cells.filter(|cell| !cell.is_empty()).collect_vec(), places)
    };
    let lines = table.records.iter().enumerate().filter_map(line).collect_vec();
    if lines.iter().map(|line| line.words.len()).sum::<usize>() > Places::MAX_MEMBERS + SPARE_WORDS
    {
        return past(Places::MAX_MEMBERS, "places in all");
    }
    Ok(lines)
}

/// If a record is a header, the column of the names and then those of the places.
fn columns(record: &Record) -> Option<Vec<usize>> {
    let titled = |titles: &'static [&str]| {
        record.cells.iter().positions(move |cell| {
            let title = cell.to_lowercase();
            titles.contains(&title.trim_end_matches(|c: char| !c.is_alphabetic()))
        })
    };
    let name = titled(&["family"]).chain(titled(&["name"])).chain(titled(&["group"])).next()?;
    let members = titled(&["place", "face", "vertex", "corner", "edge", "member"]).collect_vec();
    // A title in the plural may stand over all the columns that have none.
    let plural = titled(&["places", "faces", "vertices", "corners", "edges", "members"]).next();
    let is_untitled = |&column: &usize| record.cells.get(column).is_none_or(String::is_empty);
    let spread = plural.into_iter().flat_map(|first| {
        [first]
            .into_iter()
            .chain((first + 1..first + dicewright_core::MAX_FACES).take_while(is_untitled))
    });
    let all = [name].into_iter().chain(members).chain(spread).collect_vec();
    (all.len() > 1).then_some(all)
}

impl Line {
    /// The name ends at a colon, or else it is the first cell of several, or else the first word.
    fn new(number: usize, cells: &[String], places: &Places) -> Option<Self> {
        let (first, others) = cells.split_first()?;
        let by_colon = first.split_once([':', '：']);
        let (name, rest) = match first.split_once(' ') {
            Some(parts) if others.is_empty() => by_colon.unwrap_or(parts),
            _ => by_colon.unwrap_or((first, "")),
        };
        // A face's own name may hold a separator.
        let is_name = |cell: &str| {
            places.shape().face_names().is_some_and(|all| all.iter().any(|name| name == cell))
        };
        let words = [rest].into_iter().chain(others.iter().map(String::as_str)).flat_map(|cell| {
            match rows::words(cell) {
                words if words.len() > 1 && is_name(cell.trim()) => vec![cell.trim()],
                words => words,
            }
        });
        Some(Self {
            number,
            name: name.trim_matches(['\'', '"', '“', '”', ' ', '\u{feff}']).into(),
            words: words.map(String::from).collect(),
            has_colon: by_colon.is_some(),
        })
    }

    fn group(&self, places: &Places) -> Result<Group, String> {
        if self.words.iter().chain([&self.name]).any(|word| word.contains(REPLACEMENT_CHARACTER)) {
            return Err(
                "it is not in UTF-8, but perhaps ANSI (Windows-1252); save the file as UTF-8"
                    .into(),
            );
        }
        if !self.has_colon && rows::is_number(&self.name) {
            return Err(format!("the group has no name; {}", example(places)));
        }
        let name = Family::own(&self.name).map_err(|error| error.to_string())?;
        let place = |word: &String| notation::place(places, &excerpt(word));
        let group: Vec<Place> =
            self.words.iter().map(place).try_collect().map_err(|e| e.to_string())?;
        let noun = places.on().singular();
        match group.iter().duplicates().next() {
            Some(&twice) => {
                Err(format!("{noun} {} is in the group twice; give it once", places.name(twice)))
            }
            None if group.is_empty() => Err(format!("{name} has no places; {}", example(places))),
            None => Ok((name, group)),
        }
    }

    /// Whether a line that is no group reads as a title or a remark, and not as a slip.
    fn is_text(&self, places: &Places, uses_colons: bool) -> bool {
        let is_place =
            |word: &&String| rows::is_number(word) || notation::place(places, word).is_ok();
        let like_places = self.words.iter().filter(is_place).count();
        let is_wordy = self.words.first().is_some_and(|first| !is_place(&first))
            && 2 * like_places <= self.words.len();
        let is_total = ["total", "totals", "sum"].contains(&self.name.to_lowercase().as_str());
        let lacks_name = !self.has_colon && rows::is_number(&self.name);
        if lacks_name && like_places == self.words.len() {
            return false;
        }
        like_places == 0
            || is_total
            || !self.has_colon && (is_wordy || uses_colons && like_places == 1)
    }
}
