//! The command line: it turns arguments into a request, and prints and saves the report.

mod args;
mod list;
mod make_args;
mod save;
mod terminal;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use itertools::Itertools;

use crate::error::{Error, Result};
use crate::report::{Made, Outcome, ShapesReport, SolveReport};
use crate::request::{
    CheckRequest, CompareRequest, CountRequest, DrawRequest, MergeRequest, Merged, ModelRequest,
    SolveRequest, Source, TiltRequest,
};
use args::{Cli, Command, joined};
use list::{Lister, MOST_FILES};
use save::{Targets, announce, check_writable, extension, save};
use terminal::{Output, tell, watched};

const BAD_INPUT: u8 = 2;

pub(crate) fn main() -> ExitCode {
    let outcome = Cli::try_parse().map_err(usage).and_then(|cli| {
        let mut output = Output::new(cli.json);
        let outcome = run(cli.command, &mut output);
        output.finish().and(outcome)
    });
    ExitCode::from(match outcome {
        Ok(outcome) => outcome as u8,
        Err(error) => {
            tell(format_args!("error: {error}\n"));
            BAD_INPUT
        }
    })
}

/// A mistake in the arguments as one line, like any other. A call for help is answered here.
fn usage(error: clap::Error) -> Error {
    if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        error.exit();
    }
    let text = error.to_string();
    let paragraphs = text.trim_start_matches("error: ").split("\n\n");
    let mut cause = paragraphs
        .take_while(|text| !text.starts_with("Usage:") && !text.starts_with("For more"))
        .map(|text| text.split_whitespace().join(" "));
    Error::new(format!("{}; see --help", cause.join("; ")))
}

fn run(command: Command, output: &mut Output) -> Result<Outcome> {
    match command {
        Command::Shapes => output.report(&ShapesReport::new()),
        Command::Solve { search, save } => {
            let job = SolveRequest(search.into()).prepare()?;
            let targets = Targets::new(save.output, job.question.problem.shape())?;
            return solved(&watched(true, |watch| job.run(watch))?, &targets, output);
        }
        Command::Count { search, list, limit, output: folder } => {
            let limit = limit.or(folder.as_ref().map(|_| MOST_FILES));
            return count(&CountRequest { search: search.into(), list, limit }, folder, output);
        }
        Command::Check { die, require, save } => {
            let report = CheckRequest { die: die.into(), require: joined(require) }.run()?;
            let targets = Targets::new(save.output, report.die.shape())?;
            output.report(&report);
            targets.save(&report.design, Some(&report.die), output)?;
            return Ok(report.outcome());
        }
        Command::Compare { dice, numbers, faces } => {
            let dice = dice.into_iter().map(Source::from_word).collect();
            output.report(&CompareRequest { dice, numbers, faces }.run()?);
        }
        Command::Tilt(mut args) => return tilt(args.output.take(), &args.into(), output),
        Command::Draw(args) => {
            make(&args.output.clone(), || DrawRequest::from(args).run(), output)?
        }
        Command::Model(args) => {
            make(&args.output.clone(), || ModelRequest::from(args).run(), output)?
        }
        Command::Merge { files, output: paths } => return merge(files, paths, output),
        Command::Serve { .. } if output.is_json => {
            return Err(Error::new("serve prints no document; leave out --json"));
        }
        Command::Serve { port } => crate::serve::serve(port)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "dicewright", &mut script);
            match output.is_json {
                true => output.write(crate::report::json(&serde_json::json!({
                    "script": String::from_utf8_lossy(&script)
                }))),
                false => output.write(script),
            }
        }
    }
    Ok(Outcome::Answer)
}

fn solved(report: &SolveReport, targets: &Targets, output: &mut Output) -> Result<Outcome> {
    output.report(report);
    targets.save(report, report.die.as_ref(), output)?;
    Ok(report.outcome())
}

fn count(request: &CountRequest, folder: Option<PathBuf>, output: &mut Output) -> Result<Outcome> {
    if folder.is_some() && request.search.shard.is_some() {
        return Err(Error::new(
            "one part has no folder of designs; save it with --list --json > FILE, and give -o to merge",
        ));
    }
    let job = request.prepare()?;
    let show_progress = job.listing.is_none() || !std::io::stdout().is_terminal();
    let mut lister = Lister::new(output, &job.question, folder)?;
    let report = watched(show_progress, |watch| {
        job.run(watch, |labels, listing| {
            lister.take(labels, listing).map_break(|()| watch.stop.store(true, Ordering::Relaxed))
        })
    })?;
    lister.finish(&report)
}

fn tilt(path: Option<PathBuf>, request: &TiltRequest, output: &mut Output) -> Result<Outcome> {
    let job = request.prepare()?;
    let picture = |path: PathBuf| -> Result<_> {
        check_writable(&path)?;
        Ok((extension(&path).parse()?, path))
    };
    let picture = path.map(picture).transpose()?;
    let report = watched(false, |watch| job.run(watch))?;
    output.report(&report);
    if let Some((format, path)) = picture.filter(|_| report.outcome() == Outcome::Answer) {
        announce(&save(&path, TiltRequest::picture(&report, format)?)?, output);
    }
    Ok(report.outcome())
}

fn make(path: &Path, work: impl FnOnce() -> Result<Made>, output: &mut Output) -> Result<()> {
    check_writable(path)?;
    output.report(&save(path, work()?)?);
    Ok(())
}

fn merge(files: Vec<PathBuf>, mut paths: Vec<PathBuf>, output: &mut Output) -> Result<Outcome> {
    let request = MergeRequest { files: files.into_iter().map(Source::Path).collect() };
    let (mut report, numberings) = match request.run()? {
        Merged::Solve(report) => {
            return solved(&report, &Targets::new(paths, report.question.problem.shape())?, output);
        }
        Merged::Count(report, numberings) => (report, numberings),
    };
    if paths.len() > usize::from(report.listing.is_some()) {
        return Err(Error::new(
            "-o saves a count as one folder of designs, if its parts ran with --list; to keep the counts, use --json > FILE",
        ));
    }
    let mut lister = Lister::new(output, &report.question, paths.pop())?;
    if let Some(listing) = &mut report.listing {
        let mut take = |labels: &[i64], listing: &_| lister.take(labels, listing);
        let _ = numberings.iter().try_for_each(|labels| listing.add(labels, &mut take));
    }
    lister.finish(&report)
}
