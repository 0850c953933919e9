//! Claim: if [`verify`] returns a statement, that statement is true.
//!
//! It uses no other part of dicewright, and believes nothing in the file. Read it in this order:
//!
//! 1. `certificate`: what the file holds.
//! 2. `surface`, `shape`, `problem` and `score`: what the file's words mean.
//! 3. `claim` and `statement`: what must be shown, in stages, and how it is told.
//! 4. `symmetry`: which maps leave a problem as it is.
//! 5. `cases`: the proof of a stage by steps, for any problem.
//! 6. `balance`: the proof of a stage by enumeration, for sums that must be near their targets.
//!
//! The lints below keep out floating point, and any arithmetic that could overflow unnoticed.
//! The other public items let a prover try its steps on the checker, and cannot change a verdict.

#![deny(clippy::arithmetic_side_effects, clippy::float_arithmetic, clippy::as_conversions)]

mod balance;
mod cases;
mod certificate;
mod checked;
mod claim;
mod meter;
mod problem;
mod score;
mod shape;
mod statement;
mod surface;
mod symmetry;

pub use cases::{Cases, Row, Store, Table};
pub use certificate::{MAX_BYTES, Proof, Squares, Step, Steps};
pub use checked::Error;
use checked::ensure;
pub use claim::{Claim, Stage};
pub use meter::{MAX_WORK, Meter};

/// Checks a certificate, and returns the statement that it proves.
///
/// `keep_going` gets a line on the progress many times a second, and stops the check by returning `false`.
pub fn verify(file: &[u8], keep_going: &mut dyn FnMut(&str) -> bool) -> Result<String, Error> {
    let certificate = certificate::Certificate::read(file)?;
    let stated = certificate.work;
    let mut listener = |work| keep_going(&meter::progress(work, stated));
    let meter = &mut Meter::allowing(stated, &mut listener)?;
    let claim = Claim::new(certificate, meter)?;
    let stages = claim.stages()?;
    ensure(stages.len() == claim.proofs().len(), "there is not one stage for each claim")?;
    for (stage, proof) in stages.iter().zip(claim.proofs()) {
        stage.check(proof, meter)?;
    }
    statement::write(&claim)
}
