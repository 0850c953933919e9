//! A problem as a MiniZinc model, for another solver to answer. It holds no answer of ours.

use dicewright_core::{
    Aggregate, Condition, Family, Goal, Group, Measure, Problem, Quantity, Rule, Valuation,
    ValueTest,
};
use dicewright_formats::Design;
use itertools::Itertools;

use crate::error::{Error, Result};

/// The largest number that a solver with 32-bit integers, such as Gecode, can hold.
const SMALL_INTEGER: f64 = 2e9;

/// The same for OR-Tools, which keeps one of its 64 bits in hand.
const LARGE_INTEGER: f64 = 4e18;

const SUMS: &str = "\
function var int: total(set of int: group) = sum(p in group)(label[p]);";

const DIFFERENCES: &str = "\
function var int: difference(set of int: group) =
  max(p in group)(label[p]) - min(p in group)(label[p]);";

const DEVIATIONS: &str = "\
% A deviation is a sum less its target. It is multiplied by `scale`, to make it whole.
function var int: deviation(set of int: group) = scale * total(group) - card(group) * scaled_mean;
predicate balanced(set of int: group) = deviation(group) in 1 - scale * step..scale * step - 1;";

const SUCCESSION: &str = "\
% The rank of each place's label among the different labels.
array[PLACE] of var index_set(values): rank;
constraint forall(p in PLACE)(label[p] = values[rank[p]]);";

const PRIMES: &str = "\
set of int: PRIME = {n | n in 2..sum(x in labels)(abs(x))
  where forall(d in 2..floor(sqrt(n)))(n mod d != 0)};";

pub(crate) fn model(design: &Design) -> Result<String> {
    let problem = design.asked().ok_or_else(|| {
        Error::new("a MiniZinc model is of a problem, and none was asked; write it with solve")
    })?;
    let (places, labels) = (problem.places(), problem.labels());
    let rules: Vec<String> =
        problem.rules().iter().map(|&rule| constraint(problem, rule)).try_collect()?;
    let goals: Vec<String> = problem
        .goals()
        .iter()
        .zip(1..)
        .map(|(&goal, n)| definition(problem, goal, n))
        .try_collect()?;
    let used = [&rules[..], &goals[..]].concat().concat();
    let needs =
        |words: &[&str], text: String| words.iter().any(|word| used.contains(word)).then_some(text);

    let mut parts = vec![format!(
        "% Labels on the {} of {}. Places count from 0.\ninclude \"all_different.mzn\";\ninclude \"all_equal.mzn\";",
        places.on(),
        comment(places.shape().name())
    )];
    parts.extend(warning(problem).map(|warning| format!("% Take care: {warning}.")));
    let symbols = labels.symbols().into_iter().flat_map(|symbols| symbols.words());
    parts.push(format!(
        "set of int: PLACE = 0..{};\narray[int] of int: labels = [{}];\n{}\
         array[int] of int: values = [x | x in array2set(labels)];\n\
         array[PLACE] of var array2set(labels): label;\n{}",
        places.count() - 1,
        labels.values().iter().join(", "),
        symbols.map(|(label, word)| format!("% {label} stands for {}\n", comment(word))).join(""),
        match labels.values().iter().all_unique() {
            true => "constraint all_different(label);",
            false => "constraint forall(x in values)(sum(p in PLACE)(label[p] = x) <= sum(y in labels)(y = x));",
        }
    ));
    parts.extend(problem.families().into_iter().map(|name| {
        format!(
            "% The family {name}\narray[int] of set of int: {} = {};",
            identifier(problem, name),
            sets(places.groups(name))
        )
    }));
    parts.push(SUMS.into());
    parts.extend(needs(&["difference(g)"], DIFFERENCES.into()));
    let (scale, mean) = scale(problem);
    let constants = format!(
        "int: scale = {scale};\nint: scaled_mean = {mean};\nint: step = {};",
        labels.step()
    );
    parts.extend(needs(&["deviation(", "balanced("], format!("{constants}\n{DEVIATIONS}")));
    let touching = sets(places.groups(Family::Neighbor));
    parts.extend(needs(
        &["rank["],
        format!("array[PLACE] of set of int: touching = array1d(PLACE, {touching});\n{SUCCESSION}"),
    ));
    parts.extend(needs(&["PRIME"], PRIMES.into()));
    let pins = problem
        .pins()
        .iter()
        .map(|(place, label)| format!("constraint label[{}] = {label};", place.0));
    parts.extend((!problem.pins().is_empty()).then(|| format!("% Pins\n{}", pins.format("\n"))));
    parts.extend(rules.into_iter().chain(goals).chain([solve_item(problem), output_item(problem)]));
    Ok(parts.join("\n\n") + "\n")
}

/// What to say if the model's numbers may be too large for a solver with 32-bit integers.
pub(crate) fn warning(problem: &Problem) -> Option<String> {
    let labels = problem.labels().values();
    let label = labels[0].abs().max(labels[labels.len() - 1].abs()) as f64;
    let groups = problem.families().into_iter().flat_map(|name| problem.places().groups(name));
    let sum = label * groups.map(|group| group.len()).max().unwrap_or(1) as f64;
    let goals = problem.goals().iter().map(|&goal| largest(problem, goal));
    let most = goals.fold(2.0 * sum * scale(problem).0 as f64, f64::max);
    let remedy = match most {
        ..SMALL_INTEGER => return None,
        ..LARGE_INTEGER => "run it with OR-Tools, as minizinc --solver cp-sat",
        _ => "they may pass MiniZinc's own 64 bits too, so give smaller labels",
    };
    Some(format!("the model's numbers may overflow the 32 bits of Gecode and Chuffed; {remedy}"))
}

/// The least multiplier that makes the mean label whole, and the mean times it.
fn scale(problem: &Problem) -> (usize, i128) {
    let whole = |size: usize| Some((size, problem.labels().target(size).to_integer()?));
    (1..=problem.labels().values().len()).find_map(whole).unwrap_or((1, 0))
}

/// The user's text, for a comment. Nothing but the end of a line can end one.
fn comment(text: &str) -> String {
    text.replace(|c: char| c.is_control() || c.is_whitespace(), " ")
}

/// The user's own names may be keywords, or no identifiers at all, so those families are numbered.
fn identifier(problem: &Problem, name: Family) -> String {
    match problem.places().own_families().iter().position(|&own| own == name) {
        Some(index) => format!("own_groups_{}", index + 1),
        None => format!("{name}_groups"),
    }
}

fn sets(groups: &[Group]) -> String {
    let sets = groups
        .iter()
        .map(|group| format!("{{{}}}", group.iter().map(|place| place.0).join(", ")))
        .collect_vec();
    format!("[\n  {}\n]", sets.chunks(5).map(|line| line.join(", ")).join(",\n  "))
}

fn not_whole(word: impl std::fmt::Display) -> Error {
    Error::new(format!("a MiniZinc model is in whole numbers, and {word} is not; leave it out"))
}

fn constraint(problem: &Problem, rule: Rule) -> Result<String> {
    let text = match rule {
        Rule::Groups(name, condition) => {
            let groups = identifier(problem, name);
            match condition {
                Condition::Balanced => format!("forall(g in {groups})(balanced(g))"),
                Condition::Values(aggregate, test) => tested(&groups, value(aggregate), test),
                Condition::Unlike => format!("forall(g in {groups})(all_different([label[p] | p in g]))"),
                Condition::Gap(gap) => {
                    format!("forall(g in {groups}, p, q in g where p < q)(abs(label[p] - label[q]) >= {gap})")
                }
            }
        }
        Rule::Spindown => {
            "forall(p in PLACE)(\n  rank[p] = length(values) \\/ exists(q in touching[p])(rank[q] = rank[p] + 1))".into()
        }
        Rule::Apart => "forall(p in PLACE, q in touching[p])(rank[q] != rank[p] + 1)".into(),
        Rule::ApartCyclic => "forall(p in PLACE, q in touching[p])(rank[q] != rank[p] mod length(values) + 1)".into(),
        Rule::Moment => return Err(not_whole(rule)),
    };
    Ok(format!("% The rule {rule}\nconstraint {text};"))
}

fn value(aggregate: Aggregate) -> &'static str {
    match aggregate {
        Aggregate::Sum => "total(g)",
        Aggregate::Difference => "difference(g)",
    }
}

fn tested(groups: &str, value: &str, test: ValueTest) -> String {
    let all = format!("[{value} | g in {groups}]");
    let named = format!("let {{ array[int] of var int: each = {all} }} in\n  all_different(each)");
    match test {
        ValueTest::Within(low, high) => format!("forall(g in {groups})({value} in {low}..{high})"),
        ValueTest::Equal => format!("all_equal({all})"),
        ValueTest::Distinct => format!("all_different({all})"),
        ValueTest::Consecutive => format!("{named} /\\ max(each) - min(each) = length(each) - 1"),
        ValueTest::Progression => format!(
            "{named} /\\ let {{ var 1..max(1, ub_array(each) - lb_array(each)): rise }} in\n  \
             max(each) - min(each) = rise * (length(each) - 1) /\\ forall(x in each)((x - min(each)) mod rise = 0)"
        ),
        ValueTest::Prime => format!("forall(g in {groups})({value} in PRIME)"),
    }
}

fn definition(problem: &Problem, goal: Goal, number: usize) -> Result<String> {
    let groups = goal.families().map(|name| identifier(problem, name)).join(" ++ ");
    let text = match goal.quantity() {
        Quantity::Deviation(Measure::Squared) => {
            format!("sum(g in {groups})(abs(deviation(g)) * abs(deviation(g)))")
        }
        Quantity::Deviation(Measure::Absolute) => format!("sum(g in {groups})(abs(deviation(g)))"),
        Quantity::Deviation(Measure::Worst) => format!("max(g in {groups})(abs(deviation(g)))"),
        Quantity::Deviation(Measure::Misses) => format!("sum(g in {groups})(not balanced(g))"),
        Quantity::Highest => {
            let all = |Valuation { family, aggregate }| {
                format!("[{} | g in {}]", value(aggregate), identifier(problem, family))
            };
            format!("max({})", goal.valuations().map(all).join(" ++ "))
        }
        Quantity::Clashes => {
            format!("sum(g in {groups}, p, q in g where p < q)(label[p] = label[q])")
        }
        Quantity::Moment | Quantity::Odds => return Err(not_whole(goal)),
    };
    let times = Some(factor(problem, goal)).filter(|&n| n > 1).map(|n| format!(", times {n}"));
    Ok(format!("% The goal {goal}{}\nvar int: goal_{number} = {text};", times.unwrap_or_default()))
}

/// How many times its value a goal's variable is.
fn factor(problem: &Problem, goal: Goal) -> usize {
    match goal.quantity() {
        Quantity::Deviation(Measure::Squared) => scale(problem).0.pow(2),
        Quantity::Deviation(Measure::Absolute | Measure::Worst) => scale(problem).0,
        _ => 1,
    }
}

/// A generous limit on the size of a goal's variable.
fn largest(problem: &Problem, goal: Goal) -> f64 {
    let labels = problem.labels().values();
    let (low, high) = (labels[0] as f64, labels[labels.len() - 1] as f64);
    let mean = problem.labels().target(1).to_f64();
    let reach = (high - mean).max(mean - low) * scale(problem).0 as f64;
    let sizes =
        goal.families().flat_map(|name| problem.places().groups(name)).map(|g| g.len() as f64);
    match goal.quantity() {
        Quantity::Deviation(Measure::Squared) => sizes.map(|size| (size * reach).powi(2)).sum(),
        Quantity::Deviation(Measure::Absolute) => sizes.sum::<f64>() * reach,
        Quantity::Deviation(Measure::Worst) => sizes.fold(0.0, f64::max) * reach,
        Quantity::Highest => sizes.fold(0.0, f64::max) * 2.0 * high.abs().max(low.abs()),
        _ => sizes.map(|size| size * size).sum(),
    }
}

/// Several goals are one weighted total if that is small enough, and otherwise one run each.
fn solve_item(problem: &Problem) -> String {
    const SOLVE: &str = "solve :: int_search(label, first_fail, indomain_min)";
    let signed = |(goal, n): (&Goal, usize)| {
        format!("{}goal_{n}", if goal.is_maximised() { "-" } else { "" })
    };
    let costs = problem.goals().iter().zip(1..).map(signed).collect_vec();
    let span: f64 = problem.goals().iter().map(|&goal| largest(problem, goal) + 1.0).product();
    match (problem.goals(), costs.len()) {
        ([], _) => format!("{SOLVE} satisfy;"),
        ([goal], _) => {
            format!("{SOLVE} {} goal_1;", if goal.is_maximised() { "maximize" } else { "minimize" })
        }
        (_, count) if span < SMALL_INTEGER => {
            let weigh = |total: String, n: usize| {
                format!("({total}) * (ub(goal_{n}) - lb(goal_{n}) + 1) + ({})", costs[n - 1])
            };
            let total = (2..=count).fold(costs[0].clone(), weigh);
            format!(
                "% Each goal outweighs the whole range of the later ones.\n{SOLVE}\n  minimize {total};"
            )
        }
        (_, count) => {
            let held = (1..count).map(|n| format!("opt int: best_{n};\nconstraint occurs(best_{n}) -> goal_{n} = deopt(best_{n});\n"));
            let choices =
                (1..count).map(|n| format!("if absent(best_{n}) then {} else", costs[n - 1]));
            format!(
                "% Each run settles one goal. Give its goal_N to the next run, as in -D \"best_1=12\".\n\
                 {}{SOLVE}\n  minimize {} {} endif;",
                held.format(""),
                choices.format(""),
                costs[count - 1]
            )
        }
    }
}

fn output_item(problem: &Problem) -> String {
    let line = |(&goal, n): (&Goal, usize)| match factor(problem, goal) {
        1 => format!(",\n  \"{goal} = \\(goal_{n})\\n\""),
        factor => {
            format!(",\n  \"{goal} = \\(fix(goal_{n}) / {factor})  % goal_{n} = \\(goal_{n})\\n\"")
        }
    };
    format!(
        "output [\n  \"labels = \\([label[p] | p in PLACE])\\n\"{}\n];",
        problem.goals().iter().zip(1..).map(line).join("")
    )
}
