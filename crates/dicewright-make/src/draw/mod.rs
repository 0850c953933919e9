//! Pictures of a numbering. Every view is built as one kind of page, which is then written as SVG, PNG
//! or PDF.

mod canvas;
mod chart;
mod comparison;
mod discs;
mod faces;
mod notes;
mod options;
mod page;
mod paper;
mod patch;
mod route;
mod subject;
mod sums;
mod views;
mod write;

use dicewright_core::Setting::{self, Size};
use dicewright_core::{Die, FamilyName, Numbering, On, Places};

use crate::lettering::{self, Spots};
use crate::sized_shape::SizedShape;
use crate::{Art, Error, Lettering, Mark};
pub use chart::{Bar, chart};
pub use comparison::{Estimate, comparison};
use notes::Notes;
pub use options::{Format, Options, Paper, Sums, View};
use subject::Subject;

/// The bytes of a picture of a die.
pub fn draw(die: &Die, options: &Options, format: Format) -> Result<Vec<u8>, Error> {
    draw_numbering(die.numbering(), options, format)
}

/// The bytes of a picture that shows what each place is called: its name, or else its index.
pub fn draw_places(places: &Places, options: &Options, format: Format) -> Result<Vec<u8>, Error> {
    if options.family().is_some() || !options.route.is_empty() {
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
    let indices = Numbering::new(places.clone(), (0..places.count() as i64).collect());
    let indices = indices.map_err(|error| Error::Limit(error.to_string()))?;
    picture(&indices, &options, Spots::OnOwnFaces, format)
}

/// The bytes of a picture of labels on faces, vertices or edges.
pub fn draw_numbering(
    numbering: &Numbering,
    options: &Options,
    format: Format,
) -> Result<Vec<u8>, Error> {
    let is_plain = options.family().is_none() && options.route.is_empty() && !options.indices;
    let spots =
        if is_plain && options.view != View::Map { Spots::AsPlayed } else { Spots::OnOwnFaces };
    picture(numbering, options, spots, format)
}

fn check_family(places: &Places, family: FamilyName, options: &Options) -> Result<(), Error> {
    let cause = if options.lettering.symbols.is_some() {
        "symbols have no sums; draw them without".into()
    } else if places.groups(family).is_empty() {
        let (shape, on) = (places.shape().name(), places.on());
        let others = itertools::join(places.families(), ", ");
        format!("the {on} of {shape} have no {family} sums; use one of {others}")
    } else {
        return Ok(());
    };
    Err(Error::Setting(cause))
}

fn picture(
    numbering: &Numbering,
    options: &Options,
    spots: Spots,
    format: Format,
) -> Result<Vec<u8>, Error> {
    let (places, family) = (numbering.places(), options.family());
    if options.size.is_some() && options.view != View::Paper {
        return Err(Error::Setting(format!(
            "only a paper model has a size; add {} paper or leave out {Size}",
            Setting::View
        )));
    }
    family.map(|family| check_family(places, family, options)).transpose()?;
    let shape = if options.mirror { places.shape().mirrored() } else { places.shape().clone() };
    let solid = SizedShape::new(&shape, options.size)?;
    let (placed, figures) = match Die::try_from(numbering.clone()) {
        Ok(die) => {
            let die = if options.mirror { die.mirrored() } else { die };
            route::check(&die, &options.route)?;
            (lettering::place_on_whole_faces(&die, &solid, &options.lettering, spots)?, [].into())
        }
        Err(_) if options.route.is_empty() => {
            // Discs stand upright on the page, so only a paper model needs to tell 6 from 9.
            let mark =
                if options.view == View::Paper { options.lettering.mark } else { Mark::None };
            (
                vec![],
                Lettering { mark, ..options.lettering.clone() }
                    .figures(numbering.label_set(), lettering::PICTURE_TOLERANCE)?,
            )
        }
        Err(cause) => return Err(Error::Setting(format!("a route needs a die, but {cause}"))),
    };
    let title = options.title.as_deref().unwrap_or(shape.name());
    let notes = Notes::new(numbering, family, options);
    let subject = Subject {
        numbering,
        solid,
        placed,
        figures,
        spots,
        family,
        notes,
        tints: &[],
        options,
        title,
    };
    let pages = match options.view {
        View::Net => vec![page::compose(&subject, views::net(&subject))],
        View::Solid => vec![page::compose(&subject, views::front_and_back(&subject))],
        View::Map => vec![page::compose(&subject, views::map(&subject))],
        View::Paper => paper::sheets(&subject)?,
    };
    match (format, &pages[..]) {
        (Format::Pdf, _) => {
            Ok(write::pdf(title, &pages, options.view == View::Paper || options.fit_to_paper))
        }
        (Format::Svg, [page]) => Ok(write::svg(title, page)),
        (Format::Png, [page]) => Ok(write::png(page)),
        _ => Err(Error::Fit(format!(
            "the paper model takes {} sheets; write a .pdf file or give a smaller {Size}",
            pages.len()
        ))),
    }
}
