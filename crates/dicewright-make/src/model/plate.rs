//! Where dice stand on a printer's bed.

use std::fmt;
use std::str::FromStr;

use dicewright_core::Setting;
use glam::{Vec2, vec2};
use itertools::Itertools;

use crate::Error;

/// The space between two dice, and that from a die to the bed's edge, in millimetres.
const GAP: f32 = 4.0;
const BORDER: f32 = 2.0;

/// With no bed, this is the middle of a 200 mm one, and well within smaller ones.
const USUAL_CENTRE: Vec2 = Vec2::splat(100.0);

/// A printer's bed. It is written as its width and its depth in millimetres, such as `143x89`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bed(Vec2);

impl FromStr for Bed {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let side = |text: &str| {
            text.trim()
                .trim_end_matches("mm")
                .trim()
                .parse()
                .ok()
                .filter(|side| (5.0..=5000.0).contains(side))
        };
        let sides = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, depth)| side(width).zip(side(depth)));
        sides.map(|sides| Self(sides.into())).ok_or_else(|| {
            Error::Setting(format!(
                "'{}' is no bed; give its width and depth, each from 5 to 5000 mm, as in 143x89",
                text.escape_debug()
            ))
        })
    }
}

impl fmt::Display for Bed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.0.x, self.0.y)
    }
}

impl Bed {
    pub(super) fn check_holds(self, size: Vec2) -> Result<(), Error> {
        if (size + 2.0 * BORDER).cmple(self.0).all() {
            return Ok(());
        }
        let (Vec2 { x, y }, flag) = ((size + 2.0 * BORDER).ceil(), Setting::Bed);
        Err(Error::Fit(format!(
            "the die does not fit on a bed of {self} mm; give {flag} {x}x{y} or more, or a smaller {}",
            Setting::Size
        )))
    }
}

struct Row {
    width: f32,
    depth: f32,
    dice: Vec<usize>,
}

/// For each plate, its dice in order and where the corner of each goes. The deepest die goes first,
/// into the first row that has room. Each plate's rows are then centred.
pub(super) fn arrange(sizes: &[Vec2], bed: Option<Bed>) -> Vec<Vec<(usize, Vec2)>> {
    let taken = |die: usize| sizes[die] + GAP;
    let side = 1.15 * (0..sizes.len()).map(|die| taken(die).element_product()).sum::<f32>().sqrt();
    let room = bed.map_or(vec2(side, f32::INFINITY), |bed| bed.0 - 2.0 * BORDER + GAP);
    let mut plates: Vec<Vec<Row>> = Vec::new();
    for die in (0..sizes.len()).sorted_by(|&a, &b| sizes[b].y.total_cmp(&sizes[a].y)) {
        let Vec2 { x: width, y: depth } = taken(die);
        let has_room =
            |rows: &&mut Vec<Row>| rows.iter().map(|row| row.depth).sum::<f32>() + depth <= room.y;
        let new = Row { width, depth, dice: vec![die] };
        if let Some(row) = plates.iter_mut().flatten().find(|row| row.width + width <= room.x) {
            row.width += width;
            row.dice.push(die);
        } else if let Some(rows) = plates.iter_mut().find(has_room) {
            rows.push(new);
        } else {
            plates.push(vec![new]);
        }
    }
    let centred = |rows: Vec<Row>| {
        let whole =
            rows.iter().fold(Vec2::ZERO, |all, row| vec2(all.x.max(row.width), all.y + row.depth));
        let centre = bed.map_or(USUAL_CENTRE.max(whole / 2.0), |bed| bed.0 / 2.0);
        let (mut places, mut y) = (Vec::new(), centre.y - whole.y / 2.0);
        for row in rows {
            let mut x = centre.x - row.width / 2.0;
            for die in row.dice {
                places.push((die, vec2(x + GAP / 2.0, y + (row.depth - sizes[die].y) / 2.0)));
                x += taken(die).x;
            }
            y += row.depth;
        }
        places.into_iter().sorted_by_key(|place| place.0).collect()
    };
    plates.into_iter().map(centred).collect()
}
