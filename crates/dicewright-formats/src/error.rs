use std::fmt::Display;
use std::path::PathBuf;

/// A file that cannot be read or written. Each message is one line with the cause and, where
/// there is one, what to do. Only [`Error::Read`] and [`Error::Write`] name the file.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system would not read a file.
    #[error("cannot read {path:?}: {cause}")]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The system would not write a file. Any old file is as it was.
    #[error("cannot write {path:?}: {cause}")]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// An empty file, or one in none of the formats.
    #[error("{0}")]
    Format(String),
    /// A mistake in a typed list.
    #[error("{0}")]
    List(String),
    /// A mesh that is damaged, or is not a die.
    #[error("{0}")]
    Mesh(String),
    /// A damaged design file.
    #[error("the design file is damaged: {0}; restore it from a copy or solve again")]
    Design(String),
    /// A design file from a later release, with its format number.
    #[error(
        "the design file has format {0}, which is newer than format {known}; update dicewright to read it",
        known = crate::NEWEST_FORMAT
    )]
    NewerFormat(u64),
    /// Input past a stated limit.
    #[error("{0}")]
    Limit(String),
}

/// What the core refuses in a design file.
pub(crate) fn damaged(error: dicewright_core::Error) -> Error {
    match error {
        dicewright_core::Error::Limit(limit) => Error::Limit(limit),
        other => Error::Design(other.to_string()),
    }
}

/// Text from a file, made short and safe enough for a one-line message.
pub(crate) fn excerpt(text: impl Display) -> String {
    const LONGEST: usize = 100;
    let text = text.to_string();
    let shown = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c });
    shown.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}

/// A list for a sentence, such as "2, 21 and 23". A long one is cut short.
pub(crate) fn in_words<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    const LONGEST: usize = 12;
    let mut words: Vec<String> = items.into_iter().map(excerpt).collect();
    if words.len() > LONGEST {
        let rest = words.split_off(LONGEST - 1);
        words.push(format!("{} more", rest.len()));
    }
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => words.concat(),
    }
}
