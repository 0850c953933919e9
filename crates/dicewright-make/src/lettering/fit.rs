//! Where on its face each label sits, and how large.
//!
//! Numbers are fitted through the hull of them all, and so are texts, and pips. So like faces get
//! like heights, and swapping two labels moves nothing.

use dicewright_core::Setting::{Height, Scale, Shift, Size};
use dicewright_core::{Die, Labels};
use glam::{DAffine2, DVec2};
use itertools::Itertools;

use super::braille;
use super::figure::{Figure, Figures, Kind, Lettering};
use super::font::PICTURE_TOLERANCE;
use super::spacing::Spacing;
use super::text_area::{self, Spots, TextArea};
use crate::outline::Outline;
use crate::sized_shape::SizedShape;
use crate::{Error, convex};

/// The tallest number, as a multiple of its face's inradius.
const TALLEST: f64 = 1.25;
const TALLEST_PIPS: f64 = 1.45;
const TALLEST_LOGO: f64 = 1.6;

/// The thinnest wall that is left between two characters of a model, in millimetres.
pub(crate) const THINNEST_WALL: f64 = 0.3;

/// Wider gaps make a label smaller, which narrows them again. This many tries settle that.
const MOST_TRIES: usize = 6;

/// A figure on a face, in the face's own frame.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub(crate) face: usize,
    pub(crate) label: i64,
    pub(crate) figure: Figure,
    pub(crate) centre: DVec2,
    pub(crate) up: DVec2,
    pub(crate) height: f64,
    /// The room that it was fitted to, which Braille has as its panel.
    pub(crate) region: Vec<DVec2>,
}

impl Placed {
    /// From the figure's frame to the face's.
    pub(crate) fn motion(&self) -> DAffine2 {
        DAffine2::from_cols(-self.up.perp() * self.height, self.up * self.height, self.centre)
    }

    pub(crate) fn outline(&self) -> Outline {
        self.figure.outline.moved(self.motion())
    }
}

/// Fits every label for a picture.
pub(crate) fn place_on_whole_faces(
    die: &Die,
    solid: &SizedShape,
    lettering: &Lettering,
    spots: Spots,
) -> Result<Vec<Placed>, Error> {
    place(die, solid, lettering, spots, None, |face| solid.faces[face].polygon.clone())
}

/// Fits every label. `allowed` gives the part of a face that may be written on. Curves stray by
/// about `tolerance` millimetres, or as in a picture.
pub(crate) fn place(
    die: &Die,
    solid: &SizedShape,
    lettering: &Lettering,
    spots: Spots,
    tolerance: Option<f64>,
    allowed: impl Fn(usize) -> Vec<DVec2>,
) -> Result<Vec<Placed>, Error> {
    let widest = solid.numbered().iter().map(|face| face.inradius).fold(0.0, f64::max);
    let is_model = tolerance.is_some();
    let tolerance =
        tolerance.map_or(PICTURE_TOLERANCE, |mm| (mm / (TALLEST * widest)).clamp(1e-4, 0.01));
    let labels = &die.labels_shown();
    let mut figures = lettering.figures(labels, tolerance, |_| Spacing::default())?;
    let numbers = lettering.room_of_numbers(labels, &figures);
    let d4_numbers = (spots == Spots::AsPlayed).then_some(lettering.d4_numbers);
    let mut areas = text_area::areas(die, solid, &numbers, d4_numbers, allowed)?;
    areas.retain(|area| !figures[&area.label].outline.is_empty());
    let is_thickened =
        |kind: Kind| lettering.thicken > 0.0 && !matches!(kind, Kind::Pips | Kind::Braille);
    // A sharp corner grows twice as far as a side.
    areas
        .iter_mut()
        .filter(|area| is_thickened(figures[&area.label].kind))
        .for_each(|area| area.narrow(lettering.thicken));

    let mut placed = fit(solid, lettering, &figures, &areas, is_model);
    let least_gap = if is_model { 1.03 * THINNEST_WALL + lettering.thicken } else { 0.0 };
    for _ in (0..MOST_TRIES).filter(|_| is_model || lettering.spacing != 0.0) {
        let lowest = placed
            .iter()
            .map(|p| (p.label, p.height))
            .into_grouping_map()
            .min_by(|_, a, b| a.total_cmp(b));
        let spacing = |label: i64| {
            let height = lowest.get(&label).map_or(1.0, |height| height.max(1.0));
            Spacing { least: least_gap / height, extra: lettering.spacing / height }
        };
        figures = lettering.figures(labels, tolerance, spacing)?;
        let before =
            std::mem::replace(&mut placed, fit(solid, lettering, &figures, &areas, is_model));
        if before
            .iter()
            .zip(&placed)
            .all(|(old, new)| (old.height - new.height).abs() <= 0.005 * old.height)
        {
            break;
        }
    }
    check_height(labels, &placed, lettering)?;
    check_room(labels, &placed, &areas, lettering)?;
    for placed in placed.iter_mut().filter(|p| is_thickened(p.figure.kind) && p.height > 0.0) {
        placed.figure.outline =
            placed.figure.outline.grown(lettering.thicken / 2.0 / placed.height);
        placed.figure.hull = convex::hull(placed.figure.outline.points());
    }
    Ok(placed)
}

/// Each figure in its area. On a model, Braille has its true size, or a height of 0.
fn fit(
    solid: &SizedShape,
    lettering: &Lettering,
    figures: &Figures,
    areas: &[TextArea],
    is_model: bool,
) -> Vec<Placed> {
    let kinds = figures.values().into_group_map_by(|figure| figure.kind);
    let envelope =
        |kind| convex::hull(kinds.get(&kind).into_iter().flatten().flat_map(|f| f.hull.clone()));
    let [numbers, texts, pips] = [Kind::Number, Kind::Text, Kind::Pips].map(envelope);
    // Of the faces that are written on, the large ones do not get far larger numbers than most.
    let inradii = areas.iter().map(|area| solid.faces[area.face].inradius);
    let usual = inradii.sorted_by(f64::total_cmp).nth(areas.len() / 2).unwrap_or_default();
    let (tallest, is_wanted) =
        (lettering.height.unwrap_or(TALLEST * usual), lettering.height.is_some());
    let fit = |area: &TextArea| {
        let (figure, mut area) = (figures[&area.label].clone(), area.clone());
        let (upright, own) = (area.up, lettering.adjustment_of(area.label));
        area.up = DVec2::from_angle(own.turn.unwrap_or(0.0).to_radians()).rotate(upright);
        let (centre, height) = match figure.kind {
            Kind::Number => area.fit(&numbers, tallest, is_wanted),
            Kind::Text => area.fit(&texts, tallest, is_wanted),
            Kind::Pips => area.fit(&pips, TALLEST_PIPS * usual, false),
            Kind::Logo => {
                area.fit(&figure.hull, TALLEST_LOGO * solid.faces[area.face].inradius, false)
            }
            Kind::Braille => match area.fit(&figure.hull, braille::HEIGHT, true) {
                (centre, height) if is_model && height < braille::HEIGHT => (centre, 0.0),
                fitted => fitted,
            },
        };
        let [right, up] = own.shift.unwrap_or_default();
        let centre = centre - right * upright.perp() + up * upright;
        Placed {
            face: area.face,
            label: area.label,
            figure,
            centre,
            up: area.up,
            height,
            region: area.region,
        }
    };
    let mut placed = areas.iter().map(fit).collect_vec();

    let is_pips = |placed: &Placed| placed.figure.kind == Kind::Pips;
    let least_pips =
        placed.iter().filter(|p| is_pips(p)).map(|p| p.height).fold(f64::MAX, f64::min);
    for placed in placed.iter_mut().filter(|placed| placed.figure.kind != Kind::Braille) {
        let fitted = if is_pips(placed) { least_pips } else { placed.height };
        placed.height = fitted * lettering.adjustment_of(placed.label).scale.unwrap_or(1.0);
    }
    placed
}

/// Refuses a height that some number or text does not reach.
fn check_height(labels: &Labels, placed: &[Placed], lettering: &Lettering) -> Result<(), Error> {
    let written = placed.iter().filter(|p| matches!(p.figure.kind, Kind::Number | Kind::Text));
    let unscaled =
        |p: &Placed| (p.height / lettering.adjustment_of(p.label).scale.unwrap_or(1.0), p.label);
    let lowest = written.map(unscaled).min_by(|a, b| a.0.total_cmp(&b.0));
    match lowest.zip(lettering.height) {
        Some(((most, label), wanted)) if most < wanted - 1e-6 => {
            let (word, tenths) = (labels.word(label), (10.0 * most - 0.1).floor());
            let remedy = if tenths < 10.0 {
                String::new()
            } else {
                format!("{Height} {} or less, or ", tenths / 10.0)
            };
            let cause = format!(
                "{word} does not fit at a height of {wanted} mm; give {remedy}a larger {Size}"
            );
            Err(Error::Cramped(cause, tenths as i64))
        }
        _ => Ok(()),
    }
}

/// Refuses a scale or a shift that takes a figure out of its area, and names the worst.
fn check_room(
    labels: &Labels,
    placed: &[Placed],
    areas: &[TextArea],
    lettering: &Lettering,
) -> Result<(), Error> {
    let largest_scale = |(placed, area): (&Placed, &TextArea)| {
        let ink = convex::hull(placed.figure.outline.points());
        let share = |wall: convex::HalfPlane| {
            let reach = placed.height * text_area::reach(&ink, placed.up, wall.normal);
            wall.room(placed.centre) / reach.max(1e-9)
        };
        let limit = if placed.figure.kind == Kind::Braille { &area.region } else { &area.limit };
        let share = convex::walls(limit).map(share).fold(f64::MAX, f64::min);
        let own = lettering.adjustment_of(placed.label);
        (share < 1.0 - 1e-6).then(|| (share * own.scale.unwrap_or(1.0), own.shift, placed.label))
    };
    let is_adjusted = |placed: &Placed| {
        let own = lettering.adjustment_of(placed.label);
        placed.height > 0.0 && (own.scale.is_some() || own.shift.is_some())
    };
    let outside =
        placed.iter().zip(areas).filter(|pair| is_adjusted(pair.0)).filter_map(largest_scale);
    let Some((scale, shift, label)) = outside.min_by(|a, b| a.0.total_cmp(&b.0)) else {
        return Ok(());
    };
    let most = (scale * 100.0).floor() as u32;
    let smaller = (most >= 10).then(|| format!("{Scale} {:.2} or less", f64::from(most) / 100.0));
    let remedy =
        smaller.into_iter().chain(shift.map(|_| format!("a smaller {Shift}"))).join(", or ");
    let word = labels.word(label);
    Err(Error::Cramped(
        format!("{word} would run out of room on its face; give {remedy}"),
        most.into(),
    ))
}
