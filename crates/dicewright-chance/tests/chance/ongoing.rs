use dicewright_chance::TYPICAL;
use dicewright_chance::bias::{Tests, Verdict};
use dicewright_core::{Die, Flaw, catalogue};
use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

fn die(shape: &str, faces: i64) -> Die {
    Die::new(catalogue::shape(shape).unwrap(), (1..=faces).collect()).unwrap()
}

/// The first look, of one after every `stride` rolls, that finds bias.
fn found_at(
    tests: &Tests,
    errors: &[f64],
    stride: usize,
    most: usize,
    random: &mut Pcg64Mcg,
) -> Option<usize> {
    let (mut counts, top) =
        (vec![0; errors.len()], 1.0 + errors.iter().copied().fold(0.0, f64::max));
    (1..=most).find(|rolls| {
        let mut draws = std::iter::repeat_with(|| random.random::<f64>() * errors.len() as f64);
        counts[draws.find(|spot| spot.fract() * top < 1.0 + errors[*spot as usize]).unwrap()
            as usize] += 1;
        rolls % stride == 0 && tests.run(&counts).verdict == Verdict::Biased
    })
}

#[test]
fn on_a_fair_die_the_next_roll_leaves_the_evidence_as_it_was_on_average() {
    let random = &mut Pcg64Mcg::seed_from_u64(0);
    let uneven =
        Die::new(catalogue::shape("d12").unwrap(), vec![1, 1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 9])
            .unwrap();
    for tests in [Tests::new(&die("d20", 20)), Tests::new(&uneven), Tests::without_layout(&[0, 1])]
    {
        let tests = tests.ongoing();
        let evidence = |counts: &[u64]| tests.run(counts).evidence.unwrap();
        for most in [0, 3, 200] {
            let counts =
                tests.fair().iter().map(|_| random.random_range(most / 2..=most)).collect_vec();
            let after = tests.fair().iter().enumerate().map(|(index, (_, chance))| {
                let mut next = counts.clone();
                next[index] += 1;
                chance * evidence(&next)
            });
            let before = if most == 0 { 1.0 } else { evidence(&counts) };
            assert!((after.sum::<f64>() / before - 1.0).abs() < 1e-7, "{counts:?}");
        }
    }
}

#[test]
fn looking_after_every_roll_calls_at_most_one_fair_die_in_twenty_biased() {
    let random = &mut Pcg64Mcg::seed_from_u64(1);
    let (ongoing, fixed) = [(); 2].map(|()| Tests::without_layout(&[1, 2, 3, 4, 5, 6])).into();
    let mut alarms =
        |tests: &Tests| (0..400).filter_map(|_| found_at(tests, &[0.0; 6], 1, 500, random)).count();
    let (ongoing, fixed) = (alarms(&Tests::ongoing(ongoing)), alarms(&fixed));
    assert!(ongoing <= 20 && fixed > 60, "{ongoing} and {fixed} of 400");
}

/// With `--nocapture` it prints the figures of the manual.
#[test]
fn a_typical_flaw_is_found_nine_times_in_ten_with_the_rolls_that_are_advised() {
    let trials = std::env::var("DICEWRIGHT_CASES").map_or(60, |cases| cases.parse().unwrap());
    let (d20, random) = (die("d20", 20), &mut Pcg64Mcg::seed_from_u64(2));
    let bare = || Tests::without_layout(d20.labels());
    for (flaw, df, make) in [
        (Flaw::Squash, 5, &(|| Tests::new(&d20)) as &dyn Fn() -> Tests),
        (Flaw::Offset, 3, &|| Tests::new(&d20)),
        (Flaw::Squash, 19, &bare),
    ] {
        let (tests, span) = (make().ongoing(), d20.shape().flaw_span(&[flaw]).unwrap());
        let errors = span.basis()[0].iter().map(|x| x * TYPICAL * 20f64.sqrt()).collect_vec();
        let found = (0..trials).map(|_| found_at(&tests, &errors, 50, 20_000, random).unwrap());
        let found = found.sorted().collect_vec();
        let [fixed, advised] = [&make(), &tests].map(|tests| tests.findable(df) / TYPICAL.powi(2));
        let (median, most) = (found[trials / 2], found[trials * 9 / 10]);
        println!(
            "{flaw}, df {df}: half by {median}, nine in ten by {most}; fixed {fixed:.0}, advised {advised:.0}"
        );
        assert!((0.75..1.25).contains(&(most as f64 / advised)), "{flaw}: {most} and {advised}");
    }
}
