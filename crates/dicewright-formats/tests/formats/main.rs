//! The readers and writers, through the public interface.

mod designs;
mod groups;
mod labels;
mod landing;
mod lists;
mod mangling;
mod mesh_files;
mod models;
mod precision;
mod rolls;
mod sheets;
mod workbooks;

use dicewright_core::Die;
use dicewright_formats::{Design, ReadOptions, read_bytes};

/// A file in the folder of test data.
fn saved(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/formats/data/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Reads with no extension to go by.
#[track_caller]
fn load(bytes: impl AsRef<[u8]>) -> Design {
    read_bytes("-", bytes.as_ref(), &ReadOptions::default()).unwrap()
}

#[track_caller]
fn load_die(bytes: impl AsRef<[u8]>) -> Die {
    let loaded = load(bytes);
    Die::new(loaded.shape(), loaded.labels().map(Vec::from).unwrap()).unwrap()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let outcome = read_bytes("-", bytes.as_ref(), &ReadOptions::default());
    let message = outcome.map(|loaded| loaded.remarks.notes).unwrap_err().to_string();
    assert!(message.contains(cause) && !message.contains('\n'), "{message}");
}

/// The catalogue's named solids, and a few of each family.
fn shape_names() -> impl Iterator<Item = &'static str> {
    let named = dicewright_core::catalogue::ENTRIES.iter().map(|entry| entry.name);
    named.chain([
        "bipyramid-6",
        "trapezohedron-8",
        "trapezohedron-14",
        "bipyramid-16",
        "trapezohedron-50",
        "bipyramid-100",
        "sphere-14",
        "sphere-50",
        "sphere-100",
    ])
}
