//! Joining the parts of a report.

use dicewright_formats::Remarks;
use itertools::Itertools;

/// Paragraphs and tables, which have no line ending at their ends. Empty ones are left out.
pub(super) fn paragraphs(blocks: impl IntoIterator<Item = String>) -> String {
    blocks.into_iter().filter(|block| !block.is_empty()).join("\n\n") + "\n"
}

pub(super) fn remarks(remarks: &Remarks) -> String {
    let warnings = remarks.warnings.iter().map(|warning| format!("Warning: {warning}."));
    warnings.chain(remarks.notes.iter().map(|note| format!("Note: {note}."))).join("\n")
}
