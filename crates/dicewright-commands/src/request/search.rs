//! The problem, and the way to search it, that `solve` and `count` share.

use std::time::Duration;

use dicewright_core::{Kinds, Problem, Setting};
use dicewright_formats::Design;
use dicewright_search::Options;
use serde::{Deserialize, Serialize};

use super::problem;
use crate::command_line::CommandLine;
use crate::error::{Error, Result};
use crate::flag::{settings, word};
use crate::load::{DieRequest, load};
use crate::report::tolerance;
use crate::source::Source;
use crate::watch::time_limit;

settings! {
    /// A problem but for its shape, and how to search it.
    SearchSettings {
        /// Ask the problem of a design file or a certificate again; other flags win over it
        problem: Option<Source> = File("problem", "FILE"),
        /// The labels to place, such as 0..9, 0..90:10, 1..10x2, 1,2,2,3,3,4 or sword:3,shield:2,skull
        /// (default: 1..N)
        labels: Option<String> = Labels("labels", "LIST"),
        /// Let the labels outnumber the places, and leave the rest out
        spare: bool = Switch("spare"),
        /// What takes the labels: faces, vertices or edges, or several as in vertices,edges (default: faces)
        #[serde(with = "word")]
        on: Option<Kinds> = Text("on", "PLACES"),
        /// Families of your own, as lines of NAME: PLACE PLACE ...
        groups: Option<Source> = File("groups", "FILE"),
        /// Rules that must hold, or none. A FAMILY (opposite, vertex, neighbor, edge, face or your own)
        /// alone is balanced; also FAMILY=26, FAMILY=24..28, FAMILY:equal|distinct|consecutive|progression|prime|unlike,
        /// FAMILY:gap=K, FAMILY.difference in place of a sum, moment, spindown, apart, apart:cyclic (default for a die: opposite, where it applies)
        require: Option<String> = Words("require", "RULES"),
        /// What to minimise, most important first: FAMILY[+FAMILY]:squared|absolute|worst|misses|highest|clashes,
        /// moment:squared, odds:squared, max:GOAL to maximise, or none; repeatable (default for solve:
        /// vertex:squared, neighbor:squared for a die; edge:clashes for symbols)
        goals: Vec<String> = Text("goal", "GOAL"),
        /// Fix a label on a place, given by its name or else its index from 0, or none; repeatable
        pins: Vec<String> = Labels("pin", "PLACE=LABEL"),
        /// Begin from this numbering, and improve on it
        start: Option<Source> = Die("start", "DIE"),
        /// Do only part I of N of the exact search, for merge
        shard: Option<String> = Text("shard", "I/N"),
        /// Chooses among equally good numberings (default: 0)
        seed: Option<u64> = Number("seed", "N"),
        /// How many threads to use (default: one for each core)
        threads: Option<usize> = Number("threads", "N"),
        /// Stop with the best so far; 0 is no limit (default: 10 for solve; none for count or a shard)
        time_limit: Option<f64> = Number("time-limit", "SECONDS"),
    }
}

/// The problem that a solve or a count is about.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SearchRequest {
    /// The shape to number. A die stands for its shape. A saved problem needs none.
    pub shape: Option<DieRequest>,
    /// The rest of the problem, and how to search it.
    #[serde(flatten)]
    pub settings: SearchSettings,
}

impl SearchRequest {
    pub(super) fn new(shape: Option<DieRequest>) -> Self {
        Self { shape, settings: SearchSettings::default() }
    }

    /// `seconds` is the command's default, and only a solve has default goals.
    pub(super) fn prepare(
        &self,
        has_default_goals: bool,
        seconds: f64,
    ) -> Result<(Design, Options)> {
        let settings = &self.settings;
        let saved = settings.problem.as_ref().map(saved_problem).transpose()?;
        let mut given = match (&self.shape, &saved) {
            (Some(shape), _) => shape.shape()?,
            (None, Some(saved)) => saved.clone(),
            (None, None) => {
                let flag = Setting::Problem;
                return Err(Error::new(format!("give a shape, or a saved problem with {flag}")));
            }
        };
        let saved_problem = saved.as_ref().map(Design::problem);
        let problem = problem::pose(settings, &mut given, saved_problem, has_default_goals);
        let problem = problem.map_err(|error| match &given.places().own_families()[..] {
            [first, ..] if saved.is_none() && given.asked().is_some() => Error::new(format!(
                "{error}; for the file's own families, such as {first}, give it to {}",
                Setting::Problem
            )),
            _ => error,
        })?;
        if saved.is_none() {
            given.remarks.notes.extend(problem::left_behind(settings, &given, &problem));
        }
        given.remarks.notes.extend(tolerance::notes(&problem));

        let shard = settings.shard.as_deref().map(str::parse).transpose()?;
        let mut options = Options { shard, ..Options::default() };
        // A shard that stops early spoils the proof, so it stops only when it is told to.
        let seconds = if options.shard.is_some() { 0.0 } else { seconds };
        options.time_limit = time_limit(settings.time_limit.unwrap_or(seconds))?;
        options.threads = settings.threads.unwrap_or(options.threads);
        options.seed = settings.seed.or(saved.as_ref().and_then(Design::seed)).unwrap_or_default();
        options.start = match &settings.start {
            Some(source) => Some(start(source, &problem)?),
            None => saved.and_then(|saved| Some(problem.lay(saved.die()?).ok()?.labels().into())),
        };
        Ok((given.asking(problem, options.seed), options))
    }

    pub(super) fn command_line(&self, command: &str) -> CommandLine {
        self.start_of_line(command).settings(&self.settings)
    }

    fn start_of_line(&self, command: &str) -> CommandLine {
        let shape = self.shape.as_ref();
        shape.map_or_else(|| CommandLine::new(command), |shape| shape.command_line(command))
    }

    /// The same search with ten times as long, or with no limit if it had none.
    pub(super) fn with_more_time(&self, command: &str, options: &Options) -> CommandLine {
        let longer = |limit: Duration| (10.0 * limit.as_secs_f64()).ceil().max(1.0);
        let time_limit = Some(options.time_limit.map_or(0.0, longer));
        let settings = SearchSettings { time_limit, ..self.settings.clone() };
        self.start_of_line(command).settings(&settings)
    }
}

fn saved_problem(source: &Source) -> Result<Design> {
    let design = load(source, None)?;
    if design.asked().is_some() {
        return Ok(design);
    }
    let cause = design.remarks.warnings.last().filter(|line| line.starts_with("its problem"));
    let cause = cause.map_or("it holds no problem", String::as_str);
    Err(Error::within(
        design.title,
        format!("{cause}; give a file that solve wrote, or give this one as the shape"),
    ))
}

fn start(source: &Source, problem: &Problem) -> Result<Vec<i64>> {
    let design = load(source, None)?;
    let none = || Error::new("it has no numbering; give a die or a saved design");
    let laid = design.die().ok_or_else(none).and_then(|die| Ok(problem.lay(die)?));
    let refuse = |cause| Error::within(format!("cannot start from {}", source.title()), cause);
    Ok(laid.map_err(refuse)?.labels().to_vec())
}
