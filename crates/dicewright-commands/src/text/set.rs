//! The text for a set that has been made.

use dicewright_formats::Remarks;
use itertools::Itertools;

use super::paragraphs::{paragraphs, remarks};
use super::table::{facts, table};
use super::words::decimal;
use crate::document::Report;
use crate::report::set::{SetDie, SetReport};

impl Report for SetReport {
    fn text(&self) -> String {
        let files = self.files.join(", ");
        let saved = match &self.folder {
            Some(folder) => format!("Saved in {folder}: {files}."),
            None => format!("Made {files}."),
        };
        let named = |pick: fn(&Remarks) -> &Vec<String>| {
            let each = self.dice.iter().flat_map(|die| {
                pick(&die.report.remarks).iter().map(|line| format!("{}: {line}", die.name))
            });
            pick(&self.remarks).iter().cloned().chain(each).collect()
        };
        let all = Remarks { notes: named(|own| &own.notes), warnings: named(|own| &own.warnings) };
        let meshes = || self.dice.iter().filter_map(|die| Some((die, die.report.mesh.as_ref()?)));
        let rows = meshes().map(|(SetDie { name, die, copies, replaced, .. }, mesh)| {
            let name = if *copies > 1 { format!("{name} × {copies}") } else { name.clone() };
            let (size, volume) = (decimal(mesh.size, 2), format!("{:.0}", mesh.volume));
            let fine = [mesh.digit_height, mesh.thinnest_stroke, mesh.thinnest_wall];
            let fine = fine.map(|length| length.map(|mm| format!("{mm:.2}")).unwrap_or_default());
            let shift =
                if mesh.is_blank { String::new() } else { format!("{:.4}", mesh.centre_shift) };
            [vec![name, die.clone(), size], fine.into(), vec![volume, shift, replaced.join(", ")]]
                .concat()
        });
        let engraved = || meshes().filter(|(_, mesh)| !mesh.is_blank);
        let readers = engraved().map(|(_, mesh)| &mesh.reading).unique().map(|reading| {
            let alike = engraved().filter(|(_, mesh)| mesh.reading == *reading);
            (alike.map(|(die, _)| &die.name).join(", "), reading)
        });
        let readers = readers.collect_vec();
        paragraphs([
            saved,
            remarks(&all),
            table(
                "<<>>>>>><",
                &[
                    "Die",
                    "From",
                    "Size, mm",
                    "Digits",
                    "Stroke",
                    "Wall",
                    "Volume, mm³",
                    "Centre moved, mm",
                    "Faces replaced",
                ],
                rows.collect(),
            ),
            facts(readers.iter().map(|(names, reading)| (names.as_str(), (*reading).clone()))),
        ])
    }
}
