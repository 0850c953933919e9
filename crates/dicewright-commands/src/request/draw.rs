//! `draw`: a picture of a die.

use dicewright_core::{Kinds, Valuation};
use dicewright_make::draw::{self, Paper, View};
use serde::{Deserialize, Serialize};

use super::tilt::faces_to_draw;
use crate::command_line::CommandLine;
use crate::error::Result;
use crate::flag::{settings, word};
use crate::load::{DieRequest, any_numbering};
use crate::report::file::Made;
use crate::source::Source;
use crate::style::lettering::LetteringSettings;
use crate::style::{Appearance, Style};

settings! {
    /// What a picture shows.
    DrawSettings {
        /// How to show the die: net, 3d, map, paper, or faces at true size (default: net)
        #[serde(with = "word")]
        view: Option<View> = Text("view", "VIEW") among [View::ALL],
        /// What takes the labels: faces, vertices or edges, or several as in vertices,edges (default: faces, or what a design file has)
        #[serde(with = "word")]
        on: Option<Kinds> = Text("on", "PLACES"),
        /// Families of your own, as lines of NAME: PLACE PLACE ...
        groups: Option<Source> = File("groups", "FILE"),
        /// Show the sums of a family, such as vertex, neighbor, edge, face or one of your own; or its differences, as in edge.difference
        sums: Option<String> = Text("sums", "FAMILY"),
        /// Show each place's name or index, as pins and groups take it; needs no numbering
        indices: bool = Switch("indices"),
        /// Show a tilt route: best, or a list of numbers
        route: Option<String> = Labels("route", "ROUTE"),
        /// Draw on this paper, a4 or letter; with no --view, a paper model
        #[serde(with = "word")]
        paper: Option<Paper> = Text("paper", "PAPER") among [Paper::ALL],
        /// The size of the die, for a paper model or its faces
        size: Option<f64> = Number("size", "MM"),
    }
}

/// Asks for a picture of a die.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct DrawRequest {
    /// The die.
    pub die: DieRequest,
    /// `svg`, `png` or `pdf`.
    pub format: String,
    /// What the picture shows.
    #[serde(flatten)]
    pub settings: DrawSettings,
    /// What is written on the faces.
    #[serde(default)]
    pub lettering: LetteringSettings,
    /// A style, which gives the lettering and a paper model's size. The other fields win over it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub style: Option<Style>,
}

impl DrawRequest {
    /// A request with the default settings.
    pub fn new(die: DieRequest, format: impl Into<String>) -> Self {
        let (settings, lettering) = Default::default();
        Self { die, format: format.into(), settings, lettering, style: None }
    }

    /// Draws the picture.
    pub fn run(&self) -> Result<Made> {
        let settings = &self.settings;
        let format = self.format.parse()?;
        let mut design = self.die.load_on(settings.on, settings.groups.as_ref())?;
        let flags = Appearance { lettering: self.lettering.clone(), ..Appearance::default() };
        let appearance = flags.styled(self.style.as_ref(), &self.die.source, &mut design)?;
        let Appearance { model, lettering } = &appearance;
        let mut options = draw::Options::default();
        options.view = settings.view.or(settings.paper.map(|_| View::Paper)).unwrap_or_default();
        let sums =
            settings.sums.as_deref().filter(|name| !name.trim().eq_ignore_ascii_case("none"));
        let own = design.places().own_families();
        options.sums = sums.map(|name| Valuation::among(name, &own)).transpose()?;
        options.indices = settings.indices;
        options.paper = settings.paper.unwrap_or_default();
        options.fit_to_paper = settings.paper.is_some();
        options.size = settings
            .size
            .or(model.size.filter(|_| matches!(options.view, View::Paper | View::Faces)));
        if let Some(route) = &settings.route {
            options.route = faces_to_draw(design.numbering()?, route)?;
        }
        options.lettering = lettering.read(any_numbering(&design)?.label_set())?;
        (options.mirror, options.title) = (lettering.mirror, lettering.title.clone());
        if settings.indices && design.die().is_none() {
            let picture = draw::draw_places(design.places(), &options, format)?;
            return Ok(Made::new(picture, design.remarks));
        }
        let die = &lettering.shaped(design.numbering()?.clone())?;
        let picture = match options.view {
            View::Faces => draw::as_faces(die, &options, appearance.plan(&design)?.1, format)?,
            _ => draw::draw(die, &options, format)?,
        };
        design.remarks.warnings.extend(options.lettering.warnings(die));
        Ok(Made::new(picture, design.remarks))
    }

    pub(crate) fn command_line(&self) -> CommandLine {
        let line = self.die.command_line("draw").words(self.style.iter().flat_map(Style::words));
        line.settings(&self.settings).settings(&self.lettering).output(&self.format)
    }
}
