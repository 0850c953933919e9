//! The checker as the search's enemy: it accepts what plain enumeration finds true, and nothing else.
//!
//! Set `DICEWRIGHT_CASES` to run more cases.

use dicewright_commands::{Certified, CountRequest, Source, Watch};
use dicewright_core::Problem;
use dicewright_formats::{Design, ReadOptions, read_bytes};
use dicewright_prove::{Advice, prove};
use dicewright_verify::Error;
use itertools::Itertools;
use rand::seq::{IndexedMutRandom, IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;
use serde_json::{Value, from_value, json};

use crate::oracle::{Truth, brute_force};
use crate::random::{describe, random_problem, random_puzzle};

/// A problem and the certificate of its count, unless it is about the moment or the odds.
fn draw(seed: u64) -> Option<(Pcg64Mcg, Problem, Value)> {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let problem = if seed.is_multiple_of(4) {
        random_problem(&mut random)
    } else {
        random_puzzle(&mut random)
    };
    let design = Design::blank(problem.places().clone()).asking(problem.clone(), 0);
    let mut request = CountRequest::new(None);
    request.search.settings.problem = Some(Source::file("asked.json", design.to_json()));
    request.search.settings.threads = Some(1);
    let (job, watch) = (request.prepare().unwrap(), &Watch::default());
    let certifier = job.certifier().ok()?;
    match certifier.of_count(&job.run(watch).unwrap(), watch, &mut |_| {}) {
        Ok(Certified::File(made)) => {
            Some((random, problem, serde_json::from_slice(&made.bytes).unwrap()))
        }
        Ok(Certified::Lacking(cause)) => panic!("seed {seed}: {}: {cause}", describe(&problem)),
        Err(cause) => panic!("seed {seed}: {}: {cause}", describe(&problem)),
    }
}

fn verify(certificate: &Value) -> Result<String, Error> {
    dicewright_verify::verify(certificate.to_string().as_bytes(), &mut |_| true)
}

fn is_true(certificate: &Value, truth: &Truth) -> bool {
    let mut claims = certificate["goals"].as_array().unwrap().iter().zip(&truth.values);
    let are_values_right = claims.all(|(claim, value)| {
        (claim["value"].as_f64().unwrap() - value).abs() <= 1e-12 * value.abs()
    });
    let total = certificate["total"].as_str();
    total.is_none_or(|total| total.parse() == Ok(truth.optima.len()))
        && match from_value::<Vec<i64>>(certificate["labels"].clone()) {
            Ok(labels) => truth.optima.contains(&labels) && are_values_right,
            Err(_) => truth.optima.is_empty(),
        }
}

fn stage_count(certificate: &Value) -> usize {
    let goals = certificate["goals"].as_array().unwrap().len();
    goals + usize::from(certificate["total"].is_string() || certificate["labels"].is_null())
}

fn symmetries(problem: &Problem) -> Vec<Vec<usize>> {
    let maps = problem.symmetries().into_iter().skip(1);
    maps.map(|map| map.images.iter().map(|place| place.0).collect()).collect()
}

/// The certificate with every stage proven by steps, whatever the search would have chosen.
fn by_steps(certificate: &Value, problem: &Problem) -> Result<Value, Error> {
    let mut draft = certificate.clone();
    draft["stages"] = json!(vec![json!({ "symmetries": [], "steps": [] }); stage_count(&draft)]);
    let order = (0..problem.places().count()).collect();
    let advice = Advice { order, symmetries: symmetries(problem), crowds: Vec::new() };
    let proofs = prove(draft.to_string().as_bytes(), &advice, &|_| true)?.unwrap();
    (draft["stages"], draft["work"]) = (json!(proofs.stages), json!(proofs.work));
    Ok(draft)
}

/// The same, by enumeration in a random order.
fn by_enumeration(certificate: &Value, problem: &Problem, random: &mut impl Rng) -> Value {
    let (mut changed, goals) =
        (certificate.clone(), certificate["goals"].as_array().unwrap().len());
    let stage = |index: usize| {
        let demands = 1 + problem.rules().len() + goals.min(index + 1);
        json!({ "weights": vec![0; demands], "shift": 0, "squares": [] })
    };
    let mut order = (0..problem.places().count()).collect_vec();
    order.shuffle(random);
    order.sort_by_key(|&place| problem.pins().iter().all(|pin| pin.0.0 != place));
    changed["stages"] = (0..stage_count(certificate)).map(stage).collect();
    (changed["order"], changed["symmetries"]) = (json!(order), json!(symmetries(problem)));
    changed["work"] = Value::Null;
    changed
}

#[test]
fn both_kinds_of_proof_certify_what_is_true() {
    let cases = crate::cases(200);
    let check = |seed: u64| {
        let (mut random, problem, certificate) = draw(seed)?;
        let case = format!("seed {seed}: {}", describe(&problem));
        assert!(is_true(&certificate, &brute_force(&problem)), "{case}");
        verify(&certificate).expect(&case);
        verify(&by_steps(&certificate, &problem).expect(&case)).expect(&case);
        if problem.spare() == 0 && !problem.rules().contains(&"opposite".parse().unwrap()) {
            verify(&by_enumeration(&certificate, &problem, &mut random)).expect(&case);
        }
        Some(())
    };
    assert!((0..cases).into_par_iter().filter_map(check).count() as u64 > cases * 2 / 3);
}

/// A wrong total, a wrong verdict, and a numbering that is worse, with its own true values.
fn lies(certificate: &Value, problem: &Problem, random: &mut impl Rng) -> Vec<Value> {
    let total: u64 = certificate["total"].as_str().unwrap().parse().unwrap();
    let with = |fields: Value| {
        let mut lie = certificate.clone();
        lie.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        lie
    };
    let totals = [total + 1, total.saturating_sub(1), 2 * total, total / 2];
    let totals = totals.into_iter().filter(|&other| other != total).unique();
    let mut lies = totals.map(|other| with(json!({ "total": other.to_string() }))).collect_vec();
    let Ok(labels) = from_value::<Vec<i64>>(certificate["labels"].clone()) else { return lies };
    lies.push(with(json!({ "status": "infeasible", "labels": null, "goals": [], "total": null })));
    let best = problem.costs(&problem.accept(labels.clone()).unwrap());
    let swapped = (0..30).filter_map(|_| {
        let mut other = labels.clone();
        other.swap(random.random_range(0..labels.len()), random.random_range(0..labels.len()));
        problem.accept(other).ok().filter(|die| problem.costs(die) > best)
    });
    lies.extend(swapped.min_by_key(|die| problem.costs(die)).map(|die| {
        let claim = |&goal| json!({ "goal": goal, "value": die.value(goal), "bound": die.value(goal), "proven": true });
        with(json!({ "labels": die.labels(), "goals": problem.goals().iter().map(claim).collect_vec(), "total": null }))
    }));
    lies
}

#[test]
fn no_proof_is_found_of_what_is_false() {
    let check = |seed: u64| {
        let (mut random, problem, certificate) = draw(seed)?;
        let lies = lies(&certificate, &problem, &mut random);
        for lie in &lies {
            assert!(verify(lie).is_err(), "seed {seed}: {lie}");
            assert!(
                matches!(by_steps(lie, &problem), Err(Error::Invalid(_))),
                "seed {seed}: {lie}"
            );
        }
        Some(lies.len())
    };
    assert!((0..crate::cases(60)).into_par_iter().filter_map(check).sum::<usize>() > 100);
}

/// Changes one number or word somewhere, or swaps, drops or repeats an entry of a list.
fn mutate(document: &mut Value, random: &mut Pcg64Mcg) {
    const WORDS: [&str; 16] = [
        "infeasible",
        "vertex",
        "edge",
        "face",
        "neighbor",
        "max:edge",
        "edge.difference",
        "equal",
        "distinct",
        "consecutive",
        "unlike",
        "highest",
        "clashes",
        "worst",
        "1",
        "0",
    ];
    match document {
        Value::Object(fields) if !fields.is_empty() => {
            let index = random.random_range(0..fields.len());
            mutate(fields.values_mut().nth(index).unwrap(), random);
        }
        Value::Array(items) if !items.is_empty() => {
            let [a, b] = [(); 2].map(|()| random.random_range(0..items.len()));
            match random.random_range(0..10) {
                0 | 1 => items.swap(a, b),
                2 | 3 => drop(items.remove(a)),
                4 => items.push(items[a].clone()),
                _ => mutate(&mut items[a], random),
            }
        }
        Value::Number(number) => {
            let old = number.as_i64().unwrap_or(0);
            let near =
                [old.saturating_add(1), old.saturating_sub(1), old / 2, old.saturating_mul(2)];
            *document = json!([near, near, [0, -1, i64::MAX, i64::MIN]].concat().choose(random));
        }
        Value::String(text) => {
            let mut parts = text.split_inclusive([':', '=', '+']).map(String::from).collect_vec();
            let part = parts.choose_mut(random).unwrap();
            let mark = part.pop().filter(|mark| ":=+".contains(*mark));
            *part = WORDS.choose(random).unwrap().chars().chain(mark).collect();
            *text = parts.concat();
        }
        _ => *document = json!([0]),
    }
}

#[test]
fn no_change_gets_a_false_statement_accepted() {
    let check = |seed: u64| {
        let (mut random, problem, honest) = draw(seed)?;
        let (truth, mut counts) = (brute_force(&problem), (0, 0));
        let starts = [vec![honest.clone(); 3], lies(&honest, &problem, &mut random)].concat();
        for _ in 0..40 {
            let mut changed = starts.choose(&mut random).unwrap().clone();
            let fields =
                ["problem", "problem", "stages", "stages", "labels", "goals", "symmetries"];
            mutate(&mut changed[fields.choose(&mut random).unwrap()], &mut random);
            if verify(&changed).is_err() {
                counts.1 += 1;
                continue;
            }
            // The commands refuse pins that clash, and no numbering keeps those.
            let bytes = changed.to_string().into_bytes();
            let is_so = match read_bytes("c.json", &bytes, &ReadOptions::default()) {
                _ if changed["problem"] == honest["problem"] => is_true(&changed, &truth),
                Ok(design) => is_true(&changed, &brute_force(design.problem())),
                Err(_) => changed["labels"].is_null(),
            };
            assert!(is_so, "seed {seed}: {changed}");
            counts.0 += 1;
        }
        Some(counts)
    };
    let all = (0..crate::cases(60)).into_par_iter().filter_map(check);
    let (accepted, refused) = all.reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    assert!(accepted > 30 && refused > 600, "{accepted} and {refused}");
}
