//! The statistics of fairness: what rolls show, and what a flaw could do to a numbering.

pub(crate) mod bias;
pub(crate) mod estimate;
pub(crate) mod power;
pub(crate) mod sensitivity;
#[cfg(test)]
mod simulation;

/// The RMS change in the faces' chances, as a share of each, that a typical flaw makes.
pub(crate) const TYPICAL: f64 = 0.1;
