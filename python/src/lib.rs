//! `dicewright._native`: runs each command on a thread of its own, so that Python's stays free to
//! hear its progress and Ctrl-C, and a panic ends with that thread.

#![cfg(feature = "module")]

use std::collections::HashMap;
use std::ffi::OsString;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use dicewright::cli::call::{self, Caller, Event, Finished};
use dicewright::commands::{self, Outcome};
use dicewright::core::Setting;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

pyo3::create_exception!(
    dicewright,
    Error,
    PyValueError,
    "Bad input. Its message has the cause and the remedy."
);

/// How long Ctrl-C may go unheard.
const POLL_TIME: Duration = Duration::from_millis(20);

/// As much as a program's first thread has.
const STACK_BYTES: usize = 8 << 20;

/// How many events a command may be ahead by.
const MOST_WAITING: usize = 8;

type Ending = Result<Arc<Finished>, commands::Error>;

/// A command that is running. Dropping it stops the command.
#[pyclass(frozen)]
struct Job {
    events: Mutex<Receiver<Event>>,
    stop: Arc<AtomicBool>,
    thread: Mutex<Option<JoinHandle<Ending>>>,
}

/// A command that has ended.
#[pyclass(frozen)]
struct Answer(Arc<Finished>);

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn defect<T>(_: T) -> PyErr {
    PyRuntimeError::new_err("dicewright failed, through a fault of its own; please report it")
}

impl Job {
    fn start(
        hears_progress: bool,
        work: impl FnOnce(Caller) -> Ending + Send + 'static,
    ) -> PyResult<Self> {
        let (stop, (events, heard)) = (Arc::<AtomicBool>::default(), sync_channel(MOST_WAITING));
        let caller = Caller { events, stop: stop.clone(), hears_progress };
        let thread = thread::Builder::new().stack_size(STACK_BYTES).spawn(|| work(caller))?;
        Ok(Self { events: Mutex::new(heard), stop, thread: Mutex::new(Some(thread)) })
    }
}

#[pymethods]
impl Job {
    #[new]
    fn new(
        arguments: Vec<OsString>,
        held: HashMap<PathBuf, PyBackedBytes>,
        hears_progress: bool,
    ) -> PyResult<Self> {
        let held = held.into_iter().map(|(word, bytes)| (word, bytes.to_vec())).collect();
        Self::start(hears_progress, |caller| call::run(arguments, held, caller).map(Arc::new))
    }

    /// The kind and the content of its next event, or `None` once it has ended.
    fn hear(&self, py: Python<'_>) -> PyResult<Option<(&'static str, Vec<u8>)>> {
        loop {
            match py.detach(|| locked(&self.events).recv_timeout(POLL_TIME)) {
                Ok(Event::Written(bytes)) => return Ok(Some(("written", bytes))),
                Ok(Event::Told(line)) => return Ok(Some(("told", line.into()))),
                Ok(Event::Progress(line)) => return Ok(Some(("progress", line.into()))),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            }
        }
    }

    fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// Its answer. Call it once, after the last event.
    fn finish(&self, py: Python<'_>) -> PyResult<Answer> {
        let thread = locked(&self.thread).take().ok_or(()).map_err(defect)?;
        let ending = py.detach(|| thread.join()).map_err(defect)?;
        ending.map(Answer).map_err(|error| Error::new_err(reword(&error.to_string())))
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Answer {
    fn guarded<T: Send>(&self, py: Python<'_>, work: fn(&Finished) -> T) -> PyResult<T> {
        py.detach(|| catch_unwind(AssertUnwindSafe(|| work(&self.0))).map_err(defect))
    }
}

#[pymethods]
impl Answer {
    /// Whether it was stopped with no answer, or with an unfinished one.
    fn is_unfinished(&self) -> bool {
        self.0.outcome() == Outcome::Stopped
    }

    fn text(&self, py: Python<'_>) -> PyResult<String> {
        self.guarded(py, Finished::text)
    }

    fn picture(&self, py: Python<'_>) -> PyResult<Option<Vec<u8>>> {
        self.guarded(py, Finished::picture)
    }

    fn save(&self, path: PathBuf) -> PyResult<Job> {
        let finished = self.0.clone();
        Job::start(false, |caller| finished.save(path, caller).map(|()| finished))
    }
}

/// A message with each flag as its keyword.
#[pyfunction]
fn reword(message: &str) -> String {
    Setting::reword(message, |setting| format!("`{}`", setting.name().replace('-', "_")))
}

/// The commands and their arguments, as JSON.
#[pyfunction]
fn declarations() -> String {
    call::declarations().to_string()
}

/// Runs the program, and gives its exit status.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> PyResult<u8> {
    py.detach(|| catch_unwind(|| dicewright::cli::main(arguments)).map_err(defect))
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{Answer, Error, Job, declarations, main, reword};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
