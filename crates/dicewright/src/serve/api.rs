//! The routes under `/api/`. Each hands its body to `dicewright-commands`, on a thread of its own.

use std::num::NonZero;

use axum::Router;
use axum::extract::{Query, Request};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use dicewright_commands::studio::{self, ENDPOINTS, Endpoint, Load, Reply};
use dicewright_commands::{DieRequest, Error, Report, ShapesReport, Source, Watch, json};
use serde::Deserialize;

use super::body::{self, Received};
use super::lanes::{FILES, QUICK, ROUTES};
use super::refusal::Refusal;
use super::searches::{self, Caller};

pub(super) fn routes() -> Router {
    let router = Router::new()
        .route("/shapes", get(async || respond(Reply::Document(ShapesReport::default().json()))))
        .route("/read", post(read))
        .route("/stop", post(stop));
    ENDPOINTS.iter().fold(router, |router, endpoint| {
        router.route(&format!("/{}", endpoint.name), post(move |request| call(endpoint, request)))
    })
}

async fn call(endpoint: &'static Endpoint, request: Request) -> Result<Response, Refusal> {
    let Received { bytes, room: _room } = body::json(request).await?;
    let task = QUICK.run(move || (endpoint.prepare)(&bytes, search_threads())).await?;
    let lane = match endpoint.load {
        Load::Search => return searches::stream(task).await,
        Load::Quick => &QUICK,
        Load::File => &FILES,
        Load::Route => &ROUTES,
    };
    let watch = Watch::default();
    let _caller = Caller::of(&watch.stop);
    Ok(respond(lane.run(move || task(&watch)).await?))
}

async fn read(request: Request) -> Result<Response, Refusal> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Upload {
        name: String,
        faces: Option<usize>,
    }
    let Query(Upload { name, faces }) = Query::try_from_uri(request.uri())
        .map_err(|rejection| Refusal::new(StatusCode::BAD_REQUEST, rejection.body_text()))?;
    let Received { bytes, room: _room } = body::file(request).await?;
    let mut request = DieRequest::new(Source::file(name, bytes));
    request.faces = faces;
    Ok(respond(FILES.run(move || studio::read(&request)).await?))
}

async fn stop(request: Request) -> Result<Response, Refusal> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Stop {
        search: u64,
    }
    let Stop { search } = serde_json::from_slice(&body::json(request).await?.bytes)
        .map_err(|cause| Error::within("the request's JSON", cause))?;
    Ok(respond(Reply::Document(json(&serde_json::json!({ "stopped": searches::stop(search) })))))
}

fn respond(reply: Reply) -> Response {
    match reply {
        Reply::Document(text) => {
            ([(header::CONTENT_TYPE, "application/json")], text).into_response()
        }
        Reply::File(bytes) => bytes.into_response(),
    }
}

/// Every core but one, which is left for edits and for the browser.
fn search_threads() -> usize {
    (std::thread::available_parallelism().map_or(1, NonZero::get) - 1).max(1)
}
