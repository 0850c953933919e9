//! The settings of a picture.

use dicewright_core::Valuation;
use glam::{DVec2, dvec2};

use crate::Lettering;
use crate::choice::choice;

/// What to draw.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// How the die is shown.
    pub view: View,
    /// Sums to show, coloured by deviation.
    pub sums: Option<Valuation>,
    /// Writes each place's name or index under its label.
    pub indices: bool,
    /// A tilt route to show, as face indices. Each step must cross an edge.
    pub route: Vec<usize>,
    /// The sheet of a paper model.
    pub paper: Paper,
    /// Shrinks any other view onto a sheet of that paper too. If not, the page follows the picture.
    pub fit_to_paper: bool,
    /// The size of a paper model, or of the faces, in millimetres. `None` is the [default size](crate::default_size).
    pub size: Option<f64>,
    /// Draws the other hand of the numbering. The numbers still read the right way round.
    pub mirror: bool,
    /// What is written on the faces.
    pub lettering: Lettering,
    /// The heading. `None` is the shape's name, and empty text leaves it out.
    pub title: Option<String>,
}

choice! {
    /// A way to show a die.
    View, "view":
    /// Unfolded, with no overlaps.
    Net = "net",
    /// From the front and from the back.
    Solid = "3d",
    /// The whole surface in one disc.
    Map = "map",
    /// A net at true size with glue tabs, to print, cut and fold.
    Paper = "paper",
    /// Every face apart, at true size, with its outline and nothing else.
    Faces = "faces",
}

choice! {
    /// A size of paper.
    Paper, "paper":
    /// 210 by 297 mm.
    A4 = "a4",
    /// 8.5 by 11 inches.
    Letter = "letter",
}

choice! {
    /// A kind of file for a picture. Its word is the file's extension.
    Format, "picture format":
    /// SVG, in millimetres.
    Svg = "svg",
    /// PNG, at 200 dots to the inch.
    Png = "png",
    /// PDF. Only this holds a paper model of several sheets.
    Pdf = "pdf",
}

impl Paper {
    /// Its width and height in millimetres.
    pub(super) fn size(self) -> DVec2 {
        match self {
            Self::A4 => dvec2(210.0, 297.0),
            Self::Letter => dvec2(215.9, 279.4),
        }
    }
}
