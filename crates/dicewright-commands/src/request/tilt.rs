//! `tilt`: the best route, or the judgement of a given one.

use std::time::Duration;

use dicewright_core::{Die, Need, Setting, notation};
use dicewright_formats::Design;
use dicewright_tilt::{self as tilt, Cost, Puzzle, Start, Visit};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use crate::command_line::CommandLine;
use crate::error::{Error, Result};
use crate::flag::{settings, word};
use crate::load::DieRequest;
use crate::report::tilt::TiltReport;
use crate::watch::{Watch, time_limit};

const DEFAULT_SECONDS: f64 = 10.0;

settings! {
    /// The tilt puzzle, and any route to judge.
    TiltSettings {
        /// The numbers to show, in order, such as 20..1 or 1,5,9; or any (default: ascending)
        visit: Option<String> = Labels("visit", "ORDER"),
        /// Begin on a face with this number
        start: Option<String> = Labels("start", "LABEL"),
        /// Begin on this face, given by its name or else its index from 0
        start_face: Option<String> = Text("start-face", "FACE"),
        /// End on the face where the route began
        closed: bool = Switch("closed"),
        /// What to have fewest of: descents, ascents or tilts; tilts break ties (default: descents)
        #[serde(with = "word")]
        cost: Option<Cost> = Text("cost", "COST"),
        /// Judge this route, a list of the numbers on top, in place of finding the best
        score: Option<String> = Labels("score", "ROUTE"),
        /// Stop with the best so far; 0 is no limit (default: 10)
        time_limit: Option<f64> = Number("time-limit", "SECONDS"),
    }
}

/// Asks for the best way to tip a die through its numbers, or for the judgement of a given way.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TiltRequest {
    /// The die.
    pub die: DieRequest,
    /// The puzzle, and any route to judge.
    #[serde(flatten)]
    pub settings: TiltSettings,
}

/// A [`TiltRequest`] that has been read and checked.
pub struct TiltJob {
    design: Design,
    die: Die,
    puzzle: Puzzle,
    score: Option<tilt::Score>,
    time_limit: Option<Duration>,
}

impl TiltRequest {
    /// A request with the default settings.
    pub fn new(die: DieRequest) -> Self {
        Self { die, settings: TiltSettings::default() }
    }

    /// Reads and checks everything, and searches nothing.
    pub fn prepare(&self) -> Result<TiltJob> {
        let design = self.die.load()?;
        let die = design.numbering()?.clone();
        die.check("tilt", &[Need::Faces, Need::Numbers, Need::Touching])?;
        let puzzle = self.settings.puzzle(&die)?;
        let route = self.settings.score.as_deref().map(steps).transpose()?;
        let score = route.map(|route| tilt::score(&die, &puzzle, &route)).transpose()?;
        let time_limit = time_limit(self.settings.time_limit.unwrap_or(DEFAULT_SECONDS))?;
        Ok(TiltJob { design, die, puzzle, score, time_limit })
    }

    pub(crate) fn command_line(&self) -> CommandLine {
        self.die.command_line("tilt").settings(&self.settings)
    }
}

impl TiltSettings {
    fn puzzle(&self, die: &Die) -> Result<Puzzle> {
        let visit = match self.visit.as_deref().map(str::trim) {
            None => Visit::Ascending,
            Some(word) if word.eq_ignore_ascii_case("any") => Visit::Any,
            Some(order) => Visit::Order(route("the order to visit", order)?),
        };
        let start = match (&self.start, &self.start_face) {
            (None, None) => None,
            (Some(label), None) => Some(Start::Label(notation::label(label)?)),
            (None, Some(face)) => Some(Start::Face(notation::face(die.shape(), face)?)),
            _ => {
                return Err(Error::new(format!(
                    "a route has one start; drop {} or the start face",
                    Setting::Start
                )));
            }
        };
        Ok(Puzzle { visit, start, closed: self.closed, cost: self.cost.unwrap_or_default() })
    }
}

impl TiltJob {
    /// Searches until the proof is done, the time is up or the watch says stop.
    pub fn run(self, watch: &Watch) -> Result<TiltReport> {
        let started = Instant::now();
        let is_late = || self.time_limit.is_some_and(|limit| started.elapsed() >= limit);
        let best = tilt::best(&self.die, &self.puzzle, &|| watch.is_stopped() || is_late())?;
        Ok(TiltReport::new(self.design, self.die, self.puzzle, best, self.score))
    }
}

/// A list of labels, which may have the arrows of a report between them.
fn route(what: &str, text: &str) -> Result<Vec<i64>> {
    let text = text.replace("->", " ").replace(['→', '↓', '↑', '>'], " ");
    notation::route(&text).map_err(|error| Error::within(what, error))
}

/// A route, which may also be written `1-7-15`. In an order to visit, that could mean a range.
fn steps(text: &str) -> Result<Vec<i64>> {
    let (before, after) = (" ".chars().chain(text.chars()), text.chars().skip(1).chain([' ']));
    let has_range = text.contains("..");
    let spaced = itertools::izip!(before, text.chars(), after).map(|(before, here, after)| {
        let is_minus = !before.is_ascii_digit() && before != '.' && after.is_ascii_digit();
        if here == '–' || (here == '-' && !is_minus && !has_range) { ' ' } else { here }
    });
    route("the route", &spaced.collect::<String>())
}

/// The faces of the route that `draw --route` names.
pub(super) fn faces_to_draw(die: &Die, text: &str) -> Result<Vec<usize>> {
    if text.trim().eq_ignore_ascii_case("best") {
        return Ok(tilt::best(die, &Puzzle::default(), &|| false)?.faces);
    }
    let score = tilt::score(die, &Puzzle::default(), &steps(text)?)?;
    let Some(step) = score.illegal_step else { return Ok(score.faces.unwrap_or_default()) };
    let (from, to) = (score.route.labels[step - 1], score.route.labels[step]);
    Err(Error::new(format!(
        "the route's step {step} goes from {from} to {to}, which share no edge; list every number that comes to the top"
    )))
}
