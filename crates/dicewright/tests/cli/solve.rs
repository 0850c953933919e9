use serde_json::json;

use crate::{Folder, json, list, run, sums};

#[test]
fn the_default_d20_is_perfect_and_proven() {
    let folder = Folder::new();
    let design = folder.run("solve d20 --json -o d20.json").exits(0);
    assert_eq!(design.stdout, folder.read("d20.json"));
    assert_eq!(design.stderr, "");
    let design = design.json();
    assert_eq!((&design["format"], &design["status"]), (&json!(1), &json!("optimal")));
    assert_eq!(
        design["goals"],
        json!([
            {"goal": "vertex:squared", "value": 3, "bound": 3, "proven": true},
            {"goal": "neighbor:squared", "value": 5, "bound": 5, "proven": true},
        ])
    );
    let check = folder.run("check d20.json --json").json();
    let families = ["opposite", "vertex", "neighbor"].map(|family| sums(&check, family));
    assert_eq!(families, [vec![21], vec![52, 53], vec![31, 32]]);
    run("solve d20")
        .says("Optimal")
        .says("vertex 52.5 52 to 53 all 12 0.5 0.5")
        .says("52 and 53 count");
}

#[test]
fn the_d12_puzzle_has_its_published_answers() {
    let folder = Folder::with_data();
    for shape in ["d12", "d12-by-vertex.txt"] {
        let solve = |flags: &str| folder.run(&format!("solve {shape} --require none {flags}"));
        solve("--goal vertex:absolute").says("vertex:absolute 34 proven").says(" 1.7 ");
        solve("--goal vertex:squared").says("1.962141687").says("vertex sums is impossible");
        let design = solve("--goal vertex:squared --json").json();
        assert!(design["stats"]["nodes"].as_u64().unwrap() < 4000);
    }
    folder
        .run("solve d12-by-vertex.txt --pin l=1")
        .says("\n 1 L 12 ")
        .says("In face order, A to L:");
}

#[test]
fn a_file_is_answered_in_its_own_face_names() {
    let folder = Folder::with_data();
    folder.run("solve d20-by-face.txt --pin abc=1 -o d20.json").exits(0).says("\n 1 abc 20 ");
    folder.run("check d20.json --require opposite,vertex,neighbor").exits(0).says("\n 1 abc 20 ");
}

#[test]
fn large_dice_get_exact_vertex_sums_or_a_proof_that_there_are_none() {
    for shape in ["d30", "d48", "pentakis-dodecahedron", "d120"] {
        let design =
            json(&format!("solve {shape} --require opposite,vertex --goal none --time-limit 0"));
        let numbers = list(&design["labels"]);
        let check = json(&format!("check {shape} --numbers {numbers} --require opposite,vertex"));
        if shape == "d120" {
            assert_eq!(
                [sums(&check, "opposite"), sums(&check, "vertex")].concat(),
                [121, 242, 363, 605]
            );
        }
    }
    let none = run("solve d60 --require opposite,vertex --goal none --json").exits(1).json();
    assert_eq!((&none["status"], &none["labels"]), (&json!("infeasible"), &json!(null)));
    run("solve d6 --require vertex").exits(1).says("Infeasible").says("balance is impossible");
}

#[test]
fn impossible_is_said_only_when_it_is_proven() {
    for command in ["solve d8 --require none --goal vertex:absolute", "solve d4 --labels 1x4"] {
        assert!(!run(command).exits(0).stdout.contains("impossible"), "{command}");
    }
    assert!(!run("solve d20").stdout.contains("Perfect balance"));
    run("solve d6").says("vertex sums is impossible under these rules");
    run("solve d10 --labels 0..90:10").says("sums of 135 are impossible, so 130 and 140 count");
}

#[test]
fn the_design_records_what_was_asked() {
    let design =
        json("solve d6 --labels -3..2 --pin 0=-3,5=0 --goal edge:worst --require none --seed 9");
    let pins = json!([{"face": 0, "label": -3}, {"face": 5, "label": 0}]);
    let labels = [-3, -2, -1, 0, 1, 2];
    assert_eq!(
        design["problem"],
        json!({"rules": [], "goals": ["edge:worst"], "labels": labels, "pins": pins, "seed": 9})
    );
    assert_eq!((&design["labels"][0], &design["labels"][5]), (&json!(-3), &json!(0)));
}

#[test]
fn the_numbering_does_not_depend_on_the_threads() {
    let labels = |threads| json(&format!("solve d24 --threads {threads}"))["labels"].clone();
    assert_eq!(labels(1), labels(3));
}

#[test]
fn a_start_is_laid_on_the_shape_whatever_its_face_order() {
    let folder = Folder::with_data();
    folder
        .run("solve d20-by-face.txt --goal none --pin jlk=7 --start chessex-d20 -o laid.json")
        .exits(0);
    let check = folder.run("check laid.json --json").json();
    assert_eq!(check["built_in"], json!([{"die": "chessex-d20", "relation": "same"}]));
    folder.run("solve d20 --start laid.json").says("vertex:squared 3 proven");
}

#[test]
fn the_fairest_spindown_is_found() {
    let design = json("solve d20 --require spindown --goal moment:squared");
    assert_eq!(design["status"], "optimal");
    let check =
        json(&format!("check d20 --numbers {} --require spindown", list(&design["labels"])));
    let least = design["goals"][0]["value"].as_f64().unwrap();
    assert!((check["moment"].as_f64().unwrap().powi(2) - least).abs() < 1e-6);
    for shape in ["d30", "d60", "d120"] {
        assert_eq!(
            json(&format!("solve {shape} --require spindown --goal none"))["status"],
            "optimal"
        );
    }
}

#[test]
fn every_kind_of_shape_takes_the_default_problem() {
    let folder = Folder::with_data();
    for shape in ["d4", "triakis-tetrahedron", "bipyramid-6", "chessex-d10", "balanced-d8"] {
        folder.run(&format!("solve {shape}")).exits(0).says("Optimal");
    }
    folder.run("solve prism.txt").exits(0).says("not fair by symmetry");
    folder
        .run("solve box.off")
        .exits(0)
        .says("not fair by symmetry: its faces' solid angles run from");
    folder.run("solve sphere-100 --goal none").says("a spread of");
    folder.run("solve d100 --goal none").says("use sphere-100");
}
