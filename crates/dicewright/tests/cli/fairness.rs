//! Recorded rolls, what a numbering is worth, and the steady dice.

use serde_json::Value;

use crate::{Folder, json, run};

/// Counts of 1 to 20 on two Chessex d20s, from Mark Fickett's dice-rolling machine
/// (github.com/markfickett/dicehistogram).
const COPPER: [u32; 20] = [
    108, 130, 141, 150, 97, 106, 92, 127, 140, 140, 155, 127, 108, 114, 104, 88, 130, 113, 120, 107,
];
const GREEN: [u32; 20] = [
    175, 176, 172, 200, 196, 176, 193, 150, 170, 164, 183, 163, 142, 178, 194, 179, 195, 165, 157,
    166,
];

fn tally(counts: &[u32]) -> String {
    let rows = (1..).zip(counts).map(|(number, count)| format!("{number},{count}\n"));
    format!("number,count\n{}", rows.collect::<String>())
}

fn rolls(die: &str, counts: &[u32]) -> Value {
    Folder::new().feed(&format!("rolls {die} - --json"), &tally(counts)).exits(0).json()
}

#[track_caller]
fn near(found: &Value, wanted: f64, within: f64) {
    assert!((found.as_f64().unwrap() - wanted).abs() <= within, "{found} is not {wanted}");
}

#[test]
fn real_rolls_show_squash_where_pearson_sees_nothing() {
    let copper = rolls("chessex-d20", &COPPER);
    near(&copper["mean"], 10.302, 1e-3);
    near(&copper["chi_square"]["statistic"], 58.3609, 1e-4);
    near(&copper["flaws"]["offset"]["p"], 0.402, 1e-3);
    near(&copper["flaws"]["squash"]["p"], 9.7e-9, 1e-10);

    let green = rolls("chessex-d20", &GREEN);
    near(&green["chi_square"]["p"], 0.0993, 1e-4);
    near(&green["flaws"]["squash"]["statistic"], 15.1383, 1e-4);
    assert_eq!(green["verdict"], "biased");
    let bare = rolls("d20", &GREEN);
    assert!(bare["verdict"] == "no-bias-found" && bare["flaws"].is_null());
}

#[test]
fn a_flaw_is_named_by_the_numbers_on_its_axis() {
    let die = "balanced-d6";
    let squashed = rolls(die, &[100, 150, 80, 80, 150, 100]);
    assert_eq!(squashed["flaws"]["squash"]["axis"].to_string(), r#"{"high":[2,5],"low":[3,4]}"#);
    assert!(squashed["flaws"]["offset"]["axis"].is_null());
    let loaded = tally(&[60, 100, 100, 100, 100, 140]);
    Folder::new().feed(&format!("rolls {die} -"), &loaded).says("on the axis from 6 to 1");
}

#[test]
fn repeated_labels_show_only_what_tells_them_apart() {
    let opposite = "d6 --numbers 1,2,3,2,3,1";
    assert_eq!(json(&format!("check {opposite}"))["families"]["opposite"]["sums"][0], 2);
    let report = rolls(opposite, &[50, 30, 40]);
    assert_eq!(report["flaws"]["offset"]["df"], 0);
    near(&report["flaws"]["squash"]["statistic"], 5.0, 1e-9);
    near(&rolls("d6 --numbers 1,2,2,2,2,2", &[20, 100])["chi_square"]["statistic"], 0.0, 1e-9);
}

#[test]
fn few_rolls_and_even_rolls_are_never_called_fair() {
    assert_eq!(rolls("d20", &[2; 20])["verdict"], "too-few-rolls");
    assert_eq!(rolls("d20", &[40, 1, 1])["verdict"], "biased");
    let even = Folder::new().feed("rolls chessex-d20 -", &tally(&[25; 20])).exits(0);
    even.says("could still be hiding").says("rolls in all would find a typical flaw");
    let tens = Folder::new().feed("rolls d10 - --json", "00 10 90 20").exits(0).json();
    assert_eq!(tens["mean"], 30.0);
}

#[test]
fn the_chart_has_the_net_only_for_a_known_layout_and_spares_the_rolls() {
    let folder = Folder::new();
    folder.write("rolls.svg", tally(&COPPER));
    folder.run("rolls d20 rolls.svg -o rolls.svg").exits(2);
    folder.run("rolls d20 rolls.svg -o bare.svg").exits(0);
    folder.run("rolls chessex-d20 rolls.svg -o net.svg").exits(0);
    let paths = |name: &str| folder.read(name).matches("<path").count();
    assert!(paths("net.svg") >= paths("bare.svg") + 40);
}

#[test]
fn reports_say_what_a_flaw_can_do() {
    let known = [
        ("chessex-d20", 14.940636, [0.095281, 0.011304, 0.0, 0.022361]),
        ("dicelab-d20", 14.743060, [0.011756, 0.019021, 0.0, 0.022361]),
        ("spindown-d20", 55.087125, [0.549296, 0.045346, 0.086603, 0.025]),
    ];
    for (die, odds, shifts) in known {
        let report = json(&format!("check {die}"));
        near(&report["odds_squared"], odds, 1e-6);
        let fields = ["/offset/mean", "/offset/odds", "/squash/mean", "/squash/odds"];
        for (field, shift) in fields.into_iter().zip(shifts) {
            near(report["flaws"].pointer(field).unwrap(), shift, 1e-6);
        }
    }
    run("check chessex-d20").says("can move the mean roll by 0.095");
    for command in
        ["check chessex-d20", "solve d8 --goal odds:squared", "compare chessex-d20 steady-d20"]
    {
        run(command).says("first-order").says("No numbering makes a flawed die fair.");
    }
    assert!(!run("solve d8").stdout.contains("flaw"));
    assert!(json("check d6 --numbers a,b,c,d,e,f")["flaws"].is_null());
}

#[test]
fn each_steady_die_is_proven_again() {
    for shape in ["d8", "d10", "d12", "d20"] {
        let goals = "odds:squared,vertex:squared,neighbor:squared";
        let best = json(&format!("solve {shape} --require opposite --goal {goals}"));
        assert_eq!(best["status"], "optimal");
        let stored = json(&format!("check steady-{shape} --require opposite"));
        let sums = |family: &str| &stored["families"][family]["squared"];
        let values = [&stored["odds_squared"], sums("vertex"), sums("neighbor")];
        for (goal, value) in best["goals"].as_array().unwrap().iter().zip(values) {
            near(value, goal["value"].as_f64().unwrap(), 1e-9);
        }
    }
    near(&json("check steady-d20")["odds_squared"], 7.012772, 1e-6);
}
