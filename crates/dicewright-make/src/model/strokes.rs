//! Strokes and walls that are too thin to print, and the settings that would cure them.

use dicewright_core::Die;
use dicewright_core::Setting::{Font, Size, Spacing, Thicken, Weight};
use itertools::Itertools;

use super::engrave;
use super::options::Options;
use super::widths::Widths;
use crate::lettering::{Kind, Placed, THINNEST_WALL};
use crate::sized_shape::SizedShape;
use crate::{Art, convex};

/// Strokes thinner than this close up in printing.
const THINNEST_STROKE: f64 = 0.3;

/// A wall inside a character is held at both ends, so it may be thinner than one between two.
const THINNEST_INNER_WALL: f64 = 0.2;

/// Detail finer than this plays no part in the test, and would make it slow.
const DETAIL: f64 = 0.015;

/// Ink with more points than this is judged by its narrowest stroke alone.
const MOST_POINTS: usize = 1500;

/// How fine a die's lettering is, in millimetres.
#[derive(Clone, Debug, Default)]
pub struct Fineness {
    /// The height of its lowest digits or capitals.
    pub digit_height: Option<f64>,
    /// The width of its narrowest stroke.
    pub thinnest_stroke: Option<f64>,
    /// That of the narrowest wall between two strokes of a label.
    pub thinnest_wall: Option<f64>,
    pub(super) warnings: Vec<String>,
}

pub(super) fn fineness(
    die: &Die,
    solid: &SizedShape,
    options: &Options,
    placed: &[Placed],
) -> Fineness {
    let run_together = run_together(die, solid, options, placed);
    let widths = |placed: &Placed| {
        let widths = Widths::of(&placed.outline());
        if run_together.contains(&placed.label) { Widths { wall: 0.0, ..widths } } else { widths }
    };
    let all = placed.iter().map(|placed| (placed, widths(placed))).collect_vec();
    let least =
        |lengths: &mut dyn Iterator<Item = f64>| lengths.filter(|x| x.is_finite()).reduce(f64::min);
    let written = placed.iter().filter(|p| !matches!(p.figure.kind, Kind::Logo | Kind::Pips));
    let thinnest_wall = least(&mut all.iter().map(|(_, widths)| widths.wall));
    let named = |is: &dyn Fn(&Placed, Widths) -> bool| {
        let labels = all.iter().filter(|(p, widths)| is(p, *widths)).map(|(p, _)| p.label);
        let labels = labels.sorted().dedup().collect_vec();
        let more = if labels.len() > 5 {
            format!(" and {} more", labels.len() - 5)
        } else {
            String::new()
        };
        let words = labels.iter().take(5).map(|&label| die.label_set().word(label)).join(", ");
        (!labels.is_empty()).then(|| words + &more)
    };
    let strokes = named(&|placed, widths| is_thin(placed, || widths)).map(|labels| {
        let remedies = remedies(die, solid, options);
        format!("strokes thinner than {THINNEST_STROKE} mm may not print, on {labels}; try {remedies} or a larger {Size}")
    });
    let lettering = &options.lettering;
    let limit = if lettering.spacing < 0.0 { THINNEST_WALL } else { THINNEST_INNER_WALL };
    let walls = named(&|_, widths| widths.wall < limit).zip(thinnest_wall).map(|(labels, wall)| {
        let remedy = match () {
            _ if lettering.spacing < 0.0 => format!("more {Spacing}"),
            _ if lettering.thicken > 0.0 => format!("less {Thicken}"),
            _ => format!("a more open {Font} or logo"),
        };
        format!("walls as thin as {wall:.2} mm may not print, on {labels}; try {remedy}, or a larger {Size}")
    });
    Fineness {
        digit_height: least(&mut written.map(|placed| placed.height)),
        thinnest_stroke: least(&mut all.iter().map(|(_, widths)| widths.stroke)),
        thinnest_wall,
        warnings: strokes.into_iter().chain(walls).collect(),
    }
}

/// The labels whose characters a negative spacing has pushed into each other.
fn run_together(die: &Die, solid: &SizedShape, options: &Options, placed: &[Placed]) -> Vec<i64> {
    if options.lettering.spacing >= 0.0 {
        return Vec::new();
    }
    let mut apart = options.clone();
    apart.lettering.spacing = 0.0;
    let parts =
        |placed: &Placed| placed.outline().0.iter().filter(|ring| convex::area(ring) > 0.0).count();
    let apart = engrave::place(die, solid, &apart, options.depth).unwrap_or_default();
    let merged = placed.iter().zip(&apart).filter(|(near, far)| parts(near) < parts(far));
    merged.map(|(near, _)| near.label).collect()
}

/// What would cure thin strokes. Each value that it suggests has been tried.
fn remedies(die: &Die, solid: &SizedShape, options: &Options) -> String {
    let is_intricate =
        |art: &Art| matches!(art, Art::Logo(logo) if logo.outline().points().count() > MOST_POINTS);
    let may_try = !options.lettering.art.values().any(is_intricate);
    let holds = |lettering, test: &dyn Fn(&Placed) -> bool| {
        let options = Options { lettering, ..options.clone() };
        may_try
            && engrave::place(die, solid, &options, options.depth)
                .is_ok_and(|all| all.iter().all(test))
    };
    let cures =
        |lettering| holds(lettering, &|placed| !is_thin(placed, || Widths::of(&placed.outline())));
    let keeps_walls = |lettering| {
        holds(lettering, &|placed| Widths::of(&placed.outline()).wall >= THINNEST_INNER_WALL)
    };
    let now = &options.lettering;
    let widths =
        (1..=7).map(|step| ((now.thicken * 20.0).floor() + f64::from(step)) / 20.0).collect_vec();
    let too_thin =
        widths.partition_point(|&thicken| !cures(crate::Lettering { thicken, ..now.clone() }));
    let weight = now.font.weights().and_then(|[_, present, most]| {
        let mut bolder =
            (1..=10).map(|step| 100.0 * f64::from(step)).filter(|&w| w > present && w <= most);
        bolder.find(|&weight| {
            let font = now.font.clone().with_weight(weight);
            font.is_ok_and(|font| cures(crate::Lettering { font, ..now.clone() }))
        })
    });
    let remedies = [
        widths
            .get(too_thin)
            .filter(|&&thicken| keeps_walls(crate::Lettering { thicken, ..now.clone() }))
            .map(|width| format!("{Thicken} {width}")),
        Some(
            weight
                .map_or_else(|| format!("a bolder {Font}"), |weight| format!("{Weight} {weight}")),
        ),
    ];
    remedies.into_iter().flatten().join(", ")
}

/// Shrinking and growing back loses whatever is thin. The tips of sharp corners do not count.
fn is_thin(placed: &Placed, widths: impl FnOnce() -> Widths) -> bool {
    let ink = placed.outline().simplified(DETAIL);
    if ink.points().count() > MOST_POINTS {
        return widths().stroke < THINNEST_STROKE;
    }
    ink.grown(-THINNEST_STROKE / 2.0).grown(THINNEST_STROKE / 2.0).area() <= 0.97 * ink.area()
}
