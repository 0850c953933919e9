//! Saving what `--certificate` asks for.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use dicewright_commands::{Certified, Certifier, Error, Watch};
use dicewright_formats::{Design, ReadOptions, read_path};

use super::outputs::{Outputs, refusal, save};
use super::terminal::Output;

const PATIENCE: Duration = Duration::from_secs(3);

/// A file to save a proof in, checked before the search for it.
pub(super) struct Certificate {
    path: PathBuf,
    certifier: Certifier,
    /// Whether the file already proves all that this run could, and a total too.
    is_outdone: bool,
}

impl Certificate {
    /// `solved` is the problem, unless it is counted.
    pub(super) fn new(
        path: PathBuf,
        certifier: Certifier,
        solved: Option<&Design>,
        outputs: &mut Outputs,
    ) -> Result<Self, Error> {
        outputs.claim(&path)?;
        // The flag takes any name, so a slip could name a design that took hours.
        let old = path.is_file().then(|| read_path(&path, &ReadOptions::default()).ok()).flatten();
        if old.as_ref().is_some_and(|old| old.is_from_design_file() || old.asked().is_none()) {
            let cause = "the certificate would replace a design; give --certificate another path";
            return Err(refusal(&path, cause));
        }
        let is_outdone = old.zip(solved).is_some_and(|(old, new)| {
            old.problem().asks_the_same(new.problem())
                && matches!(old.field::<String>("total"), Ok(Some(_)))
        });
        Ok(Self { path, certifier, is_outdone })
    }

    pub(super) fn save(
        &self,
        certify: impl FnOnce(&Certifier, &Watch, &mut dyn FnMut(&str)) -> Result<Certified, Error>,
        output: &mut Output,
    ) -> Result<(), Error> {
        if self.is_outdone {
            output.listener.tell(format!(
                "{} was kept, as it proves this problem's total too.",
                self.path.display()
            ));
            return Ok(());
        }
        // Where no line of progress shows, a long wait is announced once.
        let (started, mut is_told) = (Instant::now(), !output.listener.is_kept_waiting());
        let certified = output.listener.watched_by_line(|watch, show| {
            certify(&self.certifier, watch, &mut |line| {
                show(line);
                if started.elapsed() > PATIENCE && !std::mem::replace(&mut is_told, true) {
                    output.listener.tell(format!("Still {line}."));
                }
            })
        });
        match certified? {
            Certified::File(made) => return save(&self.path, *made, output),
            Certified::Lacking(cause) => {
                output
                    .listener
                    .tell(format!("{} was not written, as {cause}.", self.path.display()));
            }
        }
        Ok(())
    }
}
