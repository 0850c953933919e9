//! A set of dice as an archive, a picture or one of its dice; and its style as a form.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use dicewright_make::model::Format;
use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::answers::{Reply, preview_of};
use super::plain::PlainRemarks;
use crate::error::{Error, Result};
use crate::report::set::SetDie;
use crate::request::set::SetRequest;
use crate::style::pieces::{self, Contents};
use crate::style::{Changes, Sheet, Style};

pub(super) fn archive(request: &SetRequest) -> Result<Reply> {
    zipped(&request.run()?.files)
}

pub(super) fn zipped(files: &[(String, Vec<u8>)]) -> Result<Reply> {
    stored(files).map(Reply::File).map_err(|cause| Error::within("the archive", cause))
}

pub(super) fn picture(request: &SetRequest) -> Result<Reply> {
    Ok(Reply::File(request.run()?.picture().bytes))
}

/// The picture in Base64, with all that is said of the set and of each die.
pub(super) fn showcase(request: &SetRequest) -> Result<Reply> {
    let set = request.run()?;
    let mut all = set.report.remarks.clone();
    for SetDie { name, report, .. } in &set.report.dice {
        all.warnings.extend(report.remarks.warnings.iter().map(|line| format!("{name}: {line}")));
    }
    let labels = set.report.dice.iter().flat_map(|die| &die.words).unique().collect_vec();
    let more = json!({ "labels": labels, "picture": BASE64_STANDARD.encode(set.picture().bytes) });
    Ok(Reply::around(&set.report, PlainRemarks::new(&all, &[]), more))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PieceRequest {
    set: SetRequest,
    name: String,
    /// With none, the answer is a preview.
    format: Option<String>,
}

pub(super) fn piece(PieceRequest { set, name, format }: &PieceRequest) -> Result<Reply> {
    let (design, appearance) = set.piece(name)?;
    let Some(format) = format else { return preview_of(design, &appearance) };
    let format: Format = format.parse()?;
    Ok(Reply::File(appearance.model(&design, format.is_for_play())?.write(format)?))
}

#[derive(Deserialize)]
pub(super) struct StyleRequest {
    #[serde(flatten)]
    style: Style,
    #[serde(default)]
    changes: Changes,
}

/// The uses of flags in a style as it was given; and its text, paths and dice once it is changed.
pub(super) fn style(StyleRequest { style, changes }: &StyleRequest) -> Result<Reply> {
    let sheet = Sheet::read(style)?;
    let changed = Style { text: style.changed(changes)?, ..style.clone() };
    let read = Sheet::read(&changed).ok();
    let dice = read.as_ref().and_then(|read| {
        let list = read.shared::<Contents>().ok()?.dice;
        pieces::chosen(list.as_deref(), &read.names().collect_vec()).ok()
    });
    Ok(Reply::of(&json!({
        "uses": BTreeMap::from_iter(sheet.uses()),
        "text": changed.text,
        "paths": read.as_ref().unwrap_or(&sheet).paths().unique().collect_vec(),
        "dice": dice,
    })))
}

/// The archive never crosses a network, so it is not worth the time to compress it.
fn stored(files: &[(String, Vec<u8>)]) -> io::Result<Vec<u8>> {
    let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, options)?;
        archive.write_all(bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}
