//! Meshes: from a file's triangles to the polyhedron whose faces the die lands on.
//!
//! A die rests on its convex hull, so engraving plays no part; any deeper concavity is refused. The hull's triangles are gathered
//! into flat facets, and the large facets are extended until they meet in sharp edges. Every
//! length here is a share of the mesh's radius.

mod candidates;
mod concavity;
mod ends;
mod facets;
mod hull;
mod landing;
mod lines;
pub(crate) mod obj;
pub(crate) mod off;
mod overlay;
mod polyhedron;
mod precision;
mod recognise;
mod remarks;
mod soup;
pub(crate) mod stl;
mod surface;

use dicewright_core::Setting::Faces;
use dicewright_core::{Shape, catalogue};
use itertools::Itertools;

use crate::{Design, Error};
use hull::Hull;
use landing::{Choice, Divisions};
use overlay::Overlay;
use soup::Soup;

pub(crate) fn read(name: &str, soup: Soup, faces: Option<usize>) -> Result<Design, Error> {
    let soup = surface::prepare(soup)?;
    let hull = Hull::of(&soup.points).ok_or_else(surface::flat)?;
    let divisions = Divisions::of(&hull);
    let die = |faces| die(name, &soup, &hull, &divisions, faces);
    // A crystal's ends are not counted among its faces, unless the user counts them.
    let as_crystal = |count| {
        die(None).ok().filter(|found| {
            found.shape().has_bare_faces() && found.shape().numbered_faces() == count
        })
    };
    faces
        .filter(|&count| catalogue::shape(&format!("crystal-{count}")).is_ok())
        .and_then(as_crystal)
        .map_or_else(|| die(faces), Ok)
}

fn die(
    name: &str,
    soup: &Soup,
    hull: &Hull,
    divisions: &Divisions,
    faces: Option<usize>,
) -> Result<Design, Error> {
    let choice = landing::choose(hull, divisions, faces)?;
    let Choice { candidate, recognised, .. } = &choice;
    let (shape, name, precision) = match recognised {
        Some(recognised) => (&recognised.shape, recognised.shape.name(), 0.0),
        None => (&candidate.shape, name, precision::of_fitted(candidate, soup.rounding)),
    };
    let order = file_order(soup, &candidate.shape);
    let vertices = shape.geometry().map_or_else(Vec::new, |geometry| geometry.vertices().into());
    let ordered = order.iter().map(|&face| shape.faces()[face].clone()).collect();
    let shape = Shape::new(name, vertices, ordered).map_err(|e| Error::Mesh(e.to_string()))?;
    let shape = shape.with_precision(precision);
    let with_ends = (faces.is_none() && recognised.is_none()).then(|| ends::with_bare_ends(&shape));
    let mut design = Design::blank(with_ends.flatten().unwrap_or(shape));
    remarks::add(&mut design, &choice, soup.rounding, faces.is_some());
    if let Some(concavity) = concavity::find(soup, divisions.base(), &choice) {
        let (cause, count) = (format!("the mesh is not convex: {concavity}"), order.len());
        if faces.is_none() {
            return Err(Error::Mesh(format!(
                "{cause}; export a plain, solid die, or give {Faces} {count} to number its convex hull"
            )));
        }
        design.remarks.warnings.push(format!("{cause}; these are the faces of its convex hull"));
    }
    Ok(design)
}

/// The faces in the order that the file reaches them.
fn file_order(soup: &Soup, shape: &Shape) -> Vec<usize> {
    let Some(mut overlay) = Overlay::new(shape) else { return Vec::new() };
    let centres = soup.triangles.iter().map(|&t| soup.corners(t).iter().sum::<glam::DVec3>() / 3.0);
    let reached = centres.map(|centre| overlay.over(centre).0).dedup();
    reached.chain(0..shape.face_count()).unique().collect()
}
