//! Each command: read its inputs, check its outputs, do the work, print, and save.

use std::io::IsTerminal;
use std::path::PathBuf;
use std::sync::Arc;

use clap::CommandFactory;
use dicewright_commands::{
    CheckRequest, CompareRequest, CountJob, CountRequest, DrawRequest, Error, MergeRequest, Merged,
    ModelRequest, OddsRequest, Outcome, RollsRequest, SetRequest, ShapesReport, SolveRequest,
    TiltRequest, VerifyRequest, json,
};
use itertools::Itertools;

use super::answer::{Answer, charts};
use super::args::{Cli, Command};
use super::certificate::Certificate;
use super::folder::{Folder, MOST_FILES};
use super::inputs::Inputs;
use super::making::{self, Maker};
use super::outputs::Outputs;
use super::targets::Targets;
use super::terminal::Output;

pub(super) fn run(
    command: Command,
    inputs: &mut Inputs,
    output: &mut Output,
) -> Result<Answer, Error> {
    let listener = output.listener.clone();
    Ok(match command {
        Command::Shapes => {
            let report = ShapesReport::default();
            output.report(&report);
            Answer::plain(Outcome::Answer, report)
        }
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
            let report =
                listener.watched(true, targets.saver(job.clone()), |watch| job.run(watch))?;
            output.report(&report);
            let saved = targets.save(report.design(), output);
            if let Some(certificate) = certificate {
                certificate.save(
                    |certifier, watch, show| certifier.of_solve(&report, watch, show),
                    output,
                )?;
            }
            saved.map(|()| Answer::Solved(report))?
        }
        Command::Verify { file } => {
            let request = VerifyRequest::new(inputs.file(&file)?);
            let report = listener.watched_by_line(|watch, show| request.run(watch, show))?;
            output.report(&report);
            Answer::plain(report.outcome(), report)
        }
        Command::Count { shape, search, settings, output: folder, certificate } => {
            let mut request = CountRequest::new(shape.read(inputs)?);
            (request.search.settings, request.settings) =
                (search.read(inputs)?, settings.read(inputs)?);
            count(request, folder, certificate, inputs, output)?
        }
        Command::Check { die, settings, save } => {
            let mut request = CheckRequest::new(die.read(inputs)?);
            request.settings = settings.read(inputs)?;
            let report = request.run()?;
            let targets = Targets::new(save.output, report.design(), &mut Outputs::new(inputs))?;
            output.report(&report);
            targets.save(report.design(), output)?;
            Answer::Checked(report)
        }
        Command::Compare { dice, numbers, faces } => {
            let mut request =
                CompareRequest::new(dice.iter().map(|die| inputs.die(die)).try_collect()?);
            (request.numbers, request.faces) = (numbers, faces);
            let report = request.run()?;
            output.report(&report);
            Answer::plain(Outcome::Answer, report)
        }
        Command::Rolls { die, file, settings, output: paths } => {
            let pool = die.read_pool(inputs)?;
            let mut request = RollsRequest::new(pool.die, inputs.file(file)?);
            (request.times, request.settings) = (pool.times, settings.read(inputs)?);
            let (charts, report) = (charts(paths, inputs)?, request.run()?);
            output.report(&report);
            let answer = Answer::Rolls(report);
            answer.save_charts(charts, output).map(|()| answer)?
        }
        Command::Odds { pools, settings, output: paths } => {
            let mut request =
                OddsRequest::new(pools.iter().map(|word| inputs.pool(word)).try_collect()?);
            request.settings = settings.read(inputs)?;
            let (charts, report) = (charts(paths, inputs)?, request.run()?);
            output.report(&report);
            let answer = Answer::Odds(report);
            answer.save_charts(charts, output).map(|()| answer)?
        }
        Command::Tilt { die, settings, output: picture } => {
            let mut request = TiltRequest::new(die.read(inputs)?);
            request.settings = settings.read(inputs)?;
            let (job, charts) = (request.prepare()?, charts(picture, inputs)?);
            let report = listener.watched(false, |_| {}, |watch| job.run(watch))?;
            output.report(&report);
            let answer = Answer::Route(report);
            answer.save_charts(charts, output).map(|()| answer)?
        }
        Command::Draw { die, output: paths, style, section, settings, lettering } => {
            let mut request = DrawRequest::new(die.read(inputs)?, "");
            (request.settings, request.lettering) =
                (settings.read(inputs)?, lettering.read(inputs)?);
            request.style = style.read(section.section, Vec::new(), inputs)?;
            let maker = Maker::Draw(request.into());
            making::files(&paths, &maker, inputs, output)
                .map(|report| Answer::Files(maker, report))?
        }
        Command::Model { die, output: paths, style, section, off, settings, lettering } => {
            let mut request = ModelRequest::new(die.read(inputs)?, "");
            (request.settings, request.lettering) =
                (settings.read(inputs)?, lettering.read(inputs)?);
            request.style = style.read(section.section, off.0, inputs)?;
            let maker = Maker::Model(request.into());
            making::files(&paths, &maker, inputs, output)
                .map(|report| Answer::Files(maker, report))?
        }
        Command::Set { dice, output: folder, style, settings, off, model, lettering } => {
            let mut request = SetRequest::default();
            (request.dice, request.settings) = (dice, settings.read(inputs)?);
            (request.model, request.lettering) = (model.read(inputs)?, lettering.read(inputs)?);
            request.style = style.read(None, off.0, inputs)?;
            let set = request.run()?;
            let saved = folder.map(|folder| making::set(&set, &folder, inputs)).transpose()?;
            output.report(saved.as_ref().unwrap_or(&set.report));
            Answer::Set(set)
        }
        Command::Merge { files, output: paths } => {
            let request = MergeRequest::new(inputs.files(&files)?);
            merge(&request, paths, inputs, output)?
        }
        Command::Serve { .. } if output.is_json => {
            return Err(Error::new("serve prints no document; leave out --json"));
        }
        Command::Serve { port } => crate::serve::serve(port).map(|()| Answer::silent())?,
        Command::Completions { shell } => {
            completions(shell, output);
            Answer::silent()
        }
    })
}

fn count(
    mut request: CountRequest,
    folder: Option<PathBuf>,
    certificate: Option<PathBuf>,
    inputs: &Inputs,
    output: &mut Output,
) -> Result<Answer, Error> {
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
) -> Result<Answer, Error> {
    let outputs = &mut Outputs::new(inputs);
    let folder = folder.map(|path| Folder::new(path, outputs)).transpose()?;
    let certificate =
        certificate.map(|path| Certificate::new(path, job.certifier()?, None, outputs));
    let certificate = certificate.transpose()?;
    let is_saved = folder.is_some() || certificate.is_some();
    let job = if folder.is_some() { job.keeping_list() } else { job };
    let (is_list, is_json) = (job.is_list(), output.is_json);
    let show_progress = !is_list || !std::io::stdout().is_terminal();
    let listener = output.listener.clone();
    let mut rows = output.rows(is_saved || !is_list);
    let report = listener.watched(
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
        Err(_) if output.is_closed() && !is_saved => return Ok(Answer::silent()),
        report => report?,
    };
    output.flush();
    folder.map(|folder| folder.save(&report, output)).transpose()?;
    if let Some(certificate) = certificate {
        certificate
            .save(|certifier, watch, show| certifier.of_count(&report, watch, show), output)?;
    }
    Ok(Answer::Counted(report))
}

fn merge(
    request: &MergeRequest,
    mut paths: Vec<PathBuf>,
    inputs: &Inputs,
    output: &mut Output,
) -> Result<Answer, Error> {
    match request.run()? {
        Merged::Solve(report) => {
            let targets = Targets::new(paths, report.design(), &mut Outputs::new(inputs))?;
            output.report(&*report);
            targets.save(report.design(), output).map(|()| Answer::Solved(*report))
        }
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
