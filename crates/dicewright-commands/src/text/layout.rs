//! Where each label is.

use dicewright_core::{Die, Family, On, Place, Site};
use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use super::table::{pad, table};
use super::words::capital;

/// Each label with its place, its opposite and its neighbors.
pub(super) fn layout(die: &Die, handedness_given: bool) -> String {
    let (places, labels) = (die.places(), die.labels());
    let (on, word) = (places.on(), |place: Place| die.word(place));
    let width = places.all().map(|place| word(place).width()).max().unwrap_or(0);
    let mut opposites = vec![String::new(); labels.len()];
    for pair in places.groups(Family::Opposite) {
        (opposites[pair[0]], opposites[pair[1]]) = (word(pair[1]), word(pair[0]));
    }
    let row = |place: Place| {
        let mut neighbors = places.neighbors(place).to_vec();
        let lowest = neighbors.iter().position_min_by_key(|&&other| labels[other]).unwrap_or(0);
        match on.single() {
            Some(On::Faces) => neighbors.rotate_left(lowest),
            _ => neighbors.sort_by_key(|&other| labels[other]),
        }
        let site = places.site(place);
        let ends = match site {
            Site::Edge(edge) => Some(places.shape().edges()[edge].vertices),
            Site::Face(_) | Site::Vertex(_) => None,
        };
        vec![
            word(place),
            places.name(place),
            if on.single().is_some() {
                String::new()
            } else {
                format!("{} {}", site.kind().singular(), site.index())
            },
            ends.iter().flatten().sorted().join(" and "),
            opposites[place].clone(),
            neighbors.iter().map(|&other| pad(&word(other), width)).join(" "),
        ]
    };
    let neighbors = match on.single() {
        Some(On::Faces) if handedness_given => "Neighbors, counter-clockwise",
        Some(On::Faces) => "Neighbors, in turn",
        _ => "Neighbors",
    };
    let label = if die.symbols().is_some() { "Symbol" } else { "Number" };
    let heading = [label, &capital(on.singular()), "Is", "Joins vertices", "Opposite", neighbors];
    table(">><>><", &heading, places.all().sorted_by_key(|&at| labels[at]).map(row).collect())
}

/// The labels as `--numbers` takes them, after the names of the faces if they have any.
pub(super) fn place_order(die: &Die) -> String {
    let places = die.places();
    let names = places.shape().face_names().filter(|_| places.on() == On::Faces);
    let span = names.map(|names| format!(", {} to {}", names[0], names[places.count() - 1]));
    let separator = if die.symbols().is_some() { ", " } else { " " };
    let labels = places.all().map(|place| die.word(place)).join(separator);
    format!("In {} order{}: {labels}", places.on().singular(), span.unwrap_or_default())
}

/// The fact that names the spare labels; empty if there are none.
pub(super) fn left_out(die: &Die) -> (&'static str, String) {
    ("Left out", die.spare().into_iter().map(|label| die.label_set().word(label)).join(", "))
}
