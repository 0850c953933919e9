//! Shapes, their symmetry, dice, numbering problems and plain scoring.
//!
//! This crate does no I/O and starts no threads. It knows nothing of the search, so it can judge
//! whatever the search returns.
//!
//! ```
//! use dicewright_core::{Die, Family, catalogue};
//!
//! let die = Die::new(catalogue::shape("d4")?, vec![1, 2, 3, 4])?;
//! assert_eq!(die.value("vertex:squared".parse()?).unwrap().to_string(), "5");
//! assert_eq!(die.sums(Family::Vertex).iter().sum::<i64>(), 30);
//! # Ok::<(), dicewright_core::Error>(())
//! ```

pub mod catalogue;
mod die;
mod error;
mod family;
mod flaws;
mod geometry;
mod goal;
mod groups;
mod identity;
mod labels;
mod needs;
mod normals;
pub mod notation;
mod places;
mod problem;
mod rule;
mod score;
mod setting;
mod shape;
mod site;
mod stretch;
mod symbols;
mod symmetry;
mod tolerance;
mod topology;
mod value;
mod verdict;

pub use die::Die;
pub use error::Error;
pub use family::{Aggregate, Family, Group, OwnName, Valuation};
pub use flaws::{Flaw, FlawSpan};
pub use geometry::Geometry;
pub use goal::{Goal, Measure, Quantity};
pub use identity::Relation;
pub use labels::Labels;
pub use needs::Need;
pub use places::Places;
pub use problem::Problem;
pub use rule::{Condition, Rule, ValueTest};
pub use setting::Setting;
pub use shape::Shape;
pub use site::{Kinds, On, Place, Site};
pub use symbols::Symbols;
pub use symmetry::{FaceMap, Symmetry, nearest_orthogonal};
pub use topology::Edge;
pub use value::Value;
pub use verdict::{GoalResult, Status};

/// The most faces that a shape may have.
pub const MAX_FACES: usize = 1000;

/// The largest size of a label. It keeps every sum in an `i64` and every score in an `i128`.
pub const MAX_LABEL: i64 = 1_000_000_000;

/// Each of these is stored as it is written.
macro_rules! serialised_as_words {
    ($($name:ty),*) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(&format_args!("{self:#}"))
            }
        }
    )*};
}

serialised_as_words!(Family, Flaw, Goal, Kinds, Rule);
