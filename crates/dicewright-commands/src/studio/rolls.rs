//! Recorded rolls as the page shows them: in words, as bars, and as colours on the die.

use dicewright_chance::estimate::{Chance, luck};
use dicewright_core::Setting;
use dicewright_make::ColourScale;
use itertools::Itertools;
use serde_json::json;

use super::answers::Reply;
use super::plain::PlainRemarks;
use super::sums::ink;
use crate::error::{Error, Result};
use crate::report::rolls::Found;
use crate::request::rolls::RollsRequest;

/// How many standard deviations from fair a count is at each end of the scale.
const DEEPEST: f64 = 4.0;

pub(super) fn test(request: &RollsRequest) -> Result<Reply> {
    let report = match request.run()?.found {
        Found::One(report) => report,
        Found::Several(all) => {
            return Err(Error::new(format!(
                "the page shows one die at a time; choose a {}, keep one die's rolls, or use the command line. {}",
                Setting::Column,
                all.headline()
            )));
        }
    };
    let scale = ColourScale::reaching(DEEPEST);
    let paint = |Chance { chance, fair, .. }: Chance| {
        let deviations = (chance - fair) / (fair * (1.0 - fair) / report.rolls as f64).sqrt();
        let fill = scale.colour(deviations);
        let luck = luck(fair, report.rolls, report.numbers.len());
        json!({ "fill": fill.to_string(), "ink": ink(fill).to_string(), "luck": luck })
    };
    let colours = report.numbers.iter().map(|number| paint(number.seen)).collect_vec();
    let effects = report.effects().lines().map(Into::into).collect();
    let lines = [report.meaning(), effects, report.terms()].concat();
    let more = json!({ "verdict": report.headline(), "lines": lines, "colours": colours });
    Ok(Reply::around(&report, PlainRemarks::new(&report.remarks, &[]), more))
}
