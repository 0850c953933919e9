//! Numbers and lists inside sentences.

use std::fmt::Display;

use dicewright_core::Labels;
use itertools::Itertools;

/// A number to at most `places` decimal places.
pub(super) fn decimal(number: f64, places: usize) -> String {
    match format!("{number:.places$}").trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".into(),
        digits => digits.into(),
    }
}

/// A positive number to two significant figures, or to the nearest whole number if that is more.
pub(super) fn significant(number: f64) -> String {
    let places = if number > 0.0 { 1.0 - number.log10().floor() } else { 0.0 };
    format!("{number:.0$}", places.max(0.0) as usize)
}

pub(super) fn p_value(p: f64) -> String {
    match p {
        ..1e-99 => "under 1e-99".into(),
        ..0.001 => format!("{p:.1e}"),
        _ => significant(p),
    }
}

/// A whole number with its thousands marked.
pub(super) fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).join(",")
}

/// Such as "1 tilt" or "1,024 tilts".
pub(super) fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// A word at the start of a heading.
pub(super) fn capital(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

/// Such as "a, b and c".
pub(super) fn and(items: impl IntoIterator<Item: Display>) -> String {
    let items = items.into_iter().map(|item| item.to_string()).collect_vec();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Such as "the rule a" or "the rules a and b".
pub(super) fn the_rules(rules: &[impl Display]) -> String {
    format!("the rule{} {}", if rules.len() == 1 { "" } else { "s" }, and(rules))
}

/// From the least to the greatest.
pub(super) fn range(numbers: impl Iterator<Item = i64>) -> String {
    match numbers.minmax().into_option() {
        Some((least, most)) if least < most => format!("{least} to {most}"),
        Some((only, _)) => only.to_string(),
        None => String::new(),
    }
}

/// A set of labels: an even run in words, and any other in full.
pub(super) fn labels(labels: &Labels) -> String {
    if labels.symbols().is_some() {
        let counts = labels.values().iter().dedup_with_count();
        return counts.map(|(count, &label)| format!("{}:{count}", labels.word(label))).join(", ");
    }
    let (values, step) = (labels.values(), labels.step());
    let copies = values.iter().dedup_with_count().map(|(copies, _)| copies).all_equal_value();
    let is_run = values.iter().dedup().tuple_windows().all(|(low, high)| high - low == step);
    let Some(copies) = copies.ok().filter(|_| is_run) else { return values.iter().join(" ") };
    let steps = if step == 1 { String::new() } else { format!(" in steps of {step}") };
    let times = if copies == 1 { String::new() } else { format!(", {copies} of each") };
    range(values.iter().copied()) + &steps + &times
}
