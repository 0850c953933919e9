//! The style file: the settings of `model` and `set` in TOML, under the names of their flags.

mod appearance;
pub(crate) mod lettering;
pub(crate) mod model;
pub(crate) mod pieces;
mod sheet;
mod work;
mod write;

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::source::Source;
pub(crate) use appearance::{Appearance, lacking};
pub(crate) use sheet::Sheet;
pub(crate) use write::{Changes, Uses};

/// A style file, with the files that it names.
///
/// ```
/// use dicewright_commands::{Source, Style};
///
/// let mut style = Style::new(&Source::file("mine.toml", "[d20]\nlogo.20 = 'star.svg'"))?;
/// for path in style.paths()? {
///     assert_eq!(path, "star.svg");
///     style.files.insert(path.clone(), Source::file(path, "<svg/>"));
/// }
/// # Ok::<(), dicewright_commands::Error>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Style {
    /// What to call it.
    pub name: String,
    /// Its TOML.
    pub text: String,
    /// The content of each of its [paths](Self::paths).
    #[serde(default)]
    pub files: BTreeMap<String, Source>,
    /// The flags of the switches to turn off, wherever it turns them on.
    #[serde(default)]
    pub off: Vec<String>,
    /// The section for a single die to use, in place of the one that suits it.
    #[serde(default)]
    pub section: Option<String>,
}

impl Style {
    /// The style in a file, as yet without the files that it names; or the set in a work file
    /// from the studio, with them.
    pub fn new(file: &Source) -> Result<Self> {
        let style = Self { name: file.title(), text: file.text()?, ..Self::default() };
        // No TOML begins with a brace.
        if style.text.trim_start().starts_with('{') { style.out_of_work() } else { Ok(style) }
    }

    /// The fonts, logos and dice that it names and lacks, as it writes them: relative to itself.
    pub fn paths(&self) -> Result<Vec<String>> {
        Ok(Sheet::read(self)?
            .paths()
            .unique()
            .filter(|path| !self.files.contains_key(*path))
            .cloned()
            .collect())
    }

    /// The flags that give it.
    pub(crate) fn words(&self) -> Vec<String> {
        let section = self.section.iter().flat_map(|name| ["--section".into(), name.clone()]);
        let off = self.off.iter().map(|name| format!("--no-{name}"));
        ["--style".into(), self.name.clone()].into_iter().chain(section).chain(off).collect()
    }

    fn fault(&self, line: usize, cause: impl std::fmt::Display) -> Error {
        Error::within(format!("{}, line {line}", self.name), cause)
    }
}
