//! Saving what `--certificate` asks for.

use std::path::PathBuf;

use dicewright_commands::{Certified, Certifier, Error, Watch};
use dicewright_formats::{ReadOptions, read_path};

use super::outputs::{Outputs, refusal, save};
use super::terminal::{Output, tell, watched_by_line};

/// A file to save a proof in, checked before the search for it.
pub(super) struct Certificate {
    path: PathBuf,
    certifier: Certifier,
}

impl Certificate {
    pub(super) fn new(
        path: PathBuf,
        certifier: Certifier,
        outputs: &mut Outputs,
    ) -> Result<Self, Error> {
        outputs.claim(&path)?;
        // The flag takes any name, so a slip could name a design that took hours.
        let old = path.is_file().then(|| read_path(&path, &ReadOptions::default()).ok());
        if old.flatten().is_some_and(|old| old.is_from_design_file() || old.asked().is_none()) {
            let cause = "the certificate would replace a design; give --certificate another path";
            return Err(refusal(&path, cause));
        }
        Ok(Self { path, certifier })
    }

    pub(super) fn save(
        &self,
        certify: impl FnOnce(&Certifier, &Watch, &mut dyn FnMut(&str)) -> Result<Certified, Error>,
        output: &mut Output,
    ) -> Result<(), Error> {
        match watched_by_line(|watch, show| certify(&self.certifier, watch, show))? {
            Certified::File(made) => return save(&self.path, made, output),
            Certified::Lacking(cause) => {
                tell(format!("{} was not written, as {cause}.\n", self.path.display()));
            }
        }
        Ok(())
    }
}
