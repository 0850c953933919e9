//! The clock, the threads and the progress reports of one search.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use rayon::iter::{ParallelBridge, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};
use web_time::Instant;

use crate::{GoalResult, Number, Options, Progress};

/// Less work than this is done sooner than threads can be woken.
const WORTH_THREADS: u64 = 30_000;

/// No round has more pieces than this to share out.
const MAX_THREADS: usize = 256;

const REPORT_INTERVAL: Duration = Duration::from_millis(50);

/// The work in the first round, and in the longest. Rounds grow from one to the other, so a short
/// search ends soon after its answer and a long one seldom waits for its slowest thread.
const FIRST_ROUND: u64 = 2048;
const LONGEST_ROUND: u64 = 1 << 25;

/// The work of each round in turn.
pub(crate) fn rounds() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(FIRST_ROUND), |work| Some((work + work / 2).min(LONGEST_ROUND)))
}

pub(crate) struct Run<'a> {
    pub(crate) options: &'a Options,
    started: Instant,
    /// When the work in hand must stop, measured from the start.
    deadline: Mutex<Option<Duration>>,
    last_report: Mutex<Duration>,
    nodes: AtomicU64,
    pool: OnceLock<Option<ThreadPool>>,
}

impl<'a> Run<'a> {
    pub(crate) fn new(options: &'a Options) -> Self {
        Self {
            options,
            started: Instant::now(),
            deadline: Mutex::new(options.time_limit),
            last_report: Mutex::default(),
            nodes: AtomicU64::new(0),
            pool: OnceLock::new(),
        }
    }

    /// Lets the next piece of work have this share of the time that is left.
    pub(crate) fn allow(&self, share: f64) {
        let now = self.started.elapsed();
        let deadline = self.options.time_limit.map(|limit| {
            limit
                - Duration::try_from_secs_f64(
                    limit.saturating_sub(now).as_secs_f64() * (1.0 - share),
                )
                .unwrap_or_default()
        });
        *lock(&self.deadline) = deadline;
    }

    pub(crate) fn is_over(&self) -> bool {
        self.options.stop.as_ref().is_some_and(|stop| stop.load(Ordering::Relaxed))
            || lock(&self.deadline).is_some_and(|deadline| self.started.elapsed() >= deadline)
    }

    pub(crate) fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Ordering::Relaxed);
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Ordering::Relaxed)
    }

    /// Starts the items in order, on as many threads as `work` merits. Once the run is over,
    /// those not yet started are skipped.
    pub(crate) fn for_each<T: Send>(&self, work: u64, items: Vec<T>, job: impl Fn(T) + Sync) {
        let shared = work >= WORTH_THREADS && items.len() > 1 && self.options.threads != 1;
        // The first item always runs, so that even the shortest limit can give a numbering.
        let items = items.into_iter().enumerate().take_while(|(i, _)| *i == 0 || !self.is_over());
        let threads = self.options.threads.min(MAX_THREADS);
        let build = || ThreadPoolBuilder::new().num_threads(threads).build().ok();
        match shared.then(|| self.pool.get_or_init(build).as_ref()).flatten() {
            Some(pool) => pool.install(|| items.par_bridge().for_each(|(_, item)| job(item))),
            None => items.for_each(|(_, item)| job(item)),
        }
    }

    pub(crate) fn report(
        &self,
        state: impl FnOnce() -> (Option<Vec<i64>>, Vec<GoalResult>, Option<Number>),
    ) {
        let Some(listener) = &self.options.progress else { return };
        let elapsed = self.started.elapsed();
        if elapsed >= *lock(&self.last_report) + REPORT_INTERVAL {
            *lock(&self.last_report) = elapsed;
            let (labels, goals, classes) = state();
            listener(&Progress { labels, goals, classes, nodes: self.nodes(), elapsed });
        }
    }
}

/// Lets work that cannot pause give up once the run is over, and remembers that it did.
pub(crate) struct Halt<'a> {
    run: &'a Run<'a>,
    is_raised: Cell<bool>,
}

impl<'a> Halt<'a> {
    pub(crate) fn new(run: &'a Run) -> Self {
        Self { run, is_raised: Cell::new(false) }
    }

    /// Whether to give up now.
    pub(crate) fn look(&self) -> bool {
        self.is_raised.set(self.is_raised() || self.run.is_over());
        self.is_raised()
    }

    pub(crate) fn is_raised(&self) -> bool {
        self.is_raised.get()
    }
}

/// No value behind these locks can be left half changed, so a poisoned one is still good.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
