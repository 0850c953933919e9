//! Typed lists.

mod export;

pub use export::neighbor_csv;
