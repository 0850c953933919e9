use crate::Folder;

#[test]
fn bad_input_gets_one_line_with_its_cause() {
    let folder = Folder::with_data();
    for (command, cause) in [
        ("solve dodecagon", "unknown shape 'dodecagon'; `dicewright shapes`"),
        ("solve d7", "odd number of faces; number a d14 twice over"),
        ("solve d2000", "limit of 1000 faces"),
        ("solve sphere-12", "from 14 to 240"),
        ("solve d20 --labels 1..19", "too few labels"),
        ("solve d20 --pin 0=1 --pin 1=1", "pins clash"),
        ("solve d20 --pin 0=1 --pin 0=2", "pinned to both"),
        ("solve d20 --pin abc=1", "use an index from 0 to 19"),
        ("solve d4 --require opposite", "no parallel faces"),
        ("solve d4 --labels 1,2,3,9223372036854775807", "overflow"),
        ("count d20 --labels 1..9999999999", "limits are 1000 labels"),
        ("count d20 --goal vertex", "has no measure"),
        ("count d20 --require fair", "unknown rule 'fair'"),
        ("count d20 --limit 0", "lists nothing"),
        ("count d20 --shard 1/2 -o dice", "give -o to merge"),
        ("count d6 -o prism.txt", "cannot make the folder"),
        ("count prism.txt --require moment", "no coordinates"),
        ("solve d20 --time-limit NaN", "not a length of time"),
        ("solve d20 --time-limit -1", "not a length of time"),
        ("solve d20 --time-limit soon", "invalid value 'soon'"),
        ("solve d20 --threads -2", "invalid value '-2'"),
        ("solve d20 --time-limt 3", "a similar argument exists: '--time-limit'"),
        ("solve", "<SHAPE>"),
        ("solve d20 --shard 3/2", "not a shard"),
        ("solve d20 --faces 12", "has 20 faces, not 12"),
        ("solve d20 --start chessex-d12", "its shape is dodecahedron"),
        ("solve d20 --start spindown-d20", "breaks the rule opposite"),
        ("solve d20 --start d20", "has no numbering"),
        ("check d20", "--numbers"),
        ("check d6 --numbers 1,2,3.5", "--numbers: '3.5'"),
        ("check d4 --numbers 1..4 --require opposite", "no parallel faces"),
        ("check balanced-d998", "the atlas has no balanced-d998"),
        ("check lost.txt", "cannot read \"lost.txt\""),
        ("check -", "standard input: the file is empty"),
        ("compare chessex-d20", "two dice or more"),
        ("compare chessex-d8 chessex-d8 --numbers 1..8", "left over"),
        ("tilt chessex-d20 --score 1,21", "21, which is on no face"),
        ("tilt chessex-d20 --visit 0..20", "0, which is on no face"),
        ("tilt chessex-d20 --visit 1x10001", "limit of 10000"),
        ("tilt chessex-d20 --cost time", "unknown cost"),
        ("draw chessex-d8 -o d8.gif", "svg, png, pdf"),
        ("draw chessex-d8 --route 1,2 -o d8.svg", "step 1 goes from 1 to 2"),
        ("model chessex-d8 --font lost.ttf -o d8.stl", "cannot read"),
        ("model chessex-d8 --size -5 -o d8.stl", "-5"),
        ("model chessex-d8 --text 1=a --text 1=b -o d8.stl", "replaced twice"),
    ] {
        folder.run(command).refuses(cause);
    }
}

#[test]
fn an_unknown_flag_is_not_taken_for_a_file() {
    let run = Folder::new().run("model chessex-d8 --zzz -o d8.stl");
    assert!(!run.stderr.contains("-- --"), "{}", run.stderr);
    run.refuses("unexpected argument '--zzz' found; see --help");
}

#[test]
fn a_file_that_cannot_be_saved_is_refused_before_the_search() {
    let folder = Folder::with_data();
    std::fs::create_dir(folder.path("taken.json")).unwrap();
    for (file, cause) in [
        ("die.docx", "end its name with one of .json"),
        ("nowhere/die.json", "no such folder"),
        ("taken.json", "it is a folder"),
        ("die.scad", "usual d8, d10, d12 or d20"),
    ] {
        folder
            .run(&format!("solve pentagonal-hexecontahedron --time-limit 0 -o {file}"))
            .refuses(cause);
    }
    folder.run("solve prism.txt -o prism.stl").refuses("no coordinates");
}

#[test]
fn a_bad_file_is_named_with_its_fault() {
    let folder = Folder::with_data();
    let (mesh, design) = (folder.read("box.off"), folder.read("format-1-solve.json"));
    let flat = "OFF\n4 4 6\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n3 0 1 2\n3 0 3 1\n3 0 2 3\n3 1 3 2\n";
    for (name, content, cause) in [
        ("empty.stl", String::new(), "empty"),
        ("cut.off", mesh[..40].into(), "cut off"),
        ("open.off", mesh.replace("8 6 12", "8 5 12").replace("4 0 4 7 3\n", ""), "open"),
        ("level.off", flat.into(), "flat"),
        ("broken.off", mesh.replace("1 2 3", "1 nan 3"), "finite"),
        ("pointer.obj", "version https://git-lfs.github.com/spec/v1\n".into(), "Git LFS"),
        ("cut.json", design[..90].into(), "damaged"),
        ("later.json", design.replace("\"format\":1", "\"format\":3"), "newer"),
        ("slip.txt", folder.read("prism.txt").replace("7: 1 6 2 3", "7: 1 6 2 4"), "does not list"),
    ] {
        folder.write(name, content);
        for command in ["solve", "check"] {
            let run = folder.run(&format!("{command} {name}"));
            let fault = run.stderr.strip_prefix(&format!("error: {name}: "));
            assert!(fault.is_some_and(|fault| fault.contains(cause)), "{}", run.stderr);
            run.refuses(cause);
        }
    }
}
