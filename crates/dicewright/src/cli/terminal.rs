//! Standard output, standard error and the line of progress.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use dicewright_commands::{Error, Report, Watch, progress_text};
use dicewright_search::Progress;

use super::signals::stop_on_signals;

/// A search that ends sooner than this shows no progress.
const QUIET_TIME: Duration = Duration::from_millis(300);

/// Rows of a list that come faster than this are written in batches.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

/// The first rows may be all that a long search finds, so each is written at once.
const PROMPT_ROWS: u64 = 1000;

/// Standard output. A failed write is kept for the end, so that files are still saved.
pub(super) struct Output {
    pub(super) is_json: bool,
    stream: BufWriter<StdoutLock<'static>>,
    failure: Option<io::Error>,
}

impl Output {
    pub(super) fn new(is_json: bool) -> Self {
        Self { is_json, stream: BufWriter::new(io::stdout().lock()), failure: None }
    }

    pub(super) fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.failure = self.failure.take().or_else(|| self.stream.write_all(bytes.as_ref()).err());
    }

    pub(super) fn flush(&mut self) {
        self.failure = self.failure.take().or_else(|| self.stream.flush().err());
    }

    pub(super) fn report(&mut self, report: &impl Report) {
        self.write(if self.is_json { report.json() } else { report.text() });
        self.flush();
    }

    pub(super) fn is_closed(&self) -> bool {
        self.failure.is_some()
    }

    /// A writer for a list. It fails once the output is closed, unless the list is wanted anyway.
    pub(super) fn rows(&mut self, is_wanted_anyway: bool) -> impl Write {
        Rows { output: self, is_wanted_anyway, written: 0, flushed: Instant::now() }
    }

    /// A reader that has seen enough and closed the pipe is no fault.
    pub(super) fn finish(mut self) -> Result<(), Error> {
        self.flush();
        match self.failure.filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
            Some(error) => Err(Error::within("cannot write to standard output", error)),
            None => Ok(()),
        }
    }
}

struct Rows<'a> {
    output: &'a mut Output,
    is_wanted_anyway: bool,
    written: u64,
    flushed: Instant,
}

impl Write for Rows<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.output.is_closed() && !self.is_wanted_anyway {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        self.output.write(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.written += 1;
        if self.written <= PROMPT_ROWS || self.flushed.elapsed() > FLUSH_INTERVAL {
            self.output.flush();
            self.flushed = Instant::now();
        }
        self.write(&[]).map(drop)
    }
}

/// Writes to standard error. If that is closed, there is nobody to tell.
pub(super) fn tell(text: impl std::fmt::Display) {
    let _ = io::stderr().write_all(text.to_string().as_bytes());
}

/// Runs a search that a signal can stop, with its progress on standard error if that is a terminal.
pub(super) fn watched<T>(
    show_progress: bool,
    on_progress: impl Fn(&Progress) + Send + Sync + 'static,
    search: impl FnOnce(&Watch) -> T,
) -> T {
    let is_shown = show_progress && io::stderr().is_terminal();
    let mut watch = Watch::default();
    stop_on_signals(&watch.stop);
    watch.progress = Some(Arc::new(move |progress: &Progress| {
        on_progress(progress);
        if is_shown && progress.elapsed > QUIET_TIME {
            status_line(&progress_text(progress));
        }
    }));
    let result = search(&watch);
    if is_shown {
        status_line("");
    }
    result
}

/// As [`watched`], for work that words its own progress.
pub(super) fn watched_by_line<T>(work: impl FnOnce(&Watch, &mut dyn FnMut(&str)) -> T) -> T {
    let (started, is_shown) = (Instant::now(), io::stderr().is_terminal());
    let mut show = |line: &str| {
        if is_shown && started.elapsed() > QUIET_TIME {
            status_line(&format!("{:.1} s: {line}", started.elapsed().as_secs_f64()));
        }
    };
    watched(true, |_| {}, |watch| work(watch, &mut show))
}

/// Writes over the line that the cursor is on, and goes back to its start.
fn status_line(text: &str) {
    tell(format_args!("\r{text:<79.79}\r"));
}
