//! The studio's routes, for a browser's worker. `one-file/worker.js` is the other side.

#![cfg(target_family = "wasm")]

use std::sync::Arc;

use dicewright_commands::studio::{self, ENDPOINTS, Reply, progress_line, refusal};
use dicewright_commands::{DieRequest, Error, Report, ShapesReport, Source, Watch};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(js_namespace = host)]
extern "C" {
    /// Says that the request is sound, and that its work begins.
    fn begin();

    /// Passes on a line of a search's progress.
    fn progress(line: &str);
}

/// Each route's kind of work, as a JSON object.
#[wasm_bindgen]
pub fn loads() -> String {
    let load = |endpoint: &studio::Endpoint| (endpoint.name, format!("{:?}", endpoint.load));
    serde_json::Value::from_iter(ENDPOINTS.iter().map(load)).to_string()
}

/// The reply of a route, or the document of its refusal. `name` and `faces` are for `read`.
#[wasm_bindgen]
pub fn call(route: &str, body: Vec<u8>, name: &str, faces: &str) -> Result<Vec<u8>, String> {
    match reply(route, body, name, faces).map_err(|error| refusal(&error))? {
        Reply::Document(text) => Ok(text.into()),
        Reply::File(bytes) => Ok(bytes),
    }
}

fn reply(route: &str, body: Vec<u8>, name: &str, faces: &str) -> Result<Reply, Error> {
    if route == "shapes" {
        return Ok(Reply::Document(ShapesReport::default().json()));
    }
    if route == "read" {
        let mut request = DieRequest::new(Source::file(name, body));
        let faces = Some(faces).filter(|faces| !faces.is_empty()).map(str::parse).transpose();
        request.faces = faces.map_err(|cause| Error::within("the number of faces", cause))?;
        return studio::read(&request);
    }
    let endpoint = ENDPOINTS.iter().find(|endpoint| endpoint.name == route);
    let task = (endpoint.ok_or_else(|| Error::new("there is no such route"))?.prepare)(&body, 1)?;
    begin();
    let mut watch = Watch::default();
    watch.progress = Some(Arc::new(|state| progress(&progress_line(state))));
    task(&watch)
}
