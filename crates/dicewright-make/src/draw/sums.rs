//! The legend of the sums.

use dicewright_core::{Aggregate, Die, Family, Valuation};
use glam::{DVec2, dvec2};
use itertools::Itertools;

use super::canvas::{Align, Canvas};
use super::drawing::Drawing;
use super::notes::{fills, has_target, letter};
use crate::{Colour, ColourScale, convex};

const BAR: DVec2 = dvec2(84.0, 4.0);

/// The legend lists this many of the user's own groups at most.
const MOST_GROUPS: usize = 60;

/// The most characters of a sum that is written out term by term.
const LONGEST_SUM: usize = 32;

pub(super) fn legend(drawing: &Drawing) -> Canvas {
    let mut canvas = Canvas::default();
    let Some(shown @ Valuation { family, aggregate }) = drawing.options.sums else { return canvas };
    if !has_target(drawing.die, shown) {
        let text = match aggregate {
            Aggregate::Sum => {
                format!("Each {family} sum. Some labels are left out, so there is no target")
            }
            Aggregate::Difference => {
                format!("Each {family} difference: the highest label less the lowest")
            }
        };
        canvas.caption(&text, dvec2(0.0, -4.2), 2.5, Align::Left, Colour::INK);
    } else {
        let colours = ColourScale::new(drawing.die, family);
        scale(&mut canvas, colours, &colours.span().to_string());
        targets(&mut canvas, drawing.die, family);
    }
    if drawing.die.places().own_families().contains(&family) {
        own_groups(&mut canvas, drawing, shown);
    }
    canvas
}

/// A bar of the colours, with `span` written at each end.
pub(super) fn scale(canvas: &mut Canvas, scale: ColourScale, span: &str) {
    const STEPS: u32 = 21;
    for step in 0..STEPS {
        let deviation = scale.span() * (2.0 * f64::from(step) / f64::from(STEPS - 1) - 1.0);
        let left = dvec2(BAR.x * f64::from(step) / f64::from(STEPS), 0.0);
        canvas.fill(vec![convex::rectangle(left, BAR)], scale.colour(deviation));
    }
    canvas.ring(convex::rectangle(DVec2::ZERO, BAR), Colour::GREY, 0.15);
    let ticks = [
        (format!("−{span}"), 0.0, Align::Left),
        ("0".into(), 0.5, Align::Centre),
        (format!("+{span}"), 1.0, Align::Right),
    ];
    for (text, share, align) in ticks {
        canvas.caption(&text, dvec2(BAR.x * share, -4.2), 2.5, align, Colour::INK);
    }
}

fn targets(canvas: &mut Canvas, die: &Die, family: Family) {
    let (places, labels) = (die.places(), die.label_set());
    let sizes =
        places.groups(family).iter().map(|group| group.len()).sorted().dedup().collect_vec();
    let target =
        |&size: &usize| format!("{} for {size} {}", labels.target(size), places.on().plural());
    let targets = match sizes.len() {
        1..=3 => sizes.iter().map(target).join(", "),
        _ => format!("{} for each {}", labels.target(1), places.on().singular()),
    };
    let balanced = die.balanced(family);
    let count = balanced.iter().filter(|&&is_balanced| is_balanced).count();
    let verdict = match die.sums(family).into_iter().all_equal_value() {
        Ok(sum) if count == 0 && balanced.len() > 1 => format!("all {} are {sum}", balanced.len()),
        _ => format!("{count} of {} are balanced", balanced.len()),
    };
    let meaning = format!("Each {family} sum minus its target: {verdict}");
    beside_scale(canvas, &meaning, &format!("Target {targets}"));
}

pub(super) fn beside_scale(canvas: &mut Canvas, meaning: &str, detail: &str) {
    for (text, y, colour) in [(meaning, 0.8, Colour::INK), (detail, -4.2, Colour::GREY)] {
        canvas.caption(text, dvec2(BAR.x + 7.0, y), 2.5, Align::Left, colour);
    }
}

/// Such a group may lie anywhere, so its places bear its letter and its sum is written out here.
fn own_groups(canvas: &mut Canvas, drawing: &Drawing, shown: Valuation) {
    const CELL: DVec2 = dvec2(72.0, -6.0);
    const COLUMNS: usize = 3;
    let die = drawing.die;
    let (groups, sums) = (die.places().groups(shown.family), die.values(shown));
    let fills = fills(die, shown);
    let at = |index: usize| CELL * dvec2((index % COLUMNS) as f64, (2 + index / COLUMNS) as f64);
    for (index, group) in groups.iter().enumerate().take(MOST_GROUPS) {
        let centre = at(index) + dvec2(2.4, 1.2);
        canvas.fill(vec![convex::circle(centre, 2.4)], fills[index]);
        canvas.ring(convex::circle(centre, 2.4), Colour::GREY, 0.15);
        canvas.badge(&letter(index), centre, 2.0, 2.3, fills[index].ink());
        let mut labels = group.iter().map(|&place| die.labels()[place]);
        let terms = match shown.aggregate {
            Aggregate::Sum => Some(labels.join(" + ")).filter(|terms| terms.len() <= LONGEST_SUM),
            Aggregate::Difference => {
                labels.minmax().into_option().map(|(low, high)| format!("{high} − {low}"))
            }
        };
        let terms = terms.unwrap_or(format!("Σ of {} {}", group.len(), drawing.on().plural()));
        let text = format!("{terms} = {}", sums[index]);
        canvas.caption(&text, at(index) + dvec2(6.5, 0.0), 2.4, Align::Left, Colour::INK);
    }
    if groups.len() > MOST_GROUPS {
        let text = format!("and {} more", groups.len() - MOST_GROUPS);
        canvas.caption(&text, at(MOST_GROUPS), 2.4, Align::Left, Colour::GREY);
    }
}
