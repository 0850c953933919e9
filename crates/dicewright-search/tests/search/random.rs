//! Random problems that are small enough to enumerate.

use dicewright_core::{
    Aggregate, Condition, Die, Family, Goal, Kinds, Labels, Place, Places, Quantity, Valuation,
    ValueTest,
};
use dicewright_core::{Problem, Rule, Shape, Symbols, catalogue};
use itertools::Itertools;
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

const OF_FACES: &[Family] = &[Family::Opposite, Family::Vertex, Family::Neighbor, Family::Edge];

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

/// Some draws have bare faces, as a crystal has or in any other way, and some have no coordinates.
fn random_shape(random: &mut impl Rng, names: &[&str]) -> Shape {
    const LONG: &[&str] =
        &["crystal-3", "crystal-4", "crystal-5", "crystal-6", "crystal-8", "shard-4"];
    let shape = catalogue::shape(names.choose(random).unwrap()).unwrap();
    let shape = match random.random_range(0..16) {
        0 | 1 => uneven_prism(random.random_range(3..7)),
        2 | 3 => catalogue::shape(LONG.choose(random).unwrap()).unwrap(),
        4 if shape.face_count() <= 12 => {
            return Shape::without_geometry(shape.name(), shape.faces().into()).unwrap();
        }
        _ => shape,
    };
    let numbered = random.random_range(3..=shape.face_count()).min(8);
    let partly_bare = shape.clone().with_numbered_faces(numbered).ok();
    partly_bare.filter(|_| random.random_bool(0.1)).unwrap_or(shape)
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
    let shape = random_shape(random, SHAPES);
    let faces = shape.numbered_faces();
    let mut labels = random_labels(random, faces);
    let mut problem =
        Problem::new(shape).with_labels(Labels::new(labels.clone()).unwrap()).unwrap();
    let paired =
        !problem.rules().is_empty() && random.random_bool(if faces > 8 { 0.8 } else { 0.4 });

    let mut rules = Rule::of_one_word(OF_FACES).filter(|_| random.random_bool(0.09)).collect_vec();
    rules.extend((!paired && random.random_bool(0.1)).then_some(Rule::Spindown));
    rules.extend(paired.then_some(Rule::balanced(Family::Opposite)));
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
    pins.fold(problem, |problem, (face, label)| problem.pin(Place(face), label).unwrap())
}

fn random_goal(random: &mut impl Rng) -> Goal {
    let count = random.random_range(1..=2);
    let families = OF_FACES.choose_multiple(random, count).join("+");
    let measure = ["squared", "squared", "absolute", "worst", "misses"].choose(random).unwrap();
    let goal = match random.random_range(0..20) {
        0..3 => Goal::MOMENT,
        3..6 => Goal::ODDS,
        _ => format!("{families}:{measure}").parse().unwrap(),
    };
    if random.random_bool(0.1) { goal.maximised() } else { goal }
}

/// Places of any kind, often with lopsided groups of the user's own.
fn random_places(random: &mut impl Rng) -> Places {
    const SHAPES: &[&str] = &[
        "d4",
        "d6",
        "d6",
        "d8",
        "d8",
        "d12",
        "prism-5",
        "prism-6",
        "prism-7",
        "antiprism-8",
        "bipyramid-6",
        "d4",
        "pyramid-5",
        "pyramid-6",
        "truncated-tetrahedron",
    ];
    let shape = random_shape(random, SHAPES);
    let kinds = ["faces", "vertices", "edges"].into_iter().powerset().skip(1);
    let fitting =
        kinds.map(|on| Places::new(shape.clone(), on.join(",").parse::<Kinds>().unwrap()).unwrap());
    let fitting = fitting.filter(|places| places.count() <= 14).collect_vec();
    let mut places = fitting.choose(random).unwrap().clone();
    let all = places.all().collect_vec();
    for name in ["ring", "spoke"].into_iter().take(random.random_range(0..3)) {
        let mut groups = Vec::new();
        for _ in 0..random.random_range(1..4) {
            let size = random.random_range(1..5);
            groups.push(all.choose_multiple(random, size).copied().collect_vec());
        }
        // One symmetry's images of the groups leave the problem a part of the shape's symmetry.
        if random.random() {
            let images = places.images(&places, shape.symmetries().choose(random).unwrap());
            groups.extend(groups.clone().iter().map(|g| g.iter().map(|&p| images[p]).collect()));
        }
        places = places.with_family(Family::own(name).unwrap(), groups).unwrap();
    }
    places
}

/// A rule, with numbers near those of a sample so that it can often be kept.
fn random_rule(random: &mut impl Rng, sample: &Die) -> Rule {
    let name = *sample.places().families().choose(random).unwrap();
    let aggregate = if random.random_bool(0.3) { Aggregate::Difference } else { Aggregate::Sum };
    let values = sample.values(Valuation { family: name, aggregate });
    let (low, high) = values.into_iter().minmax().into_option().unwrap();
    let (middle, step) = ((low + high) / 2, sample.label_set().step());
    let condition = match random.random_range(0..16) {
        0 => return *[Rule::Spindown, Rule::Apart, Rule::Moment].choose(random).unwrap(),
        1 => return Rule::ApartCyclic,
        2 => return Rule::balanced(Family::Opposite),
        3 => Condition::Balanced,
        4 => Condition::Values(aggregate, ValueTest::Within(low, high)),
        5 => Condition::Values(
            Aggregate::Sum,
            ValueTest::Within(middle, middle + random.random_range(0..4) * step),
        ),
        6 | 7 => Condition::Values(aggregate, ValueTest::Equal),
        8 => Condition::Values(aggregate, ValueTest::Distinct),
        9 => Condition::Values(aggregate, ValueTest::Consecutive),
        10 if high < 10_000_000 => Condition::Values(aggregate, ValueTest::Prime),
        10 | 11 => Condition::Unlike,
        14 | 15 => Condition::Values(aggregate, ValueTest::Progression),
        _ => Condition::Gap(random.random_range(0..4) * step),
    };
    Rule::Groups(name, condition)
}

/// A problem in the whole vocabulary, with spare labels, repeats, symbols and pins.
pub(crate) fn random_puzzle(random: &mut impl Rng) -> Problem {
    let places = random_places(random);
    let (count, spare) = (places.count(), *[0, 0, 0, 1, 2].choose(random).unwrap());
    let mut labels = random_labels(random, count + spare);
    labels.shuffle(random);
    let mut problem =
        Problem::new(places.clone()).with_labels(Labels::new(labels.clone()).unwrap()).unwrap();
    if random.random_bool(0.1) {
        let words = labels.iter().map(|&label| (label, format!("sign {label}"))).collect();
        let set = problem.labels().clone().with_symbols(Symbols::new(words).ok());
        problem = problem.with_labels(set.unwrap()).unwrap();
    }
    problem = problem.require(&[]).unwrap();
    let sample = Die::new(places.clone(), labels[..count].to_vec()).unwrap();
    for _ in 0..*[0, 1, 1, 1, 2, 2, 3].choose(random).unwrap() {
        let rules = [problem.rules(), &[random_rule(random, &sample)]].concat();
        problem = problem.clone().require(&rules).unwrap_or(problem);
    }
    for _ in 0..random.random_range(0..3) {
        let many = random.random_range(1..=2);
        let names = places.families().choose_multiple(random, many).copied().collect_vec();
        let measures =
            Quantity::of_families().chain([Quantity::Highest, Quantity::Clashes]).collect_vec();
        let goal = match random.random_range(0..12) {
            0 => Goal::MOMENT,
            1 => Goal::ODDS,
            2 | 3 => {
                let mut valued = |&family| {
                    let is_sum = random.random_bool(0.3);
                    Valuation {
                        family,
                        aggregate: if is_sum { Aggregate::Sum } else { Aggregate::Difference },
                    }
                };
                Goal::over(&names.iter().map(&mut valued).collect_vec(), Quantity::Highest).unwrap()
            }
            _ => Goal::over(&names, *measures.choose(random).unwrap()).unwrap(),
        };
        let goal = if random.random_bool(0.3) { goal.maximised() } else { goal };
        problem = problem.clone().minimise(&[problem.goals(), &[goal]].concat()).unwrap_or(problem);
    }
    let is_few = labels.iter().unique().count() <= 3 && count <= 9;
    let most_free = if is_few { 9 } else { random.random_range(7..=8) - spare };
    let pins = count.saturating_sub(most_free) + [0, 0, 0, 1].choose(random).unwrap();
    let pinned = rand::seq::index::sample(random, count, pins);
    pinned
        .into_iter()
        .fold(problem, |problem, place| problem.pin(Place(place), labels[place]).unwrap())
}

pub(crate) fn describe(problem: &Problem) -> String {
    let (name, labels) = (problem.shape().name(), problem.labels().values());
    let (rules, goals) = (problem.rules().iter().join(","), problem.goals().iter().join(","));
    let (places, on) = (problem.places(), problem.places().on());
    let own =
        places.own_families().into_iter().map(|name| (name, places.groups(name))).collect_vec();
    format!("{name} {on} {own:?} {labels:?} rules {rules} goals {goals} pins {:?}", problem.pins())
}
