//! ASCII and binary STL, through `stl_io`.

use std::io::Cursor;

use glam::Vec3;

use super::{Soup, check_triangle_count, content_lines, damaged, point};
use crate::error::excerpt;
use crate::{Error, MAX_TRIANGLES};

/// A binary file has an 80-byte comment, a 4-byte count, and 50 bytes for each triangle.
const COMMENT: usize = 80;
const HEADER: usize = 84;
const RECORD: usize = 50;

/// How many triangles a binary file says that it has, and how many it has room for.
fn counts(bytes: &[u8]) -> Option<(usize, usize)> {
    let stated = u32::from_le_bytes(*bytes.get(COMMENT..)?.first_chunk()?);
    Some((stated as usize, (bytes.len() - HEADER) / RECORD))
}

/// The length is the only sure sign, as the comment of a binary file may start with "solid".
pub(crate) fn is_whole_binary(bytes: &[u8]) -> bool {
    counts(bytes).is_some_and(|(stated, present)| stated == present)
}

pub(crate) fn is_ascii(text: &str) -> bool {
    let mut lines = content_lines(text).map(|(_, line)| line);
    lines.next().is_some_and(|line| starts_with(line, "solid"))
        && lines
            .next()
            .is_some_and(|line| starts_with(line, "facet") || starts_with(line, "endsolid"))
}

fn starts_with(line: &str, keyword: &str) -> bool {
    line.get(..keyword.len()).is_some_and(|start| start.eq_ignore_ascii_case(keyword))
}

pub(crate) fn read_binary(bytes: &[u8]) -> Result<Soup, Error> {
    let Some((stated, present)) = counts(bytes) else {
        return Err(Error::Format(
            "the file is not text, and is too short for a binary STL: it may be cut off".into(),
        ));
    };
    check_triangle_count(stated.min(present))?;
    if stated > MAX_TRIANGLES && present < stated {
        return Err(Error::Format(format!(
            "the file has NUL bytes, so it is not text, and it is not a binary STL within the limit of {MAX_TRIANGLES} triangles; save a list as UTF-8"
        )));
    }
    if present < stated {
        return Err(damaged(format!(
            "the file is not text, and as a binary STL it is cut off after {present} of {stated} triangles"
        )));
    }
    // `stl_io` takes any file that starts with "solid " for ASCII.
    collect(&[&[0; COMMENT], &bytes[COMMENT..]].concat())
}

/// `stl_io` wants one named solid in lower case with finite normals, so it is given just that.
pub(crate) fn read_ascii(text: &str) -> Result<Soup, Error> {
    let (mut plain, mut triangles, mut ended) = (String::from("solid die\n"), 0, false);
    for (_, statement) in content_lines(text) {
        ended = starts_with(statement, "endsolid");
        if starts_with(statement, "facet") {
            triangles += 1;
            check_triangle_count(triangles)?;
            plain += "facet normal 0 0 0\n";
        } else if !(ended || starts_with(statement, "solid") || starts_with(statement, "color")) {
            plain.extend([statement, "\n"]);
        }
    }
    if !ended {
        return Err(damaged("the STL file is cut off before 'endsolid'"));
    }
    plain.make_ascii_lowercase();
    collect((plain + "endsolid\n").as_bytes()).map_err(|error| {
        // A bad coordinate is better named by its line.
        let mut vertices = content_lines(text).filter(|(_, text)| starts_with(text, "vertex"));
        let fault =
            vertices.find_map(|(line, text)| point(line, text.split_whitespace().skip(1)).err());
        fault.unwrap_or(error)
    })
}

fn collect(bytes: &[u8]) -> Result<Soup, Error> {
    let (mut cursor, mut soup) = (Cursor::new(bytes), Soup::default());
    let fault = |done: usize, error: std::io::Error| {
        damaged(format!("the STL file is damaged at triangle {} ({})", done + 1, excerpt(error)))
    };
    for triangle in stl_io::create_stl_reader(&mut cursor).map_err(|error| fault(0, error))? {
        let triangle = triangle.map_err(|error| fault(soup.triangles.len(), error))?;
        let first = soup.points.len() as u32;
        soup.points.extend(triangle.vertices.map(|vertex| Vec3::from(vertex.0).as_dvec3()));
        soup.triangles.push([first, first + 1, first + 2]);
    }
    Ok(soup)
}
