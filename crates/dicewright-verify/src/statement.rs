//! The claimed values, and the statement that has been verified.

use crate::certificate::Certificate;
use crate::checked::{Result, abs, divide, ensure, gcd, invalid, mul, sub};
use crate::problem::{Measure, Problem};

/// A design file rounds a value that is not whole, by less than one part in this many.
const PRECISION: i128 = 1_000_000_000_000_000;

/// A cost in the units of the labels, as a fraction in its lowest terms.
fn value(problem: &Problem, measure: Measure, cost: i128) -> Result<(i128, i128)> {
    let (unit, count) = (problem.unit, problem.count);
    let (above, below) = match measure {
        Measure::Squared => (mul(cost, mul(unit, unit)?)?, mul(count, count)?),
        Measure::Absolute | Measure::Worst => (mul(cost, unit)?, count),
        Measure::Misses => (cost, 1),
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

pub(crate) fn check_claims(
    certificate: &Certificate,
    problem: &Problem,
    costs: &[i128],
) -> Result<()> {
    let names = certificate.goals.iter().map(|claim| &claim.goal);
    ensure(
        names.eq(&certificate.problem.goals[..costs.len()]),
        "the claims are not of the problem's goals",
    )?;
    for ((claim, &(_, measure)), &cost) in certificate.goals.iter().zip(&problem.goals).zip(costs) {
        let (above, below) = value(problem, measure, cost)?;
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

pub(crate) fn write(
    certificate: &Certificate,
    problem: &Problem,
    costs: &[i128],
) -> Result<String> {
    let (shape, question) = (&certificate.shape, &certificate.problem);
    let (on, count) = (&question.on, problem.count);
    let mut lines = vec![
        format!(
            "Take the polyhedron, called {:?} in the file, whose faces have these corners:",
            shape.name
        ),
        format!("  {:?}", shape.faces),
    ];
    let bare_after = shape.numbered_faces.filter(|_| on == "faces");
    lines.extend(bare_after.map(|count| {
        format!("Keep its first {count} faces. Leave the rest out of every group, and drop the groups of their edges and any that are left empty.")
    }));
    for (name, groups) in &question.groups {
        lines.push(
            match name == "opposite" && bare_after.is_none() && problem.places.has_true_opposites()
            {
                true => format!("Let opposite pair its {on} through its centre."),
                false => {
                    format!("Let the groups of {name} be these, as the file lists them: {groups:?}")
                }
            },
        );
    }
    let pins = question.pins.iter().map(|(place, label)| format!("{place}={label}"));
    let list = |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(", ") };
    lines.push(format!("Put these labels on its {count} {on}: {:?}", question.labels));
    lines.push(format!(
        "Keep these rules: {}. Keep these pins: {}.",
        list(question.rules.clone()),
        list(pins.collect())
    ));
    lines.push(match &certificate.labels {
        Some(labels) => format!("Verified: this numbering does so: {labels:?}"),
        None => "Verified: no numbering does so.".into(),
    });
    for (index, ((goal, &(_, measure)), &cost)) in
        question.goals.iter().zip(&problem.goals).zip(costs).enumerate()
    {
        let value = match value(problem, measure, cost)? {
            (whole, 1) => whole.to_string(),
            (above, below) => format!("{above}/{below}"),
        };
        let rivals =
            if index == 0 { "that does so" } else { "that also ties with it on the goals above" };
        lines.push(format!("Verified: its {goal} is {value}, and no numbering {rivals} has less."));
    }
    // A letter from another alphabet could pass for one in a word that has a meaning.
    let plain = |c: char| if c.is_ascii() { c.into() } else { c.escape_unicode().to_string() };
    Ok(lines.join("\n").chars().map(plain).collect())
}
