//! Recorded rolls as the page shows them: in words, as bars, and as colours on the die.

use dicewright_chance::estimate::{Chance, luck};
use dicewright_core::Setting;
use dicewright_formats::Rolled;
use dicewright_make::ColourScale;
use itertools::Itertools;
use serde_json::json;

use super::answers::Reply;
use super::plain::PlainRemarks;
use super::sums::ink;
use crate::error::{Error, Result};
use crate::report::rolls::{DieRolls, Found};
use crate::request::rolls::RollsRequest;
use crate::source::Source;

/// How many standard deviations from fair a count is at each end of the scale.
const DEEPEST: f64 = 4.0;

/// The page keeps its rolls in the browser's storage, which is small.
const LONGEST_LOG: usize = 30_000;

pub(super) fn test(request: &RollsRequest) -> Result<Reply> {
    let report = match request.run()?.found {
        Found::One(report) => report,
        Found::Several(all) => {
            let names = all.dice.iter().map(|die| &die.name).join(", ");
            return Err(Error::new(format!(
                "these are the rolls of several dice: {names}; split them, or choose a {}",
                Setting::Column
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
    let (size, interval) = report.bias();
    let more = json!({
        "verdict": report.headline(),
        "lines": lines,
        "colours": colours,
        "bias": { "size": size, "interval": interval },
        "working": report.working_as_csv(),
        "takes_taps": takes_taps(request, &report),
    });
    Ok(Reply::around(&report, PlainRemarks::new(&report.remarks, &[]), more))
}

/// Whether a line added at the end of the file reads as one more roll, and changes nothing else.
fn takes_taps(request: &RollsRequest, report: &DieRolls) -> bool {
    let longer = |text: String| {
        let text = format!("{}\n{}\n", text.trim_end(), report.word(report.numbers[0].number));
        RollsRequest { rolls: Source::file("rolls", text), ..request.clone() }.run()
    };
    let counts = |die: &DieRolls| die.numbers.iter().map(|number| number.seen.count).collect_vec();
    let mut expected = counts(report);
    expected[0] += 1;
    let found = request.rolls.text().and_then(longer).map(|report| report.found);
    matches!(found, Ok(Found::One(die)) if counts(&die) == expected)
}

/// Each die of a file of any kind, with its rolls as plain text: a log if that is short enough.
pub(super) fn split(request: &RollsRequest) -> Result<Reply> {
    let (die, rolls, _) = request.read()?;
    let words = die.tests.fair().iter().map(|&(label, _)| {
        die.labels.as_ref().map_or_else(|| label.to_string(), |labels| labels.word(label))
    });
    let words = words.collect_vec();
    let entry = |rolled: &Rolled| {
        let text = match rolled.order.as_ref().filter(|log| log.len() <= LONGEST_LOG) {
            Some(log) => format!(
                "roll\n{}\n",
                log.iter().map(|&place| &words[usize::from(place)]).join("\n")
            ),
            None => {
                let rows = words
                    .iter()
                    .zip(&rolled.counts)
                    .map(|(word, count)| format!("{word},{count}\n"));
                format!("face,count\n{}", rows.format(""))
            }
        };
        json!({ "name": rolled.name, "text": text })
    };
    Ok(Reply::of(&json!({ "dice": rolls.dice.iter().map(entry).collect_vec() })))
}
