//! Saying how a mesh was understood, and what is doubtful.

use dicewright_core::MAX_FACES;
use dicewright_core::Setting::Faces;

use super::landing::{CLEAR_GAP, Choice};
use super::recognise::{Recognised, SNAP};
use crate::Design;

/// A catalogue solid that is this much out of true gets a warning, unless rounding explains it.
const SLIGHT_SQUASH: f64 = 0.003;
const SLIGHT_MISFIT: f64 = SNAP / 2.0;

/// `is_settled` is whether the user gave the number of faces.
pub(super) fn add(design: &mut Design, choice: &Choice, rounding: f64, is_settled: bool) {
    let Choice { candidate, recognised, rival, is_mostly_bevels } = choice;
    let count = candidate.face_count();
    match recognised {
        Some(recognised) => {
            design.remarks.notes.push(format!("found {count} faces: {}", name(recognised)));
            design.remarks.warnings.extend(flaw(recognised, rounding));
        }
        None if design.shape().has_bare_faces() => design.remarks.notes.push(format!(
            "found {} long faces, and took the ends for bare; {Faces} {count} numbers them all",
            design.shape().numbered_faces()
        )),
        None => design
            .remarks
            .notes
            .push(format!("found {count} faces, which match no catalogue solid")),
    }
    let mut say = |is_doubtful: bool, line: String, all: usize| {
        let can_ask = all <= MAX_FACES && !is_settled;
        let line = if can_ask { format!("{line}; {Faces} {all} counts them all") } else { line };
        if is_doubtful && !is_settled {
            design.remarks.warnings.push(line)
        } else {
            design.remarks.notes.push(line)
        }
    };
    let kept = candidate.folds.map_or(count, |folds| folds.pieces);
    if let Some(bevels) = candidate.bevels {
        let most = if *is_mostly_bevels { ", most of the surface," } else { "" };
        let line =
            format!("{} smaller facets{most} were taken for bevels or rounding", bevels.count);
        // Two small faces may as well be the ends of a long solid as its blunted tips.
        say(
            bevels.gap < CLEAR_GAP || bevels.count <= 2 || *is_mostly_bevels,
            line,
            kept + bevels.count,
        );
    }
    if let Some(folds) = candidate.folds {
        let bend = of_radius(folds.bend);
        let line =
            format!("{kept} facets were joined into faces that are out of flat by up to {bend}");
        say(folds.bend > SNAP, line, kept);
    }
    if let Some(rival) = rival {
        let doubt = match rival.folds {
            None => "much smaller than the rest; if they are bevels",
            Some(_) => "nearly level with a neighbor; if they are parts of bent faces",
        };
        design
            .remarks
            .warnings
            .push(format!("some faces are {doubt}, give {Faces} {}", rival.face_count()));
    }
}

fn name(Recognised { shape, fit }: &Recognised) -> String {
    let form = if fit.map.mirrors() { "mirror image of the " } else { "" };
    let stretch = if fit.stretch == 1.0 {
        String::new()
    } else {
        format!(", at {:.3} times the catalogue's height", fit.stretch)
    };
    format!("the {form}{}{stretch}, to within {}", shape.name(), of_radius(fit.misfit))
}

/// What the exact solid hides of the mesh.
fn flaw(Recognised { fit, .. }: &Recognised, rounding: f64) -> Option<String> {
    let noise = 4.0 * rounding;
    // A squash moves no vertex by more than its own size, so a larger misfit has another cause.
    let flaw = if fit.misfit <= SNAP.min(fit.squash) && fit.squash > SLIGHT_SQUASH.max(noise) {
        format!("the mesh is {:.1}% shorter along one axis than along another", 100.0 * fit.squash)
    } else if fit.misfit > SLIGHT_MISFIT.max(noise).min(SNAP) {
        format!("a vertex is out of place by {}", of_radius(fit.misfit))
    } else {
        return None;
    };
    Some(format!("{flaw}; the exact solid is used instead"))
}

fn of_radius(share: f64) -> String {
    format!("{:.1}% of the radius", (share * 1e3).ceil().max(1.0) / 10.0)
}
