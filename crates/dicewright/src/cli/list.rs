//! Sends each numbering of a list to standard output, and to a folder, as it comes.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use dicewright_formats::write_atomically;

use super::save::check_writable;
use super::terminal::Output;
use crate::error::{Error, Result};
use crate::report::{CountReport, Listing, Outcome, Question, SolveReport, json};
use crate::text::{Text, list_heading, list_row};

/// The most files that `-o` saves unless `--limit` is given. A list can outgrow any disk.
pub(super) const MOST_FILES: u64 = 10_000;

/// Rows that come faster than this are written in batches.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

/// The first rows may be all that a long search finds, so each is written at once.
const PROMPT_ROWS: u64 = 1000;

pub(super) struct Lister<'a> {
    output: &'a mut Output,
    question: Question,
    folder: Option<PathBuf>,
    heading: String,
    width: usize,
    flushed: Instant,
    failure: Option<Error>,
}

impl<'a> Lister<'a> {
    pub(super) fn new(
        output: &'a mut Output,
        question: &Question,
        folder: Option<PathBuf>,
    ) -> Result<Self> {
        if let Some(folder) = &folder {
            std::fs::create_dir_all(folder).map_err(|error| {
                Error::new(format!(
                    "cannot make the folder {folder:?}: {error}; give -o another path"
                ))
            })?;
            check_writable(&folder.join(file_name(1)))?;
        }
        let ((heading, width), question) = (list_heading(&question.problem), question.clone());
        Ok(Self {
            output,
            question,
            folder,
            heading,
            width,
            flushed: Instant::now(),
            failure: None,
        })
    }

    /// It breaks when there is nowhere left to send the list.
    pub(super) fn take(&mut self, labels: &[i64], listing: &Listing) -> ControlFlow<()> {
        let is_first = listing.listed == 1;
        if self.output.is_json {
            self.output.write(if is_first { "{\"numberings\":[\n" } else { ",\n" });
            self.output.write(json(&labels).trim_end());
        } else {
            self.output.write(if is_first { self.heading.as_str() } else { "" });
            self.output.write(list_row(labels, self.width, listing));
        }
        if listing.listed <= PROMPT_ROWS || self.flushed.elapsed() > FLUSH_INTERVAL {
            self.output.flush();
            self.flushed = Instant::now();
        }
        self.failure = self.save(labels, listing.listed).err();
        match self.failure.is_some() || (self.output.is_closed() && self.folder.is_none()) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    }

    fn save(&self, labels: &[i64], number: u64) -> Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let die = self.question.problem.admit(labels.to_vec())?;
        let design = json(&SolveReport::of_optimum(self.question.clone(), die));
        Ok(write_atomically(folder.join(file_name(number)), design.as_bytes())?)
    }

    /// Closes the list, if there was one, with the counts.
    pub(super) fn finish(self, report: &CountReport) -> Result<Outcome> {
        let was_left = self.output.is_closed() && self.folder.is_none();
        match (report.listing.as_ref().map(|listing| listing.listed), self.output.is_json) {
            (None, _) | (Some(0), false) => self.output.report(report),
            (Some(listed), true) => {
                self.output.write(if listed == 0 { "{\"numberings\":[]," } else { "\n]," });
                self.output.write(&json(report)[1..]);
            }
            (Some(_), false) => {
                self.output.write(format!("\n{}", report.text()));
                if let (Some(folder), None) = (&self.folder, &self.failure) {
                    self.output.write(format!("\nSaved the list in {}.\n", folder.display()));
                }
            }
        }
        self.failure.map_or(Ok(if was_left { Outcome::Answer } else { report.outcome() }), Err)
    }
}

fn file_name(number: u64) -> String {
    format!("die-{number:05}.json")
}
