//! A design as a file of any kind, with the default settings.

use dicewright_core::Need;
use dicewright_formats::{Design, Remarks, neighbor_csv};
use dicewright_make::{Lettering, draw, model, poly_dice_generator};
use itertools::Itertools;

use crate::error::{Error, Result};
use crate::load::any_numbering;
use crate::minizinc;
use crate::report::file::Made;

/// A kind of file that a design can be saved as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    /// The design file.
    Design,
    /// A neighbor list.
    Csv,
    /// The lists for PolyDiceGenerator.
    Scad,
    /// The problem, for another solver.
    MiniZinc,
    /// A net.
    Picture(draw::Format),
    /// An engraved die.
    Model(model::Format),
}

const EXTENSIONS: &[(&str, Export)] = &[
    ("json", Export::Design),
    ("csv", Export::Csv),
    ("scad", Export::Scad),
    ("mzn", Export::MiniZinc),
    ("svg", Export::Picture(draw::Format::Svg)),
    ("png", Export::Picture(draw::Format::Png)),
    ("pdf", Export::Picture(draw::Format::Pdf)),
    ("stl", Export::Model(model::Format::Stl)),
    ("3mf", Export::Model(model::Format::ThreeMf)),
    ("obj", Export::Model(model::Format::Obj)),
    ("glb", Export::Model(model::Format::Glb)),
];

impl Export {
    /// The kind with this extension, in any letter case.
    pub fn from_extension(extension: &str) -> Result<Self> {
        let known = EXTENSIONS.iter().find(|(known, _)| known.eq_ignore_ascii_case(extension));
        known.map(|&(_, export)| export).ok_or_else(|| {
            let known = EXTENSIONS.iter().map(|(known, _)| format!(".{known}")).join(", ");
            Error::new(format!("unknown kind of file; end its name with one of {known}"))
        })
    }

    /// Refuses a design that could not be written so, whatever numbering it came to have.
    pub fn check(self, design: &Design) -> Result<()> {
        let (what, needs): (_, &[_]) = match self {
            Self::Design => return Ok(()),
            Self::MiniZinc => return minizinc::model(design).map(drop),
            Self::Scad => {
                poly_dice_generator(&any_numbering(design)?, &Lettering::default())?;
                return Ok(());
            }
            Self::Csv => ("a neighbor list", &[Need::Faces, Need::Touching]),
            Self::Picture(_) => ("a picture", &[Need::Coordinates]),
            Self::Model(_) => ("a model", &[Need::Faces, Need::Coordinates]),
        };
        Ok(design.problem().check(what, needs)?)
    }

    /// The file, or `None` if it needs a numbering and there is none. `stem` is its name, without
    /// the extension.
    pub fn make(self, design: &Design, stem: &str) -> Result<Option<Made>> {
        let mut remarks = Remarks::default();
        let bytes: Vec<u8> = match (self, design.die()) {
            (Self::Design, _) => design.to_json().into(),
            (Self::MiniZinc, _) => {
                remarks.warnings.extend(minizinc::warning(design.problem()));
                minizinc::model(design)?.into()
            }
            (_, None) => return Ok(None),
            (Self::Csv, Some(die)) => neighbor_csv(die)?.into(),
            (Self::Scad, Some(die)) => poly_dice_generator(die, &Lettering::default())?.into(),
            (Self::Picture(format), Some(die)) => draw::draw(die, &Default::default(), format)?,
            (Self::Model(format), Some(die)) => {
                let mut options = model::Options::default();
                options.coarse = format.is_for_play();
                return Made::of_model(&model::model(die, &options)?, stem, format, remarks)
                    .map(Some);
            }
        };
        Ok(Some(Made::new(bytes, remarks)))
    }
}
