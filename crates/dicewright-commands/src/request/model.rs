//! `model`: a mesh to print.

use dicewright_core::{Die, On};
use dicewright_make::model::{self, Format, Model, Pose, Slicer};
use dicewright_make::poly_dice_generator;
use serde::{Deserialize, Serialize};

use super::die::DieRequest;
use super::lettering::LetteringSettings;
use crate::command_line::CommandLine;
use crate::error::Result;
use crate::flag::{settings, word};
use crate::report::file::{FileReport, Made};
use crate::report::subject::Subject;
use crate::style::{Look, Style};

settings! {
    /// The body of a die, and how it is engraved. Lengths are millimetres.
    ModelSettings {
        /// Face to face, or the height of a d4 (default: the usual size of that die)
        size: Option<f64> = Number("size", "MM"),
        /// How deep the numbers are cut (default: 0.8)
        depth: Option<f64> = Number("depth", "MM"),
        /// Cut this much from each side of each face (default: sharp edges)
        chamfer: Option<f64> = Number("chamfer", "MM"),
        /// Round the edges and corners to this radius
        round: Option<f64> = Number("round", "MM"),
        /// Add a rim along every edge, to sand off a resin master
        bumpers: bool = Switch("bumpers"),
        /// Leave out the numbers
        blank: bool = Switch("blank"),
        /// Move each face of a blank in by this much, for an insert
        margin: Option<f64> = Number("margin", "MM"),
        /// Vary the depth by face, to keep the centre of mass where the blank's is
        counterweight: bool = Switch("counterweight"),
        /// Add the numbers as a second body, for two-colour printing from 3MF
        inlay: bool = Switch("inlay"),
        /// What will open a 3MF file with an inlay: prusa, orca (and Bambu Studio) or cura (default: prusa, which serves all but Cura)
        #[serde(with = "word")]
        slicer: Option<Slicer> = Text("slicer", "NAME"),
        /// What it rests on: face or point (default: face)
        #[serde(with = "word")]
        pose: Option<Pose> = Text("pose", "POSE"),
    }
}

impl ModelSettings {
    /// No layout of an inlay serves every slicer, so a 3MF file in the default one says so.
    pub(super) fn slicer_note(&self) -> Option<String> {
        let note = "the inlay is laid out for PrusaSlicer, OrcaSlicer and Bambu Studio; for Cura, give --slicer cura";
        (self.inlay && self.slicer.is_none()).then(|| note.into())
    }
}

/// Asks for an engraved die.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ModelRequest {
    /// The die. A blank needs no numbering.
    pub die: DieRequest,
    /// `stl`, `3mf`, `glb`, `png` for a picture of the mesh, or `scad` for PolyDiceGenerator's lists.
    pub format: String,
    /// Its body, and how it is engraved.
    #[serde(flatten)]
    pub settings: ModelSettings,
    /// What is written on the faces.
    #[serde(default)]
    pub lettering: LetteringSettings,
    /// A style, over which the other fields win.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub style: Option<Style>,
}

impl ModelRequest {
    /// A request with the default settings.
    pub fn new(die: DieRequest, format: impl Into<String>) -> Self {
        let (settings, lettering) = Default::default();
        Self { die, format: format.into(), settings, lettering, style: None }
    }

    /// Makes the model.
    pub fn run(&self) -> Result<Made> {
        let is_lists = self.format.eq_ignore_ascii_case("scad");
        let format = if is_lists { None } else { Some(self.format.parse()?) };
        let mut subject = self.die.load()?;
        let look = self.look(&subject)?;
        let Some(format) = format else {
            let (die, options) = (look.die(&subject)?, look.options(&subject)?);
            let die = if options.mirror { die.mirrored() } else { die };
            subject.remarks.warnings.extend(options.lettering.warnings(&die));
            return Ok(Made::new(poly_dice_generator(&die, &options.lettering)?, subject.remarks));
        };
        let model = look.model(&subject, format == Format::Glb)?;
        if format == Format::ThreeMf {
            subject.remarks.notes.extend(look.model.slicer_note());
        }
        let report = FileReport::of_model(&model, subject.remarks);
        Ok(Made { bytes: model.write(format)?, report })
    }

    pub(crate) fn options(&self, subject: &Subject) -> Result<model::Options> {
        self.look(subject)?.options(subject)
    }

    fn look(&self, subject: &Subject) -> Result<Look> {
        let flags = Look { model: self.settings.clone(), lettering: self.lettering.clone() };
        flags.styled(self.style.as_ref(), subject)
    }

    pub(crate) fn command_line(&self) -> CommandLine {
        let line = self
            .die
            .command_line("model")
            .flag("style", self.style.iter().map(|style| &style.name));
        line.settings(&self.settings).settings(&self.lettering).output(&self.format)
    }
}

impl Look {
    /// A `coarse` model is for a screen.
    pub(super) fn model(&self, subject: &Subject, coarse: bool) -> Result<Model> {
        let (die, mut options) = (self.die(subject)?, self.options(subject)?);
        options.coarse = coarse;
        Ok(model::model(&die, &options)?)
    }

    /// A blank needs no numbering.
    fn die(&self, subject: &Subject) -> Result<Die> {
        let mut subject = subject.clone();
        if self.model.blank {
            subject = if subject.places.on() == On::Faces { subject } else { subject.bare() };
            subject.number_if_blank();
        }
        subject.any_die()
    }

    fn options(&self, subject: &Subject) -> Result<model::Options> {
        let Self { model: settings, lettering } = self;
        let mut options = model::Options::default();
        options.size = settings.size;
        options.depth = settings.depth.unwrap_or(options.depth);
        options.chamfer = settings.chamfer.unwrap_or(options.chamfer);
        options.round = settings.round.unwrap_or(options.round);
        options.margin = settings.margin.unwrap_or(options.margin);
        options.counterweight = settings.counterweight;
        options.slicer = settings.slicer.unwrap_or_default();
        options.bumpers = settings.bumpers;
        options.blank = settings.blank;
        options.inlay = settings.inlay;
        options.pose = settings.pose.unwrap_or_default();
        options.lettering = lettering.read(subject.symbols.as_ref())?;
        (options.mirror, options.title) = (lettering.mirror, lettering.title.clone());
        Ok(options)
    }
}
