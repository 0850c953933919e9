//! A certificate as a design. Nothing here checks its proof.

use std::collections::BTreeMap;

use dicewright_core::{Family, Kinds, Place, Places, Shape, Symbols, catalogue};
use itertools::Itertools;
use serde::Deserialize;

use super::file::parse;
use super::problem::{Pin, ProblemRecord};
use super::{Design, ShapeRecord};
use crate::error::damaged;
use crate::{Error, NEWEST_CERTIFICATE, snap};

/// What `opposite` is called where the shape does not give the pairs that the file lists.
const LISTED_OPPOSITE: &str = "listed-opposite";

#[derive(Deserialize)]
struct Version {
    certificate: u64,
}

#[derive(Deserialize)]
struct Certificate {
    shape: ShapeRecord,
    problem: Question,
    labels: Option<Vec<i64>>,
}

#[derive(Deserialize)]
struct Question {
    on: String,
    groups: BTreeMap<String, Vec<Vec<Place>>>,
    labels: Vec<i64>,
    symbols: Option<BTreeMap<i64, String>>,
    rules: Vec<String>,
    goals: Vec<String>,
    pins: Vec<Pin>,
}

pub(super) fn read(text: &str) -> Result<Design, Error> {
    let Version { certificate: version } = parse(text)?;
    if version > NEWEST_CERTIFICATE {
        return Err(Error::Format(format!(
            "the certificate has version {version}, which is newer than {NEWEST_CERTIFICATE}; update dicewright to read it"
        )));
    }
    let Certificate { shape: record, problem, labels } = parse(text)?;
    let shape = record.to_shape()?;
    let shape = if version == 1 { in_catalogue(&shape).unwrap_or(shape) } else { shape };
    let problem = problem.on(shape).map_err(damaged)?;

    let mut design = Design::blank(problem.places().clone());
    design.die = labels.map(|labels| problem.accept(labels)).transpose().map_err(damaged)?;
    design.handedness_given = record.handedness_given();
    design.others = parse(text)?;
    design.others.retain(|name, _| ["status", "goals", "total"].contains(&name.as_str()));
    design.take_problem(problem, 0);
    Ok(design)
}

/// Version 1 has no coordinates, but may name a solid that has its contacts.
fn in_catalogue(shape: &Shape) -> Option<Shape> {
    let solid = catalogue::shape(shape.name()).ok()?;
    let is_in_order = solid.faces() == shape.faces();
    let map = shape.maps_onto(&solid).into_iter().min_by_key(|map| map.mirrors())?;
    if is_in_order { Some(solid) } else { snap::adopt(shape, &solid, &map, 1.0).ok() }
}

impl Question {
    fn on(self, shape: Shape) -> Result<dicewright_core::Problem, dicewright_core::Error> {
        let Self { on, mut groups, labels, symbols, mut rules, mut goals, pins } = self;
        let places = Places::new(shape, on.parse::<Kinds>()?)?;
        let sorted = |group: &[Place]| group.iter().copied().sorted().collect_vec();
        let own = places.groups(Family::Opposite).iter().map(|pair| sorted(pair)).sorted();
        if let Some(listed) = groups.remove("opposite")
            && !listed.iter().map(|group| sorted(group)).sorted().eq(own)
        {
            groups.insert(LISTED_OPPOSITE.into(), listed);
            for text in rules.iter_mut().chain(&mut goals) {
                let words = text.split_inclusive([':', '=', '+', '.']).map(|word| {
                    let rest = word.strip_prefix("opposite").filter(|rest| ":=+.".contains(rest));
                    rest.map_or(word.into(), |rest| format!("{LISTED_OPPOSITE}{rest}"))
                });
                *text = words.collect();
            }
        }
        let places = groups.into_iter().try_fold(places, |places, (name, groups)| {
            places.with_family(Family::own(&name)?, groups)
        })?;
        ProblemRecord { rules, goals, labels, pins, seed: 0 }
            .to_problem(places, symbols.map(Symbols::new).transpose()?)
    }
}
