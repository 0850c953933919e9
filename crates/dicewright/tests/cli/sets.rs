//! Sets, styles, and several files from one command.

use crate::Folder;

#[test]
fn the_default_set_is_seven_dice_a_plate_and_a_picture() {
    let folder = Folder::new();
    let set = folder.run("set -o out --json").exits(0).json();
    let dice = ["d4", "d6", "d8", "d10", "d00", "d12", "d20"].map(|die| format!("{die}.stl"));
    for (index, name) in dice.iter().map(String::as_str).chain(["set.3mf", "set.png"]).enumerate() {
        assert!(set["files"][index] == name && folder.path("out").join(name).is_file(), "{name}");
    }
}

#[test]
fn a_style_of_format_1_gives_its_dice_and_flags_win_over_it() {
    let folder = Folder::with_data();
    let set = folder.run("set --style format-1-style.toml -o out --json").exits(0).json();
    let each = |key: &str| {
        set["dice"].as_array().unwrap().iter().map(|die| die[key].clone()).collect::<Vec<_>>()
    };
    assert_eq!(each("die"), ["balanced-d6", "balanced-d10", "fate-d6", "crystal-3"]);
    assert_eq!(each("size"), [25.0, 20.0, 20.0, 15.0]);
    assert!(folder.path("out/lucky.glb").is_file());

    let stl = |flags: &str| {
        folder.run(&format!("model shop-d6 {flags} -o a.stl")).exits(0);
        std::fs::read(folder.path("a.stl")).unwrap()
    };
    let same = "--size 20 --scale 0.9 --scale 6=0.8 --shift 0,0.5";
    assert!(stl("--style format-1-style.toml") == stl(&format!("{same} --round 0.5 --text 6=VI")));
    let changes = "--chamfer 0.2 --text 6=X";
    assert!(
        stl(&format!("--style format-1-style.toml {changes}")) == stl(&format!("{same} {changes}"))
    );
    folder.run("draw shop-d6 --style format-1-style.toml -o a.svg").exits(0);
    assert!(folder.read("a.svg").contains(r#"aria-label="VI""#));
}

#[test]
fn a_style_s_faults_name_their_line() {
    let folder = Folder::new();
    for (text, cause) in [
        ("depth = 1\nrond = 1", "line 2: unknown key 'rond'; the nearest is 'round'"),
        ("[d20]\n\nfotn = 'a'", "line 3: unknown key 'fotn'; the nearest is 'font'"),
        ("[d122]\nsize = 20", "the nearest is 'd12'"),
        ("[d6]\nenlarge = 2", "above the first heading"),
        ("depth = '1mm'", "line 1: depth takes a number"),
        ("pips = 'no'", "true or false"),
        ("\nmark = 'ring'", "line 2: mark: unknown mark"),
        ("\nsize =", "line 2: this is not TOML"),
        ("format = 2", "update dicewright"),
        ("['../up']\ndie = 'shop-d6'", "cannot name a die's files"),
        ("font = 'gone.ttf'", "gone.ttf"),
        ("dice = ['d9']", "unknown set or die 'd9'"),
    ] {
        folder.write("s.toml", text);
        folder.run("set --style s.toml -o out").refuses(cause);
    }
    assert!(!folder.path("out").exists());
}

#[test]
fn paths_start_from_the_style_and_one_failure_replaces_nothing() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("mine")).unwrap();
    folder.run("solve d8 -o mine/eight.json").exits(0);
    folder.write("mine/s.toml", "dice = 'd6,d8'\n[d8]\ndie = 'eight.json'");
    folder.run("set --style mine/s.toml -o .").exits(0).says("eight.json");
    folder.write("d6.stl", "old");
    folder.run("set d6,d4 --round 3 -o .").refuses("d4: rounding to 3 mm");
    folder.run("set d6,d4 --text 20=X -o .").refuses("no die of the set has the label '20'");
    folder.run("model shop-d6 --inlay -o a.3mf -o d6.stl").refuses("second body");
    assert!(folder.read("d6.stl") == "old" && !folder.path("a.3mf").exists());
}

#[test]
fn draw_and_model_write_several_files() {
    let folder = Folder::new();
    let made = folder.run("model fate-d6 -o a.stl -o a.glb --json").exits(0).json();
    assert!(made["file"] == "a.stl" && made["others"][0]["file"] == "a.glb");
    folder.run("draw fate-d6 -o a.svg -o a.pdf").exits(0).says("Saved a.svg.").says("Saved a.pdf.");
    assert!(folder.read("a.svg").contains(r#"aria-label="+""#));
}

#[test]
fn a_set_loses_nothing_that_is_in_its_folder() {
    let folder = Folder::new();
    folder.run("set d4,d6 --formats stl,png -o out").exits(0);
    let master = folder.read("out/d6.stl");
    let blanks = folder.run("set d6 --blank -o out").exits(0).says("d6-blank.stl, set-blank.3mf");
    assert!(folder.read("out/d6.stl") == master && !blanks.stdout.contains("Read the"));
    folder.run("set d6 -o out").exits(0).says("may not match the set: d4.png, d4.stl, d6.png.");
    #[cfg(unix)]
    {
        use std::os::unix::fs::{PermissionsExt, symlink};
        std::fs::rename(folder.path("out/d6.stl"), folder.path("real.stl")).unwrap();
        symlink("../real.stl", folder.path("out/d6.stl")).unwrap();
        std::fs::set_permissions(folder.path("real.stl"), PermissionsExt::from_mode(0o600))
            .unwrap();
        folder.run("set d6 --size 20 -o out").exits(0);
        assert!(folder.path("out/d6.stl").is_symlink() && folder.read("real.stl") != master);
        assert_eq!(folder.path("real.stl").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    }
}

#[test]
fn a_style_s_settings_are_used_or_named() {
    let folder = Folder::new();
    folder.run("solve d6 --labels sword:3,blank:3 -o attack.json").exits(0);
    let style = "text.99 = 'X'\n[d8]\nsize = 9\n[attack]\ndie = 'attack.json'\ntext.sword = 'S'\n";
    folder.write("s.toml", style);
    folder.run("draw attack.json --style s.toml -o a.svg").exits(0);
    assert!(folder.read("a.svg").contains(r#"aria-label="S""#));
    let set =
        folder.run("set attack,d00,d20 --style s.toml --text 20=XX -o out --json").exits(0).json();
    let replaced = [0, 1, 2].map(|die| set["dice"][die]["replaced"][0].clone());
    assert_eq!(replaced, ["sword", "20", "20"]);
    assert!(["[d8]", "'99'"].iter().all(|unused| set["warnings"].to_string().contains(unused)));

    folder.write("s.toml", format!("{style}[large]\ndie = 'attack.json'\nsize = 30"));
    folder
        .run("model attack.json --style s.toml -o a.stl")
        .refuses("--section one of attack, large");
    folder.run("model attack.json --style s.toml --section large -o a.stl").says("Size 30 mm");
}

#[test]
fn a_flag_turns_off_a_style_s_switch() {
    let folder = Folder::new();
    folder.write("s.toml", "bumpers = true\n[d6]\npips = true");
    let stl = |flags: &str| {
        folder.run(&format!("model shop-d6 {flags} -o a.stl")).exits(0);
        folder.read("a.stl")
    };
    assert!(stl("--style s.toml --no-bumpers --no-pips") == stl(""));
    assert!(stl("--style s.toml --no-pips --no-bumpers --bumpers") == stl("--bumpers"));
}

#[test]
fn flags_win_over_what_a_style_cannot_have_with_them_and_its_slips_are_named() {
    let folder = Folder::new();
    folder.write("insert.toml", "blank = true\nmargin = 1");
    folder.run("model shop-d6 --style insert.toml --no-blank -o a.stl").exits(0);
    folder.write(
        "inlay.toml",
        "inlay = true\ntext = { 77 = 'x' }\n[other]\ndie = 'shop-d4'\ntext = { hit = 'x' }",
    );
    folder.run("model shop-d6 --style inlay.toml --blank -o a.stl").exits(0).says("'77' is unused");
    folder.run("model shop-d6 --style inlay.toml --section other -o a.3mf").refuses("[other]");
    folder.run("model d6 --numbers hit:6 --size 2 -o a.stl").refuses("hit would be under");
}
