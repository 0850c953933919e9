//! The dice that a set can hold, and the settings that choose them.

use dicewright_formats::Design;
use dicewright_make::draw::Paper;
use itertools::Itertools;

use crate::error::{Error, Result};
use crate::flag::{settings, word};
use crate::load::{DieRequest, is_mix};
use crate::pool::PoolRequest;
use crate::request::solve::SolveRequest;
use crate::source::Source;
use crate::watch::Watch;

settings! {
    /// What holds for a set as a whole.
    SetSettings {
        /// The numberings: shop or balanced (default: shop)
        layouts: Option<String> = Text("layouts", "shop|balanced") among [["shop", "balanced"]],
        /// Multiply the size of every die
        enlarge: Option<f64> = Number("enlarge", "X") within [0.1, 20.0],
        /// Each die's files: stl, 3mf, glb, obj, png or json; and svg or pdf for a sheet of all the faces (default: stl, or 3mf with an inlay)
        formats: Option<String> = Words("formats", "LIST"),
        /// The paper of that sheet: a4 or letter (default: a4)
        #[serde(with = "word")]
        paper: Option<Paper> = Text("paper", "PAPER") among [Paper::ALL],
    }
}

settings! {
    /// The key of a style that stands for `SET`.
    #[allow(unreachable_pub, reason = "the macro makes every struct public")]
    Contents {
        /// The names of sets and of dice, such as extended, or 3xd6,d20,fate,coin (default: standard)
        dice: Option<String> = Words("dice", "LIST"),
    }
}

settings! {
    /// The keys of a style that give a die its shape and numbering.
    #[allow(unreachable_pub, reason = "the macro makes every struct public")]
    OwnDie {
        /// A built-in die, a shape or a file
        die: Option<Source> = Die("die", "DIE"),
        /// Its labels, in face order; or a mix of symbols with counts, which are spread
        numbers: Option<String> = Labels("numbers", "LIST"),
        /// Labels or symbols, which are placed as solve would place them
        labels: Option<String> = Labels("labels", "LIST"),
    }
}

/// What ends the name of a blank's files, so that they never replace an engraved die's.
pub(crate) const BLANK: &str = "-blank";

/// The most dice in a set, counting every copy.
const MOST_DICE: usize = 200;

const SETS: [(&str, &str); 2] = [
    ("standard", "d4 d6 d8 d10 d00 d12 d20"),
    ("extended", "d3 d4 d5 d6 d7 d8 d10 d00 d12 d14 d16 d20 d24 d30"),
];

/// A die's name, its shop and balanced dice or else a shape and its labels, and its size where the
/// shape's default would look wrong beside the rest.
type Row = (&'static str, [&'static str; 2], Option<&'static str>, Option<f64>);

const PIECES: &[Row] = &[
    ("coin", ["coin"; 2], None, None),
    ("d3", ["crystal-3"; 2], Some("1,2,3"), Some(11.0)),
    ("d4", ["shop-d4", "balanced-d4"], None, None),
    ("d5", ["crystal-5"; 2], Some("5,2,3,4,1"), None),
    ("d6", ["shop-d6", "balanced-d6"], None, None),
    ("d7", ["crystal-7"; 2], Some("5,2,7,1,6,3,4"), Some(13.0)),
    ("d8", ["chessex-d8", "balanced-d8"], None, None),
    ("d10", ["chessex-d10", "balanced-d10"], None, None),
    ("d00", ["chessex-d10", "balanced-d10"], None, None),
    ("d12", ["chessex-d12", "balanced-d12"], None, None),
    ("d14", ["balanced-d14"; 2], None, Some(16.5)),
    ("d16", ["balanced-d16"; 2], None, Some(17.0)),
    ("d20", ["chessex-d20", "balanced-d20"], None, None),
    ("d24", ["balanced-d24"; 2], None, Some(21.5)),
    ("d30", ["balanced-d30"; 2], None, Some(23.0)),
    ("fate", ["fate-d6"; 2], None, None),
];

pub(crate) fn names<'a>() -> impl Iterator<Item = &'a str> {
    PIECES.iter().map(|row| row.0)
}

/// The dice that a list of sets and dice stands for, each with how often it is named. `sections` are
/// the dice that a style names; with no list, those of its own join the standard set.
pub(crate) fn chosen(list: Option<&str>, sections: &[&str]) -> Result<Vec<(String, usize)>> {
    let own = || sections.iter().copied().filter(|name| !names().contains(name));
    let list = list.map_or_else(|| format!("standard {}", own().join(" ")), str::to_lowercase);
    let words = list.split([',', ';', ' ']).filter(|word| !word.is_empty());
    let dice = words.flat_map(|word| {
        let (times, word) =
            PoolRequest::split(word).filter(|_| !sections.contains(&word)).unwrap_or((1, word));
        let set = SETS.iter().find(|set| set.0 == word).map_or(word, |set| set.1);
        std::iter::repeat_n(set, times).flat_map(|set| set.split(' '))
    });
    let alias = |name| match name {
        "d%" | "d100" => "d00",
        "d2" => "coin",
        _ => name,
    };
    let dice = dice
        .map(|name| if sections.contains(&name) { name } else { alias(name) })
        .take(MOST_DICE + 1)
        .collect_vec();
    let known =
        || SETS.iter().map(|set| set.0).chain(names().collect_vec()).chain(own()).join(", ");
    match dice.iter().find(|&name| !names().contains(name) && !sections.contains(name)) {
        Some(name) => {
            Err(Error::new(format!("unknown set or die '{name}'; use any of {}", known())))
        }
        None if dice.is_empty() => {
            Err(Error::new(format!("the set is empty; name any of {}", known())))
        }
        None if dice.len() > MOST_DICE => {
            Err(Error::new(format!("the set is past the limit of {MOST_DICE} dice")))
        }
        None => {
            let copies = dice.iter().counts();
            Ok(dice.iter().unique().map(|name| (name.to_string(), copies[name])).collect())
        }
    }
}

/// A die of a set, and its size if that is not its shape's default.
pub(crate) fn piece(name: &str, own: OwnDie, is_balanced: bool) -> Result<(Design, Option<f64>)> {
    let row = PIECES.iter().find(|row| row.0 == name);
    let mut request = match (own.die, row) {
        (Some(source), _) => DieRequest::new(source),
        (None, Some(row)) => stock(row, is_balanced)?,
        (None, None) => return Err(Error::new("give it a die")),
    };
    if own.numbers.is_some() && own.labels.is_some() {
        return Err(Error::new("give it numbers or labels, and not both"));
    }
    let design = match own.labels.or(own.numbers.clone().filter(|list| is_mix(list))) {
        Some(mix) => spread(request.source, mix)?,
        None => {
            request.numbers = own.numbers.or(request.numbers);
            request.load()?
        }
    };
    Ok((design, row.and_then(|row| row.3)))
}

fn stock(&(name, dice, numbers, _): &Row, is_balanced: bool) -> Result<DieRequest> {
    let mut request = DieRequest::new(Source::name(dice[usize::from(is_balanced)]));
    request.numbers = numbers.map(Into::into);
    if let "d10" | "d00" = name {
        // A percentile pair counts from 0. Moving every label alike keeps a numbering's balance.
        let design = request.load()?;
        let die = design.numbering()?;
        let (lowest, step) = (die.labels_shown().values()[0], if name == "d00" { 10 } else { 1 });
        request.numbers = Some(die.labels().iter().map(|label| (label - lowest) * step).join(","));
    }
    Ok(request)
}

fn spread(shape: Source, labels: String) -> Result<Design> {
    let mut request = SolveRequest::new(DieRequest::new(shape));
    request.search.settings.labels = Some(labels);
    Ok(request.prepare()?.run(&Watch::default())?.design)
}
