//! A problem as it is stored.

use dicewright_core::{Error, Goal, Labels, Place, Places, Problem, Rule, Symbols};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// The problem that was asked, with its defaults filled in.
#[derive(Serialize, Deserialize)]
pub(super) struct ProblemRecord {
    pub(super) rules: Vec<String>,
    pub(super) goals: Vec<String>,
    pub(super) labels: Vec<i64>,
    pub(super) pins: Vec<Pin>,
    #[serde(default)]
    pub(super) seed: u64,
}

/// A certificate writes it as a pair, which serde reads as well.
#[derive(Serialize, Deserialize)]
pub(super) struct Pin {
    #[serde(rename = "face")]
    place: Place,
    label: i64,
}

impl ProblemRecord {
    pub(super) fn new(problem: &Problem, seed: u64) -> Self {
        Self {
            rules: problem.rules().iter().map(ToString::to_string).collect(),
            goals: problem.goals().iter().map(ToString::to_string).collect(),
            labels: problem.labels().values().to_vec(),
            pins: problem.pins().iter().map(|&(place, label)| Pin { place, label }).collect(),
            seed,
        }
    }

    pub(super) fn to_problem(
        &self,
        places: Places,
        symbols: Option<Symbols>,
    ) -> Result<Problem, Error> {
        let own = places.own_families();
        let rules: Vec<_> = self.rules.iter().map(|rule| Rule::parse(rule, &own)).try_collect()?;
        let goals: Vec<_> = self.goals.iter().map(|goal| Goal::parse(goal, &own)).try_collect()?;
        let labels = Labels::new(self.labels.clone())?.with_symbols(symbols)?;
        let problem =
            Problem::new(places).with_labels(labels)?.require(&rules)?.minimise(&goals)?;
        self.pins.iter().try_fold(problem, |problem, pin| problem.pin(pin.place, pin.label))
    }
}
