//! `solve`: the best numbering.

use dicewright_core::Need;
use dicewright_formats::{Design, Stats};
use dicewright_search::{Options, Progress, solve};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::search::SearchRequest;
use crate::certificate::Certifier;
use crate::command_line::CommandLine;
use crate::error::Result;
use crate::load::{DieRequest, with_fairness};
use crate::report::solve::{SolveReport, answered_by};
use crate::watch::Watch;

const DEFAULT_SECONDS: f64 = 10.0;

/// Asks for the best numbering of a shape.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct SolveRequest {
    /// The problem, and how to search it.
    pub search: SearchRequest,
}

/// A [`SolveRequest`] that has been read and checked.
pub struct SolveJob {
    asked: Design,
    options: Options,
    retry: String,
}

impl SolveRequest {
    /// A request with the default settings. Only one for a saved problem may have no shape.
    pub fn new(shape: impl Into<Option<DieRequest>>) -> Self {
        Self { search: SearchRequest::new(shape.into()) }
    }

    /// Reads and checks everything, and searches nothing.
    pub fn prepare(&self) -> Result<SolveJob> {
        let (asked, options) = self.search.prepare(true, DEFAULT_SECONDS)?;
        // The spread of its faces bears only on a die that is being balanced.
        let is_balanced = asked.problem().asks_for(Need::NoSpare);
        let asked = if is_balanced { with_fairness(asked) } else { asked };
        let retry = self.search.with_more_time("solve", &options).to_string();
        Ok(SolveJob { asked, options, retry })
    }

    pub(crate) fn command_line(&self) -> CommandLine {
        self.search.command_line("solve")
    }
}

impl SolveJob {
    /// What is asked, with its defaults filled in.
    pub fn asked(&self) -> &Design {
        &self.asked
    }

    /// What certifies its answer. It refuses a job that can have no certificate.
    pub fn certifier(&self) -> Result<Certifier> {
        Certifier::new(self.asked.problem(), &self.options, self.options.time_limit.is_none())
    }

    /// Searches until the proof is done, the time is up or the watch says stop.
    pub fn run(&self, watch: &Watch) -> Result<SolveReport> {
        let started = Instant::now();
        let solution = solve(self.asked.problem(), &watch.over(&self.options))?;
        let seconds = started.elapsed().as_secs_f64();
        Ok(SolveReport::new(self.asked.clone(), solution, seconds, self.retry.clone()))
    }

    /// The best so far of this job's search, to save while it runs. There is none before the first
    /// numbering, nor for a shard, whose file must hold its part.
    pub fn best_so_far(&self, progress: &Progress) -> Option<Design> {
        let labels = progress.labels.as_ref().filter(|_| self.options.shard.is_none())?;
        let stats = Stats { nodes: progress.nodes, seconds: progress.elapsed.as_secs_f64() };
        answered_by(&self.asked, labels, &progress.goals, stats).ok()
    }
}
