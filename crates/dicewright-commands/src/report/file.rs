//! The report of `draw` and `model`.

use dicewright_formats::Remarks;
use dicewright_make::model::{Files, Format, Model};
use serde::Serialize;

use crate::error::Result;

/// A file that has yet to be saved or sent.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Made {
    /// Its content.
    pub bytes: Vec<u8>,
    /// The extension and the content of each file that must go beside it, under the same name.
    pub beside: Vec<(&'static str, Vec<u8>)>,
    /// What is worth knowing about it.
    pub report: FileReport,
}

/// What is worth knowing about a file that was made.
#[derive(Clone, Debug, Default, Serialize)]
pub struct FileReport {
    /// Where it was saved.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) file: Option<String>,
    #[serde(flatten)]
    pub(crate) mesh: Option<MeshReport>,
    #[serde(flatten)]
    pub(crate) remarks: Remarks,
    /// The files that the same command saved after it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) others: Vec<FileReport>,
}

/// Lengths are millimetres.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct MeshReport {
    pub(crate) size: f64,
    pub(crate) triangles: usize,
    pub(crate) volume: f64,
    pub(crate) blank_volume: f64,
    pub(crate) centre_shift: f64,
    /// The least and the greatest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) depths: Option<(f64, f64)>,
    pub(crate) digit_height: Option<f64>,
    pub(crate) thinnest_stroke: Option<f64>,
    pub(crate) thinnest_wall: Option<f64>,
    pub(crate) reading: String,
    #[serde(skip)]
    pub(crate) is_blank: bool,
}

impl Made {
    pub(crate) fn new(bytes: impl Into<Vec<u8>>, remarks: Remarks) -> Self {
        let report = FileReport { remarks, ..FileReport::default() };
        Self { bytes: bytes.into(), beside: Vec::new(), report }
    }

    /// `stem` is the file's name without its extension.
    pub(crate) fn of_model(
        model: &Model,
        stem: &str,
        format: Format,
        remarks: Remarks,
    ) -> Result<Self> {
        let Files { bytes, beside } = model.write_as(stem, format)?;
        let mut report = FileReport::of_model(model, remarks);
        // Its faces are flat, so the figures of the engraved mesh are not its own.
        report.mesh.take_if(|_| format == Format::Obj);
        Ok(Self { bytes, beside, report })
    }

    /// The extensions of the files that go beside one with this extension.
    pub fn companions(extension: &str) -> &'static [&'static str] {
        if extension.eq_ignore_ascii_case("obj") { &["mtl", "png"] } else { &[] }
    }
}

impl FileReport {
    /// The same report, saying where the file was saved.
    pub fn saved_as(self, file: impl Into<String>) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    /// The same report, with that of one more file.
    pub fn and(mut self, other: Self) -> Self {
        self.others.push(other);
        self
    }

    /// What may be wrong, one line each.
    pub fn warnings(&self) -> &[String] {
        &self.remarks.warnings
    }

    pub(crate) fn of_model(model: &Model, mut remarks: Remarks) -> Self {
        remarks.warnings.extend_from_slice(model.warnings());
        let mesh = MeshReport {
            size: model.size(),
            triangles: model.mesh().triangles.len(),
            volume: model.volume(),
            blank_volume: model.blank_volume(),
            centre_shift: model.centre_shift(),
            depths: model.depth_range(),
            is_blank: model.depth_range().is_none(),
            digit_height: model.fineness().digit_height,
            thinnest_stroke: model.fineness().thinnest_stroke,
            thinnest_wall: model.fineness().thinnest_wall,
            reading: model.reading().to_string(),
        };
        Self { file: None, mesh: Some(mesh), remarks, others: Vec::new() }
    }
}
