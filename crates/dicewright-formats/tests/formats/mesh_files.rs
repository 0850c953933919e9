use dicewright_formats::{MAX_BYTES, ReadOptions, read_path};
use glam::DVec3;

use crate::models::Model;
use crate::{assert_refused, load, saved};

pub(crate) const OFF: &str = include_str!("data/antiprism.off");
pub(crate) const OBJ: &str = include_str!("data/pyramid.obj");

#[test]
fn off_dialects_are_read() {
    let counts_on_the_header = OFF.replace("OFF # a", "COFF 4 7 0 #").replace("\n4 7 0", "");
    for text in [OFF, &OFF.replace('\n', "\r\n"), &format!("\u{feff}{OFF}"), &counts_on_the_header]
    {
        assert_eq!(load(text).shape().name(), "tetrahedron");
    }
}

#[test]
fn obj_faces_keep_the_order_of_the_file() {
    let shape = load(OBJ).shape().clone();
    assert_eq!(shape.faces().iter().map(Vec::len).collect::<Vec<_>>(), [3, 3, 3, 3, 4]);
    assert_eq!(shape.symmetries().len(), 8);
}

#[test]
fn stl_dialects_are_read() {
    let text = Model::plain("d8").ascii_stl(6);
    let two_solids = text.replacen("endfacet\n", "endfacet\nendsolid a\nsolid b\n", 1);
    let padded = [Model::plain("d8").binary_stl(), vec![0; 100]].concat();
    for bytes in [text.to_uppercase().as_bytes(), two_solids.as_bytes(), &padded] {
        assert_eq!(load(bytes).shape().name(), "octahedron");
    }
}

#[test]
fn files_that_slicers_read_are_read() {
    for name in ["end-solid-in-two-words.stl", "triangle-count-zero.stl", "continued-line.obj"] {
        assert_eq!(load(saved(name)).shape().name(), "cube", "{name}");
    }
    let (text, binary) = (Model::plain("d8").ascii_stl(6), Model::plain("d8").binary_stl());
    let counted = |count: u32| [&binary[..80], &count.to_le_bytes(), &binary[84..]].concat();
    let texts = [
        text.replace("endsolid\n", ""),
        text.replace("endloop", "end loop").replace("endfacet", "end facet\nstray"),
        format!("Vertex count: 24\n{text}\0\0\u{1a}the end"),
        text.replacen("solid\n", "solid a name\non two lines\n", 1),
    ];
    let stray = [[counted(0), b"\r\n".into()].concat(), [&binary, &[7; 123][..]].concat()];
    for bytes in texts.map(Vec::from).into_iter().chain([3, 9, u32::MAX].map(counted)).chain(stray)
    {
        assert_eq!(load(bytes).shape().name(), "octahedron");
    }
    assert_refused(&text[..text.rfind("facet normal").unwrap()], "cut off");
    assert_refused(&binary[..binary.len() - 50], "cut off after 7 of 8");
}

#[test]
fn damage_is_named() {
    let cube = Model::plain("d6");
    assert_refused(" \n", "empty");
    assert_refused("solid a\nendsolid a\n", "no faces");
    assert_refused(Model(Vec::new()).binary_stl(), "no faces");
    assert_refused(&cube.binary_stl()[..300], "cut off after 4 of 12 triangles");
    assert_refused(&cube.ascii_stl(3)[..300], "cut off");
    assert_refused(OFF.split("3 0 2 3").next().unwrap(), "cut off after 2 of its 7 faces");
    assert_refused(OFF.replace("3 1 3 2", "3 1 3 9"), "line 12");
    assert_refused(OBJ.replace("f 4 1 5", "f 4 1 9"), "damaged");
    assert_refused("version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n", "Git LFS");
    assert_refused(b"PK\x03\x04\0\0", "zip archive");
    assert_refused(b"OFF BINARY\n\0\0\0\x04", "binary form of OFF");
    assert_refused("v 0,5 0,5 0,5\n", "line 1: the coordinate '0,5' has a comma");
    let broken = cube.map(|p| if p.min_element() > 0.0 { DVec3::NAN } else { p });
    for bytes in [broken.binary_stl(), broken.obj().into(), broken.ascii_stl(3).into()] {
        assert_refused(bytes, "NaN");
    }
}

#[test]
fn limits_are_named() {
    assert_refused("OFF\n9999999999 4 0\n", "limit of 2000000 triangles");
    assert_refused(format!("v 0 0 0\nf{}", " 1".repeat(2_000_003)), "limit of 2000000 triangles");
    assert_refused("1: 2 3 4\n".repeat(1001), "limit of 1000");
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(MAX_BYTES as u64 + 1).unwrap();
    let error = read_path(file.path(), &ReadOptions::default()).unwrap_err();
    assert!(error.to_string().contains("limit of 200 MB"));
}
