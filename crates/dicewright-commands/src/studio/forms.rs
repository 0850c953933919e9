//! The declarations of the settings, from which the page makes its forms.

use serde::de::IgnoredAny;
use serde_json::{Value, json};

use super::answers::Reply;
use crate::error::Result;
use crate::flag::{Flag, Settings};
use crate::style::pieces::{Contents, OwnDie, SetSettings};
use crate::{DrawSettings, LetteringSettings, ModelSettings, OddsSettings, RollsSettings};

pub(super) fn settings(_: &IgnoredAny) -> Result<Reply> {
    Ok(Reply::of(&json!({
        "model": declared::<ModelSettings>(),
        "lettering": declared::<LetteringSettings>(),
        "draw": declared::<DrawSettings>(),
        "rolls": declared::<RollsSettings>(),
        "odds": declared::<OddsSettings>(),
        "contents": declared::<Contents>(),
        "set": declared::<SetSettings>(),
        "piece": declared::<OwnDie>(),
    })))
}

fn declared<S: Settings>() -> Value {
    let entry = |flag: &Flag| {
        let (help, default) = flag.help_and_default();
        json!({
            "name": flag.name,
            "field": flag.field,
            "takes": flag.takes,
            "repeats": flag.repeats,
            "value": flag.value,
            "help": help.trim_end_matches("; repeatable"),
            "default": default,
            "choices": (flag.choices)(),
            "range": flag.range,
        })
    };
    S::FLAGS.iter().map(entry).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{SetRequest, Source, Style};

    #[test]
    fn a_value_outside_a_declared_range_is_refused() {
        let flags = [ModelSettings::FLAGS, LetteringSettings::FLAGS, SetSettings::FLAGS].concat();
        for Flag { name, range, .. } in flags {
            for value in range.iter().zip([-0.01, 0.01]).map(|(end, step)| end + step) {
                let text = format!("dice = 'coin'\n{name} = {value}");
                let style = Style::new(&Source::file("a.toml", text)).ok();
                assert!(
                    SetRequest { style, ..SetRequest::default() }.run().is_err(),
                    "{name} {value}"
                );
            }
        }
    }
}
