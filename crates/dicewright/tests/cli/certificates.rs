//! Certificates, from the command line. The search's tests set the checker against brute force.

use dicewright::commands::{
    Certified, DieRequest, Outcome, Report, SolveRequest, Source, VerifyRequest, Watch,
};
use serde_json::{Value, from_value, json};

use crate::{Folder, run};

/// The certificate of a solve with these settings, unless the problem is refused.
fn certify(shape: &str, settings: Value) -> Option<Value> {
    let mut request = SolveRequest::new(DieRequest::new(Source::name(shape)));
    request.search.settings = from_value(settings).unwrap();
    let (job, watch) = (request.prepare().ok()?, &Watch::default());
    match job.certifier().ok()?.of_solve(&job.run(watch).unwrap(), watch, &mut |_| {}).unwrap() {
        Certified::File(made) => Some(serde_json::from_slice(&made.bytes).unwrap()),
        Certified::Lacking(_) => None,
    }
}

/// The statement that a certificate proves, if it does.
fn verified(certificate: &Value) -> Option<String> {
    let request = VerifyRequest::new(Source::file("proof.json", certificate.to_string()));
    let report = request.run(&Watch::default(), &mut |_| {}).ok()?;
    (report.outcome() == Outcome::Answer).then(|| report.text())
}

#[test]
fn the_published_optima_verify() {
    let folder = Folder::new();
    for (problem, statement) in [
        ("d12 --require none --goal vertex:absolute", "its vertex:absolute is 34, and no"),
        ("d12 --require none --goal vertex:squared", "its vertex:squared is 77, and no"),
        ("d12 --require none --goal vertex:misses", "its vertex:misses is 8, and no"),
        ("d12 --require none --goal vertex:worst", "its vertex:worst is 7/2, and no"),
        ("d20", "its neighbor:squared is 5, and no"),
        ("d4 --labels 0,1,3,999999999", "is 2999999986000000035/4, and no"),
        ("d60 --require opposite,vertex", "Verified: no numbering does so."),
        ("d6 --on edges --require face=26", "Verified: this numbering does so"),
    ] {
        folder.run(&format!("solve {problem} --certificate proof.json")).says("Saved proof.json");
        folder.run("verify proof.json").exits(0).says(statement);
    }
    folder.write("wrong.json", folder.read("proof.json").replace("face=26", "face=25"));
    folder.run("verify wrong.json").exits(1).says("Not verified: the numbering breaks a rule");
    folder.write("cut.json", &folder.read("proof.json")[..100]);
    folder.run("verify cut.json").refuses("not a certificate");
}

#[test]
fn what_cannot_be_certified_is_refused_and_nothing_is_lost() {
    run("solve d120 --goal moment:squared --certificate c.json").refuses("moment:squared");
    run("count d120 --require moment --certificate c.json").refuses("moment");
    run("solve d120 --shard 1/2 --certificate c.json").refuses("no certificate");
    run("solve d120 --goal odds:squared -o d.mzn").refuses("whole numbers");
    run("solve d8 -o c.json --certificate c.json").refuses("another path");
    let folder = Folder::new();
    folder.run("solve d8 -o d8.json --certificate c.json").exits(0);
    folder.run("solve d8 --certificate d8.json").refuses("replace a design");
    let stopped = folder.run("solve d60 --time-limit 0.01 --certificate c.json").exits(0);
    assert!(stopped.stderr.contains("there is no proof"), "{}", stopped.stderr);
    let stopped =
        folder.run("count d60 --goal edge:squared --time-limit 0.01 --certificate c.json");
    assert!(stopped.stderr.contains("is not exact"), "{}", stopped.stderr);
    folder.run("verify c.json").exits(0);
}

#[cfg(unix)]
#[test]
fn a_long_check_can_be_stopped_and_may_not_pass_its_stated_work() {
    let folder = Folder::new();
    let mut endless = certify("d34", json!({ "time_limit": 0 })).unwrap();
    endless["stages"][0] = json!({ "weights": [0, 0, 0], "shift": 0, "squares": [] });
    endless["order"] = json!((0..34).collect::<Vec<_>>());
    endless["work"] = json!(0);
    folder.write("c.json", endless.to_string());
    folder.run("verify c.json").exits(1).says("far more work than the file states");
    endless["work"] = Value::Null;
    folder.write("c.json", endless.to_string());
    let child = folder.command("verify c.json").spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_secs(1));
    crate::signal(&child, "INT");
    crate::Run::of(child).exits(3).says("Stopped");
}

#[test]
fn the_known_counts_verify() {
    let folder = Folder::new();
    for (problem, total) in [
        ("d6 --on edges --require face=26", "960"),
        ("d6 --on edges --require vertex:equal", "0"),
        ("d6 --on vertices --require face:equal", "144"),
        ("d6 --on vertices --require face:distinct", "13584"),
        ("d6 --on vertices --labels 0..7 --require edge:prime", "48"),
        ("d6 --on vertices --labels 1..9 --spare --require face:equal", "528"),
        ("d8 --require apart:cyclic", "480"),
        ("d20 --labels 1..5x4 --require vertex:unlike", "240"),
        ("d12 --labels 1..6x2 --require neighbor:unlike,edge:unlike", "720"),
        ("d20 --require edge:gap=7", "27120"),
        ("d4 --on vertices --labels 0..6 --spare --require edge.difference:distinct", "48"),
        ("d6 --on vertices --labels 0..12 --spare --require edge.difference:distinct", "2592"),
        ("d4 --on vertices,edges --require vertex:equal", "336"),
        ("d4 --on vertices,edges --require edge:equal", "0"),
        ("d6 --on vertices --require face:progression", "624"),
        ("d20 --require opposite,vertex,neighbor", "720"),
        // These are 15! times 2 to the 15th, and 20! over 4! to the 5th.
        ("d30", "42849873690624000"),
        ("d20 --labels 1..5x4 --require none", "305540235000"),
    ] {
        folder.run(&format!("count {problem} --certificate c.json")).says("Saved c.json");
        folder.run("verify c.json").exits(0).says(&format!("come to exactly {total}."));
        assert!(folder.read("c.json").contains(&format!("\"total\":\"{total}\"")));
    }
}

#[test]
fn puzzles_that_no_enumeration_could_settle_verify() {
    let folder = Folder::new();
    for (problem, statement) in [
        ("snub-cube --on edges --require vertex:distinct --goal vertex:highest", "is 164, and no"),
        ("icosidodecahedron --on edges --require vertex:prime,face:prime", "no numbering does so"),
        ("truncated-icosahedron --on vertices --require neighbor:equal", "no numbering does so"),
        ("d12 --labels sword:6,shield:4,skull:2", "its edge:clashes is 6, and no"),
        ("d20 --goal max:vertex:squared", "is 6287, and no numbering that does so has more"),
    ] {
        folder.run(&format!("solve {problem} --certificate c.json")).says("Saved c.json");
        folder.run("verify c.json").exits(0).says(statement);
    }
}

#[test]
fn a_certificate_of_symbols_serves_as_a_design() {
    let folder = Folder::new();
    folder.run("count d6 --labels sword:3,shield:2,skull --goal edge:clashes --certificate c.json");
    folder.run("verify c.json").exits(0).says("sword").says("on every goal come to exactly 12.");
    let again = folder.run("solve --problem c.json").exits(0).says("skull");
    assert_eq!(again.stderr, "");
    folder.run("solve d6 --labels sword:3,shield:2,skull --certificate c.json").exits(0);
    assert!(folder.read("c.json").contains("\"total\""), "a solve has replaced a count");
}

#[test]
fn a_worse_numbering_with_its_true_value_is_refuted() {
    let mut claim = certify("d20", json!({ "goals": ["neighbor:squared"] })).unwrap();
    let chessex = crate::json("check chessex-d20");
    let value = &chessex["families"]["neighbor"]["squared"];
    claim["labels"] = chessex["labels"].clone();
    (claim["goals"][0]["value"], claim["goals"][0]["bound"]) = (value.clone(), value.clone());
    let folder = Folder::new();
    folder.write("c.json", claim.to_string());
    folder
        .run("verify c.json")
        .exits(1)
        .says("a numbering exists that the certificate says does not");
}

#[test]
fn every_proven_atlas_entry_of_up_to_34_faces_verifies() {
    for entry in crate::atlas::entries()
        .iter()
        .filter(|entry| entry["labels"].as_array().unwrap().len() <= 34)
    {
        let mut certificate =
            certify(entry["name"].as_str().unwrap(), json!({ "time_limit": 0 })).unwrap();
        (certificate["labels"], certificate["goals"]) =
            (entry["labels"].clone(), entry["goals"].clone());
        assert!(verified(&certificate).is_some(), "{}", entry["name"]);
    }
}

#[test]
fn a_model_that_may_overflow_names_a_solver_that_can_take_it() {
    let folder = Folder::new();
    let large = "solve d8 --labels 1,5,10,50,100,500,1000,5000 --goal vertex:squared -o p.mzn";
    folder.run(large).exits(0).says("32 bits").says("--solver cp-sat");
    assert!(folder.read("p.mzn").contains("--solver cp-sat"));
    assert!(!folder.run("solve d20 -o p.mzn").exits(0).stdout.contains("32 bits"));
}
