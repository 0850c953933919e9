use dicewright_core::{Shape, catalogue};
use dicewright_formats::{Design, write_atomically};
use serde_json::json;

use crate::{assert_refused, load};

/// Every later release must read this file as it stands.
pub(crate) const SAVED: &str = include_str!("data/format-1.json");

#[test]
fn a_saved_format_1_file_opens() {
    let loaded = load(SAVED);
    assert_eq!(loaded.labels().map(Vec::from), Some(vec![4, 1, 3, 2]));
    assert_eq!(loaded.shape().face_name(3), "D");
    assert_eq!(loaded.shape().geometry().unwrap().vertices()[1], [1.0, -1.0, -1.0]);
    assert!(!loaded.handedness_given);
}

#[test]
fn shapes_come_back_exactly() {
    let solid = catalogue::shape("d120").unwrap();
    for shape in [Shape::without_geometry("bare", solid.faces().into()).unwrap(), solid] {
        let design = Design::blank(shape);
        let loaded = load(design.to_json());
        assert_eq!(loaded.shape_record(), design.shape_record());
        assert_eq!(loaded.labels().map(Vec::from), None);
    }
}

#[test]
fn a_precision_is_stored_unless_it_is_zero() {
    let exact = catalogue::shape("d6").unwrap();
    assert_eq!(json!(Design::blank(&exact))["shape"].get("precision"), None);
    let text = Design::blank(exact.with_precision(5e-7)).to_json();
    assert_eq!(load(&text).shape().geometry().unwrap().precision(), 5e-7);
    assert_refused(text.replace("5e-7", "-1"), "precision is negative");
}

#[test]
fn damage_and_newer_formats_are_named() {
    assert_refused(r#"{"format": 3, "shape": "other"}"#, "format 3, which is newer");
    assert_refused(&SAVED[..100], "cut off");
    assert_refused("{}", "missing field `format`");
    assert_refused(SAVED.replace("4, 1, 3, 2", "4, 1, 3"), "too few labels");
    assert_refused(SAVED.replace("4, 1, 3, 2", "4, 1, 3, 2.5"), "line 10");
    assert_refused(SAVED.replace("[1, 3, 2]", "[1, 3, 9]"), "not a polyhedron");
}

#[test]
fn a_failed_write_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("die.json");
    write_atomically(&path, b"old").unwrap();
    write_atomically(&path, b"new").unwrap();
    assert!(write_atomically(folder.path().join("absent/die.json"), b"").is_err());
    assert!(write_atomically(folder.path(), b"").is_err());
    assert_eq!(std::fs::read(&path).unwrap(), b"new");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [file, link, usual] = ["file", "link", "usual"].map(|name| folder.path().join(name));
    let permissions = |path| fs::metadata(path).unwrap().permissions();
    fs::write(&usual, "").unwrap();
    write_atomically(&file, b"old").unwrap();
    assert_eq!(permissions(&file), permissions(&usual));

    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    write_atomically(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(permissions(&file).mode() & 0o777, 0o640);

    fs::set_permissions(&file, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(write_atomically(&file, b"newer").is_err());
    assert_eq!(fs::read(&file).unwrap(), b"new");
}

#[test]
fn format_2_opens_whole_and_its_vertices_are_never_taken_for_faces() {
    // A tetrahedron has as many vertices as faces, so nothing else would catch the mistake.
    let saved = include_str!("data/format-2.json");
    let loaded = load(saved);
    let (die, places) = (loaded.die().unwrap(), loaded.places());
    assert_eq!((die.labels(), die.spare()), (&[1, 2, 1, 2][..], vec![3]));
    assert_eq!(places.on(), dicewright_core::On::Vertices);
    assert_eq!(json!(places.groups(places.own_families()[0])), json!([[0, 1], [2, 3]]));
    assert_eq!(die.label_set().word(3), "star");
    for (old, new, cause) in [
        ("\"on\": \"vertices\"", "\"on\": \"edges\"", "6 edges"),
        ("[2, 3]]}", "[2, 4]]}", "has vertex 4"),
        ("\"2\": \"moon\", ", "", "label 2 has no symbol"),
    ] {
        assert_refused(saved.replace(old, new), cause);
    }
}

const SOLVED: &str = r#"{"format": 1, "mine": [1e400, 123456789012345678901234567890],
    "shape": {"name": "d4", "vertices": [], "faces": [[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]]},
    "labels": [4, 1, 3, 2], "status": "optimal", "stats": {"nodes": 7, "seconds": 0.5},
    "goals": [{"goal": "vertex:squared", "value": 5, "bound": 5, "proven": true}],
    "problem": {"rules": [], "goals": ["vertex:squared"], "labels": [1, 2, 3, 4],
                "pins": [{"face": 0, "label": 4}], "seed": 9}}"#;

#[test]
fn a_design_is_written_back_whole() {
    let design = load(load(SOLVED).to_json());
    assert_eq!((design.asked().unwrap().pins().len(), design.seed()), (1, Some(9)));
    assert!(design.verdict().is_some_and(|known| known.goals[0].proven && known.stats.nodes == 7));
    assert!(design.to_json().contains("[1e400, 123456789012345678901234567890]"));
}

#[test]
fn an_edited_design_opens_without_what_no_longer_holds() {
    for labels in ["[1, 4, 3, 2]", "[4, 1, 3, 9]", "null"] {
        let design = load(SOLVED.replace("[4, 1, 3, 2]", labels));
        assert!(design.asked().is_some() && !design.to_json().contains("optimal"), "{labels}");
    }
    assert!(load(SOLVED.replace("\"value\": 5", "\"value\": 4")).verdict().is_none());
    let unread = load(SOLVED.replace("[\"vertex:squared\"]", "[\"best\"]"));
    assert!(unread.asked().is_none() && unread.remarks.warnings[0].contains("problem is left out"));
}
