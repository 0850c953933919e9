//! What the order of a log shows, in words.

use dicewright_chance::order::{Order, is_telling};

use super::words::{and, decimal, grouped, p_value};

pub(super) fn order(Order { repeats, serial, patterned }: &Order) -> String {
    let again = format!(
        "{} rolls equal the one before, where {} would be usual (p {})",
        grouped(repeats.count),
        decimal(repeats.expected, 1),
        p_value(repeats.p)
    );
    let drift = serial.map(|serial| {
        let words = format!(
            "each roll's correlation with the next is {:.2} (p {})",
            serial.correlation,
            p_value(serial.p)
        );
        (words, serial.p)
    });
    let all = [(again, repeats.p)].into_iter().chain(drift);
    let told = and(all.filter(|(_, p)| !patterned || is_telling(*p)).map(|(words, _)| words));
    match patterned {
        true => format!(
            "The order is patterned: {told}.\nThat points to the throw, to a generator or to a list that was sorted, and not to the die. The verdict takes the rolls to be independent, so roll afresh before you rely on it."
        ),
        false => format!("The order shows no clear pattern: {told}."),
    }
}
