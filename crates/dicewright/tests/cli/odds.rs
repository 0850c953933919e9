//! `odds`, and which die beats which.

use serde_json::{Value, json};

use crate::{Folder, json, run};

fn at_least(spread: &Value, total: i64) -> f64 {
    let found = spread["totals"].as_array().unwrap().iter().find(|entry| entry["total"] == total);
    found.unwrap()["at_least"].as_f64().unwrap()
}

fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-12, "{found} and {expected}");
}

#[test]
fn pools_add_up() {
    let report = json("odds 4d6kh3");
    assert_near(report["mean"].as_f64().unwrap(), 15869.0 / 1296.0);
    assert_near(at_least(&report, 18), 21.0 / 1296.0);
    assert_near(at_least(&json("odds 2d20kl1"), 11), 0.25);
    assert_eq!(json("odds 4xfate-d6")["totals"], json("odds 4dF")["totals"]);
    assert_eq!(json("odds d6 shop-d6 -1")["totals"], json("odds 2d6-1")["totals"]);
    run("odds 2d6+3").exits(0).says("5 to 15, with a mean of 10").says("16.667%");
    run("odds 100d20").exits(0).says("under one in a million");
}

#[test]
fn a_game_s_own_dice_are_scored_or_counted() {
    let folder = Folder::new();
    folder.run("solve d6 --labels sword:3,blank:2,2 -o attack.json").exits(0);
    folder.run("solve d6 --labels Shield:2,blank:4 -o defence.json").exits(0);
    let net = folder.run("odds 2xattack.json defence.json --score sword=1,shield=-1 --json").json();
    // Two attack dice give 2 or more in 20 ways of 36, and 3 or more in 7.
    assert_near(at_least(&net, 2), 20.0 / 36.0 * 4.0 / 6.0 + 7.0 / 36.0 * 2.0 / 6.0);
    let counted = folder.run("odds 2xattack.json defence.json --json").json();
    assert!(counted["totals"].is_null());
    assert_near(at_least(&counted["symbols"]["sword"], 1), 0.75);
    assert_near(counted["symbols"]["blank"]["mean"].as_f64().unwrap(), 4.0 / 3.0);
    folder.run("odds attack.json --score swrod=1").refuses("is on none of the dice");
    folder.run("odds 0xattack.json").refuses("from 1 to 1000");
    folder.run("odds 3d6 --score sword=1").refuses("only numbers");
    folder.run("odds 3xattack.json -o a.svg -o a.pdf --title <b>").exits(0);
    assert!(
        folder.read("a.svg").contains("<title>&#60;b&#62;")
            && folder.read("a.svg").contains("Chance (%)")
    );
    folder
        .feed("rolls 2xattack.json - --score sword=1", "0 4 2 1 1")
        .exits(0)
        .says("5 rolls of 2xattack.json");
}

#[test]
fn efron_s_dice_beat_each_other_in_a_ring() {
    let efron = "compare d6 d6 d6 d6 --numbers 4,4,4,4,0,0 --numbers 3x6 --numbers 6,6,2,2,2,2 --numbers 5,5,5,1,1,1";
    let report = json(efron);
    assert_eq!(report["ring"], json!([0, 1, 2, 3]));
    (0..4).for_each(|die| {
        assert_near(report["wins"][die][(die + 1) % 4].as_f64().unwrap(), 2.0 / 3.0)
    });
    run(efron).says("in a ring: d6 (1) beats d6 (2), which beats");
    let sizes = json("compare shop-d6 chessex-d20");
    assert_eq!((&sizes["wins"][0][1], &sizes["ring"]), (&json!(15.0 / 120.0), &Value::Null));
    assert!(json("compare d4 d6 --numbers a,a,b,c --numbers a:3,b:3")["wins"].is_null());
}
