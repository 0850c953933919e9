//! Working out which face each neighbor is.
//!
//! With no label repeated there is one way. Otherwise every way to pair the mentions is tried,
//! and the list is taken only if all that make a polyhedron make the same die.

use dicewright_core::{Die, Relation, Shape};
use itertools::Itertools;

use super::listed::{Listed, Winding, does_not_close, prevailing};
use crate::error::in_words;
use crate::{Error, planar};

/// The work allowed, counted in mentions looked at. It covers a d20 with every label twice.
const BUDGET: usize = 60_000_000;

/// One line. Faces are told apart by key: a number's value, or a name.
pub(super) struct Entry {
    pub(super) line: usize,
    pub(super) key: String,
    pub(super) neighbors: Vec<String>,
    pub(super) label: Option<i64>,
    pub(super) name: String,
}

pub(super) fn resolve(entries: &[Entry]) -> Result<Listed, Error> {
    let mentions = entries.iter().enumerate().flat_map(|(face, entry)| {
        entry.neighbors.iter().enumerate().map(move |(side, key)| ((&entry.key, key), (face, side)))
    });
    if mentions.clone().count() > 6 * entries.len() {
        return Err(does_not_close());
    }
    let by_keys = mentions.clone().into_group_map();
    let mut pairing = Pairing {
        entries,
        mentions: mentions
            .map(|((a, b), mention)| (mention, by_keys.get(&(b, a)).map_or(&[][..], Vec::as_slice)))
            .collect(),
        links: entries.iter().map(|entry| vec![None; entry.neighbors.len()]).collect(),
        work: 0,
        best: None,
    };
    let finished = pairing.extend(0);
    match pairing.best {
        Some(best) if finished && !best.rivalled => Ok(best.listed),
        None if finished => Err(does_not_close()),
        _ => Err(Error::List(format!(
            "with {} on several faces, it is not clear which face each neighbor is; name the faces, in a table with the header face,label,neighbors",
            in_words(entries.iter().filter_map(|entry| entry.label).duplicates().sorted())
        ))),
    }
}

/// A face, and a place in its list of neighbors.
type Mention = (usize, usize);

struct Pairing<'a> {
    entries: &'a [Entry],
    /// Each mention, and those that could answer it.
    mentions: Vec<(Mention, &'a [Mention])>,
    links: Vec<Vec<Option<usize>>>,
    work: usize,
    best: Option<Outcome>,
}

struct Outcome {
    listed: Listed,
    die: Die,
    /// Whether every line runs the same way round. Such an outcome beats the others.
    ordered: bool,
    /// Whether a different die fits as well.
    rivalled: bool,
}

impl Pairing<'_> {
    /// Tries every way to pair the mentions from `first` on. False if the budget ran out.
    fn extend(&mut self, first: usize) -> bool {
        let is_free =
            |links: &[Vec<Option<usize>>], (face, side): Mention| links[face][side].is_none();
        let Some(at) =
            (first..self.mentions.len()).find(|&at| is_free(&self.links, self.mentions[at].0))
        else {
            self.consider();
            return true;
        };
        let ((face, side), answers) = self.mentions[at];
        for &(other, other_side) in answers {
            self.work += 10 + self.links[face].len();
            if self.work > BUDGET {
                return false;
            }
            let joined = other == face || self.links[face].contains(&Some(other));
            if joined || !is_free(&self.links, (other, other_side)) {
                continue;
            }
            (self.links[face][side], self.links[other][other_side]) = (Some(other), Some(face));
            if !self.extend(at + 1) {
                return false;
            }
            (self.links[face][side], self.links[other][other_side]) = (None, None);
        }
        true
    }

    fn consider(&mut self) {
        self.work += self.mentions.len().pow(2);
        let Some(new) = self.outcome() else { return };
        match &mut self.best {
            Some(best) if best.ordered == new.ordered => {
                self.work += self.mentions.len().pow(2) * 4;
                let closest = best.die.relations(&new.die).first().copied();
                let same = closest == Some(Relation::Same)
                    || (closest == Some(Relation::Mirror) && !new.ordered);
                best.rivalled |= !same;
            }
            Some(best) if best.ordered => {}
            best => *best = Some(new),
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        let links =
            self.links.iter().map(|row| row.iter().flatten().copied().collect_vec()).collect_vec();
        let faces = planar::round_each_node(&planar::regions(&links)?, links.len());
        let shape = Shape::without_geometry("", faces.clone()).ok()?;
        let winding = |(face, entry): (usize, &Entry)| {
            (entry.line, Winding::of(&links[face], shape.neighbors(face)))
        };
        let windings = self.entries.iter().enumerate().map(winding).collect_vec();
        let (lean, strays) = prevailing(&windings);
        let labels: Option<Vec<i64>> = self.entries.iter().map(|entry| entry.label).collect();
        let shape = if lean == Some(Winding::Backward) { shape.mirrored() } else { shape };
        let die = Die::new(shape, labels.clone().unwrap_or_else(|| vec![0; links.len()])).ok()?;
        let listed =
            Listed { faces, names: None, labels, symbols: None, windings, skipped: Vec::new() };
        Some(Outcome { listed, die, ordered: lean.is_some() && strays.is_empty(), rivalled: false })
    }
}
