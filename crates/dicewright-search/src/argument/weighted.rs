//! A weighted total of the sums that the labels make too large for the rules.
//!
//! Sound for any weights: a numbering's total is at least what the lowest labels on the heaviest
//! places give, and at most what the demands allow. Both are worked out in integers. A linear
//! program only suggests the weights, and gains a cut from each suggestion that fails.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use dicewright_core::{Place, Problem};
use itertools::{Itertools, izip};
use microlp::{ComparisonOp, OptimizationDirection, Variable};
use num_integer::Integer;

use super::demand::{self, Demand};
use super::{Argument, Term};
use crate::fingerprint::fingerprint;

/// Groups are told apart until there would be more classes of them than this.
const MOST_CLASSES: usize = 16;

const MOST_SUGGESTIONS: usize = 40;

/// What a suggestion is multiplied by before it is rounded. Small weights make a plainer argument.
const SCALES: [f64; 8] = [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 60.0, 1e6];

struct Weighing<'a> {
    problem: &'a Problem,
    demands: Vec<Demand<'a>>,
    /// The class of each group of each demand. The groups of a class share a weight.
    classes: Vec<Vec<usize>>,
    count: usize,
}

/// For some weights, each class's total of sums: on the labels, and then as each demand allows.
type Totals = Vec<Vec<i128>>;

pub(super) fn refute(problem: &Problem, limits: &[i128]) -> Option<Argument> {
    let weighing = Weighing::new(problem, demand::all(problem, limits));
    let Weighing { classes, count, .. } = &weighing;
    let mut program = microlp::Problem::new(OptimizationDirection::Maximize);
    let weights: Vec<Variable> = (0..*count).map(|_| program.add_var(0.0, (-1.0, 1.0))).collect();
    let sides =
        (0..=classes.len()).map(|_| program.add_var(1.0, (f64::NEG_INFINITY, f64::INFINITY)));
    let (sides, labels) = (sides.collect_vec(), problem.labels().values());
    let unit =
        (labels[0].abs().max(labels[labels.len() - 1].abs()).max(1) * labels.len() as i64) as f64;

    // The plain total of each demand is tried first, either way up.
    let plain = classes.iter().rev().cartesian_product([1, -1]);
    let mut plain = plain.map(|(own, sign)| {
        (0..*count).map(|class| f64::from(sign * i8::from(own.contains(&class)))).collect()
    });
    for _ in 0..2 * classes.len() + MOST_SUGGESTIONS {
        let suggestion: Vec<f64> = plain.next().or_else(|| {
            let solution = program.solve().ok()?.into_solution().ok()?;
            (solution.objective() > 1e-7)
                .then(|| weights.iter().map(|&w| solution.var_value(w)).collect())
        })?;
        let rounded =
            SCALES.map(|scale| suggestion.iter().map(|w| (w * scale).round() as i64).collect_vec());
        let finest = &rounded[SCALES.len() - 1];
        let totals = weighing.totals(finest);
        if weighing.argument(finest, &totals).is_some() {
            return rounded
                .iter()
                .find_map(|weights| weighing.argument(weights, &weighing.totals(weights)));
        }
        for (index, (&side, totals)) in sides.iter().zip(totals).enumerate() {
            let sign = if index == 0 { 1.0 } else { -1.0 };
            let terms = weights
                .iter()
                .zip(totals)
                .map(|(&weight, total)| (weight, sign * total as f64 / unit));
            program.add_constraint(
                terms.chain([(side, -1.0)]).collect_vec(),
                ComparisonOp::Ge,
                0.0,
            );
        }
    }
    None
}

impl<'a> Weighing<'a> {
    /// Groups that colour refinement cannot tell apart lose nothing by sharing a weight.
    fn new(problem: &'a Problem, demands: Vec<Demand<'a>>) -> Self {
        let mut of_places = vec![0; problem.places().count()];
        problem
            .pins()
            .iter()
            .for_each(|&(place, label)| of_places[place] = fingerprint([label as u64]));
        let alike = demands.iter().zip(0..).map(|(demand, class)| vec![class; demand.groups.len()]);
        let mut weighing =
            Self { problem, classes: alike.collect(), count: demands.len(), demands };
        for _ in 0..3 {
            let mut next = of_places.clone();
            let mut known = Vec::new();
            let mut class_of = |group: &[Place], class: usize| {
                let members = group.iter().map(|&place| of_places[place]).sorted_unstable();
                let colour = fingerprint(members.chain([class as u64]));
                group.iter().for_each(|&place| next[place] = next[place].wrapping_add(colour));
                let class = known.iter().position(|&other| other == colour).unwrap_or(known.len());
                known.extend((class == known.len()).then_some(colour));
                (class < MOST_CLASSES).then_some(class)
            };
            let finer = weighing.demands.iter().zip(&weighing.classes).map(|(demand, classes)| {
                demand
                    .groups
                    .iter()
                    .zip(classes)
                    .map(|(group, &class)| class_of(group, class))
                    .collect()
            });
            let Some(classes) = finer.collect() else { break };
            (weighing.classes, weighing.count, of_places) = (classes, known.len(), next);
        }
        weighing
    }

    fn totals(&self, weights: &[i64]) -> Totals {
        let labels = self.lightest_numbering(weights);
        let mut totals = vec![vec![0; self.count]; 1 + self.demands.len()];
        for (index, (demand, classes)) in self.demands.iter().zip(&self.classes).enumerate() {
            let allowed =
                demand.best_sums(&classes.iter().map(|&class| weights[class]).collect_vec());
            for (group, &class, sum) in izip!(demand.groups, classes, allowed) {
                totals[0][class] +=
                    i128::from(group.iter().map(|&place| labels[place]).sum::<i64>());
                totals[1 + index][class] += sum;
            }
        }
        totals
    }

    /// The numbering of least weighted total that keeps the pins. Places of negative weight take
    /// the highest labels, and any spare ones are left in the middle.
    fn lightest_numbering(&self, weights: &[i64]) -> Vec<i64> {
        let (places, pins) = (self.problem.places(), self.problem.pins());
        let mut of_places = vec![0; places.count()];
        for (demand, classes) in self.demands.iter().zip(&self.classes) {
            for (group, &class) in demand.groups.iter().zip(classes) {
                group.iter().for_each(|&place| of_places[place] += weights[class]);
            }
        }
        let (mut labels, mut stock) =
            (vec![None; places.count()], self.problem.labels().values().to_vec());
        for &(place, label) in pins {
            labels[place] = Some(stock.remove(stock.partition_point(|&other| other < label)));
        }
        let free = places.all().filter(|&place| labels[place].is_none());
        for (rank, place) in free.sorted_by_key(|&place| Reverse(of_places[place])).enumerate() {
            labels[place] =
                Some(stock[rank + if of_places[place] < 0 { self.problem.spare() } else { 0 }]);
        }
        labels.into_iter().flatten().collect()
    }

    fn argument(&self, weights: &[i64], totals: &Totals) -> Option<Argument> {
        let weighed = |totals: &Vec<i128>| {
            totals.iter().zip(weights).map(|(&total, &w)| total * i128::from(w)).sum::<i128>()
        };
        let (least, most) = (weighed(&totals[0]), totals[1..].iter().map(weighed).sum());
        (least > most).then_some(())?;
        let mut of_groups = BTreeMap::new();
        for (demand, classes) in self.demands.iter().zip(&self.classes) {
            for (group, &class) in classes.iter().enumerate() {
                *of_groups.entry((demand.family, group)).or_insert(0) += weights[class];
            }
        }
        of_groups.retain(|_, weight| *weight != 0);
        let common = of_groups.values().fold(0, |common, weight| weight.gcd(&common)).max(1);
        let key =
            |(&(family, group), weight): (_, &i64)| ((Reverse(weight / common), family), group);
        let terms = of_groups.iter().map(key).into_group_map().into_iter().sorted();
        let terms =
            terms.map(|((Reverse(weight), family), groups)| Term { family, groups, weight });
        // Any numbering's total is a multiple of the common factor.
        let [least, most] = [least, most].map(|total| total.div_euclid(common.into()));
        Some(Argument::Weighted { terms: terms.collect(), least, most })
    }
}
