//! Decides, from counts of work alone, whether a dear bound earns its keep at one depth.

/// Tries between one verdict and the next.
const SAMPLE: u32 = 16;

/// A bound that does not pay is sampled again once the search below has done this many times the
/// sample's work.
const REST: u64 = 60;

/// A cut is credited with this many mean subtrees. It is generous because resting by mistake can
/// cost any amount, and trying by mistake only a little.
const CREDIT: f64 = 4.0;

/// Each has a cache line to itself, as other threads write to those of other branches.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Payoff {
    /// The work still to be done below this depth before the next try.
    resting: u64,
    tries: u32,
    cuts: u32,
    cost: u64,
    subtrees: u64,
    subtree_work: u64,
}

impl Payoff {
    /// Small searches end before the first sample, and so never set the bound up.
    pub(crate) const NEW: Self =
        Self { resting: 3000, tries: 0, cuts: 0, cost: 0, subtrees: 0, subtree_work: 0 };

    /// For a walk that skips most subtrees, and so cannot judge them.
    pub(crate) const ALWAYS: Self =
        Self { resting: 0, subtrees: 1, subtree_work: 1 << 62, ..Self::NEW };

    #[inline(always)]
    pub(crate) fn should_try(&self) -> bool {
        self.resting == 0
    }

    pub(crate) fn give_up(&mut self) {
        self.resting = 1 << 20;
    }

    #[inline(always)]
    pub(crate) fn record_subtree(&mut self, work: u64) {
        self.subtrees += 1;
        self.subtree_work += work;
        self.resting = self.resting.saturating_sub(work);
    }

    #[inline(always)]
    pub(crate) fn record_try(&mut self, work: u64, cut: bool) {
        self.tries += 1;
        self.cuts += u32::from(cut);
        self.cost += work;
        if self.tries < SAMPLE {
            return;
        }
        // Half a cut in its favour keeps it on where subtrees are huge and cuts are rare.
        let mean_subtree = self.subtree_work as f64 / self.subtrees as f64;
        let saved = (f64::from(self.cuts) + 0.5) * mean_subtree * CREDIT;
        if saved < self.cost as f64 {
            self.resting = REST * self.cost;
        }
        if self.subtrees > 1024 {
            (self.subtrees, self.subtree_work) = (self.subtrees / 2, self.subtree_work / 2);
        }
        (self.tries, self.cuts, self.cost) = (0, 0, 0);
    }
}
