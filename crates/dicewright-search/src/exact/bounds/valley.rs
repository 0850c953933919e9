//! The few directions along which the ellipsoid is far longer than along the rest, cut into cells.
//!
//! Sound because every arrangement y lies in some cell, where each axis a has a.y within w of a
//! centre c. There (a.y - c)² - w² is not positive, so any positive multiple of it can be added to
//! the form. That holds for any axes at all; the eigenvectors only make it pay. The sum is steep in
//! every direction, so the assignment bound rules out most cells, and the rest have small trees.
//!
//! Rounding: no wall is stiffer than the form's least eigenvalue, so each axis's least point is no
//! longer than the axis. Solving for it is backward stable, and so leaves a cell's cost wrong by
//! under 1e-12 of the largest eigenvalue times y.y, which the ellipsoid's margin covers.

use itertools::Itertools;
use nalgebra::{DMatrix, DVector};

use crate::instance::SAFETY;

/// The cells multiply with each axis.
const MAX_AXES: usize = 8;

/// The most times that one axis is halved, on average.
const MAX_CUTS: usize = 12;

/// The axes that are left may be this long at most, squared, beside an arrangement.
const THIN: f64 = 0.02;

/// What the width of a cell may add to the room, as a share of it. With much more the cells' trees
/// grow, and with much less their number.
const SLACK: f64 = 0.25;

/// A box: its centre and half its width along each axis.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    centre: [f64; MAX_AXES],
    reach: [f64; MAX_AXES],
}

/// What is added to the form along one axis.
struct Wall {
    stiffness: f64,
    /// Where the form is least when the cell's centre is one unit along the axis. Once it is
    /// [pulled](Valley::pulled), the centres of the squares there.
    low: DVector<f64>,
    /// What the low points of all the walls take from this one's constant.
    couplings: [f64; MAX_AXES],
}

pub(crate) struct Valley {
    walls: Vec<Wall>,
    /// How far an arrangement can lie along an axis.
    radius: f64,
    /// The axis that is halved at each depth.
    pub(crate) cuts: Vec<usize>,
}

impl Valley {
    /// For a form with no negative eigenvalue, which arrangements of the squared length `norm` must
    /// keep within `room`. It gives the form with the walls too. It is `None` if no few axes leave
    /// a thin enough remainder.
    pub(crate) fn new(form: &DMatrix<f64>, norm: f64, room: f64) -> Option<(Self, DMatrix<f64>)> {
        let eigen = form.clone().symmetric_eigen();
        let pairs = eigen.eigenvalues.iter().copied().zip(eigen.eigenvectors.column_iter());
        let pairs = pairs.sorted_by(|a, b| a.0.total_cmp(&b.0)).take(MAX_AXES + 1).collect_vec();
        let count = pairs.iter().position(|pair| 0.0 < room && room < THIN * norm * pair.0)?;
        let (long, steep) = (&pairs[..count], pairs[count].0);

        let walls = long.iter().map(|(bend, axis)| axis * axis.transpose() * (steep - bend));
        let walled = walls.fold(form.clone(), |sum, wall| sum + wall);
        let factor = walled.clone().cholesky()?;
        let lows =
            long.iter().map(|(bend, axis)| factor.solve(axis) * (steep - bend)).collect_vec();
        let walls = long.iter().zip(&lows).map(|((bend, axis), low)| Wall {
            stiffness: steep - bend,
            low: low.clone(),
            couplings: std::array::from_fn(|other| {
                lows.get(other).map_or(0.0, |low| (steep - bend) * axis.dot(low))
            }),
        });
        let walls = walls.collect_vec();

        // What a cell's width adds to the room, along each axis.
        let mut slack = walls.iter().map(|wall| wall.stiffness * norm).collect_vec();
        let mut cuts = Vec::new();
        while slack.iter().sum::<f64>() > SLACK * room && cuts.len() < MAX_CUTS * count {
            let widest = slack.iter().position_max_by(|a, b| a.total_cmp(b))?;
            slack[widest] /= 4.0;
            cuts.push(widest);
        }
        let radius = norm.sqrt() * (1.0 + SAFETY);
        (!cuts.is_empty()).then_some((Self { walls, radius, cuts }, walled))
    }

    /// Turns the low points into centres of the squares that have these pulls.
    pub(crate) fn pulled(mut self, pulls: &DMatrix<f64>) -> Self {
        self.walls.iter_mut().for_each(|wall| wall.low -= pulls * &wall.low);
        self
    }

    pub(crate) fn whole(&self) -> Cell {
        Cell { centre: [0.0; MAX_AXES], reach: [self.radius; MAX_AXES] }
    }

    /// One half of a cell at a depth, unless it is all further out than any arrangement.
    #[inline(always)]
    pub(crate) fn half(&self, mut cell: Cell, depth: usize, is_upper: bool) -> Option<Cell> {
        let axis = self.cuts[depth];
        cell.reach[axis] /= 2.0;
        cell.centre[axis] += if is_upper { cell.reach[axis] } else { -cell.reach[axis] };
        let gaps =
            cell.centre.iter().zip(cell.reach).map(|(at, reach)| (at.abs() - reach).max(0.0));
        (gaps.map(|gap| gap * gap).sum::<f64>() <= self.radius * self.radius).then_some(cell)
    }

    /// Writes the centres of the squares for a cell, and gives what it adds to their constant.
    #[inline(always)]
    pub(crate) fn aim(&self, Cell { centre, reach }: &Cell, centres: &mut [f64]) -> f64 {
        centres.fill(0.0);
        let mut constant = 0.0;
        for ((wall, &at), reach) in self.walls.iter().zip(centre).zip(reach) {
            centres.iter_mut().zip(wall.low.as_slice()).for_each(|(sum, one)| *sum += at * one);
            let coupled: f64 = wall.couplings.iter().zip(centre).map(|(a, b)| a * b).sum();
            constant += wall.stiffness * (at * at - reach * reach) - at * coupled;
        }
        constant
    }
}
