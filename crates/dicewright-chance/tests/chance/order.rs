use dicewright_chance::order::Order;
use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

fn order(log: &[u16], counts: &[u64], logs: usize) -> Order {
    Order::of(log, counts, Some(&(0..counts.len() as i64).collect_vec()), logs)
}

fn sorted_log(counts: &[u64]) -> Vec<u16> {
    (0..).zip(counts).flat_map(|(place, &count)| vec![place; count as usize]).collect()
}

#[test]
fn the_repeats_agree_with_every_order() {
    for counts in [&[1][..], &[4], &[1, 1], &[3, 4], &[2, 0, 2, 3], &[1, 1, 1, 1, 3], &[6, 1]] {
        let log = sorted_log(counts);
        let all = log.iter().copied().permutations(log.len()).unique().collect_vec();
        let repeats = |log: &Vec<u16>| log.windows(2).filter(|pair| pair[0] == pair[1]).count();
        let mean = all.iter().map(repeats).sum::<usize>() as f64 / all.len() as f64;
        for log in all.iter().unique_by(|log| repeats(log)) {
            let below = all.iter().filter(|other| repeats(other) <= repeats(log)).count();
            let above = all.iter().filter(|other| repeats(other) >= repeats(log)).count();
            let p = (2.0 * below.min(above) as f64 / all.len() as f64).min(1.0);
            let found = order(log, counts, 1).repeats;
            assert!((found.p - p).abs() < 1e-9 && (found.expected - mean).abs() < 1e-9, "{log:?}");
        }
    }
}

#[test]
fn at_most_one_shuffled_log_in_a_hundred_is_patterned() {
    let random = &mut Pcg64Mcg::seed_from_u64(0);
    let (mut patterned, mut all) = (0, 0);
    for (counts, trials) in [
        (&[5, 3, 8, 2, 6, 6][..], 1500),
        (&[400, 450], 1500),
        (&[60, 0, 2, 1], 1000),
        (&[300; 6], 2000),
    ] {
        let mut log = sorted_log(counts);
        let mut is_patterned = || {
            log.shuffle(random);
            order(&log, counts, 1000).patterned
        };
        let found = (0..trials).filter(|_| is_patterned()).count();
        assert!(found as f64 <= 0.015 * trials as f64, "{counts:?}: {found} of {trials}");
        (patterned, all) = (patterned + found, all + trials);
    }
    assert!((10..=all / 100).contains(&patterned), "{patterned} of {all}");
}

#[test]
fn streaks_cycles_and_drift_are_found() {
    let counts = [20; 6];
    let cycle = (0..120).map(|index| index % 6).collect_vec();
    assert!(
        order(&cycle, &counts, 1).patterned && order(&sorted_log(&counts), &counts, 1).patterned
    );
    let (mut drift, random) = (sorted_log(&[10; 100]), &mut Pcg64Mcg::seed_from_u64(1));
    drift.chunks_mut(500).for_each(|half| half.shuffle(random));
    assert!(order(&drift, &[10; 100], 1).serial.unwrap().p < 1e-9);
}
