//! Shapes with bare ends, through every command.

use crate::{Folder, json, run};

#[test]
fn only_the_long_faces_take_labels() {
    for (shape, faces) in [("crystal-3", 3), ("crystal-6", 6), ("crystal-7", 7), ("shard-4", 4)] {
        let folder = Folder::new();
        let solve = format!(
            "solve {shape} --goal moment:squared --goal odds:squared -o die.json -o die.glb --json"
        );
        let design = folder.run(&solve).exits(0).json();
        assert_eq!(design["labels"].as_array().unwrap().len(), faces);
        assert_eq!(design["format"], 2);
        assert!(!folder.run("check die.json").exits(0).stdout.contains("not fair"));
        for command in [
            "tilt die.json -o a.svg",
            "compare die.json die.json",
            "draw die.json --sums vertex --view map -o a.svg",
            "draw die.json --sums edge --view 3d --mirror -o a.svg",
            "draw die.json --view paper -o a.pdf",
            "draw die.json --on vertices --indices -o a.svg",
        ] {
            folder.run(command).exits(0);
        }
        folder.run("check die.json -o a.csv").exits(0);
        folder.run("compare die.json a.csv").says("the same die").says(&format!("{shape} {shape}"));
    }
}

#[test]
fn a_crystal_s_numberings_are_necklaces() {
    // Turning it end for end reverses the order, so there are 4! / 2.
    run("count crystal-5").says("In total 120").says("rotation 12");
    assert_eq!(json("check crystal-4 --numbers 1,2,4,3")["rules"]["opposite"], true);
    let folder = Folder::new();
    folder.write("rolls.txt", "1 2 3 4 5\n".repeat(40));
    folder.run("rolls crystal-5 rolls.txt --numbers 1..5 -o chart.svg").exits(0);
    folder.run("solve crystal-5 --certificate proof.json").exits(0);
    folder.run("verify proof.json").exits(0).says("Only its first 5 faces");
    run("solve d7").refuses("use crystal-7");
    run("solve crystal-21").refuses("from 3 to 20");
}

#[test]
fn a_mesh_of_one_is_read_with_bare_ends() {
    let folder = Folder::new();
    for (shape, long, all) in [("crystal-4", 4, 12), ("crystal-7", 7, 21), ("shard-4", 4, 8)] {
        folder.run(&format!("model {shape} --numbers 1..{long} --round 0.5 -o die.stl")).exits(0);
        folder.run(&format!("check die.stl --numbers 1..{long}")).exits(0).says("long faces");
        for faces in [long, all] {
            folder.run(&format!("check die.stl --numbers 1..{faces} --faces {faces}")).exits(0);
        }
    }
}

#[test]
fn stored_parts_that_counted_each_numbering_twice_merge_to_the_true_count() {
    let merge = "merge format-2-crystal-part-1.json format-2-crystal-part-2.json --json";
    let merged = Folder::with_data().run(merge).exits(0).json();
    assert!(merged["exact"] == true && merged["total"] == "10" && merged["up_to_rotation"] == "1");
}

#[test]
fn any_faces_that_a_design_file_leaves_bare_can_be_drawn_and_made() {
    let folder = Folder::new();
    for (shape, counts) in [("d4", 3..=3), ("d6", 3..=5), ("d8", 4..=7), ("prism-5", 3..=4)] {
        let mut design = json(&format!("solve {shape} --require none --goal none"));
        for count in counts {
            design["shape"]["numbered_faces"] = count.into();
            design["labels"] = (1..=count).collect();
            folder.write("d.json", design.to_string());
            for command in
                ["model d.json -o a.stl", "draw d.json --view paper -o a.pdf", "tilt d.json"]
            {
                let run = folder.run(command);
                assert!(matches!(run.status, Some(0 | 2)), "{shape} {count}: {}", run.stderr);
            }
        }
    }
}
