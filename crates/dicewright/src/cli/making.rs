//! The files of `draw`, `model` and `set`. None is replaced until all have been made.

use std::path::{Path, PathBuf};

use dicewright_commands::{DrawRequest, Error, FileReport, Made, MadeSet, ModelRequest, SetReport};
use dicewright_formats::write_together;
use itertools::Itertools;

use super::inputs::Inputs;
use super::outputs::{Outputs, extension, make_folder, stem, write_all};
use super::terminal::Output;

/// A request that has yet to be given its format.
pub(super) enum Maker {
    Draw(Box<DrawRequest>),
    Model(Box<ModelRequest>),
}

impl Maker {
    pub(super) fn make(&self, path: &Path) -> Result<Made, Error> {
        match self {
            Self::Draw(request) => {
                let mut request = request.clone();
                request.format = extension(path);
                request.run()
            }
            Self::Model(request) => {
                let mut request = request.clone();
                (request.format, request.stem) = (extension(path), Some(stem(path)));
                request.run()
            }
        }
    }
}

/// With no paths, which only a library may give, it reports on a file and saves none.
pub(super) fn files(
    paths: &[PathBuf],
    maker: &Maker,
    inputs: &Inputs,
    output: &mut Output,
) -> Result<FileReport, Error> {
    let (paths, mut outputs) = (paths.iter().unique().collect_vec(), Outputs::new(inputs));
    paths.iter().try_for_each(|path| outputs.claim(path))?;
    let report = match (&paths[..], maker) {
        ([], Maker::Draw(_)) => maker.make(Path::new("die.pdf"))?.report,
        ([], Maker::Model(_)) => maker.make(Path::new("die.3mf"))?.report,
        _ => {
            let made =
                paths.into_iter().map(|path| maker.make(path).map(|made| (path.clone(), made)));
            write_all(made.try_collect()?)?
        }
    };
    output.report(&report);
    Ok(report)
}

pub(super) fn set(set: &MadeSet, folder: &Path, inputs: &Inputs) -> Result<SetReport, Error> {
    let mut outputs = Outputs::new(inputs);
    make_folder(folder)?;
    set.files.iter().try_for_each(|(name, _)| outputs.claim_alone(&folder.join(name)))?;
    write_together(set.files.iter().map(|(name, bytes)| (folder.join(name), bytes)))?;
    let present = folder.read_dir().into_iter().flatten().flatten();
    let present = present.filter(|entry| !outputs.is_input(&entry.path()));
    let present = present.filter_map(|entry| entry.file_name().into_string().ok()).collect_vec();
    Ok(set.report.clone().saved_in(folder.to_string_lossy(), &present))
}
