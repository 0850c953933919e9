//! Writing a request back as the command that gives the same result.

use std::fmt::Display;

/// A request that the command line can make.
pub(crate) trait CommandLine {
    /// Adds the command's name, its arguments and its flags.
    fn write(&self, words: &mut Words);

    /// The command, quoted for a POSIX shell.
    fn command_line(&self) -> String {
        let mut words = Words(vec!["dicewright".into()]);
        self.write(&mut words);
        shell_words::join(words.0)
    }
}

pub(crate) struct Words(Vec<String>);

impl Words {
    pub(super) fn word(&mut self, word: impl Display) -> &mut Self {
        self.0.push(word.to_string());
        self
    }

    /// The flag once for each value.
    pub(super) fn flag(
        &mut self,
        name: &str,
        values: impl IntoIterator<Item: Display>,
    ) -> &mut Self {
        values.into_iter().fold(self, |words, value| words.word(name).word(value))
    }

    pub(super) fn switch(&mut self, name: &str, is_on: bool) -> &mut Self {
        if is_on { self.word(name) } else { self }
    }
}
