//! Judges a route that someone has written down.

use dicewright_core::{Die, Place};
use itertools::Itertools;

use crate::error::Error;
use crate::puzzle::{Puzzle, Visit, check_labels};
use crate::route::Route;

/// The result of [`score`].
#[derive(Clone, Debug)]
pub struct Score {
    /// The route as it was given.
    pub route: Route,
    /// The faces that it passes over, if it is legal. Where labels repeat, this is one way to walk it.
    pub faces: Option<Vec<usize>>,
    /// The first tilt that crosses no edge, counted from 1.
    pub illegal_step: Option<usize>,
    /// The first number that it fails to show in its turn.
    pub missed: Option<i64>,
    /// Whether it begins where the puzzle says.
    pub starts_well: bool,
    /// Whether it ends where it began, if the puzzle asks for that.
    pub ends_well: bool,
}

impl Score {
    /// Whether it does all that the puzzle asks, legal or not.
    pub fn is_complete(&self) -> bool {
        self.missed.is_none() && self.starts_well && self.ends_well
    }
}

/// Judges a route, given as the numbers on top. Where labels repeat, it is legal if some walk
/// over the faces shows those numbers.
pub fn score(die: &Die, puzzle: &Puzzle, labels: &[i64]) -> Result<Score, Error> {
    let (wanted, starts) = (puzzle.wanted(die)?, puzzle.starts(die)?);
    check_labels(die, labels, "the route")?;
    let Some(first) = labels.first() else {
        return Err(Error("the route is empty; list the numbers on top, such as 1,7,15".into()));
    };
    let route = puzzle.follow(&wanted, labels.to_vec());
    let missed = match puzzle.visit {
        Visit::Any => wanted.iter().find(|label| !labels.contains(label)),
        _ => wanted.get(route.stops.len()),
    };
    let firsts = die.labels().iter().positions(|label| label == first).collect_vec();
    let is_allowed = |face: &usize| starts.as_ref().is_none_or(|starts| starts.contains(face));
    let allowed = firsts.iter().copied().filter(is_allowed).collect_vec();
    let (faces, illegal_step, starts_well, ends_well) = match walk(die, labels, &firsts, None) {
        Err(step) => (None, Some(step), !allowed.is_empty(), labels.last() == Some(first)),
        Ok(anywhere) => {
            let started = walk(die, labels, &allowed, None).ok();
            let starts_well = started.is_some();
            let homes = if starts_well && puzzle.closed { &allowed } else { &firsts };
            let mut homes = homes.iter().take_while(|_| puzzle.closed);
            let tour = homes.find_map(|&home| walk(die, labels, &[home], Some(home)).ok());
            let ends_well = tour.is_some();
            (tour.or(started).or(Some(anywhere)), None, starts_well, ends_well)
        }
    };
    let ends_well = ends_well || !puzzle.closed;
    Ok(Score { missed: missed.copied(), route, faces, illegal_step, starts_well, ends_well })
}

/// Faces that show `labels`, from one of `starts` and to `end`, or the step at which all fail.
fn walk(
    die: &Die,
    labels: &[i64],
    starts: &[usize],
    end: Option<usize>,
) -> Result<Vec<usize>, usize> {
    let neighbors =
        |face: u16| die.places().neighbors(Place(face.into())).iter().map(|place| &place.0);
    let mut possible = vec![starts.iter().map(|&face| face as u16).collect_vec()];
    for (step, &label) in labels.iter().enumerate().skip(1) {
        let reached = possible[step - 1].iter().flat_map(|&face| neighbors(face));
        let showing = reached.filter(|&&face| die.labels()[face] == label).map(|&face| face as u16);
        let showing = showing.sorted_unstable().dedup().collect_vec();
        if showing.is_empty() {
            return Err(step);
        }
        possible.push(showing);
    }
    let mut faces: Vec<usize> = Vec::new();
    for candidates in possible.iter().rev() {
        let fits = |&&face: &&u16| match faces.last() {
            Some(next) => neighbors(face).contains(next),
            None => end.is_none_or(|end| end == face.into()),
        };
        let face = candidates.iter().find(fits).ok_or(labels.len())?;
        faces.push((*face).into());
    }
    faces.reverse();
    Ok(faces)
}
