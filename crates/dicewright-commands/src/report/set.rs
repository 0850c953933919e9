//! The report of `set`.

use dicewright_formats::Remarks;
use dicewright_make::model::Format;
use itertools::Itertools;
use serde::Serialize;

use super::file::{FileReport, Made};
use crate::style::pieces::{self, BLANK};

/// The files of a set, which have yet to be saved or sent.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MadeSet {
    /// The name and the content of each. A name has no folder in it.
    pub files: Vec<(String, Vec<u8>)>,
    /// What is worth knowing about them.
    pub report: SetReport,
}

/// What is worth knowing about a set that was made.
#[derive(Clone, Debug, Serialize)]
pub struct SetReport {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) folder: Option<String>,
    pub(crate) files: Vec<String>,
    pub(crate) dice: Vec<SetDie>,
    /// What is said of the set as a whole.
    #[serde(flatten)]
    pub(crate) remarks: Remarks,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct SetDie {
    pub(crate) name: String,
    /// The built-in die, the shape or the file that it was made from.
    pub(crate) die: String,
    /// How many of it are on the plates.
    pub(crate) copies: usize,
    /// The labels that it shows as other text or as a logo.
    pub(crate) replaced: Vec<String>,
    /// Its labels, ascending.
    #[serde(skip)]
    pub(crate) words: Vec<String>,
    #[serde(flatten)]
    pub(crate) report: FileReport,
}

impl MadeSet {
    /// The PNG picture of all its dice.
    pub fn picture(&self) -> Made {
        let is_picture =
            |file: &&(String, _)| file.0.starts_with("set") && file.0.ends_with(".png");
        let (_, bytes) = self.files.iter().rfind(is_picture).expect("every set has its picture");
        Made::new(bytes.clone(), Remarks::default())
    }
}

impl SetReport {
    /// The same report, saying where the files were saved. `present` is every file that is there:
    /// it warns of those that look like part of this set and are not.
    pub fn saved_in(mut self, folder: impl Into<String>, present: &[String]) -> Self {
        let stem = |name: &str| {
            let (stem, extension) = name.rsplit_once('.')?;
            // Every plate counts as the first.
            let plate = stem
                .rsplit_once('-')
                .filter(|(set, n)| set.starts_with("set") && n.parse::<u8>().is_ok());
            let is_made =
                extension.parse::<Format>().is_ok() || ["svg", "pdf", "mtl"].contains(&extension);
            is_made.then(|| plate.map_or(stem, |(set, _)| set).to_owned())
        };
        let own = self.files.iter().filter_map(|name| stem(name)).collect_vec();
        let is_blank = own.iter().all(|stem| stem.ends_with(BLANK));
        let suffix = if is_blank { BLANK } else { "" };
        let usual = pieces::names().map(|name| format!("{name}{suffix}")).collect_vec();
        let stale = present.iter().filter(|name| {
            !self.files.contains(name)
                && stem(name).is_some_and(|stem| own.contains(&stem) || usual.contains(&stem))
        });
        let stale = stale.sorted().join(", ");
        self.remarks.warnings.extend((!stale.is_empty()).then(|| {
            format!("these files in the folder were not remade, and may not match the set: {stale}")
        }));
        Self { folder: Some(folder.into()), ..self }
    }
}
