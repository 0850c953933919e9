//! The neighbor list: on each line a face, then the faces that share an edge with it.

use std::collections::{HashMap, HashSet};

use dicewright_core::{Symbols, notation};
use itertools::Itertools;
use percent_encoding::percent_decode_str;

use super::BARE;
use super::listed::{Listed, check_face_count, mistake};
use super::repeats::{self, Entry};
use super::rows::{Row, in_either_case, is_number, order_by_name};
use super::sift::{self, Sifted};
use crate::error::excerpt;
use crate::{Error, label_warnings};

pub(super) fn read(rows: &[Row]) -> Result<Listed, Error> {
    let Sifted { header, entries, skipped } = sift::sift(rows)?;
    let attempt = |rows: &[Row]| {
        let numbered = rows.iter().filter(|row| is_number(row.words[0])).count() * 2 > rows.len();
        in_either_case(|fold| {
            let parse = |row: &Row| match numbered {
                true => parse(&sift::without_remark(row), true, fold),
                false => parse(row, false, fold),
            };
            let entries: Vec<Entry> = rows.iter().map(parse).try_collect()?;
            if numbered { by_label(&entries) } else { by_name(entries) }
        })
    };
    // Beside a column of labels, the neighbors may be given by their labels too.
    let by_second_column = || {
        let rows = entries.iter().map(|row| Row { words: row.words[1..].into(), ..*row });
        attempt(&rows.collect_vec())
    };
    let labelled = || with_column(&entries, false).or_else(|e| by_second_column().map_err(|_| e));
    // "Face number" is the title of one column, and "face,label" those of two.
    let listed = match header.as_ref().and_then(second_title).as_deref() {
        Some("label") => labelled(),
        Some("symbol") => with_column(&entries, true),
        Some("number" | "value") => attempt(&entries).or_else(|e| labelled().map_err(|_| e)),
        _ => attempt(&entries),
    };
    match listed {
        Ok(listed) => Ok(Listed { skipped, ..listed }),
        Err(error @ Error::List(_)) => Err(sift::spoilt_line(rows, &entries).unwrap_or(error)),
        Err(error) => Err(error),
    }
}

/// The word after "face", or the like, at the start of a header.
fn second_title(header: &Row) -> Option<String> {
    let (first, second) = header.words.iter().map(|word| word.to_lowercase()).next_tuple()?;
    ["face", "name", "side"].contains(&first.as_str()).then_some(second)
}

/// Named faces, each followed by its label or its symbol, and then by its neighbors' names.
fn with_column(rows: &[Row], has_symbols: bool) -> Result<Listed, Error> {
    let mut words = Vec::<String>::new();
    let mut read = |row: &Row| match *row.words.get(1).unwrap_or(&row.words[0]) {
        word if word.eq_ignore_ascii_case(BARE) => Ok(None),
        word if has_symbols => {
            let word = decoded(word);
            let known = words.iter().position(|known| known.to_lowercase() == word.to_lowercase());
            let index = known.unwrap_or(words.len());
            words.extend(known.is_none().then_some(word));
            Ok(Some(index as i64 + 1))
        }
        word => label(row, word).map(Some),
    };
    let labels: Vec<Option<i64>> = rows.iter().map(&mut read).try_collect()?;
    let listed = in_either_case(|fold| {
        let entry = |(row, &label): (&Row, &Option<i64>)| {
            let words = row.words.iter().take(1).chain(row.words.iter().skip(2)).copied().collect();
            Ok(Entry { label, ..parse(&Row { words, ..*row }, false, fold)? })
        };
        by_name(rows.iter().zip(&labels).map(entry).collect::<Result<_, Error>>()?)
    })?;
    let symbols = has_symbols.then(|| Symbols::new((1..).zip(words).collect())).transpose();
    Ok(Listed { symbols: symbols.map_err(|cause| Error::List(cause.to_string()))?, ..listed })
}

fn label(row: &Row, word: &str) -> Result<i64, Error> {
    notation::label(word).map_err(|error| match error {
        dicewright_core::Error::Limit(_) => Error::Limit(format!("line {}: {error}", row.line)),
        _ => mistake(row.line, excerpt(error)),
    })
}

fn decoded(word: &str) -> String {
    percent_decode_str(word).decode_utf8_lossy().replace(char::is_control, " ")
}

fn parse(row: &Row, labels_are_keys: bool, fold: fn(&str) -> String) -> Result<Entry, Error> {
    let key = |word: &&str| match labels_are_keys {
        true => label(row, word).map(|label| label.to_string()),
        false => Ok(fold(&decoded(word))),
    };
    let (head, rest) = (row.words[0], &row.words[1..]);
    let entry = Entry {
        line: row.line,
        key: key(&head)?,
        neighbors: rest.iter().map(key).try_collect()?,
        label: labels_are_keys.then(|| label(row, head)).transpose()?,
        name: decoded(head),
    };
    if rest.len() < 3 {
        let face = excerpt(&entry.name);
        return Err(mistake(
            row.line,
            format!("{face} needs at least 3 neighbors, and lists {}", rest.len()),
        ));
    }
    Ok(entry)
}

fn by_label(entries: &[Entry]) -> Result<Listed, Error> {
    let labels = entries.iter().filter_map(|entry| entry.label).collect_vec();
    assemble(entries).map_err(|error| match (error, label_warnings(&labels).first()) {
        (Error::List(cause), Some(warning)) if !labels.iter().all_unique() => {
            Error::List(format!("{cause} ({warning})"))
        }
        (error, _) => error,
    })
}

fn by_name(entries: Vec<Entry>) -> Result<Listed, Error> {
    if let Some(again) = entries.iter().duplicates_by(|entry| &entry.key).next() {
        return Err(mistake(
            again.line,
            format!("face {} already has a line", excerpt(&again.name)),
        ));
    }
    let names = entries.iter().map(|entry| entry.name.clone()).collect_vec();
    let mut entries = entries.into_iter().map(Some).collect_vec();
    let sorted = order_by_name(&names).into_iter().filter_map(|at| entries[at].take());
    let sorted = sorted.sorted_by_key(|entry| entry.label.is_none()).collect_vec();
    let labels = sorted.iter().filter_map(|entry| entry.label).collect_vec();
    let names = sorted.iter().map(|entry| entry.name.clone()).collect_vec();
    let only_indices = names.iter().enumerate().all(|(face, name)| *name == face.to_string());
    let (names, labels) =
        ((!only_indices).then_some(names), (!labels.is_empty()).then_some(labels));
    Ok(Listed { names, labels, ..assemble(&sorted)? })
}

fn assemble(entries: &[Entry]) -> Result<Listed, Error> {
    check_face_count(entries.len().max(4))?;
    check_agreement(entries)?;
    check_face_count(entries.len())?;
    repeats::resolve(entries)
}

/// Names the first line with a neighbor that does not list it back.
fn check_agreement(entries: &[Entry]) -> Result<(), Error> {
    let by_key = entries.iter().into_group_map_by(|entry| entry.key.as_str());
    let pairs =
        entries.iter().flat_map(|e| e.neighbors.iter().map(move |other| (e, other.as_str())));
    let mentions: HashMap<_, _> = pairs.clone().counts_by(|(e, other)| (e.key.as_str(), other));
    // A wrong entry also leaves its rightful neighbor unanswered, so the plainest faults go first.
    for (entry, other) in pairs.clone() {
        let (face, shown) = (excerpt(&entry.name), excerpt(other));
        let copies = by_key.get(other).map_or(0, Vec::len);
        let cause = match copies {
            0 => format!("{face} lists {shown} as a neighbor, but {shown} has no line of its own"),
            1 if other == entry.key => format!("{face} lists itself as a neighbor"),
            1 if mentions[&(entry.key.as_str(), other)] > by_key[entry.key.as_str()].len() => {
                format!("{face} lists {} twice", excerpt(&by_key[other][0].name))
            }
            _ => continue,
        };
        return Err(mistake(entry.line, cause));
    }
    let answers =
        |entry: &Entry, other| mentions.get(&(other, entry.key.as_str())).copied().unwrap_or(0);
    let unanswered =
        pairs.filter(|&(e, other)| answers(e, other) < mentions[&(e.key.as_str(), other)]);
    let unanswered = unanswered.collect_vec();
    // The line with a wrong entry both makes an unanswered claim and fails to answer one.
    let silent: HashSet<_> = unanswered.iter().map(|&(_, other)| other).collect();
    let likeliest =
        unanswered.iter().min_by_key(|(e, _)| (!silent.contains(e.key.as_str()), e.line));
    let Some(&(entry, other)) = likeliest else { return Ok(()) };
    let (face, shown) = (excerpt(&entry.name), excerpt(&by_key[other][0].name));
    let fault = if answers(entry, other) == 0 { "" } else { " as often" };
    Err(mistake(
        entry.line,
        format!("{face} lists {shown} as a neighbor, but {shown} does not list {face}{fault}"),
    ))
}
