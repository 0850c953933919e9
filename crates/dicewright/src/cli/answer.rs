//! What a command has come to, from which its files can be made.

use std::path::{Path, PathBuf};

use dicewright_commands::{
    CheckReport, CountReport, Error, Export, FileReport, Made, MadeSet, OddsReport, Outcome,
    Report, RollsReport, SolveReport, TiltReport,
};
use dicewright_make::draw::Format;
use itertools::Itertools;

use super::folder::Folder;
use super::inputs::Inputs;
use super::making::{self, Maker};
use super::outputs::{Outputs, extension, save};
use super::targets::Targets;
use super::terminal::Output;

#[allow(clippy::large_enum_variant, reason = "a command makes only one")]
pub(super) enum Answer {
    Solved(SolveReport),
    Checked(CheckReport),
    Counted(CountReport),
    Rolls(RollsReport),
    Odds(OddsReport),
    Route(TiltReport),
    Files(Maker, FileReport),
    Set(MadeSet),
    /// It has no files, and only this gives its text.
    Plain(Outcome, Box<dyn Fn() -> String + Send + Sync>),
}

impl Answer {
    pub(super) fn plain(outcome: Outcome, report: impl Report + Send + Sync + 'static) -> Self {
        Self::Plain(outcome, Box::new(move || report.text()))
    }

    pub(super) fn silent() -> Self {
        Self::Plain(Outcome::Answer, Box::new(String::new))
    }

    pub(super) fn outcome(&self) -> Outcome {
        match self {
            Self::Solved(report) => report.outcome(),
            Self::Checked(report) => report.outcome(),
            Self::Counted(report) => report.outcome(),
            Self::Route(report) => report.outcome(),
            Self::Rolls(_) | Self::Odds(_) | Self::Files(..) | Self::Set(_) => Outcome::Answer,
            Self::Plain(outcome, _) => *outcome,
        }
    }

    pub(super) fn text(&self) -> String {
        match self {
            Self::Solved(report) => report.text(),
            Self::Checked(report) => report.text(),
            Self::Counted(report) => report.text(),
            Self::Rolls(report) => report.text(),
            Self::Odds(report) => report.text(),
            Self::Route(report) => report.text(),
            Self::Files(_, report) => report.text(),
            Self::Set(set) => set.report.text(),
            Self::Plain(_, text) => text(),
        }
    }

    /// Its picture in a format, if it has one. That of a model or a set is always a PNG.
    pub(super) fn picture(&self, format: Format) -> Result<Option<Made>, Error> {
        match self {
            Self::Solved(report) => Export::Picture(format).make(report.design(), ""),
            Self::Checked(report) => Export::Picture(format).make(report.design(), ""),
            Self::Rolls(report) => report.picture(format).map(Some),
            Self::Odds(report) => Ok(Some(report.picture(format))),
            Self::Route(report) => report.picture(format),
            Self::Files(maker @ Maker::Draw(_), _) => maker.make(Path::new("die.svg")).map(Some),
            Self::Files(maker, _) => maker.make(Path::new("die.png")).map(Some),
            Self::Set(set) => Ok(Some(set.picture())),
            Self::Counted(_) | Self::Plain(..) => Ok(None),
        }
    }

    pub(super) fn save_charts(&self, charts: Charts, output: &mut Output) -> Result<(), Error> {
        for (format, path) in charts {
            self.picture(format)?.map(|made| save(&path, made, output)).transpose()?;
        }
        Ok(())
    }

    /// Saves it after the command has ended, as its `-o` would have.
    pub(super) fn save(
        &self,
        path: PathBuf,
        inputs: &Inputs,
        output: &mut Output,
    ) -> Result<(), Error> {
        let outputs = &mut Outputs::new(inputs);
        let design = match self {
            Self::Solved(report) => report.design(),
            Self::Checked(report) => report.design(),
            Self::Counted(report) => return Folder::new(path, outputs)?.save(report, output),
            Self::Rolls(_) | Self::Odds(_) | Self::Route(_) => {
                return self.save_charts(charts([path], inputs)?, output);
            }
            Self::Files(maker, _) => {
                return making::files(&[path], maker, inputs, output).map(drop);
            }
            Self::Set(set) => return making::set(set, &path, inputs).map(drop),
            Self::Plain(..) => return Err(Error::new("this report has no file to save")),
        };
        Targets::new(vec![path], design, outputs)?.save(design, output)
    }
}

pub(super) type Charts = Vec<(Format, PathBuf)>;

/// Claims the paths of some charts.
pub(super) fn charts(
    paths: impl IntoIterator<Item = PathBuf>,
    inputs: &Inputs,
) -> Result<Charts, Error> {
    let mut outputs = Outputs::new(inputs);
    let claim = |path: PathBuf| {
        outputs.claim(&path)?;
        Ok((extension(&path).parse()?, path))
    };
    paths.into_iter().unique().map(claim).collect()
}
