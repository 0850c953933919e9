//! The page's files, which are built into the program. No path in a request reaches the disk.

use axum::Router;
use axum::http::header;
use axum::routing::get;
use dicewright_studio::{Asset, assets};

pub(super) fn routes() -> Router {
    assets().fold(Router::new(), |router, Asset { path, media_type, bytes }| {
        router.route(&path, get(async move || ([(header::CONTENT_TYPE, media_type)], bytes)))
    })
}
