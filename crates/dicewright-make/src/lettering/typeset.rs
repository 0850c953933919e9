//! One line of text as an outline: put in visual order, shaped and drawn.

use dicewright_core::Setting;
use glam::dvec2;
use harfrust::{Buffer, BufferFlags, Direction, Feature, ShapeOptions, ShaperFont};
use i_overlay::core::fill_rule::FillRule;
use kurbo::{Affine, BezPath, Vec2};
use skrifa::{DrawMemory, GlyphId, PathSink, ScalerFont, Tag};
use unicode_bidi::ParagraphBidiInfo;

use super::spacing::Spacing;
use crate::Error;
use crate::outline::Outline;

/// The widest gap between the digits of a number. Fonts space digits for tables, not for dice.
const DIGIT_GAP: f64 = 0.13;

pub(super) struct Typesetter<'a> {
    face: &'a skrifa::Font,
    scaler: ScalerFont,
    tolerance: f64,
}

/// A shaped glyph. Lengths are in the font's own units.
struct Glyph {
    id: GlyphId,
    /// The first of the characters that it stands for.
    character: char,
    /// Where those start in the line.
    cluster: usize,
    offset: Vec2,
    advance: f64,
}

impl<'a> Typesetter<'a> {
    /// Curves will stray by at most `tolerance`, as a share of the height of capitals.
    pub(super) fn new(face: &'a skrifa::Font, tolerance: f64) -> Self {
        Self { face, scaler: ScalerFont::unhinted(face.clone(), None), tolerance }
    }

    /// How high a character reaches in the font's own units, if the font draws it.
    pub(super) fn top_of(&self, character: char) -> Option<f64> {
        let path = self.path(self.face.charmap().map_unicode(character)?);
        (!path.is_empty()).then(|| path.control_box().y1)
    }

    /// The line with capitals one unit high, standing on y = 0.
    pub(super) fn line(&self, line: &str, spacing: Spacing) -> Result<Outline, Error> {
        let height = ['H', '0'].into_iter().find_map(|c| self.top_of(c)).filter(|&top| top > 0.0);
        let scale = 1.0 / height.unwrap_or(0.7 * f64::from(self.face.units_per_em()));
        let is_number = line.bytes().all(|byte| byte.is_ascii_digit());
        let (glyphs, mut pen, mut set) = (self.shape(line)?, 0.0, Outline::default());
        let mut cluster = None;
        for glyph in &glyphs {
            let motion = Affine::translate(glyph.offset + Vec2::new(pen, 0.0)).then_scale(scale);
            // Each glyph is resolved alone: a font may wind them either way, and they may overlap.
            let ink =
                Outline::fill(&(motion * self.path(glyph.id)), FillRule::NonZero, self.tolerance);
            if ink.is_empty() && !self.may_be_blank(glyph) {
                return Err(self.no_outline(glyph));
            }
            let gap = ink.bounds().0.x - set.bounds().1.x;
            let slack = if is_number && !set.is_empty() { (gap - DIGIT_GAP).max(0.0) } else { 0.0 };
            // An accent stays with its letter.
            let ink = ink.shifted(dvec2(-slack, 0.0));
            let is_joined =
                glyph.advance == 0.0 || cluster.replace(glyph.cluster) == Some(glyph.cluster);
            let shift = if is_joined { 0.0 } else { spacing.shift(&set, &ink) };
            set.0.extend(ink.shifted(dvec2(shift, 0.0)).0);
            pen += glyph.advance + (shift - slack) / scale;
        }
        match glyphs.iter().find(|glyph| !glyph.character.is_whitespace()) {
            Some(glyph) if set.is_empty() => Err(self.no_outline(glyph)),
            _ => Ok(set),
        }
    }

    /// The glyphs from left to right. Each run of one direction is shaped alone.
    fn shape(&self, line: &str) -> Result<Vec<Glyph>, Error> {
        if line.is_empty() {
            return Ok(Vec::new());
        }
        // Lining, proportional figures: all one height, and no gap in 11.
        let features = [b"lnum", b"pnum"].map(|tag| Feature::new(Tag::new(tag), 1, ..));
        let (levels, runs) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
        let (shaper, mut glyphs) = (ShaperFont::new(self.face), Vec::new());
        for run in runs {
            let (is_rtl, start, text) = (levels[run.start].is_rtl(), run.start, &line[run]);
            let mut buffer = Buffer::new();
            buffer.push_str(text);
            buffer.set_flags(BufferFlags::REMOVE_DEFAULT_IGNORABLES);
            buffer.set_direction(if is_rtl {
                Direction::RightToLeft
            } else {
                Direction::LeftToRight
            });
            buffer.guess_segment_properties();
            harfrust::shape(&shaper, &mut buffer, ShapeOptions::new().features(&features))
                .map_err(|cause| {
                    Error::Font(format!(
                        "the font cannot set {line:?} ({cause}); give another {}",
                        Setting::Font
                    ))
                })?;
            let shaped = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
            glyphs.extend(shaped.map(|(info, position)| Glyph {
                id: GlyphId::new(info.glyph_id),
                character: text[info.cluster as usize..].chars().next().unwrap_or(' '),
                cluster: start + info.cluster as usize,
                offset: Vec2::new(position.x_offset.into(), position.y_offset.into()),
                advance: position.x_advance.into(),
            }));
        }
        Ok(glyphs)
    }

    /// Empty for the glyph that stands for a missing character, and for one that is damaged.
    fn path(&self, id: GlyphId) -> BezPath {
        let mut pen = Pen(BezPath::new());
        let outline = self.scaler.outline(id).filter(|_| id != GlyphId::NOTDEF);
        let is_drawn =
            outline.is_some_and(|glyph| glyph.draw(DrawMemory::Scratch, &mut pen).is_ok());
        if is_drawn { pen.0 } else { BezPath::new() }
    }

    /// Spaces have no ink, nor have the glyphs of no width that some ligatures leave behind.
    fn may_be_blank(&self, glyph: &Glyph) -> bool {
        glyph.character.is_whitespace()
            || (glyph.id != GlyphId::NOTDEF && glyph.advance == 0.0 && !self.is_picture(glyph.id))
    }

    fn is_picture(&self, id: GlyphId) -> bool {
        self.face.color_glyphs().get(id).is_some()
            || self.face.bitmap_strikes().select_bitmap(id, None).is_some()
    }

    fn no_outline(&self, glyph: &Glyph) -> Error {
        let (character, code, font) = (glyph.character, u32::from(glyph.character), Setting::Font);
        Error::Font(if glyph.id != GlyphId::NOTDEF && self.is_picture(glyph.id) {
            format!(
                "the font has only a colour picture for {character:?} (U+{code:04X}), and no outline; give a {font} in one colour"
            )
        } else {
            format!(
                "the font has no outline for {character:?} (U+{code:04X}); give a {font} that has one"
            )
        })
    }
}

struct Pen(BezPath);

impl PathSink for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to((x1, y1), (x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to((x1, y1), (x2, y2), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
