//! Reading the files that a command names, and remembering them so that none is written over.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use dicewright_commands::{DieRequest, Error, PoolRequest, Source, is_known};
use dicewright_formats::MAX_BYTES;

#[derive(Default)]
pub(super) struct Inputs {
    /// The real path of every file that has been read.
    read: Vec<PathBuf>,
    /// What a library's caller gave in memory, by the word that stands for it.
    held: HashMap<PathBuf, Vec<u8>>,
}

impl Inputs {
    pub(super) fn holding(held: HashMap<PathBuf, Vec<u8>>) -> Self {
        Self { read: Vec::new(), held }
    }

    /// What a word stands for. A name wins over a file that is called the same.
    pub(super) fn die(&mut self, word: impl AsRef<Path>) -> Result<Source, Error> {
        let path = word.as_ref();
        let is_name = |text: &&str| {
            let looks_like_file = *text == "-" || text.contains(['.', '/', '\\']);
            !looks_like_file && !self.held.contains_key(path) && (!path.exists() || is_known(text))
        };
        path.to_str().filter(is_name).map_or_else(|| self.file(path), |name| Ok(Source::name(name)))
    }

    /// The same, or several of that, as in `3xattack.json`.
    pub(super) fn pool(&mut self, word: &Path) -> Result<PoolRequest, Error> {
        let several = word.to_str().filter(|_| !word.exists()).and_then(PoolRequest::split);
        let source = self.die(several.map_or(word, |(_, die)| Path::new(die)))?;
        let mut pool = PoolRequest::new(DieRequest::new(source));
        pool.times = several.map(|(times, _)| times);
        Ok(pool)
    }

    /// A file, or standard input for `-`.
    pub(super) fn file(&mut self, path: impl AsRef<Path>) -> Result<Source, Error> {
        let path = path.as_ref();
        let real = if path == Path::new("-") { Path::new("/dev/stdin") } else { path };
        self.read.extend(real.canonicalize());
        match self.held.get(path) {
            Some(bytes) => Ok(Source::file(path.to_string_lossy(), bytes.clone())),
            None => read(path),
        }
    }

    /// Several files. A pattern is expanded, as Windows's shells leave that to the program.
    pub(super) fn files(&mut self, patterns: &[PathBuf]) -> Result<Vec<Source>, Error> {
        let expand = |pattern: &PathBuf| {
            let found = pattern
                .to_str()
                .filter(|_| !pattern.exists())
                .and_then(|text| glob::glob(text).ok());
            let found: Vec<_> = found.into_iter().flatten().flatten().collect();
            if found.is_empty() { vec![pattern.clone()] } else { found }
        };
        patterns.iter().flat_map(expand).map(|path| self.file(path)).collect()
    }

    pub(super) fn contains(&self, path: &Path) -> bool {
        path.canonicalize().is_ok_and(|real| self.read.contains(&real))
    }
}

/// It reads one byte past the limit, so that the command can refuse the file.
fn read(path: &Path) -> Result<Source, Error> {
    let failed = |cause| dicewright_formats::Error::Read { path: path.into(), cause };
    let stream: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(io::stdin()),
        false => Box::new(File::open(path).map_err(failed)?),
    };
    let mut bytes = Vec::new();
    stream.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(failed)?;
    Ok(Source::file(path.to_string_lossy(), bytes))
}
