//! The report of `tilt`.

use dicewright_core::Die;
use dicewright_formats::{Design, Remarks};
use dicewright_make::draw;
use dicewright_tilt::{Best, Puzzle, Route, Score};
use serde::Serialize;

use super::file::Made;
use crate::document::Outcome;
use crate::error::Result;

/// The route that was given to be judged, if there was one, and otherwise the best.
#[derive(Clone, Debug, Serialize)]
pub struct TiltReport {
    pub(crate) route: Vec<i64>,
    #[serde(flatten)]
    pub(crate) counts: TiltCounts,
    /// `None` for an illegal route.
    pub(crate) faces: Option<Vec<usize>>,
    #[serde(flatten)]
    pub(crate) verdict: Verdict,
    #[serde(flatten)]
    pub(crate) remarks: Remarks,
    /// The places in `route` where a wanted number is reached.
    #[serde(skip)]
    pub(crate) stops: Vec<usize>,
    #[serde(skip)]
    pub(crate) title: String,
    #[serde(skip)]
    pub(crate) die: Die,
    #[serde(skip)]
    pub(crate) puzzle: Puzzle,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct TiltCounts {
    pub(crate) descents: usize,
    pub(crate) ascents: usize,
    pub(crate) tilts: usize,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Verdict {
    Found(Proof),
    Judged(Judgement),
}

/// What is known about the best route.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Proof {
    pub(crate) proven: bool,
    pub(crate) best_routes: String,
    pub(crate) best_routes_exact: bool,
    #[serde(skip)]
    pub(crate) stopped: bool,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Judgement {
    pub(crate) legal: bool,
    pub(crate) complete: bool,
    /// Counted from 1.
    pub(crate) first_illegal_step: Option<usize>,
    pub(crate) first_missed: Option<i64>,
    pub(crate) best: Rival,
    #[serde(skip)]
    pub(crate) starts_well: bool,
    #[serde(skip)]
    pub(crate) ends_well: bool,
}

/// The best route, for a given one to be measured against.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Rival {
    #[serde(flatten)]
    pub(crate) counts: TiltCounts,
    pub(crate) proven: bool,
}

impl TiltReport {
    pub(crate) fn new(
        design: Design,
        die: Die,
        puzzle: Puzzle,
        best: Best,
        score: Option<Score>,
    ) -> Self {
        let (verdict, route, faces) = match score {
            Some(score) => {
                (Verdict::Judged(Judgement::new(&score, &best)), score.route, score.faces)
            }
            None => {
                let Best { proven, count, count_is_exact, stopped, .. } = best;
                let proof = Proof {
                    proven,
                    best_routes: count.to_string(),
                    best_routes_exact: count_is_exact,
                    stopped,
                };
                (Verdict::Found(proof), best.route, Some(best.faces))
            }
        };
        let (counts, title, remarks) = (TiltCounts::of(&route), design.title, design.remarks);
        let Route { labels: route, stops, .. } = route;
        Self { route, counts, faces, verdict, remarks, stops, title, die, puzzle }
    }

    /// The numbers on top, one after another.
    pub fn route(&self) -> &[i64] {
        &self.route
    }

    /// The route drawn on a net, or `None` if it is illegal.
    pub fn picture(&self, format: draw::Format) -> Result<Option<Made>> {
        let Some(faces) = &self.faces else { return Ok(None) };
        let mut options = draw::Options::default();
        options.route = faces.clone();
        Ok(Some(Made::new(draw::draw(&self.die, &options, format)?, Remarks::default())))
    }

    /// What kind of answer it is.
    pub fn outcome(&self) -> Outcome {
        if self.faces.is_some() { Outcome::Answer } else { Outcome::ProvenNo }
    }
}

impl TiltCounts {
    fn of(route: &Route) -> Self {
        Self { descents: route.descents(), ascents: route.ascents(), tilts: route.tilts() }
    }
}

impl Judgement {
    fn new(score: &Score, best: &Best) -> Self {
        Self {
            legal: score.illegal_step.is_none(),
            complete: score.is_complete(),
            first_illegal_step: score.illegal_step,
            first_missed: score.missed,
            best: Rival { counts: TiltCounts::of(&best.route), proven: best.proven },
            starts_well: score.starts_well,
            ends_well: score.ends_well,
        }
    }
}
