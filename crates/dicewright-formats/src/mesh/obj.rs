//! Wavefront OBJ, through `tobj`.

use glam::DVec3;
use itertools::Itertools;

use super::{Soup, check_triangle_count, check_vertex_count, content_lines, damaged, point};
use crate::Error;

pub(crate) fn has_vertex(text: &str) -> bool {
    content_lines(text).any(|(_, line)| {
        let mut words = line.split_whitespace();
        // A decimal comma is a fault of the file, which the reader will name.
        let is_coordinate = |word: &str| word.replacen(',', ".", 1).parse::<f64>().is_ok();
        words.next() == Some("v")
            && words.next().is_some_and(|x| !x.ends_with(',') && is_coordinate(x))
    })
}

pub(crate) fn read(text: &str) -> Result<Soup, Error> {
    let options = tobj::LoadOptions {
        triangulate: true,
        ignore_points: true,
        ignore_lines: true,
        ..Default::default()
    };
    let no_materials = |_: &_| Err(tobj::LoadError::OpenFileFailed);
    let (models, _) =
        tobj::load_obj_buf(&mut geometry_only(text)?.as_bytes(), &options, no_materials)
            .map_err(|error| damaged(format!("the OBJ file is damaged or cut off ({error})")))?;
    let mut soup = Soup::default();
    for tobj::Model { mesh, .. } in models {
        let offset = soup.points.len() as u32;
        soup.points.extend(mesh.positions.chunks_exact(3).map(DVec3::from_slice));
        let corners = mesh.indices.iter().map(|vertex| vertex + offset);
        soup.triangles.extend(corners.tuples().map(|(a, b, c)| [a, b, c]));
    }
    Ok(soup)
}

/// The positions and faces alone, within the limits. `tobj` would stop at a comment after a
/// statement, or at a colour, normal or material that it dislikes.
fn geometry_only(text: &str) -> Result<String, Error> {
    let (mut kept, mut vertices, mut triangles) = (String::new(), 0, 0);
    let mut continues_face = false;
    for (line, statement) in content_lines(text) {
        let mut words = statement.trim_end_matches('\\').split_whitespace();
        let is_new = !continues_face;
        let keyword = if is_new { words.next() } else { Some("f") };
        continues_face = keyword == Some("f") && statement.ends_with('\\');
        match keyword {
            Some("v") => {
                point(line, words.clone())?;
                vertices += 1;
                kept += "\nv";
                kept.extend(words.take(3).flat_map(|word| [" ", word]));
            }
            Some("f") => {
                triangles += words.clone().count().saturating_sub(if is_new { 2 } else { 0 });
                kept += if is_new { "\nf" } else { "" };
                kept.extend(words.flat_map(|word| [" ", word.split('/').next().unwrap_or(word)]));
            }
            _ => {}
        }
        check_vertex_count(vertices)?;
        check_triangle_count(triangles)?;
    }
    Ok(kept)
}
