//! No command loses a user's work, or saves a claim that was not proven.

use serde_json::Value;

use crate::{Folder, run};

fn document(folder: &Folder, name: &str) -> Value {
    folder.read(name).parse().unwrap()
}

fn names(folder: &Folder, name: &str) -> Vec<String> {
    let entries = folder.path(name).read_dir().unwrap();
    let mut names: Vec<_> =
        entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn a_list_merged_from_unfinished_parts_is_not_called_optimal() {
    let folder = Folder::new();
    for (index, limit) in [(1, "1e-9"), (2, "0"), (3, "1e-9")] {
        let part = folder.run(&format!(
            "count d20 --require spindown --goal vertex:squared --list --shard {index}/3 --time-limit {limit} --json"
        ));
        folder.write(&format!("{index}.json"), part.stdout);
    }
    let merged = folder.run("merge 1.json 2.json 3.json -o out --json").exits(3).json();
    assert_eq!(merged["goals"][0]["proven"], false);
    assert!(merged["goals"][0]["bound"].as_f64() <= Some(1935.0));
    let saved = names(&folder, "out");
    assert_eq!(saved.len(), merged["numberings"].as_array().unwrap().len());
    for name in saved {
        let design = document(&folder, &format!("out/{name}"));
        assert_eq!((&design["status"], &design["goals"]), (&"feasible".into(), &merged["goals"]));
    }
}

#[test]
fn a_verdict_names_its_conditions() {
    run("solve d12 --pin 0=3").says("does better under the rule opposite and the pin 0=3.");
    run("solve d6 --labels 0..5 --require none").says("cube (d6) with these labels does better.");
    run("count d8 --require vertex --pin 0=1 --pin 1=2").says("the pins 0=1 and 1=2");
}

#[test]
fn a_numbering_is_not_replaced_by_none_or_by_a_worse_one() {
    let folder = Folder::new();
    folder.run("solve d12 -o best.json -o best.csv").exits(0);
    folder.run("check balanced-d120 -o large.json").exits(0);
    for (command, file, status) in [
        ("solve d12 --require opposite,vertex -o best.json", "best.json", 1),
        ("solve d12 --require opposite,vertex -o best.csv", "best.csv", 1),
        ("solve large.json --time-limit 0.01 -o large.json", "large.json", 0),
    ] {
        let before = folder.read(file);
        let run = folder.run(command).exits(status);
        assert!(run.stderr.contains("was kept") && folder.read(file) == before, "{command}");
    }
    folder.run("solve d12 --pin 0=5 -o best.json").exits(0);
    assert_eq!(document(&folder, "best.json")["labels"][0], 5);
}

#[test]
fn an_input_is_not_written_over() {
    let folder = Folder::with_data();
    folder.run("solve d6 -o in.stl -o in.csv").exits(0);
    folder.run("count d6 -o dice").exits(0);
    folder.write("list.json", folder.read("in.csv"));
    folder.write("a.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="3"/></svg>"#);
    for command in [
        "solve in.stl -o ./in.stl",
        "model in.stl --blank -o in.stl",
        "check in.csv -o in.csv",
        "solve d6 --start in.csv -o in.csv",
        "solve list.json -o list.json",
        "draw in.csv --logo 6=a.svg -o a.svg",
        "count dice/die-00001.json -o dice",
        "merge format-1-solve-part-1.json format-1-solve-part-2.json -o format-1-solve-part-1.json",
    ] {
        folder.run(command).refuses("an input of this command");
    }
}

#[test]
fn check_keeps_a_designs_problem_and_status() {
    let folder = Folder::new();
    folder.run("solve d12 --pin 0=3 -o keep.json").exits(0);
    let before = folder.read("keep.json");
    folder.run("check keep.json -o keep.json -o copy.json").exits(0);
    assert!(folder.read("keep.json") == before && folder.read("copy.json") == before);
    folder.run("check keep.json --numbers 1..12 -o other.json").exits(0);
    assert!(document(&folder, "other.json").get("status").is_none());
}

#[test]
fn a_folder_holds_one_list_and_the_users_own_files() {
    let folder = Folder::new();
    folder.run("count d8 -o dice").exits(0);
    folder.write("dice/die-1.json", "mine");
    folder.run("count d8 --require vertex -o dice").exits(0).says("in place of an earlier one");
    let list = ["die-00001.json", "die-00002.json", "die-00003.json", "die-1.json"];
    assert_eq!(names(&folder, "dice"), list);
    assert!(folder.run("count d6 --require vertex -o dice").exits(0).stderr.contains("was kept"));
    assert_eq!(names(&folder, "dice"), list);
}

#[test]
fn another_problem_never_takes_the_place_of_the_input() {
    let folder = Folder::new();
    folder.write("g.txt", "belt: 0 1 2");
    for problem in [
        "d6 --on edges --require face=26",
        "d10 --labels 0..9 --goal odds:squared",
        "d6 --groups g.txt --require belt=6",
        "d6 --labels a:3,b:3",
    ] {
        folder.run(&format!("solve {problem} -o p.json")).exits(0);
        let before = document(&folder, "p.json");
        folder.run("solve p.json -o p.json").refuses("--problem");
        folder.run("solve --problem p.json --goal neighbor:clashes -o p.json").refuses("an input");
        folder.run("check p.json --on vertices --numbers 1..8 -o p.json").exits(2);
        folder.run("solve p.json").exits(0).says("only the shape of p.json is used");
        assert_eq!(document(&folder, "p.json"), before);
        folder.run("solve --problem p.json -o p.json").exits(0).says("Saved p.json");
        assert_eq!(document(&folder, "p.json")["problem"], before["problem"]);
    }
    folder.run("check chessex-d10 -o mine.json").exits(0);
    folder.run("solve mine.json -o mine.json").refuses("an input");
    folder.run("check shop-d6 --groups g.txt -o mine.json").exits(0);
    folder.run("solve mine.json").exits(0).says("and not its family belt");
}

#[test]
fn an_unfinished_run_replaces_no_finished_one() {
    let folder = Folder::new();
    let part = "solve pentagonal-icositetrahedron --goal vertex:squared --shard 1/2 -o part.json";
    folder.run(part).exits(0);
    let before = folder.read("part.json");
    let stopped = folder.run(&format!("{part} --time-limit 1e-9")).exits(3);
    assert!(stopped.stderr.contains("finished part") && folder.read("part.json") == before);
    folder.run(&part.replace("1/2", "2/2")).exits(0).says("Saved part.json");

    let list = "count d20 --require spindown --goal vertex:squared -o list";
    folder.run(list).exits(0);
    let before = (names(&folder, "list"), folder.read("list/die-00001.json"));
    for stopped in [list, "count d60 --require apart -o list", "count d120 -o list"] {
        folder.run(&format!("{stopped} --time-limit 1e-9")).exits(3);
        assert_eq!((names(&folder, "list"), folder.read("list/die-00001.json")), before);
    }
}

#[test]
fn the_files_of_one_command_show_one_die() {
    let folder = Folder::new();
    folder.run("check balanced-d120 -o w.json -o w.svg").exits(0);
    let picture = folder.read("w.svg");
    let rerun = folder.run("solve d120 --time-limit 0.01 -o w.svg -o w.json -o new.svg").exits(0);
    assert!(rerun.stderr.contains("w.json was kept"), "{}", rerun.stderr);
    assert!(folder.read("w.svg") == picture && folder.read("new.svg") == picture);
}

#[test]
fn a_list_goes_round_the_files_that_are_no_part_of_one() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("f")).unwrap();
    folder.run("solve d8 -o f/die-00002.json -o f/die-00500.json").exits(0);
    let mine = folder.read("f/die-00002.json");
    for (command, count) in [("count d8 --require vertex -o f", 3), ("count d4 -o f", 1)] {
        folder.run(command).exits(0);
        assert_eq!(names(&folder, "f").len(), count + 2);
        assert!(folder.read("f/die-00002.json") == mine && folder.read("f/die-00500.json") == mine);
    }
}

#[test]
fn two_outputs_never_share_a_file() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("sub")).unwrap();
    folder.run("solve d6 -o a.json --certificate sub/../a.json").refuses("another output");
    folder.run("solve d6 -o a.json -o a.json").exits(0);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("a.svg", folder.path("b.png")).unwrap();
        folder.run("draw a.json -o a.svg -o b.png").refuses("another output");
    }
}

#[test]
fn check_saves_the_groups_that_it_was_given() {
    let folder = Folder::new();
    folder.write("old.txt", "belt: 0 1");
    folder.write("new.txt", "belt: 2 3");
    folder.write("more.txt", "cap: 4 5");
    folder.run("solve d6 --groups old.txt --goal belt:highest -o a.json").exits(0);
    folder.run("check a.json --groups new.txt -o b.json").exits(0);
    let changed = document(&folder, "b.json");
    assert!(changed["groups"][0]["places"][0][0] == 2 && changed.get("status").is_none());
    folder.run("check a.json --groups more.txt -o a.json").exits(0);
    let grown = document(&folder, "a.json");
    assert!(grown["groups"][1]["family"] == "cap" && grown["status"] == "optimal");
}

/// A solve with no end in sight, once it has saved a numbering.
#[cfg(unix)]
fn saving(folder: &Folder, mut command: std::process::Command) -> std::process::Child {
    let mut child = command.spawn().unwrap();
    while !folder.path("best.json").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    child
}

#[cfg(unix)]
const ENDLESS_SOLVE: &str = "solve d120 --threads 1 --time-limit 300 -o best.json";

#[cfg(unix)]
#[test]
fn a_signal_loses_no_numbering() {
    // Under nohup, every child ignores a hang-up too.
    let probe = std::process::Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap();
    let hang_up = (!probe.success()).then_some(("HUP", Some(0)));
    for (signal, status) in [("TERM", Some(0)), ("KILL", None)].into_iter().chain(hang_up) {
        let folder = Folder::new();
        let child = saving(&folder, folder.command(ENDLESS_SOLVE));
        crate::signal(&child, signal);
        assert_eq!(crate::Run::of(child).status, status, "{signal}");
        assert_eq!(document(&folder, "best.json")["status"], "feasible");
        folder.run("check best.json --require opposite").exits(0);
    }
}

#[cfg(unix)]
#[test]
fn under_nohup_a_hang_up_does_not_stop_the_search() {
    let folder = Folder::new();
    let mut command = std::process::Command::new("nohup");
    command.arg(env!("CARGO_BIN_EXE_dicewright")).args(ENDLESS_SOLVE.split(' '));
    command.current_dir(folder.path("")).stdout(std::process::Stdio::null());
    let mut child = saving(&folder, command);
    crate::signal(&child, "HUP");
    std::thread::sleep(std::time::Duration::from_millis(500));
    let ended = child.try_wait().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(ended, None);
}

#[test]
fn a_certificate_a_whole_list_and_fields_of_the_user_are_kept() {
    let folder = Folder::new();
    folder.run("solve d12 --certificate c.json").exits(0);
    folder.run("solve d12 -o c.json").exits(0);
    folder.run("verify c.json").exits(0);

    folder.run("count d6 --require none -o list").exits(0);
    folder.run("count d6 --require none --limit 2 -o list");
    let mine = folder.read("list/die-00015.json").replacen('{', r#"{"mine":1,"#, 1);
    folder.write("list/die-00015.json", &mine);
    folder.run("count d4 -o list").exits(0);
    assert_eq!(folder.read("list/die-00015.json"), mine);
    assert!(!folder.path("list/die-00014.json").exists());

    folder.write("k.json", &mine);
    folder.run("solve --problem k.json -o k.json").exits(0);
    assert!(folder.read("k.json").contains(r#""mine":1"#));
}
