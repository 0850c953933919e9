//! Writing a request back as the command that gives the same result.

use std::fmt::Display;

use crate::flag::Settings;

/// It shows as one line, quoted for a POSIX shell.
pub(crate) struct CommandLine(Vec<String>);

impl CommandLine {
    pub(crate) fn new(command: &str) -> Self {
        Self(vec!["dicewright".into(), command.into()])
    }

    pub(crate) fn word(mut self, word: impl Display) -> Self {
        self.0.push(word.to_string());
        self
    }

    pub(crate) fn words(mut self, words: impl IntoIterator<Item = String>) -> Self {
        self.0.extend(words);
        self
    }

    /// The flag once for each value.
    pub(crate) fn flag(self, name: &str, values: impl IntoIterator<Item: Display>) -> Self {
        values.into_iter().fold(self, |line, value| line.word(format!("--{name}")).word(value))
    }

    /// The flag of each setting that is given.
    pub(crate) fn settings(self, settings: &impl Settings) -> Self {
        self.words(settings.words())
    }

    pub(crate) fn output(self, extension: &str) -> Self {
        self.word("-o").word(format!("die.{extension}"))
    }
}

impl Display for CommandLine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&shell_words::join(&self.0))
    }
}
