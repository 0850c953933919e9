//! The answers. Serialised, each is a command's `--json` document; the fields that are skipped
//! are there for its text.

pub(crate) mod check;
pub(crate) mod count;
pub(crate) mod file;
pub(crate) mod identity;
mod impossible;
pub(crate) mod odds;
mod rival;
pub(crate) mod rolls;
pub(crate) mod sensitivity;
pub(crate) mod set;
pub(crate) mod shapes;
pub(crate) mod solve;
pub(crate) mod tilt;
pub(crate) mod tolerance;
pub(crate) mod wins;
