//! The quantities that rules cap and goals minimise, as exact costs.

use std::sync::OnceLock;

use dicewright_core::{Flaw, FlawSpan, Goal, Measure, Place, Quantity};
use itertools::Itertools;

use super::deviations;
use super::encoding::Encoding;
use super::floor;
use super::form::{Form, SAFETY};
use super::formulation::Expression;
use super::spacing::Spacing;
use crate::index::RowId;

/// A limit that nothing exceeds, with room to do arithmetic on it.
pub(crate) const NO_LIMIT: i128 = i128::MAX / 4;

/// A goal, or what a rule caps. Its *cost* is the plain scorer's ticks, negated for a `max:` goal.
pub(crate) struct Objective<'a> {
    pub(crate) expression: Expression<'a>,
    /// For deviations, its rows, each with the number of groups that it stands for.
    pub(crate) weights: Vec<(RowId, i64)>,
    /// A cost that nothing beats, from counting alone.
    pub(crate) floor: i128,
    /// For the moment, the normal of each face.
    pub(crate) normals: Vec<[f64; 3]>,
    /// For the odds, the span of all flaws.
    pub(crate) flaws: Option<FlawSpan>,
    /// What one tick is: a centred length for the moment, and a value for the odds.
    pub(crate) tick: f64,
    spacing: OnceLock<Spacing>,
    form: OnceLock<Form>,
}

impl<'a> Objective<'a> {
    pub(super) fn new(
        encoding: &Encoding,
        expression: Expression<'a>,
        weights: Vec<(RowId, i64)>,
    ) -> Self {
        let (shape, labels) = (encoding.problem.shape(), encoding.problem.labels());
        let (mut normals, mut flaws, mut tick) = (Vec::new(), None, 1.0);
        let (least, most) = match expression.quantity {
            Quantity::Deviation(measure) => floor::of_deviations(encoding, measure, &weights),
            Quantity::Highest => floor::of_highest(encoding, &expression),
            Quantity::Clashes => floor::of_like_pairs(encoding, &expression),
            Quantity::Moment => {
                (normals, tick) = (shape.true_normals().unwrap_or_default(), labels.moment_tick());
                let sizes = labels.values().iter().map(|&x| labels.centred(x).abs() as f64);
                (0, (sizes.sum::<f64>() / tick) as i128 + 2)
            }
            Quantity::Odds => {
                (flaws, tick) = (shape.flaw_span(&Flaw::ALL), labels.value(Goal::ODDS, 1).to_f64());
                let (least, most) =
                    flaws.as_ref().map_or((0.0, 0.0), |f| floor::of_odds(encoding, f));
                (((least / tick) as i128 - 1).max(0), (most / tick) as i128 + 2)
            }
        };
        let floor = if expression.maximised { -most } else { least };
        Self {
            expression,
            weights,
            floor,
            normals,
            flaws,
            tick,
            spacing: OnceLock::new(),
            form: OnceLock::new(),
        }
    }

    /// Its measure, if it keeps deviations small.
    #[inline]
    pub(crate) fn minimised_measure(&self) -> Option<Measure> {
        match self.expression.quantity {
            Quantity::Deviation(measure) => Some(measure).filter(|_| !self.expression.maximised),
            Quantity::Moment | Quantity::Highest | Quantity::Clashes | Quantity::Odds => None,
        }
    }

    pub(crate) fn minimises_highest(&self) -> bool {
        self.expression.quantity == Quantity::Highest && !self.expression.maximised
    }

    /// Whether a limit on it caps a sum of squares, which is then its [`Self::form`].
    pub(crate) fn caps_squares(&self) -> bool {
        match self.expression.quantity {
            Quantity::Deviation(Measure::Squared | Measure::Absolute) | Quantity::Moment => true,
            Quantity::Deviation(Measure::Worst | Measure::Misses) => !self.expression.maximised,
            Quantity::Highest | Quantity::Clashes | Quantity::Odds => false,
        }
    }

    /// Whether its cost rises and falls with its form, so that nothing else need watch it.
    pub(crate) fn is_its_form(&self) -> bool {
        match self.expression.quantity {
            Quantity::Deviation(Measure::Squared) | Quantity::Moment => true,
            Quantity::Deviation(Measure::Absolute | Measure::Worst | Measure::Misses) => false,
            Quantity::Highest | Quantity::Clashes | Quantity::Odds => false,
        }
    }

    pub(crate) fn cost(&self, encoding: &Encoding, arrangement: &[i64]) -> i128 {
        let value = |place: Place| encoding.place_value(arrangement, place);
        let ticks = match self.expression.quantity {
            Quantity::Deviation(measure) => {
                let size =
                    |&(row, n): &(RowId, i64)| (encoding.rows[row].deviation(arrangement).abs(), n);
                deviations::total(measure, encoding.step, self.weights.iter().map(size))
            }
            Quantity::Moment => {
                let mut moment = [0.0; 3];
                for (face, normal) in self.normals.iter().enumerate() {
                    moment = [0, 1, 2]
                        .map(|axis| moment[axis] + normal[axis] * value(Place(face)) as f64);
                }
                (moment.iter().map(|x| x * x).sum::<f64>().sqrt() / self.tick).round() as i128
            }
            Quantity::Highest => {
                let labels = encoding.labels_of(arrangement);
                let values = self.expression.valued().map(|(aggregate, group)| {
                    aggregate.of(group.iter().map(|&place| labels[place]))
                });
                values.max().unwrap_or(0).into()
            }
            Quantity::Clashes => {
                let like =
                    self.expression.pairs.iter().filter(|([a, b], _)| value(*a) == value(*b));
                like.map(|&(_, weight)| i128::from(weight)).sum()
            }
            Quantity::Odds => {
                let values = encoding.all_places().map(value).collect_vec();
                let targets = self.flaws.iter().flat_map(|span| span.by_target(&values));
                (targets.map(|target| target.1).sum::<f64>() / self.tick).round() as i128
            }
        };
        if self.expression.maximised { -ticks } else { ticks }
    }

    /// The most that its form can be under a limit and the rows' reaches.
    pub(crate) fn most_squares(&self, encoding: &Encoding, limit: i128, reaches: &[i64]) -> f64 {
        let under_ceiling = |least: f64| self.form(encoding).ceiling * (1.0 + SAFETY) - least;
        let wanted = (-limit).max(0) as f64;
        match (self.expression.quantity, self.expression.maximised) {
            (Quantity::Moment, false) => ((limit + 1) as f64 * self.tick).powi(2),
            (Quantity::Deviation(measure), false) => {
                let squares =
                    self.weights.iter().map(|&(row, n)| n as f64 * (reaches[row] as f64).powi(2));
                let by_reach: f64 = squares.sum();
                if measure == Measure::Squared { by_reach.min(limit as f64) } else { by_reach }
            }
            (Quantity::Moment, true) => {
                under_ceiling(((wanted - 1.0).max(0.0) * self.tick).powi(2))
            }
            (Quantity::Deviation(Measure::Squared), true) => under_ceiling(wanted),
            // By Cauchy and Schwarz, sizes with a given total have the least squares when equal.
            (Quantity::Deviation(Measure::Absolute), true) => {
                under_ceiling(wanted * wanted / self.group_count().max(1.0))
            }
            (Quantity::Deviation(Measure::Worst | Measure::Misses), true)
            | (Quantity::Highest | Quantity::Clashes | Quantity::Odds, _) => 0.0,
        }
    }

    /// The sum of squares that a limit on it caps, or zero if it caps none.
    pub(crate) fn form(&self, encoding: &Encoding) -> &Form {
        self.form.get_or_init(|| match self.caps_squares() {
            true => Form::new(encoding, &self.weights, &self.normals, self.expression.maximised),
            false => Form::zero(encoding),
        })
    }

    /// The lowest cost, from `cost` up, that an arrangement might have.
    pub(crate) fn round_up(&self, encoding: &Encoding, cost: i128) -> i128 {
        self.spacing(encoding).round_up(cost)
    }

    /// The highest cost that an arrangement might have and be better than `cost`.
    pub(crate) fn improving_on(&self, encoding: &Encoding, cost: i128) -> i128 {
        // One tick of a real quantity may be rounding alone.
        self.spacing(encoding).round_down(cost - 1 - self.expression.tolerance.min(1))
    }

    /// A lower bound on its cost that needs no search.
    pub(crate) fn root_bound(&self, encoding: &Encoding) -> i128 {
        let least = || self.form(encoding).least_value(encoding);
        let most = || (self.form(encoding).ceiling * (1.0 + SAFETY)).max(0.0);
        let by_spectrum = match (self.expression.quantity, self.expression.maximised) {
            (Quantity::Deviation(Measure::Squared), false) => least() as i128,
            (Quantity::Deviation(Measure::Squared), true) => -(most() as i128),
            (Quantity::Deviation(Measure::Absolute), true) => {
                -((most() * self.group_count()).sqrt() as i128)
            }
            (Quantity::Moment, true) => -((most().sqrt() / self.tick) as i128) - 1,
            (Quantity::Deviation(Measure::Absolute) | Quantity::Moment, false)
            | (Quantity::Deviation(Measure::Worst | Measure::Misses), _)
            | (Quantity::Highest | Quantity::Clashes | Quantity::Odds, _) => self.floor,
        };
        self.round_up(encoding, self.floor.max(by_spectrum))
    }

    fn group_count(&self) -> f64 {
        self.weights.iter().map(|&(_, weight)| weight as f64).sum()
    }

    fn spacing(&self, encoding: &Encoding) -> &Spacing {
        self.spacing.get_or_init(|| match self.expression.quantity {
            Quantity::Deviation(measure) => {
                Spacing::of_deviations(encoding, measure, &self.weights, self.expression.maximised)
            }
            Quantity::Clashes => {
                Spacing::of_weights(self.expression.pairs.iter().map(|pair| pair.1))
            }
            Quantity::Moment | Quantity::Highest | Quantity::Odds => Spacing::of_weights([1]),
        })
    }
}
