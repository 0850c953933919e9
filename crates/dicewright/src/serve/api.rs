//! The routes under `/api/`. Each takes a request as JSON and hands it to the request layer.

use axum::body::Bytes;
use axum::extract::rejection::QueryRejection;
use axum::extract::{DefaultBodyLimit, FromRequest, Query, Request};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::limits::{
    self, FILES, Lane, MOST_FILE_BYTES, MOST_JSON_BYTES, MOST_PREVIEW_FACES, QUICK, ROUTES,
};
use super::{Refusal, balance, scene, searches};
use crate::error::{Error, Result};
use crate::report::{self, FileReport, Made, ShapesReport};
use crate::request::{
    CheckRequest, CommandLine, CompareRequest, CountRequest, DieRequest, DrawRequest, ModelRequest,
    SolveRequest, Source, TiltRequest, Watch,
};

pub(super) type Answer = Result<Response, Refusal>;

pub(super) fn routes() -> Router {
    Router::new()
        .route("/shapes", get(async || Json(ShapesReport::new())))
        .route("/read", post(read).layer(DefaultBodyLimit::max(MOST_FILE_BYTES)))
        .route("/scene", post(scene))
        .route("/check", post(check))
        .route("/solve", post(searches::solve))
        .route("/count", post(searches::count))
        .route("/stop", post(searches::stop))
        .route("/tilt", post(tilt))
        .route("/draw", post(draw))
        .route("/model", post(model))
        .route("/preview", post(preview))
        .route("/command", post(command))
        .layer(DefaultBodyLimit::max(MOST_JSON_BYTES))
}

/// A JSON body. A faulty one is refused in the same form as anything else.
pub(super) struct Call<T>(pub(super) T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Call<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        Ok(Self(Json::from_request(request, state).await?.0))
    }
}

/// Does the work, and writes its document, away from the thread that tends the sockets.
async fn document<T: Serialize>(
    lane: &'static Lane,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Answer {
    let text = lane.run(move || Ok(report::json(&work()?))).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], text).into_response())
}

async fn file(work: impl FnOnce() -> Result<Made> + Send + 'static) -> Answer {
    Ok(FILES.run(work).await?.bytes.into_response())
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Upload {
    name: String,
    faces: Option<usize>,
}

/// A file's bytes, as a design.
async fn read(upload: Result<Query<Upload>, QueryRejection>, request: Request) -> Answer {
    let Query(Upload { name, faces }) = upload?;
    // The place is taken first, so that only so many large bodies are ever in memory.
    let place = FILES.enter().await?;
    let bytes = Bytes::from_request(request, &()).await?.into();
    let request = DieRequest { faces, ..DieRequest::new(Source::Bytes { name, bytes }) };
    let subject = place.run(move || request.load()).await?;
    let format = dicewright_formats::FORMAT;
    let design = json!({ "format": format, "shape": subject.record(), "labels": subject.labels });
    let (notes, warnings) = (subject.remarks.notes, subject.remarks.warnings);
    Ok(Json(json!({ "design": design, "notes": notes, "warnings": warnings })).into_response())
}

#[derive(Serialize)]
struct Staged {
    #[serde(flatten)]
    scene: scene::Scene,
    /// The die's own, if it has any.
    labels: Option<Vec<i64>>,
}

async fn scene(Call(request): Call<DieRequest>) -> Answer {
    document(&QUICK, move || {
        let mut subject = request.load()?;
        let labels = subject.labels.clone();
        subject.labels.get_or_insert((1..=subject.shape.face_count() as i64).collect());
        Ok(Staged { scene: scene::scene(&subject.die()?)?, labels })
    })
    .await
}

async fn check(Call(request): Call<CheckRequest>) -> Answer {
    document(&QUICK, move || {
        let report = request.run()?;
        Ok(json!({ "report": report, "balance": balance::balance(&report.die) }))
    })
    .await
}

async fn tilt(Call(request): Call<TiltRequest>) -> Answer {
    limits::check_seconds(request.time_limit)?;
    let watch = Watch::default();
    let _caller = searches::Caller::of(&watch.stop);
    document(&ROUTES, move || request.prepare()?.run(&watch)).await
}

async fn draw(Call(request): Call<DrawRequest>) -> Answer {
    file(move || request.run()).await
}

async fn model(Call(request): Call<ModelRequest>) -> Answer {
    file(move || request.run()).await
}

#[derive(Serialize)]
struct Preview {
    report: FileReport,
    #[serde(flatten)]
    mesh: dicewright_make::model::Mesh,
    engraved: Vec<bool>,
    placement: [[f64; 3]; 4],
}

async fn preview(Call(request): Call<ModelRequest>) -> Answer {
    document(&FILES, move || {
        let (subject, die) = request.die.die()?;
        if die.shape().face_count() > MOST_PREVIEW_FACES {
            return Err(Error::new(format!(
                "the studio's limit for a preview is {MOST_PREVIEW_FACES} faces; download the model to see it"
            )));
        }
        let model = dicewright_make::model::model(&die, &request.options()?)?;
        Ok(Preview {
            report: FileReport::of_model(&model, subject.remarks),
            mesh: model.mesh().clone(),
            engraved: model.engraved().into(),
            placement: model.placement(),
        })
    })
    .await
}

/// A request under the name of its command.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Command {
    Check(CheckRequest),
    Compare(CompareRequest),
    Solve(SolveRequest),
    Count(CountRequest),
    Tilt(TiltRequest),
    Draw(DrawRequest),
    Model(ModelRequest),
}

/// The command line, with nothing run. A solve is also checked, and its defaults are filled in.
async fn command(Call(command): Call<Command>) -> Answer {
    document(&QUICK, move || {
        let line = match command {
            Command::Solve(request) => {
                let problem = request.prepare()?.question.problem;
                let rules = problem.rules().iter().map(ToString::to_string).collect_vec();
                let goals = problem.goals().iter().map(ToString::to_string).collect_vec();
                let line = request.command_line();
                return Ok(json!({ "command": line, "rules": rules, "goals": goals }));
            }
            Command::Check(request) => request.command_line(),
            Command::Compare(request) => request.command_line(),
            Command::Count(request) => request.command_line(),
            Command::Tilt(request) => request.command_line(),
            Command::Draw(request) => request.command_line(),
            Command::Model(request) => request.command_line(),
        };
        Ok(json!({ "command": line }))
    })
    .await
}
