//! The paint on a page, in painting order, cut to the page and to every clip.

use std::collections::BTreeSet;

use i_overlay::core::{fill_rule::FillRule, overlay_rule::OverlayRule};
use itertools::Itertools;
use kurbo::{Affine, Rect, Shape};
use usvg::{ClipPath, Color, Group, Mask, MaskType, Node, Paint, Stop};

use super::budget::Budget;
use super::plain::NON_SCALING;
use super::refusal::cannot_engrave;
use super::shades::{self, Coat, FAINT, Layer};
use super::source::Source;
use super::stand_in;
use super::trace::{FRAME, Tracer, affine, curves, from_affine, rectangle, stroked};
use crate::Error;
use crate::outline::Outline;

/// Everything that is painted, in a frame whose y points up.
#[derive(Default)]
pub(super) struct Painting {
    pub(super) layers: Vec<Layer>,
    /// The area of the page's view box.
    pub(super) view_area: f64,
    pub(super) page: Rect,
    pub(super) warnings: BTreeSet<&'static str>,
}

/// Curves are followed `zoom` times more closely than usual.
pub(super) fn gather(source: &Source, zoom: f64) -> Result<Painting, Error> {
    let (root, size) = (source.tree.root(), source.tree.size());
    let page = Rect::new(0.0, 0.0, size.width().into(), size.height().into());
    let drawn = root.abs_stroke_bounding_box().filter(|_| !source.has_non_scaling_stroke);
    let drawn = drawn.map_or(page, rectangle);
    // The margin is for strokes, whose bounds are worked out more coarsely than their outlines.
    let frame = page.intersect(drawn.inflate(0.02 * drawn.width(), 0.02 * drawn.height()));
    if frame.is_zero_area() {
        return Ok(Painting::default());
    }
    let scale = FRAME / frame.size().max_side();
    let view =
        Affine::scale_non_uniform(scale, -scale) * Affine::translate(-frame.center().to_vec2());
    let mut painter = Painter {
        tracer: Tracer::new(view.transform_rect_bbox(frame), zoom),
        view,
        is_in_mask: false,
        overlaps: shades::budget(),
        warnings: BTreeSet::new(),
    };
    let layers = painter.group(root, view, &Context { opacity: 1.0, window: None })?;
    let (view_area, page) = (source.view_area * scale * scale, view.transform_rect_bbox(page));
    Ok(Painting { layers, view_area, page, warnings: painter.warnings })
}

struct Painter {
    tracer: Tracer,
    /// From the page to the frame.
    view: Affine,
    is_in_mask: bool,
    overlaps: Budget,
    warnings: BTreeSet<&'static str>,
}

/// What the groups round a node let through.
struct Context {
    opacity: f64,
    window: Option<Outline>,
}

impl Context {
    fn clip(&self, region: Outline, budget: &mut Budget) -> Result<Outline, Error> {
        let Some(window) = &self.window else { return Ok(region) };
        budget.spend(window.points().count())?;
        Ok(region.combine(window, OverlayRule::Intersect))
    }
}

impl Painter {
    fn group(
        &mut self,
        group: &Group,
        outer: Affine,
        around: &Context,
    ) -> Result<Vec<Layer>, Error> {
        let (transform, opacity) =
            (outer * affine(group.transform()), group.opacity().get().into());
        if around.opacity * opacity < FAINT {
            return Ok(Vec::new());
        }
        let window = match group.clip_path() {
            Some(clip) => Some(around.clip(self.window(clip, transform)?, &mut self.overlaps)?),
            None => around.window.clone(),
        };
        let context = Context { opacity: around.opacity * opacity, window };
        let mut layers = Vec::new();
        for node in group.children() {
            match node {
                Node::Group(inner) => layers.extend(self.group(inner, transform, &context)?),
                Node::Path(path) if path.is_visible() => {
                    layers.extend(self.path(path, transform, &context)?);
                }
                Node::Image(image) if image.is_visible() => {
                    let extent = transform * rectangle(image.bounding_box()).to_path(1.0);
                    let region = self.tracer.fill(&extent, FillRule::NonZero)?;
                    if !context.clip(region, &mut self.overlaps)?.is_empty() {
                        return Err(stand_in::refusal(image));
                    }
                }
                _ => {}
            }
        }
        if layers.is_empty() {
            return Ok(layers);
        }
        if let Some(mask) = group.mask() {
            layers = self.masked(&layers, mask, transform)?;
        }
        if opacity < 1.0 {
            // A group fades as one picture: its parts do not show through each other.
            layers = shades::flatten(&layers, &mut self.overlaps)?;
            layers.iter_mut().for_each(|layer| layer.coat = layer.coat.faded(opacity));
        }
        Ok(layers)
    }

    /// Each area of a mask fades the paint under it by its lightness, or else by its opacity.
    fn masked(
        &mut self,
        layers: &[Layer],
        mask: &Mask,
        transform: Affine,
    ) -> Result<Vec<Layer>, Error> {
        let extent = transform * rectangle(mask.rect().to_rect()).to_path(1.0);
        let window = self.as_frame(|painter| painter.tracer.fill(&extent, FillRule::NonZero))?;
        let was_in_mask = std::mem::replace(&mut self.is_in_mask, true);
        let paint =
            self.group(mask.root(), transform, &Context { opacity: 1.0, window: Some(window) })?;
        self.is_in_mask = was_in_mask;
        let (picture, mut shown) = (shades::flatten(layers, &mut self.overlaps)?, Vec::new());
        for Layer { region, coat } in shades::flatten(&paint, &mut self.overlaps)? {
            let share = if mask.kind() == MaskType::Alpha { coat.opacity } else { coat.on_black };
            let area = Context { opacity: share, window: Some(region) };
            for layer in picture.iter().filter(|_| share >= FAINT) {
                let region = area.clip(layer.region.clone(), &mut self.overlaps)?;
                shown.push(Layer { region, coat: layer.coat.faded(share) });
            }
        }
        shown.retain(|layer| !layer.region.is_empty());
        Ok(shown)
    }

    /// Some programs wrap every shape in a box as large as the page, which costs next to nothing.
    fn as_frame(
        &mut self,
        trace: impl FnOnce(&mut Self) -> Result<Outline, Error>,
    ) -> Result<Outline, Error> {
        let points_before = self.tracer.points.0;
        let window = trace(self)?;
        if window.points().count() <= 4 {
            self.tracer.points.0 = self.tracer.points.0.max(points_before.saturating_sub(4));
        }
        Ok(window)
    }

    /// What a clip lets through. It may have a clip of its own, and so may each of its shapes.
    fn window(&mut self, clip: &ClipPath, transform: Affine) -> Result<Outline, Error> {
        let window = clip.clip_path().map(|outer| self.window(outer, transform)).transpose()?;
        let context = Context { opacity: 1.0, window };
        let window = self.as_frame(|painter| {
            let shapes =
                painter.group(clip.root(), transform * affine(clip.transform()), &context)?;
            Ok(Outline(shapes.into_iter().flat_map(|layer| layer.region.0).collect()))
        })?;
        Ok(window.resolved(FillRule::NonZero))
    }

    fn path(
        &mut self,
        path: &usvg::Path,
        transform: Affine,
        context: &Context,
    ) -> Result<Vec<Layer>, Error> {
        let fill = path.fill().map(|fill| {
            let even_odd = fill.rule() == usvg::FillRule::EvenOdd;
            let rule = if even_odd { FillRule::EvenOdd } else { FillRule::NonZero };
            (transform * curves(path.data()), rule, fill.paint(), fill.opacity())
        });
        let stroke = path.stroke().and_then(|stroke| {
            let outline = if path.rendering_mode() == NON_SCALING {
                let on_page =
                    path.data().clone().transform(from_affine(self.view.inverse() * transform))?;
                self.view * stroked(&on_page, stroke)?
            } else {
                transform * stroked(path.data(), stroke)?
            };
            Some((outline, FillRule::NonZero, stroke.paint(), stroke.opacity()))
        });
        let mut parts = [fill, stroke];
        if path.paint_order() == usvg::PaintOrder::StrokeAndFill {
            parts.reverse();
        }
        let mut layers = Vec::new();
        for (data, rule, paint, opacity) in parts.into_iter().flatten() {
            let opacity = f64::from(opacity.get());
            if context.opacity * opacity < FAINT {
                continue;
            }
            let region = self.tracer.fill(&data, rule)?;
            let region = context.clip(region, &mut self.overlaps)?;
            if !region.is_empty() {
                layers.push(Layer { region, coat: self.coat(paint)?.faded(opacity) });
            }
        }
        Ok(layers)
    }

    fn coat(&mut self, paint: &Paint) -> Result<Coat, Error> {
        let stops = match paint {
            Paint::Color(colour) => return Ok(Coat::opaque(lightness(*colour))),
            Paint::LinearGradient(gradient) => gradient.stops(),
            Paint::RadialGradient(gradient) => gradient.stops(),
            Paint::Pattern(_) => return Err(cannot_engrave("<pattern>")),
        };
        let coat =
            |stop: &Stop| Coat::opaque(lightness(stop.color())).faded(stop.opacity().get().into());
        if self.is_in_mask && !stops.iter().map(coat).all_equal() {
            return Err(cannot_engrave("gradient in a <mask>"));
        }
        if !stops.iter().map(|stop| coat(stop).on_white() < 0.5).all_equal() {
            self.warnings
                .insert("has a gradient from dark to light, which counts as its mean shade");
        }
        // Each stop holds as far as halfway to the next.
        let offsets = stops.iter().map(|stop| f64::from(stop.offset().get()));
        let borders = offsets.tuple_windows().map(|(a, b)| f64::midpoint(a, b));
        let shares =
            [0.0].into_iter().chain(borders).chain([1.0]).tuple_windows().map(|(a, b)| b - a);
        Ok(Coat::mean(stops.iter().map(coat).zip(shares)))
    }
}

/// From 0 for black to 1 for white, by the weights of ITU-R BT.601.
fn lightness(colour: Color) -> f64 {
    let channels = [(0.299, colour.red), (0.587, colour.green), (0.114, colour.blue)];
    channels.iter().map(|&(weight, channel)| weight * f64::from(channel) / 255.0).sum()
}
