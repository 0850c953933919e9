//! Where a design comes from.

use dicewright_core::{Die, Kinds, Labels, Need, Places, Setting, Shape, catalogue, notation};
use dicewright_formats::{Design, ReadOptions, Remarks, label_warnings, read_bytes, read_groups};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::builtin;
use crate::command_line::CommandLine;
use crate::error::{Error, Result};
use crate::series;
use crate::source::Source;

/// A shape, and perhaps a numbering of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct DieRequest {
    /// Its name or its file.
    pub source: Source,
    /// Labels in the order of the places, in place of any that the source has.
    pub numbers: Option<String>,
    /// How many faces a doubtful mesh has.
    pub faces: Option<usize>,
}

impl DieRequest {
    /// The shape or die as its source has it.
    pub fn new(source: Source) -> Self {
        Self { source, numbers: None, faces: None }
    }

    /// The design that it asks for.
    pub fn load(&self) -> Result<Design> {
        self.load_on(None, None)
    }

    /// As [`Self::load`], with other places than the source's own, or more families.
    pub(crate) fn load_on(&self, on: Option<Kinds>, groups: Option<&Source>) -> Result<Design> {
        let mut design = load(&self.source, self.faces)?;
        if let Some(on) = on.filter(|&on| on != design.places().on()) {
            let places = Places::new(design.shape().clone(), on)?;
            design = design.cleared(places);
        }
        if groups.is_some() {
            let places = with_groups(design.places().clone(), groups, &mut design.remarks)?;
            design = design.regrouped(places)?;
        }
        match &self.numbers {
            Some(numbers) => renumbered(design, numbers),
            None => Ok(design),
        }
    }

    /// A design with its shape. The atlas is never read for this.
    pub(crate) fn shape(&self) -> Result<Design> {
        let Source::Name(name) = &self.source else { return load(&self.source, self.faces) };
        let name = builtin::plain(name);
        let name = builtin::split(&name).map_or(name.as_str(), |(_, shape)| shape);
        let mut design = by_name(name, self.faces)?;
        design.remarks.notes.extend(rounder_shape(name, design.shape()));
        design.remarks.notes.extend(series::extra_symmetry(design.shape()));
        Ok(design)
    }

    pub(crate) fn command_line(&self, command: &str) -> CommandLine {
        let line = CommandLine::new(command).word(&self.source);
        line.flag("numbers", &self.numbers).flag("faces", self.faces)
    }
}

/// The design that a name or a file gives.
pub(crate) fn load(source: &Source, faces: Option<usize>) -> Result<Design> {
    if let Source::Name(name) = source {
        return by_name(name, faces);
    }
    let options = ReadOptions::default().with_faces(faces);
    let mut design = read_bytes(&source.to_string(), &source.content()?, &options)
        .map_err(|error| Error::within(source.title(), error))?;
    design.title = source.title();
    Ok(design)
}

fn by_name(name: &str, faces: Option<usize>) -> Result<Design> {
    let (mut design, title) = match builtin::named(name)? {
        Some(known) => (Design::of(known.die()?), known.name),
        // A coin has only one numbering.
        None => match catalogue::shape(name)? {
            coin if coin.numbered_faces() == 2 => {
                (Design::of(Die::new(coin, vec![1, 2])?), builtin::plain(name))
            }
            shape => (Design::blank(shape), builtin::plain(name)),
        },
    };
    design.title = title;
    match (faces, design.shape().numbered_faces()) {
        (Some(wanted), count) if wanted != count => Err(Error::new(format!(
            "{name} has {count} faces, not {wanted}; drop {}, which is for meshes",
            Setting::Faces
        ))),
        _ => Ok(design),
    }
}

/// The places with the families of any groups file, which win over those of the same name.
pub(crate) fn with_groups(
    places: Places,
    groups: Option<&Source>,
    remarks: &mut Remarks,
) -> Result<Places> {
    let Some(file) = groups else { return Ok(places) };
    let read = read_groups(places, &file.content()?).map_err(|e| Error::within(file.title(), e))?;
    remarks.notes.extend(read.notes.iter().map(|note| format!("{}: {note}", file.title())));
    Ok(read.places)
}

/// A list of numbers or of symbols, in its order and as a set.
pub(crate) fn labels(setting: Setting, text: &str) -> Result<(Vec<i64>, Labels)> {
    notation::labels_or_symbols(text).map_err(|error| Error::within(setting, error))
}

/// Whether a list counts symbols, as `hit:3,miss` does, and so says nothing of which face has which.
pub(crate) fn is_mix(list: &str) -> bool {
    let entries = list.split([',', ';']).filter(|entry| !entry.trim().is_empty()).count();
    let is_counted =
        |(all, set): (Vec<i64>, Labels)| set.symbols().is_some() && all.len() > entries;
    list.contains(':') && labels(Setting::Numbers, list).is_ok_and(is_counted)
}

pub(crate) fn renumbered(mut design: Design, numbers: &str) -> Result<Design> {
    let (labels, set) = labels(Setting::Numbers, numbers)?;
    let old_warnings = design.labels().map(label_warnings).unwrap_or_default();
    design.remarks.warnings.retain(|warning| !old_warnings.contains(warning));
    if set.symbols().is_none() {
        design.remarks.warnings.extend(label_warnings(&labels));
    }
    let die = Die::new(design.places().clone(), labels)?.drawn_from(set)?;
    Ok(design.numbered(die))
}

/// Its numbering or, for work that any will do for, its first labels in order.
pub(crate) fn any_numbering(design: &Design) -> Result<Die> {
    let (places, labels) = (design.places(), design.problem().labels());
    let in_order = || {
        let first = labels.values()[..places.count()].to_vec();
        Ok(Die::new(places.clone(), first)?.drawn_from(labels.clone())?)
    };
    design.die().cloned().map_or_else(in_order, Ok)
}

/// Adds a note if it is a die whose faces are not all alike, for a report that is about rolling it.
pub(crate) fn with_fairness(mut design: Design) -> Design {
    if design.problem().has(&[Need::Faces]) && !design.shape().is_fair() {
        let spread = spread(design.shape()).unwrap_or("its faces are not all alike".into());
        design.remarks.notes.push(format!("the shape is not fair by symmetry: {spread}"));
    }
    design
}

fn spread(shape: &Shape) -> Option<String> {
    let angles = &shape.geometry()?.solid_angles()[..shape.numbered_faces()];
    let (least, most) = angles.iter().copied().minmax().into_option()?;
    let mean = angles.iter().sum::<f64>() / angles.len() as f64;
    Some(format!(
        "its faces' solid angles run from {least:.4} to {most:.4} sr, a spread of {:.2}% of their mean",
        100.0 * (most - least) / mean
    ))
}

/// A large `dN` is two cones of thin faces, which is seldom what was meant.
fn rounder_shape(name: &str, shape: &Shape) -> Option<String> {
    let faces = shape.face_count();
    let is_two_cones = name == format!("d{faces}") && builtin::alias(shape.name()).is_none();
    (is_two_cones && (32..=240).contains(&faces)).then(|| {
        format!(
            "{name} is {}, which is fair but has very narrow faces; for a rounded die, use sphere-{faces}",
            shape.name()
        )
    })
}
