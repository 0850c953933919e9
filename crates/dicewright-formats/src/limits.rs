//! The most that this release reads.

/// The newest `format` that is read. It is written only for what the first cannot hold.
pub const NEWEST_FORMAT: u64 = 2;

/// The version of the certificates that are written, and the newest that is read.
pub const NEWEST_CERTIFICATE: u64 = 2;

/// The size of the largest typed list. A thousand faces need a small part of it.
pub(crate) const MAX_LIST_BYTES: usize = 2_000_000;

/// The size of the largest file that is read.
pub const MAX_BYTES: usize = 200_000_000;

/// The most triangles in a mesh. A polygon counts as the triangles that it splits into.
pub const MAX_TRIANGLES: usize = 2_000_000;
