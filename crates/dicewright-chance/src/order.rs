//! Whether the order of a log is one that shuffling the same rolls would give.
//!
//! Each p is twice the lesser tail among all the orders of the rolls.

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;
use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal};

/// Two tests at this level flag under 1% of shuffled logs, with room for the approximations.
const LEVEL: f64 = 0.004;

/// Past this standard deviation, the number of repeats is as good as normal.
const NORMAL_SPREAD: f64 = 12.0;

/// Chances under this share of the greatest are dropped.
const NEGLIGIBLE: f64 = 1e-13;

/// Logs up to this long have every order tried, and up to the next are shuffled.
const MOST_ENUMERATED: usize = 8;
const MOST_SHUFFLED: usize = 500;

/// The rolls that may be dealt in all the shuffles of a file, and the range of shuffles for a log.
const DEALS: usize = 10_000_000;
const SHUFFLES: (usize, usize) = (1000, 20_000);

/// What the order of a log shows.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Order {
    /// The rolls that equal the one before.
    pub repeats: Repeats,
    /// It is `None` for symbols.
    pub serial: Option<Serial>,
    /// Whether either is too far from what shuffling gives.
    pub patterned: bool,
}

/// The rolls that equal the one before.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Repeats {
    /// How many there are.
    pub count: u64,
    /// Their mean over all orders.
    pub expected: f64,
    /// Two-sided.
    pub p: f64,
}

/// The correlation of each roll with the next.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Serial {
    /// Pearson's. It is 0 where the rolls do not vary.
    pub correlation: f64,
    /// Two-sided.
    pub p: f64,
}

/// Whether a p is small enough to make a log patterned.
pub fn is_telling(p: f64) -> bool {
    p < LEVEL
}

impl Order {
    /// `log` has the place in `counts` of each roll, and `numbers` the number at each place. The
    /// file has so many `logs`, which share the time for shuffling.
    pub fn of(log: &[u16], counts: &[u64], numbers: Option<&[i64]>, logs: usize) -> Self {
        let repeats = repeats(log, counts);
        let serial = numbers.map(|numbers| serial(log, counts, numbers, logs));
        let patterned = is_telling(repeats.p) || serial.is_some_and(|serial| is_telling(serial.p));
        Self { repeats, serial, patterned }
    }
}

/// The mean and the variance, over all orders of n rolls, of the total of a score of each roll with
/// the next. Over ordered pairs of different rolls, `total` adds up the score and `squares` its
/// square. `rows` adds up, for each roll, the square of its scores' total.
fn moments(n: f64, total: f64, squares: f64, rows: f64) -> (f64, f64) {
    let chains = rows - squares;
    let apart = total * total - 4.0 * chains - 2.0 * squares;
    let second = squares / n + if n > 2.0 { (2.0 * chains + apart) / (n * (n - 1.0)) } else { 0.0 };
    (total / n, (second - (total / n).powi(2)).max(0.0))
}

fn two_sided(below: f64, above: f64) -> f64 {
    (2.0 * below.min(above)).min(1.0)
}

fn normal_tails(distance: f64, variance: f64) -> f64 {
    2.0 * Normal::standard().sf(distance.max(0.0) / variance.sqrt())
}

fn repeats(log: &[u16], counts: &[u64]) -> Repeats {
    let count = log.windows(2).filter(|pair| pair[0] == pair[1]).count() as u64;
    let sum =
        |power: i32| counts.iter().map(|&c| c as f64 * (c as f64 - 1.0).powi(power)).sum::<f64>();
    let (expected, variance) = moments(log.len() as f64, sum(1), sum(1), sum(2));
    let p = if variance.sqrt() > NORMAL_SPREAD {
        // Where one number is most of the rolls, repeats come in twos.
        let most = counts.iter().max().map_or(0.0, |&most| most as f64 / log.len() as f64);
        normal_tails((count as f64 - expected).abs() - most.max(0.5), variance)
    } else {
        let (first, chances) = repeats_exactly(counts);
        let tail = |is_in: &dyn Fn(u64) -> bool| {
            (first..).zip(&chances).filter(|entry| is_in(entry.0)).map(|entry| entry.1).sum::<f64>()
        };
        two_sided(tail(&|repeats| repeats <= count), tail(&|repeats| repeats >= count))
            .max(NEGLIGIBLE)
    };
    Repeats { count, expected, p }
}

/// The least number of repeats that is not negligible, and the chance of each from there.
///
/// Each number's copies join the row of the earlier ones. They fall into some of its gaps, and
/// those gaps that lay between two like rolls each cost a repeat.
fn repeats_exactly(counts: &[u64]) -> (u64, Vec<f64>) {
    let (mut length, mut first, mut chances) = (0, 0, vec![1.0]);
    for &copies in counts.iter().filter(|&&copies| copies > 0).sorted().rev() {
        let runs = hypergeometric(length + copies, length + 1, copies);
        let mut next = Vec::new();
        let floor = (first + copies).saturating_sub(2 * runs.last().map_or(0, |last| last.0));
        for (repeats, &chance) in (first..).zip(&chances) {
            for &(runs, share) in runs.iter().filter(|run| run.1 * chance > NEGLIGIBLE * 1e-3) {
                for (broken, part) in hypergeometric(length + 1, repeats, runs) {
                    let index = (repeats + copies - runs - broken - floor) as usize;
                    next.resize(next.len().max(index + 1), 0.0);
                    next[index] += chance * share * part;
                }
            }
        }
        let skipped = next.iter().take_while(|&&chance| chance == 0.0).count();
        (length, first, chances) =
            (length + copies, floor + skipped as u64, next.split_off(skipped));
    }
    (first, chances)
}

/// The chance of each number of marked things among some that are drawn, ascending.
fn hypergeometric(all: u64, marked: u64, drawn: u64) -> Vec<(u64, f64)> {
    let (least, most) = ((marked + drawn).saturating_sub(all), marked.min(drawn));
    let mode = ((marked + 1) * (drawn + 1) / (all + 2)).clamp(least, most);
    let rise = |k: u64| {
        ((marked - k) * (drawn - k)) as f64 / ((k + 1) * (all + k + 1 - marked - drawn)) as f64
    };
    let walk = |step: &dyn Fn(u64, f64) -> Option<(u64, f64)>| {
        let all = std::iter::successors(Some((mode, 1.0)), |&(k, weight)| step(k, weight));
        all.take_while(|entry| entry.1 > NEGLIGIBLE).collect_vec()
    };
    let mut weights = walk(&|k, weight| (k > least).then(|| (k - 1, weight / rise(k - 1))));
    weights.reverse();
    weights.extend(&walk(&|k, weight| (k < most).then(|| (k + 1, weight * rise(k))))[1..]);
    let total: f64 = weights.iter().map(|entry| entry.1).sum();
    weights.into_iter().map(|(k, weight)| (k, weight / total)).collect()
}

fn serial(log: &[u16], counts: &[u64], numbers: &[i64], logs: usize) -> Serial {
    let weighted = || numbers.iter().zip(counts).map(|(&number, &count)| (number, count as f64));
    let (n, (mean, variance)) = (log.len() as f64, crate::estimate::moments(weighted()));
    if log.len() < 3 || counts.iter().filter(|&&count| count > 0).count() < 2 {
        return Serial { correlation: 0.0, p: 1.0 };
    }
    let scores =
        numbers.iter().map(|&number| (number as f64 - mean) / variance.sqrt()).collect_vec();
    let score = |place: u16| scores[usize::from(place)];
    let products =
        |log: &[u16]| log.windows(2).map(|pair| score(pair[0]) * score(pair[1])).sum::<f64>();
    // The scores add up to 0 and their squares to n, so each list is that less one end.
    let correlation = |log: &[u16]| {
        let (first, last) = (score(log[0]), score(log[log.len() - 1]));
        let spread = |end: f64| n - end * end * n / (n - 1.0);
        let (a, b) = (spread(first), spread(last));
        let covariance = products(log) - first * last / (n - 1.0);
        if a.min(b) < 1e-9 * n { 0.0 } else { (covariance / (a * b).sqrt()).clamp(-1.0, 1.0) }
    };
    let seen = correlation(log);
    let tails = |others: &mut dyn Iterator<Item = f64>| {
        let add = |(below, above, all): (f64, f64, f64), other: f64| {
            (
                below + f64::from(other <= seen + 1e-12),
                above + f64::from(other >= seen - 1e-12),
                all + 1.0,
            )
        };
        let (below, above, all) = others.fold((0.0, 0.0, 0.0), add);
        two_sided(below / all, above / all)
    };
    let fourth: f64 = scores.iter().zip(counts).map(|(y, &count)| y.powi(4) * count as f64).sum();
    let (expected, variance) = moments(n, -n, n * n - fourth, fourth);
    // A few rolls far from the rest keep the total from being normal.
    let is_normal = log.len() > MOST_SHUFFLED && (fourth / n).powi(2) < 0.05 * n;
    let p = if log.len() <= MOST_ENUMERATED {
        tails(&mut log.iter().copied().permutations(log.len()).map(|order| correlation(&order)))
    } else if is_normal {
        normal_tails((products(log) - expected).abs(), variance)
    } else if log.len() * SHUFFLES.0 <= 2 * DEALS {
        let (mut order, mut random) = (log.to_vec(), Pcg64Mcg::seed_from_u64(0));
        let shuffles = (0..(DEALS / logs / log.len()).clamp(SHUFFLES.0, SHUFFLES.1)).map(|_| {
            order.shuffle(&mut random);
            correlation(&order)
        });
        tails(&mut shuffles.chain([seen]))
    } else {
        // Chebyshev's bound holds for any log.
        (variance / (products(log) - expected).powi(2)).min(1.0)
    };
    Serial { correlation: seen, p }
}
