use serde_json::Value;

use crate::{Folder, run};

/// Runs each part of a command, and gives the names of their results.
fn split(folder: &Folder, name: &str, command: &str, parts: usize) -> String {
    let part = |index| {
        let run = folder.run(&format!("{command} --shard {index}/{parts} --json")).exits(0);
        let file = format!("{name}{index}.json");
        folder.write(&file, run.stdout);
        file
    };
    (1..=parts).map(part).collect::<Vec<_>>().join(" ")
}

fn without_stats(mut document: Value) -> Value {
    document.as_object_mut().unwrap().remove("stats");
    document
}

#[test]
fn merged_parts_are_the_answer_of_one_run() {
    let folder = Folder::new();
    for command in [
        "solve d12",
        "solve d10 --labels 1..5x2 --pin 0=2 --require none --goal edge:worst --seed 4",
        "solve d12 --require opposite,vertex",
        "count d20 --require opposite,vertex",
        "count d20 --require opposite,vertex --list",
        "count d20 --limit 5",
        "count d12 --require none --goal vertex:absolute --list",
    ] {
        let files = split(&folder, "part", command, 3);
        let whole = folder.run(&format!("{command} --json"));
        let merged = folder.run(&format!("merge {files} --json"));
        assert_eq!(merged.status, whole.status, "{command}: {}", merged.stderr);
        assert_eq!(without_stats(merged.json()), without_stats(whole.json()), "{command}");
    }
}

#[test]
fn merge_saves_as_one_run_does() {
    let folder = Folder::new();
    folder.run(&format!("merge {} -o d8.csv", split(&folder, "s", "solve d8", 2))).exits(0);
    folder.run("check d8.csv --require opposite").exits(0);
    let lists = split(&folder, "c", "count d8 --require vertex --list", 2);
    folder.run(&format!("merge {lists} -o dice")).exits(0);
    assert_eq!(folder.path("dice").read_dir().unwrap().count(), 3);
}

#[test]
fn an_unfinished_part_proves_nothing() {
    run("solve d12 --shard 2/3").exits(0).says("Part 2 of 3 is finished. This is one part");
    let folder = Folder::new();
    for index in 1..=2 {
        let command = format!(
            "solve pentagonal-hexecontahedron --shard {index}/2 --time-limit 0.02 -o {index}.json"
        );
        folder.run(&command).exits(3).says("stopped unfinished");
    }
    folder.run("merge 2.json 1.json").exits(0).says("Not proven").says("--shard 1/2, --shard 2/2");
    // A formula finishes this count at once, but not its list.
    let list = folder.run("count d120 --list --shard 1/1 --time-limit 0.01 --json").exits(3);
    folder.write("list.json", list.stdout);
    folder.run("merge list.json").exits(3).says("The list was stopped").says("--shard 1/1");
}

#[test]
fn merge_refuses_parts_that_are_not_one_whole() {
    let folder = Folder::new();
    split(&folder, "a", "solve d8", 2);
    split(&folder, "b", "solve d8 --require none", 2);
    split(&folder, "c", "solve d6", 2);
    split(&folder, "d", "count d8 --goal vertex:squared,neighbor:squared", 2);
    folder.run("solve d8 -o whole.json").exits(0);
    folder.write("cut.json", &folder.read("a2.json")[..200]);
    folder.write("empty.json", "");
    folder.write("newer.json", r#"{"format": 3}"#);
    for (other, cause) in [
        ("", "part 2/2 is missing"),
        ("a1.json a2.json", "given twice"),
        ("b2.json", "b2.json is of another problem than a1.json"),
        ("c2.json", "another shape"),
        ("d2.json", "another command"),
        ("whole.json", "not the result of a shard"),
        ("cut.json", "cut.json: the file is damaged"),
        ("empty.json", "empty"),
        ("newer.json", "newer"),
        ("lost.json", "cannot read"),
    ] {
        folder.run(&format!("merge a1.json {other}")).refuses(cause);
    }
}

/// A release may split the search in a new way. It must still merge a whole set of old parts.
#[test]
fn saved_parts_of_format_1_still_open() {
    let folder = Folder::with_data();
    for (kind, answer) in [("solve", "vertex:squared 40 proven"), ("list", "Exactly 3 numberings")]
    {
        folder.run(&format!("merge format-1-{kind}-part-1.json")).refuses("part ");
        let merged =
            folder.run(&format!("merge format-1-{kind}-part-1.json format-1-{kind}-part-2.json"));
        merged.exits(0).says(answer);
    }
    folder.run("check format-1-solve-part-1.json --require opposite").exits(0);
}

#[test]
fn merge_expands_a_pattern_that_no_shell_has() {
    Folder::with_data().run("merge format-1-solve-part-*.json").exits(0).says("Optimal");
}
