//! `merge`: the answer of one whole search, from the results of its shards.

use std::collections::BTreeMap;

use dicewright_formats::Design;
use dicewright_search::{Part, merge_counts, merge_lists, merge_solutions};
use itertools::Itertools;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::count::{CountJob, Work};
use crate::error::{Error, Result};
use crate::report::count::Listing;
use crate::report::solve::SolveReport;
use crate::report::tolerance;
use crate::source::Source;

/// Asks for the answer of a search that was split into shards.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct MergeRequest {
    /// The document of every shard.
    pub files: Vec<Source>,
}

/// What the shards were parts of.
pub enum Merged {
    /// A solve.
    Solve(Box<SolveReport>),
    /// A count, which has only to be run or written.
    Count(Box<CountJob>),
}

/// What `solve` or `count` stores with `--shard`.
struct Stored {
    design: Design,
    part: Part,
    is_count: bool,
    numberings: Option<Vec<Vec<i64>>>,
    limit: Option<u64>,
    stopped: bool,
    unsettled: bool,
}

impl MergeRequest {
    /// A request to join these files.
    pub fn new(files: Vec<Source>) -> Self {
        Self { files }
    }

    /// Joins the parts.
    pub fn run(&self) -> Result<Merged> {
        let stored: Vec<Stored> = self.files.iter().map(read).try_collect()?;
        let asked = self.asked(&stored)?;
        let problem = asked.problem();
        let parts = stored.iter().map(|file| file.part.clone()).collect_vec();
        let retry = retry(&stored);
        if !stored[0].is_count {
            let solution = merge_solutions(problem, &parts)?;
            let verdicts = stored.iter().filter_map(|file| file.design.verdict());
            let seconds = verdicts.map(|verdict| verdict.stats.seconds).sum();
            return Ok(Merged::Solve(SolveReport::new(asked, solution, seconds, retry).into()));
        }
        let count = merge_counts(problem, &parts)?;
        // Past the shortest limit, some part's numberings would be missing from the order.
        let limit = stored.iter().filter_map(|file| file.limit).min();
        let stopped = stored.iter().any(|file| file.stopped);
        let ran_its_course = stored.iter().all(|file| file.unsettled || file.part.is_finished());
        let lists: Option<Vec<_>> = stored.into_iter().map(|file| file.numberings).collect();
        let mut listing = lists.is_some().then(|| Listing::new(problem, limit));
        listing.iter_mut().for_each(|listing| listing.stopped = stopped);
        let all = lists.map(|lists| merge_lists(problem, &parts, lists)).transpose()?;
        let work = Work::Merged {
            count: count.into(),
            numberings: all.unwrap_or_default(),
            ran_its_course,
        };
        Ok(Merged::Count(CountJob { asked, listing, work, retry, keeps_list: false }.into()))
    }

    /// The problem that all the files share.
    fn asked(&self, stored: &[Stored]) -> Result<Design> {
        let (Some(first), Some(source)) = (stored.first(), self.files.first()) else {
            return Err(Error::new("there is nothing to merge; give the result of every shard"));
        };
        for (other, other_source) in stored.iter().zip(&self.files) {
            let difference = if other.design.shape_record() != first.design.shape_record() {
                "is of another shape"
            } else if !other.design.problem().asks_the_same(first.design.problem()) {
                "is of another problem"
            } else if other.numberings.is_some() != first.numberings.is_some() {
                "comes from another command, with or without --list,"
            } else {
                continue;
            };
            let (first, other) = (source.title(), other_source.title());
            return Err(Error::new(format!(
                "{other} {difference} than {first}; merge the parts of one run"
            )));
        }
        let (problem, seed) = (first.design.problem(), first.design.seed().unwrap_or_default());
        let mut asked = first.design.clone().asking(problem.clone(), seed);
        asked.remarks.notes = tolerance::notes(problem);
        Ok(asked)
    }
}

fn read(source: &Source) -> Result<Stored> {
    let text = source.text()?;
    let refuse = |cause: &str| Err(Error::within(source.title(), cause));
    if text.trim().is_empty() {
        return refuse("the file is empty; run that part again");
    }
    if !text.trim_start().starts_with('{') {
        return refuse("the file is not JSON; run each part with --shard I/N and --json");
    }
    let stored = || -> Result<_, dicewright_formats::Error> {
        let design = Design::from_json(&text)?;
        let Some(part) = design.field("part")? else { return Ok(None) };
        let is_set = |name| design.field(name).map(Option::unwrap_or_default);
        Ok(Some(Stored {
            is_count: design.field::<IgnoredAny>("total")?.is_some(),
            numberings: design.field("numberings")?,
            limit: design.field("limit")?,
            stopped: is_set("stopped")?,
            unsettled: is_set("unsettled")?,
            part,
            design,
        }))
    };
    let not_a_part = "the file is not the result of a shard; run each part with --shard I/N";
    match stored() {
        Ok(Some(stored)) if stored.design.asked().is_some() => Ok(stored),
        Ok(Some(_)) => {
            refuse("the file is damaged (its problem cannot be read); run that part again")
        }
        Ok(None) => refuse(not_a_part),
        Err(dicewright_formats::Error::Design(cause)) => {
            // The document of a plain count is whole JSON, and no design.
            let fields = serde_json::from_str::<BTreeMap<String, IgnoredAny>>(&text);
            match fields.is_ok_and(|fields| !fields.contains_key("part")) {
                true => refuse(not_a_part),
                false => refuse(&format!("the file is damaged ({cause}); run that part again")),
            }
        }
        Err(error) => refuse(&error.to_string()),
    }
}

fn retry(stored: &[Stored]) -> String {
    const MOST_NAMED: usize = 8;
    let unfinished = stored.iter().filter(|file| file.stopped || !file.part.is_finished());
    let shards = unfinished.map(|file| file.part.shard()).sorted_by_key(|shard| shard.index());
    let more = match shards.len().saturating_sub(MOST_NAMED) {
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    let flags = shards.take(MOST_NAMED).map(|shard| format!("--shard {shard}")).join(", ");
    format!("run {flags}{more} again with --time-limit 0, then merge again")
}
