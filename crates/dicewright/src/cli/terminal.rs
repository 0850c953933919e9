//! Standard output, standard error and Ctrl-C.

use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use dicewright_search::Progress;
use serde::Serialize;

use crate::error::{Error, Result};
use crate::report::json;
use crate::request::Watch;
use crate::text::{self, Text};

/// A search that ends sooner than this shows no progress.
const QUIET_TIME: Duration = Duration::from_millis(300);

/// Some programs send one interrupt twice, so a second one counts only after this long.
const ECHO_TIME: Duration = Duration::from_secs(1);

const INTERRUPTED: i32 = 130;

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

    pub(super) fn report(&mut self, report: &(impl Serialize + Text)) {
        self.write(if self.is_json { json(report) } else { report.text() });
        self.flush();
    }

    pub(super) fn is_closed(&self) -> bool {
        self.failure.is_some()
    }

    /// A reader that has seen enough and closed the pipe is no fault.
    pub(super) fn finish(mut self) -> Result<()> {
        self.flush();
        match self.failure.filter(|error| error.kind() != io::ErrorKind::BrokenPipe) {
            Some(error) => Err(Error::within("cannot write to standard output", error)),
            None => Ok(()),
        }
    }
}

/// Writes to standard error. If that is closed, there is nobody to tell.
pub(super) fn tell(text: impl std::fmt::Display) {
    let _ = io::stderr().write_all(text.to_string().as_bytes());
}

/// Runs a search that Ctrl-C can stop, with its progress on standard error if that is a terminal.
pub(super) fn watched<T>(show_progress: bool, search: impl FnOnce(&Watch) -> T) -> T {
    let mut watch = Watch::default();
    let (stop, mut first) = (watch.stop.clone(), None);
    // Without a handler, Ctrl-C ends the program as it usually does.
    let _ = ctrlc::set_handler(move || {
        stop.store(true, Ordering::Relaxed);
        if first.get_or_insert_with(Instant::now).elapsed() > ECHO_TIME {
            std::process::exit(INTERRUPTED);
        }
    });
    if !(show_progress && io::stderr().is_terminal()) {
        return search(&watch);
    }
    watch.progress = Some(Arc::new(|progress: &Progress| {
        if progress.elapsed > QUIET_TIME {
            status_line(&text::progress(progress));
        }
    }));
    let result = search(&watch);
    status_line("");
    result
}

/// Writes over the line that the cursor is on, and goes back to its start.
fn status_line(text: &str) {
    tell(format_args!("\r{text:<79.79}\r"));
}
