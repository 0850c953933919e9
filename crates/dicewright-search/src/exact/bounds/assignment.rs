//! A bound from the labels that are still unused.
//!
//! The squares still to come are e'He, where e = z - m is the distance of the remaining values z
//! from their ideal real values m. Write H = kI + M, with k its least eigenvalue. M is positive
//! semidefinite, so for any v and w = Mv, e'Me >= 2w.e - v.w. As z.z is fixed, k e.e + 2w.e is
//! least when z is sorted like km - w. So each v gives a sound bound, and a few steps of ascent
//! find a good v.
//!
//! Rounding, with u = 1.1e-16, n <= 32 and L the largest eigenvalue: any v will do, so the inverse
//! that steps v need not be accurate. Only w = Mv must hold, and eight products leave it wrong by
//! under 8nuL|v|, where |v| and |e| are at most |m| + |z|. The inverse that gives m is of a factor
//! of H, whose condition is at most the root of 1e5, so it moves the root of the cost by under
//! 320nu|m| times the root of L. Together they err by under 1e-11 L(m.m + z.z). The ellipsoid's
//! margin covers ten times the part in z, and each test here allows ten times the part in m.

use fearless_simd::{Level, dispatch};
use nalgebra::{DMatrix, DMatrixView, Dyn, U1};

use crate::instance::{SAFETY, eigenvalue_range};

/// Four numbers that the compiler keeps in one vector register.
pub(crate) type Block = [f64; 4];

/// The most slots that it handles.
pub(crate) const MAX_SIZE: usize = 32;
const MIN_SIZE: usize = 5;
const MAX_BLOCKS: usize = MAX_SIZE / 4;
const MAX_STEPS: usize = 8;

/// With a least eigenvalue under this share of the largest, the bound is too weak to pay, and m
/// would lose accuracy.
const LEAST_USEFUL: f64 = 1e-5;

pub(crate) struct AssignmentBound {
    level: Level,
    size: usize,
    least: f64,
    /// Times m.m, the allowance for rounding.
    margin: f64,
    /// These three are matrices stored by column. This one takes the centres to m.
    ideal: Vec<Block>,
    /// Takes e - v to a step in v, short in the directions where M is steep.
    step: Vec<Block>,
    /// Takes e - v to the matching step in w.
    stepped: Vec<Block>,
}

impl AssignmentBound {
    pub(crate) fn new(
        trailing: DMatrixView<f64, U1, Dyn>,
        pull: impl Fn(usize, usize) -> f64,
        largest: f64,
    ) -> Option<Self> {
        let size = trailing.nrows();
        if !(MIN_SIZE..=MAX_SIZE).contains(&size) {
            return None;
        }
        let trailing = trailing.clone_owned();
        let least = eigenvalue_range(&trailing).0 - 1e-12 * largest;
        if least < LEAST_USEFUL * largest {
            return None;
        }
        let identity = DMatrix::<f64>::identity(size, size);
        let ideal = (&identity - DMatrix::from_fn(size, size, pull)).try_inverse()?;
        let step = (&trailing / least).try_inverse()?;
        let stepped = (trailing - identity * least) * &step;
        let pack = |matrix: DMatrix<f64>| {
            let padded = matrix.resize_vertically(size.next_multiple_of(4), 0.0);
            padded.as_slice().as_chunks().0.to_vec()
        };
        Some(Self {
            level: Level::new(),
            size,
            least,
            margin: SAFETY * largest,
            ideal: pack(ideal),
            step: pack(step),
            stepped: pack(stepped),
        })
    }

    /// Whether the remaining squares must add up to more than `room`, and the work that it took.
    ///
    /// `unused` is ascending. If `signed`, it holds sizes, and each may take either sign.
    pub(crate) fn exceeds(
        &self,
        centres: &[f64],
        unused: &[f64; MAX_SIZE],
        signed: bool,
        room: f64,
    ) -> (bool, u64) {
        // With the length known to the compiler, the vectors stay in registers.
        dispatch!(self.level, _simd => match self.size.div_ceil(4) {
            2 => self.ascend::<2>(centres, unused, signed, room),
            3 => self.ascend::<3>(centres, unused, signed, room),
            4 => self.ascend::<4>(centres, unused, signed, room),
            5 => self.ascend::<5>(centres, unused, signed, room),
            6 => self.ascend::<6>(centres, unused, signed, room),
            7 => self.ascend::<7>(centres, unused, signed, room),
            _ => self.ascend::<MAX_BLOCKS>(centres, unused, signed, room),
        })
    }

    #[inline(always)]
    fn ascend<const BLOCKS: usize>(
        &self,
        centres: &[f64],
        unused: &[f64; MAX_SIZE],
        signed: bool,
        room: f64,
    ) -> (bool, u64) {
        let zero = [[0.0; 4]; BLOCKS];
        let ideal = add_product(zero, &self.ideal, &centres[..self.size]);
        let room = room + self.margin * dot(ideal, ideal);
        let (mut v, mut w) = (zero, zero);
        let work = |steps: usize| ((steps + 1) * (2 + BLOCKS * BLOCKS / 2)) as u64;
        for (step, needed) in GIVE_UP.into_iter().enumerate() {
            let expression = combine(ideal, w, |m, w| self.least * m - w);
            let error = combine(self.sorted_like(expression, unused, signed), ideal, |z, m| z - m);
            let slope = combine(error, w, |e, w| self.least * e + 2.0 * w);
            let bound = dot(error, slope) - dot(v, w);
            if bound > room {
                return (true, work(step));
            }
            // Later steps gain less and less, so give up on a bound that is far short.
            if bound < room * needed {
                return (false, work(step));
            }
            let rate = 1.0 / (1.0 + step as f64 / 2.0);
            let change = combine(error, v, |e, v| rate * (e - v));
            v = add_product(v, &self.step, &change.as_flattened()[..self.size]);
            w = add_product(w, &self.stepped, &change.as_flattened()[..self.size]);
        }
        (false, work(MAX_STEPS))
    }

    /// The unused values, placed so that their dot product with `expression` is greatest.
    #[inline(always)]
    fn sorted_like<const BLOCKS: usize>(
        &self,
        expression: [Block; BLOCKS],
        unused: &[f64; MAX_SIZE],
        signed: bool,
    ) -> [Block; BLOCKS] {
        // The index in the last bits makes the keys distinct, and moves them by 1 part in 10^14.
        let sign_mask = if signed { u64::MAX >> 1 } else { u64::MAX };
        let mut keys = expression;
        for (index, key) in keys.as_flattened_mut().iter_mut().enumerate() {
            *key = f64::from_bits(key.to_bits() & sign_mask & !31 | index as u64);
        }
        let mut ranks = [[0_u64; 4]; BLOCKS];
        for &other in &keys.as_flattened()[..self.size] {
            for (rank, &key) in ranks.as_flattened_mut().iter_mut().zip(keys.as_flattened()) {
                *rank += u64::from(other < key);
            }
        }
        let mut sorted = [[0.0; 4]; BLOCKS];
        for (value, &rank) in
            sorted.as_flattened_mut()[..self.size].iter_mut().zip(ranks.as_flattened())
        {
            *value = unused[rank as usize % MAX_SIZE];
        }
        if signed { combine(sorted, expression, f64::copysign) } else { sorted }
    }
}

/// The share of the room that the bound must have reached after each step to earn another.
const GIVE_UP: [f64; MAX_STEPS] = [0.1, 0.3, 0.5, 0.65, 0.75, 0.85, 0.9, 1.0];

#[inline(always)]
fn combine<const BLOCKS: usize>(
    mut a: [Block; BLOCKS],
    b: [Block; BLOCKS],
    operation: impl Fn(f64, f64) -> f64,
) -> [Block; BLOCKS] {
    for (a, &b) in a.as_flattened_mut().iter_mut().zip(b.as_flattened()) {
        *a = operation(*a, b);
    }
    a
}

#[inline(always)]
fn dot<const BLOCKS: usize>(a: [Block; BLOCKS], b: [Block; BLOCKS]) -> f64 {
    let mut lanes = [0.0; 4];
    for (a, b) in a.iter().zip(&b) {
        (0..4).for_each(|lane| lanes[lane] += a[lane] * b[lane]);
    }
    (lanes[0] + lanes[2]) + (lanes[1] + lanes[3])
}

#[inline(always)]
fn add_product<const BLOCKS: usize>(
    mut sum: [Block; BLOCKS],
    matrix: &[Block],
    vector: &[f64],
) -> [Block; BLOCKS] {
    for (&column, &factor) in matrix.as_chunks::<BLOCKS>().0.iter().zip(vector) {
        sum = combine(sum, column, |sum, entry| sum + entry * factor);
    }
    sum
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use nalgebra::DVector;
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64Mcg;

    use super::*;

    #[test]
    fn never_passes_the_true_least_and_usually_comes_near_it() {
        let (mut random, mut near) = (Pcg64Mcg::seed_from_u64(1), 0);
        for case in 0..100 {
            let (size, signed) = (if case % 2 == 0 { 5 } else { 6 + case % 3 / 2 }, case % 2 == 0);
            let mut draw = |most: i32| f64::from(random.random_range(-most..=most));
            let pull = DMatrix::from_fn(size, size, |i, j| if j < i { draw(2) / 4.0 } else { 0.0 });
            let centres = DVector::from_fn(size, |_, _| draw(12));
            let drawn = (0..size).map(|_| if signed { draw(9).abs() } else { draw(9) });
            let values = drawn.sorted_by(f64::total_cmp).collect_vec();
            let factor = DMatrix::identity(size, size) - &pull;

            let signs = 0..if signed { 1 << size } else { 1 };
            let cost = |(order, signs): (Vec<&f64>, u32)| {
                let sign = |i: usize| if signs >> i & 1 == 1 { -1.0 } else { 1.0 };
                (&factor * DVector::from_fn(size, |i, _| sign(i) * order[i]) - &centres)
                    .norm_squared()
            };
            let all = values.iter().permutations(size).cartesian_product(signs);
            let least = all.map(cost).fold(f64::INFINITY, f64::min);

            let form = factor.transpose() * &factor;
            let bound = AssignmentBound::new(form.as_view(), |i, j| pull[(i, j)], 10.0).unwrap();
            let unused = std::array::from_fn(|i| values.get(i).copied().unwrap_or(0.0));
            let exceeds = |room| bound.exceeds(centres.as_slice(), &unused, signed, room).0;
            assert!(!exceeds(least + 1e-7), "case {case}");
            near += usize::from(exceeds(least * 0.6));
        }
        assert!(near > 50, "{near}");
    }
}
