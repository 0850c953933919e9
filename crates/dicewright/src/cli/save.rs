//! Saving what `-o` asks for.

use std::io;
use std::path::{Path, PathBuf};

use dicewright_core::{Die, Shape};
use dicewright_formats::write_atomically;
use serde::Serialize;

use super::terminal::{Output, tell};
use crate::error::{Error, Result};
use crate::report::{FileReport, Made};
use crate::request::Export;
use crate::text::Text;

/// Files to save a numbering in, checked before the search for it.
pub(super) struct Targets(Vec<(PathBuf, Export)>);

impl Targets {
    pub(super) fn new(paths: Vec<PathBuf>, shape: &Shape) -> Result<Self> {
        let target = |path: PathBuf| {
            let export = Export::from_extension(&extension(&path))
                .and_then(|export| export.check(shape).map(|()| export))
                .map_err(|error| Error::within(path.display(), error))?;
            check_writable(&path)?;
            Ok((path, export))
        };
        paths.into_iter().map(target).collect::<Result<_>>().map(Self)
    }

    /// Saves every file that it can. Call it after the report is out, so that a failure loses
    /// nothing.
    pub(super) fn save(
        &self,
        design: &impl Serialize,
        die: Option<&Die>,
        output: &mut Output,
    ) -> Result<()> {
        let mut outcome = Ok(());
        for (path, export) in &self.0 {
            let made = export.make(design, die).map_err(|e| Error::within(path.display(), e));
            match made.and_then(|made| made.map(|made| save(path, made)).transpose()) {
                Ok(Some(report)) => announce(&report, output),
                Ok(None) => {
                    tell(format!("{} was not written, as there is no numbering.\n", path.display()))
                }
                Err(error) => outcome = outcome.and(Err(error)),
            }
        }
        outcome
    }
}

/// Says that a file was saved, after a report. A JSON document must stand alone.
pub(super) fn announce(report: &FileReport, output: &mut Output) {
    match output.is_json {
        true => report.remarks.warnings.iter().for_each(|line| tell(format!("warning: {line}\n"))),
        false => output.write(format!("\n{}", report.text())),
    }
}

pub(super) fn save(path: &Path, made: Made) -> Result<FileReport> {
    write_atomically(path, &made.bytes)?;
    Ok(FileReport { file: Some(path.display().to_string()), ..made.report })
}

pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Refuses a path that cannot be written, and leaves any file there as it is.
pub(super) fn check_writable(path: &Path) -> Result<()> {
    let cause = match path.metadata() {
        Ok(old) if old.is_dir() => "it is a folder".into(),
        Ok(old) if !old.is_file() => return Ok(()),
        Ok(old) if old.permissions().readonly() => "the file is read-only".into(),
        Err(error) if error.kind() != io::ErrorKind::NotFound => error.kind().to_string(),
        _ => match try_folder_of(path) {
            Ok(()) => return Ok(()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => "no such folder".into(),
            Err(error) => error.kind().to_string(),
        },
    };
    Err(Error::new(format!("cannot write {path:?}: {cause}; give -o another path")))
}

fn try_folder_of(path: &Path) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    tempfile::tempfile_in(path.parent().unwrap_or(&path)).map(drop)
}
