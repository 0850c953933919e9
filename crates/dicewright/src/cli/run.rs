//! Each command: read its inputs, check its outputs, do the work, print, and save.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::CommandFactory;
use dicewright_commands::{
    CheckRequest, CompareRequest, CountJob, CountRequest, DrawRequest, Error, MergeRequest, Merged,
    ModelRequest, OddsRequest, Outcome, RollsRequest, SetRequest, ShapesReport, SolveReport,
    SolveRequest, TiltRequest, VerifyRequest, json,
};
use dicewright_make::draw::Format;
use itertools::Itertools;

use super::args::{Cli, Command};
use super::certificate::Certificate;
use super::folder::{Folder, MOST_FILES};
use super::inputs::Inputs;
use super::making;
use super::outputs::{Outputs, extension, save, stem};
use super::targets::Targets;
use super::terminal::{Output, watched, watched_by_line};

pub(super) fn run(command: Command, output: &mut Output) -> Result<Outcome, Error> {
    let inputs = &mut Inputs::default();
    match command {
        Command::Shapes => output.report(&ShapesReport::default()),
        Command::Solve { shape, settings, save, certificate } => {
            let mut request = SolveRequest::new(shape.read(inputs)?);
            request.search.settings = settings.read(inputs)?;
            let job = Arc::new(request.prepare()?);
            drop(request);
            let outputs = &mut Outputs::new(inputs);
            let targets = Targets::new(save.output, job.asked(), outputs)?;
            let certificate = certificate
                .map(|path| Certificate::new(path, job.certifier()?, Some(job.asked()), outputs));
            let certificate = certificate.transpose()?;
            let report = watched(true, targets.saver(job.clone()), |watch| job.run(watch))?;
            let outcome = solved(&report, &targets, output);
            if let Some(certificate) = certificate {
                certificate.save(
                    |certifier, watch, show| certifier.of_solve(&report, watch, show),
                    output,
                )?;
            }
            return outcome;
        }
        Command::Verify { file } => {
            let request = VerifyRequest::new(inputs.file(&file)?);
            let report = watched_by_line(|watch, show| request.run(watch, show))?;
            output.report(&report);
            return Ok(report.outcome());
        }
        Command::Count { shape, search, settings, output: folder, certificate } => {
            let mut request = CountRequest::new(shape.read(inputs)?);
            (request.search.settings, request.settings) =
                (search.read(inputs)?, settings.read(inputs)?);
            return count(request, folder, certificate, inputs, output);
        }
        Command::Check { die, settings, save } => {
            let mut request = CheckRequest::new(die.read(inputs)?);
            request.settings = settings.read(inputs)?;
            let report = request.run()?;
            let targets = Targets::new(save.output, report.design(), &mut Outputs::new(inputs))?;
            output.report(&report);
            targets.save(report.design(), output)?;
            return Ok(report.outcome());
        }
        Command::Compare { dice, numbers, faces } => {
            let mut request =
                CompareRequest::new(dice.iter().map(|die| inputs.die(die)).try_collect()?);
            (request.numbers, request.faces) = (numbers, faces);
            output.report(&request.run()?);
        }
        Command::Rolls { die, file, settings, output: paths } => {
            let pool = die.read_pool(inputs)?;
            let mut request = RollsRequest::new(pool.die, inputs.file(file)?);
            (request.times, request.settings) = (pool.times, settings.read(inputs)?);
            let charts = picture_targets(paths, inputs)?;
            let report = request.run()?;
            output.report(&report);
            for (format, path) in charts {
                save(&path, report.picture(format)?, output)?;
            }
        }
        Command::Odds { pools, settings, output: paths } => {
            let mut request =
                OddsRequest::new(pools.iter().map(|word| inputs.pool(word)).try_collect()?);
            request.settings = settings.read(inputs)?;
            let charts = picture_targets(paths, inputs)?;
            let report = request.run()?;
            output.report(&report);
            for (format, path) in charts {
                save(&path, report.picture(format), output)?;
            }
        }
        Command::Tilt { die, settings, output: picture } => {
            let mut request = TiltRequest::new(die.read(inputs)?);
            request.settings = settings.read(inputs)?;
            return tilt(&request, picture, inputs, output);
        }
        Command::Draw { die, output: paths, style, section, settings, lettering } => {
            let mut request = DrawRequest::new(die.read(inputs)?, "");
            (request.settings, request.lettering) =
                (settings.read(inputs)?, lettering.read(inputs)?);
            request.style = style.read(section.section, Vec::new(), inputs)?;
            let draw = |path: &Path| {
                request.format = extension(path);
                request.run()
            };
            making::files(&paths, inputs, draw, output)?;
        }
        Command::Model { die, output: paths, style, section, off, settings, lettering } => {
            let mut request = ModelRequest::new(die.read(inputs)?, "");
            (request.settings, request.lettering) =
                (settings.read(inputs)?, lettering.read(inputs)?);
            request.style = style.read(section.section, off.0, inputs)?;
            let model = |path: &Path| {
                (request.format, request.stem) = (extension(path), Some(stem(path)));
                request.run()
            };
            making::files(&paths, inputs, model, output)?;
        }
        Command::Set { dice, output: folder, style, settings, off, model, lettering } => {
            let mut request = SetRequest::default();
            (request.dice, request.settings) = (dice, settings.read(inputs)?);
            (request.model, request.lettering) = (model.read(inputs)?, lettering.read(inputs)?);
            request.style = style.read(None, off.0, inputs)?;
            making::set(&request, &folder, inputs, output)?;
        }
        Command::Merge { files, output: paths } => {
            let request = MergeRequest::new(inputs.files(&files)?);
            return merge(&request, paths, inputs, output);
        }
        Command::Serve { .. } if output.is_json => {
            return Err(Error::new("serve prints no document; leave out --json"));
        }
        Command::Serve { port } => crate::serve::serve(port)?,
        Command::Completions { shell } => completions(shell, output),
    }
    Ok(Outcome::Answer)
}

fn solved(report: &SolveReport, targets: &Targets, output: &mut Output) -> Result<Outcome, Error> {
    output.report(report);
    targets.save(report.design(), output)?;
    Ok(report.outcome())
}

fn count(
    mut request: CountRequest,
    folder: Option<PathBuf>,
    certificate: Option<PathBuf>,
    inputs: &Inputs,
    output: &mut Output,
) -> Result<Outcome, Error> {
    if folder.is_some() && request.search.settings.shard.is_some() {
        return Err(Error::new(
            "one part has no folder of designs; save it with --list --json > FILE, and give -o to merge",
        ));
    }
    request.settings.limit = request.settings.limit.or(folder.as_ref().map(|_| MOST_FILES));
    let job = request.prepare()?;
    drop(request);
    counted(job, folder, certificate, inputs, output)
}

fn counted(
    job: CountJob,
    folder: Option<PathBuf>,
    certificate: Option<PathBuf>,
    inputs: &Inputs,
    output: &mut Output,
) -> Result<Outcome, Error> {
    let outputs = &mut Outputs::new(inputs);
    let folder = folder.map(|path| Folder::new(path, outputs)).transpose()?;
    let certificate =
        certificate.map(|path| Certificate::new(path, job.certifier()?, None, outputs));
    let certificate = certificate.transpose()?;
    let is_saved = folder.is_some() || certificate.is_some();
    let job = if folder.is_some() { job.keeping_list() } else { job };
    let (is_list, is_json) = (job.is_list(), output.is_json);
    let show_progress = !is_list || !std::io::stdout().is_terminal();
    let mut rows = output.rows(is_saved || !is_list);
    let report = watched(
        show_progress,
        |_| {},
        |watch| match is_json {
            true => job.write_json(watch, &mut rows),
            false => job.write_text(watch, &mut rows),
        },
    );
    drop(rows);
    let report = match report {
        // The reader of the list has seen enough.
        Err(_) if output.is_closed() && !is_saved => return Ok(Outcome::Answer),
        report => report?,
    };
    output.flush();
    folder.map(|folder| folder.save(&report, output)).transpose()?;
    if let Some(certificate) = certificate {
        certificate
            .save(|certifier, watch, show| certifier.of_count(&report, watch, show), output)?;
    }
    Ok(report.outcome())
}

fn tilt(
    request: &TiltRequest,
    picture: Option<PathBuf>,
    inputs: &Inputs,
    output: &mut Output,
) -> Result<Outcome, Error> {
    let job = request.prepare()?;
    let picture = picture_targets(picture, inputs)?.pop();
    let report = watched(false, |_| {}, |watch| job.run(watch))?;
    output.report(&report);
    if let Some((format, path)) = picture
        && let Some(made) = report.picture(format)?
    {
        save(&path, made, output)?;
    }
    Ok(report.outcome())
}

fn picture_targets(
    paths: impl IntoIterator<Item = PathBuf>,
    inputs: &Inputs,
) -> Result<Vec<(Format, PathBuf)>, Error> {
    let mut outputs = Outputs::new(inputs);
    let claim = |path: PathBuf| {
        outputs.claim(&path)?;
        Ok((extension(&path).parse()?, path))
    };
    paths.into_iter().unique().map(claim).collect()
}

fn merge(
    request: &MergeRequest,
    mut paths: Vec<PathBuf>,
    inputs: &Inputs,
    output: &mut Output,
) -> Result<Outcome, Error> {
    match request.run()? {
        Merged::Solve(report) => solved(
            &report,
            &Targets::new(paths, report.design(), &mut Outputs::new(inputs))?,
            output,
        ),
        Merged::Count(job) if paths.len() > usize::from(job.is_list()) => Err(Error::new(
            "-o saves a count as one folder of designs, if its parts ran with --list; to keep the counts, use --json > FILE",
        )),
        Merged::Count(job) => counted(*job, paths.pop(), None, inputs, output),
    }
}

fn completions(shell: clap_complete::Shell, output: &mut Output) {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "dicewright", &mut script);
    match output.is_json {
        true => {
            output.write(json(&serde_json::json!({ "script": String::from_utf8_lossy(&script) })))
        }
        false => output.write(script),
    }
}
