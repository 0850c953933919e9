//! Why a call was not answered.

use axum::Json;
use axum::extract::rejection::{BytesRejection, JsonRejection, QueryRejection};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::limits::{MEGABYTE, MOST_FILE_BYTES, MOST_JSON_BYTES};
use crate::error::Error;

/// It is sent as `{"error": "one line"}`.
#[derive(Debug)]
pub(super) struct Refusal {
    status: StatusCode,
    cause: Error,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, cause: impl Into<String>) -> Self {
        Self { status, cause: Error::new(cause) }
    }

    pub(super) fn document(&self) -> serde_json::Value {
        json!({ "error": self.cause.to_string() })
    }

    fn of_body(status: StatusCode, cause: String, limit: usize) -> Self {
        if status != StatusCode::PAYLOAD_TOO_LARGE {
            return Self::new(StatusCode::BAD_REQUEST, cause);
        }
        let megabytes = limit / MEGABYTE;
        Self::new(
            status,
            format!(
                "the request is past the studio's limit of {megabytes} MB; use the command line"
            ),
        )
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self.document())).into_response()
    }
}

impl From<Error> for Refusal {
    fn from(cause: Error) -> Self {
        Self { status: StatusCode::BAD_REQUEST, cause }
    }
}

impl From<JsonRejection> for Refusal {
    fn from(rejection: JsonRejection) -> Self {
        Self::of_body(rejection.status(), rejection.body_text(), MOST_JSON_BYTES)
    }
}

impl From<BytesRejection> for Refusal {
    fn from(rejection: BytesRejection) -> Self {
        Self::of_body(rejection.status(), rejection.body_text(), MOST_FILE_BYTES)
    }
}

impl From<QueryRejection> for Refusal {
    fn from(rejection: QueryRejection) -> Self {
        Self::new(StatusCode::BAD_REQUEST, rejection.body_text())
    }
}
