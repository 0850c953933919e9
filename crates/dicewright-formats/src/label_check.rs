//! Telling a slip of the hand from a set of labels that is unusual on purpose.
//!
//! A slip leaves an even run, such as 1..20 or 1..10 twice, with a few labels out of place.
//! Deliberate sets are either such a run, or symmetric, or far from any run.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::error::in_words;

/// Warnings of repeats and gaps that look unintended, naming the repeated and missing numbers.
///
/// Even runs such as `0..9`, `00..90` and `1..10x2` get none. Nor do sets that are symmetric about
/// their mean, as Sicherman's are, or that are far from any run.
pub fn label_warnings(labels: &[i64]) -> Vec<String> {
    let sorted = labels.iter().map(|&label| i128::from(label)).sorted().collect_vec();
    let Some(slip) = nearest_run(&sorted) else { return Vec::new() };
    let symmetric =
        sorted.iter().zip(sorted.iter().rev()).map(|(low, high)| low + high).all_equal();
    let out_of_place = slip.missing.len();
    let is_far = out_of_place * 4 > labels.len();
    // On a large die, a repeat copied to the opposite face is likelier a mistake than a design.
    let is_design = symmetric && (labels.iter().all_unique() || out_of_place * 10 > labels.len());
    if out_of_place == 0 || is_far || is_design {
        return Vec::new();
    }
    let (repeated, strays): (Vec<i128>, Vec<i128>) =
        slip.extra.iter().dedup().partition(|label| slip.run.contains(label));
    let (too_many, too_few) = match slip.copies {
        1 => ("repeated", "missing"),
        _ => ("repeated too often", "missing from a face"),
    };
    let missing = slip.missing.iter().copied().dedup().collect();
    let faults = [(repeated, too_many), (strays, "out of place"), (missing, too_few)];
    let faults = faults.iter().filter(|(labels, _)| !labels.is_empty()).map(|(labels, fault)| {
        format!("{} {} {fault}", in_words(labels), if labels.len() == 1 { "is" } else { "are" })
    });
    let (first, last) = (slip.run[0], slip.run[slip.run.len() - 1]);
    let times = if slip.copies == 1 { String::new() } else { format!(", {} of each", slip.copies) };
    vec![format!("the labels look like {first} to {last}{times}, but {}", faults.format("; "))]
}

/// How a set of labels differs from an even run.
struct Slip {
    run: Vec<i128>,
    copies: usize,
    extra: Vec<i128>,
    missing: Vec<i128>,
}

fn nearest_run(sorted: &[i128]) -> Option<Slip> {
    let gaps = sorted.iter().dedup().tuple_windows().map(|(low, high)| high - low).counts();
    let (step, _) = gaps.into_iter().max_by_key(|&(gap, count)| (count, -gap))?;
    // Dice with only two or three values, such as blanks and hits, are uneven on purpose.
    let copies = (1..=sorted.len() / 4).filter(|&copies| sorted.len().is_multiple_of(copies));
    let runs = copies.flat_map(|copies| {
        let length = (sorted.len() / copies) as i128;
        // On a tie the earlier start wins, and most dice start at one step or at zero.
        let starts = [step, 0, sorted[0], sorted[sorted.len() - 1] - (length - 1) * step];
        starts.map(|start| compare(sorted, (0..length).map(|i| start + i * step).collect(), copies))
    });
    runs.min_by_key(|slip| slip.missing.len())
}

fn compare(labels: &[i128], run: Vec<i128>, copies: usize) -> Slip {
    let mut surplus: BTreeMap<i128, isize> = run.iter().map(|&x| (x, -(copies as isize))).collect();
    for &label in labels {
        *surplus.entry(label).or_default() += 1;
    }
    let side = |sign: isize| {
        let times = |count: isize| (sign * count).max(0) as usize;
        surplus.iter().flat_map(|(&x, &count)| std::iter::repeat_n(x, times(count))).collect()
    };
    Slip { run, copies, extra: side(1), missing: side(-1) }
}
