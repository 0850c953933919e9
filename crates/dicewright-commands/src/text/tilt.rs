//! The text of `tilt`: the verdict, then the route leg by leg.

use dicewright_tilt::{Cost, Visit};
use itertools::Itertools;

use super::paragraphs::{paragraphs, remarks};
use super::table::table;
use super::words::{counted, grouped};
use crate::document::Report;
use crate::report::tilt::{Judgement, Proof, TiltCounts, TiltReport, Verdict};

impl Report for TiltReport {
    fn text(&self) -> String {
        let verdict = match &self.verdict {
            Verdict::Found(proof) => self.found(proof),
            Verdict::Judged(judgement) => self.judged(judgement),
        };
        let whole = format!("Route: {}", self.route.iter().join(","));
        paragraphs([verdict, remarks(&self.remarks), self.legs(), whole])
    }
}

impl TiltReport {
    /// The name and the mark of the tilts that stand out.
    fn marked(&self) -> (&'static str, &'static str) {
        if self.puzzle.cost == Cost::Ascents { ("ascent", "↑") } else { ("descent", "↓") }
    }

    fn price(&self, counts: TiltCounts) -> String {
        let tilts = counted(counts.tilts, "tilt");
        match self.puzzle.cost {
            Cost::Descents => format!("{} in {tilts}", counted(counts.descents, "descent")),
            Cost::Ascents => format!("{} in {tilts}", counted(counts.ascents, "ascent")),
            Cost::Tilts => tilts,
        }
    }

    fn found(&self, proof: &Proof) -> String {
        let (title, price) = (&self.title, self.price(self.counts));
        if !proof.proven {
            let advice = match proof.stopped {
                true => "A longer --time-limit may find a better one, or a proof.",
                false => "There are too many orders to rule out; --start narrows them.",
            };
            return format!("Not proven best: a route on {title} has {price}.\n{advice}");
        }
        let routes = grouped(&proof.best_routes);
        let count = match (proof.best_routes_exact, routes.as_str()) {
            (true, "1") => "No other route is as good.".into(),
            (true, _) => format!("There are {routes} best routes."),
            (false, _) => {
                format!("The best routes were not all counted: there are at least {routes}.")
            }
        };
        format!("The best route on {title} has {price}, proven.\n{count}")
    }

    fn judged(&self, judgement: &Judgement) -> String {
        let price = self.price(self.counts);
        let mut lines = vec![match (judgement.legal, judgement.complete) {
            (true, true) => format!("The route is legal and complete, with {price}."),
            (true, false) => format!("The route is legal but not complete, with {price}."),
            (false, _) => format!("The route is illegal. As written, it has {price}."),
        }];
        lines.extend(judgement.first_illegal_step.map(|step| {
            let (from, to) = (self.route[step - 1], self.route[step]);
            format!("Its first illegal step is step {step}, from {from} to {to}: those faces share no edge.")
        }));
        let last_stop = self.stops.last().filter(|_| self.puzzle.visit != Visit::Any);
        lines.extend(judgement.first_missed.map(|missed| {
            let after =
                last_stop.map(|&at| format!(" after {}", self.route[at])).unwrap_or_default();
            format!("The first number that it misses is {missed}, which never shows{after}.")
        }));
        lines.extend((!judgement.starts_well).then(|| "It does not begin where it must.".into()));
        lines.extend((!judgement.ends_well).then(|| "It does not end where it began.".into()));
        let best = self.price(judgement.best.counts);
        lines.push(match judgement.best.proven {
            true if judgement.legal && judgement.complete && best == price => {
                "No route is better.".into()
            }
            true => format!("The best route has {best}."),
            false => format!("The best route found has {best}; that is not proven best."),
        });
        lines.join("\n")
    }

    fn legs(&self) -> String {
        let (noun, mark) = self.marked();
        let is_marked = |from: &i64, to: &i64| match self.puzzle.cost {
            Cost::Ascents => to > from,
            _ => to < from,
        };
        let ends = [0].into_iter().chain(self.stops.iter().copied()).chain([self.counts.tilts]);
        let rows = ends.dedup().tuple_windows().map(|(first, last)| {
            let steps = || self.route[first..=last].iter().tuple_windows();
            let arrow =
                |(from, to)| format!(" {} {to}", if is_marked(from, to) { mark } else { "→" });
            vec![
                self.route[first].to_string(),
                self.route[last].to_string(),
                steps().filter(|(from, to)| is_marked(from, to)).count().to_string(),
                (last - first).to_string(),
                self.route[first].to_string() + &steps().map(arrow).join(""),
            ]
        });
        let marked = format!("{}{}s", noun[..1].to_uppercase(), &noun[1..]);
        let way = format!("Way, with {noun}s marked {mark}");
        table(">>>><", &["From", "To", &marked, "Tilts", &way], rows.collect())
    }
}
