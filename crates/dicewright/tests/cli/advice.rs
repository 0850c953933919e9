//! What a message advises can be done, and ends the trouble.

use crate::Folder;

/// Each command that a message quotes, or gives as the one to try next.
fn commands(message: &str) -> Vec<&str> {
    let quoted = message.split('`').skip(1).step_by(2);
    let next = message.lines().filter_map(|line| line.strip_prefix("Try next: "));
    quoted.chain(next).filter_map(|command| command.strip_prefix("dicewright ")).collect()
}

/// The first flag that a message's remedy names, with the word after it.
fn flag(message: &str) -> String {
    let remedy = message.split_once("; ").unwrap_or_else(|| panic!("no remedy in: {message}")).1;
    let words = remedy.split_whitespace().skip_while(|word| !word.starts_with("--"));
    words.take(2).map(|word| word.trim_end_matches([',', '.', ';'])).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_command_that_a_message_gives_runs() {
    for mistake in [
        "draw d3 -o a.svg",
        "check d7",
        "solve d9",
        "tilt blob",
        "check steady-d6",
        "check balanced-prism-7",
        "solve d24 --time-limit 1e-9",
        "count d12 --require apart --time-limit 1e-9",
    ] {
        let folder = Folder::new();
        let run = folder.run(mistake);
        let message = run.stdout + &run.stderr;
        assert!(!commands(&message).is_empty(), "{message}");
        for advised in commands(&message) {
            let status = folder.run(&format!("{advised} --json")).status;
            assert!(matches!(status, Some(0 | 3)), "{mistake} advises {advised}");
        }
    }
}

#[test]
fn each_value_that_a_message_gives_ends_the_trouble() {
    let folder = Folder::with_data();
    folder.run("solve d6 --on edges --require face=26 -o edges.json").exits(0);
    folder.run("solve d6 --pin 0=1 -o pinned.json").exits(0);
    for mistake in [
        "set d6,d8,d20,d10,d4 --scale 1.5 -o out",
        "set d4,d6,d8 --chamfer 5 --blank -o out",
        "model shop-d6 --scale 3 -o a.stl",
        "solve d6 --goal none --start edges.json",
        "solve d8 --problem pinned.json",
        "count torus.off",
    ] {
        let advice = flag(&folder.run(mistake).exits(2).stderr);
        let kept = mistake.replace("--scale 1.5", "").replace("--scale 3", "");
        folder.run(&format!("{kept} {advice}")).exits(0);
    }
    let note = folder.run("solve edges.json").exits(0).stdout;
    let advice = flag(note.lines().find(|line| line.starts_with("Note")).unwrap());
    folder.run(&format!("solve {advice}")).exits(0).says("face=26");
}
