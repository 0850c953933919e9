use dicewright_chance::{Odds, Pool};
use itertools::Itertools;

fn odds(pool: &str) -> Result<Odds, String> {
    Pool::parse(pool).unwrap().and_then(|pool| pool.odds()).map_err(|error| error.to_string())
}

fn assert_like(found: &Odds, every_way: impl Iterator<Item = i64>, case: &str) {
    let expected = Odds::of_faces(every_way);
    for (found, expected) in found.chances().iter().zip_eq(expected.chances()) {
        assert!(
            found.0 == expected.0 && (found.1 / expected.1 - 1.0).abs() < 1e-11,
            "{case}: {found:?}"
        );
    }
}

#[test]
fn pools_agree_with_enumeration() {
    for (dice, sides) in (1..=5).cartesian_product([1, 2, 3, 6]) {
        let throws = || {
            (0..dice)
                .map(|_| 1..=sides)
                .multi_cartesian_product()
                .map(|throw| throw.into_iter().sorted())
        };
        let case = format!("{dice}d{sides}");
        assert_like(
            &odds(&format!("{case}-7")).unwrap(),
            throws().map(|t| t.sum::<i64>() - 7),
            &case,
        );
        for kept in 1..=dice {
            let [highest, lowest] =
                ["h", "l"].map(|end| odds(&format!("{case}k{end}{kept}")).unwrap());
            assert_like(&highest, throws().map(|throw| throw.rev().take(kept).sum()), &case);
            assert_like(&lowest, throws().map(|throw| throw.take(kept).sum()), &case);
        }
    }
    let differences = (1..=20).cartesian_product(-1..=1).map(|(a, b)| a - b + 2);
    assert_like(&odds("D20 - dF + 2").unwrap(), differences, "d20-dF+2");
}

#[test]
fn uneven_faces_that_are_far_apart_add_up() {
    let faces = [0, 0, 1, 5, 1_000_000_000];
    let throws = || (0..3).map(|_| faces).multi_cartesian_product();
    let die = Odds::of_faces(faces);
    assert_like(&die.times(3).unwrap(), throws().map(|throw| throw.iter().sum()), "all");
    let best = throws().map(|throw| throw.iter().sum::<i64>() - throw.iter().min().unwrap());
    assert_like(&die.highest(2, 3).unwrap(), best, "two of three");
}

#[test]
fn a_large_pool_keeps_its_rarest_totals() {
    let all = odds("100d20").unwrap();
    assert_eq!(all.chances().len(), 1901);
    assert!((all.at_least()[1900] / 20f64.powi(-100) - 1.0).abs() < 1e-11);
    assert!((all.moments().0 - 1050.0).abs() < 1e-9);
    assert!((odds("20d10kh5").unwrap().chances()[0].1 / 1e-20 - 1.0).abs() < 1e-9);
}

#[test]
fn what_is_no_pool_is_refused_with_its_cause() {
    for (pool, cause) in [
        ("3d", "is no pool"),
        ("2d6+", "is no pool"),
        ("3d6!", "is no pool"),
        ("0d6", "dice from 1 to 1000"),
        ("2d0", "sides from 1"),
        ("2d6kh3", "from 1 to 2"),
        ("d6+99999999999999999999", "out of range"),
        ("1000d1000", "past the limit"),
        ("1000d20kh900", "past the limit"),
    ] {
        assert!(odds(pool).unwrap_err().contains(cause), "{pool}");
    }
    assert!(
        ["dodecahedron", "dicelab-d20", "fate-d6"].iter().all(|name| Pool::parse(name).is_none())
    );
}
