//! What is written on each face, and where.

mod adjust;
pub(crate) mod braille;
mod figure;
mod fit;
mod font;
mod mark;
mod numerals;
mod pips;
mod spacing;
mod text_area;
mod typeset;

pub use adjust::Adjustment;
pub use figure::{Art, Lettering};
pub(crate) use figure::{Figures, Kind};
pub(crate) use fit::{Placed, THINNEST_WALL, place, place_on_whole_faces};
pub use font::Font;
pub(crate) use font::PICTURE_TOLERANCE;
pub use mark::Mark;
pub(crate) use mark::reads_as_another;
pub use numerals::Numerals;
pub(crate) use pips::PIP_RADIUS;
pub use text_area::D4Numbers;
pub(crate) use text_area::Spots;
