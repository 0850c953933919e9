//! Why a request was refused.

use std::fmt;

use dicewright_core::Setting;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// Bad input, as one line with the cause and the remedy.
///
/// It shows each setting as its flag. [`Setting::reword`] puts other words in their place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(String);

impl Error {
    /// An error with this message.
    pub fn new(message: impl Into<String>) -> Self {
        Self(message.into().replace(char::is_control, " "))
    }

    /// An error that says which file or setting the fault is in.
    pub fn within(place: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self::new(format!("{place}: {cause}"))
    }

    /// The settings that it asks the user to change.
    pub fn settings(&self) -> Vec<Setting> {
        Setting::meant_by(&self.0)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

macro_rules! from_causes {
    ($($cause:ty),*) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Self::new(cause.to_string())
            }
        }
    )*};
}

from_causes!(
    dicewright_core::Error,
    dicewright_formats::Error,
    dicewright_make::Error,
    dicewright_search::Error,
    dicewright_tilt::Error,
    std::io::Error
);
