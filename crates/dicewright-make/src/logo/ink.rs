//! Choosing which shades of a picture are engraved.

use dicewright_core::Setting;
use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use itertools::Itertools;

use super::paint::Painting;
use super::shades::{self, FAINT, Layer};
use super::trace::FRAME;
use crate::choice::choice;
use crate::outline::Outline;
use crate::{Error, convex};

/// A background covers at least this share of the page.
const BACKGROUND: f64 = 0.9;

/// Shades this far apart are plainly different colours.
const PLAIN_CONTRAST: f64 = 0.2;

/// Strips and gaps this narrow come from rounding, where two edges coincide.
const HAIRLINE: f64 = 1e-7 * FRAME;

choice! {
    /// Which paint of a logo is engraved.
    LogoInk, "logo ink":
    /// The dark paint, or the light paint if it lies on a dark background that fills the page.
    Auto = "auto",
    /// The dark paint.
    Dark = "dark",
    /// The light paint, and the holes in the dark.
    Light = "light",
}

/// The ink, and warnings of how it differs from the picture.
pub(super) fn choose(painting: Painting, choice: LogoInk) -> Result<(Outline, Vec<String>), Error> {
    let mut warnings = painting.warnings.iter().map(|&warning| warning.to_owned()).collect_vec();
    let mut areas = shades::flatten(&painting.layers, &mut shades::budget())?;
    areas.retain(|area| area.region.area() > 10.0 * HAIRLINE * FRAME);
    let shade = |layer: &Layer| layer.coat.on_white();
    let solid = || painting.layers.iter().filter(|layer| layer.coat.opacity >= 0.5);
    if painting.layers.iter().all(|layer| shade(layer) > 1.0 - FAINT) {
        // A white picture is meant for a dark page.
        return Ok((without_hairlines(union(solid())), warnings));
    }
    let background = solid().rfind(|layer| layer.region.area() >= BACKGROUND * painting.view_area);
    let (darkest, lightest) = areas.iter().map(shade).minmax().into_option().unwrap_or((1.0, 1.0));
    let hides_page = background.is_some() && lightest - darkest > FAINT;
    let middle =
        f64::midpoint(darkest, if hides_page { lightest } else { 1.0 }).min(1.0 - FAINT / 2.0);
    let (dark, light): (Vec<_>, Vec<_>) = areas.iter().partition(|area| shade(area) < middle);
    let dark_ink = union(dark.iter().copied());
    let dark_background = background.filter(|layer| shade(layer) < middle);
    let light_ink = || {
        let ground = dark_background.map_or_else(|| union(solid()), |layer| layer.region.clone());
        let whole = ground.0.into_iter().filter(|contour| convex::area(contour) > 0.0);
        without_hairlines(Outline(whole.collect()).combine(&dark_ink, OverlayRule::Difference))
    };
    if choice == LogoInk::Light {
        return Ok((light_ink(), warnings));
    }
    if choice == LogoInk::Auto && dark_background.is_some() && !light.is_empty() {
        let icon = light_ink();
        if !icon.is_empty() && !is_opening_of_frame(&icon) {
            warnings.push(format!(
                "is light on a dark background, so the light part is engraved; for the background, give {} dark",
                Setting::LogoInk
            ));
            return Ok((icon, warnings));
        }
    }
    let is_background =
        |area: &Layer| background.is_some_and(|b| (shade(b) - shade(area)).abs() < FAINT);
    if light.iter().any(|area| shade(area) < 1.0 - 2.0 * FAINT && !is_background(area)) {
        warnings.push(
            "has light colours, which are left out; darken any that should be engraved".into(),
        );
    }
    if dark.iter().any(|area| shade(area) > darkest + PLAIN_CONTRAST) {
        warnings.push(
            "has several dark colours, which are engraved as one; whiten any that should not be"
                .into(),
        );
    }
    Ok((without_hairlines(dark_ink), warnings))
}

fn union<'a>(layers: impl Iterator<Item = &'a Layer>) -> Outline {
    Outline(layers.flat_map(|layer| layer.region.0.clone()).collect()).resolved(FillRule::NonZero)
}

/// A light rectangle on a dark one is how a frame is drawn.
fn is_opening_of_frame(light: &Outline) -> bool {
    let (low, high) = light.bounds();
    light.0.iter().any(|contour| convex::area(contour) > 0.99 * (high - low).element_product())
}

/// Growing closes the gaps, and shrinking past the start removes the strips.
fn without_hairlines(ink: Outline) -> Outline {
    let clean = [1.0, -2.0, 1.0].iter().fold(ink, |ink, steps| ink.grown(steps * HAIRLINE));
    clean.simplified(10.0 * HAIRLINE)
}
