//! A stored certificate, through the checker's own program.

use std::process::Command;

const SAVED: &str = include_str!("version-1.json");

#[test]
fn a_saved_certificate_of_version_1_still_verifies() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/version-1.json");
    let run =
        |path| Command::new(env!("CARGO_BIN_EXE_dicewright-verify")).arg(path).output().unwrap();
    let (output, lost) = (run(path), run("lost.json"));
    assert_eq!((output.status.code(), lost.status.code()), (Some(0), Some(2)));
    let statement = String::from_utf8(output.stdout).unwrap();
    assert!(statement.contains("its vertex:squared is 40, and no numbering"), "{statement}");
    assert!(
        statement.contains("through its centre") && statement.contains("pins: 0=2"),
        "{statement}"
    );
}

#[test]
fn a_saved_certificate_of_version_2_still_verifies() {
    let saved = include_bytes!("version-2.json");
    let statement = dicewright_verify::verify(saved, &mut |_| true).unwrap();
    assert!(statement.contains("its neighbor:squared is 4, and no numbering"), "{statement}");
}

#[test]
fn a_later_version_is_not_read() {
    let later = SAVED.replace("\"certificate\":1", "\"certificate\":3");
    let error = dicewright_verify::verify(later.as_bytes(), &mut |_| true).unwrap_err();
    assert!(error.to_string().contains("version 3"), "{error}");
}

#[test]
fn a_statement_that_could_be_read_two_ways_is_refused() {
    let certificate = |faces: &str, family: &str, count: usize| {
        let (labels, order) = (Vec::from_iter(1..=count), Vec::from_iter(0..count));
        let text = format!(
            r#"{{"certificate":1,"shape":{{"name":"x","faces":{faces}}},
            "problem":{{"on":"faces","groups":{{"{family}":[[0],[1],[2]]}},"labels":{labels:?},"rules":["{family}=0"],"goals":[],"pins":[]}},
            "status":"infeasible","labels":null,"goals":[],"order":{order:?},"symmetries":[],
            "stages":[{{"weights":[0,0],"shift":0,"squares":[]}}]}}"#
        );
        dicewright_verify::verify(text.as_bytes(), &mut |_| true).map_err(|error| error.to_string())
    };
    let four = "[0,1,2],[2,1,3],[3,1,0],[0,2,3]";
    let tetrahedron = format!("[{four}]");
    assert!(certificate(&tetrahedron, "belt", 4).unwrap().contains("no numbering"));
    assert!(certificate(&tetrahedron, "\u{435}dge", 4).unwrap().contains(r"rules: \u{435}dge=0"));
    for name in ["none", "spindown", "Edge", "edge", "neighbour", "max", "Opposite", "a b", ""] {
        assert!(certificate(&tetrahedron, name, 4).unwrap_err().contains("name"), "{name}");
    }
    let torus = "[4,7,8,5],[5,8,9,6],[6,9,7,4],[7,10,11,8],[8,11,12,9],[9,12,10,7],[10,4,5,11],[11,5,6,12],[12,6,4,10]";
    let split_edge = "[[0,4,1,2],[2,1,3],[3,1,4,0],[0,2,3]]";
    for (faces, count) in [(format!("[{four},{torus}]").as_str(), 13), (split_edge, 4)] {
        assert!(certificate(faces, "belt", count).unwrap_err().contains("polyhedron"), "{faces}");
    }
}
