//! `TRYCMD=overwrite` brings the manual up to date with the program.

use std::path::Path;

fn shows_what_the_program_says(page: &str) {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(page);
    assert!(page.exists());
    let program = Path::new(env!("CARGO_BIN_EXE_dicewright"));
    trycmd::TestCases::new().register_bin("dicewright", program).case(page);
}

#[test]
fn the_worked_puzzles_give_the_answers_shown() {
    shows_what_the_program_says("puzzles.md");
}

/// The empty folder `tutorial.out` has it run in a copy of `tutorial.in`.
#[test]
fn the_tutorial_gives_the_answers_shown() {
    shows_what_the_program_says("tutorial.md");
}
