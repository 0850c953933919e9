//! How large a bias a test would find.

use statrs::distribution::{ChiSquared, ContinuousCDF, Discrete, Poisson};

/// A bias counts as one that would be found if the test finds it this often.
const POWER: f64 = 0.9;

pub(crate) fn chi_squared(df: usize) -> ChiSquared {
    ChiSquared::new(df as f64).expect("a test has a degree of freedom")
}

/// The least bias that a test finds nine times in ten, as the number of rolls times the mean square
/// of the relative errors in the chances. That product is the statistic's noncentrality.
pub(crate) fn findable(df: usize, level: f64) -> f64 {
    let critical = chi_squared(df).inverse_cdf(1.0 - level);
    // A noncentral chi-square is a Poisson mixture of central ones, whose tails soon vanish.
    let central = (0..).map(|step| chi_squared(df + 2 * step).cdf(critical));
    let central: Vec<f64> = central.take_while(|&missed| missed > 1e-15).collect();
    let missed = |noncentrality: f64| {
        let mixture = Poisson::new(noncentrality / 2.0).expect("it is positive");
        (0..).zip(&central).map(|(step, missed)| mixture.pmf(step) * missed).sum::<f64>()
    };
    let (mut low, mut high) = (0.0, 4.0 * critical);
    for _ in 0..50 {
        let middle = f64::midpoint(low, high);
        *(if missed(middle) > 1.0 - POWER { &mut low } else { &mut high }) = middle;
    }
    high
}
