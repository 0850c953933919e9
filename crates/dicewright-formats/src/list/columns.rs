//! A table's header, which lets its columns come in any order and with others among them.

use std::borrow::Cow;

use itertools::Itertools;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

/// Which cells of each row make up a line of a list.
pub(super) struct Columns {
    /// The face or vertex, its label if there is one, and then its members.
    order: Vec<usize>,
    /// Where cells past the end of the header start, if they are members too.
    overflow: Option<usize>,
    /// The column of symbols, whose cells are each one word whatever they hold.
    symbols: Option<usize>,
}

/// Words in the title of a column that people keep beside a list.
const ASIDES: [&str; 8] =
    ["sum", "total", "count", "opposite", "note", "comment", "remark", "average"];

impl Columns {
    /// The layout that a record announces, if it is a header.
    pub(super) fn from_header(cells: &[String]) -> Option<Self> {
        let mut titles = cells.iter().map(|cell| Title::new(cell)).collect_vec();
        // A title such as "Neighbors" stands for the untitled columns after it.
        for at in 1..titles.len() {
            if titles[at].is_blank() && titles[at - 1].place.is_none() {
                titles[at] = titles[at - 1].clone();
            }
        }
        let series = titles.iter().filter(|title| title.is_spaced && title.place.is_some());
        let series = series.counts_by(|title| title.word.as_str());
        let is_member = |title: &Title| {
            let word = title.word.as_str();
            let counted = ["n", "face", "corner", "vertex"].contains(&word)
                || series.get(word).is_some_and(|&length| length >= 3);
            let is_named = word.starts_with("neighbo") || word.starts_with("adjacent");
            !title.is_aside && (is_named || (counted && title.place.is_some()))
        };
        let column = |words: &[&str]| {
            titles.iter().position(|t| t.place.is_none() && words.contains(&t.word.as_str()))
        };
        let mut subject = [
            column(&["face", "name", "vertex", "side"]),
            column(&["label", "symbol", "number", "value", "facenumber", "facevalue"]),
        ];
        let mut members =
            titles.iter().positions(is_member).sorted_by_key(|&at| titles[at].place).collect_vec();
        if members.is_empty() && titles.iter().any(|title| title.is_aside) {
            // With titles such as "Left" and "Right", it is enough to know what to leave out.
            subject[0] = subject[0].or(column(&["#"]).filter(|_| subject[1].is_none()));
            let is_other = |at: &usize| !titles[*at].is_aside && !subject.contains(&Some(*at));
            members =
                (subject.iter().flatten().max()? + 1..titles.len()).filter(is_other).collect();
        } else if subject == [None; 2] && members.len() >= 3 {
            // In another language, only its place tells it: it is the one other column, or the
            // members follow it in order.
            let others = titles.iter().positions(|t| !t.is_aside && !t.is_blank() && !is_member(t));
            let before = members[0].checked_sub(1).filter(|_| members.is_sorted());
            let before = others.clone().find(|&at| Some(at) == before);
            subject[0] = others.exactly_one().ok().or(before);
        }
        let (subject, symbols) = (subject.into_iter().flatten().collect_vec(), column(&["symbol"]));
        let last = titles.iter().rposition(|title| !title.is_blank())?;
        let overflow = members.contains(&last).then_some(last + 1);
        (!subject.is_empty() && !members.is_empty()).then(|| Self {
            order: [subject, members].concat(),
            overflow,
            symbols,
        })
    }

    /// The cells that matter, in the order of a typed list.
    pub(super) fn pick<'a>(&self, cells: &'a [String]) -> Vec<Cow<'a, str>> {
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'%');
        let rest = self.overflow.unwrap_or(cells.len())..cells.len();
        let cell = |at: usize| match cells.get(at)? {
            cell if Some(at) == self.symbols => {
                Some(utf8_percent_encode(cell.trim(), ESCAPED).into())
            }
            cell => Some(cell.into()),
        };
        self.order.iter().copied().chain(rest).filter_map(cell).collect()
    }
}

#[derive(Clone)]
struct Title {
    /// Its letters in lower case, but for the one that gives its place.
    word: String,
    /// The 2 of "Neighbor 2", or of "Neighbor B".
    place: Option<u32>,
    /// Whether it has several words, as no entry of a list has.
    is_spaced: bool,
    is_aside: bool,
}

impl Title {
    fn new(cell: &str) -> Self {
        let cell = cell.to_lowercase().replace('\n', " ");
        let words = cell.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let mut words = words.collect_vec();
        let is_aside = words.iter().any(|word| ASIDES.contains(&word.trim_end_matches('s')));
        let number = cell.matches(char::is_numeric).collect::<String>().parse().ok();
        let place = number.or_else(|| {
            let letter = words.get(1..)?.last()?.chars().exactly_one().ok()?;
            words.pop().map(|_| letter.into())
        });
        let is_spaced = !words.is_empty() && cell.trim().contains(' ');
        Self {
            word: if cell == "#" { cell.clone() } else { words.concat() },
            place,
            is_spaced,
            is_aside,
        }
    }

    fn is_blank(&self) -> bool {
        self.word.is_empty() && self.place.is_none()
    }
}
