//! Saving a list as a folder of design files. The folder holds one list at a time.

use std::collections::HashSet;
use std::path::PathBuf;

use dicewright_commands::{CountReport, Error};
use dicewright_formats::{Design, ReadOptions, Stats, read_path, write_together};
use itertools::{Itertools, process_results};

use super::outputs::{Outputs, make_folder, refusal};
use super::terminal::Output;

/// The most files that `-o` saves unless `--limit` is given. A list can outgrow any disk.
pub(super) const MOST_FILES: u64 = 10_000;

/// A folder that has been checked before the search.
pub(super) struct Folder {
    path: PathBuf,
    /// The files of an earlier list, and the design in the first. Any others are the user's own.
    old: Vec<PathBuf>,
    first_old: Option<Design>,
}

impl Folder {
    pub(super) fn new(path: PathBuf, outputs: &mut Outputs) -> Result<Self, Error> {
        make_folder(&path)?;
        let mut folder = Self { path, old: Vec::new(), first_old: None };
        // A list has no gaps, but for names that the user's own files had taken.
        for file in folder.names().take_while(|file| file.symlink_metadata().is_ok()) {
            let design = file.is_file().then(|| read_path(&file, &ReadOptions::default()).ok());
            let Some(design) = design.flatten().filter(was_listed) else { continue };
            let first = folder.first_old.get_or_insert_with(|| design.clone());
            folder.old.extend(first.problem().asks_the_same(design.problem()).then_some(file));
        }
        let first = folder.free_names().next();
        folder.old.iter().chain(&first).unique().try_for_each(|file| outputs.claim(file))?;
        Ok(folder)
    }

    /// Puts the report's list in place of any earlier one, once the new files are all whole.
    pub(super) fn save(&self, report: &CountReport, output: &mut Output) -> Result<(), Error> {
        let (path, count) = (self.path.display(), report.numberings().len());
        let same =
            self.first_old.as_ref().filter(|old| old.problem().asks_the_same(report.problem()));
        let gets_further = same.is_some() && count > self.old.len() && report.is_list_optimal();
        let was_optimal = same.and_then(Design::verdict).is_some_and(|old| old.status.is_proven());
        let cause = match count {
            _ if !report.is_list_finished() && !gets_further => Some("is unfinished"),
            0 => Some("has no numbering"),
            _ => (was_optimal && count < self.old.len()).then_some("is only a part of it"),
        };
        if let Some(cause) = cause.filter(|_| !self.old.is_empty()) {
            output
                .listener
                .tell(format!("The earlier list in {path} was kept, as this one {cause}."));
            return Ok(());
        }
        let names = self.free_names().take(count).collect_vec();
        let texts = report.designs().map_ok(|design| design.to_json());
        process_results(texts, |texts| write_together(names.iter().cloned().zip(texts)))??;
        let written: HashSet<_> = names.iter().collect();
        for stale in self.old.iter().filter(|old| !written.contains(old)) {
            std::fs::remove_file(stale).map_err(|cause| refusal(stale, cause))?;
        }
        if count > 0 && !output.is_json {
            let replaced = if self.old.is_empty() { "" } else { ", in place of an earlier one" };
            output.write(format!("\nSaved the list in {path}{replaced}.\n"));
        }
        Ok(())
    }

    fn names(&self) -> impl Iterator<Item = PathBuf> + use<> {
        let folder = self.path.clone();
        (1_u64..).map(move |number| folder.join(format!("die-{number:05}.json")))
    }

    /// The names that none of the user's own files has.
    fn free_names(&self) -> impl Iterator<Item = PathBuf> {
        let mut old = self.old.iter().peekable();
        self.names()
            .filter(move |file| old.next_if_eq(&file).is_some() || file.symlink_metadata().is_err())
    }
}

/// Only a listed numbering has a verdict that no search of its own went into. One that its user has
/// added to is theirs.
fn was_listed(design: &Design) -> bool {
    let is_effortless = design.verdict().is_some_and(|verdict| verdict.stats == Stats::default());
    is_effortless && design.is_from_design_file() && !design.has_own_fields()
}
