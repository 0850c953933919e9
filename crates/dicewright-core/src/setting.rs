//! The settings that an error or a warning can tell the user to change.

use std::fmt;

use itertools::Itertools;
use strum::{IntoStaticStr, VariantArray};

/// A setting that a message means.
///
/// A message is a `String`, so it carries a setting as a token, which is what `Display` writes:
/// `--depth`. A front end with other words passes the message to [`Self::reword`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs, reason = "each is the flag of its name")]
pub enum Setting {
    Alpha,
    Bed,
    Blank,
    Braille,
    BumperSize,
    Bumpers,
    By,
    Chamfer,
    Column,
    Counterweight,
    Counts,
    Depth,
    Each,
    Faces,
    FinHeight,
    FinNeck,
    FinThickness,
    Fins,
    Font,
    Goal,
    Groups,
    Height,
    Icon,
    Inlay,
    Labels,
    Limit,
    Logo,
    LogoInk,
    Margin,
    Numbers,
    Numerals,
    On,
    Paper,
    Pin,
    Pips,
    Pool,
    Pose,
    Problem,
    Raft,
    Require,
    Round,
    Scale,
    Score,
    Section,
    Shift,
    Size,
    Spacing,
    Spare,
    Start,
    Stretch,
    Text,
    Thicken,
    TimeLimit,
    Turn,
    View,
    Weight,
}

impl Setting {
    /// Its name, in lower case with hyphens.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The settings that a message means, in its order.
    pub fn meant_by(message: &str) -> Vec<Self> {
        words(message).filter_map(|(setting, _)| setting).unique().collect()
    }

    /// A message with each setting in the caller's own words.
    pub fn reword(message: &str, mut word: impl FnMut(Self) -> String) -> String {
        let reworded = words(message).map(|(setting, rest)| match setting {
            Some(setting) => word(setting) + rest,
            None => rest.into(),
        });
        reworded.format(" ").to_string()
    }
}

/// Each word's setting, if it is a token, and the rest of the word. Text in single quotes is the
/// user's own, and holds no token.
fn words(message: &str) -> impl Iterator<Item = (Option<Setting>, &str)> {
    let mut is_quoted = false;
    message.split(' ').map(move |word| {
        let bare = word.trim_end_matches([',', ';', ':', '.', ')']);
        let name = bare.strip_prefix("--").filter(|_| !is_quoted);
        is_quoted = (is_quoted || word.starts_with('\'')) && !bare.ends_with('\'');
        match Setting::VARIANTS.iter().find(|setting| Some(setting.name()) == name) {
            Some(&setting) => (Some(setting), &word[bare.len()..]),
            None => (None, word),
        }
    })
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "--{}", self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_front_end_words_the_settings_and_leaves_the_users_text() {
        let (depth, size) = (Setting::Depth, Setting::Size);
        let message = format!("'a {size} b' is deep; give a smaller {depth}, or {size} 20");
        assert_eq!(Setting::meant_by(&message), [depth, size]);
        assert_eq!(
            Setting::reword(&message, |setting| setting.name().to_uppercase()),
            "'a --size b' is deep; give a smaller DEPTH, or SIZE 20"
        );
    }
}
