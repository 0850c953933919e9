//! How much work one call from the studio may ask for. The manual states each of these.

use crate::error::{Error, Result};
use crate::request::count::CountRequest;
use crate::request::search::SearchSettings;

const MOST_SECONDS: f64 = 600.0;
const MOST_LISTED: u64 = 1000;
const MOST_PREVIEW_FACES: usize = 240;

pub(super) fn confine_search(settings: &mut SearchSettings, most_threads: usize) -> Result<()> {
    let threads = settings.threads.filter(|threads| (1..most_threads).contains(threads));
    settings.threads = threads.or(Some(most_threads));
    // A shard has no time limit unless it is given one.
    if settings.shard.is_some() {
        settings.time_limit.get_or_insert(MOST_SECONDS);
    }
    check_seconds(settings.time_limit)
}

pub(super) fn confine_count(request: &mut CountRequest, most_threads: usize) -> Result<()> {
    let CountRequest { search, settings } = request;
    confine_search(&mut search.settings, most_threads)?;
    search.settings.time_limit.get_or_insert(MOST_SECONDS);
    settings.limit = settings.limit.or(settings.list.then_some(MOST_LISTED));
    if settings.limit.is_some_and(|limit| limit > MOST_LISTED) {
        return Err(Error::new(format!(
            "the studio's limit for a list is {MOST_LISTED} numberings; ask for fewer"
        )));
    }
    Ok(())
}

/// Refuses a time limit that is too long, or that is none.
pub(super) fn check_seconds(seconds: Option<f64>) -> Result<()> {
    if seconds.is_some_and(|seconds| seconds == 0.0 || seconds > MOST_SECONDS) {
        return Err(Error::new(format!(
            "the studio's limit for a search is {MOST_SECONDS} seconds; give a shorter time"
        )));
    }
    Ok(())
}

pub(super) fn check_preview(faces: usize) -> Result<()> {
    if faces > MOST_PREVIEW_FACES {
        return Err(Error::new(format!(
            "the studio's limit for a preview is {MOST_PREVIEW_FACES} faces; download the model to see it"
        )));
    }
    Ok(())
}
