//! Why a call was not answered.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use dicewright_commands::Error;
use dicewright_commands::studio::refusal;

#[derive(Debug)]
pub(super) struct Refusal {
    status: StatusCode,
    cause: Error,
}

impl Refusal {
    pub(super) fn new(status: StatusCode, cause: impl ToString) -> Self {
        Self { status, cause: Error::new(cause.to_string()) }
    }

    pub(super) fn document(&self) -> String {
        refusal(&self.cause)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, [(header::CONTENT_TYPE, "application/json")], self.document()).into_response()
    }
}

impl From<Error> for Refusal {
    fn from(cause: Error) -> Self {
        Self { status: StatusCode::BAD_REQUEST, cause }
    }
}
