//! The syntax of `draw` and `model`, and the requests that it stands for.

use std::path::PathBuf;

use clap::Args;

use super::args::DieArgs;
use super::save::extension;
use crate::request::{DrawRequest, LetteringRequest, ModelRequest, Source};

#[derive(Args)]
pub(super) struct DrawArgs {
    #[command(flatten)]
    die: DieArgs,
    /// The picture to write: .svg, .png or .pdf
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: PathBuf,
    /// How to show the die: net, 3d, map or paper [default: net]
    #[arg(long)]
    view: Option<String>,
    /// Colour these sums by their deviation: vertex or neighbor
    #[arg(long, value_name = "FAMILY")]
    sums: Option<String>,
    /// Show a tilt route: best, or a list of numbers
    #[arg(long, allow_hyphen_values = true)]
    route: Option<String>,
    /// Draw a paper model on this paper: a4 or letter [default: a4]
    #[arg(long)]
    paper: Option<String>,
    /// The size of a paper model, face to face
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    size: Option<f64>,
    #[command(flatten)]
    lettering: LetteringArgs,
}

#[derive(Args)]
pub(super) struct ModelArgs {
    #[command(flatten)]
    die: DieArgs,
    /// The model to write: .stl or .3mf; .png for a picture of it; .scad for PolyDiceGenerator
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: PathBuf,
    /// Face to face, or the height of a d4 [default: the usual size of that die]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    size: Option<f64>,
    /// How deep the numbers are cut [default: 0.8]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    depth: Option<f64>,
    /// Cut this much from each side of each face [default: sharp edges]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    chamfer: Option<f64>,
    /// Add a rim along every edge, to sand off a resin master
    #[arg(long)]
    bumpers: bool,
    /// Leave out the numbers
    #[arg(long)]
    blank: bool,
    /// Add the numbers as a second body, for two-colour printing from 3MF
    #[arg(long)]
    inlay: bool,
    /// What it rests on: face or point [default: face]
    #[arg(long)]
    pose: Option<String>,
    #[command(flatten)]
    lettering: LetteringArgs,
}

#[derive(Args)]
struct LetteringArgs {
    /// A TTF or OTF font [default: Noto Sans Bold]
    #[arg(long, value_name = "FILE")]
    font: Option<PathBuf>,
    /// What tells 6 from 9: dot, bar or none [default: dot]
    #[arg(long)]
    mark: Option<String>,
    /// How labels are written: labels, or on a d10, 0-9 or 00-90 [default: labels]
    #[arg(long, value_name = "STYLE")]
    numerals: Option<String>,
    /// Put text in place of a number; \n starts a new line; repeatable
    #[arg(long, value_name = "LABEL=TEXT", allow_hyphen_values = true)]
    text: Vec<String>,
    /// Put an SVG picture in place of a number; repeatable
    #[arg(long, value_name = "LABEL=FILE", allow_hyphen_values = true, value_parser = logo)]
    logo: Vec<(String, Source)>,
    /// Make the other hand of the numbering
    #[arg(long)]
    mirror: bool,
    /// The heading of a picture, or the name in a 3MF file [default: the shape's name]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

fn logo(text: &str) -> Result<(String, Source), &'static str> {
    let (label, file) = text.split_once('=').ok_or("write LABEL=FILE, such as 20=logo.svg")?;
    Ok((label.into(), Source::Path(file.into())))
}

impl From<LetteringArgs> for LetteringRequest {
    fn from(args: LetteringArgs) -> Self {
        let LetteringArgs { font, mark, numerals, text: texts, logo: logos, mirror, title } = args;
        Self { font: font.map(Source::Path), mark, numerals, texts, logos, mirror, title }
    }
}

impl From<DrawArgs> for DrawRequest {
    fn from(DrawArgs { die, output, view, sums, route, paper, size, lettering }: DrawArgs) -> Self {
        let (die, format, lettering) = (die.into(), extension(&output), lettering.into());
        Self { die, format, view, sums, route, paper, size, lettering }
    }
}

impl From<ModelArgs> for ModelRequest {
    fn from(args: ModelArgs) -> Self {
        let ModelArgs { size, depth, chamfer, bumpers, blank, inlay, pose, .. } = args;
        let (die, lettering) = (args.die.into(), args.lettering.into());
        let format = extension(&args.output);
        Self { die, format, size, depth, chamfer, bumpers, blank, inlay, pose, lettering }
    }
}
