//! The files of the studio's page, built in so that the program needs none beside it.

use include_dir::{Dir, File, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

/// One file of the page.
pub struct Asset {
    /// Where a browser asks for it, such as `/lib/api.js`.
    pub path: String,
    /// Its `Content-Type`.
    pub media_type: &'static str,
    /// Its content.
    pub bytes: &'static [u8],
}

/// Every file that a browser may ask for.
pub fn assets() -> impl Iterator<Item = Asset> {
    files(&PAGE).into_iter().filter_map(asset)
}

fn files(folder: &'static Dir) -> Vec<&'static File<'static>> {
    folder.files().chain(folder.dirs().flat_map(files)).collect()
}

/// A file of any other kind, such as an editor's backup, is no part of the page.
fn asset(file: &'static File) -> Option<Asset> {
    let media_type = match file.path().extension()?.to_str()? {
        "css" => "text/css; charset=utf-8",
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    let path = format!("/{}", file.path().to_str()?.trim_end_matches("index.html"));
    Some(Asset { path, media_type, bytes: file.contents() })
}
