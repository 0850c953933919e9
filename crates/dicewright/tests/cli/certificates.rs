//! Certificates: that true ones verify, and that no change makes a false one.

use dicewright::commands::{
    DieRequest, Outcome, Report, SolveRequest, Source, VerifyRequest, Watch,
};
use dicewright::core::{Family, Labels, Place, Places, Problem, Shape, notation};
use dicewright::search::{Options, Status, solve};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, from_value, json};

use crate::{Folder, run};

/// The certificate of a solve with these settings, unless the problem is refused.
fn certify(shape: &str, settings: Value) -> Option<Value> {
    let mut request = SolveRequest::new(DieRequest::new(Source::name(shape)));
    request.search.settings = from_value(settings).unwrap();
    let report = request.prepare().ok()?.run(&Watch::default()).unwrap();
    Some(serde_json::from_slice(&report.certificate().unwrap().unwrap().bytes).unwrap())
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
    run("solve d120 --require spindown --certificate c.json").refuses("spindown");
    run("solve d120 --shard 1/2 --certificate c.json").refuses("no certificate");
    run("solve d120 --goal odds:squared -o d.mzn").refuses("whole numbers");
    run("solve d8 -o c.json --certificate c.json").refuses("another path");
    let folder = Folder::new();
    folder.run("solve d8 -o d8.json --certificate c.json").exits(0);
    folder.run("solve d8 --certificate d8.json").refuses("replace a design");
    let stopped = folder.run("solve d60 --time-limit 0.01 --certificate c.json").exits(0);
    assert!(stopped.stderr.contains("there is no proof"), "{}", stopped.stderr);
    folder.run("verify c.json").exits(0);
}

#[cfg(unix)]
#[test]
fn a_long_check_can_be_stopped() {
    let folder = Folder::new();
    let mut endless = certify("d34", json!({ "time_limit": 0 })).unwrap();
    endless["stages"][0] = json!({ "weights": [0, 0, 0], "shift": 0, "squares": [] });
    endless["order"] = json!((0..34).collect::<Vec<_>>());
    folder.write("c.json", endless.to_string());
    let child = folder.command("verify c.json").spawn().unwrap();
    std::thread::sleep(std::time::Duration::from_secs(1));
    crate::signal(&child, "INT");
    crate::Run::of(child).exits(3).says("Stopped");
}

fn random_certificate(random: &mut Pcg64Mcg) -> Option<Value> {
    let shapes = [
        ("d4", 4),
        ("d6", 6),
        ("prism-7", 7),
        ("d8", 8),
        ("truncated-tetrahedron", 8),
        ("d10", 10),
        ("crystal-6", 6),
        ("shard-4", 4),
    ];
    let &(shape, faces) = shapes.choose(random).unwrap();
    let most = *[2, faces, 3 * faces, 1_000_000_000].choose(random).unwrap();
    let drawn = (0..faces).map(|_| random.random_range(0..=most));
    let labels: Vec<i64> = if most == faces { (1..=faces).collect() } else { drawn.collect() };
    let families = ["opposite", "vertex", "neighbor", "edge", "vertex+neighbor"];
    let measures = ["squared", "absolute", "worst", "misses"];
    let goals: Vec<_> = (0..random.random_range(0..4))
        .map(|_| {
            format!("{}:{}", families.choose(random).unwrap(), measures.choose(random).unwrap())
        })
        .collect();
    let rule =
        *["none", "none", "opposite", "opposite", "vertex", "neighbor"].choose(random).unwrap();
    let pins: Vec<_> =
        (0..random.random_range(0..3)).map(|face| format!("{face}={}", labels[face])).collect();
    certify(
        shape,
        json!({ "labels": crate::list(&json!(labels)), "require": rule, "goals": goals, "pins": pins }),
    )
}

#[test]
fn the_checker_agrees_with_the_search_on_random_problems() {
    let certificates =
        (0..400).filter_map(|seed| random_certificate(&mut Pcg64Mcg::seed_from_u64(seed)));
    let count = certificates
        .inspect(|certificate| assert!(verified(certificate).is_some(), "{certificate}"))
        .count();
    assert!(count > 250, "{count}");
}

/// Whether the search finds true what a certificate on faces claims.
fn is_true(certificate: &Value) -> bool {
    let asked = &certificate["problem"];
    let shape = Shape::without_geometry(
        "shape",
        from_value(certificate["shape"]["faces"].clone()).unwrap(),
    );
    let shape = match certificate["shape"]["numbered_faces"].as_u64() {
        Some(count) => shape.and_then(|shape| shape.with_numbered_faces(count as usize)),
        None => shape,
    };
    let mut places = Places::from(shape.unwrap());
    if let Ok(pairs) = from_value(asked["groups"]["opposite"].clone()) {
        places = places.with_family(Family::own("listed").unwrap(), pairs).unwrap();
    }
    let words = |key: &str| match asked[key].as_array().unwrap().is_empty() {
        true => "none".to_owned(),
        false => asked[key].to_string().replace("opposite", "listed").replace(['"', '[', ']'], ""),
    };
    let own = places.own_families();
    let problem = Problem::new(places)
        .with_labels(Labels::new(from_value(asked["labels"].clone()).unwrap()).unwrap())
        .unwrap();
    let problem = problem.require(&notation::rules(&words("rules"), &own).unwrap()).unwrap();
    let problem = problem.minimise(&notation::goals(&words("goals"), &own).unwrap()).unwrap();
    let pins: Vec<(usize, i64)> = from_value(asked["pins"].clone()).unwrap();
    let Ok(problem) = pins
        .into_iter()
        .try_fold(problem, |problem, (place, label)| problem.pin(Place(place), label))
    else {
        return certificate["status"] == "infeasible";
    };
    let solution = solve(&problem, &Options::default()).unwrap();
    let Ok(labels) = from_value(certificate["labels"].clone()) else {
        return solution.status == Status::Infeasible;
    };
    let claims = || certificate["goals"].as_array().unwrap().iter();
    problem.accept(labels).is_ok_and(|numbering| {
        solution.goals.iter().all(|goal| {
            let claim = claims()
                .find(|claim| claim["goal"] == goal.goal.to_string().replace("listed", "opposite"));
            let claimed = claim.unwrap()["value"].as_f64().unwrap();
            numbering.value(goal.goal) == goal.value
                && (claimed - goal.bound.to_f64()).abs() <= 1e-14 * claimed
        })
    })
}

/// Changes one number somewhere in a document, or swaps, drops or repeats an entry of a list.
fn mutate(document: &mut Value, random: &mut Pcg64Mcg) {
    match document {
        Value::Object(fields) if !fields.is_empty() => {
            let index = random.random_range(0..fields.len());
            mutate(fields.values_mut().nth(index).unwrap(), random);
        }
        Value::Array(items) if !items.is_empty() => {
            let [a, b] = [(); 2].map(|()| random.random_range(0..items.len()));
            match random.random_range(0..10) {
                0 | 1 => items.swap(a, b),
                2 => drop(items.remove(a)),
                3 => items.push(items[a].clone()),
                _ => mutate(&mut items[a], random),
            }
        }
        Value::Number(number) => {
            let old = number.as_i64().unwrap_or(0);
            let choices = [
                old.saturating_add(1),
                old.saturating_sub(1),
                old / 2,
                old.saturating_mul(2),
                0,
                -1,
                i64::MAX,
                i64::MIN,
            ];
            *document = json!(choices.choose(random));
        }
        _ => {
            *document =
                [json!("infeasible"), json!("vertex"), Value::Null].choose(random).unwrap().clone()
        }
    }
}

#[test]
fn no_change_gets_a_false_statement_accepted() {
    let (mut accepted, mut refused) = (0, 0);
    for seed in 0..60 {
        let random = &mut Pcg64Mcg::seed_from_u64(seed);
        let Some(honest) = random_certificate(random) else { continue };
        // A lie whose hints are all valid, so that only the enumeration stands in its way.
        let mut lie = honest.clone();
        (lie["status"], lie["labels"], lie["goals"]) =
            (json!("infeasible"), Value::Null, json!([]));
        let weights = vec![0; 1 + honest["problem"]["rules"].as_array().unwrap().len()];
        lie["stages"] = json!([{ "weights": weights, "shift": 0, "squares": [] }]);
        for start in [&honest, &lie].repeat(25) {
            let mut changed = start.clone();
            mutate(&mut changed, random);
            match verified(&changed) {
                Some(_) => {
                    assert!(is_true(&changed), "{changed}");
                    accepted += 1;
                }
                None => refused += 1,
            }
        }
    }
    assert!(accepted > 50 && refused > 1000, "{accepted} and {refused}");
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
