//! Writing files without putting the old ones at risk.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Error;

/// Waiting for the disk after each of more files than this would take minutes.
const MOST_SYNCED: usize = 100;

/// The most symbolic links that are followed in a row, as on Linux.
const MOST_LINKS: usize = 40;

/// Writes a file, replacing an old one only once the new one is whole.
///
/// An old file keeps its permissions, and a symbolic link to it stays a link. A read-only file is
/// refused. A device or a pipe is written to directly.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
    write_together([(path.as_ref().to_path_buf(), bytes)])
}

/// As [`write_atomically`], but no old file is replaced until all the new ones are whole.
pub fn write_together(
    files: impl IntoIterator<Item = (PathBuf, impl AsRef<[u8]>)>,
) -> Result<(), Error> {
    let mut drafts = Vec::new();
    for (path, bytes) in files {
        match draft(&path, bytes.as_ref(), drafts.len() < MOST_SYNCED) {
            Ok(draft) => drafts.extend(draft.map(|draft| (path, draft))),
            Err(cause) => return Err(Error::Write { path, cause }),
        }
    }
    drafts.into_iter().try_for_each(|(path, (draft, target))| {
        draft.persist(target).map_err(|failure| Error::Write { path, cause: failure.error })
    })
}

/// The one name of the file that a path leads to, whether or not that exists yet.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    let linked = |path: &PathBuf| Some(path.parent()?.join(path.read_link().ok()?));
    let paths = std::iter::successors(Some(std::path::absolute(path)?), linked);
    let last = paths.take(MOST_LINKS).last().unwrap_or_default();
    match (last.parent(), last.file_name()) {
        (Some(folder), Some(name)) if !last.exists() => Ok(folder.canonicalize()?.join(name)),
        _ => last.canonicalize(),
    }
}

/// A whole copy beside the file, and the file's own name; or `None` if it needs no copy.
fn draft(path: &Path, bytes: &[u8], is_synced: bool) -> io::Result<Option<(TempPath, PathBuf)>> {
    let old = path.metadata().ok();
    match &old {
        Some(old) if !old.is_file() => return std::fs::write(path, bytes).map(|()| None),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        _ => {}
    }
    let target = destination(path)?;
    // A plain new file gets the usual permissions; a temporary one would be private to its owner.
    let mut draft = tempfile::Builder::new()
        .prefix(".dicewright-")
        .make_in(target.parent().unwrap_or(&target), |draft| std::fs::File::create_new(draft))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    if is_synced {
        draft.as_file().sync_all()?;
    }
    Ok(Some((draft.into_temp_path(), target)))
}
