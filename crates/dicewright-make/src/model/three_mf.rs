//! 3MF files, with what each slicer needs in order to give an inlay its own filament.

use std::io::{self, Cursor, Write};

use glam::Vec2;
use itertools::Itertools;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::mesh::Mesh;
use super::options::Slicer;
use crate::{Colour, xml};

/// OrcaSlicer and Bambu Studio read PrusaSlicer's volumes only if the application names it.
const APPLICATION_WITH_VOLUMES: &str = "dicewright, with volumes for PrusaSlicer";

const PARTS: [&str; 2] = ["die", "numerals"];

const CONTENT_TYPES: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
<Default Extension="config" ContentType="application/xml"/>
</Types>"#;

const RELATIONSHIPS: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="model" Target="/3D/3dmodel.model" Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>"#;

pub(super) struct Object<'a> {
    pub(super) name: &'a str,
    pub(super) die: &'a Mesh,
    pub(super) inlay: Option<&'a Mesh>,
    /// Of the body and of the labels.
    pub(super) colours: [Colour; 2],
}

/// An object as XML.
struct Written {
    id: usize,
    /// How far it has still to be moved to its place on the bed.
    shift: Vec2,
    resources: String,
    /// Its entry in the slicer's own file.
    config: String,
}

/// Each object comes with the place of its corner on the bed.
pub(super) fn write(title: &str, objects: &[(Object, Vec2)], slicer: Slicer) -> Vec<u8> {
    let palettes = objects.iter().map(|(object, _)| object.colours).unique().collect_vec();
    let base = |(part, colour)| format!(r#"<base name="{part}" displaycolor="{colour}"/>"#);
    let materials =
        palettes.iter().flat_map(|&colours| PARTS.into_iter().zip(colours)).map(base).join("");
    let written = objects.iter().zip((2..).step_by(3)).map(|(&(ref object, place), id)| {
        let name = xml::escape(object.name);
        let material = 2 * palettes.iter().position(|&own| own == object.colours).unwrap_or(0);
        match object.inlay {
            None => Written {
                id,
                shift: place,
                resources: mesh_object(id, &name, material, "", &[object.die], Vec2::ZERO),
                config: String::new(),
            },
            Some(inlay) if slicer == Slicer::Prusa => {
                as_volumes(id, &name, material, [object.die, inlay], place)
            }
            Some(inlay) => as_components(id, &name, material, [object.die, inlay], place),
        }
    });
    let written = written.collect_vec();
    let resources = written.iter().map(|object| &object.resources).join("\n");
    let item = |Written { id, shift: Vec2 { x, y }, .. }: &Written| {
        format!(r#"<item objectid="{id}" transform="1 0 0 0 1 0 0 0 1 {x} {y} 0"/>"#)
    };
    let (items, title) = (written.iter().map(item).join(""), xml::escape(title));
    let entries = written.iter().map(|object| &object.config).join("");
    let has_volumes = slicer == Slicer::Prusa && !entries.is_empty();
    let application = if has_volumes { APPLICATION_WITH_VOLUMES } else { "dicewright" };
    let model = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<model unit="millimeter" xml:lang="en-US" xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02" xmlns:cura="http://software.ultimaker.com/xml/cura/3mf/2015/10">
<metadata name="Title">{title}</metadata>
<metadata name="Application">{application}</metadata>
<resources>
<basematerials id="1">{materials}</basematerials>
{resources}
</resources>
<build>{items}</build>
</model>"#
    );
    let config =
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<config>\n{entries}</config>");
    let mut files = vec![
        ("[Content_Types].xml", CONTENT_TYPES),
        ("_rels/.rels", RELATIONSHIPS),
        ("3D/3dmodel.model", &model),
    ];
    match slicer {
        _ if entries.is_empty() => {}
        Slicer::Prusa => files.push(("Metadata/Slic3r_PE_model.config", &config)),
        Slicer::Orca | Slicer::Cura => files.push(("Metadata/model_settings.config", &config)),
    }
    zip(&files).expect("writing to memory cannot fail")
}

/// Two meshes as parts of one object. Cura reads a part's filament from the mesh, counting from 0,
/// and OrcaSlicer from its own file, counting from 1.
fn as_components(
    id: usize,
    name: &str,
    material: usize,
    meshes: [&Mesh; 2],
    place: Vec2,
) -> Written {
    let (mut resources, mut components, mut parts) = (String::new(), String::new(), String::new());
    for (index, (part, mesh)) in PARTS.into_iter().zip(meshes).enumerate() {
        let (id, extruder) = (id + index, index + 1);
        let for_cura = format!(
            r#"<metadatagroup><metadata name="cura:extruder_nr">{index}</metadata></metadatagroup>"#
        );
        resources += &mesh_object(id, part, material + index, &for_cura, &[mesh], Vec2::ZERO);
        components += &format!(r#"<component objectid="{id}"/>"#);
        parts += &format!(
            r#"<part id="{id}" subtype="normal_part"><metadata key="name" value="{part}"/><metadata key="extruder" value="{extruder}"/></part>"#
        );
    }
    let id = id + 2;
    resources += &format!(
        r#"<object id="{id}" type="model" name="{name}"><components>{components}</components></object>"#
    );
    let config =
        format!(r#"<object id="{id}"><metadata key="name" value="{name}"/>{parts}</object>"#);
    Written { id, shift: place, resources, config }
}

/// One mesh, which PrusaSlicer's own file divides into runs of triangles.
fn as_volumes(id: usize, name: &str, material: usize, meshes: [&Mesh; 2], place: Vec2) -> Written {
    let (mut volumes, mut first) = (String::new(), 0);
    for ((part, mesh), extruder) in PARTS.into_iter().zip(meshes).zip(1..) {
        let last = first + mesh.triangles.len() - 1;
        volumes += &format!(
            r#"<volume firstid="{first}" lastid="{last}"><metadata type="volume" key="name" value="{part}"/><metadata type="volume" key="extruder" value="{extruder}"/></volume>"#
        );
        first = last + 1;
    }
    let config = format!(
        r#"<object id="{id}" instances_count="1"><metadata type="object" key="name" value="{name}"/>{volumes}</object>"#
    );
    // These importers move only the first volume by the item's transform, so the mesh is moved.
    let resources = mesh_object(id, name, material, "", &meshes, place);
    Written { id, shift: Vec2::ZERO, resources, config }
}

/// The meshes take the materials in turn, from `material`.
fn mesh_object(
    id: usize,
    name: &str,
    material: usize,
    metadata: &str,
    meshes: &[&Mesh],
    shift: Vec2,
) -> String {
    let (mut vertices, mut triangles, mut offset) = (String::new(), String::new(), 0);
    for (mesh, own) in meshes.iter().zip(material..) {
        vertices.extend(mesh.vertices.iter().map(|[x, y, z]| {
            format!("<vertex x=\"{}\" y=\"{}\" z=\"{z}\"/>\n", x + shift.x, y + shift.y)
        }));
        let paint = if own == material { String::new() } else { format!(r#" pid="1" p1="{own}""#) };
        let corners = mesh.triangles.iter().map(|triangle| triangle.map(|vertex| vertex + offset));
        triangles.extend(
            corners
                .map(|[a, b, c]| format!("<triangle v1=\"{a}\" v2=\"{b}\" v3=\"{c}\"{paint}/>\n")),
        );
        offset += mesh.vertices.len() as u32;
    }
    format!(
        r#"<object id="{id}" type="model" name="{name}" pid="1" pindex="{material}">{metadata}<mesh>
<vertices>{vertices}</vertices>
<triangles>{triangles}</triangles>
</mesh></object>"#
    )
}

/// Every entry is dated 1 January 1980, so the same die gives the same bytes.
fn zip(files: &[(&str, &str)]) -> io::Result<Vec<u8>> {
    let options = SimpleFileOptions::DEFAULT
        .compression_method(CompressionMethod::Deflated)
        .compression_level(Some(3));
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for &(name, text) in files {
        archive.start_file(name, options)?;
        archive.write_all(text.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}
