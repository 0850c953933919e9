//! Rolls as people keep them.

use dicewright_core::notation;
use dicewright_formats::{Grouping, Outcomes, Rolls, RollsOptions, read_rolls};
use itertools::Itertools;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// `faces` is labels or words. `flags` is such as "each", "by 2" or "counts,column red".
pub(crate) fn rolls(faces: &str, bytes: &[u8], flags: &str) -> Result<Rolls, String> {
    let outcomes = match notation::labels(faces) {
        Ok(labels) => Outcomes::new(&labels),
        Err(_) => Outcomes::new(&faces.split(',').collect_vec()),
    };
    let mut options = RollsOptions::default();
    for flag in flags.split_terminator(',') {
        match flag.split_once(' ').unwrap_or((flag, "")) {
            ("column", name) => options.column = Some(name.into()),
            ("by", name) => options.grouping = Grouping::By(name.into()),
            ("each", _) => options.grouping = Grouping::Each,
            ("pool", _) => options.grouping = Grouping::Pool,
            ("counts", _) => options.is_counts = true,
            _ => panic!("no flag {flag}"),
        }
    }
    read_rolls(bytes, &outcomes, &options).map_err(|error| error.to_string())
}

/// The counts in the order of the faces, after its name if there are several dice; or the message.
pub(crate) fn read(faces: &str, bytes: impl AsRef<[u8]>, flags: &str) -> String {
    match rolls(faces, bytes.as_ref(), flags).map(|rolls| rolls.dice) {
        Ok(dice) if dice.len() == 1 => dice[0].counts.iter().join(" "),
        Ok(dice) => {
            dice.iter().map(|d| format!("{}: {}", d.name, d.counts.iter().join(" "))).join("; ")
        }
        Err(message) => message,
    }
}

/// Each case is a file of a d6's rolls, its flags, and a part of what it gives.
#[track_caller]
fn each_gives(cases: &[(&str, &str, &str)]) {
    let results = cases.iter().map(|&(text, flags, part)| (text, read("1..6", text, flags), part));
    let wrong = results.filter(|(_, found, part)| !found.contains(part)).collect_vec();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
fn all_give(counts: &str, files: &[&str]) {
    let results = files.iter().map(|text| (text, read("1..6", text, "")));
    let wrong = results.filter(|(_, found)| found != counts).collect_vec();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_log_reads_the_same_in_every_form() {
    all_give(
        "1 0 2 0 1 2",
        &[
            "3\n6\n1\n3\n5\n6",
            "\u{feff}Roll\r\n3\r\n6\r\n\r\n1.0\r\n3\r\n05\r\n6.\r\n",
            "3 6 1 3 5 6",
            "[3, 6, 1, 3, 5, 6]",
            "3;6 1,3\n5|6",
            "3\t6\t1\n3\t5\t6",
            "3-6-1-3-5-6",
            "3/6/1/3/5/6",
            "My d6 rolls\n3 6 1\n3 5 6",
            "Rolls of 3 March\n3\n6\n1\n3\n5\n6\nTotal: 24",
            "Monday: 3, 6, 1\nTuesday: 3, 5, 6",
            "# mine\n3 # first\n6\n1\n3\n5\n6",
            "1/2/24 3\n1/2/24 6\n1/2/24 1\n2/2/24 3\n2/2/24 5\n2/2/24 6",
            "May 1,3\nMay 1,6\nMay 2,1\nMay 2,3\nMay 2,5\nMay 2,6",
            "Blue die;;\nSides;6;\nDate;ROLL;Notes\nx;3,0;\nx;6;\"a; 2\"\nx;;none\nx;1;4\nx;3;\nx;5;\nx;6;",
            "session,result\n1,3\n1,6\n1,1\nsession,result\n2,3\n2,5\n2,6\nAverage,4",
            "Roll #,Roll\n1,3\n2,6\n3,1\n4,3\n5,5\n6,6",
            "361356",
            "3-6-1\n3-5-6",
            ",0\n0,3\n1,6\n2,1\n3,3\n4,5\n5,6",
            "2024 rolls\n```\n3\n6\n1\n3\n5\n6\n```",
            "36\n13\n56",
            "rolls = [3, 6,\n  1, 3, 5, 6]",
            "const rolls = [\n  3,\n  6,\n  1,\n  3,\n  5,\n  6,\n];",
            "array([3, 6, 1, 3, 5, 6])",
            "x <- c(3, 6, 1, 3, 5, 6)",
            " [1] 3 6 1 3\n [5] 5 6",
            "[[3, 6], [1, 3], [5, 6]]",
            "{\"rolls\": [\"3\", \"6\", null, \"1\", \"3\", \"5\", \"6\"]}",
            "[{roll: 3, mod: 1}, {roll: 6, mod: 1}, {roll: 1, mod: 2},\n{roll: 3, mod: 1}, {roll: 5, mod: 1}, {roll: 6, mod: 4}]",
            "You rolled a 3\nYou rolled a 6\nYou rolled a 1\nYou rolled a 3\nYou rolled a 5\nYou rolled a 6",
            "12:01 3\n12:02 6\n12:02 1\n12:03 3\n12:04 5\n12:05 6",
            "Throw 1;Throw 2;Throw 3;Sum\n3;6;1;10\n3;5;6;14",
            "Student,1,2,3\nAnn,3,6,1\nBo,3,5,6",
            "d4,d6,d20\n1,3,17\n2,6,2\n4,1,3\n,3,9\n,5,\n,6,",
            "sides,result\n6,3\n20,17\n6,6\n6,1\n4,2\n6,3\n6,5\n6,6",
            "dice,result\n1d6,3\n2d6,4\n1d6+1,2\nd6,6\nd6,1\nd6,3\nd6,5\nd6,6",
            "d20: 4 17 9\nd6: 3 6 1\n3 5 6",
            "1d6 (3)\n1d20 (5)\n3d6 (6, 1, 3) + 2 = 12\nnice one\n2d6kh1 (~~5~~, **6**)",
            "7, ann, 3d6 (3, 6, 1)\n8, bo, 1d8 (2)\n9, ann, 3d6 [3, 5, 6]",
            "roll\n3\nnull\n6\n?\n1\nNA\n3\n5\n6",
        ],
    );
}

#[test]
fn a_tally_reads_the_same_in_every_form() {
    all_give(
        "12 9 0 1010 5 7",
        &[
            "number,count\n1,12\n2,9\n3,0\n4,1010\n5,5\n6,7",
            "Count;Face;%\n1.010;4;96,8\n12;1;1,2\n9;2;0,9\n7;6;0,7\n5;5;0,5\n1.043;;100",
            "side,rolls\n1,12\n2,9\n3,\n4,\"1,010\"\n5,5\n6,7\nTotal,1043",
            "roll,frequency\n1,12\n2,9\n4,1000\n5,5\n6,7\n4,10",
            "1 12\n2 9\n3 0\n4 1010\n5 5\n6 7",
            "1: 12\n2: 9\n3: 0\n4: 1010\n5: 5\n6: 7",
            "1=12\n2=9\n3=0\n4=1010\n5=5\n6=7",
            "  12 1\n   9 2\n1010 4\n   5 5\n   7 6",
            "number,1,2,3,4,5,6\ncount,12,9,0,1010,5,7",
            "1: 12, 2: 9, 3: 0, 4: 1010, 5: 5, 6: 7",
            "1: 12 2: 9 3: 0\n4: 1,010 5: 5 6: 7",
            "1 12 2 9 3 0 4 1010 5 5 6 7",
            "one,12\ntwo,9\nfour,1010\nthree,0\nfive,5\nsix,7",
            "Augen;Anzahl;Prozent\n1;12;1,2\n2;9;0,9\n3;0;0\n4;1010;96,8\n5;5;0,5\n6;7;0,7",
            "1 - 12\n2 - 9\n3 - 0\n4 - 1010\n5 - 5\n6 - 7",
            "1 12\n2 9\n3 0\n4 1,010\n5 5\n6 7",
            "Counter({4: 1010, 1: 12, 2: 9, 6: 7, 5: 5})",
            "{\n \"1\": 12,\n \"2\": 9,\n \"4\": 1010,\n \"5\": 5,\n \"6\": 7\n}",
            "[(1, 12), (2, 9), (3, 0), (4, 1010), (5, 5), (6, 7)]",
            "rolls\n   1    2    4    5    6 \n  12    9 1010    5    7 ",
            "x\n 1 2 3 4\n12 9 0 1010\n 5 6\n 5 7",
            "\"\",\"Var1\",\"Freq\"\n\"1\",\"1\",12\n\"2\",\"2\",9\n\"3\",\"4\",1010\n\"4\",\"5\",5\n\"5\",\"6\",7",
            "roll\n4    1010\n1      12\n2       9\n6       7\n5       5\nName: count, dtype: int64",
            "| Face | Count |\n|---|---|\n| 1 | 12 |\n| 2 | 9 |\n| 4 | 1010 |\n| 5 | 5 |\n| 6 | 7 |",
            "Group,Ones,Twos,Threes,Fours,Fives,Sixes,Mean\n1,2,4,0,10,5,1,3.5\n2,10,5,,1000,0,6,4\n,12,9,0,1010,5,7,",
            "Face,1,2,3,4,5,6,Total\nObserved,12,9,0,1010,5,7,1043\nExpected,174,174,174,174,174,174,1043",
            "face,count,face,count\n1,12,4,1010\n2,9,5,5\n3,0,6,7",
            "face,frequency,cumulative\n1,12,12\n2,9,21\n3,0,21\n4,1010,1031\n5,5,1036\n6,7,1043",
            "count\n12\n9\n0\n1010\n5\n7",
        ],
    );
}

#[test]
fn noughts_read_as_on_the_die() {
    assert_eq!(read("1..10", "0 10 1", ""), "1 0 0 0 0 0 0 0 0 2");
    assert_eq!(read("0..9", "0 10 1", ""), "2 1 0 0 0 0 0 0 0 0");
    assert_eq!(read("0..90:10", "00 10 00", ""), "2 1 0 0 0 0 0 0 0 0");
    assert_eq!(read("10..100:10", "00 10 00", ""), "1 0 0 0 0 0 0 0 0 2");
    assert!(read("1..20", "0 10 1", "").contains("0 is on no face"));
}

#[test]
fn a_doubt_is_named_and_a_column_settles_it() {
    let cases = [
        ("1,2\n2,2\n3,5\n4,1\n5,2\n6,4", "could be a tally", "2", "1 3 0 1 1 0"),
        ("1. 3\n2. 6\n3. 1\n4. 3\n5. 5", "could be a tally", "2", "1 0 2 0 1 1"),
        ("roll,result\n3,4\n5,6", "could each hold the rolls", "ROLL", "0 0 1 0 1 0"),
        ("1,9,8\n2,9,7\n3,1,0\n4,9,0\n5,8,9", "could each hold the counts", "3", "8 7 0 0 9 0"),
    ];
    for (text, doubt, column, counts) in cases {
        let message = read("1..6", text, "");
        assert!(message.contains(doubt) && message.contains("--column"), "{message}");
        assert_eq!(read("1..6", text, &format!("column {column}")), counts);
    }
    assert_eq!(read("1..6", "Roll,Total\n3,8\n4,9", ""), "0 0 1 1 0 0");
    assert!(read("1..6", "a,b\n1,2", "column c").contains("the titles are 'a' and 'b'"));
}

#[test]
fn a_fault_is_reported_with_its_line() {
    let cases = [
        ("1\n2\n\n7\n3", "line 4: 7 is on no face"),
        ("1 2 3\n4 five 6", "line 2: 'five' is not"),
        ("1\n2.5\n3", "line 2: '2.5' is not"),
        ("date,roll\nx,1\nx,66\nx,2", "line 3: 66 is on no face"),
        ("date,roll\nx,1\nx,cocked\nx,2", "line 3: 'cocked' is not"),
        ("number,count\n1,21\n#DIV/0!,16\n3,25", "line 3: '#DIV/0!' is not"),
        ("number,count\n1,21\n2,#N/A\n3,25", "line 3: '#N/A' is not a count"),
        ("die,roll\nred,#REF!\nred,3", "line 2: '#REF!' is not"),
        ("1,2,3,4,5,6\n21,39,64,80,99,120", "running totals"),
        ("1,2,3,4,5,6\n4,6,5,5,3,7\n9,13,9,11,8,10\n15,16,14,17,13,15", "running totals"),
        ("face,percent\n1,17\n2,16\n3,18\n4,15\n5,17\n6,17", "no counts in digits"),
        ("face,count\n1,1,024\n2,1,010\n3,1,003", "line 2: '024' is in no column"),
        ("1\n#REF!\n3", "line 2: '#REF!' is not"),
        ("number,count\n1,980\n2,1,024\n3,990", "line 3: '024' is in no column"),
        ("face;count\n1;1.000\n2;2.000\n3;1.000\n4;1.000\n5;1.000\n6;1.000", "could be 1 or 1000"),
        ("number,cumulative frequency\n1,21\n2,39\n3,64", "running totals"),
        ("1,21\n2,39\n3,64\n4,80\n5,99\n6,120", "running totals"),
        ("1d6 (3)\n2d6 (7)", "line 2: '7' may be a total"),
        ("1d6 (3)\n1d6+2 (5)", "line 2: '5' may be a total"),
        ("die,roll\nd20,3\nd8,4", "has rolls of d20 and d8, and none of d6"),
        ("2.5\n1\n3", "line 1: '2.5' is not"),
        ("number,count\n1,\n2,\n3,", "has no counts"),
        ("number,count\n1,5\n7,5", "line 3: 7 is on no face"),
        ("number,count\n1,5\n2,-5", "line 3: '-5' is not a count"),
        ("number,count\n1,9223372036854775807\n2,9223372036854775807\n3,9", "past the limit"),
        ("count\n1\n5\n2", "no column has the die's numbers"),
        ("", "no rolls"),
        ("roll\n", "no rolls"),
    ];
    let results = cases.iter().map(|(text, cause)| (read("1..6", text, ""), cause));
    let wrong = results.filter(|(found, cause)| !found.contains(**cause)).collect_vec();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_fate_dies_signs_are_rolls() {
    for text in
        ["+ - 0 + + -", "+\n-\nBlank\n+\n+\n−", "+, -, 0, +, +, -", "face,count\n+,3\n-,2\n0,1"]
    {
        assert_eq!(read("-1,-1,0,0,1,1", text, ""), "2 1 3", "{text}");
    }
}

#[test]
fn a_tally_in_marks_is_not_taken_for_a_log() {
    for text in ["1 x28\n2 x27\n3 x9\n4 x24", "1: XXX\n2: XX\n3: XXXX\n4: X"] {
        let message = read("1..4", text, "");
        assert!(message.contains("no counts in digits"), "{text}: {message}");
    }
}

#[test]
fn words_are_outcomes_as_numbers_are() {
    let files = [
        "hit\nMiss\nhit\ndouble hit\nHIT\nmiss",
        "n,result\n1,hit\n2,miss\n3,hit\n4,double hit\n5,hit\n6,miss",
        "hit,3\nmiss,2\ndouble hit,1",
        "hit,miss,double hit\n3,2,1",
    ];
    for text in files {
        assert_eq!(read("hit,hit,miss,double hit", text, ""), "3 2 1", "{text}");
    }
    for text in ["H T H\nH T", "HTHHT", "heads,3\ntails,2", "{'H': 3, 'T': 2}", "1\n2\n1\n1\n2"] {
        assert_eq!(read("1,2", text, ""), "3 2", "{text}");
    }
}

#[test]
fn several_dice_are_told_apart() {
    let both = "red: 2 0 0 0 0 1; blue: 0 2 1 0 0 0";
    each_gives(&[
        ("red,blue\n1,2\n1,2\n6,3", "", both),
        ("red,blue,total\n1,2,3\n1,2,3\n6,3,9", "", both),
        ("die,roll\nred,1\nblue,2\nRed,1\nblue,2\nred,6\nblue,3", "", both),
        ("die,roll\nred,1\n,1\n,6\nblue,2\n,2\n,3", "", both),
        ("red,1\nblue,2\nred,1\nblue,2\nred,6\nblue,3", "", both),
        ("red: 1 1 6\nblue: 2 2 3", "", both),
        ("red,blue\n(pips),(pips)\nNA,2\n1,2\n1,3\n6,", "", both),
        ("Casino,blue\n6,2\n6,2", "", "Casino: 0 0 0 0 0 2; blue: 0 2 0 0 0 0"),
        ("ann,1,1,6,6\nbo,2,2,3", "each", "ann: 2 0 0 0 0 2; bo: 0 2 1 0 0 0"),
        ("red\n1\n1\n6\nblue\n2\n2\n3", "", both),
        ("{'red': [1, 1, 6], 'blue': [2, 2, 3]}", "", both),
        ("red = [1, 1, 6]\nblue = [2, 2, 3]", "", both),
        ("{'red': {1: 2, 6: 1}, 'blue': {2: 2, 3: 1}}", "", both),
        ("face,red,blue\n1,2,0\n2,0,2\n3,0,1\n6,1,0", "", both),
        ("die,face,count\nred,1,2\nred,6,1\nblue,2,2\nblue,3,1", "", both),
        ("die,1,2,3,4,5,6\nred,2,0,0,0,0,1\nblue,0,2,1,0,0,0", "", both),
        ("red,2d6 (1, 1)\nblue,3d6 (2, 2, 3)\nred,1d6 (6)", "by 1", both),
        ("player,roll\nann,1\nbo,2\nann,1", "by player", "ann: 2 0 0 0 0 0; bo: 0 1 0 0 0 0"),
        ("die,roll\n1,5\n2,5\n1,4\n2,3", "", "1: 0 0 0 1 1 0; 2: 0 0 1 0 1 0"),
        ("D1,D2\n1,2\n1,2", "", "D1: 2 0 0 0 0 0; D2: 0 2 0 0 0 0"),
        ("1 2\n1 2", "each", "column 1: 2 0 0 0 0 0; column 2: 0 2 0 0 0 0"),
        ("1,2,3,4,5,6\n1,1,2,1,1,1\n3,3,3,3,3,4", "each", "line 2: 1 1 2 1 1 1; line 3: 3 3"),
        ("red,blue\n1,2\n1,2\n6,3", "pool", "2 2 1 0 0 1"),
        ("red,blue\n1,2\n1,2\n6,3", "column blue", "0 2 1 0 0 0"),
        ("die,roll\nred,1\nblue,2\nred,1", "pool", "2 1 0 0 0 0"),
    ]);
}

#[test]
fn rolls_that_go_round_in_a_cycle_are_no_tally() {
    let shuffled = format!("a,b\n{}", "2,6\n1,6\n4,6\n3,6\n6,6\n5,5\n".repeat(3));
    let in_order = format!("red,blue\n{}", "1,6\n2,6\n3,6\n4,6\n5,6\n6,5\n".repeat(3));
    each_gives(&[
        (&shuffled, "", "a: 3 3 3 3 3 3; b: 0 0 0 0 3 15"),
        (&in_order, "", "red: 3 3 3 3 3 3; blue: 0 0 0 0 3 15"),
    ]);
}

#[test]
fn bare_counts_are_read_only_when_the_user_says_so() {
    each_gives(&[
        ("21 16 25 13 22 24", "", "for counts give --counts, and for rolls --pool"),
        ("5\n6\n5\n4\n6\n5", "", "for counts give --counts, and for rolls --pool"),
        ("5\n6\n5\n4\n6\n5", "pool", "0 0 0 1 3 2"),
        ("5\n6\n5\n4\n6\n5", "counts", "5 6 5 4 6 5"),
        ("[21, 16, 0, 130, 220, 24]", "counts", "21 16 0 130 220 24"),
        ("21 16 25\n13 22 24", "counts", "21 16 25 13 22 24"),
        ("1,2\n2,2\n3,5\n4,1\n5,2\n6,4", "counts", "2 2 5 1 2 4"),
        ("a,b\n9,8\n7,9\n9,7\n8,8\n7,7\n9,9", "counts", "a: 9 7 9 8 7 9; b: 8 9 7 8 7 9"),
        ("21 16 25 13 22", "counts", "there are 5 counts for 6 numbers"),
        ("1;1.000\n2;980\n3;1.020\n4;990\n5;1.000\n6;1.010", "", "1000 980 1020 990 1000 1010"),
    ]);
}

#[test]
fn a_smaller_dies_rolls_are_refused_unless_a_tally_lists_the_rest() {
    let log = "3 6 1 4 5 2 6 ".repeat(20);
    assert!(read("1..20", &log, "").contains("look like rolls of a d6"));
    assert_eq!(read("1..8", "1:50,2:50,3:50,4:50,8:0", ""), "50 50 50 50 0 0 0 0");
    assert_eq!(read("1..6", "1 2 3 5 4 ".repeat(30), ""), "30 30 30 30 30 0");
}

#[test]
fn every_line_that_is_skipped_is_named() {
    let text = "My rolls of May\ndie,roll\nd6,3\n# new cup\nd6,?\nd8,7\nd6,,late\nd6,4\nMean,3.5";
    let notes = rolls("1..6", text.as_bytes(), "").unwrap().notes;
    let skipped = [
        "skipped as a title, a total or a remark: lines 1, 4 and 9",
        "skipped as a missing roll: line 5",
        "skipped as rolls of d8: line 6",
        "skipped as having no roll: line 7",
    ];
    assert_eq!(notes[1..], skipped);
}

/// The longer logs run past the rows that the form is judged by, and past the longest line.
#[test]
fn a_random_log_keeps_its_order_in_every_form() {
    let random = &mut Pcg64Mcg::seed_from_u64(1);
    for case in 0..60 {
        let sides = *[2, 3, 4, 6, 8, 10, 12, 20, 100].choose(random).unwrap();
        let length = if case == 0 {
            60_000
        } else {
            random.random_range(101..400) * (1 + case % 20 / 19 * 20)
        };
        let order = (0..length).map(|_| random.random_range(0..sides)).collect::<Vec<u16>>();
        let all = || order.iter().map(|place| place + 1);
        let width = random.random_range(2..25);
        let grid = |gap| all().chunks(width).into_iter().map(|mut row| row.join(gap)).join("\n");
        let lines = |line: &dyn Fn(usize, u16) -> String| {
            all().zip(1..).map(|(roll, n)| line(n, roll)).join("\r\n")
        };
        let files = [
            all().join("\n"),
            all().join(","),
            format!("[{}]", all().join(", ")),
            grid(" "),
            grid(";"),
            lines(&|n, roll| format!("{n},{roll}")),
            lines(&|n, roll| format!("Roll {n}: {roll}")),
            lines(&|n, roll| format!("{n}, ann, 1d{sides} ({roll})")),
            "n,roll,total\n".to_owned() + &lines(&|n, roll| format!("{n},{roll},{}", roll + 2)),
        ];
        for text in files {
            let read = rolls(&format!("1..{sides}"), text.as_bytes(), "");
            let found = read.as_ref().map(|rolls| rolls.dice[0].order.as_ref() == Some(&order));
            assert_eq!(found, Ok(true), "d{sides}: {}", &text[..200]);
        }
    }
}

#[test]
fn a_mangled_file_gets_counts_or_one_line() {
    let random = &mut Pcg64Mcg::seed_from_u64(2);
    let pieces = "1|2|3|4|5|6|0|21|1.000|-|\n|\n|\n|,|,|;| | |:|=|[|]|{|}|(|)|\"|#|é|d6|2d6 (|roll|count|die|red|?|9223372036854775807|1,2,3,4,5,6";
    let pieces = pieces.split('|').collect_vec();
    for _ in 0..5_000 {
        let text: String =
            (0..random.random_range(1..30)).map(|_| *pieces.choose(random).unwrap()).collect();
        let flags = ["", "", "each", "counts", "by 1", "column 2"].choose(random).unwrap();
        assert!(!read("1..6", &text, flags).contains('\n'), "{text}");
    }
}

#[test]
fn no_part_of_a_date_or_a_time_is_a_roll() {
    let stamps =
        ["2024-03-02", "03-02-2024", "2-3-24", "12:03:02", "19:00:00", "[19:04:05]", "3:02"];
    for (stamp, gap) in stamps.into_iter().cartesian_product([",", ";", "\t", " "]) {
        let (first, last) =
            (|roll| format!("{stamp}{gap}{roll}\n"), |roll| format!("{roll}{gap}{stamp}\n"));
        let rolls = [6, 1, 5, 6, 4, 1, 6, 5];
        for text in [
            format!("time{gap}roll\n{}", rolls.map(first).concat()),
            format!("roll{gap}date\n{}", rolls.map(last).concat()),
            rolls.map(first).concat(),
        ] {
            assert_eq!(read("1..6", &text, ""), "2 0 0 1 2 3", "{text}");
        }
    }
}

#[test]
fn counts_that_are_no_plain_numbers_are_read_right_or_refused() {
    each_gives(&[
        ("roll,at least\n1,120\n2,102\n3,80\n4,61\n5,40\n6,23\n", "", "running totals"),
        ("1,120\n2,102\n3,80\n4,61\n5,40\n6,23\n", "", "running totals"),
        ("6,18\n5,40\n4,59\n3,80\n2,97\n1,120\n", "", "running totals"),
        ("1: ||||\n2: |||\n3: ||\n4: ||||\n5: |||\n6: ||\n", "", "is not a count"),
        (
            "1: 1 000\n2: 1 020\n3: 980\n4: 1 001\n5: 999\n6: 1 000\n",
            "",
            "1000 1020 980 1001 999 1000",
        ),
    ]);
}
