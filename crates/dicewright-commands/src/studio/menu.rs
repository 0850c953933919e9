//! The rules and goals that a problem could have, in words, so that the page needs no grammar.

use dicewright_core::{
    Aggregate, Condition, Die, Family, Goal, Measure, Need, Place, Problem, Quantity, Rule,
    Valuation, ValueTest,
};
use dicewright_formats::Design;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::answers::Reply;
use crate::error::Result;
use crate::load::labels;
use crate::request::solve::SolveRequest;

/// What may follow a family's name in a rule. A value follows an `=`.
const CONDITIONS: [&str; 14] = [
    "",
    "=",
    ":equal",
    ":distinct",
    ":consecutive",
    ":progression",
    ":prime",
    ":unlike",
    ":gap=",
    ".difference=",
    ".difference:equal",
    ".difference:distinct",
    ".difference:consecutive",
    ".difference:prime",
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MenuRequest {
    search: SolveRequest,
    /// The labels that are on the places now.
    numbers: String,
}

/// A rule or a goal as a request gives it, and in words.
#[derive(Serialize)]
struct Entry {
    value: String,
    title: String,
}

/// What can be asked of one thing.
#[derive(Serialize)]
struct Subject {
    title: String,
    choices: Vec<Entry>,
}

/// It answers for a problem whose rules, goals or pins are at fault, as they are to be mended.
pub(super) fn menu(MenuRequest { search, numbers }: &MenuRequest) -> Result<Reply> {
    let mut bare = search.clone();
    let settings = &mut bare.search.settings;
    (settings.require, settings.goals) = (Some("none".into()), vec!["none".into()]);
    settings.pins.clear();
    let job = search.prepare().or_else(|_| bare.prepare())?;
    let (problem, given) = (job.asked().problem(), &search.search.settings);
    let (families, own) = (problem.places().families(), problem.places().own_families());
    let rules = given.require.iter().flat_map(|list| list.split(','));
    let rules = rules.filter_map(|text| Some((text.to_owned(), Rule::parse(text, &own).ok()?)));
    let goals =
        given.goals.iter().filter_map(|text| Some((text.clone(), Goal::parse(text, &own).ok()?)));

    let usual = Rule::of_one_word(&families).chain([Rule::ApartCyclic]);
    let usual = usual.filter(|rule| problem.has(rule.needs()) && problem.is_plain_die());
    let rules = usual
        .chain(problem.rules().iter().copied())
        .map(|rule| (rule.to_string(), rule))
        .chain(rules);
    let goals = problem.goals().iter().map(|&goal| (goal.to_string(), goal)).chain(goals);
    let design = holding(job.asked(), numbers)?;
    Ok(Reply::of(&json!({
        "rules": rules.unique().map(|(value, rule)| Entry { value, title: rule_title(rule) }).collect_vec(),
        "conditions": families.iter().map(|&family| conditions(problem, family)).collect_vec(),
        "goals": goals.map(|(value, goal)| Entry { value, title: goal_title(goal) }).collect_vec(),
        "subjects": subjects(problem),
        "about": design.die().map(|die| about(problem, die)),
        "design": design,
    })))
}

/// The numbering, with the problem if it has the problem's labels.
fn holding(asked: &Design, numbers: &str) -> Result<Design> {
    let (problem, (shown, set)) =
        (asked.problem(), labels(dicewright_core::Setting::Numbers, numbers)?);
    let places = || problem.places().clone();
    let posed = shown.iter().map(|&label| problem.labels().read(&set.word(label))).try_collect();
    match posed.and_then(|posed| Die::new(places(), posed)?.drawn_from(problem.labels().clone())) {
        Ok(die) => Ok(asked.clone().holding(die)),
        Err(_) => Ok(asked.clone().numbered(Die::new(places(), shown)?.drawn_from(set)?)),
    }
}

/// The sums and differences that the problem judges, and those of the user's own families.
fn about(problem: &Problem, die: &Die) -> Vec<Value> {
    let families = problem.families().into_iter().chain(problem.places().own_families());
    let judged = problem.valuations();
    let others = families.filter(|&family| judged.iter().all(|one| one.family != family));
    let all = judged.iter().copied().chain(others.map(Valuation::from)).sorted().dedup();
    let entry = |valuation: Valuation| {
        let group =
            |(places, value): (&Vec<Place>, i64)| json!({ "places": places, "value": value });
        let places = die.places().groups(valuation.family).iter().map(|group| &group.members);
        let title = format!("{}: {}s", family_title(valuation.family), valuation.aggregate.noun());
        json!({ "title": title, "groups": places.zip(die.values(valuation)).map(group).collect_vec() })
    };
    all.filter(|_| die.has(&[Need::Numbers])).map(entry).collect()
}

fn conditions(problem: &Problem, family: Family) -> Subject {
    let entry = |condition: &str| {
        let value = format!("{family}{condition}");
        let example = if value.ends_with('=') { format!("{value}1") } else { value.clone() };
        let rule =
            Rule::parse(&example, &[family]).ok().filter(|rule| problem.has(rule.needs()))?;
        Some(Entry { value, title: demand(rule.condition()?.1).0 })
    };
    Subject {
        title: family_title(family),
        choices: CONDITIONS.into_iter().filter_map(entry).collect(),
    }
}

fn subjects(problem: &Problem) -> Vec<Subject> {
    let families = problem.places().families();
    let both = [Family::Vertex, Family::Neighbor];
    let both = Some(both.to_vec()).filter(|both| both.iter().all(|one| families.contains(one)));
    let of_families = families.iter().map(|&family| vec![family]).chain(both).map(|some| {
        let valuations = some.into_iter().map(Valuation::from).collect_vec();
        let over = |quantity| Goal::over(&valuations, quantity).ok();
        Quantity::of_families().filter_map(over).collect_vec()
    });
    let subject = |least: Vec<Goal>| {
        let least = least.into_iter().filter(|goal| problem.has(goal.needs())).collect_vec();
        let all = least.iter().copied().chain(least.iter().map(|goal| goal.maximised()));
        let choices =
            all.map(|goal| Entry { value: goal.to_string(), title: measure(goal).into() });
        Some(Subject { title: subject_title(*least.first()?), choices: choices.collect() })
    };
    of_families.chain([vec![Goal::MOMENT], vec![Goal::ODDS]]).filter_map(subject).collect()
}

/// The page calls a vertex a corner.
pub(super) fn family_title(family: Family) -> String {
    match family {
        Family::Vertex => "Corners",
        Family::Neighbor => "Neighbors",
        Family::Opposite => "Opposites",
        Family::Edge => "Edges",
        Family::Face => "Faces",
        Family::Own(_) => family.name(),
    }
    .into()
}

pub(super) fn rule_title(rule: Rule) -> String {
    match rule {
        Rule::Moment => "No side is higher than another".into(),
        Rule::Spindown => "Each number touches the next".into(),
        Rule::Apart => "No number touches the next".into(),
        Rule::ApartCyclic => "No number touches the next, in a circle".into(),
        Rule::Groups(family, condition) => {
            let (words, value) = demand(condition);
            format!("{} {words} {value}", family_title(family)).trim_end().into()
        }
    }
}

/// What a condition asks, and any value that ends it.
fn demand(condition: Condition) -> (String, String) {
    let (aggregate, test) = match condition {
        Condition::Balanced => return ("are balanced".into(), String::new()),
        Condition::Unlike => return ("hold no label twice".into(), String::new()),
        Condition::Gap(gap) => return ("have labels apart by".into(), gap.to_string()),
        Condition::Values(aggregate, test) => (aggregate, test),
    };
    let kind = match test {
        ValueTest::Within(low, high) => {
            let verb = if aggregate == Aggregate::Sum { "add up to" } else { "differ by" };
            return (verb.into(), [low, high].iter().dedup().join(" to "));
        }
        ValueTest::Equal => "equal",
        ValueTest::Distinct => "different",
        ValueTest::Consecutive => "consecutive",
        ValueTest::Prime => "prime",
        ValueTest::Progression => "evenly spaced",
    };
    (format!("have {kind} {}s", aggregate.noun()), String::new())
}

fn goal_title(goal: Goal) -> String {
    format!("{}, {}", subject_title(goal), measure(goal))
}

fn subject_title(goal: Goal) -> String {
    let named = |Valuation { family, aggregate }| match aggregate {
        Aggregate::Sum => family_title(family),
        Aggregate::Difference => format!("{} by difference", family_title(family)),
    };
    match goal.quantity() {
        Quantity::Moment => "Lopsidedness".into(),
        Quantity::Odds => "Drift of the odds".into(),
        _ => goal.valuations().map(named).join(" and "),
    }
}

fn measure(goal: Goal) -> &'static str {
    let least_and_most = match goal.quantity() {
        Quantity::Deviation(Measure::Squared) => ["least squared error", "most squared error"],
        Quantity::Deviation(Measure::Absolute) => ["least total error", "most total error"],
        Quantity::Deviation(Measure::Worst) => ["smallest worst error", "largest worst error"],
        Quantity::Deviation(Measure::Misses) => ["fewest off target", "most off target"],
        Quantity::Highest => ["lowest top sum", "highest top sum"],
        Quantity::Clashes => ["fewest like pairs", "most like pairs"],
        Quantity::Moment | Quantity::Odds => ["least", "most"],
    };
    least_and_most[usize::from(goal.is_maximised())]
}
