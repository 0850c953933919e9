//! The reports of `check` and `compare`.

use dicewright_core::{
    Aggregate, Die, Family, Flaw, Goal, Measure, Problem, Quantity, Relation, Rule, Valuation,
    Value,
};
use dicewright_formats::Design;
use itertools::Itertools;
use serde::Serialize;

use super::identity::{Likeness, likenesses};
use super::sensitivity::{Sensitivity, Shift};
use super::tolerance;
use super::wins::Wins;
use crate::document::{Outcome, as_object, as_object_or_null};
use crate::error::Result;

/// How balanced a die is.
#[derive(Clone, Debug, Serialize)]
pub struct CheckReport {
    /// The numbering alone, without any problem that it answers.
    #[serde(flatten)]
    plain: Design,
    name: String,
    moment: Option<f64>,
    #[serde(serialize_with = "as_object_or_null")]
    flaws: Option<Vec<(Flaw, Shift)>>,
    odds_squared: Option<f64>,
    #[serde(serialize_with = "as_object")]
    families: Vec<(Family, FamilyReport)>,
    /// Whether each rule of balance that applies holds, and each saved or required rule.
    #[serde(serialize_with = "as_object")]
    pub(crate) rules: Vec<(Rule, bool)>,
    /// The required rules that do not hold.
    pub(crate) broken: Vec<Rule>,
    /// Whether the moment is within its tolerance, and yet may not be zero.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) unsettled: bool,
    pub(crate) built_in: Vec<Likeness>,
    notes: Vec<String>,
    warnings: Vec<String>,
    /// Its places and labels, with the rules that were required.
    #[serde(skip)]
    pub(crate) required: Problem,
    #[serde(skip)]
    pub(crate) design: Design,
}

#[derive(Clone, Debug, Serialize)]
struct FamilyReport {
    sums: Option<Vec<i64>>,
    differences: Option<Vec<i64>>,
    equal: Option<bool>,
    squared: Option<Value>,
    absolute: Option<Value>,
    worst: Option<Value>,
    misses: Option<Value>,
    highest: Option<Value>,
    clashes: Option<Value>,
}

/// Dice side by side, and which of them are the same.
#[derive(Clone, Debug, Serialize)]
pub struct CompareReport {
    pub(crate) dice: Vec<CheckReport>,
    /// The pairs that are related.
    pub(crate) related: Vec<Pair>,
    #[serde(flatten)]
    pub(crate) wins: Wins,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Pair {
    /// Their places in `dice`, from 0.
    pub(crate) dice: [usize; 2],
    /// The closest first.
    pub(crate) relations: Vec<Relation>,
}

impl CheckReport {
    pub(crate) fn new(mut design: Design, required: &[Rule]) -> Result<Self> {
        let die = design.numbering()?.clone();
        let plain = design.clone().numbered(die.clone());
        let (free, families) = (plain.problem(), die.places().families());
        let required = free.clone().require(required)?;
        let rules = Rule::of_one_word(&families).filter(|rule| die.has(rule.needs()));
        let rules = rules.chain([design.problem().rules(), required.rules()].concat()).unique();
        let rules = rules.map(|rule| (rule, die.holds(rule))).collect_vec();
        let mut unsettled = false;
        if rules.contains(&(Rule::Moment, true)) || required.rules().contains(&Rule::Moment) {
            let level = free.clone().require(&[Rule::Moment])?;
            design.remarks.notes.extend(tolerance::notes(&level));
            unsettled = die.holds(Rule::Moment) && !level.settles(&die);
        }
        let sensitivity = Sensitivity::of(&die);
        Ok(Self {
            name: design.title.clone(),
            moment: die.moment(),
            odds_squared: sensitivity.as_ref().map(|found| found.odds_squared),
            flaws: sensitivity.map(|found| found.flaws),
            families: families.iter().map(|&name| (name, FamilyReport::new(&die, name))).collect(),
            rules,
            broken: required.rules().iter().copied().filter(|&rule| !die.holds(rule)).collect(),
            unsettled,
            built_in: likenesses(&die),
            notes: design.remarks.notes.clone(),
            warnings: design.remarks.warnings.clone(),
            plain,
            required,
            design,
        })
    }

    /// What was checked, with any problem and verdict that still hold for it.
    pub fn design(&self) -> &Design {
        &self.design
    }

    /// Its numbering.
    pub fn die(&self) -> &Die {
        self.design.die().expect("only a numbering can be checked")
    }

    /// The required rules that it does not keep.
    pub fn broken(&self) -> &[Rule] {
        &self.broken
    }

    /// What kind of answer it is.
    pub fn outcome(&self) -> Outcome {
        if !self.broken.is_empty() {
            Outcome::ProvenNo
        } else if self.unsettled && self.required.rules().contains(&Rule::Moment) {
            Outcome::Stopped
        } else {
            Outcome::Answer
        }
    }
}

impl FamilyReport {
    /// What has no meaning for these labels is `None`.
    fn new(die: &Die, family: Family) -> Self {
        let value = |quantity| die.value(Goal::new(family, quantity));
        let deviation = |measure| value(Quantity::Deviation(measure));
        let sums = die.symbols().is_none().then(|| die.sums(family));
        Self {
            equal: sums.as_ref().map(|sums| sums.iter().all_equal()),
            squared: deviation(Measure::Squared),
            absolute: deviation(Measure::Absolute),
            worst: deviation(Measure::Worst),
            misses: deviation(Measure::Misses),
            highest: value(Quantity::Highest),
            clashes: value(Quantity::Clashes),
            differences: sums
                .is_some()
                .then(|| die.values(Valuation { family, aggregate: Aggregate::Difference })),
            sums,
        }
    }
}

impl CompareReport {
    pub(crate) fn new(dice: Vec<CheckReport>) -> Self {
        let pairs = (0..dice.len()).tuple_combinations().map(|(first, second)| Pair {
            dice: [first, second],
            relations: dice[first].die().relations(dice[second].die()),
        });
        let wins = Wins::new(&dice.iter().map(CheckReport::die).collect_vec());
        Self { related: pairs.filter(|pair| !pair.relations.is_empty()).collect(), wins, dice }
    }
}
