//! The text of `check` and `compare`.

use dicewright_core::{Family, Goal, On, Quantity, Relation, Rule};
use dicewright_formats::Remarks;
use itertools::Itertools;

use super::conditions::{own_families, rule_list};
use super::layout::{layout, left_out, place_order};
use super::paragraphs::{paragraphs, remarks};
use super::sensitivity;
use super::sums::{self, SumsRow};
use super::table::{facts, table};
use super::words::{self, and, the_rules};
use crate::builtin::full_name;
use crate::document::{Outcome, Report};
use crate::report::check::{CheckReport, CompareReport};
use crate::report::identity::Likeness;
use crate::report::tolerance;

impl Report for CheckReport {
    fn text(&self) -> String {
        let kept = self.rules.iter().filter(|(_, holds)| *holds).map(|&(rule, _)| rule);
        let kept = kept.filter(|&rule| !(self.unsettled && rule == Rule::Moment));
        let (die, places) = (self.die(), self.design.places());
        let others = self.built_in.iter().filter(|known| known.die != self.design.title);
        paragraphs([
            self.verdict(),
            remarks(&self.design.remarks),
            sensitivity::of_one(die),
            facts([
                ("Shape", full_name(places.shape())),
                (
                    "Labels on",
                    if places.on() == On::Faces { String::new() } else { places.on().to_string() },
                ),
                ("Labels", words::labels(self.required.labels())),
                left_out(die),
                own_families(places),
                ("Rules kept", rule_list(&kept.collect_vec())),
                ("Moment", sums::moment(die)),
                ("Known as", others.map(likeness).join("; ")),
            ]),
            sums::families(die),
            layout(die, self.design.handedness_given),
            place_order(die),
        ])
    }
}

impl CheckReport {
    fn verdict(&self) -> String {
        let title = &self.design.title;
        if !self.broken.is_empty() {
            return format!("No: {title} breaks {}.", the_rules(&self.broken));
        }
        let required = self.required.rules();
        if self.outcome() == Outcome::Stopped {
            let why = tolerance::unsettled(&self.required);
            return format!("Unsettled: {title} may or may not keep the rule moment.\n{why}");
        }
        if !required.is_empty() {
            return format!("Yes: {title} keeps {}.", the_rules(required));
        }
        match self.die().symbols() {
            Some(_) => format!("{title}: {}.", self.about_clashes()),
            None => format!("{title}: {}.", self.about_sums()),
        }
    }

    fn about_clashes(&self) -> String {
        let (die, on) = (self.die(), self.design.places().on());
        if on.single().is_none() {
            return format!("it has symbols on its {on}");
        }
        match die.ticks(Goal::new(die.places().contacts(), Quantity::Clashes)).unwrap_or(0) {
            0 => format!("no two like {on} touch"),
            pairs => format!("like {on} touch in {}", words::counted(pairs, "pair")),
        }
    }

    fn about_sums(&self) -> String {
        let die = self.die();
        // Edge sums can hardly ever be balanced, so they are no news.
        let mut families = die.places().families();
        families.retain(|&family| family != Family::Edge);
        if !die.has_mean() {
            let is_equal = |family: &Family| die.sums(*family).iter().all_equal();
            return match &families.into_iter().filter(is_equal).collect_vec()[..] {
                [] => "no family has equal sums".into(),
                equal => format!("its {} sums are equal", and(equal)),
            };
        }
        let equal = families.iter().filter_map(|&family| {
            let sum = sums::equal_off_mean(die, family)?;
            Some(format!("its {family} sums are all {sum}, which is off the mean"))
        });
        let others = families.iter().filter(|&&family| sums::equal_off_mean(die, family).is_none());
        let (even, uneven): (Vec<&Family>, Vec<_>) =
            others.partition(|&&family| !die.balanced(family).contains(&false));
        let balance = match (even.is_empty(), uneven.is_empty()) {
            (true, true) => None,
            (_, true) => Some(format!("its {} sums are all balanced", and(even))),
            (true, _) => Some(format!("its {} sums are not balanced", and(uneven))),
            _ => Some(format!(
                "its {} sums are balanced; its {} sums are not",
                and(even),
                and(uneven)
            )),
        };
        equal.chain(balance).join("; ")
    }
}

pub(super) fn likeness(Likeness { die, relation }: &Likeness) -> String {
    match relation {
        Relation::Same => die.clone(),
        Relation::Mirror => format!("the mirror image of {die}"),
        Relation::Complement => format!("the complement of {die}"),
        Relation::MirrorComplement => format!("the mirror image of the complement of {die}"),
    }
}

impl Report for CompareReport {
    fn text(&self) -> String {
        let mut all = Remarks::default();
        for CheckReport { design, .. } in &self.dice {
            let named = |remark: &String| format!("{}: {remark}", design.title);
            all.warnings.extend(design.remarks.warnings.iter().map(named));
            all.notes.extend(design.remarks.notes.iter().map(named));
        }
        let dice = self.titles().into_iter().zip(self.dice.iter().map(|report| report.die()));
        paragraphs([
            self.verdict(),
            remarks(&all),
            self.contest(),
            sensitivity::of_several(dice),
            self.side_by_side(),
        ])
    }
}

impl CompareReport {
    /// What each die is called. Dice with the same title are told apart by their places.
    fn titles(&self) -> Vec<String> {
        let titles = self.dice.iter().map(|report| &report.design.title);
        let counts = titles.clone().counts();
        let title = |(index, title): (usize, &String)| match counts[title] {
            1 => title.clone(),
            _ => format!("{title} ({})", index + 1),
        };
        titles.enumerate().map(title).collect()
    }

    fn verdict(&self) -> String {
        if self.related.is_empty() {
            return "These are different dice, however they are turned or reflected.".into();
        }
        let titles = self.titles();
        let mut lines = self.related.iter().map(|pair| {
            let relations = &pair.relations;
            let has = |relation| relations.contains(&relation);
            let complement = "complements, with high and low numbers swapped";
            let how = match relations[0] {
                Relation::Same => "the same die, up to rotation".into(),
                Relation::Mirror if has(Relation::Complement) => {
                    format!("mirror images, and also {complement}")
                }
                Relation::Mirror => "mirror images".into(),
                Relation::Complement => complement.into(),
                Relation::MirrorComplement => format!("{complement}, once one is reflected"),
            };
            format!("{} and {} are {how}.", titles[pair.dice[0]], titles[pair.dice[1]])
        });
        lines.join("\n")
    }

    /// Dice with the same labels are evenly matched, so that goes unsaid.
    fn contest(&self) -> String {
        let labels = self.dice.iter().map(|report| report.die().labels_shown());
        let Some(wins) = self.wins.wins.as_ref().filter(|_| !labels.clone().all_equal()) else {
            return String::new();
        };
        let titles = self.titles();
        let row = |(title, chances): (&String, &Vec<Option<f64>>)| {
            let cells = chances.iter().zip(&titles).map(|(chance, other)| {
                chance.filter(|_| other != title).map(super::odds::percent).unwrap_or_default()
            });
            [title.clone()].into_iter().chain(cells).collect()
        };
        let heading = ["Shows more than"].into_iter().chain(titles.iter().map(String::as_str));
        let table = table("<", &heading.collect_vec(), titles.iter().zip(wins).map(row).collect());
        let Some(ring) = &self.wins.ring else { return table };
        let rest =
            ring[1..].iter().chain(&ring[..1]).map(|&die| &titles[die]).join(", which beats ");
        format!("They beat each other in a ring: {} beats {rest}.\n\n{table}", titles[ring[0]])
    }

    fn side_by_side(&self) -> String {
        let row = |name: &str, cell: &dyn Fn(&CheckReport) -> String| {
            [name.to_owned()].into_iter().chain(self.dice.iter().map(cell)).collect_vec()
        };
        let mut rows = vec![
            row("Shape", &|report| report.design.shape().name().into()),
            row("Labels", &|report| words::labels(report.die().label_set())),
            row("Moment", &|report| sums::moment(report.die())),
        ];
        let families = self.dice.iter().flat_map(|report| report.design.places().families());
        for family in families.sorted().dedup() {
            let sums = |name: &str, cell: fn(SumsRow) -> String| {
                row(name, &|report| {
                    let die = Some(report.die()).filter(|die| die.has_mean());
                    die.and_then(|die| SumsRow::of(die, family, None)).map(cell).unwrap_or_default()
                })
            };
            let range = |report: &CheckReport| match report.die().symbols() {
                Some(_) => String::new(),
                None => words::range(report.die().sums(family).into_iter()),
            };
            let clashes = |report: &CheckReport| {
                let die = report.die();
                let has_any = die.symbols().is_some() && !die.places().groups(family).is_empty();
                die.value(Goal::new(family, Quantity::Clashes)).filter(|_| has_any).iter().join("")
            };
            rows.extend([
                row(&format!("{family} sums"), &range),
                sums("  target", |sums| sums.target),
                sums("  balanced", |sums| sums.balanced),
                sums("  mean deviation", |sums| sums.mean),
                sums("  RMS deviation", |sums| sums.rms),
                row(&format!("{family} clashes"), &clashes),
            ]);
        }
        rows.retain(|row| row[1..].iter().any(|cell| !cell.is_empty()));
        let titles = self.titles();
        let heading = [""].into_iter().chain(titles.iter().map(String::as_str)).collect_vec();
        table(&"<".repeat(heading.len()), &heading, rows)
    }
}
