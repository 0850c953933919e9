use std::io::{BufRead, BufReader};

use crate::{Folder, Run, run};

const ENDLESS_COUNT: &str = "count d60 --require apart --time-limit 300";

#[test]
fn a_time_limit_gives_the_best_so_far_and_the_next_command() {
    let command = "solve pentagonal-hexecontahedron --goal 'vertex : squared' --time-limit 0.05";
    let goal = run(&format!("{command} --json")).exits(0).json()["goals"][0].clone();
    assert!(goal["proven"] == false && goal["bound"].as_f64() < goal["value"].as_f64());
    let text = run(command)
        .says("Not proven")
        .says(&format!("Try next: dicewright {}", command.replace("0.05", "1")));
    assert_eq!(text.stderr, "", "progress is only for a terminal");
}

#[test]
fn stopping_with_nothing_is_status_3() {
    let unknown = run("solve d120 --require opposite,vertex --time-limit 1e-9 --json");
    assert_eq!(unknown.exits(3).json()["status"], "unknown");
    run(&format!("{ENDLESS_COUNT} --time-limit 0.05"))
        .exits(3)
        .says("at least")
        .says("--time-limit 1");
    run("count d120 --list --time-limit 0.01").exits(3).says("The list was stopped");
}

#[test]
fn a_huge_time_limit_is_none() {
    for limit in ["0", "-0", "1e300", "inf", "18446744073709551615"] {
        run(&format!("solve d8 --time-limit {limit}")).exits(0).says("Optimal");
    }
}

#[test]
fn a_closed_pipe_ends_an_endless_list_quietly() {
    let folder = Folder::new();
    let mut child = folder.command("count d120 --list --time-limit 300").spawn().unwrap();
    let rows = BufReader::new(child.stdout.take().unwrap()).lines().take(3).count();
    assert_eq!((rows, Run::of(child).exits(0).stderr.as_str()), (3, ""));
}

#[test]
fn a_closed_pipe_still_saves_the_file() {
    let folder = Folder::new();
    for command in ["solve d20 -o d20.json", "shapes", "completions zsh", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let child = folder.command(command).stdout(writer).spawn().unwrap();
        assert_eq!(Run::of(child).exits(0).stderr, "");
    }
    folder.run("check d20.json").exits(0);
}

#[cfg(unix)]
#[test]
fn an_interrupt_gives_the_count_so_far() {
    let folder = Folder::new();
    let mut child = folder.command(&format!("{ENDLESS_COUNT} --list")).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    // Once a line has come, the search is under way.
    lines.next().unwrap();
    crate::signal(&child, "INT");
    assert_eq!(lines.filter(|line| line.starts_with("Stopped early: at least")).count(), 1);
    Run::of(child).exits(3);
}
