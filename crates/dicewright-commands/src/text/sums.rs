//! The table of a numbering's sums, wherever it came from.

use dicewright_core::{Aggregate, Die, Family, Goal, Problem, Quantity, Valuation};
use itertools::Itertools;

use super::table::table;
use super::words::{decimal, range};

/// The most decimal places of a measurement in a table.
pub(super) const PLACES: usize = 3;

/// Some of a family's sums.
pub(super) struct SumsRow {
    /// Empty where the groups differ in size.
    pub(super) target: String,
    pub(super) range: String,
    pub(super) balanced: String,
    pub(super) mean: String,
    pub(super) rms: String,
}

impl SumsRow {
    /// Those of the groups of one size, or of all the groups; `None` if there are none.
    pub(super) fn of(die: &Die, family: Family, size: Option<usize>) -> Option<Self> {
        let groups = die.places().groups(family);
        let chosen = groups.iter().positions(|group| size.is_none_or(|size| group.len() == size));
        let chosen = chosen.collect_vec();
        let (sums, deviations) = (die.sums(family), die.deviations(family));
        let balanced = die.balanced(family);
        let (count, hits) = (chosen.len(), chosen.iter().filter(|&&i| balanced[i]).count());
        let mean = |power: i32| {
            chosen.iter().map(|&i| deviations[i].abs().powi(power)).sum::<f64>() / count as f64
        };
        let size = chosen.iter().map(|&i| groups[i].len()).all_equal_value().ok();
        (count > 0).then(|| Self {
            target: size.map(|size| die.label_set().target(size).to_string()).unwrap_or_default(),
            range: range(chosen.iter().map(|&i| sums[i])),
            balanced: if hits == count {
                format!("all {count}")
            } else if count > 1 && chosen.iter().map(|&i| sums[i]).all_equal() {
                "equal, off target".into()
            } else {
                format!("{hits} of {count}")
            },
            mean: decimal(mean(1), PLACES),
            rms: decimal(mean(2).sqrt(), PLACES),
        })
    }

    fn row(self, name: String) -> Vec<String> {
        vec![name, self.target, self.range, self.balanced, self.mean, self.rms]
    }
}

/// What can be said of each family, for these labels.
pub(super) fn families(die: &Die) -> String {
    let families = die.places().families();
    if die.has_mean() {
        let equal = |&family: &Family| {
            let sum = equal_off_mean(die, family)?;
            Some(format!("\nThe {family} sums are all equal, at {sum}, but off the mean."))
        };
        let equal = families.iter().filter_map(equal).join("");
        return balance(die) + if equal.is_empty() { "" } else { "\n" } + &equal;
    }
    let row = |family: Family| {
        let clashes = die.value(Goal::new(family, Quantity::Clashes));
        let (sums, clashes) = match die.symbols() {
            Some(_) => (String::new(), clashes.iter().join("")),
            None => (range(die.sums(family).into_iter()), String::new()),
        };
        vec![family.to_string(), die.places().groups(family).len().to_string(), sums, clashes]
    };
    table("<>>>", &["Family", "Groups", "Sums", "Clashes"], families.into_iter().map(row).collect())
}

/// A row for each family, and under it one for each size of group if there are several.
fn balance(die: &Die) -> String {
    let (places, mut rows) = (die.places(), Vec::new());
    for family in places.families() {
        let Some(whole) = SumsRow::of(die, family, None) else { continue };
        if !whole.target.is_empty() {
            rows.push(whole.row(family.to_string()));
            continue;
        }
        rows.push(SumsRow { range: String::new(), ..whole }.row(family.to_string()));
        for size in places.groups(family).iter().map(|group| group.len()).sorted().dedup() {
            let sums = SumsRow::of(die, family, Some(size));
            let noun = if size == 1 { places.on().singular().into() } else { places.on().plural() };
            rows.extend(sums.map(|sums| sums.row(format!("  of {size} {noun}"))));
        }
    }
    let heading = ["Sums", "Target", "Range", "Balanced", "Mean deviation", "RMS deviation"];
    table("<>>><<", &heading, rows)
}

/// The length of the moment; empty where there is none.
pub(super) fn moment(die: &Die) -> String {
    match die.moment() {
        Some(length) if length > 0.0 && length < 0.001 => format!("{length:.1e}"),
        Some(length) => decimal(length, PLACES),
        None => String::new(),
    }
}

/// The sum of a family whose sums are all the same, and not all balanced.
pub(super) fn equal_off_mean(die: &Die, family: Family) -> Option<i64> {
    let sums = die.sums(family);
    let is_off = die.has_mean() && die.balanced(family).contains(&false);
    sums.iter().copied().all_equal_value().ok().filter(|_| is_off && sums.len() > 1)
}

/// The differences that a problem judges, in the order of their groups.
pub(super) fn differences(die: &Die, problem: &Problem) -> String {
    let judged = problem.valuations().into_iter();
    let judged = judged.filter(|valuation| valuation.aggregate == Aggregate::Difference);
    let line = |each: Valuation| {
        format!("The {} differences: {}", each.family, die.values(each).iter().join(" "))
    };
    judged.map(line).join("\n")
}
