//! `rolls`: whether recorded rolls show a die to be biased.

use dicewright_chance::bias::{Tests, USUAL_ALPHA};
use dicewright_core::{Labels, Setting};
use dicewright_formats::{Grouping, Outcomes, Rolls, RollsOptions, read_rolls};
use dicewright_make::draw::Paper;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::command_line::CommandLine;
use crate::error::{Error, Result};
use crate::flag::{settings, word};
use crate::load::DieRequest;
use crate::pool::{Kind, PoolRequest, Rolled, Scores};
use crate::report::rolls::{RollsReport, Tested};
use crate::source::Source;

/// The chi-square distribution is no guide further into its tail than this.
const LEAST_ALPHA: f64 = 1e-6;

settings! {
    /// How a file of rolls is read, tested and drawn.
    RollsSettings {
        /// The column of rolls, or of a tally's counts: its title, or its place from 1
        column: Option<String> = Text("column", "NAME"),
        /// The column that tells dice or players apart: its title, or its place from 1
        by: Option<String> = Text("by", "COLUMN"),
        /// Test each column alone, or each row of a tally that runs across
        each: bool = Switch("each"),
        /// Take all the rolls as one die's
        pool: bool = Switch("pool"),
        /// Take the file as just the counts, in the order of the numbers
        counts: bool = Switch("counts"),
        /// What each symbol adds to a pool's total, as in sword=1,shield=-1
        score: Option<String> = Words("score", "SCORES"),
        /// Use the die's labels but not its layout, for a die that may be laid out otherwise
        any_layout: bool = Switch("any-layout"),
        /// The share of fair dice that may be called biased (default: 0.05)
        alpha: Option<f64> = Number("alpha", "X") within [LEAST_ALPHA, 0.5],
        /// Give a verdict that may be looked at after every roll
        ongoing: bool = Switch("ongoing"),
        /// The heading of a chart or a handout
        title: Option<String> = Text("title", "TEXT"),
        /// The paper of a handout: a4 or letter (default: a4)
        #[serde(with = "word")]
        paper: Option<Paper> = Text("paper", "PAPER") among [Paper::ALL],
    }
}

impl RollsSettings {
    fn options(&self) -> Result<RollsOptions> {
        let grouping = match (&self.by, self.each, self.pool) {
            (None, false, false) => Grouping::Unsaid,
            (Some(column), false, false) => Grouping::By(column.clone()),
            (None, true, false) => Grouping::Each,
            (None, false, true) => Grouping::Pool,
            _ => {
                let (by, each, pool) = (Setting::By, Setting::Each, Setting::Pool);
                return Err(Error::new(format!("give only one of {by}, {each} and {pool}")));
            }
        };
        Ok(RollsOptions { column: self.column.clone(), grouping, is_counts: self.counts })
    }
}

/// Asks whether recorded rolls show a die to be biased.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct RollsRequest {
    /// The die. A bare shape, `coin` or any `dN` is taken to have 1 to N, in a layout that is not known.
    /// A name may also be a pool such as `3d6`, of which each roll is a total.
    pub die: DieRequest,
    /// How many of the die each roll is the total of; one if this is not given.
    #[serde(default)]
    pub times: Option<usize>,
    /// The file of rolls: a log or a tally.
    pub rolls: Source,
    /// How it is read.
    #[serde(flatten)]
    pub settings: RollsSettings,
}

impl RollsRequest {
    /// A request that finds the column by itself.
    pub fn new(die: DieRequest, rolls: Source) -> Self {
        Self { die, times: None, rolls, settings: RollsSettings::default() }
    }

    /// Tests the rolls.
    pub fn run(&self) -> Result<RollsReport> {
        let (die, rolls, is_split) = self.read()?;
        Ok(RollsReport::new(die, rolls, is_split, self.settings.clone()))
    }

    /// What is tested, its rolls, and whether the user asked for the dice apart.
    pub(crate) fn read(&self) -> Result<(Tested, Rolls, bool)> {
        if [&self.die.source, &self.rolls].iter().all(|source| source.to_string() == "-") {
            return Err(Error::new("only one of the die and the rolls can be standard input"));
        }
        let alpha = self.settings.alpha.unwrap_or(USUAL_ALPHA);
        if !(LEAST_ALPHA..=0.5).contains(&alpha) {
            let flag = Setting::Alpha;
            return Err(Error::new(format!(
                "{flag} {alpha} is out of range; give a share from {LEAST_ALPHA} to 0.5, such as 0.05"
            )));
        }
        let (options, bytes, mut pool) =
            (self.settings.options()?, self.rolls.content()?, self.pool().read()?);
        if let Kind::Die { layout, .. } = &mut pool.kind {
            layout.take_if(|_| self.settings.any_layout);
        }
        let read = |outcomes: Outcomes| {
            read_rolls(&bytes, &outcomes, &options)
                .map_err(|e| Error::within(self.rolls.title(), e))
        };
        let (labels, tests, mut rolls) = match &pool.kind {
            Kind::Die { labels, layout, is_numbered }
                if pool.times == 1 && self.settings.score.is_none() =>
            {
                check_varies(&pool, labels.values().iter().dedup().count(), "face")?;
                let (labels, rolls) = read_faces(labels, *is_numbered, read)?;
                let tests = layout
                    .as_ref()
                    .map_or_else(|| Tests::without_layout(labels.values()), Tests::new);
                (Some(labels), tests, rolls)
            }
            _ => {
                let scores =
                    Scores::read(self.settings.score.as_deref(), std::slice::from_ref(&pool))?;
                let odds = pool.odds(|word| scores.of(word))?;
                let totals = odds.chances().iter().map(|outcome| outcome.0).collect_vec();
                check_varies(&pool, totals.len(), "total")?;
                (None, Tests::of_totals(odds), read(Outcomes::of_totals(&pool.name, &totals))?)
            }
        };
        rolls
            .notes
            .extend((pool.name == "coin" && labels.is_some()).then(|| "heads counts as 1".into()));
        let tests = tests.among(rolls.dice.len(), alpha);
        let tests = if self.settings.ongoing { tests.ongoing() } else { tests };
        let layout = match pool.kind {
            Kind::Die { layout, .. } => layout.filter(|_| labels.is_some()),
            Kind::Notation(_) => None,
        };
        let die = Tested { name: pool.name, labels, layout, tests, alpha, remarks: pool.remarks };
        let is_split = matches!(options.grouping, Grouping::By(_) | Grouping::Each);
        Ok((die, rolls, is_split))
    }

    fn pool(&self) -> PoolRequest {
        PoolRequest { die: self.die.clone(), times: self.times }
    }

    pub(crate) fn command_line(&self) -> CommandLine {
        let die = DieRequest { source: Source::name(self.pool().word()), ..self.die.clone() };
        die.command_line("rolls").word(&self.rolls).settings(&self.settings)
    }
}

fn check_varies(pool: &Rolled, outcomes: usize, noun: &str) -> Result<()> {
    let remedy = match pool.words() {
        _ if outcomes > 1 => return Ok(()),
        Some(_) if noun == "total" => format!("; say what its symbols add with {}", Setting::Score),
        _ => String::new(),
    };
    Err(Error::new(format!(
        "every {noun} of {} is alike, so rolls can show no bias{remedy}",
        pool.name
    )))
}

/// The rolls of one die, and its labels: the usual ones, or the others that its rolls call for.
fn read_faces(
    labels: &Labels,
    is_numbered: bool,
    read: impl Fn(Outcomes) -> Result<Rolls>,
) -> Result<(Labels, Rolls)> {
    let read = |labels: Labels| {
        let faces = labels.values().iter().map(|&label| labels.word(label)).collect_vec();
        read(Outcomes::new(&faces)).map(|rolls| (labels, rolls))
    };
    read(labels.clone()).or_else(|error| {
        let other = other_numbering(labels.values().len()).filter(|_| !is_numbered);
        let other = other
            .and_then(|(numbers, range)| Some((read(Labels::new(numbers).ok()?).ok()?, range)));
        let ((labels, mut rolls), range) = other.ok_or(error)?;
        rolls.notes.push(format!("the die was taken to be numbered {range}"));
        Ok((labels, rolls))
    })
}

/// How else a die with so many faces is commonly numbered.
fn other_numbering(faces: usize) -> Option<(Vec<i64>, &'static str)> {
    match faces {
        2 => Some((vec![0, 1], "0 and 1")),
        10 => Some(((0..100).step_by(10).collect(), "00 to 90")),
        _ => None,
    }
}
