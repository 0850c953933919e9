//! What is written on each face.

use std::collections::BTreeMap;

use dicewright_core::{Die, Labels, Setting};
use glam::DVec2;
use itertools::Itertools;

use super::adjust::Adjustment;
use super::braille::Cells;
use super::font::{Font, PICTURE_TOLERANCE, parts};
use super::mark::{Mark, marked, reads_as_another};
use super::numerals::{Decade, Numerals};
use super::pips;
use super::spacing::Spacing;
use super::text_area::D4Numbers;
use crate::logo::Logo;
use crate::outline::Outline;
use crate::{Colour, Error, convex};

const MOST_CHARACTERS: usize = 60;

/// The symbol that leaves its face bare.
const BARE: &str = "blank";

const BODY: Colour = Colour([30, 96, 168]);
const PAINT: Colour = Colour([255, 236, 190]);

/// How labels are written, in pictures and models alike.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Lettering {
    /// The font of numbers and text. The default is Noto Sans Bold.
    pub font: Font,
    /// What marks a number that reads as another of the die's numbers when upside down.
    pub mark: Mark,
    /// How labels become digits.
    pub numerals: Numerals,
    /// What to put in place of some of the labels, by label.
    pub art: BTreeMap<i64, Art>,
    /// Writes the numbers 0 to 9 as pips.
    pub pips: bool,
    /// How much wider every stroke is made, in millimetres.
    pub thicken: f64,
    /// Where a tetrahedron is read.
    pub d4_numbers: D4Numbers,
    /// Changes to every label.
    pub adjustment: Adjustment,
    /// Changes to single labels, which win over those.
    pub adjustments: BTreeMap<i64, Adjustment>,
    /// Pictures that a text may hold as `{NAME}`, by their names in lower case.
    pub icons: BTreeMap<String, Logo>,
    /// What is added to the gap between characters, in millimetres.
    pub spacing: f64,
    /// The height of digits and capitals in millimetres. `None` is the most that fits.
    pub height: Option<f64>,
    /// Writes numbers in Braille.
    pub braille: bool,
    /// The colour of the body.
    pub colour: Option<Colour>,
    /// The colour of the labels.
    pub ink: Option<Colour>,
}

/// Something in place of a number.
#[derive(Clone, Debug)]
pub enum Art {
    /// Up to 60 characters, on one line or more. Empty text leaves the face bare.
    Text(String),
    /// A picture.
    Logo(Logo),
}

/// The figure of each different label.
pub(crate) type Figures = BTreeMap<i64, Figure>;

/// One label as it is written, centred on the origin, with capitals one unit high.
#[derive(Clone, Debug)]
pub(crate) struct Figure {
    /// Empty for a logo.
    pub(crate) text: String,
    pub(crate) mark: Mark,
    pub(crate) outline: Outline,
    pub(crate) kind: Kind,
    /// The centres of its pips.
    pub(crate) pips: Vec<DVec2>,
    pub(crate) braille: Option<Cells>,
    /// The convex room that it takes.
    pub(crate) hull: Vec<DVec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Number,
    Pips,
    Braille,
    Text,
    Logo,
}

impl Lettering {
    /// Where the faces may not show what was meant, one line each: numerals that spoil the balance
    /// of the labels, and logos of which a part is left out.
    pub fn warnings(&self, die: &Die) -> Vec<String> {
        let spoilt = self.numerals.spoilt_balance(die, |label| self.art.contains_key(&label));
        let of_logos = self.art.iter().flat_map(|(&label, art)| {
            let warnings = if let Art::Logo(logo) = art { logo.warnings() } else { &[] };
            let word = die.label_set().word(label);
            warnings.iter().map(move |warning| format!("the logo for {word} {warning}"))
        });
        let texts = self
            .art
            .values()
            .filter_map(|art| if let Art::Text(text) = art { Some(text) } else { None });
        let names =
            texts.flat_map(|text| parts(text, true)).filter(|part| part.1).map(|part| part.0);
        let of_icons =
            names.unique().flat_map(|name| match self.icons.get(&name.trim().to_lowercase()) {
                Some(logo) => logo
                    .warnings()
                    .iter()
                    .map(|warning| format!("the icon {name} {warning}"))
                    .collect(),
                None => vec![format!(
                    "{{{name}}} is written as it stands; for an icon, give {} {name}=FILE",
                    Setting::Icon
                )],
            });
        spoilt.into_iter().chain(of_logos).chain(of_icons).collect()
    }

    /// The colours of a model's body and of its labels.
    pub(crate) fn colours(&self) -> [Colour; 2] {
        [self.colour.unwrap_or(BODY), self.ink.or(self.colour.map(Colour::ink)).unwrap_or(PAINT)]
    }

    pub(crate) fn adjustment_of(&self, label: i64) -> Adjustment {
        self.adjustments.get(&label).unwrap_or(&self.adjustment).over(&self.adjustment)
    }

    /// Whether every label has a top, and those all point one way round a crystal.
    pub(crate) fn shows_one_way_up(&self) -> bool {
        let turn = self.adjustment.turn.unwrap_or(0.0);
        let is_alike = |own: &Adjustment| own.turn.is_none_or(|own| own == turn);
        !self.pips && turn.to_radians().cos().abs() > 0.7 && self.adjustments.values().all(is_alike)
    }

    fn check(&self) -> Result<(), Error> {
        if !(0.0..=5.0).contains(&self.thicken) {
            return Err(Error::Setting(format!(
                "strokes cannot be {} mm wider; give {} from 0 to 5",
                self.thicken,
                Setting::Thicken
            )));
        }
        if !(-20.0..=20.0).contains(&self.spacing) {
            return Err(Error::Setting(format!("give {} from -20 to 20 mm", Setting::Spacing)));
        }
        if self.height.is_some_and(|height| !(1.0..=1000.0).contains(&height)) {
            return Err(Error::Setting(format!("give {} from 1 to 1000 mm", Setting::Height)));
        }
        if self.braille && self.pips {
            let (braille, pips) = (Setting::Braille, Setting::Pips);
            return Err(Error::Setting(format!(
                "a number is written one way; leave out {braille} or {pips}"
            )));
        }
        self.adjustments.values().chain([&self.adjustment]).try_for_each(Adjustment::check)
    }

    /// Curves stray by at most `tolerance`, as a share of the height of capitals.
    pub(crate) fn figures(
        &self,
        labels: &Labels,
        tolerance: f64,
        spacing: impl Fn(i64) -> Spacing,
    ) -> Result<Figures, Error> {
        self.check()?;
        let texts = self.texts(labels)?;
        let figure = |(&label, text): (&i64, &String)| {
            let (own, art, spacing) =
                (self.adjustment_of(label), self.art.get(&label), spacing(label));
            let pips = pips::pattern(text).filter(|_| self.pips && art.is_none());
            let no_braille = || {
                let (flag, word) = (Setting::Braille, labels.word(label));
                Error::Setting(format!(
                    "{flag} writes only digits; give '{word}' a {} or a {}",
                    Setting::Logo,
                    Setting::Text
                ))
            };
            let is_braille = self.braille && art.is_none() && !text.is_empty();
            let braille = is_braille.then(|| Cells::of(text).ok_or_else(no_braille)).transpose()?;
            let font = own.font.as_ref().unwrap_or(&self.font);
            let written = || {
                Ok::<_, Error>(font.with_icons(text, &self.icons, spacing, tolerance)?.centred())
            };
            let (kind, outline) = match (art, &pips, &braille) {
                (_, Some(pips), _) => (Kind::Pips, pips::outline(pips)),
                (.., Some(cells)) => (Kind::Braille, cells.outline()),
                (Some(Art::Logo(logo)), ..) => (Kind::Logo, logo.outline().clone()),
                (Some(Art::Text(_)), ..) => (Kind::Text, written()?),
                (None, ..) => (Kind::Number, written()?),
            };
            let mark = match own.mark {
                _ if matches!(kind, Kind::Pips | Kind::Braille) || outline.is_empty() => Mark::None,
                Some(mark) => mark,
                None if reads_as_another(text, &texts) => self.mark,
                None => Mark::None,
            };
            let outline = marked(outline, mark, spacing);
            let page = if let Some(Art::Logo(logo)) = art { logo.page() } else { Vec::new() };
            let hull = braille
                .as_ref()
                .map_or_else(|| convex::hull(outline.points().chain(page)), Cells::hull);
            let pips = pips.unwrap_or_default();
            Ok((label, Figure { text: text.clone(), mark, outline, kind, pips, braille, hull }))
        };
        texts.iter().map(figure).collect()
    }

    /// The room that the labels would take if all were written as numbers.
    pub(super) fn room_of_numbers(&self, labels: &Labels, figures: &Figures) -> Vec<DVec2> {
        let decade = Decade::of(labels);
        let room = |(&label, figure): (&i64, &Figure)| {
            if figure.kind == Kind::Braille
                || figure.kind == Kind::Number && labels.symbols().is_none()
            {
                return figure.hull.clone();
            }
            // The user's font may have no digits.
            let digits = self.numerals.write(label, decade).unwrap_or_default();
            let outline = Font::default().outline(&digits, PICTURE_TOLERANCE).unwrap_or_default();
            outline.centred().points().collect()
        };
        convex::hull(figures.iter().flat_map(room))
    }

    /// The text of each different label. A logo has none.
    pub(crate) fn texts(&self, set: &Labels) -> Result<BTreeMap<i64, String>, Error> {
        let decade = Decade::of(set);
        let labels = set.values().iter().copied().dedup().collect_vec();
        if let Some(label) =
            self.art.keys().chain(self.adjustments.keys()).find(|label| !labels.contains(label))
        {
            return Err(Error::Setting(format!(
                "no face has the label {}; name one of the die's labels",
                set.word(*label)
            )));
        }
        let text = |label: i64| match self.art.get(&label) {
            Some(Art::Text(text)) if text.chars().count() > MOST_CHARACTERS => {
                Err(Error::Limit(format!(
                    "the text for {} is past the limit of {MOST_CHARACTERS} characters; shorten it",
                    set.word(label)
                )))
            }
            Some(Art::Text(text)) => Ok(text.trim().to_owned()),
            Some(Art::Logo(_)) => Ok(String::new()),
            None if set.word(label).eq_ignore_ascii_case(BARE) => Ok(String::new()),
            None if set.symbols().is_some() => Ok(set.word(label)),
            None => self.numerals.write(label, decade),
        };
        labels.iter().map(|&label| Ok((label, text(label)?))).collect()
    }
}
