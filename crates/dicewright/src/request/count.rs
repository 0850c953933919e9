//! `count`: how many numberings there are, and a list of them.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering;
use std::time::Instant;

use dicewright_search::{Options, count, list};
use serde::{Deserialize, Serialize};

use super::command_line::Words;
use super::{CommandLine, SearchRequest, Watch};
use crate::error::{Error, Result};
use crate::report::{CountReport, Listing, Question};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct CountRequest {
    pub(crate) search: SearchRequest,
    /// Whether to list one numbering of each class.
    #[serde(default)]
    pub(crate) list: bool,
    /// The most to list. It implies `list`.
    pub(crate) limit: Option<u64>,
}

/// A request that has been read and checked.
pub(crate) struct CountJob {
    pub(crate) question: Question,
    pub(crate) listing: Option<Listing>,
    options: Options,
    retry: String,
}

impl CountRequest {
    pub(crate) fn prepare(&self) -> Result<CountJob> {
        if self.limit == Some(0) {
            return Err(Error::new("--limit 0 lists nothing; give 1 or more, or leave it out"));
        }
        let (question, options) = self.search.prepare(&[], 0.0)?;
        let is_list = self.list || self.limit.is_some();
        let listing = is_list.then(|| Listing::new(&question.problem, self.limit));
        let retry = Self { search: self.search.with_more_time(&options), ..*self }.command_line();
        Ok(CountJob { question, listing, options, retry })
    }
}

impl CountJob {
    /// If a list was asked for, `each` gets every numbering as it is found, and may end the list.
    /// It is given the listing, which has just counted that numbering.
    pub(crate) fn run(
        mut self,
        watch: &Watch,
        mut each: impl FnMut(&[i64], &Listing) -> ControlFlow<()>,
    ) -> Result<CountReport> {
        let (problem, options) = (&self.question.problem, watch.over(self.options));
        let started = Instant::now();
        let count = match &mut self.listing {
            Some(listing) => list(problem, &options, |labels| listing.add(labels, &mut each))?,
            None => count(problem, &options)?,
        };
        if let (Some(listing), Some(_)) = (&mut self.listing, options.shard) {
            let is_late = options.time_limit.is_some_and(|limit| started.elapsed() >= limit);
            listing.stopped = !listing.is_full() && (is_late || watch.stop.load(Ordering::Relaxed));
        }
        Ok(CountReport::new(self.question, count, self.listing, self.retry))
    }
}

impl CommandLine for CountRequest {
    fn write(&self, words: &mut Words) {
        self.search.write(words.word("count"));
        words.switch("--list", self.list).flag("--limit", self.limit);
    }
}
