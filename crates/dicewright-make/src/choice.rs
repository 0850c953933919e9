//! Settings that are one of a few words.

/// Declares an enum whose variants print and parse as the given words. The first is the default.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident, $kind:literal:
     $(#[$first_doc:meta])* $first:ident = $first_word:literal,
     $($(#[$variant_doc:meta])* $variant:ident = $word:literal,)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum $name {
            $(#[$first_doc])* #[default] $first,
            $($(#[$variant_doc])* $variant,)*
        }

        impl $name {
            /// Every choice.
            pub const ALL: &[Self] = &[Self::$first, $(Self::$variant),*];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(match self { Self::$first => $first_word, $(Self::$variant => $word),* })
            }
        }

        impl std::str::FromStr for $name {
            type Err = crate::Error;

            fn from_str(text: &str) -> Result<Self, crate::Error> {
                Ok(dicewright_core::notation::choice($kind, Self::ALL, text)?)
            }
        }
    };
}
pub(crate) use choice;
