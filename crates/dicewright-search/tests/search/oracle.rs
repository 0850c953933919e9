//! Answers by plain enumeration. It takes from the product only a shape's corners, the order of its
//! edges and the problem as text, and works out its own groups, symmetries and scores.

use std::collections::{BTreeSet, HashMap};

use dicewright_core::{On, Problem, catalogue};
use itertools::Itertools;
use nalgebra::{DMatrix, DVector, Vector3};

type Point = Vector3<f64>;

/// A score. Sums are exact, and the moment and the odds are real.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Cost {
    Whole(i128),
    Real(f64),
}

pub(crate) struct Truth {
    /// Every optimal numbering.
    pub(crate) optima: BTreeSet<Vec<i64>>,
    /// The value of each goal on them.
    pub(crate) values: Vec<f64>,
    /// Each symmetry's images, and whether it mirrors.
    pub(crate) group: Vec<(Vec<usize>, bool)>,
    /// Whether two real scores were too near to say if they tie.
    pub(crate) is_close_call: bool,
}

struct Oracle<'a> {
    problem: &'a Problem,
    /// The corners of each place.
    corners: Vec<BTreeSet<usize>>,
    numbered_faces: BTreeSet<BTreeSet<usize>>,
    points: Vec<Point>,
    normals: Vec<Point>,
    families: HashMap<String, Vec<Vec<usize>>>,
    flaws: DMatrix<f64>,
    pins: Vec<(usize, i64)>,
    rules: Vec<String>,
    goals: Vec<String>,
    /// The labels' count, total and step.
    scale: (i128, i128, i128),
    /// Real scores this near are the same, and scores a thousand times as far are not.
    noise: f64,
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

impl<'a> Oracle<'a> {
    fn new(problem: &'a Problem) -> Self {
        let (shape, on) = (problem.shape(), problem.places().on());
        // A shape with no coordinates has the symmetry of the catalogue solid that it came from.
        let solid = shape
            .geometry()
            .map_or_else(|| catalogue::shape(shape.name()).unwrap(), |_| shape.clone());
        let (geometry, numbered) = (solid.geometry().unwrap(), shape.numbered_faces());
        let points = geometry
            .vertices()
            .iter()
            .map(|&v| Point::from(v) - Point::from(geometry.centre()))
            .collect_vec();
        let faces =
            shape.faces().iter().map(|f| f.iter().copied().collect::<BTreeSet<_>>()).collect_vec();
        let edges = shape.edges().iter().map(|e| BTreeSet::from(e.vertices)).collect_vec();
        let vertices = (0..points.len()).map(|v| BTreeSet::from([v])).collect_vec();
        let area = |f: &Vec<usize>| {
            f.iter()
                .circular_tuple_windows()
                .map(|(&a, &b)| points[a].cross(&points[b]))
                .sum::<Point>()
        };
        let normals =
            shape.faces()[..numbered].iter().map(|face| area(face).normalize()).collect_vec();
        let kinds =
            [(On::Faces, &faces[..numbered]), (On::Vertices, &vertices), (On::Edges, &edges)];
        let labelled = kinds.into_iter().filter(|(kind, _)| on.has(*kind));
        let corners = labelled.flat_map(|(_, all)| all.to_vec()).collect_vec();
        // A vertex has one corner, an edge two, and a face more.
        let kind = |part: &BTreeSet<usize>| part.len().min(3);

        let meeting = |part: &BTreeSet<usize>| {
            corners.iter().positions(|c| c.is_subset(part) || c.is_superset(part)).collect_vec()
        };
        let touch = |a: &BTreeSet<usize>, b: &BTreeSet<usize>| match kind(a) {
            own if own != kind(b) => a.is_subset(b) || a.is_superset(b),
            1 => edges.contains(&(a | b)),
            own => a.intersection(b).count() == own - 1,
        };
        let direction = |place: usize| match kind(&corners[place]) {
            3 => normals[place],
            _ => corners[place].iter().map(|&v| points[v]).sum::<Point>().normalize(),
        };
        let opposite = (0..corners.len()).tuple_combinations().filter(|&(a, b)| {
            kind(&corners[a]) == kind(&corners[b]) && (direction(a) + direction(b)).norm() < 0.0087
        });
        let mut families = HashMap::from([
            (
                "vertex".to_owned(),
                vertices.iter().map(meeting).filter(|g| !g.is_empty()).collect_vec(),
            ),
            (
                "edge".into(),
                edges.iter().map(meeting).filter(|g| g.len() == 2 || on != On::Faces).collect(),
            ),
            ("face".into(), faces.iter().map(meeting).collect()),
            (
                "neighbor".into(),
                corners
                    .iter()
                    .map(|a| corners.iter().positions(|b| touch(a, b)).collect())
                    .collect(),
            ),
            ("opposite".into(), opposite.map(|(a, b)| vec![a, b]).collect()),
        ]);
        for name in problem.places().own_families() {
            let groups = problem.places().groups(name).iter();
            let groups = groups.map(|group| group.iter().map(|place| place.0).collect());
            families.insert(name.to_string(), groups.collect());
        }

        let terms = DMatrix::from_fn(normals.len(), 12, |f, i| {
            if i < 3 { normals[f][i] } else { normals[f][i / 3 - 1] * normals[f][i % 3] }
        });
        let means = terms.row_mean();
        let terms = terms.map_with_location(|_, i, x| x - means[i]);
        let mut eigen = (&terms * terms.transpose()).symmetric_eigen();
        eigen.eigenvalues.apply(|x| *x = f64::from(*x > 1e-8));

        let labels = problem.labels().values().iter().map(|&x| i128::from(x)).collect_vec();
        let step = labels.iter().fold(0, |step, x| gcd(step, x - labels[0])).max(1);
        Self {
            problem,
            pins: problem.pins().iter().map(|&(place, label)| (place.0, label)).collect(),
            rules: problem.rules().iter().map(ToString::to_string).collect(),
            goals: problem.goals().iter().map(ToString::to_string).collect(),
            scale: (labels.len() as i128, labels.iter().sum(), step),
            noise: if shape.name().starts_with("sphere") { 1e-8 } else { 1e-12 },
            flaws: eigen.recompose(),
            corners,
            numbered_faces: faces[..numbered].iter().cloned().collect(),
            points,
            normals,
            families,
        }
    }

    fn groups(&self, names: &str, labels: &[i64]) -> Vec<Vec<i128>> {
        let of_family = |name: &str| {
            let family = name.trim_end_matches(".difference");
            let group = |group: &Vec<usize>| {
                let all = group.iter().map(|&place| i128::from(labels[place]));
                // A group of its difference alone has that as its sum.
                let difference = all.clone().max().unwrap() - all.clone().min().unwrap();
                if family == name { all.collect() } else { vec![difference] }
            };
            self.families[family].iter().map(group).collect_vec()
        };
        names.split('+').flat_map(of_family).collect()
    }

    /// A group's distance from its target, times the number of labels.
    fn size(&self, group: &[i128]) -> i128 {
        (self.scale.0 * group.iter().sum::<i128>() - self.scale.1 * group.len() as i128).abs()
    }

    /// The moment's length, and the length of the labels less their mean.
    fn moment(&self, labels: &[i64]) -> (f64, f64) {
        let centred = labels
            .iter()
            .map(|&x| (self.scale.0 * i128::from(x) - self.scale.1) as f64 / self.scale.0 as f64);
        let moment: Point = centred.clone().zip(&self.normals).map(|(x, n)| n * x).sum();
        (moment.norm(), centred.map(|x| x * x).sum::<f64>().sqrt().max(1.0))
    }

    /// `None` if it is too near to say.
    fn keeps(&self, rule: &str, labels: &[i64]) -> Option<bool> {
        let distinct = labels.iter().sorted().dedup().collect_vec();
        let touches_next = |place: usize| {
            let rank = distinct.binary_search(&&labels[place]).unwrap() + 1;
            let next =
                distinct.get(if rule == "apart:cyclic" { rank % distinct.len() } else { rank })?;
            Some(self.families["neighbor"][place].iter().any(|&other| labels[other] == **next))
        };
        let (name, condition) = rule.split_at(rule.find([':', '=']).unwrap_or(rule.len()));
        let groups = match name {
            "spindown" => {
                return Some((0..labels.len()).filter_map(touches_next).all(|touches| touches));
            }
            "apart" => {
                return Some(!(0..labels.len()).filter_map(touches_next).any(|touches| touches));
            }
            "moment" => {
                let share = self.moment(labels).0 / self.moment(labels).1;
                return (share < self.noise || share > 1e3 * self.noise)
                    .then_some(share < self.noise);
            }
            _ => self.groups(name, labels),
        };
        let sums = groups.iter().map(|group| group.iter().sum::<i128>()).sorted().collect_vec();
        let apart = |gap| {
            groups
                .iter()
                .flat_map(|g| g.iter().tuple_combinations())
                .all(|(a, b)| (a - b).abs() >= gap)
        };
        Some(match condition {
            "" => groups.iter().all(|group| self.size(group) < self.scale.0 * self.scale.2),
            ":equal" => sums[0] == sums[sums.len() - 1],
            ":distinct" => sums.windows(2).all(|pair| pair[0] < pair[1]),
            ":consecutive" => sums.windows(2).all(|pair| pair[0] + 1 == pair[1]),
            ":progression" => sums
                .windows(2)
                .all(|pair| pair[0] < pair[1] && pair[1] - pair[0] == sums[1] - sums[0]),
            ":prime" => {
                sums.iter().all(|&s| s > 1 && (2..=s.isqrt() as i64).all(|d| s as i64 % d != 0))
            }
            ":unlike" => apart(1),
            _ if condition.starts_with(":gap=") => apart(condition[5..].parse().unwrap()),
            _ => {
                let (low, high) =
                    condition[1..].split_once("..").unwrap_or((&condition[1..], &condition[1..]));
                sums[0] >= low.parse().unwrap() && sums[sums.len() - 1] <= high.parse().unwrap()
            }
        })
    }

    /// The cost of a goal, and its value.
    fn score(&self, goal: &str, labels: &[i64]) -> (Cost, f64) {
        if let Some(goal) = goal.strip_prefix("max:") {
            return match self.score(goal, labels) {
                (Cost::Whole(cost), value) => (Cost::Whole(-cost), value),
                (Cost::Real(cost), value) => (Cost::Real(-cost), value),
            };
        }
        let (names, measure) = goal.split_once(':').unwrap();
        if names == "moment" {
            let (length, scale) = self.moment(labels);
            return (Cost::Real(length / scale), length * length);
        } else if names == "odds" {
            let at_least =
                |t: i64| DVector::from_fn(labels.len(), |f, _| f64::from(labels[f] >= t));
            let odds: f64 =
                labels.iter().unique().map(|&t| (&self.flaws * at_least(t)).norm_squared()).sum();
            return (Cost::Real(odds / 100.0), odds);
        }
        let (groups, count) = (self.groups(names, labels), self.scale.0);
        let sizes = groups.iter().map(|group| self.size(group));
        let (cost, unit) = match measure {
            "squared" => (sizes.map(|size| size * size).sum(), count * count),
            "absolute" => (sizes.sum(), count),
            "worst" => (sizes.max().unwrap(), count),
            "misses" => (sizes.filter(|&size| size >= count * self.scale.2).count() as i128, 1),
            "highest" => (groups.iter().map(|group| group.iter().sum()).max().unwrap(), 1),
            _ => (
                groups
                    .iter()
                    .flat_map(|g| g.iter().tuple_combinations())
                    .filter(|(a, b)| a == b)
                    .count() as i128,
                1,
            ),
        };
        (Cost::Whole(cost), cost as f64 / unit as f64)
    }

    fn fill(&self, labels: &mut Vec<i64>, stock: &mut Vec<i64>, found: &mut impl FnMut(&[i64])) {
        let place = labels.len();
        if place == self.corners.len() {
            return found(labels);
        }
        let is_ruled = self.rules.iter().any(|rule| rule == "opposite");
        let opposite = self.families["opposite"].iter().find(|pair| is_ruled && pair[1] == place);
        let (pins, is_pinned) = (&self.pins, self.pins.iter().any(|pin| pin.0 == place));
        for index in 0..stock.len() {
            let label = stock[index];
            let owed = pins.iter().filter(|pin| pin.0 > place && pin.1 == label).count();
            if index > 0 && stock[index - 1] == label
                || is_pinned && !pins.contains(&(place, label))
                || stock.iter().filter(|&&x| x == label).count() <= owed
                || opposite.is_some_and(|pair| {
                    self.size(&[label.into(), labels[pair[0]].into()])
                        >= self.scale.0 * self.scale.2
                })
            {
                continue;
            }
            labels.push(stock.remove(index));
            self.fill(labels, stock, found);
            stock.insert(index, labels.pop().unwrap());
        }
    }

    /// Every way to pair off the vertices that keeps their distances, or else their contacts, and then the problem.
    fn symmetries(&self) -> Vec<(Vec<usize>, bool)> {
        let points = &self.points;
        let faces = self.problem.shape().faces();
        let together =
            |a: usize, b: usize| faces.iter().filter(|f| f.contains(&a) && f.contains(&b)).count();
        let has_geometry = self.problem.shape().geometry().is_some();
        let distance = |a: usize, b: usize| match has_geometry {
            true => (points[a] - points[b]).norm(),
            false => together(a, b) as f64 + f64::from(a == b) * 100.0,
        };
        let mut maps = vec![Vec::new()];
        for next in 0..points.len() {
            let fits = |&(map, image): &(&Vec<usize>, usize)| {
                let mut placed = map.iter().enumerate();
                placed.all(|(from, &to)| (distance(to, image) - distance(from, next)).abs() < 1e-5)
            };
            let longer = maps.iter().cartesian_product(0..points.len()).filter(fits);
            maps = longer.map(|(map, image)| [&map[..], &[image]].concat()).collect();
        }
        maps.retain(|map| {
            let image = |face: &BTreeSet<usize>| face.iter().map(|&v| map[v]).collect();
            self.numbered_faces.iter().all(|face| self.numbered_faces.contains(&image(face)))
        });
        let words =
            self.rules.iter().chain(&self.goals).flat_map(|text| text.split([':', '=', '+', '.']));
        let used = words.filter_map(|word| self.families.get(word)).collect_vec();
        let moved = |groups: &Vec<Vec<usize>>, to: &dyn Fn(usize) -> usize| {
            groups
                .iter()
                .map(|g| g.iter().map(|&p| to(p)).sorted().collect_vec())
                .sorted()
                .collect_vec()
        };
        let on_places = maps.iter().map(|map| {
            let image =
                |from: &BTreeSet<usize>| from.iter().map(|&v| map[v]).collect::<BTreeSet<_>>();
            let images = self
                .corners
                .iter()
                .map(|from| self.corners.iter().position(|to| *to == image(from)).unwrap());
            let [a, b, c] = [0, 1, 2].map(|corner| map[faces[0][corner]]);
            let mut turns =
                faces.iter().flat_map(|f| f.iter().copied().circular_tuple_windows::<(_, _, _)>());
            (images.collect_vec(), !turns.contains(&(a, b, c)))
        });
        let pins = &self.pins;
        on_places
            .filter(|(images, _)| {
                pins.iter().all(|&(place, label)| pins.contains(&(images[place], label)))
            })
            .filter(|(images, _)| {
                used.iter().all(|groups| moved(groups, &|p| images[p]) == moved(groups, &|p| p))
            })
            .collect()
    }
}

pub(crate) fn brute_force(problem: &Problem) -> Truth {
    let oracle = Oracle::new(problem);
    let (mut found, mut is_close_call) = (Vec::new(), false);
    oracle.fill(&mut Vec::new(), &mut problem.labels().values().to_vec(), &mut |labels| {
        let mut verdicts = oracle.rules.iter().map(|rule| oracle.keeps(rule, labels));
        if verdicts.all(|keeps| {
            is_close_call |= keeps.is_none();
            keeps == Some(true)
        }) {
            found.push(labels.to_vec());
        }
    });
    let mut values = Vec::new();
    for goal in &oracle.goals {
        let scores = found.iter().map(|labels| oracle.score(goal, labels)).collect_vec();
        let Some(&(least, value)) = scores.iter().min_by(|a, b| a.0.partial_cmp(&b.0).unwrap())
        else {
            break;
        };
        let mut scores = scores.iter();
        found.retain(|_| match (scores.next().unwrap().0, least) {
            (Cost::Real(cost), Cost::Real(least)) => {
                let is_near = |gap: f64| (oracle.noise..1e4 * oracle.noise).contains(&gap);
                is_close_call |= is_near(cost - least) || is_near(least.abs());
                cost - least < oracle.noise
            }
            (cost, least) => cost == least,
        });
        values.push(value);
    }
    Truth { optima: found.into_iter().collect(), values, group: oracle.symmetries(), is_close_call }
}

impl Truth {
    /// Every image of a numbering, with or without reflections.
    pub(crate) fn images(&self, labels: &[i64], with_mirrors: bool) -> Vec<Vec<i64>> {
        let group = self.group.iter().filter(|map| with_mirrors || !map.1);
        group.map(|map| map.0.iter().map(|&place| labels[place]).collect()).collect()
    }

    /// The number of classes, with or without reflections.
    pub(crate) fn classes(&self, with_mirrors: bool) -> u64 {
        let mut seen = BTreeSet::new();
        let is_new = |labels: &&Vec<i64>| {
            let is_new = !seen.contains(*labels);
            seen.extend(is_new.then(|| self.images(labels, with_mirrors)).into_iter().flatten());
            is_new
        };
        self.optima.iter().filter(is_new).count() as u64
    }
}
