//! Blank images in place of text and pictures. An image goes through the same clips and
//! transforms as what it stands for, and so tells whether that would show.

use usvg::roxmltree::Node;
use usvg::{ImageHrefResolver, ImageKind, Resolvers, Tree};

use super::css::Style;
use super::refusal::cannot_engrave;
use crate::Error;

/// A stand-in's own width is its place in this list, counting from 1.
const ELEMENTS: [&str; 3] = ["text", "image", "foreignObject"];

/// Further than any text reaches, in pixels.
const FAR: f64 = 1e6;

/// Gives each stand-in its blank picture, and opens no file.
pub(super) fn resolvers() -> Resolvers<'static> {
    let blank = |element: &str| {
        let width = ELEMENTS.iter().position(|&known| known == element)? + 1;
        let svg = format!(r#"<svg width="{width}" height="1"/>"#);
        Tree::from_str(&svg, &Default::default(), &Default::default()).ok().map(ImageKind::SVG)
    };
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(move |element, _, _| blank(element)),
    };
    Resolvers { image_href }
}

/// Why a logo in which this stand-in shows is refused.
pub(super) fn refusal(image: &usvg::Image) -> Error {
    cannot_engrave(&format!("<{}>", ELEMENTS[image.size().width() as usize - 1]))
}

/// An image that covers the box of an `<image>`, or all that a `<foreignObject>` may spill over.
pub(super) fn for_box(element: &str, style: &Style) -> String {
    if element == "foreignObject" && matches!(style.plain("overflow"), Some("visible" | "auto")) {
        return around(element, [0.0; 2], FAR);
    }
    let [x, y] = ["x", "y"].map(|name| style.plain(name).unwrap_or("0"));
    let [width, height] = ["width", "height"].map(|name| style.plain(name).unwrap_or("100%"));
    image(element, [x, y, width, height])
}

/// An image that is sure to cover a run of letters.
pub(super) fn for_letters(run: Node, style: &Style) -> String {
    let is_text = |node: &Node| node.tag_name().name() == "text";
    let depth = run.ancestors().take_while(|outer| !is_text(outer)).count();
    let spans = || run.ancestors().take(depth + 1);
    let [x, y] = ["x", "y"].map(|axis| {
        spans().find_map(|outer| outer.attribute(axis)).unwrap_or("0").trim().parse::<f64>().ok()
    });
    // Letters that are alone in their text reach at most an em each from their anchor.
    let is_alone = spans().take(depth).all(|outer| !outer.has_siblings())
        && !spans().any(|outer| {
            outer.tag_name().name() == "textPath"
                || ["dx", "dy", "textLength"].iter().any(|&name| outer.has_attribute(name))
        });
    let letters = run.text().unwrap_or_default().chars().count() as f64;
    match (x, y, style.font_size()) {
        (Some(x), Some(y), Some(em)) if is_alone => around("text", [x, y], (letters + 1.0) * em),
        _ => around("text", [0.0; 2], FAR),
    }
}

fn around(element: &str, [x, y]: [f64; 2], reach: f64) -> String {
    image(element, [x - reach, y - reach, 2.0 * reach, 2.0 * reach])
}

fn image(element: &str, [x, y, width, height]: [impl std::fmt::Display; 4]) -> String {
    format!(
        r#"<image href="{element}" x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none"/>"#
    )
}
