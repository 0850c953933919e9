//! Pages as SVG, PNG and PDF. Text is drawn as outlines, so no reader needs a font.

use glam::DVec2;
use itertools::Itertools;
use pdf_writer::types::{LineCapStyle, LineJoinStyle, TextRenderingMode};
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str, TextStr};
use tiny_skia::{LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::canvas::{Canvas, Item, Page, Style};
use crate::outline::{Outline, scaled_to};
use crate::{Colour, xml};

const FONT: Name = Name(b"F");
const PIXELS_PER_MM: f32 = 200.0 / 25.4;
const POINTS_PER_MM: f32 = 72.0 / 25.4;

pub(super) fn svg(title: &str, page: &Page) -> Vec<u8> {
    let short = |length: f64| (length * 1000.0).round() / 1000.0;
    let point = |p: &DVec2| format!("{} {}", short(p.x), short(page.size.y - p.y));
    let element = |item: &Item| {
        let colour = item.colour;
        let (end, paint) = match item.style {
            Style::Fill => ("Z", format!(r#"fill="{colour}""#)),
            Style::Line { width, dash } => {
                let dash = dash
                    .map(|dash| format!(r#" stroke-dasharray="{}""#, short(dash)))
                    .unwrap_or_default();
                (
                    "",
                    format!(
                        r#"fill="none" stroke="{colour}" stroke-width="{}"{dash}"#,
                        short(width)
                    ),
                )
            }
        };
        let data = item
            .paths
            .iter()
            .map(|path| format!("M{}{end}", path.iter().map(point).join(" ")))
            .join("");
        let words =
            item.text.as_ref().map(|text| format!(r#" aria-label="{}""#, xml::escape(text)));
        format!(r#"<path{} {paint} d="{data}"/>"#, words.unwrap_or_default())
    };
    let (width, height, title) = (short(page.size.x), short(page.size.y), xml::escape(title));
    let elements = page.canvas.items.iter().map(element).join("\n");
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="white"/>
{elements}
</svg>
"#
    )
    .into_bytes()
}

pub(super) fn png(page: &Page) -> Vec<u8> {
    encode(&painted(page, PIXELS_PER_MM, Colour::WHITE))
        .expect("a picture in memory can be encoded")
}

/// A square PNG of ink on a ground. The ink lies on a square one unit across.
pub(crate) fn texture(ink: &[Outline], [ground, colour]: [Colour; 2], pixels: u32) -> Vec<u8> {
    let mut page = Page { size: DVec2::splat(1000.0), canvas: Canvas::default() };
    ink.iter()
        .for_each(|ink| page.canvas.fill(ink.moved(scaled_to(1000.0, DVec2::ZERO)).0, colour));
    encode(&painted(&page, pixels as f32 / 1000.0, ground))
        .expect("a picture in memory can be encoded")
}

fn painted(page: &Page, scale: f32, Colour([red, green, blue]): Colour) -> Pixmap {
    let size = (page.size.as_vec2() * scale).round();
    let mut picture = Pixmap::new(size.x as u32, size.y as u32).expect("a page has margins");
    picture.fill(tiny_skia::Color::from_rgba8(red, green, blue, 255));
    let transform = Transform::from_row(scale, 0.0, 0.0, -scale, 0.0, size.y);
    for item in &page.canvas.items {
        let mut path = PathBuilder::new();
        for (index, point) in item.paths.iter().flat_map(|path| path.iter().enumerate()) {
            let step = if index == 0 { PathBuilder::move_to } else { PathBuilder::line_to };
            step(&mut path, point.x as f32, point.y as f32);
        }
        let Some(path) = path.finish() else { continue };
        let ([red, green, blue], mut paint) = (item.colour.0, Paint::default());
        paint.set_color_rgba8(red, green, blue, 255);
        match item.style {
            Style::Fill => {
                picture.fill_path(&path, &paint, tiny_skia::FillRule::Winding, transform, None)
            }
            Style::Line { width, dash } => {
                let stroke = Stroke {
                    width: width as f32,
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    dash: dash.and_then(|dash| StrokeDash::new(vec![dash as f32; 2], 0.0)),
                    ..Stroke::default()
                };
                picture.stroke_path(&path, &paint, &stroke, transform, None);
            }
        }
    }
    picture
}

/// An opaque picture as PNG, with the resolution that makes it print at its true size.
fn encode(picture: &Pixmap) -> Result<Vec<u8>, png::EncodingError> {
    let (mut bytes, per_metre) = (Vec::new(), (PIXELS_PER_MM * 1000.0).round() as u32);
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgb);
    let unit = png::Unit::Meter;
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit }));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(
        &picture.data().chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect_vec(),
    )?;
    writer.finish()?;
    Ok(bytes)
}

/// What a PDF is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    /// It asks to be printed unscaled, and names no font.
    TrueSize,
    /// Its words also lie unseen under their outlines, to be searched and copied.
    Reading,
}

pub(super) fn pdf(title: &str, pages: &[Page], purpose: Use) -> Vec<u8> {
    let [catalog, tree, info, font] = [1, 2, 3, 4].map(Ref::new);
    let ids = |index: usize| [5, 6].map(|first| Ref::new(first + 2 * index as i32));
    let mut pdf = Pdf::new();
    let scaling = Name(if purpose == Use::TrueSize { b"None" } else { b"AppDefault" });
    pdf.catalog(catalog).pages(tree).viewer_preferences().pair(Name(b"PrintScaling"), scaling);
    pdf.document_info(info).title(TextStr(title)).producer(TextStr("dicewright"));
    pdf.pages(tree).kids((0..pages.len()).map(|index| ids(index)[0])).count(pages.len() as i32);
    for (index, page) in pages.iter().enumerate() {
        let ([id, contents], size) = (ids(index), page.size.as_vec2() * POINTS_PER_MM);
        let (mut sheet, mut content) = (pdf.page(id), pdf_content(page));
        sheet.parent(tree).media_box(Rect::new(0.0, 0.0, size.x, size.y)).contents(contents);
        let mut resources = sheet.resources();
        if purpose == Use::Reading {
            resources.fonts().pair(FONT, font);
            unseen_words(page, &mut content);
        }
        drop(resources);
        drop(sheet);
        pdf.stream(contents, &content.finish());
    }
    if purpose == Use::Reading {
        pdf.type1_font(font)
            .base_font(Name(b"Courier"))
            .encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    pdf.finish()
}

/// Each letter of Courier is 0.6 of its size wide, so a line is easily stretched over its outline.
fn unseen_words(page: &Page, content: &mut Content) {
    content.begin_text().set_font(FONT, 1.0).set_text_rendering_mode(TextRenderingMode::Invisible);
    for (item, text) in
        page.canvas.items.iter().filter_map(|item| Some((item, item.text.as_ref()?)))
    {
        let (low, high) = crate::convex::bounds(item.paths.iter().flatten());
        let (bytes, _, is_lossy) = encoding_rs::WINDOWS_1252.encode(text);
        let (corner, size) = (low.as_vec2(), (high - low).as_vec2());
        if !is_lossy && !bytes.is_empty() {
            let across = size.x / (0.6 * bytes.len() as f32);
            content
                .set_text_matrix([across, 0.0, 0.0, size.y, corner.x, corner.y])
                .show(Str(&bytes));
        }
    }
    content.end_text();
}

fn pdf_content(page: &Page) -> Content {
    let mut content = Content::new();
    content.transform([POINTS_PER_MM, 0.0, 0.0, POINTS_PER_MM, 0.0, 0.0]);
    content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    for item in &page.canvas.items {
        let [red, green, blue] = item.colour.0.map(|channel| f32::from(channel) / 255.0);
        match item.style {
            Style::Fill => content.set_fill_rgb(red, green, blue),
            Style::Line { width, dash } => content
                .set_stroke_rgb(red, green, blue)
                .set_line_width(width as f32)
                .set_dash_pattern(dash.map(|dash| dash as f32), 0.0),
        };
        for (index, point) in item.paths.iter().flat_map(|path| path.iter().enumerate()) {
            let [x, y] = ((*point * 1000.0).round() / 1000.0).as_vec2().to_array();
            if index == 0 {
                content.move_to(x, y)
            } else {
                content.line_to(x, y)
            };
        }
        if matches!(item.style, Style::Fill) {
            content.fill_nonzero()
        } else {
            content.stroke()
        };
    }
    content
}
