//! What a question needs of a design in order to have a meaning, and the refusal if that is lacking.

use std::fmt::Display;

use crate::{Condition, Error, Goal, Labels, On, Places, Quantity, Rule, Setting};

/// Something that a rule, a goal, a command or a kind of file may need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// Labels with a sum and an order, which symbols lack.
    Numbers,
    /// No spare labels, so that the mean and the next label are the same in every numbering.
    NoSpare,
    /// Labels on faces, as on a die that is rolled.
    Faces,
    /// A shape with coordinates.
    Coordinates,
    /// Places that touch, as a coin's two faces do not.
    Touching,
}

impl Need {
    /// Whether these labels on these places have it.
    pub fn is_met(self, places: &Places, labels: &Labels) -> bool {
        match self {
            Self::Numbers => labels.symbols().is_none(),
            Self::NoSpare => labels.values().len() == places.count(),
            Self::Faces => places.on() == On::Faces,
            Self::Coordinates => places.shape().geometry().is_some(),
            Self::Touching => places.all().any(|place| !places.neighbors(place).is_empty()),
        }
    }

    /// The first of some needs that is not met.
    pub fn unmet(needs: &[Self], places: &Places, labels: &Labels) -> Option<Self> {
        needs.iter().copied().find(|need| !need.is_met(places, labels))
    }

    /// Why `question` has no meaning without it.
    pub fn refusal(self, question: impl Display, places: &Places) -> Error {
        let (shape, on) = (places.shape().name(), places.on());
        Error::Problem(match self {
            Self::Numbers => format!(
                "{question} needs numbers, and symbols have no sum or order; they can only be alike or not, as in {contacts}:unlike and {contacts}:clashes",
                contacts = places.contacts()
            ),
            Self::NoSpare => format!(
                "{question} needs the mean label or the next one, and spare labels have neither; give sums or gaps, as in FAMILY=26, FAMILY:equal or FAMILY:gap=2, or drop {}",
                Setting::Spare
            ),
            Self::Faces => format!(
                "{question} is for a die, so it needs labels on faces, not on {on}; a picture or a design file can hold these"
            ),
            Self::Coordinates => format!(
                "{question} does not apply, as {shape} has no coordinates; give the shape as a catalogue name or a mesh"
            ),
            Self::Touching => {
                format!(
                    "{question} does not apply, as no two numbered faces of {shape} share an edge"
                )
            }
        })
    }
}

const OF_NORMALS: &[Need] = &[Need::Numbers, Need::NoSpare, Need::Faces, Need::Coordinates];

impl Rule {
    /// What it needs in order to have a meaning.
    pub fn needs(self) -> &'static [Need] {
        match self {
            Self::Groups(_, Condition::Unlike) => &[],
            Self::Groups(_, Condition::Values(..) | Condition::Gap(_)) => &[Need::Numbers],
            Self::Groups(_, Condition::Balanced)
            | Self::Spindown
            | Self::Apart
            | Self::ApartCyclic => &[Need::Numbers, Need::NoSpare],
            Self::Moment => OF_NORMALS,
        }
    }
}

impl Goal {
    /// What it needs in order to have a meaning.
    pub fn needs(self) -> &'static [Need] {
        match self.quantity() {
            Quantity::Clashes => &[],
            Quantity::Highest => &[Need::Numbers],
            Quantity::Deviation(_) => &[Need::Numbers, Need::NoSpare],
            Quantity::Moment | Quantity::Odds => OF_NORMALS,
        }
    }
}
