//! Labels on vertices and edges, own groups, spare labels and symbols, through every command.

use serde_json::json;

use crate::{Folder, json, list, run, sums};

const SYMBOLS: &str = "--labels sword:3,shield:2,skull";
const BELTS: &str = "belt: 0 1 2 3\nbelt: 4 5 6 7\n";

#[test]
fn published_counts() {
    for (problem, total) in [
        ("d6 --on edges --require face=26", "960"),
        ("d6 --on edges --require vertex:equal", "0"),
        ("d6 --on vertices --require face:distinct", "13584"),
        ("d6 --on vertices --labels 0..7 --require edge:prime", "48"),
        ("d6 --on vertices --labels 1..9 --spare --require face:equal", "528"),
        ("d8 --require apart:cyclic", "480"),
        ("d12 --labels 1..6x2 --require neighbor:unlike,edge:unlike", "720"),
    ] {
        assert_eq!(json(&format!("count {problem}"))["total"], total, "{problem}");
    }
}

#[test]
fn a_puzzle_has_no_default_rule_and_only_symbols_have_a_goal() {
    let folder = Folder::new();
    folder.write("groups.txt", "poles: 0 5");
    for (flags, goals, format) in [
        ("--on vertices", json!([]), 2),
        ("--groups groups.txt", json!([]), 2),
        ("--spare --labels 1..7", json!([]), 2),
        ("--spare", json!([]), 1),
        (SYMBOLS, json!(["edge:clashes"]), 2),
        ("--on edges --labels a:6,b:6", json!(["vertex:clashes"]), 2),
    ] {
        let design = folder.run(&format!("solve d6 {flags} --json")).exits(0).json();
        assert_eq!(
            (&design["problem"]["rules"], &design["problem"]["goals"]),
            (&json!([]), &goals)
        );
        assert_eq!(design["format"], format, "{flags}");
    }
    assert_eq!(json("solve d6 --on faces")["problem"]["rules"], json!(["opposite"]));
}

#[test]
fn a_plain_die_stays_format_1() {
    assert_eq!(json("solve d8 --require apart:cyclic")["format"], 1);
    assert_eq!(json("solve d8 --shard 1/2")["format"], 1);
}

#[test]
fn symbols_are_words_everywhere_but_in_the_labels_of_json() {
    let folder = Folder::new();
    let solve = format!("solve d6 {SYMBOLS} --pin 0=SKULL -o die.json --json");
    let design = folder.run(&solve).exits(0).json();
    assert_eq!(design["symbols"], json!({ "1": "sword", "2": "shield", "3": "skull" }));
    assert_eq!((&design["labels"][0], &design["goals"][0]["value"]), (&json!(3), &json!(2)));
    folder.run("check die.json --require edge:unlike").exits(1).says("In face order: skull, ");
    folder.run("check die.json").says("like faces touch in 2 pairs");
    folder.run("draw die.json --text skull=X -o net.svg").exits(0);
    let net = folder.read("net.svg");
    assert!(net.contains("\"sword\"") && net.contains("\"X\"") && !net.contains("\"skull\""));
    folder.run("model die.json -o die.stl").exits(0);
    // The same words in another order are other integers.
    folder.run("solve d6 --labels skull,shield:2,sword:3 --pin 0=skull --start die.json").exits(0);

    let listed = run("count d6 --labels 'big hit:2,miss:4' --goal edge:clashes --list").stdout;
    let row = listed.lines().nth(1).unwrap();
    assert_eq!(json(&format!("check d6 --numbers '{row}'"))["families"]["edge"]["clashes"], 4);
}

#[test]
fn a_saved_puzzle_carries_its_places_and_groups() {
    let folder = Folder::with_data();
    let check = folder.run("check format-2-solve.json --require belt=18,face:equal --json");
    let check = check.exits(0).json();
    assert_eq!((sums(&check, "belt"), &check["on"]), (vec![18], &json!("vertices")));
    folder.run("check format-2-solve.json --require belt:distinct").exits(1);
    folder.write("other.txt", "belt: 0\nbelt: 1\n");
    folder.run("check format-2-solve.json --groups other.txt --require belt:distinct").exits(0);
    folder.run("draw format-2-solve.json --sums belt -o net.svg").exits(0);
    assert!(folder.read("net.svg").contains(" = 18"));
    let numbers = list(&check["labels"]);
    run(&format!("check d6 --on vertices --numbers {numbers} --require face=18")).exits(0);

    let merged = folder.run("merge format-2-list-part-1.json format-2-list-part-2.json --json");
    let merged = merged.exits(0).json();
    assert_eq!((&merged["total"], &merged["symbols"]["2"]), (&json!("576"), &json!("b")));
}

#[test]
fn own_groups_cut_the_symmetry_down() {
    let folder = Folder::new();
    folder.write("groups.txt", BELTS);
    let count = folder.run("count d6 --on vertices --groups groups.txt --require belt=18 --json");
    // Eight sets of four have that sum, and 16 of the cube's symmetries keep two opposite faces.
    let count = count.exits(0).json();
    assert_eq!((&count["total"], &count["up_to_reflection"]), (&json!("4608"), &json!("288")));
    folder.write("groups.txt", "belt: 0 1\nbelt: 2 9\n");
    folder.run("count d6 --on vertices --groups groups.txt").refuses("groups.txt: line 2: ");
}

#[test]
fn shards_merge_into_the_whole_answer() {
    let folder = Folder::new();
    folder.write("groups.txt", BELTS);
    for (command, keys) in [
        ("count d6 --on edges --require face=26 --list", ["total", "numberings", "on"]),
        (
            "solve d6 --on vertices --groups groups.txt --labels 1..9 --spare --require belt:equal --goal max:face:highest",
            ["goals", "groups", "status"],
        ),
        ("solve d12 --labels sword:6,shield:4,skull:2", ["goals", "symbols", "status"]),
    ] {
        for part in 1..=2 {
            let result = folder.run(&format!("{command} --shard {part}/2 --json")).exits(0);
            folder.write(&format!("{part}.json"), result.stdout);
        }
        let whole = folder.run(&format!("{command} --json")).json();
        let merged = folder.run("merge 1.json 2.json --json").exits(0).json();
        keys.iter().for_each(|&key| assert_eq!(merged[key], whole[key], "{command}"));
    }
    let other = folder.run("solve d12 --labels a:6,b:4,c:2 --shard 2/2 --json");
    folder.write("2.json", other.stdout);
    folder.run("merge 1.json 2.json").refuses("another problem");
}

#[test]
fn a_start_and_an_old_file_are_judged_on_their_own_places() {
    let folder = Folder::new();
    let solve = "solve d6 --on edges --require face=26 --goal max:vertex:highest";
    let best = folder.run(&format!("{solve} -o best.json --json")).exits(0).json();
    let again = folder.run(&format!("{solve} --start best.json --time-limit 1e-9 --json")).json();
    assert_eq!(again["goals"][0]["value"], best["goals"][0]["value"]);
    folder.run("solve d12 --start best.json").refuses("its labels are on edges");
    folder.run("solve d6 --on edges --require vertex:equal -o best.json").exits(1);
    assert_eq!(folder.run("check best.json --json").json()["labels"], best["labels"]);
    folder.run("count d6 --on edges --require face=26 -o all").exits(0);
    folder.run("check all/die-00020.json --require face=26").exits(0).says("Joins vertices");
}

#[test]
fn reports_say_only_what_has_a_meaning() {
    let spare = run("solve d6 --on vertices --labels 1..9 --spare --require face=22");
    assert!(!spare.exits(0).says("Left out 1\n").stdout.contains("deviation"));
    let magic = json("solve cuboctahedron --require vertex:equal --goal vertex:highest");
    let check = run(&format!("check cuboctahedron --numbers {}", list(&magic["labels"])));
    check.says("its vertex sums are all 28, which is off the mean");
    let stopped = run("solve d120 --require none --goal max:vertex:squared --time-limit 0.1");
    assert!(!stopped.says("the upper bound is").stdout.contains("impossible"));
    run("shapes").says("truncated-icosahedron 32").says("antiprism-N");
}

#[test]
fn what_makes_no_sense_is_refused_with_the_reason() {
    let folder = Folder::new();
    folder.run("solve d4 --on vertices -o corners.json").exits(0);
    folder.run(&format!("solve d6 {SYMBOLS} -o symbols.json")).exits(0);
    for (command, cause) in [
        ("tilt corners.json", "not on vertices"),
        ("model corners.json -o x.stl", "not on vertices"),
        ("check corners.json -o x.csv", "not on vertices"),
        ("draw corners.json --route best -o x.svg", "not on vertices"),
        ("draw corners.json --sums vertex -o x.svg", "have no vertex sums"),
        ("solve d6 --on edges -o x.stl", "not on edges"),
        ("tilt symbols.json", "symbols have no sum"),
        ("check symbols.json --require vertex=3", "symbols have no sum"),
        ("draw symbols.json --sums vertex -o x.svg", "symbols have no sum"),
        ("draw symbols.json --text 1=X -o x.svg", "not among the symbols"),
        ("solve d6 --labels 1..7", "--spare"),
        ("solve d6 --labels 1..7 --spare --goal vertex:squared", "spare labels have neither"),
    ] {
        folder.run(command).refuses(cause);
    }
}

#[test]
fn several_kinds_of_place_share_one_list_of_labels() {
    let folder = Folder::new();
    let solve =
        "solve pyramid-5 --on 'Edges, vertices' --require edge.difference:distinct --pin 12=1";
    let design = folder.run(&format!("{solve} -o a.json --json")).exits(0).json();
    assert_eq!((&design["on"], &design["labels"][12]), (&json!("vertices,edges"), &json!(1)));
    let checked =
        folder.run("check a.json --require edge.difference:distinct --json").exits(0).json();
    let differences = checked["families"]["edge"]["differences"].as_array().unwrap();
    assert_eq!(
        differences
            .iter()
            .map(|value| value.as_i64())
            .collect::<std::collections::HashSet<_>>()
            .len(),
        8
    );
    assert_eq!(folder.run("check a.json --json").json()["rules"]["edge.difference:distinct"], true);
    folder.run("draw a.json --sums edge.difference --view map -o a.svg").exits(0);
    assert_eq!(folder.read("a.svg").matches("\"Δ ").count(), 8);
    for (command, cause) in [
        ("solve d6 --require edge.difference", "no meaning for differences"),
        ("solve d6 --require edge.difference:gap=2", "no meaning for differences"),
        ("solve d6 --goal edge.difference:squared", "no meaning for differences"),
        ("solve d6 --require edge.product=2", "edge.difference"),
        ("solve d6 --on faces,corners", "corners"),
    ] {
        folder.run(command).refuses(cause);
    }
}

#[test]
fn a_member_of_a_series_goes_by_its_sides() {
    run("count prism-7").says("pentagonal prism (prism-7)");
    assert!(!run("count pyramid-5").stdout.contains("symmetries"));
    run("count prism-6").says("48 symmetries where the prism series would give it 16");
    run("count pyramid-4").says("24 symmetries");
}

#[test]
fn an_argument_names_all_that_it_rests_on() {
    for (command, sentence) in [
        (
            "solve d6 --require vertex=100",
            "the 8 vertex sums is at most 84, and the rules need at least 800",
        ),
        (
            "count d6 --on vertices --labels 1,2,3,4,9,10,15,28 --require edge:prime --pin 0=1 --pin 1=3",
            "no numbering with these labels and pins gives that",
        ),
        (
            "solve d12 --labels 1..14 --spare --require none --goal edge:highest",
            "among any 4 faces two do. At least 4 of those must be placed.",
        ),
        (
            "solve pyramid-13 --on vertices,edges --require vertex:equal",
            "12 times the vertex sum at vertex 0",
        ),
    ] {
        run(command).says(sentence);
    }
}
