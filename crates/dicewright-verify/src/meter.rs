//! Claim: a check ends soon after it is told to, or once it has done far more work than its file
//! says that it needs. Every loop that can run long reports here.

use crate::checked::{Error, Result, ensure, invalid};

/// The most work that any check may take. A unit is a few nanoseconds.
pub const MAX_WORK: u64 = 100_000_000_000_000;

/// A file may pass the work that it states by this factor, and by [`GRACE`] more.
const MARGIN: u64 = 4;
const GRACE: u64 = 200_000_000;

const REPORT_INTERVAL: u64 = 1 << 20;

/// Counts work.
pub struct Meter<'a> {
    work: u64,
    next_report: u64,
    allowed: u64,
    keep_going: &'a mut dyn FnMut(u64) -> bool,
}

impl<'a> Meter<'a> {
    /// `keep_going` hears the work so far every few milliseconds, and stops it by returning `false`.
    pub fn new(keep_going: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Self { work: 0, next_report: REPORT_INTERVAL, allowed: MAX_WORK, keep_going }
    }

    pub(crate) fn allowing(
        stated: Option<u64>,
        keep_going: &'a mut dyn FnMut(u64) -> bool,
    ) -> Result<Self> {
        let stated = stated.unwrap_or(MAX_WORK);
        ensure(stated <= MAX_WORK, "the work that it states is past the limit")?;
        let allowed = stated.saturating_mul(MARGIN).saturating_add(GRACE).min(MAX_WORK);
        Ok(Self { allowed, ..Self::new(keep_going) })
    }

    /// The work so far.
    pub fn work(&self) -> u64 {
        self.work
    }

    /// Adds `count` jobs of `size` units each.
    #[inline(always)]
    pub fn charge(&mut self, count: usize, size: usize) -> Result<()> {
        let work = u64::try_from(count.saturating_mul(size)).unwrap_or(u64::MAX);
        self.work = self.work.saturating_add(work);
        if self.work < self.next_report { Ok(()) } else { self.report() }
    }

    #[cold]
    fn report(&mut self) -> Result<()> {
        self.next_report = self.work.saturating_add(REPORT_INTERVAL);
        if self.work > self.allowed {
            return Err(invalid("the check needs far more work than the file states"));
        }
        if (self.keep_going)(self.work) { Ok(()) } else { Err(Error::Stopped) }
    }
}

pub(crate) fn progress(work: u64, stated: Option<u64>) -> String {
    match stated.and_then(|stated| work.saturating_mul(100).checked_div(stated)) {
        Some(share) => format!("{}% checked; Ctrl-C stops", share.min(99)),
        None => format!("{work} units of work; Ctrl-C stops"),
    }
}
