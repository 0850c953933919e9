//! A set of dice as one archive or one picture, and the files that a style needs.

use std::io::{self, Cursor, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::answers::Reply;
use crate::error::{Error, Result};
use crate::request::set::SetRequest;
use crate::style::Style;

pub(super) fn archive(request: &SetRequest) -> Result<Reply> {
    zipped(&request.run()?.files)
}

pub(super) fn zipped(files: &[(String, Vec<u8>)]) -> Result<Reply> {
    stored(files).map(Reply::File).map_err(|cause| Error::within("the archive", cause))
}

pub(super) fn picture(request: &SetRequest) -> Result<Reply> {
    let picture = request
        .run()?
        .files
        .into_iter()
        .rfind(|(name, _)| name.starts_with("set") && name.ends_with(".png"));
    Ok(Reply::File(picture.expect("every set has its picture").1))
}

pub(super) fn paths(style: &Style) -> Result<Reply> {
    Ok(Reply::of(&json!({ "paths": style.paths()? })))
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
