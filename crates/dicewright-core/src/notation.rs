//! Labels, lists, rules, goals and pins as people type them.
//!
//! Lists may be separated by commas, semicolons or white space, and empty entries are skipped.

use std::fmt::Display;
use std::num::IntErrorKind;

use itertools::Itertools;

use crate::labels::too_large;
use crate::{Error, Family, Goal, Labels, MAX_FACES, MAX_LABEL, On, Place, Places, Problem, Rule};
use crate::{Shape, Symbols};

/// The most entries in a route, or in an order of labels to visit.
pub const MAX_ROUTE: usize = 1_000_000;

/// One label. `00` is 0, and the dot or bar printed after a 6 or a 9 is ignored.
pub fn label(text: &str) -> Result<i64, Error> {
    let text = text.trim();
    let digits = text.strip_suffix(".0").or_else(|| text.strip_suffix(['.', '_'])).unwrap_or(text);
    match digits.replace('−', "-").parse::<i64>().map_err(|error| *error.kind()) {
        Ok(label) if (-MAX_LABEL..=MAX_LABEL).contains(&label) => Ok(label),
        Ok(_) | Err(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => Err(too_large(text)),
        Err(_) => Err(Error::Notation(format!(
            "'{}' is not a whole number; write labels such as 7, -3 or 00",
            text.escape_debug()
        ))),
    }
}

/// The labels of a die, in the order written: `0..9`, `20..1`, `0..90:10`, `1..10x2`,
/// `1,2,2,3`, or a mix.
pub fn labels(text: &str) -> Result<Vec<i64>, Error> {
    list(text, MAX_FACES)
}

/// A route, or an order to visit: as [`labels`], with up to [`MAX_ROUTE`] entries.
pub fn route(text: &str) -> Result<Vec<i64>, Error> {
    list(text, MAX_ROUTE)
}

/// Numbers as [`labels`] reads them, or symbols, in the order written and as a set.
///
/// A list with any word in it is of symbols, each with an optional count, as in
/// `sword:3,shield:2,skull` or `0,0,1,2,2,skull`. They become the labels 1, 2, 3 and so on.
pub fn labels_or_symbols(text: &str) -> Result<(Vec<i64>, Labels), Error> {
    let (all, symbols) = match entries(&closed_list(text)).any(is_word) {
        true => symbols(text).map(|(all, symbols)| (all, Some(symbols)))?,
        false => (labels(text)?, None),
    };
    Ok((all.clone(), Labels::new(all)?.with_symbols(symbols)?))
}

/// One letter after a digit is more likely a slip in a number than a word.
fn is_word(entry: &str) -> bool {
    let rest = entry.trim_start_matches(['+', '-', '−', '.', '(']);
    let has_letters = entry.chars().filter(|&c| c.is_alphabetic() && c != 'x').count() > 1;
    has_letters || !rest.starts_with(|c: char| c.is_ascii_digit()) && !entry.starts_with(['.', ':'])
}

fn symbols(text: &str) -> Result<(Vec<i64>, Symbols), Error> {
    // A symbol may hold a space, if something else separates the list.
    let text = close_up(text, &[":"]);
    let separators: &[char] =
        if text.contains([',', ';']) { &[',', ';', '\n'] } else { &[' ', '\t', '\n'] };
    let (mut all, mut words) = (Vec::new(), Vec::<String>::new());
    let entries = text.split(separators).map(|e| e.trim().trim_matches(['"', '[', ']']));
    for entry in entries.filter(|entry| !entry.is_empty()) {
        for word in symbols_of(entry)? {
            let known = words.iter().position(|known| known.to_lowercase() == word.to_lowercase());
            all.push(known.unwrap_or(words.len()) as i64 + 1);
            words.extend(known.is_none().then_some(word));
        }
        if all.len() > MAX_FACES {
            return Err(Error::Limit(format!(
                "the symbols are past the limit of {MAX_FACES} labels"
            )));
        }
    }
    Ok((all, Symbols::new((1..).zip(words).collect())?))
}

/// `WORD[:COUNT]`, or a range or a repeat of numerals.
fn symbols_of(entry: &str) -> Result<Vec<String>, Error> {
    if !is_word(entry)
        && (entry.contains("..") || entry.contains(['x', '×']))
        && let Ok(numbers) = labels(entry)
    {
        return Ok(numbers.iter().map(ToString::to_string).collect());
    }
    let (word, count) = entry.rsplit_once(':').unwrap_or((entry, "1"));
    match count.parse().ok().filter(|count| (1..=MAX_FACES).contains(count)) {
        Some(count) => Ok(vec![word.into(); count]),
        None => Err(Error::Notation(format!(
            "'{}' needs a count from 1 to {MAX_FACES}, as in sword:3",
            entry.escape_debug()
        ))),
    }
}

/// The choice that prints as `text`, in any letter case.
pub fn choice<T: Copy + Display>(kind: &str, choices: &[T], text: &str) -> Result<T, Error> {
    let word = plain_word(text);
    choices.iter().copied().find(|choice| choice.to_string() == word).ok_or_else(|| {
        let (text, choices) = (text.trim().escape_debug(), choices.iter().join(", "));
        Error::Notation(format!("unknown {kind} '{text}'; use one of {choices}"))
    })
}

pub(crate) fn plain_word(text: &str) -> String {
    text.trim().to_lowercase().replace("neighbour", "neighbor")
}

/// A list of rules, or `none`. They may name the families in `own`.
pub fn rules(text: &str, own: &[Family]) -> Result<Vec<Rule>, Error> {
    words(&close_up(text, &[":", "=", ".."]), "rules", |word| Rule::parse(word, own))
}

/// A list of goals, or `none`. They may name the families in `own`.
pub fn goals(text: &str, own: &[Family]) -> Result<Vec<Goal>, Error> {
    words(&close_up(text, &[":", "+"]), "goals", |word| Goal::parse(word, own))
}

/// A place: a face as [`face`] reads it, or a vertex or an edge by its 0-based index.
pub fn place(places: &Places, text: &str) -> Result<Place, Error> {
    if places.on() == On::Faces {
        return face(places.shape(), text).map(Place);
    }
    text.trim().parse().ok().filter(|&index| index < places.count()).map(Place).ok_or_else(|| {
        let (name, noun) = (places.shape().name(), places.on().singular());
        let (text, last) = (text.trim().escape_debug(), places.count() - 1);
        Error::Notation(format!("{name} has no {noun} '{text}'; use an index from 0 to {last}"))
    })
}

/// A face, by its name or, where faces have none, by its 0-based index.
pub fn face(shape: &Shape, text: &str) -> Result<usize, Error> {
    let (text, count) = (text.trim(), shape.numbered_faces());
    let unknown = |remedy: String| {
        Error::Notation(format!("{} has no face '{}'; {remedy}", shape.name(), text.escape_debug()))
    };
    let Some(names) = shape.face_names() else {
        let index = text.parse().ok().filter(|&index| index < count);
        return index.ok_or_else(|| unknown(format!("use an index from 0 to {}", count - 1)));
    };
    let names = &names[..count];
    let any_case = || names.iter().positions(|name| name.to_lowercase() == text.to_lowercase());
    (names.iter().position(|name| name == text))
        .or_else(|| any_case().exactly_one().ok())
        .ok_or_else(|| unknown(format!("use a name from {} to {}", names[0], names[count - 1])))
}

/// A pin of a problem, `PLACE=LABEL`, where the label is a symbol if the problem has them.
pub fn pin(problem: &Problem, text: &str) -> Result<(Place, i64), Error> {
    let places = problem.places();
    let Some((name, value)) = text.rsplit_once('=') else {
        let (text, example) = (text.escape_debug(), places.name(Place(0)));
        let noun = places.on().singular().to_uppercase();
        return Err(Error::Notation(format!(
            "pin '{text}' is not {noun}=LABEL, such as {example}=1"
        )));
    };
    Ok((place(places, name)?, problem.labels().read(value)?))
}

fn entries(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;\u{feff}".contains(c))
        .map(|entry| entry.trim_matches(['"', '[', ']']))
        .filter(|entry| !entry.is_empty())
}

/// Removes the spaces round each operator, so that they do not split an entry.
fn close_up(text: &str, operators: &[&str]) -> String {
    operators.iter().fold(text.to_owned(), |text, op| text.split(op).map(str::trim).join(op))
}

fn words<T>(
    text: &str,
    kind: &str,
    parse: impl Fn(&str) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    let is_none = |word: &&str| word.eq_ignore_ascii_case("none");
    let words = entries(text).collect_vec();
    if words.is_empty() {
        Err(Error::Notation(format!("the list of {kind} is empty; write none for no {kind}")))
    } else if words.iter().all(is_none) {
        Ok(Vec::new())
    } else if words.iter().any(is_none) {
        Err(Error::Notation(format!(
            "none cannot be combined with other {kind}; drop one or the other"
        )))
    } else {
        words.into_iter().map(parse).collect()
    }
}

fn closed_list(text: &str) -> String {
    close_up(&text.to_lowercase().replace('×', "x"), &["..", ":", "x"])
}

fn list(text: &str, limit: usize) -> Result<Vec<i64>, Error> {
    let text = closed_list(text);
    let mut all = Vec::new();
    for entry in entries(&text) {
        let run = Run::parse(entry)?;
        if (all.len() as i64).saturating_add(run.count.saturating_mul(run.copies)) > limit as i64 {
            return Err(Error::Limit(format!(
                "'{entry}' takes the list past the limit of {limit} numbers"
            )));
        }
        let values = (0..run.count).map(|index| run.first + index * run.step);
        all.extend(values.flat_map(|value| std::iter::repeat_n(value, run.copies as usize)));
    }
    if all.is_empty() {
        return Err(Error::Notation(
            "the list has no numbers; write one such as 1,2,3 or 1..20".into(),
        ));
    }
    Ok(all)
}

/// One entry of a list: `FIRST[..LAST[:STEP]][xCOPIES]`.
struct Run {
    first: i64,
    step: i64,
    count: i64,
    copies: i64,
}

impl Run {
    fn parse(entry: &str) -> Result<Self, Error> {
        let malformed =
            |cause: &str| Error::Notation(format!("'{}' {cause}", entry.escape_debug()));
        let number = |text: &str| match label(text) {
            Err(Error::Notation(_)) => Err(malformed(
                "is not a whole number or a range; write 7, 1..20, 0..90:10 or 1..10x2",
            )),
            Err(_) if entry.contains("..") => Err(Error::Limit(format!(
                "'{entry}' is too large: the limits are {MAX_FACES} labels, each within ±{MAX_LABEL}"
            ))),
            other => other,
        };
        let (range, copies) = entry.split_once('x').unwrap_or((entry, "1"));
        let (first, rest) = range.rsplit_once("..").unwrap_or((range, range));
        let (last, step) = rest.split_once(':').unwrap_or((rest, "1"));
        let (first, last) = (number(first)?, number(last)?);
        let (step, copies) = (number(step)?.abs(), number(copies)?);
        if step == 0 || copies < 1 {
            return Err(malformed("needs a step and a number of copies of at least 1"));
        }
        let count = (last - first).abs() / step + 1;
        Ok(Self { first, step: if last < first { -step } else { step }, count, copies })
    }
}
