//! Sums of a stage's linear equations, found by elimination over the integers and modulo primes.

use dicewright_verify::{Row, Step, Store};
use itertools::Itertools;
use num_integer::Integer;

const PRIMES: [i128; 4] = [2, 3, 5, 7];

/// With more equations than this, elimination costs more than it saves.
const MOST_EQUATIONS: usize = 400;

/// An equation with a larger weight is dropped, and one with a larger coefficient narrows little.
const LARGEST_WEIGHT: i128 = 1 << 50;
const LARGEST_COEFFICIENT: i128 = 50;

#[derive(Default)]
pub(crate) struct Consequences {
    /// Those that have no solution, fix a variable or tie two places.
    pub(crate) short: Vec<Step>,
    /// The rest that may narrow something.
    pub(crate) long: Vec<Step>,
    /// What the equations say of which labels are odd, if that is anything.
    pub(crate) parities: Vec<Step>,
    /// A place that must hold the same label as another.
    pub(crate) tied: Option<usize>,
}

/// Each variable is counted in strides from its least value, so that every whole number might do.
#[derive(Clone)]
struct Equation {
    /// The coefficient of each variable, then the total, then the weight of each given row.
    entries: Vec<i128>,
    variables: usize,
}

impl Equation {
    fn coefficients(&self) -> &[i128] {
        &self.entries[..self.variables]
    }

    fn total(&self) -> i128 {
        self.entries[self.variables]
    }

    fn used(&self) -> impl Iterator<Item = usize> {
        self.coefficients().iter().positions(|&x| x != 0)
    }

    fn common(&self) -> i128 {
        self.coefficients().iter().fold(0, |common, x| x.gcd(&common))
    }

    fn has_no_solution(&self) -> bool {
        !Integer::is_multiple_of(&self.total(), &self.common())
    }

    /// This with a variable cleared by another, modulo a prime unless that is 0.
    fn cleared(&self, by: &Self, variable: usize, prime: i128) -> Option<Self> {
        let (keep, take) = (by.entries[variable], self.entries[variable]);
        let entry =
            |(&a, &b): (&i128, &i128)| a.checked_mul(keep)?.checked_sub(b.checked_mul(take)?);
        let mut entries: Vec<i128> =
            self.entries.iter().zip(&by.entries).map(entry).collect::<Option<_>>()?;
        if prime > 0 {
            entries.iter_mut().for_each(|x| *x = x.rem_euclid(prime));
        } else {
            let common =
                entries.iter().fold(0, |common, x| if common == 1 { 1 } else { x.gcd(&common) });
            entries.iter_mut().filter(|_| common > 1).for_each(|x| *x /= common);
        }
        entries.iter().all(|x| x.abs() < LARGEST_WEIGHT).then_some(Self { entries, ..*self })
    }
}

struct System {
    /// The store's index of each given row.
    rows: Vec<usize>,
    equations: Vec<Equation>,
}

impl System {
    fn new(store: &Store) -> Self {
        let is_equation = |row: &Row| row.low == row.high;
        let rows = store.rows().iter().enumerate().filter(|(_, row)| is_equation(row));
        let linear = rows.filter_map(|(index, row)| Some((index, in_strides(store, row)?)));
        let (rows, given): (Vec<_>, Vec<_>) = linear.take(MOST_EQUATIONS).unzip();
        let equation = |(index, mut entries): (usize, Vec<i128>)| {
            entries.extend((0..rows.len()).map(|other| i128::from(other == index)));
            Equation { entries, variables: store.variables() }
        };
        Self { equations: given.into_iter().enumerate().map(equation).collect(), rows }
    }

    /// The reduced echelon form, with each equation's pivot, which is the first that it has of `order`.
    fn reduced(&self, order: &[usize], prime: i128) -> Vec<(Option<usize>, Equation)> {
        let mut rest = self.equations.clone();
        if prime > 0 {
            rest.iter_mut()
                .flat_map(|equation| &mut equation.entries)
                .for_each(|x| *x = x.rem_euclid(prime));
        }
        let mut done: Vec<(Option<usize>, Equation)> = Vec::new();
        for &variable in order {
            let has = |equation: &Equation| equation.entries[variable] != 0;
            let simplest = rest
                .iter()
                .positions(has)
                .min_by_key(|&at| (rest[at].entries[variable].abs(), rest[at].used().count()));
            let Some(pivot) = simplest.map(|at| rest.remove(at)) else { continue };
            let clear = |equation: &mut Equation| {
                !has(equation)
                    || equation
                        .cleared(&pivot, variable, prime)
                        .map(|new| *equation = new)
                        .is_some()
            };
            rest.retain_mut(clear);
            done.retain_mut(|(_, equation)| clear(equation));
            done.push((Some(variable), pivot));
        }
        done.into_iter().chain(rest.into_iter().map(|equation| (None, equation))).collect()
    }

    fn step(&self, equation: &Equation, modulus: i128) -> Step {
        let weights = self.rows.iter().zip(&equation.entries[equation.variables + 1..]);
        let sum = weights.filter(|term| *term.1 != 0).map(|(&row, &weight)| (row, weight as i64));
        Step::Sum { sum: sum.collect(), modulo: i64::try_from(modulus).ok().filter(|&m| m > 1) }
    }
}

/// A row's coefficients and total, if it is linear on the values that are left and has an unknown.
fn in_strides(store: &Store, row: &Row) -> Option<Vec<i128>> {
    let (mut entries, mut total) = (vec![0; store.variables()], row.low);
    for (variable, table) in &row.terms {
        let (values, amounts) = (store.values(*variable), table.amounts());
        let (left, first) = (store.left(*variable), store.left(*variable).minimum()?);
        let stride =
            left.ones().fold(0, |stride, at| (values[at] - values[first]).gcd(&stride)).max(1);
        let point =
            |at: usize| ((values[at] - values[first]) / stride, amounts[at] - amounts[first]);
        let (run, rise) = point(left.maximum()?);
        let slope = rise / run.max(1);
        left.ones().map(point).all(|(x, y)| x * slope == y).then_some(())?;
        entries[*variable] += slope;
        total -= amounts[first];
    }
    entries.iter().any(|&x| x != 0).then(|| entries.into_iter().chain([total]).collect())
}

/// `order` lists the places as they will be filled.
pub(crate) fn consequences(store: &Store, order: &[usize]) -> Consequences {
    let (system, mut found) = (System::new(store), Consequences::default());
    let (places, others) = (order.iter().rev().copied(), order.len()..store.variables());
    let is_place = |variable: usize| variable < order.len();
    let others_first = others.clone().chain(places.clone()).collect_vec();
    let on_places = system.reduced(&others_first, 0);
    let on_others = system.reduced(&places.chain(others).collect_vec(), 0);
    let only = |step: Step| Consequences { short: vec![step], ..Consequences::default() };

    if let Some((_, wrong)) = on_places.iter().chain(&on_others).find(|e| e.1.has_no_solution()) {
        return only(system.step(wrong, wrong.common()));
    }
    for prime in PRIMES {
        let reduced = system.reduced(&others_first, prime);
        if let Some((_, wrong)) = reduced.iter().find(|e| e.0.is_none() && e.1.total() != 0) {
            return only(system.step(wrong, prime));
        }
        let of_places =
            reduced.iter().filter(|e| prime == 2 && e.0.is_some_and(is_place)).collect_vec();
        // The labels' total alone says nothing new.
        if of_places.len() > 1 {
            found.parities = of_places.iter().map(|e| system.step(&e.1, 2)).collect();
            let given = system
                .equations
                .iter()
                .filter(|e| e.used().all(|v| is_place(v) || e.entries[v] % 2 == 0));
            found.parities.extend(given.map(|equation| system.step(equation, 2)));
        }
    }

    let pivots = on_places
        .iter()
        .filter_map(|(pivot, e)| Some((pivot.filter(|&p| is_place(p))?, e)))
        .collect_vec();
    let is_tie = |equation: &Equation| {
        let used = equation.used().collect_vec();
        let least =
            |place: usize| store.left(place).minimum().map_or(0, |at| store.values(place)[at]);
        let [a, b] = used[..] else { return false };
        let stride = equation.entries[a];
        stride == -equation.entries[b] && equation.total() == stride * (least(b) - least(a))
    };
    let differences = pivots.iter().tuple_combinations().filter_map(|((p, a), (q, b))| {
        let shared = a.used().find(|v| v != p)?;
        (a.used().filter(|v| v != p).eq(b.used().filter(|v| v != q)))
            .then(|| a.cleared(b, shared, 0))?
    });
    if let Some(tie) = pivots.iter().map(|e| e.1.clone()).chain(differences).find(is_tie) {
        found.tied = tie.used().next();
        found.short.push(system.step(&tie, 0));
    }

    let of_places =
        on_places.iter().filter(|e| e.0.is_some_and(is_place) || e.1.used().count() == 1);
    let of_others = on_others.iter().filter(|e| e.0.is_some_and(|pivot| !is_place(pivot)));
    for (_, equation) in of_places.chain(of_others) {
        let is_new =
            equation.entries[equation.variables + 1..].iter().filter(|&&x| x != 0).count() > 1;
        let most = LARGEST_COEFFICIENT * equation.common();
        if is_new && equation.used().count() == 1 {
            found.short.push(system.step(equation, 0));
        } else if is_new && equation.coefficients().iter().all(|x| x.abs() <= most) {
            found.long.push(system.step(equation, 0));
        }
    }
    found
}
