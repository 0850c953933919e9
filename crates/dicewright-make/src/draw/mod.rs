//! Pictures of a numbering. Every view is built as one kind of page, which is then written as SVG, PNG
//! or PDF.

mod canvas;
mod chart;
mod comparison;
mod discs;
mod drawing;
mod faces;
mod handout;
mod notes;
mod options;
mod page;
mod paper;
mod patch;
mod proof;
mod route;
mod sums;
mod views;
mod write;

use dicewright_core::Setting::{self, Size};
use dicewright_core::{Die, Need, On, Places};

use crate::lettering::{self, Spots};
use crate::sized_shape::SizedShape;
use crate::{Art, Error, Lettering, Mark, model};
pub use chart::{Bar, Chart};
pub use comparison::Estimate;
use drawing::Drawing;
pub use handout::Handout;
use notes::Notes;
pub use options::{Format, Options, Paper, View};
pub use proof::faces;
use write::Use;
pub(crate) use write::texture;

/// The bytes of a picture of a numbering.
pub fn draw(die: &Die, options: &Options, format: Format) -> Result<Vec<u8>, Error> {
    let is_plain = options.sums.is_none() && options.route.is_empty() && !options.indices;
    let spots =
        if is_plain && options.view != View::Map { Spots::AsPlayed } else { Spots::OnOwnFaces };
    picture(die, options, spots, format)
}

/// The bytes of a picture that shows what each place is called: its name, or else its index.
pub fn draw_places(places: &Places, options: &Options, format: Format) -> Result<Vec<u8>, Error> {
    if options.sums.is_some() || !options.route.is_empty() {
        return Err(Error::Setting(format!(
            "sums and routes need a numbering; give one with {}",
            Setting::Numbers
        )));
    }
    let names = places.shape().face_names().filter(|_| places.on() == On::Faces);
    let art = (0..)
        .zip(names.unwrap_or_default())
        .take(places.count())
        .map(|(at, name)| (at, Art::Text(name.clone())));
    let Lettering { font, mark, .. } = options.lettering.clone();
    let lettering = Lettering { font, mark, art: art.collect(), ..Lettering::default() };
    let title = format!("{}: its {}", places.shape().name(), places.on());
    let title = options.title.clone().or(Some(title));
    let options = Options { lettering, title, indices: false, ..options.clone() };
    let indices = Die::new(places.clone(), (0..places.count() as i64).collect())?;
    picture(&indices, &options, Spots::OnOwnFaces, format)
}

/// The bytes of [`View::Faces`], for a die with the depth and the edges of `body`.
pub fn as_faces(
    die: &Die,
    options: &Options,
    body: model::Options,
    format: Format,
) -> Result<Vec<u8>, Error> {
    die.check("a sheet of faces", &[Need::Faces])?;
    if options.sums.is_some() || !options.route.is_empty() {
        return Err(Error::Setting(format!(
            "the faces are shown as they are made; for sums or a route, give another {}",
            Setting::View
        )));
    }
    let Options { size, mirror, lettering, title, .. } = options.clone();
    let body = model::Options { size, mirror, lettering, title, ..body };
    faces(
        options.title.as_deref().unwrap_or(die.shape().name()),
        &[(die, &body)],
        options.paper,
        format,
    )
}

fn picture(die: &Die, options: &Options, spots: Spots, format: Format) -> Result<Vec<u8>, Error> {
    let (places, family) = (die.places(), options.sums.map(|sums| sums.family));
    if options.view == View::Faces {
        return as_faces(die, options, model::Options::default(), format);
    } else if options.size.is_some() && options.view != View::Paper {
        return Err(Error::Setting(format!(
            "only a paper model and the faces have a size; add {} paper or faces, or leave out {Size}",
            Setting::View
        )));
    }
    if let Some(family) = family {
        die.check("a picture of sums", &[Need::Numbers])?;
        places.check_family(family)?;
    }
    if !options.route.is_empty() {
        die.check("a route", &[Need::Faces])?;
    }
    let shape = if options.mirror { places.shape().mirrored() } else { places.shape().clone() };
    let solid = SizedShape::new(&shape, options.size)?;
    let (placed, figures) = if die.has(&[Need::Faces]) {
        let die = if options.mirror { die.mirrored() } else { die.clone() };
        route::check(&die, &options.route)?;
        (lettering::place_on_whole_faces(&die, &solid, &options.lettering, spots)?, [].into())
    } else {
        // Discs stand upright on the page, so only a paper model needs to tell 6 from 9.
        let mark = if options.view == View::Paper { options.lettering.mark } else { Mark::None };
        let lettering = Lettering { mark, ..options.lettering.clone() };
        (
            vec![],
            lettering.figures(&die.labels_shown(), lettering::PICTURE_TOLERANCE, |_| {
                Default::default()
            })?,
        )
    };
    let title = options.title.as_deref().unwrap_or(shape.name());
    let notes = Notes::new(die, options);
    let drawing = Drawing { die, solid, placed, figures, spots, notes, tints: &[], options, title };
    let pages = match options.view {
        View::Net => vec![page::compose(&drawing, views::net(&drawing))],
        View::Solid => vec![page::compose(&drawing, views::front_and_back(&drawing))],
        View::Map => vec![page::compose(&drawing, views::map(&drawing))],
        View::Paper | View::Faces => paper::sheets(&drawing)?,
    };
    match (format, &pages[..]) {
        (Format::Pdf, _) => {
            let is_sheet = options.view == View::Paper || options.fit_to_paper;
            Ok(write::pdf(title, &pages, if is_sheet { Use::TrueSize } else { Use::Reading }))
        }
        (Format::Svg, [page]) => Ok(write::svg(title, page)),
        (Format::Png, [page]) => Ok(write::png(page)),
        _ => Err(Error::Fit(format!(
            "the paper model takes {} sheets; write a .pdf file or give a smaller {Size}",
            pages.len()
        ))),
    }
}
