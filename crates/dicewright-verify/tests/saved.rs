//! Stored certificates, whole and damaged.

use std::process::Command;

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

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

/// Between them they have each kind of step, and so hold the rows to their order.
const SAVED_2: [(&str, &str); 5] = [
    (include_str!("version-2.json"), "its neighbor:squared is 4, and no numbering"),
    (include_str!("version-2-count.json"), "come to exactly 144."),
    (include_str!("version-2-goals.json"), "its vertex:highest is 10, and no numbering"),
    (
        include_str!("version-2-spare.json"),
        "face:highest is 13, and no numbering that does so has more",
    ),
    (include_str!("version-2-weights.json"), "its face:highest is 58, and no numbering"),
];

#[test]
fn saved_certificates_of_version_2_still_verify() {
    for (saved, words) in SAVED_2 {
        let statement = dicewright_verify::verify(saved.as_bytes(), &mut |_| true).unwrap();
        assert!(statement.contains(words), "{statement}");
    }
}

#[test]
fn a_damaged_file_is_refused_or_says_what_it_said() {
    const PIECES: [&str; 12] =
        ["", "0", "1", "-", "[", "]", "\"", ",", "null", "[[]]", "9223372036854775807", "1e400"];
    let mut random = Pcg64Mcg::seed_from_u64(0);
    let mut refused = 0;
    for (saved, _) in SAVED_2.iter().cycle().take(4000) {
        let start = random.random_range(0..saved.len());
        let end = (start + random.random_range(0..3)).min(saved.len());
        let damaged =
            [&saved[..start], PIECES.choose(&mut random).unwrap(), &saved[end..]].concat();
        let verdicts = |text: &str| {
            let statement = dicewright_verify::verify(text.as_bytes(), &mut |_| true).ok()?;
            Some(statement[statement.find("Verified").unwrap()..].to_owned())
        };
        match verdicts(&damaged) {
            None => refused += 1,
            Some(said) if start > saved.find("\"stages\"").unwrap() => {
                assert_eq!(Some(said), verdicts(saved))
            }
            Some(_) => {}
        }
    }
    assert!(refused > 2000, "{refused}");
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let refusal = |text: String| {
        dicewright_verify::verify(text.as_bytes(), &mut |_| true).unwrap_err().to_string()
    };
    let saved = SAVED_2[1].0;
    let endless = format!("\"steps\":[{}", "[0,[1,2,3,4,5,6,7,8]],".repeat(30_000));
    assert!(refusal(saved.replace("\"steps\":[", &endless)).contains("nested cases"));
    assert!(refusal(saved.replace("\"work\":", "\"work\":9999999999")).contains("past the limit"));
    assert!(
        refusal(saved.replace("\"144\"", &format!("\"{}\"", "9".repeat(9999)))).contains("total")
    );
    assert!(refusal(saved.replace("\"steps\":", &"[".repeat(99_999))).contains("can be read"));
    assert!(refusal(" ".repeat(10_000_001)).contains("past the limit"));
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

#[test]
fn a_small_file_cannot_ask_for_a_great_many_groups() {
    let sides = (0..500).map(|i| vec![0, 1 + i, 1 + (i + 1) % 500]);
    let faces = Vec::from_iter(sides.chain([(1..=500).rev().collect()]));
    let file = serde_json::json!({
        "certificate": 2, "shape": { "name": "wheel", "faces": faces },
        "problem": {
            "on": "edges", "groups": {}, "labels": Vec::from_iter(0..1000),
            "rules": vec!["neighbor"; 1000], "goals": [], "pins": [],
        },
        "status": "infeasible", "labels": null, "goals": [], "order": Vec::from_iter(0..1000),
        "stages": [{ "weights": [], "shift": 0, "squares": [] }],
    });
    let refusal =
        dicewright_verify::verify(file.to_string().as_bytes(), &mut |_| true).unwrap_err();
    assert_eq!(refusal, dicewright_verify::Error::TooLarge("its groups"));
}
