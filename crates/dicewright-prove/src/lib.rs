//! Finds a proof of each stage of a certificate, by trying steps on the checker.
//!
//! Nothing here has to be trusted: a wrong step is refused, and a poor one only makes the proof long.

mod attempt;
mod equations;
mod race;
mod tactic;
mod weights;

use dicewright_verify::{Claim, Error, Meter, Proof};
use race::Race;

/// What the search knows that may shorten a proof by steps.
pub struct Advice {
    /// Every place, in an order that completes groups early.
    pub order: Vec<usize>,
    /// Symmetries of the problem, each as the list of the places' images.
    pub symmetries: Vec<Vec<usize>>,
    /// For each stage, some labels that have too little room. It may be none.
    pub crowds: Vec<Vec<i64>>,
}

/// The proofs of a certificate's stages.
pub struct Proofs {
    /// One for each stage.
    pub stages: Vec<Proof>,
    /// The work that they take to check.
    pub work: u64,
}

/// Proves what a draft of a certificate says. A stage for which it offers an enumeration is proven
/// by that or by steps, whichever ends first.
///
/// `keep_going` is asked every few milliseconds, and is told the least work that seems to remain.
/// There are no proofs if it says no, or if they would not fit in a file.
pub fn prove(
    draft: &[u8],
    advice: &Advice,
    keep_going: &dyn Fn(u64) -> bool,
) -> Result<Option<Proofs>, Error> {
    let mut listener = |_| keep_going(0);
    let all = Claim::read(draft, &mut Meter::new(&mut listener)).and_then(|claim| {
        let mut proofs = Proofs { stages: Vec::new(), work: 0 };
        for (index, (stage, offered)) in claim.stages()?.iter().zip(claim.proofs()).enumerate() {
            let crowd = advice.crowds.get(index).map_or(&[][..], Vec::as_slice);
            let (proof, work) = Race::new(stage, advice, crowd, keep_going).run(offered)?;
            proofs.stages.push(proof);
            proofs.work += work;
        }
        Ok(proofs)
    });
    match all {
        Err(Error::Stopped | Error::TooLarge(_)) => Ok(None),
        all => all.map(Some),
    }
}
