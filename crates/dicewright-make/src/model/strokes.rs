//! Strokes that are too thin to print, and the setting that would cure them.

use dicewright_core::Die;
use dicewright_core::Setting::{Font, Size, Thicken, Weight};
use itertools::Itertools;

use super::engrave;
use super::options::Options;
use crate::lettering::Placed;
use crate::outline::grown;
use crate::sized_shape::SizedShape;

/// Strokes thinner than this close up in printing.
const THINNEST_STROKE: f64 = 0.3;

/// Detail finer than this plays no part in the test, and would make it slow.
const DETAIL: f64 = 0.015;

/// A warning that names the thin labels. Each value that it suggests has been tried.
pub(super) fn warning(
    die: &Die,
    solid: &SizedShape,
    options: &Options,
    placed: &[Placed],
) -> Option<String> {
    let thin = placed.iter().filter(|p| is_thin(p)).map(|p| p.label).sorted().dedup().collect_vec();
    if thin.is_empty() {
        return None;
    }
    let cures = |lettering| {
        let options = Options { lettering, ..options.clone() };
        engrave::place(die, solid, &options, options.depth)
            .is_ok_and(|all| !all.iter().any(is_thin))
    };
    let now = &options.lettering;
    let widths =
        (1..=7).map(|step| ((now.thicken * 20.0).floor() + f64::from(step)) / 20.0).collect_vec();
    let too_thin =
        widths.partition_point(|&thicken| !cures(crate::Lettering { thicken, ..now.clone() }));
    let weight = now.font.weights().and_then(|[_, present, most]| {
        let mut bolder =
            (1..=10).map(|step| 100.0 * f64::from(step)).filter(|&w| w > present && w <= most);
        bolder.find(|&weight| {
            let font = now.font.clone().with_weight(weight);
            font.is_ok_and(|font| cures(crate::Lettering { font, ..now.clone() }))
        })
    });
    let remedies = [
        widths.get(too_thin).map(|width| format!("{Thicken} {width}")),
        Some(
            weight
                .map_or_else(|| format!("a bolder {Font}"), |weight| format!("{Weight} {weight}")),
        ),
    ];
    let more = if thin.len() > 5 { format!(" and {} more", thin.len() - 5) } else { String::new() };
    Some(format!(
        "strokes thinner than {THINNEST_STROKE} mm may not print, on {}{more}; try {} or a larger {Size}",
        thin.iter().take(5).map(|&label| die.label_set().word(label)).join(", "),
        remedies.into_iter().flatten().join(", ")
    ))
}

/// Shrinking and growing back loses whatever is thin. The tips of sharp corners do not count.
fn is_thin(placed: &Placed) -> bool {
    let ink = placed.outline().section().simplify(DETAIL);
    let stout = grown(&grown(&ink, -THINNEST_STROKE / 2.0), THINNEST_STROKE / 2.0);
    stout.area() <= 0.97 * ink.area()
}
