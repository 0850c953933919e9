//! `solve` and `count`, which answer with one JSON document a line for as long as they run.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use axum::Json;
use axum::body::Body;
use axum::http::header;
use axum::response::IntoResponse;
use dicewright_search::Progress;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

use super::api::{Answer, Call};
use super::limits::{self, MOST_LISTED, MOST_SECONDS, QUICK, SEARCHES};
use crate::error::{Error, Result};
use crate::report::{self, GoalReport};
use crate::request::{CountRequest, SearchRequest, SolveRequest, Watch};
use crate::text::Text;

/// Progress is dropped once a slow reader is this many lines behind.
const WAITING_LINES: usize = 8;

/// The number and the stop flag of the latest search. No earlier one can still be running.
static LATEST: Mutex<(u64, Weak<AtomicBool>)> = Mutex::new((0, Weak::new()));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stop {
    search: u64,
}

pub(super) async fn solve(Call(mut request): Call<SolveRequest>) -> Answer {
    confine(&mut request.0)?;
    let job = QUICK.run(move || request.prepare()).await?;
    stream(move |watch| {
        let report = job.run(watch)?;
        Ok(json!({ "report": report, "verdict": verdict(&report), "impossible": report.impossible }))
    })
    .await
}

pub(super) async fn count(Call(mut request): Call<CountRequest>) -> Answer {
    confine(&mut request.search)?;
    request.search.time_limit.get_or_insert(MOST_SECONDS);
    request.limit = request.limit.or(request.list.then_some(MOST_LISTED));
    if request.limit.is_some_and(|limit| limit > MOST_LISTED) {
        let limit = format!("the studio's limit for a list is {MOST_LISTED} numberings");
        return Err(Error::new(format!("{limit}; for more, use the command line")).into());
    }
    let job = QUICK.run(move || request.prepare()).await?;
    stream(move |watch| {
        let mut numberings = Vec::new();
        let report = job.run(watch, |labels, _| {
            numberings.push(labels.to_vec());
            ControlFlow::Continue(())
        })?;
        let mut answer = json!({ "report": report, "verdict": verdict(&report) });
        if report.listing.is_some() {
            answer["report"]["numberings"] = json!(numberings);
        }
        Ok(answer)
    })
    .await
}

/// Ends a search as its time limit would, so that its report still arrives.
pub(super) async fn stop(Call(Stop { search }): Call<Stop>) -> Json<Value> {
    let (latest, flag) = LATEST.lock().unwrap_or_else(PoisonError::into_inner).clone();
    let running = flag.upgrade().filter(|_| latest == search);
    running.iter().for_each(|flag| flag.store(true, Ordering::Relaxed));
    Json(json!({ "stopped": running.is_some() }))
}

fn confine(request: &mut SearchRequest) -> Result<()> {
    let most = limits::search_threads();
    request.threads = request.threads.filter(|threads| (1..most).contains(threads)).or(Some(most));
    // A shard has no time limit unless it is given one.
    if request.shard.is_some() {
        request.time_limit.get_or_insert(MOST_SECONDS);
    }
    limits::check_seconds(request.time_limit)
}

async fn stream(work: impl FnOnce(&Watch) -> Result<Value> + Send + 'static) -> Answer {
    let place = SEARCHES.enter().await?;
    let (lines, receiver) = mpsc::channel(WAITING_LINES);
    let stop = Arc::new(AtomicBool::new(false));
    let _ = lines.try_send(json!({ "search": register(&stop) }));

    let (listener, caller) = (lines.clone(), Caller::of(&stop));
    let progress = move |progress: &Progress| drop(listener.try_send(progress_line(progress)));
    let watch = Watch { stop, progress: Some(Arc::new(progress)) };
    tokio::spawn(async move {
        let last = place.run(move || work(&watch)).await;
        let _ = lines.send(last.unwrap_or_else(|refusal| refusal.document())).await;
    });

    let body = ReceiverStream::new(receiver).map(move |line| {
        let _alive = &caller;
        Ok::<_, Infallible>(report::json(&line))
    });
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], Body::from_stream(body)).into_response())
}

/// Stops a search when it is dropped, as a handler and its response are once the connection closes.
pub(super) struct Caller(Weak<AtomicBool>);

impl Caller {
    pub(super) fn of(stop: &Arc<AtomicBool>) -> Self {
        Self(Arc::downgrade(stop))
    }
}

impl Drop for Caller {
    fn drop(&mut self) {
        if let Some(stop) = self.0.upgrade() {
            stop.store(true, Ordering::Relaxed);
        }
    }
}

fn register(stop: &Arc<AtomicBool>) -> u64 {
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    *latest = (latest.0 + 1, Arc::downgrade(stop));
    latest.0
}

fn progress_line(progress: &Progress) -> Value {
    json!({ "progress": {
        "labels": progress.labels,
        "goals": progress.goals.iter().map(GoalReport::from).collect_vec(),
        "classes": progress.classes,
        "nodes": progress.nodes,
        "seconds": progress.elapsed.as_secs_f64(),
    }})
}

/// The first line of the command's text.
fn verdict(report: &impl Text) -> String {
    report.blocks().into_iter().next().unwrap_or_default()
}
