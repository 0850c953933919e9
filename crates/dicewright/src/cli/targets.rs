//! Saving a design in the files that `-o` names, without losing a better one that is there.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use dicewright_commands::replace::{check_in_place, reason_to_keep};
use dicewright_commands::{Error, Export, SolveJob};
use dicewright_formats::{Design, ReadOptions, read_path, write_atomically};
use dicewright_search::Progress;
use itertools::Itertools;

use super::outputs::{Outputs, extension, refusal, save, stem};
use super::terminal::Output;

/// A running solve saves its best no more often than this.
const SAVE_INTERVAL: Duration = Duration::from_secs(1);

/// Files to save a design in, checked before the search for its numbering.
pub(super) struct Targets(Vec<Target>);

#[derive(Clone)]
struct Target {
    path: PathBuf,
    export: Export,
    /// What the file held before this command, if it is of a kind that holds a design.
    old: Option<Design>,
    is_input: bool,
}

impl Targets {
    /// `design` need not have its answer yet.
    pub(super) fn new(
        paths: Vec<PathBuf>,
        design: &Design,
        outputs: &mut Outputs,
    ) -> Result<Self, Error> {
        let target = |path: PathBuf| {
            let export = Export::from_extension(&extension(&path))
                .and_then(|export| export.check(design).map(|()| export))
                .map_err(|error| Error::within(path.display(), error))?;
            let holds_design = matches!(export, Export::Design | Export::Csv) && path.is_file();
            let old =
                holds_design.then(|| read_path(&path, &ReadOptions::default()).ok()).flatten();
            let is_input = outputs.is_input(&path);
            match &old {
                Some(old) if old.is_from_design_file() && is_input && export == Export::Design => {
                    check_in_place(old, design).map_err(|cause| refusal(&path, cause))?;
                    outputs.claim_in_place(&path)?;
                }
                _ => outputs.claim(&path)?,
            }
            Ok(Target { path, export, old, is_input })
        };
        paths.into_iter().unique().map(target).try_collect().map(Self)
    }

    /// Saves every file that it can. Call it after the report is out, so that a failure loses
    /// nothing.
    pub(super) fn save(&self, new: &Design, output: &mut Output) -> Result<(), Error> {
        let kept = self.0.iter().find(|target| target.reason_to_keep(new).is_some());
        let mut outcome = Ok(());
        for target in &self.0 {
            let path = target.path.display();
            if let Some(reason) = target.reason_to_keep(new) {
                output.listener.tell(format!("{path} was kept, as {reason}."));
                continue;
            }
            // The files of one command show one die.
            let kept = kept.filter(|_| new.die().is_some() && target.export != Export::MiniZinc);
            let design = kept.and_then(|kept| kept.old.as_ref()).unwrap_or(new);
            let saved = match target.export.make(&target.content(design), &stem(&target.path)) {
                Ok(Some(made)) => save(&target.path, made, output),
                Ok(None) => {
                    output
                        .listener
                        .tell(format!("{path} was not written, as there is no numbering."));
                    continue;
                }
                Err(error) => Err(Error::within(&path, error)),
            };
            if let (Ok(()), Some(kept)) = (&saved, kept) {
                output
                    .listener
                    .tell(format!("{path} has the numbering of {}.", kept.path.display()));
            }
            outcome = outcome.and(saved);
        }
        outcome
    }

    /// A listener that saves the job's best so far in each design file, in case it is killed.
    pub(super) fn saver(&self, job: Arc<SolveJob>) -> impl Fn(&Progress) + Send + Sync + use<> {
        // A pipe or a device takes one document only.
        let is_replaced = |path: &Path| path.is_file() || !path.exists();
        let designs = self.0.iter().filter(|t| t.export == Export::Design && is_replaced(&t.path));
        let designs: Vec<Target> = designs.cloned().collect();
        let saved = Mutex::new((Duration::ZERO, None));
        move |progress| {
            let mut saved = saved.lock().unwrap_or_else(PoisonError::into_inner);
            let is_due = progress.elapsed >= saved.0 + SAVE_INTERVAL && progress.labels != saved.1;
            if designs.is_empty() || !is_due {
                return;
            }
            *saved = (progress.elapsed, progress.labels.clone());
            let Some(best) = job.best_so_far(progress) else { return };
            for target in designs.iter().filter(|target| target.reason_to_keep(&best).is_none()) {
                // The last save reports any fault. Until then, the search matters more.
                let _ = write_atomically(&target.path, target.content(&best).to_json().as_bytes());
            }
        }
    }
}

impl Target {
    /// A file that is worked on in place keeps what its user has added to it.
    fn content(&self, new: &Design) -> Design {
        self.old.iter().filter(|_| self.is_input).fold(new.clone(), Design::with_own_fields_of)
    }

    fn reason_to_keep(&self, new: &Design) -> Option<&'static str> {
        reason_to_keep(self.old.as_ref()?, new)
    }
}
