/// A puzzle or a route that does not suit the die, as one line with the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) String);

impl From<dicewright_core::Error> for Error {
    fn from(cause: dicewright_core::Error) -> Self {
        Self(cause.to_string())
    }
}
