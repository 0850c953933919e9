//! What the text of one cell says, whatever the die.

use dicewright_core::notation;

/// What parts the rolls of `3-17-5-12`.
pub(super) const JOINERS: [char; 3] = ['-', '–', '/'];

const THOUSANDS: [char; 7] = [',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}'];

/// A whole number, perhaps as a spreadsheet shows it: 7.00, 7,0, '07 or 1.7E+01.
pub(super) fn number(text: &str) -> Option<i64> {
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    if text.starts_with(char::is_alphabetic) {
        return None;
    }
    if text.contains('+') {
        let whole = |number: &f64| number.fract() == 0.0 && number.abs() < 1e15;
        return text.parse().ok().filter(whole).map(|number| number as i64);
    }
    let text = text.trim_start_matches(['\'', '=']).trim_matches('"');
    let whole = text.trim_end_matches('0').strip_suffix(['.', ',']).unwrap_or(text);
    let digits = whole.trim_start_matches(['-', '−']).trim_end_matches('_');
    is_digits(digits).then(|| notation::label(whole).ok())?
}

/// A number whose thousands are marked, as in 1,024 or 1.024.
pub(super) fn grouped(text: &str) -> Option<i64> {
    let (first, rest) = text.split_once(THOUSANDS)?;
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(THOUSANDS).all(|group| group.len() == 3);
    is_grouped.then(|| text.replace(THOUSANDS, "").parse().ok())?
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether it is a number of any kind, or joined numbers that are no date.
pub(super) fn is_numeral(text: &str) -> bool {
    if text.starts_with(char::is_alphabetic) {
        return false;
    }
    number(text).or_else(|| grouped(text)).is_some()
        || text.replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite)
        || is_joined(text)
}

pub(super) fn is_joined(text: &str) -> bool {
    let is_no_date = text.split(JOINERS).count() > if text.len() == "1-2-3".len() { 2 } else { 3 };
    is_no_date && text.split(JOINERS).all(is_digits)
}

/// Whether it says that nothing was recorded.
pub(super) fn is_missing(text: &str) -> bool {
    let words = ["na", "n/a", "<na>", "nan", "null", "none", "nil", "undefined"];
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
        || text.chars().all(|c| "?-–—._".contains(c))
}

/// A row's number, the titles `#` and `# of rolls`, and a spreadsheet's `#DIV/0!` begin no comment.
pub(super) fn is_comment(text: &str) -> bool {
    text.starts_with('#')
        && !text.starts_with("# of ")
        && text.contains(|c: char| c.is_lowercase() || c.is_whitespace())
}

pub(super) fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '[' | ']' | '(' | ')' | '{' | '}')
}

/// The words of typed text, less any comment and punctuation.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let words = text.split(is_gap).take_while(|word| *word != "#");
    words.map(|word| word.trim_matches(['\'', ':', '=', '*', '~'])).filter(|word| !word.is_empty())
}

pub(super) fn letters(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive(|_| true)
}

pub(super) fn is_usual_size(sides: i64) -> bool {
    [4, 6, 8, 10, 12, 20, 100].contains(&sides)
}

/// Dice in the usual notation, such as `3d20`, and the text that follows.
pub(super) struct Pool<'a> {
    pub(super) dice: usize,
    /// Such as `d20`.
    pub(super) size: String,
    /// What changes the result, such as `kh1` or `+5`.
    pub(super) change: &'a str,
    /// What a bot puts in brackets after it.
    pub(super) shown: Option<&'a str>,
}

pub(super) fn pools(text: &str) -> impl Iterator<Item = Pool<'_>> {
    text.match_indices(['d', 'D']).filter_map(|(at, _)| {
        let before = text[..at].trim_end_matches(|c: char| c.is_ascii_digit());
        let after = &text[at + 1..];
        let rest = after.trim_start_matches(|c: char| c.is_ascii_digit() || c == '%');
        let is_fate = |rest: &&str| !rest.starts_with(char::is_alphabetic);
        let rest = after.strip_prefix('F').filter(is_fate).unwrap_or(rest);
        if before.ends_with(char::is_alphanumeric) || rest.len() == after.len() {
            return None;
        }
        let size = text[at..text.len() - rest.len()].to_lowercase();
        let is_change = |byte: &u8| byte.is_ascii_alphanumeric() || b" +-!<>".contains(byte);
        let (change, rest) = rest.split_at(rest.bytes().take(10).take_while(is_change).count());
        let inside = rest.trim_start_matches([':', '=', ' ', '`']).strip_prefix(['(', '[']);
        let shown = inside.and_then(|inside| inside.split([')', ']', '(', '[']).next());
        Some(Pool { dice: text[before.len()..at].parse().unwrap_or(1), size, change, shown })
    })
}

impl Pool<'_> {
    /// Such as `2d20kh1`, in lower case.
    pub(super) fn written(&self) -> String {
        format!("{}{}{}", self.dice, self.size, self.change.replace(' ', "").to_lowercase())
    }

    pub(super) fn has_bonus(&self) -> bool {
        let mut parts = self.change.split(['+', '-']).skip(1);
        parts.any(|part| part.trim().parse::<u32>().is_ok_and(|bonus| bonus > 0))
    }

    /// Whether it is a bot's record of rolls, as in `3d20 (4, 18, 7)`.
    pub(super) fn is_rolled(&self) -> bool {
        let is_roll = |word| number(word).is_some() || matches!(word, "+" | "-");
        self.shown.is_some_and(|shown| words(shown).next().is_some_and(is_roll))
    }
}

/// What a title or a name says was rolled. A total such as `2d6` or `d20+5` is not one die's size.
pub(super) fn size_in(text: &str) -> Option<String> {
    let pool = pools(text).next()?;
    let dice = if pool.dice == 1 { String::new() } else { pool.dice.to_string() };
    let change = if pool.has_bonus() { pool.change.replace(' ', "") } else { String::new() };
    Some(dice + &pool.size + &change)
}
