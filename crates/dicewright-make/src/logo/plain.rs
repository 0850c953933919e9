//! A file rewritten as plain SVG: only what a browser would draw, with no CSS.
//!
//! Each element carries its whole computed style as attributes. What is linked to, or copied by
//! `<use>`, is written among the definitions when it is first needed, and the rest is left out.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};

use usvg::roxmltree::{Document, Node, NodeId};

use super::budget::{Budget, MOST_POINTS};
use super::css::{Sheet, Style, Value};
use super::refusal::{cannot_engrave, excerpt, unreadable, unsupported};
use super::stand_in;
use crate::{Error, xml};

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const XHTML: &str = "http://www.w3.org/1999/xhtml";

/// The elements that are drawn where they stand.
const DRAWN: &str = "a circle ellipse foreignObject g image line path polygon polyline rect stop \
                     svg switch text use";

/// The attributes that are no properties, and that `usvg` reads as a browser does.
const KEPT: &str = "clipPathUnits gradientUnits markerHeight markerUnits markerWidth \
                    maskContentUnits maskUnits offset orient pathLength patternUnits points \
                    preserveAspectRatio refX refY viewBox";

const ANIMATIONS: [&str; 4] = ["animate", "animateMotion", "animateTransform", "set"];

/// `usvg` drops `vector-effect` but keeps this hint, so it marks a stroke that does not scale.
pub(super) const NON_SCALING: usvg::ShapeRendering = usvg::ShapeRendering::CrispEdges;

/// How far elements and their copies may nest.
const DEEPEST: usize = 200;

/// The bytes of declarations that may be read, and of attributes that may be written.
const MOST_WORK: usize = 16_000_000;

pub(super) struct Plain {
    pub(super) text: String,
    pub(super) has_non_scaling_stroke: bool,
    /// Each is the rest of a sentence that starts "the logo".
    pub(super) warnings: BTreeSet<String>,
}

pub(super) fn rewrite(document: &Document) -> Result<Plain, Error> {
    let root = document.root_element();
    if svg_name(root) != "svg" {
        return Err(unreadable(format!("it starts with <{}>", excerpt(root.tag_name().name()))));
    }
    if let Some(name) = document.descendants().map(svg_name).find(|name| ANIMATIONS.contains(name))
    {
        return Err(unsupported(&format!("<{name}>")));
    }
    let sheet = Sheet::of(document)?;
    // Of two elements with one id, the first counts.
    let ids = document.descendants().rev().filter_map(|node| Some((node.attribute("id")?, node)));
    let mut writer = Writer {
        sheet: &sheet,
        by_id: ids.collect(),
        linked: HashMap::new(),
        definitions: String::new(),
        copies: 0,
        work: Budget(MOST_WORK),
        elements: Budget(5 * MOST_POINTS),
        plain: Plain {
            text: String::new(),
            has_non_scaling_stroke: false,
            warnings: BTreeSet::new(),
        },
    };
    let place = Place { top: root, depth: 0, is_in_clip: false };
    let drawn = writer.element(root, &Style::default(), place, "")?;
    let open = drawn.strip_suffix("</svg>").unwrap_or("<svg>");
    Ok(Plain { text: format!("{open}<defs>{}</defs></svg>", writer.definitions), ..writer.plain })
}

struct Writer<'a> {
    sheet: &'a Sheet,
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    /// Whether each element that has been linked to is shown.
    linked: HashMap<NodeId, bool>,
    definitions: String,
    copies: usize,
    work: Budget,
    elements: Budget,
    plain: Plain,
}

/// Where an element is being written.
#[derive(Clone, Copy)]
struct Place<'a> {
    /// The root, or what the nearest `<use>` copies.
    top: Node<'a, 'a>,
    depth: usize,
    is_in_clip: bool,
}

impl<'a> Writer<'a> {
    /// An element and all that it holds. `id` is its new id, or empty.
    fn element(
        &mut self,
        node: Node<'a, 'a>,
        parent: &Style,
        outer: Place<'a>,
        id: &str,
    ) -> Result<String, Error> {
        let name = svg_name(node);
        let is_in_clip = outer.is_in_clip || name == "clipPath";
        let place = Place { depth: outer.depth + 1, is_in_clip, ..outer };
        self.elements.spend(1)?;
        if place.depth > DEEPEST {
            return Err(too_deep());
        }
        let style = parent.child(node, place.top, self.sheet, &mut self.work)?;
        if style.plain("display") == Some("none") && !matches!(name, "stop" | "marker") {
            return Ok(String::new());
        }
        if name == "foreignObject" && !self.has_content(node) {
            return Ok(String::new());
        }
        if let Some(fault) = &style.fault {
            return Err(fault.clone());
        }
        // A clip cannot hold the image that would stand for the text.
        if is_in_clip && name == "text" {
            return Err(cannot_engrave("<text>"));
        }
        let mut attributes = self.attributes(node, &style, place)?;
        if !id.is_empty() {
            attributes += &format!(r#" id="{id}""#);
        }
        let (tag, content) = match name {
            "image" | "foreignObject" => ("g", stand_in::for_box(name, &style)),
            _ if name == "text" || is_span(node) => ("g", self.text(node, &style, place)?),
            "switch" => ("g", self.children(node, &style, place, 1)?),
            _ => (name, self.children(node, &style, place, usize::MAX)?),
        };
        self.work.spend(attributes.len())?;
        Ok(format!("<{tag}{attributes}>{content}</{tag}>"))
    }

    fn children(
        &mut self,
        node: Node<'a, 'a>,
        style: &Style,
        place: Place<'a>,
        most: usize,
    ) -> Result<String, Error> {
        let drawn = node.children().filter(|&child| is_drawn(child) && passes_tests(child));
        drawn.take(most).map(|child| self.element(child, style, place, "")).collect()
    }

    fn text(
        &mut self,
        node: Node<'a, 'a>,
        style: &Style,
        place: Place<'a>,
    ) -> Result<String, Error> {
        let piece = |child: Node<'a, 'a>| match child {
            _ if has_letters(child) => Ok(stand_in::for_letters(child, style)),
            _ if is_span(child) => self.element(child, style, place, ""),
            _ => Ok(String::new()),
        };
        node.children().map(piece).collect()
    }

    /// draw.io and Figma leave boxes of HTML that hold nothing to see.
    fn has_content(&mut self, foreign: Node<'a, 'a>) -> bool {
        foreign.descendants().skip(1).any(|node| {
            let is_bare = matches!(node.tag_name().name(), "div" | "span" | "p" | "font" | "br");
            has_letters(node)
                || node.is_element() && (!is_bare || self.sheet.may_paint_box(node, &mut self.work))
        })
    }

    fn attributes(
        &mut self,
        node: Node<'a, 'a>,
        style: &Style,
        place: Place<'a>,
    ) -> Result<String, Error> {
        let mut all: Vec<(&str, String)> = Vec::new();
        if let Some(name) = &style.undefined {
            let name = excerpt(name);
            self.plain
                .warnings
                .insert(format!("gives var({name}) no value, so the default is used"));
        }
        for (&name, value) in &style.values {
            match (name, value) {
                // Browsers draw no markers on these shapes, and `usvg` would.
                ("marker-start" | "marker-mid" | "marker-end", _)
                    if matches!(svg_name(node), "circle" | "ellipse" | "rect") =>
                {
                    all.push((name, "none".into()))
                }
                (_, Value::Link { id, fallback }) => {
                    let target = self.link(name, id, place)?;
                    let otherwise = if fallback.is_empty() { "none" } else { fallback };
                    all.push((name, target.map_or(otherwise.into(), |id| format!("url(#{id})"))));
                }
                ("filter" | "mix-blend-mode", Value::Plain(text)) => {
                    if text != "none" && text != "normal" {
                        self.plain
                            .warnings
                            .insert("has a filter or a blend mode, which is ignored".into());
                    }
                }
                (
                    "color-scheme" | "display" | "font-size" | "transform-box" | "vector-effect",
                    _,
                ) => {}
                ("background-color", Value::Plain(text)) if text == "currentColor" => {
                    all.extend(style.plain("color").map(|colour| (name, colour.into())));
                }
                (_, Value::Plain(text)) => all.push((name, text.clone())),
            }
        }
        // The hint is inherited and the effect is not, so only shapes get it.
        let is_shape = "circle ellipse line path polygon polyline rect"
            .split(' ')
            .any(|shape| shape == svg_name(node));
        if is_shape && style.plain("vector-effect") == Some("non-scaling-stroke") {
            self.plain.has_non_scaling_stroke = true;
            all.push(("shape-rendering", "crispEdges".into()));
        }
        if svg_name(node) == "svg" && place.depth > 1 {
            // Without both, `usvg` would not clip to the box.
            let unset = ["width", "height"].into_iter().filter(|name| style.plain(name).is_none());
            all.extend(unset.map(|name| (name, "100%".into())));
        }
        all.extend(KEPT.split(' ').filter_map(|name| Some((name, node.attribute(name)?.into()))));
        all.extend(self.href(node, style, place)?.map(|id| ("href", format!("#{id}"))));
        Ok(all.iter().map(|(name, value)| format!(r#" {name}="{}""#, xml::escape(value))).collect())
    }

    /// The new id of what a `<use>` copies, or of what a gradient or a pattern builds on.
    fn href(
        &mut self,
        node: Node<'a, 'a>,
        style: &Style,
        place: Place<'a>,
    ) -> Result<Option<String>, Error> {
        let name = svg_name(node);
        let href = node
            .attributes()
            .filter(|a| a.name() == "href" && matches!(a.namespace(), None | Some(XLINK)));
        let href = href.min_by_key(|a| a.namespace()).map(|a| a.value().trim());
        let Some(href) = href.filter(|href| !href.is_empty()) else { return Ok(None) };
        if !matches!(name, "use" | "linearGradient" | "radialGradient" | "pattern") {
            return Ok(None);
        }
        let id = href.strip_prefix('#').ok_or_else(|| unsupported(&format!("href={href}")))?;
        if name != "use" {
            return self.link("fill", id, place);
        }
        let can_be_copied =
            |&top: &Node| (is_drawn(top) || svg_name(top) == "symbol") && passes_tests(top);
        let Some(top) = self.find(id)?.filter(can_be_copied) else { return Ok(None) };
        // A copy inherits from its `<use>`, so each has a style of its own.
        self.copies += 1;
        let id = format!("copy{}", self.copies);
        let copy = self.element(top, style, Place { top, ..place }, &id)?;
        self.definitions += &copy;
        Ok(Some(id))
    }

    /// The new id of the element that a property links to, if there is one of the right kind.
    fn link(
        &mut self,
        property: &str,
        id: &str,
        place: Place<'a>,
    ) -> Result<Option<String>, Error> {
        let kinds: &[&str] = match property {
            "fill" | "stroke" => &["linearGradient", "radialGradient", "pattern"],
            "clip-path" => &["clipPath"],
            "mask" if place.is_in_clip => &[],
            "mask" => &["mask"],
            _ => &["marker"],
        };
        let Some(node) = self.find(id)?.filter(|&node| kinds.contains(&svg_name(node))) else {
            return Ok(None);
        };
        let id = format!("link{}", node.id().get());
        if let Entry::Vacant(entry) = self.linked.entry(node.id()) {
            // It counts as shown while it is written, which ends any circle of links.
            entry.insert(true);
            let written = self.definition(node, place.depth, &id)?;
            self.linked.insert(node.id(), !written.is_empty());
            self.definitions += &written;
        }
        Ok(self.linked[&node.id()].then_some(id))
    }

    /// What is linked to inherits from where it stands.
    /// A hidden `<svg>` round it hides it, and a hidden `<g>` does not.
    fn definition(&mut self, node: Node<'a, 'a>, depth: usize, id: &str) -> Result<String, Error> {
        let (top, mut style) = (node.document().root_element(), Style::default());
        let ancestors: Vec<_> = node.ancestors().skip(1).filter(Node::is_element).collect();
        for &ancestor in ancestors.iter().rev() {
            style = style.child(ancestor, top, self.sheet, &mut self.work)?;
            if let Some(fault) = style.fault {
                return Err(fault);
            }
            if svg_name(ancestor) == "svg" && style.plain("display") == Some("none") {
                return Ok(String::new());
            }
        }
        self.element(node, &style, Place { top, depth, is_in_clip: false }, id)
    }

    fn find(&self, id: &str) -> Result<Option<Node<'a, 'a>>, Error> {
        match self.by_id.get(id) {
            None if id.contains('%') => Err(unsupported(&format!("#{id}"))),
            node => Ok(node.copied()),
        }
    }
}

fn too_deep() -> Error {
    Error::Limit(format!(
        "the logo's elements nest past the limit of {DEEPEST}, or one copies itself; ungroup them"
    ))
}

/// The name of an SVG element. Any other node has none.
fn svg_name<'a>(node: Node<'a, '_>) -> &'a str {
    let name = node.tag_name();
    if name.namespace().is_none_or(|space| space == SVG) { name.name() } else { "" }
}

fn is_drawn(node: Node) -> bool {
    DRAWN.split(' ').any(|name| name == svg_name(node))
}

/// Whether it is a part of a `<text>`.
fn is_span(node: Node) -> bool {
    matches!(svg_name(node), "tspan" | "textPath" | "a")
        && node.ancestors().any(|outer| svg_name(outer) == "text")
}

fn has_letters(node: Node) -> bool {
    node.is_text() && node.text().is_some_and(|text| !text.trim().is_empty())
}

/// The conditions on an element, in a browser set to English. Browsers ignore `requiredFeatures`.
fn passes_tests(node: Node) -> bool {
    let is_english = |tag: &str| tag.trim().split('-').next() == Some("en");
    node.attribute("requiredExtensions").is_none_or(|list| list.trim() == XHTML)
        && node.attribute("systemLanguage").is_none_or(|list| list.split(',').any(is_english))
}
