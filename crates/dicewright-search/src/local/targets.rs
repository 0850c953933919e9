//! The rules that give the sums a value, or make them equal, as a sum of squares for tabu search.

use dicewright_core::ValueTest;
use nalgebra::{DMatrix, DVector};

use crate::instance::{Instance, MAX_SPECTRAL_SLOTS, ValueRule};

/// An arrangement y is at a height of y'Qy + 2b.y + c.
pub(super) struct Targets {
    pub(super) matrix: DMatrix<f64>,
    pub(super) linear: DVector<f64>,
    pub(super) constant: f64,
    /// The greatest height of an arrangement that keeps the rules.
    pub(super) ceiling: f64,
}

impl Targets {
    pub(super) fn new(instance: &Instance) -> Option<Self> {
        let slots = instance.slots();
        let aims = |rule: &&ValueRule| rule.has_target();
        let rules: Vec<_> = instance.formulation.value_rules.iter().filter(aims).collect();
        (!rules.is_empty() && !instance.has_spare() && slots <= MAX_SPECTRAL_SLOTS).then_some(())?;
        // A label is its centred value over this, plus the mean.
        let scale = instance.step as f64 / instance.problem.labels().step() as f64;
        let mean = instance.problem.labels().target(1).to_f64();
        let (mut squares, mut ceiling) = (DMatrix::zeros(slots + 1, slots + 1), 0.0);
        for rule in rules {
            let mut rows = DMatrix::zeros(rule.groups.len(), slots + 1);
            for (row, group) in rule.groups.iter().enumerate() {
                let terms = instance.terms(group);
                // The values add up to zero, so any multiple of their total can be taken away.
                let share = if instance.paired { 0.0 } else { terms.len() as f64 / slots as f64 };
                rows.row_mut(row).fill(-share);
                terms.iter().for_each(|&(slot, sign)| rows[(row, slot.0)] += sign as f64);
                rows[(row, slots)] = scale * mean * group.len() as f64;
            }
            if let ValueTest::Within(low, high) = rule.test {
                rows.column_mut(slots).add_scalar_mut(-scale * (low + high) as f64 / 2.0);
                ceiling += rule.groups.len() as f64 * (scale * (high - low) as f64 / 2.0).powi(2);
            } else {
                let means = rows.row_mean();
                rows = rows.map_with_location(|_, column, entry| entry - means[column]);
            }
            squares += rows.tr_mul(&rows);
        }
        let matrix = squares.view((0, 0), (slots, slots)).into_owned();
        let linear = DVector::from_fn(slots, |slot, _| squares[(slot, slots)]);
        let targets = Self { matrix, linear, constant: squares[(slots, slots)], ceiling };
        (targets.matrix.trace() > 1e-9)
            .then(|| if ceiling == 0.0 { targets.whitened() } else { targets })
    }

    /// The squared distance to the space of solutions, which is equally steep in every direction.
    fn whitened(self) -> Self {
        let trace = self.matrix.trace();
        let mut eigen = self.matrix.symmetric_eigen();
        let counts = |value: f64| value > 1e-9 * trace;
        let steepness =
            trace / eigen.eigenvalues.iter().filter(|&&value| counts(value)).count() as f64;
        let along = eigen.eigenvectors.tr_mul(&self.linear);
        let offset =
            along.zip_map(
                &eigen.eigenvalues,
                |part, value| if counts(value) { part / value } else { 0.0 },
            );
        let (linear, constant) =
            (&eigen.eigenvectors * &offset * steepness, offset.norm_squared() * steepness);
        eigen.eigenvalues.apply(|value| *value = steepness * f64::from(counts(*value)));
        Self { matrix: eigen.recompose(), linear, constant, ceiling: 0.0 }
    }
}
