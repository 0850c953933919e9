//! Meshes: from a file's triangles to the polyhedron whose faces the die lands on.
//!
//! A die rests on its convex hull, so engraving plays no part. The hull's triangles are gathered
//! into flat facets, and the large facets are extended until they meet in sharp edges. Every
//! length here is a share of the mesh's radius.

mod facets;
mod hull;
mod landing;
pub(crate) mod obj;
pub(crate) mod off;
mod readings;
mod solid;
pub(crate) mod stl;
mod surface;

use dicewright_core::Shape;
use glam::DVec3;
use itertools::Itertools;

use crate::{Error, Loaded, MAX_TRIANGLES};
use hull::Hull;

/// A file's triangles, in any winding, with vertices that may be repeated.
#[derive(Default)]
pub(crate) struct Soup {
    points: Vec<DVec3>,
    triangles: Vec<[u32; 3]>,
}

impl Soup {
    /// Adds a polygon. The points and lines that some programs list among the faces add nothing.
    fn add_polygon(&mut self, corners: &[u32]) -> Result<(), Error> {
        check_triangle_count(self.triangles.len() + corners.len().saturating_sub(2))?;
        let fan = corners.iter().skip(1).tuple_windows().map(|(&b, &c)| [corners[0], b, c]);
        self.triangles.extend(fan);
        Ok(())
    }

    fn corners(&self, triangle: [u32; 3]) -> [DVec3; 3] {
        triangle.map(|vertex| self.points[vertex as usize])
    }
}

pub(crate) fn read(name: &str, soup: Soup, faces: Option<usize>) -> Result<Loaded, Error> {
    let soup = surface::prepare(soup)?;
    let hull = Hull::of(&soup.points).ok_or_else(surface::flat)?;
    let found = landing::find(&hull, faces)?;
    let (order, touching) = file_order(&soup, &found.measured);
    let vertices = found.shape.geometry().map_or_else(Vec::new, |solid| solid.vertices().into());
    let ordered = order.iter().map(|&face| found.shape.faces()[face].clone()).collect();
    let name = if found.in_catalogue { found.shape.name() } else { name };
    let shape = Shape::new(name, vertices, ordered).map_err(|e| Error::Mesh(e.to_string()))?;
    let mut warnings = found.warnings;
    if touching < hull.area() / 4.0 {
        warnings.push("the mesh is far from convex; these are the faces of its convex hull".into());
    }
    Ok(Loaded { notes: found.notes, warnings, ..Loaded::blank(shape) })
}

/// The faces in the order that the file reaches them, and the mesh's area close to their planes.
fn file_order(soup: &Soup, shape: &Shape) -> (Vec<usize>, f64) {
    let Some(geometry) = shape.geometry() else { return (Vec::new(), 0.0) };
    let centre = DVec3::from(geometry.centre());
    let planes = geometry.normals().iter().zip(geometry.face_centres());
    let poles = planes
        .map(|(&n, &on)| DVec3::from(n) / (DVec3::from(on) - centre).dot(n.into()))
        .collect_vec();
    let (mut first_reached, mut touching, mut face) = (vec![usize::MAX; poles.len()], 0.0, 0);
    for (index, &triangle) in soup.triangles.iter().enumerate() {
        let [a, b, c] = soup.corners(triangle);
        let height = |face: usize| poles[face].dot((a + b + c) / 3.0 - centre);
        // On a convex shape, climbing from neighbor to neighbor finds the face over a point.
        while let Some(&next) = shape.neighbors(face).iter().find(|&&n| height(n) > height(face)) {
            face = next;
        }
        first_reached[face] = first_reached[face].min(index);
        if height(face) > 0.85 {
            touching += (b - a).cross(c - a).length() / 2.0;
        }
    }
    ((0..poles.len()).sorted_by_key(|&face| first_reached[face]).collect(), touching)
}

fn check_triangle_count(count: usize) -> Result<(), Error> {
    if count <= MAX_TRIANGLES {
        return Ok(());
    }
    Err(Error::Limit(format!(
        "the mesh is past the limit of {MAX_TRIANGLES} triangles; export a coarser one"
    )))
}

fn check_vertex_count(count: usize) -> Result<(), Error> {
    check_triangle_count(count.div_ceil(3))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Mesh(format!("{cause}; export the mesh again"))
}

/// The lines that are not empty once `#` comments are removed, with their numbers from 1.
fn content_lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = crate::read::lines(text);
    let bare = lines.map(|line| line.split_once('#').map_or(line, |(before, _)| before).trim());
    (1..).zip(bare).filter(|(_, line)| !line.is_empty())
}

/// A point from the first three words. Colours and the like may follow.
fn point<'a>(line: usize, mut words: impl Iterator<Item = &'a str>) -> Result<DVec3, Error> {
    let mut coordinate = || {
        let word = words.next().ok_or_else(|| {
            damaged(format!("line {line}: a vertex is cut off before its third coordinate"))
        })?;
        word.parse().ok().filter(|x: &f64| x.is_finite()).ok_or_else(|| {
            let word = crate::error::excerpt(word);
            let fault = if word.contains(',') {
                "has a comma for its decimal point"
            } else {
                "is not a finite number"
            };
            damaged(format!("line {line}: the coordinate '{word}' {fault}"))
        })
    };
    Ok(DVec3::new(coordinate()?, coordinate()?, coordinate()?))
}
