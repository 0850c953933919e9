//! An argument that settles a problem, in a sentence.

use dicewright_core::{Die, Problem, Quantity, ValueTest};
use dicewright_search::{Argument, Term, refutation};
use itertools::Itertools;

use super::words::{and, capital};

/// An argument with more terms than this is too long for a sentence.
const MOST_TERMS: usize = 4;

/// Why a problem has no numbering, if that is simple to say.
pub(crate) fn why_none(problem: &Problem) -> Option<String> {
    sentence(problem, &refutation(problem, &[])?, "the rules")
}

/// Why no numbering has a lower highest sum than this one, if that is its first goal.
pub(crate) fn why_none_lower(problem: &Problem, best: &Die) -> Option<String> {
    let goal = problem.goals().first().filter(|goal| goal.quantity() == Quantity::Highest)?;
    let highest = best.ticks(*goal).filter(|_| !goal.is_maximised())?;
    let rules = if problem.rules().is_empty() { "" } else { " that keep the rules" };
    let argument = refutation(problem, &[highest - 1])?;
    sentence(problem, &argument, &format!("sums under {highest}{rules}"))
}

/// `demands` is what asks too much.
fn sentence(problem: &Problem, argument: &Argument, demands: &str) -> Option<String> {
    let count = |family| problem.places().groups(family).len();
    let given = if problem.pins().is_empty() { "these labels" } else { "these labels and pins" };
    Some(match *argument {
        Argument::Remainder { rule, total } => {
            let (valuation, test) = rule.test()?;
            let (family, count) = (valuation.family, count(valuation.family));
            match test {
                ValueTest::Equal => format!(
                    "{count} equal {family} sums would add up to {total}, which {count} does not divide."
                ),
                ValueTest::Consecutive => format!(
                    "The {count} {family} sums add up to {total}, which no {count} consecutive numbers do."
                ),
                _ => format!(
                    "The {count} {family} sums add up to {total}, which no {count} evenly spaced whole numbers do."
                ),
            }
        }
        Argument::Parity => format!(
            "The rules say which groups hold an odd number of odd labels, and no numbering with {given} gives that."
        ),
        Argument::Crowd { family, ref labels } => {
            let (set, on) = (problem.labels(), problem.places().on().plural());
            let [first, last] = [labels.start, labels.end - 1].map(|at| set.word(set.values()[at]));
            let (all, used) = (labels.len(), labels.len() - problem.spare());
            let crowd = match first == last {
                true => format!("the {all} copies of {first}"),
                false => format!("the {all} labels from {first} to {last}"),
            };
            let left_out =
                (used < all).then(|| format!(" At least {used} of those must be placed."));
            format!(
                "{} let no two of {crowd} share a group of {family}, but among any {used} {on} two do.{}",
                capital(demands),
                left_out.unwrap_or_default()
            )
        }
        Argument::Weighted { ref terms, least, most } => {
            let sums = terms.iter().map(|term| sums(problem, term)).collect::<Option<Vec<_>>>()?;
            let total = match terms[..] {
                [Term { weight: -1, .. }] => {
                    return Some(format!(
                        "With {given} the total of {} is at most {}, and {demands} need at least {}.",
                        sums[0], -least, -most
                    ));
                }
                [_] => sums[0].clone(),
                _ if !(1..=MOST_TERMS).contains(&terms.len()) => return None,
                _ => and(terms
                    .iter()
                    .zip(sums)
                    .map(|(term, sums)| format!("{} times {sums}", term.weight))),
            };
            format!(
                "With {given} the total of {total} is at least {least}, and {demands} allow at most {most}."
            )
        }
    })
}

/// A term's sums, if they can be named: one, all of their family, or all of one size.
fn sums(problem: &Problem, Term { family, groups, .. }: &Term) -> Option<String> {
    let (all, count) = (problem.places().groups(*family), groups.len());
    let size = all[groups[0]].len();
    let is_one_size = all.iter().positions(|group| group.len() == size).eq(groups.iter().copied());
    match (&groups[..], all[groups[0]].site) {
        ([_], Some(site)) => {
            Some(format!("the {family} sum at {} {}", site.kind().singular(), site.index()))
        }
        ([group], None) => Some(format!("{family} sum number {}", group + 1)),
        _ if count == all.len() => Some(format!("the {count} {family} sums")),
        _ => is_one_size.then(|| format!("the {count} {family} sums of {size} labels")),
    }
}
