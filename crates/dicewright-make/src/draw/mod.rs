//! Pictures of a die. Every view is built as one kind of page, which is then written as SVG, PNG
//! or PDF.

mod canvas;
mod faces;
mod paper;
mod route;
mod sums;
mod views;
mod write;

use dicewright_core::{Die, Family};
use glam::dvec2;

use crate::choice::choice;
use crate::lettering::{self, Placed, Spots};
use crate::solid::Solid;
use crate::{Colour, Error, Lettering};
use canvas::{Align, Canvas};

/// The page of every view but the paper model, in millimetres. Its height follows the picture.
const PAGE_WIDTH: f64 = 240.0;
const MARGIN: f64 = 12.0;

/// What to draw.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// How the die is shown.
    pub view: View,
    /// Sums to show, coloured by deviation.
    pub sums: Sums,
    /// A tilt route to show, as face indices. Each step must cross an edge.
    pub route: Vec<usize>,
    /// The sheet of a paper model.
    pub paper: Paper,
    /// The size of a paper model in millimetres. `None` is the [default size](crate::default_size).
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
}

choice! {
    /// Which sums a picture shows.
    Sums, "kind of sum":
    /// None.
    None = "none",
    /// A disc on each vertex.
    Vertex = "vertex",
    /// A colour and a small number on each face.
    Neighbor = "neighbor",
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

/// A die with everything that its views share.
struct Subject<'a> {
    die: &'a Die,
    solid: Solid,
    placed: Vec<Placed>,
    spots: Spots,
    options: &'a Options,
    title: &'a str,
}

/// The bytes of a picture of a die.
pub fn draw(die: &Die, options: &Options, format: Format) -> Result<Vec<u8>, Error> {
    let die = &if options.mirror { die.mirrored() } else { die.clone() };
    if options.size.is_some() && options.view != View::Paper {
        return Err(Error::Setting(
            "only a paper model has a size; add --view paper or leave out --size".into(),
        ));
    }
    let solid = Solid::new(die.shape(), options.size)?;
    route::check(die, &options.route)?;
    let is_plain = options.sums == Sums::None && options.route.is_empty();
    let spots =
        if is_plain && options.view != View::Map { Spots::AsPlayed } else { Spots::OnOwnFaces };
    let whole_face = |face: usize| solid.faces[face].polygon.clone();
    let placed = lettering::place(die, &solid, &options.lettering, spots, whole_face)?;
    let title = options.title.as_deref().unwrap_or(die.shape().name());
    let subject = Subject { die, solid, placed, spots, options, title };
    let pages = match options.view {
        View::Net => vec![subject.page(views::net(&subject))],
        View::Solid => vec![subject.page(views::front_and_back(&subject))],
        View::Map => vec![subject.page(views::map(&subject))],
        View::Paper => paper::sheets(&subject)?,
    };
    match (format, &pages[..]) {
        (Format::Pdf, _) => Ok(write::pdf(title, &pages)),
        (Format::Svg, [page]) => Ok(write::svg(title, page)),
        (Format::Png, [page]) => Ok(write::png(page)),
        _ => Err(Error::Fit(format!(
            "the paper model takes {} sheets; write a .pdf file or give a smaller --size",
            pages.len()
        ))),
    }
}

impl Subject<'_> {
    fn family(&self) -> Option<Family> {
        match self.options.sums {
            Sums::None => None,
            Sums::Vertex => Some(Family::Vertex),
            Sums::Neighbor => Some(Family::Neighbor),
        }
    }

    /// Stacks the legends, the picture and the heading, from the foot of the page upward.
    fn page(&self, picture: Canvas) -> canvas::Page {
        let width = PAGE_WIDTH - 2.0 * MARGIN;
        let (low, high) = picture.bounds();
        let scale = (dvec2(width, 190.0) / (high - low)).min_element();
        let blocks = [
            (route::legend(self, width), 1.0, Align::Left),
            (sums::legend(self), 1.0, Align::Left),
            (picture, scale, Align::Centre),
            (self.heading(5.0, width), 1.0, Align::Left),
        ];
        let (mut canvas, mut top) = (Canvas::default(), MARGIN);
        for (block, scale, align) in
            blocks.into_iter().filter(|(block, ..)| !block.items.is_empty())
        {
            let x = if align == Align::Left { MARGIN } else { PAGE_WIDTH / 2.0 };
            top += canvas.add(block, scale, dvec2(x, top), align) + 9.0;
        }
        canvas::Page { size: dvec2(PAGE_WIDTH, top - 9.0 + MARGIN), canvas }
    }

    fn heading(&self, height: f64, width: f64) -> Canvas {
        const MOST_CHARACTERS: usize = 90;
        let mut shown: String = self.title.chars().take(MOST_CHARACTERS).collect();
        if shown.len() < self.title.len() {
            shown.push('…');
        }
        let (low, high) = crate::Font::caption(&shown).bounds();
        let mut heading = Canvas::default();
        heading.caption(
            &shown,
            dvec2(0.0, 0.0),
            height.min(width / (high.x - low.x)),
            Align::Left,
            Colour::INK,
        );
        heading
    }
}
