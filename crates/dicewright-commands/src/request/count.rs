//! `count`: how many numberings there are, and a list of them.

use std::io::Write;
use std::ops::ControlFlow;
use std::sync::atomic::Ordering;

use dicewright_core::Setting;
use dicewright_formats::Design;
use dicewright_search::{Count, Options, count, list};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::list::{self as writers, Each};
use super::search::SearchRequest;
use crate::certificate::Certifier;
use crate::command_line::CommandLine;
use crate::document::Report;
use crate::error::{Error, Result};
use crate::flag::settings;
use crate::load::DieRequest;
use crate::report::count::{CountReport, Listing};
use crate::watch::Watch;

settings! {
    /// Whether a count also lists.
    CountSettings {
        /// List one numbering of each class up to rotation and reflection
        list: bool = Switch("list"),
        /// List no more than N
        limit: Option<u64> = Number("limit", "N"),
    }
}

/// Asks how many numberings keep the rules or, with goals, how many are optimal.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct CountRequest {
    /// The problem, and how to search it.
    pub search: SearchRequest,
    /// Whether to list them. A limit implies a list.
    #[serde(flatten)]
    pub settings: CountSettings,
}

/// A count that has been read and checked.
pub struct CountJob {
    pub(super) asked: Design,
    pub(super) listing: Option<Listing>,
    pub(super) work: Work,
    pub(super) retry: String,
    pub(super) keeps_list: bool,
}

pub(super) enum Work {
    Search {
        options: Options,
        /// Whether the user asked for no time limit, which a count has by default.
        is_endless: bool,
    },
    /// Shards have done the search, and their numberings have yet to be listed.
    Merged { count: Box<Count>, numberings: Vec<Vec<i64>>, ran_its_course: bool },
}

impl CountRequest {
    /// A request with the default settings. Only one for a saved problem may have no shape.
    pub fn new(shape: impl Into<Option<DieRequest>>) -> Self {
        Self { search: SearchRequest::new(shape.into()), settings: CountSettings::default() }
    }

    /// Reads and checks everything, and searches nothing.
    pub fn prepare(&self) -> Result<CountJob> {
        let CountSettings { list, limit } = self.settings;
        if limit == Some(0) {
            return Err(Error::new(format!(
                "{} 0 lists nothing; give 1 or more, or leave it out",
                Setting::Limit
            )));
        }
        let (asked, options) = self.search.prepare(false, 0.0)?;
        let listing = (list || limit.is_some()).then(|| Listing::new(asked.problem(), limit));
        let retry = self.search.with_more_time("count", &options).settings(&self.settings);
        let is_endless = options.time_limit.is_none() && self.search.settings.time_limit.is_some();
        let (work, retry) = (Work::Search { options, is_endless }, retry.to_string());
        Ok(CountJob { asked, listing, work, retry, keeps_list: false })
    }

    pub(crate) fn command_line(&self) -> CommandLine {
        self.search.command_line("count").settings(&self.settings)
    }
}

impl CountJob {
    /// Whether it lists the numberings.
    pub fn is_list(&self) -> bool {
        self.listing.is_some()
    }

    /// What certifies its total. It refuses a job that can have no certificate.
    pub fn certifier(&self) -> Result<Certifier> {
        match &self.work {
            Work::Search { options, is_endless } => {
                Certifier::new(self.asked.problem(), options, *is_endless)
            }
            Work::Merged { .. } => Err(Error::new("merged parts have no certificate")),
        }
    }

    /// Makes the report hold the list even when that is written as it comes.
    pub fn keeping_list(self) -> Self {
        Self { keeps_list: true, ..self }
    }

    /// Counts, and holds any list in the report.
    pub fn run(self, watch: &Watch) -> Result<CountReport> {
        self.keeping_list().visit(watch, &mut |_, _| ControlFlow::Continue(()))
    }

    /// Counts, and writes the text: any list as it is found, then the counts. A list takes no
    /// memory. `out` is flushed after each numbering, and an error from it sets the watch's stop.
    pub fn write_text(self, watch: &Watch, out: &mut dyn Write) -> Result<CountReport> {
        let problem = self.asked.problem().clone();
        writers::text(&problem, |each| self.visit(watch, each), out)
    }

    /// As [`write_text`](Self::write_text), for the JSON document.
    pub fn write_json(self, watch: &Watch, out: &mut dyn Write) -> Result<CountReport> {
        if self.is_list() {
            return writers::json(|each| self.visit(watch, each), out);
        }
        let report = self.run(watch)?;
        out.write_all(report.json().as_bytes())?;
        Ok(report)
    }

    fn visit(self, watch: &Watch, each: Each) -> Result<CountReport> {
        let Self { asked, mut listing, work, retry, keeps_list } = self;
        let mut kept = (keeps_list && listing.is_some()).then(Vec::new);
        let mut take = |labels: &[i64], listing: &Listing| {
            kept.iter_mut().for_each(|kept| kept.push(labels.to_vec()));
            each(labels, listing).map_break(|()| watch.stop.store(true, Ordering::Relaxed))
        };
        let started = Instant::now();
        let parts_ran_their_course = matches!(work, Work::Merged { ran_its_course: true, .. });
        let count = match (work, &mut listing) {
            (Work::Search { options, .. }, None) => count(asked.problem(), &watch.over(&options))?,
            (Work::Search { options, .. }, Some(listing)) => {
                let add = |labels: &[i64]| listing.add(labels, &mut take);
                let count = list(asked.problem(), &watch.over(&options), add)?;
                let is_late = options.time_limit.is_some_and(|limit| started.elapsed() >= limit);
                listing.stopped =
                    count.part.is_some() && !listing.is_full() && (is_late || watch.is_stopped());
                count
            }
            (Work::Merged { count, .. }, None) => *count,
            (Work::Merged { count, numberings, .. }, Some(listing)) => {
                let _ = numberings.iter().try_for_each(|labels| listing.add(labels, &mut take));
                *count
            }
        };
        let ran_its_course = count.unsettled || parts_ran_their_course;
        Ok(CountReport::new(asked, count, ran_its_course, listing, kept, retry))
    }
}
