//! How to read a roll, for shapes that land with no face on top as well as those that do.

use dicewright_core::Shape;
use itertools::Itertools;

use crate::sized_shape::SizedShape;
use crate::{D4Numbers, Error, Lettering};

/// One face is plainly flatter than another when it leans less by this much: four degrees.
const PLAIN_LEAN: f64 = 0.07;

/// Where the result of a roll shows. Under each rule, every face that the die can land on gives
/// a different face's label. It prints as a sentence for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// On the top face.
    Top,
    /// At the top corner of a tetrahedron. It is the label of the face on the table.
    Corner,
    /// On the upper face that is nearest to level.
    Flattest,
    /// On the left of the top ridge, looking along it towards its higher end.
    Ridge,
    /// On the face that lies on the table.
    Bottom,
    /// Along the bottom edge of a tetrahedron. It is the label of the face on the table.
    Edge,
    /// On whichever face at the top ridge of a crystal has the top of its number towards it.
    Upright,
}

impl Reading {
    /// The first of the rules that suits a shape.
    pub fn of(shape: &Shape) -> Result<Self, Error> {
        let solid = SizedShape::new(shape, Some(1.0))?;
        let faces = || 0..shape.numbered_faces();
        let is_one_to_one = |read: fn(&SizedShape, usize) -> Option<usize>| {
            faces().filter_map(|down| read(&solid, down)).unique().count() == shape.numbered_faces()
        };
        Ok(match () {
            _ if solid.is_read_at_corners() => Self::Corner,
            _ if faces().all(|face| shape.opposite(face).is_some()) => Self::Top,
            _ if solid.long_axis().is_some() => Self::Upright,
            _ if is_one_to_one(flattest) => Self::Flattest,
            _ if is_one_to_one(left_of_ridge) => Self::Ridge,
            _ => Self::Bottom,
        })
    }
}

impl Lettering {
    /// How a shape is read with this lettering.
    pub fn reading(&self, shape: &Shape) -> Result<Reading, Error> {
        Ok(match Reading::of(shape)? {
            Reading::Corner if self.d4_numbers == D4Numbers::Edge => Reading::Edge,
            Reading::Upright if !self.shows_one_way_up() => Reading::Bottom,
            reading => reading,
        })
    }
}

impl std::fmt::Display for Reading {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Top => "Read the top face.",
            Self::Corner => "Read the number that stands upright at the top corner.",
            Self::Flattest => "Read the upper face that is nearest to level.",
            Self::Ridge => {
                "Look along the top ridge towards its higher end, and read the left face."
            }
            Self::Edge => "Read the number that stands upright along the bottom edge.",
            Self::Upright => {
                "Of the two faces at the top ridge, read the one whose number points up to it."
            }
            Self::Bottom => "Pick the die up and read the face that it lay on.",
        })
    }
}

/// The two faces that lean least when the die lies on `down`, each with its lean.
fn two_flattest(solid: &SizedShape, down: usize) -> Option<((usize, f64), (usize, f64))> {
    let up = -solid.faces[down].normal();
    let leans = solid.numbered().iter().map(|face| face.normal().angle_between(up)).enumerate();
    leans.k_smallest_by(2, |a, b| a.1.total_cmp(&b.1)).collect_tuple()
}

fn flattest(solid: &SizedShape, down: usize) -> Option<usize> {
    let ((face, lean), (_, next_lean)) = two_flattest(solid, down)?;
    (next_lean - lean > PLAIN_LEAN).then_some(face)
}

fn left_of_ridge(solid: &SizedShape, down: usize) -> Option<usize> {
    let ((a, lean), (b, next_lean)) = two_flattest(solid, down)?;
    let ridge = solid.shape.edges().iter().find(|edge| edge.faces == [a.min(b), a.max(b)])?;
    let [from, to] =
        ridge.vertices.map(|vertex| -solid.faces[down].height_of(solid.vertices[vertex]));
    // A face lies on the left of its own sides.
    let left = ridge.faces[usize::from(from > to)];
    (next_lean - lean < PLAIN_LEAN && (from - to).abs() > 1e-7).then_some(left)
}
