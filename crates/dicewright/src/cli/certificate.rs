//! Saving what `--certificate` asks for.

use std::path::PathBuf;

use dicewright_commands::{Error, SolveJob, SolveReport};
use dicewright_formats::{ReadOptions, read_path};

use super::outputs::{Outputs, refusal, save};
use super::terminal::{Output, tell};

/// A file to save a proof in, checked before the search for it.
pub(super) struct Certificate(PathBuf);

impl Certificate {
    pub(super) fn new(path: PathBuf, job: &SolveJob, outputs: &mut Outputs) -> Result<Self, Error> {
        job.check_certifiable()?;
        outputs.claim(&path)?;
        // The flag takes any name, so a slip could name a design that took hours.
        let old = path.is_file().then(|| read_path(&path, &ReadOptions::default()).ok());
        if old.flatten().is_some_and(|old| old.is_from_design_file() || old.asked().is_none()) {
            let cause = "the certificate would replace a design; give --certificate another path";
            return Err(refusal(&path, cause));
        }
        Ok(Self(path))
    }

    pub(super) fn save(&self, report: &SolveReport, output: &mut Output) -> Result<(), Error> {
        let Some(made) = report.certificate()? else {
            tell(format!("{} was not written, as there is no proof.\n", self.0.display()));
            return Ok(());
        };
        save(&self.0, made, output)
    }
}
