//! The studio's routes, apart from how a call travels: bytes go in, and a reply comes out.

mod answers;
mod endpoints;
mod forms;
mod limits;
mod menu;
mod plain;
mod rolls;
mod scene;
mod sets;
mod sums;

pub use answers::{Reply, progress_line, read};
pub use endpoints::{ENDPOINTS, Endpoint, Load, Task};
pub use plain::refusal;
