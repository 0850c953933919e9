use serde_json::json;

use crate::{Folder, json, list, run, sums};

#[test]
fn the_built_in_dice_have_their_known_sums() {
    let chessex = json("check chessex-d20");
    assert_eq!(sums(&chessex, "vertex"), [41, 44, 47, 51, 52, 53, 54, 58, 61, 64]);
    assert_eq!(sums(&json("check Chessex-D10"), "vertex"), [10, 11, 12, 15, 16, 17, 20, 25]);
    let known = [
        ("chessex-d20", 11.002, 11, 52),
        ("dicelab-d20", 1.357, 31, 32),
        ("spindown-d20", 63.427, 11, 52),
    ];
    for (die, moment, least, most) in known {
        let check = json(&format!("check {die}"));
        let neighbor = sums(&check, "neighbor");
        assert_eq!((neighbor[0], neighbor[neighbor.len() - 1]), (least, most));
        assert!((check["moment"].as_f64().unwrap() - moment).abs() < 5e-4);
        assert_eq!(check["warnings"], json!([]));
    }
}

#[test]
fn the_built_in_dice_have_their_handedness() {
    run("check chessex-d8").says(" 3 4 7\n");
    run("check chessex-d10").says(" 3 7 4 8\n");
    run("check chessex-d12").says(" 2 10 5 6 4\n");
    run("check chessex-d20").says(" 7 13 19\n");
    run("check dicelab-d20").says(" 5 15 11\n");
    run("check spindown-d20").says(" 2 5 8\n");
}

#[test]
fn every_listed_name_works() {
    let listed = json("shapes");
    assert_eq!(listed["shapes"].as_array().unwrap().len(), 19);
    for die in listed["dice"].as_array().unwrap() {
        let check = json(&format!("check {}", die["name"]));
        assert_eq!(check["shape"]["name"], die["shape"]);
    }
    run("shapes").says("icosahedron 20 d20").says("sphere-N").says("chessex-d20");
    run("completions bash").exits(0).says("--time-limit");
}

#[test]
fn a_broken_rule_is_a_proven_no() {
    run("check spindown-d20 --require spindown").exits(0).says("Yes");
    run("check chessex-d20 --require opposite --require vertex")
        .exits(1)
        .says("breaks the rule vertex.");
    let check = run("check dicelab-d20 --require moment,vertex --json").exits(1).json();
    assert_eq!(check["broken"], json!(["moment"]));
    let vertex = &check["families"]["vertex"];
    let scores = ["squared", "absolute", "worst", "misses"].map(|measure| vertex[measure].clone());
    assert_eq!(scores, [json!(3), json!(6), json!(0.5), json!(0)]);
}

#[test]
fn slips_in_the_numbers_are_named_and_the_die_is_still_reported() {
    let numbers = "1,2,2,4..20";
    run(&format!("check d20 --numbers {numbers}"))
        .exits(0)
        .says("2 is repeated; 3 is missing")
        .says("vertex");
    assert_eq!(
        json(&format!("check d20 --numbers {numbers}"))["warnings"].as_array().unwrap().len(),
        1
    );
    assert_eq!(json("check d6 --numbers '-2; -1; 0; 1; 2; 3.'")["warnings"], json!([]));
}

#[test]
fn a_shape_without_coordinates_is_checked_without_them() {
    let folder = Folder::with_data();
    let check = folder.feed("check - --json", &folder.read("prism.txt")).exits(0).json();
    assert!(check["moment"].is_null() && check["families"].get("opposite").is_none());
    assert_eq!(sums(&check, "neighbor"), [11, 12, 13, 14, 15, 25]);
    folder.run("count prism.txt").says("In total 5,040");
    folder.run("tilt prism.txt").exits(0).says("proven");
}

#[test]
fn a_file_is_known_for_the_built_in_die_that_it_is() {
    let folder = Folder::new();
    folder.run("check chessex-d12 -o mine.csv").exits(0);
    folder.run("check mine.csv").says("Known as chessex-d12\n");
    folder.run("compare mine.csv chessex-d12").says("are the same die");
    let reversed = |row: &str| {
        let mut cells: Vec<_> = row.split(',').collect();
        cells[1..].reverse();
        cells.join(";") + "\r\n"
    };
    folder.write(
        "other.csv",
        folder.read("mine.csv").lines().skip(1).map(reversed).collect::<String>(),
    );
    folder.run("check other.csv").says("the mirror image of chessex-d12");
    folder.run("compare other.csv chessex-d12").says("are mirror images");
}

#[test]
fn complements_are_told_from_different_dice() {
    let labels = json("check spindown-d20")["labels"].clone();
    let mut swapped = labels.as_array().unwrap().clone();
    swapped.swap(0, 7);
    let complement: Vec<_> = swapped.iter().map(|label| 21 - label.as_i64().unwrap()).collect();
    let numbers =
        format!("--numbers {} --numbers {}", list(&json!(swapped)), list(&json!(complement)));
    let command = format!("compare d20 spindown-d20 d20 {numbers}");
    assert_eq!(json(&command)["related"], json!([{"dice": [0, 2], "relations": ["complement"]}]));
    run(&command).says("d20 (1) and d20 (3) are complements");
    run("compare chessex-d20 dicelab-d20").says("different dice").says("Moment 11.002 1.357");
}

#[test]
fn the_faces_of_a_mesh_do_not_bind_a_named_die() {
    let folder = crate::Folder::new();
    folder.run("model d6 --blank -o blank.stl").exits(0);
    let report = folder.run("compare blank.stl chessex-d8 --faces 6 --numbers 1..6 --json");
    assert_eq!(report.exits(0).json()["dice"][0]["shape"]["name"], "cube");
}
