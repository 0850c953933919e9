//! Writing a certificate. `dicewright-verify` reads it with types of its own.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::time::Duration;

use dicewright_core::{
    Family, Goal, GoalResult, Group, Kinds, Place, Problem, Quantity, Rule, Setting, Status,
};
use dicewright_formats::{Design, NEWEST_CERTIFICATE, Remarks, ShapeRecord};
use dicewright_prove::{Advice, prove};
use dicewright_search::{Options, hints, solve};
use dicewright_verify::{MAX_BYTES, Proof};
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};
use web_time::Instant;

use crate::document::json;
use crate::error::{Error, Result};
use crate::report::count::CountReport;
use crate::report::file::Made;
use crate::report::solve::SolveReport;
use crate::watch::Watch;

/// How long a proof may take to find and check, unless the search was given longer.
const USUAL_TIME: Duration = Duration::from_secs(60);

/// About how much of the checker's work one core does in a second.
const WORK_PER_SECOND: u64 = 150_000_000;

/// A check that takes this many seconds is worth a note.
const NOTABLE_SECONDS: u64 = 3;

/// The checker has fewer bounds than the search, so it is seldom quicker than this for each node.
const WORK_PER_NODE: u64 = 4;

/// It gets a line on the progress many times a second.
type Show<'a> = &'a mut dyn FnMut(&str);

/// Users store certificates, so the fields of a version are fixed.
#[derive(Serialize)]
struct Certificate<'a> {
    certificate: u64,
    made_by: &'static str,
    shape: ShapeRecord,
    problem: ProblemRecord<'a>,
    status: Status,
    labels: Option<&'a [i64]>,
    goals: &'a [GoalResult],
    #[serde(skip_serializing_if = "Option::is_none")]
    total: Option<String>,
    work: u64,
    order: &'a [Place],
    symmetries: &'a [Vec<Place>],
    stages: Value,
}

#[derive(Serialize)]
struct ProblemRecord<'a> {
    on: Kinds,
    groups: BTreeMap<Family, &'a [Group]>,
    labels: &'a [i64],
    #[serde(skip_serializing_if = "Option::is_none")]
    spare: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbols: Option<&'a BTreeMap<i64, String>>,
    rules: &'a [Rule],
    goals: &'a [Goal],
    pins: &'a [(Place, i64)],
}

/// Turns the answer of a solve or a count into a file for [`VerifyRequest`](crate::VerifyRequest).
pub struct Certifier {
    options: Options,
    time_limit: Option<Duration>,
}

/// What came of asking for a certificate.
pub enum Certified {
    /// It has been checked once already.
    File(Box<Made>),
    /// Why there is none, as the end of a sentence.
    Lacking(String),
}

impl Certifier {
    /// Refuses a search whose answer the checker does not cover.
    pub(crate) fn new(problem: &Problem, options: &Options, is_endless: bool) -> Result<Self> {
        if options.shard.is_some() {
            return Err(Error::new(
                "one part of a search has no certificate; search the whole problem for one",
            ));
        }
        let is_real = |goal: &&Goal| matches!(goal.quantity(), Quantity::Moment | Quantity::Odds);
        let rules =
            problem.rules().iter().filter(|&&rule| rule == Rule::Moment).map(Rule::to_string);
        let words =
            rules.chain(problem.goals().iter().filter(is_real).map(Goal::to_string)).join(", ");
        if !words.is_empty() {
            return Err(Error::new(format!(
                "a certificate cannot cover {words}, as the checker knows only whole numbers; leave that out, or ask for no certificate"
            )));
        }
        let time_limit = options.time_limit.unwrap_or_default().max(USUAL_TIME);
        Ok(Self { options: options.clone(), time_limit: (!is_endless).then_some(time_limit) })
    }

    /// The certificate of a solve's verdict.
    pub fn of_solve(&self, report: &SolveReport, watch: &Watch, show: Show) -> Result<Certified> {
        self.write(report.design(), None, watch, show)
    }

    /// The certificate of a count's total.
    pub fn of_count(&self, report: &CountReport, watch: &Watch, show: Show) -> Result<Certified> {
        if !report.is_exact() {
            return Ok(Certified::Lacking("the count is not exact".into()));
        }
        // It holds one of the numberings, as a count does not keep any.
        let asked = report.counts.asked.design.clone();
        let options = Options { time_limit: self.time_limit, ..watch.over(&self.options) };
        let solution = solve(asked.problem(), &options)?;
        let solved = SolveReport::new(asked, solution, 0.0, String::new());
        self.write(solved.design(), Some(report.total().to_string()), watch, show)
    }

    fn write(
        &self,
        design: &Design,
        total: Option<String>,
        watch: &Watch,
        show: Show,
    ) -> Result<Certified> {
        let Some(verdict) = design.verdict().filter(|verdict| verdict.status.is_proven()) else {
            return Ok(Certified::Lacking("there is no proof".into()));
        };
        let hints = hints(design.problem(), design.die(), total.is_some());
        let offered = hints.squares.iter().map(|squares| match squares {
            Some(squares) => json!(squares),
            None => json!({ "symmetries": [], "steps": [] }),
        });
        let mut certificate = Certificate {
            certificate: NEWEST_CERTIFICATE,
            made_by: concat!("dicewright ", env!("CARGO_PKG_VERSION")),
            shape: design.shape_record(),
            problem: ProblemRecord::new(design.problem()),
            status: verdict.status,
            labels: design.labels(),
            goals: if design.die().is_some() { &verdict.goals } else { &[] },
            total,
            work: 0,
            order: &hints.order,
            symmetries: &hints.symmetries,
            stages: offered.collect(),
        };
        let indices = |places: &Vec<Place>| places.iter().map(|place| place.0).collect_vec();
        let advice = Advice {
            order: indices(&hints.order),
            symmetries: hints.symmetries.iter().chain(&hints.swaps).map(indices).collect(),
            crowds: hints.crowds.clone(),
        };
        let (started, is_late, show) = (Instant::now(), Cell::new(false), RefCell::new(show));
        let most = self.time_limit.map(|limit| format!(", for up to {:.0} s", limit.as_secs_f64()));
        let progress =
            format!("finding the certificate's proof{}; Ctrl-C stops", most.unwrap_or_default());
        let keep_going = |work_left: u64| {
            show.borrow_mut()(&progress);
            let end = started.elapsed() + Duration::from_secs(work_left / WORK_PER_SECOND);
            is_late.set(self.time_limit.is_some_and(|limit| end >= limit));
            !is_late.get() && !watch.is_stopped()
        };
        if !hints.squares.is_empty()
            && !keep_going(verdict.stats.nodes.saturating_mul(WORK_PER_NODE))
        {
            return Ok(self.too_long(watch, is_late.get()));
        }
        let proofs =
            prove(json(&certificate).as_bytes(), &advice, &keep_going).map_err(|cause| {
                Error::within(
                    "the checker disputes the search's answer, which is a fault in dicewright",
                    cause,
                )
            })?;
        let Some(proofs) = proofs else { return Ok(self.too_long(watch, is_late.get())) };

        (certificate.stages, certificate.work) = (json!(proofs.stages), proofs.work);
        if proofs.stages.iter().all(|proof| matches!(proof, Proof::Steps(_))) {
            (certificate.order, certificate.symmetries) = (&[], &[]);
        }
        let (text, mut remarks) = (json(&certificate), Remarks::default());
        if text.len() > MAX_BYTES {
            return Ok(self.too_long(watch, false));
        }
        let seconds = Some(proofs.work / WORK_PER_SECOND).filter(|&s| s >= NOTABLE_SECONDS);
        remarks
            .notes
            .extend(seconds.map(|seconds| format!("verify will take roughly {seconds} s")));
        Ok(Certified::File(Box::new(Made::new(text, remarks))))
    }

    fn too_long(&self, watch: &Watch, is_late: bool) -> Certified {
        let other_way = "solve -o FILE.mzn writes the problem for a MiniZinc solver, which can also list its numberings";
        Certified::Lacking(match self.time_limit.filter(|_| is_late) {
            _ if watch.is_stopped() => "it was stopped".into(),
            Some(limit) => format!(
                "its proof would take over {:.0} s to find and check; {} 0 allows any time, and {other_way}",
                limit.as_secs_f64(),
                Setting::TimeLimit
            ),
            None => format!("its proof is too long for a file; {other_way}"),
        })
    }
}

impl<'a> ProblemRecord<'a> {
    fn new(problem: &'a Problem) -> Self {
        let listed =
            problem.families().into_iter().filter(|family| !family.follows_from_contacts());
        Self {
            on: problem.places().on(),
            groups: listed.map(|family| (family, problem.places().groups(family))).collect(),
            labels: problem.labels().values(),
            spare: Some(problem.spare()).filter(|&spare| spare > 0),
            symbols: problem.labels().symbols().map(|symbols| symbols.words()),
            rules: problem.rules(),
            goals: problem.goals(),
            pins: problem.pins(),
        }
    }
}
