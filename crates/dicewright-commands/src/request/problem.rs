//! The problem that some settings ask, over any saved one and the defaults.

use dicewright_core::{Goal, Labels, Need, Places, Problem, Quantity, Setting, notation};
use dicewright_formats::Design;
use itertools::Itertools;

use super::search::SearchSettings;
use crate::error::{Error, Result};
use crate::load::{labels, with_groups};

/// `given` has the shape, and takes any notes.
pub(super) fn pose(
    settings: &SearchSettings,
    given: &mut Design,
    saved: Option<&Problem>,
    has_default_goals: bool,
) -> Result<Problem> {
    let on = settings.on.or(saved.map(|saved| saved.places().on())).unwrap_or_default();
    let mut places = Places::new(given.shape().clone(), on)?;
    // Saved groups and pins name their places by index.
    let in_step = saved.filter(|saved| {
        let (old, new) = (saved.places(), &places);
        (old.on(), old.count(), old.shape().faces()) == (new.on(), new.count(), new.shape().faces())
    });
    for (saved, family) in in_step.iter().flat_map(|saved| {
        saved.places().own_families().into_iter().map(move |family| (saved.places(), family))
    }) {
        let groups = saved.groups(family).iter().map(|group| group.members.clone());
        places = places.with_family(family, groups.collect())?;
    }
    let places = with_groups(places, settings.groups.as_ref(), &mut given.remarks)?;
    let own = places.own_families();

    let mut problem = with_labels(Problem::new(places), settings, saved)?;
    let is_die = problem.is_plain_die() && !settings.spare;
    let rules = match (&settings.require, saved) {
        (Some(rules), _) => notation::rules(rules, &own)?,
        (None, Some(saved)) => saved.rules().into(),
        (None, None) if is_die => problem.rules().into(),
        (None, None) => Vec::new(),
    };
    let goals = match (&settings.goals[..], saved) {
        ([_, ..], _) => notation::goals(&settings.goals.join(","), &own)?,
        ([], Some(saved)) => saved.goals().into(),
        ([], None) if has_default_goals && is_die => {
            let applies =
                |goal: &Goal| goal.families().all(|f| !problem.places().groups(f).is_empty());
            Problem::DEFAULT_GOALS.iter().copied().filter(applies).collect()
        }
        ([], None) if has_default_goals && !problem.has(&[Need::Numbers]) => {
            vec![Goal::new(problem.places().contacts(), Quantity::Clashes)]
        }
        ([], None) => Vec::new(),
    };
    problem = problem.require(&rules)?.minimise(&goals)?;

    let pins = settings.pins.iter().flat_map(|pins| split_pins(pins));
    let (none, pins): (Vec<_>, Vec<_>) =
        pins.partition(|pin| pin.trim().eq_ignore_ascii_case("none"));
    for pin in pins {
        let (place, label) = notation::pin(&problem, pin)?;
        problem = problem.pin(place, label)?;
    }
    match saved.filter(|saved| none.is_empty() && !saved.pins().is_empty()) {
        Some(saved) if in_step.is_some() => with_saved_pins(problem, saved),
        Some(_) => Err(Error::new(format!(
            "the saved problem's pins are on other places; drop them with {} none",
            Setting::Pin
        ))),
        None => Ok(problem),
    }
}

fn with_labels(
    problem: Problem,
    settings: &SearchSettings,
    saved: Option<&Problem>,
) -> Result<Problem> {
    let unusual = saved.filter(|saved| !saved.labels().are_usual(saved.places().count()));
    let set: Labels = match (&settings.labels, unusual) {
        (Some(text), _) => labels(Setting::Labels, text)?.1,
        (None, Some(saved)) => saved.labels().clone(),
        (None, None) => return Ok(problem),
    };
    let (given, places) = (set.values().len(), problem.places());
    let may_spare = settings.spare || saved.is_some_and(|saved| saved.spare() > 0);
    if given > places.count() && !may_spare {
        places.check_label_count(given).map_err(|error| {
            Error::new(format!("{error}, or {} to leave some out", Setting::Spare))
        })?;
    }
    Ok(problem.with_labels(set)?)
}

/// A saved pin gives way to a new one on its place, or to one that takes its label.
fn with_saved_pins(problem: Problem, saved: &Problem) -> Result<Problem> {
    let new = problem.pins().to_vec();
    saved.pins().iter().try_fold(problem, |problem, &(place, label)| {
        let refuse = |cause| {
            Error::new(format!("{cause}, or drop the saved pins with {} none", Setting::Pin))
        };
        let label = problem.labels().read(&saved.labels().word(label)).map_err(refuse)?;
        match problem.clone().pin(place, label) {
            Err(_) if new.iter().any(|pin| pin.0 == place || pin.1 == label) => Ok(problem),
            pinned => pinned.map_err(refuse),
        }
    })
}

/// A note if a design that was given for its shape holds more than the problem has taken up.
pub(super) fn left_behind(
    settings: &SearchSettings,
    given: &Design,
    problem: &Problem,
) -> Option<String> {
    let (title, old, new) = (&given.title, given.places(), problem.places());
    let dropped = old.own_families().into_iter().filter(|&family| new.groups(family).is_empty());
    let dropped = dropped.map(|family| format!(", and not its family {family}")).join("");
    let remedy = if let Some(asked) = given.asked() {
        let differs = !dropped.is_empty() || !asked.asks_the_same(problem);
        differs.then(|| format!("{} {title} to ask its own problem again", Setting::Problem))?
    } else if !dropped.is_empty() {
        format!("its groups with {}", Setting::Groups)
    } else if old.on() != new.on() && settings.on.is_none() {
        format!("{} {:#} to number those", Setting::On, old.on())
    } else if old.on() == new.on()
        && settings.labels.is_none()
        && !given.problem().labels().are_usual(old.count())
    {
        format!("{} for labels other than 1 to {}", Setting::Labels, old.count())
    } else {
        return None;
    };
    Some(format!("only the shape of {title} is used{dropped}; give {remedy}"))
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
