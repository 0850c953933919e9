//! `tilt`: the best route, or the judgement of a given one.

use dicewright_core::{Die, notation};
use dicewright_make::draw;
use dicewright_search::Options;
use dicewright_search::tilt::{self, Puzzle, Start, Visit};
use serde::{Deserialize, Serialize};

use super::command_line::Words;
use super::search::duration;
use super::{CommandLine, DieRequest, Watch};
use crate::error::{Error, Result};
use crate::report::{FileReport, Made, Subject, TiltReport};

const DEFAULT_SECONDS: f64 = 10.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TiltRequest {
    pub(crate) die: DieRequest,
    /// A list of labels, or `any`.
    pub(crate) visit: Option<String>,
    /// A label.
    pub(crate) start: Option<String>,
    /// A face's name or index.
    pub(crate) start_face: Option<String>,
    #[serde(default)]
    pub(crate) closed: bool,
    pub(crate) cost: Option<String>,
    /// A route to judge, as a list of labels.
    pub(crate) score: Option<String>,
    pub(crate) time_limit: Option<f64>,
}

/// A request that has been read and checked.
pub(crate) struct TiltJob {
    subject: Subject,
    die: Die,
    puzzle: Puzzle,
    score: Option<tilt::Score>,
    options: Options,
}

impl TiltRequest {
    pub(crate) fn prepare(&self) -> Result<TiltJob> {
        let (subject, die) = self.die.die()?;
        let puzzle = self.puzzle(&die)?;
        let route = self.score.as_deref().map(|text| steps("--score", text)).transpose()?;
        let score = route.map(|route| tilt::score(&die, &puzzle, &route)).transpose()?;
        let mut options = Options::default();
        options.time_limit = duration(self.time_limit.unwrap_or(DEFAULT_SECONDS))?;
        Ok(TiltJob { subject, die, puzzle, score, options })
    }

    fn puzzle(&self, die: &Die) -> Result<Puzzle> {
        let mut puzzle = Puzzle::default();
        puzzle.visit = match self.visit.as_deref().map(str::trim) {
            None => Visit::Ascending,
            Some(word) if word.eq_ignore_ascii_case("any") => Visit::Any,
            Some(order) => Visit::Order(route("--visit", order)?),
        };
        puzzle.start = match (&self.start, &self.start_face) {
            (None, None) => None,
            (Some(label), None) => Some(Start::Label(notation::label(label)?)),
            (None, Some(face)) => Some(Start::Face(notation::face(die.shape(), face)?)),
            _ => return Err(Error::new("a route has one start; drop --start or --start-face")),
        };
        puzzle.closed = self.closed;
        puzzle.cost = self.cost.as_deref().map(str::parse).transpose()?.unwrap_or_default();
        Ok(puzzle)
    }

    /// The route of a report, drawn on a net.
    pub(crate) fn picture(report: &TiltReport, format: draw::Format) -> Result<Made> {
        let mut options = draw::Options::default();
        options.route = report.faces.clone().unwrap_or_default();
        Ok(Made {
            bytes: draw::draw(&report.die, &options, format)?,
            report: FileReport::default(),
        })
    }
}

impl TiltJob {
    pub(crate) fn run(self, watch: &Watch) -> Result<TiltReport> {
        let best = tilt::best(&self.die, &self.puzzle, &watch.over(self.options))?;
        Ok(TiltReport::new(self.subject, self.die, self.puzzle, best, self.score))
    }
}

/// A list of labels, which may have the arrows of a report between them.
fn route(flag: &str, text: &str) -> Result<Vec<i64>> {
    let text = text.replace("->", " ").replace(['→', '↓', '↑', '>'], " ");
    notation::route(&text).map_err(|error| Error::within(flag, error))
}

/// A route, which may also be written `1-7-15`. In an order to visit, that could mean a range.
fn steps(flag: &str, text: &str) -> Result<Vec<i64>> {
    let (before, after) = (" ".chars().chain(text.chars()), text.chars().skip(1).chain([' ']));
    let has_range = text.contains("..");
    let spaced = itertools::izip!(before, text.chars(), after).map(|(before, here, after)| {
        let is_minus = !before.is_ascii_digit() && before != '.' && after.is_ascii_digit();
        if here == '–' || (here == '-' && !is_minus && !has_range) { ' ' } else { here }
    });
    route(flag, &spaced.collect::<String>())
}

/// The faces of the route that `draw --route` names.
pub(super) fn faces_to_draw(die: &Die, text: &str) -> Result<Vec<usize>> {
    if text.trim().eq_ignore_ascii_case("best") {
        return Ok(tilt::best(die, &Puzzle::default(), &Options::default())?.faces);
    }
    let score = tilt::score(die, &Puzzle::default(), &steps("--route", text)?)?;
    let Some(step) = score.illegal_step else { return Ok(score.faces.unwrap_or_default()) };
    let (from, to) = (score.route.labels[step - 1], score.route.labels[step]);
    Err(Error::new(format!(
        "--route: step {step} goes from {from} to {to}, which share no edge; list every number that comes to the top"
    )))
}

impl CommandLine for TiltRequest {
    fn write(&self, words: &mut Words) {
        self.die.write(words.word("tilt"));
        words.flag("--visit", &self.visit).flag("--start", &self.start);
        words.flag("--start-face", &self.start_face).switch("--closed", self.closed);
        words.flag("--cost", &self.cost).flag("--score", &self.score);
        words.flag("--time-limit", self.time_limit);
    }
}
