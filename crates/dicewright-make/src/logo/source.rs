//! From the bytes of an SVG file to `usvg`'s tree, with nothing lost unnoticed and no file opened.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::io::Read;

use flate2::read::GzDecoder;
use svgtypes::{NumberListParser, SimplifyingPathParser, ViewBox};
use usvg::Tree;
use usvg::roxmltree::{Document, ParsingOptions};

use super::budget::{Budget, LARGEST_NUMBER, MOST_BYTES, MOST_POINTS, too_large};
use super::refusal::unreadable;
use super::{plain, stand_in};
use crate::Error;

/// The attributes that hold coordinates, lengths and factors.
const GEOMETRY: &str =
    "d points transform viewBox x y x1 y1 x2 y2 cx cy r rx ry width height stroke-width";

const GZIP_SIGNATURE: &[u8] = &[0x1f, 0x8b];

pub(super) struct Source {
    /// Each piece of text, and each embedded picture, is a blank image in it.
    pub(super) tree: Tree,
    /// The area of the part of the page that the view box fills.
    pub(super) view_area: f64,
    pub(super) has_non_scaling_stroke: bool,
    pub(super) warnings: BTreeSet<String>,
}

pub(super) fn parse(bytes: &[u8]) -> Result<Source, Error> {
    let bytes = unpacked(bytes)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    if text.contains('\0') {
        return Err(unreadable(
            "it is not text in UTF-8, or in UTF-16 with a byte order mark; save it as SVG in UTF-8",
        ));
    }
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let plain = plain::rewrite(&Document::parse_with_options(&text, options).map_err(unreadable)?)?;
    let document = Document::parse(&plain.text).map_err(unreadable)?;
    check_limits(&document)?;
    let tree = Tree::from_xmltree(&document, &Default::default(), &stand_in::resolvers())
        .map_err(unreadable)?;
    let (width, height) = (f64::from(tree.size().width()), f64::from(tree.size().height()));
    let view = document.root_element().attribute("viewBox").and_then(|v| v.parse::<ViewBox>().ok());
    let view_area = view.map_or(width * height, |view| {
        view.w * view.h * (width / view.w).min(height / view.h).powi(2)
    });
    Ok(Source {
        tree,
        view_area,
        has_non_scaling_stroke: plain.has_non_scaling_stroke,
        warnings: plain.warnings,
    })
}

/// An `.svgz` file is an SVG file in gzip.
fn unpacked(bytes: &[u8]) -> Result<Cow<'_, [u8]>, Error> {
    let mut unpacked = Cow::Borrowed(bytes);
    if bytes.starts_with(GZIP_SIGNATURE) {
        let mut inflated = Vec::new();
        let read = GzDecoder::new(bytes).take(MOST_BYTES as u64 + 1).read_to_end(&mut inflated);
        read.map_err(|_| unreadable("it is a damaged gzip file; export it again"))?;
        unpacked = inflated.into();
    }
    if unpacked.len() > MOST_BYTES {
        return Err(Error::Limit("the logo is past the limit of 1 MB; simplify it".into()));
    }
    Ok(unpacked)
}

/// `usvg` splits every arc into curves, however long it takes.
fn check_limits(document: &Document) -> Result<(), Error> {
    let mut budget = Budget(20 * MOST_POINTS);
    for node in document.descendants() {
        let values = GEOMETRY.split(' ').filter_map(|name| node.attribute(name));
        if values.flat_map(numbers).any(|number| number.abs() > LARGEST_NUMBER) {
            return Err(too_large());
        }
        let segments = SimplifyingPathParser::from(node.attribute("d").unwrap_or_default());
        let corners = numbers(node.attribute("points").unwrap_or_default()).count() / 2;
        budget.spend(1 + corners + segments.take(budget.0).count())?;
    }
    Ok(())
}

/// The numbers among the commands, brackets and units of an attribute.
fn numbers(value: &str) -> impl Iterator<Item = f64> {
    // The two flags of an arc may touch the number after them, which only makes it seem longer.
    let runs = value.split(|c: char| !(c.is_ascii_digit() || "+-.eE".contains(c)));
    runs.flat_map(|run| NumberListParser::from(run).map_while(Result::ok))
}
