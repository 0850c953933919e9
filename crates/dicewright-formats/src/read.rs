//! The one way in: tells a file's format from its content, and hands it to that reader.

use std::io::Read;
use std::path::Path;

use dicewright_core::MAX_FACES;
use dicewright_core::Setting::Faces;

use crate::error::excerpt;
use crate::limits::MAX_LIST_BYTES;
use crate::mesh::{self, obj, off, stl};
use crate::{Design, Error, MAX_BYTES, design, list};

/// Choices that a file leaves open. Start from [`ReadOptions::default`].
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// How many faces the die has. It settles a doubtful mesh, and any other file must agree.
    pub faces: Option<usize>,
}

impl ReadOptions {
    /// The same options with [`faces`](Self::faces) set.
    pub fn with_faces(mut self, faces: Option<usize>) -> Self {
        self.faces = faces;
        self
    }
}

/// Reads a typed list, a mesh or a design file from a path.
pub fn read_path(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Design, Error> {
    let path = path.as_ref();
    let failed = |cause| Error::Read { path: path.into(), cause };
    let file = std::fs::File::open(path).map_err(failed)?;
    check_size(file.metadata().map_err(failed)?.len())?;
    let mut bytes = Vec::new();
    file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    read_bytes(&path.to_string_lossy(), &bytes, options)
}

/// Reads a typed list, a mesh, a design file or a certificate.
///
/// The content decides the format. `name` needs no extension: it names a shape that is not in the
/// catalogue, and picks the message for a file too damaged to recognise.
pub fn read_bytes(name: &str, bytes: &[u8], options: &ReadOptions) -> Result<Design, Error> {
    check_size(bytes.len() as u64)?;
    if let Some(faces) = options.faces.filter(|faces| !(4..=MAX_FACES).contains(faces)) {
        return Err(Error::Limit(format!(
            "{Faces} {faces} is outside the limits; give a number from 4 to {MAX_FACES}"
        )));
    }
    let mut design = read_any(Path::new(name), bytes, options.faces)?;
    let found = design.shape().numbered_faces();
    if let Some(wanted) = options.faces.filter(|&wanted| wanted != found) {
        return Err(Error::Format(format!(
            "the file lists {found} faces, not {wanted}; drop {Faces}, which is for meshes"
        )));
    }
    design.title = name.into();
    if !design.handedness_given {
        design
            .remarks
            .notes
            .push("handedness was not given, so this may be the die's mirror image".into());
    }
    Ok(design)
}

fn read_any(name: &Path, bytes: &[u8], faces: Option<usize>) -> Result<Design, Error> {
    let stem = name.file_stem().filter(|&stem| stem != "-");
    let stem = stem.map_or_else(|| "polyhedron".into(), |stem| excerpt(stem.display()));
    let extension = name.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let find_die = |soup| mesh::read(&stem, soup, faces);
    if stl::is_whole_binary(bytes) {
        return find_die(stl::read_binary(bytes)?);
    }
    refuse_other_formats(bytes)?;
    let (text, _, _) = encoding_rs::UTF_8.decode(bytes);
    let start = text.trim_start();
    if start.is_empty() {
        Err(Error::Format("the file is empty".into()))
    } else if start.starts_with("version https://git-lfs") {
        Err(Error::Format(
            "the file is a Git LFS pointer; run `git lfs pull` to get the real file".into(),
        ))
    } else if start.starts_with('{') {
        design::read(&text)
    } else if stl::is_ascii(start) {
        find_die(stl::read_ascii(&text)?)
    } else if text.contains('\0') {
        find_die(stl::read_binary(bytes)?)
    } else if off::has_header(&text) {
        find_die(off::read(&text)?)
    } else if obj::has_vertex(&text) {
        find_die(obj::read(&text)?)
    } else if text.len() > MAX_LIST_BYTES {
        Err(Error::Limit(format!(
            "the file is not an OFF, OBJ or STL mesh, and is past the limit of {} MB for a typed list",
            MAX_LIST_BYTES / 1_000_000
        )))
    } else {
        list::read(&stem, &text).or_else(|error| match extension.as_str() {
            "json" => design::read(&text),
            "off" => find_die(off::read(&text)?),
            "obj" | "stl" => Err(Error::Mesh(
                "the mesh has no triangles: it is empty or cut off; export it again".into(),
            )),
            _ => Err(error),
        })
    }
}

pub(crate) fn refuse_other_formats(bytes: &[u8]) -> Result<(), Error> {
    const OTHERS: [(&[u8], &str); 11] = [
        (b"PK\x03\x04", "a zip archive, such as a workbook or a 3MF model"),
        (b"\xd0\xcf\x11\xe0", "an Excel workbook"),
        (b"\x1f\x8b", "compressed with gzip"),
        (b"ply\n", "a PLY mesh"),
        (b"ply\r", "a PLY mesh"),
        (b"OFF BINARY", "in the binary form of OFF"),
        (b"BLENDER", "a Blender project"),
        (b"{\\rtf", "rich text"),
        (b"glTF", "a glTF model"),
        (b"\x89PNG", "a picture"),
        (b"%PDF", "a PDF"),
    ];
    match OTHERS.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        Some((_, kind)) => Err(Error::Format(format!(
            "the file is {kind}; save a list as CSV or text, or a mesh as STL, OBJ or OFF"
        ))),
        None => Ok(()),
    }
}

fn check_size(bytes: u64) -> Result<(), Error> {
    if bytes <= MAX_BYTES as u64 {
        return Ok(());
    }
    Err(Error::Limit(format!(
        "the file is past the limit of {} MB; export a coarser mesh, or binary STL",
        MAX_BYTES / 1_000_000
    )))
}
