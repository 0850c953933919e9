//! `verify`: whether a certificate proves what it says.

use dicewright_verify::{Error as Refusal, verify};
use serde::{Deserialize, Serialize};

use crate::document::{Outcome, Report};
use crate::error::{Error, Result};
use crate::source::Source;
use crate::watch::Watch;

/// Asks the checker, which shares no code with the search, about a certificate.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct VerifyRequest {
    /// The certificate.
    pub file: Source,
}

/// What the checker found.
#[derive(Clone, Debug, Serialize)]
pub struct VerifyReport {
    /// It is `None` if the check was stopped.
    verified: Option<bool>,
    /// What has been verified, or why nothing has.
    statement: String,
}

impl VerifyRequest {
    /// A request to check this file.
    pub fn new(file: Source) -> Self {
        Self { file }
    }

    /// Checks until it is done or the watch says stop. `show` gets a line on how far it has come.
    pub fn run(&self, watch: &Watch, show: &mut dyn FnMut(&str)) -> Result<VerifyReport> {
        let mut keep_going = |progress: &str| {
            show(progress);
            !watch.is_stopped()
        };
        let (verified, statement) = match verify(&self.file.content()?, &mut keep_going) {
            Ok(statement) => (Some(true), statement),
            Err(refusal @ (Refusal::Invalid(_) | Refusal::TooLarge(_))) => {
                (Some(false), refusal.to_string())
            }
            Err(refusal @ Refusal::Stopped) => (None, refusal.to_string()),
            Err(refusal) => return Err(Error::within(self.file.title(), refusal)),
        };
        Ok(VerifyReport { verified, statement })
    }
}

impl VerifyReport {
    /// What kind of answer it is. A certificate that does not hold is a no.
    pub fn outcome(&self) -> Outcome {
        match self.verified {
            Some(true) => Outcome::Answer,
            Some(false) => Outcome::ProvenNo,
            None => Outcome::Stopped,
        }
    }
}

impl Report for VerifyReport {
    fn text(&self) -> String {
        format!("{}\n", self.statement)
    }
}
