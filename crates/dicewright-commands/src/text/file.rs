//! The text for a file that has been saved.

use itertools::Itertools;

use super::paragraphs::{paragraphs, remarks};
use super::table::facts;
use super::words::{counted, decimal};
use crate::document::Report;
use crate::report::file::FileReport;

impl Report for FileReport {
    fn text(&self) -> String {
        let all = || std::iter::once(self).chain(&self.others);
        let saved = all()
            .filter_map(|report| report.file.as_ref())
            .map(|file| format!("Saved {file}."))
            .join("\n");
        paragraphs(std::iter::once(saved).chain(all().flat_map(FileReport::details).unique()))
    }
}

impl FileReport {
    fn details(&self) -> [String; 2] {
        let mesh = self.mesh.as_ref().map(|mesh| {
            let triangles = counted(mesh.triangles, "triangle");
            let (volume, blank) = (decimal(mesh.volume, 1), decimal(mesh.blank_volume, 1));
            let depths = mesh.depths.filter(|(least, most)| least < most).map(|(least, most)| {
                format!("{} to {} mm, by face", decimal(least, 2), decimal(most, 2))
            });
            let length =
                |length: Option<f64>| length.map(|mm| format!("{mm:.2} mm")).unwrap_or_default();
            let body = [
                ("Size", format!("{} mm", decimal(mesh.size, 2))),
                ("Mesh", format!("{triangles}; closed, facing outward and in one piece")),
            ];
            if mesh.is_blank {
                return facts(body.into_iter().chain([("Volume", format!("{volume} mm³"))]));
            }
            facts(body.into_iter().chain([
                ("Volume", format!("{volume} mm³, of the blank's {blank} mm³")),
                ("Depth", depths.unwrap_or_default()),
                ("Digit height", length(mesh.digit_height)),
                ("Thinnest stroke", length(mesh.thinnest_stroke)),
                ("Thinnest wall", length(mesh.thinnest_wall)),
                ("Centre of mass", format!("moved {:.4} mm by the engraving", mesh.centre_shift)),
                ("After a roll", mesh.reading.clone()),
            ]))
        });
        [remarks(&self.remarks), mesh.unwrap_or_default()]
    }
}
