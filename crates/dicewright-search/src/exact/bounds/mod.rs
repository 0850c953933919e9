//! What lets a tree discard a choice. Each file opens with why that is sound.

pub(super) mod assignment;
pub(super) mod closing;
mod dual;
pub(super) mod ellipsoid;
pub(super) mod lookahead;
pub(super) mod odds_table;
pub(super) mod payoff;
pub(super) mod ranges;
pub(super) mod relaxation;
pub(super) mod row_bounds;
pub(super) mod valley;
pub(super) mod weights;
