//! The values of properties, rewritten in the plain forms that `usvg` reads.

use std::fmt::Write;
use std::str::FromStr;

use color::Srgb;
use cssparser::{Parser, Token};
use itertools::Itertools;
use kurbo::Affine;
use svgtypes::{Angle, Length, LengthUnit, TransformOrigin};

use super::{Parsed, not_understood, rest};

#[derive(Clone)]
pub(in crate::logo) enum Value {
    Plain(String),
    /// The id of an element, and the paint that stands in if there is no such element.
    Link {
        id: String,
        fallback: String,
    },
}

#[derive(Clone, Copy)]
pub(super) enum Syntax {
    /// One or more of these words.
    Keyword(&'static str),
    Colour,
    ColourScheme,
    Paint,
    Link,
    /// A number or a percentage.
    Share,
    Length,
    /// A length that is not negative.
    Width,
    /// A box's length, which CSS wants a unit for.
    Size,
    Dashes,
    FontSize,
    Transform,
    Origin,
    Path,
    Any,
}

/// What a value may depend on.
#[derive(Default)]
pub(super) struct Context {
    pub(super) is_attribute: bool,
    pub(super) is_dark: bool,
    /// In pixels, where that is known.
    pub(super) font_size: Option<f64>,
}

impl Syntax {
    /// `None` if it is not understood. An empty value leaves the property unset.
    pub(super) fn read(self, text: &str, context: &Context) -> Option<Value> {
        let lower = text.to_ascii_lowercase();
        let plain = match (self, &*lower) {
            (Self::Paint | Self::Link, _) if lower.starts_with("url(") => {
                return link(text, context);
            }
            (Self::Link | Self::Dashes, "none") | (Self::Any, _) => lower,
            (Self::Length | Self::Size, "auto") | (Self::Transform | Self::Path, "none") => {
                String::new()
            }
            (Self::Colour, "none") => colour("transparent", context)?,
            (Self::Link, _) => return None,
            (Self::Keyword(known), _) => {
                let is_known = |word| known.split(' ').contains(&word);
                lower.split_whitespace().all(is_known).then(|| lower.replace("clip", "hidden"))?
            }
            (Self::Colour, _) => colour(&lower, context)?,
            (Self::Paint, _) => paint(&lower, context)?,
            (Self::ColourScheme, _) => {
                let has = |scheme| lower.split_whitespace().contains(&scheme);
                (if has("dark") && !has("light") { "dark" } else { "light" }).into()
            }
            (Self::Share, _) => match Length::from_str(&lower).ok()? {
                Length { number, unit: LengthUnit::None } => number.to_string(),
                Length { number, unit: LengthUnit::Percent } => (number / 100.0).to_string(),
                _ => return None,
            },
            (Self::Size, _)
                if !context.is_attribute && lower.parse().is_ok_and(|n: f64| n != 0.0) =>
            {
                return None;
            }
            (Self::Width, _) if lower.starts_with('-') => return None,
            (Self::Length | Self::Size | Self::Width, _) => length(&lower, context)?,
            (Self::Dashes, _) => {
                let each = lower.split([' ', ',', '\t', '\n']).filter(|word| !word.is_empty());
                each.map(|dash| length(dash, context)).collect::<Option<Vec<_>>>()?.join(" ")
            }
            // Few shapes depend on it, so one that is not understood is only unknown.
            (Self::FontSize, _) => pixels(&lower.replace('%', "e-2em"), context)
                .map_or("unknown".into(), |px| px.to_string()),
            (Self::Transform, _) if context.is_attribute => {
                svgtypes::Transform::from_str(text).ok().map(|_| text.into())?
            }
            (Self::Transform, _) => transform(&lower, context)?,
            (Self::Origin, _) => TransformOrigin::from_str(&lower).ok().map(|_| lower.clone())?,
            (Self::Path, _) if context.is_attribute => text.into(),
            (Self::Path, _) => {
                let data = arguments(text, "path")?.into_iter().exactly_one().ok()?;
                Parser::new(data).expect_string().ok()?.to_string()
            }
        };
        Some(Value::Plain(plain))
    }
}

/// The arguments, if the text is one call of this function.
fn arguments<'i>(text: &'i str, function: &str) -> Option<Vec<&'i str>> {
    let call = |input: &mut Parser<'i>| {
        input.expect_function_matching(function)?;
        list(input)
    };
    Parser::new(text).parse_entirely(call).ok()
}

/// The arguments of the function whose name has just been read.
fn list<'i>(input: &mut Parser<'i>) -> Parsed<Vec<&'i str>> {
    input.parse_nested_block(|inner| inner.parse_comma_separated(|one| Ok(rest(one))))
}

fn colour(text: &str, context: &Context) -> Option<String> {
    if text == "currentcolor" {
        return Some("currentColor".into());
    }
    if let Some(&[light, dark]) = arguments(text, "light-dark").as_deref() {
        return colour(if context.is_dark { dark } else { light }, context);
    }
    let colour = color::parse_color(text).ok()?.to_alpha_color::<Srgb>().to_rgba8();
    let mut hex = String::from("#");
    colour.to_u8_array().iter().try_for_each(|channel| write!(hex, "{channel:02x}")).ok()?;
    Some(hex)
}

fn paint(text: &str, context: &Context) -> Option<String> {
    match text {
        "" | "none" | "context-fill" | "context-stroke" => Some(text.into()),
        _ => colour(text, context),
    }
}

/// A link to another file is not understood.
fn link(text: &str, context: &Context) -> Option<Value> {
    let mut input = Parser::new(text);
    let id = input.expect_url().ok()?.trim().strip_prefix('#')?.to_owned();
    Some(Value::Link { id, fallback: paint(&rest(&mut input).to_ascii_lowercase(), context)? })
}

/// In pixels, or else a percentage.
fn length(text: &str, context: &Context) -> Option<String> {
    match Length::from_str(text).ok()? {
        Length { number, unit: LengthUnit::Percent } => Some(format!("{number}%")),
        _ => pixels(text, context).map(|pixels| pixels.to_string()),
    }
}

fn pixels(text: &str, context: &Context) -> Option<f64> {
    let Length { number, unit } = Length::from_str(text).ok()?;
    let size = match unit {
        LengthUnit::None | LengthUnit::Px => 1.0,
        LengthUnit::Em => context.font_size?,
        LengthUnit::In => 96.0,
        LengthUnit::Cm => 96.0 / 2.54,
        LengthUnit::Mm => 96.0 / 25.4,
        LengthUnit::Pt => 96.0 / 72.0,
        LengthUnit::Pc => 96.0 / 6.0,
        _ => return None,
    };
    Some(number * size).filter(|pixels| pixels.is_finite())
}

/// A CSS transform in the plane, as a matrix.
fn transform(text: &str, context: &Context) -> Option<String> {
    let product = |input: &mut Parser| {
        let mut product = Affine::IDENTITY;
        while let Ok(token) = input.next().cloned() {
            let Token::Function(name) = token else { return not_understood() };
            product *= step(&name, &list(input)?, context).map_or_else(not_understood, Ok)?;
        }
        Ok(product)
    };
    let matrix = Parser::new(text).parse_entirely(product).ok().filter(Affine::is_finite)?;
    Some(format!("matrix({})", matrix.as_coeffs().iter().format(" ")))
}

fn step(function: &str, arguments: &[&str], context: &Context) -> Option<Affine> {
    let number = |text: &str| text.replace('%', "e-2").parse::<f64>().ok();
    // Unlike the attribute, CSS takes no length or angle without its unit, bar zero.
    let has_unit = |text: &&str| !text.parse().is_ok_and(|number: f64| number != 0.0);
    let length = |text: &str| pixels(Some(text).filter(has_unit)?, context);
    let angle = |text: &str| {
        Angle::from_str(Some(text).filter(has_unit)?)
            .ok()
            .map(|angle| angle.to_degrees().to_radians())
    };
    Some(match (function, arguments) {
        ("matrix", _) => Affine::new(
            arguments.iter().map(|n| number(n)).collect::<Option<Vec<_>>>()?.try_into().ok()?,
        ),
        ("translate" | "translatex", [x]) => Affine::translate((length(x)?, 0.0)),
        ("translatey", [y]) => Affine::translate((0.0, length(y)?)),
        ("translate", [x, y]) | ("translate3d", [x, y, _]) => {
            Affine::translate((length(x)?, length(y)?))
        }
        ("translatez", [_]) => Affine::IDENTITY,
        ("scale", [both]) => Affine::scale(number(both)?),
        ("scale", [x, y]) => Affine::scale_non_uniform(number(x)?, number(y)?),
        ("scalex", [x]) => Affine::scale_non_uniform(number(x)?, 1.0),
        ("scaley", [y]) => Affine::scale_non_uniform(1.0, number(y)?),
        ("rotate" | "rotatez", [turn]) => Affine::rotate(angle(turn)?),
        ("skew" | "skewx", [x]) => Affine::skew(angle(x)?.tan(), 0.0),
        ("skewy", [y]) => Affine::skew(0.0, angle(y)?.tan()),
        ("skew", [x, y]) => Affine::skew(angle(x)?.tan(), angle(y)?.tan()),
        _ => return None,
    })
}
