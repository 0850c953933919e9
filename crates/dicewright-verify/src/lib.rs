//! Checks a certificate that a numbering is optimal, or that none exists.
//!
//! It shares no code with the search, and believes nothing in the file. Read it in this order:
//!
//! 1. `certificate`: what the file holds.
//! 2. `surface` and `shape`: the polyhedron, its places and their groups, from the faces alone.
//! 3. `problem`: the rules and goals, and how a numbering is scored.
//! 4. `symmetry` and `squares`: the two hints that shorten the enumeration, and why they are sound.
//! 5. `enumerate`: the search for a numbering that would refute the claim.
//!
//! The lints below keep out floating point, and any arithmetic that could overflow unnoticed.

#![deny(clippy::arithmetic_side_effects, clippy::float_arithmetic, clippy::as_conversions)]

mod certificate;
mod checked;
mod enumerate;
mod problem;
mod shape;
mod squares;
mod statement;
mod surface;
mod symmetry;

pub use certificate::MAX_BYTES;
use certificate::{Certificate, Status};
pub use checked::Error;
use checked::{ensure, sub};
use problem::Problem;

/// Checks a certificate, and returns the statement that it proves.
///
/// `keep_going` gets a line on the progress many times a second, and stops the check by returning `false`.
pub fn verify(file: &[u8], keep_going: &mut dyn FnMut(&str) -> bool) -> Result<String, Error> {
    let certificate = Certificate::read(file)?;
    let problem = Problem::new(&certificate)?;
    let Certificate { order, stages, symmetries, .. } = &certificate;
    let mut sorted = order.clone();
    sorted.sort_unstable();
    ensure(
        sorted.into_iter().eq(0..problem.values.len()),
        "the order does not list each place once",
    )?;
    let ceilings = symmetry::ceilings(&problem, order, symmetries)?;

    // Each stage rules out the numberings that keep the rules and some limits on the goals.
    let (mut costs, mut limits) = (Vec::new(), Vec::new());
    match (certificate.status, &certificate.labels) {
        (Status::Infeasible, None) => limits.push(Vec::new()),
        (Status::Optimal, Some(labels)) => {
            costs = problem.score(labels, &certificate.problem.labels)?;
            for (goal, &cost) in costs.iter().enumerate() {
                limits.push([&costs[..goal], &[sub(cost, 1)?]].concat());
            }
        }
        _ => ensure(false, "the status does not agree with the labels")?,
    }
    statement::check_claims(&certificate, &problem, &costs)?;
    ensure(stages.len() == limits.len(), "there is not one stage for each claim")?;
    for ((stage, limits), number) in stages.iter().zip(&limits).zip(1..=stages.len()) {
        let mut listener = |nodes| {
            keep_going(&format!("claim {number} of {}: {nodes} nodes; Ctrl-C stops", stages.len()))
        };
        let demands = problem.demands(limits);
        let squares = squares::check(&problem, &demands, order, stage)?;
        enumerate::rule_out(&problem, &demands, order, &ceilings, &squares, &mut listener)?;
    }
    statement::write(&certificate, &problem, &costs)
}
