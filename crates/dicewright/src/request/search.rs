//! The problem, and the way to search it, that `solve` and `count` share.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use dicewright_core::{Die, Goal, Problem, Shape, notation};
use dicewright_search::{Options, Progress};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::command_line::Words;
use super::{DieRequest, Source};
use crate::error::{Error, Result};
use crate::report::Question;

/// A longer time limit, over thirty years, is the same as none.
const LONGEST_LIMIT: f64 = 1e9;

/// Whatever is left out takes the command's default.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SearchRequest {
    pub(crate) shape: DieRequest,
    pub(crate) require: Option<String>,
    #[serde(default)]
    pub(crate) goals: Vec<String>,
    pub(crate) labels: Option<String>,
    #[serde(default)]
    pub(crate) pins: Vec<String>,
    /// Seconds; 0 is no limit.
    pub(crate) time_limit: Option<f64>,
    pub(crate) threads: Option<usize>,
    pub(crate) seed: Option<u64>,
    pub(crate) shard: Option<String>,
    pub(crate) start: Option<Source>,
}

pub(crate) type Listener = Arc<dyn Fn(&Progress) + Send + Sync>;

/// How a front end follows a search, and ends it.
#[derive(Clone, Default)]
pub(crate) struct Watch {
    pub(crate) stop: Arc<AtomicBool>,
    pub(crate) progress: Option<Listener>,
}

impl Watch {
    pub(super) fn over(&self, mut options: Options) -> Options {
        (options.stop, options.progress) = (Some(self.stop.clone()), self.progress.clone());
        options
    }
}

impl SearchRequest {
    /// Reads and checks everything, so that no bad input is found after a long search.
    pub(super) fn prepare(&self, goals: &[Goal], time_limit: f64) -> Result<(Question, Options)> {
        let mut subject = self.shape.shape()?;
        let problem = self.problem(subject.shape.clone(), goals)?;
        let own_labels =
            subject.labels.take().map(|labels| labels.into_iter().sorted().collect_vec());
        if self.labels.is_none() && own_labels.is_some_and(|own| own != problem.labels().values()) {
            subject.remarks.notes.push(format!(
                "only the shape of {} is used; give --labels for labels other than 1 to {}",
                subject.title,
                subject.shape.face_count()
            ));
        }
        let mut options = Options::default();
        options.shard = self.shard.as_deref().map(str::parse).transpose()?;
        // A shard that stops early spoils the proof, so it stops only when it is told to.
        let time_limit = if options.shard.is_some() { 0.0 } else { time_limit };
        options.time_limit = duration(self.time_limit.unwrap_or(time_limit))?;
        options.threads = self.threads.unwrap_or(options.threads);
        options.seed = self.seed.unwrap_or(options.seed);
        options.start = self.start.as_ref().map(|die| start(die, &problem)).transpose()?;
        Ok((Question { subject, problem, seed: options.seed }, options))
    }

    fn problem(&self, shape: Shape, default_goals: &[Goal]) -> Result<Problem> {
        let mut problem = match &self.labels {
            Some(labels) => {
                let labels = notation::labels(labels).map_err(|e| Error::within("--labels", e))?;
                Problem::with_labels(shape, labels)?
            }
            None => Problem::new(shape),
        };
        if let Some(rules) = &self.require {
            problem = problem.require(&notation::rules(rules)?)?;
        }
        problem = match self.goals.is_empty() {
            true => problem.minimise(default_goals)?,
            false => problem.minimise(&notation::goals(&self.goals.join(","))?)?,
        };
        for pin in self.pins.iter().flat_map(|pins| split_pins(pins)) {
            let (face, label) = notation::pin(problem.shape(), pin)?;
            problem = problem.pin(face, label)?;
        }
        Ok(problem)
    }

    /// The same search with ten times as long, or with no limit if it had none.
    pub(super) fn with_more_time(&self, options: &Options) -> Self {
        let longer = |limit: Duration| (10.0 * limit.as_secs_f64()).ceil().max(1.0);
        Self { time_limit: Some(options.time_limit.map_or(0.0, longer)), ..self.clone() }
    }

    pub(super) fn write(&self, words: &mut Words) {
        self.shape.write(words);
        words.flag("--labels", &self.labels).flag("--require", &self.require);
        words.flag("--goal", &self.goals).flag("--pin", &self.pins);
        words.flag("--start", &self.start).flag("--shard", &self.shard);
        words.flag("--seed", self.seed).flag("--threads", self.threads);
        words.flag("--time-limit", self.time_limit);
    }
}

/// A time limit in seconds, of which 0 is none.
pub(super) fn duration(seconds: f64) -> Result<Option<Duration>> {
    if seconds.is_nan() || seconds < 0.0 {
        return Err(Error::new(format!(
            "--time-limit {seconds} is not a length of time; give seconds, or 0 for no limit"
        )));
    }
    Ok((seconds > 0.0 && seconds < LONGEST_LIMIT).then(|| Duration::from_secs_f64(seconds)))
}

/// One pin, or several in a list. A single pin is left whole, as a face's name may hold a comma.
fn split_pins(text: &str) -> Vec<&str> {
    let is_separator = |c: char| c == ',' || c == ';';
    match text.matches('=').count() {
        0 | 1 => vec![text.trim().trim_matches(is_separator)],
        _ if text.contains(is_separator) => {
            text.split(is_separator).filter(|pin| !pin.trim().is_empty()).collect()
        }
        _ => text.split_whitespace().collect(),
    }
}

/// The best way to lay a die on the problem's shape, whose faces may be in another order.
fn start(source: &Source, problem: &Problem) -> Result<Vec<i64>> {
    let refuse =
        |cause: String| Error::new(format!("cannot start from {}: {cause}", source.title()));
    let Ok(die) = source.load(None)?.die() else {
        return Err(refuse("it has no numbering; give a die or a saved design".into()));
    };
    let laid = problem.shape().maps_onto(die.shape()).into_iter().map(|map| {
        problem.admit((0..die.labels().len()).map(|face| die.labels()[map.face(face)]).collect())
    });
    let (admitted, faults): (Vec<Die>, Vec<_>) = laid.partition_result();
    let scores = |die: &Die| problem.goals().iter().map(|&goal| die.ticks(goal)).collect_vec();
    match (admitted.into_iter().min_by_key(scores), faults.first()) {
        (Some(die), _) => Ok(die.labels().to_vec()),
        (None, Some(fault)) => {
            Err(refuse(format!("{fault}; give the same --labels, --require and --pin as it had")))
        }
        (None, None) => Err(refuse(format!(
            "its shape is {}, not {}; give a die of the same shape",
            die.shape().name(),
            problem.shape().name()
        ))),
    }
}
