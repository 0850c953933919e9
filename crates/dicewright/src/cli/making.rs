//! The files of `draw`, `model` and `set`. None is replaced until all have been made.

use std::path::{Path, PathBuf};

use dicewright_commands::{Error, Made, SetRequest};
use dicewright_formats::write_together;
use itertools::Itertools;

use super::inputs::Inputs;
use super::outputs::{Outputs, make_folder, write_all};
use super::terminal::Output;

/// `work` makes the file for a path.
pub(super) fn files(
    paths: &[PathBuf],
    inputs: &Inputs,
    mut work: impl FnMut(&Path) -> Result<Made, Error>,
    output: &mut Output,
) -> Result<(), Error> {
    let (paths, mut outputs) = (paths.iter().unique().collect_vec(), Outputs::new(inputs));
    paths.iter().try_for_each(|path| outputs.claim(path))?;
    let made = paths.into_iter().map(|path| work(path).map(|made| (path.clone(), made)));
    output.report(&write_all(made.try_collect()?)?);
    Ok(())
}

pub(super) fn set(
    request: &SetRequest,
    folder: &Path,
    inputs: &Inputs,
    output: &mut Output,
) -> Result<(), Error> {
    let (set, mut outputs) = (request.run()?, Outputs::new(inputs));
    make_folder(folder)?;
    set.files.iter().try_for_each(|(name, _)| outputs.claim_alone(&folder.join(name)))?;
    write_together(set.files.iter().map(|(name, bytes)| (folder.join(name), bytes)))?;
    let present = folder.read_dir().into_iter().flatten().flatten();
    let present = present.filter(|entry| !outputs.is_input(&entry.path()));
    let present = present.filter_map(|entry| entry.file_name().into_string().ok()).collect_vec();
    output.report(&set.report.saved_in(folder.to_string_lossy(), &present));
    Ok(())
}
