//! Reports as a person reads them: the verdict first, then the detail.

pub(crate) mod argument;
mod check;
mod conditions;
pub(crate) mod count;
mod file;
mod layout;
mod odds;
mod order;
mod paragraphs;
mod rolls;
pub(crate) mod sensitivity;
mod set;
mod shapes;
pub(crate) mod solve;
mod sums;
mod table;
mod tilt;
mod words;
