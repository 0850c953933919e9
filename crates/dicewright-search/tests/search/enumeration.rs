//! Random small problems, and their answers by plain enumeration.

use std::collections::{BTreeSet, HashSet};

use dicewright_core::{Die, Family, Goal, Problem, Rule, Shape, catalogue};
use itertools::Itertools;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

/// Every optimal numbering, and the values of the goals on them.
pub(crate) struct Truth {
    pub(crate) optima: BTreeSet<Vec<i64>>,
    pub(crate) ticks: Vec<i128>,
}

pub(crate) fn ticks(problem: &Problem, die: &Die) -> Vec<i128> {
    problem.goals().iter().map(|&goal| die.ticks(goal).unwrap()).collect()
}

pub(crate) fn slack(goal: Goal) -> i128 {
    (goal == Goal::MOMENT).into()
}

pub(crate) fn brute_force(problem: &Problem) -> Truth {
    let mut found = Vec::new();
    let mut stock = problem.labels().values().to_vec();
    fill(problem, &mut Vec::new(), &mut stock, &mut found);
    let mut best = Vec::new();
    for (index, &goal) in problem.goals().iter().enumerate() {
        let Some(least) = found.iter().map(|(_, ticks)| ticks[index]).min() else { break };
        found.retain(|(_, ticks)| ticks[index] <= least + slack(goal));
        best.push(least);
    }
    Truth { optima: found.into_iter().map(|(labels, _)| labels).collect(), ticks: best }
}

type Scored = (Vec<i64>, Vec<i128>);

fn fill(problem: &Problem, labels: &mut Vec<i64>, stock: &mut Vec<i64>, found: &mut Vec<Scored>) {
    let (face, all) = (labels.len(), problem.labels().values());
    if stock.is_empty() {
        let die = problem.admit(labels.clone());
        found.extend(die.map(|die| (labels.clone(), ticks(problem, &die))));
    }
    for index in 0..stock.len() {
        let (label, count) = (stock[index], all.len() as i64);
        let unbalanced = |other: usize| {
            let excess = count * (label + labels[other]) - 2 * all.iter().sum::<i64>();
            excess.abs() >= count * problem.labels().step()
        };
        let opposite = problem.shape().opposite(face).filter(|&other| other < face);
        let is_ruled = problem.rules().contains(&Rule::Balanced(Family::Opposite));
        if index > 0 && stock[index - 1] == label
            || problem.pins().iter().any(|&(pinned, pin)| pinned == face && pin != label)
            || is_ruled && opposite.is_some_and(unbalanced)
        {
            continue;
        }
        labels.push(stock.remove(index));
        fill(problem, labels, stock, found);
        stock.insert(index, labels.pop().unwrap());
    }
}

impl Truth {
    /// The number of classes, with or without reflections.
    pub(crate) fn classes(&self, problem: &Problem, with_mirrors: bool) -> u64 {
        let mut group = problem.symmetries();
        group.retain(|map| with_mirrors || !map.mirrors());
        let mut seen = HashSet::new();
        let is_new = |labels: &&Vec<i64>| {
            let images = group.iter().map(|m| (0..labels.len()).map(|f| labels[m.face(f)]));
            let is_new = !seen.contains(*labels);
            if is_new {
                seen.extend(images.map(Iterator::collect::<Vec<_>>));
            }
            is_new
        };
        self.optima.iter().filter(is_new).count() as u64
    }
}

/// A prism on an uneven base: few symmetries, faces of two kinds, and only some in parallel pairs.
fn uneven_prism(sides: usize) -> Shape {
    let corner = |index: usize| {
        let turn = (index % sides) as f64 * 5.0 / (sides - 1) as f64;
        [turn.cos(), turn.sin(), if index < sides { -0.7 } else { 0.7 }]
    };
    let side = |i: usize| vec![i, (i + 1) % sides, (i + 1) % sides + sides, i + sides];
    let ends = [(0..sides).rev().collect(), (sides..2 * sides).collect()];
    let faces = (0..sides).map(side).chain(ends).collect();
    Shape::new("prism", (0..2 * sides).map(corner).collect(), faces).unwrap()
}

fn random_labels(random: &mut impl Rng, faces: usize) -> Vec<i64> {
    let count = faces as i64;
    let mut drawn = |most: i64| (0..faces).map(|_| random.random_range(0..=most)).collect_vec();
    let (few, many, huge) = (drawn(2), drawn(2 * count), drawn(1_000_000_000));
    let mirrored = |half: &[i64]| {
        let pairs = half.iter().flat_map(|&x| [x, 2 * count - x]);
        pairs.take(faces).collect_vec()
    };
    match random.random_range(0..12) {
        0..=3 => (1..=count).collect(),
        4 => (0..count).map(|x| 10 * x - 30).collect(),
        5 => (0..count).map(|x| x / 2).collect(),
        6 => few,
        7 => many,
        8 => mirrored(&many),
        9 => mirrored(&few.iter().map(|x| count - x).collect_vec()),
        10 => huge,
        _ => (1..count).chain([1_000_000]).collect(),
    }
}

/// A problem with at most a few tens of thousands of numberings to try.
pub(crate) fn random_problem(random: &mut impl Rng) -> Problem {
    const SHAPES: &[&str] = &[
        "d4",
        "d6",
        "d8",
        "d8",
        "d10",
        "d12",
        "bipyramid-6",
        "trapezohedron-8",
        "bipyramid-10",
        "triakis-tetrahedron",
        "rhombic-dodecahedron",
        "bipyramid-12",
        "sphere-14",
        "d20",
    ];
    let shape = match random.random_range(0..8) {
        0 => uneven_prism(random.random_range(3..7)),
        _ => catalogue::shape(SHAPES.choose(random).unwrap()).unwrap(),
    };
    let faces = shape.face_count();
    let mut labels = random_labels(random, faces);
    let mut problem = Problem::with_labels(shape, labels.clone()).unwrap();
    let paired =
        !problem.rules().is_empty() && random.random_bool(if faces > 8 { 0.8 } else { 0.4 });

    let mut rules = Rule::ALL.iter().copied().filter(|_| random.random_bool(0.09)).collect_vec();
    rules.extend((!paired && random.random_bool(0.1)).then_some(Rule::Spindown));
    rules.extend(paired.then_some(Rule::Balanced(Family::Opposite)));
    rules.retain(|&rule| problem.clone().require(&[rule]).is_ok());
    let mut goals = (0..random.random_range(0..4)).map(|_| random_goal(random)).collect_vec();
    goals.retain(|&goal| problem.clone().minimise(&[goal]).is_ok());
    problem = problem.require(&rules).unwrap().minimise(&goals).unwrap();

    let needed = if paired { (faces / 2).saturating_sub(5) } else { faces.saturating_sub(7) };
    let needed = if faces == 8 && random.random_bool(0.5) { 0 } else { needed };
    let pins = needed + [0, 0, 0, 1, 2].choose(random).unwrap();
    let mut order = (0..faces).collect_vec();
    order.shuffle(random);
    labels.sort_unstable();
    // Most pins under `opposite` take one face and one label from a pair, so as not to clash.
    if paired && pins <= faces / 2 && (needed > 0 || random.random()) {
        order.retain(|&face| problem.shape().opposite(face) > Some(face));
        labels = (0..faces / 2)
            .map(|i| labels[if random.random() { i } else { faces - 1 - i }])
            .collect();
    }
    labels.shuffle(random);
    let pins = order.into_iter().zip(labels).take(pins);
    pins.fold(problem, |problem, (face, label)| problem.pin(face, label).unwrap())
}

fn random_goal(random: &mut impl Rng) -> Goal {
    let count = random.random_range(1..=2);
    let families = Family::ALL.choose_multiple(random, count).join("+");
    let measure = ["squared", "squared", "absolute", "worst", "misses"].choose(random).unwrap();
    if random.random_bool(0.15) {
        Goal::MOMENT
    } else {
        format!("{families}:{measure}").parse().unwrap()
    }
}

pub(crate) fn describe(problem: &Problem) -> String {
    let (name, labels) = (problem.shape().name(), problem.labels().values());
    let (rules, goals) = (problem.rules().iter().join(","), problem.goals().iter().join(","));
    format!("{name} {labels:?} rules {rules} goals {goals} pins {:?}", problem.pins())
}
