//! Receiving a request's body. A sender that stalls holds only the bytes that it has sent.

use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::http::{StatusCode, header};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout;
use tokio_stream::StreamExt;

use super::refusal::Refusal;

const MEGABYTE: usize = 1_000_000;
const MOST_JSON_BYTES: usize = 20 * MEGABYTE;
const MOST_FILE_BYTES: usize = dicewright_formats::MAX_BYTES;
const LONGEST_STALL: Duration = Duration::from_secs(10);

/// The bytes of all bodies that may be in memory at once: two of the largest files, and some more.
static ROOM: Semaphore = Semaphore::const_new(2 * MOST_FILE_BYTES + 5 * MOST_JSON_BYTES);

pub(super) struct Received {
    pub(super) bytes: Vec<u8>,
    /// Given back when it is dropped.
    pub(super) room: Vec<SemaphorePermit<'static>>,
}

pub(super) async fn json(request: Request) -> Result<Received, Refusal> {
    let kind = request.headers().get(header::CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
    let kind =
        kind.and_then(|kind| kind.split(';').next()).unwrap_or_default().trim().to_lowercase();
    if kind != "application/json" && !kind.ends_with("+json") {
        let cause = "the request must have `Content-Type: application/json`";
        return Err(Refusal::new(StatusCode::BAD_REQUEST, cause));
    }
    receive(request.into_body(), MOST_JSON_BYTES).await
}

pub(super) async fn file(request: Request) -> Result<Received, Refusal> {
    receive(request.into_body(), MOST_FILE_BYTES).await
}

async fn receive(body: Body, limit: usize) -> Result<Received, Refusal> {
    let stalled = |_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the upload stalled; try again");
    let (mut chunks, mut bytes, mut room) = (body.into_data_stream(), Vec::new(), Vec::new());
    while let Some(chunk) = timeout(LONGEST_STALL, chunks.next()).await.map_err(stalled)? {
        let chunk = chunk.map_err(|cause| Refusal::new(StatusCode::BAD_REQUEST, cause))?;
        if bytes.len() + chunk.len() > limit {
            let megabytes = limit / MEGABYTE;
            return Err(Refusal::new(
                StatusCode::PAYLOAD_TOO_LARGE,
                format!(
                    "the request is past the studio's limit of {megabytes} MB; give smaller files"
                ),
            ));
        }
        room.push(ROOM.try_acquire_many(chunk.len() as u32).map_err(|_| {
            let cause = "the studio is busy with other large files; try again when one ends";
            Refusal::new(StatusCode::TOO_MANY_REQUESTS, cause)
        })?);
        bytes.extend_from_slice(&chunk);
    }
    Ok(Received { bytes, room })
}
