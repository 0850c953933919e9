//! Reports as a person reads them: the verdict first, then the detail.

mod check;
mod count;
mod die;
mod file;
mod shapes;
mod solve;
mod table;
mod tilt;
mod words;

use itertools::Itertools;

pub(crate) use count::{list_heading, list_row};
pub(crate) use solve::progress;

use crate::report::Remarks;

/// A report that can be shown as text.
pub(crate) trait Text {
    /// Its paragraphs and tables, with no line ending at their ends. Empty ones are left out.
    fn blocks(&self) -> Vec<String>;

    fn text(&self) -> String {
        self.blocks().iter().filter(|block| !block.is_empty()).join("\n\n") + "\n"
    }
}

fn remarks(remarks: &Remarks) -> String {
    let warnings = remarks.warnings.iter().map(|warning| format!("Warning: {warning}."));
    warnings.chain(remarks.notes.iter().map(|note| format!("Note: {note}."))).join("\n")
}
