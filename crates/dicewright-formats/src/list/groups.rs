//! The `vertices:` and `faces:` lists: the faces at each vertex, or the corners of each face.
//!
//! Each is the other's dual. Either way, two groups with two members in common share an edge.

use std::collections::HashMap;

use dicewright_core::{MAX_FACES, notation};
use itertools::Itertools;

use super::listed::{Listed, Winding, check_face_count, does_not_close, mistake};
use super::rows::{self, Row, in_either_case, is_number, order_by_name};
use crate::error::excerpt;
use crate::{Error, planar};

/// How many lines between the keyword and the list, and below the list, may be left out.
const MOST_HEADERS: usize = 2;
const MOST_NOTES: usize = 5;

/// What each group of a list is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Vertex,
    Face,
}

struct Group {
    line: usize,
    name: String,
    members: Vec<String>,
}

/// The kind of list and its rows, if a keyword or a table's header announces one.
pub(super) fn find<'a>(rows: &[Row<'a>]) -> Option<(Kind, Vec<Row<'a>>)> {
    // A title may start with "Faces" too, so a keyword alone with its colon comes first.
    let is_plain =
        |row: &Row| row.headed && row.words.len() == 1 && kind_of(row.words[0]).is_some();
    let first = rows.iter().position(is_plain).unwrap_or(0);
    rows.iter().enumerate().skip(first).find_map(|(at, row)| {
        let (kind, rest) = (kind_of(row.words[0])?, &row.words[1..]);
        let names_members = |word: &&str| kind_of(word).is_some_and(|other| other != kind);
        let is_keyword = rest.is_empty() || rest.iter().take(1).any(names_members);
        // "Faces: 20" is a title, and "faces: abc acd" starts a list.
        let starts_list =
            row.headed && rest.first().is_some_and(|&w| rest.len() > 1 || !is_number(w));
        let own = Row { line: row.line, words: rest.into(), headed: false };
        let own = (starts_list && !is_keyword).then_some(own);
        let below = own.into_iter().chain(rows[at + 1..].iter().cloned());
        (is_keyword || starts_list).then(|| (kind, below.collect()))
    })
}

fn kind_of(word: &str) -> Option<Kind> {
    match word.to_lowercase().trim_end_matches(|c: char| c.is_ascii_digit() || c == '_') {
        "vertices" | "vertex" | "corners" | "corner" => Some(Kind::Vertex),
        "faces" | "face" => Some(Kind::Face),
        _ => None,
    }
}

pub(super) fn read(kind: Kind, rows: &[Row]) -> Result<Listed, Error> {
    let attempt = |rows: &[Row], counted: bool| {
        let groups = split(rows, counted);
        in_either_case(|fold| assemble(kind, &groups, fold))
    };
    // Only a polyhedron's failure to appear can tell a row's number from a member's name.
    let table = |rows: &[Row]| {
        let counted = has_row_names(rows);
        attempt(rows, counted).or_else(|error| attempt(rows, !counted).map_err(|_| error))
    };
    let is_header = |row: &Row| row.words.iter().any(|word| kind_of(word).is_some());
    let header = usize::from(rows.first().is_some_and(is_header));
    table(&rows[header..]).or_else(|error| {
        // "face" may also be four letters run together, a header may be in any words, and notes
        // may follow. A group that was left out by mistake would leave a hole.
        let trims = (0..=MOST_NOTES).cartesian_product(0..=MOST_HEADERS);
        let mut trims = trims.filter(|_| !matches!(error, Error::Limit(_)));
        let trimmed = trims.find_map(|(notes, headers)| {
            let (list, notes) = rows.split_at(rows.len().checked_sub(notes)?);
            let (above, list) = list.split_at_checked(headers)?;
            let skipped = above.iter().skip(header).chain(notes).map(|row| row.line).collect();
            Some(Listed { skipped, ..table(list).ok()? })
        });
        trimmed.ok_or(error)
    })
}

/// Whether rows start with a running number, or with a name that is used nowhere else.
fn has_row_names(rows: &[Row]) -> bool {
    let numbers: Option<Vec<i64>> =
        rows.iter().map(|row| notation::label(row.words[0]).ok()).collect();
    let uses = rows.iter().flat_map(|row| &row.words).counts();
    numbers.is_some_and(|numbers| numbers.iter().tuple_windows().all(|(a, b)| a + 1 == *b))
        || rows.iter().all(|row| uses[&row.words[0]] == 1)
}

fn split(rows: &[Row], row_names: bool) -> Vec<Group> {
    fn bare<'a>(word: &&'a str) -> &'a str {
        word.trim_end_matches(['.', '_'])
    }
    let words = rows.iter().flat_map(|row| &row.words[usize::from(row.headed)..]).map(bare);
    // A name is used three times or more, but a run of letters only once.
    let runs = words.clone().filter(|word| word.chars().all(char::is_alphabetic)).unique();
    let run_together =
        runs.filter(|word| word.chars().count() >= 3).count() * 5 > words.count() * 2;
    let groups = rows.iter().flat_map(|row| {
        let words = row.words.iter().map(bare).collect_vec();
        let has_head =
            row.headed || (row_names && (!run_together || words[0].ends_with(char::is_numeric)));
        let (head, words) = words.split_at(usize::from(has_head));
        let members = if run_together {
            // Running numbers may touch their group, as in "1.ABC".
            let runs = words
                .iter()
                .map(|w| w.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.'));
            runs.filter(|run| !run.is_empty())
                .map(|run| run.chars().map(String::from).collect_vec())
                .collect()
        } else {
            vec![words.iter().map(|&word| word.to_owned()).collect_vec()]
        };
        let given = head
            .first()
            .filter(|head| members.len() == 1 && !is_number(head))
            .map(|&h| h.to_owned());
        members.into_iter().map(move |members| {
            let letters = members.iter().all(|m| m.chars().count() == 1 && !is_number(m));
            let name =
                given.clone().unwrap_or_else(|| members.join(if letters { "" } else { "-" }));
            Group { line: row.line, name: name.replace(char::is_control, " "), members }
        })
    });
    groups.collect()
}

fn assemble(kind: Kind, groups: &[Group], fold: fn(&str) -> String) -> Result<Listed, Error> {
    let key = |name: &String| rows::key(name, fold);
    let all_members = groups.iter().flat_map(|group| &group.members);
    let names = all_members.clone().unique_by(|name| key(name)).cloned().collect_vec();
    let names = order_by_name(&names).into_iter().map(|at| names[at].clone()).collect_vec();
    check_face_count(if kind == Kind::Face { groups.len() } else { names.len() })?;
    if all_members.count() > 6 * MAX_FACES {
        return Err(Error::Limit(format!(
            "the list has more entries than a die within the limit of {MAX_FACES} faces"
        )));
    }
    let group_names = groups.iter().map(|group| group.name.clone()).collect_vec();
    let groups = match kind {
        Kind::Vertex => groups.iter().collect_vec(),
        Kind::Face => order_by_name(&group_names).into_iter().map(|at| &groups[at]).collect(),
    };
    let index: HashMap<String, usize> = names.iter().map(key).zip(0..).collect();
    let members =
        groups.iter().map(|g| g.members.iter().map(|m| index[&key(m)]).collect_vec()).collect_vec();
    let links = link(kind, &groups, &members, &names)?;

    // Each region of the drawing must be the groups of one member.
    let mut regions =
        planar::regions(&links).filter(|r| r.len() == names.len()).ok_or_else(does_not_close)?;
    let owner = |region: &Vec<usize>| {
        members[region[0]].iter().copied().find(|m| region.iter().all(|&g| members[g].contains(m)))
    };
    regions.sort_by_cached_key(owner);
    if !regions.iter().map(owner).eq((0..names.len()).map(Some)) {
        return Err(does_not_close());
    }
    let cycles = planar::round_each_node(&regions, groups.len());
    let winding = |at: usize| (groups[at].line, Winding::of(&members[at], &cycles[at]));
    let windings = (0..groups.len()).map(winding).collect();
    let (faces, names, labels) = match kind {
        Kind::Vertex => {
            let labels = names.iter().map(|name| notation::label(name).ok()).collect();
            (
                regions,
                names.iter().map(|name| name.replace(char::is_control, " ")).collect(),
                labels,
            )
        }
        Kind::Face => (cycles, groups.iter().map(|group| group.name.clone()).collect(), None),
    };
    Ok(Listed { faces, names: Some(names), labels, symbols: None, windings, skipped: Vec::new() })
}

/// The groups that share an edge with each group, or the likeliest mistake.
fn link(
    kind: Kind,
    groups: &[&Group],
    members: &[Vec<usize>],
    names: &[String],
) -> Result<Vec<Vec<usize>>, Error> {
    let (whole, wholes, parts) = match kind {
        Kind::Vertex => ("vertex", "vertices", "faces"),
        Kind::Face => ("face", "faces", "corners"),
    };
    let fault = |at: usize, cause: String| {
        Err(mistake(groups[at].line, format!("{whole} {} {cause}", excerpt(&groups[at].name))))
    };
    let mut users = vec![Vec::new(); names.len()];
    let mut seen = HashMap::new();
    for (at, group) in members.iter().enumerate() {
        if group.len() < 3 {
            return fault(at, format!("needs at least 3 {parts}, and has {}", group.len()));
        }
        if let Some(&twice) = group.iter().duplicates().next() {
            return fault(at, format!("has {} twice", excerpt(&names[twice])));
        }
        if let Some(earlier) = seen.insert(group.iter().sorted().collect_vec(), at) {
            return fault(at, format!("is also on line {}", groups[earlier].line));
        }
        group.iter().for_each(|&member| users[member].push(at));
    }
    if let Some((name, users)) = names.iter().zip(&users).find(|(_, users)| users.len() == 1) {
        let cause = format!("is the only one with {}; check its spelling", excerpt(name));
        return fault(users[0], cause);
    }
    let partners = |(at, group): (usize, &Vec<usize>)| {
        let others = group.iter().flat_map(|&member| &users[member]).filter(|&&other| other != at);
        others.duplicates().copied().collect_vec()
    };
    let links = members.iter().enumerate().map(partners).collect_vec();
    let misfit = |at: &usize| links[*at].len().abs_diff(members[*at].len());
    match (0..groups.len()).rev().max_by_key(misfit).filter(|at| misfit(at) > 0) {
        Some(at) => fault(
            at,
            format!(
                "has {} {parts}, but shares an edge with {} other {wholes}; it or one next to it is wrong or missing",
                members[at].len(),
                links[at].len()
            ),
        ),
        None => Ok(links),
    }
}
