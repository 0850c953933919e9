//! The user's changes to how labels are written.

use dicewright_core::Setting::{Scale, Shift, Turn};

use super::font::Font;
use super::mark::Mark;
use crate::Error;

/// Changes to a label. What is `None` stays as it is.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Adjustment {
    /// A factor on the size at which it fits.
    pub scale: Option<f64>,
    /// Degrees counter-clockwise. It is fitted after turning.
    pub turn: Option<f64>,
    /// Millimetres to the right and up, as it stands before turning.
    pub shift: Option<[f64; 2]>,
    /// Its mark, whether or not it could be misread.
    pub mark: Option<Mark>,
    /// Its font.
    pub font: Option<Font>,
}

impl Adjustment {
    /// These changes, and those of `general` where it has none.
    pub(super) fn over(&self, general: &Self) -> Self {
        Self {
            scale: self.scale.or(general.scale),
            turn: self.turn.or(general.turn),
            shift: self.shift.or(general.shift),
            mark: self.mark.or(general.mark),
            font: self.font.as_ref().or(general.font.as_ref()).cloned(),
        }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let refuse = |cause: String| Err(Error::Setting(cause));
        if let Some(scale) = self.scale.filter(|scale| !(0.1..=10.0).contains(scale)) {
            return refuse(format!(
                "a scale of {scale} is out of range; give {Scale} from 0.1 to 10"
            ));
        }
        if self.turn.is_some_and(|turn| !turn.is_finite()) {
            return refuse(format!("give {Turn} a number of degrees"));
        }
        if self.shift.iter().flatten().any(|length| !(-1000.0..=1000.0).contains(length)) {
            return refuse(format!("give {Shift} two lengths from -1000 to 1000 mm"));
        }
        Ok(())
    }
}
