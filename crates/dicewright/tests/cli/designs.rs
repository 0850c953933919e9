//! Every kind of design, through every command and into every kind of file.

use serde_json::{Value, json};

use crate::Folder;

/// What the manual calls each kind, and a problem that gives one.
const KINDS: [(&str, &str); 9] = [
    ("Numbers on faces", "d8"),
    ("A crystal", "crystal-6"),
    ("Your own groups", "d8 --groups g.txt --require belt=6"),
    ("Spare labels", "d8 --labels 1..9 --spare --require vertex:distinct"),
    ("Symbols", "d8 --labels hit:3,crit,2swords,blank:3"),
    ("On vertices", "d8 --on vertices --require opposite"),
    ("On edges", "d8 --on edges --require vertex=26"),
    ("On several kinds of place", "d4 --on faces,edges --require face.difference:distinct"),
    ("No coordinates", "prism.txt --require none --goal vertex:squared"),
];

/// What the manual calls each use, and its commands.
const USES: [(&str, &[&str]); 6] = [
    (
        "`check`, `compare`, `--problem`, `.json`, `.mzn`",
        &[
            "check d.json -o a.json -o a.mzn",
            "compare d.json d.json",
            "solve --problem d.json",
            "count --problem d.json --limit 1 --time-limit 1 --goal none --json",
        ],
    ),
    ("`rolls`, `.csv`", &["rolls d.json rolls.txt", "check d.json -o a.csv"]),
    ("`tilt`", &["tilt d.json"]),
    (
        "pictures",
        &["draw d.json -o a.svg", "draw d.json --view paper -o a.pdf", "check d.json -o a.png"],
    ),
    ("pictures of sums", &["draw d.json --sums neighbor -o a.svg"]),
    (
        "models",
        &["model d.json -o a.stl -o a.glb", "check d.json -o a.3mf", "set own --style s.toml -o ."],
    ),
];

fn folder_with(problem: &str) -> (Folder, Value) {
    let folder = Folder::with_data();
    folder.write("g.txt", "belt: 0 1 2");
    folder.write("s.toml", "[own]\ndie = 'd.json'");
    let design = folder.run(&format!("solve {problem} -o d.json --json")).exits(0).json();
    let word = |label: &Value| {
        design["symbols"][label.to_string()].as_str().map_or(label.to_string(), String::from) + "\n"
    };
    let once: String = design["labels"].as_array().unwrap().iter().map(word).collect();
    folder.write("rolls.txt", format!("roll\n{}", once.repeat(9)));
    (folder, design)
}

#[test]
fn only_a_question_with_no_meaning_is_refused_as_the_manual_says() {
    let row = |cells: Vec<&str>| format!("| {} |\n", cells.join(" | "));
    let mut table = row([&["Design"][..], &USES.map(|entry| entry.0)].concat())
        + "|---|---|---|---|---|---|---|\n";
    for (kind, problem) in KINDS {
        let (folder, _) = folder_with(problem);
        let verdict = |command: &&str| {
            let run = folder.run(command);
            let causes = [
                ("needs numbers", "no sum or order"),
                ("on faces, not on", "not a die"),
                ("no coordinates", "no form"),
            ];
            match (run.status, causes.iter().find(|cause| run.stderr.contains(cause.0))) {
                (Some(0 | 3), _) => "yes",
                (Some(2), Some(cause)) => cause.1,
                _ => panic!("{kind}: {command}: {}", run.stderr),
            }
        };
        let cells = USES.map(|(name, commands)| {
            let all: Vec<_> = commands.iter().map(verdict).collect();
            assert!(all.iter().all(|one| *one == all[0]), "{kind}: {name}: {all:?}");
            all[0]
        });
        table += &row([&[kind][..], &cells].concat());
    }
    assert!(include_str!("../../../../docs/commands.md").contains(&table), "\n{table}");
}

#[test]
fn every_kind_comes_back_as_it_was() {
    for (kind, problem) in KINDS {
        let (folder, design) = folder_with(problem);
        folder.run("check d.json -o copy.json").exits(0);
        assert_eq!(folder.read("copy.json"), folder.read("d.json"), "{kind}");
        let again = folder.run("solve --problem d.json --json").exits(0).json();
        for key in ["shape", "on", "groups", "symbols", "problem", "status", "goals"] {
            assert_eq!(again[key], design[key], "{kind}: {key}");
        }
        if folder.run("check d.json -o a.csv").status == Some(0) {
            folder.run("compare d.json a.csv").says("the same die");
        }
    }
}

#[test]
fn flags_win_over_a_saved_problem() {
    let folder = Folder::new();
    folder.run("solve d8 --labels 0..7 --require none --goal edge:worst --pin 0=7 --pin 1=0 --seed 4 -o p.json");
    let asked = |flags: &str| {
        folder.run(&format!("solve --problem p.json {flags} --json")).exits(0).json()["problem"]
            .take()
    };
    let pins = json!([{"face": 0, "label": 7}, {"face": 1, "label": 0}]);
    let saved = json!({"rules": [], "goals": ["edge:worst"], "labels": [0, 1, 2, 3, 4, 5, 6, 7], "pins": pins, "seed": 4});
    for (flags, key, value) in [
        ("", "seed", json!(4)),
        ("--seed 1", "seed", json!(1)),
        ("--goal none", "goals", json!([])),
        ("--require vertex=1..99", "rules", json!(["vertex=1..99"])),
        ("--pin 2=0", "pins", json!([pins[0], {"face": 2, "label": 0}])),
        ("prism-8 --pin none", "pins", json!([])),
    ] {
        let mut expected = saved.clone();
        expected[key] = value;
        assert_eq!(asked(flags), expected, "{flags}");
    }
    folder.run("check shop-d6 -o plain.json").exits(0);
    folder.run("count --problem plain.json").refuses("holds no problem");
    folder.run("solve").refuses("<SHAPE>");
}

#[test]
fn a_saved_problem_starts_from_its_numbering() {
    let folder = Folder::new();
    let best =
        folder.run("solve d120 --start balanced-d120 --time-limit 1e-9 -o p.json --json").json();
    let again = folder.run("solve --problem p.json --time-limit 1e-9 --json").json();
    assert_eq!(again["goals"][1]["value"], best["goals"][1]["value"]);
}

#[test]
fn a_certificate_serves_as_a_design() {
    let folder = Folder::with_data();
    let solved =
        folder.run("solve box.off --pin 0=2 --certificate new.json --json").exits(0).json();
    assert_eq!(folder.run("check new.json --json").json()["shape"], solved["shape"]);
    let old: Value = folder.read("certificate-1.json").parse().unwrap();
    folder.write(
        "unnamed.json",
        old.to_string().replace(old["shape"]["name"].as_str().unwrap(), "mine"),
    );
    for (file, source) in
        [("new.json", &solved), ("certificate-1.json", &old), ("unnamed.json", &old)]
    {
        assert_eq!(folder.run(&format!("check {file} --json")).json()["labels"], source["labels"]);
        let again = folder.run(&format!("solve --problem {file} --json")).exits(0).json();
        assert_eq!(again["goals"], source["goals"], "{file}");
        folder.run(&format!("check {file} -o {file}")).refuses("an input");
    }
    folder.run("draw certificate-1.json -o a.svg").exits(0);
    folder.run("draw unnamed.json -o a.svg").refuses("no coordinates");
    folder.run("solve d6 --require vertex --certificate none.json").exits(1);
    folder.run("count --problem none.json").says("None:");
    folder.run("check none.json").refuses("has no numbering");
}

#[test]
fn a_symbol_of_several_words_is_read_whole_from_a_list_and_from_rolls() {
    let folder = Folder::new();
    let list = "face,symbol,neighbor 1,neighbor 2,neighbor 3\n\
        A,big hit,B,C,D\nB,Big Hit,A,D,C\nC,miss,A,B,D\nD,#1,A,C,B\n";
    folder.write("die.csv", list);
    let die = folder.run("check die.csv --json").exits(0).json();
    assert_eq!(die["symbols"], json!({ "1": "big hit", "2": "miss", "3": "#1" }));

    let rolls = "big hit\nmiss\nBIG HIT\n".repeat(10);
    folder.write("rolls.txt", &rolls);
    let tested = folder.run("rolls die.csv rolls.txt --json").exits(0).json();
    assert_eq!((&tested["numbers"][0]["count"], &tested["mean"]), (&json!(20), &Value::Null));
    folder.write("rolls.txt", rolls + "big hitt\nmiss\n");
    folder.run("rolls die.csv rolls.txt").refuses("line 31");
}
