//! Tabu search on a quadratic form. Each move is the best swap of two positions at most a band's
//! width apart, and all swaps are priced at once with vector instructions.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x8};
use rand::{Rng, RngCore};

use super::attempt::Attempt;
use super::landscape::{LANES, Landscape};
use super::line::Line;
use crate::index::Slot;

/// The price of a swap that is not allowed.
const BARRED: f32 = 1e30;

/// Moves between fresh sums, which clear the rounding error of the running ones.
const REFRESH: u64 = 1024;

/// A longer line has so many swaps that only a narrow band pays.
const SHORT_LINE: usize = 64;

/// For how many moves a place may not move back. A narrow band goes round in circles unless that
/// varies more.
fn holds(line: &Line) -> Range<u32> {
    if line.len() > SHORT_LINE { 1..9 } else { 2..7 }
}

pub(super) fn search(attempt: &mut Attempt, landscape: &Landscape, line: &mut Line, work: u64) {
    let repeats = line.len().div_ceil(attempt.instance.values.len());
    let widths = if line.len() > SHORT_LINE { [2, 2, 2, 3] } else { [4, 6, 10, line.len()] };
    let width = widths[attempt.random.random_range(0..widths.len())] * repeats;
    dispatch!(Level::new(), simd => {
        // Long swaps get a random start near the bottom quickly.
        let widest = line.len().min(256);
        let mut opening = Band::new(landscape, line, widest);
        let moves = (line.len() as u64).min(work / 2 / opening.move_work()) + 1;
        opening.descend(simd, attempt, line, moves);
        let mut band = Band::new(landscape, line, width.min(widest));
        band.descend(simd, attempt, line, work / band.move_work());
    });
}

/// Swapping position p with the one k further up changes the height by
/// `rise[k][p] * (slope[p] - slope[p + k]) + curve[k][p]`.
struct Band<'a> {
    landscape: &'a Landscape,
    width: usize,
    /// When slots are pairs, a swap that starts under this position mirrors one that does not.
    first: usize,
    /// How many positions each row of `rise` and `curve` has, from `first`.
    span: usize,
    rise: Vec<f32>,
    curve: Vec<f32>,
    /// The form times the arrangement, by slot, and then its negative.
    gradient: Vec<f32>,
    /// Where in `gradient` each position finds its slope.
    sources: Vec<u32>,
    /// Each position's slope, made prohibitive where its place may not move up, or down.
    slope_up: Vec<f32>,
    slope_down: Vec<f32>,
    /// Places that have just moved: the move until which they may not go back.
    held_down: Vec<f32>,
    held_up: Vec<f32>,
}

impl<'a> Band<'a> {
    #[inline(always)]
    fn new(landscape: &'a Landscape, line: &Line, width: usize) -> Self {
        let width = width.min(line.len() - 1);
        let first =
            if line.paired { (line.len() / 2).saturating_sub(width.div_ceil(2)) } else { 0 };
        let span = (line.len() - 1 - first).next_multiple_of(LANES);
        let padded = first + span + width + LANES;
        let mut band = Self {
            landscape,
            width,
            first,
            span,
            rise: vec![0.0; width * span],
            curve: vec![BARRED; width * span],
            gradient: vec![0.0; 2 * landscape.stride],
            sources: vec![0; padded],
            slope_up: vec![0.0; padded],
            slope_down: vec![0.0; padded],
            held_down: vec![0.0; padded],
            held_up: vec![0.0; padded],
        };
        for low in first..line.len() {
            band.sources[low] = landscape.source(line.signed_slots[low]);
            for high in low + 1..line.len().min(low + width + 1) {
                let mirrors_another = line.paired && low < line.mirror(high);
                if !mirrors_another && line.values[low] != line.values[high] {
                    // Turning a pair over moves one slot, where other swaps move two.
                    let slots = if line.paired && low == line.mirror(high) { 1.0 } else { 2.0 };
                    let at = band.index(low, high);
                    band.rise[at] = slots * (line.values[high] - line.values[low]) as f32;
                    band.price_curve(line, low, high);
                }
            }
        }
        band
    }

    /// The cost of one move, in nodes of the exact search.
    fn move_work(&self) -> u64 {
        (6 + self.width + self.span / 12 + self.width * self.span / 80) as u64
    }

    #[inline(always)]
    fn index(&self, low: usize, high: usize) -> usize {
        (high - low - 1) * self.span + low - self.first
    }

    #[inline(always)]
    fn price_curve(&mut self, line: &Line, low: usize, high: usize) {
        let (at, a, b) = (self.index(low, high), line.signed_slots[low], line.signed_slots[high]);
        let entry =
            |Slot(i): Slot, Slot(j): Slot| self.landscape.matrix[i * self.landscape.stride + j];
        let crossed = (a.sign * b.sign) as f32 * entry(a.slot, b.slot);
        let bend = entry(a.slot, a.slot) + entry(b.slot, b.slot) - 2.0 * crossed;
        let rise = self.rise[at];
        self.curve[at] = if rise == 0.0 { BARRED } else { 0.25 * rise * rise * bend };
    }

    /// Prices again the swaps that involve a position.
    #[inline(always)]
    fn reprice(&mut self, line: &Line, position: usize) {
        if position >= self.first {
            for low in position.saturating_sub(self.width).max(self.first)..position {
                self.price_curve(line, low, position);
            }
            for high in position + 1..line.len().min(position + self.width + 1) {
                self.price_curve(line, position, high);
            }
        }
    }

    /// Works out the gradient afresh, and returns the height.
    #[inline(always)]
    fn refresh(&mut self, line: &Line) -> f64 {
        let mut height = self.landscape.constant;
        for (slot, &value) in line.arrangement.iter().enumerate() {
            let terms = self.landscape.row(Slot(slot)).iter().zip(&line.arrangement);
            let slope: f64 = terms.map(|(&entry, &other)| f64::from(entry) * other as f64).sum();
            let slope = slope + self.landscape.linear[slot];
            self.gradient[slot] = slope as f32;
            self.gradient[slot + self.landscape.stride] = -slope as f32;
            height += (slope + self.landscape.linear[slot]) * value as f64;
        }
        height
    }

    /// The cheapest swap that is allowed at move `now`: its two positions and its price.
    #[inline(always)]
    fn cheapest<S: Simd>(&mut self, simd: S, line: &Line, now: f32) -> Option<(usize, usize, f32)> {
        let load = |from: &[f32]| f32x8::from_slice(simd, &from[..LANES]);
        let (first, span) = (self.first, self.span);
        let (now, steep) = (f32x8::splat(simd, now), f32x8::splat(simd, 1e18));
        for position in (first..line.len()).step_by(LANES) {
            let mut slopes = [0.0; LANES];
            for (slope, &source) in slopes.iter_mut().zip(&self.sources[position..][..LANES]) {
                *slope = self.gradient[source as usize];
            }
            let slope = load(&slopes);
            let up = load(&self.held_down[position..]).simd_gt(now).select(steep, slope);
            let down = load(&self.held_up[position..]).simd_gt(now).select(-steep, slope);
            up.store_slice(&mut self.slope_up[position..][..LANES]);
            down.store_slice(&mut self.slope_down[position..][..LANES]);
        }
        let (mut least, mut least_at) = (f32x8::splat(simd, 1e17), f32x8::splat(simd, -1.0));
        let ups = self.slope_up[first..][..span].as_chunks::<LANES>().0;
        let rows = self.rise.chunks_exact(span).zip(self.curve.chunks_exact(span));
        let (mut at, stride) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, LANES as f32));
        for (distance, (rises, curves)) in rows.enumerate() {
            let downs = self.slope_down[first + distance + 1..][..span].as_chunks::<LANES>().0;
            let terms = rises.as_chunks::<LANES>().0.iter().zip(curves.as_chunks::<LANES>().0);
            for ((rise, curve), (up, down)) in terms.zip(ups.iter().zip(downs)) {
                let price = load(rise) * (load(up) - load(down)) + load(curve);
                least_at = price.simd_lt(least).select(at, least_at);
                least = least.min(price);
                at += stride;
            }
        }
        let price = least.reduce_min();
        let lane = least.simd_eq(f32x8::splat(simd, price)).to_bitmask().trailing_zeros() as usize;
        let at = usize::try_from(*least_at.to_array().get(lane)? as i32).ok()? + lane;
        let low = first + at % span;
        Some((low, low + at / span + 1, price))
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, attempt: &mut Attempt, line: &mut Line, moves: u64) {
        let mut ceiling = self.landscape.ceiling(attempt.instance, &attempt.limits);
        let holds = holds(line);
        let (mut height, mut lowest, mut falling) = (0.0, f64::INFINITY, false);
        for now in 0..=moves {
            if now % REFRESH == 0 {
                if attempt.is_over() {
                    return;
                }
                height = self.refresh(line);
            }
            let swap = self.cheapest(simd, line, now as f32);
            let at_bottom = falling && swap.is_none_or(|swap| swap.2 >= 0.0) || now == moves;
            if at_bottom && (height < lowest || height <= ceiling) {
                lowest = lowest.min(height - 1e-6 * height.abs());
                if attempt.consider(&line.arrangement) {
                    if attempt.is_over() {
                        return;
                    }
                    ceiling = self.landscape.ceiling(attempt.instance, &attempt.limits);
                }
            }
            let Some((low, high, price)) = swap else { continue };
            (height, falling) = (height + f64::from(price), price < 0.0);

            let [(a, a_change), (b, b_change)] = line.swap(low, high);
            let (slopes, negatives) = self.gradient.split_at_mut(self.landscape.stride);
            let (a_row, b_row) = (self.landscape.row(a), self.landscape.row(b));
            for at in (0..slopes.len()).step_by(LANES) {
                let load = |from: &[f32]| f32x8::from_slice(simd, &from[at..][..LANES]);
                let new =
                    load(slopes) + load(a_row) * a_change as f32 + load(b_row) * b_change as f32;
                new.store_slice(&mut slopes[at..][..LANES]);
                (-new).store_slice(&mut negatives[at..][..LANES]);
            }
            let bits = attempt.random.next_u32();
            let until = |bits: u32| {
                (now + u64::from(
                    holds.start + (((bits & 0xffff) * (holds.end - holds.start)) >> 16),
                )) as f32
            };
            let (sunk, risen) = (until(bits), until(bits >> 16));
            self.settle(line, low, sunk, 0.0);
            self.settle(line, high, 0.0, risen);
            if line.paired {
                self.settle(line, line.mirror(low), 0.0, sunk);
                self.settle(line, line.mirror(high), risen, 0.0);
            }
        }
    }

    /// Notes that a place has arrived at a position, and how long it is held down or up.
    #[inline(always)]
    fn settle(&mut self, line: &Line, position: usize, held_down: f32, held_up: f32) {
        (self.held_down[position], self.held_up[position]) = (held_down, held_up);
        self.sources[position] = self.landscape.source(line.signed_slots[position]);
        self.reprice(line, position);
    }
}
