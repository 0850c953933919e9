//! Fonts, and the text that they write.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use dicewright_core::Setting;
use glam::dvec2;
use i_overlay::core::fill_rule::FillRule;
use skrifa::Tag;

use super::spacing::Spacing;
use super::typeset::Typesetter;
use crate::outline::{Outline, scaled_to};
use crate::{Error, Logo};

/// How far a flattened curve may stray in a picture, as a share of the height of capitals.
pub(crate) const PICTURE_TOLERANCE: f64 = 0.002;

const WEIGHT: Tag = Tag::new(b"wght");

/// Lengths are shares of the height of capitals.
const LINE_PITCH: f64 = 1.45;
const ICON_SIZE: f64 = 1.15;
const ICON_GAP: f64 = 0.13;
const SPACE: f64 = 0.25;

static BOLD: LazyLock<Font> = LazyLock::new(|| Font::built_in(notosans::BOLD_TTF));
static REGULAR: LazyLock<Font> = LazyLock::new(|| Font::built_in(notosans::REGULAR_TTF));

/// A TrueType or OpenType font. Cloning is cheap. The default is Noto Sans Bold.
#[derive(Clone)]
pub struct Font {
    face: skrifa::Font,
    weight: Option<f32>,
}

impl Default for Font {
    fn default() -> Self {
        BOLD.clone()
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Font({} glyphs)", self.face.num_glyphs())
    }
}

impl Font {
    /// The font in the bytes of a TTF, OTF, WOFF or WOFF2 file, or the first font of a collection.
    pub fn new(bytes: Vec<u8>) -> Result<Self, Error> {
        let unpacked = match bytes.first_chunk() {
            Some(b"wOFF") => wuff::decompress_woff1(&bytes).ok(),
            Some(b"wOF2") => wuff::decompress_woff2(&bytes).ok(),
            _ => Some(bytes),
        };
        let face = unpacked.and_then(|bytes| skrifa::Font::new(bytes, 0));
        match face.filter(|face| face.num_glyphs() > 0 && face.units_per_em() > 0) {
            Some(face) => Ok(Self { face, weight: None }),
            None => Err(Error::Font(
                "the font cannot be read, as it is damaged or of another kind; give a TTF, OTF, WOFF or WOFF2 file".into(),
            )),
        }
    }

    fn built_in(bytes: &'static [u8]) -> Self {
        Self { face: skrifa::Font::new(bytes, 0).expect("Noto Sans is a font"), weight: None }
    }

    /// A variable font at another weight, where 400 is regular and 700 bold.
    pub fn with_weight(self, weight: f64) -> Result<Self, Error> {
        let cause = match self.weights() {
            Some([least, _, most]) if (least..=most).contains(&weight) => {
                let weight = weight as f32;
                let face = self.face.instance_builder().variations([(WEIGHT, weight)]).build();
                return Ok(Self { face, weight: Some(weight) });
            }
            Some([least, _, most]) => {
                format!(
                    "the font has no weight {weight}; give {} from {least} to {most}",
                    Setting::Weight
                )
            }
            None => format!(
                "the font has only one weight; give a variable {}, or {} in place of {}",
                Setting::Font,
                Setting::Thicken,
                Setting::Weight
            ),
        };
        Err(Error::Font(cause))
    }

    /// A variable font's least, present and greatest weights.
    pub(crate) fn weights(&self) -> Option<[f64; 3]> {
        let axis = self.face.axes().get_by_tag(WEIGHT)?;
        let present = self.weight.unwrap_or(axis.default_value());
        Some([axis.min_value(), present, axis.max_value()].map(f64::from))
    }

    /// Plain text with capitals one unit high.
    pub(crate) fn outline(&self, text: &str, tolerance: f64) -> Result<Outline, Error> {
        self.with_icons(text, &BTreeMap::new(), Spacing::default(), tolerance)
    }

    /// Text in which `{NAME}` stands for an icon. Lines are centred on x = 0, and the first stands on y = 0.
    pub(super) fn with_icons(
        &self,
        text: &str,
        icons: &BTreeMap<String, Logo>,
        spacing: Spacing,
        tolerance: f64,
    ) -> Result<Outline, Error> {
        let typesetter = Typesetter::new(&self.face, tolerance);
        let mut contours = Vec::new();
        for (row, line) in text.lines().enumerate() {
            let (mut set, mut space) = (Outline::default(), 0.0);
            for (part, is_name) in parts(line, !icons.is_empty()) {
                let ink = match is_name {
                    true => icon(part, icons)?,
                    false => typesetter.line(part.trim(), spacing)?,
                };
                space += if !is_name && part.starts_with(' ') { SPACE } else { 0.0 };
                if !ink.is_empty() {
                    let gap =
                        ICON_GAP.max(spacing.least) + spacing.extra + std::mem::take(&mut space);
                    let shift = set.bounds().1.x + gap - ink.bounds().0.x;
                    set.0.extend(ink.shifted(dvec2(shift, 0.0)).0);
                    space = if !is_name && part.ends_with(' ') { SPACE } else { 0.0 };
                }
            }
            let (low, high) = set.bounds();
            contours.extend(set.shifted(dvec2(-low.midpoint(high).x, -LINE_PITCH * row as f64)).0);
        }
        Ok(Outline(contours).resolved(FillRule::NonZero))
    }

    /// One line of our own captions, where a name that the font cannot write is no reason to stop.
    pub(crate) fn caption(text: &str) -> Outline {
        let typesetter = Typesetter::new(&REGULAR.face, PICTURE_TOLERANCE);
        let shown = |c: char| {
            if typesetter.top_of(c).is_some() {
                c
            } else if c.is_whitespace() {
                ' '
            } else {
                '?'
            }
        };
        REGULAR
            .outline(&text.chars().map(shown).collect::<String>(), PICTURE_TOLERANCE)
            .unwrap_or_default()
    }
}

/// The runs of a line, each with whether it is a name that stood in braces.
pub(super) fn parts(line: &str, has_icons: bool) -> Vec<(&str, bool)> {
    let braced =
        line.split_once('{').and_then(|(before, rest)| Some((before, rest.split_once('}')?)));
    match braced.filter(|_| has_icons) {
        Some((before, (name, rest))) => {
            [vec![(before, false), (name, true)], parts(rest, true)].concat()
        }
        None => vec![(line, false)],
    }
}

/// An icon, centred on the height of capitals.
fn icon(name: &str, icons: &BTreeMap<String, Logo>) -> Result<Outline, Error> {
    let logo = icons.get(&name.trim().to_lowercase()).ok_or_else(|| {
        let name = name.escape_debug();
        Error::Setting(format!("there is no icon '{name}'; give {} {name}=FILE", Setting::Icon))
    })?;
    Ok(logo.outline().moved(scaled_to(ICON_SIZE, dvec2(0.0, 0.5))))
}
