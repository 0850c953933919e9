//! An SVG picture as one outline: what a browser shows as dark on light.
//!
//! The file is parsed (`source`) and rewritten without CSS (`plain`), its paint gathered in order
//! (`paint`), that paint divided into areas of one shade each (`shades`), and some of those areas
//! chosen as the ink (`ink`).

mod budget;
mod css;
mod ink;
mod paint;
mod plain;
mod refusal;
mod shades;
mod source;
mod stand_in;
mod trace;

use std::sync::Arc;

use glam::{DVec2, dvec2};

use crate::outline::{Outline, scaled_to};
use crate::{Error, convex};
use budget::{MOST_POINTS, too_intricate};
pub use ink::LogoInk;

/// A picture to engrave. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Logo {
    outline: Arc<Outline>,
    /// Two corners of its page.
    page: [DVec2; 2],
    keeps_page: bool,
    warnings: Arc<[String]>,
}

impl Logo {
    /// The dark paint on an SVG file's page, or the light paint if it lies on a dark background.
    pub fn from_svg(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_svg_with_ink(bytes, LogoInk::Auto)
    }

    /// As [`from_svg`](Self::from_svg), with a choice of which paint is engraved.
    pub fn from_svg_with_ink(bytes: &[u8], choice: LogoInk) -> Result<Self, Error> {
        let source = source::parse(bytes)?;
        let extent = |outline: &Outline| (outline.bounds().1 - outline.bounds().0).max_element();
        let painting = paint::gather(&source, 1.0)?;
        let page = painting.page;
        let (mut outline, mut warnings) = ink::choose(painting, choice)?;
        // Ink that fills only a corner of the picture needs its curves followed more closely.
        let zoom = trace::FRAME / extent(&outline);
        if zoom > 2.0 && !outline.is_empty() {
            (outline, warnings) = ink::choose(paint::gather(&source, zoom.min(1000.0))?, choice)?;
        }
        if outline.is_empty() {
            return Err(Error::Logo(
                "the logo is empty; give an SVG with filled or stroked shapes that show on its page"
                    .into(),
            ));
        }
        if outline.points().count() > MOST_POINTS {
            return Err(too_intricate());
        }
        warnings.extend(source.warnings);
        let (low, high) = outline.bounds();
        let page = [dvec2(page.x0, page.y0), dvec2(page.x1, page.y1)];
        let logo =
            Self { outline: outline.into(), page, keeps_page: false, warnings: warnings.into() };
        Ok(logo.framed([low, high]))
    }

    /// The same logo, placed and sized by its page and not by its ink, so that a series matches.
    pub fn with_page(self) -> Self {
        Self { keeps_page: true, ..self.framed(self.page) }
    }

    /// Moved and scaled to make a box one unit across, about the origin.
    fn framed(&self, [low, high]: [DVec2; 2]) -> Self {
        let scale = 1.0 / (high - low).max_element();
        let motion = scaled_to(scale, -scale * low.midpoint(high));
        let page = self.page.map(|corner| motion.transform_point2(corner));
        Self { outline: self.outline.moved(motion).into(), page, ..self.clone() }
    }

    /// The corners of its page, if it keeps that.
    pub(crate) fn page(&self) -> Vec<DVec2> {
        if self.keeps_page { convex::rectangle(self.page[0], self.page[1]) } else { Vec::new() }
    }

    pub(crate) fn outline(&self) -> &Outline {
        &self.outline
    }

    /// How it differs from the picture. Each is the rest of a sentence that starts "the logo".
    pub(crate) fn warnings(&self) -> &[String] {
        &self.warnings
    }
}
