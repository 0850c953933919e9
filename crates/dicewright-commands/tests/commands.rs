//! The commands as a program uses them. The `dicewright` crate tests what each one answers.

use std::io::{self, Write};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};

use dicewright_commands::{
    CheckRequest, CountRequest, DieRequest, ModelRequest, Outcome, Report, SolveRequest, Source,
    Watch,
};
use dicewright_core::Setting;
use dicewright_search::Status;
use serde_json::{Value, json};

fn named(name: &str) -> DieRequest {
    DieRequest::new(Source::name(name))
}

#[test]
fn a_solves_document_is_a_design_file() {
    let job = SolveRequest::new(named("d12")).prepare().unwrap();
    let solved = job.run(&Watch::default()).unwrap();
    let file = DieRequest::new(Source::file("mine.json", solved.json()));
    let checked = CheckRequest::new(file).run().unwrap();
    assert_eq!(checked.die().labels(), solved.die().unwrap().labels());
}

#[test]
fn a_request_survives_being_stored() {
    let given = json!({
        "die": { "source": { "name": "chessex-d8" } },
        "format": "stl",
        "size": 20,
        "pose": "Point",
        "lettering": { "mark": "bar" },
    });
    let request: ModelRequest = serde_json::from_value(given).unwrap();
    let stored = serde_json::to_value(&request).unwrap();
    assert_eq!((&stored["size"], &stored["pose"]), (&json!(20.0), &json!("point")));
    let again: ModelRequest = serde_json::from_value(stored).unwrap();
    assert!(again.run().unwrap().bytes == request.run().unwrap().bytes);
}

#[test]
fn an_error_says_which_setting_it_means() {
    let mut request = SolveRequest::new(named("d6"));
    request.search.settings.time_limit = Some(-1.0);
    assert_eq!(request.prepare().err().unwrap().settings(), [Setting::TimeLimit]);
}

#[test]
fn a_watch_sees_the_best_so_far_and_stops_the_search() {
    let mut request = SolveRequest::new(named("d120"));
    request.search.settings.time_limit = Some(0.0);
    let (job, seen) = (Arc::new(request.prepare().unwrap()), Arc::new(Mutex::new(None)));
    let mut watch = Watch::default();
    let (stop, own_job, best) = (watch.stop.clone(), job.clone(), seen.clone());
    watch.progress = Some(Arc::new(move |progress| {
        if let Some(report) = own_job.best_so_far(progress) {
            *best.lock().unwrap() = Some(report);
            stop.store(true, Ordering::Relaxed);
        }
    }));
    assert_eq!(job.run(&watch).unwrap().status(), Status::Feasible);
    let best = seen.lock().unwrap().take().unwrap();
    assert_eq!(best.verdict().unwrap().status, Status::Feasible);
    for result in &best.verdict().unwrap().goals {
        assert_eq!(result.value, best.die().unwrap().value(result.goal));
    }
}

#[test]
fn a_written_list_is_the_document_of_a_held_one() {
    for rules in ["vertex", "opposite,vertex"] {
        let mut request = CountRequest::new(named("d8"));
        (request.search.settings.require, request.settings.list) = (Some(rules.into()), true);
        let held = request.prepare().unwrap().run(&Watch::default()).unwrap();
        let mut written = Vec::new();
        let report =
            request.prepare().unwrap().write_json(&Watch::default(), &mut written).unwrap();
        assert_eq!((report.outcome(), report.numberings().len()), (Outcome::Answer, 0));
        assert_eq!(serde_json::from_slice::<Value>(&written).unwrap(), json!(held));
        let lines = written.iter().filter(|&&byte| byte == b'\n').count();
        assert_eq!(lines, held.numberings().len() + 2);
    }
}

#[test]
fn a_writer_that_fails_ends_an_endless_list() {
    let mut request = CountRequest::new(named("d120"));
    request.settings.list = true;
    let mut small = io::Cursor::new([0; 10_000]);
    let out: &mut dyn Write = &mut small;
    assert!(request.prepare().unwrap().write_json(&Watch::default(), out).is_err());
    assert!(request.prepare().unwrap().write_text(&Watch::default(), out).is_err());
}

#[test]
fn the_route_for_rolls_gives_the_report() {
    use dicewright_commands::studio::{ENDPOINTS, Reply};
    let die = DieRequest::new(Source::name("d6"));
    let request = dicewright_commands::RollsRequest::new(die, Source::file("mine.txt", "1 6 6"));
    let route = ENDPOINTS.iter().find(|route| route.name == "rolls").unwrap();
    let task = (route.prepare)(&serde_json::to_vec(&request).unwrap(), 1).unwrap();
    let Reply::Document(reply) = task(&Watch::default()).unwrap() else { panic!("not JSON") };
    assert!(reply.contains(r#""rolls":3,"#) && reply == request.run().unwrap().json());
}
