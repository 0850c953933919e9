//! `TRYCMD=overwrite` brings the manual up to date with the program.

#[test]
fn the_worked_puzzles_give_the_answers_shown() {
    let page = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/puzzles.md");
    assert!(std::path::Path::new(page).exists());
    let program = std::path::Path::new(env!("CARGO_BIN_EXE_dicewright"));
    trycmd::TestCases::new().register_bin("dicewright", program).case(page);
}
