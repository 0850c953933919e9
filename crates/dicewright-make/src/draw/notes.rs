//! What a picture says at each face, vertex and edge, besides its label.

use std::collections::HashMap;

use dicewright_core::{Aggregate, Die, Family, Site, Valuation};
use itertools::Itertools;

use super::options::Options;
use crate::{Colour, ColourScale};

/// The colour of a sum that has no target.
const PLAIN_SUM: Colour = Colour([255, 244, 204]);

/// A place names no more of its groups than this.
const MOST_LETTERS: usize = 4;

#[derive(Clone, Default)]
pub(super) struct Note {
    pub(super) text: String,
    pub(super) fill: Option<Colour>,
}

pub(super) struct Notes(HashMap<Site, Note>);

impl Notes {
    pub(super) fn new(die: &Die, options: &Options) -> Self {
        let (places, mut notes) = (die.places(), Self(HashMap::new()));
        for place in places.all().filter(|_| options.indices) {
            notes.add(places.site(place), &format!("[{}]", places.name(place)), None);
        }
        let Some(shown @ Valuation { family, aggregate }) = options.sums else { return notes };
        let (groups, fills) = (places.groups(family), fills(die, shown));
        let sign = if aggregate == Aggregate::Sum { "Σ" } else { "Δ" };
        if let Family::Own(_) = family {
            let members = groups
                .iter()
                .enumerate()
                .flat_map(|(group, places)| places.iter().map(move |&place| (place, group)));
            for (place, groups) in members.into_group_map() {
                let more = (groups.len() > MOST_LETTERS).then(|| "…".into());
                let mut letters = groups.iter().take(MOST_LETTERS).map(|&g| letter(g)).chain(more);
                let fill = groups.iter().exactly_one().ok().map(|&group| fills[group]);
                notes.add(places.site(place), &letters.join(" "), fill);
            }
            return notes;
        }
        for (group, sum, fill) in itertools::izip!(groups, die.values(shown), fills) {
            // A disc of its own needs no sign to tell it from a label.
            let has_disc = matches!(family, Family::Vertex | Family::Edge)
                && group.site.is_some_and(|site| places.at(site).is_none());
            let text = if has_disc { sum.to_string() } else { format!("{sign} {sum}") };
            let members = || group.iter().map(|&place| places.site(place)).collect();
            let sites = group.site.map_or_else(members, |site| vec![site]);
            sites.into_iter().for_each(|site| notes.add(site, &text, Some(fill)));
        }
        notes
    }

    fn add(&mut self, site: Site, text: &str, fill: Option<Colour>) {
        let note = self.0.entry(site).or_default();
        note.text = format!("{}  {text}", note.text).trim().into();
        note.fill = fill.or(note.fill);
    }

    pub(super) fn at(&self, site: Site) -> Option<&Note> {
        self.0.get(&site)
    }

    pub(super) fn sites(&self) -> impl Iterator<Item = Site> {
        self.0.keys().copied()
    }
}

/// Whether the values have a target to be off, which differences and spare labels lack.
pub(super) fn has_target(die: &Die, shown: Valuation) -> bool {
    die.has_mean() && shown.aggregate == Aggregate::Sum
}

/// The colour of each group's value.
pub(super) fn fills(die: &Die, shown: Valuation) -> Vec<Colour> {
    let scale = ColourScale::new(die, shown.family);
    let fill = |deviation| if has_target(die, shown) { scale.colour(deviation) } else { PLAIN_SUM };
    die.deviations(shown.family).into_iter().map(fill).collect()
}

/// What a group of the user's own is called: A to Z, then AA and so on.
pub(super) fn letter(group: usize) -> String {
    let last = char::from(b'A' + (group % 26) as u8);
    format!("{}{last}", (group / 26).checked_sub(1).map(letter).unwrap_or_default())
}
