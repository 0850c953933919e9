//! Routes that tip a die from face to face, over shared edges, so that its numbers show in turn.
//!
//! ```
//! use dicewright_core::{Die, catalogue};
//! use dicewright_tilt as tilt;
//!
//! let die = Die::new(catalogue::shape("d4")?, vec![1, 2, 3, 4])?;
//! let best = tilt::best(&die, &tilt::Puzzle::default(), &|| false)?;
//! assert_eq!(best.route.labels, [1, 2, 3, 4]);
//! assert_eq!((best.route.descents(), best.route.tilts()), (0, 3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod any_order;
mod error;
mod in_order;
mod leg;
mod potentials;
mod puzzle;
mod route;
mod score;

use dicewright_core::Die;
use itertools::Itertools;
use num_bigint::BigUint;

pub use error::Error;
pub use puzzle::{Cost, MAX_VISITS, Puzzle, Start, Visit};
pub use route::Route;
pub use score::{Score, score};

/// The result of [`best`].
#[derive(Clone, Debug)]
pub struct Best {
    /// The best route found.
    pub route: Route,
    /// The face under each of its labels.
    pub faces: Vec<usize>,
    /// Whether it is proven that no route is better.
    pub proven: bool,
    /// How many routes are as good, this one among them. Routes differ if their faces do.
    pub count: BigUint,
    /// Whether that is all of them. Otherwise there are at least that many.
    pub count_is_exact: bool,
    /// Whether the search was cut short.
    pub stopped: bool,
}

/// The cheapest route that solves a puzzle. It stops once `is_over` says so, and still returns one.
pub fn best(die: &Die, puzzle: &Puzzle, is_over: &dyn Fn() -> bool) -> Result<Best, Error> {
    let (wanted, starts) = (puzzle.wanted(die)?, puzzle.starts(die)?);
    let is_free = puzzle.visit == Visit::Any && !puzzle.closed;
    // A tour may as well begin at its first number, and this way each is counted once.
    let starts = starts.unwrap_or_else(|| {
        die.labels().iter().positions(|&label| is_free || label == wanted[0]).collect()
    });
    let found = match puzzle.visit {
        Visit::Any => any_order::search(die, puzzle, &wanted, &starts, is_over),
        _ => in_order::search(die, puzzle, &wanted, &starts, is_over),
    };
    Ok(Best {
        route: puzzle.follow(&wanted, found.faces.iter().map(|&f| die.labels()[f]).collect()),
        faces: found.faces,
        proven: found.price <= found.unexplored,
        count: found.count,
        count_is_exact: found.price < found.unexplored,
        stopped: found.stopped,
    })
}
