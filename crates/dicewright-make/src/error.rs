use dicewright_core::Setting;

/// Something that cannot be drawn or made. Each message is one line with the cause and, where
/// there is one, what to do.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A setting that is unknown, out of range, or at odds with another or with the die.
    #[error("{0}")]
    Setting(String),
    /// Numbers, an engraving or a chamfer too large for the die, or a face too large for the page.
    #[error("{0}")]
    Fit(String),
    /// A setting that the die has no room for, with a rank. Of several dice, the advice for the
    /// one of lowest rank suits them all.
    #[error("{0}")]
    Cramped(String, i64),
    /// A font that cannot be read, or that lacks a glyph.
    #[error("{0}")]
    Font(String),
    /// An SVG file that cannot be engraved.
    #[error("{0}")]
    Logo(String),
    /// A mesh that failed the check before writing.
    #[error("the mesh {0}; try a slightly different {size}, or another font or logo", size = Setting::Size)]
    Mesh(String),
    /// Input past a stated limit.
    #[error("{0}")]
    Limit(String),
}

impl From<dicewright_core::Error> for Error {
    fn from(cause: dicewright_core::Error) -> Self {
        Self::Setting(cause.to_string())
    }
}
