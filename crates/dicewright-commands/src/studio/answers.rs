//! What the studio's routes send besides a command's report.

use dicewright_core::{Need, Rule, Symbols};
use dicewright_formats::{Design, Remarks};
use dicewright_make::model::Mesh;
use dicewright_search::{GoalResult, Number, Progress};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::limits;
use super::menu::rule_title;
use super::plain::PlainRemarks;
use super::sums::{FamilySums, all_sums};
use crate::builtin;
use crate::certificate::Certified;
use crate::document;
use crate::error::{Error, Result};
use crate::load::{DieRequest, with_fairness};
use crate::report::count::CountReport;
use crate::report::file::FileReport;
use crate::report::solve::SolveReport;
use crate::request::check::{CheckRequest, CompareRequest};
use crate::request::count::CountRequest;
use crate::request::draw::DrawRequest;
use crate::request::model::ModelRequest;
use crate::request::odds::OddsRequest;
use crate::request::rolls::RollsRequest;
use crate::request::set::SetRequest;
use crate::request::solve::SolveRequest;
use crate::request::tilt::TiltRequest;
use crate::style::Appearance;
use crate::text::sensitivity;
use itertools::Itertools;

/// What a route sends back.
pub enum Reply {
    /// JSON on one line, with its line ending.
    Document(String),
    /// The content of a file.
    File(Vec<u8>),
}

impl Reply {
    pub(super) fn of(document: &impl Serialize) -> Self {
        Self::Document(document::json(document))
    }

    /// A report, its remarks in the page's words, and what else the page needs.
    pub(super) fn around(
        report: impl Serialize,
        plain: PlainRemarks,
        more: impl Serialize,
    ) -> Self {
        #[derive(Serialize)]
        struct Around<R, M> {
            report: R,
            #[serde(flatten)]
            more: M,
            plain: PlainRemarks,
        }
        Self::of(&Around { report, more, plain })
    }
}

/// A file, as a design.
pub fn read(request: &DieRequest) -> Result<Reply> {
    let design = with_fairness(request.load()?);
    let plain = PlainRemarks::new(&design.remarks, &[]);
    let Remarks { notes, warnings } = &design.remarks;
    Ok(Reply::of(&json!({
        "design": design,
        // A problem that could not be read is still among the design's fields.
        "has_problem": design.asked().is_some(),
        "notes": notes,
        "warnings": warnings,
        "plain": plain,
    })))
}

pub(super) fn check(request: &CheckRequest) -> Result<Reply> {
    #[derive(Serialize)]
    struct Checked {
        balance: Vec<FamilySums>,
        /// What is known of it, if it is one of the atlas's balanced dice.
        standing: Option<String>,
        /// What a flaw can do to it, in sentences.
        worth: Vec<String>,
        /// The usual rules that it keeps, in words.
        holds: Vec<String>,
    }
    let report = request.run()?;
    let plain = PlainRemarks::new(&report.design.remarks, &[]);
    let die = Some(report.die()).filter(|die| die.has_mean() && die.has(&[Need::Faces]));
    let twin = report.built_in.iter().find(|twin| twin.die.starts_with("balanced-"));
    let standing = twin.and_then(|twin| builtin::named(&twin.die).ok()?).map(|die| die.about);
    let balance = die.map(all_sums).unwrap_or_default();
    let worth = sensitivity::of_one(report.die()).lines().map(Into::into).collect();
    let rules = Rule::of_one_word(&report.die().places().families())
        .chain([Rule::ApartCyclic])
        .collect_vec();
    let kept = rules
        .into_iter()
        .filter(|&rule| report.die().has(rule.needs()) && report.die().holds(rule));
    let holds = kept.map(rule_title).collect();
    Ok(Reply::around(&report, plain, Checked { balance, standing, worth, holds }))
}

pub(super) fn solved(report: &SolveReport) -> Reply {
    let more = json!({ "verdict": report.headline(), "impossible": report.impossible });
    Reply::around(report, PlainRemarks::new(&report.design.remarks, &report.impossible), more)
}

/// The certificate is text, so that the page saves its numbers as they are.
pub(super) fn certified(report: &SolveReport, certified: Certified) -> Result<Reply> {
    let made = match certified {
        Certified::File(made) => *made,
        Certified::Lacking(cause) => {
            return Err(Error::new(format!("there is no certificate, as {cause}")));
        }
    };
    let more = json!({ "certificate": String::from_utf8_lossy(&made.bytes) });
    Ok(Reply::around(report, PlainRemarks::new(&report.design.remarks, &[]), more))
}

pub(super) fn counted(report: &CountReport) -> Reply {
    let plain = PlainRemarks::new(&report.counts.remarks, &[]);
    Reply::around(report, plain, json!({ "verdict": report.counts.verdict() }))
}

/// The document that a search sends each time that it reports.
pub fn progress_line(progress: &Progress) -> String {
    #[derive(Serialize)]
    #[serde(rename_all = "lowercase")]
    enum Line<'a> {
        Progress {
            labels: &'a Option<Vec<i64>>,
            goals: &'a [GoalResult],
            classes: &'a Option<Number>,
            nodes: u64,
            seconds: f64,
        },
    }
    let Progress { labels, goals, classes, nodes, elapsed, .. } = progress;
    let (nodes, seconds) = (*nodes, elapsed.as_secs_f64());
    document::json(&Line::Progress { labels, goals, classes, nodes, seconds })
}

pub(super) fn preview(request: &ModelRequest) -> Result<Reply> {
    let (design, appearance) = request.dressed()?;
    preview_of(design, &appearance)
}

pub(super) fn preview_of(design: Design, appearance: &Appearance) -> Result<Reply> {
    #[derive(Serialize)]
    struct Preview<'a> {
        #[serde(flatten)]
        mesh: &'a Mesh,
        engraved: &'a [bool],
        placement: [[f64; 3]; 4],
        colours: [[u8; 3]; 2],
        design: Design,
    }
    limits::check_preview(design.shape().face_count())?;
    let model = appearance.model(&design, false)?;
    let report = FileReport::of_model(&model, design.remarks.clone());
    let (mesh, engraved, placement) = (model.mesh(), model.engraved(), model.placement());
    let plain = PlainRemarks::new(&report.remarks, &[]);
    let colours = model.colours().map(|colour| colour.0);
    Ok(Reply::around(report, plain, Preview { mesh, engraved, placement, colours, design }))
}

/// A request under the name of its command.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum NamedRequest {
    Check(CheckRequest),
    Compare(CompareRequest),
    Solve(SolveRequest),
    Count(CountRequest),
    Tilt(TiltRequest),
    Rolls(RollsRequest),
    Odds(OddsRequest),
    Draw(DrawRequest),
    Model(ModelRequest),
    Set(SetRequest),
}

/// The command line, with nothing run. A solve is also checked, and its defaults are filled in.
pub(super) fn command(request: &NamedRequest) -> Result<Reply> {
    let line = match request {
        NamedRequest::Solve(request) => {
            let job = request.prepare()?;
            let problem = job.asked().problem();
            return Ok(Reply::of(&json!({
                "command": request.command_line().to_string(),
                "rules": problem.rules(),
                "goals": problem.goals(),
                "labels": problem.labels().values(),
                "symbols": problem.labels().symbols().map(Symbols::words),
                "certifiable": job.certifier().is_ok(),
            })));
        }
        NamedRequest::Check(request) => request.command_line(),
        NamedRequest::Compare(request) => request.command_line(),
        NamedRequest::Count(request) => request.command_line(),
        NamedRequest::Tilt(request) => request.command_line(),
        NamedRequest::Rolls(request) => request.command_line(),
        NamedRequest::Odds(request) => request.command_line(),
        NamedRequest::Draw(request) => request.command_line(),
        NamedRequest::Set(request) => request.command_line(),
        NamedRequest::Model(request) => request.command_line(),
    };
    Ok(Reply::of(&json!({ "command": line.to_string() })))
}
