//! Decides, from counts of work alone, whether a dear bound earns its keep at one depth.

/// Tries between one verdict and the next.
const SAMPLE: u32 = 24;

/// Visits for which a bound that does not pay is left out, before it is sampled again.
const REST: u32 = 4000;

/// A subtree that the bound cuts off is smaller than one that it lets through, by about this.
const CUT_SUBTREE_SHARE: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Payoff {
    resting: u32,
    tries: u32,
    cuts: u32,
    cost: u64,
    subtrees: u64,
    subtree_work: u64,
}

impl Payoff {
    /// Small searches end before the first sample, and so never set the bound up.
    pub(super) const NEW: Self =
        Self { resting: 16, tries: 0, cuts: 0, cost: 0, subtrees: 0, subtree_work: 0 };

    #[inline(always)]
    pub(super) fn should_try(&mut self) -> bool {
        let resting = self.resting;
        self.resting = resting.saturating_sub(1);
        resting == 0
    }

    pub(super) fn give_up(&mut self) {
        self.resting = 16 * REST;
    }

    #[inline(always)]
    pub(super) fn record_subtree(&mut self, work: u64) {
        self.subtrees += 1;
        self.subtree_work += work;
    }

    #[inline(always)]
    pub(super) fn record_try(&mut self, work: u64, cut: bool) {
        self.tries += 1;
        self.cuts += u32::from(cut);
        self.cost += work;
        if self.tries < SAMPLE {
            return;
        }
        // Half a cut in its favour keeps it on where subtrees are huge and cuts are rare.
        let mean_subtree = self.subtree_work as f64 / self.subtrees as f64;
        let saved = (f64::from(self.cuts) + 0.5) * mean_subtree * CUT_SUBTREE_SHARE;
        let resting = if saved < self.cost as f64 { REST } else { 0 };
        *self = Self { resting, tries: 0, cuts: 0, cost: 0, ..*self };
    }
}
