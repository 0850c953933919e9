//! Files of rolls in the layouts that people publish, and files of several dice.

use serde_json::Value;

use crate::{Folder, Run};

/// `arguments` is the die, a file in the folder beside this one, and any flags.
fn rolls(arguments: &str) -> Run {
    let name = arguments.split(' ').nth(1).unwrap();
    let path = format!("{}/tests/cli/rolls/{name}", env!("CARGO_MANIFEST_DIR"));
    let folder = Folder::new();
    folder.write(name, std::fs::read(path).unwrap());
    folder.run(&format!("rolls {arguments}"))
}

fn document(arguments: &str) -> Value {
    rolls(&format!("{arguments} --json")).exits(0).json()
}

/// A die's name, rolls and chi-square.
fn figures(die: &Value) -> String {
    let statistic = die["chi_square"]["statistic"].as_f64().unwrap();
    format!("{} {} {statistic:.3}", die["name"].as_str().unwrap(), die["rolls"])
}

#[test]
fn each_layout_gives_the_right_figures() {
    let cases = [
        ("d20 bare-counts-d20.txt --counts", "d20 143 20.217"),
        ("d20 one-line-tally-d20.txt", "d20 143 20.217"),
        ("d20 r-table-d20.txt", "d20 143 20.217"),
        ("d20 class-tally-d20.csv", "d20 466 19.837"),
        ("d6 tally-per-row.csv", "d6 120 4.100"),
        ("d6 null-cells.csv", "d6 60 10.000"),
        ("d6 run-together.txt", "d6 60 10.000"),
        ("d6 pairs.txt", "d6 80 2.050"),
        ("d6 grid-one-die.csv", "d6 120 1.600"),
        ("d20 mixed-sizes.csv", "d20 200 32.000"),
        ("d20 titled-by-die.csv", "d20 100 18.000"),
        ("d20 bot-log.csv", "d20 120 18.333"),
        ("d6 in-order.txt", "d6 120 0.000"),
        ("2d6 sums-2d6.txt", "2d6 360 8.682"),
        ("d8 symbol-rolls.txt --numbers hit:3,crit,surge,blank:3", "d8 160 2.167"),
    ];
    for (arguments, wanted) in cases {
        assert_eq!(figures(&document(arguments)), wanted, "{arguments}");
        assert_eq!(figures(&document(&format!("{arguments} --pool"))), wanted, "{arguments}");
    }
    rolls("d6 null-cells.csv").says("skipped as a missing roll: lines 32 and 33");
    rolls("d20 titled-by-die.csv").says("not column 'd6' and column 'd12'");
    rolls("d20 bot-log.csv").says("skipped as rolls of d6: lines 2, 9,");
}

#[test]
fn numbers_that_are_not_the_rolls_get_no_verdict() {
    rolls("d20 bare-counts-d20.txt").refuses("for counts give --counts, and for rolls --pool");
    rolls("d6 cumulative.csv").refuses("running totals");
    rolls("d6 error-cell.csv").refuses("line 5: '#DIV/0!'");
    rolls("chessex-d20 null-cells.csv").refuses("look like rolls of a d6");
    rolls("d6 two-dice-wide.csv --each --pool").refuses("give only one of");
}

#[test]
fn several_dice_are_each_tested_at_a_share_of_the_level() {
    let both = ["long.csv", "long.csv --by die", "long.csv --by 1", "wide.csv", "wide.csv --each"];
    for ending in both {
        let report = document(&format!("d6 two-dice-{ending}"));
        let [red, blue] = &report["dice"].as_array().unwrap()[..] else { panic!("{report}") };
        assert_eq!([red, blue].map(figures), ["red 60 10.000", "blue 60 77.600"]);
        assert!(red["verdict"] == "no-bias-found" && blue["verdict"] == "biased");
        let alone = &document("d6 pairs.txt")["level"];
        assert_eq!(4.0 * red["level"].as_f64().unwrap(), alone.as_f64().unwrap());
    }
    let class = document("d20 class-tally-d20.csv --each");
    let sizes: Vec<_> = class["dice"].as_array().unwrap().iter().map(|die| &die["rolls"]).collect();
    assert_eq!(sizes, [70, 74, 80, 82, 82, 78]);
    assert_eq!(document("d20 bot-log.csv --by 2")["dice"][2]["name"], "player2");
    assert_eq!(document("d6 null-cells.csv --each")["dice"][0]["rolls"], 60);
    rolls("d6 two-dice-long.csv").says("Biased: blue, of 2 dice.").says("--pool tests them as one");
}

#[test]
fn one_chart_compares_the_dice_and_their_names_stay_text() {
    let folder = Folder::new();
    let log = format!("<script>,blue & co\n{}", "1,6\n2,6\n6,6\n4,6\n5,5\n5,6\n".repeat(10));
    folder.feed("rolls d6 - -o dice.svg", &log).exits(0);
    let chart = folder.read("dice.svg");
    assert!(chart.contains(r#"aria-label="&#60;script&#62;""#) && chart.contains("blue &#38; co"));
    assert!(!chart.contains("<script"));
}

#[test]
fn a_coin_and_a_die_of_any_size_need_no_shape() {
    let cases = [
        ("coin", "H T heads", 2),
        ("d2", "1 2 2", 2),
        ("coin", "0 1 1", 2),
        ("d3", "1 3 3 2", 3),
        ("d7", "7 1", 7),
        ("d3 --numbers -1,0,1", "+ - - 0", 3),
    ];
    for (die, log, faces) in cases {
        let report = Folder::new().feed(&format!("rolls {die} - --json"), log).exits(0).json();
        assert_eq!(report["rolls"], log.split(' ').count(), "{die}");
        assert_eq!(report["chi_square"]["df"], faces - 1);
    }
    Folder::new().feed("rolls coin -", "0 1 2 1").refuses("is on no face");
    Folder::new().feed("rolls d1 -", "1 1").refuses("every face of d1 is alike");
}

#[test]
fn the_verdict_agrees_with_the_textbook_and_with_itself() {
    let (folder, counts) = (Folder::new(), "38 64 44 60 39 55");
    let text = folder.feed("rolls d6 - --counts", counts).exits(0).says("Biased").says("0.029");
    assert!(
        text.stdout
            .lines()
            .any(|line| line.split_whitespace().eq(["2", "64", "50.0", "3.92", "32%"]))
    );
    let strict = folder.feed("rolls d6 - --counts --alpha 0.01", counts).says("No bias found");
    assert!(!strict.stdout.contains("furthest") && !strict.stdout.contains("Running"));
    let report = folder.feed("rolls d6 - --counts --json", "62 62 58 40 38 40").json();
    let wide = folder.feed("rolls d6 - --counts --alpha 0.01 --json", "62 62 58 40 38 40").json();
    let holds_fair = |report: &Value| {
        report["target"]["interval"][1].as_f64() > report["target"]["fair"].as_f64()
    };
    assert!(!holds_fair(&report) && wide["verdict"] == "no-bias-found" && holds_fair(&wide));
    folder.feed("rolls d6 - --counts --alpha 5", counts).refuses("such as 0.05");
}

#[test]
fn totals_are_read_from_a_sheet_and_from_a_bot() {
    let rolls = |pool: &str, log: &str| {
        Folder::new().feed(&format!("rolls {pool} - --json"), log).exits(0).json()
    };
    assert_eq!(rolls("2d6", "red,blue,total\n3,4,7\n2,6,8\n6,6,12\n")["mean"], 9.0);
    assert_eq!(rolls("2d6", "2d6 (3, 4) = 7\n1d20 (18) = 18\n2d6 (1, 2) + 5 = 8\n")["mean"], 5.0);
    assert_eq!(rolls("2d20kh1", "2d20kh1 (5, 18) = 18\n2d20kh1 (2, 1) = 2\n")["mean"], 10.0);
    assert_eq!(document("2d6 sums-2d6.txt")["chi_square"]["df"], 10);
    let pooled = rolls("3d6", &"3 8 9 10 11 12 13 7 14 10\n".repeat(10));
    assert!(pooled["classes"][0]["to"] == 6 && pooled["numbers"].as_array().unwrap().len() == 16);
}

#[test]
fn a_log_has_an_order_and_a_tally_has_none() {
    let report = document("d6 in-order.txt");
    assert!(report["order"]["patterned"] == true && report["verdict"] == "no-bias-found");
    rolls("d6 in-order.txt").says("The order is patterned").says("not to the die");
    assert_eq!(document("d6 pairs.txt")["order"]["patterned"], false);
    assert!(document("d20 r-table-d20.txt")["order"].is_null());
    assert!(
        document("d8 symbol-rolls.txt --numbers hit:3,crit,surge,blank:3")["order"]["serial"]
            .is_null()
    );
}

#[test]
fn an_ongoing_verdict_waits_for_its_evidence() {
    let folder = Folder::new();
    let doubtful = folder.feed("rolls d6 - --counts --ongoing --json", "38 64 44 60 39 55").json();
    assert!(doubtful["verdict"] == "no-bias-found" && doubtful["evidence"].as_f64() < Some(20.0));
    folder
        .feed("rolls d6 - --ongoing", &"6\n".repeat(10))
        .says("Biased")
        .says("however often you look");
}

#[test]
fn a_handout_is_one_page_beside_any_other_charts() {
    let folder = Folder::new();
    folder.feed("rolls d6 - --counts --title Lab3 -o a.pdf -o a.svg", "38 64 44 60 39 55").exits(0);
    let pdf = String::from_utf8_lossy(&std::fs::read(folder.path("a.pdf")).unwrap()).into_owned();
    for words in ["/Count 1", "(Lab3)", "(Count)", "(Number)", "(3.92)", "Biased: 300 rolls"] {
        assert!(pdf.contains(words), "{words}");
    }
    assert!(folder.read("a.svg").contains("<title>Lab3"));
}

#[test]
fn a_mix_of_symbols_has_one_verdict_in_whatever_order_it_is_typed() {
    let folder = Folder::new();
    folder.write("a.csv", "symbol,count\nhit,77\ncrit,14\nsurge,22\nblank,47\n");
    for mix in ["hit:3,crit,surge,blank:3", "blank:3,crit,hit:3,surge"] {
        let report = folder.run(&format!("rolls d8 a.csv --numbers {mix} --json")).json();
        assert!(report["verdict"] == "biased" && report["flaws"].is_null(), "{report}");
    }
}
