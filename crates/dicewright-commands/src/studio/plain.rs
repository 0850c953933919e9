//! Messages in the page's words, which name its fields and no flags.

use dicewright_core::Setting;
use dicewright_formats::Remarks;
use serde::Serialize;

use crate::document::json;
use crate::error::Error;

/// A message, and the settings that it asks the user to change.
#[derive(Serialize)]
pub(super) struct Plain {
    message: String,
    settings: Vec<&'static str>,
}

#[derive(Serialize)]
pub(super) struct PlainRemarks {
    notes: Vec<Plain>,
    warnings: Vec<Plain>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    impossible: Vec<Plain>,
}

impl Plain {
    fn new(message: &str) -> Self {
        let settings = Setting::meant_by(message).into_iter().map(Setting::name).collect();
        Self { message: Setting::reword(message, field), settings }
    }
}

impl PlainRemarks {
    pub(super) fn new(remarks: &Remarks, impossible: &[String]) -> Self {
        let all = |lines: &[String]| lines.iter().map(|line| Plain::new(line)).collect();
        let (notes, warnings) = (all(&remarks.notes), all(&remarks.warnings));
        Self { notes, warnings, impossible: all(impossible) }
    }
}

/// The document that tells the page why a call was not answered.
pub fn refusal(error: &Error) -> String {
    #[derive(Serialize)]
    struct Refused {
        error: String,
        #[serde(flatten)]
        plain: Plain,
    }
    let error = error.to_string();
    json(&Refused { plain: Plain::new(&error), error })
}

/// What the page calls a setting. A name that would not read as one has its label's capital.
fn field(setting: Setting) -> String {
    match setting {
        Setting::Faces => "Faces".into(),
        Setting::Labels | Setting::Numbers => "Numbers".into(),
        Setting::Require => "rules".into(),
        _ => setting.name().replace('-', " "),
    }
}
