//! Claim: this counts the numberings that qualify in a stage, by an enumeration that skips turned
//! copies.
//!
//! A numbering's images under the file's symmetries form a class, and all qualify if one does.
//! Just one of them reads highest in the file's order, and it is counted for them all. In it, the
//! first place that a map moves holds at least as much as the place that it is moved to, or else
//! the image would read higher still. That is a *ceiling*, and the enumeration may assume it.

mod demand;
mod enumerate;
mod squares;

use std::collections::BTreeSet;

use num_bigint::BigInt;

use crate::certificate::{Certificate, Squares};
use crate::checked::{Result, ensure, within};
use crate::claim::Stage;
use crate::meter::Meter;
use crate::symmetry::lists_each_once;

/// No polyhedron within the limits has more symmetries.
const MAX_CLASS: usize = 4000;

pub(crate) fn count(stage: &Stage, squares: &Squares, meter: &mut Meter) -> Result<BigInt> {
    let (problem, Certificate { order, symmetries, .. }) =
        (&stage.claim.problem, &stage.claim.certificate);
    ensure(problem.spare == 0, "an enumeration cannot leave labels out")?;
    ensure(lists_each_once(order, problem.size()), "the order does not list each place once")?;
    stage.check_symmetries(symmetries, meter)?;
    let mut ceilings = vec![BTreeSet::new(); order.len()];
    for map in symmetries {
        if let Some(&first) = order.iter().find(|&&place| map[place] != place) {
            ceilings[map[first]].insert(first);
        }
    }
    let everywhere = (0..order.len()).collect();
    let demands = demand::all(problem, &everywhere, &stage.limits)?;
    let forms = squares::check(problem, &demands, order, squares, meter)?;

    let mut total = BigInt::ZERO;
    let mut tally = |labels: Vec<i128>, meter: &mut Meter| {
        if stage.qualifies(&labels, meter)? {
            total += BigInt::from(class_if_highest(labels, order, symmetries, meter)?);
        }
        Ok(())
    };
    enumerate::each(problem, &demands, order, &ceilings, &forms, &mut tally, meter)?;
    Ok(total)
}

/// The size of a numbering's class, or 0 if another in it reads higher.
fn class_if_highest(
    labels: Vec<i128>,
    order: &[usize],
    maps: &[Vec<usize>],
    meter: &mut Meter,
) -> Result<usize> {
    let (mut class, mut open) = (BTreeSet::from([labels.clone()]), vec![labels.clone()]);
    while let Some(known) = open.pop() {
        meter.charge(maps.len(), labels.len())?;
        for map in maps {
            let image = Vec::from_iter(map.iter().map(|&place| known[place]));
            if order.iter().map(|&place| image[place]).gt(order.iter().map(|&place| labels[place]))
            {
                return Ok(0);
            }
            open.extend(class.insert(image.clone()).then_some(image));
            within(class.len() <= MAX_CLASS, "its symmetries")?;
        }
    }
    Ok(class.len())
}
