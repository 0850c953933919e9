//! An e-value against a fair die, which may be looked at after every roll.
//!
//! It is how much likelier the rolls are under a fixed mixture of flawed dice than under a fair one.
//! For a fair die that is a martingale from 1, so by Ville's inequality it ever reaches 1 / α with
//! a chance of at most α. The choice of the mixture bears only on how soon it finds a flaw.

use dicewright_core::Flaw;
use itertools::Itertools;
use statrs::distribution::{ContinuousCDF, Normal};
use statrs::function::gamma::ln_gamma;

/// The RMS sizes of flaws of no set pattern, each with its weight. Each is a Dirichlet prior.
const SIZES: [(f64, f64); 7] = [
    (0.005, 0.03),
    (0.015, 0.04),
    (0.04, 0.1),
    (0.08, 0.25),
    (0.16, 0.28),
    (0.35, 0.2),
    (1.0, 0.1),
];

/// A squash or an offset is one of this many dice, whose sizes spread round that of real flaws.
const DICE: usize = 4096;
const USUAL_SIZE: f64 = 0.13;
const SIZE_SPREAD: f64 = 0.6;

/// Multiples of the roots of these fill a cube evenly.
const PRIMES: [f64; 6] = [2.0, 3.0, 5.0, 7.0, 11.0, 13.0];

/// JSON has no infinity.
const MOST: f64 = 1e300;

pub(crate) struct Mixture {
    fair: Vec<f64>,
    /// Each flawed die's weight, and the logarithm of each chance on it over that on a fair one.
    flawed: Vec<(f64, Vec<f64>)>,
}

impl Mixture {
    /// `spans` has orthonormal vectors for what each flaw can do to (count - expected) / sqrt(expected).
    pub(crate) fn new(fair: Vec<f64>, spans: &[(Flaw, Vec<Vec<f64>>)]) -> Self {
        let mut flawed = Vec::new();
        for (flaw, basis) in spans.iter().filter(|span| (1..fair.len() - 1).contains(&span.1.len()))
        {
            let weight = if *flaw == Flaw::Squash { 0.55 } else { 0.25 } / DICE as f64;
            for index in 1..=DICE / 2 {
                let deviates = PRIMES.map(|prime| {
                    Normal::standard().inverse_cdf((index as f64 * prime.sqrt()).fract())
                });
                let size =
                    USUAL_SIZE * (SIZE_SPREAD * deviates[0]).exp() / (basis.len() as f64).sqrt();
                let error = |at: usize| {
                    let parts =
                        basis.iter().zip(&deviates[1..]).map(|(along, part)| along[at] * part);
                    size * parts.sum::<f64>() / fair[at].sqrt()
                };
                for sign in [1.0, -1.0] {
                    let errors = (0..fair.len()).map(|at| sign * error(at)).collect_vec();
                    let total: f64 =
                        errors.iter().zip(&fair).map(|(e, chance)| chance * e.exp()).sum();
                    flawed.push((weight, errors.iter().map(|e| e - total.ln()).collect()));
                }
            }
        }
        Self { fair, flawed }
    }

    pub(crate) fn evidence(&self, counts: &[u64]) -> f64 {
        let ratio = |logarithms: &[f64]| {
            logarithms
                .iter()
                .zip(counts)
                .map(|(each, &count)| each * count as f64)
                .sum::<f64>()
                .exp()
        };
        let patterned: f64 = self.flawed.iter().map(|(weight, logs)| weight * ratio(logs)).sum();
        let rest = 1.0 - self.flawed.iter().map(|die| die.0).sum::<f64>();
        let any = SIZES.iter().map(|&(size, weight)| weight * self.dirichlet(size, counts));
        (patterned + rest * any.sum::<f64>()).min(MOST)
    }

    fn dirichlet(&self, size: f64, counts: &[u64]) -> f64 {
        let strength = ((self.fair.len() - 1) as f64 / (size * size) - 1.0).max(1.0);
        let rising = |from: f64, steps: u64| ln_gamma(from + steps as f64) - ln_gamma(from);
        let seen = self.fair.iter().zip(counts).filter(|entry| *entry.1 > 0);
        let own = seen.map(|(&fair, &count)| {
            let fair = fair.max(f64::MIN_POSITIVE);
            rising(strength * fair, count) - count as f64 * fair.ln()
        });
        (own.sum::<f64>() - rising(strength, counts.iter().sum())).exp()
    }
}
