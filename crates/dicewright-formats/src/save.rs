//! Writing a file without putting the old one at risk.

use std::io::{self, Write};
use std::path::Path;

use crate::Error;

/// Writes a file, replacing an old one only once the new one is whole.
///
/// An old file keeps its permissions, and a symbolic link to it stays a link. A read-only file is
/// refused. A device or a pipe is written to directly.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Error> {
    let path = path.as_ref();
    replace(path, bytes).map_err(|cause| Error::Write { path: path.into(), cause })
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = path.metadata().ok();
    let target = match &old {
        Some(old) if !old.is_file() => return std::fs::write(path, bytes),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Some(_) => path.canonicalize()?,
        None => std::path::absolute(path)?,
    };
    // A plain new file gets the usual permissions; a temporary one would be private to its owner.
    let mut draft = tempfile::Builder::new()
        .prefix(".dicewright-")
        .make_in(target.parent().unwrap_or(&target), |draft| std::fs::File::create_new(draft))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    draft.persist(target)?;
    Ok(())
}
