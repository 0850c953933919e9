//! Reads a [`Design`] from a typed list, a mesh, a design file or a certificate, and writes it back.
//!
//! ```
//! use dicewright_formats::{ReadOptions, read_bytes};
//!
//! let list = b"1: 2 3 4\n2: 1 4 3\n3: 1 2 4\n4: 1 3 2\n";
//! let design = read_bytes("mine.txt", list, &ReadOptions::default())?;
//! assert_eq!(design.shape().name(), "tetrahedron");
//! assert_eq!(design.labels(), Some(&[1, 2, 3, 4][..]));
//! # Ok::<(), dicewright_formats::Error>(())
//! ```

mod design;
mod error;
mod label_check;
mod limits;
mod list;
mod mesh;
mod planar;
mod read;
mod rolls;
mod save;
mod snap;
mod table;
mod text;

pub use design::{Design, Remarks, ShapeRecord, Stats, Verdict};
pub use error::Error;
pub use label_check::label_warnings;
pub use limits::{MAX_BYTES, MAX_TRIANGLES, NEWEST_CERTIFICATE, NEWEST_FORMAT};
pub use list::{Groups, neighbor_csv, read_groups};
pub use read::{ReadOptions, read_bytes, read_path};
pub use rolls::{Grouping, Outcomes, Rolled, Rolls, RollsOptions, read_rolls};
pub use save::{destination, write_atomically, write_together};
