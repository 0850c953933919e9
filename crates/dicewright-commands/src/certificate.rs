//! Writing a certificate. `dicewright-verify` reads it with types of its own.

use std::collections::BTreeMap;

use dicewright_core::{
    Aggregate, Condition, Family, GoalResult, Group, Kinds, Need, Place, Problem, Setting,
};
use dicewright_core::{Goal, Rule, Status, ValueTest};
use dicewright_formats::{Design, NEWEST_CERTIFICATE, ShapeRecord};
use dicewright_search::{Hints, hints};
use itertools::Itertools;
use serde::Serialize;

use crate::document::json;
use crate::error::{Error, Result};

/// Users store certificates, so the fields of a version are fixed.
#[derive(Serialize)]
struct Certificate<'a> {
    certificate: u64,
    made_by: &'static str,
    shape: ShapeRecord,
    problem: ProblemRecord<'a>,
    status: Status,
    labels: Option<&'a [i64]>,
    goals: &'a [GoalResult],
    #[serde(flatten)]
    hints: Hints,
}

#[derive(Serialize)]
struct ProblemRecord<'a> {
    on: Kinds,
    groups: BTreeMap<Family, &'a [Group]>,
    labels: &'a [i64],
    rules: &'a [Rule],
    goals: &'a [Goal],
    pins: &'a [(Place, i64)],
}

/// Refuses a problem that the checker does not cover.
pub(crate) fn check(problem: &Problem) -> Result<()> {
    let is_covered = |(_, condition)| {
        matches!(
            condition,
            Condition::Balanced | Condition::Values(Aggregate::Sum, ValueTest::Within(..))
        )
    };
    let rules = problem.rules().iter().filter(|rule| !rule.condition().is_some_and(is_covered));
    let goals = problem.goals().iter().filter(|goal| goal.balancing().is_none());
    let on = problem.places().on();
    let several = on.single().is_none().then(|| format!("labels on {on} together"));
    let spare = (!problem.has(&[Need::NoSpare])).then(|| Setting::Spare.to_string());
    let symbols = (!problem.has(&[Need::Numbers])).then(|| "symbols".to_owned());
    let uncovered = rules.map(ToString::to_string).chain(goals.map(ToString::to_string));
    match uncovered.chain(spare).chain(symbols).chain(several).join(", ") {
        none if none.is_empty() => Ok(()),
        words => Err(Error::new(format!(
            "a certificate cannot cover {words}, as the checker knows only sums of whole numbers: balanced or in a range, and least squared, absolute, worst or misses; leave that out, or ask for no certificate"
        ))),
    }
}

/// The certificate of a design's verdict, or `None` if that is no proof.
pub(crate) fn write(design: &Design) -> Result<Option<String>> {
    let (problem, places) = (design.problem(), design.places());
    check(problem)?;
    let Some(verdict) = design.verdict().filter(|verdict| verdict.status.is_proven()) else {
        return Ok(None);
    };
    let listed = problem.families().into_iter().filter(|family| !family.follows_from_contacts());
    Ok(Some(json(&Certificate {
        certificate: NEWEST_CERTIFICATE,
        made_by: concat!("dicewright ", env!("CARGO_PKG_VERSION")),
        shape: design.shape_record(),
        problem: ProblemRecord {
            on: places.on(),
            groups: listed.map(|family| (family, places.groups(family))).collect(),
            labels: problem.labels().values(),
            rules: problem.rules(),
            goals: problem.goals(),
            pins: problem.pins(),
        },
        status: verdict.status,
        labels: design.labels(),
        goals: if design.die().is_some() { &verdict.goals } else { &[] },
        hints: hints(problem, design.die())?,
    })))
}
