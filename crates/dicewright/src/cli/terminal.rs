//! Standard output, standard error and the line of progress; or a library's caller in their place.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use dicewright_commands::{Error, Report, Watch, progress_text};
use dicewright_search::Progress;

use super::call::{Caller, Event};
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
    pub(super) listener: Listener,
    stream: BufWriter<Box<dyn Write>>,
    failure: Option<io::Error>,
}

impl Output {
    pub(super) fn new(is_json: bool) -> Self {
        let stream: Box<dyn Write> = Box::new(io::stdout().lock());
        Self { is_json, listener: Listener(None), stream: BufWriter::new(stream), failure: None }
    }

    pub(super) fn for_caller(caller: Caller) -> Self {
        let stream: Box<dyn Write> = Box::new(caller.clone());
        let listener = Listener(Some(caller));
        Self { is_json: true, listener, stream: BufWriter::new(stream), failure: None }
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

/// Whoever is told how a command is going, and may stop it: the terminal, or else a caller.
#[derive(Clone)]
pub(super) struct Listener(Option<Caller>);

impl Listener {
    /// Says something that is no part of the report.
    pub(super) fn tell(&self, line: impl Into<String>) {
        match &self.0 {
            Some(caller) => drop(caller.events.send(Event::Told(line.into()))),
            None => tell(line.into() + "\n"),
        }
    }

    /// Whether a long wait would pass with no sign of life.
    pub(super) fn is_kept_waiting(&self) -> bool {
        self.0.is_none() && !io::stderr().is_terminal()
    }

    fn has_status_line(&self) -> bool {
        self.0.is_none() && io::stderr().is_terminal()
    }

    /// Runs a search that can be stopped, with its progress on standard error if that is a terminal.
    pub(super) fn watched<T>(
        &self,
        show_progress: bool,
        on_progress: impl Fn(&Progress) + Send + Sync + 'static,
        search: impl FnOnce(&Watch) -> T,
    ) -> T {
        let (is_shown, caller) = (show_progress && self.has_status_line(), self.0.clone());
        let mut watch = Watch::default();
        match &caller {
            Some(caller) => watch.stop = caller.stop.clone(),
            None => stop_on_signals(&watch.stop),
        }
        watch.progress = Some(Arc::new(move |progress: &Progress| {
            on_progress(progress);
            caller.iter().for_each(|caller| caller.hear(progress));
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

    /// As [`Self::watched`], for work that words its own progress.
    pub(super) fn watched_by_line<T>(
        &self,
        work: impl FnOnce(&Watch, &mut dyn FnMut(&str)) -> T,
    ) -> T {
        let (started, is_shown) = (Instant::now(), self.has_status_line());
        let mut show = |line: &str| {
            if is_shown && started.elapsed() > QUIET_TIME {
                status_line(&format!("{:.1} s: {line}", started.elapsed().as_secs_f64()));
            }
        };
        self.watched(true, |_| {}, |watch| work(watch, &mut show))
    }
}

/// Writes over the line that the cursor is on, and goes back to its start.
fn status_line(text: &str) {
    tell(format_args!("\r{text:<79.79}\r"));
}
