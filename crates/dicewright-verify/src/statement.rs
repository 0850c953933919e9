//! Claim: the values in the file are the numbering's, and the statement says no more than was checked.

use crate::certificate::Certificate;
use crate::checked::{Result, abs, divide, ensure, gcd, invalid, mul, sub, whole};
use crate::claim::Claim;
use crate::problem::{Goal, Measure, Problem, Quantity};

/// A design file rounds a value that is not whole, by less than one part in this many.
const PRECISION: i128 = 1_000_000_000_000_000;

/// The value that has a cost, in the units of the labels, as a fraction in its lowest terms.
fn value(problem: &Problem, goal: &Goal, cost: i128) -> Result<(i128, i128)> {
    let (unit, count, amount) = (problem.unit, whole(problem.labels.len())?, goal.signed(cost)?);
    let (above, below) = match goal.quantity {
        Quantity::Deviation(Measure::Squared) => {
            (mul(amount, mul(unit, unit)?)?, mul(count, count)?)
        }
        Quantity::Deviation(Measure::Absolute | Measure::Worst) => (mul(amount, unit)?, count),
        Quantity::Deviation(Measure::Misses) | Quantity::Highest | Quantity::Clashes => (amount, 1),
    };
    let common = gcd(above, below)?;
    Ok((divide(above, common)?.0, divide(below, common)?.0))
}

/// A JSON number as a fraction.
fn decimal(text: &str) -> Option<(i128, i128)> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, places) = digits.split_once('.').unwrap_or((digits, ""));
    let digits: i128 = [whole, places].concat().parse().ok()?;
    let exponent = exponent.parse::<i32>().ok()?.checked_sub(places.len().try_into().ok()?)?;
    let power = 10_i128.checked_pow(exponent.unsigned_abs())?;
    Some(if exponent < 0 { (digits, power) } else { (digits.checked_mul(power)?, 1) })
}

pub(crate) fn check_values(
    certificate: &Certificate,
    problem: &Problem,
    costs: &[i128],
) -> Result<()> {
    let names = certificate.goals.iter().map(|claim| &claim.goal);
    ensure(
        names.eq(&certificate.problem.goals[..costs.len()]),
        "the claims are not of the problem's goals",
    )?;
    for ((claim, goal), &cost) in certificate.goals.iter().zip(&problem.goals).zip(costs) {
        let (above, below) = value(problem, goal, cost)?;
        for text in [claim.value.get(), claim.bound.get()] {
            let (digits, power) =
                decimal(text).ok_or_else(|| invalid("a claimed value is not a number"))?;
            let (exact, claimed) = (mul(above, power)?, mul(digits, below)?);
            let allowed = if below == 1 { 0 } else { divide(exact, PRECISION)?.0 };
            ensure(
                claim.proven && abs(sub(exact, claimed)?)? <= allowed,
                "a claimed value is not the numbering's",
            )?;
        }
    }
    Ok(())
}

pub(crate) fn write(claim: &Claim) -> Result<String> {
    let Claim { certificate, problem, costs, .. } = claim;
    let (question, mut lines) = (&certificate.problem, premises(certificate, problem));
    lines.push(match &certificate.labels {
        Some(labels) => format!("Verified: this numbering does so: {labels:?}"),
        None => "Verified: no numbering does so.".into(),
    });
    let mut rivals = "that does so";
    for ((name, goal), &cost) in question.goals.iter().zip(&problem.goals).zip(costs) {
        let value = match value(problem, goal, cost)? {
            (whole, 1) => whole.to_string(),
            (above, below) => format!("{above}/{below}"),
        };
        let (name, better) = name.strip_prefix("max:").map_or((&name[..], "less"), |n| (n, "more"));
        lines.push(format!(
            "Verified: its {name} is {value}, and no numbering {rivals} has {better}."
        ));
        rivals = "that also ties with it on the goals above";
    }
    let best = if costs.is_empty() { "" } else { " and tie with it on every goal" };
    lines.extend(certificate.total.iter().map(|total| {
        format!("Verified: with the shape held still, the numberings that do so{best} come to exactly {total}.")
    }));
    // A letter from another alphabet could pass for one in a word that has a meaning.
    let plain = |c: char| if c.is_ascii() { c.into() } else { c.escape_unicode().to_string() };
    Ok(lines.join("\n").chars().map(plain).collect())
}

fn premises(certificate: &Certificate, problem: &Problem) -> Vec<String> {
    let (shape, question) = (&certificate.shape, &certificate.problem);
    let (on, size) = (question.on.replace(',', " and "), problem.size());
    let mut lines = vec![
        format!(
            "Take the polyhedron, called {:?} in the file, whose faces have these corners:",
            shape.name
        ),
        format!("  {:?}", shape.faces),
    ];
    if let Some(count) = shape.numbered_faces.filter(|_| problem.places.has_bare_faces) {
        let rest = match on == "faces" {
            true => {
                "Drop the groups of the other faces' edges, and of vertices that only they meet."
            }
            false => "Each other face still has a group, of the places round it.",
        };
        lines.push(format!("Only its first {count} faces take labels. {rest}"));
    }
    if on != "faces" {
        lines.push("Count places from 0: any faces, then vertices, then edges as first met going round each face.".into());
    }
    for (name, groups) in &question.groups {
        lines.push(match name == "opposite" && problem.places.has_true_opposites() {
            true => format!("Let opposite pair its {on} through its centre."),
            false => {
                format!("Let the groups of {name} be these, as the file lists them: {groups:?}")
            }
        });
    }
    let labels = if problem.spare == 0 { "these".into() } else { format!("any {size} of these") };
    lines.push(format!("Put {labels} labels on its {size} {on}: {:?}", question.labels));
    lines.extend(question.symbols.iter().map(|words| format!("They stand for symbols: {words:?}")));
    let pins = question.pins.iter().map(|(place, label)| format!("{place}={label}"));
    let list = |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(", ") };
    let (rules, pins) = (list(question.rules.clone()), list(pins.collect()));
    lines.push(format!("Keep these rules: {rules}. Keep these pins: {pins}."));
    lines
}
