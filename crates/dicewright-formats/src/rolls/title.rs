//! What a column's title, or a row's, says that it holds.

use std::sync::LazyLock;

use super::cell::{is_digits, size_in, words};
use super::outcomes::Outcomes;

/// From the least to the most likely to hold rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Title {
    RunningTotal,
    /// Something kept beside the rolls, such as a date or a row's number.
    Aside,
    /// Something worked out from the rolls, such as their mean.
    Derived,
    Total,
    /// A tally's counts.
    Count,
    /// How many faces the die has.
    Size,
    Unknown,
    /// A die: its name, or its rolls.
    Die,
    /// A word that may also stand over row numbers or counts, such as "number" or "rolls".
    Vague,
    /// The number on a face.
    Face,
    Roll,
}

const COLOURS: &str =
    "red orange yellow green blue purple pink white black grey gray brown gold silver";

/// The first line that has a word of a title gives its meaning.
const MEANINGS: [(Title, &str); 11] = [
    (Title::RunningTotal, "cumulative cumulated cum cumsum running least most"),
    (
        Title::Derived,
        "expected exp percent percentage share proportion relative probability mean average avg median difference deviation",
    ),
    (Title::Die, "colour color"),
    (
        Title::Aside,
        "no nr id index row trial session round turn date day month year time timestamp note notes comment player student group modifier mod bonus dc monday tuesday wednesday thursday friday saturday sunday",
    ),
    (Title::Total, "total totals sum subtotal"),
    (Title::Count, "count counts frequency freq times tally occurrences observed hits"),
    (Title::Size, "sides size"),
    (Title::Roll, "roll rolled result outcome throw toss flip natural"),
    (Title::Face, "face side value label pips symbol"),
    (Title::Die, "die dice coin"),
    (Title::Vague, "number numbers rolls results throws score"),
];

impl Title {
    pub(super) fn of(text: &str) -> Self {
        let text = text.to_lowercase();
        let found = MEANINGS.iter().find(|(_, known)| has_word(&text, known));
        match found.map(|&(title, _)| title) {
            _ if text.starts_with("number of") || text.starts_with("# of") => Self::Count,
            // "Trial 2" is one of a grid's columns, and "die no" tells dice apart.
            Some(Self::Aside) if text.ends_with(char::is_numeric) => Self::Unknown,
            Some(Self::Aside | Self::Die) if has_word(&text, "die dice") => Self::Die,
            Some(title) if title < Self::Total => title,
            None | Some(Self::Die | Self::Vague) if size_in(&text).is_some() => Self::Roll,
            _ if text.contains('%') => Self::Derived,
            _ if text.contains('#') => Self::Aside,
            title => title.unwrap_or(Self::Unknown),
        }
    }
}

/// Whether a row that opens with it sums up the others. This is asked of every row of a log.
pub(super) fn is_summary(text: &str) -> bool {
    const WORDS: &str = "total totals subtotal sum count mean average avg median expected percent percentage % share proportion probability difference cumulative running relative";
    static KNOWN: LazyLock<Vec<&str>> = LazyLock::new(|| WORDS.split(' ').collect());
    let mut words = text.split([' ', ':']).take(2);
    !text.starts_with(char::is_numeric)
        && words.any(|word| KNOWN.iter().any(|known| word.eq_ignore_ascii_case(known)))
}

fn has_word(text: &str, known: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphabetic());
    words.any(|word| known.split(' ').any(|known| word.eq_ignore_ascii_case(known)))
}

/// Whether it is plainly what a die is called, such as "red", "die 2" or "my d20".
pub(super) fn is_name_of_die(text: &str) -> bool {
    match text.split_whitespace().count() {
        ..=2 if has_word(text, "die dice coin") => true,
        ..=3 => has_word(text, COLOURS) || size_in(text).is_some(),
        _ => false,
    }
}

/// Whether a typed line gives each column a title, as "face count" does and "my d6 rolls" does not.
pub(super) fn is_typed_header(line: &str, outcomes: &Outcomes) -> bool {
    let titles = || words(line).map(Title::of);
    let is_column = |word| {
        is_name_of_die(word) && Title::of(word) != Title::Die
            || counted_by(word, outcomes).is_some()
    };
    let has_companion = titles().any(|title| title < Title::Unknown || title == Title::Face);
    line.contains("  ")
        || line.contains('|')
        || words(line).all(is_column)
        || has_companion
            && words(line).all(|word| is_column(word) || Title::of(word) != Title::Unknown)
}

/// Whether they differ only by a number, as "Throw 1" and "Throw 2" do.
pub(super) fn same_but_for_number(a: &str, b: &str) -> bool {
    a.split(char::is_numeric)
        .flat_map(str::chars)
        .eq(b.split(char::is_numeric).flat_map(str::chars))
}

pub(super) fn same(a: &str, b: &str) -> bool {
    a.to_lowercase().split_whitespace().eq(b.to_lowercase().split_whitespace())
}

/// The outcome that a title such as "3", "Three", "3s" or "Face 3" counts.
pub(super) fn counted_by(text: &str, outcomes: &Outcomes) -> Option<usize> {
    const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
    let text = text.to_lowercase();
    let is_filler =
        |word: &&str| has_word(word, "face side count number of rolled") || *word == "#";
    let mut words = text.split([' ', '_']).filter(|word| !is_filler(word));
    let word = words.next().filter(|_| words.next().is_none());
    outcomes.place(&text).or_else(|| {
        let singular = word?.trim_end_matches(['s', '\'', '’']).replace("sixe", "six");
        match NUMBERS.split(' ').position(|number| number == singular) {
            Some(number) => outcomes.place(&number.to_string()),
            None if is_digits(&singular) => outcomes.place(&singular),
            None => outcomes.place(word?),
        }
    })
}
