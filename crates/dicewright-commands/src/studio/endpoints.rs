//! The routes that take a request as JSON.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::answers::{self, Reply};
use super::{forms, limits, menu, rolls, scene, sets};
use crate::error::{Error, Result};
use crate::request::count::CountRequest;
use crate::request::draw::DrawRequest;
use crate::request::model::ModelRequest;
use crate::request::odds::OddsRequest;
use crate::request::rolls::RollsRequest;
use crate::request::solve::{SolveJob, SolveRequest};
use crate::request::tilt::TiltRequest;
use crate::watch::Watch;

/// One route under `/api/`.
pub struct Endpoint {
    /// The end of its path.
    pub name: &'static str,
    /// The kind of work that it does.
    pub load: Load,
    /// Reads a body, given the most threads that a search may use. It is always quick.
    pub prepare: fn(&[u8], usize) -> Result<Task>,
}

/// The work of one call.
pub type Task = Box<dyn FnOnce(&Watch) -> Result<Reply> + Send>;

/// A kind of work, so that a front end can keep one from crowding out another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Load {
    /// A check or a scene.
    Quick,
    /// A file or a preview.
    File,
    /// A search for a tilt route.
    Route,
    /// A search for numberings, which sends its progress before its reply.
    Search,
}

/// Every route that takes JSON, but for the one that stops a search.
pub const ENDPOINTS: &[Endpoint] = &[
    Endpoint { name: "scene", load: Load::Quick, prepare: |body, _| task(body, scene::scene) },
    Endpoint { name: "check", load: Load::Quick, prepare: |body, _| task(body, answers::check) },
    Endpoint { name: "solve", load: Load::Search, prepare: solve },
    Endpoint { name: "certificate", load: Load::Search, prepare: certificate },
    Endpoint { name: "count", load: Load::Search, prepare: count },
    Endpoint { name: "tilt", load: Load::Route, prepare: |body, _| tilt(body) },
    Endpoint { name: "rolls", load: Load::File, prepare: |body, _| task(body, rolls) },
    Endpoint { name: "test", load: Load::File, prepare: |body, _| task(body, rolls::test) },
    Endpoint { name: "odds", load: Load::File, prepare: |body, _| task(body, odds) },
    Endpoint { name: "set", load: Load::File, prepare: |body, _| task(body, sets::archive) },
    Endpoint { name: "lineup", load: Load::File, prepare: |body, _| task(body, sets::picture) },
    Endpoint { name: "style", load: Load::Quick, prepare: |body, _| task(body, sets::style) },
    Endpoint { name: "showcase", load: Load::File, prepare: |body, _| task(body, sets::showcase) },
    Endpoint { name: "piece", load: Load::File, prepare: |body, _| task(body, sets::piece) },
    Endpoint {
        name: "settings",
        load: Load::Quick,
        prepare: |body, _| task(body, forms::settings),
    },
    Endpoint { name: "menu", load: Load::Quick, prepare: |body, _| task(body, menu::menu) },
    Endpoint { name: "split", load: Load::File, prepare: |body, _| task(body, rolls::split) },
    Endpoint { name: "chart", load: Load::File, prepare: |body, _| task(body, chart) },
    Endpoint { name: "draw", load: Load::File, prepare: |body, _| task(body, draw) },
    Endpoint { name: "model", load: Load::File, prepare: |body, _| task(body, model) },
    Endpoint { name: "preview", load: Load::File, prepare: |body, _| task(body, answers::preview) },
    Endpoint {
        name: "command",
        load: Load::Quick,
        prepare: |body, _| task(body, answers::command),
    },
];

fn parse<R: DeserializeOwned>(body: &[u8]) -> Result<R> {
    serde_json::from_slice(body).map_err(|cause| Error::within("the request's JSON", cause))
}

fn task<R: DeserializeOwned + Send + 'static>(
    body: &[u8],
    answer: fn(&R) -> Result<Reply>,
) -> Result<Task> {
    let request = parse(body)?;
    Ok(Box::new(move |_| answer(&request)))
}

fn solve_job(body: &[u8], most_threads: usize) -> Result<SolveJob> {
    let mut request: SolveRequest = parse(body)?;
    limits::confine_search(&mut request.search.settings, most_threads)?;
    request.prepare()
}

fn solve(body: &[u8], most_threads: usize) -> Result<Task> {
    let job = solve_job(body, most_threads)?;
    Ok(Box::new(move |watch| Ok(answers::solved(&job.run(watch)?))))
}

fn certificate(body: &[u8], most_threads: usize) -> Result<Task> {
    let job = solve_job(body, most_threads)?;
    let certifier = job.certifier()?;
    Ok(Box::new(move |watch| {
        let report = job.run(watch)?;
        answers::certified(&report, certifier.of_solve(&report, watch, &mut |_| {})?)
    }))
}

fn count(body: &[u8], most_threads: usize) -> Result<Task> {
    let mut request: CountRequest = parse(body)?;
    limits::confine_count(&mut request, most_threads)?;
    let job = request.prepare()?;
    Ok(Box::new(move |watch| Ok(answers::counted(&job.run(watch)?))))
}

fn tilt(body: &[u8]) -> Result<Task> {
    let request: TiltRequest = parse(body)?;
    limits::check_seconds(request.settings.time_limit)?;
    Ok(Box::new(move |watch| Ok(Reply::of(&request.prepare()?.run(watch)?))))
}

fn odds(request: &OddsRequest) -> Result<Reply> {
    Ok(Reply::of(&request.run()?))
}

fn rolls(request: &RollsRequest) -> Result<Reply> {
    Ok(Reply::of(&request.run()?))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ChartRequest {
    format: String,
    rolls: Option<RollsRequest>,
    odds: Option<OddsRequest>,
}

fn chart(ChartRequest { format, rolls, odds }: &ChartRequest) -> Result<Reply> {
    let made = match (rolls, odds) {
        (Some(rolls), None) => rolls.run()?.picture(format.parse()?)?,
        (None, Some(odds)) => odds.run()?.picture(format.parse()?),
        _ => return Err(Error::new("a chart is of rolls or of odds; give one of them")),
    };
    Ok(Reply::File(made.bytes))
}

fn draw(request: &DrawRequest) -> Result<Reply> {
    Ok(Reply::File(request.run()?.bytes))
}

/// A file that needs others beside it comes in an archive with them.
fn model(request: &ModelRequest) -> Result<Reply> {
    let (made, stem) = (request.run()?, request.stem.as_deref().unwrap_or("die"));
    if made.beside.is_empty() {
        return Ok(Reply::File(made.bytes));
    }
    let files = [(request.format.as_str(), made.bytes)].into_iter().chain(made.beside);
    sets::zipped(&Vec::from_iter(
        files.map(|(extension, bytes)| (format!("{stem}.{extension}"), bytes)),
    ))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering;
    use std::sync::{Arc, Mutex};

    use serde_json::{Value, json};

    use super::*;

    fn solved(request: &Value, threads: usize, watch: &Watch) -> Value {
        match solve(request.to_string().as_bytes(), threads).unwrap()(watch).unwrap() {
            Reply::Document(text) => serde_json::from_str::<Value>(&text).unwrap()["report"].take(),
            Reply::File(_) => panic!("a search answers with a document"),
        }
    }

    #[test]
    fn a_finished_search_is_the_same_on_several_threads() {
        let request = json!({ "shape": { "source": { "name": "d12" } }, "require": "none" });
        let [one, four] = [1, 4].map(|threads| solved(&request, threads, &Watch::default()));
        assert_eq!(four["status"], "optimal");
        assert_eq!((&one["labels"], &one["goals"]), (&four["labels"], &four["goals"]));
    }

    #[test]
    fn a_search_on_several_threads_is_never_worse_than_its_start() {
        let die = json!({ "name": "balanced-d60" });
        let goals = ["vertex:squared", "edge:squared"];
        let request =
            json!({ "shape": { "source": die }, "start": die, "require": "none", "goals": goals });
        let check: crate::CheckRequest =
            serde_json::from_value(json!({ "die": { "source": die } })).unwrap();
        let before = json!(check.run().unwrap())["families"]["vertex"]["squared"].as_f64().unwrap();

        let (mut watch, seen) = (Watch::default(), Arc::new(Mutex::new(Vec::new())));
        let (stop, values) = (watch.stop.clone(), seen.clone());
        watch.progress = Some(Arc::new(move |progress| {
            let mut values = values.lock().unwrap();
            values.extend(progress.goals[0].value.map(|value| value.to_f64()));
            stop.store(!values.is_empty(), Ordering::Relaxed);
        }));
        let last = solved(&request, 4, &watch)["goals"][0]["value"].as_f64().unwrap();
        assert!(seen.lock().unwrap().iter().chain([&last]).all(|&value| value <= before));
    }
}
