//! The properties that are drawn as a browser draws them, and those that change no shape.

use usvg::roxmltree::Node;

use super::values::{Context, Syntax};

pub(super) struct Property {
    pub(super) name: &'static str,
    pub(super) syntax: Syntax,
    /// The initial value of a property that is inherited.
    pub(super) inherited: Option<&'static str>,
}

const fn inherited(name: &'static str, syntax: Syntax, initial: &'static str) -> Property {
    Property { name, syntax, inherited: Some(initial) }
}

const fn own(name: &'static str, syntax: Syntax) -> Property {
    Property { name, syntax, inherited: None }
}

const FILL_RULES: Syntax = Syntax::Keyword("nonzero evenodd");

/// Later ones may depend on the first three.
pub(super) const PROPERTIES: &[Property] = &[
    inherited("color-scheme", Syntax::ColourScheme, "light"),
    inherited("font-size", Syntax::FontSize, "16"),
    inherited("color", Syntax::Colour, "light-dark(black, white)"),
    inherited("fill", Syntax::Paint, "black"),
    inherited("fill-opacity", Syntax::Share, "1"),
    inherited("fill-rule", FILL_RULES, "nonzero"),
    inherited("stroke", Syntax::Paint, "none"),
    inherited("stroke-opacity", Syntax::Share, "1"),
    inherited("stroke-width", Syntax::Width, "1"),
    inherited("stroke-linecap", Syntax::Keyword("butt round square"), "butt"),
    inherited("stroke-linejoin", Syntax::Keyword("miter round bevel"), "miter"),
    inherited("stroke-miterlimit", Syntax::Share, "4"),
    inherited("stroke-dasharray", Syntax::Dashes, "none"),
    inherited("stroke-dashoffset", Syntax::Length, "0"),
    inherited("paint-order", Syntax::Keyword("normal fill stroke markers"), "normal"),
    inherited("marker-start", Syntax::Link, "none"),
    inherited("marker-mid", Syntax::Link, "none"),
    inherited("marker-end", Syntax::Link, "none"),
    inherited("clip-rule", FILL_RULES, "nonzero"),
    inherited("visibility", Syntax::Keyword("visible hidden collapse"), "visible"),
    own("display", Syntax::Keyword("none inline block inline-block flex inline-flex grid table")),
    own("overflow", Syntax::Keyword("visible auto hidden scroll clip")),
    own("opacity", Syntax::Share),
    own("stop-color", Syntax::Colour),
    own("stop-opacity", Syntax::Share),
    own("background-color", Syntax::Colour),
    own("clip-path", Syntax::Link),
    own("mask", Syntax::Link),
    own("mask-type", Syntax::Keyword("luminance alpha")),
    own("filter", Syntax::Any),
    own("mix-blend-mode", Syntax::Any),
    own("vector-effect", Syntax::Keyword("none non-scaling-stroke")),
    own("transform", Syntax::Transform),
    own("transform-origin", Syntax::Origin),
    own("transform-box", Syntax::Any),
    own("d", Syntax::Path),
    own("x", Syntax::Length),
    own("y", Syntax::Length),
    own("width", Syntax::Size),
    own("height", Syntax::Size),
    own("cx", Syntax::Length),
    own("cy", Syntax::Length),
    own("r", Syntax::Length),
    own("rx", Syntax::Length),
    own("ry", Syntax::Length),
    own("x1", Syntax::Length),
    own("y1", Syntax::Length),
    own("x2", Syntax::Length),
    own("y2", Syntax::Length),
];

/// Properties of text, layout, interaction, rendering quality, filters and editors. Each also
/// stands for those that add a hyphen and more to it.
const HARMLESS: &str = "\
    -inkscape -khtml -moz -ms -o -webkit-font -webkit-tap -webkit-text -webkit-touch \
    -webkit-transition -webkit-user align alignment-baseline animation-delay animation-direction \
    animation-duration animation-fill-mode animation-iteration-count animation-play-state \
    animation-timing-function baseline-shift block-progression bottom box-sizing buffered-rendering \
    caret color-interpolation color-profile color-rendering cursor direction dominant-baseline \
    enable-background filter-blend-mode filter-gaussianblur-deviation flex float flood font \
    forced-color-adjust glyph-orientation image-rendering inline-size isolation justify kerning left \
    letter-spacing lighting-color line margin max-height max-width min-height min-width \
    overflow-wrap padding pointer-events position right shape solid tab-size text top touch-action \
    transition unicode-bidi user vertical-align white-space will-change word writing-mode z-index";

pub(super) fn named(name: &str) -> Option<&'static Property> {
    PROPERTIES.iter().find(|property| property.name == name)
}

pub(super) fn is_harmless(name: &str) -> bool {
    let is_named =
        |stem| name.strip_prefix(stem).is_some_and(|end| end.is_empty() || end.starts_with('-'));
    HARMLESS.split(' ').any(is_named)
}

pub(super) fn understands(name: &str, value: &str) -> bool {
    let context = Context { font_size: Some(1.0), ..Context::default() };
    named(name).is_some_and(|property| {
        !matches!(property.syntax, Syntax::Any) && property.syntax.read(value, &context).is_some()
    })
}

/// The properties that a name sets. Of `font` and `background`, only one part is ever read.
pub(super) fn longhands(name: &str) -> Vec<&str> {
    match name {
        "marker" => vec!["marker-start", "marker-mid", "marker-end"],
        "background" => vec!["background-color"],
        "font" => vec!["font-size"],
        "mask-image" => vec!["mask"],
        _ => vec![name],
    }
}

/// Whether an element's attribute gives a value to the property of the same name.
pub(super) fn is_attribute(node: Node, name: &str) -> bool {
    let is_css_only = ["color-scheme", "background-color", "mix-blend-mode", "transform-box"];
    named(name).is_some() && !is_css_only.contains(&name) && applies(node, name, true)
}

/// Whether a property that is set in this way has any effect on the element.
pub(super) fn applies(node: Node, name: &str, is_attribute: bool) -> bool {
    let elements = match name {
        "background-color" => return node.parent_element().is_none(),
        "x" | "y" => "rect image foreignObject svg use symbol mask",
        "width" | "height" => "rect image foreignObject svg use symbol mask pattern",
        "cx" | "cy" => "circle ellipse",
        "r" => "circle",
        "rx" | "ry" => "rect ellipse",
        "d" => "path",
        "x1" | "y1" | "x2" | "y2" if is_attribute => "line",
        "x1" | "y1" | "x2" | "y2" => "",
        _ => return true,
    };
    elements.split(' ').any(|element| element == node.tag_name().name())
}
