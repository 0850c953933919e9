//! A picture on its page, with a heading and legends.

use glam::{DVec2, dvec2};

use super::canvas::{Align, Canvas, Page};
use super::drawing::Drawing;
use super::{route, sums};

/// The page of every view but the paper model, in millimetres. Its height follows the picture.
const PAGE_WIDTH: f64 = 240.0;
const MARGIN: f64 = 12.0;

/// Stacks the legends, the picture and the heading, from the foot of the page upward.
pub(super) fn compose(drawing: &Drawing, picture: Canvas) -> Page {
    let width = PAGE_WIDTH - 2.0 * MARGIN;
    let (low, high) = picture.bounds();
    let scale = (dvec2(width, 190.0) / (high - low)).min_element();
    let blocks = [
        (route::legend(drawing, width), 1.0, Align::Left),
        (sums::legend(drawing), 1.0, Align::Left),
        (picture, scale, Align::Centre),
        (drawing.heading(5.0, width), 1.0, Align::Left),
    ];
    let (mut canvas, mut top) = (Canvas::default(), MARGIN);
    for (block, scale, align) in blocks.into_iter().filter(|(block, ..)| !block.items.is_empty()) {
        let x = if align == Align::Left { MARGIN } else { PAGE_WIDTH / 2.0 };
        top += canvas.add(block, scale, dvec2(x, top), align) + 9.0;
    }
    let page = Page { size: dvec2(PAGE_WIDTH, top - 9.0 + MARGIN), canvas };
    if drawing.options.fit_to_paper { on_sheet(page, drawing.options.paper.size()) } else { page }
}

/// A page's contents, as large as fits within a sheet's margins, at its top.
fn on_sheet(page: Page, size: DVec2) -> Page {
    let (low, high) = page.canvas.bounds();
    let scale = ((size - 2.0 * MARGIN) / (high - low)).min_element();
    let foot = dvec2(size.x / 2.0, size.y - MARGIN - scale * (high.y - low.y));
    let mut canvas = Canvas::default();
    canvas.add(page.canvas, scale, foot, Align::Centre);
    Page { size, canvas }
}
