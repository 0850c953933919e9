//! The odds of fair dice, and what recorded rolls show of real ones.

pub mod bias;
pub mod estimate;
mod evidence;
mod odds;
pub mod order;
mod pool;
mod power;

pub use odds::Odds;
pub use pool::Pool;

/// The RMS change in the faces' chances, as a share of each, that a typical flaw makes.
pub const TYPICAL: f64 = 0.1;
