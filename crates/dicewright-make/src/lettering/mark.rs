//! The dot or bar that shows which way up a number is read.

use std::collections::BTreeMap;

use glam::dvec2;
use i_overlay::core::fill_rule::FillRule;
use itertools::Itertools;

use super::spacing::Spacing;
use crate::choice::choice;
use crate::convex;
use crate::outline::Outline;

choice! {
    /// What shows the right way up of a number such as 6 or 9.
    Mark, "mark":
    /// A dot after it.
    Dot = "dot",
    /// A bar under it.
    Bar = "bar",
    /// Nothing.
    None = "none",
}

/// Whether half a turn makes a text into another one on the same die.
pub(crate) fn reads_as_another(text: &str, texts: &BTreeMap<i64, String>) -> bool {
    let turn = |digit| match digit {
        '0' | '1' | '8' => Some(digit),
        '6' => Some('9'),
        '9' => Some('6'),
        _ => None,
    };
    let turned: Option<String> = text.chars().rev().map(turn).collect();
    turned.is_some_and(|turned| turned != text && texts.values().contains(&turned))
}

/// Adds a mark. The digits give way by half of its room, so the whole looks centred.
pub(super) fn marked(mut digits: Outline, mark: Mark, spacing: Spacing) -> Outline {
    let (low, high) = digits.bounds();
    let (contour, shift) = match mark {
        Mark::None => return digits,
        Mark::Dot => {
            let dot = |gap: f64| convex::circle(dvec2(high.x + 0.16 + gap, low.y + 0.115), 0.115);
            (dot(spacing.clearing(&digits, &Outline(vec![dot(0.0)]))), dvec2(-0.07, 0.0))
        }
        Mark::Bar => {
            let top = low.y - spacing.least.max(0.13);
            (
                convex::rectangle(dvec2(low.x + 0.03, top - 0.14), dvec2(high.x - 0.03, top)),
                dvec2(0.0, 0.07),
            )
        }
    };
    digits.0.push(contour);
    digits.resolved(FillRule::NonZero).shifted(shift)
}
