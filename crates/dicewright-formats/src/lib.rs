//! Reads dice and shapes from typed lists, meshes and design files, and writes them back.
//!
//! ```
//! use dicewright_formats::{ReadOptions, read_bytes};
//!
//! let list = b"1: 2 3 4\n2: 1 4 3\n3: 1 2 4\n4: 1 3 2\n";
//! let loaded = read_bytes("mine.txt", list, &ReadOptions::default())?;
//! assert_eq!(loaded.shape.name(), "tetrahedron");
//! assert_eq!(loaded.labels, Some(vec![1, 2, 3, 4]));
//! # Ok::<(), dicewright_formats::Error>(())
//! ```

mod design;
mod error;
mod label_check;
mod list;
mod mesh;
mod read;
mod save;
mod snap;

pub use design::{FORMAT, ShapeRecord};
pub use error::Error;
pub use label_check::label_warnings;
pub use list::neighbor_csv;
pub use read::{Loaded, ReadOptions, read_bytes, read_path, read_stream};
pub use save::write_atomically;

/// The size of the largest file that is read.
pub const MAX_BYTES: usize = 200_000_000;

/// The most triangles in a mesh. A polygon counts as the triangles that it splits into.
pub const MAX_TRIANGLES: usize = 2_000_000;
