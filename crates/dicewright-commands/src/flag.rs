//! Declaring a setting once: its typed field, its key in JSON, its flag and its help.

use std::fmt::Display;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::source::Source;

/// Declares a struct of settings. Each line is `field: Type = Takes("flag", "VALUE")`, then any
/// `among [CHOICES]` or `within [LEAST, MOST]`. Its doc comment is also the flag's help.
/// A setting that is left out has its type's default.
macro_rules! settings {
    ($(#[$about:meta])* $name:ident {$(
        $(#[doc = $help:literal])+
        $(#[serde($($serde:tt)*)])?
        $field:ident: $type:ty = $takes:ident($flag:literal $(, $value:literal)?)
            $(among [$choices:expr])? $(within [$least:expr, $most:expr])?,
    )*}) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        #[non_exhaustive]
        pub struct $name {$(
            $(#[doc = $help])+
            $(#[serde($($serde)*)])?
            pub $field: $type,
        )*}

        impl $crate::flag::Settings for $name {
            const FLAGS: &[$crate::flag::Flag] = &[$($crate::flag::Flag {
                name: $flag,
                field: stringify!($field),
                choices: || [Vec::new() $(, $choices.iter().map(ToString::to_string).collect())?].concat(),
                range: &[$($least, $most)?],
                value: concat!($($value)?),
                help: concat!($($help),+),
                takes: $crate::flag::Takes::$takes,
                repeats: <$type as $crate::flag::Field>::REPEATS,
            }),*];

            fn set(&mut self, flag: &str, given: $crate::flag::Given) -> $crate::error::Result<()> {
                match flag {
                    $($flag => $crate::flag::Field::set(&mut self.$field, given),)*
                    _ => Err($crate::error::Error::new(format!("unknown setting '{flag}'"))),
                }
            }

            fn over(self, base: Self) -> Self {
                Self {$($field: $crate::flag::Field::over(self.$field, base.$field)),*}
            }

            fn words(&self) -> Vec<String> {
                [$($crate::flag::Field::words(&self.$field, concat!("--", $flag))),*].concat()
            }
        }
    };
}
pub(crate) use settings;

/// A struct of settings, each of which has a flag.
pub trait Settings: Default {
    /// In the order of the fields.
    const FLAGS: &[Flag];

    /// Takes one use of a flag.
    fn set(&mut self, flag: &str, given: Given) -> Result<()>;

    /// These settings, with those of `base` where they give none. Lists are joined, with these last.
    fn over(self, base: Self) -> Self;

    /// The flags and values that give these settings.
    fn words(&self) -> Vec<String>;
}

/// How the command line spells a setting.
#[derive(Clone, Copy, Debug)]
pub struct Flag {
    /// Without its hyphens.
    pub name: &'static str,
    /// Its key in a request.
    pub field: &'static str,
    /// The words that it takes, if they are few.
    pub choices: fn() -> Vec<String>,
    /// The least and the most that it takes, or nothing.
    pub range: &'static [f64],
    /// What the help calls its value.
    pub value: &'static str,
    /// What it does.
    pub help: &'static str,
    /// What follows it.
    pub takes: Takes,
    /// Whether its field holds a value for each use.
    pub repeats: bool,
}

impl Flag {
    /// Its help without the default that ends it, and that default.
    pub fn help_and_default(&self) -> (&'static str, Option<&'static str>) {
        let help = self.help.trim();
        let parts = help.strip_suffix(')').and_then(|help| help.rsplit_once("(default: "));
        parts.map_or((help, None), |(help, default)| (help.trim(), Some(default)))
    }
}

/// What follows a flag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Takes {
    /// Nothing: it is on or off.
    Switch,
    /// A number.
    Number,
    /// Any text that does not look like a flag.
    Text,
    /// A list with commas, which each further use of the flag extends.
    Words,
    /// Text that may begin with a label, and so with a minus sign.
    Labels,
    /// A file.
    File,
    /// A built-in die or a file.
    Die,
    /// `LABEL=FILE`.
    LabelledFile,
}

/// One use of a flag.
#[derive(Debug, Default)]
pub struct Given {
    /// Its value, less any name of a file.
    pub text: String,
    /// The file or die that it names.
    pub source: Option<Source>,
}

/// A type that a setting can have.
pub(crate) trait Field {
    const REPEATS: bool = false;

    fn set(&mut self, given: Given) -> Result<()>;

    fn over(self, base: Self) -> Self;

    fn words(&self, flag: &str) -> Vec<String>;
}

impl Field for bool {
    fn set(&mut self, _: Given) -> Result<()> {
        *self = true;
        Ok(())
    }

    fn over(self, base: Self) -> Self {
        self || base
    }

    fn words(&self, flag: &str) -> Vec<String> {
        Vec::from_iter(self.then(|| flag.into()))
    }
}

impl<T: FromStr<Err: Display> + Display> Field for Option<T> {
    fn set(&mut self, given: Given) -> Result<()> {
        *self = Some(given.text.parse().map_err(|cause| Error::new(format!("{cause}")))?);
        Ok(())
    }

    fn over(self, base: Self) -> Self {
        self.or(base)
    }

    fn words(&self, flag: &str) -> Vec<String> {
        each(flag, self)
    }
}

impl Field for Option<Source> {
    fn set(&mut self, given: Given) -> Result<()> {
        *self = given.source;
        Ok(())
    }

    fn over(self, base: Self) -> Self {
        self.or(base)
    }

    fn words(&self, flag: &str) -> Vec<String> {
        each(flag, self)
    }
}

impl Field for Vec<String> {
    const REPEATS: bool = true;

    fn set(&mut self, given: Given) -> Result<()> {
        self.push(given.text);
        Ok(())
    }

    fn over(self, base: Self) -> Self {
        [base, self].concat()
    }

    fn words(&self, flag: &str) -> Vec<String> {
        each(flag, self)
    }
}

impl Field for Vec<(String, Source)> {
    const REPEATS: bool = true;

    fn set(&mut self, given: Given) -> Result<()> {
        self.extend(given.source.map(|file| (given.text, file)));
        Ok(())
    }

    fn over(self, base: Self) -> Self {
        [base, self].concat()
    }

    fn words(&self, flag: &str) -> Vec<String> {
        each(flag, self.iter().map(|(label, file)| format!("{label}={file}")))
    }
}

fn each(flag: &str, values: impl IntoIterator<Item: Display>) -> Vec<String> {
    values.into_iter().flat_map(|value| [flag.into(), format!("{value:#}")]).collect()
}

/// Stores a choice as its word, for `#[serde(with = "word")]`.
pub(crate) mod word {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub(crate) fn serialize<S: Serializer>(
        choice: &Option<impl Display>,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        choice.as_ref().map(|choice| format!("{choice:#}")).serialize(serializer)
    }

    pub(crate) fn deserialize<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Option<T>, D::Error> {
        let word = Option::<String>::deserialize(deserializer)?;
        word.map(|word| word.parse().map_err(D::Error::custom)).transpose()
    }
}
