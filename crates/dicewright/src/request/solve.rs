//! `solve`: the best numbering.

use std::time::Instant;

use dicewright_core::Problem;
use dicewright_search::{Options, solve};
use serde::{Deserialize, Serialize};

use super::command_line::Words;
use super::{CommandLine, SearchRequest, Watch};
use crate::error::Result;
use crate::report::{Question, SolveReport};

const DEFAULT_SECONDS: f64 = 10.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct SolveRequest(pub(crate) SearchRequest);

/// A request that has been read and checked.
pub(crate) struct SolveJob {
    pub(crate) question: Question,
    options: Options,
    retry: String,
}

impl SolveRequest {
    pub(crate) fn prepare(&self) -> Result<SolveJob> {
        let (question, options) = self.0.prepare(Problem::DEFAULT_GOALS, DEFAULT_SECONDS)?;
        let retry = Self(self.0.with_more_time(&options)).command_line();
        Ok(SolveJob { question, options, retry })
    }
}

impl SolveJob {
    pub(crate) fn run(self, watch: &Watch) -> Result<SolveReport> {
        let started = Instant::now();
        let solution = solve(&self.question.problem, &watch.over(self.options))?;
        let seconds = started.elapsed().as_secs_f64();
        Ok(SolveReport::new(self.question, solution, seconds, self.retry))
    }
}

impl CommandLine for SolveRequest {
    fn write(&self, words: &mut Words) {
        self.0.write(words.word("solve"));
    }
}
