//! A name, or the content of a file.

use std::borrow::Cow;
use std::fmt;

use dicewright_formats::MAX_BYTES;
use serde::{Deserialize, Serialize};

use crate::document::json;
use crate::error::{Error, Result};

/// A name or a file. In JSON it is `{"name": "d20"}`, `{"bytes": {...}}` or `{"design": {...}}`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Source {
    /// A catalogue shape or a built-in die.
    Name(String),
    /// A file.
    Bytes {
        /// What to call it. `-` is shown as standard input.
        name: String,
        /// Its content, which decides its format.
        bytes: Vec<u8>,
    },
    /// A design file's document.
    Design(serde_json::Value),
}

/// What stands for it on a command line.
impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) | Self::Bytes { name, .. } => name.fmt(f),
            Self::Design(_) => "design.json".fmt(f),
        }
    }
}

impl Source {
    /// A catalogue shape or a built-in die.
    pub fn name(name: impl Into<String>) -> Self {
        Self::Name(name.into())
    }

    /// The content of a file, and what to call it.
    pub fn file(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self::Bytes { name: name.into(), bytes: bytes.into() }
    }

    /// What a report calls it.
    pub(crate) fn title(&self) -> String {
        match self {
            Self::Bytes { name, .. } if name == "-" => "standard input".into(),
            _ => self.to_string().replace(char::is_control, " "),
        }
    }

    /// The content of a file of any size.
    pub(crate) fn content(&self) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::Name(name) => Err(Error::new(format!("'{name}' is a name; give a file"))),
            Self::Bytes { bytes, .. } => Ok(bytes.into()),
            Self::Design(document) => Ok(json(document).into_bytes().into()),
        }
    }

    /// The content of a file, for a reader that has no limit of its own.
    pub(crate) fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        let bytes = self.content()?;
        if bytes.len() > MAX_BYTES {
            let limit = format!("the file is past the limit of {} MB", MAX_BYTES / 1_000_000);
            return Err(Error::within(self.title(), limit));
        }
        Ok(bytes)
    }

    pub(crate) fn text(&self) -> Result<String> {
        Ok(encoding_rs::UTF_8.decode(&self.bytes()?).0.into_owned())
    }
}
