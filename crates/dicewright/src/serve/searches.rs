//! `solve` and `count`, which answer with one JSON document a line for as long as they run.

use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use dicewright_commands::studio::{Reply, Task, progress_line};
use dicewright_commands::{Watch, json};
use tokio::sync::mpsc;
use tokio_stream::StreamExt;
use tokio_stream::wrappers::ReceiverStream;

use super::lanes::SEARCHES;
use super::refusal::Refusal;

/// Progress is dropped once a slow reader is this many lines behind.
const WAITING_LINES: usize = 8;

/// The number and the stop flag of the latest search. No earlier one can still be running.
static LATEST: Mutex<(u64, Weak<AtomicBool>)> = Mutex::new((0, Weak::new()));

/// Ends a search as its time limit would, so that its report still arrives. Says if it was running.
pub(super) fn stop(search: u64) -> bool {
    let (latest, flag) = LATEST.lock().unwrap_or_else(PoisonError::into_inner).clone();
    let running = flag.upgrade().filter(|_| latest == search);
    running.inspect(|flag| flag.store(true, Ordering::Relaxed)).is_some()
}

pub(super) async fn stream(task: Task) -> Result<Response, Refusal> {
    let place = SEARCHES.enter().await?;
    let (lines, receiver) = mpsc::channel::<Vec<u8>>(WAITING_LINES);
    let mut watch = Watch::default();
    let _ = lines.try_send(json(&serde_json::json!({ "search": register(&watch.stop) })).into());

    let (listener, caller) = (lines.clone(), Caller::of(&watch.stop));
    watch.progress =
        Some(Arc::new(move |progress| drop(listener.try_send(progress_line(progress).into()))));
    tokio::spawn(async move {
        let last = match place.run(move || task(&watch)).await {
            Ok(Reply::Document(text)) => text.into(),
            Ok(Reply::File(bytes)) => bytes,
            Err(refusal) => refusal.document().into(),
        };
        let _ = lines.send(last).await;
    });

    let body = ReceiverStream::new(receiver).map(move |line| {
        let _alive = &caller;
        Ok::<_, Infallible>(line)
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
