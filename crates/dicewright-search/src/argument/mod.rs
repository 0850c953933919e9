//! Arguments that settle a question with no search, and that a person can check.

mod crowd;
mod demand;
mod parity;
mod remainder;
mod weighted;

use std::ops::Range;

use dicewright_core::{Family, Problem, Rule};

/// Why no numbering keeps some rules and limits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// The labels give a rule's sums one total, and sums that keep the rule cannot have it.
    Remainder {
        /// It makes the sums equal, consecutive or a progression.
        rule: Rule,
        /// What they add up to.
        total: i128,
    },
    /// The rules say which sums are odd, and no way to place the odd labels gives that.
    Parity,
    /// No two of some labels may share a group, and there are not that many such places.
    Crowd {
        /// Whose groups they may not share.
        family: Family,
        /// Their positions among the problem's labels, which are in order.
        labels: Range<usize>,
    },
    /// A weighted total of sums is at least `least` with these labels, and is allowed `most`.
    Weighted {
        /// The sums that have a weight.
        terms: Vec<Term>,
        /// It is more than `most`.
        least: i128,
        /// The most that the rules and the limits allow.
        most: i128,
    },
}

/// Some sums of one family, all with one weight.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    /// The family.
    pub family: Family,
    /// The indices of their groups in it.
    pub groups: Vec<usize>,
    /// What each is multiplied by.
    pub weight: i64,
}

/// An argument that no numbering keeps the rules with its first goals at or under these
/// [costs](Problem::costs), if a simple one is found.
pub fn refutation(problem: &Problem, limits: &[i128]) -> Option<Argument> {
    let by_sums = remainder::refute(problem).or_else(|| of_limits(problem, limits));
    by_sums.or_else(|| parity::refute(problem))
}

fn of_limits(problem: &Problem, limits: &[i128]) -> Option<Argument> {
    weighted::refute(problem, limits).or_else(|| crowd::refute(problem, limits))
}

/// The least cost of a goal, from `bound` up to one past the last limit, that no argument rules
/// out while the earlier goals keep theirs. What rules out a cost rules out every lower one.
pub(crate) fn raised_bound(problem: &Problem, limits: &[i128], mut bound: i128) -> i128 {
    let Some((&cutoff, held)) = limits.split_last() else { return bound };
    let (mut open, mut stride) = (cutoff + 1, 0);
    while bound < open {
        let tried = bound + stride.min((open - bound) / 2);
        match of_limits(problem, &[held, &[tried]].concat()) {
            Some(_) => (bound, stride) = (tried + 1, 4 * stride + 1),
            None => open = tried,
        }
    }
    bound
}
