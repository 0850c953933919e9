//! An SVG picture as one outline.

use std::sync::Arc;

use glam::DVec2;
use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use itertools::Itertools;
use kurbo::{Affine, BezPath, Shape};
use usvg::tiny_skia_path::{self, PathSegment, Point};
use usvg::{Group, Node, Paint, Transform, roxmltree};

use crate::Error;
use crate::outline::{Outline, scaled_to};

const MOST_BYTES: usize = 1 << 20;
const MOST_POINTS: usize = 20_000;

/// A line across the whole picture counts as this many points.
const POINTS_PER_WIDTH: f64 = 40.0;

/// How far a flattened curve may stray, as a share of the picture's size.
const CURVE_TOLERANCE: f64 = 0.0007;

/// A picture to engrave. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Logo(Arc<Outline>);

/// Something painted, in painting order.
struct Layer {
    region: Outline,
    is_white: bool,
}

impl Logo {
    /// The fills and strokes of an SVG file. White paint rubs out what lies under it, unless the
    /// whole picture is white.
    pub fn from_svg(bytes: &[u8]) -> Result<Self, Error> {
        if bytes.len() > MOST_BYTES {
            return Err(Error::Limit("the logo is past the limit of 1 MB; simplify it".into()));
        }
        let tree = parse(&String::from_utf8_lossy(bytes))?;
        let frame = tree.root().abs_stroke_bounding_box();
        let tolerance =
            CURVE_TOLERANCE * frame.map_or(1.0, |f| f64::from(f.width().max(f.height())));
        let mut points_left = MOST_POINTS;
        let layers = paint(tree.root(), Transform::identity(), tolerance, &mut points_left)?;
        let all_white = layers.iter().all(|layer| layer.is_white);
        let mut ink = Outline::default();
        for (rubs_out, run) in &layers.into_iter().chunk_by(|layer| layer.is_white && !all_white) {
            let rule = if rubs_out { OverlayRule::Difference } else { OverlayRule::Union };
            ink = ink.combine(&Outline(run.flat_map(|layer| layer.region.0).collect()), rule);
        }
        if ink.is_empty() {
            return Err(Error::Logo(
                "the logo is empty; give an SVG with filled or stroked shapes".into(),
            ));
        }
        if ink.points().count() > MOST_POINTS {
            return Err(too_intricate());
        }
        let (low, high) = ink.bounds();
        Ok(Self(Arc::new(ink.moved(scaled_to(1.0 / (high - low).max_element(), DVec2::ZERO)))))
    }

    pub(super) fn outline(&self) -> &Outline {
        &self.0
    }
}

fn too_intricate() -> Error {
    Error::Limit(format!(
        "the logo is too intricate: past the limit of {MOST_POINTS} points; simplify it"
    ))
}

fn parse(text: &str) -> Result<usvg::Tree, Error> {
    let unreadable =
        |cause: String| Error::Logo(format!("the logo is not SVG: {}", cause.escape_debug()));
    let xml_options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = roxmltree::Document::parse_with_options(text, xml_options)
        .map_err(|cause| unreadable(cause.to_string()))?;
    // These would be lost without a word. Refusing them also keeps the parser from opening files.
    let mut tags = document.descendants().map(|node| node.tag_name().name());
    if let Some(tag) =
        tags.find(|tag| ["text", "image", "feImage", "mask", "pattern"].contains(tag))
    {
        return Err(Error::Logo(format!(
            "the logo's <{tag}> cannot be engraved; convert it to paths"
        )));
    }
    usvg::Tree::from_xmltree(&document, &Default::default(), &Default::default())
        .map_err(|cause| unreadable(cause.to_string()))
}

fn paint(
    group: &Group,
    outer: Transform,
    tolerance: f64,
    points_left: &mut usize,
) -> Result<Vec<Layer>, Error> {
    let transform = outer.pre_concat(group.transform());
    let mut layers = Vec::new();
    for node in group.children().iter().filter(|_| group.opacity().get() > 0.0) {
        match node {
            Node::Group(inner) => layers.extend(paint(inner, transform, tolerance, points_left)?),
            Node::Path(path) if path.is_visible() => {
                for (data, rule, paint) in coats(path) {
                    let curves = curves(&data, transform);
                    // Long lines count for more, as their crossings grow with the square of length.
                    let length = curves.perimeter(tolerance) * CURVE_TOLERANCE / tolerance;
                    let cost = data.points().len().max((length * POINTS_PER_WIDTH) as usize);
                    *points_left = points_left.checked_sub(cost).ok_or_else(too_intricate)?;
                    let is_white =
                        matches!(paint, Paint::Color(c) if c.red.min(c.green).min(c.blue) >= 240);
                    layers
                        .push(Layer { region: Outline::fill(&curves, rule, tolerance), is_white });
                }
            }
            _ => {}
        }
    }
    if let Some(clip) = group.clip_path() {
        let window =
            paint(clip.root(), transform.pre_concat(clip.transform()), tolerance, points_left)?;
        let window = Outline(window.into_iter().flat_map(|layer| layer.region.0).collect());
        for layer in &mut layers {
            layer.region = layer.region.combine(&window, OverlayRule::Intersect);
        }
    }
    Ok(layers)
}

/// A path's fill and its stroke, each as a path to fill.
fn coats(path: &usvg::Path) -> impl Iterator<Item = (tiny_skia_path::Path, FillRule, &Paint)> {
    let fill = path.fill().filter(|fill| fill.opacity().get() > 0.0).map(|fill| {
        let even_odd = fill.rule() == usvg::FillRule::EvenOdd;
        (
            path.data().clone(),
            if even_odd { FillRule::EvenOdd } else { FillRule::NonZero },
            fill.paint(),
        )
    });
    let stroke = path.stroke().filter(|stroke| stroke.opacity().get() > 0.0).and_then(|stroke| {
        let (style, frame) = (stroke.to_tiny_skia(), path.stroke_bounding_box()?);
        let fineness = 500.0 / frame.width().max(frame.height());
        let dashed = style.dash.as_ref().and_then(|dash| path.data().dash(dash, fineness));
        let band = dashed.as_ref().unwrap_or(path.data()).stroke(&style, fineness)?;
        Some((band, FillRule::NonZero, stroke.paint()))
    });
    let mut coats = [fill, stroke];
    if path.paint_order() == usvg::PaintOrder::StrokeAndFill {
        coats.reverse();
    }
    coats.into_iter().flatten()
}

/// The path in a frame whose y points up.
fn curves(data: &tiny_skia_path::Path, t: Transform) -> BezPath {
    let at = |point: Point| (point.x, point.y);
    let mut path = BezPath::new();
    for segment in data.segments() {
        match segment {
            PathSegment::MoveTo(p) => path.move_to(at(p)),
            PathSegment::LineTo(p) => path.line_to(at(p)),
            PathSegment::QuadTo(a, p) => path.quad_to(at(a), at(p)),
            PathSegment::CubicTo(a, b, p) => path.curve_to(at(a), at(b), at(p)),
            PathSegment::Close => path.close_path(),
        }
    }
    Affine::FLIP_Y * Affine::new([t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(f64::from)) * path
}
