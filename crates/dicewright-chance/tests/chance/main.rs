//! Odds against enumeration, and verdicts on seeded rolls.

mod odds;
mod ongoing;
mod order;
mod verdict;
