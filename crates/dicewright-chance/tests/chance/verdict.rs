//! The verdict, on seeded rolls of fair and flawed dice.

use dicewright_core::{Die, Flaw, Labels, catalogue, notation};
use itertools::Itertools;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use dicewright_chance::bias::{Tests, Verdict};
use dicewright_chance::estimate::bias;
use dicewright_chance::{Pool, TYPICAL};

fn shuffled(shape: &str, labels: &str, random: &mut Pcg64Mcg) -> Die {
    let mut labels = notation::labels(labels).unwrap();
    labels.shuffle(random);
    Die::new(catalogue::shape(shape).unwrap(), labels).unwrap()
}

/// The share of trials that end in "biased", where face f has chance (1 + errors[f]) / N.
fn alarms(die: &Die, tests: &Tests, errors: &[f64], rolls: u64, trials: u32) -> f64 {
    let labels = die.label_set().values().iter().dedup().collect_vec();
    let places =
        die.labels().iter().map(|label| labels.binary_search(&label).unwrap()).collect_vec();
    let most = 1.0 + errors.iter().copied().fold(0.0, f64::max);
    let random = &mut Pcg64Mcg::seed_from_u64(rolls);
    let mut is_biased = || {
        let (mut counts, mut left) = (vec![0; labels.len()], rolls);
        while left > 0 {
            let spot = random.random::<f64>() * places.len() as f64;
            if spot.fract() * most < 1.0 + errors[spot as usize] {
                counts[places[spot as usize]] += 1;
                left -= 1;
            }
        }
        tests.run(&counts).verdict == Verdict::Biased
    };
    (0..trials).filter(|_| is_biased()).count() as f64 / f64::from(trials)
}

#[test]
fn at_most_one_fair_die_in_twenty_is_called_biased() {
    let random = &mut Pcg64Mcg::seed_from_u64(1);
    let dice = [
        ("d4", "1..4"),
        ("d6", "1..6"),
        ("d6", "0..1x3"),
        ("d6", "1,1,1,1,1,2"),
        ("d6", "1..3x2"),
        ("d6", "2,3,3,4,4,5"),
        ("d8", "1..4x2"),
        ("d10", "0..9"),
        ("d12", "1..6x2"),
        ("d20", "1..20"),
    ];
    for (shape, labels) in dice {
        let die = shuffled(shape, labels, random);
        let fair = vec![0.0; die.labels().len()];
        for tests in [Tests::new(&die), Tests::without_layout(die.labels())] {
            let fewest = tests.fewest_rolls();
            for rolls in [3, fewest - 1, fewest, fewest + 2, 2 * fewest] {
                let share =
                    alarms(&die, &tests, &fair, rolls, if rolls < fewest { 300 } else { 5000 });
                // Pearson's test alone is the textbook's, which on small counts is only near its level.
                let most = if tests.level() == 0.05 { 0.085 } else { 0.05 };
                assert!(share <= most, "{shape} {:?}, {rolls} rolls: {share}", die.labels());
            }
        }
    }
}

#[test]
fn a_typical_flaw_is_found_nine_times_in_ten_with_the_rolls_that_are_advised() {
    let die = shuffled("d20", "1..20", &mut Pcg64Mcg::seed_from_u64(2));
    let tests = Tests::new(&die);
    for flaw in Flaw::ALL {
        let span = die.shape().flaw_span(&[flaw]).unwrap();
        let errors = span.basis()[0].iter().map(|x| x * TYPICAL * 20f64.sqrt()).collect_vec();
        let rolls = tests.findable(span.basis().len()) / TYPICAL.powi(2);
        let share = alarms(&die, &tests, &errors, rolls as u64, 400);
        assert!((0.86..0.96).contains(&share), "{flaw}: {share}");
    }
}

#[test]
fn at_most_one_fair_set_in_twenty_has_a_die_called_biased() {
    let random = &mut Pcg64Mcg::seed_from_u64(3);
    for (shape, labels, dice) in
        [("d6", "1..6", 2), ("d6", "1..6", 7), ("d6", "1,1,1,1,1,2", 15), ("d8", "1..8", 4)]
    {
        let die = shuffled(shape, labels, random);
        let (tests, fair) = (Tests::new(&die).among(dice, 0.05), vec![0.0; die.labels().len()]);
        let share = alarms(&die, &tests, &fair, tests.fewest_rolls(), 5000 * dice as u32);
        let of_sets = 1.0 - (1.0 - share).powi(dice as i32);
        assert!(of_sets <= 0.05, "{dice} of {shape} {labels}: {of_sets}");
    }
}

#[test]
fn the_interval_for_a_bias_holds_it_nineteen_times_in_twenty() {
    let random = &mut Pcg64Mcg::seed_from_u64(4);
    for (faces, size) in [(2, 0.1), (6, 0.0), (6, 0.1), (6, 0.5), (20, 0.0), (20, 0.3)] {
        let labels = Labels::new((1..=faces as i64).collect()).unwrap();
        let tests = Tests::without_layout(labels.values());
        let mut is_held = || {
            let mut counts = vec![0; faces];
            for _ in 0..300 {
                let is_odd = random.random_bool(0.5 + size / 2.0);
                counts[2 * random.random_range(0..faces / 2) + usize::from(is_odd)] += 1;
            }
            let pearson = tests.run(&counts).pearson;
            let [low, high] = bias(pearson.statistic, pearson.df, 300).1;
            (low..=high).contains(&size)
        };
        let held = (0..1000).filter(|_| is_held()).count();
        assert!(held >= 950, "d{faces}, {size}: {held}");
    }
}

#[test]
fn totals_are_pooled_so_that_one_fair_pool_in_twenty_is_called_biased() {
    let random = &mut Pcg64Mcg::seed_from_u64(5);
    for (pool, rolls) in [("3d6", 30), ("3d6", 200), ("2d20kh1", 60), ("10d6", 100), ("4df", 40)] {
        let odds = Pool::parse(pool).unwrap().unwrap().odds().unwrap();
        let (tails, tests) = (odds.at_least(), Tests::of_totals(odds));
        let mut is_biased = || {
            let mut counts = vec![0; tails.len()];
            for _ in 0..rolls {
                let spot: f64 = random.random();
                counts[tails.partition_point(|&above| above > spot) - 1] += 1;
            }
            let findings = tests.run(&counts);
            assert!(
                findings.classes.len() > 2 && findings.classes.iter().all(|c| c.expected >= 5.0)
            );
            assert_eq!(findings.classes.iter().map(|class| class.count).sum::<u64>(), rolls);
            findings.verdict == Verdict::Biased
        };
        let alarms = (0..4000).filter(|_| is_biased()).count();
        assert!((140..=250).contains(&alarms), "{pool}, {rolls} rolls: {alarms} of 4,000");
    }
}
