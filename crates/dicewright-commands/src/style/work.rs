//! The set in a work file, which is how the studio saves everything. Its dice are the page's to read.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use serde::Deserialize;

use super::{Changes, Style};
use crate::error::{Error, Result};
use crate::source::Source;

/// The newest version of the work file.
const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Head {
    dicewright_work: u64,
}

#[derive(Deserialize)]
struct Work {
    set: Set,
    /// The content of each file by its key, in Base64.
    contents: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Set {
    text: String,
    /// The key of each path.
    files: BTreeMap<String, String>,
    /// What the form said that could not be written into the text.
    #[serde(default)]
    changes: Changes,
}

impl Style {
    /// The style in the work file that is its text.
    pub(super) fn out_of_work(self) -> Result<Self> {
        let refuse = |cause: &dyn std::fmt::Display| {
            Error::within(
                &self.name,
                format!("it is neither a style nor the studio's work file: {cause}"),
            )
        };
        let Head { dicewright_work } = serde_json::from_str(&self.text).map_err(|e| refuse(&e))?;
        if dicewright_work != VERSION {
            let cause = format!(
                "this release reads only version {VERSION} of a work file; update dicewright"
            );
            return Err(Error::within(&self.name, cause));
        }
        let Work { set, contents } = serde_json::from_str(&self.text).map_err(|e| refuse(&e))?;
        if !set.changes.is_empty() {
            let cause = "its set was saved with a fault; open it in the studio, and mend that";
            return Err(Error::within(&self.name, cause));
        }
        let file = |(path, key): (String, String)| {
            let text = contents.get(&key).ok_or_else(|| refuse(&format!("it lacks {path}")))?;
            let bytes = BASE64_STANDARD.decode(text).map_err(|e| refuse(&e))?;
            Ok::<_, Error>((path.clone(), Source::file(path, bytes)))
        };
        let files = set.files.into_iter().map(file).try_collect()?;
        Ok(Self { text: set.text, files, ..self })
    }
}
