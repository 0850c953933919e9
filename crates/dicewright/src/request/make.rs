//! `draw` and `model`: a picture of a die, and a mesh to print.

use std::str::FromStr;

use dicewright_core::notation;
use dicewright_make::{self as make, Art, Font, Lettering, Logo, draw, model};
use serde::{Deserialize, Serialize};

use super::command_line::Words;
use super::{CommandLine, DieRequest, Source, tilt};
use crate::error::{Error, Result};
use crate::report::{FileReport, Made};

/// What is written on the faces.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LetteringRequest {
    pub(crate) font: Option<Source>,
    pub(crate) mark: Option<String>,
    pub(crate) numerals: Option<String>,
    /// Each is `LABEL=TEXT`.
    pub(crate) texts: Vec<String>,
    /// A label, and the SVG file that takes its place.
    pub(crate) logos: Vec<(String, Source)>,
    pub(crate) mirror: bool,
    pub(crate) title: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DrawRequest {
    pub(crate) die: DieRequest,
    /// `svg`, `png` or `pdf`.
    pub(crate) format: String,
    pub(crate) view: Option<String>,
    pub(crate) sums: Option<String>,
    /// `best`, or a list of labels.
    pub(crate) route: Option<String>,
    pub(crate) paper: Option<String>,
    pub(crate) size: Option<f64>,
    #[serde(default)]
    pub(crate) lettering: LetteringRequest,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ModelRequest {
    pub(crate) die: DieRequest,
    /// `stl`, `3mf`, `png` for a picture of the mesh, or `scad` for PolyDiceGenerator's lists.
    pub(crate) format: String,
    pub(crate) size: Option<f64>,
    pub(crate) depth: Option<f64>,
    pub(crate) chamfer: Option<f64>,
    #[serde(default)]
    pub(crate) bumpers: bool,
    #[serde(default)]
    pub(crate) blank: bool,
    #[serde(default)]
    pub(crate) inlay: bool,
    pub(crate) pose: Option<String>,
    #[serde(default)]
    pub(crate) lettering: LetteringRequest,
}

impl DrawRequest {
    pub(crate) fn run(&self) -> Result<Made> {
        let format = self.format.parse()?;
        let (subject, die) = self.die.die()?;
        let mut options = draw::Options::default();
        options.view = choice(&self.view)?;
        if self.paper.is_some() && self.view.is_none() {
            options.view = draw::View::Paper;
        }
        options.sums = choice(&self.sums)?;
        options.paper = choice(&self.paper)?;
        options.size = self.size;
        if let Some(route) = &self.route {
            options.route = tilt::faces_to_draw(&die, route)?;
        }
        options.lettering = self.lettering.read()?;
        (options.mirror, options.title) = (self.lettering.mirror, self.lettering.title.clone());
        let report = FileReport { remarks: subject.remarks, ..FileReport::default() };
        Ok(Made { bytes: draw::draw(&die, &options, format)?, report })
    }
}

impl ModelRequest {
    pub(crate) fn run(&self) -> Result<Made> {
        let is_lists = self.format.eq_ignore_ascii_case("scad");
        let format = if is_lists { None } else { Some(self.format.parse()?) };
        let mut subject = self.die.load()?;
        if self.blank && subject.labels.is_none() {
            subject.labels = Some((1..=subject.shape.face_count() as i64).collect());
        }
        let (die, options) = (subject.die()?, self.options()?);
        let Some(format) = format else {
            let die = if options.mirror { die.mirrored() } else { die };
            let bytes = make::poly_dice_generator(&die, &options.lettering)?.into();
            let report = FileReport { remarks: subject.remarks, ..FileReport::default() };
            return Ok(Made { bytes, report });
        };
        let model = model::model(&die, &options)?;
        let report = FileReport::of_model(&model, subject.remarks);
        Ok(Made { bytes: model.write(format)?, report })
    }

    pub(crate) fn options(&self) -> Result<model::Options> {
        let mut options = model::Options::default();
        options.size = self.size;
        options.depth = self.depth.unwrap_or(options.depth);
        options.chamfer = self.chamfer.unwrap_or(options.chamfer);
        (options.bumpers, options.blank, options.inlay) = (self.bumpers, self.blank, self.inlay);
        options.pose = choice(&self.pose)?;
        options.lettering = self.lettering.read()?;
        (options.mirror, options.title) = (self.lettering.mirror, self.lettering.title.clone());
        Ok(options)
    }
}

impl LetteringRequest {
    fn read(&self) -> Result<Lettering> {
        let mut lettering = Lettering::default();
        if let Some(file) = &self.font {
            let font = Font::new(file.bytes()?.into_owned());
            lettering.font = font.map_err(|error| Error::within(file.title(), error))?;
        }
        lettering.mark = choice(&self.mark)?;
        lettering.numerals = choice(&self.numerals)?;
        let mut replace = |label: &str, art: Art| {
            let label = notation::label(label)?;
            match lettering.art.insert(label, art) {
                Some(_) => Err(Error::new(format!(
                    "{label} is replaced twice; give it one --text or one --logo"
                ))),
                None => Ok(()),
            }
        };
        for entry in &self.texts {
            let (label, text) = entry.split_once('=').ok_or_else(|| {
                Error::new(format!("--text '{entry}' is not LABEL=TEXT, such as 20=CRIT"))
            })?;
            replace(label, Art::Text(text.replace("\\n", "\n")))?;
        }
        for (label, file) in &self.logos {
            let logo = Logo::from_svg(&file.bytes()?);
            replace(label, Art::Logo(logo.map_err(|error| Error::within(file.title(), error))?))?;
        }
        Ok(lettering)
    }

    fn write(&self, words: &mut Words, format: &str) {
        words.flag("--font", &self.font).flag("--mark", &self.mark);
        words.flag("--numerals", &self.numerals).flag("--text", &self.texts);
        words.flag("--logo", self.logos.iter().map(|(label, file)| format!("{label}={file}")));
        words.switch("--mirror", self.mirror).flag("--title", &self.title);
        words.word("-o").word(format!("die.{format}"));
    }
}

fn choice<T: Default + FromStr<Err = make::Error>>(word: &Option<String>) -> Result<T> {
    Ok(word.as_deref().map(str::parse).transpose()?.unwrap_or_default())
}

impl CommandLine for DrawRequest {
    fn write(&self, words: &mut Words) {
        self.die.write(words.word("draw"));
        words.flag("--view", &self.view).flag("--sums", &self.sums).flag("--route", &self.route);
        words.flag("--paper", &self.paper).flag("--size", self.size);
        self.lettering.write(words, &self.format);
    }
}

impl CommandLine for ModelRequest {
    fn write(&self, words: &mut Words) {
        self.die.write(words.word("model"));
        words.flag("--size", self.size).flag("--depth", self.depth).flag("--chamfer", self.chamfer);
        words.switch("--bumpers", self.bumpers).switch("--blank", self.blank);
        words.switch("--inlay", self.inlay).flag("--pose", &self.pose);
        self.lettering.write(words, &self.format);
    }
}
