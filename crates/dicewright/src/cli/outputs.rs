//! The door for every file that a command writes. Each path is claimed before the work begins.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use dicewright_commands::{Error, FileReport, Made, Report};
use dicewright_formats::{destination, write_together};

use super::inputs::Inputs;
use super::terminal::Output;

pub(super) struct Outputs<'a> {
    inputs: &'a Inputs,
    /// The real path of each file that has been claimed.
    claimed: HashSet<PathBuf>,
}

impl<'a> Outputs<'a> {
    pub(super) fn new(inputs: &'a Inputs) -> Self {
        Self { inputs, claimed: HashSet::new() }
    }

    /// Whether a path holds what the command is working from.
    pub(super) fn is_input(&self, path: &Path) -> bool {
        path.is_file() && self.inputs.contains(path)
    }

    /// Claims a path, and those of the files that go beside it.
    pub(super) fn claim(&mut self, path: &Path) -> Result<(), Error> {
        let beside = Made::companions(&extension(path)).iter().map(|end| path.with_extension(end));
        [path.into()]
            .into_iter()
            .chain(beside)
            .try_for_each(|path: PathBuf| self.claim_alone(&path))
    }

    /// Refuses a path that is an input, is claimed already, or cannot be written.
    pub(super) fn claim_alone(&mut self, path: &Path) -> Result<(), Error> {
        if self.is_input(path) {
            return Err(refusal(
                path,
                "it is an input of this command, and would be lost; choose another path",
            ));
        }
        self.claim_in_place(path)
    }

    /// As [`Self::claim`], for a path that may be an input. Any file there is left as it is.
    pub(super) fn claim_in_place(&mut self, path: &Path) -> Result<(), Error> {
        let cause = match path.metadata() {
            Ok(old) if old.is_dir() => "it is a folder".into(),
            Ok(old) if !old.is_file() => return Ok(()),
            Ok(old) if old.permissions().readonly() => "the file is read-only".into(),
            Err(error) if error.kind() != io::ErrorKind::NotFound => error.kind().to_string(),
            _ => match writable_destination(path).map(|real| self.claimed.insert(real)) {
                Ok(true) => return Ok(()),
                Ok(false) => "another output goes to that file".into(),
                Err(error) if error.kind() == io::ErrorKind::NotFound => "no such folder".into(),
                Err(error) => error.kind().to_string(),
            },
        };
        Err(refusal(path, format!("{cause}; give another path")))
    }
}

fn writable_destination(path: &Path) -> io::Result<PathBuf> {
    let real = destination(path)?;
    tempfile::tempfile_in(real.parent().unwrap_or(&real))?;
    Ok(real)
}

pub(super) fn refusal(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::within(format!("cannot write {path:?}"), cause)
}

pub(super) fn make_folder(path: &Path) -> Result<(), Error> {
    std::fs::create_dir_all(path).map_err(|error| {
        Error::new(format!("cannot make the folder {path:?}: {error}; give -o another path"))
    })
}

/// Writes some files and those beside them, and replaces none unless all can be written.
pub(super) fn write_all(files: Vec<(PathBuf, Made)>) -> Result<FileReport, Error> {
    let (mut contents, mut reports) = (Vec::new(), Vec::new());
    for (path, made) in files {
        let beside = made
            .beside
            .into_iter()
            .map(|(end, bytes)| (path.with_extension(end), bytes, FileReport::default()));
        for (path, bytes, report) in
            [(path.clone(), made.bytes, made.report)].into_iter().chain(beside)
        {
            reports.push(report.saved_as(path.to_string_lossy()));
            contents.push((path, bytes));
        }
    }
    write_together(contents)?;
    Ok(reports.into_iter().reduce(FileReport::and).unwrap_or_default())
}

/// A file's name without its extension.
pub(super) fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// Saves a file and says so, after a report. A JSON document must stand alone.
pub(super) fn save(path: &Path, made: Made, output: &mut Output) -> Result<(), Error> {
    let report = write_all(vec![(path.into(), made)])?;
    match output.is_json {
        true => report
            .warnings()
            .iter()
            .for_each(|line| output.listener.tell(format!("warning: {line}"))),
        false => output.write(format!("\n{}", report.text())),
    }
    Ok(())
}

pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
