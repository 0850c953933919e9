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
mod limits;
mod list;
mod loaded;
mod mesh;
mod planar;
mod puzzle;
mod read;
mod rolls;
mod save;
mod snap;
mod table;
mod text;

pub use design::ShapeRecord;
pub use error::Error;
pub use label_check::label_warnings;
pub use limits::{FORMAT, MAX_BYTES, MAX_TRIANGLES, NEWEST_FORMAT};
pub use list::{Groups, neighbor_csv, read_groups};
pub use loaded::Loaded;
pub use puzzle::{Puzzle, PuzzleRecord};
pub use read::{ReadOptions, read_bytes, read_path, read_stream};
pub use rolls::{Grouping, Outcomes, Rolled, Rolls, RollsOptions, read_rolls};
pub use save::write_atomically;
