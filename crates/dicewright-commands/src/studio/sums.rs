//! Each sum of a die with its faces and its colour, so that the page works nothing out.

use dicewright_core::{Die, Family, Place, Site};
use dicewright_make::{Colour, ColourScale};
use itertools::izip;
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct FamilySums {
    family: String,
    /// The deviation at each end of the scale.
    span: f64,
    /// Colours at even steps along the scale.
    scale: [String; 5],
    groups: Vec<Group>,
}

#[derive(Serialize)]
struct Group {
    faces: Vec<Place>,
    /// The index of its vertex, edge or face. Bare faces leave some of those with no group.
    site: Option<usize>,
    sum: i64,
    target: f64,
    deviation: f64,
    balanced: bool,
    fill: String,
    ink: String,
}

/// One entry for each family that the shape has.
pub(super) fn all_sums(die: &Die) -> Vec<FamilySums> {
    let built_in = die.places().families().into_iter().filter(|f| Family::BUILT_IN.contains(f));
    built_in.map(|family| of_family(die, family)).collect()
}

fn of_family(die: &Die, family: Family) -> FamilySums {
    let scale = ColourScale::new(die, family);
    let groups = die.places().groups(family);
    let groups = izip!(groups, die.sums(family), die.deviations(family), die.balanced(family));
    let groups = groups.map(|(faces, sum, deviation, balanced)| Group {
        faces: faces.members.clone(),
        site: faces.site.map(Site::index),
        sum,
        target: die.label_set().target(faces.len()).to_f64(),
        deviation,
        balanced,
        fill: scale.colour(deviation).to_string(),
        ink: ink(scale.colour(deviation)).to_string(),
    });
    FamilySums {
        family: family.to_string(),
        span: scale.span(),
        scale: [-1.0, -0.5, 0.0, 0.5, 1.0].map(|at| scale.colour(at * scale.span()).to_string()),
        groups: groups.collect(),
    }
}

/// Black or white, whichever has more contrast by WCAG 2. That is always over 4.5 to 1.
pub(super) fn ink(Colour(channels): Colour) -> Colour {
    let [red, green, blue] = channels.map(|channel| match f64::from(channel) / 255.0 {
        dark @ ..0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    });
    let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    Colour([if (luminance + 0.05).powi(2) > 0.05 * 1.05 { 0 } else { 255 }; 3])
}
