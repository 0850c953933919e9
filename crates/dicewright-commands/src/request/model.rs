//! `model`: a mesh to print.

use dicewright_formats::Design;
use dicewright_make::model::Format;
use dicewright_make::poly_dice_generator;
use serde::{Deserialize, Serialize};

use crate::command_line::CommandLine;
use crate::error::Result;
use crate::load::{DieRequest, with_fairness};
use crate::report::file::Made;
use crate::style::lettering::LetteringSettings;
use crate::style::model::ModelSettings;
use crate::style::{Appearance, Style};

/// Asks for an engraved die.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct ModelRequest {
    /// The die. A blank needs no numbering.
    pub die: DieRequest,
    /// `stl`, `3mf`, `glb`, `obj`, `png` for a picture of the mesh, or `scad` for PolyDiceGenerator's lists.
    pub format: String,
    /// The file's name without its extension, by which an OBJ file finds those beside it. The default is `die`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stem: Option<String>,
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
        Self { die, format: format.into(), stem: None, settings, lettering, style: None }
    }

    /// Makes the model.
    pub fn run(&self) -> Result<Made> {
        let is_lists = self.format.eq_ignore_ascii_case("scad");
        let format: Option<Format> = if is_lists { None } else { Some(self.format.parse()?) };
        let (mut design, appearance) = self.dressed()?;
        let Some(format) = format else {
            let (die, options) = appearance.plan(&design)?;
            let die = if options.mirror { die.mirrored() } else { die };
            design.remarks.warnings.extend(options.lettering.warnings(&die));
            return Ok(Made::new(poly_dice_generator(&die, &options.lettering)?, design.remarks));
        };
        let model = appearance.model(&design, format.is_for_play())?;
        if format == Format::ThreeMf {
            design.remarks.notes.extend(appearance.model.slicer_note());
        }
        Made::of_model(&model, self.stem.as_deref().unwrap_or("die"), format, design.remarks)
    }

    /// The design, and these settings over the style.
    pub(crate) fn dressed(&self) -> Result<(Design, Appearance)> {
        let mut design = with_fairness(self.die.load()?);
        let flags = Appearance { model: self.settings.clone(), lettering: self.lettering.clone() };
        let appearance = flags.styled(self.style.as_ref(), &self.die.source, &mut design)?;
        Ok((design, appearance))
    }

    pub(crate) fn command_line(&self) -> CommandLine {
        let line = self.die.command_line("model").words(self.style.iter().flat_map(Style::words));
        line.settings(&self.settings).settings(&self.lettering).output(&self.format)
    }
}
